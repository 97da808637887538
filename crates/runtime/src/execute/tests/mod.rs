//! Tests of the stubs, the signals and the walker, on each processor that has stubs.

mod guests;
mod stopping;

use crate::tier::Space;
use crate::{Cause, Context, OwnedThread, Record, Stop, Target, Thread};
use guests::{Guest, Instance};
use seaglass_codegen::abi::context::{PRESERVING_STUB, RUNTIME_STUB};
use seaglass_ir::FunctionId;

const STACK: usize = 256 * 1024;

/// Calls with one integer, and gives the first result.
fn call(thread: &Thread, record: &Record, argument: u64) -> Result<u64, Box<Stop>> {
    thread.values().put_integer(argument);
    // SAFETY: each test keeps its records and instances alive.
    unsafe { thread.call(record)? };
    Ok(thread.values().take_integer())
}

/// A host function that calls `body`.
#[repr(C)]
struct Closure<'a> {
    record: Record,
    body: &'a dyn Fn(&Thread) -> Result<(), Cause>,
}

fn host<'a>(body: &'a dyn Fn(&Thread) -> Result<(), Cause>) -> Closure<'a> {
    unsafe extern "C" fn enter(thread: &Thread, record: *const Record) {
        // SAFETY: this function is only in the records of closures.
        thread.protect(|| unsafe { ((*record.cast::<Closure>()).body)(thread) })
    }
    Closure { record: Record::host(enter), body }
}

fn places(stop: &Stop) -> Vec<(u32, u32)> {
    stop.backtrace.frames.iter().map(|frame| (frame.function.0, frame.offset)).collect()
}

#[test]
fn values_cross_in_registers_and_in_the_transfer_area() {
    let thread = OwnedThread::new(STACK);
    let instance = Instance::new(&thread, 0);
    let vector = |index: u64| u128::from(index) << 100 | 7;
    let put = |thread: &Thread, from: u64| {
        let mut values = thread.values();
        (from..from + 20)
            .for_each(|index| (values.put_integer(index << 33), values.put_vector(vector(index))).1);
    };
    let expect = |thread: &Thread, from: u64| {
        let mut values = thread.values();
        for index in from..from + 20 {
            assert_eq!((values.take_integer(), values.take_vector()), (index << 33, vector(index)));
        }
    };
    let body = |thread: &Thread| {
        expect(thread, 1);
        put(thread, 500);
        Ok(())
    };
    let callee = host(&body);
    instance.callee.set(&callee.record);
    for record in [&instance.record(Guest::Call), &instance.record(Guest::TailCall), &callee.record] {
        put(&thread, 1);
        // SAFETY: the records live.
        unsafe { thread.call(record).unwrap() };
        expect(&thread, 500);
    }
}

#[test]
fn a_host_function_sees_the_context_that_called_it() {
    let thread = OwnedThread::new(STACK);
    let (outer, inner) = (Instance::new(&thread, 1), Instance::new(&thread, 2));
    let body = |thread: &Thread| {
        // SAFETY: the caller is running.
        let base = thread.caller().map_or(0, |caller| unsafe { caller.as_ref() }.base() as u64);
        thread.values().put_integer(base);
        Ok(())
    };
    let (callee, inner_call) = (host(&body), inner.record(Guest::Call));
    outer.callee.set(&inner_call);
    inner.callee.set(&callee.record);
    assert_eq!(call(&thread, &outer.record(Guest::Call), 0).unwrap(), 2);
    assert_eq!(call(&thread, &callee.record, 9).unwrap(), 0);
}

#[test]
fn the_runtime_gets_five_integers_and_the_preserving_stub_keeps_the_registers() {
    extern "C" fn sum(context: &Context, a: u64, b: u64, c: u64, d: u64, e: u64) -> u64 {
        // Formatting a float uses registers of both kinds.
        assert_eq!(format!("{:.1}", std::hint::black_box(a as f64) / 4.0), "0.2");
        context.base() as u64 + a + 10 * b + 100 * c + 1000 * d + 10_000 * e
    }
    let thread = OwnedThread::new(STACK);
    let instance = Instance::new(&thread, 900_000);
    instance.callee.set(sum as *const Record);
    for stub in [RUNTIME_STUB, PRESERVING_STUB] {
        let mut values = thread.values();
        (1..=8).for_each(|index| values.put_vector(index << 90 | index));
        [stub.into(), 1, 2, 3, 4, 5, 6].into_iter().for_each(|value| values.put_integer(value));
        // SAFETY: the instance lives.
        unsafe { thread.call(&instance.record(Guest::Runtime)).unwrap() };
        let mut values = thread.values();
        assert_eq!(values.take_integer(), 954_321);
        if stub == PRESERVING_STUB {
            (1..=6).for_each(|index| assert_eq!(values.take_integer(), index));
            (1..=8).for_each(|index| assert_eq!(values.take_vector(), index << 90 | index));
        }
    }
}

