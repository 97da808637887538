//! The WebAssembly front end of seaglass.
//!
//! [`decode`] reads a module and [`translate`] turns its functions into graphs. A [`store::Store`] holds what
//! they run on; [`context`] and [`builtin`] are the contract between the two.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

pub mod builtin;
mod compiled;
pub mod context;
pub mod decode;
mod front_end;
pub mod gc;
#[cfg(feature = "inspect")]
pub mod inspect;
mod plan;
pub mod store;
pub mod symbol;
pub mod translate;
pub mod types;

pub use compiled::{CompiledModule, Compiler};
pub use front_end::Source;
pub use wasmparser::WasmFeatures as Features;
