//! The graph IR of seaglass.
//!
//! A [`Graph`] is a function: basic blocks with parameters, which hold typed nodes in SSA form. One table
//! defines every [`Op`]. Every producer goes through a [`Builder`], which optimizes as it emits.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod access;
pub mod analysis;
mod builder;
mod evaluate;
mod fold;
mod graph;
mod kernel;
mod keyword;
mod op;
mod position;
#[cfg(feature = "testing")]
pub mod testing;
mod text;
mod types;
mod verify;

pub use access::{Access, AliasClass, ClassSet, Format};
pub use builder::{Builder, Odds, Values, Variable};
pub use evaluate::{Evaluated, evaluate};
pub use fold::possible_bits;
pub use graph::{Block, BlockData, Graph, Node, Value, Weight};
pub use kernel::{Atomic, Query, Scope, Segment};
pub use op::{Allocation, Bits, Call, Callee, Effect, Op, OpInfo, Rule, TypeTest};
pub use position::{FunctionId, Inlined, Position, Trap};
pub use text::{ParseError, Text, parse};
pub use types::{Condition, FloatCondition, Half, Lanes, Rounding, Sign, Type, Update, Width};
pub use verify::{VerifyError, verify};
