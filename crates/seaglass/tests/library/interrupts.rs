//! Timeouts that land anywhere: in a system call, and at any instruction of the guest.

use crate::*;
use seaglass::wasi::{self, WasiCtx};
use std::io::Write;
use std::os::unix::net::UnixStream;
use std::time::Duration;

#[test]
fn a_timeout_ends_a_blocking_wasi_call_and_the_next_one_works() {
    let text = r#"(module
        (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll (param i32 i32 i32 i32) (result i32)))
        (memory (export "memory") 2)
        (data (i32.const 0) "\00\01\00\00\00\00\01\00")
        (func (export "read") (result i32)
            (drop (call $read (i32.const 3) (i32.const 0) (i32.const 1) (i32.const 8)))
            (i32.load8_u (i32.const 256)))
        (func (export "flood") (result i32)
            (loop (br_if 0 (i32.eqz (call $write (i32.const 3) (i32.const 0) (i32.const 1) (i32.const 8)))))
            (i32.const 0))
        (func (export "sleep") (result i32)
            (i32.store (i32.const 80) (i32.const 1))
            (i64.store (i32.const 88) (i64.const 3_600_000_000_000))
            (call $poll (i32.const 64) (i32.const 128) (i32.const 1) (i32.const 8))))"#;
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let engine = Engine::default();
    let mut store = Store::new(&engine, WasiCtx::builder().preopened_socket(theirs).unwrap().build());
    let mut linker = Linker::new(&engine);
    wasi::add_to_linker(&mut linker, |wasi| wasi).unwrap();
    let instance = linker.instantiate(&mut store, &Module::new(&engine, text).unwrap()).unwrap();

    store.set_timeout(Duration::from_millis(30));
    for name in ["read", "flood", "sleep"] {
        assert_eq!(trap_of(call::<(), i32>(&mut store, instance, name, ())), Trap::Interrupt, "{name}");
    }
    store.set_timeout(None);
    ours.write_all(&[42]).unwrap();
    assert_eq!(call::<(), i32>(&mut store, instance, "read", ()).unwrap(), 42);
}

const LIBRARY: &str = r#"(module (tag $up (export "up") (param i32))
    (func (export "may_throw") (param i32) (result i32)
        (if (i32.eqz (i32.and (local.get 0) (i32.const 252))) (then (throw $up (local.get 0))))
        (local.get 0)))"#;

/// Spends its time in prologues, tail calls, changes of instance, handlers, allocations and barriers.
/// Whenever it stops, each cell of `$cells` has a partner with the same number.
const BUSY: &str = r#"(module
    (import "" "" (func $may_throw (param i32) (result i32)))
    (import "" "" (tag $up (param i32)))
    (type $cell (struct (field i32) (field (mut (ref null $cell)))))
    (type $cells (array (mut (ref null $cell))))
    (type $step (func (param i32) (result i32)))
    (global $cells (ref $cells) (array.new_default $cells (i32.const 512)))
    (table funcref (elem $hop $may_throw))
    (func $hop (type $step)
        (if (i32.and (local.get 0) (i32.const 2))
            (then (return_call_indirect (type $step) (i32.shr_u (local.get 0) (i32.const 1)) (i32.const 0))))
        (i32.add (local.get 0) (call_indirect (type $step) (local.get 0) (i32.const 1))))
    (func $pair (param $n i32) (result (ref $cell)) (local $first (ref $cell))
        (local.set $first (struct.new $cell (local.get $n) (ref.null none)))
        (drop (block (result i32) (try_table (result i32) (catch $up 0) (call $hop (local.get $n)))))
        (struct.set $cell 1 (local.get $first) (struct.new $cell (local.get $n) (local.get $first)))
        (local.get $first))
    (func (export "churn") (param $n i32)
        (loop (array.set $cells (global.get $cells) (i32.and (local.get $n) (i32.const 511)) (call $pair (local.get $n)))
              (local.set $n (i32.add (local.get $n) (i32.const 7)))
              (br 0)))
    (func (export "count") (result i32) (local $index i32) (local $whole i32) (local $cell (ref $cell))
        (loop
            (block (local.set $cell (br_on_null 0 (array.get $cells (global.get $cells) (local.get $index))))
                (if (i32.ne (struct.get $cell 0 (local.get $cell)) (struct.get $cell 0 (struct.get $cell 1 (local.get $cell))))
                    (then unreachable))
                (local.set $whole (i32.add (local.get $whole) (i32.const 1))))
            (br_if 0 (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 512))))
        (local.get $whole)))"#;

#[test]
fn a_timeout_at_any_instruction_leaves_a_stack_to_walk_and_a_whole_heap() {
    for effort in [Effort::Quick, Effort::Hot] {
        let mut store = Store::new(&Engine::new(Config::new().effort(effort)).unwrap(), ());
        let library = instantiate(&mut store, LIBRARY, &[]).unwrap();
        let imports = ["may_throw", "up"].map(|name| library.get_export(&mut store, name).unwrap());
        let instance = instantiate(&mut store, BUSY, &imports).unwrap();
        for round in 0..300 {
            store.set_timeout(Duration::from_micros(100 + round % 50));
            assert_eq!(
                trap_of(call::<i32, ()>(&mut store, instance, "churn", round as i32 * 513)),
                Trap::Interrupt
            );
            store.set_timeout(None);
            if round % 8 == 0 {
                store.gc();
            }
            call::<(), i32>(&mut store, instance, "count", ()).unwrap();
        }
        assert!(call::<(), i32>(&mut store, instance, "count", ()).unwrap() > 0);
    }
}
