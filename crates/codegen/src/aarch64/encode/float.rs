//! Instructions on scalar floats. Each clears the rest of a vector register that it writes.

use super::{Flags, Size, Word};

opcodes! {
    Binary {
        Fmul = 0x1E20_0800, Fdiv = 0x1E20_1800, Fadd = 0x1E20_2800, Fsub = 0x1E20_3800,
        Fmax = 0x1E20_4800, Fmin = 0x1E20_5800,
    }
    Unary {
        Fmov = 0x1E20_4000, Fabs = 0x1E20_C000, Fneg = 0x1E21_4000, Fsqrt = 0x1E21_C000,
        Frintn = 0x1E24_4000, Frintp = 0x1E24_C000, Frintm = 0x1E25_4000, Frintz = 0x1E25_C000,
    }
    FromInteger { Scvtf = 0x1E22_0000, Ucvtf = 0x1E23_0000, Fmov = 0x1E27_0000 }
    /// The conversions saturate, and make zero of a NaN.
    ToInteger { Fcvtzs = 0x1E38_0000, Fcvtzu = 0x1E39_0000, Fmov = 0x1E26_0000 }
}

fn sized(opcode: u32, size: Size) -> Word {
    Word(opcode).with(size as u32, 22)
}

impl Binary {
    pub fn word(self, size: Size) -> Word {
        sized(self as u32, size)
    }
}

impl Unary {
    pub fn word(self, size: Size) -> Word {
        sized(self as u32, size)
    }
}

impl FromInteger {
    pub fn word(self, float: Size, integer: Size) -> Word {
        sized(self as u32, float).with(integer as u32, 31)
    }
}

impl ToInteger {
    pub fn word(self, integer: Size, float: Size) -> Word {
        sized(self as u32, float).with(integer as u32, 31)
    }
}

/// `fcvt`, from the other size.
pub fn resize(to: Size) -> Word {
    Word(if to == Size::Double { 0x1E22_C000 } else { 0x1E62_4000 })
}

/// `fcmp`, with a second source or with zero.
pub fn compare(size: Size, with_zero: bool) -> Word {
    sized(0x1E20_2000, size).with(with_zero.into(), 3)
}

/// `fcsel`.
pub fn choose(size: Size, flags: Flags) -> Word {
    sized(0x1E20_0C00, size).with(flags as u32, 12)
}
