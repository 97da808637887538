//! Zip archives: APK, JAR and HAP files.
//!
//! Apps that resist analysis damage the fields that Android does not read, because other tools do read them.
//! So this reader trusts only the central directory, and ignores checksums, disk numbers and the flag for
//! encryption. It takes an unknown method of compression as whichever of the two real ones works.

use std::borrow::Cow;
use std::ops::Range;

use bytes::Bytes;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use crate::{Error, Reader, Result};

/// The most that one entry may expand to, and the most that an archive's code may in all.
pub const MAXIMUM_EXPANSION: u64 = 512 << 20;

const LOCAL_HEADER: &[u8; 4] = b"PK\x03\x04";
const DIRECTORY_HEADER: &[u8; 4] = b"PK\x01\x02";
const END: &[u8; 4] = b"PK\x05\x06";
const END_64: &[u8; 4] = b"PK\x06\x06";
const END_64_LOCATOR: &[u8; 4] = b"PK\x06\x07";
const END_BYTES: usize = 22;
const LOCATOR_BYTES: usize = 20;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

pub struct Archive {
    name: String,
    bytes: Bytes,
    /// In the order of their names.
    entries: Vec<Entry>,
}

pub struct Entry {
    name: Range<usize>,
    method: u16,
    header: u64,
    compressed_size: u64,
    size: u64,
}

impl Entry {
    /// The size after expansion.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Archive {
    /// Something else may come before the first entry, if the offsets allow for it.
    pub fn is_archive(bytes: &[u8]) -> bool {
        let has_directory = || {
            let start = find_directory("", bytes).ok().and_then(|(_, offset)| bytes.get(offset as usize..));
            start.is_some_and(|start| start.starts_with(DIRECTORY_HEADER))
        };
        bytes.starts_with(LOCAL_HEADER) || bytes.starts_with(END) || has_directory()
    }

    /// Whether `bytes` are an archive with an entry of this name.
    pub fn has_entry(bytes: &[u8], name: &str) -> bool {
        read_directory("", bytes)
            .is_ok_and(|entries| entries.into_iter().any(|entry| bytes[entry.name] == *name.as_bytes()))
    }

    /// Reads the directory. `name` names the archive in errors.
    pub fn open(name: &str, bytes: Bytes) -> Result<Self> {
        let mut entries = read_directory(name, &bytes)?;
        entries.sort_by_key(|entry| &bytes[entry.name.clone()]);
        Ok(Self { name: name.to_owned(), bytes, entries })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.entries.iter().map(|entry| String::from_utf8_lossy(&self.bytes[entry.name.clone()]))
    }

    /// The first entry of that name.
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        let name_of = |entry: &Entry| &self.bytes[entry.name.clone()];
        let index = self.entries.partition_point(|entry| name_of(entry) < name.as_bytes());
        self.entries.get(index).filter(|entry| name_of(entry) == name.as_bytes())
    }

    /// The contents of the entry of that name, if there is one.
    pub fn read(&self, name: &str) -> Result<Option<Bytes>> {
        let Some(entry) = self.entry(name) else { return Ok(None) };
        let error =
            |cause: &str| Error::at(&self.name, entry.header as usize, format_args!("{name} {cause}"));
        if entry.size > MAXIMUM_EXPANSION {
            let (size, limit) = (entry.size.div_ceil(1 << 20), MAXIMUM_EXPANSION >> 20);
            return Err(error(&format!("expands to {size} MiB, past the limit of {limit} MiB")));
        }
        let mut reader = Reader::new(&self.name, &self.bytes, entry.header as usize);
        if reader.array()? != *LOCAL_HEADER {
            return Err(error("is not where the archive's directory says"));
        }
        reader.bytes(22)?;
        let (name_bytes, extra_bytes) = (reader.u16()?, reader.u16()?);
        reader.bytes(usize::from(name_bytes) + usize::from(extra_bytes))?;
        if entry.method != STORED {
            let compressed = reader.rest().get(..entry.compressed_size as usize).unwrap_or(reader.rest());
            let mut expanded = vec![0; entry.size as usize];
            let length = decompress_slice_iter_to_slice(&mut expanded, [compressed].into_iter(), false, true);
            if length == Ok(expanded.len()) {
                return Ok(Some(expanded.into()));
            } else if entry.method == DEFLATED {
                return Err(error("is damaged: it does not expand to its stated size"));
            }
        }
        Ok(Some(self.bytes.slice_ref(reader.bytes(entry.size as usize)?)))
    }
}

fn read_directory(name: &str, bytes: &[u8]) -> Result<Vec<Entry>> {
    let (count, directory) = find_directory(name, bytes)?;
    let mut reader = Reader::new(name, bytes, directory as usize);
    (0..count).map(|_| read_entry(&mut reader)).collect()
}

