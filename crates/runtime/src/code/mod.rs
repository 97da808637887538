//! Compiled code at rest: one function, its metadata, and the linked artifact of a whole program.

mod artifact;
mod header;
mod link;
mod metadata;
mod unit;
mod varint;

pub use artifact::Artifact;
pub use header::Unfit;
pub(crate) use link::{aim_calls, link, room_for, span_of};
pub(crate) use metadata::{Located, Metadata};
pub(crate) use unit::Unit;
