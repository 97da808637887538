//! Removes the polls of innermost loops that soon end by themselves: those that walk through an array, and those
//! with few trips. So a collection waits for at most one pass through an array, in which only a cold path makes calls.

use super::{Counter, Entered, warm_loops};
use crate::edit::arguments;
use crate::function::Function;
use crate::relation::Term;
use seaglass_ir::{ClassSet, Condition, Graph, Node, Op, Type, Value};

const FEW_TRIPS: i64 = 1 << 16;

pub(crate) fn remove_polls(function: &mut Function) -> bool {
    let is_poll = |op| matches!(op, Op::Poll(..));
    if !(0..function.graph.value_count() as u32).any(|value| is_poll(function.graph.op(Value(value)))) {
        return false;
    }
    let mut changed = false;
    for each in warm_loops(function) {
        if function.flow[each.id].is_innermost && ends_soon(function, each) {
            let graph = &mut *function.graph;
            for &block in function.flow.blocks(each.id) {
                let mut nodes = std::mem::take(&mut graph[block].nodes);
                changed |= nodes.extract_if(.., |node| is_poll(graph.op(*node))).count() > 0;
                graph[block].nodes = nodes;
            }
        }
    }
    if changed {
        function.moved_nodes();
    }
    changed
}

fn ends_soon(function: &Function, each: Entered) -> bool {
    let (graph, flow) = (&*function.graph, &*function.flow);
    let mut warm = flow.blocks(each.id).iter().filter(|&&block| !function.frequencies.is_cold(block));
    let calls =
        warm.any(|&block| graph[block].nodes.iter().any(|&node| graph.op(node).writes() == ClassSet::ALL));
    let mut counters = graph[each.header].params.iter().filter_map(|&param| each.counter(graph, flow, param));
    !calls && (counters.any(has_few_trips) || walks_array(function, each))
}

fn has_few_trips(Counter { start, step, test }: Counter) -> bool {
    let (Term::Constant(start), Term::Constant(limit)) = (start, test.right) else { return false };
    let towards = if step > 0 { Condition::LessOrEqual } else { Condition::GreaterOrEqual };
    let is_small = |number: i64| (-FEW_TRIPS..=FEW_TRIPS).contains(&number);
    step != 0 && [start, step, limit].into_iter().all(is_small) && test.orders.implies(towards)
}

/// Whether every iteration accesses an element further on than the last did. That index has been checked.
fn walks_array(function: &Function, each: Entered) -> bool {
    let (graph, flow) = (&*function.graph, &*function.flow);
    let Some(latch) = each.latch else { return false };
    let is_invariant = |value: Value| !flow.contains(each.id, graph.home(value));
    let advances = |param: Value| {
        let Op::Param(place) = graph.op(param) else { return false };
        graph.home(param) == each.header && {
            let Node { op, args: [previous, step, _], .. } = graph[arguments(graph, latch)[place as usize]];
            op == Op::Add
                && graph.unchecked(previous) == param
                && graph.constant(step).is_some_and(|step| step != 0)
        }
    };
    let always = flow.blocks(each.id).iter().filter(|&&block| flow.dominators().dominates(block, latch));
    let mut indices = always.flat_map(|&block| &graph[block].nodes).filter_map(|&node| index(graph, node));
    indices.any(|index| match graph[index] {
        Node { op: Op::Add, args: [left, right, _], .. } => [(left, right), (right, left)]
            .into_iter()
            .any(|(moving, offset)| advances(graph.unchecked(moving)) && is_invariant(offset)),
        _ => advances(index),
    })
}

fn index(graph: &Graph, node: Value) -> Option<Value> {
    let (array, index) = match graph[node] {
        Node { op: Op::Load(_), args: [array, index, _], .. } => (array, index),
        Node { op: Op::Store(_), args: [array, _, index], .. } => (array, index),
        _ => return None,
    };
    index.present().filter(|_| graph.ty(array) == Type::Ref).map(|index| graph.unchecked(index))
}
