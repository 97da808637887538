//! What a site learns when its instruction takes the slow path.
//!
//! Whatever makes a check of hot code fail must show here or in a stub, so that the next hot code differs.

use super::{Entry, Megamorphic, Scopes, Site, how, plan, seen};
use crate::decode::Opcode;
use crate::layout::{Kind, Tagged, cell, class, environment, function, object, string};
use crate::prelude::{Intrinsic, Machine};
use crate::space::{Class, Validity};
use seaglass_heap::Ref;

/// Whether a list of elements may simply grow to hold an index.
pub fn fits_densely(capacity: u32, index: u32) -> bool {
    index < capacity.saturating_add(512).min(1 << 26)
}

/// Looks at the operands of an instruction that is about to run.
pub fn observe(vm: &mut Machine, site: &Site, operands: &[Tagged]) {
    use Opcode::*;
    let opcode = site.instruction.opcode;
    let class_of = |value: Tagged| value.as_cell().map(|cell| vm.space.class_of(cell));
    let is_usual = match (opcode, operands) {
        (GetByName, &[number]) if number.is_number() => {
            let entry = key_of(vm, site).and_then(|key| plan::load_entry(vm, vm.classes.number, key));
            entry.inspect(|&entry| vm.feedback.loads.insert(entry));
            // Only the stub knows numbers, so hot code must keep the way to it.
            site.note(seen::GENERAL);
            true
        }
        (GetByName | SetByName | SetOwnByName | DefineFieldByName, &[object, ..]) => {
            let class = class_of(object);
            key_of(vm, site).zip(class).is_some_and(|(key, class)| named(vm, site, class, key))
        }
        (TryGetGlobal | GetGlobal | TrySetGlobal | SetGlobal, _) => global(vm, site),
        (GetByValue | SetByValue, &[object, key, ..]) => {
            object.as_cell().is_some_and(|object| computed(vm, site, object, key, operands.get(2).copied()))
        }
        (SetOwnByIndex, &[object, _]) => is_dense_place(vm, object, site.instruction.immediates[0]),
        (SetOwnByValue, &[object, key, _]) => {
            key.as_int().is_some_and(|index| is_dense_place(vm, object, index as u32))
        }
        (InstanceOf, &[_, constructor]) => class_of(constructor).is_some_and(|class| {
            let Some(planned) = plan::instance_test(vm, class) else { return false };
            let entry =
                Entry { class: class.0, validity: planned.validity.unwrap_or_default(), ..Entry::default() };
            let is_new = site.entries().all(|old| old.class != class.0 || old.validity != entry.validity);
            remember(vm, site, entry, &vm.feedback.instance_tests);
            is_new
        }),
        (GetIterator, &[iterable]) => {
            let (class, old) = (class_of(iterable).unwrap_or_default().0, site.first.get());
            site.first.set(Entry { class, ..old });
            !site.has_run() || old.class == class
        }
        (In, &[key, object]) => {
            vm.space.as_object(object).is_some_and(|object| computed(vm, site, object, key, None))
        }
        (GetSuperByName, &[_, function]) => {
            let home = vm.space.as_function(function).map(|it| vm.space.reference(it, function::HOME));
            let class = home.filter(|home| !home.is_null()).map(|home| vm.space.class_of(home));
            key_of(vm, site).zip(class).is_some_and(|(key, class)| note_receiver(site, class, key))
        }
        (GetPrivate | SetPrivate | DefinePrivate | HasPrivate, &[object, .., environment]) => {
            let [level, slot] = site.instruction.immediates;
            let environment = Scopes::chain(&vm.space, environment.reference()).nth(level as usize);
            let name = environment
                .and_then(|it| vm.space.elements(it).get((environment::VARIABLES + slot) as usize));
            let name = name.and_then(|name| name.as_cell());
            name.zip(class_of(object)).is_some_and(|(name, class)| {
                vm.space.kind_of(name) != Kind::Symbol || note_receiver(site, class, name)
            })
        }
        (ThrowIfHoleWithName | ThrowIfNotObject | ThrowIfBadSuperCall, _) => false,
        (StrictEqual | StrictNotEqual, _) => false,
        _ => true,
    };
    if !is_usual {
        site.note_unusual();
    }
}

fn is_dense_place(vm: &Machine, array: Tagged, index: u32) -> bool {
    let array = array.as_cell().filter(|&array| vm.space.class_of(array) == vm.classes.array);
    array.is_some_and(|array| fits_densely(capacity(vm, array), index))
}

/// For an instruction that has no stub, and whose site only tells hot code what to expect.
fn note_receiver(site: &Site, class: Class, key: Ref) -> bool {
    let has_other_key = site.entries().any(|entry| entry.key != key);
    if has_other_key || !site.insert(Entry { class: class.0, key, ..Entry::default() }, |_| false) {
        site.note(seen::MANY);
    }
    true
}

/// The name in an instruction, unless it is an index.
pub fn key_of(vm: &mut Machine, site: &Site) -> Option<Ref> {
    let mut entry = site.first.get();
    if entry.key.is_null() {
        let text = vm.constant(site.method, site.instruction.ids[0]).ok()?.reference();
        entry.key = (vm.space.word(text, string::INFO) & string::INDEX == 0).then_some(text)?;
        site.first.set(entry);
    }
    Some(entry.key)
}

