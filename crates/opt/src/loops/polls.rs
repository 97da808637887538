//! Removes the polls of innermost loops that count towards a limit and make no calls. Those end by themselves,
//! so a collection waits for at most 2^32 short iterations.

use super::{Counter, warm_loops};
use crate::function::Function;
use crate::relation::Term;
use seaglass_ir::{ClassSet, Condition, Op, Type, Value};

pub(crate) fn remove_polls(function: &mut Function) -> bool {
    let is_poll = |op| matches!(op, Op::Poll(..));
    if !(0..function.graph.value_count() as u32).any(|value| is_poll(function.graph.op(Value(value)))) {
        return false;
    }
    let mut changed = false;
    for each in warm_loops(function) {
        let (graph, flow) = (&mut *function.graph, &*function.flow);
        let mut nodes = flow.blocks(each.id).iter().flat_map(|&block| &graph[block].nodes);
        let counters = graph[each.header].params.iter().filter(|&&param| graph.ty(param) == Type::I32);
        if flow[each.id].is_innermost
            && counters.filter_map(|&param| each.counter(graph, flow, param)).any(ends)
            && nodes.all(|&node| graph.op(node).writes() != ClassSet::ALL)
        {
            for &block in flow.blocks(each.id) {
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

/// Whether the test must fail some time. If the counter could wrap around instead, the limit is so near the end
/// of its range that the program is broken; but for an inclusive one, which is a way to say "for ever".
fn ends(Counter { step, test, .. }: Counter) -> bool {
    let (strict, inclusive) = match step > 0 {
        true => (Condition::Less, Condition::LessOrEqual),
        false => (Condition::Greater, Condition::GreaterOrEqual),
    };
    let is_modest =
        matches!(test.right, Term::Constant(limit) if limit.abs() < i64::from(i32::MAX) - step.abs());
    test.orders.implies(strict)
        || is_modest && test.orders.implies(inclusive)
        || step.abs() == 1 && test.orders.implies(Condition::NotEqual)
}
