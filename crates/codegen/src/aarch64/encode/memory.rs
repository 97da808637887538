//! Loads, stores and atomics.

use super::branch::NEAR_BITS;
use super::{Size, Word, fits_signed};
use seaglass_ir::Type;

/// `dmb ish`.
pub const BARRIER: Word = Word(0xD503_3BBF);
/// `dmb ishst`.
pub const STORE_BARRIER: Word = Word(0xD503_3ABF);
/// `mov x0, sp`.
pub const STACK_POINTER: Word = Word(0x9100_03E0);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    Store,
    Load,
    /// Extends the sign, into a general register of this size.
    LoadSigned(Size),
}

/// A plain load or store, apart from its address mode.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Transfer {
    pub direction: Direction,
    pub bytes: u8,
    pub is_vector: bool,
}

/// What a pair does with its offset.
#[derive(Clone, Copy)]
pub enum Indexing {
    MoveAfter = 1,
    Offset = 2,
    MoveBefore = 3,
}

impl Transfer {
    pub fn load(ty: Type) -> Self {
        Self { direction: Direction::Load, bytes: ty.bytes() as u8, is_vector: ty.is_float_or_vector() }
    }

    pub fn store(ty: Type) -> Self {
        Self { direction: Direction::Store, ..Self::load(ty) }
    }

    /// The one shift that an index may have, besides none.
    pub fn scale(self) -> u8 {
        self.bytes.ilog2() as u8
    }

    fn word(self) -> Word {
        let opcode = match self.direction {
            Direction::Store => 0,
            Direction::Load => 1,
            Direction::LoadSigned(size) => 3 - size as u32,
        };
        let scale = u32::from(self.scale());
        Word(0x3800_0000).with(scale % 4, 30).with(self.is_vector.into(), 26).with(opcode + scale / 4 * 2, 22)
    }

    /// How many of this transfer's units make an offset, if that is a whole number.
    fn units(self, offset: i64) -> Option<i64> {
        (offset.trailing_zeros() >= self.scale().into()).then_some(offset >> self.scale())
    }

    pub fn at_offset(self, offset: i64) -> Option<Word> {
        match self.units(offset) {
            Some(units @ 0..0x1000) => Some(self.word().with(1, 24).with(units as u32, 10)),
            _ => fits_signed(offset, 9).then(|| self.word().with_signed(offset, 9, 12)),
        }
    }

    /// With an index, of which only the low half counts if it `is_narrow`.
    pub fn indexed(self, scale: u8, is_narrow: bool) -> Option<Word> {
        let word = self.word().with(1, 21).with(1, 11).with(3 - u32::from(is_narrow), 13);
        (scale == 0 || scale == self.scale()).then_some(word.with((scale != 0).into(), 12))
    }

    /// Of two registers, the first at the offset and the second right after it.
    pub fn pair(self, indexing: Indexing, offset: i64) -> Option<Word> {
        let size = match (self.direction, self.is_vector, self.bytes) {
            (_, _, ..4) => return None,
            (Direction::LoadSigned(_), ..) => 1,
            (_, true, bytes) => bytes.ilog2() - 2,
            (_, false, bytes) => u32::from(bytes / 8 * 2),
        };
        let word = Word(0x2800_0000).with(size, 30).with(self.is_vector.into(), 26).with(indexing as u32, 23);
        let units = self.units(offset).filter(|&units| fits_signed(units, 7))?;
        Some(word.with((self.direction != Direction::Store).into(), 22).with_signed(units, 7, 15))
    }

    /// The load of a vector register from the code.
    pub fn literal(self, distance: i64) -> Word {
        Word(0x1C00_0000).with(u32::from(self.scale()) - 2, 30).with_signed(distance / 4, NEAR_BITS - 2, 5)
    }
}

opcodes! {
    /// Each acquires what it reads and releases what it writes. Its address is a register alone, and the
    /// second source field has the operand, the expected value, or the exclusive store's status.
    Atomic {
        Ldar = 0x08DF_FC00, Stlr = 0x089F_FC00, Ldaxr = 0x085F_FC00, Stlxr = 0x0800_FC00, Casal = 0x08E0_FC00,
        Ldaddal = 0x38E0_0000, Ldclral = 0x38E0_1000, Ldeoral = 0x38E0_2000, Ldsetal = 0x38E0_3000,
        Swpal = 0x38E0_8000,
    }
    /// Of one lane, at the address in a register.
    LaneTransfer { St1 = 0x0D00_0000, Ld1 = 0x0D40_0000 }
}

impl Atomic {
    pub fn word(self, bytes: u32) -> Word {
        Word(self as u32).with(bytes.ilog2(), 30)
    }
}

impl LaneTransfer {
    pub fn word(self, bytes: u32, lane: u8) -> Word {
        let place = u32::from(lane) * bytes + bytes / 8;
        Word(self as u32).with(bytes.ilog2().min(2), 14).with(place / 8, 30).with(place % 8, 10)
    }
}

/// `ld1r`, which loads into every lane.
pub fn load_splat(bytes: u32) -> Word {
    Word(0x4D40_C000).with(bytes.ilog2(), 10)
}
