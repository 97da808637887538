//! ArkCompiler's bytecode, which ArkTS, TypeScript and JavaScript are compiled to.
//!
//! A [`Program`] is read from an `.abc` file or a `.hap`. A [`Machine`] runs one of its records, or calls an
//! export. Values pass both ways as JSON text.
//!
//! ```
//! use seaglass::Engine;
//! use seaglass::ark::{Machine, Program};
//!
//! let program = Program::from_file("../../examples/ledger.hap")?;
//! let mut machine = Machine::builder(&Engine::default(), &program).build()?;
//! let text = machine.invoke("Report", "summarise", &[r#"{"entries": [[1, 2.5]]}"#])?;
//! assert_eq!(text.as_deref(), Some(r#""Expense 2.50""#));
//! # Ok::<(), seaglass::Error>(())
//! ```
//!
//! A guest reaches only the streams and the [`SystemModule`]s that its [`MachineBuilder`] gives it.

mod json;
mod machine;
mod program;
mod system;

pub use machine::{Machine, MachineBuilder};
pub use program::Program;
pub use system::SystemModule;
