//! The ArkCompiler bytecode front end of seaglass: a JavaScript machine on the shared compiler and collector.
//! `docs/ark-internals.md` tells how its parts work together.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod builtins;
pub mod decode;
mod execute;
mod feedback;
mod front_end;
#[cfg(feature = "inspect")]
pub mod inspect;
mod layout;
mod library;
mod machine;
mod module;
mod object;
mod operations;
pub mod prelude;
mod space;
pub mod translate;
mod value;

pub use machine::{Config, Failure, HostFunction};
pub use prelude::*;
