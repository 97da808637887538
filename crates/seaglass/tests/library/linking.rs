//! Linkers, and keeping stores apart.

use crate::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn one_error_lists_every_bad_import() {
    let mut store = Store::<()>::default();
    let text = r#"(module (import "env" "fine" (func)) (import "env" "missing" (func (param i32)))
        (import "env" "wrong" (func (result i64))) (import "env" "small" (memory 2)))"#;
    let module = Module::new(store.engine(), text).unwrap();
    let memory = Memory::new(&mut store, MemoryType::new(1, None)).unwrap();
    let mut linker = Linker::new(store.engine());
    linker.func_wrap("env", "fine", || {}).unwrap().func_wrap("env", "wrong", || 0i32).unwrap();
    linker.define(&store, "env", "small", memory).unwrap();

    for error in
        [linker.instantiate(&mut store, &module).unwrap_err(), linker.instantiate_pre(&module).err().unwrap()]
    {
        assert_eq!(
            error.to_string(),
            "3 imports cannot be linked:
  unknown import `env::missing`: expected (func (param i32))
  incompatible import type for `env::wrong`: expected (func (result i64)), found (func (result i32))
  incompatible import type for `env::small`: expected (memory 2), found (memory 1)"
        );
        let imports = error.downcast_ref::<LinkError>().unwrap().imports();
        let summary: Vec<_> = imports.map(|(import, found)| (import.name(), found.is_some())).collect();
        assert_eq!(summary, [("missing", false), ("wrong", true), ("small", true)]);
    }
}

#[test]
fn a_name_is_defined_once_unless_shadowing_is_allowed() {
    let mut store = Store::<()>::default();
    let mut linker = Linker::new(store.engine());
    linker.func_wrap("a", "f", || 1).unwrap();
    assert_fails(linker.func_wrap("a", "f", || 2), "`a::f` is defined twice");
    linker.alias_module("a", "b").unwrap();
    linker.allow_shadowing(true).func_wrap("a", "f", || 3).unwrap();
    let results = ["a", "b"].map(|module| {
        let f = linker.get(&mut store, module, "f").unwrap().into_func().unwrap();
        f.typed::<(), i32>(&store).unwrap().call(&mut store, ()).unwrap()
    });
    assert_eq!(results, [3, 1]);
}

#[test]
fn a_library_is_initialized_and_unknown_imports_can_wait() {
    let mut store = Store::<()>::default();
    let library = r#"(module (global $ready (export "ready") (mut i32) (i32.const 0))
        (func (export "_initialize") (global.set $ready (i32.const 1))))"#;
    let program = r#"(module (import "library" "ready" (global (mut i32))) (import "later" "f" (func $f))
        (func (export "ready") (result i32) (global.get 0)) (func (export "call") (call $f)))"#;
    let [library, program] = [library, program].map(|text| Module::new(store.engine(), text).unwrap());
    let mut linker = Linker::new(store.engine());
    linker
        .module(&mut store, "library", &library)
        .unwrap()
        .define_unknown_imports_as_traps(&program)
        .unwrap();
    let instance = linker.instantiate(&mut store, &program).unwrap();
    assert_eq!(call::<(), i32>(&mut store, instance, "ready", ()).unwrap(), 1);
    assert_fails(call::<(), ()>(&mut store, instance, "call", ()), "`later::f`, which is not defined");
}

