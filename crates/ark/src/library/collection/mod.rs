//! `Map` and `Set`, and what they share with the weak collections.

mod table;
mod weak;

use table::Table;
pub use weak::{Liveness, end_task};

use super::iterator::{self, Mode};
use super::{SPECIES, arguments, define_alias};
use crate::prelude::*;

/// The field of an iterator, after those of its cursor.
const MODE: u32 = 2;

const MAP_FUNCTIONS: &[Builtin] = &[Builtin::method("groupBy", 2, group_by), SPECIES];

const MAP_METHODS: &[Builtin] = &[
    Builtin::method("get", 1, |vm, call| get(vm, call, Kind::Map)),
    Builtin::method("set", 2, |vm, call| insert(vm, call, Kind::Map)),
    Builtin::method("has", 1, |vm, call| has(vm, call, Kind::Map)),
    Builtin::method("delete", 1, |vm, call| delete(vm, call, Kind::Map)),
    Builtin::method("clear", 0, |vm, call| clear(vm, call, Kind::Map)),
    Builtin::method("entries", 0, |vm, call| iterate(vm, call, Kind::Map, Mode::Entries)),
    Builtin::method("forEach", 1, |vm, call| for_each(vm, call, Kind::Map)),
    Builtin::method("keys", 0, |vm, call| iterate(vm, call, Kind::Map, Mode::Keys)),
    Builtin::getter("size", |vm, call| Ok(this_table(vm, call, Kind::Map)?.size(vm).into())),
    Builtin::method("values", 0, |vm, call| iterate(vm, call, Kind::Map, Mode::Values)),
];

const SET_METHODS: &[Builtin] = &[
    Builtin::method("has", 1, |vm, call| has(vm, call, Kind::Set)),
    Builtin::method("add", 1, |vm, call| insert(vm, call, Kind::Set)),
    Builtin::method("delete", 1, |vm, call| delete(vm, call, Kind::Set)),
    Builtin::method("clear", 0, |vm, call| clear(vm, call, Kind::Set)),
    Builtin::method("entries", 0, |vm, call| iterate(vm, call, Kind::Set, Mode::Entries)),
    Builtin::method("forEach", 1, |vm, call| for_each(vm, call, Kind::Set)),
    Builtin::getter("size", |vm, call| Ok(this_table(vm, call, Kind::Set)?.size(vm).into())),
    Builtin::method("values", 0, |vm, call| iterate(vm, call, Kind::Set, Mode::Values)),
];

const MAP_ITERATOR_METHODS: &[Builtin] =
    &[Builtin::method("next", 0, |vm, call| next(vm, call, Kind::MapIterator))];
const SET_ITERATOR_METHODS: &[Builtin] =
    &[Builtin::method("next", 0, |vm, call| next(vm, call, Kind::SetIterator))];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::MapPrototype.object();
    let map = vm.define_constructor(
        "Map",
        0,
        |vm, call| construct(vm, call, Kind::Map, Intrinsic::MapPrototype),
        prototype,
    );
    vm.define_builtins(map, "Map", MAP_FUNCTIONS);
    vm.define_builtins(prototype, "Map.prototype", MAP_METHODS);
    vm.define_tag(prototype, "Map");
    define_alias(vm, prototype, vm.symbols.iterator, "entries");
    iterator::define_prototype(vm, Intrinsic::MapIteratorPrototype, "Map Iterator", MAP_ITERATOR_METHODS);

    let prototype = Intrinsic::SetPrototype.object();
    let set = vm.define_constructor(
        "Set",
        0,
        |vm, call| construct(vm, call, Kind::Set, Intrinsic::SetPrototype),
        prototype,
    );
    vm.define_builtins(set, "Set", &[SPECIES]);
    vm.define_builtins(prototype, "Set.prototype", SET_METHODS);
    vm.define_tag(prototype, "Set");
    define_alias(vm, prototype, vm.key("keys"), "values");
    define_alias(vm, prototype, vm.symbols.iterator, "values");
    iterator::define_prototype(vm, Intrinsic::SetIteratorPrototype, "Set Iterator", SET_ITERATOR_METHODS);

    weak::install(vm);
}

/// The key and the value in an item from which a map or an object is made.
pub fn entry(vm: &mut Machine, item: Value) -> Result<[Value; 2]> {
    let item = arguments::object(vm, item)?;
    Ok([vm.get_index(item, 0)?, vm.get_index(item, 1)?])
}

fn construct(vm: &mut Machine, call: &Call, kind: Kind, prototype: Intrinsic) -> Result<Value> {
    arguments::require_new(vm, call, format_args!("{kind:?}"))?;
    let collection = vm.instance_for(kind, call.new_target, prototype)?;
    Table::new(vm, collection)?;
    if !call.argument(0).is_nullish() {
        let has_values = matches!(kind, Kind::Map | Kind::WeakMap);
        let adder = vm.get(collection, if has_values { vm.names.set } else { vm.names.add })?;
        vm.callable(adder)?;
        vm.iterate(call.argument(0), |vm, item| {
            let arguments: &[Value] = if has_values { &entry(vm, item)? } else { &[item] };
            vm.call(adder, collection.into(), arguments).map(drop)
        })?;
    }
    Ok(collection.into())
}

