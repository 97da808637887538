//! Checks terminators against successors, successors against predecessors, and that edges are split.

use super::{Checked, VerifyError, ensure};
use crate::{Block, Effect, Graph, Op, Type};

/// A graph that passes is fit for the flow analysis.
pub(crate) fn check_edges(graph: &Graph) -> Result<(), VerifyError> {
    if graph.block_count() == 0 {
        return Err(VerifyError::in_block(Block::ENTRY, "the function has no entry".into()));
    }
    let mut sources = vec![Vec::new(); graph.block_count()];
    let mut reached = vec![Block::ENTRY];
    let mut next = 0;
    while let Some(&block) = reached.get(next) {
        next += 1;
        check_exit(graph, block).map_err(|cause| VerifyError::in_block(block, cause))?;
        for &successor in &graph[block].successors {
            if sources[successor.index()].is_empty() {
                reached.push(successor);
            }
            sources[successor.index()].push(block);
        }
    }
    for block in reached {
        let (actual, mut listed) = (&mut sources[block.index()], graph[block].predecessors.clone());
        actual.sort_unstable();
        listed.sort_unstable();
        if actual[..] != listed[..] {
            let cause =
                format!("its predecessors are {listed:?}, but of reachable blocks {actual:?} lead to it");
            return Err(VerifyError::in_block(block, cause));
        }
    }
    Ok(())
}

fn check_exit(graph: &Graph, block: Block) -> Checked {
    let successors = &graph[block].successors;
    let last = graph[block].nodes.last().filter(|last| last.index() < graph.value_count());
    let op = last.map(|&last| graph.op(last)).filter(|op| op.effect() == Effect::Terminates);
    let op = op.ok_or("the block has no terminator")?;
    let (name, count) = (op.info().name, successors.len());
    let expected = match op {
        Op::Jump => 1,
        Op::Branch | Op::Invoke(_) => 2,
        Op::Switch(table) => {
            return check_table(graph, table, count).and_then(|()| check_targets(graph, block, op));
        }
        _ => 0,
    };
    ensure!(count == expected, "a `{name}` has {expected} successors, not {count}");
    check_targets(graph, block, op)
}

fn check_table(graph: &Graph, table: u32, successors: usize) -> Checked {
    let entries = graph.tables.get(table as usize).ok_or_else(|| format!("there is no table {table}"))?;
    ensure!(!entries.is_empty(), "the switch has no default");
    let mut is_named = vec![false; successors];
    for &entry in entries {
        *is_named.get_mut(entry as usize).ok_or_else(|| format!("the switch has no successor {entry}"))? =
            true;
    }
    ensure!(!is_named.contains(&false), "the switch has a successor that its table does not name");
    Ok(())
}

fn check_targets(graph: &Graph, block: Block, exit: Op) -> Checked {
    for (index, &target) in graph[block].successors.iter().enumerate() {
        ensure!(target.index() < graph.block_count(), "b{} does not exist", target.0);
        ensure!(target != Block::ENTRY, "nothing may lead to the entry");
        if exit == Op::Jump {
            continue;
        }
        ensure!(graph[target].predecessors.len() <= 1, "the edge to b{} is not split", target.0);
        let params = &graph[target].params[..];
        if matches!(exit, Op::Invoke(_)) && index == 1 {
            let is_exception = matches!(params, &[only] if only.index() < graph.value_count() && graph.ty(only) == Type::Ref);
            ensure!(is_exception, "handler b{} must have one parameter, a reference", target.0);
        } else {
            ensure!(params.is_empty(), "b{} has parameters, but only a jump passes arguments", target.0);
        }
    }
    Ok(())
}
