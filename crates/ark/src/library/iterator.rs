//! What the library's iterators share.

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
