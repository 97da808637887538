//! The native back end of seaglass.
//!
//! This crate is internal to seaglass, and its interface may change in any release.

pub mod aarch64;
pub mod abi;
mod allocate;
mod code;
mod compiler;
mod emit;
mod isa;
mod machine;
pub mod ptx;
mod register;
mod select;
mod target;
pub mod x64;

pub use code::{CallSite, Code, Depth, Relocation, TrapSite};
pub use compiler::Options;
pub use emit::{Emitter, Frame, Label, Mark};
pub use isa::Isa;
pub use machine::{Arg, Virtual};
pub use register::{Class, Location, Register, RegisterSet};
pub use select::{Runs, Selector, Source};
pub use target::{Compiler, Target};
