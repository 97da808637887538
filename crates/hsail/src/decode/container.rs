//! Finds the three sections of a module, and reads entries and data from them within their bounds.

use super::{Error, Place};
use object::{Object, ObjectSection};
use std::cell::Cell;

const MAGIC: &[u8] = b"HSA BRIG";
const ELF_MAGIC: &[u8] = b"\x7fELF";
const HEADER_BYTES: usize = 104;
const MOST_NAME_BYTES: usize = 1 << 16;

/// Each standard section's name in a module, and its other names in ELF files.
const SECTION_NAMES: [[&str; 3]; 3] = [
    ["hsa_data", ".brig_strtab", "__BRIG__strtab"],
    [Place::CODE, ".brig_code", "__BRIG__code"],
    ["hsa_operand", ".brig_operands", "__BRIG__operands"],
];
/// The names of an ELF section that holds a whole module.
const MODULE_NAMES: [&str; 3] = ["hsa_brig", ".brig", "__BRIG__"];

/// Entries share data, so a small file could describe a huge module. This much may be read for each byte.
const MOST_EXPANSION: usize = 16;
const FREE_BYTES: usize = 1 << 24;

/// Whether a file is BRIG, or an ELF file that holds some.
pub fn is_brig(bytes: &[u8]) -> bool {
    let holds_brig =
        |file| elf_section(&file, &MODULE_NAMES).or(elf_section(&file, &SECTION_NAMES[1])).is_some();
    bytes.starts_with(MAGIC)
        || bytes.starts_with(ELF_MAGIC) && object::File::parse(bytes).is_ok_and(holds_brig)
}

/// Whether a file is HSAIL text, which starts with `module &name` after any comments.
pub fn is_text(mut bytes: &[u8]) -> bool {
    loop {
        bytes = bytes.trim_ascii_start();
        let end: &[u8] = match bytes {
            [b'/', b'/', ..] => b"\n",
            [b'/', b'*', ..] => b"*/",
            _ => {
                return bytes
                    .strip_prefix(b"module")
                    .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"&"));
            }
        };
        let Some(length) = bytes[2..].windows(end.len()).position(|window| window == end) else {
            return false;
        };
        bytes = &bytes[2 + length + end.len()..];
    }
}

pub(super) fn open(bytes: &[u8]) -> Result<Sections<'_>, Error> {
    if bytes.starts_with(ELF_MAGIC) { open_elf(bytes) } else { open_module(bytes) }
}

fn not_brig(message: impl Into<String>) -> Error {
    Error { place: None, message: message.into() }
}

fn elf_section<'a>(file: &object::File<'a>, names: &[&str]) -> Option<&'a [u8]> {
    names.iter().find_map(|name| file.section_by_name(name)?.data().ok())
}

fn open_elf(bytes: &[u8]) -> Result<Sections<'_>, Error> {
    let file =
        object::File::parse(bytes).map_err(|error| not_brig(format!("a malformed ELF file: {error}")))?;
    if let Some(module) = elf_section(&file, &MODULE_NAMES) {
        return open_module(module);
    }
    Sections::new(|index| {
        elf_section(&file, &SECTION_NAMES[index])
            .ok_or_else(|| not_brig("this ELF file holds no BRIG module"))
    })
}

fn open_module(bytes: &[u8]) -> Result<Sections<'_>, Error> {
    if is_text(bytes) {
        return Err(not_brig(
            "this is HSAIL text; assemble it with `HSAILasm FILE.hsail -o FILE.brig`, from Debian's package \
             hsail-tools",
        ));
    }
    if !bytes.starts_with(MAGIC) {
        return Err(not_brig("this is no BRIG module, which would start with \"HSA BRIG\""));
    }
    let at = |offset| Place { section: "header", offset };
    let header = Entry { bytes, place: at(0) }.with_size(HEADER_BYTES)?;
    let (major, minor) = (header.u32(8), header.u32(12));
    if (major, minor) != (1, 0) {
        return Err(at(8).error(format!("BRIG {major}.{minor} is not supported, only 1.0")));
    }
    let Some(bytes) = bytes.get(..header.u64(16) as usize) else {
        return Err(at(16).error(format!(
            "the module should have {} bytes, but has {}",
            header.u64(16),
            bytes.len()
        )));
    };
    if header.u32(92) < 3 {
        return Err(at(92).error("a module needs at least three sections"));
    }
    let Some(table) = bytes.get(header.u64(96) as usize..).and_then(|rest| rest.get(..24)) else {
        return Err(at(96).error("the table of sections is outside the module"));
    };
    let table = Entry { bytes: table, place: at(header.u64(96)) };
    Sections::new(|index| {
        let outside = || table.error(format!("{} is outside the module", SECTION_NAMES[index][0]));
        bytes.get(table.u64(8 * index) as usize..).ok_or_else(outside)
    })
}

/// A structure in a section. Its fields may be read up to the size that was last checked.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    bytes: &'a [u8],
    pub place: Place,
}

