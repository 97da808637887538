//! WASI preview 1 for seaglass.
//!
//! The crate knows no engine. A [`Builder`] makes a [`Wasi`], the state of one guest process, which all of the
//! guest's threads share. For each call the engine makes a [`Context`] from that state and the caller's
//! memory; [`for_each_call!`] lists the methods to link.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod calls;
mod descriptor;
mod error;
mod listing;
mod memory;
mod rights;
mod state;
mod system;
mod table;

pub use calls::Context;
pub use descriptor::Stream;
pub use error::{Errno, Error, Stop};
pub use memory::GuestMemory;
pub use rights::Rights;
pub use state::{Access, Builder, Wasi};
