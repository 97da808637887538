//! Reads little-endian numbers from a file, with an error in place of any read past its end.

use std::fmt::Display;

use crate::{Error, Mutf8, Result};

#[derive(Clone)]
pub struct Reader<'a> {
    file: &'a str,
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    /// `file` names the bytes in errors. The offset may lie outside them: the first read then fails.
    #[inline]
    pub fn new(file: &'a str, bytes: &'a [u8], offset: usize) -> Self {
        Self { file, bytes, offset }
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    /// An error at the reader's place.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::at(self.file, self.offset, cause)
    }

    #[cold]
    fn past_end(&self) -> Error {
        self.error(format_args!("data runs past the end of the file, which has {} bytes", self.bytes.len()))
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        let bytes = self.rest().get(..length).ok_or_else(|| self.past_end())?;
        self.offset += length;
        Ok(bytes)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = *self.rest().first_chunk().ok_or_else(|| self.past_end())?;
        self.offset += N;
        Ok(bytes)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline]
    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// An unsigned LEB128 number. As in both formats' own runtimes, the fifth byte is the last, and its bits
    /// beyond the 32nd do not count.
    #[inline]
    pub fn unsigned(&mut self) -> Result<u32> {
        self.leb128().map(|(value, _)| value)
    }

    /// A signed LEB128 number.
    pub fn signed(&mut self) -> Result<i32> {
        let (value, bits) = self.leb128()?;
        let unused = 32u32.saturating_sub(bits);
        Ok((value << unused) as i32 >> unused)
    }

    #[inline]
    fn leb128(&mut self) -> Result<(u32, u32)> {
        let (mut value, mut bits) = (0, 0);
        loop {
            let byte = self.u8()?;
            value |= u32::from(byte & 0x7f) << bits;
            bits += 7;
            if byte < 0x80 || bits == 35 {
                return Ok((value, bits));
            }
        }
    }

    /// Checks that the rest of the file has room for `count` items of at least `item_bytes`, so that a forged
    /// count cannot ask for memory or time.
    #[inline]
    pub fn count(&self, count: u32, item_bytes: usize, items: &str) -> Result<usize> {
        if count as usize * item_bytes > self.rest().len() {
            return Err(self.error(format_args!("{count} {items} do not fit in the file")));
        }
        Ok(count as usize)
    }

    /// Text up to a zero byte, which is consumed.
    #[inline]
    pub fn text(&mut self) -> Result<Mutf8<'a>> {
        let text = std::ffi::CStr::from_bytes_until_nul(self.rest()).map_err(|_| self.past_end())?;
        self.offset += text.count_bytes() + 1;
        Ok(Mutf8(text.to_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leb128_has_at_most_five_bytes() {
        let reader = |bytes| Reader::new("file", bytes, 0);
        assert_eq!(reader(&[0x80, 0x7f]).unsigned(), Ok(16256));
        assert_eq!(reader(&[0x80, 0x7f]).signed(), Ok(-128));
        assert_eq!(reader(&[0xff; 6]).unsigned(), Ok(u32::MAX));
        assert_eq!(reader(&[0x80, 0x80, 0x80, 0x80, 0x78]).signed(), Ok(i32::MIN));
    }

    #[test]
    fn a_read_past_the_end_names_the_file_and_the_place() {
        let error = Reader::new("a.dex", &[0; 18], 16).u32().unwrap_err();
        assert_eq!(
            error.to_string(),
            "a.dex: at offset 0x10: data runs past the end of the file, which has 18 bytes"
        );
        assert!(Reader::new("a.dex", b"text", 0).text().is_err());
        assert!(Reader::new("a.dex", &[], usize::MAX).u8().is_err());
    }
}
