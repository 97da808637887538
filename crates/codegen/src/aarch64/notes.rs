//! What emission remembers of the straight-line code just before, so as not to repeat it.
//!
//! The machine has no address mode with both an index and an offset, and most accesses of a guest need
//! one. The missing sum goes in a scratch register, where the next access to the same object finds it. The
//! allocator never sees these sums, so they take no register from it, and none lives across a call, where
//! the collector could move its object.
//!
//! Whatever writes a register or the flags must say so here.

use super::SCRATCH;
use super::encode::{Transfer, Word};
use super::instruction::Index;
use crate::emit::Mark;
use crate::{Register, RegisterSet};
use seaglass_ir::Trap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Term {
    Constant(i64),
    Index(Index<Register>),
}

/// A load or store that may become the first half of a pair.
#[derive(Clone, Copy)]
pub(super) struct Single {
    pub transfer: Transfer,
    pub register: Register,
    pub base: Register,
    pub offset: i64,
    pub trap: Option<Trap>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Notes {
    /// What each scratch register holds.
    sums: [Option<(Register, Term)>; 2],
    /// The scratch register that was used longer ago.
    older: usize,
    /// The instruction that would set the flags to what they are, and its sources.
    pub(super) comparison: Option<(Word, RegisterSet)>,
    /// For the latest swap: the register that its last move wrote, the one that it read, and where it ends.
    pub(super) swap: Option<(Register, Register, Mark)>,
    /// The latest access, and where it ends.
    pub(super) single: Option<(Single, Mark)>,
}

impl Notes {
    /// Drops all that depends on a register's old value.
    #[inline]
    pub(super) fn forget(&mut self, register: Register) {
        for (sum, holder) in self.sums.iter_mut().zip(SCRATCH) {
            sum.take_if(|&mut (base, term)| {
                let is_index = matches!(term, Term::Index(index) if index.register == register);
                holder == register || base == register || is_index
            });
        }
        self.comparison.take_if(|(_, sources)| sources.contains(register));
    }

    /// A scratch register to overwrite. It is not the one that was given out or found last.
    pub(super) fn scratch(&mut self) -> Register {
        let register = SCRATCH[self.older];
        self.older ^= 1;
        self.forget(register);
        register
    }

    pub(super) fn find_sum(&mut self, base: Register, term: Term) -> Option<Register> {
        let found = self.sums.iter().position(|&sum| sum == Some((base, term)))?;
        self.older = found ^ 1;
        Some(SCRATCH[found])
    }

    /// Says what is now in the latest result of [`Self::scratch`], which is not `base`.
    pub(super) fn add_sum(&mut self, base: Register, term: Term) {
        self.sums[self.older ^ 1] = Some((base, term));
    }
}
