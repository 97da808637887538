//! The instructions between selection and emission.

use super::encode::{Predicate, Transfer, Word};
use crate::Arg;
use crate::select::Runs;
use seaglass_ir::{Trap, Update};

/// A word, and the operands for those of its source fields that are still open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Template {
    pub word: Word,
    pub sources: [Option<Arg>; 3],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Index<R> {
    pub register: R,
    pub scale: u8,
    /// The upper half of the register is to be ignored.
    pub is_narrow: bool,
}

/// `base + (index << scale) + offset` in 64 bits, and the heap's base too if this one is a reference.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address<R = Arg> {
    pub base: R,
    pub is_in_heap: bool,
    pub index: Option<Index<R>>,
    pub offset: i32,
    pub trap: Option<Trap>,
}

impl<R> Address<R> {
    #[inline]
    pub fn map<S>(self, mut change: impl FnMut(R) -> S) -> Address<S> {
        let Self { base, is_in_heap, index, offset, trap } = self;
        let base = change(base);
        let index = index.map(|Index { register, scale, is_narrow }| Index {
            register: change(register),
            scale,
            is_narrow,
        });
        Address { base, is_in_heap, index, offset, trap }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    /// Leaves the flags alone.
    Compute {
        template: Template,
        result: Arg,
    },
    /// The same, for an instruction that finds one more source in its result.
    Amend {
        template: Template,
        result: Arg,
        old: Arg,
    },
    SelectBits {
        result: Arg,
        mask: Arg,
        if_set: Arg,
        if_clear: Arg,
    },
    /// Sets the flags from its sources alone.
    Compare(Template),
    /// Sets the flags from its sources and the flags.
    CompareIf(Template),

    /// Without a register, it stores zero or drops what it loads.
    Access {
        transfer: Transfer,
        register: Option<Arg>,
        address: Address,
    },
    /// An access whose address must be in one register, with operands for its fields `d` and `m`. It may
    /// need a copy first, from one operand to another.
    Indirect {
        word: Word,
        address: Address,
        d: Option<Arg>,
        m: Option<Arg>,
        copy: Option<[Arg; 2]>,
    },
    /// A loop of an exclusive load and store.
    UpdateLoop {
        update: Update,
        bytes: u8,
        address: Address,
        operand: Arg,
        new: Arg,
        old: Arg,
    },
    CompareExchangeLoop {
        bytes: u8,
        address: Address,
        expected: Arg,
        new: Arg,
        old: Arg,
    },
    Barrier(Word),

    Branch(Predicate<Arg>),
    TrapIf(Predicate<Arg>, Trap),
    /// The index is within the table.
    JumpTable {
        table: u32,
        index: Arg,
    },
    /// A switch by comparisons.
    Runs {
        index: Arg,
        runs: Runs,
    },
}
