//! Tests of the passes that do not depend on a heap.

mod growth;
mod kernels;
mod random;
mod ranges;

use seaglass_ir::testing::filetest;
use seaglass_ir::{Builder, FunctionId, Graph};
use seaglass_opt::{Callees, Optimizer, PASSES, Pass};

/// A front end that has its graphs already, each with a byte of bytecode for every so many values.
struct Graphs<'a> {
    all: &'a [Graph],
    values_per_byte: f32,
}

impl Graphs<'_> {
    fn find(&self, id: FunctionId) -> Option<&Graph> {
        self.all.iter().find(|graph| graph.function == id)
    }
}

impl Callees for Graphs<'_> {
    fn size(&self, callee: FunctionId) -> Option<usize> {
        let bytes = self.find(callee)?.value_count() as f32 / self.values_per_byte;
        Some(bytes as usize)
    }

    fn translate(
        &mut self,
        callee: FunctionId,
        _: seaglass_opt::Inlining,
        _: &mut Builder,
        graph: &mut Graph,
    ) -> bool {
        self.find(callee).map(|found| graph.clone_from(found)).is_some()
    }
}

fn passes(names: &str) -> Vec<&'static Pass> {
    let find =
        |name| PASSES.iter().find(|pass| pass.name == name).unwrap_or_else(|| panic!("no pass `{name}`"));
    names.split_whitespace().map(find).collect()
}

fn optimizer() -> Optimizer {
    let mut optimizer = Optimizer::default();
    optimizer.verify = true;
    optimizer
}

/// The first function of a case goes through its `passes`. The others are there to be inlined.
#[test]
fn cases_give_the_expected_graphs() {
    filetest::run(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/optimizer/cases"), |case| {
        let all = case.graphs()?;
        let mut graph = all[0].clone();
        let passes = passes(case.directive("passes").ok_or("the case names no passes")?);
        optimizer().run(passes, &mut graph, &mut Graphs { all: &all, values_per_byte: 0.25 }, None);
        match case.directive("show") {
            Some("positions") => Ok(graph.text().renumbered().with_positions().to_string()),
            _ => filetest::output(&graph),
        }
    });
}
