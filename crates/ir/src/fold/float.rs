//! Float operations. Every rule keeps all numbers exact, and keeps an operation that quiets a NaN.

use super::operand_of;
use crate::{Builder, Node, Op, Type, Value};

/// The reciprocal of a power of two, if both are normal numbers.
fn exact_reciprocal(ty: Type, bits: u64) -> Option<u64> {
    let (fraction_bits, bias) = if ty == Type::F32 { (23, 127) } else { (52, 1023) };
    let sign = bits & 1 << (ty.bits() - 1);
    let exponent = (bits ^ sign) >> fraction_bits;
    let is_exact = bits.trailing_zeros() >= fraction_bits && (1..2 * bias).contains(&exponent);
    is_exact.then(|| sign | (2 * bias - exponent) << fraction_bits)
}

pub(super) fn arithmetic(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let ty = b.ty(x);
    let two = 1 << (ty.bits() - 2);
    match (op, b.graph().constant(x), b.graph().constant(y)) {
        (Op::FAdd | Op::FMul, Some(_), None) => Some(b.emit(op, &[y, x])),
        (Op::FMul, _, Some(c)) if c == two => Some(b.emit(Op::FAdd, &[x, x])),
        (Op::FDiv, _, Some(c)) => exact_reciprocal(ty, c).map(|factor| b.with_constant(Op::FMul, x, factor)),
        (Op::FAdd, ..) => operand_of(b, y, Op::FNeg).map(|y| b.emit(Op::FSub, &[x, y])),
        (Op::FSub, ..) => operand_of(b, y, Op::FNeg).map(|y| b.emit(Op::FAdd, &[x, y])),
        _ => None,
    }
}

/// The single whose double a value is.
fn single(b: &mut Builder, double: Value) -> Option<Value> {
    let exact = b.graph().constant(double).map(f64::from_bits).filter(|&it| f64::from(it as f32) == it);
    exact
        .map(|it| b.constant(Type::F32, (it as f32).to_bits().into()))
        .or_else(|| operand_of(b, double, Op::FloatToFloat))
}

/// A double has so many more bits that one operation on singles rounds in the end as if it were done in singles.
pub(super) fn narrow(b: &mut Builder, x: Value) -> Option<Value> {
    let Node { op, args: [left, right, _], .. } = b.graph()[x];
    let operands = match op {
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv => [single(b, left)?, single(b, right)?],
        Op::FSqrt => [single(b, left)?, Value::NONE],
        // Arithmetic has already quieted any NaN.
        Op::FloatToFloat => {
            let is_quiet = matches!(
                b.graph().op(left),
                Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FSqrt | Op::FloatToFloat
            );
            return is_quiet.then_some(left);
        }
        _ => return None,
    };
    Some(b.emit(op, &operands))
}

pub(super) fn sign(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let inner = b.graph()[x];
    match (op, inner.op) {
        (Op::FNeg, _) => operand_of(b, x, op),
        (_, Op::FNeg | Op::FAbs | Op::FCopySign) => Some(b.emit(op, &[inner.args[0], y])),
        (Op::FCopySign, _) => {
            let is_negative = b.graph().signed_constant(y)? < 0;
            let magnitude = b.emit(Op::FAbs, &[x]);
            Some(if is_negative { b.emit(Op::FNeg, &[magnitude]) } else { magnitude })
        }
        _ => None,
    }
}
