//! Floating-point arithmetic in integers: the reference for rounding.

use seaglass_hsail::decode::{DataType, Opcode};
use seaglass_ir::Rounding;

/// A sign is true if it is negative.
#[derive(Clone, Copy)]
pub enum Number {
    Nan,
    Infinite(bool),
    /// Digits times a power of two. Digits that were lost far below any precision set the lowest one.
    Finite(bool, u128, i32),
}

use Number::*;

pub fn fraction_bits(ty: DataType) -> u32 {
    match ty.bits() {
        16 => 10,
        32 => 23,
        _ => 52,
    }
}

/// The exponent field of infinity, and the power of two of the least subnormal number.
fn range(ty: DataType) -> (u128, i32) {
    let top = (1 << (ty.bits() - 1 - fraction_bits(ty))) - 1;
    (top, 1 - top as i32 / 2 - fraction_bits(ty) as i32)
}

fn shift_sticky(digits: u128, right: i32) -> u128 {
    let kept = digits.unbounded_shr(right as u32);
    kept | u128::from(kept.unbounded_shl(right as u32) != digits)
}

/// Moves the highest digit to bit `top`.
fn raise(digits: u128, power: i32, top: u32) -> (u128, i32) {
    let shift = top - digits.ilog2();
    (digits << shift, power - shift as i32)
}

impl Number {
    pub fn of(ty: DataType, bits: u128) -> Self {
        let sign = bits >> (ty.bits() - 1) & 1 == 1;
        if !ty.is_float() {
            let is_negative = sign && ty.is_signed();
            return Finite(is_negative, if is_negative { (1 << ty.bits()) - bits } else { bits }, 0);
        }
        let ((top, least), one) = (range(ty), 1 << fraction_bits(ty));
        match ((bits / one) & top, bits % one) {
            (0, fraction) => Finite(sign, fraction, least),
            (exponent, 0) if exponent == top => Infinite(sign),
            (exponent, _) if exponent == top => Nan,
            (exponent, fraction) => Finite(sign, one + fraction, least + exponent as i32 - 1),
        }
    }

    pub fn rounded(self, ty: DataType, rounding: Rounding) -> u128 {
        let ((top, least), width) = (range(ty), fraction_bits(ty));
        let (sign, magnitude) = match self {
            Nan => (false, top << width | 1),
            Infinite(sign) => (sign, top << width),
            Finite(sign, 0, _) => (sign, 0),
            Finite(sign, digits, power) => {
                let (digits, power) = raise(digits, power, 127);
                let unit = (power + 127 - width as i32).max(least);
                let quarters = shift_sticky(digits, unit - 2 - power);
                let is_outwards = rounding == if sign { Rounding::Down } else { Rounding::Up };
                let nudge = if rounding == Rounding::Nearest {
                    1 + (quarters >> 2 & 1)
                } else {
                    3 * u128::from(is_outwards)
                };
                let most = (top << width) - u128::from(nudge == 0);
                (sign, ((((unit - least) as u128) << width) + (quarters + nudge) / 4).min(most))
            }
        };
        u128::from(sign) << (ty.bits() - 1) | magnitude
    }

    fn sign(self) -> bool {
        matches!(self, Infinite(true) | Finite(true, ..))
    }
}

fn add(a: Number, b: Number, rounding: Rounding) -> Number {
    let cancelled = Finite(rounding == Rounding::Down, 0, 0);
    match (a, b) {
        (Nan, _) | (_, Nan) => Nan,
        (Infinite(a), Infinite(b)) if a != b => Nan,
        (Finite(a, 0, _), Finite(b, 0, _)) if a != b => cancelled,
        (Infinite(_), _) | (_, Finite(_, 0, _)) => a,
        (_, Infinite(_)) | (Finite(_, 0, _), _) => b,
        (Finite(a_sign, a, a_power), Finite(b_sign, b, b_power)) => {
            let terms = [(a_sign, raise(a, a_power, 125)), (b_sign, raise(b, b_power, 125))];
            let power = terms[0].1.1.max(terms[1].1.1);
            let [a, b] = terms.map(|(sign, (digits, own))| {
                shift_sticky(digits, power - own) as i128 * if sign { -1 } else { 1 }
            });
            if a + b == 0 { cancelled } else { Finite(a + b < 0, (a + b).unsigned_abs(), power) }
        }
    }
}

fn multiply(a: Number, b: Number) -> Number {
    let sign = a.sign() != b.sign();
    match (a, b) {
        (Finite(_, a, a_power), Finite(_, b, b_power)) => Finite(sign, a * b, a_power + b_power),
        (Nan | Finite(_, 0, _), _) | (_, Nan | Finite(_, 0, _)) => Nan,
        _ => Infinite(sign),
    }
}

fn divide(a: Number, b: Number) -> Number {
    let sign = a.sign() != b.sign();
    match (a, b) {
        (Nan, _) | (_, Nan) | (Infinite(_), Infinite(_)) | (Finite(_, 0, _), Finite(_, 0, _)) => Nan,
        (Infinite(_), _) | (_, Finite(_, 0, _)) => Infinite(sign),
        (_, Infinite(_)) | (Finite(_, 0, _), _) => Finite(sign, 0, 0),
        (Finite(_, a, a_power), Finite(_, b, b_power)) => {
            let (a, a_power) = raise(a, a_power, 127);
            Finite(sign, (a / b) | u128::from(a % b != 0), a_power - b_power)
        }
    }
}

fn root(a: Number) -> Number {
    match a {
        Finite(_, 0, _) | Infinite(false) => a,
        Finite(false, digits, power) => {
            let (digits, power) = raise(digits, power, 126);
            let digits = digits << (power & 1);
            Finite(false, digits.isqrt() | u128::from(digits.isqrt().pow(2) != digits), power >> 1)
        }
        _ => Nan,
    }
}

/// The direction only settles the sign of a sum that cancels.
pub fn compute(opcode: Opcode, [a, b, c]: [Number; 3], rounding: Rounding) -> Number {
    match opcode {
        Opcode::Add => add(a, b, rounding),
        Opcode::Sub => add(a, multiply(b, Finite(true, 1, 0)), rounding),
        Opcode::Mul => multiply(a, b),
        Opcode::Fma => add(multiply(a, b), c, rounding),
        Opcode::Div => divide(a, b),
        Opcode::Sqrt => root(a),
        _ => a,
    }
}
