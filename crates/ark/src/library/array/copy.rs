//! The methods of arrays that make new ones.

use super::mutate::spliced_range;
use super::sequence::{self, Sequence};
use crate::library::arguments;
use crate::prelude::*;

pub fn concat(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = vm.to_object(call.this)?;
    let result = Sequence { object, length: 0 }.species(vm, 0)?;
    let mut length = 0;
    for &item in [object.into()].iter().chain(call.arguments()) {
        length = vm.scope(|vm| {
            if !is_spreadable(vm, item)? {
                sequence::check_length(vm, length + 1)?;
                return sequence::create(vm, result, length, item).map(|()| length + 1);
            }
            let items = Sequence::of(vm, item)?;
            let end = sequence::check_length(vm, length + items.length)?;
            items.copy_to(vm, 0..items.length, result, length).map(|()| end)
        })?;
    }
    sequence::finish(vm, result, length)
}

fn is_spreadable(vm: &mut Machine, item: Value) -> Result<bool> {
    let Some(object) = item.as_object() else { return Ok(false) };
    let answer = vm.get(object, vm.symbols.is_concat_spreadable)?;
    if answer.is_undefined() { vm.is_array(item) } else { Ok(vm.to_boolean(answer)) }
}

pub fn slice(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    let range = arguments::span(vm, call, 0, items.length)?;
    let count = range.end - range.start;
    let result = items.species(vm, count)?;
    items.copy_to(vm, range, result, 0)?;
    sequence::finish(vm, result, count)
}

pub fn map(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    vm.callable(call.argument(0))?;
    let result = items.species(vm, items.length)?;
    items.each(vm, 0..items.length, |vm, index, element| {
        let mapped = items.call_back(vm, call, index, element)?;
        sequence::create(vm, result, index, mapped)
    })?;
    Ok(result.into())
}

pub fn filter(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    vm.callable(call.argument(0))?;
    let mut result = Sequence { object: items.species(vm, 0)?, length: 0 };
    items.each(vm, 0..items.length, |vm, index, element| {
        let answer = items.call_back(vm, call, index, element)?;
        if vm.to_boolean(answer) { append_flat(vm, &mut result, element, 0.0) } else { Ok(()) }
    })?;
    Ok(result.object.into())
}

/// Appends `item`, or the elements of the arrays in it down to `depth`.
fn append_flat(vm: &mut Machine, result: &mut Sequence, item: Value, depth: f64) -> Result<()> {
    if depth > 0.0 && vm.is_array(item)? {
        vm.check_stack()?;
        let items = Sequence::of(vm, item)?;
        return items
            .each(vm, 0..items.length, |vm, _, element| append_flat(vm, result, element, depth - 1.0));
    }
    result.length += 1;
    sequence::create(vm, result.object, result.length - 1, item)
}

pub fn flat(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    let depth = if call.argument(0).is_undefined() { 1.0 } else { vm.to_integer(call.argument(0))? };
    let mut result = Sequence { object: items.species(vm, 0)?, length: 0 };
    items.each(vm, 0..items.length, |vm, _, element| append_flat(vm, &mut result, element, depth))?;
    Ok(result.object.into())
}

pub fn flat_map(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    vm.callable(call.argument(0))?;
    let mut result = Sequence { object: items.species(vm, 0)?, length: 0 };
    items.each(vm, 0..items.length, |vm, index, element| {
        let mapped = items.call_back(vm, call, index, element)?;
        append_flat(vm, &mut result, mapped, 1.0)
    })?;
    Ok(result.object.into())
}

/// An array without holes, whose element at each index `element` gives.
pub fn generate(
    vm: &mut Machine,
    length: u64,
    element: &dyn Fn(&mut Machine, u64) -> Result<Value>,
) -> Result<Value> {
    let result = sequence::new_array(vm, length)?;
    for index in 0..length {
        vm.scope(|vm| {
            let element = element(vm, index)?;
            sequence::create(vm, result, index, element)
        })?;
    }
    Ok(result.into())
}

pub fn to_reversed(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    generate(vm, items.length, &|vm, index| items.get(vm, items.length - 1 - index))
}

pub fn to_spliced(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    let (removed, added) = (spliced_range(vm, call, items.length)?, call.rest(2));
    let tail = removed.start + added.len() as u64;
    let length = sequence::check_length(vm, tail + items.length - removed.end)?;
    generate(vm, length, &|vm, index| match index {
        _ if index < removed.start => items.get(vm, index),
        _ if index < tail => Ok(added[(index - removed.start) as usize]),
        _ => items.get(vm, index - tail + removed.end),
    })
}

pub fn with(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    let Some(replaced) = arguments::element_index(vm, call.argument(0), items.length)? else {
        return Err(vm.range_error("Invalid index"));
    };
    generate(vm, items.length, &|vm, index| {
        if index == replaced { Ok(call.argument(1)) } else { items.get(vm, index) }
    })
}
