//! The methods of strings that take a pattern: text, or an object such as a regular expression that does the work.

use super::{append_range, finish_with_rest, this_string, units};
use crate::library::arguments::incompatible;
use crate::library::regexp::{self, Replacement, Replacer};
use crate::prelude::*;

/// The result of the method `key` of the first argument, if it has one; that gets `count` arguments.
fn delegate(vm: &mut Machine, call: &Call, key: Key, count: usize, is_all: bool) -> Result<Option<Value>> {
    let pattern = call.argument(0);
    if call.this.is_nullish() {
        return Err(incompatible(vm, call.this, "a string"));
    }
    if let Some(method) = regexp::original_method(vm, pattern, key).filter(|_| !is_all) {
        return method(vm, &Call { this: pattern, arguments: &[call.this, call.argument(1)], ..*call })
            .map(Some);
    }
    if is_all && regexp::is_regexp(vm, pattern)? {
        let flags = vm.get_value(pattern, vm.names.flags)?;
        let flags = vm.to_string(flags)?;
        if !vm.text(flags).units().any(|flag| flag == u16::from(b'g')) {
            return Err(vm.type_error("matchAll and replaceAll need a regular expression with the flag g"));
        }
    }
    let method = if pattern.is_object() { vm.get_method(pattern, key)? } else { None };
    method.map(|method| vm.call(method, pattern, &[call.this, call.argument(1)][..count])).transpose()
}

/// `match`, `matchAll` and `search`, for which any other pattern is the source of a regular expression.
pub fn apply(vm: &mut Machine, call: &Call, key: Key, is_all: bool) -> Result<Value> {
    if let Some(result) = delegate(vm, call, key, 1, is_all)? {
        return Ok(result);
    }
    let string = this_string(vm, call)?;
    let regexp = regexp::create(vm, call.argument(0), vm.string(if is_all { "g" } else { "" }).into())?;
    vm.invoke(regexp.into(), key, &[string.into()])
}

pub fn replace(vm: &mut Machine, call: &Call, is_all: bool) -> Result<Value> {
    if let Some(result) = delegate(vm, call, vm.symbols.replace, 2, is_all)? {
        return Ok(result);
    }
    let (string, needle) = (this_string(vm, call)?, vm.to_string(call.argument(0))?);
    let replacer = Replacer::new(vm, call.argument(1))?;
    let (length, mut result) = (vm.string_length(needle), TextBuilder::new());
    let (mut copied, mut from) = (0, 0);
    while let Some(position) = units::find(vm.text(string), vm.text(needle), from) {
        append_range(vm, &mut result, string, copied..position);
        let replacement =
            Replacement { string, position, captures: &[needle.into()], groups: Value::UNDEFINED };
        vm.scope(|vm| replacer.append(vm, &mut result, &replacement))?;
        (copied, from) = (position + length, position + length.max(1));
        if !is_all {
            break;
        }
    }
    if from == 0 {
        return Ok(string.into());
    }
    finish_with_rest(vm, result, string, copied).map(Value::from)
}

/// The greatest number of parts that `split` is to give.
pub fn split_limit(vm: &mut Machine, call: &Call) -> Result<u32> {
    if call.argument(1).is_undefined() { Ok(u32::MAX) } else { vm.to_uint32(call.argument(1)) }
}

pub fn split(vm: &mut Machine, call: &Call) -> Result<Value> {
    if let Some(result) = delegate(vm, call, vm.symbols.split, 2, false)? {
        return Ok(result);
    }
    let (string, limit) = (this_string(vm, call)?, split_limit(vm, call)?);
    let separator = vm.to_string(call.argument(0))?;
    let (length, gap) = (vm.string_length(string), vm.string_length(separator));
    let parts = vm.new_array(&[]);
    let mut start = 0;
    while vm.array_length(parts) < limit && start < length + usize::from(gap > 0) {
        let end = match gap {
            _ if call.argument(0).is_undefined() => length,
            0 => start + 1,
            _ => units::find(vm.text(string), vm.text(separator), start).unwrap_or(length),
        };
        push_part(vm, parts, string, start..end)?;
        start = end + gap;
    }
    Ok(parts.into())
}

/// Adds a substring to a new array.
pub fn push_part(vm: &mut Machine, parts: Object, string: Str, range: std::ops::Range<usize>) -> Result<()> {
    vm.scope(|vm| {
        vm.dense_push(parts, vm.substring(string, range).into());
        Ok(())
    })
}
