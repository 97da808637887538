//! The contents of a guest's string. Java and JavaScript both see UTF-16, and both keep it in bytes where it fits.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::ops::Range;

/// UTF-16 code units, in one byte each or in two. Two bytes may hold small units too.
#[derive(Clone, Copy, Debug)]
pub enum Text<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

impl<'a> Text<'a> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Text::Latin1(units) => units.len(),
            Text::Utf16(units) => units.len(),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn unit(self, index: usize) -> u16 {
        match self {
            Text::Latin1(units) => units[index].into(),
            Text::Utf16(units) => units[index],
        }
    }

    #[inline]
    pub fn units(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.unit(index))
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Text<'a> {
        match self {
            Text::Latin1(units) => Text::Latin1(&units[range]),
            Text::Utf16(units) => Text::Utf16(&units[range]),
        }
    }

    /// Whether every unit fits in a byte.
    #[inline]
    pub fn is_narrow(self) -> bool {
        match self {
            Text::Latin1(_) => true,
            Text::Utf16(units) => units.iter().all(|&unit| unit < 256),
        }
    }

    /// Lends the units of a Rust string.
    pub fn with<T>(text: &str, work: impl FnOnce(Text) -> T) -> T {
        match text.is_ascii() {
            true => work(Text::Latin1(text.as_bytes())),
            false => work(Text::Utf16(&text.encode_utf16().collect::<Vec<_>>())),
        }
    }
}

impl PartialEq for Text<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Text::Latin1(left), Text::Latin1(right)) => left == right,
            (Text::Utf16(left), Text::Utf16(right)) => left == right,
            _ => self.len() == other.len() && self.units().eq(other.units()),
        }
    }
}

impl Eq for Text<'_> {}

impl Ord for Text<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Text::Latin1(left), Text::Latin1(right)) => left.cmp(right),
            _ => self.units().cmp(other.units()),
        }
    }
}

impl PartialOrd for Text<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A lone surrogate becomes U+FFFD.
impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Text::Latin1(units) = self
            && units.is_ascii()
            && let Ok(text) = str::from_utf8(units)
        {
            return f.write_str(text);
        }
        char::decode_utf16(self.units())
            .try_for_each(|c| f.write_char(c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}
