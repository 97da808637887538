//! References into a store's garbage-collected heap.

mod any;
mod arrays;
mod exceptions;
mod external;
mod rooted;
mod structs;

pub use any::{AnyRef, EqRef, I31};
pub use arrays::{ArrayRef, ArrayRefPre};
pub use exceptions::{ExnRef, ExnRefPre};
pub use external::ExternRef;
pub use rooted::{GcRef, OwnedRooted, RootScope, Rooted, Weak};
pub use structs::{StructRef, StructRefPre};
