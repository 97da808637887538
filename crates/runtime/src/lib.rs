//! The runtime of seaglass: it compiles, loads, runs and stops guest code, and knows no bytecode format.
//!
//! A format implements [`FrontEnd`] and gets a [`Program`]. For each store it makes a [`Thread`], and for
//! each instance a block that starts with a [`Context`]; then it calls through [`Record`]s. `docs/runtime.md`
//! tells how these work together.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

mod arch;
mod cache;
mod choices;
mod code;
mod compile;
mod error;
mod escaped;
mod execute;
mod file;
mod memory;
mod profiler;
mod program;
mod tier;

pub use cache::{Cache, CacheEntry};
pub use choices::Choices;
pub use code::{Artifact, Unfit};
pub use compile::{
    FrontEnd, Observer, Options, Progress, Request, Scratch, Strategy, Timings, compile, compile_function,
    compile_nothing, compile_units, describe_heap,
};
pub use error::Error;
pub use escaped::Escaped;
pub use execute::{
    Backtrace, Cause, Context, DirectHostFunction, Frame, HostFunction, Interrupter, OwnedThread, Record,
    Stop, Thread, TrapHandler, Values,
};
pub use file::replace as replace_file;
pub use memory::{MemoryImage, Reservation, page_size};
pub use profiler::Profiler;
pub use program::Program;
pub use seaglass_codegen::Target;
pub use seaglass_opt::{Effort, HeapDescription, Inlining, Throwers};
pub use tier::{Feedback, Fuel, GENERATIONS, LiveValues, Probes, SLOT_SIZE};
