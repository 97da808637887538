//! The `seaglass` command, run as a user runs it.

mod ark;
mod artifacts;
mod calls;
mod dex;
mod failures;
mod formats;
mod inspecting;
mod launch;
mod observing;
mod page;
mod programs;
mod scratch;
mod scripts;
mod threads;
mod tools;
