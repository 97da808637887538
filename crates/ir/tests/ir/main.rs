//! The tests of the IR.

mod analysis;
mod builder;
mod division;
mod evaluate;
mod fold;
mod programs;
mod text;
mod verify;
