//! `inspect`, and `explain` as text.

use crate::scratch::{Outcome, Scratch};

/// `sum` inlines `twice`, which inlines `shape::area`.
pub const NESTED: &str = r#"(module $app
  (import "env" "log" (func $log (param i32)))
  (memory (export "memory") 1)
  (func $_ZN5shape4areaEii (param i32 i32) (result i32)
    (i32.div_u (i32.load offset=4 (local.get 0)) (local.get 1)))
  (func $twice (param i32) (result i32)
    (i32.shl (call $_ZN5shape4areaEii (local.get 0) (local.get 0)) (i32.const 1)))
  (func $sum (export "total") (param $n i32) (result f64) (local $sum f64)
    (loop $again
      (block (block (block (br_table 0 1 2 1 0 2 1 0 2 1 (local.get $n)))
        (call $log (i32.const 1)))
        (call $log (i32.const 2)))
      (local.set $sum (f64.add (f64.mul (local.get $sum) (f64.const 1.2345))
                               (f64.convert_i32_s (call $twice (local.get $n)))))
      (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    (local.get $sum)))"#;

/// Names that try to be markup, to end a script or a string, and to steer a terminal.
pub const UNRULY: &str = r#"(module
  (import "\1b[2J" "\"}" (func))
  (func $"</script><img src=x onerror=alert(1)><!--\1b[2J\u{202e}" (param i32) (result i32) (i32.clz (local.get 0)))
  (func $"<b>\"&amp;\0a" (export "main") (export "\u{9b}2J") (param i32) (result i32) (call 1 (local.get 0))))"#;

#[track_caller]
fn output(outcome: Outcome) -> String {
    assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
    outcome.stdout
}

/// Some line has all of these parts.
#[track_caller]
fn has_line(text: &str, parts: &[&str]) {
    assert!(text.lines().any(|line| parts.iter().all(|part| line.contains(part))), "{parts:?} in:\n{text}");
}

