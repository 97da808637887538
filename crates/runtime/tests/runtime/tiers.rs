//! Lazy compilation, feedback, and the move to hot code.

use crate::front_end::{Closures, FIRST, Instance, call, options};
use seaglass_ir::{Builder, Callee, ClassSet, Condition, FunctionId, Odds, Op, Type, Value};
use seaglass_runtime::Effort::{Hot, Quick};
use seaglass_runtime::{Cause, Error, Fuel, Options, Program, Request, Strategy};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Fails a test that would otherwise wait for ever.
fn give_up() -> Option<Instant> {
    Some(Instant::now() + Duration::from_secs(120))
}

/// A function that tells which code is running: 1 for hot.
fn tell_effort(request: &mut Request, b: &mut Builder, _: Value) -> Value {
    b.i64((request.effort == Hot).into())
}

#[test]
fn only_what_is_called_is_compiled_and_only_once() {
    let front_end = Arc::new(Closures::chain(5));
    let instance = Instance::new(&front_end, Strategy::Tiered);
    assert_eq!(front_end.take_requests(), []);
    assert_eq!([instance.call(1, 5), instance.call(2, 5)], [11, 13]);
    assert_eq!(front_end.take_requests(), [(1, Quick, None), (0, Quick, None), (2, Quick, None)]);
}

#[test]
fn a_large_program_prepares_callees_in_the_background() {
    let mut front_end = Closures::chain(1).with(|_, b, x| {
        let done = b.new_block(&[]);
        let is_zero = b.is_zero(x);
        b.jump_if(is_zero, Odds::UNKNOWN, done, &[]);
        call(b, 0, x);
        b.jump(done, &[]);
        b.bind(done);
        x
    });
    front_end.size = 1 << 20;
    let front_end = Arc::new(front_end);
    let options = Options { jobs: 2, ..options(Strategy::Tiered) };
    let instance = Instance::of(&Program::new(front_end.clone(), &options, None).unwrap(), &front_end);
    assert_eq!(instance.call(1, 0), 0);
    let deadline = give_up();
    while front_end.requests.lock().unwrap().len() < 2 && Some(Instant::now()) < deadline {
        std::thread::yield_now();
    }
    assert_eq!(front_end.take_requests(), [(1, Quick, None), (0, Quick, None)]);
    assert_eq!((instance.call(0, 4), front_end.take_requests()), (8, vec![]));
}

#[test]
fn the_first_call_keeps_arguments_of_every_kind() {
    let types = [Type::I64, Type::F64].repeat(12);
    let front_end = Closures::default()
        .with_raw(move |request, b| {
            let parameters = b.start(request.function, &types, &[Type::I64]);
            let sum = parameters.into_iter().fold(b.i64(0), |sum, value| {
                let is_float = b.ty(value) == Type::F64;
                let bits = if is_float { b.emit_as(Op::Bitcast, Type::I64, &[value]) } else { value };
                let scaled = b.with_constant(Op::Mul, sum, 3);
                b.emit(Op::Add, &[scaled, bits])
            });
            b.ret(&[sum]);
            Ok(())
        })
        .with(|_, b, _| {
            let args: Vec<_> = (0..24).map(|n| b.constant([Type::I64, Type::F64][n % 2], n as u64)).collect();
            b.call(crate::front_end::direct(0), &args, &[Type::I64])[0]
        });
    assert_eq!(
        Instance::new(&Arc::new(front_end), Strategy::Tiered).call(1, 0),
        (0..24).fold(0, |sum, n| 3 * sum + n)
    );
}

#[test]
fn a_function_that_cannot_be_compiled_stops_only_its_callers() {
    let front_end =
        Closures::chain(1).with_raw(|_, _| Err(Error::Unsupported("this".into()))).with(|_, b, x| {
            let result = call(b, 1, x);
            b.emit(Op::Add, &[result, x])
        });
    let instance = Instance::new(&Arc::new(front_end), Strategy::Tiered);
    for _ in 0..2 {
        let stop = instance.try_call(2, 0).unwrap_err();
        assert!(matches!(stop.cause, Cause::Compile(Error::Unsupported(_))));
        assert_eq!(stop.backtrace.frames[0].function, FunctionId(FIRST + 2));
    }
    assert_eq!(instance.call(0, 4), 8);
}

#[test]
fn hot_code_replaces_quick_code_while_threads_run_it() {
    let front_end = Arc::new(Closures::default().with(tell_effort).with(|_, b, x| call(b, 0, x)));
    let program = Program::new(front_end.clone(), &options(Strategy::Tiered), None).unwrap();
    let run = || {
        let instance = Instance::of(&program, &front_end);
        instance.thread.set_deadline(give_up()).unwrap();
        while instance.call(1, 0) == 0 || instance.call(0, 0) == 0 {}
    };
    std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(run))));
    assert_eq!(front_end.take_requests().iter().filter(|request| request.1 == Quick).count(), 2);
}

#[test]
fn tiering_at_once_makes_the_second_call_hot() {
    let instance = Instance::new(&Arc::new(Closures::default().with(tell_effort)), Strategy::TieredAtOnce);
    assert_eq!([instance.call(0, 0), instance.call(0, 0)], [0, 1]);
}