/// The number of entries, and the offset of the first one's record.
fn find_directory(name: &str, bytes: &[u8]) -> Result<(u64, u64)> {
    let last = bytes.len().saturating_sub(END_BYTES);
    let end = (last.saturating_sub(u16::MAX.into())..=last).rev().find(|&at| bytes[at..].starts_with(END));
    let end = end.ok_or_else(|| Error::new(name, "the zip archive has no directory; it may be cut short"))?;
    if let Some(locator) =
        end.checked_sub(LOCATOR_BYTES).filter(|&at| bytes[at..].starts_with(END_64_LOCATOR))
    {
        let mut reader = Reader::new(name, bytes, Reader::new(name, bytes, locator + 8).u64()? as usize);
        if reader.array() == Ok(*END_64) {
            reader.bytes(28)?;
            let (count, _size, offset) = (reader.u64()?, reader.u64()?, reader.u64()?);
            return Ok((count, offset));
        }
    }
    let mut reader = Reader::new(name, bytes, end + 10);
    let (count, _size, offset) = (reader.u16()?, reader.u32()?, reader.u32()?);
    Ok((count.into(), offset.into()))
}

fn read_entry(reader: &mut Reader<'_>) -> Result<Entry> {
    if reader.array()? != *DIRECTORY_HEADER {
        return Err(reader.error("the zip archive's directory is damaged"));
    }
    let _versions_and_flags = reader.bytes(6)?;
    let method = reader.u16()?;
    let _time_and_checksum = reader.bytes(8)?;
    let (mut compressed_size, mut size) = (u64::from(reader.u32()?), u64::from(reader.u32()?));
    let (name_bytes, extra_bytes, comment_bytes) = (reader.u16()?, reader.u16()?, reader.u16()?);
    let _disk_and_attributes = reader.bytes(8)?;
    let mut header = u64::from(reader.u32()?);
    let name = reader.offset()..reader.offset() + reader.bytes(name_bytes.into())?.len();
    let mut wide = wide_fields(reader.bytes(extra_bytes.into())?).iter();
    reader.bytes(comment_bytes.into())?;
    for field in [&mut size, &mut compressed_size, &mut header] {
        if *field == u32::MAX.into() {
            *field = wide.next().map_or(*field, |bytes| u64::from_le_bytes(*bytes));
        }
    }
    Ok(Entry { name, method, header, compressed_size, size })
}

/// The Zip64 values among an entry's extra fields.
fn wide_fields(mut extra: &[u8]) -> &[[u8; 8]] {
    while let [id_low, id_high, low, high, rest @ ..] = extra
        && let Some((field, rest)) = rest.split_at_checked(u16::from_le_bytes([*low, *high]).into())
    {
        if [*id_low, *id_high] == [1, 0] {
            return field.as_chunks().0;
        }
        extra = rest;
    }
    &[]
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &[u8] = b"seaglass seaglass seaglass";

    /// An archive whose one entry is `a`. Every flag is set, that for encryption too, and no checksum is.
    fn read(method: u16, data: &[u8], size: usize) -> Result<Option<Bytes>> {
        let words = |words: &[usize]| words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect();
        let sizes: Vec<u8> = words(&[data.len(), size, 1]);
        let local = [LOCAL_HEADER, &[0; 14][..], &sizes, b"a", data].concat();
        let method = method.to_le_bytes();
        let entry = [DIRECTORY_HEADER, &[0xff; 6][..], &method, &[0; 8], &sizes, &[0; 14], b"a"].concat();
        let end = [END, &[0, 0, 0, 0, 1, 0, 1, 0][..], &words(&[entry.len(), local.len()]), &[0; 2]].concat();
        let archive = Archive::open("a.zip", [local, entry, end].concat().into())?;
        assert!(archive.entry("b").is_none());
        archive.read("a")
    }

    #[test]
    fn what_android_ignores_is_ignored() {
        let deflated = miniz_oxide::deflate::compress_to_vec(TEXT, 6);
        for (method, data) in [(STORED, TEXT), (DEFLATED, &deflated), (0x4242, TEXT), (0x4242, &deflated)] {
            assert_eq!(read(method, data, TEXT.len()).unwrap().unwrap(), TEXT);
        }
    }

    #[test]
    fn an_entry_cannot_expand_past_its_size_or_the_limit() {
        let deflated = miniz_oxide::deflate::compress_to_vec(TEXT, 6);
        assert!(read(DEFLATED, &deflated, 4).unwrap_err().to_string().contains("stated size"));
        assert!(read(DEFLATED, &deflated, 1 << 30).unwrap_err().to_string().contains("limit of 512 MiB"));
    }
}
