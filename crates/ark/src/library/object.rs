//! `Object` and its prototype.

use smallvec::SmallVec;

use super::arguments::{self, incompatible};
use super::collection;
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("assign", 2, assign),
    Builtin::method("create", 2, create),
    Builtin::method("defineProperties", 2, |vm, call| {
        let object = arguments::object(vm, call.argument(0))?;
        define_properties(vm, object, call.argument(1))
    }),
    Builtin::method("defineProperty", 3, define_property),
    Builtin::method("entries", 1, |vm, call| enumerate(vm, call, true)),
    Builtin::method("freeze", 1, |vm, call| restrict(vm, call, Integrity::Frozen)),
    Builtin::method("fromEntries", 1, from_entries),
    Builtin::method("getOwnPropertyDescriptor", 2, |vm, call| {
        let object = vm.to_object(call.argument(0))?;
        let key = vm.to_key(call.argument(1))?;
        own_descriptor(vm, object, key)
    }),
    Builtin::method("getOwnPropertyDescriptors", 1, own_descriptors),
    Builtin::method("getOwnPropertyNames", 1, |vm, call| own_keys(vm, call, false)),
    Builtin::method("getOwnPropertySymbols", 1, |vm, call| own_keys(vm, call, true)),
    Builtin::method("getPrototypeOf", 1, |vm, call| prototype_of(vm, call.argument(0))),
    Builtin::method("groupBy", 2, group_by),
    Builtin::method("hasOwn", 2, |vm, call| {
        let object = vm.to_object(call.argument(0))?;
        let key = vm.to_key(call.argument(1))?;
        vm.has_own(object, key).map(Value::from)
    }),
    Builtin::method("is", 2, |vm, call| Ok(vm.same_value(call.argument(0), call.argument(1)).into())),
    Builtin::method("isExtensible", 1, |vm, call| {
        call.argument(0).as_object().map_or(Ok(false), |object| vm.is_extensible(object)).map(Value::from)
    }),
    Builtin::method("isFrozen", 1, |vm, call| is_restricted(vm, call, Integrity::Frozen)),
    Builtin::method("isSealed", 1, |vm, call| is_restricted(vm, call, Integrity::Sealed)),
    Builtin::method("keys", 1, |vm, call| {
        let object = vm.to_object(call.argument(0))?;
        if let Some(class) = vm.record_class(object) {
            let keys: SmallVec<[Key; 16]> = vm.record_keys(class).collect();
            return Ok(array_of_keys(vm, &keys));
        }
        let keys = vm.enumerable_keys(object)?;
        Ok(array_of_keys(vm, &keys))
    }),
    Builtin::method("preventExtensions", 1, prevent_extensions),
    Builtin::method("seal", 1, |vm, call| restrict(vm, call, Integrity::Sealed)),
    Builtin::method("setPrototypeOf", 2, |vm, call| {
        require_coercible(vm, call.argument(0))?;
        let prototype = prototype_argument(vm, call.argument(1))?;
        set_prototype(vm, call.argument(0), prototype)?;
        Ok(call.argument(0))
    }),
    Builtin::method("values", 1, |vm, call| enumerate(vm, call, false)),
];

const METHODS: &[Builtin] = &[
    Builtin::method("__defineGetter__", 2, |vm, call| define_accessor(vm, call, true)),
    Builtin::method("__defineSetter__", 2, |vm, call| define_accessor(vm, call, false)),
    Builtin::method("hasOwnProperty", 1, |vm, call| {
        let key = vm.to_key(call.argument(0))?;
        let object = vm.to_object(call.this)?;
        vm.has_own(object, key).map(Value::from)
    }),
    Builtin::method("__lookupGetter__", 1, |vm, call| look_up_accessor(vm, call, true)),
    Builtin::method("__lookupSetter__", 1, |vm, call| look_up_accessor(vm, call, false)),
    Builtin::method("isPrototypeOf", 1, is_prototype_of),
    Builtin::method("propertyIsEnumerable", 1, |vm, call| {
        let key = vm.to_key(call.argument(0))?;
        let object = vm.to_object(call.this)?;
        Ok(vm.own_property(object, key)?.is_some_and(|property| property.attributes.is_enumerable()).into())
    }),
    Builtin::method("toString", 0, |vm, call| tag_text(vm, call.this)),
    Builtin::method("valueOf", 0, |vm, call| vm.to_object(call.this).map(Value::from)),
    Builtin::accessor("__proto__", |vm, call| prototype_of(vm, call.this), set_own_prototype),
    Builtin::method("toLocaleString", 0, |vm, call| vm.invoke(call.this, vm.names.to_string, &[])),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::ObjectPrototype.object();
    let constructor = vm.define_constructor("Object", 1, construct, prototype);
    vm.define_builtins(constructor, "Object", FUNCTIONS);
    vm.define_builtins(prototype, "Object.prototype", METHODS);
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    if !call.new_target.is_undefined() && !vm.same(call.new_target, call.function) {
        return vm.instance_for(Kind::Ordinary, call.new_target, Intrinsic::ObjectPrototype).map(Value::from);
    }
    let value = call.argument(0);
    Ok(if value.is_nullish() { vm.new_object() } else { vm.to_object(value)? }.into())
}

