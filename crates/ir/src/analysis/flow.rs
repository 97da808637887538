//! The shape of the control flow: an order of the blocks, their dominators, and the forest of loops.

use super::{DominatorTree, refill};
use crate::{Block, Graph};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct LoopId(pub u32);

impl LoopId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: Block,
    pub parent: Option<LoopId>,
    /// 1 for an outermost loop.
    pub depth: u32,
    /// Its blocks, and those of the loops in it, as a range of [`Flow::order`]. The header is the first.
    pub ranks: Range<u32>,
    pub is_innermost: bool,
    /// Only the header is entered from outside.
    pub is_reducible: bool,
}

const UNREACHED: u32 = u32::MAX;

#[derive(Default)]
pub struct Flow {
    order: Vec<Block>,
    ranks: Vec<u32>,
    dominators: DominatorTree,
    loops: Vec<Loop>,
    innermost: Vec<Option<LoopId>>,
    is_reducible: bool,
    search: Search,
}

/// Scratch storage of the depth-first search.
#[derive(Default)]
struct Search {
    /// When each block was entered, and the last such time among its descendants.
    spans: Vec<(u32, u32)>,
    preorder: Vec<Block>,
    reverse_postorder: Vec<Block>,
    stack: Vec<(Block, usize)>,
    /// A union-find forest that leads from a block to the header of the outermost loop found around it.
    leaders: Vec<Block>,
    /// The header of the innermost loop around each block, other than the loop that it heads.
    enclosing: Vec<Block>,
    /// For a header, the number of blocks in its loop; 0 for any other block.
    sizes: Vec<u32>,
    pending: Vec<Block>,
}

impl Search {
    fn run(&mut self, graph: &Graph) {
        refill(&mut self.spans, graph.block_count(), (UNREACHED, 0));
        self.preorder.clear();
        self.reverse_postorder.clear();
        self.visit(graph, Block::ENTRY);
        while let Some((block, left)) = self.stack.pop() {
            // Last successor first, so that the first comes first in the order.
            if let Some(next) = left.checked_sub(1) {
                self.stack.push((block, next));
                self.visit(graph, graph[block].successors[next]);
            } else {
                self.spans[block.index()].1 = self.preorder.len() as u32 - 1;
                self.reverse_postorder.push(block);
            }
        }
        self.reverse_postorder.reverse();
    }

    fn visit(&mut self, graph: &Graph, block: Block) {
        if self.spans[block.index()].0 == UNREACHED {
            self.spans[block.index()].0 = self.preorder.len() as u32;
            self.preorder.push(block);
            self.stack.push((block, graph[block].successors.len()));
        }
    }

    fn is_descendant(&self, block: Block, ancestor: Block) -> bool {
        let (first, last) = self.spans[ancestor.index()];
        (first..=last).contains(&self.spans[block.index()].0)
    }

    fn leader(&mut self, mut block: Block) -> Block {
        while self.leaders[block.index()] != block {
            let above = self.leaders[self.leaders[block.index()].index()];
            self.leaders[block.index()] = above;
            block = above;
        }
        block
    }

    /// Finds each loop, inner ones first: its header's descendants that lead back to the header.
    fn find_loops(&mut self, graph: &Graph) {
        self.leaders.clear();
        self.leaders.extend((0..graph.block_count() as u32).map(Block));
        refill(&mut self.enclosing, graph.block_count(), Block::NONE);
        refill(&mut self.sizes, graph.block_count(), 0);
        for index in (0..self.preorder.len()).rev() {
            let header = self.preorder[index];
            if graph[header].predecessors.len() < 2 {
                continue;
            }
            self.pending.extend(&graph[header].predecessors);
            while let Some(block) = self.pending.pop() {
                if !self.is_descendant(block, header) {
                    continue;
                }
                self.sizes[header.index()] = self.sizes[header.index()].max(1);
                let block = self.leader(block);
                if block != header {
                    self.leaders[block.index()] = header;
                    self.enclosing[block.index()] = header;
                    self.sizes[header.index()] += self.sizes[block.index()].max(1);
                    self.pending.extend(&graph[block].predecessors);
                }
            }
        }
    }
}

impl Flow {
    pub fn compute(&mut self, graph: &Graph) {
        self.search.run(graph);
        self.search.find_loops(graph);
        self.place_blocks(graph);
        self.find_dominators(graph, None);
        self.is_reducible = self.check_entries(graph);
        // Edges into the middle of a loop can raise dominators, and those in turn others.
        while !self.is_reducible {
            let previous = self.dominators.clone();
            self.find_dominators(graph, Some(&previous));
            if self.order.iter().all(|&block| previous.parent(block) == self.dominators.parent(block)) {
                break;
            }
        }
    }

