//! Reading, describing, saving and loading modules.

use crate::*;

const GREETER: &str = r#"(module $greeter (@custom "note" "hello") (memory 1) (data (i32.const 4) "\2a")
    (table funcref (elem $read))
    (func $read (param i32) (result i32) (i32.load (local.get 0)))
    (func (export "read") (param i32) (result i32) (call_indirect (param i32) (result i32) (local.get 0) (i32.const 0))))"#;

#[test]
fn a_module_describes_itself() {
    let engine = Engine::default();
    let text = r#"(module (import "a" "b" (table i64 1 2 externref)) (global (export "g") (mut v128) (v128.const i64x2 0 0)))"#;
    let module = Module::new(&engine, text).unwrap();
    let import = module.imports().next().unwrap();
    assert_eq!((import.module(), import.name()), ("a", "b"));
    assert_eq!(import.ty(), TableType::new64(RefType::EXTERNREF, 1, Some(2)).into());
    assert_eq!(module.get_export("g").unwrap().to_string(), "(global (mut v128))");
    assert_eq!(module.exports().len(), 1);

    let module = Module::new(&engine, GREETER).unwrap();
    assert_eq!(module.name(), Some("greeter"));
    assert_eq!(module.custom_sections("note").collect::<Vec<_>>(), [b"hello"]);
}

#[test]
fn an_invalid_module_is_refused_with_place_and_cause() {
    let engine = Engine::default();
    let error = Module::new(&engine, "(module (func) (func (result i32) (i64.const 0)))").unwrap_err();
    let invalid = error.downcast_ref::<InvalidModule>().unwrap();
    assert_eq!((invalid.offset(), invalid.func_index()), (Some(0x21), Some(1)));
    assert!(invalid.to_string().contains("at offset 0x21, in function 1: type mismatch"), "{invalid}");

    assert_fails(Module::new(&engine, "(module\n (func (i32.frob)))"), ":2:");
    assert_fails(Module::new(&engine, b"\0asm\x0d\0\x01\0"), "it is a component");
    assert_fails(Module::new(&engine, b"\x7fELF\xff"), "does not start with");
    let without_simd = Engine::new(Config::new().wasm_simd(false)).unwrap();
    assert_fails(Module::new(&without_simd, "(module (func (param v128)))"), "SIMD");
}

#[test]
fn the_first_error_of_a_large_module_does_not_depend_on_the_threads() {
    let valid = format!("(func {})", "(drop (v128.const i64x2 0 0))".repeat(40));
    let text = format!("(module {})", format!("{}(func drop)", valid.repeat(300)).repeat(2));
    let binary = wat::parse_str(text).unwrap();
    for jobs in [1, 3] {
        let error = Module::validate(&Engine::new(Config::new().jobs(jobs)).unwrap(), &binary).unwrap_err();
        assert_eq!(error.downcast_ref::<InvalidModule>().unwrap().func_index(), Some(300));
    }
}

#[test]
fn a_damaged_module_is_refused_or_runs_safely() {
    let engine = Engine::new(Config::new().effort(Effort::Quick).max_memory(1 << 20)).unwrap();
    let binary = wat::parse_str(GREETER).unwrap();
    let mut accepted = 0;
    for position in 0..binary.len() {
        let flipped =
            |mask: u8| [&binary[..position], &[binary[position] ^ mask], &binary[position + 1..]].concat();
        for damaged in [binary[..position].to_vec(), flipped(1), flipped(0x80)] {
            match Module::from_binary(&engine, &damaged) {
                Err(error) => assert!(error.is::<InvalidModule>(), "{error:?}"),
                Ok(module) => {
                    accepted += 1;
                    let mut store = Store::new(&engine, ());
                    let outcome = Instance::new(&mut store, &module, &[])
                        .and_then(|instance| call::<i32, i32>(&mut store, instance, "read", -1));
                    assert!(outcome.is_err(), "no memory has the last address");
                }
            }
        }
    }
    assert!(accepted > 0, "damage to names and data leaves a module valid");
}

