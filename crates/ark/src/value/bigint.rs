//! Big integers. The heap has the shortest two's complement form of each, least significant byte first.

use super::BigInt;
use crate::layout::{bigint, list};
use crate::{Machine, Result};
use num_bigint::Sign;
use seaglass_heap::Ref;
use smallvec::SmallVec;

/// So that no single operation takes more than a moment, as a timeout waits for it.
pub const MAX_BITS: u64 = 1 << 22;

/// The words of the negative of a number.
fn negated(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    words.scan(true, |carry, word| {
        let sum;
        (sum, *carry) = (!word).overflowing_add((*carry).into());
        Some(sum)
    })
}

/// What the bytes above the last are.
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
        let ((whole, rest), mut last) = (bytes.as_chunks(), [sign_byte(bytes); 8]);
        last[..rest.len()].copy_from_slice(rest);
        let words = whole.iter().chain([&last]).map(|&word| u64::from_le_bytes(word));
        let (sign, magnitude): (_, SmallVec<[u64; 16]>) = if sign_byte(bytes) == 0 {
            (Sign::Plus, words.collect())
        } else {
            (Sign::Minus, negated(words).collect())
        };
        num_bigint::BigInt::from_slice(sign, bytemuck::cast_slice(&magnitude))
    }

    /// A `RangeError` unless a big integer may have this many bits.
    pub fn check_bigint_size(&self, bits: u64) -> Result<()> {
        if bits <= MAX_BITS { Ok(()) } else { Err(self.range_error("Maximum BigInt size exceeded")) }
    }

    pub fn new_bigint(&self, value: &num_bigint::BigInt) -> Result<BigInt> {
        self.check_bigint_size(value.bits())?;
        let magnitude = value.iter_u64_digits().chain([0]);
        let words: SmallVec<[u64; 16]> =
            if value.sign() == Sign::Minus { negated(magnitude).collect() } else { magnitude.collect() };
        let mut bytes: &[u8] = bytemuck::cast_slice(&words);
        while let [rest @ .., last] = bytes
            && !rest.is_empty()
            && *last == sign_byte(rest)
        {
            bytes = rest;
        }
        Ok(self.bigint_of(bytes))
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
