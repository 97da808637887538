//! Instruction words. The functions here leave the register fields zero, for [`Word`]'s methods to fill.

/// Declares instructions of one form, each by its mnemonic and the bits that set it apart.
macro_rules! opcodes {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $bits:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        #[repr(u32)]
        pub enum $name { $($variant = $bits),* }

        #[cfg(test)]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

pub mod branch;
pub mod float;
pub mod immediate;
pub mod integer;
pub mod memory;
#[cfg(test)]
mod tests;
pub mod vector;

pub use branch::{Flags, Predicate};
pub use memory::Transfer;

use crate::Register;
use seaglass_ir::Type;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Word(pub u32);

impl Word {
    /// The fields of an instruction's sources, in their usual order.
    pub const SOURCES: [fn(Self, Register) -> Self; 3] = [Self::n, Self::m, Self::a];

    const fn with(self, field: u32, position: u32) -> Self {
        Self(self.0 | field << position)
    }

    /// Puts the low `width` bits of a number in a field.
    const fn with_signed(self, number: i64, width: u32, position: u32) -> Self {
        debug_assert!(fits_signed(number, width));
        self.with(number as u32 & ((1 << width) - 1), position)
    }

    const fn with_register(self, register: Register, position: u32) -> Self {
        self.with(register.0 as u32 % 32, position)
    }

    /// The result, or the register that is loaded, stored or tested.
    pub const fn d(self, register: Register) -> Self {
        self.with_register(register, 0)
    }

    /// The first source, or the base of an address.
    pub const fn n(self, register: Register) -> Self {
        self.with_register(register, 5)
    }

    /// The second source, or the index of an address.
    pub const fn m(self, register: Register) -> Self {
        self.with_register(register, 16)
    }

    /// The third source, or the second register of a pair.
    pub const fn a(self, register: Register) -> Self {
        self.with_register(register, 10)
    }

    #[inline]
    pub fn append_to(self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.0.to_le_bytes());
    }
}

pub const fn fits_signed(number: i64, width: u32) -> bool {
    matches!(number >> (width - 1), 0 | -1)
}

/// The width of a scalar operation: of `w` and `s` registers, or of `x` and `d` registers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Size {
    Single,
    Double,
}

impl Size {
    pub fn of(ty: Type) -> Self {
        Self::of_bytes(ty.bytes())
    }

    /// The least that has room for so many bytes.
    pub fn of_bytes(bytes: u32) -> Self {
        if bytes > 4 { Self::Double } else { Self::Single }
    }

    pub fn bits(self) -> u32 {
        32 << self as u32
    }

    /// An integer instruction of this size.
    const fn word(self, opcode: u32) -> Word {
        Word(opcode).with(self as u32, 31)
    }
}
