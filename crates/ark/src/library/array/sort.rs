//! Sorting. The elements are copied out first, so a comparison that changes the array cannot upset the sort.

use super::sequence::{self, Sequence};
use super::{copy, merge_sort};
use crate::library::{arguments, poll};
use crate::prelude::*;

/// Sorts values, of which none is undefined, by a function of the program.
pub fn sort_values(vm: &mut Machine, values: &mut [Value], compare: Object) -> Result<()> {
    merge_sort::sort(values, &mut |left, right| {
        vm.scope(|vm| {
            let order = vm.call(compare, Value::UNDEFINED, &[left, right])?;
            Ok(vm.to_number(order)? < 0.0)
        })
    })
}

fn sort_as_text(vm: &mut Machine, values: &mut [Value]) -> Result<()> {
    // A primitive has the same text each time, but an object is asked for each comparison.
    let mut keyed = Vec::with_capacity(values.len());
    for &value in values.iter() {
        let is_stable = !value.is_object() && value.as_symbol().is_none();
        keyed.push((value, if is_stable { vm.to_string(value)?.into() } else { value }));
        poll(vm)?;
    }
    merge_sort::sort(&mut keyed, &mut |(_, left), (_, right)| {
        vm.scope(|vm| {
            let (left, right) = (vm.to_string(left)?, vm.to_string(right)?);
            Ok(vm.text(left) < vm.text(right))
        })
    })?;
    values.iter_mut().zip(keyed).for_each(|(place, (value, _))| *place = value);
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
