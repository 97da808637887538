//! The x86-64 encoder: operands, and the prefix, ModRM and SIB bytes that all instructions share.
//!
//! Each method of [`Encoder`] appends one instruction in its shortest encoding. Labels belong to the code
//! buffer: the encoder only says where the displacement of a `rip`-relative operand lies.

mod integer;
#[cfg(test)]
mod tests;
mod vector;

pub use integer::{Alu, BitManipulation, BitTest, Condition, Count, LowestBit, Shift, Unary};
pub use vector::{Blend, Fused, LaneShift, Sse, Ymm};

use crate::Register;

pub const RAX: Register = Register(0);
pub const RCX: Register = Register(1);
pub const RDX: Register = Register(2);
pub const RSP: Register = Register(4);

/// The number that stands for `register` in an instruction. Vector registers start at 16.
fn number(register: Register) -> u8 {
    register.0 & 15
}

/// The width of an integer operand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Size {
    Byte,
    Word,
    Dword,
    Qword,
}

impl Size {
    pub fn bits(self) -> u8 {
        8 << self as u8
    }
}

/// `base + (index << scale) + displacement`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Memory {
    pub base: Option<Register>,
    pub index: Option<Register>,
    pub scale: u8,
    pub displacement: i32,
}

impl Memory {
    pub fn at(base: Register, displacement: i32) -> Self {
        Self { base: Some(base), index: None, scale: 0, displacement }
    }

    pub fn indexed(base: Register, index: Register, scale: u8) -> Self {
        Self { base: Some(base), index: Some(index), scale, displacement: 0 }
    }
}

/// The operand that the ModRM byte names.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Place {
    Register(Register),
    Memory(Memory),
    /// Relative to `rip`; see [`Encoder::relative_field`].
    Relative,
}

impl From<Register> for Place {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl From<Memory> for Place {
    fn from(memory: Memory) -> Self {
        Self::Memory(memory)
    }
}

impl Place {
    /// The X and B bits of a REX prefix.
    fn extension_bits(self) -> u8 {
        let high = |register: Option<Register>| register.map_or(0, |register| number(register) >> 3);
        match self {
            Self::Register(register) => number(register) >> 3,
            Self::Memory(memory) => high(memory.index) << 1 | high(memory.base),
            Self::Relative => 0,
        }
    }
}

/// An opcode as the manuals write it, in hexadecimal: mandatory prefix, escape, opcode. The escape is
/// `0F`, or the second byte of `0F 38` and `0F 3A`. So `66 0F 38 00` is `0x66_38_00`.
#[derive(Clone, Copy)]
struct Opcode {
    code: u32,
    /// Bits that the instruction needs in its REX prefix, whatever its operands.
    rex: u8,
}

const REX: u8 = 0x40;
const REX_W: u8 = 0x48;

impl Opcode {
    const fn new(code: u32) -> Self {
        Self { code, rex: 0 }
    }

    fn wide(self, wide: bool) -> Self {
        Self { rex: self.rex | if wide { REX_W } else { 0 }, ..self }
    }
}

#[derive(Clone, Copy)]
enum Immediate {
    None,
    Byte(u8),
    Word(u16),
    Dword(i32),
}

impl Immediate {
    /// The value and its length in bytes.
    fn parts(self) -> (i32, u8) {
        match self {
            Self::None => (0, 0),
            Self::Byte(value) => (value.into(), 1),
            Self::Word(value) => (value.into(), 2),
            Self::Dword(value) => (value, 4),
        }
    }
}

/// Room for one instruction. It is indexed by a byte reduced to its size, so no write needs a bounds check.
struct Cursor<'a> {
    room: &'a mut [u8; Cursor::ROOM],
    length: u8,
}

