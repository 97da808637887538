//! NEON instructions. A lane's size is given in bytes; where an instruction has two, it is the smaller.

use super::{Size, Word};
use seaglass_ir::Half;

opcodes! {
    /// The last three select bits, and their result is also a source.
    Bitwise {
        And = 0x4E20_1C00, Bic = 0x4E60_1C00, Orr = 0x4EA0_1C00, Orn = 0x4EE0_1C00, Eor = 0x6E20_1C00,
        Bsl = 0x6E60_1C00, Bit = 0x6EA0_1C00, Bif = 0x6EE0_1C00,
    }
    Binary {
        Add = 0x4E20_8400, Sub = 0x6E20_8400, Mul = 0x4E20_9C00, Mla = 0x4E20_9400, Mls = 0x6E20_9400,
        Smin = 0x4E20_6C00, Umin = 0x6E20_6C00, Smax = 0x4E20_6400, Umax = 0x6E20_6400,
        Sqadd = 0x4E20_0C00, Uqadd = 0x6E20_0C00, Sqsub = 0x4E20_2C00, Uqsub = 0x6E20_2C00,
        Urhadd = 0x6E20_1400, Sqrdmulh = 0x6E20_B400, Sshl = 0x4E20_4400, Ushl = 0x6E20_4400,
        Cmeq = 0x6E20_8C00, Cmgt = 0x4E20_3400, Cmge = 0x4E20_3C00, Cmhi = 0x6E20_3400, Cmhs = 0x6E20_3C00,
        Cmtst = 0x4E20_8C00, Addp = 0x4E20_BC00, Umaxp = 0x6E20_A400,
        Zip1 = 0x4E00_3800, Zip2 = 0x4E00_7800, Uzp1 = 0x4E00_1800, Uzp2 = 0x4E00_5800,
        Trn1 = 0x4E00_2800, Trn2 = 0x4E00_6800,
    }
    Unary {
        Neg = 0x6E20_B800, Abs = 0x4E20_B800, Cnt = 0x4E20_5800, Mvn = 0x6E20_5800,
        Rev16 = 0x4E20_1800, Rev32 = 0x6E20_0800, Rev64 = 0x4E20_0800,
        Saddlp = 0x4E20_2800, Uaddlp = 0x6E20_2800, Addv = 0x4E31_B800,
    }
    WithZero { Cmeq = 0x4E20_9800, Cmlt = 0x4E20_A800, Cmle = 0x6E20_9800, Cmgt = 0x4E20_8800, Cmge = 0x6E20_8800 }
    /// Reads half of each source; the last two read all of their first.
    Widening {
        Smull = 0x0E20_C000, Umull = 0x2E20_C000, Smlal = 0x0E20_8000, Umlal = 0x2E20_8000,
        Saddl = 0x0E20_0000, Uaddl = 0x2E20_0000, Ssubl = 0x0E20_2000, Usubl = 0x2E20_2000,
        Saddw = 0x0E20_1000, Uaddw = 0x2E20_1000,
    }
    /// Writes the low half and clears the high one, or writes the high half and keeps the low one.
    Narrowing { Sqxtn = 0x0E21_4800, Sqxtun = 0x2E21_2800, Uqxtn = 0x2E21_4800 }
    Extend { Sshll = 0x0F00_A400, Ushll = 0x2F00_A400 }
    Shift { Shl = 0x4F00_5400, Sshr = 0x4F00_0400, Ushr = 0x6F00_0400 }
    FloatBinary {
        Fadd = 0x4E20_D400, Fsub = 0x4EA0_D400, Fmul = 0x6E20_DC00, Fdiv = 0x6E20_FC00,
        Fmin = 0x4EA0_F400, Fmax = 0x4E20_F400, Fmla = 0x4E20_CC00, Fmls = 0x4EA0_CC00,
        Fcmeq = 0x4E20_E400, Fcmge = 0x6E20_E400, Fcmgt = 0x6EA0_E400,
    }
    FloatUnary {
        Fneg = 0x6EA0_F800, Fabs = 0x4EA0_F800, Fsqrt = 0x6EA1_F800,
        Frintn = 0x4E21_8800, Frintm = 0x4E21_9800, Frintp = 0x4EA1_8800, Frintz = 0x4EA1_9800,
        Scvtf = 0x4E21_D800, Ucvtf = 0x6E21_D800, Fcvtzs = 0x4EA1_B800, Fcvtzu = 0x6EA1_B800,
    }
    /// Moves to or from one lane.
    Lane {
        Splat = 0x4E00_0400, ToFloat = 0x5E00_0400, ToSigned = 0x0E00_2C00, ToUnsigned = 0x0E00_3C00,
        FromInteger = 0x4E00_1C00,
    }
}

