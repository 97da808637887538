//! Inlines every call that does not recurse, so that lanes and barriers meet as few calls as possible.

use super::{Error, flow_of, nodes_of, promote, rewrite};
use crate::duplicate::Cloner;
use crate::edit::relink;
use crate::function::Scratch;
use crate::inline::splice;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Block, Builder, Call, Callee, FunctionId, Graph, Op, Trap, Type, Value};

/// A function takes in callees until it has this many values, or calls inlined.
const MOST_VALUES: usize = 100_000;
const MOST_CALLS: usize = 16_000;

/// Inlines calls, and promotes the kernel's private memory to values where it can.
///
/// The kernel changes places with function 0. A function that is no longer called only traps.
pub fn flatten(functions: &[Graph], kernel: FunctionId) -> Result<Vec<Graph>, Error> {
    let exchanged = |id: FunctionId| match id {
        FunctionId(0) => kernel,
        _ if id == kernel => FunctionId(0),
        _ => id,
    };
    let ids = (0..functions.len() as u32).map(FunctionId);
    let mut sources: Vec<Graph> = ids.clone().map(|id| functions[exchanged(id).0 as usize].clone()).collect();
    let flows: Vec<Flow> = sources.iter().map(flow_of).collect();
    for ((id, graph), flow) in ids.clone().zip(&mut sources).zip(&flows) {
        graph.function = id;
        for node in nodes_of(graph, flow.order()).collect::<Vec<_>>() {
            if !is_allowed(graph, node) {
                return Err(Error::Operation(exchanged(id), graph.op(node).info().name));
            }
            if let Op::Call(Call { callee: Callee::Direct(callee), results }) = graph.op(node) {
                graph[node].op = Op::Call(Call { callee: Callee::Direct(exchanged(callee)), results });
            }
        }
    }
    let callees = |graph: &Graph, flow: &Flow| -> Vec<usize> {
        nodes_of(graph, flow.order()).filter_map(|node| callee_of(graph, node)).collect()
    };
    let recurses =
        find_recursion(&sources.iter().zip(&flows).map(|(g, f)| callees(g, f)).collect::<Vec<_>>());

    let (scratch, mut pending) = (&mut Scratch::default(), vec![0]);
    let mut graphs: Vec<Option<Graph>> = vec![None; sources.len()];
    while let Some(index) = pending.pop() {
        if graphs[index].is_none() {
            let mut graph = inline(index, &sources, &flows, &recurses);
            rewrite(&mut graph, scratch, &mut ());
            let flow = flow_of(&graph);
            let waits = |node| matches!(graph.op(node), Op::Barrier | Op::Yield);
            if index != 0 && nodes_of(&graph, flow.order()).any(waits) {
                return Err(Error::BarrierInCall(exchanged(graph.function)));
            }
            pending.extend(callees(&graph, &flow));
            graphs[index] = Some(graph);
        }
    }
    let mut graphs: Vec<Graph> =
        ids.zip(graphs).map(|(id, graph)| graph.unwrap_or_else(|| unused(id))).collect();
    promote::promote(&mut graphs, scratch);
    Ok(graphs)
}

fn is_allowed(graph: &Graph, node: Value) -> bool {
    let op = graph.op(node);
    let is_plain = |&value: &Value| {
        let ty = graph.ty(value);
        !ty.is_vector() && ty != Type::Ref && !matches!(graph.op(value), Op::Base | Op::Context)
    };
    let is_control =
        matches!(op, Op::Jump | Op::Branch | Op::Switch(_) | Op::Return | Op::Trap(_) | Op::TrapIf(_));
    let is_arithmetic = op.is_pure() || matches!(op, Op::Div(_) | Op::Rem(_));
    (is_control || is_arithmetic || op.is_for_work_items() || callee_of(graph, node).is_some())
        && graph.operands(node).iter().chain([&node]).all(is_plain)
}

fn callee_of(graph: &Graph, node: Value) -> Option<usize> {
    match graph.op(node) {
        Op::Call(Call { callee: Callee::Direct(id), .. }) => Some(id.0 as usize),
        _ => None,
    }
}

/// Marks the functions that both reach a cycle of calls and are reached from one.
fn find_recursion(callees: &[Vec<usize>]) -> Vec<bool> {
    let mut callers = vec![Vec::new(); callees.len()];
    for (caller, list) in callees.iter().enumerate() {
        list.iter().for_each(|&callee| callers[callee].push(caller));
    }
    let mut recurses = vec![true; callees.len()];
    for (forward, backward) in [(callees, &callers[..]), (&callers[..], callees)] {
        let mut counts: Vec<usize> = forward.iter().map(Vec::len).collect();
        let mut ends: Vec<usize> = (0..counts.len()).filter(|&index| counts[index] == 0).collect();
        while let Some(end) = ends.pop() {
            recurses[end] = false;
            for &other in &backward[end] {
                counts[other] -= 1;
                ends.extend((counts[other] == 0).then_some(other));
            }
        }
    }
    recurses
}

fn inline(index: usize, sources: &[Graph], flows: &[Flow], recurses: &[bool]) -> Graph {
    let calls_in = |index: usize| {
        let source = &sources[index];
        let is_inlined = move |&node: &Value| callee_of(source, node).is_some_and(|callee| !recurses[callee]);
        nodes_of(source, flows[index].order()).filter(is_inlined)
    };
    let (mut graph, mut cloner) = (sources[index].clone(), Cloner::default());
    // The calls of a block go from the last to the first, so that splitting it moves each node once.
    let mut calls: Vec<Value> = calls_in(index).collect();
    while let Some(call) = calls.pop()
        && graph.value_count() < MOST_VALUES
        && graph.inlined.len() < MOST_CALLS
    {
        let callee = callee_of(&graph, call).expect("only calls are listed");
        let site = site_of(&graph, call);
        splice(&mut graph, site, &sources[callee], flows[callee].order(), &mut cloner);
        calls.extend(calls_in(callee).map(|inner| cloner.value(inner)));
    }
    relink(&mut graph);
    graph
}

/// The block of a node, and its index there.
pub(super) fn site_of(graph: &Graph, node: Value) -> (Block, usize) {
    let block = graph.home(node);
    (block, graph[block].nodes.iter().rposition(|&other| other == node).expect("a node is in its home"))
}

fn unused(id: FunctionId) -> Graph {
    let (mut b, mut graph) = (Builder::default(), Graph::default());
    b.start(id, &[], &[]);
    b.trap(Trap::Unreachable);
    b.finish(&mut graph);
    graph
}
