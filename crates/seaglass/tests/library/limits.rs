//! Bounds on time, fuel and space.

use crate::*;
use std::time::Duration;

const SPINNER: &str = r#"(module
    (memory 2000 2000 shared)
    (func (export "loop") (loop (br 0)))
    (func $tail (export "tail") (return_call $tail))
    (func (export "fill") (loop (memory.fill (i32.const 0) (i32.const 1) (i32.const 100000000)) (br 0)))
    (func (export "wait") (drop (memory.atomic.wait32 (i32.const 120000000) (i32.const 0) (i64.const -1))))
    (func (export "count") (param $n i32) (result i32) (local $sum i32)
        (loop (local.set $sum (i32.add (local.get $sum) (local.get $n)))
              (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
        (local.get $sum)))"#;

#[test]
fn a_timeout_stops_every_kind_of_endless_work() {
    let mut guest = Guest::new(SPINNER);
    guest.store.set_timeout(Duration::from_millis(10));
    for name in ["loop", "tail", "fill", "wait"] {
        assert_eq!(trap_of(guest.call::<(), ()>(name, ())), Trap::Interrupt, "{name}");
    }
    guest.store.set_timeout(None);
    assert_eq!(guest.call::<i32, i32>("count", 100).unwrap(), 5050);
}

#[test]
fn a_host_function_cannot_swallow_a_timeout() {
    let mut store = Store::<()>::default();
    let retry = Func::wrap(&mut store, |mut caller: Caller<'_, ()>| {
        let spin = caller.get_export("spin").unwrap().into_func().unwrap();
        assert_eq!(trap_of(spin.call(&mut caller, &[], &mut [])), Trap::Interrupt);
        assert!(caller.is_interrupted());
    });
    let text = r#"(module (import "" "" (func $retry))
        (func (export "spin") (loop (br 0))) (func (export "run") (loop (call $retry) (br 0))))"#;
    let instance = instantiate(&mut store, text, &[retry.into()]).unwrap();
    store.set_timeout(Duration::from_millis(10));
    assert_eq!(trap_of(call::<(), ()>(&mut store, instance, "run", ())), Trap::Interrupt);
}

#[test]
fn another_thread_can_interrupt() {
    let mut guest = Guest::new(SPINNER);
    let handle = guest.store.interrupt_handle();
    std::thread::scope(|scope| {
        scope.spawn(|| handle.interrupt());
        assert_eq!(trap_of(guest.call::<(), ()>("loop", ())), Trap::Interrupt);
    });
    assert_eq!(guest.call::<i32, i32>("count", 3).unwrap(), 6);
    drop(guest);
    handle.interrupt();
}

#[test]
fn fuel_is_the_same_at_every_effort_and_can_be_refilled() {
    let configs =
        [&mut Config::new(), Config::new().effort(Effort::Quick), Config::new().effort(Effort::Hot)]
            .map(|config| config.consume_fuel(true).clone());
    let used = configs.map(|config| {
        let mut guest = Guest::with(&config, SPINNER);
        assert_eq!(trap_of(guest.call::<i32, i32>("count", 1)), Trap::OutOfFuel);
        for name in ["loop", "tail", "fill"] {
            guest.store.set_fuel(10_000).unwrap();
            assert_eq!(trap_of(guest.call::<(), ()>(name, ())), Trap::OutOfFuel, "{name}");
            assert_eq!(guest.store.get_fuel().unwrap(), 0);
        }
        guest.store.set_fuel(100_000).unwrap();
        assert_eq!(guest.call::<i32, i32>("count", 1000).unwrap(), 500_500);
        100_000 - guest.store.get_fuel().unwrap()
    });
    assert!(used == [used[0]; 3] && (9000..11_000).contains(&used[0]), "{used:?}");
    assert_fails(Store::<()>::default().set_fuel(1), "consume_fuel");
}

const GROWER: &str = r#"(module (memory 1) (table 1 funcref)
    (func (export "memory") (param i32) (result i32) (memory.grow (local.get 0)))
    (func (export "table") (param i32) (result i32) (table.grow (ref.null func) (local.get 0))))"#;

#[test]
fn growth_stops_at_the_limits_and_larger_starts_are_refused() {
    let mut guest = Guest::with(Config::new().max_memory(3 << 16).max_table(10), GROWER);
    let mut grow = |name, by| guest.call::<i32, i32>(name, by).unwrap();
    assert_eq!([grow("memory", 3), grow("memory", 2), grow("memory", 1), grow("memory", 0)], [-1, 1, -1, 3]);
    assert_eq!([grow("table", 10), grow("table", 9), grow("table", -1), grow("table", 0)], [-1, 1, -1, 10]);
    assert_fails(instantiate(&mut guest.store, "(module (memory 4))", &[]), "memory limit");
    assert_fails(instantiate(&mut guest.store, "(module (memory 1) (table 11 funcref))", &[]), "table limit");
    assert_eq!(guest.call::<i32, i32>("memory", 0).unwrap(), 3);
}

#[test]
fn a_limiter_decides_for_its_store() {
    let limits = StoreLimitsBuilder::new().memory_size(2 << 16).table_elements(4).instances(1);
    let mut store = Store::new(&Engine::default(), limits.clone().build());
    store.limiter(|limits| limits);
    let instance = instantiate(&mut store, GROWER, &[]).unwrap();
    assert_eq!(call::<i32, i32>(&mut store, instance, "memory", 2).unwrap(), -1);
    assert_eq!(call::<i32, i32>(&mut store, instance, "table", 3).unwrap(), 1);
    assert_fails(instantiate(&mut store, "(module)", &[]), "do not allow 2 instances");
    *store.data_mut() = limits.trap_on_grow_failure(true).build();
    assert_fails(call::<i32, i32>(&mut store, instance, "table", 1), "exceed the limit of 4");
}

#[test]
fn the_stack_limit_bounds_recursion() {
    let text = r#"(module (func $depth (export "depth") (param i32) (result i32)
        (if (result i32) (local.get 0)
            (then (i32.rotl (call $depth (i32.sub (local.get 0) (i32.const 1))) (local.get 0)))
            (else (i32.const 0)))))"#;
    let depth =
        |stack| Guest::with(Config::new().max_wasm_stack(stack), text).call::<i32, i32>("depth", 100_000);
    assert_eq!(trap_of(depth(64 << 10)), Trap::StackOverflow);
    assert_eq!(depth(32 << 20).unwrap(), 0);
}

#[test]
fn a_full_heap_is_a_trap_and_garbage_is_not() {
    let text = r#"(module (type $link (struct (field anyref) (field i64)))
        (global $list (mut anyref) (ref.null any))
        (func (export "build") (param $n i32)
            (global.set $list (ref.null any))
            (loop (global.set $list (struct.new $link (global.get $list) (i64.const 0)))
                  (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))"#;
    let mut guest = Guest::with(Config::new().max_heap(2 << 20), text);
    assert_eq!(trap_of(guest.call::<i32, ()>("build", 1 << 20)), Trap::AllocationTooLarge);
    for _ in 0..20 {
        guest.call::<i32, ()>("build", 20_000).unwrap();
    }
}
