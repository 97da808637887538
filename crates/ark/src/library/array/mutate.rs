//! The methods that change an array in place.

use std::ops::Range;

use super::sequence::{self, Sequence};
use crate::library::arguments;
use crate::prelude::*;

/// A short array keeps its room when it loses its first elements, as the others are quickly moved.
const MAX_SHIFTED: u32 = 32;

/// Moves the elements within `from`, and the holes, so that they start at `to`.
fn move_elements(vm: &mut Machine, items: Sequence, from: Range<u64>, to: u64, backward: bool) -> Result<()> {
    let count = from.end - from.start;
    for step in 0..count {
        let offset = if backward { count - 1 - step } else { step };
        vm.scope(|vm| {
            let element = items.element(vm, from.start + offset)?;
            items.put(vm, to + offset, element)
        })?;
    }
    Ok(())
}

/// Puts `added` in the place of the elements within `removed`, and gives the new length.
fn replace_range(vm: &mut Machine, items: Sequence, removed: Range<u64>, added: &[Value]) -> Result<u64> {
    let (object, tail) = (items.object, removed.start + added.len() as u64);
    let length = sequence::check_length(vm, tail + items.length - removed.end)?;
    if let Some(old) = items.dense(vm)
        && let Ok(new) = u32::try_from(length)
    {
        if removed.start == 0 && new < old && new > MAX_SHIFTED {
            vm.dense_drop_first(object, old - new);
        } else if old != new {
            vm.dense_resize(object, old.max(new));
            vm.dense_copy(object, tail as u32, object, removed.end as u32, old - removed.end as u32);
            vm.dense_resize(object, new);
        }
        for (index, &element) in (removed.start as u32..).zip(added) {
            vm.dense_set(object, index, element);
        }
        return Ok(length);
    }
    if length != items.length {
        move_elements(vm, items, removed.end..items.length, tail, length > items.length)?;
    }
    for index in (length..items.length).rev() {
        vm.scope(|vm| items.put(vm, index, None))?;
    }
    for (index, &element) in (removed.start..).zip(added) {
        items.put(vm, index, Some(element))?;
    }
    sequence::finish(vm, object, length)?;
    Ok(length)
}

pub fn push(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    if let (Some(length), &[element]) = (items.dense(vm), call.arguments()) {
        vm.dense_push(items.object, element);
        return Ok((length + 1).into());
    }
    replace_range(vm, items, items.length..items.length, call.arguments()).map(Value::from)
}

pub fn unshift(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    replace_range(vm, items, 0..0, call.arguments()).map(Value::from)
}

fn remove(vm: &mut Machine, items: Sequence, index: u64) -> Result<Value> {
    if items.length == 0 {
        return sequence::finish(vm, items.object, 0).map(|_| Value::UNDEFINED);
    }
    let element = items.get(vm, index)?;
    replace_range(vm, items, index..index + 1, &[])?;
    Ok(element)
}

pub fn pop(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    remove(vm, items, items.length.saturating_sub(1))
}

pub fn shift(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    remove(vm, items, 0)
}

/// What the first two arguments of `splice` remove.
pub fn spliced_range(vm: &mut Machine, call: &Call, length: u64) -> Result<Range<u64>> {
    let start = arguments::relative(vm, call.argument(0), length, 0)?;
    Ok(match call.arguments().len() {
        1 => start..length,
        _ => start..start + arguments::clamped(vm, call.argument(1), length - start, 0)?,
    })
}

pub fn splice(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    let (removed, added) = (spliced_range(vm, call, items.length)?, call.rest(2));
    let count = removed.end - removed.start;
    sequence::check_length(vm, items.length - count + added.len() as u64)?;
    let result = items.species(vm, count)?;
    items.copy_to(vm, removed.clone(), result, 0)?;
    sequence::finish(vm, result, count)?;
    replace_range(vm, items, removed, added)?;
    Ok(result.into())
}

pub fn copy_within(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    let to = arguments::relative(vm, call.argument(0), items.length, 0)?;
    let Range { start, end } = arguments::span(vm, call, 1, items.length)?;
    let count = (end - start).min(items.length - to);
    if items.dense(vm).is_some() {
        vm.dense_copy(items.object, to as u32, items.object, start as u32, count as u32);
    } else {
        move_elements(vm, items, start..start + count, to, start < to && to < start + count)?;
    }
    Ok(items.object.into())
}

pub fn fill(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (items, element) = (Sequence::of(vm, call.this)?, call.argument(0));
    let mut range = arguments::span(vm, call, 1, items.length)?;
    if items.dense(vm).is_some() {
        range.for_each(|index| vm.dense_set(items.object, index as u32, element));
    } else {
        range.try_for_each(|index| vm.scope(|vm| items.put(vm, index, Some(element))))?;
    }
    Ok(items.object.into())
}

pub fn reverse(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = Sequence::of(vm, call.this)?;
    if items.dense(vm).is_some() {
        vm.dense_reverse(items.object);
        return Ok(items.object.into());
    }
    for low in 0..items.length / 2 {
        let high = items.length - 1 - low;
        vm.scope(|vm| match (items.element(vm, low)?, items.element(vm, high)?) {
            (None, None) => Ok(()),
            (lower, upper) => items.put(vm, low, upper).and_then(|()| items.put(vm, high, lower)),
        })?;
    }
    Ok(items.object.into())
}
