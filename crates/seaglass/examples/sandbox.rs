//! Runs a guest that tries to take all time, stack and memory, and survives each attempt.
//!
//!     cargo run --example sandbox

use seaglass::{Config, Engine, Instance, Module, Result, Store, Trap};
use std::time::Duration;

const GUEST: &str = r#"(module
    (type $link (struct (field anyref)))
    (memory 1)
    (func (export "spin") (result i32) (loop $again (br $again)) (i32.const 0))
    (func $recurse (export "recurse") (result i32) (i32.add (call $recurse) (call $recurse)))
    (func (export "hoard") (result i32) (local $list anyref)
        (loop $again (local.set $list (struct.new $link (local.get $list))) (br $again))
        (i32.const 0))
    (func (export "grow") (result i32)
        (loop $again (br_if $again (i32.ne (memory.grow (i32.const 1)) (i32.const -1))))
        (memory.size)))"#;

fn main() -> Result<()> {
    let engine = Engine::new(
        Config::new()
            .max_memory(1 << 20)
            .max_heap(1 << 20)
            .max_table(1000)
            .max_wasm_stack(256 << 10)
            .consume_fuel(true),
    )?;
    let mut store = Store::new(&engine, ());
    let instance = Instance::new(&mut store, &Module::new(&engine, GUEST)?, &[])?;

    let mut attempt = |name: &str, fuel: u64, timeout: Option<Duration>| -> Result<Result<i32, Trap>> {
        store.set_fuel(fuel)?;
        store.set_timeout(timeout);
        let outcome = match instance.get_typed_func::<(), i32>(&mut store, name)?.call(&mut store, ()) {
            Ok(result) => Ok(result),
            Err(error) => Err(error.downcast::<Trap>()?),
        };
        println!(
            "{name}: {}",
            outcome.map_or_else(|trap| trap.to_string(), |result| format!("gave {result}"))
        );
        Ok(outcome)
    };

    // Fuel runs out at the same instruction every time. A timeout costs nothing until it passes.
    assert_eq!(attempt("spin", 1_000_000, None)?, Err(Trap::OutOfFuel));
    assert_eq!(attempt("spin", u64::MAX, Some(Duration::from_millis(50)))?, Err(Trap::Interrupt));
    assert_eq!(attempt("recurse", u64::MAX, None)?, Err(Trap::StackOverflow));
    assert_eq!(attempt("hoard", u64::MAX, None)?, Err(Trap::AllocationTooLarge));
    // Refused growth is no trap: the guest sees -1, here with 16 pages of 64 KiB.
    assert_eq!(attempt("grow", u64::MAX, None)?, Ok(16));
    Ok(())
}
