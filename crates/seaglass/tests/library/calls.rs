//! Calls in both directions.

use crate::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn typed_and_dynamic_calls_pass_every_kind_of_number() {
    let mut guest = Guest::new(
        r#"(module (func (export "reverse") (param i32 i64 f32 f64 v128) (result v128 f64 f32 i64 i32)
            (local.get 4) (local.get 3) (local.get 2) (local.get 1) (local.get 0)))"#,
    );
    let vector = V128::from(u128::MAX / 7);
    let results: (V128, f64, f32, i64, i32) =
        guest.call("reverse", (-1, i64::MIN, 1.5f32, -2.5, vector)).unwrap();
    assert_eq!(results, (vector, -2.5, 1.5, i64::MIN, -1));

    let reverse = guest.instance.get_func(&mut guest.store, "reverse").unwrap();
    let signalling_nan = 0x7fa0_0001;
    let params = [Val::I32(-7), Val::I64(8), Val::F32(signalling_nan), 0.25.into(), vector.into()];
    let mut results = [Val::I32(0); 5];
    reverse.call(&mut guest.store, &params, &mut results).unwrap();
    assert_eq!(results[0].unwrap_v128(), vector);
    assert_eq!(results[1].unwrap_f64(), 0.25);
    assert_eq!(results[2].unwrap_f32().to_bits(), signalling_nan);
    assert_eq!((results[3].unwrap_i64(), results[4].unwrap_i32()), (8, -7));
}

#[test]
fn more_values_than_registers_go_to_the_host_and_back() {
    let types = "i64 f64 ".repeat(30);
    let arguments: String = (0..60).map(|index| format!("(local.get {index})")).collect();
    let mut store = Store::<()>::default();
    let list = || [ValType::I64, ValType::F64].into_iter().cycle().take(60);
    let ty = FuncType::new(store.engine(), list(), list());
    let rotate = Func::new(&mut store, ty, |_, params, results| {
        results.copy_from_slice(params);
        results.rotate_left(2);
        Ok(())
    });
    let text = format!(
        r#"(module (import "" "" (func $rotate (param {types}) (result {types})))
            (func (export "twice") (param {types}) (result {types}) (call $rotate (call $rotate {arguments}))))"#
    );
    let instance = instantiate(&mut store, &text, &[rotate.into()]).unwrap();
    let mut values: Vec<_> = (0..30).flat_map(|n| [Val::I64(n.into()), f64::from(n).into()]).collect();
    let mut results = vec![Val::I32(0); 60];
    instance.get_func(&mut store, "twice").unwrap().call(&mut store, &values, &mut results).unwrap();
    values.rotate_left(4);
    assert_eq!(format!("{results:?}"), format!("{values:?}"));
}

#[test]
fn a_wrong_signature_is_refused_with_both_types() {
    let mut guest = Guest::new(r#"(module (func (export "f") (param i32) (result i64) (i64.const 0)))"#);
    assert_fails(
        guest.call::<i64, i64>("f", 0),
        "(func (param i32) (result i64)), not (func (param i64) (result i64))",
    );
    assert_fails(guest.call::<i32, ()>("f", 0), "type mismatch");
    assert_fails(guest.call::<(), ()>("g", ()), "no function `g`");
    let f = guest.instance.get_func(&mut guest.store, "f").unwrap();
    assert_fails(f.call(&mut guest.store, &[], &mut [Val::I32(0)]), "takes 1 arguments");
    assert_fails(f.call(&mut guest.store, &[Val::I32(0)], &mut []), "has 1 results");
    assert_fails(f.call(&mut guest.store, &[Val::F32(0)], &mut [Val::I32(0)]), "expected i32, found f32");
}

#[test]
fn a_dynamic_host_function_must_give_its_results() {
    let mut store = Store::<()>::default();
    let ty = FuncType::new(store.engine(), [], [ValType::I32]);
    let forgetful = Func::new(&mut store, ty, |_, _, _| Ok(()));
    assert_fails(forgetful.typed::<(), i32>(&store).unwrap().call(&mut store, ()), "result 0 does not fit");
}

#[test]
fn a_host_function_sees_the_instance_that_called_it() {
    let mut store = Store::new(&Engine::default(), Vec::new());
    let peek = Func::wrap(&mut store, |mut caller: Caller<'_, Vec<Option<u8>>>| {
        let byte =
            caller.get_export("memory").and_then(Extern::into_memory).map(|memory| memory.data(&caller)[0]);
        caller.data_mut().push(byte);
    });
    let text = |byte| {
        format!(
            r#"(module (import "" "" (func $next)) (memory (export "memory") 1) (data (i32.const 0) "{byte}")
                (func (export "run") (call $next)))"#
        )
    };
    let inner = instantiate(&mut store, &text('a'), &[peek.into()]).unwrap();
    let run_inner = inner.get_export(&mut store, "run").unwrap();
    let outer = instantiate(&mut store, &text('b'), &[run_inner]).unwrap();
    let direct = instantiate(&mut store, &text('c'), &[peek.into()]).unwrap();
    call::<(), ()>(&mut store, outer, "run", ()).unwrap();
    call::<(), ()>(&mut store, direct, "run", ()).unwrap();
    peek.call(&mut store, &[], &mut []).unwrap();
    assert_eq!(store.into_data(), [Some(b'a'), Some(b'c'), None]);
}

