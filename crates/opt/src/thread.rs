//! Jump threading: a jump that settles the branch or switch that it leads to goes straight on.
//!
//! A jump settles it by passing a constant, or by coming from under the same test. The usual sources are the
//! result of an inlined call, and a state machine that sets its next state and jumps to one dispatch:
//!
//! ```text
//! dispatch(state): switch state, a, b        dispatch(state): switch state, a, b
//! a: …; jump dispatch(1)                     a: …; jump b
//! ```
//!
//! Compilers write that where the target has no `goto`, so the result may well be an irreducible loop.

use crate::duplicate::{Cloner, Region, isolate};
use crate::edit::{arguments, jump, relink, size, split};
use crate::function::Function;
use crate::relation::{Orders, Relation, Term};
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Block, Graph, Node, Op, Type, Value, Weight};
use smallvec::{SmallVec, smallvec};

/// A block of this size is cloned for any number of jumps.
const FREE_SIZE: usize = 2;
const LARGEST_BLOCK: usize = 12;
/// The size of all clones of one larger block together.
const MOST_GROWTH: usize = 48;
const MOST_PARAMETERS: usize = 128;
/// How many dominators of a jump are searched for a test.
const LOOK_BACK: usize = 6;

pub(crate) fn thread(function: &mut Function) -> bool {
    function.find_flow();
    let (graph, flow) = (&mut *function.graph, &*function.flow);
    let (mut regions, mut jumps, mut machines) = (Vec::<Region>::new(), Vec::new(), Vec::new());
    let mut changed = false;
    for &block in flow.order() {
        let is_candidate = graph[block].predecessors.len() > 1
            && matches!(graph.op(graph.terminator(block)), Op::Branch | Op::Switch(_))
            && graph[block].nodes.len() <= LARGEST_BLOCK
            && graph[block].params.len() <= MOST_PARAMETERS;
        if !is_candidate {
            continue;
        }
        changed |= bypass_merges(graph, flow, block);
        let (chosen, is_machine) = choose(graph, flow, block);
        let size = size(graph, block);
        if !chosen.is_empty() && (size <= FREE_SIZE || size * chosen.len() <= MOST_GROWTH) {
            regions.push(smallvec![block]);
            jumps.extend(chosen);
            machines.extend(is_machine.then_some(block));
        }
    }
    if !regions.is_empty() && isolate(function, &mut regions) {
        let mut cloner = Cloner::default();
        jumps.into_iter().for_each(|(jump, taken)| cloner.absorb(function.graph, jump, taken));
        machines.into_iter().for_each(|block| expect_first_state(function.graph, &mut cloner, block));
    }
    changed |= !regions.is_empty();
    if changed {
        relink(function.graph);
        function.edited();
    }
    changed
}

/// The jumps that are to absorb a block, each with the successor that it takes if that is known. Also says
/// whether the block is a switch that heads a loop now, and will only be entered from outside.
fn choose(graph: &Graph, flow: &Flow, block: Block) -> (Vec<(Value, Option<usize>)>, bool) {
    let predecessors = &graph[block].predecessors;
    let edges = predecessors.iter().map(|&from| Edge { graph, from, to: block });
    let Some(id) = flow.headed_by(block) else {
        let gain = |edge: Edge| {
            let taken = edge.taken(flow);
            (taken.is_some() || edge.passes_comparison()).then(|| (graph.terminator(edge.from), taken))
        };
        return (edges.filter_map(gain).collect(), false);
    };
    let settled = edges.filter_map(|edge| Some((graph.terminator(edge.from), Some(edge.taken(flow)?))));
    let mut chosen: Vec<_> = settled.collect();
    if chosen.len() == predecessors.len() {
        return (chosen, false);
    }
    // While the header stays, a way into the loop around it would gain one test and cost the loop its form.
    chosen.retain(|&(jump, _)| flow.contains(id, graph.home(jump)));
    let is_opened = chosen.len() == predecessors.iter().filter(|&&from| flow.contains(id, from)).count();
    (chosen, is_opened && graph.op(graph.terminator(block)) != Op::Branch)
}

/// Leads jumps past the empty blocks that only merge them, where they carry what `block` tests.
fn bypass_merges(graph: &mut Graph, flow: &Flow, block: Block) -> bool {
    let mut tested = graph[graph.terminator(block)].args[0];
    while graph.home(tested) == block && graph.op(tested).is_pure() {
        tested = graph[tested].args[0];
    }
    let index_in = |graph: &Graph, value: Value, home: Block| match graph.op(value) {
        Op::Param(index) if graph.home(value) == home => Some(index as usize),
        _ => None,
    };
    let Some(tested) = index_in(graph, tested, block) else { return false };
    let (mut pending, mut changed) = (std::mem::take(&mut graph[block].predecessors), false);
    while let Some(merge) = pending.pop() {
        let is_promising = |index: usize| {
            let mut values = graph[merge].predecessors.iter().map(|&from| arguments(graph, from)[index]);
            values.any(|value| matches!(graph.op(value), Op::Const(_) | Op::Param(_) | Op::Compare(_)))
        };
        // A merge that dominates nothing has no other use of its parameters.
        let is_bypassed = graph[merge].nodes.len() == 1
            && graph[merge].predecessors.len() > 1
            && flow.dominators().parent(block) != merge
            && index_in(graph, arguments(graph, merge)[tested], merge).is_some_and(is_promising);
        if !is_bypassed {
            graph[block].predecessors.push(merge);
            continue;
        }
        for from in std::mem::take(&mut graph[merge].predecessors) {
            let pass =
                |&value| index_in(graph, value, merge).map_or(value, |index| arguments(graph, from)[index]);
            let args: SmallVec<[Value; 16]> = arguments(graph, merge).iter().map(pass).collect();
            graph[from].nodes.pop();
            jump(graph, from, block, &args);
            pending.push(from);
        }
        changed = true;
    }
    changed
}

