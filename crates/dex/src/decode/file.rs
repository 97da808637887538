//! A DEX file's header, and the tables that it points to.

use std::fmt::Display;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use seaglass_bytecode::Reader;

use super::{Bytes, ClassId, Error, Result, StringId};

const HEADER_BYTES: usize = 0x70;
const LITTLE_ENDIAN: u32 = 0x1234_5678;
/// The first version in which one container holds several files.
const CONTAINER_VERSION: u32 = 41;
const CALL_SITES_IN_MAP: u16 = 7;
const METHOD_HANDLES_IN_MAP: u16 = 8;

/// One DEX file. It shares its bytes with whoever gave them.
pub struct File {
    name: String,
    /// The whole container, which offsets count from. It is aligned for code units.
    bytes: Bytes,
    version: u32,
    signature: [u8; 20],
    pub(super) strings: Table<4>,
    pub(super) types: Table<4>,
    pub(super) protos: Table<12>,
    pub(super) fields: Table<8>,
    pub(super) methods: Table<8>,
    pub(super) classes: Table<32>,
    pub(super) call_sites: Table<4>,
    pub(super) method_handles: Table<8>,
    /// The names whose bytes are not UTF-8, since they hold surrogate pairs.
    pub(super) wide_names: FxHashMap<StringId, Box<str>>,
    /// For each type, the class that defines it.
    pub(super) definitions: OnceLock<Box<[Option<ClassId>]>>,
}

/// How many ids of each kind a file has.
#[derive(Clone, Copy, Debug)]
pub struct Counts {
    pub strings: u32,
    pub types: u32,
    pub protos: u32,
    pub fields: u32,
    pub methods: u32,
    pub classes: u32,
    pub call_sites: u32,
    pub method_handles: u32,
}

/// Rows of `N` bytes, which lie within the file.
#[derive(Clone, Copy, Default)]
pub(super) struct Table<const N: usize> {
    offset: u32,
    pub(super) count: u32,
}

impl<const N: usize> Table<N> {
    fn read(reader: &mut Reader<'_>, file_bytes: usize, limit: u32, rows: &str) -> Result<Self> {
        let (count, offset) = (reader.u32()?, reader.u32()?);
        if count > limit {
            return Err(reader.error(format_args!("{count} {rows} are more than the format's {limit}")));
        }
        if count > 0 && offset as usize + count as usize * N > file_bytes {
            return Err(reader.error(format_args!("the table of {rows} runs past the end of the file")));
        }
        Ok(Self { offset, count })
    }

    #[inline]
    pub(super) fn offset_of(self, index: u32) -> usize {
        self.offset as usize + index as usize * N
    }
}

impl File {
    pub fn is_dex(bytes: &[u8]) -> bool {
        bytes.starts_with(b"dex\n")
    }

    /// Opens and checks each file in `bytes`: one, but for a container of version 041.
    pub fn open(name: &str, bytes: Bytes) -> Result<Vec<Self>> {
        let bytes = aligned(bytes);
        let (mut files, mut header) = (Vec::new(), Some(0));
        // Files in a container share their strings, so a small one could otherwise take hours to check.
        let mut budget = 64 * bytes.len();
        while let Some(offset) = header {
            let name = if offset == 0 { name.to_owned() } else { format!("{name}#{}", files.len() + 1) };
            let (mut file, next) = Self::read_header(name, bytes.clone(), offset)?;
            file.wide_names = super::check::ids(&file, &mut budget)?;
            files.push(file);
            header = next;
        }
        Ok(files)
    }

    /// Opens a file that is known to be sound and to have only ASCII names, touching nothing but its header
    /// and map. Bytes that are not aligned to four are copied.
    pub fn open_trusted(name: &str, bytes: Bytes) -> Result<Self> {
        Ok(Self::read_header(name.to_owned(), aligned(bytes), 0)?.0)
    }

