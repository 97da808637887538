//! The file tests of the builder's rules. Each is also run, so an expected output cannot be a wrong one.

use seaglass_ir::analysis::{Flow, Uses};
use seaglass_ir::testing::sandbox::{self, MEMORY_BYTES};
use seaglass_ir::testing::{Rng, Stop, filetest, rebuild};
use seaglass_ir::{Block, Graph};

fn remove_dead_nodes(graph: &mut Graph) {
    let (mut flow, mut uses) = (Flow::default(), Uses::default());
    flow.compute(graph);
    uses.compute(graph, &flow);
    for &block in flow.order() {
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&node| uses.is_needed(graph, node));
        graph[block].nodes = nodes;
    }
}

fn compare_runs(raw: Graph, built: Graph) -> Result<(), String> {
    let rng = &mut Rng::new(1);
    let memory: Vec<u8> = (0..MEMORY_BYTES).map(|_| rng.word() as u8).collect();
    let types: Vec<_> = raw[Block::ENTRY].params.iter().map(|&param| raw.ty(param)).collect();
    let (raw, built) = ([raw], [built]);
    for _ in 0..200 {
        let arguments: Vec<u128> = types.iter().map(|&ty| rng.value(ty)).collect();
        let expected = sandbox::run(&raw, &arguments, &memory);
        if let Err(Stop::Undefined(cause)) = expected.result {
            return Err(cause);
        }
        if let Some(difference) = expected.difference(&sandbox::run(&built, &arguments, &memory)) {
            return Err(format!("for {arguments:x?}, {difference}\n{}", built[0]));
        }
    }
    Ok(())
}

#[test]
fn files() {
    filetest::run(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fold"), |case| {
        let outputs = case.graphs()?.into_iter().map(|raw| {
            let mut built = rebuild(&raw);
            remove_dead_nodes(&mut built);
            let output = filetest::output(&built)?;
            compare_runs(raw, built).map(|()| output)
        });
        outputs.collect()
    });
}
