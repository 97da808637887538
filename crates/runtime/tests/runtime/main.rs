//! The runtime through its public interface, with a front end whose "bytecode" is Rust closures.

mod artifacts;
mod cache;
mod compiling;
mod front_end;
mod memory;
mod process;
mod running;
mod tiers;
