//! Extensions, wraps, and conversions from integers.
//!
//! Go's compiler computes everything in 64 bits and wraps each address, so these rules matter most there.

use super::{bits, operand_of, with_constant};
use crate::{Builder, Graph, Node, Op, Sign, Type, Value, Width};

/// How many operations deep a wrap is pushed.
const NARROWING_REACH: u32 = 3;

pub(super) fn extend(b: &mut Builder, sign: Sign, x: Value) -> Option<Value> {
    match (sign, operand_of(b, x, Op::Wrap)) {
        (Sign::Signed, _) if bits::is_non_negative(b.graph(), x) => {
            Some(b.emit(Op::Extend(Sign::Unsigned), &[x]))
        }
        (Sign::Signed, Some(wide)) => Some(b.emit(Op::ExtendLow(Width::W32), &[wide])),
        (Sign::Unsigned, Some(wide)) => (bits::possible(b.graph(), wide) <= u32::MAX.into()).then_some(wide),
        _ => None,
    }
}

/// A number of low bits whose sign extension is the whole value.
fn signed_width(graph: &Graph, value: Value) -> u32 {
    let Node { op, ty, .. } = graph[value];
    match (op, with_constant(graph, value)) {
        (Op::ExtendLow(width), _) => width.bits(),
        (Op::Extend(Sign::Signed), _) => 32,
        (Op::Load(access), _) if access.format.is_signed() => 8 * access.bytes(ty),
        (Op::VExtract(lanes, _, Sign::Signed), _) => 8 * lanes.bytes(),
        (_, Some((Op::Shr(Sign::Signed), _, count))) => ty.bits() - count as u32 % ty.bits(),
        _ => 65 - bits::possible(graph, value).leading_zeros(),
    }
}

/// An earlier value, perhaps of the other integer type, that has the same low `width` bits.
pub(super) fn with_same_low_bits(graph: &Graph, value: Value, width: u32) -> Option<Value> {
    let (node, low) = (&graph[value], u64::MAX >> (64 - width));
    match (node.op, with_constant(graph, value)) {
        (Op::Extend(_), _) if width <= 32 => Some(node.args[0]),
        (Op::ExtendLow(kept), _) if width <= kept.bits() => Some(node.args[0]),
        (_, Some((Op::And, inner, mask))) if mask & low == low => Some(inner),
        (_, Some((Op::Add | Op::Or | Op::Xor, inner, c))) if c & low == 0 => Some(inner),
        _ => None,
    }
}

pub(super) fn extend_low(b: &mut Builder, width: Width, x: Value) -> Option<Value> {
    if signed_width(b.graph(), x) <= width.bits() {
        return Some(x);
    }
    match with_same_low_bits(b.graph(), x, width.bits())? {
        inner if b.ty(inner) == b.ty(x) => Some(b.emit(Op::ExtendLow(width), &[inner])),
        narrow => (width == Width::W32).then(|| b.emit(Op::Extend(Sign::Signed), &[narrow])),
    }
}

/// Whether the low half of a value can be computed from 32-bit values with no wrap at all.
fn narrows_freely(graph: &Graph, value: Value, reach: u32) -> bool {
    let Node { op, args: [x, y, _], .. } = graph[value];
    let narrows = |operand| narrows_freely(graph, operand, reach - 1);
    let is_short = || graph.ty(y) == Type::I64 && graph.constant(y).is_some_and(|count| count < 32);
    match op {
        Op::Const(_) | Op::Extend(_) => true,
        _ if reach == 0 => false,
        Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Select => narrows(x) && narrows(y),
        Op::Shl => is_short() && narrows(x),
        Op::Shr(sign) => is_short() && graph.op(x) == Op::Extend(sign),
        _ => false,
    }
}

pub(super) fn wrap(b: &mut Builder, x: Value) -> Option<Value> {
    if let Some(inner) = with_same_low_bits(b.graph(), x, 32) {
        return Some(if b.ty(inner) == Type::I32 { inner } else { b.emit(Op::Wrap, &[inner]) });
    }
    let Node { op, args: [left, right, condition], .. } = b.graph()[x];
    (right != Value::NONE && narrows_freely(b.graph(), x, NARROWING_REACH)).then(|| {
        let [left, right] = [left, right].map(|wide| b.emit(Op::Wrap, &[wide]));
        b.emit(op, &[left, right, condition])
    })
}

/// Processors convert from signed integers most cheaply.
pub(super) fn int_to_float(b: &mut Builder, sign: Sign, ty: Type, x: Value) -> Option<Value> {
    let x = match sign {
        Sign::Signed => operand_of(b, x, Op::Extend(Sign::Signed))?,
        Sign::Unsigned => bits::is_non_negative(b.graph(), x).then_some(x)?,
    };
    Some(b.emit_as(Op::IntToFloat(Sign::Signed), ty, &[x]))
}

pub(super) fn bitcast(b: &mut Builder, ty: Type, x: Value) -> Option<Value> {
    let tagged = b.graph().unchecked(x);
    if let Some(reference) = operand_of(b, tagged, Op::Tag) {
        let bits = b.emit_as(Op::Bitcast, Type::I32, &[reference]);
        return Some(b.emit(Op::Extend(Sign::Unsigned), &[bits]));
    }
    operand_of(b, x, Op::Bitcast).filter(|&original| b.ty(original) == ty)
}

pub(super) fn untag(b: &mut Builder, x: Value) -> Option<Value> {
    let tagged = b.graph().unchecked(x);
    let reference = operand_of(b, tagged, Op::Tag)?;
    Some(if tagged == x { reference } else { b.emit(Op::Refine, &[reference]) })
}
