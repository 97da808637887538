//! The garbage collector of seaglass: precise, generational and moving, for any front end.
//!
//! Objects are born in *eden*, where generated code allocates by moving a pointer. A minor collection
//! copies those that live into a *survivor* space, and the next one into the *old* space. A full collection
//! marks the old space and slides what lives together, so free memory is always one range at its end.
//! [`layout`] states everything that generated code relies on.
//!
//! A [`Ref`] is an offset into a region that covers every offset. A stale one therefore reads garbage or
//! faults, but never reaches memory outside its heap, which is why the interface is safe.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod access;
mod cards;
mod compact;
mod deferred;
mod descriptor;
mod heap;
mod host;
pub mod layout;
mod mark;
mod nursery;
mod old;
mod pinned;
mod reference;
mod region;
mod scavenge;
mod shared;
mod sizing;
mod slots;
mod verify;

pub use descriptor::{Descriptor, Element, Layout, Shape};
pub use heap::{Config, Error, Heap, Statistics};
pub use host::{Handle, HostData, Weak};
pub use reference::{Ref, Roots, visit_tagged};
pub use shared::{Buffer, Mutator, SharedHeap};
