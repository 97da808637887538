//! The header of an artifact: who made it, for which processor, and where its parts are.
//!
//! ```text
//! header
//! functions  for each, in order: the offset of its code, and the index of its metadata's first word
//! metadata
//! code       on pages of its own
//! payload    the front end's bytes
//! ```

use crate::Effort;
use bytemuck::{Pod, Zeroable};
use seaglass_codegen::Target;
use std::mem::offset_of;
use std::ops::Range;

const MAGIC: [u8; 8] = *b"\x7fSEAGLAS";
/// Raise this with any change to the layout, the metadata or the calling convention.
const FORMAT: u32 = 1;
const COMPILER: &str = concat!("seaglass ", env!("CARGO_PKG_VERSION"));

/// Why an artifact is refused.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Unfit {
    #[error("it is not one that seaglass made")]
    Foreign,
    #[error("it has format version {0}, and this is version {FORMAT}; compile it again")]
    Format(u32),
    #[error("it was made by {0}, and this is {COMPILER}; compile it again")]
    Compiler(String),
    #[error("{0}; compile it again on this machine")]
    Processor(String),
    #[error("it is cut short: it has {found} bytes of at least {expected}")]
    Truncated { found: u64, expected: u64 },
    #[error("it has {0} bytes too many")]
    Overlong(u64),
    #[error("its header is damaged")]
    Damaged,
    #[error("it holds the code of another module")]
    OtherModule,
}

/// Every format starts with the first two fields. All targets are little-endian.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    magic: [u8; 8],
    format: u32,
    effort: u32,
    compiler: [u8; 32],
    target: u64,
    pub first_function: u32,
    pub function_count: u32,
    metadata_words: u64,
    code_start: u64,
    code_len: u64,
    payload_start: u64,
    payload_len: u64,
    checksum: u64,
}

// SAFETY: it is integers with no padding between them.
unsafe impl Zeroable for Header {}
// SAFETY: as above.
unsafe impl Pod for Header {}

pub(super) const HEADER_SIZE: usize = size_of::<Header>();
const _: () = assert!(HEADER_SIZE == 112);

fn compiler() -> [u8; 32] {
    std::array::from_fn(|index| COMPILER.as_bytes().get(index).copied().unwrap_or(0))
}

impl Header {
    pub fn new(
        target: Target,
        effort: Effort,
        functions: Range<u32>,
        metadata_words: usize,
        code_len: usize,
    ) -> Self {
        let mut header = Self {
            magic: MAGIC,
            format: FORMAT,
            effort: effort as u32,
            compiler: compiler(),
            target: target.bits(),
            first_function: functions.start,
            function_count: functions.len() as u32,
            metadata_words: metadata_words as u64,
            code_len: code_len as u64,
            ..Self::zeroed()
        };
        let page = target.largest_page();
        header.code_start = header.metadata().end.next_multiple_of(page) as u64;
        header.payload_start = header.code().end.next_multiple_of(page) as u64;
        header.with_payload(0)
    }

    pub fn with_payload(mut self, len: usize) -> Self {
        self.payload_len = len as u64;
        self.checksum = self.sum();
        self
    }

    fn sum(&self) -> u64 {
        crc32fast::hash(&bytemuck::bytes_of(self)[..offset_of!(Self, checksum)]).into()
    }

    /// Whether `bytes` start as an artifact does, as far as they go.
    pub fn has_magic(bytes: &[u8]) -> bool {
        !bytes.is_empty() && bytes.iter().zip(&MAGIC).all(|(found, expected)| found == expected)
    }

    /// The header of `bytes`, if they are a whole artifact that can run here.
    pub fn read(bytes: &[u8]) -> Result<Self, Unfit> {
        if !Self::has_magic(bytes) {
            return Err(Unfit::Foreign);
        }
        let found = bytes.len() as u64;
        let header =
            bytes.get(..HEADER_SIZE).ok_or(Unfit::Truncated { found, expected: HEADER_SIZE as u64 })?;
        let header: Self = bytemuck::pod_read_unaligned(header);
        if header.format != FORMAT {
            return Err(Unfit::Format(header.format));
        }
        if header.checksum != header.sum() {
            return Err(Unfit::Damaged);
        }
        if header.compiler != compiler() {
            let name = header.compiler.split(|&byte| byte == 0).next().unwrap_or_default();
            return Err(Unfit::Compiler(name.escape_ascii().to_string()));
        }
        let expected = header.payload_start.saturating_add(header.payload_len);
        if found != expected {
            return Err(found
                .checked_sub(expected)
                .map_or(Unfit::Truncated { found, expected }, Unfit::Overlong));
        }
        let target = Target::from_bits(header.target).ok_or(Unfit::Damaged)?;
        target.check_runs_here().map_err(Unfit::Processor)?;
        let fits = header.metadata_words.max(header.code_start).max(header.code_len) <= found
            && header.metadata().end <= header.code().start
            && header.code().end <= header.payload().start;
        if fits { Ok(header) } else { Err(Unfit::Damaged) }
    }

    pub fn target(&self) -> Target {
        Target::from_bits(self.target).expect("a header is made from a target, or checked for one")
    }

    pub fn effort(&self) -> Effort {
        if self.effort == Effort::Hot as u32 { Effort::Hot } else { Effort::Quick }
    }

    pub fn functions(&self) -> Range<usize> {
        HEADER_SIZE..HEADER_SIZE + 8 * self.function_count as usize
    }

    pub fn metadata(&self) -> Range<usize> {
        self.functions().end..self.functions().end + 4 * self.metadata_words as usize
    }

    pub fn code(&self) -> Range<usize> {
        self.code_start as usize..(self.code_start + self.code_len) as usize
    }

    pub fn payload(&self) -> Range<usize> {
        self.payload_start as usize..(self.payload_start + self.payload_len) as usize
    }
}
