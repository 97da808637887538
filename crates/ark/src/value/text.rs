//! Gathers the code units of a string.

use super::Str;
use crate::layout::string::MAX_LENGTH;
use crate::{Machine, Result};
pub use seaglass_bytecode::Text;

/// Gathers a string, in bytes for as long as they are enough. It stops growing soon after it is too long.
#[derive(Default)]
pub struct TextBuilder {
    narrow: Vec<u8>,
    /// All the units, once one has needed two bytes.
    wide: Vec<u16>,
}

impl TextBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    fn is_too_long(&self) -> bool {
        self.len() > MAX_LENGTH as usize
    }

    fn widen(&mut self) {
        self.wide.extend(self.narrow.drain(..).map(u16::from));
    }

    #[inline]
    pub fn push(&mut self, unit: u16) {
        match u8::try_from(unit) {
            _ if self.is_too_long() => {}
            Ok(unit) if self.wide.is_empty() => self.narrow.push(unit),
            _ => {
                self.widen();
                self.wide.push(unit);
            }
        }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        Text::with(text, |text| self.push_text(text));
    }

    #[inline]
    pub fn push_text(&mut self, text: Text) {
        match text {
            _ if self.is_too_long() => {}
            Text::Latin1(units) if self.wide.is_empty() => self.narrow.extend_from_slice(units),
            Text::Latin1(units) => self.wide.extend(units.iter().map(|&unit| u16::from(unit))),
            Text::Utf16(units) if self.wide.is_empty() && text.is_narrow() => {
                self.narrow.extend(units.iter().map(|&unit| unit as u8));
            }
            Text::Utf16(units) => {
                self.widen();
                self.wide.extend_from_slice(units);
            }
        }
    }

    pub fn text(&self) -> Text<'_> {
        if self.wide.is_empty() { Text::Latin1(&self.narrow) } else { Text::Utf16(&self.wide) }
    }

    /// A `RangeError` if it is too long.
    pub fn finish(&self, vm: &Machine) -> Result<Str> {
        vm.string_from(self.text())
    }
}
