//! Folding: the rules that the builder tries on every node before it makes one.
//!
//! The contract, for every rule:
//!
//! - It gives a value that the node itself could have had, or `None` to have the node made. For a node
//!   without a result, any `Some` means that nothing more is to be emitted.
//! - It never makes a constant of a result that targets may disagree on, and never drops arithmetic that
//!   would quiet a NaN.
//! - It looks a fixed distance into its operands, which are folded already. What it emits is folded in
//!   turn, down to [`MOST_DEPTH`]. So a node costs constant time, whatever the input.
//! - It does not know who else uses an operand, so its result must be no dearer even if the operand stays.
//!   Division by a constant is the one rule that makes more of less.
//! - It drops a check only for a reason that holds wherever the operands are defined, never for a branch
//!   above it: what the check protects may be hoisted as far as its operands allow.
//!
//! Rules leave these forms, which later rules, passes and selection may count on for speed but not for
//! correctness: a constant is on the right; one is added, never subtracted; a constant count is in range
//! and has the type of what it shifts; a constant rotation goes right.

mod access;
mod arithmetic;
mod bits;
mod bitwise;
mod compare;
mod convert;
mod division;
mod float;
mod shift;
mod vector;

pub use bits::possible as possible_bits;

use crate::{Builder, Effect, Evaluated, Graph, Node, Op, Type, Value, evaluate};

/// How many rules may be running, each for a node that the one before emits.
pub(crate) const MOST_DEPTH: u8 = 8;

#[inline]
pub(crate) fn fold(b: &mut Builder, op: Op, ty: Type, args: [Value; 3]) -> Option<Value> {
    let [x, y, z] = args;
    if b.graph().is_floating(x.present()?)
        && let Some(value) = constant(b, op, ty, args)
    {
        return Some(value);
    }
    match op {
        Op::Add => arithmetic::add(b, x, y),
        Op::Sub => arithmetic::sub(b, x, y),
        Op::Mul => arithmetic::mul(b, x, y),
        Op::Div(sign) => division::quotient(b, sign, x, y),
        Op::Rem(sign) => division::remainder(b, sign, x, y),
        Op::And => bitwise::and(b, x, y),
        Op::Or => bitwise::or(b, x, y),
        Op::Xor => bitwise::xor(b, x, y),
        Op::Shl | Op::Shr(_) | Op::Rotl | Op::Rotr => shift::shift(b, op, x, y),
        Op::ByteSwap => operand_of(b, x, op),
        Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => compare::overflows(b, op, x, y),
        Op::Compare(condition) => compare::compare(b, condition, x, y),
        Op::Select => compare::select(b, x, y, z),
        Op::Extend(sign) => convert::extend(b, sign, x),
        Op::ExtendLow(width) => convert::extend_low(b, width, x),
        Op::Wrap => convert::wrap(b, x),
        Op::IntToFloat(sign) => convert::int_to_float(b, sign, ty, x),
        Op::Bitcast => convert::bitcast(b, ty, x),
        Op::Tag => operand_of(b, x, Op::Untag),
        Op::Untag => convert::untag(b, x),
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv => float::arithmetic(b, op, x, y),
        Op::FNeg | Op::FAbs | Op::FCopySign => float::sign(b, op, x, y),
        Op::FloatToFloat if ty == Type::F32 => float::narrow(b, x),
        Op::Load(access) => access::load(b, access, ty, x, y),
        Op::Store(access) => access::store(b, access, x, y, z),
        Op::WriteBarrier(access) => access::write_barrier(b, access, args),
        Op::CheckNotNull(trap) => access::check_not_null(b, trap, x),
        Op::CheckBounds(trap) => access::check_bounds(b, trap, x, y),
        Op::VExtract(lanes, lane, sign) => vector::extract(b, lanes, lane, sign, x),
        Op::VHalf(half) => vector::half(b, half, x),
        _ if ty.is_vector() => vector::vector(b, op, ty, args),
        _ => None,
    }
}

fn constant(b: &mut Builder, op: Op, ty: Type, args: [Value; 3]) -> Option<Value> {
    if !matches!(op.effect(), Effect::Pure | Effect::Commutative | Effect::Guarded) {
        return None;
    }
    let graph = b.graph();
    let bits = |arg: Value| match arg.present() {
        Some(arg) => graph.constant(arg).map(u128::from).or_else(|| graph.vector_constant(arg)),
        None => Some(0),
    };
    match evaluate(graph, op, ty, args[0], [bits(args[0])?, bits(args[1])?, bits(args[2])?]) {
        Evaluated::Exactly(bits) if ty.is_vector() => Some(b.vector_of(ty, bits)),
        Evaluated::Exactly(bits) => Some(b.constant(ty, bits as u64)),
        _ => None,
    }
}

/// The first operand of `value`, if its operation is `op`.
#[inline]
fn operand_of(b: &Builder, value: Value, op: Op) -> Option<Value> {
    operands_of(b, value, op).map(|(first, _)| first)
}

#[inline]
fn operands_of(b: &Builder, value: Value, op: Op) -> Option<(Value, Value)> {
    let node = &b.graph()[value];
    (node.op == op).then_some((node.args[0], node.args[1]))
}

/// The parts of a node whose second operand is a scalar constant.
#[inline]
fn with_constant(graph: &Graph, value: Value) -> Option<(Op, Value, u64)> {
    let Node { op, args: [left, right, _], .. } = graph[value];
    Some((op, left, graph.constant(right.present()?)?))
}

/// `0 - value`.
fn negate(b: &mut Builder, value: Value) -> Value {
    let zero = b.zero(b.ty(value));
    b.emit(Op::Sub, &[zero, value])
}
