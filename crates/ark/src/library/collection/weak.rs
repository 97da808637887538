//! `WeakMap`, `WeakSet`, `WeakRef` and `FinalizationRegistry`, which all hold their keys in ephemerons.

use rustc_hash::FxHashMap;

use super::table::Table;
use super::{construct, delete, get, has, insert};
use crate::library::arguments::{self, incompatible};
use crate::prelude::*;

const MAP_METHODS: &[Builtin] = &[
    Builtin::method("delete", 1, |vm, call| delete(vm, call, Kind::WeakMap)),
    Builtin::method("get", 1, |vm, call| get(vm, call, Kind::WeakMap)),
    Builtin::method("set", 2, |vm, call| insert(vm, call, Kind::WeakMap)),
    Builtin::method("has", 1, |vm, call| has(vm, call, Kind::WeakMap)),
];

const SET_METHODS: &[Builtin] = &[
    Builtin::method("delete", 1, |vm, call| delete(vm, call, Kind::WeakSet)),
    Builtin::method("has", 1, |vm, call| has(vm, call, Kind::WeakSet)),
    Builtin::method("add", 1, |vm, call| insert(vm, call, Kind::WeakSet)),
];

const REFERENCE_METHODS: &[Builtin] = &[Builtin::method("deref", 0, dereference)];
const REGISTRY_METHODS: &[Builtin] =
    &[Builtin::method("register", 2, register), Builtin::method("unregister", 1, unregister)];

pub fn install(vm: &mut Machine) {
    let define = |name, length, construct, prototype: Intrinsic, methods| {
        vm.define_constructor(name, length, construct, prototype.object());
        vm.define_builtins(prototype.object(), name, methods);
        vm.define_tag(prototype.object(), name);
    };
    let new_map: Native = |vm, call| construct(vm, call, Kind::WeakMap, Intrinsic::WeakMapPrototype);
    let new_set: Native = |vm, call| construct(vm, call, Kind::WeakSet, Intrinsic::WeakSetPrototype);
    define("WeakMap", 0, new_map, Intrinsic::WeakMapPrototype, MAP_METHODS);
    define("WeakSet", 0, new_set, Intrinsic::WeakSetPrototype, SET_METHODS);
    define("WeakRef", 1, new_reference, Intrinsic::WeakRefPrototype, REFERENCE_METHODS);
    define(
        "FinalizationRegistry",
        1,
        new_registry,
        Intrinsic::FinalizationRegistryPrototype,
        REGISTRY_METHODS,
    );
}

#[derive(Default)]
pub struct Liveness {
    /// A set of the targets that weak references have shown during this task, which must last until it ends.
    shown: Option<Root>,
    /// By the hash of their token.
    registrations: FxHashMap<Option<u32>, Vec<Registration>>,
    /// An ephemeron whose key nothing holds: until it is cleared, no target can have been.
    sentinel: Option<Root>,
}

/// Ephemerons. That of the registry holds the value for its callback.
struct Registration {
    registry: Root,
    target: Root,
    token: Option<Root>,
}

fn read(vm: &Machine, ephemeron: &Root) -> Option<(Value, Value)> {
    vm.ephemeron(vm.rooted(ephemeron))
}

fn watch(vm: &Machine, key: Value) -> Root {
    vm.root(vm.new_ephemeron(key, Value::UNDEFINED))
}

pub fn require_collectable(vm: &Machine, value: Value) -> Result<Value> {
    if value.is_object() || value.as_symbol().is_some_and(|symbol| vm.symbol_key_for(symbol).is_none()) {
        return Ok(value);
    }
    Err(incompatible(vm, value, "something that can be held weakly"))
}

fn keep_during_task(vm: &mut Machine, target: Value) -> Result<()> {
    let table = match vm.library.weak.shown.as_ref().and_then(|shown| vm.rooted(shown).as_object()) {
        Some(shown) => Table::of(vm, shown),
        None => {
            let shown = vm.new_instance(Kind::Set, Intrinsic::SetPrototype.object());
            vm.library.weak.shown = Some(vm.root(shown.into()));
            Table::new(vm, shown)?
        }
    };
    table.insert(vm, target, target)
}

