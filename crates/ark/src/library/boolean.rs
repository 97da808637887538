//! `Boolean`.

use super::arguments::{self, incompatible};
use crate::prelude::*;

const METHODS: &[Builtin] = &[
    Builtin::method("toString", 0, |vm, call| {
        let value = this_boolean(vm, call)?;
        vm.to_string(value).map(Value::from)
    }),
    Builtin::method("valueOf", 0, this_boolean),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::BooleanPrototype.object();
    vm.define_constructor("Boolean", 1, construct, prototype);
    vm.define_builtins(prototype, "Boolean.prototype", METHODS);
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    let value = vm.to_boolean(call.argument(0)).into();
    arguments::wrap_if_new(vm, call, Kind::BooleanObject, Intrinsic::BooleanPrototype, value)
}

fn this_boolean(vm: &mut Machine, call: &Call) -> Result<Value> {
    let value = arguments::unwrapped(vm, call, Kind::BooleanObject);
    value.as_boolean().map(Value::from).ok_or_else(|| incompatible(vm, value, "a boolean"))
}
