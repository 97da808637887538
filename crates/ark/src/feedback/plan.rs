//! The machine's plans for accesses, in the forms that caches and hot code take them in.

use super::{Entry, how};
use crate::decode::Opcode;
use crate::layout::class::{CLASS_PART, DICTIONARY, FIXED_LENGTH, NOT_EXTENSIBLE, SEEN_ABSENT, SEEN_PRESENT};
use crate::layout::{Elements, Kind, Tagged, array, function, string, view};
use crate::object::{LoadPlan, StorePlan};
use crate::prelude::{Intrinsic, Key, Machine};
use crate::space::{Class, Place, Slot};
use seaglass_heap::Ref;

/// The largest index of a slot whose offset fits in an entry.
const MAX_SLOT: u32 = 1 << 20;

/// An action that is right while a validity holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Planned<T> {
    pub action: T,
    pub validity: Option<Ref>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    Own(Place),
    Inherited(Ref, Place),
    Constant(Tagged),
    Getter(Tagged),
    ArrayLength,
    /// At this offset.
    FixedLength(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Store {
    Own(Place),
    Add { to: Class, place: Place, grows: bool },
    Setter(Tagged),
}

fn planned_load(plan: LoadPlan) -> Option<Planned<Load>> {
    let (action, validity) = match plan {
        LoadPlan::Own(place) => (Load::Own(place), None),
        LoadPlan::ArrayLength => (Load::ArrayLength, None),
        LoadPlan::StringLength => (Load::FixedLength(string::LENGTH), None),
        LoadPlan::Constant { value, validity } => (Load::Constant(value), Some(validity)),
        LoadPlan::Inherited { holder, place, validity } => (Load::Inherited(holder, place), Some(validity)),
        LoadPlan::Getter { getter, validity } => (Load::Getter(getter), Some(validity)),
        LoadPlan::Absent { validity } => (Load::Constant(Tagged::UNDEFINED), validity),
        LoadPlan::OwnAccessor(_) | LoadPlan::Uncacheable => return None,
    };
    Some(Planned { action, validity: validity.map(|validity| validity.0) })
}

pub fn load(vm: &Machine, class: Class, key: Ref) -> Option<Planned<Load>> {
    let mut planned = planned_load(vm.plan_load(class, Key::named(key)))?;
    if let Load::Getter(getter) = planned.action
        && vm.space.kind_of_class(class) == Kind::TypedArray
        && let Some((owner, "length")) = vm.native_name(vm.space.word(getter.reference(), function::METHOD))
        && owner.contains("TypedArray")
    {
        planned.action = Load::FixedLength(view::LENGTH);
    }
    Some(planned)
}

/// Where the objects of a class have an accessor of their own.
pub fn own_accessor(vm: &Machine, class: Class, key: Ref) -> Option<Place> {
    if let LoadPlan::OwnAccessor(place) = vm.plan_load(class, Key::named(key)) { Some(place) } else { None }
}

/// The plan for `super.key`, given the class of the home object.
pub fn super_load(vm: &Machine, home: Class, key: Ref) -> Option<Planned<Load>> {
    if vm.space.has_flag(home, DICTIONARY) {
        vm.space.change_flags(home, SEEN_PRESENT, 0);
    }
    let base = Some(vm.space.prototype_of_class(home)).filter(|base| !base.is_null())?;
    watched_load(vm, base, key)
}

/// The plan for a read of a private field, or for the test whether it is there.
pub fn private_load(vm: &Machine, class: Class, name: Ref, is_test: bool) -> Option<Planned<Load>> {
    vm.space.kind_of_class(class).is_object().then_some(())?;
    let action = match vm.plan_load(class, Key::named(name)) {
        LoadPlan::Own(_) if is_test => Load::Constant(Tagged::TRUE),
        LoadPlan::Absent { .. } if is_test => Load::Constant(Tagged::FALSE),
        LoadPlan::Own(place) => Load::Own(place),
        _ => return None,
    };
    Some(Planned { action, validity: None })
}

/// The plan for one watched object, which needs no check of its class.
pub fn watched_load(vm: &Machine, holder: Ref, key: Ref) -> Option<Planned<Load>> {
    planned_load(vm.plan_known(holder, Key::named(key)))
}

pub fn store(vm: &Machine, class: Class, key: Ref, opcode: Opcode) -> Option<Planned<Store>> {
    let plan = match opcode {
        Opcode::DefinePrivate => vm.plan_private(class, Key::named(key)),
        Opcode::SetPrivate => match private_load(vm, class, key, false)?.action {
            Load::Own(place) => StorePlan::Own(place),
            _ => return None,
        },
        Opcode::SetOwnByName if vm.space.has_flag(class, CLASS_PART) => return None,
        Opcode::SetOwnByName | Opcode::DefineFieldByName => vm.plan_define(class, Key::named(key)),
        _ => vm.plan_store(class, Key::named(key)),
    };
    let (action, validity) = match plan {
        StorePlan::Own(place) => (Store::Own(place), None),
        StorePlan::Add { to, place, grows, validity } => (Store::Add { to, place, grows }, validity),
        StorePlan::Setter { setter, validity } => (Store::Setter(setter), Some(validity)),
        StorePlan::Uncacheable => return None,
    };
    Some(Planned { action, validity: validity.map(|validity| validity.0) })
}

/// The promise that an element which is missing is not inherited either, and for a store that it can be added.
pub fn holes(vm: &Machine, class: Class, is_store: bool) -> Option<Ref> {
    let (space, elements) = (&vm.space, vm.space.elements_of_class(class));
    let can_add = elements == Elements::Dense && !space.has_flag(class, FIXED_LENGTH | NOT_EXTENSIBLE);
    (elements.is_list() && (can_add || !is_store)).then_some(())?;
    if space.has_flag(class, DICTIONARY) {
        space.change_flags(class, SEEN_ABSENT, 0);
    }
    // With no prototype, any validity will do.
    let is_alone = space.prototype_of_class(class).is_null();
    let any = || space.validity(vm.cell(Intrinsic::ObjectPrototype.object()));
    Some(if is_alone { any() } else { vm.plan_holes(class) }?.0)
}

/// The slot of an inherited property, and the class whose prototype has it.
fn inherited(vm: &Machine, class: Class, key: Ref) -> Option<(Class, Slot)> {
    let above = |&class: &Class| {
        Some(vm.space.prototype_of_class(class))
            .filter(|holder| !holder.is_null())
            .map(|it| vm.space.class_of(it))
    };
    std::iter::successors(Some(class), above)
        .find_map(|below| Some((below, vm.space.find(above(&below)?, key)?)))
}

/// Whether `instanceof` on the functions of a class is the ordinary one.
pub fn instance_test(vm: &Machine, class: Class) -> Option<Planned<()>> {
    let key = vm.symbols.has_instance.name();
    let Planned { action: Load::Constant(_), validity } = load(vm, class, key)? else { return None };
    let holder = vm.space.prototype_of_class(inherited(vm, class, key)?.0);
    let is_ordinary = holder == vm.cell(Intrinsic::FunctionPrototype.object());
    (is_ordinary && vm.space.kind_of_class(class) == Kind::Function)
        .then_some(Planned { action: (), validity })
}

fn how_to_reach(place: Place) -> u32 {
    match place {
        Place::Inline(offset) => offset << how::OFFSET,
        Place::Outside(offset) => offset << how::OFFSET | how::OUTSIDE,
    }
}

/// The entry that leads to a property, which may be an accessor. It holds no constant, as that could move.
fn entry_for(vm: &Machine, class: Class, key: Ref, validity: Option<Ref>) -> Option<Entry> {
    let space = &vm.space;
    let reach = |holder: Class, slot: Slot| {
        let accessor = if slot.attributes.is_accessor() { how::ACCESSOR } else { 0 };
        (slot.index < MAX_SLOT).then(|| how_to_reach(space.place(holder, slot.index)) | accessor)
    };
    let (how, target) = match space.find(class, key) {
        Some(slot) => (reach(class, slot)?, Ref::NULL),
        None => match inherited(vm, class, key) {
            Some((below, slot)) => {
                (reach(space.class_of(space.prototype_of_class(below)), slot)? | how::INHERITED, below.0)
            }
            None => (how::ABSENT, Ref::NULL),
        },
    };
    Some(Entry { class: class.0, key, how, target, validity: validity.unwrap_or_default() })
}

pub fn load_entry(vm: &Machine, class: Class, key: Ref) -> Option<Entry> {
    let Some(Planned { action, validity }) = load(vm, class, key) else {
        return own_accessor(vm, class, key).and_then(|_| entry_for(vm, class, key, None));
    };
    let offset = match action {
        Load::ArrayLength => array::LENGTH,
        Load::FixedLength(offset) => offset,
        _ => return entry_for(vm, class, key, validity),
    };
    let how = offset << how::OFFSET | how::LENGTH;
    Some(Entry { class: class.0, key, how, target: Ref::NULL, validity: validity.unwrap_or_default() })
}

pub fn store_entry(vm: &Machine, class: Class, key: Ref, opcode: Opcode) -> Option<Entry> {
    let Planned { action, validity } = store(vm, class, key, opcode)?;
    let Store::Add { to, place, grows } = action else { return entry_for(vm, class, key, validity) };
    let how = how_to_reach(place) | how::ADDS | if grows { how::GROWS } else { 0 };
    Some(Entry { class: class.0, key, how, target: to.0, validity: validity.unwrap_or_default() })
}
