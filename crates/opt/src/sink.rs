//! Sinking: a pure node moves down to its uses, if they run less often than it does.

use crate::function::Function;
use seaglass_ir::{Block, Graph, Value};

/// A node sinks only to a block that runs at most this share as often.
const MOST_SHARE: f32 = 0.7;
/// A node with several operands keeps more values alive than it saves, so it sinks only this many levels of
/// the dominator tree.
const NEAR: u32 = 2;

pub(crate) fn sink(function: &mut Function) -> bool {
    if function.graph.block_count() == 1 {
        return false;
    }
    function.find_frequencies();
    let (graph, flow) = (&mut *function.graph, &*function.flow);
    let (dominators, frequencies) = (flow.dominators(), &*function.frequencies);
    // The lowest block that dominates each value's uses. Those all come later in the order.
    let mut lowest = vec![Block::NONE; graph.value_count()];
    let mut moved = Vec::new();
    for &block in flow.order().iter().rev() {
        let is_in_other_loop =
            |target: Block| flow.innermost(target).is_some_and(|id| !flow.contains(id, block));
        for index in (0..graph[block].nodes.len()).rev() {
            let node = graph[block].nodes[index];
            let mut target = lowest[node.index()];
            let sinks = target != block
                && target != Block::NONE
                && graph.op(node).is_pure()
                && !is_in_other_loop(target)
                && frequencies.of(target) <= MOST_SHARE * frequencies.of(block)
                && (variable_operands(graph, node) <= 1
                    || dominators.depth(target) - dominators.depth(block) <= NEAR);
            if sinks {
                graph.set_home(node, target);
                moved.push((target, block, node));
            } else {
                target = block;
            }
            for &operand in graph.operands(node) {
                let lowest = &mut lowest[operand.index()];
                if *lowest == Block::NONE || graph.home(operand) == target {
                    *lowest = target;
                } else if *lowest != graph.home(operand) && graph.op(operand).is_pure() {
                    *lowest = dominators.common(*lowest, target);
                }
            }
        }
    }
    let changed = !moved.is_empty();
    for from_one in moved.chunk_by(|a, b| a.1 == b.1) {
        let block = from_one[0].1;
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&node| graph.home(node) == block);
        graph[block].nodes = nodes;
    }
    moved.sort_by_key(|&(target, ..)| target);
    for to_one in moved.chunk_by(|a, b| a.0 == b.0) {
        graph[to_one[0].0].nodes.splice(..0, to_one.iter().rev().map(|&(.., node)| node));
    }
    changed
}

fn variable_operands(graph: &Graph, node: Value) -> usize {
    graph.operands(node).iter().filter(|&&operand| !graph.is_floating(operand)).count()
}
