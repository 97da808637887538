//! The vector forms of operations on 64-bit integers, each of which is a low plane and a high one.

use super::registers::{Item, Parts, Registers};
use crate::kernel::scalar::convert_bits;
use seaglass_ir::Lanes::{I32, I64};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Condition, Op, Sign, Type, Value, Width};

const ADD: Op = Op::VAdd(I32);
const SUB: Op = Op::VSub(I32);

fn pair_of(low: &[Value], high: &[Value]) -> Parts {
    low.iter().chain(high).copied().collect()
}

impl Registers {
    pub(super) fn pair(&mut self, op: Op, x: &[Value], operands: &[Item]) -> Option<Parts> {
        let y = operands.get(1).map(|y| self.planes(y)).unwrap_or_default();
        let ((low, high), (y_low, y_high)) = (x.split_at(self.count), y.split_at(self.count.min(y.len())));
        Some(match op {
            Op::Wrap => low.into(),
            Op::Extend(sign) => self.extend(sign, low),
            Op::ExtendLow(Width::W32) => self.extend(Signed, low),
            Op::ExtendLow(width) => {
                let low = self.extend_low(low, width.bits());
                self.extend(Signed, &low)
            }
            Op::And | Op::Or | Op::Xor => self.bitwise(op, x, &y),
            // A mask is -1, so subtracting it adds a carry.
            Op::Add => {
                let (sum, high) = (self.zip(ADD, low, y_low), self.zip(ADD, high, y_high));
                let carries = self.compare(Condition::Below, &sum, low);
                pair_of(&sum, &self.zip(SUB, &high, &carries))
            }
            Op::Sub => {
                let (difference, high) = (self.zip(SUB, low, y_low), self.zip(SUB, high, y_high));
                let borrows = self.compare(Condition::Below, low, y_low);
                pair_of(&difference, &self.zip(ADD, &high, &borrows))
            }
            Op::Mul => {
                let mut upper = self.multiply_high(Unsigned, low, y_low);
                for (x, y) in [(low, y_high), (y_low, high)] {
                    if y.iter().any(|&part| self.b.graph().vector_constant(part) != Some(0)) {
                        let cross = self.zip(Op::VMul(I32), x, y);
                        upper = self.zip(ADD, &upper, &cross);
                    }
                }
                pair_of(&self.zip(Op::VMul(I32), low, y_low), &upper)
            }
            Op::Shl => self.shift_pair(None, x, operands[1].scalar()?),
            Op::Shr(sign) => self.shift_pair(Some(sign), x, operands[1].scalar()?),
            Op::Rotl | Op::Rotr => {
                let count = operands[1].scalar()?;
                let zero = self.b.zero(operands[1].ty);
                let rest = self.b.emit(Op::Sub, &[zero, count]);
                let (left, right) = if op == Op::Rotl { (count, rest) } else { (rest, count) };
                let (left, right) =
                    (self.shift_pair(None, x, left), self.shift_pair(Some(Unsigned), x, right));
                self.zip(Op::VOr, &left, &right)
            }
            Op::Compare(condition) => {
                let (by_low, by_high) =
                    (self.compare(unsigned(condition), low, y_low), self.compare(condition, high, y_high));
                let is_tie = self.compare(Condition::Equal, high, y_high);
                let mask = self.blend(Type::I32, &is_tie, &by_low, &by_high);
                self.number(&mask)
            }
            _ => return None,
        })
    }

    pub(super) fn extend(&mut self, sign: Sign, low: &[Value]) -> Parts {
        let high = if sign == Signed { self.shift(Op::VShr(I32, Signed), low, 31) } else { self.constant(0) };
        pair_of(low, &high)
    }

    /// To the right with this sign, or else to the left.
    fn shift_pair(&mut self, right: Option<Sign>, x: &[Value], count: Value) -> Parts {
        let (low, high) = x.split_at(self.count);
        let known = self.b.graph().constant(count).map(|count| count as u32 % 64);
        let (left_shift, right_shift) = (Op::VShl(I32), |sign| Op::VShr(I32, sign));
        let mut funnel = |count: u32| {
            let (upper, lower) =
                (self.shift(left_shift, high, count), self.shift(right_shift(Unsigned), low, 32 - count));
            self.zip(Op::VOr, &upper, &lower)
        };
        match (right, known) {
            (_, Some(0)) => x.into(),
            (None, Some(count @ ..32)) => {
                let high = funnel(count);
                pair_of(&self.shift(left_shift, low, count), &high)
            }
            (Some(sign), Some(count @ ..32)) => {
                let low = funnel(32 - count);
                pair_of(&low, &self.shift(right_shift(sign), high, count))
            }
            (None, Some(count)) => pair_of(&self.constant(0), &self.shift(left_shift, low, count - 32)),
            (Some(sign), Some(count)) => {
                let low = self.shift(right_shift(sign), high, count - 32);
                self.extend(sign, &low)
            }
            (_, None) => {
                let (whole, count) = (self.interleave(x), convert_bits(&mut self.b, count, Type::I32));
                let shifted = self.by(right.map_or(Op::VShl(I64), |sign| Op::VShr(I64, sign)), &whole, count);
                self.deinterleave(&shifted)
            }
        }
    }
}

fn unsigned(condition: Condition) -> Condition {
    match condition {
        Condition::Less => Condition::Below,
        Condition::LessOrEqual => Condition::BelowOrEqual,
        Condition::Greater => Condition::Above,
        Condition::GreaterOrEqual => Condition::AboveOrEqual,
        other => other,
    }
}
