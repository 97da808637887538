//! Intervals of signed integers, and what operations make of them.

use crate::relation::Orders;
use seaglass_ir::{Condition, Format, Op, Sign, Type};

/// The least and the greatest value, sign-extended. It is empty in code that cannot run.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Range(pub i64, pub i64);

impl Range {
    const NEGATIVE: Self = Self(i64::MIN, -1);
    const NATURAL: Self = Self(0, i64::MAX);

    pub fn all(ty: Type) -> Self {
        Self::signed(if ty.bytes() == 4 { 32 } else { 64 })
    }

    fn signed(bits: u32) -> Self {
        Self(i64::MIN >> (64 - bits), i64::MAX >> (64 - bits))
    }

    fn unsigned(bits: u32) -> Self {
        Self(0, (1 << bits) - 1)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn intersection(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.min(other.1))
    }

    fn is_empty(self) -> bool {
        self.0 > self.1
    }

    fn within(self, outer: Self) -> Option<Self> {
        (outer.0 <= self.0 && self.1 <= outer.1).then_some(self)
    }

    /// The sums, if none of them overflows.
    pub fn add(self, other: Self, ty: Type) -> Option<Self> {
        Self(self.0.checked_add(other.0)?, self.1.checked_add(other.1)?).within(Self::all(ty))
    }

    /// How a member of this may compare with a member of another.
    pub fn orders(self, other: Self) -> Orders {
        let halves = |range: Self| [Self::NEGATIVE, Self::NATURAL].map(|half| range.intersection(half));
        let (left, right) = (halves(self), halves(other));
        let both = |a: usize, b: usize| !left[a].is_empty() && !right[b].is_empty();
        let in_a_half = |test: fn(Self, Self) -> bool| (0..2).any(|h| both(h, h) && test(left[h], right[h]));
        Orders::EQUAL.only_if(!self.intersection(other).is_empty())
            | Orders::LESS_AND_BELOW.only_if(in_a_half(|a, b| a.0 < b.1))
            | Orders::GREATER_AND_ABOVE.only_if(in_a_half(|a, b| a.1 > b.0))
            | Orders::LESS_AND_ABOVE.only_if(both(0, 1))
            | Orders::GREATER_AND_BELOW.only_if(both(1, 0))
    }

    /// The part that can compare in one of these ways with a member of `other`.
    pub fn narrowed(mut self, orders: Orders, other: Self) -> Self {
        let gap = i64::from(orders.implies(Condition::NotEqual));
        let (from, up_to) = (other.0.saturating_add(gap), other.1.saturating_sub(gap));
        if orders.implies(Condition::BelowOrEqual) && other.0 >= 0 {
            self = self.intersection(Self(0, up_to));
        }
        if orders.implies(Condition::LessOrEqual) {
            self.1 = self.1.min(up_to);
        }
        let is_unsigned_too = self.0 >= 0 && other.0 >= 0 && orders.implies(Condition::AboveOrEqual);
        let loses_its_least = other == Self(self.0, self.0);
        if orders.implies(Condition::GreaterOrEqual) || is_unsigned_too || loses_its_least {
            self.0 = self.0.max(from);
        }
        self
    }

    /// The results of an operation, given the ranges of its operands; `None` for any.
    pub fn of(op: Op, ty: Type, operand: impl Fn(usize) -> Self) -> Option<Self> {
        let natural = |index: usize| operand(index).within(Self::NATURAL);
        let count =
            || Some(operand(1)).filter(|count| count.0 == count.1).map(|count| count.0 as u32 % ty.bits());
        match op {
            Op::Compare(_) | Op::FCompare(_) | Op::IsInstance(_) => Some(Self(0, 1)),
            Op::Clz | Op::Ctz | Op::Popcnt => Some(Self(0, ty.bits().into())),
            Op::Add => operand(0).add(operand(1), ty),
            Op::Sub => {
                let Self(least, greatest) = operand(1);
                operand(0).add(Self(greatest.checked_neg()?, least.checked_neg()?), ty)
            }
            Op::Mul => {
                let (left, right) = (natural(0)?, natural(1)?);
                Self(left.0.checked_mul(right.0)?, left.1.checked_mul(right.1)?).within(Self::all(ty))
            }
            Op::Shl => {
                let (range, factor) = (natural(0)?, 1i64.checked_shl(count()?).filter(|&factor| factor > 0)?);
                Self(range.0.checked_mul(factor)?, range.1.checked_mul(factor)?).within(Self::all(ty))
            }
            Op::Shr(sign) => match (operand(0), count()?) {
                (range, count) if sign == Sign::Signed || range.0 >= 0 => {
                    Some(Self(range.0 >> count, range.1 >> count))
                }
                (_, count) => (count > 0).then(|| Self(0, (ty.mask() >> count) as i64)),
            },
            Op::And => [natural(0), natural(1)]
                .into_iter()
                .flatten()
                .map(|range| range.1)
                .min()
                .map(|most| Self(0, most)),
            Op::Rem(sign) if sign == Sign::Unsigned || natural(0).is_some() => {
                Some(Self(0, natural(1)?.1.saturating_sub(1)))
            }
            Op::Select => Some(operand(0).union(operand(1))),
            Op::Extend(Sign::Signed) => Some(operand(0)),
            Op::Extend(Sign::Unsigned) => natural(0).or(Some(Self::unsigned(32))),
            Op::Wrap => operand(0).within(Self::all(ty)),
            Op::ExtendLow(width) => Some(Self::signed(width.bits())),
            Op::Load(access) => match access.format {
                Format::Whole => None,
                Format::S8 | Format::S16 | Format::S32 => Some(Self::signed(access.bytes(ty) * 8)),
                Format::U8 | Format::U16 | Format::U32 => {
                    Self::unsigned(access.bytes(ty) * 8).within(Self::all(ty))
                }
            },
            _ => None,
        }
    }
}
