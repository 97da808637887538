//! The native back end of seaglass.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

pub mod abi;
mod code;
pub mod x64;

pub use code::{CallSite, Code, Depth, Relocation, TrapSite};