/// A guest and a host function that call each other, and add up the depths.
fn ping_pong(bottom: fn() -> Result<i32>) -> (Store<()>, Instance) {
    let mut store = Store::default();
    let pong = Func::wrap(&mut store, move |mut caller: Caller<'_, ()>, depth: i32| {
        if depth == 0 {
            return bottom();
        }
        let ping = caller.get_export("ping").unwrap().into_func().unwrap();
        ping.typed::<i32, i32>(&caller)?.call(&mut caller, depth - 1)
    });
    let text = r#"(module (import "" "" (func $pong (param i32) (result i32)))
        (func (export "ping") (param i32) (result i32) (i32.add (call $pong (local.get 0)) (local.get 0))))"#;
    let instance = instantiate(&mut store, text, &[pong.into()]).unwrap();
    (store, instance)
}

#[test]
fn host_and_guest_call_each_other() {
    let (mut store, instance) = ping_pong(|| Ok(0));
    assert_eq!(call::<i32, i32>(&mut store, instance, "ping", 100).unwrap(), 5050);
}

#[test]
fn endless_mutual_recursion_is_a_trap() {
    let (mut store, instance) = ping_pong(|| Ok(0));
    assert_eq!(trap_of(call::<i32, i32>(&mut store, instance, "ping", i32::MAX)), Trap::StackOverflow);
    assert_eq!(call::<i32, i32>(&mut store, instance, "ping", 3).unwrap(), 6);
}

#[test]
fn a_host_error_comes_out_whole_with_one_backtrace() {
    let (mut store, instance) = ping_pong(|| Err(std::fmt::Error.into()));
    let error = call::<i32, i32>(&mut store, instance, "ping", 2).unwrap_err();
    assert!(error.is::<std::fmt::Error>());
    assert_eq!(error.downcast_ref::<WasmBacktrace>().unwrap().frames().len(), 3);
    assert_eq!(error.chain().count(), 2);
}

#[test]
fn a_host_panic_crosses_guest_frames_and_leaves_the_store_usable() {
    let (mut store, instance) = ping_pong(|| std::panic::resume_unwind(Box::new(17u8)));
    for depth in [5, 0] {
        let panic = catch_unwind(AssertUnwindSafe(|| call::<i32, i32>(&mut store, instance, "ping", depth)));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&17u8));
    }
}

#[test]
fn a_host_function_can_run_another_store() {
    let mut store =
        Store::new(&Engine::default(), Guest::new(r#"(module (func (export "fail") unreachable))"#));
    let survive = Func::wrap(&mut store, |mut caller: Caller<'_, Guest>| {
        i32::from(trap_of(caller.data_mut().call::<(), ()>("fail", ())) == Trap::UnreachableCodeReached)
    });
    let text = r#"(module (import "" "" (func $f (result i32)))
        (func (export "run") (result i32) (i32.add (call $f) (call $f))))"#;
    let instance = instantiate(&mut store, text, &[survive.into()]).unwrap();
    assert_eq!(call::<(), i32>(&mut store, instance, "run", ()).unwrap(), 2);
}

#[test]
fn a_reference_is_checked_against_an_exact_parameter() {
    let mut guest = Guest::new(
        r#"(module (type $answer (func (result i32)))
            (func (export "apply") (param (ref $answer)) (result i32) (call_ref $answer (local.get 0))))"#,
    );
    let (fitting, other) = (Func::wrap(&mut guest.store, || 42), Func::wrap(&mut guest.store, || 42i64));
    assert_eq!(guest.call::<Func, i32>("apply", fitting).unwrap(), 42);
    assert_fails(guest.call::<Func, i32>("apply", other), "type mismatch");
    assert_fails(guest.call::<Option<Func>, i32>("apply", None), "type mismatch");
}
