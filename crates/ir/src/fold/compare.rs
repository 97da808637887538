//! Comparisons and selects.

use super::{access, bits, operands_of, with_constant};
use crate::Condition::{
    self, Above, AboveOrEqual, Below, BelowOrEqual, Equal, Greater, GreaterOrEqual, Less, LessOrEqual,
    NotEqual,
};
use crate::evaluate::holds;
use crate::{Builder, FloatCondition, Node, Op, Sign, Type, Value};

fn truth(b: &mut Builder, is_true: bool) -> Option<Value> {
    Some(b.i32(is_true.into()))
}

fn unsigned(condition: Condition) -> Condition {
    match condition {
        Less => Below,
        LessOrEqual => BelowOrEqual,
        Greater => Above,
        GreaterOrEqual => AboveOrEqual,
        _ => condition,
    }
}

/// The comparison that holds exactly when this one does not, if there is one.
pub(super) fn opposite(b: &mut Builder, comparison: Value) -> Option<Value> {
    let Node { op, args, .. } = b.graph()[comparison];
    let op = match op {
        Op::Compare(condition) => Op::Compare(condition.negated()),
        Op::FCompare(FloatCondition::Equal) => Op::FCompare(FloatCondition::NotEqual),
        Op::FCompare(FloatCondition::NotEqual) => Op::FCompare(FloatCondition::Equal),
        _ => return None,
    };
    Some(b.emit(op, &args))
}

pub(super) fn compare(b: &mut Builder, condition: Condition, x: Value, y: Value) -> Option<Value> {
    if x == y {
        return truth(b, holds(condition, 64, 0, 0));
    }
    match (b.graph().constant(x), b.graph().constant(y)) {
        (Some(_), None) => Some(b.compare(condition.swapped(), y, x)),
        (_, Some(0)) if access::is_not_null(b, x) && matches!(condition, Equal | NotEqual) => {
            truth(b, condition == NotEqual)
        }
        _ if b.ty(x) == Type::Ref => None,
        _ if b.ty(x) == Type::Tagged => untagged(b, condition, x, y),
        (_, Some(c)) if matches!(condition, Equal | NotEqual) => {
            equality(b, condition, x, c).or_else(|| narrowed(b, condition, x, y))
        }
        (_, Some(c)) => ordering(b, condition, x, c).or_else(|| narrowed(b, condition, x, y)),
        _ => narrowed(b, condition, x, y),
    }
}

/// A sum with a constant overflows past a bound, which ranges may settle. Small operands never overflow.
pub(super) fn overflows(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    let (left, right) = (bits::possible(b.graph(), x), bits::possible(b.graph(), y));
    let greatest = match op {
        Op::AddOverflows => left + right,
        Op::SubOverflows => left.max(right),
        _ => left * right,
    };
    if greatest <= i32::MAX as u64 {
        return truth(b, false);
    }
    let constant = b.graph().signed_constant(y).filter(|_| op != Op::MulOverflows)?;
    let added = if op == Op::AddOverflows { constant } else { -constant };
    let (condition, limit) = if added < 0 { (Less, i32::MIN) } else { (Greater, i32::MAX) };
    Some(b.with_constant(Op::Compare(condition), x, (i64::from(limit) - added) as u64))
}

/// Compares what two tagged values were made from.
fn untagged(b: &mut Builder, condition: Condition, x: Value, y: Value) -> Option<Value> {
    let Node { op: op @ (Op::Tag | Op::Bitcast), args: [left, ..], .. } = b.graph()[x] else { return None };
    let right = match b.graph().constant(y) {
        Some(bits) if bits > b.ty(left).mask() => return truth(b, condition == NotEqual),
        Some(bits) => b.constant(b.ty(left), bits),
        None => operands_of(b, y, op)?.0,
    };
    Some(b.compare(condition, left, right))
}

