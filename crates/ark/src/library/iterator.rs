//! What the library's iterators share.

use super::{collection, string};
use crate::layout::function;
use crate::prelude::*;

/// What an iterator over an array or a collection gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Keys,
    Values,
    Entries,
}

impl Mode {
    pub fn to_field(self) -> Value {
        Value::from(self as i32)
    }

    pub fn from_field(value: Value) -> Mode {
        [Mode::Keys, Mode::Values, Mode::Entries][value.as_int().unwrap_or(0) as usize]
    }

    pub fn select(self, vm: &Machine, key: Value, value: Value) -> Value {
        match self {
            Mode::Keys => key,
            Mode::Values => value,
            Mode::Entries => vm.new_array(&[key, value]).into(),
        }
    }
}

pub fn install(vm: &Machine) {
    const METHODS: &[Builtin] = &[Builtin::method("[Symbol.iterator]", 0, |_, call| Ok(call.this))];
    vm.define_builtins(Intrinsic::IteratorPrototype.object(), "Iterator.prototype", METHODS);
}

pub fn define_prototype(vm: &Machine, prototype: Intrinsic, tag: &'static str, methods: &'static [Builtin]) {
    vm.define_builtins(prototype.object(), tag, methods);
    vm.define_tag(prototype.object(), tag);
}

pub fn new(vm: &Machine, kind: Kind, prototype: Intrinsic, fields: &[Value]) -> Object {
    let iterator = vm.new_instance(kind, prototype.object());
    for (index, &value) in (0..).zip(fields) {
        vm.set_field(iterator, index, value);
    }
    iterator
}

/// What `next` returns.
pub fn result(vm: &Machine, item: Option<Value>) -> Result<Value> {
    Ok(vm.iterator_result(item.unwrap_or(Value::UNDEFINED), item.is_none()))
}

/// What takes a step of an iteration with no call and no object, if its `next` is the library's own.
#[inline]
pub fn original_step(
    vm: &Machine,
    iteration: Iteration,
) -> Option<fn(&mut Machine, Object) -> Option<Value>> {
    let method = vm.space.word(vm.space.as_function(vm.raw(iteration.next))?, function::METHOD);
    let (owner, _) = vm.native_name(method)?;
    match (vm.kind(iteration.iterator), owner) {
        (Kind::StringIterator, "String Iterator") => Some(|vm, iterator| string::step(vm, iterator)),
        (Kind::MapIterator, "Map Iterator") | (Kind::SetIterator, "Set Iterator") => Some(collection::step),
        _ => None,
    }
}
