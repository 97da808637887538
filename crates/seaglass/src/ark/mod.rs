//! ArkCompiler's bytecode.

mod program;

pub use program::Program;
