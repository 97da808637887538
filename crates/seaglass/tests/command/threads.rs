//! `wasi-threads`.

use crate::scratch::*;

#[test]
fn threads_share_their_memory() {
    let scratch = Scratch::with_app(include_str!("../../../../examples/threads.wat"));
    scratch.run("run --invoke count app").prints("400000\n");
}

/// `main(other, own)` starts a thread that does the action `other`, and does `own` itself.
const ACTIONS: &str = r#"(module
  (import "wasi" "thread-spawn" (func $spawn (param i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "env" "memory" (memory 1 1 shared))
  (export "memory" (memory 0))
  (data (i32.const 16) "\20\00\00\00\01\00\00\00")
  (func $act (param $action i32)
    ;; Those that end the guest first give the other thread time to block.
    (if (i32.ge_u (local.get $action) (i32.const 3))
      (then (drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const 20_000_000)))))
    (block $return (block $trap (block $exit (block $read (block $wait (block $spin
      (br_table $spin $wait $read $exit $trap $return (local.get $action)))
      (loop (br 0)))
      (drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const -1))) (call $exit (i32.const 98)))
      (drop (call $read (i32.const 0) (i32.const 16) (i32.const 1) (i32.const 24))) (call $exit (i32.const 99)))
      (call $exit (i32.const 7)))
      unreachable))
  (func (export "wasi_thread_start") (param i32 i32) (call $act (local.get 1)))
  (func (export "main") (param i32 i32) (drop (call $spawn (local.get 0))) (call $act (local.get 1))))"#;

const ENDLESS: [u32; 3] = [0, 1, 2];
const EXIT: u32 = 3;
const TRAP: u32 = 4;
const RETURN: u32 = 5;

fn act(other: u32, own: u32) -> Outcome {
    let (input, _held_open) = std::io::pipe().unwrap();
    Outcome::of(
        Scratch::with_app(ACTIONS).command(&format!("run --invoke main app {other} {own}")).stdin(input),
    )
}

#[test]
fn an_exit_or_a_trap_in_one_thread_ends_the_main_one() {
    for endless in ENDLESS {
        act(EXIT, endless).fails(7, &[]);
        act(TRAP, endless).fails(134, &["thread 1", "unreachable", "act"]);
    }
}

#[test]
fn the_end_of_the_main_thread_ends_the_others() {
    for endless in ENDLESS {
        act(endless, EXIT).fails(7, &[]);
        act(endless, TRAP).fails(134, &["unreachable"]);
        act(endless, RETURN).prints("");
    }
}