fn remember(vm: &Machine, site: &Site, entry: Entry, overflow: &Megamorphic) {
    let space = &vm.space;
    let identity = |class: Ref| {
        space.has_flag(Class(class), class::DICTIONARY).then(|| space.word(class, class::IDENTITY))
    };
    let is_stale = |old: Entry| identity(old.class).is_some() && identity(old.class) == identity(entry.class);
    let replaces_first = site.first.get().class == entry.class;
    if (replaces_first || !site.saw(seen::MANY)) && !site.insert(entry, is_stale) {
        site.note(seen::MANY);
    }
    if site.saw(seen::MANY) {
        overflow.insert(entry);
    }
}

fn entry(vm: &Machine, opcode: Opcode, class: Class, key: Ref) -> Option<(Entry, &Megamorphic)> {
    use Opcode::*;
    Some(match opcode {
        In | GetByName | GetByValue | TryGetGlobal | GetGlobal => {
            (plan::load_entry(vm, class, key)?, &vm.feedback.loads)
        }
        _ => (plan::store_entry(vm, class, key, opcode)?, &vm.feedback.stores),
    })
}

fn named(vm: &Machine, site: &Site, class: Class, key: Ref) -> bool {
    let opcode = site.instruction.opcode;
    let Some((entry, cache)) = entry(vm, opcode, class, key) else { return false };
    // An entry that was there did not serve: an accessor lacks its function, or a length is no integer.
    let holds = |old: Entry| old.validity.is_null() || vm.space.holds(Validity(old.validity));
    let is_new = !site.entries().any(|old| old.class == class.0 && holds(old));
    if matches!(opcode, Opcode::SetOwnByName | Opcode::DefineFieldByName) {
        // Definitions ignore the prototypes, so they cannot share the cache of assignments.
        return site.insert(entry, |_| false);
    }
    remember(vm, site, entry, cache);
    is_new || site.saw(seen::MANY)
}

fn global(vm: &mut Machine, site: &Site) -> bool {
    use Opcode::*;
    let (opcode, Some(key)) = (site.instruction.opcode, key_of(vm, site)) else { return false };
    if let Some(variable) =
        vm.global_cell(crate::Key::named(key)).filter(|_| matches!(opcode, TryGetGlobal | TrySetGlobal))
    {
        let is_constant = vm.space.word(variable.0, cell::FLAGS) & cell::CONSTANT != 0;
        let is_refused = is_constant && opcode == TrySetGlobal;
        let is_usable = !is_refused && !vm.space.tagged(variable.0, cell::VALUE).is_hole();
        if is_usable {
            site.first.set(Entry { key, how: how::CELL, target: variable.0, ..Entry::default() });
        }
        return is_usable;
    }
    let class = vm.space.class_of(vm.cell(Intrinsic::Global.object()));
    vm.space.find(class, key).is_some() && named(vm, site, class, key)
}

fn capacity(vm: &Machine, object: Ref) -> u32 {
    vm.space.length(vm.space.reference(object, object::ELEMENTS))
}

fn computed(vm: &Machine, site: &Site, object: Ref, key: Tagged, stored: Option<Tagged>) -> bool {
    let (space, class) = (&vm.space, vm.space.class_of(object));
    if let Some(name) = key.as_cell().filter(|&key| space.kind_of(key) <= Kind::Symbol) {
        site.note(seen::NAMED);
        if space.has_flag(class, class::DICTIONARY) && space.kind_of_class(class) == Kind::Ordinary {
            // The stub searches its table, and an entry would make it change its class at each addition.
            return true;
        }
        let is_text = space.kind_of(name) == Kind::String;
        let name = if is_text { space.interned(name) } else { name };
        let is_index = is_text && space.word(name, string::INFO) & string::INDEX != 0;
        let found = (!is_index).then(|| entry(vm, site.instruction.opcode, class, name)).flatten();
        return found.map(|(entry, cache)| cache.insert(entry)).is_some();
    }
    let Some(index) = key.as_number().and_then(|number| Tagged::number(number).as_int()) else {
        return false;
    };
    let (elements, latest) = (space.elements_of_class(class), site.first.get());
    if key.as_int().is_none() {
        let is_another = !latest.is_empty() && latest.class != class.0;
        site.note(seen::DOUBLE_INDEX | 1 << elements as u32 | if is_another { seen::MANY } else { 0 });
    }
    site.first.set(Entry {
        class: class.0,
        validity: if latest.class == class.0 { latest.validity } else { Ref::NULL },
        ..latest
    });
    if space.kind_of_class(class) == Kind::String {
        site.note(seen::CHARACTER);
        return stored.is_none() && (index as u32) < space.string_length(object);
    } else if elements.scalar().is_some() {
        let is_outside = index as u32 >= space.word(object, crate::layout::view::LENGTH);
        let is_double = stored.is_some_and(|value| value.as_int().is_none());
        site.note(if is_outside { seen::ABSENT } else { 0 } | if is_double { seen::DOUBLE_VALUE } else { 0 });
        return stored.is_none_or(Tagged::is_number);
    } else if !elements.is_list() || index < 0 {
        return false;
    }
    let (index, capacity) = (index as u32, capacity(vm, object));
    if index < capacity && !space.element(space.reference(object, object::ELEMENTS), index).is_hole() {
        return key.as_int().is_none();
    }
    let Some(validity) = plan::holes(vm, class, stored.is_some()) else { return false };
    site.note(seen::ABSENT);
    site.first.set(Entry { validity, ..site.first.get() });
    !site.saw(seen::MANY) && (stored.is_none() || fits_densely(capacity, index))
}
