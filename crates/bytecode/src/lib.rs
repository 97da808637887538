//! What the register bytecodes of seaglass share.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod archive;
mod error;
pub mod flow;
pub mod lines;
mod mutf8;
mod reader;
mod text;

pub use archive::{Archive, MAXIMUM_EXPANSION};
pub use bytes::Bytes;
pub use error::{Error, Result};
pub use mutf8::Mutf8;
pub use reader::Reader;
pub use text::Text;
