//! Checks that look as if they could go, run on arguments at the edges where they must not.

use crate::{optimizer, passes};
use seaglass_ir::testing::{Rng, sandbox, seeds};
use seaglass_ir::{Condition, Graph, Type, parse};

const CONSTANTS: [&str; 9] = ["0", "0", "1", "-1", "2", "7", "100", "2147483647", "-2147483648"];

fn operand<'a>(rng: &mut Rng, values: &[&'a str]) -> &'a str {
    if rng.one_in(3) { rng.pick(&CONSTANTS) } else { rng.pick(values) }
}

fn arithmetic(rng: &mut Rng, value: &str) -> String {
    let op = rng.pick(&["add", "add", "add", "sub", "and", "mul", "shl", "shr.u", "shr.s"]);
    format!("{op} {value}, {}", rng.pick(&["0", "0", "1", "-1", "3", "-3", "31", "2147483647"]))
}

/// A guarded loop that counts and checks an index, and stops after a few iterations in any case.
fn counted_loop(rng: &mut Rng) -> String {
    let usual = rng.pick(Condition::ALL);
    let [guard, test] = [(); 2].map(|_| if rng.one_in(4) { rng.pick(Condition::ALL) } else { usual });
    let (start, limit) = (operand(rng, &["a", "b", "less"]), operand(rng, &["a", "b"]));
    let (index, length) = (arithmetic(rng, "i"), operand(rng, &["a", "b", limit]));
    let step = rng.pick(&[1, 1, -1, -1, 2, -3, i32::MAX]);
    format!(
        "function f0(a: i32, b: i32) -> i32 {{
            less = add a, -1
            enters = cmp.{guard} {start}, {limit}
            branch enters, before, skip
        before:
            jump body({start}, 1)
        body(i: i32, fuel: i32):
            index = {index}
            checked = check_bounds.array_out_of_bounds index, {length}
            left = shl fuel, 6
            branch left, count, spent
        count:
            next = add i, {step}
            again = cmp.{test} next, {limit}
            branch again, latch, done
        latch:
            jump body(next, left)
        spent:
            return 1
        done:
            return checked
        skip:
            return 2
        }}"
    )
}

/// Arithmetic between checks, any of which may follow from the earlier ones.
fn chain(rng: &mut Rng) -> String {
    let mut values = vec!["a", "b"];
    let mut text = String::from("function f0(a: i32, b: i32) -> i32 {\n");
    for (name, trap) in
        [("c", "unreachable"), ("d", "misaligned"), ("e", "failed_cast"), ("f", "null_callee")]
    {
        let from = rng.pick(&values);
        text += &format!("{name} = {}\n", arithmetic(rng, from));
        values.push(name);
        let (left, right) = (rng.pick(&values), operand(rng, &values));
        text += &match rng.pick(Condition::ALL) {
            _ if rng.one_in(3) => format!("{name}1 = check_bounds.{trap} {left}, {right}\n"),
            condition => format!("{name}1 = cmp.{condition} {left}, {right}\ntrap_if.{trap} {name}1\n"),
        };
    }
    text + "return f\n}"
}

fn compare(generate: fn(&mut Rng) -> String) {
    let (mut optimizer, mut changed) = (optimizer(), 0);
    for seed in seeds(1200) {
        let rng = &mut Rng::new(seed);
        let text = generate(rng);
        let before = parse(&text).unwrap_or_else(|error| panic!("{error:?}\n{text}"));
        let (mut after, mut is_changed) = (before.clone(), false);
        let mut note = |_, _, graph: Option<&Graph>| is_changed = graph.is_some();
        optimizer.run(passes("checks"), &mut after[0], &mut (), Some(&mut note));
        changed += usize::from(is_changed);
        for _ in 0..if is_changed { 60 } else { 0 } {
            let a = rng.value(Type::I32);
            let near = (a as u32).wrapping_add(rng.below(7) as u32).wrapping_sub(3);
            let arguments = [a, if rng.one_in(2) { near.into() } else { rng.value(Type::I32) }];
            let [expected, actual] = [&before, &after].map(|graphs| sandbox::run(graphs, &arguments, &[]));
            assert_eq!(expected, actual, "seed {seed}, arguments {arguments:x?}\n{text}\n{}", after[0]);
        }
    }
    assert!(changed > 50, "only {changed} programs lost a check");
}

#[test]
fn checks_of_counters_go_only_if_they_pass() {
    compare(counted_loop);
}

#[test]
fn checks_after_checks_go_only_if_they_pass() {
    compare(chain);
}
