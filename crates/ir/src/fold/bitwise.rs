//! `and`, `or` and `xor`, and the rotations and byte swaps that are written with them.

use super::{bits, compare, operands_of, with_constant};
use crate::Sign::{Signed, Unsigned};
use crate::{Builder, Graph, Op, Type, Value};

/// The operand of `value` that is not `known`, if its operation is `op` and `known` is one of them.
fn other_operand(b: &Builder, value: Value, op: Op, known: Value) -> Option<Value> {
    let (left, right) = operands_of(b, value, op)?;
    if left == known { Some(right) } else { (right == known).then_some(left) }
}

/// For `op` and its `dual`, which are `and` and `or` in some order: an operand that makes the other idle.
fn absorbing(b: &Builder, op: Op, dual: Op, x: Value, y: Value) -> Option<Value> {
    [(x, y), (y, x)].into_iter().find_map(|(x, y)| {
        let is_idle = x == y || other_operand(b, x, op, y).or(other_operand(b, y, dual, x)).is_some();
        is_idle.then_some(x)
    })
}

pub(super) fn and(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let Some(mask) = b.graph().constant(y) else { return absorbing(b, Op::And, Op::Or, x, y) };
    let (ty, possible, node) = (b.ty(x), bits::possible(b.graph(), x), b.graph()[x]);
    if possible & !mask == 0 {
        return Some(x);
    }
    if possible & mask == 0 {
        return Some(b.zero(ty));
    }
    let (inner, mask) = match (node.op, with_constant(b.graph(), x)) {
        (_, Some((Op::And, inner, other))) => (inner, mask & other),
        (_, Some((Op::Or | Op::Xor, inner, other))) if mask & other == 0 => (inner, mask),
        (_, Some((Op::Add, inner, other))) if mask.ilog2() < other.trailing_zeros() => (inner, mask),
        (Op::ExtendLow(width), _) if mask >> width.bits() == 0 => (node.args[0], mask),
        (_, Some((Op::Shr(Signed), inner, count))) if mask == ty.mask() >> (count as u32 % ty.bits()) => {
            return Some(b.with_constant(Op::Shr(Unsigned), inner, count));
        }
        _ if ty == Type::I64 && mask == u32::MAX.into() => {
            let low = b.emit(Op::Wrap, &[x]);
            return Some(b.emit(Op::Extend(Unsigned), &[low]));
        }
        _ => return None,
    };
    Some(b.with_constant(Op::And, inner, mask))
}

pub(super) fn or(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let Some(c) = b.graph().constant(y) else {
        return absorbing(b, Op::Or, Op::And, x, y)
            .or_else(|| constant_rotation(b, x, y))
            .or_else(|| variable_rotation(b, x, y))
            .or_else(|| byte_swap(b, x, y));
    };
    match with_constant(b.graph(), x) {
        _ if c == 0 => Some(x),
        Some((Op::Or, inner, other)) => Some(b.with_constant(Op::Or, inner, c | other)),
        Some((Op::And, inner, mask)) if mask | c == b.ty(x).mask() => Some(b.with_constant(Op::Or, inner, c)),
        _ => (bits::possible(b.graph(), x) & !c == 0).then_some(y),
    }
}

pub(super) fn xor(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    if x == y {
        return Some(b.zero(b.ty(x)));
    }
    match (b.graph().constant(y), with_constant(b.graph(), x)) {
        (Some(0), _) => Some(x),
        (Some(c), Some((Op::Xor, inner, other))) => Some(b.with_constant(Op::Xor, inner, c ^ other)),
        (Some(1), _) => compare::opposite(b, x),
        (Some(_), _) => None,
        (None, _) => other_operand(b, x, Op::Xor, y)
            .or(other_operand(b, y, Op::Xor, x))
            .or_else(|| constant_rotation(b, x, y)),
    }
}

/// The value and the left and right counts, if `x` and `y` shift one value both ways.
fn opposite_shifts(b: &Builder, x: Value, y: Value) -> Option<(Value, Value, Value)> {
    let (x, y) = if b.graph().op(x) == Op::Shl { (x, y) } else { (y, x) };
    let ((value, left), (other, right)) =
        (operands_of(b, x, Op::Shl)?, operands_of(b, y, Op::Shr(Unsigned))?);
    (value == other).then_some((value, left, right))
}

/// The parts share no bit, so `or`, `xor` and `add` all join them.
pub(super) fn constant_rotation(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let (value, left, right) = opposite_shifts(b, x, y)?;
    let width = u64::from(b.ty(value).bits());
    let is_whole = b.graph().constant(left)? % width + b.graph().constant(right)? % width == width;
    is_whole.then(|| b.emit(Op::Rotr, &[value, right]))
}

fn variable_rotation(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let (value, left, right) = opposite_shifts(b, x, y)?;
    let (op, count, _) =
        [(Op::Rotl, left, right), (Op::Rotr, right, left)].into_iter().find(|&(_, count, rest)| {
            operands_of(b, rest, Op::Sub).is_some_and(|(whole, part)| {
                part == count
                    && b.graph().constant(whole).is_some_and(|c| c % u64::from(b.ty(value).bits()) == 0)
            })
        })?;
    Some(b.emit(op, &[value, count]))
}

/// A value as bytes of another. Each byte of `picks` is 0 for a zero, or one more than a byte's index.
#[derive(Clone, Copy)]
struct Bytes {
    source: Value,
    picks: u64,
}

const IN_ORDER: u64 = 0x0807_0605_0403_0201;
/// Enough for a 64-bit swap as a balanced tree of shifted, masked bytes.
const SWAP_REACH: u32 = 5;

fn byte_swap(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let ty = b.ty(x);
    let bytes = joined_bytes(b.graph(), x, y, SWAP_REACH)?;
    (bytes.picks == IN_ORDER.swap_bytes() >> (64 - ty.bits())).then(|| b.emit(Op::ByteSwap, &[bytes.source]))
}

fn joined_bytes(graph: &Graph, x: Value, y: Value, reach: u32) -> Option<Bytes> {
    let (left, right) = (moved_bytes(graph, x, reach)?, moved_bytes(graph, y, reach)?);
    let mut pairs = left.picks.to_le_bytes().into_iter().zip(right.picks.to_le_bytes());
    let are_apart = left.source == right.source && pairs.all(|(left, right)| left == 0 || right == 0);
    are_apart.then_some(Bytes { picks: left.picks | right.picks, ..left })
}

/// `None` unless the value only moves and clears whole bytes.
fn moved_bytes(graph: &Graph, value: Value, reach: u32) -> Option<Bytes> {
    let (node, reach) = (&graph[value], reach.checked_sub(1)?);
    if node.op == Op::Or {
        return joined_bytes(graph, node.args[0], node.args[1], reach);
    }
    let ((op, inner, c), width) = (with_constant(graph, value)?, node.ty.bits());
    let moves_bytes = match op {
        Op::And => c.to_le_bytes().iter().all(|&byte| byte == 0 || byte == 0xff),
        Op::Shl | Op::Shr(Unsigned) | Op::Rotr => c % 8 == 0 && (1..width.into()).contains(&c),
        _ => false,
    };
    let whole = Bytes { source: inner, picks: IN_ORDER & node.ty.mask() };
    let Bytes { source, picks } = moves_bytes.then(|| moved_bytes(graph, inner, reach).unwrap_or(whole))?;
    let picks = match op {
        Op::And => picks & c,
        Op::Shl => picks << c,
        Op::Rotr => picks >> c | picks << (u64::from(width) - c),
        _ => picks >> c,
    };
    Some(Bytes { source, picks: picks & node.ty.mask() })
}
