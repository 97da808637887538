//! The host's references into the heap. The collector runs, and moves objects, at every allocation.

use crate::*;
use std::sync::Arc;

fn stressed() -> Store<()> {
    Store::new(&Engine::new(Config::new().gc_stress(true)).unwrap(), ())
}

fn number(store: &Store<()>, reference: Rooted<ExternRef>) -> u32 {
    *reference.data(store).unwrap().unwrap().downcast_ref().unwrap()
}

#[test]
fn host_data_lives_while_anything_holds_it() {
    let mut store = stressed();
    let text = r#"(module (global $kept (mut externref) (ref.null extern)) (table $table 1 externref)
        (func (export "keep") (param externref externref)
            (global.set $kept (local.get 0)) (table.set $table (i32.const 0) (local.get 1))))"#;
    let instance = instantiate(&mut store, text, &[]).unwrap();
    let keep = instance
        .get_typed_func::<(Option<Rooted<ExternRef>>, Option<Rooted<ExternRef>>), ()>(&mut store, "keep")
        .unwrap();
    let token = Arc::new(());
    let held = |store: &mut Store<()>| {
        store.gc();
        Arc::strong_count(&token) - 1
    };

    let mut scope = RootScope::new(&mut store);
    let [a, b, c, _] = [(); 4].map(|()| ExternRef::new(&mut scope, token.clone()).unwrap());
    keep.call(&mut scope, (Some(a), Some(b))).unwrap();
    let owned = c.to_owned_rooted(&mut scope).unwrap();
    drop(scope);
    assert_eq!(held(&mut store), 3);
    keep.call(&mut store, (None, None)).unwrap();
    assert_eq!(held(&mut store), 1);
    drop(owned);
    assert_eq!(held(&mut store), 0);

    ExternRef::new(&mut store, token.clone()).unwrap();
    drop(store);
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn a_reference_outside_its_scope_is_an_error_even_if_its_place_is_reused() {
    let mut store = stressed();
    let stale = ExternRef::new(RootScope::new(&mut store), 1u32).unwrap();
    let fresh = ExternRef::new(&mut store, 2u32).unwrap();
    assert_fails(stale.data(&store), "after its scope ended");
    *fresh.data_mut(&mut store).unwrap().unwrap().downcast_mut::<u32>().unwrap() += 1;
    assert_eq!(number(&store, fresh), 3);
}

#[test]
fn references_survive_a_host_call_that_collects() {
    let mut store = stressed();
    let successor = Func::wrap(&mut store, |mut caller: Caller<'_, ()>, reference: Rooted<ExternRef>| {
        caller.gc();
        let next = reference.data(&caller)?.unwrap().downcast_ref::<u32>().unwrap() + 1;
        ExternRef::new(&mut caller, next)
    });
    let text = r#"(module (import "" "" (func $next (param (ref extern)) (result (ref extern))))
        (func (export "three") (param $a (ref extern)) (result (ref extern) (ref extern) (ref extern))
            (local $b (ref extern))
            (local.get $a) (local.tee $b (call $next (local.get $a))) (call $next (local.get $b))))"#;
    let instance = instantiate(&mut store, text, &[successor.into()]).unwrap();
    let first = ExternRef::new(&mut store, 10u32).unwrap();
    let (a, b, c) = call(&mut store, instance, "three", first).unwrap();
    assert_eq!([a, b, c].map(|reference| number(&store, reference)), [10, 11, 12]);
    assert!(Rooted::ref_eq(&store, &a, &first).unwrap() && !Rooted::ref_eq(&store, &a, &b).unwrap());
}