impl Entry<'_> {
    pub fn with_size(self, size: usize) -> Result<Self, Error> {
        match self.bytes.len() {
            length if length < size => {
                Err(self.error(format!("{size} bytes are needed, but there are {length}")))
            }
            _ => Ok(self),
        }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        self.place.error(message)
    }

    pub fn offset(self) -> u32 {
        self.place.offset as u32
    }

    /// The offset of the entry that follows.
    pub fn end(self) -> u32 {
        self.offset() + self.bytes.len() as u32
    }

    pub fn kind(self) -> u16 {
        self.u16(2)
    }

    fn field<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.bytes[at + index])
    }

    pub fn u8(self, at: usize) -> u8 {
        self.bytes[at]
    }

    pub fn u16(self, at: usize) -> u16 {
        u16::from_le_bytes(self.field(at))
    }

    pub fn u32(self, at: usize) -> u32 {
        u32::from_le_bytes(self.field(at))
    }

    pub fn u64(self, at: usize) -> u64 {
        u64::from_le_bytes(self.field(at))
    }

    /// A number of bytes, from a field that holds one more than its logarithm.
    pub fn alignment(self, at: usize) -> Result<u32, Error> {
        match self.u8(at) {
            code @ 1..=9 => Ok(1 << (code - 1)),
            code => Err(self.error(format!("{code} is no alignment"))),
        }
    }
}

pub(super) struct Section<'a> {
    name: &'static str,
    bytes: &'a [u8],
    /// The offset of the first entry.
    pub start: u32,
}

impl<'a> Section<'a> {
    /// `bytes` may go on beyond the section.
    fn new(name: &'static str, bytes: &'a [u8]) -> Result<Self, Error> {
        let header = Entry { bytes, place: Place { section: name, offset: 0 } }.with_size(16)?;
        let (size, start) = (header.u64(0), header.u32(8));
        if size > u32::MAX.into() || start < 16 || u64::from(start) > size {
            return Err(header.error(format!("a section of {size} bytes cannot have a header of {start}")));
        }
        header.with_size(size as usize)?;
        Ok(Self { name, bytes: &bytes[..size as usize], start })
    }

    pub fn end(&self) -> u32 {
        self.bytes.len() as u32
    }

    /// The rest of the section, at least four bytes, from an offset that was found at `from`.
    fn rest(&self, offset: u32, from: Place) -> Result<Entry<'a>, Error> {
        match self.bytes.get(offset as usize..) {
            Some(bytes) if offset >= self.start && offset.is_multiple_of(4) && bytes.len() >= 4 => {
                Ok(Entry { bytes, place: Place { section: self.name, offset: offset.into() } })
            }
            _ => Err(from.error(format!("{offset:#x} is not the offset of an entry in {}", self.name))),
        }
    }

    /// A directive, an instruction or an operand.
    pub fn entry(&self, offset: u32, from: Place) -> Result<Entry<'a>, Error> {
        let rest = self.rest(offset, from)?;
        let size = usize::from(rest.u16(0));
        if size == 0 || !size.is_multiple_of(4) {
            return Err(rest.error(format!("an entry cannot have {size} bytes")));
        }
        Ok(Entry { bytes: &rest.with_size(size)?.bytes[..size], ..rest })
    }
}

pub(super) struct Sections<'a> {
    data: Section<'a>,
    pub code: Section<'a>,
    pub operands: Section<'a>,
    /// How many more bytes of data may be read.
    budget: Cell<usize>,
}

impl<'a> Sections<'a> {
    fn new(find: impl Fn(usize) -> Result<&'a [u8], Error>) -> Result<Self, Error> {
        let section = |index: usize| Section::new(SECTION_NAMES[index][0], find(index)?);
        let (data, code, operands) = (section(0)?, section(1)?, section(2)?);
        let size = data.bytes.len() + code.bytes.len() + operands.bytes.len();
        Ok(Self { data, code, operands, budget: Cell::new(FREE_BYTES + MOST_EXPANSION * size) })
    }

    /// Accounts for bytes that the decoded module will hold.
    pub fn spend(&self, bytes: usize, from: Entry) -> Result<(), Error> {
        let rest = self.budget.get().checked_sub(bytes);
        let excess =
            || from.error(format!("shared data expands to over {MOST_EXPANSION} times the module's size"));
        self.budget.set(rest.ok_or_else(excess)?);
        Ok(())
    }

    /// The data whose offset is in a field of `from`.
    pub fn data(&self, from: Entry, field: usize) -> Result<&'a [u8], Error> {
        let rest = self.data.rest(from.u32(field), from.place)?;
        let size = rest.u32(0) as usize;
        let bytes = &rest.with_size(4 + size)?.bytes[4..4 + size];
        self.spend(size, from)?;
        Ok(bytes)
    }

    /// A list of offsets. Zero stands for an empty one.
    pub fn list(&self, from: Entry, field: usize) -> Result<impl Iterator<Item = u32> + use<'a>, Error> {
        let bytes = if from.u32(field) == 0 { &[] } else { self.data(from, field)? };
        match bytes.as_chunks() {
            (offsets, []) => Ok(offsets.iter().map(|&offset| u32::from_le_bytes(offset))),
            _ => Err(from.error(format!("a list of offsets cannot have {} bytes", bytes.len()))),
        }
    }

    /// The name of a directive. It is safe to print, and may be empty.
    pub fn name(&self, directive: Entry) -> Result<String, Error> {
        let bytes = if directive.u32(4) == 0 { &[] } else { self.data(directive, 4)? };
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte);
        match bytes {
            [] => Ok(String::new()),
            [b'&' | b'%' | b'@', rest @ ..] if rest.len() < MOST_NAME_BYTES && rest.iter().all(is_letter) => {
                Ok(bytes.iter().map(|&byte| char::from(byte)).collect())
            }
            _ => {
                Err(directive
                    .error(format!("\"{}\" is no name", bytes[..bytes.len().min(40)].escape_ascii())))
            }
        }
    }
}
