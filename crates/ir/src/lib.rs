//! The graph IR of seaglass.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod keyword;
mod position;

pub use position::{FunctionId, Inlined, Position, Trap};
