//! Seeded random numbers that stay the same from one release to the next, and awkward values of each type.

use crate::{Lanes, Type};
use std::ops::Range;

/// The seeds of a random test: the first `usual` ones, unless `SEAGLASS_SEEDS` has a range such as `1000..5000`.
pub fn seeds(usual: u64) -> Range<u64> {
    let Ok(range) = std::env::var("SEAGLASS_SEEDS") else { return 0..usual };
    let parse = |(first, end): (&str, &str)| Some(first.parse().ok()?..end.parse().ok()?);
    range.split_once("..").and_then(parse).expect("SEAGLASS_SEEDS should look like 0..1000")
}

/// Steele, Lea and Flood's SplitMix64.
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let stir = |bits: u64, shift: u32| bits ^ bits >> shift;
        let bits = stir(self.0, 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        stir(stir(bits, 27).wrapping_mul(0x94d0_49bb_1331_11eb), 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.word() % limit as u64) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// The bits of a value, often one at the edge of some range. A reference is null or a small integer.
    pub fn value(&mut self, ty: Type) -> u128 {
        match ty {
            Type::Ref if self.one_in(3) => 0,
            Type::Ref => (self.integer(32) | 1).into(),
            Type::F32 | Type::F64 => self.float(ty).into(),
            Type::V128 if self.one_in(8) => self.pick(&[0, u128::MAX]),
            Type::V128 => {
                let lanes = self.pick(Lanes::ALL);
                let width = lanes.bytes() * 8;
                (0..128 / width).fold(0, |vector, _| {
                    let lane =
                        if lanes.is_float() { self.float(lanes.scalar()) } else { self.integer(width) };
                    vector << width | u128::from(lane)
                })
            }
            _ => self.integer(ty.bits()).into(),
        }
    }

    fn integer(&mut self, width: u32) -> u64 {
        let power = 1u64 << self.below(width as usize);
        let round_power = 1u64 << (self.pick(&[7, 8, 15, 16, 31, 32, 63]) % width);
        let bits = match self.below(10) {
            0 => self.pick(&[0, 1, u64::MAX]),
            1 => self.below(70) as u64,
            2 => (self.below(9) as u64).wrapping_sub(4),
            3 => self.pick(&[8, 16, 24, 31, 32, 48, 56, 63, 64]),
            4 => self.pick(&[power, power - 1, power + 1, power.wrapping_neg()]),
            5 | 6 => self.pick(&[round_power, round_power - 1, round_power.wrapping_neg()]),
            7 => self.word() & (power - 1),
            _ => self.word(),
        };
        bits & u64::MAX >> (64 - width)
    }

    fn float(&mut self, ty: Type) -> u64 {
        let encode =
            |number: f64| if ty == Type::F32 { (number as f32).to_bits().into() } else { number.to_bits() };
        let sign = u64::from(self.one_in(3)) << (ty.bits() - 1);
        sign ^ match self.below(12) {
            0 => encode(self.pick(&[0.0, 0.0, f64::INFINITY])),
            // Quiet and signalling NaNs.
            1 => encode(f64::INFINITY) | self.word() & ty.mask() | 1,
            2 => self.word() & ty.mask() >> self.pick(&[0, 12]),
            3 | 4 => {
                encode(f64::from_bits((1023 + self.pick(&[0, 1, 23, 31, 32, 52, 63, 64])) << 52))
                    - self.word() % 2
            }
            5 | 6 => encode(self.below(10) as f64 / 2.0),
            _ => encode(self.below(1 << 20) as f64 / 1000.0),
        }
    }
}
