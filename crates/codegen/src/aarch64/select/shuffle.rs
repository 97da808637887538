//! Byte shuffles. A table lookup can do any, but needs a constant, and for two operands two registers in a
//! row. So the instructions that move whole lanes in a fixed way come first.

use super::Selector;
use crate::aarch64::encode::Word;
use crate::aarch64::encode::vector::{self, Binary, Lane, Unary};
use crate::aarch64::instruction::{Instruction, Template};
use crate::aarch64::v;
use crate::{Register, Virtual};
use seaglass_ir::{Type, Value};

/// The allocator comes to these last.
const TABLE: [Register; 2] = [v(29), v(30)];
const LANE_SIZES: [u8; 4] = [8, 4, 2, 1];

/// For each byte of the result, the byte to take. The second operand's are numbered from 16.
#[derive(Clone, Copy)]
struct Picks {
    bytes: [u8; 16],
    /// 16 if both operands are the same, else 32.
    modulus: u8,
}

impl Picks {
    /// Whether each lane of this size is the whole lane that `source` names for it.
    fn are(self, size: u8, source: impl Fn(u8) -> u8) -> bool {
        (0..).zip(self.bytes).all(|(at, pick)| pick == (source(at / size) * size + at % size) % self.modulus)
    }

    /// An instruction that makes these picks from two sources.
    fn binary(self) -> Option<Word> {
        for size in LANE_SIZES {
            let count = 16 / size;
            for (part, [zip, unzip, transpose]) in [
                (0, [Binary::Zip1, Binary::Uzp1, Binary::Trn1]),
                (1, [Binary::Zip2, Binary::Uzp2, Binary::Trn2]),
            ] {
                if self.are(size, |lane| lane % 2 * count + part * count / 2 + lane / 2) {
                    return Some(zip.word(size.into()));
                } else if self.are(size, |lane| 2 * lane + part) {
                    return Some(unzip.word(size.into()));
                } else if self.are(size, |lane| lane % 2 * count + lane / 2 * 2 + part) {
                    return Some(transpose.word(size.into()));
                }
            }
        }
        let start = self.bytes[0] % 16;
        self.are(1, |at| start + at).then(|| vector::window(start))
    }

    /// An instruction that makes these picks from the first source alone.
    fn unary(self) -> Option<Word> {
        LANE_SIZES.into_iter().find_map(|size| {
            let lane = self.bytes[0] % 16 / size;
            if self.are(size, |_| lane) {
                return Some(Lane::Splat.word(size.into(), lane));
            }
            let reversals = [(2, Unary::Rev16), (4, Unary::Rev32), (8, Unary::Rev64)];
            let reverses = |group: u8| group > size && self.are(size, |lane| lane ^ (group / size - 1));
            reversals.into_iter().find(|&(group, _)| reverses(group)).map(|(_, op)| op.word(size.into()))
        })
    }

    /// An instruction that changes one lane of the first operand, and the operand that it takes that from.
    fn insertion(self) -> Option<(Word, usize)> {
        let (at, pick) = (0..).zip(self.bytes).find(|&(at, pick)| pick != at)?;
        let moves = |&size: &u8| self.are(size, |lane| if lane == at / size { pick / size } else { lane });
        let size = LANE_SIZES.into_iter().find(moves)?;
        Some((vector::move_lane(size.into(), at / size, pick % 16 / size), usize::from(pick / 16)))
    }
}

impl Selector<'_> {
    pub(super) fn shuffle(&mut self, a: Value, b: Value, bytes: [u8; 16]) -> Virtual {
        let modulus = if a == b { 16 } else { 32 };
        let picks = |flip: u8| Picks { bytes: bytes.map(|pick| (pick ^ flip) % modulus), modulus };
        let orders = [([a, b], picks(0)), ([b, a], picks(16))];
        for (operands, picks) in orders {
            let sources = operands.map(|operand| self.source(operand));
            if picks.are(1, |at| at) {
                return sources[0];
            } else if let Some(word) = picks.unary() {
                return self.neon(word, &sources[..1]);
            } else if let Some(word) = picks.binary() {
                return self.neon(word, &sources);
            } else if let Some((word, from)) = picks.insertion() {
                return self.amend(Type::V128, word, sources[0], &[sources[from]]);
            }
        }
        for ([a, b], Picks { bytes, .. }) in orders {
            // A pick past the table gives zero.
            if bytes.iter().all(|&pick| pick < 16) || self.graph.vector_constant(b) == Some(0) {
                let picks = self.bytes_constant(bytes);
                return self.neon(vector::look_up(1), &[self.source(a), picks]);
            }
        }
        if (0..).zip(bytes).all(|(at, pick)| pick % 16 == at) {
            let mask = self.bytes_constant(bytes.map(|pick| if pick < 16 { u8::MAX } else { 0 }));
            return self.select_bits(mask, self.source(a), self.source(b));
        }
        let picks = self.bytes_constant(bytes);
        let first = self.read_fixed(a, TABLE[0]);
        self.read_fixed(b, TABLE[1]);
        let template =
            Template { word: vector::look_up(2), sources: [Some(first), Some(self.read(picks)), None] };
        let value = self.fresh(Type::V128);
        let result = self.define(value);
        self.push(Instruction::Compute { template, result });
        value
    }

    fn bytes_constant(&mut self, bytes: [u8; 16]) -> Virtual {
        self.constant(Type::V128, u128::from_le_bytes(bytes))
    }
}
