//! Vectorizing of loops that work on neighbouring elements of arrays, each iteration by itself.
//!
//! The loop stays as it is. Before it comes one that does 16 bytes at a time, for as many iterations as are
//! sure to pass their bounds checks, and always leaves the last to the original:
//!
//! ```text
//! for i in start..limit { a[i] += x * b[i] }
//!
//! count = min(limit - start - 1, a.length - start, b.length - start), rounded down to whole vectors
//! for i in start..start + count, by 4 { a[i..i + 4] += x * b[i..i + 4] }
//! for i in start + count..limit { a[i] += x * b[i] }
//! ```
//!
//! Two arrays are the same or do not overlap. So accesses with the same index keep their order in each lane,
//! and others need only a test that their arrays differ.

use super::{Entered, warm_loops};
use crate::copy::{Copying, Rewrite};
use crate::function::Function;
use crate::relation::Orders;
use rustc_hash::FxHashMap;
use seaglass_ir::{
    Access, AliasClass, Block, Builder, ClassSet, Condition, Format, Graph, Lanes, Node, Odds, Op, Sign,
    Type, Value, Weight,
};
use std::ops::Range;

const VECTOR_BYTES: u32 = 16;
const LARGEST_BODY: usize = 64;
/// The least iterations for each entry of the loop that repay the tests before it.
const LEAST_TRIPS: f32 = 7.0;

/// How a value of the loop changes from one iteration to the next.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Invariant,
    /// It grows by one.
    Index,
    Lanes,
    /// In some way that only the original loop may depend on.
    Other,
}

struct Plan {
    header: Block,
    counter: Value,
    /// The operand of the loop's test that is not the counter.
    limit: Value,
    element_bytes: u32,
    shapes: FxHashMap<Value, Shape>,
    /// Pairs of arrays that must differ.
    distinct: Vec<[Value; 2]>,
}

/// By the node that stands for the counter's first value.
struct Vectorizer(FxHashMap<Value, Plan>);

pub(crate) fn vectorize(function: &mut Function) -> bool {
    let mut plans = FxHashMap::default();
    for each in warm_loops(function) {
        let is_long =
            function.frequencies.of(each.header) >= LEAST_TRIPS * function.frequencies.of(each.preheader);
        let Some(plan) = is_long.then(|| Plan::new(function, each)).flatten() else { continue };
        let graph = &mut *function.graph;
        let entry = graph[each.preheader].nodes.pop().expect("a block has a terminator");
        let args = [graph.operands(entry)[0], Value::NONE, Value::NONE];
        let start = graph.append(each.preheader, Node { op: Op::Refine, args, ..graph[plan.counter] });
        graph[each.preheader].nodes.push(entry);
        graph.operands_mut(entry)[0] = start;
        plans.insert(start, plan);
    }
    if plans.is_empty() {
        return false;
    }
    function.edited();
    function.copy(&mut Vectorizer(plans))
}

fn lanes(ty: Type, bytes: u32) -> Option<Lanes> {
    let all = [Lanes::I8, Lanes::I16, Lanes::I32, Lanes::I64, Lanes::F32, Lanes::F64];
    all.into_iter().find(|lanes| lanes.scalar() == ty && lanes.bytes() == bytes)
}

/// Lanes narrower than their scalars hold only the low bits, so they allow only what depends on no others.
fn vector_operation(op: Op, lanes: Lanes) -> Option<Op> {
    Some(match (op, lanes.bytes()) {
        (Op::Add | Op::FAdd, _) => Op::VAdd(lanes),
        (Op::Sub | Op::FSub, _) => Op::VSub(lanes),
        (Op::Mul | Op::FMul, 2..) if lanes != Lanes::I64 => Op::VMul(lanes),
        (Op::And, _) => Op::VAnd,
        (Op::Or, _) => Op::VOr,
        (Op::Xor, _) => Op::VXor,
        (Op::Shl, 4..) => Op::VShl(lanes),
        (Op::Shr(sign), 4..) => Op::VShr(lanes, sign),
        (Op::FDiv, _) => Op::VFDiv(lanes),
        (Op::FSqrt, _) => Op::VFSqrt(lanes),
        (Op::FNeg, _) => Op::VNeg(lanes),
        (Op::FAbs, _) => Op::VAbs(lanes),
        _ => return None,
    })
}

/// Which operands of a node become vectors with it.
fn vector_operands(graph: &Graph, node: Value) -> Range<usize> {
    match graph.op(node) {
        Op::Load(_) => 0..0,
        Op::Store(_) => 1..2,
        Op::Shl | Op::Shr(_) => 0..1,
        _ => 0..graph.operands(node).len(),
    }
}

/// The access, the array and the index of a load or a store, and the type of its value.
fn element(graph: &Graph, node: Value) -> Option<(Access, Value, Value, Type)> {
    match graph[node] {
        Node { op: Op::Load(access), ty, args: [array, index, _], .. } => {
            Some((access, array, index.present()?, ty))
        }
        Node { op: Op::Store(access), args: [array, value, index], .. } => {
            Some((access, array, index.present()?, graph.ty(value)))
        }
        _ => None,
    }
}

