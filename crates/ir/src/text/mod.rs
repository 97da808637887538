//! The text form of graphs, which prints and parses. `docs/ir.md` describes it.
//!
//! ```text
//! function f0(v0: i32) -> i32 {
//!     v1 = cmp.lt v0, 0
//!     branch v1, b1, b2
//! b1 cold:
//!     trap.unreachable
//! b2:
//!     v2: i32 = load[class=2 offset=8 u8] base, v0
//!     return v2
//! }
//! ```

mod cursor;
mod literal;
mod parse;
mod payload;
mod print;

pub use parse::{ParseError, parse};
pub use print::Text;
