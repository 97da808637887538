//! Edits of the control flow in place.

use seaglass_ir::{Block, Graph};

/// Drops the edges that come from unreachable blocks.
pub(crate) fn prune(graph: &mut Graph) {
    let mut is_reached = vec![false; graph.block_count()];
    let mut pending = vec![Block::ENTRY];
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut is_reached[block.index()], true) {
            pending.extend(&graph[block].successors);
        }
    }
    for block in (0..graph.block_count() as u32).map(Block) {
        graph[block].predecessors.retain(|from| is_reached[from.index()]);
    }
}