#[test]
fn equal_types_of_different_modules_are_one_type_and_subtypes_link() {
    let mut store = Store::<()>::default();
    let types =
        "(rec (type $node (struct (field (ref null $node)))) (type $make (sub (func (result anyref)))))
        (type $make_node (sub $make (func (result (ref $node)))))";
    let maker =
        format!(r#"(module {types} (func (export "make") (type $make_node) (struct.new_default $node)))"#);
    let make = instantiate(&mut store, &maker, &[]).unwrap().get_export(&mut store, "make").unwrap();
    let user = format!(
        r#"(module (type (func (param f32))) {types} (import "" "" (func $f (type $make))) (table funcref (elem $f))
            (func (export "test") (result i32) (ref.test (ref $node) (call_indirect (type $make) (i32.const 0)))))"#
    );
    let user = instantiate(&mut store, &user, std::slice::from_ref(&make)).unwrap();
    assert_eq!(call::<(), i32>(&mut store, user, "test", ()).unwrap(), 1);
    let stranger = r#"(module (type $make (sub (func (result anyref)))) (import "" "" (func (type $make))))"#;
    assert_fails(instantiate(&mut store, stranger, &[make]), "incompatible import type");
}

#[test]
fn a_function_of_a_failed_instance_stays_callable() {
    let mut store = Store::<()>::default();
    let table = Table::new(&mut store, TableType::new(RefType::FUNCREF, 1, None), Ref::Func(None)).unwrap();
    let text = r#"(module (import "" "" (table 1 funcref)) (memory 1) (elem (i32.const 0) $f)
        (data (i32.const 0) "\07") (data (i32.const 65536) "!") (func $f (result i32) (i32.load (i32.const 0))))"#;
    assert_eq!(trap_of(instantiate(&mut store, text, &[table.into()])), Trap::MemoryOutOfBounds);
    let f = *table.get(&mut store, 0).unwrap().unwrap_func().unwrap();
    assert_eq!(f.typed::<(), i32>(&store).unwrap().call(&mut store, ()).unwrap(), 7);
}

#[test]
fn nothing_crosses_from_one_store_to_another() {
    const WRONG: &str = "does not belong";
    let text = r#"(module (memory (export "memory") 1) (table (export "table") 1 funcref) (tag (export "tag"))
        (global (export "global") (mut funcref) (ref.null func)) (func (export "take") (param funcref externref)))"#;
    let module = Module::new(&Engine::default(), text).unwrap();
    let (mut own, mut other) = (Guest::of(&module), Guest::of(&module));
    let items: Vec<_> = other.instance.exports(&mut other.store).map(Export::into_extern).collect();
    let func = other.instance.get_func(&mut other.store, "take").unwrap();
    let typed = func.typed::<(Option<Func>, Option<Rooted<ExternRef>>), ()>(&other.store).unwrap();
    let memory = other.instance.get_memory(&mut other.store, "memory").unwrap();
    let reference = ExternRef::new(&mut other.store, 1).unwrap();
    ExternRef::new(&mut own.store, 2).unwrap();
    drop(other);

    assert_fails(typed.call(&mut own.store, (None, None)), WRONG);
    assert_fails(func.call(&mut own.store, &[], &mut []), WRONG);
    assert_fails(own.call::<(Func, Option<Rooted<ExternRef>>), ()>("take", (func, None)), WRONG);
    assert_fails(own.call::<(Option<Func>, Rooted<ExternRef>), ()>("take", (None, reference)), WRONG);
    assert_fails(reference.data(&own.store), WRONG);
    assert_fails(
        own.instance.get_table(&mut own.store, "table").unwrap().set(&mut own.store, 0, func.into()),
        WRONG,
    );
    assert_fails(
        own.instance.get_global(&mut own.store, "global").unwrap().set(&mut own.store, func.into()),
        WRONG,
    );
    let smuggler = Func::wrap(&mut own.store, move || func);
    assert_fails(smuggler.call(&mut own.store, &[], &mut [Val::I32(0)]), WRONG);
    for item in items {
        assert_fails(Linker::new(module.engine()).define(&own.store, "", "", item.clone()), WRONG);
        assert_fails(instantiate(&mut own.store, r#"(module (import "" "" (func)))"#, &[item]), WRONG);
    }
    assert!(catch_unwind(AssertUnwindSafe(|| memory.data(&own.store).len())).is_err());
    assert_fails(Instance::new(Store::<()>::default(), &module, &[]), "different engines");
}
