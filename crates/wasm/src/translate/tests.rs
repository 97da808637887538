//! The shape of the graphs that translation makes. What they compute is for the scripts of `seaglass`.

use super::*;
use crate::decode::{all_features, validate};
use seaglass_ir::{Block, Callee, FunctionId, Graph, Op, Weight};
use std::sync::Arc;

struct Translation {
    module: Module,
    settings: Settings,
    effort: Effort,
    entry_loop: Option<u32>,
}

impl Translation {
    fn of(fields: &str) -> Self {
        let bytes = wat::parse_str(format!("(module {fields})")).unwrap();
        validate(&bytes, all_features(), || 1).unwrap();
        let module = Module::decode(Arc::new(bytes), all_features()).unwrap();
        Self { module, settings: Settings::default(), effort: Effort::Quick, entry_loop: None }
    }

    /// The verified graph of the last function.
    fn graph(&self) -> Graph {
        let Self { ref module, settings, effort, entry_loop } = *self;
        let (function, scratch) = (FunctionId(module.functions.len() as u32 - 1), &mut Default::default());
        let mut request = Request { entry_loop, ..Request::new(function, effort, scratch) };
        let (mut b, mut graph, layout) = (Builder::default(), Graph::default(), ContextLayout::new(module));
        for in_frame in [false, true] {
            b.keep_variables_in_frame(in_frame);
            super::function(module, &layout, &Summary::default(), settings, &mut request, &mut b).unwrap();
            if !b.is_over_budget() {
                break;
            }
        }
        b.finish(&mut graph);
        seaglass_ir::verify(&graph).unwrap_or_else(|error| panic!("{error}\n{graph}"));
        graph
    }
}

fn graph(fields: &str) -> Graph {
    Translation::of(fields).graph()
}

fn blocks(graph: &Graph) -> impl Iterator<Item = Block> {
    (0..graph.block_count() as u32).map(Block)
}

fn ops(graph: &Graph) -> impl Iterator<Item = Op> {
    blocks(graph).flat_map(|block| &graph[block].nodes).map(|&node| graph.op(node))
}

/// How many nodes have the operation with this name in the text form.
fn count(graph: &Graph, name: &str) -> usize {
    ops(graph).filter(|op| op.info().name == name).count()
}

fn merge_params(graph: &Graph) -> usize {
    blocks(graph).skip(1).map(|block| graph[block].params.len()).sum()
}

#[test]
fn only_live_locals_become_parameters() {
    let function = |last: &str| {
        graph(&format!(
            "(func (param i32 i32) (result i32) (local $scratch i32)
               (loop $again
                 (if (local.get 1) (then (local.set $scratch (local.get 0))))
                 (br_if $again (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))
               {last})"
        ))
    };
    assert_eq!(merge_params(&function("(local.get 0)")), 1);
    assert_eq!(merge_params(&function("(local.get $scratch)")), 3);
}

#[test]
fn a_loop_keeps_what_it_does_not_write() {
    let loads = |effect: &str| {
        let graph = graph(&format!(
            "(memory 1) (global $a (mut i32) (i32.const 0)) (global $b (mut i32) (i32.const 0)) (func $f)
             (func (param i32) (drop (global.get $a)) (loop (if (global.get $a) (then {effect} (br 1)))))"
        ));
        count(&graph, "load")
    };
    assert_eq!(loads("(i32.store (local.get 0) (local.get 0)) (global.set $b (local.get 0))"), 1);
    assert_eq!(loads("(global.set $a (local.get 0))"), 2);
    assert_eq!(loads("(call $f)"), 2);
}

#[test]
fn memories_are_checked_and_clamped_unless_a_guard_covers_the_access() {
    for (memory, index, offset, checks) in [
        ("1", "i32", 0x100_0000u64, 0),
        ("1", "i32", 0xffff_ffff, 1),
        ("1 (pagesize 1)", "i32", 0, 1),
        ("i64 1", "i64", 0, 1),
        ("i64 1", "i64", u64::MAX / 2, 1),
    ] {
        let graph = graph(&format!(
            "(memory {memory}) (func (param {index}) (result i32) (i32.load offset={offset} (local.get 0)))"
        ));
        assert_eq!(count(&graph, "check_bounds"), checks, "{graph}");
        assert_eq!(count(&graph, "select").min(1), checks, "{graph}");
    }
    let beyond_all =
        graph(&format!("(memory i64 1) (func (drop (i32.load offset={} (i64.const 1))))", u64::MAX));
    assert_eq!(count(&beyond_all, "trap"), 1, "{beyond_all}");
}

#[test]
fn a_short_copy_reads_everything_then_writes_its_last_bytes_first() {
    let graph =
        graph("(memory 1) (func (param i32 i32) (memory.copy (local.get 0) (local.get 1) (i32.const 40)))");
    let accesses: Vec<_> = ops(&graph)
        .filter_map(|op| match op {
            Op::Load(access) | Op::Store(access) => Some((op.info().name, access.offset)),
            _ => None,
        })
        .collect();
    let expected = [("load", 24), ("load", 16), ("load", 0), ("store", 24), ("store", 16), ("store", 0)];
    assert_eq!(accesses, expected);
}

