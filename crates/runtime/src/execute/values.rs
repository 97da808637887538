//! Placing arguments and results where the calling convention wants them.

use super::Thread;
use seaglass_codegen::abi::{INTEGER_ARGUMENTS, VECTOR_ARGUMENTS};
use std::cell::Cell;

/// A cursor over the arguments or the results of one call, to be moved in the order of the signature.
/// With a signature that is known at compile time, each access folds to one load or store.
#[derive(Clone)]
pub struct Values<'a> {
    thread: &'a Thread,
    registers: &'a [Cell<u64>; INTEGER_ARGUMENTS],
    integers: usize,
    vectors: usize,
    cells: usize,
}

impl Thread {
    /// A cursor at the first value. The values last until the next call, so read them all first.
    #[inline(always)]
    pub fn values(&self) -> Values<'_> {
        self.values_with(&self.integers)
    }

    /// As [`Self::values`], but the integer registers are the caller's own, and so need not be in memory.
    #[inline(always)]
    pub fn values_with<'a>(&'a self, registers: &'a [Cell<u64>; INTEGER_ARGUMENTS]) -> Values<'a> {
        Values { thread: self, registers, integers: 0, vectors: 0, cells: 0 }
    }
}

impl<'a> Values<'a> {
    /// Writes an integer, pointer or reference. A 32-bit one must be extended with zeros.
    #[inline(always)]
    pub fn put_integer(&mut self, value: u64) {
        match self.next_integer_register() {
            Some(register) => register.set(value),
            None => self.next_cell().set(value.into()),
        }
    }

    /// Reads an integer, pointer or reference. Of a 32-bit one, only the low half counts.
    #[inline(always)]
    pub fn take_integer(&mut self) -> u64 {
        match self.next_integer_register() {
            Some(register) => register.get(),
            None => self.next_cell().get() as u64,
        }
    }

    /// Writes a vector, or a float in the low bits.
    #[inline(always)]
    pub fn put_vector(&mut self, value: u128) {
        self.next_vector().set(value);
    }

    /// Reads a vector, or a float of which only the low bits count.
    #[inline(always)]
    pub fn take_vector(&mut self) -> u128 {
        self.next_vector().get()
    }

    #[inline(always)]
    fn next_integer_register(&mut self) -> Option<&'a Cell<u64>> {
        self.integers += 1;
        (self.integers <= INTEGER_ARGUMENTS).then(|| &self.registers[self.integers - 1])
    }

    #[inline(always)]
    fn next_vector(&mut self) -> &'a Cell<u128> {
        self.vectors += 1;
        if self.vectors <= VECTOR_ARGUMENTS {
            &self.thread.vectors[self.vectors - 1]
        } else {
            self.next_cell()
        }
    }

    #[inline(always)]
    fn next_cell(&mut self) -> &'a Cell<u128> {
        self.cells += 1;
        &self.thread.transfer[self.cells - 1]
    }
}
