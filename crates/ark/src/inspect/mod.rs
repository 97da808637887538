//! What `inspect` and `explain` show of Ark bytecode.

mod explanation;
mod listing;
mod outline;

pub use explanation::explain;
pub use listing::Functions;
pub use outline::outline;

use crate::decode::{File, MethodId};

/// The record, a dot and the name in the file, which together are unique.
fn full_name(file: &File, method: MethodId) -> String {
    format!("{}.{}", file.record(file.method(method).record).name, file.mangled_name(method))
}
