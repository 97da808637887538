//! Generators and async functions: what their instructions do, and what resumes them.
//!
//! To suspend, code saves its registers in a frame and returns. It is resumed with a mode and a value, and acts
//! on those itself.

mod asynchronous;

use crate::decode::Opcode;
use crate::layout::coroutine::{FRAME, MODE, Mode, PROMISE, STATE, State, VALUE};
use crate::library::arguments::{self, incompatible};
use crate::prelude::*;
use crate::translate;

const METHODS: &[Builtin] = &[
    Builtin::method("next", 1, |vm, call| step(vm, call, Mode::Next)),
    Builtin::method("return", 1, |vm, call| step(vm, call, Mode::Return)),
    Builtin::method("throw", 1, |vm, call| step(vm, call, Mode::Throw)),
];

pub fn install(vm: &mut Machine) {
    vm.define_builtins(Intrinsic::GeneratorPrototype.object(), "Generator", METHODS);
    vm.define_tag(Intrinsic::GeneratorPrototype.object(), "Generator");
    vm.set_intrinsic(Intrinsic::ResumptionJob, vm.new_native("", 0, resume_after_await, &[]));
    asynchronous::install(vm);
}

fn state(vm: &Machine, coroutine: Object) -> State {
    use State::*;
    [New, Unstarted, Suspended, Running, Done][arguments::count_field(vm, coroutine, STATE) as usize]
}

fn set_state(vm: &Machine, coroutine: Object, state: State) {
    vm.set_field(coroutine, STATE, (state as i32).into());
}

/// The operand of an instruction, which a faulty file may have made anything.
fn operand(vm: &Machine, value: Value, kinds: &[Kind]) -> Result<Object> {
    let coroutine = value.as_object().filter(|&object| kinds.contains(&vm.kind(object)));
    coroutine
        .ok_or_else(|| incompatible(vm, value, "the generator or async function that the instruction needs"))
}

const ANY: &[Kind] = &[Kind::Generator, Kind::AsyncGenerator, Kind::AsyncCall];

/// The promise of an async function, unless the function has settled it.
fn take_promise(vm: &Machine, value: Value) -> Result<Object> {
    let call = operand(vm, value, &[Kind::AsyncCall])?;
    if state(vm, call) == State::Done {
        return Err(vm.type_error("An async function has ended twice"));
    }
    set_state(vm, call, State::Done);
    arguments::object(vm, vm.field(call, PROMISE))
}

impl Machine {
    /// Does an instruction for generators or async functions, other than one that suspends.
    pub(crate) fn execute_coroutine(
        &mut self,
        opcode: Opcode,
        registers: &[Value],
        accumulator: Value,
    ) -> Result<Value> {
        let first = registers.first().copied().unwrap_or(Value::UNDEFINED);
        Ok(match opcode {
            Opcode::CreateGenerator => {
                self.instance_for(Kind::Generator, first, Intrinsic::GeneratorPrototype)?.into()
            }
            Opcode::CreateAsyncGenerator => {
                self.instance_for(Kind::AsyncGenerator, first, Intrinsic::AsyncGeneratorPrototype)?.into()
            }
            Opcode::GetResumeValue => self.field(operand(self, accumulator, ANY)?, VALUE).or_undefined(),
            Opcode::GetResumeMode => self.field(operand(self, accumulator, ANY)?, MODE).or_undefined(),
            Opcode::AsyncFunctionEnter => {
                let call = self.new_instance(Kind::AsyncCall, Intrinsic::ObjectPrototype.object());
                self.set_field(call, PROMISE, self.new_promise().into());
                call.into()
            }
            Opcode::Await => {
                let coroutine = operand(self, first, &[Kind::AsyncCall, Kind::AsyncGenerator])?;
                wait_for(self, coroutine, accumulator).map(|()| Value::UNDEFINED)?
            }
            Opcode::AsyncFunctionResolve => {
                let promise = take_promise(self, first)?;
                self.resolve_promise(promise, accumulator).map(|()| promise.into())?
            }
            Opcode::AsyncFunctionReject => {
                let promise = take_promise(self, first)?;
                self.reject_promise(promise, accumulator);
                promise.into()
            }
            Opcode::AsyncGeneratorReject => {
                asynchronous::fail(self, operand(self, first, &[Kind::AsyncGenerator])?, accumulator)?
            }
            Opcode::GetAsyncIterator => asynchronous::iterator(self, accumulator)?.into(),
            // The instructions that follow `setgeneratorstate` say as much.
            _ => accumulator,
        })
    }

