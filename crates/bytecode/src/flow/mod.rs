//! Control flow and liveness for any register bytecode.
//!
//! A front end describes a method's instructions to an [`Outline`], which gives its [`Flow`]: the blocks that
//! can be reached, numbered so that only the edges that close a cycle lead to a lower or equal number. A
//! translator that takes them in that order has seen every other edge into a block before the block itself.
//!
//! - Block 0 is empty, has no predecessor, and leads to the first instruction.
//! - An instruction that may throw to a handler ends its block. It throws before it writes any register.
//! - Exceptions go to a *landing*: an empty block whose successors are the handlers to choose from.

mod entry;
mod liveness;
mod order;
mod outline;
mod registers;
#[cfg(test)]
mod tests;

pub use outline::{FlowError, Landing, Outline};
pub use registers::{RegisterTable, Registers};

use std::ops::{Index, Range};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct BlockId(pub u32);

impl BlockId {
    pub const ENTRY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Entry,
    Instructions,
    Landing(Landing),
}

/// Whether edges lead back to a block.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cycle {
    None,
    /// It heads a loop that has no other entry.
    Loop,
    /// Some cycle of the method has several entries. Such a method has no `Loop`.
    Irreducible,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Kind,
    /// The offset of the first instruction. For an empty block, that of its first successor.
    pub offset: u32,
    /// The numbers of its instructions, in the order in which they were described.
    pub instructions: Range<u32>,
    /// Where an exception from the last instruction goes.
    pub landing: Option<BlockId>,
    pub cycle: Cycle,
    /// The header of the innermost loop around the block. A header is not its own.
    pub enclosing: Option<BlockId>,
    /// How many edges lead here.
    pub predecessors: u32,
    /// The block that this one is a copy of, after [`Flow::entered_at`]; else the block itself.
    pub original: BlockId,
    successors: Range<u32>,
}

pub struct Flow {
    blocks: Vec<Block>,
    edges: Vec<BlockId>,
    /// By original block.
    liveness: Rc<liveness::Liveness>,
    /// For each block that heads a loop, the registers that the loop writes.
    assigned: RegisterTable,
}

impl Index<BlockId> for Flow {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }
}

impl Flow {
    /// All blocks, in order.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    /// The targets of a block's jumps as they were described, and last the next instruction if that may
    /// follow. For a landing, its handlers. A block may be listed more than once.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        let Range { start, end } = self[block].successors;
        &self.edges[start as usize..end as usize]
    }

    /// The block whose instructions start at `offset`. It is searched for.
    pub fn block_at(&self, offset: u32) -> Option<BlockId> {
        self.blocks().find(|&block| self[block].offset == offset && self[block].kind == Kind::Instructions)
    }

    /// The header of the innermost loop that a block is part of, which for a header is itself.
    pub fn loop_of(&self, block: BlockId) -> Option<BlockId> {
        if self[block].cycle == Cycle::Loop { Some(block) } else { self[block].enclosing }
    }

    /// The registers that may be read, from the start of a block on, before they are written. In a method
    /// that is too large to analyse, all are.
    pub fn live_in(&self, block: BlockId) -> Registers<'_> {
        self.liveness.live_in.row(self[block].original.index())
    }

    /// Row `n` has the registers that are live before the block's `n`th instruction, and one more row has
    /// those that are live after the last, if it does not throw.
    pub fn live_within(&self, block: BlockId) -> RegisterTable {
        self.liveness.within(self, block)
    }

    /// The registers that the loop with this header may write.
    pub fn assigned_in(&self, header: BlockId) -> Registers<'_> {
        self.assigned.row(header.index())
    }
}
