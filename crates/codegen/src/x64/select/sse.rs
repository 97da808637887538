//! Adding instructions on vector registers, with or without AVX.

use super::{Input, Selector};
use crate::Arg;
use crate::x64::Feature;
use crate::x64::encode::{Blend, Fused, LaneShift, Size, Sse};
use crate::x64::instruction::{Instruction, Operand};
use seaglass_ir::{Lanes, Type, Value};

/// A vector with these bits in every lane.
pub(super) fn splat(lanes: Lanes, bits: u64) -> u128 {
    u128::from(bits) * (u128::MAX / ((1 << (8 * lanes.bytes())) - 1))
}

/// A vector of which only the top bit of each lane is set.
pub(super) fn signs(lanes: Lanes) -> u128 {
    splat(lanes, 1 << (8 * lanes.bytes() - 1))
}

impl Selector<'_> {
    pub(super) fn vector_result(&mut self, over: &[Arg]) -> (Input, Arg) {
        let result = self.fresh(self.widened(Type::V128));
        (Input::Virtual(result), self.define_over(result, over))
    }

    pub(super) fn sse(
        &mut self,
        op: Sse,
        first: Option<Input>,
        second: Input,
        immediate: Option<u8>,
    ) -> Input {
        let is_destructive = first.is_some() && !self.has(Feature::Avx);
        let first = first.map(|first| self.in_register(first));
        let is_repeated =
            matches!(second, Input::Value(_) | Input::Virtual(_)) && first == Some(self.in_register(second));
        let first = first.map(|first| self.read(first));
        let second = match first {
            Some(first) if is_repeated => Operand::Arg(first),
            _ => self.declare(second, is_destructive && !op.is_commutative()),
        };
        let (value, result) = match (first, second) {
            _ if op.gives_integer() => self.integer_result(Size::Qword, &[]),
            _ if op.takes_integer() => {
                let result = self.fresh(Type::V128);
                (Input::Virtual(result), self.define(result))
            }
            (Some(first), Operand::Arg(second)) if is_destructive && op.is_commutative() && !is_repeated => {
                self.vector_result(&[first, second])
            }
            (Some(first), _) if is_destructive => self.vector_result(&[first]),
            _ => self.vector_result(&[]),
        };
        // Of all immediates, only this one has separate bits for the upper half.
        let immediate =
            immediate.map(|bits| if op == Sse::Blendps && self.is_wide() { bits * 0x11 } else { bits });
        self.push(Instruction::Sse { op, result, first, second, immediate });
        value
    }

    pub(super) fn unary(&mut self, op: Sse, source: impl Into<Input>) -> Input {
        self.sse(op, None, source.into(), None)
    }

    pub(super) fn unary_with(&mut self, op: Sse, source: impl Into<Input>, immediate: u8) -> Input {
        self.sse(op, None, source.into(), Some(immediate))
    }

    pub(super) fn binary(&mut self, op: Sse, first: impl Into<Input>, second: impl Into<Input>) -> Input {
        self.sse(op, Some(first.into()), second.into(), None)
    }

    pub(super) fn binary_with(
        &mut self,
        op: Sse,
        first: impl Into<Input>,
        second: impl Into<Input>,
        immediate: u8,
    ) -> Input {
        self.sse(op, Some(first.into()), second.into(), Some(immediate))
    }

    /// One instruction that is the only reader of two operands of a node, and so may perform a load.
    pub(super) fn apply(&mut self, op: Sse, a: Value, b: Value) -> Input {
        let (a, b) = if op.is_commutative() { self.ordered(a, b) } else { (a, b) };
        let b = if a == b { b.into() } else { self.whole(b) };
        self.binary(op, a, b)
    }

    pub(super) fn apply_unary(&mut self, op: Sse, a: Value, immediate: Option<u8>) -> Input {
        let a = self.whole(a);
        self.sse(op, None, a, immediate)
    }

    /// Moves a lane to a general register.
    pub(super) fn extract(&mut self, op: Sse, vector: impl Into<Input>, lane: Option<u8>) -> Input {
        let from = self.read_input(vector);
        let (value, result) = self.integer_result(Size::Qword, &[]);
        self.push(Instruction::SseOut { op, to: Operand::Arg(result), from, immediate: lane });
        value
    }

    pub(super) fn shift_lanes(&mut self, op: LaneShift, vector: impl Into<Input>, count: u8) -> Input {
        let source = self.read_input(vector);
        let (value, result) = self.vector_result(&[source]);
        self.push(Instruction::ShiftLanes { op, result, source, count });
        value
    }

    pub(super) fn not(&mut self, vector: impl Into<Input>) -> Input {
        self.binary(Sse::Pxor, vector, u128::MAX)
    }

    /// Picks bits by a mask. If each of its lanes is all ones or all zeros, `lanes` says so.
    pub(super) fn blend(
        &mut self,
        lanes: Option<Lanes>,
        if_set: Value,
        if_clear: Value,
        mask: Input,
    ) -> Input {
        let op = match lanes.filter(|_| self.has(Feature::Avx)).map(Lanes::bytes) {
            Some(8) => Blend::Vblendvpd,
            Some(4) => Blend::Vblendvps,
            Some(_) => Blend::Vpblendvb,
            None => {
                let difference = self.binary(Sse::Pxor, if_set, if_clear);
                let difference = self.binary(Sse::Pand, difference, mask);
                return self.binary(Sse::Pxor, difference, if_clear);
            }
        };
        let (if_set, if_clear, mask) = (self.read(if_set), self.read(if_clear), self.read_input(mask));
        let (value, result) = self.vector_result(&[]);
        self.push(Instruction::Blend { op, result, if_clear, if_set, mask });
        value
    }

    pub(super) fn fused(&mut self, op: Fused, left: Value, right: Input, addend: Value) -> Input {
        let (addend, left, right) = (self.read(addend), self.read_late(left), self.declare(right, true));
        let (value, result) = self.vector_result(&[addend]);
        self.push(Instruction::Fused { op, result, addend, left, right });
        value
    }
}
