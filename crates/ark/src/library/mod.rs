//! The standard library, but for functions, errors, promises, proxies and generators, which are part of the
//! machine.
//!
//! A builtin takes the steps of the specification in their order wherever a program could tell. It has a fast
//! path only where none of the steps that it skips can run guest code: a dense array, a regular expression
//! that nobody has changed. Every loop whose length a program controls runs its body in a scope, which is where
//! garbage is collected and a timeout is noticed.

pub(crate) mod arguments;
mod array;
mod bigint;
mod binary;
mod boolean;
mod collection;
mod date;
mod global;
mod host;
mod iterator;
mod json;
mod math;
pub mod number;
mod object;
mod reflect;
mod regexp;
mod string;
mod symbol;

pub(crate) use array::create_element;
pub(crate) use iterator::original_step;

use crate::prelude::*;

/// What the library keeps outside the heap.
#[derive(Default)]
pub struct State {
    console: host::Console,
    pub(crate) random: math::Random,
    regexps: regexp::Memory,
    timers: host::Timers,
    weak: collection::Liveness,
    /// The constructor and the prototype of each kind of typed array.
    typed_arrays: Vec<[Root; 2]>,
    /// The arrays whose `join` is under way; one that contains itself gives nothing the second time.
    joining: Vec<Object>,
}

/// Fills in the global object and the prototypes.
pub fn install(vm: &mut Machine) {
    object::install(vm);
    iterator::install(vm);
    number::install(vm);
    array::install(vm);
    boolean::install(vm);
    string::install(vm);
    symbol::install(vm);
    date::install(vm);
    regexp::install(vm);
    json::install(vm);
    math::install(vm);
    binary::install(vm);
    collection::install(vm);
    bigint::install(vm);
    reflect::install(vm);
    global::install(vm);
    host::install(vm);
}

/// Runs one task from beyond the queue of jobs: finalizers that are due, or else the next timer, for which it
/// waits. Says whether there was one.
pub fn run_next_timer(vm: &mut Machine) -> Result<bool> {
    Ok(vm.scope(collection::end_task)? || vm.scope(host::run_timer)?)
}

/// The getter of `Symbol.species`, which all constructors that have one define alike.
pub(crate) const SPECIES: Builtin = Builtin::getter("[Symbol.species]", |_, call| Ok(call.this));

/// Makes the method `original` of `object` its property `alias` too.
fn define_alias(vm: &Machine, object: Object, alias: Key, original: &str) -> Object {
    let original = vm.key(original);
    let method = vm.peek(object, original).and_then(Value::as_object).expect("the method has been defined");
    vm.define_value(object, alias, method.into(), Attributes::HIDDEN);
    method
}

fn define_constant(vm: &Machine, object: Object, name: &str, value: impl Into<Value>) {
    let key = vm.key(name);
    vm.define_value(object, key, value.into(), Attributes::NONE);
}

/// Lets the collector run and a timeout take effect.
fn poll(vm: &mut Machine) -> Result<()> {
    vm.scope(|_| Ok(()))
}
