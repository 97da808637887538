//! The passes that work on loops. All leave alone a loop that has several entries, or is cold.

mod detour;
mod hoist;
mod invariance;
mod polls;
mod repeat;
mod rotate;
mod vectorize;

pub(crate) use detour::detour;
pub(crate) use hoist::hoist;
pub(crate) use polls::remove_polls;
pub(crate) use repeat::{peel, unroll};
pub(crate) use rotate::rotate;
pub(crate) use vectorize::vectorize;

use crate::edit::arguments;
use crate::function::Function;
use crate::relation::{Relation, Term};
use seaglass_ir::analysis::{Flow, LoopId};
use seaglass_ir::{Block, Graph, Op, Value};

/// A loop that one jump enters.
#[derive(Clone, Copy)]
pub(crate) struct Entered {
    pub id: LoopId,
    pub header: Block,
    pub preheader: Block,
    /// The block that jumps back, if there is only one.
    pub latch: Option<Block>,
}

/// A parameter of a header that grows by a constant in each iteration.
pub(crate) struct Counter {
    pub start: Term,
    pub step: i64,
    /// What the test that leads to another iteration shows: the next value on the left, and on the right
    /// one that the loop does not change.
    pub test: Relation,
}

impl Entered {
    pub fn of(graph: &Graph, flow: &Flow, id: LoopId) -> Option<Self> {
        let header = flow[id].header;
        let only = |is_inside: bool| {
            let mut all =
                graph[header].predecessors.iter().filter(|&&from| flow.contains(id, from) == is_inside);
            all.next().copied().filter(|_| all.next().is_none())
        };
        flow[id].is_reducible.then_some(Self { id, header, preheader: only(false)?, latch: only(true) })
    }

    /// The counter that a parameter of the header is, if the latch is one side of a test of it.
    pub fn counter(self, graph: &Graph, flow: &Flow, param: Value) -> Option<Counter> {
        let (latch, Op::Param(index)) = (self.latch?, graph.op(param)) else { return None };
        let next = arguments(graph, latch)[index as usize];
        let [previous, step, _] = graph[next].args;
        if graph.op(next) != Op::Add || graph.unchecked(previous) != param {
            return None;
        }
        let test = Relation::entering(graph, latch)?.about(Term::Value(next))?;
        let varies = matches!(test.right, Term::Value(limit) if flow.contains(self.id, graph.home(limit)));
        let start = Term::of(graph, arguments(graph, self.preheader)[index as usize]);
        (!varies).then_some(Counter { start, step: graph.signed_constant(step)?, test })
    }
}

/// The loops that are worth working on, outer ones first. Finds the frequencies if there are any loops.
fn warm_loops(function: &mut Function) -> Vec<Entered> {
    function.find_flow();
    if function.flow.loops().len() > 0 {
        function.find_frequencies();
    }
    let all = function.flow.loops().filter_map(|id| Entered::of(function.graph, function.flow, id));
    all.filter(|each| !function.frequencies.is_cold(each.header)).collect()
}
