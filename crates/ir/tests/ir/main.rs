//! The tests of the IR.

mod programs;
