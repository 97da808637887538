//! `Promise`, and the jobs that settle promises.

mod combine;

use crate::library::SPECIES;
use crate::library::arguments::{self, incompatible};
use crate::prelude::*;

/// The fields. The first is a hole while the promise is pending, and then says whether it was fulfilled.
const IS_FULFILLED: u32 = 0;
const RESULT: u32 = 1;
/// The latest reaction that waits.
const REACTIONS: u32 = 2;
const IS_HANDLED: u32 = 3;

/// The elements of a reaction, which is a list: the one before it, two handlers, and perhaps a [`Capability`].
const PREVIOUS: usize = 0;
const ON_FULFILLED: usize = 1;
const ON_REJECTED: usize = 2;
const CAPABILITY: usize = 3;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("all", 1, |vm, call| combine::combine(vm, call, combine::Rule::All)),
    Builtin::method("allSettled", 1, |vm, call| combine::combine(vm, call, combine::Rule::AllSettled)),
    Builtin::method("any", 1, |vm, call| combine::combine(vm, call, combine::Rule::Any)),
    Builtin::method("race", 1, |vm, call| combine::combine(vm, call, combine::Rule::Race)),
    Builtin::method("resolve", 1, |vm, call| {
        arguments::object(vm, call.this)?;
        resolved(vm, call.this, call.argument(0)).map(Value::from)
    }),
    Builtin::method("reject", 1, |vm, call| {
        let capability = Capability::new(vm, call.this)?;
        capability.settle(vm, false, call.argument(0)).map(|()| capability.promise.into())
    }),
    Builtin::method("withResolvers", 0, with_resolvers),
    SPECIES,
];

const METHODS: &[Builtin] = &[
    Builtin::method("then", 2, then),
    Builtin::method("catch", 1, |vm, call| {
        vm.invoke(call.this, vm.names.then, &[Value::UNDEFINED, call.argument(0)])
    }),
    Builtin::method("finally", 1, finally),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::PromisePrototype.object();
    let constructor = vm.define_constructor("Promise", 1, construct, prototype);
    vm.set_intrinsic(Intrinsic::Promise, constructor);
    vm.define_builtins(constructor, "Promise", FUNCTIONS);
    vm.define_builtins(prototype, "Promise.prototype", METHODS);
    vm.define_tag(prototype, "Promise");
    vm.set_intrinsic(Intrinsic::ReactionJob, vm.new_native("", 0, react, &[]));
    vm.set_intrinsic(Intrinsic::AdoptionJob, vm.new_native("", 0, adopt, &[]));
    vm.set_intrinsic(Intrinsic::Rejections, vm.new_array(&[]));
}

impl Machine {
    pub fn new_promise(&self) -> Object {
        self.new_instance(Kind::Promise, Intrinsic::PromisePrototype.object())
    }

    /// Fulfils a pending promise, or has it follow `value` if that has a method `then`.
    pub fn resolve_promise(&mut self, promise: Object, value: Value) -> Result<()> {
        let then = match value.as_object() {
            Some(object) if self.same(object, promise) => {
                Err(self.type_error("Chaining cycle detected for promise"))
            }
            Some(object) => self.get(object, self.names.then),
            None => Ok(Value::UNDEFINED),
        };
        match then {
            Ok(then) if self.is_callable(then) => {
                self.enqueue_call(Intrinsic::AdoptionJob.object(), &[promise.into(), value, then]);
            }
            Ok(_) => self.settle_promise(promise, true, value),
            Err(thrown) => {
                let reason = self.catch(thrown)?;
                self.reject_promise(promise, reason);
            }
        }
        Ok(())
    }

    pub fn reject_promise(&mut self, promise: Object, reason: Value) {
        if self.field(promise, IS_HANDLED).is_hole() {
            // Most get a handler at once, so dropping those at the end keeps the array short.
            let rejections = Intrinsic::Rejections.object();
            let waiting =
                (0..self.array_length(rejections)).rev().find(|&index| self.unhandled(index).is_some());
            self.dense_resize(rejections, waiting.map_or(0, |last| last + 1));
            self.dense_push(rejections, promise.into());
        }
        self.settle_promise(promise, false, reason);
    }

