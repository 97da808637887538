//! The methods that only read, which arrays and typed arrays share but for how they find their receiver.

use super::{Sequence, iterator};
use crate::library::iterator::Mode;
use crate::library::{arguments, binary, string};
use crate::prelude::*;

/// A longer string may take long to compare with each element, so a timeout must be able to come between.
const MAX_QUICK_LENGTH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
}
use Direction::{Backward, Forward};

impl Direction {
    fn indices(self, length: u64) -> impl Iterator<Item = u64> {
        (0..length).map(move |step| if self == Forward { step } else { length - 1 - step })
    }
}

pub const fn methods<const TYPED: bool>() -> [Builtin; 18] {
    [
        Builtin::method("at", 1, |vm, call| at(vm, call, TYPED)),
        Builtin::method("entries", 0, |vm, call| iterator::start(vm, call, TYPED, Mode::Entries)),
        Builtin::method("every", 1, |vm, call| Ok((!any_gives(vm, call, TYPED, Some(false))?).into())),
        Builtin::method("find", 1, |vm, call| Ok(find(vm, call, TYPED, Forward)?.1)),
        Builtin::method("findIndex", 1, |vm, call| Ok(find(vm, call, TYPED, Forward)?.0)),
        Builtin::method("findLast", 1, |vm, call| Ok(find(vm, call, TYPED, Backward)?.1)),
        Builtin::method("findLastIndex", 1, |vm, call| Ok(find(vm, call, TYPED, Backward)?.0)),
        Builtin::method("forEach", 1, |vm, call| any_gives(vm, call, TYPED, None).map(|_| Value::UNDEFINED)),
        Builtin::method("includes", 1, |vm, call| includes(vm, call, TYPED)),
        Builtin::method("indexOf", 1, |vm, call| index_of(vm, call, TYPED)),
        Builtin::method("join", 1, |vm, call| join(vm, call, TYPED, false)),
        Builtin::method("keys", 0, |vm, call| iterator::start(vm, call, TYPED, Mode::Keys)),
        Builtin::method("lastIndexOf", 1, |vm, call| last_index_of(vm, call, TYPED)),
        Builtin::method("reduce", 1, |vm, call| reduce(vm, call, TYPED, Forward)),
        Builtin::method("reduceRight", 1, |vm, call| reduce(vm, call, TYPED, Backward)),
        Builtin::method("some", 1, |vm, call| any_gives(vm, call, TYPED, Some(true)).map(Value::from)),
        Builtin::method("toLocaleString", 0, |vm, call| join(vm, call, TYPED, true)),
        Builtin::method("values", 0, |vm, call| iterator::start(vm, call, TYPED, Mode::Values)),
    ]
}

fn at(vm: &mut Machine, call: &Call, typed: bool) -> Result<Value> {
    let items = Sequence::receiver(vm, call, typed)?;
    let index = arguments::element_index(vm, call.argument(0), items.length)?;
    index.map_or(Ok(Value::UNDEFINED), |index| items.get(vm, index))
}

