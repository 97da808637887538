//! Shifts and rotations.

use super::{bits, with_constant};
use crate::Sign::{Signed, Unsigned};
use crate::{Builder, Node, Op, Value, Width};

/// An earlier value that is the same count modulo `width`, and has the same type.
pub(super) fn unmasked_count(b: &Builder, count: Value, width: u32) -> Option<Value> {
    let low = u64::from(width - 1);
    match with_constant(b.graph(), count)? {
        (Op::And, inner, mask) if mask & low == low => Some(inner),
        (Op::Add | Op::Or | Op::Xor, inner, c) if c & low == 0 => Some(inner),
        _ => None,
    }
}

pub(super) fn shift(b: &mut Builder, op: Op, x: Value, count: Value) -> Option<Value> {
    let (ty, width) = (b.ty(x), b.ty(x).bits());
    if b.graph().constant(x) == Some(0) {
        return Some(x);
    }
    let Some(given) = b.graph().constant(count) else {
        let bare = match b.graph()[count] {
            Node { op: Op::Extend(_) | Op::Wrap, args, .. } => args[0],
            _ => unmasked_count(b, count, width)?,
        };
        return Some(b.emit(op, &[x, bare]));
    };
    let c = given % u64::from(width);
    match op {
        _ if c == 0 => Some(x),
        Op::Rotl => Some(b.with_constant(Op::Rotr, x, u64::from(width) - c)),
        _ if c != given || b.ty(count) != ty => Some(b.with_constant(op, x, c)),
        _ => after_shift(b, op, x, c).or_else(|| by_known_bits(b, op, x, c)),
    }
}

/// Joins a constant shift with the one that made its operand.
fn after_shift(b: &mut Builder, op: Op, x: Value, count: u64) -> Option<Value> {
    let (ty, width) = (b.ty(x), u64::from(b.ty(x).bits()));
    let (earlier, inner, c) = with_constant(b.graph(), x)?;
    let (total, undoes, kept) = (count + c % width, count == c, width - count);
    Some(match (earlier, op) {
        (Op::Mul, Op::Shl) => b.with_constant(Op::Mul, inner, c << count),
        (Op::Shr(Signed), Op::Shr(Signed)) => b.with_constant(op, inner, total.min(width - 1)),
        (Op::Shr(Signed), Op::Shr(Unsigned)) if kept == 1 => b.with_constant(op, inner, count),
        _ if earlier == op && (total < width || op == Op::Rotr) => b.with_constant(op, inner, total),
        _ if earlier == op => b.zero(ty),
        // Wider masks than these take an instruction to make.
        (Op::Shl, Op::Shr(Unsigned)) if undoes && kept <= 32 => {
            b.with_constant(Op::And, inner, ty.mask() >> count)
        }
        (Op::Shr(_), Op::Shl) if undoes && count < 32 => b.with_constant(Op::And, inner, u64::MAX << count),
        (Op::Shl, Op::Shr(Signed)) if undoes => {
            let low = Width::ALL.iter().find(|low| u64::from(low.bits()) == kept)?;
            b.emit(Op::ExtendLow(*low), &[inner])
        }
        _ => return None,
    })
}

fn by_known_bits(b: &mut Builder, op: Op, x: Value, count: u64) -> Option<Value> {
    match op {
        Op::Shr(Signed) if bits::is_non_negative(b.graph(), x) => {
            Some(b.with_constant(Op::Shr(Unsigned), x, count))
        }
        Op::Shr(Unsigned) if bits::possible(b.graph(), x) >> count == 0 => Some(b.zero(b.ty(x))),
        Op::Shl => match with_constant(b.graph(), x)? {
            (Op::And, inner, mask) if !mask << count & b.ty(x).mask() == 0 => {
                Some(b.with_constant(op, inner, count))
            }
            _ => None,
        },
        _ => None,
    }
}
