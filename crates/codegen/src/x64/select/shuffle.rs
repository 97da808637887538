//! Byte shuffles, each matched to the cheapest instruction that does it.
//!
//! A pattern gives, for each byte of the result, a byte of the first operand (0 to 15) or of the second
//! (16 to 31). `pshufb` can do any, but needs a table in memory, and twice if there are two operands.

use super::{Input, Selector};
use crate::x64::encode::{LaneShift, Sse};
use seaglass_ir::Value;
use std::array::from_fn;

type Pattern = [u8; 16];

/// In a table of `pshufb`, the index that gives zero.
const ZERO: u8 = 0x80;

const INTERLEAVES: [(Sse, Sse); 4] = [
    (Sse::Punpcklbw, Sse::Punpckhbw),
    (Sse::Punpcklwd, Sse::Punpckhwd),
    (Sse::Punpckldq, Sse::Punpckhdq),
    (Sse::Punpcklqdq, Sse::Punpckhqdq),
];

/// The pattern in terms of `N` wider lanes, if it keeps them whole.
fn widened<const N: usize>(pattern: Pattern) -> Option<[u8; N]> {
    let width = 16 / N;
    let lanes: [u8; N] = from_fn(|lane| pattern[lane * width] / width as u8);
    (pattern == from_fn(|at| lanes[at / width] * width as u8 + (at % width) as u8)).then_some(lanes)
}

/// The immediate that picks these four lanes.
fn picker(lanes: &[u8]) -> u8 {
    lanes.iter().rev().fold(0, |bits, lane| bits << 2 | lane & 3)
}

/// The immediate of a blend that takes each lane from the operand that `lanes` takes it from.
fn blender(lanes: &[u8]) -> u8 {
    lanes.iter().rev().fold(0, |bits, &lane| bits << 1 | u8::from(usize::from(lane) >= lanes.len()))
}

fn stays_in_place(lanes: &[u8]) -> bool {
    lanes.iter().enumerate().all(|(at, &lane)| usize::from(lane) % lanes.len() == at)
}

/// One instruction that does the pattern with two operands. If those are the same, `mask` is 15, else 31.
fn binary_match(pattern: Pattern, mask: u8) -> Option<(Sse, Option<u8>)> {
    for (log, (low, high)) in INTERLEAVES.into_iter().enumerate() {
        for (op, half) in [(low, 0), (high, 8)] {
            let source = |at: usize| (at >> log & 1) * 16 + half + (at >> (log + 1) << log) + at % (1 << log);
            if pattern == from_fn(|at| source(at) as u8 & mask) {
                return Some((op, None));
            }
        }
    }
    // `palignr` puts its second operand below its first.
    let start = pattern[0] & 15;
    if pattern == from_fn(|at| (start + 16 + at as u8) & mask) {
        return Some((Sse::Palignr, Some(start)));
    }
    if let Some(lanes) = widened::<4>(pattern) {
        if stays_in_place(&lanes) {
            return Some((Sse::Blendps, Some(blender(&lanes))));
        }
        if blender(&lanes) == 0b1100 {
            return Some((Sse::Shufps, Some(picker(&lanes))));
        }
        let mut moved = (0..4).filter(|&at| lanes[usize::from(at)] != at);
        if let (Some(at), None) = (moved.next(), moved.next()) {
            let lane = lanes[usize::from(at)].checked_sub(4)?;
            return Some((Sse::Insertps, Some(lane << 6 | at << 4)));
        }
    }
    let lanes = widened::<8>(pattern)?;
    stays_in_place(&lanes).then(|| (Sse::Pblendw, Some(blender(&lanes))))
}

impl Selector<'_> {
    pub(super) fn shuffle(&mut self, first: Value, second: Value, pattern: u128) -> Input {
        let pattern = pattern.to_le_bytes().map(|index| index & 31);
        let exchanged = pattern.map(|index| index ^ 16);
        if first == second {
            return self.permute(first, pattern.map(|index| index & 15));
        }
        let own = |pattern: Pattern| pattern.map(|index| if index < 16 { index } else { ZERO });
        let orders = [(first, second, pattern), (second, first, exchanged)];
        for (first, second, pattern) in orders {
            if pattern.iter().all(|&index| index < 16) || self.graph.vector_constant(second) == Some(0) {
                return self.permute(first, own(pattern));
            }
        }
        for (first, second, pattern) in orders {
            if let Some((op, immediate)) = binary_match(pattern, 31)
                && !(op == Sse::Insertps && self.is_wide())
            {
                return self.sse(op, Some(first.into()), second.into(), immediate);
            }
        }
        if let Some(lanes) = widened::<4>(pattern) {
            // Lanes that the blend drops stay where they are, so one permutation is often nothing.
            let kept = |pattern: Pattern| from_fn(|at| if pattern[at] < 16 { pattern[at] } else { at as u8 });
            let (first, second) = (self.permute(first, kept(pattern)), self.permute(second, kept(exchanged)));
            return self.binary_with(Sse::Blendps, first, second, blender(&lanes));
        }
        let (first, second) = (self.permute(first, own(pattern)), self.permute(second, own(exchanged)));
        self.binary(Sse::Por, first, second)
    }

    /// A shuffle of one operand. An index above 15 gives zero.
    pub(super) fn permute(&mut self, vector: Value, pattern: Pattern) -> Input {
        let pattern = pattern.map(|index| if index < 16 { index } else { ZERO });
        let zeros = pattern.iter().filter(|&&index| index == ZERO).count() as u8;
        if zeros > 0 {
            let shifted = |by: u8| from_fn(|at| Some(by.wrapping_add(at as u8)).filter(|&index| index < 16));
            for (op, by) in [(LaneShift::Psrldq, zeros), (LaneShift::Pslldq, zeros.wrapping_neg())] {
                if pattern == shifted(by).map(|index| index.unwrap_or(ZERO)) {
                    return self.shift_lanes(op, vector, zeros);
                }
            }
        } else if stays_in_place(&pattern) {
            return vector.into();
        } else if let Some(lanes) = widened::<4>(pattern) {
            return self.unary_with(Sse::Pshufd, vector, picker(&lanes));
        } else if let Some([low @ .., 4, 5, 6, 7]) = widened::<8>(pattern)
            && low.iter().all(|&lane| lane < 4)
        {
            return self.unary_with(Sse::Pshuflw, vector, picker(&low));
        } else if let Some([0, 1, 2, 3, high @ ..]) = widened::<8>(pattern)
            && high.iter().all(|&lane| lane >= 4)
        {
            return self.unary_with(Sse::Pshufhw, vector, picker(&high));
        } else if let Some((op, immediate)) = binary_match(pattern, 15) {
            return self.sse(op, Some(vector.into()), vector.into(), immediate);
        }
        self.binary(Sse::Pshufb, vector, u128::from_le_bytes(pattern))
    }
}
