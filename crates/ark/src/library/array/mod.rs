//! `Array`: its constructor and functions, and the table of its methods.

mod copy;
mod iterator;
mod merge_sort;
mod mutate;
mod read;
mod sequence;
mod sort;

pub use read::methods as reading_methods;
pub use sequence::{Sequence, create as create_element};
pub use sort::{ITEM_SIZE, sort_values};

use super::{SPECIES, arguments, define_alias, object};
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("isArray", 1, |vm, call| vm.is_array(call.argument(0)).map(Value::from)),
    Builtin::method("from", 1, from),
    Builtin::method("of", 0, of),
    SPECIES,
];

const READING_METHODS: &[Builtin] = &reading_methods::<false>();

const METHODS: &[Builtin] = &[
    Builtin::method("concat", 1, copy::concat),
    Builtin::method("copyWithin", 2, mutate::copy_within),
    Builtin::method("fill", 1, mutate::fill),
    Builtin::method("filter", 1, copy::filter),
    Builtin::method("flat", 0, copy::flat),
    Builtin::method("flatMap", 1, copy::flat_map),
    Builtin::method("map", 1, copy::map),
    Builtin::method("pop", 0, mutate::pop),
    Builtin::method("push", 1, mutate::push),
    Builtin::method("reverse", 0, mutate::reverse),
    Builtin::method("shift", 0, mutate::shift),
    Builtin::method("slice", 2, copy::slice),
    Builtin::method("sort", 1, sort::sort),
    Builtin::method("splice", 2, mutate::splice),
    Builtin::method("toReversed", 0, copy::to_reversed),
    Builtin::method("toSorted", 1, sort::to_sorted),
    Builtin::method("toSpliced", 2, copy::to_spliced),
    Builtin::method("toString", 0, to_string),
    Builtin::method("unshift", 1, mutate::unshift),
    Builtin::method("with", 2, copy::with),
];

const UNSCOPABLE: &str = "at copyWithin entries fill find findIndex findLast findLastIndex flat flatMap includes \
                          keys toReversed toSorted toSpliced values";

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::ArrayPrototype.object();
    let constructor = vm.define_constructor("Array", 1, construct, prototype);
    vm.set_intrinsic(Intrinsic::Array, constructor);
    vm.define_builtins(constructor, "Array", FUNCTIONS);
    vm.define_builtins(prototype, "Array.prototype", READING_METHODS);
    vm.define_builtins(prototype, "Array.prototype", METHODS);
    let values = define_alias(vm, prototype, vm.symbols.iterator, "values");
    vm.set_intrinsic(Intrinsic::ArrayValues, values);
    let unscopables = vm.new_object_with(None);
    for name in UNSCOPABLE.split(' ') {
        let key = vm.key(name);
        vm.define_value(unscopables, key, Value::TRUE, Attributes::ALL);
    }
    vm.define_value(prototype, vm.symbols.unscopables, unscopables.into(), Attributes::CONFIGURABLE);
    iterator::install(vm);
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    let is_derived = !call.new_target.is_undefined() && !vm.same(call.new_target, call.function);
    let prototype =
        is_derived.then(|| vm.prototype_for(call.new_target, Intrinsic::ArrayPrototype)).transpose()?;
    let array = match call.argument(0).as_number().filter(|_| call.arguments().len() == 1) {
        Some(length) if f64::from(length as u32) == length => vm.new_array_of_length(length as u32),
        Some(_) => return Err(sequence::invalid_length(vm)),
        None => vm.new_array(call.arguments()),
    };
    if prototype.is_some() {
        vm.try_set_prototype(array, prototype)?;
    }
    Ok(array.into())
}

/// What `from` and `of` fill: an instance of `this` if that is a constructor.
fn new_from_this(vm: &mut Machine, call: &Call, length: Option<u64>) -> Result<Object> {
    if vm.is_constructor(call.this) && !vm.same(call.this, Intrinsic::Array.object()) {
        vm.construct(call.this, length.map(Value::from).as_slice())
    } else {
        sequence::new_array(vm, length.unwrap_or(0))
    }
}

fn from(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (items, mapper) = (call.argument(0), arguments::optional_function(vm, call.argument(1))?);
    let put = |vm: &mut Machine, result, index: u64, item| {
        let item =
            mapper.map_or(Ok(item), |mapper| vm.call(mapper, call.argument(2), &[item, index.into()]))?;
        sequence::create(vm, result, index, item)
    };
    if let Some(method) = vm.get_method(items, vm.symbols.iterator)? {
        let result = new_from_this(vm, call, None)?;
        let is_plain = mapper.is_none() && vm.same(call.this, Intrinsic::Array.object());
        if is_plain && vm.same(method, Intrinsic::ArrayValues.object()) && vm.append_plain(result, items) {
            return Ok(result.into());
        }
        let mut count = 0;
        vm.iterate_with(items, method, |vm, item| {
            count += 1;
            put(vm, result, count - 1, item)
        })?;
        return sequence::finish(vm, result, count);
    }
    let items = Sequence::of(vm, items)?;
    let result = new_from_this(vm, call, Some(items.length))?;
    for index in 0..items.length {
        vm.scope(|vm| {
            let item = items.get(vm, index)?;
            put(vm, result, index, item)
        })?;
    }
    sequence::finish(vm, result, items.length)
}

fn of(vm: &mut Machine, call: &Call) -> Result<Value> {
    let length = call.arguments().len() as u64;
    let result = new_from_this(vm, call, Some(length))?;
    for (index, &item) in (0..).zip(call.arguments()) {
        sequence::create(vm, result, index, item)?;
    }
    sequence::finish(vm, result, length)
}

fn to_string(vm: &mut Machine, call: &Call) -> Result<Value> {
    let array = vm.to_object(call.this)?;
    let join = vm.get(array, vm.names.join)?;
    if vm.is_callable(join) { vm.call(join, array.into(), &[]) } else { object::tag_text(vm, array.into()) }
}
