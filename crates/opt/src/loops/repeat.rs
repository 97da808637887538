//! Peeling and unrolling: further copies of the body of an innermost loop, before it or within it.
//!
//! Each copy keeps its exits, so neither needs a trip count. The gain comes with the next copy of the graph,
//! when the builder finds the loop's checks and loads already made, or its counter constant.

use super::invariance::{Invariance, is_harmless};
use super::{Entered, warm_loops};
use crate::duplicate::{Cloner, Region, isolate};
use crate::edit::{relink, size};
use crate::function::Function;
use crate::relation::Term;
use seaglass_ir::analysis::LoopId;
use seaglass_ir::{Block, Graph, Op, Type, Value};

/// A loop is peeled if it is no larger than this for each node that it is then rid of.
const SIZE_PER_GAIN: usize = 40;
const LARGEST_PEELED: usize = 240;
/// A loop with a constant trip count becomes straight code up to these limits.
const MOST_TRIPS: usize = 16;
const LARGEST_STRAIGHTENED: usize = 128;
/// A loop of one path is unrolled to at most this size, where its branch back is a large part of it.
const LARGEST_UNROLLED: usize = 24;
const MOST_BODIES: usize = 4;
/// What the copies in a function may add up to, besides half of its own size.
const FREE_GROWTH: usize = 500;

#[derive(Clone, Copy)]
enum Copies {
    Before(usize),
    Within(usize),
}

pub(crate) fn peel(function: &mut Function) -> bool {
    let mut marks = Vec::new();
    repeat(function, |function, each, size| {
        if let Some(trips) = trip_count(function, each).filter(|trips| trips * size <= LARGEST_STRAIGHTENED) {
            return Some(Copies::Before(trips));
        }
        marks.resize(function.graph.value_count(), None);
        let pays =
            size <= LARGEST_PEELED && size <= SIZE_PER_GAIN * gain_of_peeling(function, each, &mut marks);
        pays.then_some(Copies::Before(1))
    })
}

pub(crate) fn unroll(function: &mut Function) -> bool {
    repeat(function, |function, each, size| {
        let (graph, flow) = (&*function.graph, &*function.flow);
        let is_one_path = flow.blocks(each.id).iter().all(|&block| {
            graph[block].successors.iter().filter(|&&next| flow.contains(each.id, next)).count() == 1
        });
        let trips = function.frequencies.of(each.header) / function.frequencies.of(each.preheader);
        let bodies = (LARGEST_UNROLLED / size).min(MOST_BODIES).min(trips as usize / 2);
        (is_one_path && bodies > 1).then(|| Copies::Within(bodies - 1))
    })
}

/// How many times the header runs at the most, if that is constant and small.
fn trip_count(function: &Function, each: Entered) -> Option<usize> {
    let graph = &*function.graph;
    graph[each.header].params.iter().find_map(|&param| {
        let counter = each.counter(graph, function.flow, param)?;
        let Term::Constant(start) = counter.start else { return None };
        (1..=MOST_TRIPS).find(|&trips| {
            let next = start.wrapping_add(counter.step.wrapping_mul(trips as i64));
            let next = if graph.ty(param) == Type::I32 { (next as i32).into() } else { next };
            Term::Constant(next).orders(counter.test.right).settles(counter.test.orders) == Some(false)
        })
    })
}

/// How many nodes that hoisting cannot move are redundant after one whole iteration.
fn gain_of_peeling(function: &Function, each: Entered, marks: &mut [Option<LoopId>]) -> usize {
    let (graph, flow) = (&*function.graph, &*function.flow);
    let latches = graph[each.header].predecessors.iter().copied().filter(|&from| from != each.preheader);
    let last = latches.reduce(|a, b| flow.dominators().common(a, b)).expect("a loop has a latch");
    let mut invariance = Invariance::new(graph, flow, each.id, marks);
    let (mut gain, mut is_first) = (0, true);
    for &block in flow.blocks(each.id).iter().filter(|&&block| flow.dominators().dominates(block, last)) {
        for &node in &graph[block].nodes {
            let op = graph.op(node);
            if invariance.repeats(node) {
                invariance.mark(node);
                gain += usize::from(!is_first && !is_harmless(op));
            } else if op == Op::Refine && invariance.is_invariant(graph[node].args[0]) {
                // What is loaded through it is found again under the first iteration's.
                invariance.mark(node);
            } else {
                gain +=
                    usize::from(op == Op::DeoptimizeIf && invariance.is_invariant(graph.operands(node)[0]));
                is_first &= !op.is_required();
                let leaves = || graph[block].successors.iter().any(|&next| !flow.contains(each.id, next));
                gain +=
                    usize::from(op == Op::Branch && invariance.is_invariant(graph[node].args[0]) && leaves());
            }
        }
    }
    gain
}

/// Makes the copies that `choose` asks for, given a loop and its size. Hotter loops have their turn first.
fn repeat(
    function: &mut Function,
    mut choose: impl FnMut(&Function, Entered, usize) -> Option<Copies>,
) -> bool {
    let mut loops = warm_loops(function);
    loops.retain(|each| function.flow[each.id].is_innermost);
    loops.sort_by(|a, b| function.frequencies.of(b.header).total_cmp(&function.frequencies.of(a.header)));
    let mut budget = FREE_GROWTH + function.graph.value_count() / 2;
    let (mut regions, mut plans) = (Vec::<Region>::new(), Vec::new());
    for each in loops {
        let blocks = function.flow.blocks(each.id);
        let size = blocks.iter().map(|&block| 1 + size(function.graph, block)).sum::<usize>();
        if let Some(copies @ (Copies::Before(count) | Copies::Within(count))) = choose(function, each, size)
            && let Some(left) = budget.checked_sub(count * size)
        {
            budget = left;
            regions.push(blocks.into());
            plans.push((function.graph.terminator(each.preheader), copies));
        }
    }
    if !regions.is_empty() && isolate(function, &mut regions) {
        let mut cloner = Cloner::default();
        for (region, (entry, copies)) in regions.iter().zip(plans) {
            chain(function.graph, &mut cloner, region, entry, copies);
        }
        relink(function.graph);
        function.edited();
    }
    !regions.is_empty()
}

/// Clones a loop so that each clone leads to the next, and the last to the original.
fn chain(graph: &mut Graph, cloner: &mut Cloner, region: &[Block], entry: Value, copies: Copies) {
    let header = region[0];
    let latches: Vec<Block> =
        region.iter().copied().filter(|&block| graph[block].successors[..] == [header]).collect();
    let (Copies::Before(count) | Copies::Within(count)) = copies;
    let mut next = header;
    for _ in 0..count {
        cloner.reset(graph);
        cloner.clone_blocks(graph, None, region);
        latches.iter().for_each(|&latch| graph[cloner.block(latch)].successors[0] = next);
        next = cloner.block(header);
    }
    let sources = match copies {
        Copies::Before(_) => vec![graph.home(entry)],
        Copies::Within(_) => latches,
    };
    sources.into_iter().for_each(|from| graph[from].successors[0] = next);
}
