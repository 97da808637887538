//! Registers, and the other places where a value can be.

use seaglass_ir::Type;
use std::ops::{BitAnd, BitOr, Sub};

/// A machine register, by a number below 64 that the target chooses. Among equally good registers, the
/// allocator takes the lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Register(pub u8);

impl Register {
    pub const LIMIT: usize = 64;

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::LIMIT
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    Integer,
    Vector,
}

impl Class {
    #[inline]
    pub fn of(ty: Type) -> Self {
        if ty.is_float_or_vector() { Self::Vector } else { Self::Integer }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct RegisterSet(pub u64);

impl RegisterSet {
    pub const EMPTY: Self = Self(0);

    pub const fn of(registers: &[Register]) -> Self {
        match registers {
            [] => Self::EMPTY,
            [first, rest @ ..] => Self(1 << first.0 | Self::of(rest).0),
        }
    }

    #[inline]
    pub fn contains(self, register: Register) -> bool {
        self.0 >> register.0 & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, register: Register) {
        self.0 |= 1 << register.0;
    }

    #[inline]
    pub fn remove(&mut self, register: Register) {
        self.0 &= !(1 << register.0);
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn first(self) -> Option<Register> {
        (self.0 != 0).then(|| Register(self.0.trailing_zeros() as u8))
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Register> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

impl BitOr for RegisterSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for RegisterSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for RegisterSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Where a value is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Location {
    Register(Register),
    /// An offset from the stack pointer, aligned to the slot's size. A vector fills its slot, and any
    /// other slot has 8 bytes. An integer or a reference fills its slot, zero-extended.
    Slot(u32),
}