    /// Keeps the frame, and gives what the suspended function is to return.
    pub(crate) fn suspend(&mut self, coroutine: Value, frame: Value, accumulator: Value) -> Result<Value> {
        let coroutine = operand(self, coroutine, ANY)?;
        self.set_field(coroutine, FRAME, frame);
        Ok(match self.kind(coroutine) {
            Kind::AsyncCall => self.field(coroutine, PROMISE),
            _ if state(self, coroutine) == State::New => {
                set_state(self, coroutine, State::Unstarted);
                coroutine.into()
            }
            Kind::Generator => {
                set_state(self, coroutine, State::Suspended);
                accumulator
            }
            _ => Value::UNDEFINED,
        })
    }

    pub(crate) fn async_generator_yield(
        &mut self,
        generator: Value,
        frame: Value,
        value: Value,
        done: Value,
    ) -> Result<Value> {
        let (generator, is_done) =
            (operand(self, generator, &[Kind::AsyncGenerator])?, self.to_boolean(done));
        self.set_field(generator, FRAME, if is_done { Value::HOLE } else { frame });
        asynchronous::answer(self, generator, Ok(value), is_done).map(|()| Value::UNDEFINED)
    }
}

/// Goes on with a coroutine until it suspends or ends. A frame is used once.
fn resume(vm: &mut Machine, coroutine: Object, mode: Mode, value: Value) -> Result<Value> {
    let frame = vm.field(coroutine, FRAME);
    if frame.is_hole() {
        return Err(vm.type_error("A generator or an async function is resumed without having suspended"));
    }
    vm.set_field(coroutine, FRAME, Value::HOLE);
    vm.set_field(coroutine, MODE, (mode as i32).into());
    vm.set_field(coroutine, VALUE, value);
    translate::resume(vm, frame)
}

fn step(vm: &mut Machine, call: &Call, mode: Mode) -> Result<Value> {
    let (generator, value) = (arguments::receiver(vm, call, Kind::Generator)?, call.argument(0));
    let result = match (state(vm, generator), mode) {
        (State::New | State::Running, _) => return Err(vm.type_error("Generator is already running")),
        (State::Done, Mode::Next) => Value::UNDEFINED,
        (State::Done, Mode::Return) => value,
        (State::Done, Mode::Throw) => return Err(vm.throw(value)),
        (State::Unstarted | State::Suspended, _) => {
            set_state(vm, generator, State::Running);
            let result = resume(vm, generator, mode, value);
            if state(vm, generator) == State::Suspended {
                return result;
            }
            set_state(vm, generator, State::Done);
            result?
        }
    };
    Ok(vm.iterator_result(result, true))
}

fn wait_for(vm: &mut Machine, coroutine: Object, value: Value) -> Result<()> {
    let promise = vm.promise_resolve(value)?;
    vm.subscribe(promise, coroutine.into(), coroutine.into());
    Ok(())
}

/// The job that hands a coroutine the outcome of the promise that it waits for.
fn resume_after_await(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (coroutine, value) = (operand(vm, call.argument(0), ANY)?, call.argument(2));
    let mode = if vm.to_boolean(call.argument(1)) { Mode::Next } else { Mode::Throw };
    if vm.kind(coroutine) == Kind::AsyncGenerator {
        return asynchronous::go_on(vm, coroutine, mode, value).map(|()| Value::UNDEFINED);
    }
    resume(vm, coroutine, mode, value)
}
