//! The back end's product: machine code, and what the runtime needs to link, walk and stop it.

use seaglass_ir::{Block, FunctionId, Inlined, Position, Trap};
use std::ops::Range;

/// One compiled function. Every offset counts from the start of `bytes`, and every list is sorted by it.
///
/// The code is position-independent, apart from `relocations`. Its constants follow its instructions.
#[derive(Clone, Default, Debug)]
pub struct Code {
    pub bytes: Vec<u8>,
    /// Where instructions end and constants and jump tables begin.
    pub instructions_end: u32,
    /// Where constants end and jump tables begin.
    pub tables_start: u32,
    /// Where direct calls enter. This byte, not the first, must be placed at a multiple of `alignment`.
    /// A function that can be called through a record has its checked entry just before.
    pub entry: u32,
    pub alignment: u32,
    pub relocations: Vec<Relocation>,
    /// The distance from the stack pointer at any call to the caller's stack pointer, which is the one
    /// from before its call instruction. The return address is in the word below the caller's.
    pub frame_size: u32,
    /// The same distance at every other instruction, for code that a signal stops.
    pub depths: Vec<Depth>,
    pub call_sites: Vec<CallSite>,
    pub trap_sites: Vec<TrapSite>,
    /// The source position of the instructions from each offset up to the next.
    pub positions: Vec<(u32, Position)>,
    /// Where each block that has code starts, if positions are recorded everywhere.
    pub blocks: Vec<(u32, Block)>,
    pub inlined: Vec<Inlined>,
    /// Offsets from the stack pointer of references, and of tagged values with [`crate::abi::TAGGED_SLOT`].
    /// Call sites name ranges of this list.
    pub reference_slots: Vec<u32>,
    /// The range of `reference_slots` that holds references at every call site, besides the site's own.
    pub permanent_references: Range<u32>,
}

/// A direct call or tail call, to be aimed with [`crate::Target::relocate`].
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    /// The start of the instruction.
    pub offset: u32,
    pub callee: FunctionId,
}

/// The shape of the frame from `offset` up to the next entry.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Depth {
    pub offset: u32,
    /// The distance from the stack pointer to the caller's.
    pub bytes: u32,
    /// The return address is in the link register, not in the word below the caller's stack pointer.
    pub returns_by_link: bool,
}

/// A call of guest code or of the runtime: a place where the stack may be walked.
#[derive(Clone, Debug)]
pub struct CallSite {
    pub return_offset: u32,
    /// Where an exception lands: with this frame's stack pointer, the pinned registers restored, the
    /// exception in the first result register, and nothing in any other register.
    pub handler: Option<u32>,
    /// The range of [`Code::reference_slots`] that is live during the call.
    pub references: Range<u32>,
}

/// An instruction that stops the guest on purpose, by a fault of any kind.
#[derive(Clone, Copy, Debug)]
pub struct TrapSite {
    pub offset: u32,
    pub trap: Trap,
}
