//! The optimizer of seaglass.
//!
//! An [`Optimizer`] takes a graph through the table of [`PASSES`]. A pass either edits the graph in place,
//! or copies it through the IR's builder, which folds and numbers everything again.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod addresses;
mod checks;
mod copy;
mod driver;
mod duplicate;
mod edit;
mod function;
mod heap;
mod inline;
pub mod kernel;
mod loops;
mod passes;
mod relation;
mod sink;
mod stack;
mod switches;
mod thread;

pub use driver::{Callees, Effort, Inlining, Observer, Optimizer};
pub use heap::{CardTable, HeapDescription, Throwers};
pub use passes::{PASSES, Pass};
