//! Division and remainder without dividing, after Granlund and Montgomery (1994).
//!
//! Let `m` be `2^p / d` rounded up, and `e = m * d - 2^p`. Then `n * m / 2^p` exceeds `n / d` by
//! `n * e / (d * 2^p)`, which cannot carry it past the next integer while `n * e < 2^p`.

use super::{bits, negate};
use crate::Sign::{self, Signed, Unsigned};
use crate::{Builder, Condition, Op, Type, Value};

/// The multiplier and the least power `p`, from `least` on, that divide every number up to `greatest`.
/// The divisor is below 2^63.
fn reciprocal(divisor: u64, greatest: u64, least: u32) -> (u128, u32) {
    let divisor = u128::from(divisor);
    let mut candidates =
        (least.max(divisor.ilog2())..128).map(|power| ((1u128 << power).div_ceil(divisor), power));
    let is_close = |&(multiplier, power): &(u128, u32)| {
        (multiplier * divisor - (1 << power)) * u128::from(greatest) < 1 << power
    };
    candidates.find(is_close).expect("the error is below the divisor, so 2^127 is enough")
}

fn shift_right(b: &mut Builder, sign: Sign, x: Value, count: u32) -> Value {
    b.with_constant(Op::Shr(sign), x, count.into())
}

/// Runs `divide` on a 64-bit copy of `x`, and gives its result in the type of `x`.
fn widened(
    b: &mut Builder,
    sign: Sign,
    x: Value,
    divide: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    if b.ty(x) == Type::I64 {
        return divide(b, x);
    }
    let wide = b.emit(Op::Extend(sign), &[x]);
    let quotient = divide(b, wide);
    b.emit(Op::Wrap, &[quotient])
}

/// The same operation in a cheaper form, for operands that are known to be small.
fn cheaper(b: &mut Builder, op: fn(Sign) -> Op, sign: Sign, x: Value, y: Value) -> Option<Value> {
    let (ty, possible) = (b.ty(x), bits::possible(b.graph(), x) | bits::possible(b.graph(), y));
    if sign == Signed && possible <= ty.mask() >> 1 {
        return Some(b.emit(op(Unsigned), &[x, y]));
    }
    (ty == Type::I64 && possible <= u32::MAX.into() && b.graph().constant(y).is_none()).then(|| {
        let narrow = [x, y].map(|wide| b.emit(Op::Wrap, &[wide]));
        let result = b.emit(op(Unsigned), &narrow);
        b.emit(Op::Extend(Unsigned), &[result])
    })
}

pub(super) fn quotient(b: &mut Builder, sign: Sign, x: Value, y: Value) -> Option<Value> {
    cheaper(b, Op::Div, sign, x, y).or_else(|| {
        let divisor = b.graph().signed_constant(y).filter(|&divisor| divisor != 0)?;
        Some(match sign {
            Unsigned => unsigned_quotient(b, x, divisor as u64 & b.ty(x).mask()),
            Signed => {
                let quotient = signed_quotient(b, x, divisor.unsigned_abs());
                if divisor < 0 { negate(b, quotient) } else { quotient }
            }
        })
    })
}

pub(super) fn remainder(b: &mut Builder, sign: Sign, x: Value, y: Value) -> Option<Value> {
    cheaper(b, Op::Rem, sign, x, y).or_else(|| {
        let given = b.graph().signed_constant(y).filter(|&divisor| divisor != 0)?;
        let divisor = if sign == Signed { given.unsigned_abs() } else { given as u64 & b.ty(x).mask() };
        let quotient = match sign {
            Unsigned if divisor.is_power_of_two() => return Some(b.with_constant(Op::And, x, divisor - 1)),
            Unsigned => unsigned_quotient(b, x, divisor),
            Signed => signed_quotient(b, x, divisor),
        };
        let multiple = b.with_constant(Op::Mul, quotient, divisor);
        Some(b.emit(Op::Sub, &[x, multiple]))
    })
}

fn unsigned_quotient(b: &mut Builder, x: Value, divisor: u64) -> Value {
    let greatest = bits::possible(b.graph(), x);
    if divisor.is_power_of_two() {
        return shift_right(b, Unsigned, x, divisor.ilog2());
    }
    if divisor > greatest / 2 {
        let fits = b.with_constant(Op::Compare(Condition::AboveOrEqual), x, divisor);
        return if b.ty(x) == Type::I64 { b.emit(Op::Extend(Unsigned), &[fits]) } else { fits };
    }
    widened(b, Unsigned, x, |b, x| multiply_by_reciprocal(b, x, divisor, greatest))
}

fn multiply_by_reciprocal(b: &mut Builder, x: Value, divisor: u64, greatest: u64) -> Value {
    let (multiplier, power) = reciprocal(divisor, greatest, 0);
    if multiplier.saturating_mul(greatest.into()) <= u64::MAX.into() {
        let product = b.with_constant(Op::Mul, x, multiplier as u64);
        return shift_right(b, Unsigned, product, power);
    }
    let (multiplier, power) = reciprocal(divisor, greatest, power.max(64));
    let (fits, twos) = (multiplier <= u64::MAX.into(), divisor.trailing_zeros());
    if !fits && twos > 0 {
        let x = shift_right(b, Unsigned, x, twos);
        return multiply_by_reciprocal(b, x, divisor >> twos, greatest >> twos);
    }
    let high = b.with_constant(Op::MulHigh(Unsigned), x, multiplier as u64);
    if fits {
        return shift_right(b, Unsigned, high, power - 64);
    }
    // The multiplier's 65th bit adds `x` once more. This takes half the sum without overflowing.
    let difference = b.emit(Op::Sub, &[x, high]);
    let half = shift_right(b, Unsigned, difference, 1);
    let mean = b.emit(Op::Add, &[half, high]);
    shift_right(b, Unsigned, mean, power - 65)
}

/// The divisor is positive, and at most the magnitude of the least integer.
fn signed_quotient(b: &mut Builder, x: Value, divisor: u64) -> Value {
    let width = b.ty(x).bits();
    if divisor == 1 {
        return x;
    }
    // Shifts round down, and the quotient of a negative number must be rounded up.
    let minus_one_if_negative = shift_right(b, Signed, x, width - 1);
    if divisor.is_power_of_two() {
        let bias = shift_right(b, Unsigned, minus_one_if_negative, width - divisor.ilog2());
        let biased = b.emit(Op::Add, &[x, bias]);
        return shift_right(b, Signed, biased, divisor.ilog2());
    }
    let (multiplier, power) = reciprocal(divisor, 1 << (width - 1), width);
    let rounded_down = widened(b, Signed, x, |b, x| {
        if width == 32 {
            let product = b.with_constant(Op::Mul, x, multiplier as u64);
            return shift_right(b, Signed, product, power);
        }
        let high = b.with_constant(Op::MulHigh(Signed), x, multiplier as u64);
        // A multiplier with its top bit set was taken to be 2^64 less than it is.
        let high = if multiplier >> 63 != 0 { b.emit(Op::Add, &[high, x]) } else { high };
        shift_right(b, Signed, high, power - 64)
    });
    b.emit(Op::Sub, &[rounded_down, minus_one_if_negative])
}
