//! Duplicating blocks in place, for threading, for the loop passes and for the inliner.
//!
//! A region is first [`isolate`]d, so that nothing outside it names a value that it defines. After that it
//! can be cloned any number of times with no repair of SSA form. The parameters that this adds are mostly
//! redundant, and go with the next copy.

mod cloner;
mod isolation;

pub(crate) use cloner::Cloner;
pub(crate) use isolation::{Region, isolate};

use crate::edit::arguments;
use seaglass_ir::{Block, Graph, Value};
use smallvec::SmallVec;

impl Cloner {
    /// Replaces a jump by the block that it leads to, which with its successors is an isolated region.
    /// If only one successor can be `taken` from here, that takes the terminator's place.
    pub fn absorb(&mut self, graph: &mut Graph, jump: Value, taken: Option<usize>) {
        let from = graph.home(jump);
        let block = graph[from].successors[0];
        self.reset(graph);
        for (&param, &arg) in graph[block].params.iter().zip(arguments(graph, from)) {
            self.substitute(param, arg);
        }
        graph[from].nodes.pop();
        for index in 0..graph[block].nodes.len() - 1 {
            self.clone_node(graph, None, graph[block].nodes[index], from);
        }
        let last = taken.map_or(block, |index| graph[block].successors[index]);
        if taken.is_none() {
            let exits: SmallVec<[Block; 4]> = graph[block].successors.clone();
            self.clone_blocks(graph, None, &exits);
        }
        self.clone_node(graph, None, graph.terminator(last), from);
        graph[from].successors = graph[last].successors.iter().map(|&next| self.block(next)).collect();
    }
}