#[inline]
fn this_table(vm: &Machine, call: &Call, kind: Kind) -> Result<Table> {
    Ok(Table::of(vm, arguments::receiver(vm, call, kind)?))
}

fn get(vm: &Machine, call: &Call, kind: Kind) -> Result<Value> {
    Ok(this_table(vm, call, kind)?.get(vm, call.argument(0)).unwrap_or(Value::UNDEFINED))
}

fn has(vm: &Machine, call: &Call, kind: Kind) -> Result<Value> {
    Ok(this_table(vm, call, kind)?.get(vm, call.argument(0)).is_some().into())
}

fn insert(vm: &mut Machine, call: &Call, kind: Kind) -> Result<Value> {
    let table = this_table(vm, call, kind)?;
    if matches!(kind, Kind::WeakMap | Kind::WeakSet) {
        weak::require_collectable(vm, call.argument(0))?;
    }
    table.insert(vm, call.argument(0), if kind == Kind::WeakSet { Value::TRUE } else { call.argument(1) })?;
    Ok(call.this)
}

fn delete(vm: &mut Machine, call: &Call, kind: Kind) -> Result<Value> {
    this_table(vm, call, kind)?.remove(vm, call.argument(0)).map(Value::from)
}

fn clear(vm: &mut Machine, call: &Call, kind: Kind) -> Result<Value> {
    this_table(vm, call, kind)?.clear(vm).map(|()| Value::UNDEFINED)
}

fn new_iterator(vm: &mut Machine, collection: Object, mode: Mode) -> Object {
    let (kind, prototype) = match vm.kind(collection) {
        Kind::Map => (Kind::MapIterator, Intrinsic::MapIteratorPrototype),
        _ => (Kind::SetIterator, Intrinsic::SetIteratorPrototype),
    };
    let [entries, number] = Table::of(vm, collection).start();
    iterator::new(vm, kind, prototype, &[entries, number, mode.to_field()])
}

fn iterate(vm: &mut Machine, call: &Call, kind: Kind, mode: Mode) -> Result<Value> {
    Ok(new_iterator(vm, arguments::receiver(vm, call, kind)?, mode).into())
}

fn next(vm: &mut Machine, call: &Call, kind: Kind) -> Result<Value> {
    let item = step(vm, arguments::receiver(vm, call, kind)?);
    iterator::result(vm, item)
}

pub fn step(vm: &mut Machine, iterator: Object) -> Option<Value> {
    let (key, value) = table::advance(vm, iterator)?;
    Some(Mode::from_field(vm.field(iterator, MODE)).select(vm, key, value))
}

/// The size of a map or a set, and its first keys and values.
pub fn preview(vm: &mut Machine, collection: Object, count: usize) -> (usize, Vec<(Value, Value)>) {
    let cursor = new_iterator(vm, collection, Mode::Entries);
    (
        Table::of(vm, collection).size(vm),
        std::iter::from_fn(|| table::advance(vm, cursor)).take(count).collect(),
    )
}

fn for_each(vm: &mut Machine, call: &Call, kind: Kind) -> Result<Value> {
    let cursor = new_iterator(vm, arguments::receiver(vm, call, kind)?, Mode::Entries);
    let function = vm.callable(call.argument(0))?;
    while vm.scope(|vm| {
        let Some((key, value)) = table::advance(vm, cursor) else { return Ok(false) };
        vm.call(function, call.argument(1), &[value, key, call.this]).map(|_| true)
    })? {}
    Ok(Value::UNDEFINED)
}

/// Adds each item of the first argument to the array that `group_of` has for its key, which the second gives.
pub fn group(
    vm: &mut Machine,
    call: &Call,
    group_of: &dyn Fn(&mut Machine, Value) -> Result<Object>,
) -> Result<()> {
    let function = vm.callable(call.argument(1))?;
    let mut count = 0u64;
    vm.iterate(call.argument(0), |vm, item| {
        let key = vm.call(function, Value::UNDEFINED, &[item, count.into()])?;
        count += 1;
        group_of(vm, key).map(|group| vm.dense_push(group, item))
    })
}

fn group_by(vm: &mut Machine, call: &Call) -> Result<Value> {
    let map = vm.new_instance(Kind::Map, Intrinsic::MapPrototype.object());
    Table::new(vm, map)?;
    group(vm, call, &|vm, key| {
        if let Some(group) = Table::of(vm, map).get(vm, key).and_then(Value::as_object) {
            return Ok(group);
        }
        let group = vm.new_array(&[]);
        Table::of(vm, map).insert(vm, key, group.into()).map(|()| group)
    })?;
    Ok(map.into())
}
