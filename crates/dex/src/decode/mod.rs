//! Reads DEX files of versions 035 to 041, in place.
//!
//! Opening a [`File`] checks its tables of ids, so reading them cannot fail. Everything else (members, code,
//! values, annotations) is checked when it is read. An id from any of these is in range; one from an
//! instruction is in range once [`File::counts`] says so.

mod annotation;
mod check;
mod class;
mod class_path;
mod code;
mod file;
mod ids;
pub mod instruction;
mod lines;
mod value;

pub use annotation::{Annotation, Annotations, Directory, Visibility};
pub use class::{Class, Field, Flags, Members, Method};
pub use class_path::ClassPath;
pub use code::{Code, Handler, Try};
pub use file::{Counts, File};
pub use ids::{
    CallSiteId, ClassId, FieldId, FieldReference, MethodHandleId, MethodId, MethodReference, Proto, ProtoId,
    StringId, TypeId, TypeList,
};
pub use seaglass_bytecode::{Bytes, Error, Mutf8, Result};
pub use value::{CallSite, MethodHandle, Value};
