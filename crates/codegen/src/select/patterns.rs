//! Shapes in the graph that every target looks for.

use super::Selector;
use crate::isa::Isa;
use seaglass_ir::{Access, Condition, Format, Graph, Node, Op, Sign, Type, Value};

/// How many comparisons with zero, one of another, are seen through.
const MOST_NEGATIONS: usize = 4;
/// The most runs of equal entries in a switch that is done by comparisons.
const MOST_RUNS: usize = 4;

impl<I: Isa> Selector<'_, I> {
    /// The operands of `value`, if it is an `op` that the node being selected may swallow.
    #[inline]
    pub fn covered(&self, value: Value, op: Op) -> Option<[Value; 2]> {
        let Node { op: found, args: [first, second, _], .. } = self.graph[value];
        (found == op && self.can_cover(value)).then_some([first, second])
    }

    /// `x`, if `value` is a covered `x op constant`.
    pub fn without(&self, value: Value, op: Op, constant: i64) -> Option<Value> {
        self.covered(value, op)
            .filter(|&[_, b]| self.graph.signed_constant(b) == Some(constant))
            .map(|[a, _]| a)
    }

    /// `x`, if `value` is a covered `constant op x`.
    pub fn applied_to(&self, value: Value, constant: i64, op: Op) -> Option<Value> {
        self.covered(value, op)
            .filter(|&[a, _]| self.graph.signed_constant(a) == Some(constant))
            .map(|[_, b]| b)
    }

    /// The value to read for an instruction that ignores the upper half of a 32-bit operand.
    #[inline]
    pub fn low_half(&self, value: Value) -> Value {
        let Node { op, args: [wide, ..], .. } = self.graph[value];
        if matches!(op, Op::Wrap) { wide } else { value }
    }

    /// The value to read for a count that the machine takes modulo `bits`.
    pub fn shift_count(&self, count: Value, bits: u8) -> Value {
        let (count, needed) = (self.low_half(count), u64::from(bits) - 1);
        match self.graph[count] {
            Node { op: Op::And, args: [unmasked, mask, _], .. }
                if self.graph.constant(mask).is_some_and(|mask| mask & needed == needed) =>
            {
                self.low_half(unmasked)
            }
            _ => count,
        }
    }

    /// Moves what it can of an index into the scale and the displacement.
    pub fn split_index(&self, mut index: Value, mut scale: u8, mut offset: i32) -> (Option<Value>, u8, i32) {
        let graph = self.graph;
        if let Some(offset) = graph.constant(index).and_then(|bits| displaced(offset, bits as i64, scale)) {
            return (None, 0, offset);
        }
        let is_wide = graph.ty(index) == Type::I64;
        let fits = |exact: u64| exact <= u32::MAX.into();
        if let Some([rest, constant]) = self.covered(index, Op::Add)
            && let Some(constant) = graph.constant(constant)
            && (is_wide || fits(upper_bound(graph, rest, 2) + constant))
            && let Some(sum) = displaced(offset, constant as i64, scale)
        {
            (index, offset) = (rest, sum);
        }
        if let Some([rest, count]) = self.covered(index, Op::Shl)
            && let Some(count @ 1..=3) = graph.constant(count)
            && scale + count as u8 <= 3
            && (is_wide || fits(upper_bound(graph, rest, 1) << count))
        {
            (index, scale) = (rest, scale + count as u8);
        }
        (Some(index), scale, offset)
    }

    /// Whether making a comparison here keeps no more values alive than using its truth value would.
    pub fn can_repeat(&self, value: Value) -> bool {
        let Node { op, args: [_, right, _], .. } = self.graph[value];
        let is_near = self.graph.home(value) == self.block();
        match op {
            Op::Compare(_) => is_near || self.graph.constant(right).is_some(),
            Op::FCompare(_) | Op::VAnyTrue | Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => {
                is_near
            }
            Op::VAllTrue(_) => self.can_cover(value),
            _ => false,
        }
    }

    /// The comparison that `node` only compares with zero, or else `node`; whether `node` is its opposite;
    /// and whether all the way to it is covered.
    pub fn without_negations(&self, mut node: Value) -> (Value, bool, bool) {
        let (mut is_negated, mut is_covered) = (false, true);
        for _ in 0..MOST_NEGATIONS {
            let Node { op, args: [a, b, _], .. } = self.graph[node];
            let Op::Compare(condition @ (Condition::Equal | Condition::NotEqual)) = op else { break };
            if self.graph.constant(b) != Some(0) || !self.can_repeat(a) {
                break;
            }
            is_negated ^= condition == Condition::Equal;
            (node, is_covered) = (a, is_covered && self.can_cover(a));
        }
        (node, is_negated, is_covered)
    }
}

/// A number that a 32-bit value cannot exceed, unsigned. Looks at no more than `depth` nodes in a row.
pub fn upper_bound(graph: &Graph, value: Value, depth: u32) -> u64 {
    const ANY: u64 = u32::MAX as u64;
    let Node { op, args: [a, b, _], .. } = graph[value];
    let bound = |operand| upper_bound(graph, operand, depth - 1);
    let unless_wrapped = |exact: u64| exact.min(ANY);
    match op {
        Op::Const(bits) => bits.0,
        Op::Load(Access { format: Format::U8, .. }) => u8::MAX.into(),
        Op::Load(Access { format: Format::U16, .. }) => u16::MAX.into(),
        Op::Compare(_) => 1,
        _ if depth == 0 => ANY,
        Op::And => graph.constant(b).unwrap_or(ANY),
        Op::Shr(Sign::Unsigned) => ANY >> graph.constant(b).map_or(0, |count| count % 32),
        Op::Shl => graph.constant(b).map_or(ANY, |count| unless_wrapped(bound(a) << (count % 32))),
        _ => ANY,
    }
}

/// `displacement + (constant << scale)`, if an instruction can hold that.
fn displaced(displacement: i32, constant: i64, scale: u8) -> Option<i32> {
    constant.checked_mul(1 << scale)?.checked_add(displacement.into())?.try_into().ok()
}

/// The runs of equal entries in a switch's table. Each is an index that it ends before, and a successor.
#[derive(Clone, Copy, Debug)]
pub struct Runs {
    runs: [(u16, u8); MOST_RUNS],
    count: u8,
}

impl Runs {
    /// If there are so few that comparisons beat an indirect jump.
    pub fn of(entries: &[u32]) -> Option<Self> {
        let (mut runs, mut count, mut end) = ([(0, 0); MOST_RUNS], 0, 0);
        for run in entries.chunk_by(|a, b| a == b) {
            end += run.len();
            *runs.get_mut(count)? = (end.try_into().ok()?, run[0].try_into().ok()?);
            count += 1;
        }
        Some(Self { runs, count: count as u8 })
    }

    /// The last one is the default, which has no end.
    pub fn as_slice(&self) -> &[(u16, u8)] {
        &self.runs[..self.count.into()]
    }
}