fn require_coercible(vm: &mut Machine, value: Value) -> Result<()> {
    if value.is_nullish() { Err(incompatible(vm, value, "an object")) } else { Ok(()) }
}

pub fn prototype_argument(vm: &mut Machine, value: Value) -> Result<Option<Object>> {
    if value.is_object() || value.is_null() {
        Ok(value.as_object())
    } else {
        Err(incompatible(vm, value, "an object or null, as a prototype must be"))
    }
}

pub fn array_of_keys(vm: &mut Machine, keys: &[Key]) -> Value {
    let name =
        |key: &Key| key.as_index().map_or_else(|| Tagged::cell(key.name()), |_| vm.raw(vm.key_value(*key)));
    vm.array_from_list(vm.space.list_of(keys.iter().map(name)), keys.len() as u32).into()
}

/// The value of an own enumerable property.
fn enumerable_value(vm: &mut Machine, object: Object, key: Key) -> Result<Option<Value>> {
    let Some(property) = vm.own_property(object, key)?.filter(|own| own.attributes.is_enumerable()) else {
        return Ok(None);
    };
    match property.content {
        Content::Data(value) if !vm.kind(object).is_proxy() => Ok(Some(value)),
        _ => vm.get(object, key).map(Some),
    }
}

/// Whether to assign the properties of a record to `target` is the same as to define them.
fn is_assigned_plainly(vm: &Machine, target: Object, source: Object) -> bool {
    let prototype = Intrinsic::ObjectPrototype.object();
    let is_absent = |key: Key| vm.space.find(vm.class_of(prototype), key.name()).is_none();
    vm.class_of(target) == vm.classes.object
        && vm.record_class(source).is_some_and(|class| vm.record_keys(class).all(is_absent))
}

fn assign(vm: &mut Machine, call: &Call) -> Result<Value> {
    let target = vm.to_object(call.argument(0))?;
    for &source in call.rest(1).iter().filter(|source| !source.is_nullish()) {
        let source = vm.to_object(source)?;
        if is_assigned_plainly(vm, target, source) && vm.copy_record(target, source, &[])? {
            continue;
        }
        for key in vm.own_keys(source)? {
            vm.scope(|vm| {
                enumerable_value(vm, source, key)?.map_or(Ok(()), |value| vm.set(target, key, value))
            })?;
        }
    }
    Ok(target.into())
}

fn enumerate(vm: &mut Machine, call: &Call, with_keys: bool) -> Result<Value> {
    let object = vm.to_object(call.argument(0))?;
    if vm.record_class(object).is_some() {
        let item =
            |(key, value)| if with_keys { vm.new_array(&[vm.key_value(key), value]).into() } else { value };
        return Ok(vm.new_array(&vm.record_entries(object).map(item).collect::<SmallVec<[_; 16]>>()).into());
    }
    let result = vm.new_array(&[]);
    for key in vm.own_keys(object)? {
        vm.scope(|vm| {
            if !vm.is_symbol_key(key)
                && let Some(mut item) = enumerable_value(vm, object, key)?
            {
                if with_keys {
                    let key = vm.key_value(key);
                    item = vm.new_array(&[key, item]).into();
                }
                vm.dense_push(result, item);
            }
            Ok(())
        })?;
    }
    Ok(result.into())
}

