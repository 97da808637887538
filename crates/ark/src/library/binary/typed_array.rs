//! The constructors of typed arrays, and the ways to make one and to fill it.

use super::{as_buffer, copy_bytes, numbers, store, typed_methods, typed_sequence};
use crate::library::arguments::{self, incompatible};
use crate::library::array::{Sequence, reading_methods};
use crate::library::{SPECIES, define_alias, define_constant};
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[Builtin::method("from", 1, from), Builtin::method("of", 0, of), SPECIES];
const READING_METHODS: &[Builtin] = &reading_methods::<true>();

/// In the order of [`Scalar`].
const CONSTRUCTORS: [Native; 11] = [
    construct_nth::<0>,
    construct_nth::<1>,
    construct_nth::<2>,
    construct_nth::<3>,
    construct_nth::<4>,
    construct_nth::<5>,
    construct_nth::<6>,
    construct_nth::<7>,
    construct_nth::<8>,
    construct_nth::<9>,
    construct_nth::<10>,
];

/// How many elements are converted between two safe points.
const BATCH: usize = 4096;

pub fn install(vm: &mut Machine) {
    let shared = Intrinsic::TypedArrayPrototype.object();
    let refuse: Native = |vm, _| Err(vm.type_error("Abstract class TypedArray not directly constructable"));
    let base = vm.new_constructor("TypedArray", 0, refuse, shared, Intrinsic::FunctionPrototype.object());
    vm.define_builtins(base, "TypedArray", FUNCTIONS);
    vm.define_builtins(shared, "TypedArray.prototype", READING_METHODS);
    vm.define_builtins(shared, "TypedArray.prototype", typed_methods::METHODS);
    define_alias(vm, shared, vm.symbols.iterator, "values");
    let to_string = vm.peek(Intrinsic::ArrayPrototype.object(), vm.names.to_string);
    vm.define_value(
        shared,
        vm.names.to_string,
        to_string.expect("arrays are installed first"),
        Attributes::HIDDEN,
    );

    for (&scalar, construct) in Scalar::ALL.iter().zip(CONSTRUCTORS) {
        let prototype = vm.new_object_with(Some(shared));
        let constructor = vm.new_constructor(scalar.name(), 3, construct, prototype, base);
        vm.define_value(
            Intrinsic::Global.object(),
            vm.key(scalar.name()),
            constructor.into(),
            Attributes::HIDDEN,
        );
        for object in [constructor, prototype] {
            define_constant(vm, object, "BYTES_PER_ELEMENT", scalar.size());
        }
        vm.library.typed_arrays.push([vm.root(constructor.into()), vm.root(prototype.into())]);
    }
}

/// The library's constructor and prototype.
fn intrinsics(vm: &Machine, scalar: Scalar) -> [Object; 2] {
    vm.library.typed_arrays[scalar as usize]
        .each_ref()
        .map(|root| vm.rooted(root).as_object().expect("it is an object"))
}

fn allocate(vm: &Machine, scalar: Scalar, prototype: Object, length: u64) -> Result<Object> {
    let buffer = vm.new_buffer(Intrinsic::ArrayBufferPrototype.object(), length as usize * scalar.size())?;
    Ok(vm.new_view(Kind::TypedArray, scalar, prototype, buffer, 0, length as usize))
}

/// An array of the same type and with the same elements, whatever the species.
pub fn duplicate(vm: &mut Machine, array: Object) -> Result<Object> {
    let View { scalar, length, .. } = vm.view(array);
    let copy = allocate(vm, scalar, intrinsics(vm, scalar)[1], length as u64)?;
    copy_bytes(vm, copy, 0, array, 0..length * scalar.size());
    Ok(copy)
}

/// The specification's `TypedArrayCreateFromCtor`.
fn create(vm: &mut Machine, constructor: Value, arguments: &[Value]) -> Result<Object> {
    let result = vm.construct(constructor, arguments)?;
    let result = typed_sequence(vm, result.into())?;
    if arguments[0].as_number().is_some_and(|length| (result.length as f64) < length) {
        return Err(vm.type_error("Derived TypedArray constructor created an array which was too small"));
    }
    Ok(result.object)
}

pub fn species(vm: &mut Machine, array: Object, arguments: &[Value]) -> Result<Object> {
    let scalar = vm.view(array).scalar;
    let constructor = vm.species_constructor(array, intrinsics(vm, scalar)[0])?;
    let result = create(vm, constructor.into(), arguments)?;
    check_content(vm, vm.view(result).scalar, scalar)?;
    Ok(result)
}

fn check_content(vm: &Machine, to: Scalar, from: Scalar) -> Result<()> {
    if to.is_big() == from.is_big() {
        Ok(())
    } else {
        Err(vm.type_error("Cannot mix BigInt and other types"))
    }
}

/// Stores `count` elements from `at` on, where there must be room for them.
pub fn store_each(
    vm: &mut Machine,
    target: Object,
    at: usize,
    count: usize,
    element: &dyn Fn(&mut Machine, usize) -> Result<Value>,
) -> Result<()> {
    let scalar = vm.view(target).scalar;
    (0..count).step_by(BATCH).try_for_each(|start| {
        vm.scope(|vm| {
            for index in start..count.min(start + BATCH) {
                let value = element(vm, index)?;
                let bits = vm.encode_scalar(scalar, value)?;
                store(&mut vm.view_bytes_mut(target)[(at + index) * scalar.size()..][..scalar.size()], bits);
            }
            Ok(())
        })
    })
}

