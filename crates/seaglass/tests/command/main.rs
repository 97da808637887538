//! The `seaglass` command, run as a user runs it.

mod artifacts;
mod failures;
mod inspecting;
mod launch;
mod observing;
mod page;
mod programs;
mod scratch;
mod scripts;
mod threads;
mod tools;
