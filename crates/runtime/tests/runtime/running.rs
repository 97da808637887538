//! Compiled code and the runtime together, under each strategy.

use crate::front_end::{Closures, FIRST, Instance, STRATEGIES, call, direct};
use seaglass_ir::{Access, AliasClass, Callee, Op, Position, Trap, Type};
use seaglass_runtime::{Cause, Context, Stop};
use std::sync::Arc;
use std::time::Instant;

fn places(stop: &Stop) -> Vec<(u32, u32)> {
    stop.backtrace.frames.iter().map(|frame| (frame.function.0 - FIRST, frame.offset)).collect()
}

#[test]
fn a_trap_has_the_same_backtrace_whether_or_not_calls_were_inlined() {
    let loads = Closures::default().with(|_, b, address| {
        b.set_position(Position::at(0x7000_0000));
        b.load(Type::I64, Access::new(AliasClass::VOLATILE, 0).with_trap(Trap::MemoryOutOfBounds), address)
    });
    let front_end = Arc::new((1..3).fold(loads, |functions, index| {
        functions.with(move |_, b, x| {
            b.set_position(Position::at(100 * index));
            let result = call(b, index - 1, x);
            b.set_position(Position::at(1));
            b.with_constant(Op::Add, result, 1)
        })
    }));
    for strategy in STRATEGIES {
        let (instance, word) = (Instance::new(&front_end, strategy), 40u64);
        for _ in 0..3 {
            let stop = instance.try_call(2, 16).unwrap_err();
            assert!(matches!(stop.cause, Cause::Trap(Trap::MemoryOutOfBounds)));
            assert_eq!(places(&stop), [(0, 0x7000_0000), (1, 100), (2, 200)], "{strategy:?}");
            assert_eq!(instance.call(2, &raw const word as u64), 42);
        }
    }
}

#[test]
fn frames_larger_than_the_guard_do_not_jump_over_it() {
    let front_end = Arc::new(Closures::default().with(|_, b, x| {
        let access = Access::new(AliasClass::VOLATILE, 0);
        let live: Vec<_> = (0..5000).map(|_| b.load(Type::V128, access, x)).collect();
        let result = call(b, 0, x);
        live.into_iter().for_each(|value| b.store(access, x, value));
        result
    }));
    let mut vector = 0u128;
    let stop = Instance::new(&front_end, STRATEGIES[0]).try_call(0, &raw mut vector as u64).unwrap_err();
    assert!(matches!(stop.cause, Cause::Trap(Trap::StackOverflow)));
    assert!((10..=14).contains(&stop.backtrace.frames.len()), "{stop:?}");
}

#[test]
fn an_exception_unwinds_to_a_handler_whose_values_survive() {
    extern "C" fn throw(context: &Context, exception: u64) {
        context.thread().raise(Cause::Exception(exception));
    }
    let front_end = Closures::default()
        .with(|_, b, x| {
            let function = b.i64(throw as *const () as u64);
            b.call(Callee::Runtime, &[function, x], &[]);
            x
        })
        .with(|_, b, x| {
            let kept: Vec<_> = (2..12).map(|factor| b.with_constant(Op::Mul, x, factor)).collect();
            let (returned, threw) = b.invoke(direct(0), &[x], &[Type::I64]);
            b.bind(returned);
            b.trap(Trap::Unreachable);
            let exception = b.bind(threw)[0];
            let bits = b.emit_as(Op::Bitcast, Type::I32, &[exception]);
            let first = b.emit(Op::Extend(seaglass_ir::Sign::Unsigned), &[bits]);
            kept.into_iter().fold(first, |sum, value| b.emit(Op::Add, &[sum, value]))
        })
        .with(|_, b, x| {
            let result = call(b, 1, x);
            b.emit(Op::Add, &[result, x])
        });
    let front_end = Arc::new(front_end);
    for strategy in STRATEGIES {
        let instance = Instance::new(&front_end, strategy);
        assert_eq!([1, 3, 5].map(|x| instance.call(2, x)), [67, 201, 335], "{strategy:?}");
        assert!(matches!(instance.try_call(0, 9).unwrap_err().cause, Cause::Exception(9)));
    }
}

#[test]
fn an_interruption_at_any_instruction_leaves_a_stack_that_can_be_walked() {
    let front_end = Closures::chain(4).with(|_, b, x| {
        let (header, values) = b.start_loop(&[x], [], seaglass_ir::ClassSet::ALL);
        let next = call(b, 3, values[0]);
        b.jump(header, &[next]);
        x
    });
    let front_end = Arc::new(front_end);
    for strategy in STRATEGIES {
        let instance = Instance::new(&front_end, strategy);
        for _ in 0..25 {
            instance
                .thread
                .set_deadline(Some(Instant::now() + std::time::Duration::from_micros(300)))
                .unwrap();
            let stop = instance.try_call(4, 1).unwrap_err();
            assert!(matches!(stop.cause, Cause::Trap(Trap::Interrupted)));
            let mut callers = places(&stop).into_iter().rev().map(|(function, _)| function).zip((0..5).rev());
            assert!(callers.all(|(found, expected)| found == expected), "{stop:?}");
        }
    }
}
