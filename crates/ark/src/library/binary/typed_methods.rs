//! The methods of typed arrays that they do not share with arrays.

use super::typed_array::{duplicate, species, store_all, store_each};
use super::{byte_length, copy_bytes, numbers, store, this_view, typed_sequence};
use crate::library::arguments;
use crate::library::array::{ITEM_SIZE, Sequence, sort_values};
use crate::prelude::*;

pub const METHODS: &[Builtin] = &[
    Builtin::getter("buffer", |vm, call| Ok(this_view(vm, call, Kind::TypedArray)?.buffer.into())),
    Builtin::getter("byteLength", |vm, call| byte_length(vm, call, Kind::TypedArray)),
    Builtin::getter("byteOffset", |vm, call| Ok(this_view(vm, call, Kind::TypedArray)?.byte_offset.into())),
    Builtin::getter("length", |vm, call| Ok(this_view(vm, call, Kind::TypedArray)?.length.into())),
    Builtin::getter("[Symbol.toStringTag]", |vm, call| {
        let array = vm.of_kind(call.this, Kind::TypedArray);
        Ok(array.map_or(Value::UNDEFINED, |array| vm.string(vm.view(array).scalar.name()).into()))
    }),
    Builtin::method("copyWithin", 2, copy_within),
    Builtin::method("fill", 1, fill),
    Builtin::method("filter", 1, filter),
    Builtin::method("map", 1, map),
    Builtin::method("reverse", 0, |vm, call| Ok(reverse(vm, typed_sequence(vm, call.this)?.object))),
    Builtin::method("set", 1, set),
    Builtin::method("slice", 2, slice),
    Builtin::method("sort", 1, |vm, call| sort(vm, call, false)),
    Builtin::method("subarray", 2, subarray),
    Builtin::method("toReversed", 0, |vm, call| {
        let copy = duplicate(vm, typed_sequence(vm, call.this)?.object)?;
        Ok(reverse(vm, copy))
    }),
    Builtin::method("toSorted", 1, |vm, call| sort(vm, call, true)),
    Builtin::method("with", 2, with),
];

fn this_array(vm: &Machine, call: &Call) -> Result<(Sequence, Scalar)> {
    let items = typed_sequence(vm, call.this)?;
    Ok((items, vm.view(items.object).scalar))
}

fn copy_within(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (items, scalar) = this_array(vm, call)?;
    let to = arguments::relative(vm, call.argument(0), items.length, 0)?;
    let from = arguments::span(vm, call, 1, items.length)?;
    let [to, start, end] = [to, from.start, from.end.min(from.start + items.length - to)]
        .map(|index| index as usize * scalar.size());
    vm.view_bytes_mut(items.object).copy_within(start..end, to);
    Ok(call.this)
}

fn fill(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (items, scalar) = this_array(vm, call)?;
    let (bits, size) = (vm.encode_scalar(scalar, call.argument(0))?, scalar.size());
    let range = arguments::span(vm, call, 1, items.length)?;
    let bytes = &mut vm.view_bytes_mut(items.object)[range.start as usize * size..range.end as usize * size];
    let mut filled = size.min(bytes.len());
    store(&mut bytes[..filled], bits);
    while filled < bytes.len() {
        let count = filled.min(bytes.len() - filled);
        bytes.copy_within(..count, filled);
        filled += count;
    }
    Ok(call.this)
}

fn filter(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = typed_sequence(vm, call.this)?;
    vm.callable(call.argument(0))?;
    let kept = vm.new_array(&[]);
    items.each(vm, 0..items.length, |vm, index, element| {
        let answer = items.call_back(vm, call, index, element)?;
        if vm.to_boolean(answer) {
            vm.dense_push(kept, element);
        }
        Ok(())
    })?;
    let kept = Sequence::of(vm, kept.into())?;
    let result = species(vm, items.object, &[kept.length.into()])?;
    store_all(vm, result, 0, kept).map(|()| result.into())
}

fn map(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = typed_sequence(vm, call.this)?;
    vm.callable(call.argument(0))?;
    let result = species(vm, items.object, &[items.length.into()])?;
    store_each(vm, result, 0, items.length as usize, &|vm, index| {
        let element = items.get(vm, index as u64)?;
        items.call_back(vm, call, index as u64, element)
    })?;
    Ok(result.into())
}

fn reverse(vm: &mut Machine, array: Object) -> Value {
    let size = vm.view(array).scalar.size();
    let bytes = vm.view_bytes_mut(array);
    bytes.reverse();
    bytes.chunks_exact_mut(size).for_each(<[u8]>::reverse);
    array.into()
}

fn set(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (items, offset) = (typed_sequence(vm, call.this)?, vm.to_integer(call.argument(1))?);
    let out_of_bounds = |vm: &Machine| Err(vm.range_error("offset is out of bounds"));
    if offset < 0.0 {
        return out_of_bounds(vm);
    }
    let source = match call.argument(0) {
        source if vm.of_kind(source, Kind::TypedArray).is_some() => typed_sequence(vm, source)?,
        source => Sequence::of(vm, source)?,
    };
    if offset + source.length as f64 > items.length as f64 {
        return out_of_bounds(vm);
    }
    store_all(vm, items.object, offset as usize, source).map(|()| Value::UNDEFINED)
}

fn slice(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (items, scalar) = this_array(vm, call)?;
    let range = arguments::span(vm, call, 0, items.length)?;
    let (start, count) = (range.start as usize, (range.end - range.start) as usize);
    let result = species(vm, items.object, &[count.into()])?;
    // A species that shares the buffer sees the elements copied one by one, from the first.
    if vm.view(result).scalar == scalar && !vm.same(vm.view(result).buffer, vm.view(items.object).buffer) {
        copy_bytes(vm, result, 0, items.object, start * scalar.size()..(start + count) * scalar.size());
    } else {
        store_each(vm, result, 0, count, &|vm, index| items.get(vm, (start + index) as u64))?;
    }
    Ok(result.into())
}

fn subarray(vm: &mut Machine, call: &Call) -> Result<Value> {
    let items = typed_sequence(vm, call.this)?;
    let (view, range) = (vm.view(items.object), arguments::span(vm, call, 0, items.length)?);
    let offset = view.byte_offset + range.start as usize * view.scalar.size();
    species(vm, items.object, &[view.buffer.into(), offset.into(), (range.end - range.start).into()])
        .map(Value::from)
}

fn with(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (items, scalar) = this_array(vm, call)?;
    let index = arguments::element_index(vm, call.argument(0), items.length)?;
    let bits = vm.encode_scalar(scalar, call.argument(1))?;
    let index = index.ok_or_else(|| vm.range_error("Invalid typed array index"))? as usize;
    let result = duplicate(vm, items.object)?;
    store(&mut vm.view_bytes_mut(result)[index * scalar.size()..][..scalar.size()], bits);
    Ok(result.into())
}

fn sort(vm: &mut Machine, call: &Call, copies: bool) -> Result<Value> {
    let compare = arguments::optional_function(vm, call.argument(0))?;
    let (items, scalar) = this_array(vm, call)?;
    let array = if copies { duplicate(vm, items.object)? } else { items.object };
    let Some(compare) = compare else {
        numbers::sort(scalar, vm.view_bytes_mut(array));
        return Ok(array.into());
    };
    vm.require_room(items.length, ITEM_SIZE);
    let mut values: Vec<Value> =
        (0..items.length).map(|index| items.get(vm, index)).collect::<Result<_>>()?;
    sort_values(vm, &mut values, compare)?;
    store_each(vm, array, 0, values.len(), &|_, index| Ok(values[index])).map(|()| array.into())
}