/// `fcvtl`, of the low two lanes.
pub const PROMOTE: Word = Word(0x0E61_7800);
/// `fcvtn`.
pub const DEMOTE: Word = Word(0x0E61_6800);

fn with_lanes(opcode: u32, bytes: u32) -> Word {
    Word(opcode).with(bytes.ilog2(), 22)
}

impl Bitwise {
    pub fn word(self) -> Word {
        Word(self as u32)
    }
}

impl Binary {
    pub fn word(self, bytes: u32) -> Word {
        with_lanes(self as u32, bytes)
    }
}

impl Unary {
    pub fn word(self, bytes: u32) -> Word {
        with_lanes(self as u32, bytes)
    }

    /// On the low eight bytes only.
    pub fn on_low_bytes(self) -> Word {
        Word(self as u32 & !(1 << 30))
    }
}

impl WithZero {
    pub fn word(self, bytes: u32) -> Word {
        with_lanes(self as u32, bytes)
    }
}

impl Widening {
    pub fn word(self, bytes: u32, half: Half) -> Word {
        with_lanes(self as u32, bytes).with(half as u32, 30)
    }
}

impl Narrowing {
    pub fn word(self, bytes: u32, half: Half) -> Word {
        with_lanes(self as u32, bytes).with(half as u32, 30)
    }
}

impl Extend {
    pub fn word(self, bytes: u32, half: Half) -> Word {
        Word(self as u32).with(8 * bytes, 16).with(half as u32, 30)
    }
}

impl Shift {
    /// The count is above zero, and below the lane's width.
    pub fn word(self, bytes: u32, count: u32) -> Word {
        Word(self as u32).with(if self == Self::Shl { 8 * bytes + count } else { 16 * bytes - count }, 16)
    }
}

impl FloatBinary {
    pub fn word(self, bytes: u32) -> Word {
        Word(self as u32).with(Size::of_bytes(bytes) as u32, 22)
    }
}

impl FloatUnary {
    pub fn word(self, bytes: u32) -> Word {
        Word(self as u32).with(Size::of_bytes(bytes) as u32, 22)
    }
}

fn at_lane(opcode: u32, bytes: u32, lane: u8) -> Word {
    Word(opcode).with((2 * u32::from(lane) + 1) * bytes, 16)
}

impl Lane {
    /// `ToSigned` is only for lanes of one or two bytes.
    pub fn word(self, bytes: u32, lane: u8) -> Word {
        at_lane(self as u32, bytes, lane).with((bytes == 8).into(), 30)
    }
}

/// `dup`, of a general register.
pub fn splat_integer(bytes: u32) -> Word {
    at_lane(0x4E00_0C00, bytes, 0)
}

/// `ins`, from lane to lane.
pub fn move_lane(bytes: u32, to: u8, from: u8) -> Word {
    at_lane(0x6E00_0400, bytes, to).with(u32::from(from) * bytes, 11)
}

/// `ext`: the bytes of both sources, from this one of the first.
pub fn window(start: u8) -> Word {
    Word(0x6E00_0000).with(start.into(), 11)
}

/// `tbl`, in a table of so many registers in a row.
pub fn look_up(registers: u32) -> Word {
    Word(0x4E00_0000).with(registers - 1, 13)
}
