//! The order of the blocks in memory.
//!
//! Blocks with no code are left out. The rest are joined into chains along their most frequent edges
//! (Pettis and Hansen), so that those fall through. A jump counts for more than a branch, which has to be
//! there anyway; that rotates loops, as the edge of a cycle that stays out of the chain is then its test.
//! Chains keep the order of the source, and cold ones go last.
//!
//! A jump to a short way into a `Switch` is replaced by a copy of that way. So each handler of an
//! interpreter dispatches by itself.

use super::Input;
use super::frame::Framing;
use crate::isa::Isa;
use crate::machine::Operation;
use seaglass_ir::analysis::refill;
use seaglass_ir::{Block, Op};
use smallvec::SmallVec;

/// How much more it is worth to fall through a jump than through a branch.
const JUMP_BONUS: f32 = 1.25;
/// The most instructions and moves in a dispatch that is copied, and the fewest arms.
const LONGEST_DISPATCH: usize = 16;
const FEWEST_ARMS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub block: Block,
    /// Nothing jumps to a copy, and it has a frame if the block before it has.
    pub is_copy: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    pub placed: Vec<Placed>,
    /// The first block with code that each block leads to: itself, if it has any.
    targets: Vec<Block>,
    next: Vec<Block>,
    /// For the first block of a chain its last, and the reverse; [`Block::NONE`] in the middle.
    other_end: Vec<Block>,
    has_previous: Vec<bool>,
    edges: Vec<(f32, Block, Block)>,
}

impl Layout {
    #[inline]
    pub fn target(&self, block: Block) -> Block {
        self.targets[block.index()]
    }

    pub fn compute<I: Isa>(&mut self, input: &Input<I>, framing: &Framing) {
        let Input { graph, flow, frequencies, .. } = *input;
        self.skip_empty_blocks(input, framing);
        refill(&mut self.next, graph.block_count(), Block::NONE);
        refill(&mut self.has_previous, graph.block_count(), false);
        self.other_end.clear();
        self.other_end.extend((0..graph.block_count() as u32).map(Block));
        self.collect_edges(input, framing);
        self.edges.sort_by(|a, b| b.0.total_cmp(&a.0));
        for index in 0..self.edges.len() {
            let (_, from, to) = self.edges[index];
            let (first, last) = (self.other_end[from.index()], self.other_end[to.index()]);
            if self.next[from.index()] == Block::NONE && !self.has_previous[to.index()] && first != to {
                self.next[from.index()] = to;
                self.has_previous[to.index()] = true;
                self.other_end[first.index()] = last;
                self.other_end[last.index()] = first;
            }
        }
        self.placed.clear();
        for cold in [false, true] {
            for &block in flow.order() {
                let starts_chain = self.target(block) == block && !self.has_previous[block.index()];
                if starts_chain && frequencies.is_cold(block) == cold {
                    self.place_chain(input, framing, block);
                }
            }
        }
    }

    fn skip_empty_blocks<I: Isa>(&mut self, input: &Input<I>, framing: &Framing) {
        let Input { graph, flow, function, allocation, .. } = *input;
        self.targets.clear();
        self.targets.extend((0..graph.block_count() as u32).map(Block));
        for &block in flow.order()[1..].iter().rev() {
            let first = function.span(block).start;
            if matches!(function.operation(first), Operation::Jump)
                && allocation.edits(first).is_empty()
                && !framing.starts_with_prologue(graph, block)
                && !framing.jumps_into_frame(graph, block)
                // A header stays, so no chain of empty blocks is a cycle.
                && flow.headed_by(block).is_none()
            {
                self.targets[block.index()] = self.target(graph[block].successors[0]);
            }
        }
        // A jump backward in an irreducible loop saw its target before that was resolved.
        for &block in flow.order().iter().filter(|_| !flow.is_reducible()) {
            while self.target(self.target(block)) != self.target(block) {
                self.targets[block.index()] = self.target(self.target(block));
            }
        }
    }

    fn collect_edges<I: Isa>(&mut self, input: &Input<I>, framing: &Framing) {
        let Input { graph, flow, frequencies, .. } = *input;
        self.edges.clear();
        for &block in flow.order().iter().filter(|&&block| self.targets[block.index()] == block) {
            let successors = &graph[block].successors[..];
            let (sides, bonus) = match graph.op(graph.terminator(block)) {
                Op::Jump
                    if framing.jumps_into_frame(graph, block) && framing.is_quick_return(successors[0]) =>
                {
                    continue;
                }
                Op::Jump => (successors, JUMP_BONUS),
                Op::Invoke(_) => (&successors[..1], JUMP_BONUS),
                Op::Branch => (successors, 1.0),
                _ => continue,
            };
            for &side in sides {
                let to = self.target(side);
                let frequency = frequencies.of(if successors.len() == 1 { block } else { side });
                // Of equal edges in a cycle, the one that closes it is left out.
                let backward = if flow.rank(to) <= flow.rank(block) { 0.99 } else { 1.0 };
                if frequencies.is_cold(block) == frequencies.is_cold(to) {
                    self.edges.push((frequency * bonus * backward, block, to));
                }
            }
        }
    }

    fn place_chain<I: Isa>(&mut self, input: &Input<I>, framing: &Framing, mut block: Block) {
        let graph = input.graph;
        loop {
            self.placed.push(Placed { block, is_copy: false });
            match self.next[block.index()] {
                Block::NONE => break,
                next => block = next,
            }
        }
        let copy = |block| Placed { block, is_copy: true };
        match graph[block].successors[..] {
            [to] if framing.jumps_into_frame(graph, block) => {
                self.placed.extend(framing.is_quick_return(to).then(|| copy(to)))
            }
            [to] if input.options.copies_dispatch && !input.frequencies.is_cold(block) => {
                let way = self.way_to_switch(input, framing, block, to).unwrap_or_default();
                self.placed.extend(way.into_iter().map(copy));
            }
            _ => {}
        }
    }

    /// The blocks on the likeliest way from `to` to a large switch that closes a loop around `from`.
    fn way_to_switch<I: Isa>(
        &self,
        input: &Input<I>,
        framing: &Framing,
        from: Block,
        to: Block,
    ) -> Option<SmallVec<[Block; 4]>> {
        let Input { graph, flow, frequencies, function, allocation, .. } = *input;
        let (mut way, mut length, mut block) = (SmallVec::new(), 0, self.target(to));
        loop {
            for index in function.span(block) {
                length += 1 + allocation.edits(index).len();
                if length > LONGEST_DISPATCH || function.operation(index).callee().is_some() {
                    return None;
                }
            }
            if framing.has_frame(block) != framing.has_frame(from) || framing.jumps_into_frame(graph, block) {
                return None;
            }
            way.push(block);
            let successors = &graph[block].successors;
            if let Op::Switch(_) = graph.op(graph.terminator(block)) {
                let is_dispatch = successors.len() >= FEWEST_ARMS && flow.rank(block) < flow.rank(from);
                return is_dispatch.then_some(way);
            }
            block = self.target(
                *successors.iter().max_by(|&&a, &&b| frequencies.of(a).total_cmp(&frequencies.of(b)))?,
            );
        }
    }
}