impl Plan {
    fn new(function: &Function, each: Entered) -> Option<Self> {
        let (graph, flow) = (&*function.graph, &*function.flow);
        let (&[header, latch], &[counter]) = (flow.blocks(each.id), &graph[each.header].params[..]) else {
            return None;
        };
        let (&exit, body) = graph[header].nodes.split_last()?;
        let counting = each.counter(graph, flow, counter)?;
        let counts_up = counting.step == 1 && counting.test.orders == Orders::of(Condition::Less);
        if !counts_up
            || graph.ty(counter) != Type::I32
            || graph[latch].nodes.len() > 1
            || body.len() > LARGEST_BODY
        {
            return None;
        }
        let limit = *graph.operands(graph[exit].args[0]).iter().find(|&&side| graph.home(side) != header)?;
        let store = body.iter().copied().find(|&node| matches!(graph.op(node), Op::Store(_)))?;
        let element_bytes = element(graph, store).map(|(access, _, _, ty)| access.bytes(ty))?;
        let shapes = [(counter, Shape::Index)].into_iter().collect();
        let mut plan = Self { header, counter, limit, element_bytes, shapes, distinct: Vec::new() };
        for &node in body {
            let shape = plan.examine(graph, node);
            if shape == Shape::Other && graph.op(node).is_required() {
                return None;
            }
            plan.shapes.insert(node, shape);
        }
        plan.find_hazards(graph, body).then_some(plan)
    }

    fn shape(&self, value: Value) -> Shape {
        self.shapes.get(&value).copied().unwrap_or(Shape::Invariant)
    }

    fn examine(&self, graph: &Graph, node: Value) -> Shape {
        use Shape::{Index, Invariant, Other};
        let Node { op, ty, .. } = graph[node];
        let operands: Vec<Shape> = graph.operands(node).iter().map(|&operand| self.shape(operand)).collect();
        let is_element = || {
            element(graph, node).is_some_and(|(access, array, _, ty)| {
                graph.ty(array) == Type::Ref
                    && { access.class }.is_mutable()
                    && access.trap.is_none()
                    && 1 << access.scale == self.element_bytes
                    && lanes(ty, access.bytes(ty)).is_some_and(|lanes| lanes.bytes() == self.element_bytes)
            })
        };
        let is_constant_load = matches!(op, Op::Load(access) if { access.class } == AliasClass::IMMUTABLE && access.trap.is_none());
        match (op, &operands[..]) {
            (_, all) if (op.is_pure() || is_constant_load) && all.iter().all(|&shape| shape == Invariant) => {
                Invariant
            }
            (Op::Refine, [Index]) | (Op::Add, [Invariant, Index]) => Index,
            (Op::Add | Op::Sub | Op::CheckBounds(_), [Index, Invariant]) => Index,
            (Op::Load(_), [Invariant, Index])
            | (Op::Store(_), [Invariant, Invariant | Shape::Lanes, Index])
                if is_element() =>
            {
                Shape::Lanes
            }
            (_, all) if all.iter().any(|shape| matches!(shape, Index | Other)) => Other,
            (Op::Shl | Op::Shr(_), [_, count])
                if *count != Invariant || graph.ty(graph[node].args[1]) != Type::I32 =>
            {
                Other
            }
            _ => lanes(ty, self.element_bytes)
                .and_then(|lanes| vector_operation(op, lanes))
                .map_or(Other, |_| Shape::Lanes),
        }
    }

    /// Lists the arrays that must differ, and says whether they can.
    fn find_hazards(&mut self, graph: &Graph, body: &[Value]) -> bool {
        let accesses = || body.iter().filter_map(|&node| Some((node, element(graph, node)?)));
        for (_, (written, array, index, _)) in
            accesses().filter(|&(node, _)| matches!(graph.op(node), Op::Store(_)))
        {
            for (_, (access, other, other_index, _)) in
                accesses().filter(|(_, (access, ..))| { access.class } == { written.class })
            {
                let is_same_lane =
                    graph.unchecked(index) == graph.unchecked(other_index) && { access.offset } == {
                        written.offset
                    };
                if !is_same_lane && !self.distinct.contains(&[array, other]) {
                    self.distinct.push([array, other]);
                }
            }
        }
        self.distinct.iter().all(|&[first, second]| graph.unchecked(first) != graph.unchecked(second))
    }

