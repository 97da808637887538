//! Files that cannot run, and guests that fail.

use crate::scratch::*;

#[test]
fn an_unreadable_file_is_named() {
    let scratch = Scratch::with_app("");
    scratch.run("run missing.wasm").fails(1, &["missing.wasm", "No such file"]);
    scratch.run("run .").fails(1, &["directory"]);
    scratch.run("run app").fails(1, &["app", "empty"]);
}

#[test]
fn bad_text_is_placed_by_line() {
    Scratch::with_app("(module\n  (func (i32.konst 1)))").run("run app").fails(1, &["app", "2:10"]);
    Scratch::with_app(b"\x7fELF\xff\xfe").run("run app").fails(1, &["app"]);
}

#[test]
fn an_invalid_function_is_refused_even_if_it_never_runs() {
    let scratch = Scratch::with_app(r#"(module (func (export "_start")) (func (result i32) (i64.const 0)))"#);
    scratch.run("run app").fails(1, &["app", "offset 0x", "function 1", "type mismatch"]);
}

#[test]
fn a_component_is_refused_by_name() {
    for contents in [&b"\0asm\x0d\0\x01\0"[..], b"(component)"] {
        Scratch::with_app(contents).run("run app").fails(1, &["component"]);
    }
}

#[test]
fn truncated_and_corrupted_modules_never_crash() {
    let whole = binary(HELLO);
    let scratch = Scratch::with_app(&whole[..whole.len() - 1]);
    scratch.run("run app").fails(1, &["app", "offset"]);
    for index in (0..whole.len()).step_by(3) {
        let mut corrupted = whole.clone();
        corrupted[index] ^= 0x81;
        for contents in [&whole[..index], &corrupted] {
            scratch.write("app", contents);
            let outcome = scratch.run("run --no-cache app");
            assert!(matches!(outcome.status, Some(0 | 1 | 134)), "at {index}: {outcome:#?}");
            assert_eq!(outcome.status != Some(0), outcome.stderr.starts_with("error: "), "{outcome:#?}");
        }
    }
}

#[test]
fn a_link_error_lists_every_import() {
    let scratch = Scratch::with_app(
        r#"(module
          (import "env" "first" (func))
          (import "wasi_snapshot_preview1" "fd_close" (func (param i64)))
          (import "wasi_snapshot_preview1" "proc_exit" (func (param i32)))
          (import "env" "\1b[2Jlast" (global i32)))"#,
    );
    let outcome = scratch.run("run app");
    outcome.fails(1, &["env::first", "fd_close", "i64", "last"]);
    assert!(!outcome.stderr.contains("proc_exit") && !outcome.stderr.contains('\x1b'));
}

#[test]
fn a_trap_has_its_cause_and_a_backtrace() {
    let scratch = Scratch::with_app(
        r#"(module
          (func $inner (param i32) (result i32) (i32.div_u (i32.const 1) (local.get 0)))
          (func $outer (export "divide") (param i32) (drop (call $inner (local.get 0)))))"#,
    );
    for effort in ["", "--effort quick", "--effort hot"] {
        let outcome = scratch.run(&format!("run {effort} --invoke divide app 0"));
        outcome.fails(134, &["divide by zero", "inner", "outer", "0x"]);
        assert!(outcome.stderr.find("inner") < outcome.stderr.find("outer"));
    }
}

fn start(fields: &str, body: &str) -> Scratch {
    Scratch::with_app(format!(r#"(module {PRELUDE} {fields} (func $start (export "_start") {body}))"#))
}

#[test]
fn every_failure_of_a_guest_has_status_134() {
    let failures = [
        ("", "unreachable", "unreachable"),
        ("", "(call $start) (call $start)", "stack"),
        ("", "(drop (i32.load (i32.const 65533)))", "out of bounds memory"),
        ("", "(i64.store offset=0xffffffff (i32.const -1) (i64.const 0))", "out of bounds memory"),
        ("", "(memory.fill (i32.const 1) (i32.const 0) (i32.const -1))", "out of bounds memory"),
        ("", "(drop (call $print (i32.const 65535) (i32.const 2)))", "fd_write"),
        ("(table 1 funcref)", "(call_indirect (i32.const -1))", "out of bounds table"),
        ("(tag $oops (param i32))", "(throw $oops (i32.const 77))", "77"),
        ("(data (i32.const 65536) \"x\")", "", "out of bounds memory"),
        ("(start $start)", "unreachable", "unreachable"),
    ];
    for (fields, body, cause) in failures {
        let outcome = start(fields, body).run("run app");
        outcome.fails(134, &[cause]);
        assert!(outcome.stderr.lines().count() < 200);
    }
}

#[test]
fn limits_end_the_guest() {
    let spin = start("", "(loop (br 0))");
    spin.run("run --timeout 20ms app").fails(134, &["time"]);
    spin.run("run --fuel 1000 app").fails(134, &["fuel"]);
    spin.run("run --max-memory 1KiB app").fails(1, &["memory"]);
    spin.run("run --max-heap lots app").fails(2, &["lots", "32MiB"]);

    let (input, _held_open) = std::io::pipe().unwrap();
    let blocked = start("", "(call $copy_out (i32.const 0))");
    Outcome::of(blocked.command("run --timeout 20ms app").stdin(input)).fails(134, &["time"]);

    let hoard = start(
        "(type $node (struct (field (ref null $node)))) (global $list (mut (ref null $node)) (ref.null $node))",
        "(loop (global.set $list (struct.new $node (global.get $list))) (br 0))",
    );
    hoard.run("run --max-heap 4MiB app").fails(134, &["out of memory"]);
}

#[test]
fn one_timeout_covers_every_call_of_a_run() {
    let scratch = Scratch::with_app(
        r#"(module (memory 1 1 shared)
            (func $nap (export "_initialize") (export "_start")
                (drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const 100_000_000))))
            (start $nap))"#,
    );
    scratch.run("run --timeout 250ms app").fails(134, &["time"]);
    scratch.run("run --timeout 5m app").prints("");
}

#[test]
fn a_timeout_ends_initializers_that_no_interrupt_reaches() {
    let garbage = "(item (array.new $bytes (i32.const 1) (i32.const 20_000_000)))";
    let segments = format!("(elem (table 0) (i32.const 0) anyref {garbage})").repeat(10_000);
    let scratch = Scratch::with_app(format!("(module (type $bytes (array i8)) (table 1 anyref) {segments})"));
    scratch.run("run --timeout 1ms app").fails(134, &["time"]);
}

#[test]
fn wasi_needs_an_exported_memory() {
    let scratch = Scratch::with_app(HELLO.replace(r#"(export "memory")"#, ""));
    scratch.run("run app").fails(134, &["fd_write", "export a memory"]);
}
