//! The WebAssembly front end of seaglass.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

pub mod builtin;
pub mod context;
pub mod decode;
pub mod escape;
pub mod gc;
pub mod translate;
pub mod types;
