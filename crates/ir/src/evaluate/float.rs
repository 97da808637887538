//! Float operations, and conversions from and to floats.
//!
//! Singles are computed as doubles and then rounded. For these operations that is the same as rounding
//! once, because a double has more than twice the precision.

use super::Evaluated::{self, Exactly, Possibly, Undefined};
use super::integer::{limits, number};
use crate::{FloatCondition, Op, Rounding, Type};

pub(super) fn decode(ty: Type, bits: u64) -> f64 {
    if ty == Type::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}

fn encode(ty: Type, number: f64) -> Evaluated {
    match (ty, number.is_nan()) {
        (Type::F32, true) => Possibly(0x7fc0 << 16),
        (Type::F32, false) => Exactly((number as f32).to_bits().into()),
        (_, true) => Possibly(0x7ff8 << 48),
        (_, false) => Exactly(number.to_bits().into()),
    }
}

pub(super) fn holds(condition: FloatCondition, x: f64, y: f64) -> bool {
    match condition {
        FloatCondition::Equal => x == y,
        FloatCondition::NotEqual => x != y,
        FloatCondition::Less => x < y,
        FloatCondition::LessOrEqual => x <= y,
    }
}

/// `from` is the type of the first operand.
pub(super) fn evaluate(op: Op, ty: Type, from: Type, a: u64, b: u64) -> Evaluated {
    let (x, y, sign_bit) = (decode(from, a), decode(from, b), 1 << (from.bits() - 1));
    match op {
        Op::FAdd => encode(ty, x + y),
        Op::FSub => encode(ty, x - y),
        Op::FMul => encode(ty, x * y),
        Op::FDiv => encode(ty, x / y),
        Op::FMin | Op::FMax if x.is_nan() || y.is_nan() => encode(ty, f64::NAN),
        Op::FMin => encode(ty, std::cmp::min_by(x, y, f64::total_cmp)),
        Op::FMax => encode(ty, std::cmp::max_by(x, y, f64::total_cmp)),
        Op::FCopySign => Exactly((a & !sign_bit | b & sign_bit).into()),
        Op::FNeg => Exactly((a ^ sign_bit).into()),
        Op::FAbs => Exactly((a & !sign_bit).into()),
        Op::FSqrt => encode(ty, x.sqrt()),
        Op::FRound(Rounding::Nearest) => encode(ty, x.round_ties_even()),
        Op::FRound(Rounding::Down) => encode(ty, x.floor()),
        Op::FRound(Rounding::Up) => encode(ty, x.ceil()),
        Op::FRound(Rounding::TowardZero) => encode(ty, x.trunc()),
        Op::FCompare(condition) => Exactly(holds(condition, x, y).into()),
        Op::FloatToFloat => encode(ty, x),
        // Here rounding twice would be wrong.
        Op::IntToFloat(sign) if ty == Type::F32 => encode(ty, (number(a, from.bits(), sign) as f32).into()),
        Op::IntToFloat(sign) => encode(ty, number(a, from.bits(), sign) as f64),
        Op::FloatToInt(sign) | Op::FloatToIntSaturating(sign) => {
            let (least, greatest) = limits(ty.bits(), sign);
            let bits = ((x as i128).clamp(least, greatest) as u64 & ty.mask()).into();
            let is_in_range = !x.is_nan() && (least..=greatest).contains(&(x as i128));
            if is_in_range || op == Op::FloatToIntSaturating(sign) { Exactly(bits) } else { Possibly(bits) }
        }
        _ => Undefined,
    }
}
