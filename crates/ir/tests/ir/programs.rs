//! Random programs through the verifier, the text form, the interpreter and the builder.

use seaglass_ir::analysis::Flow;
use seaglass_ir::testing::random::{Options, Program};
use seaglass_ir::testing::{Stop, rebuild, sandbox, seeds};
use seaglass_ir::{Graph, parse, verify};
use std::collections::BTreeSet;

fn assert_builder_keeps_meaning(seed: u64, options: &Options) {
    let program = Program::generate(seed, options);
    let built: Vec<Graph> = program.graphs.iter().map(rebuild).collect();
    for graph in &built {
        verify(graph).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{program}\n{graph}"));
    }
    if let Some(difference) =
        program.run().difference(&sandbox::run(&built, &program.arguments, &program.memory))
    {
        panic!(
            "seed {seed}: {difference}\n{program}\n{}",
            built.iter().map(Graph::to_string).collect::<String>()
        );
    }
}

#[test]
fn programs_are_valid_defined_and_varied() {
    let (mut names, mut endings, mut irreducible, mut flow) = (BTreeSet::new(), [0; 3], 0, Flow::default());
    for seed in seeds(150) {
        let program = Program::generate(seed, &Options::default());
        for graph in &program.graphs {
            verify(graph).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{graph}"));
            flow.compute(graph);
            irreducible += usize::from(!flow.is_reducible());
            let nodes = flow.order().iter().flat_map(|&block| &graph[block].nodes);
            names.extend(nodes.map(|&node| graph.op(node).info().name));
        }
        match program.run().result {
            Ok(_) => endings[0] += 1,
            Err(Stop::Trap(_)) => endings[1] += 1,
            Err(Stop::Exception(_)) => endings[2] += 1,
            Err(Stop::Undefined(cause)) => panic!("seed {seed}: {cause}\n{program}"),
        }
    }
    let missing: Vec<_> =
        seaglass_ir::Op::NAMES.iter().copied().filter(|name| !names.contains(name)).collect();
    let in_no_list = ["const", "vconst", "context", "base", "param", "result"];
    let high_level =
        ["allocate", "allocate_array", "is_instance", "check_cast", "write_barrier", "poll", "check_stack"];
    let from = |name| seaglass_ir::Op::NAMES.iter().position(|&other| other == name).expect("an operation");
    let for_kernels = &seaglass_ir::Op::NAMES[from("vbroadcast")..from("load")];
    let for_machines = ["store_fence", "release_fence", "stack_pointer", "deoptimize_if"];
    assert_eq!(
        missing,
        [&in_no_list[..], &["tag", "untag"], for_kernels, &for_machines, &high_level].concat()
    );
    assert!(endings[0] > 2 * endings[1] && endings[1] > 0 && irreducible > 10, "{endings:?}, {irreducible}");
}

#[test]
fn text_survives_a_round_trip() {
    let text = |graphs: &[Graph]| -> String {
        graphs.iter().map(|graph| graph.text().renumbered().with_positions().to_string()).collect()
    };
    for seed in seeds(30) {
        let program = Program::generate(seed, &Options::default());
        let printed = text(&program.graphs);
        let parsed = parse(&printed).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{printed}"));
        assert_eq!(text(&parsed), printed, "seed {seed}");
        assert_eq!(sandbox::run(&parsed, &program.arguments, &program.memory), program.run(), "seed {seed}");
    }
}

#[test]
fn building_keeps_the_meaning_of_programs() {
    seeds(150).for_each(|seed| assert_builder_keeps_meaning(seed, &Options::default()));
}

/// With few variables, operands are often related, which is what most rules look for.
#[test]
fn folding_keeps_the_meaning_of_dense_scalar_code() {
    let options = Options { functions: 1, variables: 0, vectors: false, traps: false, ..Options::default() };
    seeds(500).for_each(|seed| assert_builder_keeps_meaning(seed, &options));
}
