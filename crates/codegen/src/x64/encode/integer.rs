//! Encodings of the instructions on general registers, and of those that transfer control.

use super::{Encoder, Immediate, Opcode, Place, RAX, REX, Register, Size, number};

/// The arithmetic group, in the order of its opcodes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Alu {
    Add,
    Or,
    Adc,
    Sbb,
    And,
    Sub,
    Xor,
    Cmp,
}

/// Shifts and rotations, numbered by opcode extension.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shift {
    Rol = 0,
    Ror = 1,
    Shl = 4,
    Shr = 5,
    Sar = 7,
}

/// Instructions with one explicit operand, numbered by opcode extension.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Unary {
    Not = 2,
    Neg,
    Mul,
    Imul,
    Div,
    Idiv,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
pub enum Count {
    Bsf = 0x00_0F_BC,
    Bsr = 0x00_0F_BD,
    Tzcnt = 0xF3_0F_BC,
    Lzcnt = 0xF3_0F_BD,
    Popcnt = 0xF3_0F_B8,
}

/// Instructions on one bit, numbered by opcode extension.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BitTest {
    Bt = 4,
    Bts,
    Btr,
    Btc,
}

/// BMI instructions with a register and a place as their sources.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
pub enum BitManipulation {
    /// `!register & place`.
    Andn = 0x00_38_F2,
    /// The low `register` bits of `place`.
    Bzhi = 0x00_38_F5,
    Shlx = 0x66_38_F7,
    Shrx = 0xF2_38_F7,
    Sarx = 0xF3_38_F7,
    /// `rdx * place`. The destination gets the high half; the register is written, with the low half.
    Mulx = 0xF2_38_F6,
}

/// BMI instructions about the lowest set bit, numbered by opcode extension.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LowestBit {
    Blsr = 1,
    Blsmsk,
    Blsi,
}

/// A test of the flags. The low bit negates it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Condition {
    Overflow,
    NoOverflow,
    Below,
    AboveOrEqual,
    Equal,
    NotEqual,
    BelowOrEqual,
    Above,
    Sign,
    NoSign,
    Parity,
    NoParity,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
}

impl Condition {
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = [
        Self::Overflow, Self::NoOverflow, Self::Below, Self::AboveOrEqual, Self::Equal, Self::NotEqual,
        Self::BelowOrEqual, Self::Above, Self::Sign, Self::NoSign, Self::Parity, Self::NoParity,
        Self::Less, Self::GreaterOrEqual, Self::LessOrEqual, Self::Greater,
    ];

    pub fn negated(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The condition that says the same of a comparison whose operands are exchanged.
    pub fn swapped(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::Above => Self::Below,
            Self::BelowOrEqual => Self::AboveOrEqual,
            Self::AboveOrEqual => Self::BelowOrEqual,
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::GreaterOrEqual => Self::LessOrEqual,
            symmetric => symmetric,
        }
    }
}

impl Opcode {
    /// The form for `size` of an instruction whose byte form, if any, has the opcode before `code`.
    #[inline(always)]
    fn sized(code: u32, size: Size) -> Self {
        match size {
            Size::Byte => Self::new(code - 1),
            Size::Word => Self::new(0x66_00_00 | code),
            Size::Dword => Self::new(code),
            Size::Qword => Self::new(code).wide(true),
        }
    }

    /// Without a REX prefix, byte registers 4 to 7 would be `ah` to `bh`.
    #[inline(always)]
    fn reaching(self, size: Size, place: impl Into<Place>) -> Self {
        match place.into() {
            Place::Register(register) if size == Size::Byte && number(register) >= 4 => {
                Self { rex: self.rex | REX, ..self }
            }
            _ => self,
        }
    }
}

impl Immediate {
    fn sized(value: i32, size: Size) -> Self {
        match size {
            Size::Byte => Self::Byte(value as u8),
            Size::Word => Self::Word(value as u16),
            Size::Dword | Size::Qword => Self::Dword(value),
        }
    }
}

