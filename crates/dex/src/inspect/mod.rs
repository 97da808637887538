//! What `inspect` and `explain` show of DEX.

mod listing;
mod outline;

pub use listing::Methods;
pub use outline::outline;
