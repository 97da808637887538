//! Async generators, which answer a queue of requests in turn, and the adapter that lets `for await` use any iterator.

use super::{Mode, State, resume, set_state, state, wait_for};
use crate::layout::coroutine::{FRAME, LAST_REQUEST, PROMISE as FIRST_REQUEST};
use crate::library::arguments;
use crate::prelude::*;

/// The elements of a request, which is a list.
const NEXT_REQUEST: usize = 0;
const MODE: usize = 1;
const VALUE: usize = 2;
const PROMISE: usize = 3;

/// The fields of an adapter.
const ITERATOR: u32 = 0;
const NEXT_METHOD: u32 = 1;

const GENERATOR_METHODS: &[Builtin] = &[
    Builtin::method("next", 1, |vm, call| request(vm, call, Mode::Next)),
    Builtin::method("return", 1, |vm, call| request(vm, call, Mode::Return)),
    Builtin::method("throw", 1, |vm, call| request(vm, call, Mode::Throw)),
];

const ADAPTER_METHODS: &[Builtin] = &[
    Builtin::method("next", 1, |vm, call| forward(vm, call, Mode::Next)),
    Builtin::method("return", 1, |vm, call| forward(vm, call, Mode::Return)),
    Builtin::method("throw", 1, |vm, call| forward(vm, call, Mode::Throw)),
];

const ITERATOR_METHODS: &[Builtin] = &[Builtin::method("[Symbol.asyncIterator]", 0, |_, call| Ok(call.this))];

pub fn install(vm: &mut Machine) {
    vm.define_builtins(Intrinsic::AsyncIteratorPrototype.object(), "AsyncIterator", ITERATOR_METHODS);
    vm.define_builtins(Intrinsic::AsyncGeneratorPrototype.object(), "AsyncGenerator", GENERATOR_METHODS);
    vm.define_tag(Intrinsic::AsyncGeneratorPrototype.object(), "AsyncGenerator");
    vm.define_builtins(Intrinsic::AsyncFromSyncIteratorPrototype.object(), "AsyncIterator", ADAPTER_METHODS);
}

fn rejected(vm: &mut Machine, thrown: Thrown) -> Result<Value> {
    let (reason, promise) = (vm.catch(thrown)?, vm.new_promise());
    vm.reject_promise(promise, reason);
    Ok(promise.into())
}

fn request(vm: &mut Machine, call: &Call, mode: Mode) -> Result<Value> {
    let generator = match arguments::receiver(vm, call, Kind::AsyncGenerator) {
        Ok(generator) => generator,
        Err(thrown) => return rejected(vm, thrown),
    };
    let promise = vm.new_promise().into();
    let request = vm.list_of(&[Value::HOLE, (mode as i32).into(), call.argument(0), promise]).into();
    match vm.field(generator, LAST_REQUEST).as_list() {
        Some(last) => vm.list_set(last, NEXT_REQUEST, request),
        None => vm.set_field(generator, FIRST_REQUEST, request),
    }
    vm.set_field(generator, LAST_REQUEST, request);
    while vm.scope(|vm| serve(vm, generator))? {}
    Ok(promise)
}

/// Starts on the first request, unless there is none or the generator is busy. Says whether it has.
fn serve(vm: &mut Machine, generator: Object) -> Result<bool> {
    let (first, before) = (vm.field(generator, FIRST_REQUEST).as_list(), state(vm, generator));
    let Some(request) = first.filter(|_| !matches!(before, State::New | State::Running)) else {
        return Ok(false);
    };
    let mode =
        [Mode::Return, Mode::Throw, Mode::Next][vm.list_get(request, MODE).as_int().unwrap_or(0) as usize];
    let value = vm.list_get(request, VALUE);
    set_state(vm, generator, State::Running);
    if before == State::Suspended || (before == State::Unstarted && mode == Mode::Next) {
        return resume(vm, generator, mode, value).map(|_| true);
    }
    vm.set_field(generator, FRAME, Value::HOLE);
    match mode {
        Mode::Next => answer(vm, generator, Ok(Value::UNDEFINED), true)?,
        Mode::Throw => answer(vm, generator, Err(value), true)?,
        Mode::Return => wait_for(vm, generator, value).or_else(|thrown| {
            let reason = vm.catch(thrown)?;
            answer(vm, generator, Err(reason), true)
        })?,
    }
    Ok(true)
}

