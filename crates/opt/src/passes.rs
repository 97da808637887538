//! The table of passes.

use crate::Effort::{self, Hot, Quick};
use crate::function::Function;
use crate::heap;

pub struct Pass {
    pub name: &'static str,
    /// The least effort that runs it.
    pub effort: Effort,
    /// Says whether the graph changed.
    pub(crate) run: fn(&mut Function) -> bool,
}

const fn pass(name: &'static str, effort: Effort, run: fn(&mut Function) -> bool) -> Pass {
    Pass { name, effort, run }
}

/// Every pass, in the order in which they run.
pub const PASSES: &[Pass] = &[
    pass("simplify", Hot, simplify),
    pass("casts", Hot, heap::casts::run),
    pass("escape", Hot, heap::escape::run),
    pass("expand", Quick, heap::expand::run),
];

/// Folds and numbers everything again and drops what is dead, if anything has changed since the last copy.
fn simplify(function: &mut Function) -> bool {
    !function.is_simplified() && function.copy(&mut ())
}