impl Cursor<'_> {
    const ROOM: usize = 32;

    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        self.room[usize::from(self.length & 15)] = byte;
        self.length += 1;
    }

    /// Writes the low `length` bytes of `value`.
    #[inline(always)]
    fn number(&mut self, value: i32, length: u8) {
        let at = usize::from(self.length & 15);
        self.room[at..at + 4].copy_from_slice(&value.to_le_bytes());
        self.length += length;
    }

    /// Writes all that follows the opcode. `register` is a register's number or an opcode extension.
    #[inline(always)]
    fn operands(&mut self, register: u8, place: Place, immediate: Immediate) {
        let (value, length) = immediate.parts();
        let register = (register & 7) << 3;
        match place {
            Place::Register(other) => self.byte(0xC0 | register | number(other) & 7),
            Place::Memory(memory) => self.memory(register, memory),
            Place::Relative => {
                self.byte(register | 5);
                self.number(-i32::from(length), 4);
            }
        }
        self.number(value, length);
    }

    #[inline(always)]
    fn memory(&mut self, register: u8, Memory { base, index, scale, displacement }: Memory) {
        debug_assert!(scale <= 3 && index != Some(RSP));
        let scaled = index.map_or(4 << 3, |index| scale << 6 | (number(index) & 7) << 3);
        let Some(base) = base.map(|base| number(base) & 7) else {
            self.byte(register | 4);
            self.byte(scaled | 5);
            return self.number(displacement, 4);
        };
        // Without a displacement, the number of rbp and r13 means "no base".
        let (mode, length) = match displacement {
            0 if base != 5 => (0x00, 0),
            -128..=127 => (0x40, 1),
            _ => (0x80, 4),
        };
        // In the ModRM byte, the number of rsp and r12 means "a SIB byte follows".
        if index.is_some() || base == 4 {
            self.byte(mode | register | 4);
            self.byte(scaled | base);
        } else {
            self.byte(mode | register | base);
        }
        self.number(displacement, length);
    }
}

/// Appends instructions to a vector of bytes.
pub struct Encoder<'a> {
    bytes: &'a mut Vec<u8>,
    /// Vector instructions take their VEX form, which has a separate destination.
    vex: bool,
    /// The L bit of a VEX prefix, which makes an instruction work on 256 bits.
    length: u8,
    immediate_length: u8,
}

impl<'a> Encoder<'a> {
    pub fn new(bytes: &'a mut Vec<u8>, vex: bool) -> Self {
        Self { bytes, vex, length: 0, immediate_length: 0 }
    }

    pub fn with_wide_vectors(self, are_wide: bool) -> Self {
        Self { length: u8::from(are_wide) << 2, ..self }
    }

    /// The offset of the 32-bit displacement of the last instruction, whose operand was [`Place::Relative`].
    /// To aim it, add the distance from the end of that field to the target.
    pub fn relative_field(&self) -> usize {
        self.bytes.len() - usize::from(self.immediate_length) - 4
    }

    #[inline(always)]
    fn write(&mut self, write: impl FnOnce(&mut Cursor)) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&[0; Cursor::ROOM]);
        let room = self.bytes.last_chunk_mut().expect("the room was just added");
        let mut cursor = Cursor { room, length: 0 };
        write(&mut cursor);
        let end = start + usize::from(cursor.length);
        self.bytes.truncate(end);
    }

    fn legacy(&mut self, opcode: Opcode, register: u8, place: Place, immediate: Immediate) {
        self.immediate_length = immediate.parts().1;
        let [code, escape, prefix, _] = opcode.code.to_le_bytes();
        let rex = opcode.rex | (register >> 3) << 2 | place.extension_bits();
        self.write(|out| {
            if prefix != 0 {
                out.byte(prefix);
            }
            if rex != 0 {
                out.byte(REX | rex);
            }
            if escape != 0 {
                out.byte(0x0F);
                if escape != 0x0F {
                    out.byte(escape);
                }
            }
            out.byte(code);
            out.operands(register, place, immediate);
        });
    }

    /// An instruction with a VEX prefix, whose own operand is `extra`; 0 also stands for none.
    fn vex(&mut self, opcode: Opcode, register: u8, extra: u8, place: Place, immediate: Immediate) {
        self.immediate_length = immediate.parts().1;
        let [code, escape, prefix, _] = opcode.code.to_le_bytes();
        let prefix = match prefix {
            0 => 0,
            0x66 => 1,
            0xF3 => 2,
            _ => 3,
        };
        let map = match escape {
            0x0F => 1,
            0x38 => 2,
            _ => 3,
        };
        let extensions = (register >> 3) << 2 | place.extension_bits();
        let last = (!extra & 15) << 3 | self.length | prefix;
        self.write(|out| {
            if map == 1 && opcode.rex == 0 && extensions & 3 == 0 {
                out.byte(0xC5);
                out.byte(!extensions >> 2 << 7 | last);
            } else {
                out.byte(0xC4);
                out.byte(!extensions << 5 | map);
                out.byte((opcode.rex & 8) << 4 | last);
            }
            out.byte(code);
            out.operands(register, place, immediate);
        });
    }
}