#[test]
fn a_serialized_module_runs_in_another_engine() {
    let original = Module::new(&Engine::default(), GREETER).unwrap();
    let path =
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("greeter-{}", std::process::id()));
    original.serialize_to_file(&path).unwrap();
    let bytes = original.serialize().unwrap();
    assert_eq!(Engine::detect_precompiled(&bytes), Some(Precompiled::Module));
    assert_eq!(Engine::detect_precompiled_file(&path).unwrap(), Some(Precompiled::Module));
    assert_eq!(original.engine().precompile_module(GREETER.as_bytes()).unwrap(), bytes);
    drop(original);

    let engine = Engine::default();
    // SAFETY: both are as they were just written.
    let loaded = unsafe { [Module::deserialize(&engine, &bytes), Module::deserialize_file(&engine, &path)] };
    std::fs::remove_file(path).unwrap();
    for module in loaded.map(Result::unwrap) {
        let mut guest = Guest::of(&module);
        assert_eq!(guest.call::<i32, i32>("read", 4).unwrap(), 42);
        assert_fails(guest.call::<i32, i32>("read", -1), "greeter!read");
        assert_eq!(module.serialize().unwrap(), bytes);
    }
}

#[test]
fn a_serialized_module_that_does_not_fit_is_refused_with_the_reason() {
    let bytes = Engine::default().precompile_module(b"(module (func (param v128)))").unwrap();
    // SAFETY: the bytes are as they were written, or a prefix, which is found out before any code runs.
    let load = |config: &Config, bytes| unsafe { Module::deserialize(&Engine::new(config).unwrap(), bytes) };
    assert_fails(load(Config::new().consume_fuel(true), &bytes[..]), "precompiled without fuel");
    assert_fails(load(Config::new().wasm_simd(false), &bytes), "a proposal that is off");
    assert_fails(load(&Config::new(), &bytes[..bytes.len() - 1]), "cannot use the precompiled module");
    assert_fails(Module::new(&Engine::default(), &bytes), "must be deserialized");
    assert_eq!(load(Config::new().wasm_gc(false), &bytes).unwrap().imports().len(), 0);
}

#[test]
fn the_cache_spares_a_second_compilation() {
    let folder =
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cache-{}", std::process::id()));
    let compiles = |fuel| {
        let mut config = Config::new();
        config.effort(Effort::Quick).cache_in(&folder, 1 << 20).consume_fuel(fuel).time_passes(true);
        let mut guest = Guest::with(&config, GREETER);
        assert_eq!(guest.call::<i32, i32>("read", 4).ok(), (!fuel).then_some(42));
        !guest.store.engine().pass_times().is_empty()
    };
    assert_eq!([compiles(false), compiles(false), compiles(true)], [true, false, true]);
    std::fs::remove_dir_all(folder).unwrap();
}

/// A module whose one function has this many locals, and this code.
fn with_body(locals: u32, code: &[u8]) -> Vec<u8> {
    let number =
        |n: usize| [0, 7, 14, 21, 28].map(|shift| (n >> shift) as u8 & 0x7f | u8::from(shift < 28) << 7);
    let body = [&[1], &number(locals as usize)[..], &[0x7f], code, &[0x0b]].concat();
    let start = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x07\x05\x01\x01f\0\0\x0a";
    [start, &number(body.len() + 6)[..], &[1], &number(body.len()), &body].concat()
}

#[test]
fn a_module_past_a_limit_is_refused_and_one_at_it_runs() {
    let engine = Engine::new(Config::new().effort(Effort::Hot)).unwrap();
    let run = |bytes| Guest::of(&Module::new(&engine, bytes)?).call::<(), ()>("f", ());
    run(with_body(50_000, &[])).unwrap();
    assert_fails(run(with_body(50_001, &[])), "too many locals");
    assert_fails(run(with_body(u32::MAX, &[])), "too many locals");
    assert_fails(run(with_body(0, &vec![0x01; 7_654_321])), "7654321");

    // Blocks, then loops, nested more deeply than any recursion could follow.
    for opening in [[0x02, 0x40], [0x03, 0x40]] {
        run(with_body(0, &[opening.repeat(30_000), vec![0x0b; 30_000]].concat())).unwrap();
    }
    // Zeros that nothing touches take no memory.
    let mut huge = vec![0; (1 << 30) + 1];
    huge[..8].copy_from_slice(b"\0asm\x01\0\0\0");
    assert_fails(Module::from_vec(&engine, huge), "1024 MiB");
}
