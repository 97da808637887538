//! The cost of calls and of instances, beside Wasmtime's library with its defaults. The two take turns, and
//! each figure is the best of its rounds.
//!
//!     cargo bench --manifest-path bench/embedding/Cargo.toml -- "$PWD/MODULE.wasm"

use std::time::Instant;

const ROUNDS: usize = 40;

/// The name of each job, and how often a round does it.
const JOBS: [(&str, u32); 3] =
    [("host calls guest", 200_000), ("guest calls host", 200_000), ("instantiate and drop", 200)];

/// Does a job so many times.
type Job = Box<dyn FnMut(u32)>;

const CALLS: &str = r#"(module
    (import "host" "add" (func $add (param i32 i32) (result i32)))
    (memory 1)
    (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1)))
    (func (export "call_host") (param $n i32) (result i32) (local $sum i32)
        (loop $again
            (local.set $sum (call $add (local.get $sum) (local.get $n)))
            (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
        (local.get $sum)))"#;

/// The sum of the numbers up to `count`, as the guest computes it.
fn triangle(count: u32) -> u32 {
    (u64::from(count) * (u64::from(count) + 1) / 2) as u32
}

/// The same source serves both libraries.
macro_rules! jobs {
    ($library:ident, $path:expr) => {{
        use $library::{Caller, Engine, Linker, Module, Store};
        let engine = Engine::default();
        let mut linker = Linker::new(&engine);
        linker.func_wrap("host", "add", |_: Caller<'_, ()>, a: i32, b: i32| a.wrapping_add(b))?;
        let calls = Module::new(&engine, CALLS)?;
        let [mut first, mut second] = [(); 2].map(|()| Store::new(&engine, ()));
        let add =
            linker.instantiate(&mut first, &calls)?.get_typed_func::<(u32, u32), u32>(&mut first, "add")?;
        let call_host =
            linker.instantiate(&mut second, &calls)?.get_typed_func::<u32, u32>(&mut second, "call_host")?;
        let module = Module::from_file(&engine, $path)?;
        linker.define_unknown_imports_as_traps(&module)?;
        let prepared = linker.instantiate_pre(&module)?;
        let jobs: [Job; 3] = [
            Box::new(move |count| {
                let sum = (1..=count).fold(0, |sum, n| add.call(&mut first, (sum, n)).expect("the call"));
                assert_eq!(sum, triangle(count));
            }),
            Box::new(move |count| {
                assert_eq!(call_host.call(&mut second, count).expect("the call"), triangle(count))
            }),
            Box::new(move |count| {
                for _ in 0..count {
                    prepared.instantiate(Store::new(&engine, ())).expect("the instantiation");
                }
            }),
        ];
        jobs
    }};
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .ok_or("name a module to instantiate")?;
    let (theirs, ours) = (jobs!(wasmtime, &path), jobs!(seaglass, &path));
    println!("{:<24}{:>13}{:>13}", "", "Wasmtime", "seaglass");
    for ((name, count), (theirs, ours)) in JOBS.into_iter().zip(theirs.into_iter().zip(ours)) {
        let (mut jobs, mut best) = ([theirs, ours], [f64::INFINITY; 2]);
        for side in (0..2).cycle().take(2 * ROUNDS) {
            let start = Instant::now();
            jobs[side](count);
            best[side] = best[side].min(start.elapsed().as_secs_f64() * 1e9 / f64::from(count));
        }
        println!("{name:<24}{:>10.1} ns{:>10.1} ns{:>7.2}x", best[0], best[1], best[1] / best[0]);
    }
    Ok(())
}
