//! `Reflect`.

use super::arguments::{self, incompatible};
use super::object;
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("apply", 3, |vm, call| {
        let function = vm.callable(call.argument(0))?;
        let list = vm.list_from_array_like(call.argument(2))?;
        vm.call(function, call.argument(1), &list)
    }),
    Builtin::method("construct", 2, construct),
    Builtin::method("defineProperty", 3, |vm, call| {
        let (target, key) = target_and_key(vm, call)?;
        let descriptor = vm.to_descriptor(call.argument(2))?;
        vm.try_define(target, key, &descriptor).map(Value::from)
    }),
    Builtin::method("deleteProperty", 2, |vm, call| {
        let (target, key) = target_and_key(vm, call)?;
        vm.try_delete(target, key).map(Value::from)
    }),
    Builtin::method("get", 2, |vm, call| {
        let (target, key) = target_and_key(vm, call)?;
        vm.get_with(target, key, argument_or_target(call, 2))
    }),
    Builtin::method("getOwnPropertyDescriptor", 2, |vm, call| {
        let (target, key) = target_and_key(vm, call)?;
        object::own_descriptor(vm, target, key)
    }),
    Builtin::method("getPrototypeOf", 1, |vm, call| {
        let target = target(vm, call)?;
        object::prototype_of(vm, target.into())
    }),
    Builtin::method("has", 2, |vm, call| {
        let (target, key) = target_and_key(vm, call)?;
        vm.has(target, key).map(Value::from)
    }),
    Builtin::method("isExtensible", 1, |vm, call| {
        let target = target(vm, call)?;
        vm.is_extensible(target).map(Value::from)
    }),
    Builtin::method("ownKeys", 1, |vm, call| {
        let target = target(vm, call)?;
        let keys = vm.own_keys(target)?;
        Ok(object::array_of_keys(vm, &keys))
    }),
    Builtin::method("preventExtensions", 1, |vm, call| {
        let target = target(vm, call)?;
        vm.try_prevent_extensions(target).map(Value::from)
    }),
    Builtin::method("set", 3, |vm, call| {
        let (target, key) = target_and_key(vm, call)?;
        vm.try_set(target, key, call.argument(2), argument_or_target(call, 3)).map(Value::from)
    }),
    Builtin::method("setPrototypeOf", 2, |vm, call| {
        let target = target(vm, call)?;
        let prototype = object::prototype_argument(vm, call.argument(1))?;
        vm.try_set_prototype(target, prototype).map(Value::from)
    }),
];

pub fn install(vm: &mut Machine) {
    let reflect = vm.define_namespace("Reflect");
    vm.define_builtins(reflect, "Reflect", FUNCTIONS);
    vm.define_tag(reflect, "Reflect");
}

fn target(vm: &mut Machine, call: &Call) -> Result<Object> {
    arguments::object(vm, call.argument(0))
}

fn target_and_key(vm: &mut Machine, call: &Call) -> Result<(Object, Key)> {
    Ok((target(vm, call)?, vm.to_key(call.argument(1))?))
}

fn argument_or_target(call: &Call, index: usize) -> Value {
    call.arguments().get(index).copied().unwrap_or(call.argument(0))
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (constructor, new_target) = (call.argument(0), argument_or_target(call, 2));
    if let Some(other) = [constructor, new_target].into_iter().find(|&value| !vm.is_constructor(value)) {
        return Err(incompatible(vm, other, "a constructor"));
    }
    let list = vm.list_from_array_like(call.argument(1))?;
    vm.construct_with(constructor, &list, new_target).map(Value::from)
}
