//! Which bits of an integer may be set, from the few nodes above it.
//!
//! Nothing here comes from a check or a branch, so it holds wherever the value is defined, and also while
//! a processor speculates.

use crate::{Format, Graph, Node, Op, Sign, Value};

const REACH: u32 = 4;

/// The bits that may be set. As a number, this is also an upper bound.
#[inline]
pub fn possible(graph: &Graph, value: Value) -> u64 {
    within(graph, value, REACH)
}

pub(super) fn is_non_negative(graph: &Graph, value: Value) -> bool {
    possible(graph, value) <= graph.ty(value).mask() >> 1
}

/// Every bit of any number up to `bound`.
fn up_to(bound: u64) -> u64 {
    u64::MAX.checked_shr(bound.leading_zeros()).unwrap_or(0)
}

fn from_bit(lowest: u32) -> u64 {
    u64::MAX.checked_shl(lowest).unwrap_or(0)
}

fn within(graph: &Graph, value: Value, reach: u32) -> u64 {
    let Node { op, args, ty, .. } = graph[value];
    let of = |index: usize| within(graph, args[index], reach - 1);
    let count = || graph.constant(args[1]).map(|count| count as u32 % ty.bits());
    let bits = match op {
        Op::Const(bits) => bits.0,
        Op::Compare(_) | Op::FCompare(_) | Op::IsInstance(_) | Op::VAnyTrue | Op::VAllTrue(_) => 1,
        Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => 1,
        Op::Load(access) | Op::AtomicLoad(access) => match access.format {
            Format::U8 | Format::U16 | Format::U32 => !from_bit(8 * access.bytes(ty)),
            _ => u64::MAX,
        },
        Op::Clz | Op::Ctz | Op::Popcnt => up_to(ty.bits().into()),
        Op::VBitmask(lanes) => !from_bit(graph.ty(args[0]).bytes() / lanes.bytes()),
        Op::VExtract(lanes, _, Sign::Unsigned) => !from_bit(8 * lanes.bytes()),
        _ if reach == 0 => u64::MAX,
        Op::And => of(0) & of(1),
        Op::Or | Op::Xor | Op::Select => match of(0) {
            first if first == ty.mask() => first,
            first => first | of(1),
        },
        Op::Add => {
            let (left, right) = (of(0), of(1));
            up_to(left.saturating_add(right)) & from_bit((left | right).trailing_zeros())
        }
        Op::Mul => {
            let (left, right) = (of(0), of(1));
            up_to(left.saturating_mul(right)) & from_bit(left.trailing_zeros() + right.trailing_zeros())
        }
        Op::Shl => count().map_or(u64::MAX, |count| of(0) << count),
        Op::Shr(Sign::Unsigned) => count().map_or_else(|| up_to(of(0)), |count| of(0) >> count),
        Op::Rem(Sign::Unsigned) | Op::Div(Sign::Unsigned) => up_to(of(0)),
        Op::Extend(Sign::Unsigned) | Op::Wrap => of(0),
        Op::Bitcast if matches!(graph.op(args[0]), Op::Allocate(_) | Op::AllocateArray(_)) => !1,
        _ => u64::MAX,
    };
    bits & ty.mask()
}