fn create(vm: &mut Machine, call: &Call) -> Result<Value> {
    let prototype = prototype_argument(vm, call.argument(0))?;
    let object = vm.new_object_with(prototype);
    if call.argument(1).is_undefined() {
        Ok(object.into())
    } else {
        define_properties(vm, object, call.argument(1))
    }
}

fn define_properties(vm: &mut Machine, object: Object, properties: Value) -> Result<Value> {
    let properties = vm.to_object(properties)?;
    let mut descriptors = Vec::new();
    for key in vm.own_keys(properties)? {
        if let Some(descriptor) = enumerable_value(vm, properties, key)? {
            descriptors.push((key, vm.to_descriptor(descriptor)?));
        }
    }
    for (key, descriptor) in descriptors {
        vm.scope(|vm| vm.define(object, key, &descriptor))?;
    }
    Ok(object.into())
}

fn define_property(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = arguments::object(vm, call.argument(0))?;
    let key = vm.to_key(call.argument(1))?;
    let descriptor = vm.to_descriptor(call.argument(2))?;
    vm.define(object, key, &descriptor)?;
    Ok(object.into())
}

fn from_entries(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = vm.new_object();
    vm.iterate(call.argument(0), |vm, entry| {
        let [key, value] = collection::entry(vm, entry)?;
        let key = vm.to_key(key)?;
        vm.create_data_property(object, key, value)
    })?;
    Ok(object.into())
}

fn group_by(vm: &mut Machine, call: &Call) -> Result<Value> {
    let groups = vm.new_object_with(None);
    collection::group(vm, call, &|vm, key| {
        let key = vm.to_key(key)?;
        if let Some(group) = vm.get(groups, key)?.as_object() {
            return Ok(group);
        }
        let group = vm.new_array(&[]);
        vm.create_data_property(groups, key, group.into())?;
        Ok(group)
    })?;
    Ok(groups.into())
}

pub fn own_descriptor(vm: &mut Machine, object: Object, key: Key) -> Result<Value> {
    let property = vm.own_property(object, key)?;
    Ok(property.map_or(Value::UNDEFINED, |property| vm.from_descriptor(&property.into()).into()))
}

fn own_descriptors(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = vm.to_object(call.argument(0))?;
    let result = vm.new_object();
    for key in vm.own_keys(object)? {
        vm.scope(|vm| match own_descriptor(vm, object, key)? {
            descriptor if descriptor.is_undefined() => Ok(()),
            descriptor => vm.create_data_property(result, key, descriptor),
        })?;
    }
    Ok(result.into())
}

fn own_keys(vm: &mut Machine, call: &Call, symbols: bool) -> Result<Value> {
    let object = vm.to_object(call.argument(0))?;
    let mut keys = vm.own_keys(object)?;
    keys.retain(|&key| vm.is_symbol_key(key) == symbols);
    Ok(array_of_keys(vm, &keys))
}

pub fn prototype_of(vm: &mut Machine, value: Value) -> Result<Value> {
    let object = vm.to_object(value)?;
    Ok(vm.prototype_of(object)?.map_or(Value::NULL, Value::from))
}

fn set_prototype(vm: &mut Machine, target: Value, prototype: Option<Object>) -> Result<()> {
    match target.as_object() {
        Some(object) if !vm.try_set_prototype(object, prototype)? => {
            Err(vm.type_error("Cannot set the prototype: the object refuses, or it would make a cycle"))
        }
        _ => Ok(()),
    }
}

fn set_own_prototype(vm: &mut Machine, call: &Call) -> Result<Value> {
    require_coercible(vm, call.this)?;
    let prototype = call.argument(0);
    if prototype.is_object() || prototype.is_null() {
        set_prototype(vm, call.this, prototype.as_object())?;
    }
    Ok(Value::UNDEFINED)
}

fn prevent_extensions(vm: &mut Machine, call: &Call) -> Result<Value> {
    match call.argument(0).as_object() {
        Some(object) if !vm.try_prevent_extensions(object)? => {
            Err(vm.type_error("Cannot prevent extensions"))
        }
        _ => Ok(call.argument(0)),
    }
}

