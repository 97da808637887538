//! Compiling: what a front end provides, the passes that one function goes through, and a whole program.

mod front_end;
mod heap;
mod options;
mod parallel;
mod pipeline;
mod timings;

pub use front_end::{FrontEnd, Request, Scratch};
pub use heap::describe_heap;
pub use options::{Observer, Options, Progress, Strategy};
pub use parallel::{compile, compile_nothing, compile_units};
pub use pipeline::compile_function;
pub(crate) use pipeline::{Job, Pipeline};
pub use timings::Timings;
