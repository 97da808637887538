//! Strings, symbols and hashes.

use super::{Str, Symbol, Text, Value};
use crate::layout::{Kind, Tagged, collection, string, symbol};
use crate::{Machine, Result, Thrown};
use seaglass_heap::Ref;
use std::ops::Range;

impl Machine {
    #[inline]
    pub fn text(&self, string: Str) -> Text<'_> {
        self.space.text(self.cell(string))
    }

    #[inline]
    pub fn string_length(&self, string: Str) -> usize {
        self.space.string_length(self.cell(string)) as usize
    }

    /// A lone surrogate becomes U+FFFD.
    pub fn to_rust(&self, string: Str) -> String {
        self.text(string).to_string()
    }

    /// A string of the host's, which is cut at the greatest length.
    pub fn string(&self, text: &str) -> Str {
        Text::with(text, |text| {
            self.hold(self.new_string(text.slice(0..text.len().min(string::MAX_LENGTH as usize))))
        })
    }

    #[inline]
    fn new_string(&self, text: Text) -> Ref {
        match text.len() {
            0 => self.names.empty.name(),
            1 => self.unit_cell(text.unit(0)),
            _ => self.space.new_string(text),
        }
    }

    pub fn string_from(&self, text: Text) -> Result<Str> {
        if text.len() > string::MAX_LENGTH as usize {
            return Err(self.string_too_long());
        }
        Ok(self.hold(self.new_string(text)))
    }

    #[cold]
    pub fn string_too_long(&self) -> Thrown {
        self.range_error("Invalid string length")
    }

    pub fn empty_string(&self) -> Str {
        self.hold(self.names.empty.name())
    }

    #[inline]
    pub(crate) fn unit_cell(&self, unit: u16) -> Ref {
        match self.context.unit_strings.get(usize::from(unit)) {
            Some(string) => string.get(),
            None => self.space.new_string(Text::Utf16(&[unit])),
        }
    }

    #[inline]
    pub fn unit_string(&self, unit: u16) -> Str {
        self.hold(self.unit_cell(unit))
    }

    #[inline]
    pub fn substring(&self, string: Str, range: Range<usize>) -> Str {
        self.hold(match range.len() {
            0 | 1 => self.new_string(self.text(string).slice(range)),
            _ => self.space.substring(self.cell(string), range.start as u32..range.end as u32),
        })
    }

    #[inline]
    pub fn concat(&self, left: Str, right: Str) -> Result<Str> {
        match self.space.concatenate(self.cell(left), self.cell(right)) {
            Some(string) => Ok(self.hold(string)),
            None => Err(self.string_too_long()),
        }
    }

    pub fn number_string(&self, number: f64) -> Str {
        let whole = number as i64;
        if whole as f64 != number || whole.unsigned_abs() > 1 << 53 {
            return self.string(ryu_js::Buffer::new().format(number));
        }
        self.hold(self.new_string(Text::Latin1(itoa::Buffer::new().format(whole).as_bytes())))
    }

    pub(crate) fn symbol_cell(&self, description: Ref, flags: u32) -> Ref {
        let cell = self.space.allocate_pinned(self.space.descriptors.symbol);
        self.space.set_class(cell, self.space.symbol_class);
        self.space.set_reference(cell, symbol::DESCRIPTION, description);
        self.space.initialize_reference(cell, symbol::KEY, cell);
        self.space.set_word(cell, symbol::FLAGS, flags);
        cell
    }

    pub fn new_symbol(&self, description: Option<Str>) -> Symbol {
        self.hold(self.symbol_cell(description.map_or(Ref::NULL, |string| self.cell(string)), 0))
    }

    pub fn symbol_description(&self, symbol: Symbol) -> Option<Str> {
        self.hold_unless_null(self.space.reference(self.cell(symbol), symbol::DESCRIPTION))
    }

    /// The symbol that the registry has for a text.
    pub fn symbol_for(&self, text: Str) -> Symbol {
        let name = self.space.interned(self.cell(text));
        self.hold(*self.registry.borrow_mut().entry(name).or_insert_with(|| {
            let symbol = self.symbol_cell(name, symbol::REGISTERED);
            self.keep(Tagged::cell(symbol));
            symbol
        }))
    }

    pub fn symbol_key_for(&self, symbol: Symbol) -> Option<Str> {
        let is_registered = self.space.word(self.cell(symbol), symbol::FLAGS) & symbol::REGISTERED != 0;
        self.symbol_description(symbol).filter(|_| is_registered)
    }

    /// Values that are the same, but for the sign of a zero, have the same hash.
    #[inline]
    pub fn hash(&self, value: Value) -> u32 {
        self.hash_raw(self.raw(value))
    }

    #[inline]
    pub fn hash_raw(&self, value: Tagged) -> u32 {
        let mix = |bits: u64| ((bits ^ bits >> 32).wrapping_mul(collection::FACTOR) >> 32) as u32;
        let Some(cell) = value.as_cell() else {
            return mix(value.as_number().map_or(value, |number| Tagged::number(number + 0.0)).0);
        };
        match self.space.kind_of(cell) {
            Kind::String => self.space.string_hash(cell),
            Kind::Symbol => mix(value.0),
            Kind::BigInt => {
                self.digits(cell).iter().fold(0, |hash, &byte| mix(u64::from(hash) << 8 | u64::from(byte)))
            }
            _ => self.space.identity_hash(cell),
        }
    }
}
