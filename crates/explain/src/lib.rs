//! Looking inside programs and the compiler, for any bytecode format.
//!
//! A format is a [`Subject`]: it names its functions and lists their bytecode. An [`Explanation`] follows one
//! of them through the compiler, and shows as text or as a page. What a format has to say about a whole file
//! is a [`Fact`], which shows as text or as JSON.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod bytecode;
mod explanation;
mod fact;
mod find;
mod machine;
mod page;
mod stage;
mod subject;
mod text;

pub use explanation::{Explanation, Prelude};
pub use fact::Fact;
pub use find::{NotFound, find};
pub use subject::{Line, Searchable, Subject};
