//! Addresses that are cheaper to make again than to keep.
//!
//! A compiler for WebAssembly computes `pointer + 8` once and keeps it in a local, as locals cost it nothing.
//! Here that takes a register or a slot, beside the pointer's own. So an access that is far from such a sum
//! gets a copy of it.

use crate::function::Function;
use seaglass_ir::{Graph, Op, Value};

/// An access takes a sum that was made this few nodes before it as it is.
const NEAR: u32 = 12;

/// The operand of an access that is its index.
fn index_operand(graph: &Graph, node: Value) -> Option<usize> {
    match graph.op(node) {
        Op::Load(_) => Some(1),
        Op::Store(_) => Some(2),
        _ => None,
    }
    .filter(|&operand| graph[node].args[operand] != Value::NONE)
}

pub(crate) fn repeat_addresses(function: &mut Function) -> bool {
    function.find_uses();
    let (graph, flow, uses) = (&mut *function.graph, &*function.flow, &*function.uses);
    let mut as_index = vec![0; graph.value_count()];
    for &node in flow.order().iter().flat_map(|&block| &graph[block].nodes) {
        if let Some(operand) = index_operand(graph, node).filter(|_| uses.is_needed(graph, node)) {
            as_index[graph[node].args[operand].index()] += 1;
        }
    }
    // A sum with another use lives on anyway, and a pointer with no other would only take its place.
    let is_repeatable = |graph: &Graph, sum: Value| {
        let [pointer, distance, _] = graph[sum].args;
        matches!(graph.op(sum), Op::Add)
            && graph.constant(distance).is_some()
            && uses.count(sum) == as_index[sum.index()]
            && uses.count(pointer) > 1
    };
    // For each sum, its latest copy and the time at which that was last needed.
    let mut latest = vec![(Value::NONE, 0); graph.value_count()];
    let (mut now, mut nodes, mut changed) = (0, Vec::new(), false);
    for &block in flow.order() {
        now += NEAR;
        std::mem::swap(&mut nodes, &mut graph[block].nodes);
        for node in nodes.drain(..) {
            now += 1;
            latest[node.index()] = (node, now);
            if let Some(operand) = index_operand(graph, node)
                && let sum = graph[node].args[operand]
                && is_repeatable(graph, sum)
            {
                let (mut copy, then) = latest[sum.index()];
                if now - then > NEAR {
                    copy = graph.append(block, graph[sum]);
                    changed = true;
                }
                latest[sum.index()] = (copy, now);
                graph[node].args[operand] = copy;
            }
            graph[block].nodes.push(node);
        }
    }
    function.moved_nodes();
    changed
}
