//! Detours: a rare call leaves its loop, so that the loop is optimized as if it had none.
//!
//! A call may write anything, so a loop that has one keeps all its loads and checks, however seldom it is made.
//! Here the path with the call finishes its iteration in a copy of the body, and then enters the loop anew:
//!
//! ```text
//! header ──► test ──► rest ──► header        again ──► header ──► test ──► rest ──► header
//!              └► call ──┘                     ▲                    └► call ──► copy of rest ─┐
//!                                              └──────────────────────────────────────────────┘
//! ```
//!
//! The copy is entered in its middle. So first every merge of the loop takes all the loop's live values as
//! parameters; after that a jump to a merge may as well go to its copy.

use super::{Entered, warm_loops};
use crate::duplicate::{Cloner, Region, isolate};
use crate::edit::{arguments, jump, relink, size};
use crate::function::Function;
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::{Block, ClassSet, Graph, Op, Value};
use std::collections::BTreeSet;

/// A block is rare if the header runs this many times as often.
const RARITY: f32 = 200.0;
/// The least iterations for each entry of a loop that repay the copy.
const LEAST_TRIPS: f32 = 3.0;
const LARGEST_LOOP: usize = 600;
/// What the copies in a function may add up to.
const MOST_GROWTH: usize = 2000;

pub(crate) fn detour(function: &mut Function) -> bool {
    if !function.graph.is_profiled {
        return false;
    }
    let mut loops = warm_loops(function);
    loops.retain(|each| function.flow[each.id].is_innermost);
    loops.sort_by(|a, b| function.frequencies.of(b.header).total_cmp(&function.frequencies.of(a.header)));
    let (mut regions, mut plans, mut budget) = (Vec::<Region>::new(), Vec::new(), MOST_GROWTH);
    for each in loops {
        let blocks = function.flow.blocks(each.id);
        let size = blocks.iter().map(|&block| 1 + size(function.graph, block)).sum::<usize>();
        if let Some(rejoins) = (size <= LARGEST_LOOP.min(budget)).then(|| rejoins(function, each)).flatten() {
            budget -= size;
            regions.push(blocks.into());
            plans.push((function.graph.terminator(each.preheader), rejoins));
        }
    }
    if !regions.is_empty() && isolate(function, &mut regions) {
        let mut cloner = Cloner::default();
        for (region, (entry, rejoins)) in regions.iter().zip(plans) {
            pass_everything(function.graph, region);
            lead_around(function.graph, &mut cloner, region, entry, &rejoins);
        }
        relink(function.graph);
        function.edited();
    }
    !regions.is_empty()
}

/// The jumps from the rare paths that have a call back to the usual ones, if only those paths have calls.
fn rejoins(function: &Function, each: Entered) -> Option<Vec<Value>> {
    let (graph, frequencies) = (&*function.graph, &*function.frequencies);
    let turns = frequencies.of(each.header);
    let is_rare = |block: Block| frequencies.is_cold(block) || frequencies.of(block) * RARITY < turns;
    let (mut after_call, mut jumps) = (FxHashSet::default(), Vec::new());
    for &block in function.flow.blocks(each.id) {
        let calls = graph[block].nodes.iter().any(|&node| graph.op(node).writes() == ClassSet::ALL);
        if !is_rare(block) {
            if calls {
                return None;
            }
        } else if calls || graph[block].predecessors.iter().any(|from| after_call.contains(from)) {
            after_call.insert(block);
            let exit = graph.terminator(block);
            jumps
                .extend((graph.op(exit) == Op::Jump && !is_rare(graph[block].successors[0])).then_some(exit));
        }
    }
    (!jumps.is_empty() && turns >= LEAST_TRIPS * frequencies.of(each.preheader)).then_some(jumps)
}

/// Gives each block that is jumped to, but the header, a parameter for each of the region's values that is
/// live there.
fn pass_everything(graph: &mut Graph, region: &[Block]) {
    let places: FxHashMap<Block, usize> = region.iter().copied().zip(0..).collect();
    let inner = |graph: &Graph, block: Block| -> Vec<usize> {
        graph[block]
            .successors
            .iter()
            .filter_map(|next| places.get(next).copied())
            .filter(|&place| place > 0)
            .collect()
    };
    let mut live = vec![BTreeSet::new(); region.len()];
    for (place, &block) in region.iter().enumerate().rev() {
        let used = graph[block].nodes.iter().flat_map(|&node| graph.operands(node));
        let later = inner(graph, block).into_iter().flat_map(|next| &live[next]);
        let comes_in = |&value: &Value| graph.home(value) != block && places.contains_key(&graph.home(value));
        live[place] = used.chain(later).copied().filter(comes_in).collect();
    }

    // For each block, the parameters that stand for values there.
    let mut names = vec![FxHashMap::<Value, Value>::default(); region.len()];
    let mut is_jumped_to = vec![false; region.len()];
    for (place, &block) in region.iter().enumerate() {
        let mut own = std::mem::take(&mut names[place]);
        if is_jumped_to[place] {
            own.extend(live[place].iter().map(|&value| (value, graph.add_param(block, graph.ty(value)))));
        }
        let exit = graph.terminator(block);
        for next in inner(graph, block) {
            if graph.op(exit) == Op::Jump {
                let passed: Vec<Value> = arguments(graph, block).iter().chain(&live[next]).copied().collect();
                (graph[exit].args, is_jumped_to[next]) = (graph.add_list(passed), true);
            } else {
                names[next] = own.clone();
            }
        }
        for index in 0..graph[block].nodes.len() {
            for operand in graph.operands_mut(graph[block].nodes[index]) {
                *operand = own.get(operand).copied().unwrap_or(*operand);
            }
        }
    }
}

/// Turns the jumps into a copy of the region, whose next iteration starts before the original.
fn lead_around(graph: &mut Graph, cloner: &mut Cloner, region: &[Block], entry: Value, rejoins: &[Value]) {
    let header = region[0];
    cloner.reset(graph);
    cloner.clone_blocks(graph, None, region);
    // The copy's own header becomes the way back in.
    let again = cloner.block(header);
    let parameters = graph[again].params.clone();
    graph[again].nodes.clear();
    jump(graph, again, header, &parameters);
    for &exit in rejoins.iter().chain([&entry]) {
        let from = graph.home(exit);
        graph[from].successors[0] = cloner.block(graph[from].successors[0]);
    }
}
