//! Memories, tables and globals, and what instances start with.

use crate::*;

#[test]
fn host_and_guest_see_one_memory_as_it_grows() {
    for (address, ty) in [("i32", MemoryType::new(1, Some(3))), ("i64", MemoryType::new64(1, Some(3)))] {
        let mut store = Store::<()>::default();
        let memory = Memory::new(&mut store, ty).unwrap();
        let text = format!(
            r#"(module (import "" "" (memory {address} 1))
                (func (export "last") (result i32) (i32.load ({address}.const 131068)))
                (func (export "grow") (drop (memory.grow ({address}.const 1)))))"#
        );
        let instance = instantiate(&mut store, &text, &[memory.into()]).unwrap();
        assert_eq!(trap_of(call::<(), i32>(&mut store, instance, "last", ())), Trap::MemoryOutOfBounds);
        assert!(memory.write(&mut store, 65533, &[0; 4]).is_err());
        assert!(memory.read(&store, usize::MAX, &mut [0]).is_err());

        let base = memory.data_ptr(&store);
        assert_eq!(memory.grow(&mut store, 1).unwrap(), 1);
        memory.write(&mut store, 131068, &77i32.to_le_bytes()).unwrap();
        assert_eq!(call::<(), i32>(&mut store, instance, "last", ()).unwrap(), 77);
        call::<(), ()>(&mut store, instance, "grow", ()).unwrap();
        assert_eq!(
            (memory.size(&store), memory.data(&store).len(), memory.data_ptr(&store)),
            (3, 3 << 16, base)
        );
        assert_fails(memory.grow(&mut store, 1), "cannot grow");
    }
}

#[test]
fn a_memory_of_single_bytes_ends_exactly() {
    let mut guest = Guest::new(
        r#"(module (memory (export "memory") 5 (pagesize 1))
            (func (export "load") (param i32) (result i32) (i32.load16_u (local.get 0))))"#,
    );
    assert_eq!(guest.call::<i32, i32>("load", 3).unwrap(), 0);
    assert_eq!(trap_of(guest.call::<i32, i32>("load", 4)), Trap::MemoryOutOfBounds);
    guest.instance.get_memory(&mut guest.store, "memory").unwrap().grow(&mut guest.store, 1).unwrap();
    assert_eq!(guest.call::<i32, i32>("load", 4).unwrap(), 0);
}

#[test]
fn invalid_types_are_refused() {
    let mut store = Store::<()>::default();
    assert_fails(Memory::new(&mut store, MemoryType::new(2, Some(1))), "exceeds its maximum");
    assert_fails(Memory::new(&mut store, MemoryType::new(65537, None)), "at most 65536 pages");
    assert_fails(Memory::new(&mut store, MemoryType::new64(1 << 48, None)), "no room");
    assert_fails(Memory::new(&mut store, MemoryType::shared(1, 1)), "SharedMemory::new");
    assert_fails(MemoryType::builder().page_size_log2(12).build(), "a page must have");
    assert_fails(MemoryType::builder().shared(true).build(), "must have a maximum");
    assert_fails(
        Table::new(&mut store, TableType::new(RefType::FUNCREF, 2, Some(1)), Ref::Func(None)),
        "exceeds",
    );
    let not_null = TableType::new(RefType::new(false, HeapType::Func), 1, None);
    assert_fails(Table::new(&mut store, not_null, Ref::Func(None)), "type mismatch");
}

#[test]
fn long_copies_overlap_correctly_in_both_directions() {
    let mut guest = Guest::new(
        r#"(module (memory (export "memory") 160)
            (func (export "copy") (param i32 i32 i32) (memory.copy (local.get 0) (local.get 1) (local.get 2))))"#,
    );
    let memory = guest.instance.get_memory(&mut guest.store, "memory").unwrap();
    let mut expected = (0..251).collect::<Vec<u8>>().repeat(40_000);
    memory.write(&mut guest.store, 0, &expected).unwrap();
    for (to, from) in [(100, 3), (7, 1000)] {
        guest.call::<(u32, u32, u32), ()>("copy", (to, from, 9_000_000)).unwrap();
        expected.copy_within(from as usize..from as usize + 9_000_000, to as usize);
        assert!(memory.data(&guest.store).starts_with(&expected));
    }
}

