//! Modified UTF-8, in which both formats keep their strings: each UTF-16 unit is encoded by itself, and NUL
//! takes two bytes.

use std::borrow::Cow;
use std::fmt;

use crate::Text;

/// Text in modified UTF-8. Any bytes decode to something, so a file need not be checked to be read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mutf8<'a>(pub &'a [u8]);

const REPLACEMENT: u16 = char::REPLACEMENT_CHARACTER as u16;

impl<'a> Mutf8<'a> {
    /// The bytes, if each is one unit of the text.
    #[inline]
    pub fn as_ascii(self) -> Option<&'a [u8]> {
        self.0.is_ascii().then_some(self.0)
    }

    /// The UTF-16 units. A sequence of four bytes, which some tools write, gives a surrogate pair.
    pub fn units(self) -> impl Iterator<Item = u16> + 'a {
        let mut rest = self.0;
        let mut low_surrogate = None;
        std::iter::from_fn(move || {
            if let Some(unit) = low_surrogate.take() {
                return Some(unit);
            }
            let tail = |byte: u8| u32::from(byte & 0x3f);
            let (point, length) = match *rest {
                [] => return None,
                [a @ ..0x80, ..] => (u32::from(a), 1),
                [a @ 0xc0..0xe0, b, ..] => (u32::from(a & 0x1f) << 6 | tail(b), 2),
                [a @ 0xe0..0xf0, b, c, ..] => (u32::from(a & 0xf) << 12 | tail(b) << 6 | tail(c), 3),
                [a @ 0xf0..0xf5, b, c, d, ..] => {
                    (u32::from(a & 7) << 18 | tail(b) << 12 | tail(c) << 6 | tail(d), 4)
                }
                _ => (u32::from(REPLACEMENT), 1),
            };
            rest = &rest[length..];
            let Some(above) = point.checked_sub(0x10000) else { return Some(point as u16) };
            low_surrogate = Some(0xdc00 | (above & 0x3ff) as u16);
            Some(0xd800 | (above >> 10 & 0x3ff) as u16)
        })
    }

    /// Lends the units.
    pub fn with_text<T>(self, work: impl FnOnce(Text) -> T) -> T {
        match self.as_ascii() {
            Some(bytes) => work(Text::Latin1(bytes)),
            None => work(Text::Utf16(&self.units().collect::<Vec<_>>())),
        }
    }

    /// The text as UTF-8, with U+FFFD for a surrogate that has no partner.
    #[inline]
    pub fn to_str(self) -> Cow<'a, str> {
        match std::str::from_utf8(self.0) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => Cow::Owned(String::from_utf16_lossy(&self.units().collect::<Vec<_>>())),
        }
    }
}

impl fmt::Display for Mutf8<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.to_str())
    }
}

impl fmt::Debug for Mutf8<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.to_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nul_and_surrogates_decode() {
        let units = |bytes| Mutf8(bytes).units().collect::<Vec<_>>();
        assert_eq!(units(b"a\xc0\x80\xc3\xa9"), [0x61, 0, 0xe9]);
        assert_eq!(units(b"\xed\xa0\xbd"), [0xd83d]);
        assert_eq!(units("😀".as_bytes()), [0xd83d, 0xde00]);
        assert_eq!(units(b"\xe2"), [REPLACEMENT]);
        assert_eq!(Mutf8(b"\xed\xa0\xbd\xed\xb8\x80").to_str(), "😀");
    }
}