/// Two loops, at 10 and within it at 20, that only hot code leaves. The inner one turns `length` times for
/// each turn of the outer. Gives the offset that the hot code started at, if both counters agree.
fn nested_loops(length: u64) -> Closures {
    Closures::default().with_raw(move |request, b| {
        if let Some(offset) = request.entry_loop {
            let counters = b.start(request.function, &[Type::I64, Type::I64], &[Type::I64]);
            let twice = b.emit(Op::Add, &[counters[0], counters[0]]);
            let difference = b.emit(Op::Sub, &[counters[1], twice]);
            let result = b.with_constant(Op::Add, difference, offset.into());
            b.ret(&[result]);
            return Ok(());
        }
        b.start(request.function, &[Type::I64], &[Type::I64]);
        let probes = request.probes.as_mut().ok_or(Error::Unsupported("hot code from the start".into()));
        let Ok(probes) = probes else {
            b.trap(seaglass_ir::Trap::Unreachable);
            return Ok(());
        };
        probes.function_entry(b);
        let zero = b.i64(0);
        let (outer, counters) = b.start_loop(&[zero, zero], [], ClassSet::ALL);
        probes.loop_header(b, 10, None, Some(&|_| counters.to_vec()));
        let (inner, counters) = b.start_loop(&counters, [], ClassSet::ALL);
        probes.loop_header(b, 20, Some(10), Some(&|_| counters.to_vec()));
        let next = [b.with_constant(Op::Add, counters[0], 1), b.with_constant(Op::Add, counters[1], 2)];
        let rest = b.with_constant(Op::And, next[0], length - 1);
        let goes_on = b.with_constant(Op::Compare(Condition::NotEqual), rest, 0);
        b.jump_if(goes_on, Odds::UNKNOWN, inner, &next);
        b.jump(outer, &next);
        Ok(())
    })
}

#[test]
fn a_call_that_never_leaves_its_loop_goes_on_in_hot_code() {
    let result = |length, strategy| {
        let front_end = Arc::new(nested_loops(length));
        let instance = Instance::new(&front_end, strategy);
        instance.thread.set_deadline(give_up()).unwrap();
        (instance.call(0, 0), front_end.take_requests()[1])
    };
    assert_eq!(result(1 << 62, Strategy::Tiered), (20, (0, Hot, Some(20))));
    assert_eq!(
        result(8, Strategy::Tiered),
        (10, (0, Hot, Some(10))),
        "an outer loop that turns is the better entry"
    );
    assert_eq!(result(8, Strategy::TieredAtOnce), (10, (0, Hot, None)));
}

#[test]
fn fuel_counts_calls_and_turns_of_loops_and_keeps_code_quick() {
    let fuel = Arc::new(Fuel::default());
    let options = Options { fuel: Some(fuel.clone()), ..options(Strategy::TieredAtOnce) };
    let instance = |front_end: Closures| {
        let front_end = Arc::new(front_end);
        Instance::of(&Program::new(front_end.clone(), &options, None).unwrap(), &front_end)
    };
    fuel.set(100_000);
    let calls = instance(Closures::default().with(tell_effort).with(|_, b, x| call(b, 0, x)));
    assert_eq!(([calls.call(1, 0), calls.call(1, 0)], fuel.get()), ([0, 0], 99_996));
    let stop = instance(nested_loops(8)).try_call(0, 0).unwrap_err();
    assert!(matches!(stop.cause, Cause::Trap(seaglass_ir::Trap::OutOfFuel)) && fuel.get() == 0);
}

#[test]
fn the_hot_compile_reads_counts_and_histograms() {
    let seen = Arc::new(Mutex::new(None));
    let noted = seen.clone();
    let front_end = Closures::default()
        .with(|request, b, x| {
            if let Some(probes) = &mut request.probes {
                let key = b.emit(Op::Wrap, &[x]);
                probes.histogram(b, 7, key);
                let done = b.new_block(&[]);
                let is_common = b.with_constant(Op::Compare(Condition::Equal), x, 5);
                b.jump_if(is_common, Odds::UNKNOWN, done, &[]);
                probes.count(b, 9);
                b.jump(done, &[]);
                b.bind(done);
            }
            x
        })
        .with(move |request, b, x| {
            let (feedback, first) = (request.feedback, FunctionId(FIRST));
            let counts = [feedback.calls(first), feedback.count(first, 9), feedback.count(first, 8)];
            *noted.lock().unwrap() = Some((counts, feedback.histogram(first, 7)));
            tell_effort(request, b, x)
        });
    let instance = Instance::new(&Arc::new(front_end), Strategy::Tiered);
    for key in [1, 5, 5, 2, 5, 5, 5, 3, 5, 5] {
        instance.call(0, key);
    }
    instance.thread.set_deadline(give_up()).unwrap();
    while instance.call(1, 0) == 0 {}
    let keys = vec![(5, 7), (1, 1), (2, 1), (3, 1)];
    assert_eq!(*seen.lock().unwrap(), Some(([Some(10), Some(3), None], Some(keys))));
}

#[test]
fn a_record_of_another_context_is_compiled_under_its_own() {
    let front_end = Closures::default()
        .with(|_, b, _| b.context())
        .with(|_, b, record| b.call(Callee::Record, &[record, record], &[Type::I64])[0]);
    let front_end = Arc::new(front_end);
    let program = Program::new(front_end.clone(), &options(Strategy::TieredAtOnce), None).unwrap();
    let instance = Instance::of(&program, &front_end);
    let context = seaglass_runtime::Context::new(&instance.thread, std::ptr::null_mut());
    let record = seaglass_runtime::Record::guest(program.entry(FunctionId(FIRST)), &context);
    for _ in 0..4 {
        assert_eq!(instance.call(1, &raw const record as u64), &raw const context as u64);
    }
}
