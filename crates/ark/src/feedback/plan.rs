//! Plans: what an access does for every object of a class, found without running any guest code.
//!
//! A plan that depends on prototypes has their validity. One that depends on a dictionary marks its class as seen, so
//! that the object gets another class when the answer changes.

use super::{Entry, how};
use crate::decode::Opcode;
use crate::layout::class::{CLASS_PART, DICTIONARY, FIXED_LENGTH, LAZY, NOT_EXTENSIBLE, SEEN_ABSENT, SEEN_PRESENT, WATCHED};
use crate::layout::{Elements, Kind, Tagged, accessor, array, function, object, string, view};
use crate::prelude::{Attributes, Intrinsic, Machine};
use crate::space::{Class, Place, Slot};
use seaglass_heap::Ref;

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

/// Where a property is.
#[derive(Clone, Copy)]
enum Found {
    Own(Slot),
    /// In the prototype of this class.
    Inherited(Class, Slot),
    Absent,
}

/// Whether a class tells what its objects have under a key.
fn tells(vm: &Machine, class: Class, key: Ref) -> bool {
    let (kind, names) = (vm.space.kind_of_class(class), &vm.names);
    let is_length = key == names.length.name();
    let is_lazy = vm.space.has_flag(class, LAZY) && (is_length || key == names.name.name() || key == names.prototype.name());
    let is_computed = is_length && matches!(kind, Kind::String | Kind::StringObject | Kind::Array);
    !(kind.is_object() && kind.intercepts() || is_lazy || is_computed)
}

fn find_own(vm: &Machine, class: Class, key: Ref) -> Option<Slot> {
    let slot = vm.space.find(class, key);
    if vm.space.has_flag(class, DICTIONARY) {
        vm.space.change_flags(class, if slot.is_some() { SEEN_PRESENT } else { SEEN_ABSENT }, 0);
    }
    slot
}

fn find(vm: &Machine, class: Class, key: Ref) -> Option<Planned<Found>> {
    let space = &vm.space;
    tells(vm, class, key).then_some(())?;
    if let Some(slot) = find_own(vm, class, key) {
        return Some(Planned { action: Found::Own(slot), validity: None });
    }
    let (mut below, first) = (class, space.prototype_of_class(class));
    if first.is_null() && !space.kind_of_class(class).is_object() {
        return None;
    }
    let found = loop {
        let holder = space.prototype_of_class(below);
        if holder.is_null() {
            break Found::Absent;
        }
        let above = space.class_of(holder);
        (space.has_flag(above, WATCHED) && tells(vm, above, key)).then_some(())?;
        match space.find(above, key) {
            Some(slot) => break Found::Inherited(below, slot),
            None => below = above,
        }
    };
    Some(Planned { action: found, validity: space.validity(first).map(|validity| validity.0) })
}

/// One of the functions of an accessor that a watched object has.
fn accessor_function(vm: &Machine, holder: Ref, slot: Slot, which: u32) -> Option<Tagged> {
    let function = vm.space.element(vm.space.slot(holder, slot.index).reference(), which);
    vm.space.as_function(function).map(|_| function)
}

fn load_from_watched(vm: &Machine, holder: Ref, slot: Slot) -> Option<Load> {
    Some(if slot.attributes.is_accessor() {
        Load::Getter(accessor_function(vm, holder, slot, accessor::GETTER)?)
    } else if slot.attributes.varies() {
        Load::Inherited(holder, vm.space.place(vm.space.class_of(holder), slot.index))
    } else {
        Load::Constant(vm.space.slot(holder, slot.index))
    })
}

pub fn load(vm: &Machine, class: Class, key: Ref) -> Option<Planned<Load>> {
    let (space, kind) = (&vm.space, vm.space.kind_of_class(class));
    if key == vm.names.length.name() && matches!(kind, Kind::Array | Kind::String) {
        let action = if kind == Kind::Array { Load::ArrayLength } else { Load::FixedLength(string::LENGTH) };
        return Some(Planned { action, validity: None });
    }
    let Planned { action: found, validity } = find(vm, class, key)?;
    let action = match found {
        Found::Own(slot) => (!slot.attributes.is_accessor()).then(|| Load::Own(space.place(class, slot.index)))?,
        Found::Inherited(below, slot) => match load_from_watched(vm, space.prototype_of_class(below), slot)? {
            Load::Getter(getter) if kind == Kind::TypedArray && is_view_length(vm, getter) => Load::FixedLength(view::LENGTH),
            load => load,
        },
        Found::Absent => Load::Constant(Tagged::UNDEFINED),
    };
    Some(Planned { action, validity })
}

fn is_view_length(vm: &Machine, getter: Tagged) -> bool {
    let name = vm.native_name(vm.space.word(getter.reference(), function::METHOD));
    name.is_some_and(|(owner, name)| owner.contains("TypedArray") && name == "length")
}

/// The plan for one watched object, which needs no check of its class.
pub fn watched_load(vm: &Machine, holder: Ref, key: Ref) -> Option<Planned<Load>> {
    let class = vm.space.class_of(holder);
    (vm.space.has_flag(class, WATCHED) && tells(vm, class, key)).then_some(())?;
    let slot = vm.space.find(class, key).filter(|slot| !slot.attributes.varies())?;
    Some(Planned { action: load_from_watched(vm, holder, slot)?, validity: Some(vm.space.validity(holder)?.0) })
}

