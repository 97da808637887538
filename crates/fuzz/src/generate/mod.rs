//! Random modules. All of them end, and none shows the bits of a NaN that arithmetic made.

mod driver;
mod liven;
mod program;
mod smith;

use crate::case::{Case, Oracle};
use program::Focus;
use seaglass_ir::testing::Rng;

/// The case of a seed. Without V8, a seed that would need it gives another case.
pub fn case(seed: u64, has_v8: bool) -> Case {
    let mut rng = Rng::new(seed);
    let oracle = if rng.one_in(3) && has_v8 { Oracle::V8 } else { Oracle::Wasmi };
    let binary = match (rng.below(8), oracle) {
        (0..4, _) => smith::module(rng, oracle),
        (4 | 5, Oracle::V8) => program::module(rng, oracle, Focus::Objects),
        (4 | 6, _) => program::module(rng, oracle, Focus::Registers),
        _ => program::module(rng, oracle, Focus::Addresses),
    };
    Case { seed, oracle, binary }
}