impl Encoder<'_> {
    #[inline(always)]
    fn pair(&mut self, code: u32, size: Size, register: Register, place: Place) {
        let opcode = Opcode::sized(code, size).reaching(size, register).reaching(size, place);
        self.legacy(opcode, number(register), place, Immediate::None);
    }

    #[inline(always)]
    fn group(&mut self, code: u32, extension: u8, size: Size, place: Place, immediate: Immediate) {
        self.legacy(Opcode::sized(code, size).reaching(size, place), extension, place, immediate);
    }

    /// An instruction without a ModRM byte, whose opcode has the number of `register` added.
    fn short(&mut self, opcode: Opcode, register: Register, immediate: Immediate) {
        let [code, escape, prefix, _] = opcode.code.to_le_bytes();
        let rex = opcode.rex | number(register) >> 3;
        let (value, length) = immediate.parts();
        self.write(|out| {
            if prefix != 0 {
                out.byte(prefix);
            }
            if rex != 0 {
                out.byte(REX | rex);
            }
            if escape != 0 {
                out.byte(escape);
            }
            out.byte(code + (number(register) & 7));
            out.number(value, length);
        });
    }

    pub fn mov(&mut self, size: Size, to: Register, from: impl Into<Place>) {
        self.pair(0x8B, size, to, from.into());
    }

    pub fn store(&mut self, size: Size, to: impl Into<Place>, from: Register) {
        self.pair(0x89, size, from, to.into());
    }

    pub fn store_immediate(&mut self, size: Size, to: impl Into<Place>, value: i32) {
        self.group(0xC7, 0, size, to.into(), Immediate::sized(value, size));
    }

    /// Sets all 64 bits of a register, and leaves the flags alone.
    pub fn mov_immediate(&mut self, to: Register, value: u64) {
        if let Ok(value) = u32::try_from(value) {
            self.short(Opcode::new(0xB8), to, Immediate::Dword(value as i32));
        } else if let Ok(value) = i32::try_from(value as i64) {
            self.store_immediate(Size::Qword, to, value);
        } else {
            self.short(Opcode::new(0xB8).wide(true), to, Immediate::None);
            self.bytes.extend_from_slice(&value.to_le_bytes());
        }
    }

    /// Fills all 64 bits of `to`.
    pub fn zero_extend(&mut self, size: Size, to: Register, from: impl Into<Place>) {
        let from = from.into();
        if size >= Size::Dword {
            return self.mov(size, to, from);
        }
        let opcode = Opcode::new(0x0F_B6 + size as u32).reaching(size, from);
        self.legacy(opcode, number(to), from, Immediate::None);
    }

    pub fn sign_extend(&mut self, to_size: Size, size: Size, to: Register, from: impl Into<Place>) {
        debug_assert!(size < to_size);
        let from = from.into();
        let code = if size == Size::Dword { 0x63 } else { 0x0F_BE + size as u32 };
        self.legacy(Opcode::sized(code, to_size).reaching(size, from), number(to), from, Immediate::None);
    }

    pub fn lea(&mut self, size: Size, to: Register, address: impl Into<Place>) {
        self.pair(0x8D, size, to, address.into());
    }

    pub fn alu(&mut self, op: Alu, size: Size, left: Register, right: impl Into<Place>) {
        self.pair(op as u32 * 8 + 3, size, left, right.into());
    }

    /// Like [`Self::alu`], with the place on the left.
    pub fn alu_place(&mut self, op: Alu, size: Size, left: impl Into<Place>, right: Register) {
        self.pair(op as u32 * 8 + 1, size, right, left.into());
    }

    pub fn alu_immediate(&mut self, op: Alu, size: Size, left: impl Into<Place>, value: i32) {
        let left = left.into();
        if size != Size::Byte && i8::try_from(value).is_ok() {
            self.group(0x83, op as u8, size, left, Immediate::Byte(value as u8));
        } else if left == Place::Register(RAX) {
            self.short(Opcode::sized(op as u32 * 8 + 5, size), RAX, Immediate::sized(value, size));
        } else {
            self.group(0x81, op as u8, size, left, Immediate::sized(value, size));
        }
    }

    pub fn test(&mut self, size: Size, left: impl Into<Place>, right: Register) {
        self.pair(0x85, size, right, left.into());
    }

    pub fn test_immediate(&mut self, size: Size, left: impl Into<Place>, value: i32) {
        match left.into() {
            Place::Register(RAX) => self.short(Opcode::sized(0xA9, size), RAX, Immediate::sized(value, size)),
            left => self.group(0xF7, 0, size, left, Immediate::sized(value, size)),
        }
    }

    pub fn unary(&mut self, op: Unary, size: Size, place: impl Into<Place>) {
        self.group(0xF7, op as u8, size, place.into(), Immediate::None);
    }

    /// `cdq` or `cqo`: fills `rdx` with the sign of `rax`.
    pub fn spread_sign(&mut self, size: Size) {
        self.short(Opcode::sized(0x99, size), RAX, Immediate::None);
    }

    pub fn imul(&mut self, size: Size, left: Register, right: impl Into<Place>) {
        self.pair(0x0F_AF, size, left, right.into());
    }

    pub fn imul_immediate(&mut self, size: Size, to: Register, from: impl Into<Place>, value: i32) {
        let (code, immediate) = match i8::try_from(value) {
            Ok(value) => (0x6B, Immediate::Byte(value as u8)),
            Err(_) => (0x69, Immediate::sized(value, size)),
        };
        self.legacy(Opcode::sized(code, size), number(to), from.into(), immediate);
    }

    pub fn shift_immediate(&mut self, op: Shift, size: Size, place: impl Into<Place>, count: u8) {
        match count {
            1 => self.group(0xD1, op as u8, size, place.into(), Immediate::None),
            _ => self.group(0xC1, op as u8, size, place.into(), Immediate::Byte(count)),
        }
    }

    pub fn shift_by_cl(&mut self, op: Shift, size: Size, place: impl Into<Place>) {
        self.group(0xD3, op as u8, size, place.into(), Immediate::None);
    }

    pub fn count(&mut self, op: Count, size: Size, to: Register, from: impl Into<Place>) {
        self.pair(op as u32, size, to, from.into());
    }

    pub fn bswap(&mut self, size: Size, register: Register) {
        self.short(Opcode::sized(0x0F_C8, size), register, Immediate::None);
    }

    pub fn bit_test(&mut self, op: BitTest, size: Size, bits: Register, index: Register) {
        self.pair(0x0F_83 + op as u32 * 8, size, index, bits.into());
    }

    pub fn bit_test_immediate(&mut self, op: BitTest, size: Size, bits: impl Into<Place>, index: u8) {
        self.group(0x0F_BA, op as u8, size, bits.into(), Immediate::Byte(index));
    }

    pub fn bit_manipulation(
        &mut self,
        op: BitManipulation,
        size: Size,
        to: Register,
        register: Register,
        place: impl Into<Place>,
    ) {
        self.vex(Opcode::sized(op as u32, size), number(to), number(register), place.into(), Immediate::None);
    }

    pub fn lowest_bit(&mut self, op: LowestBit, size: Size, to: Register, from: impl Into<Place>) {
        self.vex(Opcode::sized(0x38_F3, size), op as u8, number(to), from.into(), Immediate::None);
    }

    pub fn rorx(&mut self, size: Size, to: Register, from: impl Into<Place>, count: u8) {
        self.vex(Opcode::sized(0xF2_3A_F0, size), number(to), 0, from.into(), Immediate::Byte(count));
    }

    pub fn cmov(&mut self, condition: Condition, size: Size, to: Register, from: impl Into<Place>) {
        self.pair(0x0F_40 + condition as u32, size, to, from.into());
    }

    /// Writes the low byte only.
    pub fn set(&mut self, condition: Condition, to: Register) {
        let opcode = Opcode::new(0x0F_90 + condition as u32).reaching(Size::Byte, to);
        self.legacy(opcode, 0, to.into(), Immediate::None);
    }

    /// Makes the next instruction atomic.
    pub fn lock(&mut self) -> &mut Self {
        self.bytes.push(0xF0);
        self
    }

    pub fn xchg(&mut self, size: Size, place: impl Into<Place>, register: Register) {
        self.pair(0x87, size, register, place.into());
    }

    pub fn xadd(&mut self, size: Size, memory: impl Into<Place>, register: Register) {
        self.pair(0x0F_C1, size, register, memory.into());
    }

    pub fn cmpxchg(&mut self, size: Size, memory: impl Into<Place>, register: Register) {
        self.pair(0x0F_B1, size, register, memory.into());
    }

    pub fn push(&mut self, register: Register) {
        self.short(Opcode::new(0x50), register, Immediate::None);
    }

    pub fn pop(&mut self, register: Register) {
        self.short(Opcode::new(0x58), register, Immediate::None);
    }

    /// A call or jump whose 32-bit displacement is filled in later.
    pub fn direct_transfer(&mut self, call: bool) {
        self.bytes.extend_from_slice(&[if call { 0xE8 } else { 0xE9 }, 0, 0, 0, 0]);
    }

    /// A jump, maybe conditional, of `length` bytes, to the code `distance` bytes after its first.
    pub fn jump(&mut self, condition: Option<Condition>, distance: i32, length: u8) {
        self.write(|out| {
            match (condition, length) {
                (None, 2) => out.byte(0xEB),
                (None, _) => out.byte(0xE9),
                (Some(condition), 2) => out.byte(0x70 + condition as u8),
                (Some(condition), _) => out.number(0x80_0F + ((condition as i32) << 8), 2),
            }
            out.number(distance - i32::from(length), length - out.length);
        });
    }

    /// A call or jump to the address that `target` holds.
    pub fn indirect_transfer(&mut self, call: bool, target: impl Into<Place>) {
        self.legacy(Opcode::new(0xFF), if call { 2 } else { 4 }, target.into(), Immediate::None);
    }

    pub fn ret(&mut self) {
        self.bytes.push(0xC3);
    }

    pub fn ud2(&mut self) {
        self.bytes.extend_from_slice(&[0x0F, 0x0B]);
    }

    /// Fills `length` bytes with as few instructions as decode at full speed.
    pub fn nops(&mut self, mut length: usize) {
        const NOPS: [&[u8]; 10] = [
            &[0x90],
            &[0x66, 0x90],
            &[0x0F, 0x1F, 0x00],
            &[0x0F, 0x1F, 0x40, 0],
            &[0x0F, 0x1F, 0x44, 0, 0],
            &[0x66, 0x0F, 0x1F, 0x44, 0, 0],
            &[0x0F, 0x1F, 0x80, 0, 0, 0, 0],
            &[0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0],
            &[0x66, 0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0],
            &[0x66, 0x2E, 0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0],
        ];
        while length > 0 {
            let nop = NOPS[length.min(NOPS.len()) - 1];
            self.bytes.extend_from_slice(nop);
            length -= nop.len();
        }
    }
}
