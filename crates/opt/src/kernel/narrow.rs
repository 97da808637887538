//! Gives 32 bits to the 64-bit values whose upper half nothing needs: above all to addresses, also those
//! that go round a loop.

use super::{flow_of, nodes_of};
use crate::edit::arguments;
use seaglass_ir::{Bits, Block, Graph, Node, Op, Type, Value};

/// Whether the low half of a value depends only on the low halves of its 64-bit inputs.
fn is_narrowable(graph: &Graph, value: Value) -> bool {
    let Node { op, args, ty, .. } = graph[value];
    ty == Type::I64
        && match op {
            Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Select | Op::Extend(_) => true,
            Op::Shl => graph.constant(args[1]).is_some_and(|count| count < 32),
            Op::Param(_) => graph.home(value) != Block::ENTRY,
            _ => false,
        }
}

/// Edits in place, and leaves idle nodes for the next copy.
pub(super) fn narrow(graph: &mut Graph) {
    let flow = flow_of(graph);
    let mut is_narrow: Vec<bool> =
        (0..graph.value_count() as u32).map(|at| is_narrowable(graph, Value(at))).collect();
    let needs_all =
        |&node: &Value| !is_narrow[node.index()] && !matches!(graph.op(node), Op::Wrap | Op::Jump);
    let users = nodes_of(graph, flow.order()).filter(needs_all);
    let mut wide: Vec<Value> = users.flat_map(|node| graph.operands(node)).copied().collect();
    while let Some(value) = wide.pop() {
        match graph.op(value) {
            _ if !std::mem::take(&mut is_narrow[value.index()]) => {}
            Op::Param(index) => {
                let predecessors = graph[graph.home(value)].predecessors.iter();
                wide.extend(predecessors.map(|&from| arguments(graph, from)[index as usize]));
            }
            _ => wide.extend(graph.operands(value)),
        }
    }

    for value in (0..).map(Value).zip(&is_narrow).filter_map(|(value, &is_narrow)| is_narrow.then_some(value))
    {
        graph[value].ty = Type::I32;
    }
    let zero =
        Node { op: Op::Const(Bits(0)), args: [Value::NONE; 3], ty: Type::I32, position: Default::default() };
    let zero = graph.add_node(Block::ENTRY, zero);
    for &block in flow.order() {
        for node in std::mem::take(&mut graph[block].nodes) {
            let Node { op, args: [first, ..], position, .. } = graph[node];
            if matches!(op, Op::Extend(_) | Op::Wrap) && graph.ty(node) == graph.ty(first) {
                (graph[node].op, graph[node].args[1]) = (Op::Add, zero);
            }
            for index in 0..graph.operands(node).len() {
                let user =
                    if op == Op::Jump { graph[graph[block].successors[0]].params[index] } else { node };
                let operand = graph.operands(node)[index];
                if is_narrow[user.index()] && graph.ty(operand) == Type::I64 {
                    let args = [operand, Value::NONE, Value::NONE];
                    graph.operands_mut(node)[index] =
                        graph.append(block, Node { op: Op::Wrap, args, ty: Type::I32, position });
                }
            }
            graph[block].nodes.push(node);
        }
    }
}
