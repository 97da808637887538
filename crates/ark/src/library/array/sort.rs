//! Sorting. The elements are copied out first, so a comparison that changes the array cannot upset the sort.

use super::sequence::{self, Sequence};
use super::{copy, merge_sort};
use crate::library::{arguments, poll};
use crate::prelude::*;

/// What a value takes outside the heap while it is sorted, with its handle and the room to merge it.
pub const ITEM_SIZE: usize = 20;

/// Sorts values, of which none is undefined, by a function of the program.
pub fn sort_values(vm: &mut Machine, values: &mut [Value], compare: Object) -> Result<()> {
    merge_sort::sort(values, &mut |left, right| {
        vm.scope(|vm| {
            let order = vm.call(compare, Value::UNDEFINED, &[left, right])?;
            Ok(vm.to_number(order)? < 0.0)
        })
    })
}

/// A value, its text if that is always the same or else itself, and the [`leading_units`] of that text.
type Keyed = (Value, Value, Option<u64>);

/// The first units of a text, as a number that has their order.
fn leading_units(text: Text) -> u64 {
    (0..4).fold(0, |bits, index| bits << 16 | if index < text.len() { text.unit(index).into() } else { 0 })
}

fn sort_as_text(vm: &mut Machine, values: &mut [Value]) -> Result<()> {
    // A primitive has the same text each time, but an object is asked for each comparison.
    vm.require_room(values.len() as u64, 2 * ITEM_SIZE);
    let mut keyed = Vec::with_capacity(values.len());
    for &value in values.iter() {
        let is_stable = !value.is_object() && value.as_symbol().is_none();
        let key = if is_stable { vm.to_string(value)?.into() } else { value };
        keyed.push((value, key, key.as_string().map(|text| leading_units(vm.text(text)))));
        poll(vm)?;
    }
    merge_sort::sort(&mut keyed, &mut |(_, left, left_start): Keyed, (_, right, right_start): Keyed| {
        if let Some((left, right)) = left_start.zip(right_start).filter(|(left, right)| left != right) {
            return vm.safe_point().map(|()| left < right);
        }
        vm.scope(|vm| {
            let (left, right) = (vm.to_string(left)?, vm.to_string(right)?);
            Ok(vm.text(left) < vm.text(right))
        })
    })?;
    values.iter_mut().zip(keyed).for_each(|(place, (value, ..))| *place = value);
    Ok(())
}

/// The elements in order, with the undefined ones last.
fn sorted(
    vm: &mut Machine,
    items: Sequence,
    compare: Option<Object>,
    skips_holes: bool,
) -> Result<Vec<Value>> {
    // They wait in the heap, whose limit then bounds an object that claims an enormous length.
    let gathered = vm.new_array(&[]);
    let mut count = 0;
    for index in 0..items.length {
        vm.scope(|vm| {
            let element = if skips_holes { items.element(vm, index)? } else { Some(items.get(vm, index)?) };
            count += usize::from(element.is_some());
            element
                .filter(|element| !element.is_undefined())
                .inspect(|&element| vm.dense_push(gathered, element));
            Ok(())
        })?;
    }
    vm.require_room(count as u64, ITEM_SIZE);
    let mut values: Vec<Value> =
        (0..vm.array_length(gathered)).map(|index| vm.dense_get(gathered, index)).collect();
    match compare {
        Some(compare) => sort_values(vm, &mut values, compare)?,
        None => sort_as_text(vm, &mut values)?,
    }
    values.resize(count, Value::UNDEFINED);
    Ok(values)
}

pub fn sort(vm: &mut Machine, call: &Call) -> Result<Value> {
    let compare = arguments::optional_function(vm, call.argument(0))?;
    let items = Sequence::of(vm, call.this)?;
    let values = sorted(vm, items, compare, true)?;
    if items.dense(vm).is_some() {
        let sorted = values.into_iter().chain(std::iter::repeat(Value::HOLE));
        (0..items.length as u32)
            .zip(sorted)
            .for_each(|(index, value)| vm.dense_set(items.object, index, value));
        return Ok(items.object.into());
    }
    for index in 0..items.length {
        vm.scope(|vm| items.put(vm, index, values.get(index as usize).copied()))?;
    }
    Ok(items.object.into())
}

pub fn to_sorted(vm: &mut Machine, call: &Call) -> Result<Value> {
    let compare = arguments::optional_function(vm, call.argument(0))?;
    let items = Sequence::of(vm, call.this)?;
    u32::try_from(items.length).map_err(|_| sequence::invalid_length(vm))?;
    let values = sorted(vm, items, compare, false)?;
    copy::generate(vm, items.length, &|_, index| Ok(values[index as usize]))
}
