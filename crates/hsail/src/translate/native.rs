//! The "native" functions of an `f32`, whose precision HSAIL leaves open. These are within a few units of the
//! last place: each reduces its argument to a short range, and sums a Taylor series there.

use super::rounding::{exponent, power_of_two};
use super::term::Term;
use seaglass_ir::{Op, Rounding, Sign, Type};
use std::f64::consts::{LN_2, PI, SQRT_2};

/// The sum of `coefficient(n) * x^n` for `n` up to `degree`.
fn polynomial(x: Term, degree: i32, coefficient: impl Fn(i32) -> f64) -> Term {
    (0..degree).rev().fold(x.like(coefficient(degree)), |sum, n| sum * x + coefficient(n))
}

fn factorial(n: i32) -> f64 {
    (1..=n).map(f64::from).product()
}

/// The sine of `x + phase * π`.
pub fn sine(x: Term, phase: f64) -> Term {
    let half_turns = x.resize(Type::F64) * (1.0 / PI) + phase;
    let whole = half_turns.round(Rounding::Nearest);
    let angle = ((half_turns - whole) * PI).resize(Type::F32);
    let sine = angle * polynomial(angle * angle, 6, |n| (-1f64).powi(n) / factorial(2 * n + 1));
    sine.unless((whole * 0.5).round(Rounding::Down).differs(whole * 0.5), -sine)
}

pub fn exp2(x: Term) -> Term {
    let x = x.clamp(-160.0, 160.0);
    let whole = x.round(Rounding::Nearest);
    let power = polynomial(x - whole, 7, |n| LN_2.powi(n) / factorial(n));
    // Two factors reach the subnormal numbers and infinity.
    let whole = whole.convert(Op::FloatToInt(Sign::Signed), Type::I32);
    let half = whole.binary(Op::Shr(Sign::Signed), 1);
    power * power_of_two(half) * power_of_two(whole - half)
}

pub fn log2(x: Term) -> Term {
    let is_subnormal = x.less(f64::from(f32::MIN_POSITIVE));
    let normal = x.unless(is_subnormal, x * 2f64.powi(32));
    let significand = (normal.bits() & 0x7f_ffff | 1f32.to_bits()).float();
    let is_high = significand.greater(SQRT_2);
    let significand = significand.unless(is_high, significand * 0.5);
    let whole =
        (exponent(normal) + is_high - (is_subnormal << 5)).convert(Op::IntToFloat(Sign::Signed), Type::F32);
    // The logarithm is twice the inverse hyperbolic tangent of this ratio.
    let ratio = (significand - 1.0) / (significand + 1.0);
    let logarithm = whole + ratio * polynomial(ratio * ratio, 4, |n| 2.0 / LN_2 / f64::from(2 * n + 1));
    x.unless(x.is_finite(), logarithm).unless(x.less(0.0), f64::NAN).unless(x.equals(0.0), f64::NEG_INFINITY)
}
