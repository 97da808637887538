//! A host with text-filter plugins. Each gets a store of its own, so one that fails harms no other.
//!
//!     cargo run --example plugin_host

use seaglass::{Caller, Engine, Extern, InstancePre, Linker, Module, Result, Store, Trap, bail, format_err};

/// A plugin exports `memory`, and `filter(length)`, which finds its input at address 0.
/// It answers by calling `host.emit(address, length)`.
const PLUGINS: [(&str, &str); 3] = [
    (
        "shout",
        r#"(module
            (import "host" "emit" (func $emit (param i32 i32)))
            (memory (export "memory") 1)
            (func (export "filter") (param $length i32) (local $at i32) (local $byte i32)
                (loop $next
                    (local.set $byte (i32.load8_u (local.get $at)))
                    (if (i32.lt_u (i32.sub (local.get $byte) (i32.const 97)) (i32.const 26))
                        (then (i32.store8 (local.get $at) (i32.sub (local.get $byte) (i32.const 32)))))
                    (local.set $at (i32.add (local.get $at) (i32.const 1)))
                    (br_if $next (i32.lt_u (local.get $at) (local.get $length))))
                (call $emit (i32.const 0) (local.get $length))))"#,
    ),
    (
        "faulty",
        r#"(module
            (memory (export "memory") 1)
            (func (export "filter") (param i32) (i32.store (i32.const -4) (local.get 0))))"#,
    ),
    (
        "echo",
        r#"(module
            (import "host" "emit" (func $emit (param i32 i32)))
            (memory (export "memory") 1)
            (data (i32.const 60000) " ... ")
            (func (export "filter") (param $length i32)
                (call $emit (i32.const 0) (local.get $length))
                (call $emit (i32.const 60000) (i32.const 5))
                (call $emit (i32.const 0) (local.get $length))))"#,
    ),
];

/// Appends some of the plugin's memory to its output. An error here stops the plugin.
fn emit(mut caller: Caller<'_, String>, address: u32, length: u32) -> Result<()> {
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else { bail!("the plugin has no memory") };
    let (bytes, output) = memory.data_and_store_mut(&mut caller);
    let text = bytes.get(address as usize..).and_then(|rest| rest.get(..length as usize));
    output.push_str(str::from_utf8(text.ok_or(Trap::MemoryOutOfBounds)?)?);
    Ok(())
}

fn filter(plugin: &InstancePre<String>, input: &str) -> Result<String> {
    let mut store = Store::new(plugin.module().engine(), String::new());
    let instance = plugin.instantiate(&mut store)?;
    let memory = instance.get_memory(&mut store, "memory").ok_or(format_err!("the plugin has no memory"))?;
    memory.write(&mut store, 0, input.as_bytes())?;
    instance.get_typed_func::<u32, ()>(&mut store, "filter")?.call(&mut store, input.len().try_into()?)?;
    Ok(store.into_data())
}

fn main() -> Result<()> {
    let engine = Engine::default();
    let mut linker = Linker::new(&engine);
    linker.func_wrap("host", "emit", emit)?;

    let mut text = String::from("hello");
    for (name, source) in PLUGINS {
        let plugin = linker.instantiate_pre(&Module::new(&engine, source)?)?;
        match filter(&plugin, &text) {
            Ok(output) => {
                println!("{name}: {output:?}");
                text = output;
            }
            Err(error) => println!("{name}: skipped, {}", error.root_cause()),
        }
    }
    assert_eq!(text, "HELLO ... HELLO");
    Ok(())
}
