//! Reads ArkCompiler's `.abc` files of versions 9 to 24, in place.
//!
//! Opening a [`File`] lists its records and methods. Code, strings, literals and module records are checked
//! when they are read.

mod code;
mod file;
pub mod instruction;
mod lines;
mod literal;
mod module;
mod package;
mod record;

pub use code::{Code, Try};
pub use file::{File, Version};
pub use instruction::{IdKind, Instruction, Opcode};
pub use lines::Location;
pub use literal::{Literal, LiteralsId};
pub use module::{Import, IndirectExport, LocalExport, Module, NamespaceImport, Request};
pub use package::Package;
pub use record::{FunctionKind, Method, MethodId, Record, RecordId, RecordKind};
pub use seaglass_bytecode::{Bytes, Error, Mutf8, Result};