    fn unhandled(&self, index: u32) -> Option<Value> {
        let promise = self.dense_get(Intrinsic::Rejections.object(), index).as_object()?;
        self.field(promise, IS_HANDLED).is_hole().then(|| self.field(promise, RESULT))
    }

    /// The reason of the first promise that was rejected since the last call and still has no handler.
    pub fn unhandled_rejection(&mut self) -> Option<Value> {
        let rejections = Intrinsic::Rejections.object();
        let reason = (0..self.array_length(rejections)).find_map(|index| self.unhandled(index));
        self.dense_resize(rejections, 0);
        reason
    }

    fn settle_promise(&mut self, promise: Object, is_fulfilled: bool, result: Value) {
        let latest = self.field(promise, REACTIONS).as_list();
        let reactions: smallvec::SmallVec<[List; 2]> =
            std::iter::successors(latest, |&reaction| self.list_get(reaction, PREVIOUS).as_list()).collect();
        self.set_field(promise, IS_FULFILLED, is_fulfilled.into());
        self.set_field(promise, RESULT, result);
        self.set_field(promise, REACTIONS, Value::HOLE);
        for &reaction in reactions.iter().rev() {
            self.enqueue_reaction(reaction, is_fulfilled, result);
        }
    }

    fn enqueue_reaction(&self, reaction: List, is_fulfilled: bool, result: Value) {
        let handler = handler(self, reaction, is_fulfilled);
        if self.list_length(reaction) > CAPABILITY {
            self.enqueue_call(
                Intrinsic::ReactionJob.object(),
                &[reaction.into(), is_fulfilled.into(), result],
            );
        } else if self.is_callable(handler) {
            self.enqueue_call(handler, &[result]);
        } else {
            self.enqueue_call(Intrinsic::ResumptionJob.object(), &[handler, is_fulfilled.into(), result]);
        }
    }

    fn add_reaction(&mut self, promise: Object, handlers: [Value; 2], derived: Option<Capability>) {
        let ([on_fulfilled, on_rejected], previous) = (handlers, self.field(promise, REACTIONS));
        let reaction = match derived {
            Some(Capability { promise, resolve, reject }) => {
                self.list_of(&[previous, on_fulfilled, on_rejected, promise.into(), resolve, reject])
            }
            None => self.list_of(&[previous, on_fulfilled, on_rejected]),
        };
        self.set_field(promise, IS_HANDLED, Value::TRUE);
        match self.field(promise, IS_FULFILLED).as_boolean() {
            Some(is_fulfilled) => self.enqueue_reaction(reaction, is_fulfilled, self.field(promise, RESULT)),
            None => self.set_field(promise, REACTIONS, reaction.into()),
        }
    }

    /// Has a job call one of the functions once the promise is settled; what they throw ends the run. A coroutine
    /// may stand for either, and is then resumed.
    pub fn subscribe(&mut self, promise: Object, on_fulfilled: Value, on_rejected: Value) {
        self.add_reaction(promise, [on_fulfilled, on_rejected], None);
    }

    /// What the library's own `then` gives, whatever the species.
    pub fn promise_then(&mut self, promise: Object, on_fulfilled: Value, on_rejected: Value) -> Object {
        let derived =
            Capability { promise: self.new_promise(), resolve: Value::UNDEFINED, reject: Value::UNDEFINED };
        self.add_reaction(promise, [on_fulfilled, on_rejected], Some(derived));
        derived.promise
    }

    /// The value or the reason, unless the promise is pending.
    pub fn promise_outcome(&self, promise: Object) -> Option<std::result::Result<Value, Value>> {
        let (is_fulfilled, result) =
            (self.field(promise, IS_FULFILLED).as_boolean()?, self.field(promise, RESULT));
        Some(if is_fulfilled { Ok(result) } else { Err(result) })
    }

    /// What `Promise.resolve` gives.
    pub fn promise_resolve(&mut self, value: Value) -> Result<Object> {
        resolved(self, Intrinsic::Promise.object().into(), value)
    }
}

/// A promise and the functions that settle it. For one of the library's own, they are undefined until a program
/// is to see them.
#[derive(Clone, Copy)]
struct Capability {
    promise: Object,
    resolve: Value,
    reject: Value,
}

