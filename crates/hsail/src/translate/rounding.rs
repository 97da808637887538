//! Correct rounding in every direction and to `f16`, from operations that only round to nearest.
//!
//! The nearest result is computed first, and then the sign of its error, which says whether the result is
//! one step off. Narrow types find that sign by working in `f64`. Where even that is inexact, they round
//! to odd, which no second rounding can be misled by (Boldo and Melquiond).

use super::float::Fields;
use super::term::Term;
use crate::decode::DataType;
use seaglass_ir::{Op, Rounding, Sign, Type};

#[derive(Clone, Copy)]
pub enum Operation<'a> {
    Add(Term<'a>, Term<'a>),
    Mul(Term<'a>, Term<'a>),
    Div(Term<'a>, Term<'a>),
    Sqrt(Term<'a>),
    MulAdd(Term<'a>, Term<'a>, Term<'a>),
}

impl<'a> Operation<'a> {
    fn nearest(self) -> Term<'a> {
        match self {
            Self::Add(a, b) => a + b,
            Self::Mul(a, b) => a * b,
            Self::Div(a, b) => a / b,
            Self::Sqrt(a) => a.unary(Op::FSqrt),
            Self::MulAdd(a, b, c) => a.mul_add(b, c),
        }
    }

    /// As `nearest`, but a sum that cancels is a negative zero if it is to be rounded down.
    fn nearest_for(self, rounding: Rounding) -> Term<'a> {
        match (self, rounding) {
            (Self::Add(a, b), Rounding::Down) => -(-a - b),
            (Self::MulAdd(a, b, c), Rounding::Down) => -(-a).mul_add(b, -c),
            _ => self.nearest(),
        }
    }

    /// The same operation in `f64`, where a product of narrower numbers is exact.
    fn widened(self) -> Self {
        let wide = |x: Term<'a>| x.resize(Type::F64);
        match self {
            Self::Add(a, b) => Self::Add(wide(a), wide(b)),
            Self::Mul(a, b) => Self::Mul(wide(a), wide(b)),
            Self::Div(a, b) => Self::Div(wide(a), wide(b)),
            Self::Sqrt(a) => Self::Sqrt(wide(a)),
            Self::MulAdd(a, b, c) => Self::Add(wide(a) * wide(b), wide(c)),
        }
    }

    /// A number with the sign of the exact result minus `nearest`; zero or a NaN if they are the same.
    /// Any operation but a sum must be on `f64`.
    fn error(self, nearest: Term<'a>) -> Term<'a> {
        let zero = nearest.like(0.0);
        let (error, is_regular) = match self {
            Self::Add(a, b) => {
                let is_ordered = b.abs().at_most(a.abs());
                return a.unless(is_ordered, b) - (nearest - b.unless(is_ordered, a));
            }
            Self::Mul(a, b) => (residual(a, b, zero, nearest), a.is_finite() & b.is_finite()),
            Self::MulAdd(a, b, c) => {
                (residual(a, b, c, nearest), a.is_finite() & b.is_finite() & c.is_finite())
            }
            Self::Sqrt(a) => (-residual(nearest, nearest, zero, a), nearest.is_finite()),
            Self::Div(a, b) => {
                let excess = residual(nearest, b, zero, a);
                ((-excess).unless(b.less(0.0), excess), a.is_finite() & b.is_finite() & b.differs(0.0))
            }
        };
        zero.unless(is_regular, (-nearest).unless(nearest.is_finite(), error))
    }
}

/// Rounds an operation's exact result to `ty`. The operands of an `f16` operation are `f32`s.
pub fn compute(operation: Operation, ty: DataType, rounding: Rounding) -> Term {
    let is_fused_half = ty == DataType::F16 && matches!(operation, Operation::MulAdd(..));
    let is_single_sum = ty == DataType::F32 && matches!(operation, Operation::Add(..));
    if rounding == Rounding::Nearest && !is_fused_half {
        // With more than twice the digits, rounding twice to nearest does no harm.
        narrow(operation.nearest(), ty, rounding)
    } else if ty == DataType::F64 || is_single_sum {
        let nearest = operation.nearest_for(rounding);
        correct(nearest, operation.error(nearest), rounding)
    } else {
        let wide = operation.widened();
        let nearest = wide.nearest_for(rounding);
        // A wide quotient or root is never so close to a narrow number that it rounds to it.
        let is_sum = matches!(wide, Operation::Add(..));
        narrow(if is_sum { to_odd(nearest, wide.error(nearest)) } else { nearest }, ty, rounding)
    }
}

/// Whether `nearest` is too near to zero, and whether it is too far, in integers of its size.
fn misses<'a>(nearest: Term<'a>, error: Term<'a>) -> (Term<'a>, Term<'a>) {
    let (outwards, ty) = (error.unless(nearest.has_sign(), -error), nearest.bits().ty());
    (outwards.greater(0.0).resize(ty), outwards.less(0.0).resize(ty))
}

/// Whether a directed rounding of `x` goes away from zero.
fn goes_outwards(x: Term, rounding: Rounding) -> Term {
    match rounding {
        Rounding::Down => x.has_sign(),
        Rounding::Up => x.has_sign().equals(0),
        _ => x.emitter.i32(0),
    }
}

fn correct<'a>(nearest: Term<'a>, error: Term<'a>, rounding: Rounding) -> Term<'a> {
    let (is_too_near, is_too_far) = misses(nearest, error);
    (nearest.bits() + (-is_too_far).unless(goes_outwards(nearest, rounding), is_too_near)).float()
}