#[test]
fn static_types_remove_checks() {
    let function = |param: &str, body: &str| {
        let graph = graph(&format!(
            "(type $a (sub (struct (field i32)))) (type $b (sub $a (struct (field i32))))
             (func (param {param}) (result i32) {body})"
        ));
        ["check_not_null", "check_cast", "is_instance", "refine"].map(|name| count(&graph, name))
    };
    assert_eq!(function("(ref null $a)", "(struct.get $a 0 (local.get 0))"), [1, 0, 0, 0]);
    assert_eq!(function("(ref $b)", "(struct.get $a 0 (ref.cast (ref $a) (local.get 0)))"), [0; 4]);
    assert_eq!(function("anyref", "(struct.get $a 0 (ref.cast (ref $b) (local.get 0)))"), [0, 1, 0, 0]);
    assert_eq!(function("arrayref", "(ref.test (ref $a) (local.get 0))"), [0; 4]);
    let tested = "(struct.get $b 0 (block (result (ref $b)) (br_on_cast 0 (ref $a) (ref $b) (local.get 0)) unreachable))";
    assert_eq!(function("(ref $a)", tested), [0, 0, 1, 1]);
}

#[test]
fn a_try_costs_only_exception_edges() {
    let quiet = graph("(func (param i32) (result i32) (block (try_table (catch_all 0) nop)) (local.get 0))");
    assert_eq!(ops(&quiet).collect::<Vec<_>>(), [Op::Return]);
    let caught = graph("(type (struct)) (tag $t) (func (block (try_table (catch_all 0) (throw $t))))");
    assert_eq!(count(&caught, "call") + count(&caught, "invoke"), 0);
    let calling = graph("(func $f) (func (block (try_table (catch_all 0) (call $f))) (call $f))");
    assert_eq!([count(&calling, "invoke"), count(&calling, "call")], [1, 1]);
}

#[test]
fn hints_become_weights() {
    for (hint, is_likely) in [(0, false), (1, true)] {
        let graph = graph(&format!(
            r#"(func $f) (func (param i32) local.get 0 (@metadata.code.branch_hint "\0{hint}") if call $f end)"#
        ));
        let [yes, no] = [0, 1].map(|side| graph[graph[Block::ENTRY].successors[side]].weight);
        assert!(yes != Weight::UNKNOWN && (yes.0 > no.0) == is_likely, "{graph}");
    }
}

#[test]
fn hot_code_tries_the_few_possible_callees_directly() {
    let direct_calls = |effort, elements: &str| {
        let translation = Translation::of(&format!(
            "(func $a) (func $b) (func $c) (func $other (param i32)) (table funcref (elem {elements}))
             (func (param i32) (call_indirect (local.get 0)))"
        ));
        let graph = Translation { effort, ..translation }.graph();
        ops(&graph)
            .filter(|op| matches!(op, Op::Call(call) if matches!({ call.callee }, Callee::Direct(_))))
            .count()
    };
    assert_eq!(direct_calls(Effort::Hot, "$a $b $other"), 2);
    assert_eq!(direct_calls(Effort::Hot, "$a $b $c"), 0);
    assert_eq!(direct_calls(Effort::Quick, "$a $b"), 0);
}

#[test]
fn a_resumed_loop_takes_its_live_locals_and_the_operands() {
    let translation = Translation::of(
        "(func (param $n i32) (result f64) (local $dead f32) (local $sum i64)
           (f64.convert_i32_u (local.get $n))
           (loop $outer
             (local.set $dead (f32.const 1))
             (loop $inner (br_if $inner (i64.eqz (local.tee $sum (i64.add (local.get $sum) (i64.const 3))))))
             (br_if $outer (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))",
    );
    let loops = translation.module.body(0).get_operators_reader().unwrap().into_iter_with_offsets().flatten();
    let inner = loops.filter(|(operator, _)| matches!(operator, wasmparser::Operator::Loop { .. })).last();
    let graph = Translation { entry_loop: inner.map(|(_, offset)| offset as u32), ..translation }.graph();
    let params: Vec<_> = graph[Block::ENTRY].params.iter().map(|&param| graph.ty(param)).collect();
    assert_eq!(params, [Type::I32, Type::I64, Type::F64]);
    assert_eq!(count(&graph, "int_to_float"), 0);
}

/// The size of the graph stands in for the time, which a test cannot measure reliably.
#[test]
fn graphs_grow_linearly() {
    type Part = fn(usize) -> String;
    let bump: Part = |i| format!("(local.set {i} (i32.add (local.get {i}) (global.get 0)))");
    let shapes: [(Part, &str, Part); 6] = [
        (|i| format!("block (br_if {i} (call $f))"), "", |_| "end".into()),
        (|_| "loop".into(), "", |_| "(br_if 0 (call $f)) end".into()),
        (|_| "(call $f) if".into(), "", |_| "end".into()),
        (|i| format!("try_table (catch $t {i}) (drop (call $f))"), "", |_| "end".into()),
        (|_| "try (drop (call $f))".into(), "", |_| "catch $t end".into()),
        (|_| "block".into(), "br_table", |_| "end".into()),
    ];
    for (open, middle, close) in shapes {
        let size = |n: usize| {
            let labels = (0..n).filter(|_| !middle.is_empty()).map(|i| format!(" {i}"));
            let text: String = std::iter::empty()
                .chain((0..n).map(|i| open(i) + &bump(i)))
                .chain([format!("(call $f) {middle}")])
                .chain(labels)
                .chain([" drop ".into()])
                .chain((0..n).map(|i| close(i) + &bump(i)))
                .chain((0..n).map(|i| format!("(global.set 0 (local.get {i}))")))
                .collect();
            let graph = graph(&format!(
                "(tag $t) (global (mut i32) (i32.const 0)) (func $f (result i32) (i32.const 0))
                 (func (local {}) {text})",
                "i32 ".repeat(n)
            ));
            let nodes = blocks(&graph).flat_map(|block| &graph[block].nodes);
            nodes.map(|&node| 1 + graph.operands(node).len()).sum::<usize>()
        };
        let (small, large) = (size(300), size(3000));
        assert!(large < 15 * small, "{}: {small} grew to {large}", open(0));
    }
}
