//! Modules, linkers and memories on several threads.

use crate::*;
use std::thread;
use std::time::Duration;

#[test]
fn threads_share_a_module_and_trap_and_time_out_together() {
    let engine = Engine::default();
    let text = r#"(module (import "host" "id" (func $id (result i32)))
        (func (export "divide") (param i32) (result i32) (i32.div_u (call $id) (local.get 0)))
        (func (export "spin") (loop (br 0))))"#;
    let mut linker = Linker::new(&engine);
    linker.func_wrap("host", "id", |caller: Caller<'_, i32>| *caller.data()).unwrap();
    let prepared = linker.instantiate_pre(&Module::new(&engine, text).unwrap()).unwrap();
    thread::scope(|scope| {
        for id in 0..8 {
            let (prepared, mut store) = (&prepared, Store::new(&engine, id));
            scope.spawn(move || {
                let instance = prepared.instantiate(&mut store).unwrap();
                for _ in 0..5 {
                    store.set_timeout(Duration::from_millis(1));
                    assert_eq!(trap_of(call::<(), ()>(&mut store, instance, "spin", ())), Trap::Interrupt);
                    store.set_timeout(None);
                    assert_eq!(
                        trap_of(call::<i32, i32>(&mut store, instance, "divide", 0)),
                        Trap::IntegerDivisionByZero
                    );
                    assert_eq!(call::<i32, i32>(&mut store, instance, "divide", 1).unwrap(), id);
                }
            });
        }
    });
}

#[test]
fn threads_count_wait_and_notify_in_a_shared_memory() {
    let engine = Engine::default();
    let text = r#"(module (import "" "" (memory 1 2 shared))
        (func (export "work") (param $n i32) (result i32)
            (loop (drop (i32.atomic.rmw.add (i32.const 65536) (i32.const 1)))
                  (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
            (memory.atomic.wait64 (i32.const 8) (i64.const 0) (i64.const -1))))"#;
    let module = Module::new(&engine, text).unwrap();
    let memory = SharedMemory::new(&engine, MemoryType::shared(1, 2)).unwrap();
    let guests = [(); 3].map(|()| {
        let mut store = Store::new(&engine, ());
        let instance = Instance::new(&mut store, &module, &[memory.clone().into()]).unwrap();
        Guest { store, instance }
    });
    assert_eq!(memory.grow(1).unwrap(), 1);
    let workers =
        guests.map(|mut guest| thread::spawn(move || guest.call::<i32, i32>("work", 10_000).unwrap()));
    let mut woken = 0;
    while woken < 3 && !workers.iter().all(thread::JoinHandle::is_finished) {
        woken += memory.atomic_notify(8, 1).unwrap();
        thread::yield_now();
    }
    assert_eq!(workers.map(|worker| worker.join().unwrap()), [0; 3]);

    let at_once = Some(Duration::ZERO);
    assert_eq!(memory.atomic_wait32(65536, 30_000, at_once), Ok(WaitResult::TimedOut));
    assert_eq!(memory.atomic_wait32(65536, 0, at_once), Ok(WaitResult::Mismatch));
    assert_eq!(memory.atomic_notify(65536, 1), Ok(0));
    assert_eq!(memory.atomic_wait64(4, 0, at_once), Err(Trap::HeapMisaligned));
    assert_eq!(memory.atomic_notify(2 << 16, 1), Err(Trap::MemoryOutOfBounds));
}
