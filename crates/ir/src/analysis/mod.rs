//! What the optimizer and the back end both need to know of a graph.
//!
//! Each analysis is a reusable value: `compute` replaces its content and keeps its storage. All take time
//! nearly linear in the graph, and accept irreducible loops.

mod dominators;
mod flow;
mod frequency;
mod uses;

pub use dominators::DominatorTree;
pub use flow::{Flow, Loop, LoopId};
pub use frequency::Frequencies;
pub use uses::Uses;

/// Makes `table` hold `length` copies of `value`, in the storage that it has.
pub fn refill<T: Clone>(table: &mut Vec<T>, length: usize, value: T) {
    table.clear();
    table.resize(length, value);
}
