//! The table of passes.

use crate::Effort::{self, Hot};
use crate::function::Function;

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
pub const PASSES: &[Pass] = &[pass("simplify", Hot, simplify)];

/// Folds and numbers everything again and drops what is dead, if anything has changed since the last copy.
fn simplify(function: &mut Function) -> bool {
    !function.is_simplified() && function.copy(&mut ())
}
