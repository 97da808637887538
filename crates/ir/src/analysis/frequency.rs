//! How often each block runs, for one call of the function.
//!
//! Within a loop, one pass through the header is shared out along the edges. What leaves the loop gives
//! its trip count, and is scaled so that the loop as a whole passes on what it received.

use super::{Flow, LoopId, refill};
use crate::{Block, Condition, Graph, Op, Weight};

/// The trips of a loop that has no counts, at the least.
const GUESSED_TRIPS: f32 = 8.0;
const MOST_TRIPS: f32 = 4096.0;
/// The share of a cold edge.
const COLD_SHARE: f32 = 1.0 / 4096.0;
/// An edge out of more loops than this does not count as an exit of the outer ones.
const MOST_LEVELS: u32 = 8;

#[derive(Default)]
pub struct Frequencies {
    /// First relative to the header of the block's loop, and in the end to the entry.
    frequencies: Vec<f32>,
    is_cold: Vec<bool>,
    /// For each loop: what enters it, and then how often its header runs.
    entries: Vec<f32>,
    trips: Vec<f32>,
    /// The exits of the loops that are open: target, amount and levels left so far.
    exits: Vec<(Block, f32, u32)>,
    open: Vec<(LoopId, usize)>,
    shares: Vec<f32>,
}

impl Frequencies {
    pub fn compute(&mut self, graph: &Graph, flow: &Flow) {
        self.find_cold_blocks(graph, flow);
        refill(&mut self.frequencies, graph.block_count(), 0.0);
        refill(&mut self.entries, flow.loops().len(), 0.0);
        refill(&mut self.trips, flow.loops().len(), 1.0);
        self.frequencies[Block::ENTRY.index()] = 1.0;
        for (rank, &block) in (1..).zip(flow.order()) {
            if let Some(id) = flow.headed_by(block) {
                self.entries[id.index()] = std::mem::replace(&mut self.frequencies[block.index()], 1.0);
                self.open.push((id, self.exits.len()));
            }
            self.share_out(graph, flow, block);
            while let Some((id, first_exit)) = self.open.pop_if(|(id, _)| flow[*id].ranks.end == rank) {
                self.close_loop(graph, flow, id, first_exit);
            }
        }
        for id in flow.loops() {
            let outer = flow[id].parent.map_or(1.0, |parent| self.entries[parent.index()]);
            self.entries[id.index()] =
                (outer * self.entries[id.index()] * self.trips[id.index()]).clamp(1e-12, 1e12);
        }
        for &block in flow.order() {
            let header = flow.innermost(block).map_or(1.0, |id| self.entries[id.index()]);
            self.frequencies[block.index()] = (self.frequencies[block.index()] * header).max(1e-12);
        }
    }

    /// A block is cold if it can only end in a trap, or can only be reached by cold edges.
    fn find_cold_blocks(&mut self, graph: &Graph, flow: &Flow) {
        refill(&mut self.is_cold, graph.block_count(), false);
        let is_cold = &mut self.is_cold;
        for &block in flow.order().iter().rev().filter(|_| !graph.is_profiled) {
            is_cold[block.index()] = match &graph[block].successors[..] {
                [] => matches!(graph.op(graph.terminator(block)), Op::Trap(_)),
                // A program may well end in a trap after its main loop.
                _ if flow.innermost(block).is_some() => false,
                successors => successors.iter().all(|next| is_cold[next.index()]),
            };
        }
        is_cold[Block::ENTRY.index()] = false;
        for &block in &flow.order()[1..] {
            let mut earlier =
                graph[block].predecessors.iter().filter(|&&from| flow.rank(from) < flow.rank(block));
            is_cold[block.index()] |=
                graph[block].weight == Weight::COLD || earlier.all(|from| is_cold[from.index()]);
        }
    }

    fn share_out(&mut self, graph: &Graph, flow: &Flow, block: Block) {
        let successors = &graph[block].successors;
        let leaves = |next: Block| flow.innermost(block).is_some_and(|id| !flow.contains(id, next));
        self.shares.clear();
        self.shares.extend(successors.iter().enumerate().map(|(side, &next)| match graph[next].weight {
            _ if self.is_cold[next.index()] && !self.is_cold[block.index()] => 0.0,
            Weight::UNKNOWN if leaves(next) => 1.0 / (GUESSED_TRIPS - 1.0),
            Weight::UNKNOWN => guess(graph, block, side),
            Weight(count) => count as f32,
        }));
        let total = self.shares.iter().sum::<f32>();
        for (&next, &share) in successors.iter().zip(&self.shares) {
            let share =
                if total > 0.0 { (share / total).max(COLD_SHARE) } else { 1.0 / successors.len() as f32 };
            let amount = self.frequencies[block.index()] * share;
            if leaves(next) {
                self.exits.push((next, amount, 1));
            } else if flow.rank(next) > flow.rank(block) {
                self.frequencies[next.index()] += amount;
            }
        }
    }

    fn close_loop(&mut self, graph: &Graph, flow: &Flow, id: LoopId, first_exit: usize) {
        let leaving = self.exits[first_exit..].iter().map(|exit| exit.1).sum::<f32>().max(1e-12);
        let least = if graph.is_profiled { 1.0 } else { GUESSED_TRIPS };
        self.trips[id.index()] = (1.0 / leaving).clamp(least, MOST_TRIPS);
        let mut kept = first_exit;
        for index in first_exit..self.exits.len() {
            let (target, amount, levels) = self.exits[index];
            let amount = amount / leaving * self.entries[id.index()];
            if levels < MOST_LEVELS && flow[id].parent.is_some_and(|parent| !flow.contains(parent, target)) {
                self.exits[kept] = (target, amount, levels + 1);
                kept += 1;
            } else if flow.rank(target) >= flow[id].ranks.end {
                self.frequencies[target.index()] += amount;
            }
        }
        self.exits.truncate(kept);
    }

    #[inline]
    pub fn of(&self, block: Block) -> f32 {
        self.frequencies[block.index()]
    }

    /// Whether the block as good as never runs.
    #[inline]
    pub fn is_cold(&self, block: Block) -> bool {
        self.is_cold[block.index()]
    }
}

/// The relative weight of one side of a branch that has no counts: values are seldom equal, or negative.
fn guess(graph: &Graph, block: Block, side: usize) -> f32 {
    let branch = &graph[graph.terminator(block)];
    if branch.op != Op::Branch {
        return 1.0;
    }
    let condition = &graph[branch.args[0]];
    let against_zero = || graph.constant(condition.args[1]) == Some(0);
    let unlikely_side = match condition.op {
        Op::Compare(Condition::Equal) => 0,
        Op::Compare(Condition::Less) if against_zero() => 0,
        Op::Compare(Condition::NotEqual) => 1,
        Op::Compare(_) | Op::FCompare(_) | Op::And => return 1.0,
        _ => 1,
    };
    if side == unlikely_side { 0.7 } else { 1.0 }
}
