//! Making and dropping things leaves the process as it was. This has a process to itself, to measure.

use seaglass::{Config, Effort, Engine, Instance, Module, Store};
use std::time::Duration;

/// The resident memory in pages, and the number of mappings.
fn footprint() -> (usize, usize) {
    let read = |name| std::fs::read_to_string(format!("/proc/self/{name}")).unwrap();
    (read("statm").split(' ').nth(1).unwrap().parse().unwrap(), read("maps").lines().count())
}

/// Of 100,000 rounds, a leak of 50 bytes each is too much.
fn assert_flat(rounds: usize, round: impl Fn()) {
    (0..200).for_each(|_| round());
    let (pages, mappings) = footprint();
    (0..rounds).for_each(|_| round());
    let (now_pages, now_mappings) = footprint();
    assert!(now_pages < pages + 1000, "resident pages went from {pages} to {now_pages}");
    assert!(now_mappings < mappings + 20, "mappings went from {mappings} to {now_mappings}");
}

fn use_once(module: &Module) {
    let mut store = Store::new(module.engine(), ());
    let instance = Instance::new(&mut store, module, &[]).unwrap();
    let run = instance.get_typed_func::<(), i32>(&mut store, "run").unwrap();
    store.set_timeout(Duration::from_secs(3600));
    assert_eq!(run.call(&mut store, ()).unwrap(), 7);
}

#[test]
fn memory_and_mappings_stay_flat() {
    const PLAIN: &str = r#"(module (memory 1) (table 9 funcref) (data (i32.const 0) "\07")
        (func (export "run") (result i32) (i32.load (i32.const 0))))"#;
    const OBJECTS: &str = r#"(module (type $box (struct (field i32))) (global $box (ref $box) (struct.new $box (i32.const 7)))
        (func (export "run") (result i32) (struct.get $box 0 (global.get $box))))"#;
    let engine = Engine::default();
    for (text, rounds) in [(PLAIN, 100_000), (OBJECTS, 2000)] {
        let module = Module::new(&engine, text).unwrap();
        assert_flat(rounds, || use_once(&module));
    }
    for engine in [engine, Engine::new(Config::new().effort(Effort::Quick)).unwrap()] {
        assert_flat(200, || use_once(&Module::new(&engine, PLAIN).unwrap()));
    }
}
