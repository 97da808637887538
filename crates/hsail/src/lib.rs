//! The HSAIL front end of seaglass: it reads BRIG modules, and turns their kernels into graphs.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

pub mod decode;
mod front_end;
#[cfg(feature = "inspect")]
pub mod inspect;
pub mod launch;
pub mod translate;
