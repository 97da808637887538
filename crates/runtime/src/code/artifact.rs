//! A whole program's linked code. It is the same bytes in memory and in a file, so loading is one `mmap`.

use super::header::{HEADER_SIZE, Header};
use super::{Located, Metadata};
use crate::memory::{Access, Mapping};
use crate::{Effort, Error, arch, file};
use seaglass_codegen::Target;
use seaglass_ir::FunctionId;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

/// Linked code with its metadata, and the front end's own bytes. None of it is writable.
#[derive(Debug)]
pub struct Artifact {
    mapping: Mapping,
    header: Header,
}

impl Artifact {
    /// Whether a file that starts with `bytes` claims to be an artifact. Eight bytes are enough, and
    /// fewer must be the whole file.
    pub fn recognizes(bytes: &[u8]) -> bool {
        Header::has_magic(bytes)
    }

    /// Maps a file. Only its header is read, and checked.
    ///
    /// # Safety
    /// The file's code will run unchecked. If its header is sound, the rest must be as [`Self::save`] wrote
    /// it, and stay so while the artifact lives.
    pub unsafe fn open(path: &Path) -> Result<Self, Error> {
        let reading = || Error::system("read the precompiled module");
        let mut file = File::open(path).map_err(reading())?;
        let metadata = file.metadata().map_err(reading())?;
        let len = metadata.len() as usize;
        if metadata.is_file()
            && let Ok(mapping) = Mapping::private(&file, len, Access::Read)
        {
            // SAFETY: the file is readable, and has this length.
            let header = Header::read(unsafe { mapping.bytes(0..len) })?;
            if mapping.protect(header.code(), Access::Execute).is_ok() {
                return Ok(Self { mapping, header });
            }
        }
        // A pipe cannot be mapped, and some file systems forbid running what they hold.
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(reading())?;
        // SAFETY: passed on to the caller.
        unsafe { Self::from_bytes(&bytes) }
    }

    /// Copies an artifact from memory.
    ///
    /// # Safety
    /// As for [`Self::open`].
    pub unsafe fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let header = Header::read(bytes)?;
        let mut mapping =
            Mapping::zeros(bytes.len(), Access::Write).map_err(Error::system("map memory for code"))?;
        // SAFETY: the mapping is new and writable.
        unsafe { mapping.bytes_mut()[..bytes.len()].copy_from_slice(bytes) };
        Self::seal(mapping, header)
    }

    /// Takes away the right to write, and only then gives the right to run.
    pub(super) fn seal(mapping: Mapping, header: Header) -> Result<Self, Error> {
        let protecting = || Error::system("make code executable");
        mapping.protect(0..mapping.len(), Access::Read).map_err(protecting())?;
        let artifact = Self { mapping, header };
        if header.target().check_runs_here().is_ok() {
            artifact.mapping.protect(header.code(), Access::Execute).map_err(protecting())?;
            arch::publish_code(artifact.addresses());
        }
        Ok(artifact)
    }

    /// Writes a file that holds this code and `payload`. It appears whole or not at all.
    pub fn save(&self, path: &Path, payload: &[u8]) -> Result<(), Error> {
        self.with_parts(payload, |parts| file::replace(path, parts, 0o666))
            .map_err(Error::system("write the precompiled module"))
    }

    /// What [`Self::save`] would write.
    pub fn to_bytes(&self, payload: &[u8]) -> Vec<u8> {
        self.with_parts(payload, |parts| parts.concat())
    }

    pub(crate) fn with_parts<T>(&self, payload: &[u8], consume: impl FnOnce(&[&[u8]]) -> T) -> T {
        let header = self.header.with_payload(payload.len());
        consume(&[bytemuck::bytes_of(&header), self.bytes(HEADER_SIZE..header.payload().start), payload])
    }

    /// The front end's bytes that the artifact was saved with. Empty for one that was just compiled.
    pub fn payload(&self) -> &[u8] {
        self.bytes(self.header.payload())
    }

    pub fn target(&self) -> Target {
        self.header.target()
    }

    pub fn effort(&self) -> Effort {
        self.header.effort()
    }

    /// The machine code of all functions, with their constants.
    pub fn code(&self) -> &[u8] {
        self.bytes(self.header.code())
    }

    fn bytes(&self, range: Range<usize>) -> &[u8] {
        // SAFETY: every part that the header names is readable, and none is writable.
        unsafe { self.mapping.bytes(range) }
    }

    pub(crate) fn functions(&self) -> Range<u32> {
        self.header.first_function..self.header.first_function.saturating_add(self.header.function_count)
    }

    fn addresses(&self) -> Range<usize> {
        let code = self.code().as_ptr_range();
        code.start as usize..code.end as usize
    }

    /// All the pages, which no other artifact shares even if this one has no code.
    pub(crate) fn extent(&self) -> Range<usize> {
        self.mapping.addresses()
    }

    fn table(&self) -> &[[u32; 2]] {
        bytemuck::cast_slice(self.bytes(self.header.functions()))
    }

    fn locate(&self, [start, first_word]: [u32; 2]) -> Located<'_> {
        let words: &[u32] = bytemuck::cast_slice(self.bytes(self.header.metadata()));
        Located {
            start: self.addresses().start + start as usize,
            metadata: Metadata(&words[first_word as usize..]),
        }
    }

    pub(crate) fn function(&self, function: FunctionId) -> Located<'_> {
        self.locate(self.table()[(function.0 - self.header.first_function) as usize])
    }

    /// The last function that starts at or before `address`.
    pub(crate) fn function_before(&self, address: usize) -> Option<Located<'_>> {
        let offset = address.checked_sub(self.addresses().start)?;
        let count = self.table().partition_point(|&[start, _]| start as usize <= offset);
        Some(self.locate(self.table()[count.checked_sub(1)?]))
    }
}
