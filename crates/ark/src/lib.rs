//! The ArkCompiler bytecode front end of seaglass.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

pub mod decode;
#[cfg(feature = "inspect")]
pub mod inspect;
