//! The heap as an embedder sees it.

use seaglass::{Caller, Config, Engine, ExternRef, Func, Instance, Module, RootScope, Rooted, Store, Trap};
use std::sync::Arc;

fn store(config: &Config) -> Store<()> {
    Store::new(&Engine::new(config).unwrap(), ())
}

#[test]
fn references_survive_a_host_call_that_collects_and_calls_back() {
    let mut store = store(&Config::new());
    let text = r#"(module
        (type $box (struct (field i32)))
        (import "" "collect" (func $collect (param i32) (result i32)))
        (global $garbage (mut anyref) (ref.null any))
        (func (export "nest") (param $depth i32) (result i32) (local $kept (ref null $box))
            (global.set $garbage (struct.new_default $box))
            (global.set $garbage (local.tee $kept (struct.new $box (local.get $depth))))
            (global.set $garbage (ref.null any))
            (i32.add (call $collect (local.get $depth)) (struct.get $box 0 (local.get $kept)))))"#;
    let collect = Func::wrap(&mut store, |mut caller: Caller<'_, ()>, depth: i32| {
        caller.gc();
        let nest = caller.get_export("nest").unwrap().into_func().unwrap().typed::<i32, i32>(&caller)?;
        if depth == 0 { Ok(0) } else { nest.call(&mut caller, depth - 1) }
    });
    let module = Module::new(store.engine(), text).unwrap();
    let instance = Instance::new(&mut store, &module, &[collect.into()]).unwrap();
    let nest = instance.get_typed_func::<i32, i32>(&mut store, "nest").unwrap();
    assert_eq!(nest.call(&mut store, 10).unwrap(), 55);
}

#[test]
fn host_data_lives_as_long_as_the_guest_holds_it() {
    let mut store = store(&Config::new());
    let text = r#"(module
        (type $holder (struct (field externref)))
        (global $holder (mut (ref null $holder)) (ref.null $holder))
        (func (export "hold") (param externref) (global.set $holder (struct.new $holder (local.get 0)))))"#;
    let module = Module::new(store.engine(), text).unwrap();
    let instance = Instance::new(&mut store, &module, &[]).unwrap();
    let hold = instance.get_typed_func::<Option<Rooted<ExternRef>>, ()>(&mut store, "hold").unwrap();
    let witness = Arc::new(());
    {
        let mut scope = RootScope::new(&mut store);
        let data = ExternRef::new(&mut scope, witness.clone()).unwrap();
        hold.call(&mut scope, Some(data)).unwrap();
    }
    store.gc();
    assert_eq!(Arc::strong_count(&witness), 2);
    hold.call(&mut store, None).unwrap();
    store.gc();
    assert_eq!(Arc::strong_count(&witness), 1);
}

#[test]
fn a_full_heap_traps_and_the_store_goes_on() {
    let mut store = store(Config::new().max_heap(1 << 20));
    let text = r#"(module
        (type $link (struct (field (ref null $link))))
        (func (export "chain") (param $left i32) (result anyref) (local $head (ref null $link))
            (loop $again
                (local.set $head (struct.new $link (local.get $head)))
                (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
            (local.get $head))
        (func (export "run") (param i32) (result i32) (ref.is_null (call 0 (local.get 0)))))"#;
    let module = Module::new(store.engine(), text).unwrap();
    let instance = Instance::new(&mut store, &module, &[]).unwrap();
    let run = instance.get_typed_func::<i32, i32>(&mut store, "run").unwrap();
    let error = run.call(&mut store, 140_000).unwrap_err();
    assert_eq!(error.downcast_ref::<Trap>(), Some(&Trap::AllocationTooLarge));
    assert!(format!("{error:?}").contains("out of memory"), "{error:?}");
    for _ in 0..3 {
        assert_eq!(run.call(&mut store, 120_000).unwrap(), 0);
    }
}

#[test]
fn a_weak_reference_follows_its_object_until_that_dies() {
    let (mut store, mut other) = (store(&Config::new()), store(&Config::new()));
    let (kept, weak) = {
        let mut scope = RootScope::new(&mut store);
        let object = ExternRef::new(&mut scope, 7_u32).unwrap();
        (object.to_owned_rooted(&mut scope).unwrap(), object.downgrade(&mut scope).unwrap())
    };
    store.gc();
    {
        let mut scope = RootScope::new(&mut store);
        let (strong, upgraded) = (kept.to_rooted(&mut scope), weak.upgrade(&mut scope).unwrap());
        assert!(Rooted::ref_eq(&scope, &strong, &upgraded).unwrap());
    }
    ExternRef::new(&mut other, 8_u32).unwrap();
    assert!(weak.upgrade(&mut other).is_none());
    drop(kept);
    store.gc();
    assert!(weak.upgrade(&mut store).is_none());
}
