//! Instructions on general registers.
//!
//! As a first source, register 31 is the stack pointer in the immediate and extended forms of
//! [`Arithmetic`], and zero everywhere else.

use super::immediate::{Bitmask, Twelve};
use super::{Flags, Size, Word};
use crate::Register;
use crate::aarch64::ZR;

opcodes! {
    Arithmetic { Add = 0, Adds = 1, Sub = 2, Subs = 3 }
    Logic { And = 0, Orr = 1, Eor = 2, Ands = 3 }
    /// Only [`Logic`] can rotate its operand.
    Shift { Lsl = 0, Lsr = 1, Asr = 2, Ror = 3 }
    Extension { Uxtb = 0, Uxth = 1, Uxtw = 2, Sxtb = 4, Sxth = 5, Sxtw = 6 }
    /// Sets 16 bits and inverts the register, clears the rest, or keeps it.
    MoveWide { Movn = 0, Movz = 2, Movk = 3 }
    /// Moves a field, and fills the rest with its sign, the result's old bits, or zeros.
    Bitfield { Sbfm = 0, Bfm = 1, Ubfm = 2 }
    Unary { Rbit = 0x5AC0_0000, Rev = 0x5AC0_0800, Clz = 0x5AC0_1000 }
    /// The high products have only the double size.
    Binary { Udiv = 0x1AC0_0800, Sdiv = 0x1AC0_0C00, Smulh = 0x1B40_7C00, Umulh = 0x1BC0_7C00 }
    /// A product and a third source. The long ones have the double size, and single factors.
    Product {
        Madd = 0x1B00_0000, Msub = 0x1B00_8000,
        Smaddl = 0x1B20_0000, Smsubl = 0x1B20_8000, Umaddl = 0x1BA0_0000, Umsubl = 0x1BA0_8000,
    }
    /// The first source if a condition holds, else something of the second.
    Choice { Csel = 0x1A80_0000, Csinc = 0x1A80_0400, Csinv = 0x5A80_0000, Csneg = 0x5A80_0400 }
}

impl Arithmetic {
    pub fn immediate(self, size: Size, immediate: Twelve) -> Word {
        size.word(0x1100_0000).with(self as u32, 29).with(immediate.0, 10)
    }

    /// With any number whose magnitude is an immediate. The flags come out the same for either sign.
    pub fn signed_immediate(self, size: Size, number: i64) -> Option<Word> {
        let op = match self {
            _ if number >= 0 => self,
            Self::Add => Self::Sub,
            Self::Adds => Self::Subs,
            Self::Sub => Self::Add,
            Self::Subs => Self::Adds,
        };
        Some(op.immediate(size, Twelve::new(number.unsigned_abs())?))
    }

    pub fn plain(self, size: Size) -> Word {
        self.shifted(size, Shift::Lsl, 0)
    }

    pub fn shifted(self, size: Size, shift: Shift, count: u32) -> Word {
        size.word(0x0B00_0000).with(self as u32, 29).with(shift as u32, 22).with(count, 10)
    }

    /// The second source is extended, and then shifted left by at most 4.
    pub fn extended(self, size: Size, extension: Extension, count: u32) -> Word {
        size.word(0x0B20_0000).with(self as u32, 29).with(extension as u32, 13).with(count, 10)
    }
}

impl Logic {
    pub fn immediate(self, size: Size, mask: Bitmask) -> Word {
        size.word(0x1200_0000).with(self as u32, 29).with(mask.0, 10)
    }

    pub fn plain(self, size: Size) -> Word {
        self.shifted(size, Shift::Lsl, 0, false)
    }

    /// The second source is shifted, and then inverted if `inverts`.
    pub fn shifted(self, size: Size, shift: Shift, count: u32, inverts: bool) -> Word {
        let word = size.word(0x0A00_0000).with(self as u32, 29).with(inverts.into(), 21);
        word.with(shift as u32, 22).with(count, 10)
    }
}

pub fn copy(size: Size, to: Register, from: Register) -> Word {
    Logic::Orr.plain(size).d(to).n(ZR).m(from)
}

impl Shift {
    /// By the second source, modulo the width.
    pub fn variable(self, size: Size) -> Word {
        size.word(0x1AC0_2000).with(self as u32, 10)
    }
}

impl Extension {
    /// Of the low 8, 16 or 32 bits.
    pub fn new(bits: u32, is_signed: bool) -> Self {
        [[Self::Uxtb, Self::Uxth, Self::Uxtw], [Self::Sxtb, Self::Sxth, Self::Sxtw]][usize::from(is_signed)]
            [bits.ilog2() as usize - 3]
    }
}

impl MoveWide {
    pub fn word(self, size: Size, bits: u16, quarter: u32) -> Word {
        size.word(0x1280_0000).with(self as u32, 29).with(quarter, 21).with(bits.into(), 5)
    }
}

impl Bitfield {
    /// Takes the source's bits from 0 to `highest`, rotated to the right.
    pub fn word(self, size: Size, rotation: u32, highest: u32) -> Word {
        let word = size.word(0x1300_0000).with(self as u32, 29).with(size as u32, 22);
        word.with(rotation % size.bits(), 16).with(highest, 10)
    }

    /// Moves the field at `position` to the bottom.
    pub fn extract(self, size: Size, position: u32, width: u32) -> Word {
        self.word(size, position, position + width - 1)
    }

    /// Moves the field at the bottom to `position`.
    pub fn insert(self, size: Size, position: u32, width: u32) -> Word {
        self.word(size, size.bits() - position, width - 1)
    }
}

/// `extr`: the first source above the second, shifted right.
pub fn funnel(size: Size, count: u32) -> Word {
    size.word(0x1380_0000).with(size as u32, 22).with(count, 10)
}

impl Unary {
    pub fn word(self, size: Size) -> Word {
        size.word(self as u32).with((self == Self::Rev && size == Size::Double).into(), 10)
    }
}

impl Binary {
    pub fn word(self, size: Size) -> Word {
        size.word(self as u32)
    }
}

impl Product {
    pub fn word(self, size: Size) -> Word {
        size.word(self as u32)
    }
}

impl Choice {
    pub fn word(self, size: Size, flags: Flags) -> Word {
        size.word(self as u32).with(flags as u32, 12)
    }
}

/// `ccmp`: compares if `guard` holds, and otherwise makes `forced` hold. The second source may be a number
/// whose magnitude is below 32.
pub fn compare_if(size: Size, guard: Flags, forced: Flags, immediate: Option<i8>) -> Word {
    let word = size.word(0x3A40_0000).with(guard as u32, 12).with(forced.example(), 0);
    match immediate {
        None => word.with(1, 30),
        Some(number) => {
            word.with((number >= 0).into(), 30).with(1, 11).with(number.unsigned_abs().into(), 16)
        }
    }
}
