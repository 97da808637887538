//! What an access by name does for every object of a class, so that code can cache it.
//!
//! A plan is good while the receiver has the class and the plan's validity, if it has one, holds. Making a plan
//! runs nothing and collects nothing. The cells in it are raw.

use crate::layout::accessor;
use crate::layout::class::{DICTIONARY, LAZY, NOT_EXTENSIBLE, SEEN_ABSENT, SEEN_PRESENT, WATCHED};
use crate::prelude::*;
use crate::space::{Place, Slot, Validity};
use seaglass_heap::Ref;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LoadPlan {
    Own(Place),
    /// The slot holds the list of an accessor, whose getter may be undefined.
    OwnAccessor(Place),
    ArrayLength,
    StringLength,
    Constant {
        value: Tagged,
        validity: Validity,
    },
    /// A slot of a watched object, whose value changes.
    Inherited {
        holder: Ref,
        place: Place,
        validity: Validity,
    },
    Getter {
        getter: Tagged,
        validity: Validity,
    },
    Absent {
        validity: Option<Validity>,
    },
    Uncacheable,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StorePlan {
    Own(Place),
    /// If it `grows`, the list of slots may be too short; see [`crate::space::Space::reserve_slots`].
    Add {
        to: Class,
        place: Place,
        grows: bool,
        validity: Option<Validity>,
    },
    Setter {
        setter: Tagged,
        validity: Validity,
    },
    Uncacheable,
}

enum Inheritance {
    From(Ref, Slot),
    Nothing,
    Unknown,
}

impl Machine {
    /// Whether a class says all that there is to know about a key.
    fn is_plannable(&self, class: Class, key: Key) -> bool {
        let kind = self.space.kind_of_class(class);
        let intercepts = kind.is_object() && kind.intercepts();
        let is_element = key.as_index().is_some() || kind == Kind::TypedArray && self.is_numeric_key(key);
        !(intercepts || is_element || self.is_implied(class, key))
    }

    /// Finds a key in a class, and makes a dictionary change its class before the answer would change.
    fn observe(&self, class: Class, key: Key) -> Option<Slot> {
        let slot = self.space.find(class, key.name());
        if self.space.has_flag(class, DICTIONARY) {
            self.space.change_flags(class, if slot.is_some() { SEEN_PRESENT } else { SEEN_ABSENT }, 0);
        }
        slot
    }

    fn inheritance(&self, mut watched: Ref, key: Key) -> Inheritance {
        while !watched.is_null() {
            let class = self.space.class_of(watched);
            if !self.is_plannable(class, key) {
                return Inheritance::Unknown;
            }
            if let Some(slot) = self.space.find(class, key.name()) {
                return Inheritance::From(watched, slot);
            }
            watched = self.space.prototype_of_class(class);
        }
        Inheritance::Nothing
    }

    pub fn plan_load(&self, class: Class, key: Key) -> LoadPlan {
        match self.space.kind_of_class(class) {
            Kind::Array if key == self.names.length => LoadPlan::ArrayLength,
            Kind::String if key == self.names.length => LoadPlan::StringLength,
            _ if !self.is_plannable(class, key) => LoadPlan::Uncacheable,
            _ => match self.observe(class, key) {
                Some(slot) if slot.attributes.is_accessor() => {
                    LoadPlan::OwnAccessor(self.space.place(class, slot.index))
                }
                Some(slot) => LoadPlan::Own(self.space.place(class, slot.index)),
                None => self.plan_known(self.space.prototype_of_class(class), key),
            },
        }
    }

    /// A load from one object, or from null, that needs no check of its class.
    pub fn plan_known(&self, object: Ref, key: Key) -> LoadPlan {
        if !object.is_null() && !self.space.has_flag(self.space.class_of(object), WATCHED) {
            return LoadPlan::Uncacheable;
        }
        let (holder, slot, validity) = match (self.inheritance(object, key), self.space.validity(object)) {
            (Inheritance::From(holder, slot), Some(validity)) => (holder, slot, validity),
            (Inheritance::Nothing, validity) => return LoadPlan::Absent { validity },
            _ => return LoadPlan::Uncacheable,
        };
        let (class, value) = (self.space.class_of(holder), self.space.slot(holder, slot.index));
        if slot.attributes.is_accessor() {
            return match self.space.element(value.reference(), accessor::GETTER) {
                Tagged::UNDEFINED => LoadPlan::Constant { value: Tagged::UNDEFINED, validity },
                getter => LoadPlan::Getter { getter, validity },
            };
        }
        if slot.attributes.has(Attributes::CHANGING) {
            return LoadPlan::Inherited { holder, place: self.space.place(class, slot.index), validity };
        }
        self.space.note(class, slot, Attributes::ASSUMED);
        LoadPlan::Constant { value, validity }
    }

    /// An assignment.
    pub fn plan_store(&self, class: Class, key: Key) -> StorePlan {
        self.plan_write(class, key, false)
    }

    /// The definition of a field, which no prototype has a say in.
    pub fn plan_define(&self, class: Class, key: Key) -> StorePlan {
        self.plan_write(class, key, true)
    }

    fn plan_write(&self, class: Class, key: Key, is_definition: bool) -> StorePlan {
        let kind = self.space.kind_of_class(class);
        let resets_instances = kind == Kind::Function && key == self.names.prototype;
        if !kind.is_object() || resets_instances || !self.is_plannable(class, key) {
            return StorePlan::Uncacheable;
        }
        if let Some(Slot { index, attributes }) = self.space.find(class, key.name()) {
            let is_plain =
                attributes.is_writable() && (!is_definition || attributes.visible() == Attributes::ALL);
            if !is_plain || self.space.has_flag(class, WATCHED) && !attributes.has(Attributes::CHANGING) {
                return StorePlan::Uncacheable;
            }
            self.observe(class, key);
            return StorePlan::Own(self.space.place(class, index));
        }
        let prototype = if is_definition { Ref::NULL } else { self.space.prototype_of_class(class) };
        let validity = self.space.validity(prototype);
        match (self.inheritance(prototype, key), validity) {
            (Inheritance::From(holder, slot), Some(validity)) if slot.attributes.is_accessor() => {
                self.observe(class, key);
                match self.space.element(self.space.slot(holder, slot.index).reference(), accessor::SETTER) {
                    Tagged::UNDEFINED => StorePlan::Uncacheable,
                    setter => StorePlan::Setter { setter, validity },
                }
            }
            (Inheritance::From(_, slot), _) if !slot.attributes.is_writable() => StorePlan::Uncacheable,
            (Inheritance::Unknown, _) => StorePlan::Uncacheable,
            _ if self.space.has_flag(class, NOT_EXTENSIBLE | LAZY) => StorePlan::Uncacheable,
            _ => self.plan_addition(class, key, Attributes::ALL, validity),
        }
    }

    /// The definition of a private field.
    pub fn plan_private(&self, class: Class, name: Key) -> StorePlan {
        let is_plain = self.space.kind_of_class(class).is_object() && !self.space.has_flag(class, LAZY);
        if !is_plain || self.space.find(class, name.name()).is_some() {
            return StorePlan::Uncacheable;
        }
        self.plan_addition(class, name, Attributes::PRIVATE | Attributes::WRITABLE, None)
    }

    fn plan_addition(
        &self,
        class: Class,
        key: Key,
        attributes: Attributes,
        validity: Option<Validity>,
    ) -> StorePlan {
        self.space.class_after(class, key.name(), attributes).map_or(StorePlan::Uncacheable, |to| {
            let place = self.space.place(class, self.space.slot_count(class));
            StorePlan::Add { to, place, grows: self.space.grows_at(class), validity }
        })
    }

    /// While it holds, no prototype of this class's objects has an indexed property.
    pub fn plan_holes(&self, class: Class) -> Option<Validity> {
        self.space.validity(self.space.prototype_of_class(class)).filter(|_| self.are_holes_absent(class))
    }
}