    /// Orders the blocks: reverse postorder, except that each loop's blocks directly follow its header.
    fn place_blocks(&mut self, graph: &Graph) {
        let search = &self.search;
        refill(&mut self.order, search.preorder.len(), Block::NONE);
        refill(&mut self.ranks, graph.block_count(), UNREACHED);
        refill(&mut self.innermost, graph.block_count(), None);
        self.loops.clear();
        // While a loop fills, the end of its range is where its next block goes.
        let mut next_outside = 0;
        for &block in &search.reverse_postorder {
            let (header, size) = (search.enclosing[block.index()], search.sizes[block.index()]);
            let around = if header == Block::NONE { None } else { self.innermost[header.index()] };
            let next = around.map_or(&mut next_outside, |id| &mut self.loops[id.index()].ranks.end);
            let rank = *next;
            *next += size.max(1);
            self.order[rank as usize] = block;
            self.ranks[block.index()] = rank;
            self.innermost[block.index()] = if size == 0 {
                around
            } else {
                let depth = around.map_or(1, |id| {
                    self.loops[id.index()].is_innermost = false;
                    self.loops[id.index()].depth + 1
                });
                let ranks = rank..rank + 1;
                self.loops.push(Loop {
                    header: block,
                    parent: around,
                    depth,
                    ranks,
                    is_innermost: true,
                    is_reducible: true,
                });
                Some(LoopId(self.loops.len() as u32 - 1))
            };
        }
    }

    /// Edges that go backward count only if there is a `previous` estimate to follow them in.
    fn find_dominators(&mut self, graph: &Graph, previous: Option<&DominatorTree>) {
        self.dominators.clear();
        for (rank, &block) in (0..).zip(&self.order) {
            let is_later = |other: Block| self.ranks[other.index()] >= rank;
            let earlier = graph[block].predecessors.iter().filter_map(|&from| match previous {
                _ if !is_later(from) => Some(from),
                Some(tree) => Some(tree.climb(from, is_later)),
                None => None,
            });
            let parent = earlier.reduce(|a, b| self.dominators.common(a, b));
            self.dominators.insert(block, parent.unwrap_or(Block::NONE));
        }
    }

    /// Marks the loops that are entered other than at their header, and says whether there are none.
    fn check_entries(&mut self, graph: &Graph) -> bool {
        // For each loop, the lowest and highest rank that leads to a block of it other than the header.
        let mut sources: Vec<(u32, u32)> =
            self.loops.iter().map(|each| (each.ranks.start, each.ranks.start)).collect();
        let widen =
            |range: &mut (u32, u32), (low, high): (u32, u32)| *range = (range.0.min(low), range.1.max(high));
        for &block in self.order.iter().filter(|&&block| graph[block].predecessors.len() > 1) {
            let entered = self.headed_by(block).map_or(self.innermost(block), |id| self[id].parent);
            if let Some(id) = entered {
                for &from in &graph[block].predecessors {
                    widen(&mut sources[id.index()], (self.rank(from), self.rank(from)));
                }
            }
        }
        for (index, each) in self.loops.iter_mut().enumerate().rev() {
            let (low, high) = sources[index];
            each.is_reducible = each.ranks.contains(&low) && each.ranks.contains(&high);
            if let Some(parent) = each.parent {
                widen(&mut sources[parent.index()], (low, high));
            }
        }
        self.loops.iter().all(|each| each.is_reducible)
    }

    /// The reachable blocks. Each comes after its dominators and at least one predecessor; in a reducible
    /// graph, after all predecessors but those that close a loop. A loop's blocks are adjacent.
    #[inline]
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// A block's index in the order; past every other for an unreachable block.
    #[inline]
    pub fn rank(&self, block: Block) -> u32 {
        self.ranks[block.index()]
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.rank(block) != UNREACHED
    }

    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }

    #[inline]
    pub fn dominators(&self) -> &DominatorTree {
        &self.dominators
    }

    /// The loops, each after the one around it.
    pub fn loops(&self) -> impl DoubleEndedIterator<Item = LoopId> + ExactSizeIterator + use<> {
        (0..self.loops.len() as u32).map(LoopId)
    }

    #[inline]
    pub fn innermost(&self, block: Block) -> Option<LoopId> {
        self.innermost[block.index()]
    }

    #[inline]
    pub fn headed_by(&self, block: Block) -> Option<LoopId> {
        self.innermost(block).filter(|&id| self[id].header == block)
    }

    #[inline]
    pub fn contains(&self, id: LoopId, block: Block) -> bool {
        self[id].ranks.contains(&self.rank(block))
    }

    /// The blocks of a loop and of the loops in it, in order.
    pub fn blocks(&self, id: LoopId) -> &[Block] {
        &self.order[self[id].ranks.start as usize..self[id].ranks.end as usize]
    }

    /// How many loops are around a block.
    #[inline]
    pub fn depth(&self, block: Block) -> u32 {
        self.innermost(block).map_or(0, |id| self[id].depth)
    }
}

impl std::ops::Index<LoopId> for Flow {
    type Output = Loop;

    #[inline]
    fn index(&self, id: LoopId) -> &Loop {
        &self.loops[id.index()]
    }
}