fn equality(b: &mut Builder, condition: Condition, x: Value, c: u64) -> Option<Value> {
    let (possible, node) = (bits::possible(b.graph(), x), b.graph()[x]);
    if c & !possible != 0 {
        return truth(b, condition == NotEqual);
    }
    if c == possible && c.is_power_of_two() {
        return Some(b.with_constant(Op::Compare(condition.negated()), x, 0));
    }
    match (node.op, with_constant(b.graph(), x)) {
        _ if c != 0 => None,
        (Op::Sub | Op::Xor, _) => Some(b.compare(condition, node.args[0], node.args[1])),
        _ if possible == 1 && node.ty == Type::I32 && condition == NotEqual => Some(x),
        (_, Some((Op::Shr(_), inner, count))) if count == u64::from(node.ty.bits() - 1) => Some(
            b.with_constant(Op::Compare(if condition == Equal { GreaterOrEqual } else { Less }), inner, 0),
        ),
        _ if condition == Equal => opposite(b, x),
        _ => None,
    }
}

fn ordering(b: &mut Builder, condition: Condition, x: Value, c: u64) -> Option<Value> {
    let (ty, possible) = (b.ty(x), bits::possible(b.graph(), x));
    let sign_bit = 1 << (ty.bits() - 1);
    let (least, greatest) = if condition == unsigned(condition) {
        (0, possible)
    } else {
        (possible & sign_bit, possible & !sign_bit)
    };
    let at_least = holds(condition, ty.bits(), least, c);
    if at_least == holds(condition, ty.bits(), greatest, c) {
        return truth(b, at_least);
    }
    let against_zero = match (condition, c) {
        (Below, 1) | (BelowOrEqual, 0) => Equal,
        (AboveOrEqual, 1) | (Above, 0) => NotEqual,
        (Greater, _) if c == ty.mask() => GreaterOrEqual,
        (LessOrEqual, _) if c == ty.mask() => Less,
        _ => return None,
    };
    Some(b.with_constant(Op::Compare(against_zero), x, 0))
}

/// Compares in 32 bits what was extended from them.
fn narrowed(b: &mut Builder, condition: Condition, x: Value, y: Value) -> Option<Value> {
    let Node { op: op @ Op::Extend(sign), args: [left, ..], .. } = b.graph()[x] else { return None };
    let right = match (b.graph().signed_constant(y), sign) {
        (Some(c), Sign::Signed) => b.i32(i32::try_from(c).ok()? as u32),
        (Some(c), Sign::Unsigned) => b.i32(u32::try_from(c).ok()?),
        (None, _) => operands_of(b, y, op)?.0,
    };
    Some(b.compare(if sign == Sign::Signed { condition } else { unsigned(condition) }, left, right))
}

pub(super) fn select(b: &mut Builder, yes: Value, no: Value, condition: Value) -> Option<Value> {
    // Such a select is there for when the processor has guessed a branch wrongly.
    let clamps_index = matches!(b.graph().op(yes), Op::CheckBounds(_)) && !b.graph().is_floating(condition);
    if clamps_index {
        return None;
    }
    if yes == no {
        return Some(yes);
    }
    if let Some(is_true) = b.known(condition) {
        // A select may be what makes a reference safe to load from, and that must stay below the branch.
        let chosen = if is_true { yes } else { no };
        let is_guard =
            b.ty(chosen) == Type::Ref && ![chosen, condition].iter().any(|&v| b.graph().is_floating(v));
        return Some(if is_guard { b.emit(Op::Refine, &[chosen]) } else { chosen });
    }
    let (bare, same) = b.bare_condition(condition);
    if bare != condition {
        return Some(if same { b.select(bare, yes, no) } else { b.select(bare, no, yes) });
    }
    let (ty, test) = (b.ty(yes), b.graph()[condition]);
    let compares_arms = test.args[..2] == [yes, no] || test.args[..2] == [no, yes];
    let flag = match (b.graph().constant(yes), b.graph().constant(no), test.op) {
        (.., Op::Compare(Equal)) if compares_arms => return Some(no),
        (.., Op::Compare(NotEqual)) if compares_arms => return Some(yes),
        _ if !ty.is_integer() => return None,
        (Some(1), Some(0), _) => b.with_constant(Op::Compare(NotEqual), condition, 0),
        (Some(0), Some(1), _) => b.is_zero(condition),
        _ => return None,
    };
    Some(if ty == Type::I64 { b.emit(Op::Extend(Sign::Unsigned), &[flag]) } else { flag })
}
