//! Inlining of direct calls.
//!
//! The more often a call runs, the larger its callee may be. Calls that save the most for their size come
//! first, until the function has grown by its budget; calls that inlining brought in have their turn in the
//! next round. The budget also bounds how much larger the frame of a recursive function gets.

mod splice;

use crate::Inlining;
use crate::duplicate::Cloner;
use crate::edit::relink;
use crate::function::Function;
use seaglass_ir::{Block, Callee, FunctionId, Graph, Op, Value};
pub(crate) use splice::splice;

/// How deep calls nest at the most.
const ROUNDS: usize = 5;
/// In bytes of bytecode: a callee that is no more code than a call of it, so that it needs no budget.
const TINY: usize = 24;
/// A call that runs at least so often, for one call of the function, may have a callee of so many bytes.
const LIMITS: [(f32, usize); 4] = [(16.0, 600), (2.0, 300), (0.4, 120), (0.05, 60)];
/// A callee whose own hot code has more than this for each byte of bytecode has inlined much, and would do so again
/// in every caller. So it counts as that much larger.
const CODE_PER_BYTE: usize = 8;
/// The limits are this much higher for a function that was seen to be hot.
const PROFILED_FACTOR: usize = 2;

/// The bytes that any function may take in, the further ones for each of its nodes, and the most in all.
const FREE_BYTES: usize = 600;
const BYTES_PER_NODE: usize = 2;
const MOST_BYTES: usize = 24_000;
/// How many copies of a function may be nested, counting the compiled one.
const MOST_RECURSION: usize = 2;
/// A position has 16 bits for the inlined call that it is in.
const MOST_CALLS: usize = 16_000;

struct Site {
    call: Value,
    callee: FunctionId,
    frequency: f32,
    bytes: usize,
    note: Option<u32>,
}

pub(crate) fn inline(function: &mut Function) -> bool {
    let graph = &*function.graph;
    if !(0..graph.value_count() as u32).any(|value| direct_callee(graph.op(Value(value))).is_some()) {
        return false;
    }
    function.find_frequencies();
    let graph = &*function.graph;
    let factor = if graph.is_profiled { PROFILED_FACTOR } else { 1 };
    let mut budget = factor * (FREE_BYTES + BYTES_PER_NODE * graph.value_count()).min(MOST_BYTES);
    let mut sites = Vec::new();
    for &block in function.flow.order().iter().filter(|&&block| !function.frequencies.is_cold(block)) {
        let frequency = function.frequencies.of(block);
        sites.extend(
            graph[block].nodes.iter().filter_map(|&node| site(function, node, frequency, note(graph, node))),
        );
    }
    let (mut cloner, before) = (Cloner::default(), graph.inlined.len());
    for _ in 0..factor * ROUNDS {
        sites.sort_by(|a, b| (b.frequency / b.bytes as f32).total_cmp(&(a.frequency / a.bytes as f32)));
        sites.retain(|site| {
            let cost = if site.bytes <= TINY { 0 } else { site.bytes };
            budget.checked_sub(cost).map(|left| budget = left).is_some()
        });
        sites.truncate(MOST_CALLS - function.graph.inlined.len());
        // The calls of a block go from the last to the first, so that splitting it moves each node once.
        sites.sort_by_key(|site| std::cmp::Reverse(site.call));
        let mut built = None;
        for site in std::mem::take(&mut sites) {
            let has_handler = matches!(function.graph.op(site.call), Op::Invoke(_));
            let inlining = Inlining { has_handler, note: site.note };
            if built == Some((site.callee, inlining)) || build(function, site.callee, inlining) {
                built = Some((site.callee, inlining));
                replace(function, &site, &mut cloner, &mut sites);
            } else {
                built = None;
            }
        }
    }
    let changed = function.graph.inlined.len() > before;
    if changed {
        relink(function.graph);
    }
    changed
}

fn direct_callee(op: Op) -> Option<FunctionId> {
    let callee = match op {
        Op::Call(call) | Op::Invoke(call) => call.callee,
        Op::TailCall(callee) => callee,
        _ => return None,
    };
    if let Callee::Direct(id) = callee { Some(id) } else { None }
}

fn note(graph: &Graph, call: Value) -> Option<u32> {
    let place = graph.call_notes.binary_search_by_key(&call, |&(call, _)| call).ok()?;
    Some(graph.call_notes[place].1)
}

/// The site of a node, if it is a call that is worth inlining.
fn site(function: &Function, call: Value, frequency: f32, note: Option<u32>) -> Option<Site> {
    let graph = &*function.graph;
    let callee = direct_callee(graph.op(call))?;
    let bytes = function.callees.size(callee)?;
    let copies = nested_copies(graph, call, callee);
    let mut limit = LIMITS.iter().find(|&&(least, _)| frequency >= least).map_or(0, |&(_, bytes)| bytes);
    limit *= if graph.is_profiled { PROFILED_FACTOR } else { 1 };

    let inlined_bytes = function.callees.code_size(callee).unwrap_or(0) / CODE_PER_BYTE;
    let fits = bytes <= TINY || bytes.max(inlined_bytes) <= limit;
    (fits && copies < MOST_RECURSION).then_some(Site { call, callee, frequency, bytes, note })
}

/// How many of the functions that a call is in are its own callee.
fn nested_copies(graph: &Graph, call: Value, callee: FunctionId) -> usize {
    let frame = |inlined: u16| inlined.checked_sub(1).map(|index| graph.inlined[usize::from(index)]);
    let frames =
        std::iter::successors(frame(graph[call].position.inlined), |inner| frame(inner.call.inlined));
    frames.map(|frame| frame.callee).chain([graph.function]).filter(|&id| id == callee).count()
}

/// Builds a callee in the spare graph. The function's analyses describe that from here on.
fn build(function: &mut Function, callee: FunctionId, inlining: Inlining) -> bool {
    let is_built = function.callees.translate(callee, inlining, function.builder, function.spare)
        && function.spare.frame_variables.is_empty();
    if is_built {
        function.edited();
        function.flow.compute(function.spare);
        function.frequencies.compute(function.spare, function.flow);
    }
    is_built
}

/// Inlines the callee that was built last, and adds the calls that come with it to `sites`.
fn replace(function: &mut Function, outer: &Site, cloner: &mut Cloner, sites: &mut Vec<Site>) {
    let block: Block = function.graph.home(outer.call);
    let index = function.graph[block].nodes.iter().rposition(|&node| node == outer.call);
    let place = (block, index.expect("a node is in its home"));
    splice(function.graph, place, function.spare, function.flow.order(), cloner);
    for &block in function.flow.order().iter().filter(|&&block| !function.frequencies.is_cold(block)) {
        let frequency = outer.frequency * function.frequencies.of(block);
        let calls = function.spare[block]
            .nodes
            .iter()
            .filter(|&&node| direct_callee(function.spare.op(node)).is_some());
        sites.extend(
            calls.filter_map(|&call| {
                site(function, cloner.value(call), frequency, note(function.spare, call))
            }),
        );
    }
}
