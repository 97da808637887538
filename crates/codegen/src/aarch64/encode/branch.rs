//! Branches and their conditions. A distance counts bytes from the instruction's own address.

use super::{Size, Word, fits_signed};
use crate::Register;

pub const JUMP: Word = Word(0x1400_0000);
pub const CALL: Word = Word(0x9400_0000);
pub const JUMP_REGISTER: Word = Word(0xD61F_0000);
pub const CALL_REGISTER: Word = Word(0xD63F_0000);
pub const RETURN: Word = Word(0xD65F_03C0);
pub const NOTHING: Word = Word(0xD503_201F);
pub const UNDEFINED: Word = Word(0);

/// How many bits of signed distance a jump or a call has.
pub const JUMP_BITS: u32 = 28;
/// The same for most other instructions that name a label.
pub const NEAR_BITS: u32 = 21;

/// Aims [`JUMP`] or [`CALL`], wherever it went before.
pub fn aimed(jump: Word, distance: i64) -> Word {
    Word(jump.0 & 0xFC00_0000).with_signed(distance / 4, JUMP_BITS - 2, 0)
}

/// `adr`, for the address of a word.
pub fn address_of(distance: i64) -> Word {
    Word(0x1000_0000).with_signed(distance / 4, NEAR_BITS - 2, 5)
}

opcodes! {
    /// A condition on the flags. Each is next to its opposite.
    Flags {
        Eq = 0, Ne = 1, Hs = 2, Lo = 3, Mi = 4, Pl = 5, Vs = 6, Vc = 7,
        Hi = 8, Ls = 9, Ge = 10, Lt = 11, Gt = 12, Le = 13,
    }
}

impl Flags {
    pub fn negated(self) -> Self {
        use Flags::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Hs => Lo,
            Lo => Hs,
            Mi => Pl,
            Pl => Mi,
            Hi => Ls,
            Ls => Hi,
            Ge => Lt,
            Lt => Ge,
            Gt => Le,
            Le => Gt,
            Vs => Vc,
            Vc => Vs,
        }
    }

    /// Values of the flags N, Z, C and V for which this holds.
    pub(super) fn example(self) -> u32 {
        match self {
            Self::Mi | Self::Lt => 0b1000,
            Self::Eq | Self::Le => 0b0100,
            Self::Hs | Self::Hi => 0b0010,
            Self::Vs => 0b0001,
            _ => 0,
        }
    }
}

/// What one branch instruction can decide.
#[derive(Clone, Copy, Debug)]
pub enum Predicate<R> {
    Flags(Flags),
    Zero { register: R, size: Size, is_zero: bool },
    Bit { register: R, bit: u8, is_zero: bool },
}

impl<R> Predicate<R> {
    pub fn negated(self) -> Self {
        match self {
            Self::Flags(flags) => Self::Flags(flags.negated()),
            Self::Zero { register, size, is_zero } => Self::Zero { register, size, is_zero: !is_zero },
            Self::Bit { register, bit, is_zero } => Self::Bit { register, bit, is_zero: !is_zero },
        }
    }

    pub fn map<S>(self, change: impl FnOnce(R) -> S) -> Predicate<S> {
        match self {
            Self::Flags(flags) => Predicate::Flags(flags),
            Self::Zero { register, size, is_zero } => {
                Predicate::Zero { register: change(register), size, is_zero }
            }
            Self::Bit { register, bit, is_zero } => {
                Predicate::Bit { register: change(register), bit, is_zero }
            }
        }
    }
}

impl Predicate<Register> {
    fn distance_bits(self) -> u32 {
        if matches!(self, Self::Bit { .. }) { 16 } else { NEAR_BITS }
    }

    pub fn reaches(self, distance: i64) -> bool {
        fits_signed(distance, self.distance_bits())
    }

    pub fn branch(self, distance: i64) -> Word {
        let word = match self {
            Self::Flags(flags) => Word(0x5400_0000 | flags as u32),
            Self::Zero { register, size, is_zero } => {
                size.word(0x3400_0000).with((!is_zero).into(), 24).d(register)
            }
            Self::Bit { register, bit, is_zero } => {
                let word = Word(0x3600_0000).with(u32::from(bit / 32), 31).with(u32::from(bit % 32), 19);
                word.with((!is_zero).into(), 24).d(register)
            }
        };
        word.with_signed(distance / 4, self.distance_bits() - 2, 5)
    }
}
