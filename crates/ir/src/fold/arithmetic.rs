//! Sums, differences and products.

use super::{bitwise, negate, operands_of, with_constant};
use crate::{Builder, Op, Value};

/// `y`, if the value is `0 - y`.
fn negated(b: &Builder, value: Value) -> Option<Value> {
    operands_of(b, value, Op::Sub).filter(|&(left, _)| b.graph().constant(left) == Some(0)).map(|(_, y)| y)
}

fn subtract_from(b: &mut Builder, constant: u64, value: Value) -> Value {
    let constant = b.constant(b.ty(value), constant);
    b.emit(Op::Sub, &[constant, value])
}

pub(super) fn add(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    if let Some(c) = b.graph().constant(y) {
        if c == 0 {
            return Some(x);
        }
        if let Some((Op::Add, inner, d)) = with_constant(b.graph(), x) {
            return Some(b.with_constant(Op::Add, inner, c.wrapping_add(d)));
        }
        let (minuend, subtrahend) = operands_of(b, x, Op::Sub)?;
        let d = b.graph().constant(minuend)?;
        return Some(subtract_from(b, c.wrapping_add(d), subtrahend));
    }
    for (x, y) in [(x, y), (y, x)] {
        match operands_of(b, y, Op::Sub) {
            Some((minuend, subtrahend)) if subtrahend == x => return Some(minuend),
            Some((minuend, subtrahend)) if b.graph().constant(minuend) == Some(0) => {
                return Some(b.emit(Op::Sub, &[x, subtrahend]));
            }
            _ => {}
        }
    }
    bitwise::constant_rotation(b, x, y)
}

pub(super) fn sub(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    if let Some(c) = b.graph().constant(y) {
        return Some(b.with_constant(Op::Add, x, c.wrapping_neg()));
    }
    if x == y {
        return Some(b.zero(b.ty(x)));
    }
    match (operands_of(b, x, Op::Add), operands_of(b, y, Op::Add), operands_of(b, y, Op::Sub)) {
        (Some((left, right)), ..) if left == y => return Some(right),
        (Some((left, right)), ..) if right == y => return Some(left),
        (Some((left, first)), Some((other, second)), _) if left == other => {
            return Some(b.emit(Op::Sub, &[first, second]));
        }
        (_, Some((left, right)), _) if left == x => return Some(negate(b, right)),
        (.., Some((left, right))) if left == x => return Some(right),
        _ => {}
    }
    if let (Some(c), Some((Op::Add, inner, d))) = (b.graph().constant(x), with_constant(b.graph(), y)) {
        return Some(subtract_from(b, c.wrapping_sub(d), inner));
    }
    negated(b, y).map(|y| b.emit(Op::Add, &[x, y]))
}

pub(super) fn mul(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let c = b.graph().constant(y)?;
    Some(match with_constant(b.graph(), x) {
        _ if c == 0 => y,
        _ if c == b.ty(x).mask() => negate(b, x),
        _ if c.is_power_of_two() => b.with_constant(Op::Shl, x, c.ilog2().into()),
        Some((Op::Mul, inner, d)) => b.with_constant(Op::Mul, inner, c.wrapping_mul(d)),
        Some((Op::Shl, inner, count)) => {
            b.with_constant(Op::Mul, inner, c << (count as u32 % b.ty(x).bits()))
        }
        _ => return None,
    })
}
