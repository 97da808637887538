//! Addresses, stored values and checks.
//!
//! An address is only ever rewritten to the same 64-bit sum. In particular, arithmetic moves out of a
//! 32-bit index only if it cannot wrap.

use super::{bits, convert, operand_of, with_constant};
use crate::{Access, Builder, Format, Op, Sign, Trap, Type, Value};

const MOST_SCALE: u64 = 3;

/// The access with `amount << scale` more in its offset, if that fits.
fn displaced(access: Access, amount: i64, scale: u8) -> Option<Access> {
    let offset = amount.checked_mul(1 << scale)?.checked_add(access.offset.into())?;
    Some(Access { offset: offset.try_into().ok()?, ..access })
}

/// The same address with one operation less, as access, base and index.
fn simpler_address(b: &Builder, access: Access, base: Value, index: Value) -> Option<(Access, Value, Value)> {
    let graph = b.graph();
    if let Some((Op::Add, inner, c)) = with_constant(graph, base)
        && let Some(access) = displaced(access, c as i64, 0)
    {
        return Some((access, inner, index));
    }
    if let Some(c) = graph.constant(index.present()?) {
        return Some((displaced(access, c as i64, access.scale)?.with_scale(0), base, Value::NONE));
    }
    if let Some(narrow) = operand_of(b, index, Op::Extend(Sign::Unsigned)) {
        return Some((access, base, narrow));
    }
    let (op, inner, c) = with_constant(graph, index)?;
    let is_at_most = |limit: u64| b.ty(index) == Type::I64 || bits::possible(graph, inner) <= limit;
    let access = match op {
        Op::Add if is_at_most(b.ty(index).mask() - c) => displaced(access, c as i64, access.scale)?,
        Op::Or if bits::possible(graph, inner) & c == 0 => displaced(access, c as i64, access.scale)?,
        Op::Shl if access.scale == 0 && c <= MOST_SCALE && is_at_most(u64::from(u32::MAX) >> c) => {
            access.with_scale(c as u8)
        }
        _ => return None,
    };
    Some((access, base, inner))
}

pub(super) fn load(b: &mut Builder, access: Access, ty: Type, base: Value, index: Value) -> Option<Value> {
    let (access, base, index) = simpler_address(b, access, base, index)?;
    Some(b.load_indexed(ty, access, base, index))
}

pub(super) fn store(
    b: &mut Builder,
    access: Access,
    base: Value,
    value: Value,
    index: Value,
) -> Option<Value> {
    if let Some((access, base, index)) = simpler_address(b, access, base, index) {
        return Some(b.emit(Op::Store(access), &[base, value, index]));
    }
    let bytes = (access.format != Format::Whole).then(|| access.bytes(b.ty(value)))?;
    let value = convert::with_same_low_bits(b.graph(), value, 8 * bytes)?;
    let access = if bytes == b.ty(value).bytes() { access.with_format(Format::Whole) } else { access };
    Some(b.emit(Op::Store(access), &[base, value, index]))
}

/// Changes as its store does, so that the two keep the same operands.
pub(super) fn write_barrier(
    b: &mut Builder,
    access: Access,
    [base, value, index]: [Value; 3],
) -> Option<Value> {
    let (access, base, index) = simpler_address(b, access, base, index)?;
    Some(b.emit(Op::WriteBarrier(access), &[base, value, index]))
}

pub(super) fn is_not_null(b: &Builder, value: Value) -> bool {
    match b.graph().op(value) {
        Op::Const(bits) => ({ bits.0 }) != 0,
        Op::Allocate(_) | Op::AllocateArray(_) | Op::CheckNotNull(_) | Op::Context => true,
        Op::CheckCast(test) => !test.accepts_null,
        _ => false,
    }
}

fn fail(b: &mut Builder, trap: Trap, operand: Value) -> Option<Value> {
    b.trap(trap);
    Some(operand)
}

pub(super) fn check_not_null(b: &mut Builder, trap: Trap, x: Value) -> Option<Value> {
    if b.graph().constant(x) == Some(0) { fail(b, trap, x) } else { is_not_null(b, x).then_some(x) }
}

pub(super) fn check_bounds(b: &mut Builder, trap: Trap, index: Value, length: Value) -> Option<Value> {
    let graph = b.graph();
    if matches!(graph[index].op, Op::CheckBounds(_)) && graph[index].args[1] == length {
        return Some(index);
    }
    let length = graph.constant(length)?;
    // An array's check stays even if it must fail, since its failure may tell of its operands.
    if graph.constant(index).unwrap_or(0) >= length && trap != Trap::ArrayOutOfBounds {
        return fail(b, trap, index);
    }
    (bits::possible(graph, index) < length).then_some(index)
}
