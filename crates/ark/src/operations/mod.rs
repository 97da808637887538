//! The abstract operations of the language: conversions, comparisons, operators and iteration.

mod compare;
mod convert;
mod iterate;
pub mod number;
mod operator;

pub use compare::Comparison;
pub use convert::Hint;
pub use iterate::Iteration;
pub use operator::{Binary, Unary};
