//! The keys of properties.

use super::{Str, Symbol, Text, Unpacked, Value};
use crate::layout::{Tagged, string, symbol};
use crate::operations::Hint;
use crate::space::parse_index;
use crate::{Machine, Result};
use seaglass_heap::Ref;

/// An array index, a symbol, or an interned string that spells no index. Equal keys have equal bits.
///
/// Its cell never moves, and lives until the end of the scope that made the key.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct Key(u64);

impl Key {
    /// `index` is less than 2³² − 1.
    #[inline]
    pub const fn index(index: u32) -> Key {
        debug_assert!(index != u32::MAX);
        Key(Tagged::INT_TAG | index as u64)
    }

    /// The key of a symbol, or of an interned string that spells no index. The caller keeps it alive.
    #[inline]
    pub const fn named(name: Ref) -> Key {
        Key(name.0 as u64)
    }

    #[inline]
    pub const fn as_index(self) -> Option<u32> {
        if self.0 >= Tagged::INT_TAG { Some(self.0 as u32) } else { None }
    }

    /// The string or symbol of a key that is not an index.
    #[inline]
    pub const fn name(self) -> Ref {
        debug_assert!(self.as_index().is_none());
        Ref(self.0 as u32)
    }
}

impl Machine {
    /// Keeps the name of a property until the end of the scope.
    #[inline]
    pub(crate) fn hold_key(&self, name: Ref) -> Key {
        self.handles.push(Tagged::cell(name));
        Key::named(name)
    }

    pub fn key(&self, text: &str) -> Key {
        Text::with(text, |text| self.text_key(text))
    }

    pub fn text_key(&self, text: Text) -> Key {
        parse_index(text).map_or_else(|| self.hold_key(self.space.intern(text)), Key::index)
    }

    /// The key of any index of an object that is like an array.
    #[inline]
    pub fn index_key(&self, index: u64) -> Key {
        if index < u32::MAX.into() { Key::index(index as u32) } else { self.key(&index.to_string()) }
    }

    /// The key of a string, which keeps it alive.
    #[inline]
    pub(crate) fn key_of_string(&self, string: Ref) -> Key {
        let known = self.space.reference(string, string::KEY);
        if !known.is_null() && self.space.word(known, string::INFO) & string::INDEX == 0 {
            return Key::named(known);
        }
        parse_index(self.space.text(string))
            .map_or_else(|| Key::named(self.space.interned(string)), Key::index)
    }

    #[inline]
    pub fn string_key(&self, string: Str) -> Key {
        self.key_of_string(self.cell(string))
    }

    #[inline]
    pub fn symbol_key(&self, symbol: Symbol) -> Key {
        Key::named(self.cell(symbol))
    }

    #[inline]
    pub fn to_key(&mut self, value: Value) -> Result<Key> {
        match value.unpack() {
            Unpacked::String(string) => Ok(self.string_key(string)),
            Unpacked::Symbol(symbol) => Ok(self.symbol_key(symbol)),
            Unpacked::Number(number) if f64::from(number as u32) == number && number < u32::MAX.into() => {
                Ok(Key::index(number as u32))
            }
            _ => self.convert_to_key(value),
        }
    }

    fn convert_to_key(&mut self, value: Value) -> Result<Key> {
        let primitive = self.to_primitive(value, Hint::String)?;
        match primitive.as_symbol() {
            Some(symbol) => Ok(self.symbol_key(symbol)),
            None => self.to_string(primitive).map(|string| self.string_key(string)),
        }
    }

    /// The key as a string or a symbol.
    #[inline]
    pub fn key_value(&self, key: Key) -> Value {
        match key.as_index() {
            Some(index) => self.number_string(index.into()).into(),
            None => self.handle(Tagged::cell(key.name())),
        }
    }

    #[inline]
    pub fn is_symbol_key(&self, key: Key) -> bool {
        key.as_index().is_none() && self.space.class_of(key.name()) == self.space.symbol_class
    }

    /// The key as a message shows it.
    pub fn key_text(&self, key: Key) -> String {
        if let Some(index) = key.as_index() {
            return index.to_string();
        }
        if !self.is_symbol_key(key) {
            return self.space.text(key.name()).to_string();
        }
        let description = self.space.reference(key.name(), symbol::DESCRIPTION);
        let text =
            if description.is_null() { String::new() } else { self.space.text(description).to_string() };
        format!("Symbol({text})")
    }
}
