//! Removes the checks and branches that ranges, dominating conditions and loop counters settle.
//!
//! The builder already knows a condition that is tested twice. This pass knows what follows from one: that
//! `i` is in bounds in `for i in 0..length`, or that `x & 7` is below 8. It never settles a `Select`, which
//! may be there to hold under speculation, when the branches above it do not.

mod facts;
mod range;

use crate::edit::arguments;
use crate::function::Function;
use crate::loops::Entered;
use crate::relation::{Orders, Relation, Term};
use facts::Facts;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Bits, Block, Condition, Graph, Node, Op, Type, Value};

pub(crate) fn remove_checks(function: &mut Function) -> bool {
    function.find_flow();
    let graph = &mut *function.graph;
    // Without checks or inlined code, the producer of the program has seen all that there is to see.
    let has_checks = || {
        let mut nodes = function.flow.order().iter().flat_map(|&block| &graph[block].nodes);
        nodes.any(|&node| matches!(graph.op(node), Op::CheckBounds(_) | Op::TrapIf(_) | Op::DeoptimizeIf))
    };
    if graph.inlined.is_empty() && !has_checks() {
        return false;
    }
    let settled = settle(graph, function.flow);
    for &(node, truth) in &settled {
        if let Op::CheckBounds(_) = graph.op(node) {
            // What the check protected must stay below the code that proves it.
            (graph[node].op, graph[node].args[1]) = (Op::Refine, Value::NONE);
        } else {
            let constant = Node {
                op: Op::Const(Bits(truth.into())),
                args: [Value::NONE; 3],
                ty: Type::I32,
                ..graph[node]
            };
            let constant = graph.add_node(Block::ENTRY, constant);
            graph.operands_mut(node)[0] = constant;
        }
    }
    if !settled.is_empty() {
        function.edited();
    }
    !settled.is_empty()
}

/// Each bounds check that passes, and each other check and branch with the truth that its condition has.
fn settle(graph: &Graph, flow: &Flow) -> Vec<(Value, bool)> {
    let (mut facts, mut settled) = (Facts::new(graph, flow.dominators()), Vec::new());
    for &block in flow.order() {
        facts.current = block;
        enter(&mut facts, graph, flow, block);
        for &node in &graph[block].nodes {
            let Node { op, args: [first, second, _], .. } = graph[node];
            match op {
                Op::CheckBounds(_) => {
                    let (left, right) = (Term::of(graph, first), Term::of(graph, second));
                    settled.extend(facts.is_below(left, right).then_some((node, true)));
                    facts.learn(Relation { left, orders: Orders::of(Condition::Below), right });
                }
                Op::TrapIf(_) | Op::DeoptimizeIf | Op::Branch => {
                    let condition = graph.operands(node)[0];
                    settled.extend(truth(&facts, graph, condition).map(|truth| (node, truth)));
                    if op != Op::Branch {
                        facts.learn(Relation::of(graph, condition).negated());
                    }
                }
                _ => facts.define(node),
            }
        }
    }
    settled
}

fn truth(facts: &Facts, graph: &Graph, condition: Value) -> Option<bool> {
    let test = |condition: Value| {
        let Relation { left, orders, right } = Relation::of(graph, condition);
        facts.orders(left, right).settles(orders)
    };
    // The overflow of a division is tested as two conditions at once.
    let Node { op, args: [left, right, _], .. } = graph[condition];
    if op == Op::And && [left, right].into_iter().any(|part| test(part) == Some(false)) {
        return Some(false);
    }
    test(condition)
}

/// Learns what the edges into a block show.
fn enter(facts: &mut Facts, graph: &Graph, flow: &Flow, block: Block) {
    let predecessors = &graph[block].predecessors;
    let params =
        graph[block].params.iter().copied().enumerate().filter(|&(_, param)| graph.ty(param).is_integer());
    if let Some(relation) = Relation::entering(graph, block) {
        facts.learn(relation);
    } else if let Some(each) = flow.headed_by(block).and_then(|id| Entered::of(graph, flow, id)) {
        for (_, param) in params {
            if let Some(counter) = each.counter(graph, flow, param) {
                facts.count(param, counter);
            }
        }
    } else if predecessors.len() > 1 && predecessors.iter().all(|&from| flow.rank(from) < flow.rank(block)) {
        for (index, param) in params {
            facts.merge(param, predecessors.iter().map(|&from| arguments(graph, from)[index]));
        }
    }
}
