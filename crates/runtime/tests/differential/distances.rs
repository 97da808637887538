//! Code and frames so large that the shortest instructions do not reach across them.

use crate::native::Native;
use seaglass_codegen::Compiler;
use seaglass_ir::testing::sandbox::{self, MEMORY_BYTES};
use seaglass_ir::{Graph, Type, parse};
use seaglass_runtime::{Effort, Target};
use std::fmt::Write;

fn check(native: &Native, graphs: &[Graph], arguments: impl IntoIterator<Item = u128>) {
    for argument in arguments {
        let expected = sandbox::run(graphs, &[argument], &[0; MEMORY_BYTES]);
        assert_eq!(
            expected.difference(&native.run(&[argument], &[0; MEMORY_BYTES])),
            None,
            "with {argument}"
        );
    }
}

/// A trap, a jump table, a constant and the exit are all more than a megabyte from their uses.
#[test]
#[cfg_attr(not(target_arch = "aarch64"), ignore = "only AArch64 has branches this short")]
fn branches_and_constants_reach_across_a_function() {
    let mut text = "function f0(a: i32) -> f64 {
        i = check_bounds.array_out_of_bounds a, 9
        x: f64 = int_to_float.u i
        y = fadd x, 0.1
        m = and i, 1
        branch m, odd, even
    odd:
        jump end
    even:
        switch i, [long, other, third, long, other, third], long
    other:
        return x
    third:
        jump end
    long:\n"
        .to_owned();
    for count in 1..60_000_u64 {
        let bits = count.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        writeln!(text, "store[volatile offset=8] base, {bits}:i64").unwrap();
    }
    let graphs = parse(&(text + "jump end\nend:\nreturn y\n}\n")).unwrap();
    let code = Native::code(&mut Compiler::default(), &graphs, Target::host(), Effort::Quick);
    assert!(code[0].instructions_end > 1 << 20);
    check(&Native::link(&graphs, &code, Target::host(), Effort::Quick), &graphs, 0..10);
}

#[test]
fn calls_reach_across_a_module() {
    let text = "
        function f0(a: i32) -> i32 {
            x: i32 = call f2(a)
            y: i32 = call f2(x)
            return y
        }
        function f1(a: i32) -> i32 {
            x = mul a, 10
            return x
        }
        function f2(a: i32) -> i32 {
            x = add a, 3
            tail_call f1(x)
        }";
    let graphs = parse(text).unwrap();
    let mut code = Native::code(&mut Compiler::default(), &graphs, Target::host(), Effort::Quick);
    let mut padded = vec![0; 129 << 20];
    padded[..code[1].bytes.len()].copy_from_slice(&code[1].bytes);
    code[1].bytes = padded;
    check(&Native::link(&graphs, &code, Target::host(), Effort::Quick), &graphs, [4]);
}

#[test]
fn slots_reach_across_a_frame() {
    let variables = [0, 511, 512, 4095, 4096, 4097, 9000, 19_999];
    let mut text = "function f0(s0: i64) -> i64 {\n".to_owned();
    for (step, variable) in variables.iter().enumerate() {
        writeln!(text, "p{step} = mul s0, {}\nstore_frame.{variable} p{step}", 3 + 8 * step).unwrap();
    }
    for (step, variable) in variables.iter().enumerate() {
        writeln!(text, "v{step}: i64 = load_frame.{variable}\ns{} = xor s{step}, v{step}", step + 1).unwrap();
    }
    let mut graphs = parse(&format!("{text}return s{}\n}}\n", variables.len())).unwrap();
    graphs[0].frame_variables = vec![Type::I64; 20_000];
    check(&Native::compile(&mut Compiler::default(), &graphs, Target::host(), Effort::Quick), &graphs, [77]);
}
