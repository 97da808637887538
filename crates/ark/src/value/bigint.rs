//! Big integers. The heap has the shortest two's complement form of each, least significant byte first.

use super::BigInt;
use crate::layout::{bigint, list};
use crate::{Machine, Result};
use num_bigint::Sign;
use seaglass_heap::Ref;
use smallvec::SmallVec;
use std::cmp::Ordering;

/// So that no single operation takes more than a moment, as a timeout waits for it.
pub const MAX_BITS: u64 = 1 << 22;

/// The words of most big integers, with one for the sign.
type Words = SmallVec<[u64; 18]>;

fn negate(words: &mut [u64]) {
    let mut carry = true;
    for word in words {
        (*word, carry) = (!*word).overflowing_add(carry.into());
    }
}

/// What the bytes above the last are.
#[inline]
fn sign_byte(bytes: &[u8]) -> u8 {
    bytes.last().map_or(0, |&last| (last.cast_signed() >> 7).cast_unsigned())
}

impl Machine {
    #[inline]
    pub(crate) fn digits(&self, cell: Ref) -> &[u8] {
        let digits = self.space.reference(cell, bigint::DIGITS);
        self.space.bytes(digits, list::ELEMENTS, self.space.length(digits))
    }

    #[inline]
    fn bigint_of(&self, bytes: &[u8]) -> BigInt {
        let digits = self.space.allocate_bytes(bytes.len() as u32);
        self.space.initialize_bytes(digits, list::ELEMENTS, bytes);
        let cell = self.space.allocate(self.space.descriptors.bigint, bigint::SIZE);
        self.space.set_class(cell, self.space.bigint_class);
        self.space.initialize_reference(cell, bigint::DIGITS, digits);
        self.hold(cell)
    }

    pub fn bigint(&self, bigint: BigInt) -> num_bigint::BigInt {
        let bytes = self.digits(self.cell(bigint));
        let is_negative = sign_byte(bytes) != 0;
        let mut words = Words::from_elem(if is_negative { u64::MAX } else { 0 }, bytes.len().div_ceil(8));
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        if is_negative {
            negate(&mut words);
        }
        num_bigint::BigInt::from_slice(
            if is_negative { Sign::Minus } else { Sign::Plus },
            bytemuck::cast_slice(&words),
        )
    }

    /// A `RangeError` unless a big integer may have this many bits.
    pub fn check_bigint_size(&self, bits: u64) -> Result<()> {
        if bits <= MAX_BITS { Ok(()) } else { Err(self.range_error("Maximum BigInt size exceeded")) }
    }

    pub fn new_bigint(&self, value: &num_bigint::BigInt) -> Result<BigInt> {
        self.check_bigint_size(value.bits())?;
        let mut words = Words::from_elem(0, value.iter_u64_digits().len() + 1);
        words.iter_mut().zip(value.iter_u64_digits()).for_each(|(word, digit)| *word = digit);
        if value.sign() == Sign::Minus {
            negate(&mut words);
        }
        let mut bytes: &[u8] = bytemuck::cast_slice(&words);
        while let [rest @ .., last] = bytes
            && !rest.is_empty()
            && *last == sign_byte(rest)
        {
            bytes = rest;
        }
        Ok(self.bigint_of(bytes))
    }

    pub(crate) fn order_bigints(&self, left: BigInt, right: BigInt) -> Ordering {
        let [left, right] = [left, right].map(|bigint| self.digits(self.cell(bigint)));
        let size =
            |bytes: &[u8]| if sign_byte(bytes) == 0 { bytes.len() as i64 } else { -(bytes.len() as i64) };
        size(left).cmp(&size(right)).then_with(|| left.iter().rev().cmp(right.iter().rev()))
    }

    /// The low 128 bits of a big integer, and whether they are all of it.
    #[inline]
    pub(crate) fn bigint_bits(&self, bigint: BigInt) -> (i128, bool) {
        let digits = self.digits(self.cell(bigint));
        let mut bytes = [sign_byte(digits); 16];
        let count = digits.len().min(bytes.len());
        bytes[..count].copy_from_slice(&digits[..count]);
        (i128::from_le_bytes(bytes), count == digits.len())
    }

    #[inline]
    pub(crate) fn small_bigint(&self, value: i128) -> BigInt {
        let bits = i128::BITS + 1 - (value ^ value >> 127).leading_zeros();
        self.bigint_of(&value.to_le_bytes()[..bits.div_ceil(8) as usize])
    }
}