#[test]
fn host_and_guest_share_structs_and_arrays() {
    let mut store = stressed();
    let engine = store.engine().clone();
    let bytes = ArrayType::new(&engine, FieldType::new(Mutability::Var, StorageType::I8));
    let name = ValType::Ref(RefType::new(false, bytes.clone().into()));
    let fields =
        [FieldType::new(Mutability::Const, name.into()), FieldType::new(Mutability::Var, StorageType::I16)];
    let person = StructType::new(&engine, fields).unwrap();
    let text = r#"(module (type $bytes (array (mut i8))) (type $person (struct (field (ref $bytes)) (field (mut i16))))
        (func (export "older") (param $p (ref $person)) (result anyref)
            (struct.new $person (struct.get $person 0 (local.get $p))
                (i32.add (struct.get_u $person 1 (local.get $p)) (i32.const 1)))))"#;
    let instance = instantiate(&mut store, text, &[]).unwrap();

    let (bytes, allocator) =
        (ArrayRefPre::new(&mut store, bytes), StructRefPre::new(&mut store, person.clone()));
    let name = ArrayRef::new_from_i8_slice(&mut store, &bytes, b"Ada").unwrap();
    let ada = StructRef::new(&mut store, &allocator, &[name.into(), Val::I32(0)]).unwrap();
    ada.set_field(&mut store, 1, Val::I32(0x1_0024)).unwrap();
    let older: Option<Rooted<AnyRef>> = call(&mut store, instance, "older", ada).unwrap();
    let older = older.unwrap();
    assert!(!older.is_array(&store).unwrap() && older.is_eqref(&store).unwrap());
    let older = older.unwrap_struct(&store).unwrap();
    assert_eq!(older.ty(&store).unwrap(), person);
    assert_eq!(older.field(&mut store, 1).unwrap().unwrap_i32(), 37);

    name.set(&mut store, 0, Val::I32(b'I'.into())).unwrap();
    let shared = older
        .fields(&mut store)
        .unwrap()
        .next()
        .unwrap()
        .unwrap_anyref()
        .unwrap()
        .unwrap_array(&store)
        .unwrap();
    let mut copy = [0; 3];
    shared.copy_to_i8_slice(&store, &mut copy).unwrap();
    assert_eq!(&copy, b"Ida");

    assert_fails(ada.set_field(&mut store, 0, name.into()), "immutable");
    assert_fails(ada.field(&mut store, 2), "no field 2");
    assert_fails(
        StructRef::new(&mut store, &allocator, &[Val::null_any_ref(), Val::I32(0)]),
        "field 0 does not fit",
    );
    assert_fails(StructRef::new(&mut store, &allocator, &[ada.into(), Val::I32(0)]), "field 0 does not fit");
    assert_fails(
        call::<_, Option<Rooted<AnyRef>>>(&mut store, instance, "older", name.to_anyref()),
        "type mismatch",
    );
    assert_eq!(trap_of(name.get(&mut store, 3)), Trap::ArrayOutOfBounds);
}

#[test]
fn constant_expressions_keep_their_operands_while_they_allocate() {
    let mut store = stressed();
    let text = r#"(module (type $box (struct (field i32))) (type $list (array anyref))
        (global $first (ref $box) (struct.new $box (i32.const 1)))
        (elem $later anyref (item (struct.new $box (i32.const 4))) (item (struct.new $box (i32.const 5))))
        (global (export "list") (ref $list) (array.new_fixed $list 3
            (global.get $first) (struct.new $box (i32.const 2)) (struct.new $box (i32.const 3))))
        (func (export "later") (result (ref $list)) (array.new_elem $list $later (i32.const 0) (i32.const 2))))"#;
    let instance = instantiate(&mut store, text, &[]).unwrap();
    store.gc();
    let list = instance.get_global(&mut store, "list").unwrap().get(&mut store);
    let lists = [
        list.unwrap_anyref().unwrap().unwrap_array(&store).unwrap(),
        call(&mut store, instance, "later", ()).unwrap(),
    ];
    let boxes: Vec<_> = lists.iter().flat_map(|list| list.elems(&mut store).unwrap()).collect();
    let contents = boxes.iter().map(|value| {
        let boxed = value.unwrap_anyref().unwrap().unwrap_struct(&store).unwrap();
        boxed.field(&mut store, 0).unwrap().unwrap_i32()
    });
    assert_eq!(contents.collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
}

#[test]
fn references_convert_between_extern_and_any() {
    let mut store = stressed();
    assert_eq!([I31::new_i32(1 << 30), I31::new_u32(1 << 31)], [None, None]);
    let small = AnyRef::from_i31(&mut store, I31::new_i32(-5).unwrap());
    let external = ExternRef::convert_any(&mut store, small).unwrap();
    assert!(external.data(&store).unwrap().is_none());
    assert_eq!(
        AnyRef::convert_extern(&mut store, external).unwrap().unwrap_i31(&store).unwrap().get_i32(),
        -5
    );

    let host = ExternRef::new(&mut store, 9u32).unwrap();
    let internal = AnyRef::convert_extern(&mut store, host).unwrap();
    assert_eq!((internal.ty(&store).unwrap(), internal.is_eqref(&store).unwrap()), (HeapType::Any, false));
}

#[test]
fn a_subtype_must_fit_its_supertype() {
    let engine = Engine::default();
    let field = |ty: ValType| FieldType::new(Mutability::Const, ty.into());
    let define = |finality, supertype, fields: &[ValType]| {
        StructType::with_finality_and_supertype(
            &engine,
            finality,
            supertype,
            fields.iter().cloned().map(field),
        )
    };
    let base = define(Finality::NonFinal, None, &[ValType::ANYREF]).unwrap();
    let derived = define(Finality::Final, Some(&base), &[ValType::EQREF, ValType::I32]).unwrap();
    assert!(derived.matches(&base) && !base.matches(&derived));
    assert_fails(define(Finality::Final, Some(&base), &[ValType::I32]), "does not match");
    assert_fails(define(Finality::Final, Some(&derived), &[ValType::EQREF, ValType::I32]), "is final");
}
