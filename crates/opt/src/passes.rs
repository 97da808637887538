//! The table of passes.

use crate::Effort::{self, Hot, Quick};
use crate::function::Function;
use crate::{addresses, checks, heap, inline, loops, sink, stack, switches, thread};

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

const SIMPLIFY: Pass = pass("simplify", Hot, simplify);

/// Every pass, in the order in which they run.
pub const PASSES: &[Pass] = &[
    pass("inline", Hot, inline::inline),
    SIMPLIFY,
    pass("thread", Hot, thread::thread),
    SIMPLIFY,
    pass("casts", Hot, heap::casts::run),
    pass("escape", Hot, heap::escape::run),
    pass("detour", Hot, loops::detour),
    SIMPLIFY,
    pass("rotate", Hot, loops::rotate),
    SIMPLIFY,
    pass("peel", Hot, loops::peel),
    SIMPLIFY,
    pass("checks", Hot, checks::remove_checks),
    pass("hoist", Hot, loops::hoist),
    pass("polls", Hot, loops::remove_polls),
    pass("vectorize", Hot, loops::vectorize),
    pass("unroll", Hot, loops::unroll),
    SIMPLIFY,
    pass("stack", Hot, stack::move_check),
    pass("expand", Quick, heap::expand::run),
    pass("sink", Hot, sink::sink),
    pass("switches", Hot, switches::form_switches),
    pass("addresses", Hot, addresses::repeat_addresses),
];

/// Folds and numbers everything again and drops what is dead, if anything has changed since the last copy.
fn simplify(function: &mut Function) -> bool {
    !function.is_simplified() && function.copy(&mut ())
}
