//! What the verifier rejects. Random programs cover what it accepts.

use seaglass_ir::{Block, Graph, Op, Value, parse, verify};

/// A function whose lines are separated by `|`.
fn function(body: &str) -> Graph {
    parse(&format!("function f0(x: i32, v: v128) {{\n{}\n}}", body.replace('|', "\n"))).unwrap().remove(0)
}

fn assert_rejected(graph: &Graph, cause: &str) {
    let error = verify(graph).expect_err(cause);
    assert!(error.cause.contains(cause), "expected `{cause}`, but got `{error}`\n{graph}");
}

#[test]
fn faults_that_can_be_written() {
    for (body, cause) in [
        ("y = add x, 1", "no terminator"),
        ("return | return", "goes on after a `return`"),
        ("return x", "passes 1 values, not 0"),
        ("y = add x, 1:i64 | return", "operand 1 is i64, not i32"),
        ("y: i64 = add x, x | return", "the result is i64, not i32"),
        ("y: f64 = bitcast x | return", "does not go from (i32) to f64"),
        ("y = cmp.lt null, null | return", "does not go from (ref, ref)"),
        ("y = vmul.i8 v, v | return", "there is no `vmul.i8`"),
        ("y: i64 = vextract.i64.2.u v | return", "there is no `vextract.i64.2.u`"),
        (
            "y = vshuffle[32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] v, v | return",
            "picks from 32 bytes",
        ),
        ("y: i32 = load[class=2 u32] base | return", "i32 has no part u32"),
        ("y: i32 = load[class=2 scale=5] base, x | return", "scale is at most 4"),
        ("frame i64 | store_frame.0 x | return", "no frame variable 0 of type i32"),
        ("call record(x) | return", "must be an address"),
        ("call runtime(base, v) | return", "only integers and references"),
        ("return @1/1", "no inlined call 1"),
        ("jump a(x) | a(p: i64): | return", "operand 0 is i32, not i64"),
        ("branch x, a, b | a: | jump b | b: | return", "is not split"),
        ("branch x, a, b | a(p: i32): | return | b: | return", "only a jump passes arguments"),
        ("invoke f1(), a, b | a: | return | b: | return", "must have one parameter"),
        ("r: i32 = invoke f1(), a, b | a: | return | b(e: ref): | y = clz r | return", "does not dominate"),
        ("branch x, a, b | a: | y = clz x | return | b: | z = clz y | return", "does not dominate"),
        ("jump a | unreached: | jump a | a: | return", "of reachable blocks"),
    ] {
        assert_rejected(&function(body), cause);
    }
}

#[test]
fn faults_that_edits_in_place_make() {
    type Edit = fn(&mut Graph, Value);
    let edits: [(Edit, &str); 8] = [
        (|graph, _| graph[Block::ENTRY].nodes.swap(0, 1), "used before its definition"),
        (|graph, y| graph[Block::ENTRY].nodes.retain(|&node| node != y), "in no reachable block"),
        (|graph, y| graph[Block::ENTRY].nodes.insert(0, y), "defined twice"),
        (|graph, y| graph.set_home(y, Block(1)), "its home is b1"),
        (|graph, y| graph[y].args[0] = Value(99), "v99 does not exist"),
        (|graph, _| graph[Block::ENTRY].params.swap(0, 1), "is not parameter 0"),
        (|graph, _| graph.tables[0][0] = 2, "no successor 2"),
        (|graph, _| graph[Block(1)].predecessors.clear(), "its predecessors are []"),
    ];
    for (edit, cause) in edits {
        let mut graph = function("y = clz x | z = ctz y | switch z, [a], b | a: | return | b: | return");
        verify(&graph).unwrap();
        let y = graph[Block::ENTRY].nodes[0];
        assert_eq!(graph.op(y), Op::Clz);
        edit(&mut graph, y);
        assert_rejected(&graph, cause);
    }
}
