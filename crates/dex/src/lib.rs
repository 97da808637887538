//! The Android DEX front end of seaglass.
//!
//! [`decode`] reads files, [`link`] turns names into classes, [`verify`] finds the types of registers, and the
//! translator builds graphs. A [`Machine`] runs the result, with the core library that is embedded here.
//! `docs/dex-internals.md` tells how these work together.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod builtin;
pub mod calls;
mod context;
pub mod decode;
mod front_end;
#[cfg(feature = "inspect")]
pub mod inspect;
pub mod layout;
pub mod link;
mod machine;
mod native;
pub mod notation;
mod translate;
pub mod verify;

pub use machine::{
    Config, Directory, Error, Exception, Handle, Input, Interrupter, Invocation, Machine, Output, Stub,
    Value, library,
};
