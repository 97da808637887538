//! `Atomics`. There is one thread, so each operation is a plain one, and nobody can wake a waiter.

use std::time::Duration;

use super::{load, store, typed_sequence};
use crate::library::arguments::incompatible;
use crate::library::host;
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("add", 3, |vm, call| modify(vm, call, u64::wrapping_add)),
    Builtin::method("and", 3, |vm, call| modify(vm, call, |old, operand| old & operand)),
    Builtin::method("compareExchange", 4, compare_exchange),
    Builtin::method("exchange", 3, |vm, call| modify(vm, call, |_, operand| operand)),
    Builtin::method("isLockFree", 1, |vm, call| {
        Ok([1.0, 2.0, 4.0, 8.0].contains(&vm.to_integer(call.argument(0))?).into())
    }),
    Builtin::method("load", 2, |vm, call| Ok(Element::of(vm, call, is_integer)?.update(vm, |old| old))),
    Builtin::method("notify", 3, |vm, call| {
        Element::of(vm, call, is_waitable)?;
        vm.to_integer(call.argument(2)).map(|_| 0.into())
    }),
    Builtin::method("or", 3, |vm, call| modify(vm, call, |old, operand| old | operand)),
    Builtin::method("store", 3, store_element),
    Builtin::method("sub", 3, |vm, call| modify(vm, call, u64::wrapping_sub)),
    Builtin::method("wait", 4, wait),
    Builtin::method("xor", 3, |vm, call| modify(vm, call, |old, operand| old ^ operand)),
];

pub fn install(vm: &mut Machine) {
    let atomics = vm.define_namespace("Atomics");
    vm.define_builtins(atomics, "Atomics", FUNCTIONS);
    vm.define_tag(atomics, "Atomics");
}

fn is_integer(scalar: Scalar) -> bool {
    !matches!(scalar, Scalar::Uint8Clamped | Scalar::Float32 | Scalar::Float64)
}

fn is_waitable(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Int32 | Scalar::BigInt64)
}

/// What the first two arguments name.
#[derive(Clone, Copy)]
struct Element {
    array: Object,
    scalar: Scalar,
    index: usize,
}

impl Element {
    fn of(vm: &mut Machine, call: &Call, suits: fn(Scalar) -> bool) -> Result<Element> {
        let array = typed_sequence(vm, call.argument(0))?;
        let scalar = vm.view(array.object).scalar;
        if !suits(scalar) {
            return Err(vm.type_error(format!("This atomic operation does not apply to a {}", scalar.name())));
        }
        match vm.to_index(call.argument(1))? {
            index if index < array.length => {
                Ok(Element { array: array.object, scalar, index: index as usize })
            }
            _ => Err(vm.range_error("Invalid atomic access index")),
        }
    }

    /// The bits that the element would hold for `value`.
    fn encode(self, vm: &mut Machine, value: Value) -> Result<u64> {
        Ok(vm.encode_scalar(self.scalar, value)? & u64::MAX >> (64 - 8 * self.scalar.size()))
    }

    /// Gives the old value.
    fn update(self, vm: &mut Machine, change: impl FnOnce(u64) -> u64) -> Value {
        let bytes =
            &mut vm.view_bytes_mut(self.array)[self.index * self.scalar.size()..][..self.scalar.size()];
        let old = load(bytes);
        store(bytes, change(old));
        vm.decode_scalar(self.scalar, old)
    }
}

fn modify(vm: &mut Machine, call: &Call, operation: fn(u64, u64) -> u64) -> Result<Value> {
    let element = Element::of(vm, call, is_integer)?;
    let operand = element.encode(vm, call.argument(2))?;
    Ok(element.update(vm, |old| operation(old, operand)))
}

fn compare_exchange(vm: &mut Machine, call: &Call) -> Result<Value> {
    let element = Element::of(vm, call, is_integer)?;
    let (expected, new) = (element.encode(vm, call.argument(2))?, element.encode(vm, call.argument(3))?);
    Ok(element.update(vm, |old| if old == expected { new } else { old }))
}

fn store_element(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (element, value) = (Element::of(vm, call, is_integer)?, call.argument(2));
    let value =
        if element.scalar.is_big() { vm.to_bigint(value)?.into() } else { vm.to_integer(value)?.into() };
    let bits = element.encode(vm, value)?;
    element.update(vm, |_| bits);
    Ok(value)
}

fn wait(vm: &mut Machine, call: &Call) -> Result<Value> {
    let array = typed_sequence(vm, call.argument(0))?.object;
    if vm.kind(vm.view(array).buffer) != Kind::SharedArrayBuffer {
        return Err(incompatible(vm, call.argument(0), "a shared typed array"));
    }
    let element = Element::of(vm, call, is_waitable)?;
    let (expected, milliseconds) = (element.encode(vm, call.argument(2))?, vm.to_number(call.argument(3))?);
    let actual = element.update(vm, |old| old);
    if element.encode(vm, actual)? != expected {
        return Ok(vm.string("not-equal").into());
    }
    let seconds = if milliseconds < 0.0 { 0.0 } else { milliseconds / 1000.0 };
    let duration = Duration::try_from_secs_f64(seconds)
        .map_err(|_| vm.type_error("Atomics.wait would never return, as there is no other thread"))?;
    host::sleep(vm, duration)?;
    Ok(vm.string("timed-out").into())
}