pub fn store(vm: &Machine, class: Class, key: Ref, opcode: Opcode) -> Option<Planned<Store>> {
    let (space, kind) = (&vm.space, vm.space.kind_of_class(class));
    let defines = matches!(opcode, Opcode::SetOwnByName | Opcode::DefineFieldByName);
    let is_special = kind == Kind::Function && key == vm.names.prototype.name() || kind == Kind::TypedArray;
    if !kind.is_object() || is_special || space.has_flag(class, LAZY) || defines && space.has_flag(class, CLASS_PART) {
        return None;
    }
    let Planned { action: found, validity } = find(vm, class, key)?;
    let action = match found {
        Found::Own(Slot { index, attributes }) => {
            let is_plain = if defines { attributes == Attributes::ALL } else { attributes.is_writable() && !attributes.is_accessor() };
            let is_unwatched = !space.has_flag(class, WATCHED) || attributes.varies();
            (is_plain && is_unwatched).then(|| Store::Own(space.place(class, index)))?
        }
        Found::Inherited(below, slot) if !defines && slot.attributes.is_accessor() => {
            Store::Setter(accessor_function(vm, space.prototype_of_class(below), slot, accessor::SETTER)?)
        }
        Found::Inherited(_, slot) if !defines && !slot.attributes.is_writable() => return None,
        _ if space.has_flag(class, NOT_EXTENSIBLE | DICTIONARY) => return None,
        _ => {
            let to = space.class_after(class, key, Attributes::ALL)?;
            Store::Add { to, place: space.place(to, space.slot_count(class)), grows: space.grows_at(class) }
        }
    };
    Some(Planned { action, validity: validity.filter(|_| !defines) })
}

/// The promise that an element which is missing is not inherited either, and for a store that it can be added.
pub fn holes(vm: &Machine, class: Class, is_store: bool) -> Option<Ref> {
    let (space, elements) = (&vm.space, vm.space.elements_of_class(class));
    let can_add = elements == Elements::Dense && !space.has_flag(class, FIXED_LENGTH | NOT_EXTENSIBLE);
    (elements.is_list() && (can_add || !is_store)).then_some(())?;
    let mut holder = space.prototype_of_class(class);
    while !holder.is_null() {
        let above = space.class_of(holder);
        let is_plain = !space.kind_of_class(above).is_exotic() || space.kind_of_class(above) == Kind::Array;
        (is_plain && space.reference(holder, object::ELEMENTS) == space.empty_elements).then_some(())?;
        holder = space.prototype_of_class(above);
    }
    if space.has_flag(class, DICTIONARY) {
        space.change_flags(class, SEEN_ABSENT, 0);
    }
    // With no prototype, any validity will do.
    let first = Some(space.prototype_of_class(class)).filter(|first| !first.is_null());
    Some(space.validity(first.unwrap_or(vm.cell(Intrinsic::ObjectPrototype.object())))?.0)
}

/// Whether `instanceof` on the functions of a class is the ordinary one.
pub fn instance_test(vm: &Machine, class: Class) -> Option<Planned<()>> {
    let Planned { action, validity } = find(vm, class, vm.symbols.has_instance.name())?;
    let library = vm.cell(Intrinsic::FunctionPrototype.object());
    let is_ordinary = matches!(action, Found::Inherited(below, _) if vm.space.prototype_of_class(below) == library);
    (is_ordinary && vm.space.kind_of_class(class) == Kind::Function).then_some(Planned { action: (), validity })
}

fn how_to_reach(place: Place) -> u32 {
    match place {
        Place::Inline(offset) => offset << how::OFFSET,
        Place::Outside(offset) => offset << how::OFFSET | how::OUTSIDE,
    }
}

/// The entry that leads to a property, which may be an accessor. It holds no constant, as that could move.
fn entry_for(vm: &Machine, class: Class, key: Ref) -> Option<Entry> {
    let (space, Planned { action, validity }) = (&vm.space, find(vm, class, key)?);
    let reach = |holder: Class, slot: Slot| {
        let is_near = slot.index < 1 << 20;
        is_near.then(|| how_to_reach(space.place(holder, slot.index)) | if slot.attributes.is_accessor() { how::ACCESSOR } else { 0 })
    };
    let (how, target) = match action {
        Found::Own(slot) => (reach(class, slot)?, Ref::NULL),
        Found::Inherited(below, slot) => (reach(space.class_of(space.prototype_of_class(below)), slot)? | how::INHERITED, below.0),
        Found::Absent => (how::ABSENT, Ref::NULL),
    };
    Some(Entry { class: class.0, key, how, target, validity: validity.unwrap_or_default() })
}

pub fn load_entry(vm: &Machine, class: Class, key: Ref) -> Option<Entry> {
    let planned = (key == vm.names.length.name()).then(|| load(vm, class, key)).flatten();
    let (offset, validity) = match planned {
        Some(Planned { action: Load::ArrayLength, validity }) => (array::LENGTH, validity),
        Some(Planned { action: Load::FixedLength(offset), validity }) => (offset, validity),
        _ => return entry_for(vm, class, key),
    };
    let how = offset << how::OFFSET | how::LENGTH;
    Some(Entry { class: class.0, key, how, target: Ref::NULL, validity: validity.unwrap_or_default() })
}

pub fn store_entry(vm: &Machine, class: Class, key: Ref, opcode: Opcode) -> Option<Entry> {
    let Planned { action, validity } = store(vm, class, key, opcode)?;
    let Store::Add { to, place, grows } = action else { return entry_for(vm, class, key) };
    let how = how_to_reach(place) | how::ADDS | if grows { how::GROWS } else { 0 };
    Some(Entry { class: class.0, key, how, target: to.0, validity: validity.unwrap_or_default() })
}
