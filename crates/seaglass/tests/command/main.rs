//! The `seaglass` command, run as a user runs it.

mod artifacts;
mod failures;
mod programs;
mod scratch;
mod scripts;
mod threads;
