//! From an [`Address`] to an address mode, and from neighbouring accesses to pairs.
//!
//! The sandbox rests on every address here being the exact sum of its parts in 64 bits.

use super::encode::immediate::{self, Twelve};
use super::encode::integer::{Arithmetic, Extension, Shift};
use super::encode::memory::{Direction, Indexing};
use super::encode::{Size, Transfer, Word};
use super::instruction::{Address, Index};
use super::notes::{Single, Term};
use super::{AArch64, Emitter};
use crate::{Isa, Register};
use seaglass_ir::Trap;

impl Emitter<'_> {
    /// A register that holds `base + term`. If `base` is a scratch register, it is the latest one.
    fn sum(&mut self, base: Register, term: Term) -> Register {
        if term == Term::Constant(0) {
            return base;
        }
        if let Some(known) = self.notes.find_sum(base, term) {
            return known;
        }
        let (sum, add, size) = (self.notes.scratch(), Arithmetic::Add, Size::Double);
        debug_assert_ne!(sum, base);
        match term {
            Term::Index(Index { register, scale, is_narrow: false }) => {
                self.put(add.shifted(size, Shift::Lsl, scale.into()).d(sum).n(base).m(register));
            }
            Term::Index(Index { register, scale, is_narrow: true }) => {
                self.put(add.extended(size, Extension::Uxtw, scale.into()).d(sum).n(base).m(register));
            }
            Term::Constant(number) => self.add_constant(sum, base, number),
        }
        self.notes.add_sum(base, term);
        sum
    }

    /// For a number whose magnitude has 32 bits. The base may be the stack pointer, and is not `sum`.
    fn add_constant(&mut self, sum: Register, base: Register, number: i64) {
        let add = |number| Arithmetic::Add.signed_immediate(Size::Double, number);
        let low = number % Twelve::LIMIT;
        if let Some(word) = add(number) {
            self.put(word.d(sum).n(base));
        } else if let Some((high, low)) = add(number - low).zip(add(low)) {
            self.put(high.d(sum).n(base));
            self.put(low.d(sum).n(sum));
        } else {
            immediate::integer(number.unsigned_abs()).into_iter().for_each(|word| self.put(word.d(sum)));
            let op = if number < 0 { Arithmetic::Sub } else { Arithmetic::Add };
            self.put(op.extended(Size::Double, Extension::Uxtw, 0).d(sum).n(base).m(sum));
        }
    }

    /// Leaves an address with a base, and at most one index.
    fn base_and_index(&mut self, address: Address<Register>) -> (Register, Option<Index<Register>>) {
        let object = Index { register: address.base, scale: 0, is_narrow: false };
        match (address.is_in_heap, address.index) {
            (false, index) => (address.base, index),
            (true, None) => (AArch64::BASE, Some(object)),
            (true, index) => (self.sum(AArch64::BASE, Term::Index(object)), index),
        }
    }

    /// A register that holds the whole address. One scratch register stays free.
    pub(super) fn whole_address(&mut self, address: Address<Register>) -> Register {
        let (base, index) = self.base_and_index(address);
        let base = index.map_or(base, |index| self.sum(base, Term::Index(index)));
        self.sum(base, Term::Constant(address.offset.into()))
    }

    /// Moves as much of an offset into the base as the instruction needs. One scratch register stays free.
    pub(super) fn near(&mut self, transfer: Transfer, base: Register, offset: i64) -> (Register, i64) {
        let fitting = [offset, offset.rem_euclid(Twelve::LIMIT)];
        let rest = fitting.into_iter().find(|&rest| transfer.at_offset(rest).is_some()).unwrap_or(0);
        (self.sum(base, Term::Constant(offset - rest)), rest)
    }

    pub(super) fn access(&mut self, transfer: Transfer, register: Register, address: Address<Register>) {
        let (mut base, index) = self.base_and_index(address);
        let (mut offset, trap) = (i64::from(address.offset), address.trap);
        if let Some(index) = index {
            let term = Term::Index(index);
            // An element's offset joins its array, and a large offset its memory: those sums are wanted again.
            let is_element = address.is_in_heap && address.index.is_some();
            let offset_goes_first = is_element || transfer.at_offset(offset).is_none();
            if let Some(word) = transfer.indexed(index.scale, index.is_narrow)
                && (offset_goes_first || offset == 0 && self.notes.find_sum(base, term).is_none())
            {
                let base = self.sum(base, Term::Constant(offset));
                self.put_access(word.d(register).n(base).m(index.register), trap);
                return self.note_transfer(transfer, register);
            }
            (base, offset) = self.near(transfer, base, offset);
            base = self.sum(base, term);
        }
        let (base, offset) = self.near(transfer, base, offset);
        self.access_near(Single { transfer, register, base, offset, trap });
    }

    /// Accesses a place in a frame, a context, a record or the transfer area.
    pub(super) fn access_field(
        &mut self,
        transfer: Transfer,
        register: Register,
        base: Register,
        offset: u32,
    ) {
        let (base, offset) = self.near(transfer, base, offset.into());
        self.access_near(Single { transfer, register, base, offset, trap: None });
    }

    /// The offset comes from [`Self::near`].
    pub(super) fn access_near(&mut self, single: Single) {
        let Single { transfer, register, base, offset, trap } = single;
        let previous = self.notes.single.take().filter(|&(_, end)| end == self.mark());
        if let Some(pair) = previous.and_then(|(first, _)| pair(first, single)) {
            let last = self.bytes().last_chunk_mut().expect("the first access is in the code");
            *last = pair.0.to_le_bytes();
        } else {
            self.put_access(transfer.at_offset(offset).expect("the offset fits").d(register).n(base), trap);
            self.notes.single = Some((single, self.mark()));
        }
        self.note_transfer(transfer, register);
    }

    fn note_transfer(&mut self, transfer: Transfer, register: Register) {
        if transfer.direction != Direction::Store {
            self.notes.forget(register);
        }
    }

    pub(super) fn put_access(&mut self, word: Word, trap: Option<Trap>) {
        if let Some(trap) = trap {
            self.trap_site(trap);
        }
        self.put(word);
    }
}

/// One instruction that does two accesses in a row, and has the trap of the first.
fn pair(first: Single, second: Single) -> Option<Word> {
    let may_join = match first.transfer.direction {
        // When a pair faults, either of its stores may or may not have happened.
        Direction::Store => first.trap.is_none() && second.trap.is_none(),
        _ => {
            let is_independent = first.register != second.register && first.register != second.base;
            is_independent && (second.trap.is_none() || second.trap == first.trap)
        }
    };
    let (low, high) = if first.offset < second.offset { (first, second) } else { (second, first) };
    let are_neighbours = (low.transfer, low.base) == (high.transfer, high.base)
        && high.offset - low.offset == low.transfer.bytes.into();
    let word = low.transfer.pair(Indexing::Offset, low.offset).filter(|_| may_join && are_neighbours)?;
    Some(word.d(low.register).a(high.register).n(low.base))
}
