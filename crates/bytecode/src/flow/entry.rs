//! The flow of a method that starts in its middle: at a loop, or where a generator goes on.
//!
//! A jump into a nest of loops would give them a second entry. So the rest of the current turn of each loop
//! around the start is copied, and the copy ends by entering that loop at its header:
//!
//! ```text
//! entry ──► inner loop ──► rest of the outer loop ──► outer loop, with its own inner loop
//! ```

use super::order::{self, Draft};
use super::{Block, BlockId, Flow, Kind};
use std::collections::HashMap;

/// How many of the loops around the start have their turn copied, counting from the innermost.
const MAX_COPIES: usize = 4;

impl Flow {
    /// The blocks that can be reached from `start`, which becomes the successor of block 0. Several may be
    /// copies of one [`Block::original`].
    pub fn entered_at(&self, start: BlockId) -> Self {
        let around = |block: BlockId| self[block].enclosing;
        let mut nest: Vec<BlockId> =
            std::iter::successors(around(start), |&header| around(header)).take(MAX_COPIES).collect();
        nest.reverse();
        // How many loops of the nest each block is in, without being their header.
        let mut depths = vec![0; self.blocks.len()];
        for block in self.blocks() {
            depths[block.index()] = around(block).map_or(0, |header| {
                nest.iter().position(|&other| other == header).map_or(depths[header.index()], |at| at + 1)
            });
        }

        // A copy is a block, and how many loops of the nest are still in the turn that was entered.
        let mut found = HashMap::new();
        let mut copies = Vec::new();
        let mut reach = |block: BlockId, turns: usize, copies: &mut Vec<_>| {
            let copy = (block, turns.min(depths[block.index()]));
            *found.entry(copy).or_insert_with(|| {
                copies.push(copy);
                BlockId(copies.len() as u32)
            })
        };
        let entry = Block {
            original: self[start].original,
            ..Block::new(Kind::Entry, self[start].offset, 0..0, 0..1)
        };
        let mut draft = Draft { blocks: vec![entry], edges: vec![reach(start, nest.len(), &mut copies)] };
        while let Some(&(block, turns)) = copies.get(draft.blocks.len() - 1) {
            let first_edge = draft.edges.len() as u32;
            draft.edges.extend(self.successors(block).iter().map(|&next| reach(next, turns, &mut copies)));
            draft.blocks.push(Block {
                landing: self[block].landing.map(|landing| reach(landing, turns, &mut copies)),
                successors: first_edge..draft.edges.len() as u32,
                ..self[block].clone()
            });
        }
        let (blocks, edges) = order::arrange(draft);
        Self { assigned: self.liveness.assigned(&blocks), blocks, edges, liveness: self.liveness.clone() }
    }
}