#[test]
fn every_instance_starts_with_the_same_memory() {
    let data = "0123456789".repeat(10_000);
    let text = format!(
        r#"(module (memory (export "memory") 4) (data (i32.const 5000) "{data}") (data (i32.const 5003) "xy"))"#
    );
    let module = Module::new(&Engine::default(), text).unwrap();
    let mut expected = vec![0; 4 << 16];
    expected[5000..105_000].copy_from_slice(data.as_bytes());
    expected[5003..5005].copy_from_slice(b"xy");
    // The first copies its data, later ones map an image, and each reuses the addresses of the last.
    for _ in 0..4 {
        let Guest { mut store, instance } = Guest::of(&module);
        let memory = instance.get_memory(&mut store, "memory").unwrap();
        assert!(memory.data(&store) == expected);
        memory.data_mut(&mut store).fill(0xff);
    }
}

#[test]
fn untouched_table_entries_keep_their_values_through_copies_and_growth() {
    let mut guest = Guest::new(
        r#"(module (table (export "table") 4 funcref) (elem (i32.const 1) $one $two)
            (func $one (result i32) (i32.const 1)) (func $two (result i32) (i32.const 2))
            (func (export "call") (param i32) (result i32) (call_indirect (result i32) (local.get 0))))"#,
    );
    let table = guest.instance.get_table(&mut guest.store, "table").unwrap();
    let nine = Func::wrap(&mut guest.store, || 9);
    assert_eq!(table.grow(&mut guest.store, 2, Ref::Func(None)).unwrap(), 4);
    assert_eq!(table.grow(&mut guest.store, 1, nine.into()).unwrap(), 6);
    Table::copy(&mut guest.store, &table, 2, &table, 0, 3).unwrap();
    let called: Vec<_> = (0..8).map(|index| guest.call::<i32, i32>("call", index).ok()).collect();
    assert_eq!(called, [None, Some(1), None, Some(1), Some(2), None, Some(9), None]);
    assert!(table.get(&mut guest.store, 2).unwrap().is_null() && table.get(&mut guest.store, 7).is_none());
    assert_eq!(trap_of(table.fill(&mut guest.store, 6, Ref::Func(None), 2)), Trap::TableOutOfBounds);
    assert_fails(table.set(&mut guest.store, 0, Ref::Extern(None)), "type mismatch");
}

#[test]
fn globals_are_shared_and_checked() {
    let mut store = Store::<()>::default();
    let counter =
        Global::new(&mut store, GlobalType::new(ValType::I64, Mutability::Var), Val::I64(5)).unwrap();
    let step =
        Global::new(&mut store, GlobalType::new(ValType::I64, Mutability::Const), Val::I64(2)).unwrap();
    let text = r#"(module (import "" "" (global $counter (mut i64))) (import "" "" (global $step i64))
        (global $triple (export "triple") i64 (i64.mul (global.get $step) (i64.const 3)))
        (func (export "add") (global.set $counter (i64.add (global.get $counter) (global.get $triple)))))"#;
    let instance = instantiate(&mut store, text, &[counter.into(), step.into()]).unwrap();
    counter.set(&mut store, Val::I64(10)).unwrap();
    call::<(), ()>(&mut store, instance, "add", ()).unwrap();
    assert_eq!(counter.get(&mut store).unwrap_i64(), 16);
    assert_eq!(instance.get_global(&mut store, "triple").unwrap().get(&mut store).unwrap_i64(), 6);
    assert_fails(step.set(&mut store, Val::I64(1)), "immutable");
    assert_fails(counter.set(&mut store, Val::I32(1)), "expected i64, found i32");
}

#[test]
fn ten_thousand_instances_live_at_once() {
    let text = r#"(module (memory 1) (func (export "swap") (param i32) (result i32)
        (i32.load (i32.const 8)) (i32.store (i32.const 8) (local.get 0))))"#;
    let module = Module::new(&Engine::default(), text).unwrap();
    let mut guests: Vec<_> = (0..10_000).map(|_| Guest::of(&module)).collect();
    for (guest, number) in guests.iter_mut().zip(0..).step_by(97) {
        assert_eq!(guest.call::<i32, i32>("swap", number).unwrap(), 0);
    }
    for (guest, number) in guests.iter_mut().zip(0..).step_by(97) {
        assert_eq!(guest.call::<i32, i32>("swap", 0).unwrap(), number);
    }
}

#[test]
fn a_shared_memory_outlives_the_store_that_defined_it() {
    let Guest { mut store, instance } = Guest::new(r#"(module (memory (export "memory") 1 3 shared))"#);
    let memory = instance.get_shared_memory(&mut store, "memory").unwrap();
    drop(store);
    assert_eq!((memory.grow(1).unwrap(), memory.data().len()), (1, 2 << 16));
}