    /// Also gives the offset of the container's next header.
    fn read_header(name: String, mut bytes: Bytes, header: usize) -> Result<(Self, Option<usize>)> {
        let mut reader = Reader::new(&name, &bytes, header);
        let version = read_version(&mut reader)?;
        // Android does not insist on the checksum either, and patched files often have a stale one.
        let _checksum = reader.u32()?;
        let signature = reader.array()?;
        let (file_size, _header_size) = (reader.u32()? as usize, reader.u32()?);
        if reader.u32()? != LITTLE_ENDIAN {
            return Err(reader.error("the file is not little-endian"));
        }
        let size = match version {
            CONTAINER_VERSION.. => Reader::new(&name, &bytes, header + HEADER_BYTES).u32()? as usize,
            _ => file_size,
        };
        if size > bytes.len() {
            let cause = format_args!("the file is cut short: it has {} of its {size} bytes", bytes.len());
            return Err(Error::new(&name, cause));
        }
        if file_size < HEADER_BYTES || header + file_size > size {
            return Err(Error::at(&name, header, format_args!("{file_size} is not a possible file size")));
        }
        bytes.truncate(size);

        let mut reader = Reader::new(&name, &bytes, header + 0x34);
        let mut map = Reader::new(&name, &bytes, reader.u32()? as usize);
        let strings = Table::read(&mut reader, size, u32::MAX, "strings")?;
        let types = Table::read(&mut reader, size, 1 << 16, "types")?;
        let protos = Table::read(&mut reader, size, 1 << 16, "prototypes")?;
        let fields = Table::read(&mut reader, size, u32::MAX, "fields")?;
        let methods = Table::read(&mut reader, size, u32::MAX, "methods")?;
        let classes = Table::read(&mut reader, size, 1 << 16, "classes")?;
        let (mut call_sites, mut method_handles) = Default::default();
        // A map has one item for each kind of section, and there are 21 kinds.
        for _ in 0..map.u32()?.min(32) {
            match (map.u16()?, map.u16()?) {
                (CALL_SITES_IN_MAP, _) => call_sites = Table::read(&mut map, size, u32::MAX, "call sites")?,
                (METHOD_HANDLES_IN_MAP, _) => {
                    method_handles = Table::read(&mut map, size, u32::MAX, "handles")?
                }
                _ => _ = map.bytes(8)?,
            }
        }
        let file = Self {
            name,
            bytes,
            version,
            signature,
            strings,
            types,
            protos,
            fields,
            methods,
            classes,
            call_sites,
            method_handles,
            wide_names: FxHashMap::default(),
            definitions: OnceLock::new(),
        };
        Ok((file, Some(header + file_size).filter(|&next| next < size)))
    }

    /// What errors call the file: its path, or `app.apk!classes2.dex`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// The SHA-1 hash that the header claims for the file. It is not checked.
    pub fn signature(&self) -> &[u8; 20] {
        &self.signature
    }

    /// The bytes that offsets count from.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn counts(&self) -> Counts {
        Counts {
            strings: self.strings.count,
            types: self.types.count,
            protos: self.protos.count,
            fields: self.fields.count,
            methods: self.methods.count,
            classes: self.classes.count,
            call_sites: self.call_sites.count,
            method_handles: self.method_handles.count,
        }
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        Error::at(&self.name, offset, cause)
    }

    #[inline]
    pub(super) fn reader(&self, offset: u32) -> Reader<'_> {
        Reader::new(&self.name, &self.bytes, offset as usize)
    }

    #[inline]
    pub(super) fn row<const N: usize>(&self, table: Table<N>, index: u32) -> Row<'_, N> {
        assert!(index < table.count, "an id is checked before it is used");
        Row(self.bytes[table.offset_of(index)..].first_chunk().expect("tables lie within the file"))
    }
}

/// A row of a table, whose cells are named by their offsets.
pub(super) struct Row<'a, const N: usize>(&'a [u8; N]);

impl<const N: usize> Row<'_, N> {
    #[inline]
    pub(super) fn half(&self, at: usize) -> u32 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]]).into()
    }

    #[inline]
    pub(super) fn word(&self, at: usize) -> u32 {
        self.half(at) | self.half(at + 2) << 16
    }
}

fn read_version(reader: &mut Reader<'_>) -> Result<u32> {
    let start = reader.clone();
    match reader.array() {
        Ok([b'd', b'e', b'x', b'\n', a @ b'0'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', 0]) => {
            match [a, b, c].iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0')) {
                version @ 35..=41 => Ok(version),
                version => {
                    Err(start.error(format_args!("DEX version {version:03} is not one of 035 to 041")))
                }
            }
        }
        _ => Err(start.error("there is no DEX header")),
    }
}

fn aligned(bytes: Bytes) -> Bytes {
    struct Words(Vec<u32>);
    impl AsRef<[u8]> for Words {
        fn as_ref(&self) -> &[u8] {
            bytemuck::cast_slice(&self.0)
        }
    }
    if bytes.as_ptr().cast::<u32>().is_aligned() {
        return bytes;
    }
    let mut words = vec![0u32; bytes.len().div_ceil(4)];
    bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(&bytes);
    Bytes::from_owner(Words(words)).slice(..bytes.len())
}
