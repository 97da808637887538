//! Puts blocks in reverse postorder, and finds the loops.
//!
//! Headers are taken from last to first, so inner loops come before outer ones. From the sources of a header's
//! back edges a walk goes backwards until it meets the header, stepping over finished loops by union-find. If
//! it gets to a block before the header, the cycle has another entry.

use super::outline::UNNUMBERED;
use super::{Block, BlockId, Cycle};

/// Blocks in any order, with the entry first. All can be reached.
pub(super) struct Draft {
    pub blocks: Vec<Block>,
    pub edges: Vec<BlockId>,
}

/// Every edge out of a block.
pub(super) fn exits<'a>(block: &Block, edges: &'a [BlockId]) -> impl Iterator<Item = BlockId> + use<'a> {
    edges[block.successors.start as usize..block.successors.end as usize].iter().copied().chain(block.landing)
}

pub(super) fn arrange(mut draft: Draft) -> (Vec<Block>, Vec<BlockId>) {
    let order = reverse_postorder(&draft);
    let mut numbers = vec![BlockId::ENTRY; order.len()];
    (0..).zip(&order).for_each(|(number, old)| numbers[old.index()] = BlockId(number));
    draft.edges.iter_mut().for_each(|edge| *edge = numbers[edge.index()]);
    let renumber = |old: &BlockId| {
        let block = &draft.blocks[old.index()];
        Block {
            landing: block.landing.map(|landing| numbers[landing.index()]),
            original: if block.original == UNNUMBERED { numbers[old.index()] } else { block.original },
            ..Block::new(block.kind, block.offset, block.instructions.clone(), block.successors.clone())
        }
    };
    let mut blocks: Vec<Block> = order.iter().map(renumber).collect();

    let mut has_cycle = false;
    for from in 0..blocks.len() {
        for to in exits(&blocks[from], &draft.edges) {
            blocks[to.index()].predecessors += 1;
            if to.index() <= from {
                (blocks[to.index()].cycle, has_cycle) = (Cycle::Loop, true);
            }
        }
    }
    if has_cycle && !nest_loops(&mut blocks, &draft.edges) {
        for block in &mut blocks {
            block.enclosing = None;
            block.cycle = if block.cycle == Cycle::None { Cycle::None } else { Cycle::Irreducible };
        }
    }
    (blocks, draft.edges)
}

/// Landings and jumps are explored first, so what follows a block in the bytecode tends to follow it here.
fn reverse_postorder(Draft { blocks, edges }: &Draft) -> Vec<BlockId> {
    let to_explore = |id: BlockId| {
        let block = &blocks[id.index()];
        (id, block.landing.into_iter().chain(exits(block, edges)))
    };
    let mut is_seen = vec![false; blocks.len()];
    let mut order = Vec::with_capacity(blocks.len());
    let mut path = vec![to_explore(BlockId::ENTRY)];
    while let Some((block, rest)) = path.last_mut() {
        match rest.find(|next| !std::mem::replace(&mut is_seen[next.index()], true)) {
            Some(next) => path.push(to_explore(next)),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Sets `enclosing`, and says whether every cycle has one entry.
fn nest_loops(blocks: &mut [Block], edges: &[BlockId]) -> bool {
    // The predecessors of block `n` end up from `starts[n]` on.
    let mut starts = Vec::with_capacity(blocks.len());
    let total = blocks.iter().fold(0, |sum, block| {
        starts.push(sum + block.predecessors as usize);
        sum + block.predecessors as usize
    });
    let mut sources = vec![0; total];
    for (from, block) in blocks.iter().enumerate() {
        for to in exits(block, edges) {
            starts[to.index()] -= 1;
            sources[starts[to.index()]] = from;
        }
    }
    starts.push(total);
    let predecessors = |block: usize| sources[starts[block]..starts[block + 1]].iter().copied();

    let mut outermost: Vec<usize> = (0..blocks.len()).collect();
    let mut pending = Vec::new();
    for header in (0..blocks.len()).rev() {
        pending.extend(predecessors(header).filter(|&from| from >= header));
        while let Some(mut block) = pending.pop() {
            while outermost[block] != block {
                outermost[block] = outermost[outermost[block]];
                block = outermost[block];
            }
            if block < header {
                return false;
            }
            if block != header {
                outermost[block] = header;
                blocks[block].enclosing = Some(BlockId(header as u32));
                pending.extend(predecessors(block).filter(|&from| from < block));
            }
        }
    }
    true
}
