//! Traps, backtraces and exceptions.

use crate::*;

#[test]
fn each_fault_has_its_trap() {
    let cases = [
        ("unreachable", Trap::UnreachableCodeReached),
        ("(drop (i32.load (i32.const 65533)))", Trap::MemoryOutOfBounds),
        ("(memory.fill (i32.const 1) (i32.const 0) (i32.const 65536))", Trap::MemoryOutOfBounds),
        ("(call_indirect (i32.const 2))", Trap::TableOutOfBounds),
        ("(call_indirect (i32.const 1))", Trap::IndirectCallToNull),
        ("(call_indirect (param i32) (i32.const 0) (i32.const 0))", Trap::BadSignature),
        ("(drop (i32.atomic.load (i32.const 2)))", Trap::HeapMisaligned),
        (
            "(drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const 0)))",
            Trap::AtomicWaitNonSharedMemory,
        ),
        ("(drop (i32.div_u (i32.const 1) (i32.load (i32.const 0))))", Trap::IntegerDivisionByZero),
        ("(drop (i32.trunc_f32_s (f32.const 1e10)))", Trap::IntegerOverflow),
        ("(drop (i32.trunc_f32_s (f32.const nan)))", Trap::BadConversionToInteger),
        ("(drop (array.len (ref.null $bytes)))", Trap::NullReference),
        (
            "(drop (array.get_u $bytes (array.new_default $bytes (i32.const 1)) (i32.const 1)))",
            Trap::ArrayOutOfBounds,
        ),
        ("(drop (ref.cast (ref $bytes) (ref.i31 (i32.const 0))))", Trap::CastFailure),
        ("(drop (array.len (array.new_default $bytes (i32.const -1))))", Trap::AllocationTooLarge),
        ("(call $run) (call $run)", Trap::StackOverflow),
    ];
    for (body, trap) in cases {
        let mut guest = Guest::new(&format!(
            r#"(module (type $bytes (array i8)) (memory 1) (table 2 funcref) (elem (i32.const 0) $run)
                (func $run (export "run") {body}))"#
        ));
        assert_eq!(trap_of(guest.call::<(), ()>("run", ())), trap, "{body}");
    }
}

#[test]
fn a_backtrace_has_names_and_offsets_at_every_effort() {
    let text = r#"(module $app
        (func $_ZN5shape4areaEi (param i32) (result i32) nop (i32.div_s (i32.const 1) (local.get 0)))
        (func (param i32) (result i32) (i32.add (call 0 (local.get 0)) (i32.const 1)))
        (func (export "main\1b[0m") (param i32) (result i32) (i32.add (call 1 (local.get 0)) (i32.const 1))))"#;
    for config in [&Config::new(), Config::new().effort(Effort::Quick), Config::new().effort(Effort::Hot)] {
        let error = Guest::with(config, text).call::<i32, i32>("main\x1b[0m", 0).unwrap_err();
        let backtrace = error.downcast_ref::<WasmBacktrace>().unwrap();
        let places: Vec<_> =
            backtrace.frames().iter().map(|frame| (frame.func_index(), frame.func_offset())).collect();
        assert_eq!(places, [(0, Some(6)), (1, Some(3)), (2, Some(3))]);
        assert_eq!(backtrace.frames()[0].func_name(), Some("_ZN5shape4areaEi"));
        let shown = format!("{error:?}");
        for part in
            ["app!shape::area(int)", "app!<wasm function 1>", r"main\u{1b}[0m", "integer divide by zero"]
        {
            assert!(shown.contains(part), "{shown}");
        }
    }
}

#[test]
fn a_backtrace_has_the_lines_that_dwarf_gives() {
    // One unit of DWARF 4. Its rows put address 3 at line 3, column 5, and address 8 three lines on.
    let text = r#"(module (func $inner unreachable) (func (export "run") nop call $inner)
        (@custom ".debug_abbrev" "\01\11\00" "\10\17" "\11\01" "\12\06" "\00\00\00")
        (@custom ".debug_info" "\14\00\00\00\04\00\00\00\00\00\04" "\01" "\00\00\00\00" "\03\00\00\00" "\09\00\00\00")
        (@custom ".debug_line" "\39\00\00\00\04\00\1d\00\00\00" "\01\01\01\00\01\0d" "\00\01\01\01\01\00\00\00\01\00\00\01"
            "\00" "app.c\00\00\00\00\00"
            "\00\05\02\03\00\00\00" "\03\02\05\05\01" "\02\05\03\03\01" "\02\04\00\01\01"))"#;
    let error = Guest::new(text).call::<(), ()>("run", ()).unwrap_err();
    let frames = error.downcast_ref::<WasmBacktrace>().unwrap().frames();
    assert_eq!(frames.iter().map(|frame| frame.symbols()[0].line()).collect::<Vec<_>>(), [Some(3), Some(6)]);
    assert!(error.to_string().contains("at app.c:3:5"), "{error}");
}