impl Capability {
    fn new(vm: &mut Machine, constructor: Value) -> Result<Capability> {
        if vm.same(constructor, Intrinsic::Promise.object()) {
            return Ok(Capability {
                promise: vm.new_promise(),
                resolve: Value::UNDEFINED,
                reject: Value::UNDEFINED,
            });
        }
        if !vm.is_constructor(constructor) {
            return Err(incompatible(vm, constructor, "a constructor"));
        }
        let executor = vm.new_native("", 2, keep_resolvers, &[Value::UNDEFINED; 2]);
        let promise = vm.construct(constructor, &[executor.into()])?;
        let [resolve, reject] =
            [vm.callable(vm.capture(executor, 0))?, vm.callable(vm.capture(executor, 1))?];
        Ok(Capability { promise, resolve: resolve.into(), reject: reject.into() })
    }

    fn with_functions(vm: &mut Machine, constructor: Value) -> Result<Capability> {
        let mut capability = Capability::new(vm, constructor)?;
        if capability.resolve.is_undefined() {
            [capability.resolve, capability.reject] = resolvers(vm, capability.promise);
        }
        Ok(capability)
    }

    fn settle(self, vm: &mut Machine, is_success: bool, result: Value) -> Result<()> {
        match if is_success { self.resolve } else { self.reject } {
            function if !function.is_undefined() => drop(vm.call(function, Value::UNDEFINED, &[result])?),
            _ if is_success => vm.resolve_promise(self.promise, result)?,
            _ => vm.reject_promise(self.promise, result),
        }
        Ok(())
    }
}

/// The executor that a subclass's constructor is given.
fn keep_resolvers(vm: &mut Machine, call: &Call) -> Result<Value> {
    if !vm.capture(call.function, 0).is_undefined() || !vm.capture(call.function, 1).is_undefined() {
        return Err(vm.type_error("Promise executor has already been invoked"));
    }
    vm.set_capture(call.function, 0, call.argument(0));
    vm.set_capture(call.function, 1, call.argument(1));
    Ok(Value::UNDEFINED)
}

/// Takes what a function shares with its twin, so that only the first call of either finds it.
fn take_once(vm: &mut Machine, call: &Call) -> Option<Value> {
    let shared = vm.capture(call.function, 0).as_list()?;
    let value = vm.list_get(shared, 0);
    vm.list_set(shared, 0, Value::HOLE);
    (!value.is_hole()).then_some(value)
}

fn resolvers(vm: &Machine, promise: Object) -> [Value; 2] {
    let resolve: Native = |vm, call| {
        let promise = take_once(vm, call).and_then(Value::as_object);
        promise
            .map_or(Ok(()), |promise| vm.resolve_promise(promise, call.argument(0)))
            .map(|()| Value::UNDEFINED)
    };
    let reject: Native = |vm, call| {
        if let Some(promise) = take_once(vm, call).and_then(Value::as_object) {
            vm.reject_promise(promise, call.argument(0));
        }
        Ok(Value::UNDEFINED)
    };
    let shared = vm.list_of(&[promise.into()]).into();
    [resolve, reject].map(|native| vm.new_native("", 1, native, &[shared]).into())
}

/// Calls `function` with the means to settle `promise`, which is rejected if it throws.
fn execute(vm: &mut Machine, promise: Object, function: Value, this: Value) -> Result<Value> {
    let [resolve, reject] = resolvers(vm, promise);
    if let Err(thrown) = vm.call(function, this, &[resolve, reject]) {
        let reason = vm.catch(thrown)?;
        vm.call(reject, Value::UNDEFINED, &[reason])?;
    }
    Ok(promise.into())
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    arguments::require_new(vm, call, "Promise")?;
    let executor = vm.callable(call.argument(0))?;
    let promise = vm.instance_for(Kind::Promise, call.new_target, Intrinsic::PromisePrototype)?;
    execute(vm, promise, executor.into(), Value::UNDEFINED)
}

/// The job that has a promise follow an object through its `then`.
fn adopt(vm: &mut Machine, call: &Call) -> Result<Value> {
    execute(vm, arguments::object(vm, call.argument(0))?, call.argument(2), call.argument(1))
}

fn handler(vm: &Machine, reaction: List, is_fulfilled: bool) -> Value {
    vm.list_get(reaction, if is_fulfilled { ON_FULFILLED } else { ON_REJECTED })
}

