//! The types that all code which works with values needs.

pub use crate::execute::Activation;
pub use crate::layout::{Kind, Scalar, Tagged};
pub use crate::machine::{Builtin, Call, Intrinsic, Machine, Names, Native, Result, Thrown};
pub use crate::module::ModuleSlot;
pub use crate::object::{Attributes, Content, Descriptor, Integrity, Property};
pub use crate::operations::{Binary, Comparison, Hint, Iteration, Unary};
pub use crate::space::Class;
pub use crate::value::{
    BigInt, Bytes, Host, Key, List, Object, Root, Str, Symbol, Text, TextBuilder, Unpacked, Value, Variable,
    View,
};
