//! Edits of the control flow in place. They keep only the successors of blocks right, so that no edit
//! searches a long list of predecessors; [`relink`] then puts those right all at once.

use seaglass_ir::{Block, Graph, Node, Op, Position, Type, Value};
use smallvec::smallvec;

/// Derives every block's predecessors from the successors of the reachable blocks.
pub(crate) fn relink(graph: &mut Graph) {
    (0..graph.block_count() as u32).for_each(|block| graph[Block(block)].predecessors.clear());
    let mut pending = vec![Block::ENTRY];
    while let Some(block) = pending.pop() {
        for index in 0..graph[block].successors.len() {
            let next = graph[block].successors[index];
            if graph[next].predecessors.is_empty() {
                pending.push(next);
            }
            graph[next].predecessors.push(block);
        }
    }
}

/// Ends a block that has no terminator with a jump.
pub(crate) fn jump(graph: &mut Graph, from: Block, to: Block, args: &[Value]) {
    let args = graph.add_list(args.iter().copied());
    graph.append(from, Node { op: Op::Jump, args, ty: Type::Void, position: Position::default() });
    graph[from].successors = smallvec![to];
}

/// Moves the nodes of a block from `index` on, and its successors, to a new block.
pub(crate) fn split(graph: &mut Graph, block: Block, index: usize) -> Block {
    let rest = graph.add_block();
    for position in index..graph[block].nodes.len() {
        let node = graph[block].nodes[position];
        graph[rest].nodes.push(node);
        graph.set_home(node, rest);
        if let Op::Call(_) = graph.op(node) {
            graph.results(node).for_each(|result| graph.set_home(result, rest));
        }
    }
    graph[block].nodes.truncate(index);
    graph[rest].successors = std::mem::take(&mut graph[block].successors);
    rest
}

/// The arguments of the jump that ends a block.
pub(crate) fn arguments(graph: &Graph, from: Block) -> &[Value] {
    graph.operands(graph.terminator(from))
}

/// Roughly how many instructions a block becomes, besides its terminator.
pub(crate) fn size(graph: &Graph, block: Block) -> usize {
    let size = |&node: &Value| match graph.op(node) {
        Op::Call(_) | Op::Invoke(_) | Op::Allocate(_) | Op::AllocateArray(_) => 12,
        Op::IsInstance(_) | Op::CheckCast(_) | Op::WriteBarrier(_) => 4,
        Op::Jump | Op::Branch | Op::Switch(_) | Op::Refine => 0,
        _ => 1,
    };
    graph[block].nodes.iter().map(size).sum()
}
