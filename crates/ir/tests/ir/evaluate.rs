//! Results worked out from the definitions, where the evaluator could err together with a back end.

use seaglass_ir::{Block, Evaluated, evaluate, parse};

/// Evaluates `operation`, and gives that with the bits of the constant `expected`.
fn evaluated(operation: &str, expected: &str) -> (Evaluated, u128) {
    let ty = expected.split_once(':').map_or("i32", |(_, ty)| ty);
    let text = format!("function f0() -> {ty} {{\nv: {ty} = {operation}\nreturn {expected}\n}}");
    let graph = &parse(&text).unwrap()[0];
    seaglass_ir::verify(graph).unwrap();
    let bits = |value| graph.constant(value).map(u128::from).or(graph.vector_constant(value)).unwrap();
    let [node, exit] = graph[Block::ENTRY].nodes[..] else { panic!("{graph}") };
    let operands = graph[node].args.map(|arg| arg.present().map_or(0, bits));
    (
        evaluate(graph, graph.op(node), graph.ty(node), graph[node].args[0], operands),
        bits(graph.operands(exit)[0]),
    )
}

#[test]
fn exact_results() {
    for (operation, expected) in [
        ("mulhigh.s -1, 2", "-1"),
        ("mulhigh.u -1:i64, -1", "-2:i64"),
        ("div.s -7, 2", "-3"),
        ("rem.s -7, 2", "-1"),
        ("rem.u -7, 2", "1"),
        ("shr.s -8, 33:i64", "-4"),
        ("rotl 0x80000001, 1", "3"),
        ("rotr 1:i64, 64", "1:i64"),
        ("clz 0", "32"),
        ("ctz 0", "32"),
        ("bswap 0x01020304", "0x04030201"),
        ("extend_low.8 0x180:i64", "-128:i64"),
        ("fmin 0.0:f32, -0.0", "-0.0:f32"),
        ("fmax -0.0:f64, 0.0", "0.0:f64"),
        ("fround.nearest 2.5:f64", "2.0:f64"),
        ("fround.up -0.5:f32", "-0.0:f32"),
        ("fneg 0x7fa00000:f32", "0xffa00000:f32"),
        ("fcmp.ne 0x7fc00000:f32, 0x7fc00000", "1"),
        // Just above a tie, which rounding to a double first would lose.
        ("int_to_float.u 0x8000008000000001:i64", "0x5f000001:f32"),
        ("float_to_int.u -0.9:f64", "0"),
        ("float_to_int_sat.s 0x7fc00000:f32", "0"),
        ("float_to_int_sat.u inf:f32", "-1:i64"),
        ("vnarrow.i16.u 0xffff_0100_0080, 1", "0x01_0000_0000_0000_ff80:v128"),
        ("vq15mul 0x8000_4000, 0x8000_4000", "0x7fff_2000:v128"),
        ("vdot 0x8000_8000, 0x8000_8000", "0x8000_0000:v128"),
        ("vswizzle 0xbbaa, 0xffffffff_ffffffff_ffffffff_10800001", "0xaabb:v128"),
        ("vextend.i8.s.high 0x80_0000_0000_0000_0000", "0xff80:v128"),
        ("vshr.i8.s 0x8040, 9", "0xc020:v128"),
        ("vbitmask.i16 0x8000_0080_ffff", "5"),
        ("vfpmin.f32 0x7fa00000, 0x3f800000", "0x7fa00000:v128"),
        ("vdemote 0x4000000000000000_3ff0000000000000", "0x40000000_3f800000:v128"),
    ] {
        let (actual, expected) = evaluated(operation, expected);
        assert_eq!(actual, Evaluated::Exactly(expected), "{operation}");
    }
}

#[test]
fn results_that_targets_may_disagree_on_are_not_exact() {
    for (operation, expected) in [
        ("fdiv 0.0:f32, 0.0", "0x7fc00000:f32"),
        ("float_to_float 0x7fa00000:f32", "0x7ff8000000000000:f64"),
        ("float_to_int.s 2147483648.0:f64", "0x7fffffff"),
        ("vfsqrt.f32 0xbf800000", "0x7fc00000:v128"),
        ("vswizzle_relaxed 0, 16", "0:v128"),
    ] {
        let (actual, expected) = evaluated(operation, expected);
        assert_eq!(actual, Evaluated::Possibly(expected), "{operation}");
    }
    for operation in ["div.u 1, 0", "div.s 0x80000000, -1", "rem.s 0x80000000, -1"] {
        assert_eq!(evaluated(operation, "0").0, Evaluated::Undefined, "{operation}");
    }
}
