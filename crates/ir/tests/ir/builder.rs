//! Variables, and the budget that merging them has.

use seaglass_ir::testing::{Rng, sandbox};
use seaglass_ir::{Block, Builder, ClassSet, FunctionId, Graph, Odds, Op, Type, Value, Variable, verify};

const WORD: Type = Type::I64;

fn start(b: &mut Builder, variables: u32) -> Value {
    let input = b.start(FunctionId(0), &[WORD], &[WORD])[0];
    b.reserve_variables(variables);
    (0..variables).for_each(|variable| b.set(Variable(variable), input));
    input
}

/// Returns a digest of these variables.
fn finish(b: &mut Builder, variables: &[u32]) -> Graph {
    let digest = variables.iter().fold(b.i64(0), |digest, &variable| {
        let (scaled, value) = (b.with_constant(Op::Mul, digest, 31), b.get(Variable(variable), WORD));
        b.emit(Op::Add, &[scaled, value])
    });
    b.ret(&[digest]);
    let mut graph = Graph::default();
    b.finish(&mut graph);
    verify(&graph).unwrap_or_else(|error| panic!("{error}\n{graph}"));
    graph
}

fn digest(values: impl Iterator<Item = u64>) -> u64 {
    values.fold(0, |digest, value| digest.wrapping_mul(31).wrapping_add(value))
}

fn run(graph: &Graph, input: u64) -> u64 {
    sandbox::run(std::slice::from_ref(graph), &[input.into()], &[]).result.unwrap()[0] as u64
}

/// Whether a bit of a value is set.
fn test(b: &mut Builder, value: Value, bit: u32) -> Value {
    let masked = b.with_constant(Op::And, value, 1 << bit);
    b.emit(Op::Wrap, &[masked])
}

enum Statement {
    /// `to = from + amount`.
    Assign {
        to: u32,
        from: u32,
        amount: u64,
    },
    If {
        variable: u32,
        bit: u32,
        arms: [Vec<Statement>; 2],
    },
    Thrice(Vec<Statement>),
}

fn statements(rng: &mut Rng, variables: &[u32], depth: u32) -> Vec<Statement> {
    let statement = |rng: &mut Rng| match rng.below(if depth == 0 { 1 } else { 4 }) {
        2 => Statement::Thrice(statements(rng, variables, depth - 1)),
        3 => Statement::If {
            variable: rng.pick(variables),
            bit: rng.below(8) as u32,
            arms: [(); 2].map(|()| statements(rng, variables, depth - 1)),
        },
        _ => Statement::Assign { to: rng.pick(variables), from: rng.pick(variables), amount: rng.word() },
    };
    (0..rng.below(6)).map(|_| statement(rng)).collect()
}

fn execute(statements: &[Statement], values: &mut [u64]) {
    for statement in statements {
        match statement {
            &Statement::Assign { to, from, amount } => {
                values[to as usize] = values[from as usize].wrapping_add(amount)
            }
            Statement::If { variable, bit, arms } => {
                execute(&arms[usize::from(values[*variable as usize] >> bit & 1 == 0)], values);
            }
            Statement::Thrice(body) => (0..3).for_each(|_| execute(body, values)),
        }
    }
}

fn build(b: &mut Builder, statements: &[Statement], variables: &[u32]) {
    for statement in statements {
        match statement {
            &Statement::Assign { to, from, amount } => {
                let value = b.get(Variable(from), WORD);
                let sum = b.with_constant(Op::Add, value, amount);
                b.set(Variable(to), sum);
            }
            Statement::If { variable, bit, arms } => {
                let (value, join) = (b.get(Variable(*variable), WORD), b.new_block(&[]));
                let condition = test(b, value, *bit);
                for (side, arm) in
                    <[Block; 2]>::from(b.branch(condition, Odds::UNKNOWN)).into_iter().zip(arms)
                {
                    b.bind(side);
                    build(b, arm, variables);
                    b.jump(join, &[]);
                }
                b.bind(join);
            }
            Statement::Thrice(body) => {
                let (three, assigned) = (b.i32(3), variables.iter().copied().map(Variable));
                let (header, counter) = b.start_loop(&[three], assigned, ClassSet::NONE);
                build(b, body, variables);
                let left = b.with_constant(Op::Sub, counter[0], 1);
                b.jump_if(left, Odds::UNKNOWN, header, &[left]);
            }
        }
    }
}