/// Calls back for each element until the answer is `wanted`, and says whether it was.
fn any_gives(vm: &mut Machine, call: &Call, typed: bool, wanted: Option<bool>) -> Result<bool> {
    let items = Sequence::receiver(vm, call, typed)?;
    vm.callable(call.argument(0))?;
    for index in 0..items.length {
        let is_found = vm.scope(|vm| {
            let Some(element) = items.element(vm, index)? else { return Ok(false) };
            let answer = items.call_back(vm, call, index, element)?;
            Ok(wanted.is_some_and(|wanted| vm.to_boolean(answer) == wanted))
        })?;
        if is_found {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The index and the element.
fn find(vm: &mut Machine, call: &Call, typed: bool, direction: Direction) -> Result<(Value, Value)> {
    let items = Sequence::receiver(vm, call, typed)?;
    vm.callable(call.argument(0))?;
    for index in direction.indices(items.length) {
        let found = vm.scope_value(|vm| {
            let element = items.get(vm, index)?;
            let answer = items.call_back(vm, call, index, element)?;
            Ok(if vm.to_boolean(answer) { element } else { Value::HOLE })
        })?;
        if !found.is_hole() {
            return Ok((index.into(), found));
        }
    }
    Ok(((-1).into(), Value::UNDEFINED))
}

fn reduce(vm: &mut Machine, call: &Call, typed: bool, direction: Direction) -> Result<Value> {
    let items = Sequence::receiver(vm, call, typed)?;
    let function = vm.callable(call.argument(0))?;
    let total = vm.variable(call.arguments().get(1).copied().unwrap_or(Value::HOLE));
    for index in direction.indices(items.length) {
        vm.scope(|vm| {
            if let Some(mut next) = items.element(vm, index)? {
                let so_far = vm.read(total);
                if !so_far.is_hole() {
                    next = vm.call(
                        function,
                        Value::UNDEFINED,
                        &[so_far, next, index.into(), items.object.into()],
                    )?;
                }
                vm.assign(total, next);
            }
            Ok(())
        })?;
    }
    match vm.read(total) {
        total if total.is_hole() => Err(vm.type_error("Reduce of empty array with no initial value")),
        total => Ok(total),
    }
}

/// The first of `indices` whose element is strictly equal to `wanted`.
fn position(
    vm: &mut Machine,
    items: Sequence,
    mut indices: impl Iterator<Item = u64>,
    wanted: Value,
) -> Result<Option<u64>> {
    if items.dense(vm).is_some() {
        let (raw, elements) = (vm.raw(wanted), vm.dense_elements(items.object));
        let element = |index: u64| elements[index as usize];
        match wanted.unpack() {
            Unpacked::Number(number) => {
                return Ok(indices.find(|&it| element(it).as_number() == Some(number)));
            }
            Unpacked::String(string) if vm.string_length(string) <= MAX_QUICK_LENGTH => {
                return Ok(indices.find(|&index| vm.strict_equals_raw(raw, element(index))));
            }
            Unpacked::String(_) | Unpacked::BigInt(_) => {}
            _ => return Ok(indices.find(|&index| element(index) == raw)),
        }
    } else if let Some(number) = wanted.as_number().filter(|_| vm.kind(items.object) == Kind::TypedArray) {
        return Ok(binary::position(vm, items.object, indices, number));
    }
    for index in indices {
        if vm.scope(|vm| {
            Ok(items.element(vm, index)?.is_some_and(|element| vm.strict_equals(element, wanted)))
        })? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// The indices that `indexOf` and `includes` look at.
fn search_range(vm: &mut Machine, call: &Call, length: u64) -> Result<std::ops::Range<u64>> {
    Ok(if length == 0 { 0 } else { arguments::relative(vm, call.argument(1), length, 0)? }..length)
}

fn index_of(vm: &mut Machine, call: &Call, typed: bool) -> Result<Value> {
    let items = Sequence::receiver(vm, call, typed)?;
    let range = search_range(vm, call, items.length)?;
    Ok(position(vm, items, range, call.argument(0))?.map_or((-1).into(), Value::from))
}

fn last_index_of(vm: &mut Machine, call: &Call, typed: bool) -> Result<Value> {
    let items = Sequence::receiver(vm, call, typed)?;
    let last = match call.arguments().get(1) {
        Some(&last) if items.length > 0 => vm.to_integer(last)?,
        _ => f64::INFINITY,
    };
    let end = ((if last < 0.0 { last + items.length as f64 } else { last } + 1.0) as u64).min(items.length);
    Ok(position(vm, items, (0..end).rev(), call.argument(0))?.map_or((-1).into(), Value::from))
}

fn includes(vm: &mut Machine, call: &Call, typed: bool) -> Result<Value> {
    let (items, wanted) = (Sequence::receiver(vm, call, typed)?, call.argument(0));
    let range = search_range(vm, call, items.length)?;
    if (typed || items.dense(vm).is_some())
        && !wanted.is_undefined()
        && !wanted.as_number().is_some_and(f64::is_nan)
    {
        return Ok(position(vm, items, range, wanted)?.is_some().into());
    }
    for index in range {
        if vm.scope(|vm| items.get(vm, index).map(|element| vm.same_value_zero(element, wanted)))? {
            return Ok(Value::TRUE);
        }
    }
    Ok(Value::FALSE)
}

fn join(vm: &mut Machine, call: &Call, typed: bool, localized: bool) -> Result<Value> {
    let items = Sequence::receiver(vm, call, typed)?;
    let separator = match call.argument(0) {
        separator if localized || separator.is_undefined() => vm.unit_string(b','.into()),
        separator => vm.to_string(separator)?,
    };
    if vm.library.joining.iter().any(|&outer| vm.same(outer, items.object)) {
        return Ok(vm.empty_string().into());
    }
    string::check_length(vm, vm.string_length(separator) as f64 * items.length.saturating_sub(1) as f64)?;
    let mut text = TextBuilder::new();
    vm.library.joining.push(items.object);
    let outcome = (0..items.length).try_for_each(|index| {
        vm.scope(|vm| {
            if index > 0 {
                text.push_text(vm.text(separator));
            }
            let mut element = items.get(vm, index)?;
            if element.is_nullish() {
                return Ok(());
            }
            if localized {
                element = vm.invoke(element, vm.names.to_locale_string, call.arguments())?;
            }
            let element = vm.to_string(element)?;
            string::append(vm, &mut text, element)
        })
    });
    vm.library.joining.pop();
    outcome?;
    text.finish(vm).map(Value::from)
}
