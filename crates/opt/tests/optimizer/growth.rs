//! Shapes on which careless duplication is quadratic or worse. No pass may make a graph more than a constant
//! factor larger.

use crate::{Graphs, optimizer};
use seaglass_ir::{Graph, Value, parse};
use seaglass_opt::Effort;

/// The nodes and operands of the largest graph on the way through the hot effort.
fn peak(text: &str) -> usize {
    let all = parse(text).unwrap_or_else(|error| panic!("{error:?}"));
    let (mut graph, mut peak) = (all[0].clone(), 0);
    let size = |graph: &Graph| {
        (0..graph.value_count() as u32).map(|value| 1 + graph.operands(Value(value)).len()).sum()
    };
    let mut note = |_, _, changed: Option<&Graph>| peak = changed.map_or(0, size).max(peak);
    optimizer().optimize(
        &mut graph,
        Effort::Hot,
        &mut Graphs { all: &all, values_per_byte: 1.0 },
        Some(&mut note),
    );
    peak
}

fn assert_linear(shape: impl Fn(usize) -> String) {
    let (small, large) = (peak(&shape(100)), peak(&shape(1000)));
    assert!(large <= 12 * small, "ten times the input grew from {small} to {large}");
}

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn a_state_machine_with_many_states() {
    assert_linear(|count| {
        let state = |n| format!("s{n}:\nx{n} = mul x, {n}\njump dispatch({}, x{n})\n", n + 1);
        let table: Vec<_> = (0..count).map(|n| format!("s{n}")).collect();
        format!(
            "function f0(a: i32) -> i32 {{\njump dispatch(a, a)\ndispatch(state: i32, x: i32):
            switch state, [{}], done\n{}done:\nreturn x\n}}",
            table.join(", "),
            repeat(count, state)
        )
    });
}

#[test]
fn many_loops_whose_results_are_all_used_at_the_end() {
    assert_linear(|count| {
        let one = |n| {
            format!(
                "jump head{n}(a)\nhead{n}(i{n}: i32):\nbranch i{n}, body{n}, after{n}
                body{n}:\nj{n} = shr.u i{n}, 1\nstore[class=2] base, j{n}\njump head{n}(j{n})\nafter{n}:\n"
            )
        };
        let uses = repeat(count, |n| format!("store[class=1] base, i{n}\n"));
        format!("function f0(a: i32) {{\n{}{uses}return\n}}", repeat(count, one))
    });
}

#[test]
fn tiny_functions_that_each_call_the_next_many_times() {
    assert_linear(|count| {
        let calls = |n: usize, count| {
            format!("function f{n}() {{\n{}return\n}}\n", repeat(count, |_| format!("call f{}()\n", n + 1)))
        };
        calls(0, count) + &repeat(8, |n| calls(n + 1, 10))
    });
}
