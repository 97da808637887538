//! Puts the body of a callee in the place of a call. Nothing is folded until the next copy.

use crate::duplicate::Cloner;
use crate::edit::{jump, split};
use seaglass_ir::{Block, Call, Callee, Graph, Inlined, Node, Op, Position, Type, Value, Weight};
use smallvec::{SmallVec, smallvec};

type Operands = SmallVec<[Value; 8]>;

/// Where control goes when the callee is done.
struct Exits {
    /// The block that takes the results; none for a tail call, after which they are the caller's own.
    returns: Option<Block>,
    /// The block that takes an exception, if the call has a handler.
    throws: Option<Block>,
    /// The position of the call, which is all that is left of the callee after a tail call from it.
    position: Position,
}

/// Inlines the call that is node `index` of `block`. `order` has the reachable blocks of `callee`, each
/// after its dominators. Afterwards `cloner` knows what became of each node.
pub(crate) fn splice(
    graph: &mut Graph,
    (block, index): (Block, usize),
    callee: &Graph,
    order: &[Block],
    cloner: &mut Cloner,
) {
    let call = graph[block].nodes[index];
    let exits = open(graph, block, index);
    graph.inlined.push(Inlined { callee: callee.function, call: exits.position });
    let inlined = graph.inlined.len() as u16;
    let (first_value, first_vector, first_table) =
        (graph.value_count() as u32, graph.vectors.len() as u32, graph.tables.len() as u32);
    graph.vectors.extend(&callee.vectors);
    graph.tables.extend_from_slice(&callee.tables);

    cloner.reset(callee);
    for value in (0..callee.value_count() as u32).map(Value).filter(|&value| callee.is_floating(value)) {
        cloner.substitute(value, graph.add_node(Block::ENTRY, callee[value]));
    }
    cloner.clone_blocks(graph, Some(callee), order);
    for value in (first_value..graph.value_count() as u32).map(Value) {
        graph[value].position.inlined = inlined;
        match &mut graph[value].op {
            Op::VConst(index) | Op::VShuffle(index) => *index += first_vector,
            Op::Switch(table) => *table += first_table,
            _ => {}
        }
    }

    let entry = cloner.block(Block::ENTRY);
    let args: Operands = graph.operands(call).into();
    jump(graph, block, entry, &args);
    for &block in order {
        let clone = cloner.block(block);
        let exit = graph.terminator(clone);
        match (graph.op(exit), exits.returns) {
            (Op::TailCall(Callee::Direct(target)), _) if target == callee.function => {
                (graph[exit].op, graph[clone].successors) = (Op::Jump, smallvec![entry]);
            }
            (Op::Return, Some(returns)) => {
                (graph[exit].op, graph[clone].successors) = (Op::Jump, smallvec![returns])
            }
            (Op::TailCall(target), Some(returns)) => {
                let call = call_and_return(graph, clone, target, returns, exits.position);
                cloner.substitute(callee.terminator(block), call);
            }
            _ => {}
        }
        if let Some(handler) = exits.throws {
            guard_calls(graph, clone, handler);
        }
    }
}

/// Removes a call, leaves its block without a terminator, and turns its results into parameters.
fn open(graph: &mut Graph, block: Block, index: usize) -> Exits {
    let call = graph[block].nodes[index];
    let (returns, throws) = match graph.op(call) {
        Op::Call(_) => (Some(split(graph, block, index + 1)), None),
        Op::Invoke(_) => (Some(graph[block].successors[0]), Some(graph[block].successors[1])),
        _ => (None, None),
    };
    graph[block].nodes.pop();
    returns.into_iter().chain(throws).for_each(|exit| graph[exit].weight = Weight::UNKNOWN);
    if let Some(returns) = returns {
        for (index, result) in (0..).zip(graph.results(call)) {
            graph[result].op = Op::Param(index);
            graph.set_home(result, returns);
            graph[returns].params.push(result);
        }
    }
    Exits { returns, throws, position: graph[call].position }
}

/// Turns the tail call that ends a block into a call, whose results go to `returns`.
fn call_and_return(
    graph: &mut Graph,
    block: Block,
    callee: Callee,
    returns: Block,
    position: Position,
) -> Value {
    let tail_call = graph[block].nodes.pop().expect("a block has a terminator");
    let types: SmallVec<[Type; 8]> = graph[returns].params.iter().map(|&param| graph.ty(param)).collect();
    let op = Op::Call(Call { callee, results: types.len() as u16 });
    let call = graph.append(block, Node { op, position, ..graph[tail_call] });
    let result = |index, ty| Node { op: Op::Result(index), args: [Value::NONE; 3], ty, position };
    let results: Operands =
        (0..).zip(types).map(|(index, ty)| graph.add_node(block, result(index, ty))).collect();
    jump(graph, block, returns, &results);
    call
}

/// Gives each call of a block an edge to `handler`.
fn guard_calls(graph: &mut Graph, block: Block, handler: Block) {
    for index in (0..graph[block].nodes.len()).rev() {
        let node = graph[block].nodes[index];
        if let Op::Call(call) = graph.op(node)
            && !matches!(call.callee, Callee::Preserving)
        {
            let (returned, threw) = (split(graph, block, index + 1), graph.add_block());
            graph.results(node).for_each(|result| graph.set_home(result, returned));
            let exception = graph.add_param(threw, Type::Ref);
            jump(graph, threw, handler, &[exception]);
            (graph[returned].weight, graph[threw].weight) = (Weight(1), Weight::COLD);
            (graph[node].op, graph[block].successors) = (Op::Invoke(call), smallvec![returned, threw]);
        }
    }
}