#[test]
fn inlined_calls_in_dwarf_may_nest_deeply_and_name_themselves() {
    // A call covers all of the code, has the next call inside it, and gives the first as its origin.
    let depth = 100_000;
    let calls = r"\02\00\00\00\00\09\00\00\00\18\00\00\00".repeat(depth);
    let length: String = (20 + 13 * depth as u32).to_le_bytes().map(|byte| format!("\\{byte:02x}")).concat();
    let text = format!(
        r#"(module (func (export "run") unreachable)
        (@custom ".debug_abbrev" "\01\11\01\10\17\11\01\12\06\00\00" "\02\1d\01\11\01\12\06\31\13\00\00" "\00")
        (@custom ".debug_info" "{length}\04\00\00\00\00\00\04" "\01\00\00\00\00\03\00\00\00\09\00\00\00" "{calls}")
        (@custom ".debug_line" "\39\00\00\00\04\00\1d\00\00\00" "\01\01\01\00\01\0d" "\00\01\01\01\01\00\00\00\01\00\00\01"
            "\00" "app.c\00\00\00\00\00"
            "\00\05\02\03\00\00\00" "\03\02\05\05\01" "\02\05\03\03\01" "\02\04\00\01\01"))"#
    );
    let error = Guest::new(&text).call::<(), ()>("run", ()).unwrap_err();
    let symbols = error.downcast_ref::<WasmBacktrace>().unwrap().frames()[0].symbols();
    assert_eq!((symbols.len(), symbols[0].name(), symbols[0].line()), (101, Some("<unknown>"), Some(3)));
}

#[test]
fn the_backtrace_of_endless_recursion_is_short() {
    let mut guest = Guest::new(r#"(module (func $down (export "down") (call $down) (call $down)))"#);
    let shown = guest.call::<(), ()>("down", ()).unwrap_err().to_string();
    assert!(shown.contains(" times)") && shown.contains("and more frames") && shown.len() < 400, "{shown}");
}

const THROWER: &str = r#"(module
    (import "" "" (func $host (param i32)))
    (tag $error (export "error") (param i32 f64))
    (func (export "throw") (param i32) (throw $error (local.get 0) (f64.const 0.5)))
    (func (export "catch") (param i32) (result i32 f64)
        (try_table (catch $error 0) (call $host (local.get 0)))
        (i32.const -1) (f64.const -1)))"#;

#[test]
fn the_host_catches_an_exception() {
    let mut store = Store::<()>::default();
    let host = Func::wrap(&mut store, |_: i32| {});
    let instance = instantiate(&mut store, THROWER, &[host.into()]).unwrap();
    let error = call::<i32, ()>(&mut store, instance, "throw", 7).unwrap_err();
    assert!(error.is::<WasmBacktrace>());
    let thrown = error.downcast_ref::<ThrownException>().unwrap();
    assert_eq!(thrown.to_string(), "uncaught exception with tag `error` and payload [i32 7, f64 0.5]");

    store.gc();
    let exception = store.take_pending_exception().unwrap();
    assert!(!store.has_pending_exception());
    assert_eq!(Some(exception.tag(&store).unwrap()), instance.get_tag(&mut store, "error"));
    assert_eq!(exception.field(&mut store, 0).unwrap().unwrap_i32(), 7);
    assert_fails(exception.field(&mut store, 2), "no field 2");
}

#[test]
fn the_guest_catches_what_the_host_throws_or_lets_through() {
    let mut store = Store::<()>::default();
    let host = Func::wrap(&mut store, |mut caller: Caller<'_, ()>, how: i32| -> Result<()> {
        let own = caller.get_export("error").unwrap().into_tag().unwrap();
        let ty = own.ty(&caller);
        let tag = match how {
            0 => return Ok(()),
            1 => own,
            2 => {
                let throw = caller.get_export("throw").unwrap().into_func().unwrap();
                return throw.call(&mut caller, &[Val::I32(20)], &mut []);
            }
            3 => Tag::new(&mut caller, &ty)?,
            _ => bail!("not an exception"),
        };
        let allocator = ExnRefPre::new(&mut caller, ExnType::from_tag_type(&ty)?);
        let exception = ExnRef::new(&mut caller, &allocator, &tag, &[Val::I32(10), 1.5.into()])?;
        caller.throw(exception)
    });
    let instance = instantiate(&mut store, THROWER, &[host.into()]).unwrap();
    let mut catch = |how| call::<i32, (i32, f64)>(&mut store, instance, "catch", how);
    assert_eq!(catch(0).unwrap(), (-1, -1.0));
    assert_eq!(catch(1).unwrap(), (10, 1.5));
    assert_eq!(catch(2).unwrap(), (20, 0.5));
    assert_fails(catch(3), "uncaught exception with an unnamed tag");
    assert_fails(catch(4), "not an exception");
}
