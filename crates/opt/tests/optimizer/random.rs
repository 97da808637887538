//! Random programs mean the same after the optimizer as before it.

use crate::{Graphs, optimizer};
use seaglass_ir::Graph;
use seaglass_ir::testing::random::{Options, Program};
use seaglass_ir::testing::{Rng, sandbox, seeds};
use seaglass_opt::{PASSES, Pass};
use std::collections::BTreeSet;

/// Takes programs through the passes that `choose` gives. Each pass named in `expected` must change some.
fn compare(choose: impl Fn(&mut Rng) -> Vec<&'static Pass>, expected: &str) {
    let (mut optimizer, mut active) = (optimizer(), BTreeSet::new());
    for seed in seeds(150) {
        let rng = &mut Rng::new(seed);
        let options = Options {
            statements: rng.pick(&[6, 12, 40]),
            variables: rng.pick(&[2, 12]),
            vectors: rng.one_in(4),
            ..Options::default()
        };
        let (program, passes) = (Program::generate(seed, &options), choose(rng));
        let mut callees = Graphs { all: &program.graphs, values_per_byte: rng.pick(&[2.0, 1000.0]) };
        let mut graphs = program.graphs.clone();
        for graph in &mut graphs {
            graph.is_profiled = rng.one_in(2);
            let mut note = |name, _, changed: Option<&Graph>| active.extend(changed.map(|_| name));
            optimizer.run(passes.iter().copied(), graph, &mut callees, Some(&mut note));
        }
        let outcome = sandbox::run(&graphs, &program.arguments, &program.memory);
        if let Some(difference) = program.run().difference(&outcome) {
            let names: Vec<_> = passes.iter().map(|pass| pass.name).collect();
            panic!("seed {seed}, after {names:?}: {difference}\n{program}");
        }
    }
    let idle: Vec<_> = expected.split(' ').filter(|name| !active.contains(name)).collect();
    assert!(idle.is_empty(), "no program was changed by {idle:?}");
}

#[test]
fn the_hot_effort_keeps_the_meaning() {
    compare(
        |_| PASSES.iter().collect(),
        "inline simplify thread detour rotate peel checks hoist unroll sink",
    );
}

/// No pass relies on the ones that usually come before it.
#[test]
fn passes_in_any_order_keep_the_meaning() {
    let any = |rng: &mut Rng| (0..8).map(|_| &PASSES[rng.below(PASSES.len())]).collect();
    compare(any, "inline simplify thread rotate peel checks hoist sink");
}