fn restrict(vm: &mut Machine, call: &Call, integrity: Integrity) -> Result<Value> {
    match call.argument(0).as_object() {
        Some(object) if !vm.set_integrity(object, integrity)? => {
            Err(vm.type_error("Cannot prevent extensions"))
        }
        _ => Ok(call.argument(0)),
    }
}

fn is_restricted(vm: &mut Machine, call: &Call, integrity: Integrity) -> Result<Value> {
    call.argument(0)
        .as_object()
        .map_or(Ok(true), |object| vm.has_integrity(object, integrity))
        .map(Value::from)
}

fn define_accessor(vm: &mut Machine, call: &Call, is_getter: bool) -> Result<Value> {
    let object = vm.to_object(call.this)?;
    let function = Value::from(vm.callable(call.argument(1))?);
    let descriptor = Descriptor {
        getter: is_getter.then_some(function),
        setter: (!is_getter).then_some(function),
        enumerable: Some(true),
        configurable: Some(true),
        ..Descriptor::default()
    };
    let key = vm.to_key(call.argument(0))?;
    vm.define(object, key, &descriptor)?;
    Ok(Value::UNDEFINED)
}

/// What `visit` gives for the first of `start` and its prototypes for which that is not a hole.
fn search_chain(
    vm: &mut Machine,
    start: Value,
    visit: &dyn Fn(&mut Machine, Object) -> Result<Value>,
) -> Result<Option<Value>> {
    // Proxies can make a chain endless.
    let current = vm.variable(start);
    loop {
        let found = vm.scope_value(|vm| {
            let Some(object) = vm.read(current).as_object() else { return Ok(Value::UNDEFINED) };
            let found = visit(vm, object)?;
            if found.is_hole() {
                let next = prototype_of(vm, object.into())?;
                vm.assign(current, next);
            }
            Ok(found)
        })?;
        if !found.is_hole() {
            return Ok((!found.is_undefined()).then_some(found));
        }
    }
}

fn look_up_accessor(vm: &mut Machine, call: &Call, is_getter: bool) -> Result<Value> {
    let object = vm.to_object(call.this)?;
    let key = vm.to_key(call.argument(0))?;
    let found = search_chain(vm, object.into(), &|vm, object| {
        Ok(match vm.own_property(object, key)?.map(|property| property.content) {
            Some(Content::Accessor { getter, .. }) if is_getter => getter,
            Some(Content::Accessor { setter, .. }) => setter,
            Some(Content::Data(_)) => Value::UNDEFINED,
            None => Value::HOLE,
        })
    })?;
    Ok(found.unwrap_or(Value::UNDEFINED))
}

fn is_prototype_of(vm: &mut Machine, call: &Call) -> Result<Value> {
    if !call.argument(0).is_object() {
        return Ok(Value::FALSE);
    }
    let wanted = Value::from(vm.to_object(call.this)?);
    let first = prototype_of(vm, call.argument(0))?;
    let is_wanted = |vm: &mut Machine, object: Object| {
        Ok(if vm.same(object, wanted) { Value::TRUE } else { Value::HOLE })
    };
    Ok(search_chain(vm, first, &is_wanted)?.is_some().into())
}

/// What `Object.prototype.toString` gives.
pub fn tag_text(vm: &mut Machine, value: Value) -> Result<Value> {
    if value.is_nullish() {
        return Ok(vm.string(if value.is_null() { "[object Null]" } else { "[object Undefined]" }).into());
    }
    let object = vm.to_object(value)?;
    let builtin = match vm.kind(object) {
        _ if vm.is_array(value)? => "[object Array]",
        Kind::Function | Kind::CallableProxy => "[object Function]",
        Kind::Arguments => "[object Arguments]",
        Kind::Error => "[object Error]",
        Kind::BooleanObject => "[object Boolean]",
        Kind::NumberObject => "[object Number]",
        Kind::StringObject => "[object String]",
        Kind::Date => "[object Date]",
        Kind::RegExp => "[object RegExp]",
        _ => "[object Object]",
    };
    let Some(tag) = vm.get(object, vm.symbols.to_string_tag)?.as_string() else {
        return Ok(vm.key_value(vm.key(builtin)));
    };
    let mut text = TextBuilder::new();
    text.push_str("[object ");
    text.push_text(vm.text(tag));
    text.push_str("]");
    text.finish(vm).map(Value::from)
}
