//! Rotation: `while test { body }` becomes `if test { do { body } while test }`.
//!
//! An iteration then takes one branch instead of two, and the start of the body is sure to run once the loop
//! is entered, so that checks can be hoisted from it.

use super::{Entered, warm_loops};
use crate::duplicate::{Cloner, Region, isolate};
use crate::edit::{relink, size};
use crate::function::Function;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Block, Graph, Op, Weight};
use smallvec::smallvec;

const LARGEST_HEADER: usize = 11;

pub(crate) fn rotate(function: &mut Function) -> bool {
    let mut loops = warm_loops(function);
    let (graph, flow) = (&mut *function.graph, &*function.flow);
    loops.retain(|&each| is_tested_at_top(graph, flow, each) && size(graph, each.header) <= LARGEST_HEADER);
    if loops.is_empty() {
        return false;
    }
    // The first test is no longer a loop's exit, but is still as likely to pass.
    for each in &loops {
        for side in graph[each.header].successors.clone() {
            if graph[side].weight == Weight::UNKNOWN {
                graph[side].weight = Weight(if flow.contains(each.id, side) { 7 } else { 1 });
            }
        }
    }
    let jumps: Vec<_> = loops.iter().map(|each| graph.terminator(each.preheader)).collect();
    let mut regions: Vec<Region> = loops.iter().map(|each| smallvec![each.header]).collect();
    if isolate(function, &mut regions) {
        let mut cloner = Cloner::default();
        jumps.into_iter().for_each(|jump| cloner.absorb(function.graph, jump, None));
        relink(function.graph);
        function.edited();
    }
    true
}

fn is_tested_at_top(graph: &Graph, flow: &Flow, each: Entered) -> bool {
    let may_leave = |block: Block| {
        graph.op(graph.terminator(block)) == Op::Branch
            && graph[block].successors.iter().any(|&next| !flow.contains(each.id, next))
    };
    let follows_test = |latch: Block| {
        graph[latch].nodes.len() == 1 && matches!(graph[latch].predecessors[..], [test] if may_leave(test))
    };
    may_leave(each.header) && !each.latch.is_some_and(follows_test)
}