#[test]
fn the_roots_of_every_activation_are_visited_once_and_can_move() {
    let thread = OwnedThread::new(STACK);
    let (first, second) = (Instance::new(&thread, 0), Instance::new(&thread, 0));
    let second_call = second.record(Guest::Call);
    let body = |thread: &Thread| {
        let depth = thread.values().take_integer();
        let mut result = 0;
        if depth < 3 {
            result = call(thread, &first.record(Guest::Call), depth + 1).unwrap();
        } else {
            let mut seen = Vec::new();
            // SAFETY: the slots are live.
            thread.visit_references(|slot| unsafe { seen.push(slot.replace(*slot * 100)) });
            assert_eq!(seen, [3, 3, 2, 2, 1, 1]);
            assert_eq!(thread.backtrace().frames.len(), 6);
        }
        thread.values().put_integer(result);
        Ok(())
    };
    let callee = host(&body);
    first.callee.set(&second_call);
    second.callee.set(&callee.record);
    assert_eq!(call(&thread, &first.record(Guest::Call), 1).unwrap(), 1200);
    thread.visit_references(|_| panic!("nothing is running"));
}

#[test]
fn a_handler_gets_its_own_context_back() {
    let thread = OwnedThread::new(STACK);
    let (catcher, thrower) = (Instance::new(&thread, 11), Instance::new(&thread, 22));
    let (throw, thrower_call) = (host(&|_| Err(Cause::Exception(42))), thrower.record(Guest::Call));
    catcher.callee.set(&thrower_call);
    thrower.callee.set(&throw.record);
    for _ in 0..2 {
        assert_eq!(call(&thread, &catcher.record(Guest::Catch), 0).unwrap(), 42);
        let mut values = thread.values();
        let [_, context, base] = [(); 3].map(|()| values.take_integer());
        assert_eq!((context, base), (&raw const catcher.context as u64, 11));
    }
    let stop = call(&thread, &catcher.record(Guest::Call), 0).unwrap_err();
    assert!(matches!(stop.cause, Cause::Exception(42)));
    assert_eq!(places(&stop), [(0, 20), (0, 20)]);
}

#[test]
fn an_exception_stops_at_a_host_frame_which_may_throw_it_on() {
    let thread = OwnedThread::new(STACK);
    let (outer, inner) = (Instance::new(&thread, 0), Instance::new(&thread, 0));
    let body = |thread: &Thread| match call(thread, &inner.record(Guest::Call), 0).unwrap_err().cause {
        Cause::Exception(exception) => Err(Cause::Exception(exception + 1)),
        other => Err(other),
    };
    let (between, throw) = (host(&body), host(&|_| Err(Cause::Exception(1))));
    outer.callee.set(&between.record);
    inner.callee.set(&throw.record);
    assert_eq!(call(&thread, &outer.record(Guest::Catch), 0).unwrap(), 2);
}

#[test]
fn a_host_function_may_call_back_from_another_thread_and_into_another_store() {
    struct Borrowed<'a>(&'a Thread, Record);
    // SAFETY: the lender waits.
    unsafe impl Send for Borrowed<'_> {}
    let (thread, other) = (OwnedThread::new(STACK), OwnedThread::new(2 * STACK));
    let (instance, other_instance) = (Instance::new(&thread, 0), Instance::new(&other, 0));
    let body = |thread: &Thread| {
        let stop = call(&other, &other_instance.record(Guest::Load), 8).unwrap_err();
        assert_eq!(places(&stop), [(77, 5), (3, 15)]);
        let borrowed = Borrowed(thread, instance.record(Guest::Load));
        let stop = std::thread::scope(|scope| {
            let moved = scope.spawn(|| {
                let borrowed = borrowed;
                call(borrowed.0, &borrowed.1, 8)
            });
            moved.join().unwrap().unwrap_err()
        });
        assert_eq!(places(&stop), [(77, 5), (3, 15), (0, 20)]);
        thread.values().put_integer(5);
        Ok(())
    };
    let callee = host(&body);
    instance.callee.set(&callee.record);
    assert_eq!(call(&thread, &instance.record(Guest::Call), 1).unwrap(), 6);
}

#[test]
fn a_thunk_leads_to_the_installed_code_and_final_code_updates_the_record() {
    let thread = OwnedThread::new(STACK);
    let (caller, callee) = (Instance::new(&thread, 0), Instance::new(&thread, 0));
    let (function, word) = (FunctionId(Guest::Load as u32), 1234u32);
    let space = Space::new(0..6, 0, 2).unwrap();
    let thunk = space.checked_thunk(function) as *const u8;
    let code_of = |record: &Record| {
        // SAFETY: a record starts with its code.
        unsafe { *std::ptr::from_ref(record).cast::<usize>() }
    };
    for is_final in [false, true] {
        let code = space.place(Target::host(), &[&guests::unit(Guest::Load)], is_final, |_| None).unwrap()[0];
        space.install(code, is_final);
        let record = Record::guest(thunk, &callee.context);
        caller.callee.set(&record);
        let direct = Record::guest(space.direct_thunk(function) as *const u8, &callee.context);
        for record in [&caller.record(Guest::TailCall), &record, &direct] {
            assert_eq!(call(&thread, record, &raw const word as u64).unwrap(), 1234);
        }
        assert_eq!(code_of(&record), if is_final { code.start } else { thunk as usize });
    }
}
