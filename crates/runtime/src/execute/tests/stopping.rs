//! Traps, overflows, errors, panics, and interruptions.

use super::guests::{Guest, Instance};
use super::{STACK, call, host, places};
use crate::{Backtrace, Cause, OwnedThread, Stop, Thread};
use seaglass_ir::Trap;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[track_caller]
fn expect_trap(outcome: Result<u64, Box<Stop>>, expected: Trap) -> Box<Stop> {
    let stop = outcome.unwrap_err();
    assert!(matches!(stop.cause, Cause::Trap(trap) if trap == expected), "{stop:?}");
    stop
}

#[track_caller]
fn assert_usable(thread: &Thread, instance: &Instance) {
    let word = 7u32;
    assert_eq!(call(thread, &instance.record(Guest::Load), &raw const word as u64).unwrap(), 7);
}

fn soon() -> Option<Instant> {
    Some(Instant::now() + Duration::from_millis(5))
}

#[test]
fn a_fault_at_a_trap_site_gives_inlined_frames_and_passes_handlers() {
    let thread = OwnedThread::new(STACK);
    let (outer, inner) = (Instance::new(&thread, 0), Instance::new(&thread, 0));
    let load = inner.record(Guest::Load);
    outer.callee.set(&load);
    let stop = expect_trap(call(&thread, &outer.record(Guest::Catch), 8), Trap::MemoryOutOfBounds);
    assert_eq!(places(&stop), [(77, 5), (3, 15), (1, 20)]);
    assert!(Arc::ptr_eq(&stop.backtrace.frames[1].program, &inner.program));
    assert!(Arc::ptr_eq(&stop.backtrace.frames[2].program, &outer.program));
    assert_usable(&thread, &outer);
}

#[test]
fn endless_recursion_overflows_within_an_instance_and_across_two() {
    // Several sizes, so that the guard is met at different instructions.
    for (pages, crosses) in (8..12).flat_map(|pages| [(pages, false), (pages, true)]) {
        let thread = OwnedThread::new(pages * crate::page_size());
        let (first, second) = (Instance::new(&thread, 0), Instance::new(&thread, 0));
        let (to_first, to_second) = (first.record(Guest::Call), second.record(Guest::Call));
        first.callee.set(if crosses { &to_second } else { &to_first });
        second.callee.set(&to_first);
        let stop = expect_trap(call(&thread, &to_first, 0), Trap::StackOverflow);
        assert!(stop.backtrace.truncated);
        assert_eq!(places(&stop)[1..], [(0, 20); Backtrace::LIMIT - 1]);
        assert_usable(&thread, &first);
    }
}

#[test]
fn endless_reentry_overflows_neither_stack() {
    for max_stack in [4096, 64 << 20] {
        let thread = OwnedThread::new(max_stack);
        let (instance, depth) = (Instance::new(&thread, 0), Cell::new(0));
        let body = |thread: &Thread| {
            depth.set(depth.get() + 1);
            call(thread, &instance.record(Guest::Call), 0).map(drop).map_err(|stop| stop.cause)
        };
        let callee = host(&body);
        instance.callee.set(&callee.record);
        expect_trap(call(&thread, &callee.record, 0), Trap::StackOverflow);
        assert!(depth.get() > 20);
        assert_usable(&thread, &instance);
    }
}

#[test]
fn errors_and_panics_of_the_host_pass_handlers() {
    let thread = OwnedThread::new(STACK);
    let instance = Instance::new(&thread, 0);
    let (fails, panics) = (host(&|_| Err(Cause::Host(Box::new(17u8)))), host(&|_| panic::panic_any(18u8)));
    instance.callee.set(&fails.record);
    let stop = call(&thread, &instance.record(Guest::Catch), 0).unwrap_err();
    assert!(matches!(&stop.cause, Cause::Host(error) if error.downcast_ref() == Some(&17u8)));
    assert_eq!(places(&stop), [(1, 20)]);

    let body = |thread: &Thread| {
        instance.callee.set(&panics.record);
        call(thread, &instance.record(Guest::Catch), 0).map(drop).map_err(|stop| stop.cause)
    };
    let between = host(&body);
    instance.callee.set(&between.record);
    let panic = panic::catch_unwind(AssertUnwindSafe(|| call(&thread, &instance.record(Guest::Catch), 0)));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&18u8));
    assert_usable(&thread, &instance);
}

#[test]
fn deadlines_stop_loops_and_tail_calls_across_instances_on_many_threads() {
    let run = || {
        let thread = OwnedThread::new(4096);
        let (first, second) = (Instance::new(&thread, 0), Instance::new(&thread, 0));
        let (to_first, to_second) = (first.record(Guest::TailCall), second.record(Guest::TailCall));
        first.callee.set(&to_second);
        second.callee.set(&to_first);
        for guest in [Guest::Spin, Guest::TailCall] {
            thread.set_deadline(soon()).unwrap();
            let stop = expect_trap(call(&thread, &first.record(guest), 0), Trap::Interrupted);
            assert!(places(&stop).iter().all(|&place| place == (guest as u32, 10)));
            assert_usable(&thread, &first);
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(run))));
}

#[test]
fn an_interruption_ends_a_system_call_and_every_activation() {
    let thread = OwnedThread::new(STACK);
    let instance = Instance::new(&thread, 0);
    let sleeps = host(&|thread| {
        thread.set_deadline(soon()).unwrap();
        while !thread.is_interrupted() {
            // SAFETY: it only waits for a signal.
            unsafe { libc::pause() };
        }
        Err(Cause::Exception(1))
    });
    let ignores = |thread: &Thread| {
        instance.callee.set(&sleeps.record);
        expect_trap(call(thread, &instance.record(Guest::Catch), 0), Trap::Interrupted);
        expect_trap(call(thread, &instance.record(Guest::Spin), 0), Trap::Interrupted);
        Ok(())
    };
    let between = host(&ignores);
    instance.callee.set(&between.record);
    expect_trap(call(&thread, &instance.record(Guest::Catch), 0), Trap::Interrupted);
    assert_usable(&thread, &instance);
}

#[test]
fn an_interruption_waits_for_the_next_call_but_a_replaced_deadline_does_not() {
    let thread = OwnedThread::new(STACK);
    let (instance, interrupter) = (Instance::new(&thread, 0), thread.interrupter());
    interrupter.interrupt();
    expect_trap(call(&thread, &instance.record(Guest::Spin), 0), Trap::Interrupted);
    assert_usable(&thread, &instance);

    thread.set_deadline(Some(Instant::now())).unwrap();
    while !thread.is_interrupted() {
        std::thread::yield_now();
    }
    thread.set_deadline(None).unwrap();
    assert_usable(&thread, &instance);
    drop(thread);
    interrupter.interrupt();
}
