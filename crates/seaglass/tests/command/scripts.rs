//! `wast`: each directive can pass, and each can fail.

use crate::scratch::*;

const MODULE: &str = r#"(module $m (tag $t) (type $s (struct)) (global (export "g") i32 (i32.const 1))
  (func (export "one") (result i32) (i32.const 1))
  (func (export "bits") (param i32) (result f32) (f32.reinterpret_i32 (local.get 0)))
  (func (export "vector") (param v128) (result v128) (local.get 0))
  (func (export "extern") (param externref) (result externref) (local.get 0))
  (func (export "struct") (result anyref) (struct.new $s))
  (func (export "trap") unreachable) (func (export "throw") (throw $t))
  (func $deep (export "deep") (call $deep) (call $deep)))"#;

/// Pairs of a directive that holds and a near one that does not.
const CASES: &[[&str; 2]] = &[
    [r#"(assert_return (invoke "one") (i32.const 1))"#, r#"(assert_return (invoke "one") (i64.const 1))"#],
    [r#"(assert_return (get $m "g") (i32.const 1))"#, r#"(assert_return (get $m "g"))"#],
    [
        r#"(assert_return (invoke "one") (either (i32.const 0) (i32.const 1)))"#,
        r#"(assert_return (invoke "one") (either (i32.const 0) (i32.const 2)))"#,
    ],
    [
        r#"(assert_return (invoke "bits" (i32.const 0xffc00000)) (f32.const nan:canonical))"#,
        r#"(assert_return (invoke "bits" (i32.const 0x7fc00001)) (f32.const nan:canonical))"#,
    ],
    [
        r#"(assert_return (invoke "bits" (i32.const 0x7fc00001)) (f32.const nan:arithmetic))"#,
        r#"(assert_return (invoke "bits" (i32.const 0x7f800001)) (f32.const nan:arithmetic))"#,
    ],
    [
        r#"(assert_return (invoke "bits" (i32.const 0)) (f32.const 0))"#,
        r#"(assert_return (invoke "bits" (i32.const 0)) (f32.const -0))"#,
    ],
    [
        r#"(assert_return (invoke "vector" (v128.const f64x2 nan 1)) (v128.const f64x2 nan:canonical 1))"#,
        r#"(assert_return (invoke "vector" (v128.const f64x2 nan 1)) (v128.const f64x2 nan:canonical 2))"#,
    ],
    [
        r#"(assert_return (invoke "extern" (ref.extern 1)) (ref.extern 1))"#,
        r#"(assert_return (invoke "extern" (ref.extern 1)) (ref.extern 2))"#,
    ],
    [
        r#"(assert_return (invoke "extern" (ref.null extern)) (ref.null extern))"#,
        r#"(assert_return (invoke "extern" (ref.null extern)) (ref.null func))"#,
    ],
    [r#"(assert_return (invoke "struct") (ref.eq))"#, r#"(assert_return (invoke "struct") (ref.array))"#],
    [r#"(invoke "one")"#, r#"(invoke "trap")"#],
    [r#"(invoke $m "one")"#, r#"(invoke $other "one")"#],
    [r#"(assert_trap (invoke "trap") "unreachable")"#, r#"(assert_trap (invoke "trap") "integer overflow")"#],
    [r#"(assert_exception (invoke "throw"))"#, r#"(assert_exception (invoke "trap"))"#],
    [
        r#"(assert_exhaustion (invoke "deep") "call stack exhausted")"#,
        r#"(assert_exhaustion (invoke "one") "call stack exhausted")"#,
    ],
    [
        r#"(assert_invalid (module (func (result i32))) "any words")"#,
        r#"(assert_invalid (module) "any words")"#,
    ],
    [r#"(assert_malformed (module quote "(fun)") "")"#, r#"(assert_malformed (module quote "(func)") "")"#],
    [
        r#"(assert_unlinkable (module (import "spectest" "print" (memory 1))) "")"#,
        r#"(assert_unlinkable (module (func unreachable) (start 0)) "")"#,
    ],
    [
        r#"(assert_invalid_custom (module (func (@metadata.code.branch_hint "\01") nop)) "")"#,
        r#"(assert_invalid_custom (module (func i32.const 0 (@metadata.code.branch_hint "\01") br_if 0)) "")"#,
    ],
    [r#"(register "m" $m)"#, r#"(assert_suspension (invoke "one") "")"#],
    [r#"(module definition $d (func unreachable) (start 0))"#, r#"(module instance $i $d)"#],
    [r#"(thread $good (module))"#, r#"(wait $missing)"#],
    [r#"(wait $good)"#, r#"(thread $bad (invoke "one"))"#],
    [r#"(module (func (export "one")))"#, r#"(module (import "m" "two" (func)) (func (export "one")))"#],
];

fn script(column: usize) -> String {
    CASES.iter().fold(MODULE.to_owned(), |script, case| format!("{script}\n{}", case[column]))
}

#[test]
fn true_directives_pass() {
    let scratch = Scratch::with_app(format!("\u{feff}{}", script(0).replace('\n', "\r\n")));
    scratch.run("wast app").prints(&format!("app: {} passed, 0 failed\n", CASES.len() + 2));
}

#[test]
fn each_false_directive_is_reported_at_its_line() {
    let outcome = Scratch::with_app(script(1)).run("wast app");
    let first = MODULE.lines().count() + 1;
    for line in first..first + CASES.len() {
        outcome.fails(1, &[&format!("app:{line}:")]);
    }
}

#[test]
fn a_failed_module_hides_the_one_before() {
    let scratch =
        Scratch::with_app(r#"(module (func (export "f"))) (module (func (result i32))) (invoke "f")"#);
    scratch.run("wast app").fails(1, &["type mismatch", "no current module"]);
}

#[test]
fn every_script_runs_though_one_is_broken() {
    let scratch = Scratch::with_app("(module)");
    scratch.write("broken", "(module)\n(assert_nothing)");
    let outcome = scratch.run("wast broken missing app");
    outcome.fails(1, &["broken:2:2", "cannot read missing", "2 of 3"]);
    assert!(outcome.stdout.contains("app: 1 passed"));
}

#[test]
fn threads_of_a_script_share_a_memory() {
    let scratch = Scratch::with_app(
        r#"(module $memory (memory (export "shared") 1 1 shared) (func (export "get") (result i32) (i32.load (i32.const 0))))
        (thread $writer (shared (module $memory))
          (register "memory" $memory)
          (module (import "memory" "shared" (memory 1 1 shared)) (data (i32.const 0) "\2a")))
        (wait $writer)
        (assert_return (invoke $memory "get") (i32.const 42))"#,
    );
    scratch.run("wast app").prints("app: 6 passed, 0 failed\n");
}