/// Goes on after an `await`. A generator without a frame has ended, and waited for the operand of `return`.
pub fn go_on(vm: &mut Machine, generator: Object, mode: Mode, value: Value) -> Result<()> {
    if vm.field(generator, FRAME).is_hole() {
        answer(vm, generator, if mode == Mode::Throw { Err(value) } else { Ok(value) }, true)?;
    } else {
        resume(vm, generator, mode, value)?;
    }
    while vm.scope(|vm| serve(vm, generator))? {}
    Ok(())
}

/// Settles the promise of the first request, with a value or with a reason.
pub fn answer(
    vm: &mut Machine,
    generator: Object,
    outcome: std::result::Result<Value, Value>,
    is_done: bool,
) -> Result<()> {
    if let Some(request) = vm.field(generator, FIRST_REQUEST).as_list() {
        let (next, promise) =
            (vm.list_get(request, NEXT_REQUEST), arguments::object(vm, vm.list_get(request, PROMISE))?);
        vm.set_field(generator, FIRST_REQUEST, next);
        if next.is_hole() {
            vm.set_field(generator, LAST_REQUEST, next);
        }
        match outcome {
            Ok(value) => vm.resolve_promise(promise, vm.iterator_result(value, is_done))?,
            Err(reason) => vm.reject_promise(promise, reason),
        }
    }
    set_state(vm, generator, if is_done { State::Done } else { State::Suspended });
    Ok(())
}

/// Ends the generator with an exception. One from its parameters goes to its caller.
pub fn fail(vm: &mut Machine, generator: Object, reason: Value) -> Result<Value> {
    if state(vm, generator) == State::New {
        return Err(vm.throw(reason));
    }
    answer(vm, generator, Err(reason), true).map(|()| Value::UNDEFINED)
}

/// The iterator that `for await` uses.
pub fn iterator(vm: &mut Machine, value: Value) -> Result<Object> {
    if let Some(method) = vm.get_method(value, vm.symbols.async_iterator)? {
        return vm.call_for_iterator(value, method.into());
    }
    let Iteration { iterator, next } = vm.iterator(value)?;
    let adapter =
        vm.new_instance(Kind::AsyncFromSyncIterator, Intrinsic::AsyncFromSyncIteratorPrototype.object());
    vm.set_field(adapter, ITERATOR, iterator.into());
    vm.set_field(adapter, NEXT_METHOD, next);
    Ok(adapter)
}

fn forward(vm: &mut Machine, call: &Call, mode: Mode) -> Result<Value> {
    try_forward(vm, call, mode).or_else(|thrown| rejected(vm, thrown))
}

fn try_forward(vm: &mut Machine, call: &Call, mode: Mode) -> Result<Value> {
    let adapter = arguments::receiver(vm, call, Kind::AsyncFromSyncIterator)?;
    let iterator = vm.field(adapter, ITERATOR);
    let method = match mode {
        Mode::Next => Some(vm.field(adapter, NEXT_METHOD)),
        Mode::Return => vm.get_method(iterator, vm.names.return_)?.map(Value::from),
        Mode::Throw => vm.get_method(iterator, vm.key("throw"))?.map(Value::from),
    };
    let Some(method) = method else {
        if mode == Mode::Throw {
            return Err(vm.throw(call.argument(0)));
        }
        return vm.promise_resolve(vm.iterator_result(call.argument(0), true)).map(Value::from);
    };
    let result = vm.call(method, iterator, &call.arguments()[..call.arguments().len().min(1)])?;
    let result = vm.result_object(result)?;
    let (done, value) = (vm.get(result, vm.names.done)?, vm.get(result, vm.names.value)?);
    let wrap: Native =
        |vm, call| Ok(vm.iterator_result(call.argument(0), vm.to_boolean(vm.capture(call.function, 0))));
    let pending = vm.promise_resolve(value)?;
    Ok(vm.promise_then(pending, vm.new_native("", 1, wrap, &[done]).into(), Value::UNDEFINED).into())
}
