//! The analyses, against their definitions.

use seaglass_ir::analysis::{Flow, Frequencies, Uses};
use seaglass_ir::testing::Rng;
use seaglass_ir::{Block, Graph, parse};

/// Bare edges between a few blocks, many of which are irreducible.
fn random_flow(rng: &mut Rng) -> Graph {
    let (mut graph, count) = (Graph::default(), 2 + rng.below(24));
    let blocks: Vec<Block> = (0..count).map(|_| graph.add_block()).collect();
    let wild = rng.pick(&[2, 4, 10]);
    for (index, &from) in blocks.iter().enumerate() {
        for _ in 0..rng.pick(&[1, 1, 2, 2, 3]) {
            let to = if rng.one_in(wild) { 1 + rng.below(count - 1) } else { index + 1 + rng.below(2) };
            blocks.get(to).into_iter().for_each(|&to| graph.add_edge(from, to));
        }
    }
    graph.prune();
    graph
}

/// Which blocks `start` reaches, itself included, along edges that `may_take` allows.
fn reached(graph: &Graph, start: Block, may_take: impl Fn(Block, Block) -> bool) -> Vec<bool> {
    let (mut seen, mut pending) = (vec![false; graph.block_count()], vec![start]);
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut seen[block.index()], true) {
            pending.extend(graph[block].successors.iter().filter(|&&next| may_take(block, next)));
        }
    }
    seen
}

fn for_random_flows(mut check: impl FnMut(&Graph, &Flow)) {
    let (rng, mut flow, mut reducible) = (&mut Rng::new(1), Flow::default(), 0);
    for _ in 0..1000 {
        let graph = random_flow(rng);
        flow.compute(&graph);
        reducible += usize::from(flow.is_reducible());
        check(&graph, &flow);
    }
    assert!((200..800).contains(&reducible), "{reducible}");
}

#[test]
fn a_block_dominates_what_cannot_be_reached_without_it() {
    for_random_flows(|graph, flow| {
        let (tree, all) = (flow.dominators(), reached(graph, Block::ENTRY, |_, _| true));
        assert_eq!(flow.order().len(), all.iter().filter(|&&is_reached| is_reached).count());
        for &a in &flow.order()[1..] {
            let without = reached(graph, Block::ENTRY, |_, to| to != a);
            for &b in flow.order() {
                assert_eq!(tree.dominates(a, b), !without[b.index()], "{a:?} {b:?} {graph:?}");
                assert!(!tree.dominates(a, b) || flow.rank(a) <= flow.rank(b));
                let lowest = flow.order().iter().rfind(|&&c| tree.dominates(c, a) && tree.dominates(c, b));
                assert_eq!(Some(&tree.common(a, b)), lowest);
            }
        }
    });
}

#[test]
fn a_graph_is_reducible_if_every_cycle_has_an_edge_to_a_dominator() {
    for_random_flows(|graph, flow| {
        let is_forward = |from, to| !flow.dominators().dominates(to, from);
        let has_cycle = flow.order().iter().any(|&block| {
            let onward = reached(graph, block, is_forward);
            graph[block].predecessors.iter().any(|&from| onward[from.index()] && is_forward(from, block))
        });
        assert_eq!(flow.is_reducible(), !has_cycle, "{graph:?}");
    });
}

#[test]
fn reducible_loops_are_the_natural_ones() {
    for_random_flows(|graph, flow| {
        for &header in flow.order() {
            let dominated = |block| flow.dominators().dominates(header, block);
            let leads_back = |block: Block| {
                let onward = reached(graph, block, |_, to| dominated(to));
                dominated(block) && graph[header].predecessors.iter().any(|&from| onward[from.index()])
            };
            let Some(id) = flow.headed_by(header) else {
                assert!(!leads_back(header), "{header:?} {graph:?}");
                continue;
            };
            let is_entered =
                |&block: &Block| graph[block].predecessors.iter().any(|&from| !flow.contains(id, from));
            assert_eq!(flow[id].is_reducible, !flow.blocks(id)[1..].iter().any(is_entered));
            assert_eq!(
                flow[id].depth as usize,
                flow.loops().filter(|&outer| flow.contains(outer, header)).count()
            );
            for &block in flow.order().iter().filter(|_| flow[id].is_reducible) {
                assert_eq!(flow.contains(id, block), leads_back(block), "{header:?} {block:?} {graph:?}");
            }
        }
    });
}

const LOOP: &str = "function f0(n: i32) -> i32 profiled {
    jump header(0, 0)
header(i: i32, unused: i32):
    next = add i, 1
    doubled = add unused, unused
    more = cmp.lt next, n
    branch more, again, done
again weight=99:
    jump header(next, doubled)
done weight=1:
    return next
}";

#[test]
fn a_value_that_only_feeds_itself_is_unused() {
    let (graph, mut flow, mut uses) = (&parse(LOOP).unwrap()[0], Flow::default(), Uses::default());
    flow.compute(graph);
    uses.compute(graph, &flow);
    let header = &graph[Block(1)];
    let counts: Vec<u32> =
        header.params.iter().chain(&header.nodes).map(|&value| uses.count(value)).collect();
    assert_eq!(counts, [1, 0, 3, 0, 1, 0]);
}

#[test]
fn weights_give_a_loop_its_trips() {
    let (graph, mut flow, mut frequencies) =
        (&parse(LOOP).unwrap()[0], Flow::default(), Frequencies::default());
    flow.compute(graph);
    frequencies.compute(graph, &flow);
    assert_eq!([0, 1, 2, 3].map(|block| frequencies.of(Block(block)).round()), [1.0, 100.0, 99.0, 1.0]);
}
