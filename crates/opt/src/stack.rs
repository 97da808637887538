//! Moves the check of the stack from a function's entry down to its calls, if those run less often.
//!
//! Only calls make the stack grow without bound. So a function whose calls were all inlined needs no check, and a
//! path without one, such as the end of a recursion, needs neither the check nor a frame for its slow path.

use crate::function::Function;
use seaglass_ir::{Block, Callee, Op};

pub(crate) fn move_check(function: &mut Function) -> bool {
    let graph = &*function.graph;
    let is_check = |&node: &_| matches!(graph.op(node), Op::CheckStack(..));
    let Some(entry) = graph[Block::ENTRY].nodes.iter().position(is_check) else { return false };
    function.find_frequencies();
    let graph = &mut *function.graph;

    // The first call of each block that no call before it dominates.
    let mut calls = Vec::new();
    let mut is_checked = vec![false; graph.block_count()];
    for &block in function.flow.order() {
        let is_inherited =
            block != Block::ENTRY && is_checked[function.flow.dominators().parent(block).index()];
        let first = graph[block].nodes.iter().position(|&node| calls_guest(graph.op(node)));
        is_checked[block.index()] = is_inherited || first.is_some();
        calls.extend(first.filter(|_| !is_inherited).map(|index| (block, index)));
    }
    // What the check throws would get past the handler of its call.
    let has_handler =
        |&(block, index): &(Block, usize)| matches!(graph.op(graph[block].nodes[index]), Op::Invoke(_));
    let frequency: f32 = calls.iter().map(|&(block, _)| function.frequencies.of(block)).sum();
    if frequency >= 1.0 || calls.iter().any(has_handler) {
        return false;
    }
    let check = graph[Block::ENTRY].nodes.remove(entry);
    for (block, index) in calls {
        let position = graph[graph[block].nodes[index]].position;
        let copy = graph.add_node(block, seaglass_ir::Node { position, ..graph[check] });
        graph[block].nodes.insert(index, copy);
    }
    function.moved_nodes();
    true
}

fn calls_guest(op: Op) -> bool {
    matches!(op, Op::Call(call) | Op::Invoke(call) if matches!(call.callee, Callee::Direct(_) | Callee::Record))
}