fn new_reference(vm: &mut Machine, call: &Call) -> Result<Value> {
    arguments::require_new(vm, call, "WeakRef")?;
    let target = require_collectable(vm, call.argument(0))?;
    keep_during_task(vm, target)?;
    let ephemeron = vm.new_ephemeron(target, Value::UNDEFINED);
    arguments::wrap_if_new(vm, call, Kind::WeakRef, Intrinsic::WeakRefPrototype, ephemeron)
}

fn dereference(vm: &mut Machine, call: &Call) -> Result<Value> {
    let this = arguments::receiver(vm, call, Kind::WeakRef)?;
    let Some((target, _)) = vm.ephemeron(vm.field(this, 0)) else { return Ok(Value::UNDEFINED) };
    keep_during_task(vm, target).map(|()| target)
}

fn new_registry(vm: &mut Machine, call: &Call) -> Result<Value> {
    arguments::require_new(vm, call, "FinalizationRegistry")?;
    let callback = vm.callable(call.argument(0))?.into();
    arguments::wrap_if_new(
        vm,
        call,
        Kind::FinalizationRegistry,
        Intrinsic::FinalizationRegistryPrototype,
        callback,
    )
}

fn register(vm: &mut Machine, call: &Call) -> Result<Value> {
    arguments::receiver(vm, call, Kind::FinalizationRegistry)?;
    let (target, held, token) =
        (require_collectable(vm, call.argument(0))?, call.argument(1), call.argument(2));
    if vm.same(target, held) {
        return Err(vm.type_error("The target of a registration must not be its held value"));
    }
    let token = (!token.is_undefined()).then(|| require_collectable(vm, token)).transpose()?;
    let registration = Registration {
        registry: vm.root(vm.new_ephemeron(call.this, held)),
        target: watch(vm, target),
        token: token.map(|token| watch(vm, token)),
    };
    let hash = token.map(|token| vm.hash(token));
    vm.library.weak.registrations.entry(hash).or_default().push(registration);
    Ok(Value::UNDEFINED)
}

fn unregister(vm: &mut Machine, call: &Call) -> Result<Value> {
    arguments::receiver(vm, call, Kind::FinalizationRegistry)?;
    let token = require_collectable(vm, call.argument(0))?;
    let hash = Some(vm.hash(token));
    let mut registrations = vm.library.weak.registrations.remove(&hash).unwrap_or_default();
    let count = registrations.len();
    let holds = |ephemeron: &Root, value| read(vm, ephemeron).is_some_and(|(key, _)| vm.same(key, value));
    registrations.retain(|it| {
        !(holds(&it.registry, call.this) && it.token.as_ref().is_some_and(|it| holds(it, token)))
    });
    let is_removed = registrations.len() < count;
    if !registrations.is_empty() {
        vm.library.weak.registrations.insert(hash, registrations);
    }
    Ok(is_removed.into())
}

/// Lets go of what weak references have shown, and queues the callbacks for targets that have died. Says whether
/// there were any.
pub fn end_task(vm: &mut Machine) -> Result<bool> {
    vm.library.weak.shown = None;
    let Liveness { registrations, sentinel, .. } = &vm.library.weak;
    if registrations.is_empty() || sentinel.as_ref().is_some_and(|sentinel| read(vm, sentinel).is_some()) {
        return Ok(false);
    }
    vm.library.weak.sentinel = Some(watch(vm, vm.new_object().into()));
    let mut registrations = std::mem::take(&mut vm.library.weak.registrations);
    let mut due = Vec::new();
    registrations.retain(|_, registrations| {
        registrations.retain(|registration| {
            let (registry, is_live) =
                (read(vm, &registration.registry), read(vm, &registration.target).is_some());
            due.extend(
                registry
                    .filter(|_| !is_live)
                    .and_then(|(registry, held)| Some((registry.as_object()?, held))),
            );
            registry.is_some() && is_live
        });
        !registrations.is_empty()
    });
    vm.library.weak.registrations = registrations;
    for &(registry, held) in &due {
        vm.enqueue_call(vm.field(registry, 0), &[held]);
    }
    Ok(!due.is_empty())
}
