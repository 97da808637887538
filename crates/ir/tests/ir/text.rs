//! The text form. Random programs cover the machine-level operations.

use seaglass_ir::testing::sandbox;
use seaglass_ir::{parse, verify};

const HIGH_LEVEL: &str = "\
function f7(v0: ref, v1: i32) -> ref, f32 record profiled {
    inlined f2 @40
    v2 = allocate[class=1 bytes=16] 4096 @3/1
    v3 = allocate_array[class=2 bytes=4] 4128, v1
    v4 = is_instance[class=1 depth=2 exact maybe_small] v0, 4096
    v5 = check_cast[class=1 depth=2 accepts_null] v0, 4096 @9
    write_barrier[class=5 offset=8 scale=2] v3, v2, v1
    store[class=5 offset=8 scale=2 null_reference] v3, v2, v1
    return null, 0x7fa00001
}
";

#[test]
fn high_level_operations_and_positions_print_as_they_parse() {
    let graph = &parse(HIGH_LEVEL).unwrap()[0];
    verify(graph).unwrap();
    assert_eq!(graph.text().renumbered().with_positions().to_string(), HIGH_LEVEL);
}

#[test]
fn the_example_in_the_manual_runs() {
    let example = include_str!("../../../../docs/ir.md").split("```").nth(1).unwrap();
    let graphs = parse(example).unwrap();
    verify(&graphs[0]).unwrap();
    assert_eq!(sandbox::run(&graphs, &[1, 2], &[1, 20, 200, 7]).result, Ok(vec![220]));
}

#[test]
fn errors_have_a_line_and_a_cause() {
    for (body, expected) in [
        ("y = frob x", "there is no operation `frob`"),
        ("y = add x, z", "`z` is not defined above"),
        ("y = add x", "`add` takes 2 operands, not 1"),
        ("x = add x, 1", "`x` is defined twice"),
        ("y = add x, 4294967296", "`4294967296` is no i32"),
        ("y = shr x, 1", "expected a dot and one of s, u, found `x,`"),
        ("y = load[class=2] base", "`y` needs a type, as in `y: i32`"),
        ("y = trap_if.unreachable x", "`trap_if` has no result"),
        ("jump nowhere", "there is no block `nowhere`"),
        ("return x x", "expected the end of the line, found `x`"),
    ] {
        let error = parse(&format!("; comment\nfunction f0(x: i32) {{\n{body}\n}}")).unwrap_err();
        assert_eq!(error.to_string(), format!("line 3: {expected}"));
    }
}

#[test]
fn a_text_that_is_cut_short_is_an_error() {
    for end in 1..HIGH_LEVEL.len() - 1 {
        assert!(parse(&HIGH_LEVEL[..end]).is_err(), "{}", &HIGH_LEVEL[..end]);
    }
}
