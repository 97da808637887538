//! The cost of calls and of instances. Each figure is the best of several rounds.
//!
//!     cargo bench --bench embedding [-- MODULE.wasm]

use seaglass::{Caller, Config, Effort, Engine, Linker, Module, Result, Store};
use std::hint::black_box;
use std::time::Instant;

const CALLS: &str = r#"(module
    (import "host" "add" (func $add (param i32 i32) (result i32)))
    (memory 1)
    (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1)))
    (func (export "call_host") (param $n i32) (result i32) (local $sum i32)
        (loop $again
            (local.set $sum (call $add (local.get $sum) (local.get $n)))
            (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
        (local.get $sum)))"#;

/// Times `work`, which does its job as often as it is told.
fn measure(name: &str, count: u32, mut work: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let mut best = f64::INFINITY;
    for _ in 0..20 {
        let start = Instant::now();
        work(count)?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("{name:<24}{:>10.1} ns", best * 1e9 / f64::from(count));
    Ok(())
}

fn main() -> Result<()> {
    let engine = Engine::new(Config::new().effort(Effort::Quick))?;
    let module = Module::new(&engine, CALLS)?;
    let mut linker = Linker::new(&engine);
    linker.func_wrap("host", "add", |_: Caller<'_, ()>, a: i32, b: i32| a.wrapping_add(b))?;

    let mut store = Store::new(&engine, ());
    let instance = linker.instantiate(&mut store, &module)?;
    let add = instance.get_typed_func::<(u32, u32), u32>(&mut store, "add")?;
    measure("host calls guest", 200_000, |count| {
        black_box((0..count).try_fold(0, |sum, n| add.call(&mut store, (sum, n)))?);
        Ok(())
    })?;
    let call_host = instance.get_typed_func::<u32, u32>(&mut store, "call_host")?;
    measure("guest calls host", 200_000, |count| call_host.call(&mut store, count).map(drop))?;

    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let module = path.map_or(Ok(module), |path| Module::from_file(&engine, path))?;
    linker.define_unknown_imports_as_traps(&module)?;
    let prepared = linker.instantiate_pre(&module)?;
    measure("instantiate and drop", 200, |count| {
        (0..count).try_for_each(|_| prepared.instantiate(Store::new(&engine, ())).map(drop))
    })
}
