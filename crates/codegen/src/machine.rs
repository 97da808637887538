//! A function as machine instructions on virtual registers, still in SSA form and on the graph's blocks.
//!
//! An instruction names its operands by [`Arg`], an index into a list of its own. The allocator sees only
//! those lists, so it knows nothing of any target's instructions.
//!
//! The allocator may put moves between any two instructions, and on some targets they change the flags.

use crate::isa::Isa;
use crate::register::{Location, Register, RegisterSet};
use seaglass_ir::{Block, Callee, Position, Trap, Type};
use std::ops::Range;

/// A virtual register. The first ones are the graph's values, and selection makes more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Virtual(pub u32);

impl Virtual {
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An operand of the instruction that holds this.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Arg(pub(crate) u8);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Origin {
    /// Defined once, by an instruction or a block.
    Computed,
    /// Made wherever it is needed; an index into [`Function::constants`].
    Constant(u32),
    Pinned(Register),
}

/// A value that is cheaper to make again than to keep.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Constant {
    Bits(u128),
    /// An immutable integer at this offset in the context. It is only ever made in a register.
    ContextWord(u32),
}

/// How an instruction uses an operand. Early operands are read before any result is written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Role {
    Use,
    UseLate,
    UseOrSlot,
    UseOrSlotLate,
    UseFixed,
    /// Passed by a jump to a parameter, from wherever it is.
    Argument,
    Define,
    /// Shares a register with no other operand. A temporary is one of these that nothing uses.
    DefineEarly,
    DefineFixed,
}

impl Role {
    #[inline]
    pub fn defines(self) -> bool {
        matches!(self, Self::Define | Self::DefineEarly | Self::DefineFixed)
    }

    #[inline]
    pub fn is_late(self) -> bool {
        matches!(self, Self::UseLate | Self::UseOrSlotLate)
    }

    #[inline]
    pub fn accepts_slot(self) -> bool {
        matches!(self, Self::UseOrSlot | Self::UseOrSlotLate)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub value: Virtual,
    pub role: Role,
    /// The fixed register; after allocation, the operand's register, or `None` for its slot.
    pub register: Option<Register>,
    /// For a definition, a mask of the operands whose register it would like to take over.
    pub reuses: u8,
    /// From liveness: how far from the start of the block the value is used next.
    pub next_use: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation<T> {
    Target(T),
    /// Defines values that arrive in registers: parameters, results, or an exception. It has no code.
    Receive,
    Copy,
    /// Defines its first operand from memory at the second.
    Load(u32),
    /// Stores its first operand at the second.
    Store(u32),
    LoadFrame(u32),
    StoreFrame(u32),
    Call(Callee),
    Invoke(Callee),
    TailCall(Callee),
    Return,
    Jump,
    Trap(Trap),
}

impl<T> Operation<T> {
    /// The callee of a call that comes back.
    #[inline]
    pub fn callee(&self) -> Option<Callee> {
        match *self {
            Self::Call(callee) | Self::Invoke(callee) => Some(callee),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instruction<T> {
    pub operation: Operation<T>,
    pub operands: Range<u32>,
    pub position: Position,
}

#[derive(Clone, Default, Debug)]
pub(crate) struct BlockCode {
    pub instructions: Range<u32>,
    pub params: Range<u32>,
}

/// The instructions are in the order of the flow analysis.
pub(crate) struct Function<I: Isa> {
    pub types: Vec<Type>,
    pub origins: Vec<Origin>,
    pub constants: Vec<Constant>,
    pub instructions: Vec<Instruction<I::Instruction>>,
    pub operands: Vec<Operand>,
    pub params: Vec<Virtual>,
    pub blocks: Vec<BlockCode>,
    /// The type that fills a vector register.
    pub widest: Type,
}

impl<I: Isa> Default for Function<I> {
    fn default() -> Self {
        let (types, origins, constants, instructions, operands, params, blocks) = Default::default();
        Self { types, origins, constants, instructions, operands, params, blocks, widest: Type::V128 }
    }
}

#[inline]
pub(crate) fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<I: Isa> Function<I> {
    #[inline]
    pub fn ty(&self, value: Virtual) -> Type {
        self.types[value.index()]
    }

    #[inline]
    pub fn origin(&self, value: Virtual) -> Origin {
        self.origins[value.index()]
    }

    /// The indices of a block's instructions.
    #[inline]
    pub fn span(&self, block: Block) -> Range<usize> {
        span(&self.blocks[block.index()].instructions)
    }

    /// The index of a block's last instruction.
    #[inline]
    pub fn exit(&self, block: Block) -> usize {
        self.span(block).end - 1
    }

    #[inline]
    pub fn params(&self, block: Block) -> &[Virtual] {
        &self.params[span(&self.blocks[block.index()].params)]
    }

    #[inline]
    pub fn operands(&self, instruction: usize) -> &[Operand] {
        &self.operands[span(&self.instructions[instruction].operands)]
    }

    #[inline]
    pub fn operation(&self, instruction: usize) -> &Operation<I::Instruction> {
        &self.instructions[instruction].operation
    }

    /// The registers whose content a call destroys.
    pub fn clobbers(callee: Callee) -> RegisterSet {
        match callee {
            Callee::Preserving => RegisterSet::of(&[I::ARGUMENTS[0][0], I::RECORD]) | I::CALL_SCRATCH,
            _ => (I::ALLOCATABLE[0] | I::ALLOCATABLE[1]) - I::CALLEE_SAVED,
        }
    }
}

/// A move that the allocator adds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Move {
        ty: Type,
        from: Location,
        to: Location,
    },
    /// Makes one of [`Function::constants`].
    Constant {
        ty: Type,
        index: u32,
        to: Location,
    },
    Swap(Register, Register),
}
