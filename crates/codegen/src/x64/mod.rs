//! The x86-64 target.

pub mod encode;
mod features;

pub use features::{Feature, Features};