fn to_odd<'a>(nearest: Term<'a>, error: Term<'a>) -> Term<'a> {
    let (is_too_near, is_too_far) = misses(nearest, error);
    ((nearest.bits() - is_too_far) | is_too_near | is_too_far).float()
}

/// Converts a float of the IR to any float type.
pub fn narrow(x: Term, ty: DataType, rounding: Rounding) -> Term {
    match ty {
        DataType::F16 => to_half(x, rounding),
        DataType::F64 => x.resize(Type::F64),
        _ if rounding == Rounding::Nearest || x.ty() == Type::F32 => x.resize(Type::F32),
        _ => {
            let nearest = x.resize(Type::F32);
            correct(nearest, x - nearest.resize(Type::F64), rounding)
        }
    }
}

/// Two to the power of an integer, as a normal float of the integer's size.
pub fn power_of_two(exponent: Term) -> Term {
    let fields = Fields::of(exponent.ty().bits());
    ((exponent + fields.bias()) << fields.fraction_bits()).float()
}

/// The exponent in a float's bits, without its bias.
pub fn exponent(x: Term) -> Term {
    let fields = Fields::of(x.ty().bits());
    ((x.bits() & fields.exponent) >> fields.fraction_bits()) - fields.bias()
}

const HALF_INFINITY: u32 = 0x7c00;
const HALF_NAN: u32 = 0x7e00;

pub fn from_half(half: Term) -> Term {
    let magnitude = half & 0x7fff;
    let normal = (magnitude << 13) + ((127 - 15) << 23);
    let subnormal = magnitude.convert(Op::IntToFloat(Sign::Signed), Type::F32) * 2f64.powi(-24);
    let finite = normal.unless(magnitude.less(0x400), subnormal.bits());
    (finite.unless(magnitude.greater(HALF_INFINITY - 1), normal | 0x7f80_0000) | (half & 0x8000) << 16)
        .float()
}

/// Scales `x` so that the last digit of an `f16` becomes the unit, and rounds that to an integer.
fn to_half(x: Term, rounding: Rounding) -> Term {
    let exponent = exponent(x).clamp(-14, 16);
    let digits = (x * power_of_two(exponent.like(10) - exponent)).round(rounding).abs();
    let digits = digits.min(Sign::Signed, 2048.0).convert(Op::FloatToInt(Sign::Signed), Type::I32);
    let magnitude = ((exponent.resize(Type::I32) + 14) << 10) + digits;
    let most = match rounding {
        Rounding::Nearest => magnitude.like(HALF_INFINITY),
        _ => magnitude
            .like(HALF_INFINITY)
            .unless(x.is_finite(), goes_outwards(x, rounding) + (HALF_INFINITY - 1)),
    };
    magnitude.min(Sign::Signed, most).unless(x.is_nan(), HALF_NAN) | x.has_sign() << 15
}

/// A finite `f64` as zero or a number from one to two, with its sign, and an exponent.
fn decompose(x: Term) -> (Term, Term) {
    let is_subnormal = x.abs().less(f64::MIN_POSITIVE);
    let normal = x.unless(is_subnormal, x * 2f64.powi(64));
    let significand = (normal.bits() & !Fields::of(64).exponent | 1f64.to_bits()).float();
    (significand.unless(x.equals(0.0), 0.0), exponent(normal).unless(is_subnormal, exponent(normal) - 64))
}

/// A number with the sign of `a * b + c - d`, where `d` is the rest rounded, or nearly so.
///
/// Everything is scaled to bring the product near one, so that nothing overflows or underflows. The terms are
/// then summed without error into parts that do not overlap (Shewchuk), of which the largest has the sign.
fn residual<'a>(a: Term<'a>, b: Term<'a>, c: Term<'a>, d: Term<'a>) -> Term<'a> {
    // A term this many digits away from the product matters only by its sign.
    const FAR: i32 = 300;
    let ((a, a_exponent), (b, b_exponent)) = (decompose(a), decompose(b));
    let mut parts = vec![a.mul_add(b, -(a * b)), a * b];
    for (significand, exponent) in [c, -d].map(decompose) {
        let mut carry = significand * power_of_two((exponent - a_exponent - b_exponent).clamp(-FAR, FAR));
        for part in &mut parts {
            let sum = carry + *part;
            let share = sum - carry;
            (carry, *part) = (sum, (carry - (sum - share)) + (*part - share));
        }
        parts.push(carry);
    }
    parts[1..].iter().fold(parts[0], |smaller, &part| part.unless(part.equals(0.0), smaller))
}

/// Converts an integer of 32 or 64 bits, of which `bits` matter.
pub fn from_integer(x: Term, bits: u32, sign: Sign, ty: DataType, rounding: Rounding) -> Term {
    let convert = |x, sign, ty| Term::convert(x, Op::IntToFloat(sign), ty);
    if rounding == Rounding::Nearest || bits <= 16 {
        // What an `f32` cannot hold exactly is beyond the range of an `f16`.
        return narrow(
            convert(x, sign, if ty == DataType::F64 { Type::F64 } else { Type::F32 }),
            ty,
            rounding,
        );
    }
    if bits == 32 {
        return narrow(convert(x, sign, Type::F64), ty, rounding);
    }
    let high = convert((x >> 32).resize(Type::I32), sign, Type::F64) * 2f64.powi(32);
    let sum = Operation::Add(high, convert(x.resize(Type::I32), Sign::Unsigned, Type::F64));
    let (nearest, error) = (sum.nearest(), sum.error(sum.nearest()));
    if ty == DataType::F64 {
        correct(nearest, error, rounding)
    } else {
        narrow(to_odd(nearest, error), ty, rounding)
    }
}
