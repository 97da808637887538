//! Hoisting: what is the same in every iteration is computed once, before the loop.
//!
//! A hoisted value takes a register for the whole loop, or is spilled and loaded again at each use. So work
//! that costs more than a load always moves, and cheaper work only while the loop has registers to spare.
//! What may trap moves only from the start of the header, where it runs first in any case.

use super::invariance::{Invariance, is_harmless};
use super::{Entered, warm_loops};
use crate::function::Function;
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::analysis::LoopId;
use seaglass_ir::{Block, Callee, Graph, Node, Op, Trap, Value};

/// The general and the vector registers that a loop can keep values in, leaving some for its temporaries.
const REGISTERS: [usize; 2] = [10, 12];
const REGISTERS_ACROSS_CALLS: [usize; 2] = [4, 0];
const LOAD_COST: u32 = 2;
/// A loop is left alone if more levels of loops than this are in it, which keeps deep nests linear.
const MOST_HEIGHT: u32 = 3;

pub(crate) fn hoist(function: &mut Function) -> bool {
    let loops = warm_loops(function);
    if loops.is_empty() {
        return false;
    }
    let mut heights = vec![0; function.flow.loops().len()];
    for id in function.flow.loops().rev() {
        if let Some(parent) = function.flow[id].parent {
            heights[parent.index()] = heights[parent.index()].max(heights[id.index()] + 1);
        }
    }
    let (mut marks, mut changed) = (vec![None; function.graph.value_count()], false);
    for each in loops.into_iter().rev().filter(|each| heights[each.id.index()] <= MOST_HEIGHT) {
        let moving = choose(function, each, &mut marks);
        if !moving.is_empty() {
            move_out(function.graph, function.flow.blocks(each.id), each.preheader, &moving);
            changed = true;
        }
    }
    changed
}

fn cost(op: Op) -> u32 {
    match op {
        Op::Wrap | Op::Extend(_) | Op::Compare(_) | Op::FCompare(_) => 0,
        Op::Load(_) | Op::Select => LOAD_COST,
        Op::Add | Op::Sub | Op::And | Op::Or | Op::Xor | Op::Shl | Op::Shr(_) | Op::Rotl | Op::Rotr => 1,
        Op::ExtendLow(_) | Op::FNeg | Op::FAbs => 1,
        Op::Div(_) | Op::Rem(_) | Op::FDiv | Op::FSqrt | Op::VFDiv(_) | Op::VFSqrt(_) => 12,
        _ => 3,
    }
}

/// What has stayed in the loop, of all that runs before some node in the first iteration.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Nothing,
    /// Only loads, which either do nothing or end in this trap.
    Loads(Trap),
    Anything,
}

impl Before {
    fn allows(self, op: Op) -> bool {
        self == Self::Nothing || matches!(op, Op::Load(access) if access.trap.map(Self::Loads) == Some(self))
    }

    fn then(self, op: Op) -> Self {
        match op {
            _ if !op.is_required() || matches!(op, Op::Poll(..)) => self,
            Op::Load(access) if self.allows(op) => access.trap.map_or(self, Self::Loads),
            _ => Self::Anything,
        }
    }
}

/// The operands of a node, without a frame state: that needs no register, and is computed only on the way out.
fn hot_operands(graph: &Graph, node: Value) -> &[Value] {
    let operands = graph.operands(node);
    if graph.op(node) == Op::DeoptimizeIf { &operands[..1] } else { operands }
}

/// The nodes that are to leave a loop.
fn choose(function: &Function, each: Entered, marks: &mut [Option<LoopId>]) -> FxHashSet<Value> {
    let (graph, frequencies) = (&*function.graph, &*function.frequencies);
    let mut invariance = Invariance::new(graph, function.flow, each.id, marks);
    // The cost of each node that could move, with that of the nodes that would have to move with it.
    let mut costs = FxHashMap::<Value, u32>::default();
    // Those that must move, and those whose value the loop would still use.
    let (mut pending, mut wanted) = (Vec::new(), Vec::new());
    let mut before = Before::Nothing;
    for &block in function.flow.blocks(each.id) {
        let is_frequent = frequencies.of(block) > frequencies.of(each.preheader);
        for &node in &graph[block].nodes {
            let (op, operands) = (graph.op(node), hot_operands(graph, node));
            if ((is_frequent && is_harmless(op)) || before.allows(op)) && invariance.repeats(node) {
                invariance.mark(node);
                let inherited = operands.iter().filter_map(|operand| costs.get(operand)).sum::<u32>();
                costs.insert(node, (cost(op) + inherited).min(1000));
                pending.extend(op.is_required().then_some(node));
                continue;
            }
            before = before.then(op);
            for &operand in operands.iter().filter(|&&operand| invariance.is_marked(operand)) {
                // A comparison is best left with the branch that it fuses with.
                match graph.op(operand) {
                    Op::Compare(_) | Op::FCompare(_) => wanted.extend(graph.operands(operand)),
                    _ => wanted.push(operand),
                }
            }
        }
    }
    wanted.retain(|value| costs.get(value).is_some_and(|&cost| cost > 0));
    wanted.sort_unstable_by_key(|value| (std::cmp::Reverse(costs[value]), *value));
    wanted.dedup();
    let mut spare = if wanted.is_empty() { [0; 2] } else { spare_registers(function, each) };
    for value in wanted {
        let spare = &mut spare[usize::from(graph.ty(value).is_float_or_vector())];
        if costs[&value] > LOAD_COST || *spare > 0 {
            *spare = spare.saturating_sub(1);
            pending.push(value);
        }
    }
    let mut moving = FxHashSet::default();
    while let Some(node) = pending.pop() {
        if costs.contains_key(&node) && moving.insert(node) {
            pending.extend(graph.operands(node));
        }
    }
    moving
}

/// How many general and vector registers the values that live through a loop leave free.
fn spare_registers(function: &Function, each: Entered) -> [usize; 2] {
    let graph = &*function.graph;
    let mut live: FxHashSet<Value> = graph[each.header].params.iter().copied().collect();
    let mut registers = REGISTERS;
    for &block in function.flow.blocks(each.id).iter().filter(|&&block| !function.frequencies.is_cold(block))
    {
        for &node in &graph[block].nodes {
            if let Node { op: Op::Call(call) | Op::Invoke(call), .. } = graph[node]
                && !matches!(call.callee, Callee::Preserving)
            {
                registers = REGISTERS_ACROSS_CALLS;
            }
            let is_outside = |value: &&Value| {
                !graph.is_floating(**value) && !function.flow.contains(each.id, graph.home(**value))
            };
            live.extend(hot_operands(graph, node).iter().filter(is_outside));
        }
    }
    let vectors = live.iter().filter(|&&value| graph.ty(value).is_float_or_vector()).count();
    [registers[0].saturating_sub(live.len() - vectors), registers[1].saturating_sub(vectors)]
}

fn move_out(graph: &mut Graph, blocks: &[Block], preheader: Block, moving: &FxHashSet<Value>) {
    let entry = graph[preheader].nodes.pop();
    for &block in blocks {
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        for node in nodes.extract_if(.., |node| moving.contains(node)) {
            graph[preheader].nodes.push(node);
            graph.set_home(node, preheader);
        }
        graph[block].nodes = nodes;
    }
    graph[preheader].nodes.extend(entry);
}
