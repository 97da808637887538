//! The checks and conversions of receivers and arguments that many builtins share.

use std::ops::Range;

use crate::prelude::*;

pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub fn incompatible(vm: &Machine, value: Value, expected: impl std::fmt::Display) -> Thrown {
    let found = vm.describe(value);
    vm.type_error(format!("{found} is not {expected}"))
}

/// `this`, which must be of the given kind.
#[inline]
pub fn receiver(vm: &Machine, call: &Call, kind: Kind) -> Result<Object> {
    vm.of_kind(call.this, kind).ok_or_else(|| incompatible(vm, call.this, format_args!("of type {kind:?}")))
}

/// The primitive in `this` if it is a wrapper of the given kind, or else `this`.
pub fn unwrapped(vm: &Machine, call: &Call, kind: Kind) -> Value {
    vm.of_kind(call.this, kind).map_or(call.this, |wrapper| vm.field(wrapper, 0))
}

/// What the constructor of a primitive gives: the primitive, or with `new` a wrapper of it.
pub fn wrap_if_new(
    vm: &mut Machine,
    call: &Call,
    kind: Kind,
    prototype: Intrinsic,
    value: Value,
) -> Result<Value> {
    if call.new_target.is_undefined() {
        return Ok(value);
    }
    let wrapper = vm.instance_for(kind, call.new_target, prototype)?;
    vm.set_field(wrapper, 0, value);
    Ok(wrapper.into())
}

pub fn object(vm: &Machine, value: Value) -> Result<Object> {
    value.as_object().ok_or_else(|| incompatible(vm, value, "an object"))
}

pub fn require_new(vm: &Machine, call: &Call, name: impl std::fmt::Display) -> Result<()> {
    if call.new_target.is_undefined() {
        return Err(vm.type_error(format!("Constructor {name} requires 'new'")));
    }
    Ok(())
}

/// A function, or none for `undefined`.
pub fn optional_function(vm: &mut Machine, value: Value) -> Result<Option<Object>> {
    if value.is_undefined() { Ok(None) } else { vm.callable(value).map(Some) }
}

/// A position from 0 to `length`, or `default` for `undefined`.
#[inline]
pub fn clamped(vm: &mut Machine, value: Value, length: u64, default: u64) -> Result<u64> {
    if value.is_undefined() { Ok(default) } else { Ok((vm.to_integer(value)? as u64).min(length)) }
}

/// The same, but a negative one counts from the end.
#[inline]
pub fn relative(vm: &mut Machine, value: Value, length: u64, default: u64) -> Result<u64> {
    if value.is_undefined() {
        return Ok(default);
    }
    let index = vm.to_integer(value)?;
    Ok(if index < 0.0 { length.saturating_sub(-index as u64) } else { (index as u64).min(length) })
}

/// The range that the argument `first` and the next give, as those of `slice` do. It is never reversed.
pub fn span(vm: &mut Machine, call: &Call, first: usize, length: u64) -> Result<Range<u64>> {
    let start = relative(vm, call.argument(first), length, 0)?;
    Ok(start..relative(vm, call.argument(first + 1), length, length)?.max(start))
}

/// The index that the argument of `at` names, if it is within `length`.
pub fn element_index(vm: &mut Machine, value: Value, length: u64) -> Result<Option<u64>> {
    let index = vm.to_integer(value)?;
    let index = if index < 0.0 { index + length as f64 } else { index };
    Ok((0.0..length as f64).contains(&index).then_some(index as u64))
}

/// The radix that `toString` is given.
pub fn radix(vm: &mut Machine, value: Value) -> Result<u8> {
    match if value.is_undefined() { 10.0 } else { vm.to_integer(value)? } {
        radix @ 2.0..=36.0 => Ok(radix as u8),
        _ => Err(vm.range_error("toString() radix must be between 2 and 36")),
    }
}

/// The property `name` of an argument of options, which may be missing.
pub fn option(vm: &mut Machine, options: Value, name: &str) -> Result<Value> {
    let key = vm.key(name);
    options.as_object().map_or(Ok(Value::UNDEFINED), |options| vm.get(options, key))
}

/// An internal field that holds an index or a count.
#[inline]
pub fn count_field(vm: &Machine, object: Object, field: u32) -> u64 {
    vm.field(object, field).as_number().unwrap_or(0.0) as u64
}