    fn body<'a>(&self, graph: &'a Graph) -> &'a [Value] {
        graph[self.header].nodes.split_last().map_or(&[], |(_, body)| body)
    }

    /// The invariant values and the indices of the iteration in which the counter is `counter`.
    fn scalars(&self, copy: &mut Copying, counter: Value) -> FxHashMap<Value, Value> {
        let source = copy.source;
        let mut values: FxHashMap<_, _> = [(self.counter, counter)].into_iter().collect();
        for &node in self.body(source) {
            if matches!(self.shape(node), Shape::Invariant | Shape::Index)
                && copy.uses.is_needed(source, node)
            {
                let operands: Vec<_> =
                    source.operands(node).iter().map(|&operand| current(copy, &values, operand)).collect();
                let op = source.op(node);
                values.insert(
                    node,
                    if op.passes_through() {
                        operands[0]
                    } else {
                        copy.b.emit_as(op, source.ty(node), &operands)
                    },
                );
            }
        }
        values
    }

    /// How many iterations the vectors may do: a 64-bit number, which may be negative.
    fn count(&self, copy: &mut Copying, start: Value) -> Value {
        let (source, first) = (copy.source, self.scalars(copy, start));
        let distance = |b: &mut Builder, sign, ends: [Value; 2]| {
            let ends = ends.map(|end| b.emit(Op::Extend(sign), &[end]));
            b.emit(Op::Sub, &ends)
        };
        let limit = copy.value(self.limit);
        let all = distance(copy.b, Sign::Signed, [limit, start]);
        let mut count = copy.b.with_constant(Op::Sub, all, 1);
        for &check in self.body(source).iter().filter(|&&node| matches!(source.op(node), Op::CheckBounds(_)))
        {
            let [index, length] = [0, 1].map(|place| current(copy, &first, source[check].args[place]));
            let room = distance(copy.b, Sign::Unsigned, [length, index]);
            let is_less = copy.b.compare(Condition::Less, room, count);
            count = copy.b.select(is_less, room, count);
        }
        for pair in &self.distinct {
            let [one, other] = pair.map(|array| current(copy, &first, array));
            let (is_same, none) = (copy.b.compare(Condition::Equal, one, other), copy.b.i64(0));
            count = copy.b.select(is_same, none, count);
        }
        copy.b.with_constant(Op::And, count, u64::from(VECTOR_BYTES / self.element_bytes).wrapping_neg())
    }

    /// Makes the vectors of invariant operands before the loop, whose body then finds them.
    fn splat_invariants(&self, copy: &mut Copying, start: Value) {
        let (source, values) = (copy.source, self.scalars(copy, start));
        for &node in self.body(source) {
            if self.shape(node) == Shape::Lanes && copy.uses.is_needed(source, node) {
                for &operand in &source.operands(node)[vector_operands(source, node)] {
                    if self.shape(operand) == Shape::Invariant {
                        let scalar = current(copy, &values, operand);
                        self.as_vector(copy.b, scalar);
                    }
                }
            }
        }
    }

    fn lanes_of(&self, ty: Type) -> Lanes {
        lanes(ty, self.element_bytes).expect("the plan has checked it")
    }

    fn as_vector(&self, b: &mut Builder, value: Value) -> Value {
        if b.ty(value).is_vector() { value } else { b.emit(Op::VSplat(self.lanes_of(b.ty(value))), &[value]) }
    }

    fn emit_body(&self, copy: &mut Copying, counter: Value) {
        let (source, mut values) = (copy.source, self.scalars(copy, counter));
        for &node in self.body(source) {
            if self.shape(node) != Shape::Lanes || !copy.uses.is_needed(source, node) {
                continue;
            }
            copy.b.set_position(source[node].position);
            let mut operands: Vec<_> =
                source.operands(node).iter().map(|&operand| current(copy, &values, operand)).collect();
            for operand in &mut operands[vector_operands(source, node)] {
                *operand = self.as_vector(copy.b, *operand);
            }
            let (op, ty) = match source.op(node) {
                Op::Load(access) => (Op::Load(access.with_format(Format::Whole)), Type::V128),
                Op::Store(access) => (Op::Store(access.with_format(Format::Whole)), Type::Void),
                op => (
                    vector_operation(op, self.lanes_of(source.ty(node))).expect("the plan has checked it"),
                    Type::V128,
                ),
            };
            values.insert(node, copy.b.emit_as(op, ty, &operands));
        }
    }
}

/// What stands for a value of the loop, or for one from before it.
fn current(copy: &mut Copying, values: &FxHashMap<Value, Value>, value: Value) -> Value {
    values.get(&value).copied().unwrap_or_else(|| copy.value(value))
}

impl Rewrite for Vectorizer {
    fn node(&mut self, copy: &mut Copying, node: Value) -> Option<Value> {
        let plan = self.0.get(&node)?;
        let (start, done) = (copy.value(copy.source[node].args[0]), copy.b.new_block(&[Type::I32]));
        let count = plan.count(copy, start);
        let is_too_few = copy.b.with_constant(Op::Compare(Condition::LessOrEqual), count, 0);
        copy.b.jump_if(is_too_few, Odds(Weight(1), Weight(15)), done, &[start]);
        let count = copy.b.emit(Op::Wrap, &[count]);
        let end = copy.b.emit(Op::Add, &[start, count]);
        plan.splat_invariants(copy, start);
        let (header, counter) = copy.b.start_loop(&[start], [], ClassSet::ALL);
        plan.emit_body(copy, counter[0]);
        let next = copy.b.with_constant(Op::Add, counter[0], (VECTOR_BYTES / plan.element_bytes).into());
        let goes_on = copy.b.compare(Condition::Less, next, end);
        copy.b.jump_if(goes_on, Odds(Weight(15), Weight(1)), header, &[next]);
        copy.b.jump(done, &[end]);
        Some(copy.b.bind(done)[0])
    }
}