/// Stores all of `source` from `at` on, where there must be room for it.
pub fn store_all(vm: &mut Machine, target: Object, at: usize, source: Sequence) -> Result<()> {
    let count = source.length as usize;
    let to = vm.view(target).scalar;
    let store_numbers = |vm: &mut Machine, start: usize, numbers: &[f64]| {
        numbers::write(to, &mut vm.view_bytes_mut(target)[(at + start) * to.size()..], numbers)
    };
    if vm.kind(source.object) != Kind::TypedArray {
        let elements = source.dense(vm).map(|_| vm.dense_elements(source.object));
        let numbers: Option<Vec<f64>> =
            elements.and_then(|all| all.iter().map(|it| it.as_number()).collect());
        if numbers.is_some_and(|numbers| store_numbers(vm, 0, &numbers)) {
            return Ok(());
        }
        return store_each(vm, target, at, count, &|vm, index| source.get(vm, index as u64));
    }
    let from = vm.view(source.object).scalar;
    check_content(vm, to, from)?;
    if to == from || to.is_big() {
        copy_bytes(vm, target, at * to.size(), source.object, 0..count * to.size());
        return Ok(());
    }
    let is_shared = vm.same(vm.view(source.object).buffer, vm.view(target).buffer);
    let source = if is_shared { duplicate(vm, source.object)? } else { source.object };
    (0..count).step_by(BATCH).try_for_each(|start| {
        let bytes = &vm.view_bytes(source)[start * from.size()..count.min(start + BATCH) * from.size()];
        let numbers = numbers::read(from, bytes).unwrap_or_default();
        store_numbers(vm, start, &numbers);
        vm.safe_point()
    })
}

/// The items of an iterable, or else the object itself.
fn gather(vm: &mut Machine, source: Value) -> Result<Sequence> {
    let Some(method) = vm.get_method(source, vm.symbols.iterator)? else { return Sequence::of(vm, source) };
    let items = vm.new_array(&[]);
    if vm.same(method, Intrinsic::ArrayValues.object()) && vm.append_plain(items, source) {
        return Sequence::of(vm, items.into());
    }
    vm.iterate_with(source, method, |vm, item| {
        vm.dense_push(items, item);
        Ok(())
    })?;
    Sequence::of(vm, items.into())
}

fn construct_nth<const SCALAR: usize>(vm: &mut Machine, call: &Call) -> Result<Value> {
    construct(vm, call, Scalar::ALL[SCALAR]).map(Value::from)
}

fn construct(vm: &mut Machine, call: &Call, scalar: Scalar) -> Result<Object> {
    arguments::require_new(vm, call, scalar.name())?;
    let source = call.argument(0);
    let length = (!source.is_object()).then(|| vm.to_index(source)).transpose()?;
    let prototype = vm.instance_prototype(vm.callable(call.new_target)?)?.as_object();
    let prototype = prototype.unwrap_or_else(|| intrinsics(vm, scalar)[1]);
    if let Some(length) = length {
        return allocate(vm, scalar, prototype, length);
    }
    if let Some(buffer) = as_buffer(vm, source) {
        return view_buffer(vm, call, scalar, prototype, buffer);
    }
    let source = if vm.of_kind(source, Kind::TypedArray).is_some() {
        typed_sequence(vm, source)?
    } else {
        gather(vm, source)?
    };
    let result = allocate(vm, scalar, prototype, source.length)?;
    store_all(vm, result, 0, source).map(|()| result)
}

fn view_buffer(
    vm: &mut Machine,
    call: &Call,
    scalar: Scalar,
    prototype: Object,
    buffer: Object,
) -> Result<Object> {
    let (name, size, offset) = (scalar.name(), scalar.size(), vm.to_index(call.argument(1))? as usize);
    if !offset.is_multiple_of(size) {
        return Err(vm.range_error(format!("start offset of {name} should be a multiple of {size}")));
    }
    let length = (!call.argument(2).is_undefined()).then(|| vm.to_index(call.argument(2))).transpose()?;
    let length = match (length, vm.view_bytes(buffer).len().checked_sub(offset)) {
        (_, None) => Err(format!("Start offset {offset} is outside the bounds of the buffer")),
        (None, Some(room)) if room.is_multiple_of(size) => Ok(room / size),
        (None, _) => Err(format!("byte length of {name} should be a multiple of {size}")),
        (Some(length), Some(room)) if length as usize <= room / size => Ok(length as usize),
        (Some(length), _) => Err(format!("Invalid typed array length: {length}")),
    };
    let length = length.map_err(|message| vm.range_error(message))?;
    Ok(vm.new_view(Kind::TypedArray, scalar, prototype, buffer, offset, length))
}

fn from(vm: &mut Machine, call: &Call) -> Result<Value> {
    if !vm.is_constructor(call.this) {
        return Err(incompatible(vm, call.this, "a constructor"));
    }
    let mapper = arguments::optional_function(vm, call.argument(1))?;
    let source = gather(vm, call.argument(0))?;
    let result = create(vm, call.this, &[source.length.into()])?;
    store_each(vm, result, 0, source.length as usize, &|vm, index| {
        let item = source.get(vm, index as u64)?;
        mapper.map_or(Ok(item), |mapper| vm.call(mapper, call.argument(2), &[item, index.into()]))
    })?;
    Ok(result.into())
}

fn of(vm: &mut Machine, call: &Call) -> Result<Value> {
    let count = call.arguments().len();
    let result = create(vm, call.this, &[count.into()])?;
    store_each(vm, result, 0, count, &|_, index| Ok(call.argument(index))).map(|()| result.into())
}
