//! Switches: a chain of tests of one integer against constants that lie close together becomes one `switch`.
//!
//! Bytecode without such an instruction leaves these chains, which take time in proportion to their length.

use crate::edit::relink;
use crate::function::Function;
use seaglass_ir::{Bits, Block, Condition, Graph, Node, Op, Type, Value, Weight};

/// Fewer tests that are often made are as quick as a jump through a table.
const LEAST_CASES: usize = 6;
/// With a profile: how many tests must be made on average.
const LEAST_MEAN: f32 = 4.0;
const MOST_ENTRIES_PER_CASE: usize = 10;

/// A branch on whether a value is a constant.
#[derive(Clone, Copy)]
struct Test {
    subject: Value,
    constant: i32,
    equal: Block,
    unequal: Block,
}

fn test_of(graph: &Graph, block: Block) -> Option<Test> {
    let Node { op: Op::Branch, args: [condition, ..], .. } = graph[graph.terminator(block)] else {
        return None;
    };
    let (yes, no) = (graph[block].successors[0], graph[block].successors[1]);
    let Node { op, args: [subject, right, _], .. } = graph[condition];
    let compared = |equal, unequal| {
        let constant = graph.constant(right).filter(|_| graph.ty(subject) == Type::I32)? as i32;
        Some(Test { subject, constant, equal, unequal })
    };
    match op {
        Op::Compare(Condition::Equal) => compared(yes, no),
        Op::Compare(Condition::NotEqual) => compared(no, yes),
        _ => Some(Test { subject: condition, constant: 0, equal: no, unequal: yes }),
    }
}

/// The tests that follow each other from a block on. The later ones' blocks do nothing else.
fn chain(function: &Function, block: Block) -> Vec<Test> {
    let graph = &*function.graph;
    let next = |last: &Test| {
        let is_bare = match graph[last.unequal].nodes[..] {
            [_] => true,
            [condition, branch] => graph[branch].args[0] == condition && function.uses.count(condition) == 1,
            _ => false,
        };
        test_of(graph, last.unequal).filter(|test| is_bare && test.subject == last.subject)
    };
    std::iter::successors(test_of(graph, block), next).collect()
}

pub(crate) fn form_switches(function: &mut Function) -> bool {
    function.find_uses();
    function.find_frequencies();
    let (mut is_taken, mut chains) = (vec![false; function.graph.block_count()], Vec::new());
    for &block in function.flow.order() {
        let tests = if is_taken[block.index()] { Vec::new() } else { chain(function, block) };
        tests.iter().rev().skip(1).for_each(|test| is_taken[test.unequal.index()] = true);
        let constants = tests.iter().map(|test| i64::from(test.constant));
        let (Some(least), Some(most)) = (constants.clone().min(), constants.max()) else { continue };
        let is_warm = |block: Block| function.graph[block].weight != Weight::COLD;
        let made = tests.iter().take_while(|test| is_warm(test.unequal)).count() + 1;
        let length = (most - least + 1) as usize;
        let later: f32 = tests.iter().rev().skip(1).map(|test| function.frequencies.of(test.unequal)).sum();
        let ends_early =
            function.graph.is_profiled && later < (LEAST_MEAN - 1.0) * function.frequencies.of(block);
        if made.min(tests.len()) >= LEAST_CASES
            && !ends_early
            && length <= MOST_ENTRIES_PER_CASE * tests.len()
        {
            chains.push((block, tests, least as i32, length));
        }
    }
    for (block, tests, least, length) in &chains {
        replace(function.graph, *block, tests, *least, *length);
    }
    if !chains.is_empty() {
        relink(function.graph);
        function.edited();
    }
    !chains.is_empty()
}

fn replace(graph: &mut Graph, block: Block, tests: &[Test], least: i32, length: usize) {
    let (mut table, mut arms) = (vec![0; length + 1], vec![tests[tests.len() - 1].unequal]);
    for test in tests {
        let entry = &mut table[test.constant.wrapping_sub(least) as usize];
        if *entry == 0 {
            *entry = arms.len() as u32;
            arms.push(test.equal);
        }
    }
    // A weight that is no count only compared two sides of a branch.
    for &arm in &arms {
        if !graph.is_profiled && graph[arm].weight != Weight::COLD {
            graph[arm].weight = Weight::UNKNOWN;
        }
    }
    let branch = graph[block].nodes.pop().expect("a block has a terminator");
    let position = graph[branch].position;
    let node = |op, ty, first, second| Node { op, ty, args: [first, second, Value::NONE], position };
    let least = graph.add_node(
        Block::ENTRY,
        node(Op::Const(Bits((least as u32).into())), Type::I32, Value::NONE, Value::NONE),
    );
    let index = graph.append(block, node(Op::Sub, Type::I32, tests[0].subject, least));
    graph.tables.push(table);
    graph.append(block, node(Op::Switch(graph.tables.len() as u32 - 1), Type::Void, index, Value::NONE));
    graph[block].successors = arms.into();
}
