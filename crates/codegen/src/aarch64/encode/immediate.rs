//! The constants that fit in an instruction, and the shortest ways to make the others.

use super::integer::{Logic, MoveWide};
use super::{Size, Word};
use crate::aarch64::ZR;
use smallvec::{SmallVec, smallvec};

/// Twelve bits, which may be shifted left by twelve.
#[derive(Clone, Copy)]
pub struct Twelve(pub(super) u32);

impl Twelve {
    pub const LIMIT: i64 = 1 << 12;
    pub const ZERO: Self = Self(0);

    pub fn new(number: u64) -> Option<Self> {
        match number {
            ..0x1000 => Some(Self(number as u32)),
            _ => (number & !0xFF_F000 == 0).then_some(Self((number >> 12) as u32 | 0x1000)),
        }
    }
}

/// A rotated run of ones in an element of 2 to 64 bits, repeated to fill the register.
#[derive(Clone, Copy)]
pub struct Bitmask(pub(super) u32);

impl Bitmask {
    pub fn new(size: Size, bits: u64) -> Option<Self> {
        let bits = repeated(bits, size.bits());
        if bits == 0 || bits == u64::MAX {
            return None;
        }
        // Turn the start of some run to bit 0. The run and the zeros below it then make one element.
        let start = (bits & !bits.rotate_left(1)).trailing_zeros();
        let turned = bits.rotate_right(start);
        let (ones, element) = (turned.trailing_ones(), turned.trailing_ones() + turned.leading_zeros());
        if bits.rotate_right(element) != bits {
            return None;
        }
        let length = (element * 2).wrapping_neg() & 0x3F | (ones - 1);
        Some(Self((element / 64) << 12 | (start.wrapping_neg() % element) << 6 | length))
    }
}

/// The low `width` bits, as often as they fit.
pub fn repeated(bits: u64, width: u32) -> u64 {
    let mask = u64::MAX >> (64 - width);
    (bits & mask) * (u64::MAX / mask)
}

/// The instructions that put 64 bits in a general register.
pub fn integer(bits: u64) -> SmallVec<[Word; 4]> {
    let size = if bits >> 32 == 0 { Size::Single } else { Size::Double };
    let quarter = |index: u32| (bits >> (16 * index)) as u16;
    let unlike = |filler: u16| (0..size.bits() / 16).filter(move |&index| quarter(index) != filler);
    let filler = if unlike(u16::MAX).count() < unlike(0).count() { u16::MAX } else { 0 };
    if unlike(filler).count() > 1
        && let Some(mask) = Bitmask::new(size, bits)
    {
        return smallvec![Logic::Orr.immediate(size, mask).n(ZR)];
    }
    let mut needed = unlike(filler);
    let (first, op) = (needed.next().unwrap_or(0), if filler == 0 { MoveWide::Movz } else { MoveWide::Movn });
    let mut words = smallvec![op.word(size, quarter(first) ^ filler, first)];
    SmallVec::extend(&mut words, needed.map(|index| MoveWide::Movk.word(size, quarter(index), index)));
    words
}

/// The eight bits that stand for a float with three bits of exponent and four of fraction.
fn small_float(size: Size, bits: u64) -> Option<u32> {
    let (dropped, copies) = if size == Size::Single { (19, 5) } else { (48, 8) };
    let (sign, exponent) = (bits >> (size.bits() - 1) & 1, bits >> (dropped + 6) & ((2 << copies) - 1));
    let is_small =
        bits.trailing_zeros() >= dropped && (exponent == 1 << copies || exponent == (1 << copies) - 1);
    is_small.then_some((sign << 7 | bits >> dropped & 0x7F) as u32)
}

/// One instruction that puts a float in the lowest lane, and anything in the others.
pub fn float(size: Size, bits: u64) -> Option<Word> {
    match small_float(size, bits) {
        Some(byte) => Some(Word(0x1E20_1000).with(size as u32, 22).with(byte, 13)),
        None => vector(repeated(bits, size.bits())),
    }
}

/// One instruction that puts these bits in both halves of a vector.
pub fn vector(half: u64) -> Option<Word> {
    let word = |variant: bool, mode: u32, byte: u32| {
        Word(0x4F00_0400).with(variant.into(), 29).with(mode, 12).with(byte >> 5, 16).with(byte & 31, 5)
    };
    let bytes = half.to_le_bytes();
    if bytes.iter().all(|byte| matches!(byte, 0 | 0xFF)) {
        return Some(word(
            true,
            0b1110,
            bytes.iter().rev().fold(0, |mask, &byte| mask << 1 | u32::from(byte & 1)),
        ));
    }
    if half == repeated(half, 8) {
        return Some(word(false, 0b1110, bytes[0].into()));
    }
    // A lane's width, the place of the byte in it, the ones below that, and the mode that says so.
    const PLACES: [(u32, u32, u64, u32); 8] = [
        (16, 0, 0, 0b1000),
        (16, 8, 0, 0b1010),
        (32, 0, 0, 0b0000),
        (32, 8, 0, 0b0010),
        (32, 16, 0, 0b0100),
        (32, 24, 0, 0b0110),
        (32, 8, 0xFF, 0b1100),
        (32, 16, 0xFFFF, 0b1101),
    ];
    for (inverts, bits) in [(false, half), (true, !half)] {
        for (width, place, ones, mode) in PLACES {
            let byte = bits >> place & 0xFF;
            if bits == repeated(byte << place | ones, width) {
                return Some(word(inverts, mode, byte as u32));
            }
        }
    }
    let size = if half == repeated(half, 32) { Size::Single } else { Size::Double };
    small_float(size, half).map(|byte| word(size == Size::Double, 0b1111, byte))
}