#[test]
fn inspect_lists_what_a_module_holds() {
    let scratch = Scratch::with_app(NESTED);
    let text = output(scratch.run("inspect app"));
    has_line(&text, &["env", "log", "(func (param i32))"]);
    has_line(&text, &["total", "(result f64)"]);
    let largest: Vec<_> =
        text.lines().skip_while(|line| !line.starts_with("largest")).skip(2).take(3).collect();
    let names = ["sum", "twice", "shape::area(int, int)"];
    assert!(largest.iter().zip(names).all(|(line, name)| line.ends_with(name)), "{text}");

    let json = output(scratch.run("inspect app --json"));
    has_line(&json, &[r#"{"format":"WebAssembly","name":"app","#, r#""functions":3,"#, r#""start":null,"#]);
    has_line(
        &json,
        &[r#""imports":[{"module":"env","name":"log","kind":"func","type":"(func (param i32))"}]"#],
    );
    has_line(&json, &[r#"{"bytes":10,"index":1,"name":"shape::area(int, int)"}]"#]);
}

#[test]
fn the_features_are_those_that_a_module_cannot_do_without() {
    for (fields, features) in [
        ("(func (drop (i32.const 1)))", "none"),
        ("(func (local v128))", "simd"),
        ("(func (return_call 0)) (memory i64 1)", "tail-call, memory64"),
        ("(memory 1 1 shared) (func (drop (i32.extend8_s (i32.const 1))))", "sign-extension, threads"),
        (
            "(func (param v128) (drop (i8x16.relaxed_swizzle (local.get 0) (local.get 0))))",
            "simd, relaxed-simd",
        ),
        ("(type (struct))", "gc"),
    ] {
        let text = output(Scratch::with_app(format!("(module {fields})")).run("inspect app"));
        assert_eq!(text.lines().find_map(|line| line.strip_prefix("features: ")), Some(features), "{fields}");
    }
}

#[test]
fn explain_follows_a_function_through_the_compiler() {
    let scratch = Scratch::with_app(NESTED);
    let text = output(scratch.run("explain app --func total"));
    let headings: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("== ")?.split(':').next()).collect();
    let start = [
        "bytecode of f3",
        "inlined bytecode of f2",
        "inlined bytecode of f1",
        "after translate",
        "after inline",
    ];
    assert_eq!((&headings[..5], headings.last()), (&start[..], Some(&"machine code")));
    has_line(&text, &["call f2", "; twice"]);

    let quick = output(scratch.run("explain app --func total --effort quick"));
    assert!(!quick.contains("inline"), "{quick}");
}

#[test]
fn machine_code_has_labels_callees_traps_and_places() {
    let scratch = Scratch::with_app(NESTED);
    for (target, call, constant) in [("x86_64", "call f2", "[constant1]"), ("aarch64", "bl f2", "constant1")]
    {
        let code = |effort| {
            let line =
                format!("explain app --func total --effort {effort} --target {target}-unknown-linux-gnu");
            output(scratch.run(&line)).split_once("== machine code").unwrap().1.to_string()
        };
        let (hot, quick) = (code("hot"), code("quick"));
        has_line(&quick, &[call, "; twice"]);
        has_line(&hot, &["trap memory_out_of_bounds"]);
        has_line(&hot, &["trap division_by_zero", "i32.div_u in shape::area(int, int)"]);
        has_line(&hot, &[" ", constant]);
        has_line(&hot, &[&format!(".constant {:#x}", 1.2345_f64.to_bits())]);
        let cases: Vec<_> =
            hot.lines().filter_map(|line| line.split_once(".distance ")?.1.split(' ').next()).collect();
        assert!(cases.len() >= 9 && cases[0] == cases[4] && cases[0] != cases[1], "{hot}");
        assert!(cases.iter().all(|label| hot.contains(&format!("\n{label}:\n"))), "{hot}");
    }
}

#[test]
fn a_function_has_many_names() {
    let scratch = Scratch::with_app(NESTED);
    let explain = |name| Outcome::of(scratch.command("explain app --effort quick --func").arg(name));
    for name in ["_ZN5shape4areaEii", "shape::area(int, int)", "shape::area", "1", "f1"] {
        assert!(output(explain(name)).starts_with("== bytecode of f1: shape::area(int, int)\n"), "{name}");
    }
    assert_eq!(output(explain("sum")), output(explain("total")));
    explain("aera").fails(1, &["no function is called `aera`", "1  shape::area(int, int)"]);
    explain("TW").fails(1, &["2  twice"]);
    for name in ["log", "0", "4"] {
        explain(name).fails(1, &["is not a function that this file defines"]);
    }
    scratch.write("app", "(module (func $_Z1gi) (func $_Z1gd))");
    explain("g").fails(1, &["2 functions are called `g`", "0  g(int)", "1  g(double)"]);
}

#[test]
fn names_stay_text() {
    let scratch = Scratch::with_app(UNRULY);
    let json = output(scratch.run("inspect app --json"));
    has_line(&json, &[r#""module":"\u001b[2J","name":"\"}""#, r#""name":"\u009b2J""#]);
    let others = ["inspect app", "explain app --func main", "explain app --func main --effort quick"];
    let near = scratch.run("explain app --func script").stderr;
    for text in others.map(|line| output(scratch.run(line))).into_iter().chain([json, near]) {
        assert!(
            text.contains("onerror") && text.chars().all(|it| matches!(it, ' '..='~' | '\n')),
            "{text:?}"
        );
    }
}

#[test]
fn what_is_no_module_is_refused() {
    let scratch = Scratch::with_app("(module (func (result i32)))");
    scratch.run("inspect app").fails(1, &["app: invalid module"]);
    scratch.run("explain absent --func 0").fails(1, &["cannot read absent"]);
    scratch.write("app", "(module (func))");
    scratch.run("explain app --func 0 --html absent/page").fails(1, &["cannot write absent/page"]);
    scratch.run("compile app -o artifact").prints("");
    scratch.run("inspect artifact").fails(1, &["artifact is precompiled"]);
}

fn kernels(file: &str) -> Scratch {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../hsail/tests/kernels");
    Scratch::with_app(std::fs::read(folder.join(file)).unwrap())
}

#[test]
fn inspect_knows_brig_by_its_contents() {
    for file in ["saxpy.brig", "saxpy.elf64"] {
        has_line(&output(kernels(file).run("inspect app")), &["&saxpy", "f32 %a"]);
    }
    has_line(
        &output(kernels("reduce.brig").run("inspect app --json")),
        &[r#""format":"BRIG""#, r#""group_bytes":1024,"#],
    );
    has_line(&output(kernels("refused.brig").run("inspect app")), &["is not supported"]);
    kernels("saxpy.hsail").run("inspect app").fails(1, &["hsail-tools"]);
}

#[test]
fn explain_follows_a_kernel_onto_vector_lanes() {
    let scratch = kernels("saxpy.brig");
    let text =
        output(scratch.run("explain app --kernel saxpy --group 256 --target aarch64-unknown-linux-gnu"));
    has_line(&text, &["kernel &saxpy("]);
    has_line(&text, &["== after work-groups"]);
    has_line(&text, &["fmla", ".4s", "fma_f32"]);
    assert_ne!(text, output(scratch.run("explain app --func saxpy --target aarch64-unknown-linux-gnu")));
    scratch.run("explain app --func sax").fails(1, &["kernel &saxpy("]);
    scratch.run("explain app --func saxpy --group 0").fails(1, &["size of 0"]);
}