/// The job that runs a handler, and settles the promise that `then` returned.
fn react(vm: &mut Machine, call: &Call) -> Result<Value> {
    let reaction = call.argument(0).as_list().expect("the job is given its reaction");
    let (is_fulfilled, result) = (vm.to_boolean(call.argument(1)), call.argument(2));
    let handler = handler(vm, reaction, is_fulfilled);
    let [promise, resolve, reject] = [0, 1, 2].map(|index| vm.list_get(reaction, CAPABILITY + index));
    let (is_success, result) =
        match vm.is_callable(handler).then(|| vm.call(handler, Value::UNDEFINED, &[result])) {
            None => (is_fulfilled, result),
            Some(Ok(value)) => (true, value),
            Some(Err(thrown)) => (false, vm.catch(thrown)?),
        };
    let derived = Capability { promise: arguments::object(vm, promise)?, resolve, reject };
    derived.settle(vm, is_success, result).map(|()| Value::UNDEFINED)
}

/// Whether the constructor and the species of a promise are known to be `Promise`.
#[inline]
fn is_plain(vm: &Machine, promise: Object) -> bool {
    let prototype = Intrinsic::PromisePrototype.object();
    vm.class_of(promise) == vm.initial_class(Kind::Promise, prototype)
        && vm.is_pristine(prototype)
        && vm.is_pristine(Intrinsic::Promise.object())
}

/// The specification's `PromiseResolve`.
fn resolved(vm: &mut Machine, constructor: Value, value: Value) -> Result<Object> {
    if let Some(promise) = vm.of_kind(value, Kind::Promise) {
        let own = if is_plain(vm, promise) {
            Intrinsic::Promise.object().into()
        } else {
            vm.get(promise, vm.names.constructor)?
        };
        if vm.same(own, constructor) {
            return Ok(promise);
        }
    }
    let capability = Capability::new(vm, constructor)?;
    capability.settle(vm, true, value).map(|()| capability.promise)
}

fn with_resolvers(vm: &mut Machine, call: &Call) -> Result<Value> {
    let Capability { promise, resolve, reject } = Capability::with_functions(vm, call.this)?;
    Ok(record(vm, &[("promise", promise.into()), ("resolve", resolve), ("reject", reject)]))
}

fn record(vm: &Machine, properties: &[(&str, Value)]) -> Value {
    let object = vm.new_object();
    properties
        .iter()
        .for_each(|&(name, value)| vm.define_value(object, vm.key(name), value, Attributes::ALL));
    object.into()
}

fn then(vm: &mut Machine, call: &Call) -> Result<Value> {
    let promise = arguments::receiver(vm, call, Kind::Promise)?;
    if is_plain(vm, promise) {
        return Ok(vm.promise_then(promise, call.argument(0), call.argument(1)).into());
    }
    let constructor = vm.species_constructor(promise, Intrinsic::Promise.object())?;
    let derived = Capability::new(vm, constructor.into())?;
    vm.add_reaction(promise, [call.argument(0), call.argument(1)], Some(derived));
    Ok(derived.promise.into())
}

fn finally(vm: &mut Machine, call: &Call) -> Result<Value> {
    let constructor =
        vm.species_constructor(arguments::object(vm, call.this)?, Intrinsic::Promise.object())?;
    let handlers = [true, false].map(|is_fulfilled| match call.argument(0) {
        action if vm.is_callable(action) => {
            vm.new_native("", 1, run_finally, &[action, constructor.into(), is_fulfilled.into()]).into()
        }
        other => other,
    });
    vm.invoke(call.this, vm.names.then, &handlers)
}

/// Runs the action of `finally`, waits for it, and then passes the outcome on.
fn run_finally(vm: &mut Machine, call: &Call) -> Result<Value> {
    let [action, constructor, is_fulfilled] = [0, 1, 2].map(|index| vm.capture(call.function, index));
    let pending = vm.call(action, Value::UNDEFINED, &[])?;
    let pending = resolved(vm, constructor, pending)?;
    let pass_on: Native = match vm.to_boolean(is_fulfilled) {
        true => |vm, call| Ok(vm.capture(call.function, 0)),
        false => |vm, call| Err(vm.throw(vm.capture(call.function, 0))),
    };
    vm.invoke(pending.into(), vm.names.then, &[vm.new_native("", 0, pass_on, &[call.argument(0)]).into()])
}