#[test]
fn variables_hold_what_was_last_assigned_in_registers_and_in_the_frame() {
    let (b, rng) = (&mut Builder::default(), &mut Rng::new(1));
    for round in 0..200 {
        // These straddle the sizes at which the environment gets another level.
        let count = rng.pick(&[1, 16, 17, 256, 257, 600]);
        let mut variables: Vec<u32> =
            (0..6).map(|_| rng.below(count) as u32).chain([count as u32 - 1]).collect();
        variables.sort_unstable();
        variables.dedup();
        let program = statements(rng, &variables, 3);
        b.keep_variables_in_frame(round % 4 == 0);
        start(b, count as u32);
        build(b, &program, &variables);
        let graph = finish(b, &variables);
        for input in [0, rng.word(), rng.word()] {
            let mut values = vec![input; count];
            execute(&program, &mut values);
            assert_eq!(
                run(&graph, input),
                digest(variables.iter().map(|&variable| values[variable as usize]))
            );
        }
    }
}

#[test]
fn only_live_variables_that_differ_get_a_parameter() {
    let b = &mut Builder::default();
    let (input, join) = (start(b, 4), b.new_block(&[]));
    let condition = test(b, input, 0);
    b.jump_if(condition, Odds::UNKNOWN, join, &[]);
    let other = b.i64(7);
    (0..3).for_each(|variable| b.set(Variable(variable), other));
    b.forget(Variable(1));
    b.jump(join, &[]);
    b.bind_keeping(join, &|variable| variable != Variable(2));
    let graph = finish(b, &[0, 3]);
    assert_eq!(graph[join].params.len(), 1);
    assert_eq!([run(&graph, 1), run(&graph, 2)], [31 + 1, 7 * 31 + 2]);
}

/// Assigns one more variable before each of many jumps to one block, which takes a square of arguments.
fn staircase(b: &mut Builder, steps: u32) {
    let (input, join) = (start(b, steps), b.new_block(&[]));
    for step in 0..steps {
        let stops = b.with_constant(Op::Compare(seaglass_ir::Condition::Equal), input, step.into());
        b.jump_if(stops, Odds::UNKNOWN, join, &[]);
        let value = b.i64(1);
        b.set(Variable(step), value);
    }
    b.jump(join, &[]);
    b.bind(join);
}

#[test]
fn quadratic_merges_run_over_budget_and_are_linear_in_the_frame() {
    let (b, steps) = (&mut Builder::default(), 2000);
    staircase(b, 100);
    assert!(!b.is_over_budget());
    staircase(b, steps);
    assert!(b.is_over_budget());
    b.keep_variables_in_frame(true);
    staircase(b, steps);
    assert!(!b.is_over_budget());
    let graph = finish(b, &[0, 1499, 1500]);
    assert!(graph.value_count() < 10 * steps as usize);
    assert_eq!(run(&graph, 1500), digest([1, 1, 1500].into_iter()));
}

#[test]
fn unreachable_code_makes_no_node() {
    let b = &mut Builder::default();
    let input = start(b, 1);
    let (never, join) = (b.i32(0), b.new_block(&[]));
    let (yes, no) = b.branch(never, Odds::UNKNOWN);
    b.bind(yes);
    assert!(!b.is_reachable());
    let squared = b.emit(Op::Mul, &[input, input]);
    b.set(Variable(0), squared);
    b.jump(join, &[]);
    b.bind(no);
    b.jump(join, &[]);
    b.bind(join);
    assert_eq!(finish(b, &[0]).to_string(), "function f0(v0: i64) -> i64 {\n    return v0\n}\n");
}

#[test]
fn a_long_chain_of_rules_is_cut_off() {
    let b = &mut Builder::default();
    let input = start(b, 1);
    // Every link leaves the low six bits alone, so a shift would look through them all.
    let count =
        (0..100_000).fold(input, |count, link| b.with_constant([Op::Add, Op::Xor][link % 2], count, 64));
    let shifted = b.emit(Op::Shl, &[input, count]);
    b.set(Variable(0), shifted);
    assert_eq!(run(&finish(b, &[0]), 3), 24);
}