/// Tests for state 0 ahead of what is left of a dispatch. A machine is mostly entered in its first state,
/// and its loops are then found from there, with the other states as side entries.
fn expect_first_state(graph: &mut Graph, cloner: &mut Cloner, dispatch: Block) {
    let switch = graph[graph.terminator(dispatch)];
    let Op::Switch(table) = switch.op else { unreachable!("a dispatch ends in a switch") };
    let first = graph[dispatch].successors[graph.tables[table as usize][0] as usize];
    cloner.reset(graph);
    cloner.clone_blocks(graph, None, &[first]);
    let first = cloner.block(first);
    let others = split(graph, dispatch, graph[dispatch].nodes.len() - 1);
    graph.append(dispatch, Node { op: Op::Branch, ..switch });
    graph[dispatch].successors = smallvec![others, first];
    (graph[others].weight, graph[first].weight) = (Weight(1), Weight(15));
}

/// A jump to a block that ends in a branch or a switch.
#[derive(Clone, Copy)]
struct Edge<'a> {
    graph: &'a Graph,
    from: Block,
    to: Block,
}

impl Edge<'_> {
    /// What a value in the target is on this edge, unless the target computes it.
    fn passed(self, value: Value) -> Option<Value> {
        match self.graph.op(value) {
            _ if self.graph.home(value) != self.to => Some(value),
            Op::Param(index) => Some(arguments(self.graph, self.from)[index as usize]),
            _ => None,
        }
    }

    fn term(self, term: Term) -> Option<Term> {
        let Term::Value(value) = term else { return Some(term) };
        if let Some(passed) = self.passed(value) {
            return Some(Term::of(self.graph, passed));
        }
        let Node { op, args, ty, .. } = self.graph[value];
        let constant = |index: usize| self.graph.signed_constant(self.passed(args[index])?);
        let bits = match op {
            Op::Add => constant(0)?.wrapping_add(constant(1)?),
            Op::Sub => constant(0)?.wrapping_sub(constant(1)?),
            Op::And => constant(0)? & constant(1)?,
            Op::Wrap => constant(0)?,
            _ => return None,
        };
        Some(Term::Constant(if ty == Type::I32 { (bits as i32).into() } else { bits }))
    }

    /// The index of the target's successor that follows this edge, if it is always the same.
    fn taken(self, flow: &Flow) -> Option<usize> {
        let graph = self.graph;
        let Node { op, args: [tested, ..], .. } = graph[graph.terminator(self.to)];
        if let Op::Switch(table) = op {
            let Term::Constant(entry) = self.term(Term::of(graph, tested))? else { return None };
            let table = &graph.tables[table as usize];
            return Some(table[(entry as u32 as usize).min(table.len() - 1)] as usize);
        }
        let test = match self.passed(tested) {
            Some(condition) => Relation::of(graph, condition),
            None => {
                let Relation { left, orders, right } = Relation::of(graph, tested);
                Relation { left: self.term(left)?, orders, right: self.term(right)? }
            }
        };
        let mut orders = test.left.orders(test.right);
        if let (Term::Value(value), Term::Constant(0)) = (test.left, test.right)
            && matches!(graph.op(value), Op::Allocate(_) | Op::AllocateArray(_))
        {
            orders = Orders::EQUAL.negated();
        }
        let parent = |&block: &Block| (block != Block::ENTRY).then(|| flow.dominators().parent(block));
        for block in std::iter::successors(Some(self.from), parent).take(LOOK_BACK) {
            if let Some(known) = Relation::entering(graph, block) {
                orders = orders & known.orders(test.left, test.right);
            }
        }
        orders.settles(test.orders).map(|truth| usize::from(!truth))
    }

    /// Whether the target does nothing but branch on a comparison that is made just before the jump. A
    /// branch of its own saves putting the result in a register.
    fn passes_comparison(self) -> bool {
        let graph = self.graph;
        let exit = &graph[graph.terminator(self.to)];
        exit.op == Op::Branch
            && size(graph, self.to) <= FREE_SIZE
            && self.passed(exit.args[0]).is_some_and(|condition| {
                graph.home(condition) == self.from
                    && matches!(graph.op(condition), Op::Compare(_) | Op::FCompare(_) | Op::IsInstance(_))
            })
    }
}
