//! Hidden classes, their transitions, and the slots that they lay out.
//!
//! Property number `i` of an object is in inline slot `i` if its class has that many, and otherwise in the
//! object's list of slots. So it is for a dictionary too, which code can therefore cache like any other object.

use super::Space;
use crate::layout::class::*;
use crate::layout::{CLASS, Elements, Kind, SLOT, Tagged, array, function, list, object, view};
use crate::object::Attributes;
use seaglass_heap::{Descriptor, Ref};

/// An object with more named properties becomes a dictionary.
const MAX_SHARED_PROPERTIES: u32 = 128;
/// How many objects of a new tree get the most inline slots, before it is settled how many they need.
const TRIAL_OBJECTS: u32 = 8;
const TRIAL_CAPACITY: u32 = 48;
/// What a tree gets whose first objects showed nothing, as when a constructor recurses before it stores.
const BLIND_CAPACITY: u32 = 2;

/// A hidden class. It is pinned, and lives while an object has it or something else keeps it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
#[repr(transparent)]
pub struct Class(pub Ref);

/// A named property of a class.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub index: u32,
    pub attributes: Attributes,
}

/// Where a slot is: at an offset in the object, or in its list of slots.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Place {
    Inline(u32),
    Outside(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Transition(Class, Change);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    /// Adds the key, or changes its attributes if it is there.
    Property(Ref, Attributes),
    /// To the prototype with this identity.
    Prototype(u32),
    Form {
        elements: Elements,
        flags: u32,
    },
    /// Takes these attributes from all properties.
    Restrict(Attributes),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RootKey {
    prototype: u32,
    kind: Kind,
    flags: u32,
    capacity: Option<u32>,
}

impl Space {
    #[inline]
    pub fn class_of(&self, cell: Ref) -> Class {
        Class(self.reference(cell, CLASS))
    }

    #[inline]
    pub fn set_class(&self, cell: Ref, class: Class) {
        self.initialize_reference(cell, CLASS, class.0);
    }

    #[inline]
    pub fn kind_of_class(&self, class: Class) -> Kind {
        Kind::from_byte(self.byte(class.0, KIND))
    }

    #[inline]
    pub fn kind_of(&self, cell: Ref) -> Kind {
        self.kind_of_class(self.class_of(cell))
    }

    #[inline]
    pub fn elements_of_class(&self, class: Class) -> Elements {
        Elements::from_byte(self.byte(class.0, ELEMENTS))
    }

    #[inline]
    pub fn flags_of_class(&self, class: Class) -> u32 {
        self.word(class.0, FLAGS)
    }

    /// Whether the class has any of these flags.
    #[inline]
    pub fn has_flag(&self, class: Class, flags: u32) -> bool {
        self.flags_of_class(class) & flags != 0
    }

    /// Changes the flags of a dictionary's class in place.
    pub fn change_flags(&self, class: Class, set: u32, clear: u32) {
        debug_assert!(self.has_flag(class, DICTIONARY));
        self.set_word(class.0, FLAGS, self.flags_of_class(class) & !clear | set);
    }

    /// An object, or null.
    #[inline]
    pub fn prototype_of_class(&self, class: Class) -> Ref {
        self.reference(class.0, PROTOTYPE)
    }

    /// How many slots are in use, or were until their property was deleted.
    #[inline]
    pub fn slot_count(&self, class: Class) -> u32 {
        self.word(class.0, COUNT)
    }

    #[inline]
    fn root_of(&self, class: Class) -> Ref {
        self.reference(class.0, ROOT)
    }

    #[inline]
    pub fn inline_capacity(&self, class: Class) -> u32 {
        self.word(self.root_of(class), CAPACITY)
    }

    /// The descriptor and the size of a new object of this class.
    #[inline]
    pub fn instance_layout(&self, class: Class) -> (Descriptor, u32) {
        let size = u32::from(self.byte(class.0, INLINE_START)) + SLOT * self.inline_capacity(class);
        (Descriptor(self.word(self.root_of(class), DESCRIPTOR)), size)
    }

    /// Whether [`Self::instance_layout`] is final. Until it is, it only shrinks.
    #[inline]
    pub fn is_settled(&self, class: Class) -> bool {
        self.word(self.root_of(class), PATIENCE) == 0
    }

    #[inline]
    fn table_of(&self, class: Class) -> super::table::Table<'_> {
        self.table(self.reference(class.0, TABLE))
    }

    /// Finds a named property by its interned string or symbol.
    #[inline]
    pub fn find(&self, class: Class, name: Ref) -> Option<Slot> {
        let table = self.table_of(class);
        let index = table.find(name, self.slot_count(class))?;
        Some(Slot { index, attributes: table.attributes(index) })
    }

    /// The named properties, oldest first.
    pub fn properties(&self, class: Class) -> impl Iterator<Item = (Ref, Slot)> {
        let table = self.table_of(class);
        let entry = move |index| (table.key(index), Slot { index, attributes: table.attributes(index) });
        (0..self.slot_count(class)).map(entry).filter(|(name, _)| name.is_object())
    }

    #[inline]
    pub fn place(&self, class: Class, index: u32) -> Place {
        match index.checked_sub(self.inline_capacity(class)) {
            None => Place::Inline(u32::from(self.byte(class.0, INLINE_START)) + SLOT * index),
            Some(outside) => Place::Outside(list::element(outside + 1)),
        }
    }

    /// The length of a list of slots that is made to hold this many, beside the hash.
    pub fn outside_length(slots: u32) -> u32 {
        (slots + 1).next_power_of_two().max(4)
    }

    /// Whether an object of this class may need a new list of slots for one more property.
    pub fn grows_at(&self, class: Class) -> bool {
        let outside = self.slot_count(class).checked_sub(self.inline_capacity(class));
        outside.is_some_and(|used| used == 0 || Self::outside_length(used) != Self::outside_length(used + 1))
    }

    #[inline]
    fn locate(&self, object: Ref, index: u32) -> (Ref, u32) {
        match self.place(self.class_of(object), index) {
            Place::Inline(offset) => (object, offset),
            Place::Outside(offset) => (self.reference(object, object::SLOTS), offset),
        }
    }

    #[inline]
    pub fn slot(&self, object: Ref, index: u32) -> Tagged {
        let (holder, offset) = self.locate(object, index);
        self.tagged(holder, offset)
    }

    #[inline]
    pub fn set_slot(&self, object: Ref, index: u32, value: Tagged) {
        let (holder, offset) = self.locate(object, index);
        self.set_tagged(holder, offset, value);
    }

    /// Makes sure that an object has room for this many named properties.
    #[inline]
    pub fn reserve_slots(&self, object: Ref, count: u32) {
        let outside = count.saturating_sub(self.inline_capacity(self.class_of(object)));
        let slots = self.reference(object, object::SLOTS);
        if outside == 0 || slots.is_object() && outside < self.length(slots) {
            return;
        }
        let length = Self::outside_length(outside);
        let grown =
            if slots.is_object() { self.resized_list(slots, length) } else { self.allocate_list(length) };
        if slots.is_i31() {
            self.set_element(grown, 0, Tagged::cell(slots));
        }
        self.set_reference(object, object::SLOTS, grown);
    }

    /// A number that stays with an object when it moves.
    pub fn identity_hash(&self, object: Ref) -> u32 {
        let slots = self.reference(object, object::SLOTS);
        let (holder, offset) =
            if slots.is_object() { (slots, list::ELEMENTS) } else { (object, object::SLOTS) };
        if self.reference(holder, offset).is_null() {
            let hash = self.next_serial().wrapping_mul(0x9e37_79b1);
            self.initialize_reference(holder, offset, Ref::from_i31(hash ^ hash >> 15));
        }
        self.reference(holder, offset).i31_unsigned()
    }

    /// An object with no elements, whose fields and slots are holes.
    #[inline]
    pub fn new_object(&self, class: Class) -> Ref {
        if !self.is_settled(class) {
            self.count_trial_object(self.root_of(class));
        }
        let (descriptor, size) = self.instance_layout(class);
        let object = self.allocate(descriptor, size);
        self.set_class(object, class);
        self.initialize_reference(object, object::ELEMENTS, self.empty_elements);
        object
    }

    /// The objects that exist keep their size. No slot that a class of the tree has moves.
    #[cold]
    fn count_trial_object(&self, root: Ref) {
        let patience = self.word(root, PATIENCE) - 1;
        self.set_word(root, PATIENCE, patience);
        if patience == 0 {
            let largest = self.word(root, LARGEST);
            self.set_capacity(root, if largest == 0 { BLIND_CAPACITY } else { largest.min(TRIAL_CAPACITY) });
        }
    }

    fn set_capacity(&self, root: Ref, capacity: u32) {
        let kind = self.kind_of_class(Class(root));
        let capacity = capacity.min(object::MAX_SLOTS - kind.fields());
        let (descriptor, start, capacity) = match kind {
            Kind::Array => (self.descriptors.array, array::SIZE, 0),
            Kind::Function | Kind::CallableProxy => (self.descriptors.function, function::SIZE, 0),
            _ if kind.is_view() => (self.descriptors.view, view::SIZE, 0),
            _ => (self.descriptors.object(kind.fields() + capacity), object::field(kind.fields()), capacity),
        };
        self.set_byte(root, INLINE_START, start as u8);
        self.set_word(root, CAPACITY, capacity);
        self.set_word(root, DESCRIPTOR, descriptor.0);
    }

    pub(super) fn new_root(&self, kind: Kind, prototype: Ref, flags: u32, capacity: u32) -> Class {
        let root = self.allocate_pinned(self.descriptors.class);
        let is_plain = !kind.is_exotic() || kind == Kind::Array;
        self.set_byte(root, KIND, kind as u8);
        self.set_byte(root, ELEMENTS, if is_plain { Elements::Dense } else { Elements::Sparse } as u8);
        self.set_word(root, FLAGS, flags);
        self.set_reference(root, PROTOTYPE, prototype);
        self.initialize_reference(root, ROOT, root);
        self.set_capacity(root, capacity);
        Class(root)
    }

    fn identity(&self, prototype: Ref) -> u32 {
        debug_assert!(prototype.is_null() || self.has_flag(self.class_of(prototype), WATCHED));
        if prototype.is_null() { 0 } else { self.word(self.class_of(prototype).0, IDENTITY) }
    }

    /// The class of objects that have no properties yet. `prototype` is null or watched. With no `capacity`,
    /// the first few objects show how many inline slots are needed.
    pub fn root_class(&self, kind: Kind, prototype: Ref, flags: u32, capacity: Option<u32>) -> Class {
        let key = RootKey { prototype: self.identity(prototype), kind, flags, capacity };
        *self.weak.roots.borrow_mut().entry(key).or_insert_with(|| {
            let root = self.new_root(kind, prototype, flags, capacity.unwrap_or(TRIAL_CAPACITY));
            if capacity.is_none() && self.inline_capacity(root) != 0 {
                self.set_word(root.0, PATIENCE, TRIAL_OBJECTS);
            }
            root
        })
    }

    /// A class that says all that `class` does.
    fn duplicate(&self, class: Class) -> Class {
        let copy = self.allocate_pinned(self.descriptors.class);
        for offset in [KIND, FLAGS, ROOT, COUNT] {
            self.set_word(copy, offset, self.word(class.0, offset));
        }
        for offset in [PROTOTYPE, TABLE] {
            self.set_reference(copy, offset, self.reference(class.0, offset));
        }
        Class(copy)
    }

    #[inline]
    fn transition(&self, class: Class, change: Change) -> Class {
        let known = self.weak.transitions.borrow().get(&Transition(class, change)).copied();
        known.unwrap_or_else(|| {
            let child = self.duplicate(class);
            self.initialize_reference(child.0, PARENT, class.0);
            self.apply(child, change, false);
            self.weak.transitions.borrow_mut().insert(Transition(class, change), child);
            child
        })
    }

    /// Changes a class that is new, or is a dictionary's, which alone `owns_table`.
    fn apply(&self, class: Class, change: Change, owns_table: bool) {
        let (mut table, count) = (self.table_of(class), self.slot_count(class));
        let own_table = || if owns_table { table } else { table.copy(count) };
        match change {
            Change::Property(name, attributes) => match table.find(name, count) {
                Some(index) => {
                    table = own_table();
                    table.set_attributes(index, attributes);
                }
                None => {
                    if !table.has_room_after(count) {
                        table = table.copy(count);
                    }
                    table.push(name, attributes);
                    self.set_word(class.0, COUNT, count + 1);
                    if !owns_table {
                        let root = self.root_of(class);
                        self.set_word(root, LARGEST, self.word(root, LARGEST).max(count + 1));
                    }
                }
            },
            Change::Restrict(taken) => {
                table = own_table();
                for index in (0..count).filter(|&index| !table.attributes(index).is_private()) {
                    table.set_attributes(index, table.attributes(index).without(taken));
                }
            }
            Change::Form { elements, flags } => {
                self.set_byte(class.0, ELEMENTS, elements as u8);
                self.set_word(class.0, FLAGS, flags);
            }
            Change::Prototype(_) => {}
        }
        self.set_reference(class.0, TABLE, table.cell);
    }

    /// The class that a shared one leads to by one more property, unless that takes a dictionary.
    #[inline]
    pub fn class_after(&self, class: Class, name: Ref, attributes: Attributes) -> Option<Class> {
        let is_shared = !self.has_flag(class, DICTIONARY) && self.slot_count(class) < MAX_SHARED_PROPERTIES;
        is_shared.then(|| self.transition(class, Change::Property(name, attributes)))
    }

    /// The shared class that differs from `class` only in its elements.
    pub fn class_with_elements(&self, class: Class, elements: Elements) -> Class {
        self.transition(class, Change::Form { elements, flags: self.flags_of_class(class) })
    }

    /// Gives an object a class of its own.
    pub fn make_dictionary(&self, object: Ref) -> Class {
        let class = self.class_of(object);
        if self.has_flag(class, DICTIONARY) {
            return class;
        }
        let own = self.duplicate(class);
        let root = self.root_of(class);
        self.set_word(own.0, CAPACITY, self.word(root, CAPACITY));
        self.set_word(own.0, DESCRIPTOR, self.word(root, DESCRIPTOR));
        self.initialize_reference(own.0, ROOT, own.0);
        self.set_word(own.0, FLAGS, self.flags_of_class(class) | DICTIONARY);
        self.set_word(own.0, IDENTITY, self.next_serial());
        self.set_reference(own.0, TABLE, self.table_of(class).copy(self.slot_count(class)).cell);
        self.set_class(object, own);
        own
    }

    /// The class of a dictionary, ready to change in a way that code which has `seen` it must notice.
    fn unobserved(&self, object: Ref, seen: u32) -> Class {
        let class = self.class_of(object);
        self.break_validity(class);
        self.initialize_reference(class.0, ENUMERATION, Ref::NULL);
        if !self.has_flag(class, seen) {
            return class;
        }
        let fresh = self.duplicate(class);
        for offset in [CAPACITY, DESCRIPTOR, IDENTITY, DELETED] {
            self.set_word(fresh.0, offset, self.word(class.0, offset));
        }
        self.initialize_reference(fresh.0, ROOT, fresh.0);
        self.change_flags(fresh, 0, SEEN_PRESENT | SEEN_ABSENT);
        self.set_class(object, fresh);
        fresh
    }

    /// Makes any change but an addition.
    fn change(&self, object: Ref, change: impl FnOnce(Class) -> Change) -> Class {
        let mut class = self.class_of(object);
        if self.has_flag(class, DICTIONARY) {
            class = self.unobserved(object, SEEN_PRESENT | SEEN_ABSENT);
            self.change_flags(class, 0, PRISTINE);
            self.apply(class, change(class), true);
        } else {
            class = self.transition(class, change(class));
            self.set_class(object, class);
        }
        class
    }

    /// Adds a named property that the object does not have.
    pub fn add_property(&self, object: Ref, name: Ref, value: Tagged, attributes: Attributes) {
        let class = self.class_after(self.class_of(object), name, attributes).unwrap_or_else(|| {
            let class = self.make_dictionary(object);
            let count = self.slot_count(class);
            if !self.table_of(class).has_room_after(count) && self.word(class.0, DELETED) > count / 4 {
                self.compact(object);
            }
            let class = self.unobserved(object, SEEN_ABSENT);
            self.apply(class, Change::Property(name, attributes), true);
            class
        });
        let count = self.slot_count(class);
        self.reserve_slots(object, count);
        self.set_class(object, class);
        self.set_slot(object, count - 1, value);
    }

    /// Closes the gaps that deleted properties have left in a dictionary.
    fn compact(&self, object: Ref) {
        let class = self.unobserved(object, SEEN_PRESENT | SEEN_ABSENT);
        let count = self.slot_count(class) - self.word(class.0, DELETED);
        let table = self.new_table(count + count / 2 + 1);
        for (index, (name, slot)) in (0..).zip(self.properties(class)) {
            let value = self.slot(object, slot.index);
            self.set_slot(object, slot.index, Tagged::HOLE);
            self.set_slot(object, index, value);
            table.push(name, slot.attributes);
        }
        self.set_reference(class.0, TABLE, table.cell);
        self.set_word(class.0, COUNT, count);
        self.set_word(class.0, DELETED, 0);
    }

    pub fn delete_property(&self, object: Ref, index: u32) {
        self.set_slot(object, index, Tagged::HOLE);
        let class = self.class_of(object);
        let parent = Class(self.reference(class.0, PARENT));
        if !parent.0.is_null() && self.slot_count(parent) == index && self.slot_count(class) == index + 1 {
            return self.set_class(object, parent);
        }
        self.make_dictionary(object);
        let class = self.unobserved(object, SEEN_PRESENT | SEEN_ABSENT);
        self.change_flags(class, 0, PRISTINE);
        self.table_of(class).delete(index);
        self.set_word(class.0, DELETED, self.word(class.0, DELETED) + 1);
    }

    pub fn change_attributes(&self, object: Ref, name: Ref, attributes: Attributes) {
        self.change(object, |_| Change::Property(name, attributes));
    }

    /// Records something of a dictionary's property that the program cannot see.
    pub fn note(&self, class: Class, slot: Slot, note: Attributes) {
        self.table_of(class).set_attributes(slot.index, slot.attributes | note);
    }

    /// Takes attributes from all named properties but private ones.
    pub fn restrict_properties(&self, object: Ref, taken: Attributes) {
        self.change(object, |_| Change::Restrict(taken));
    }

    /// Changes the kind of an object's elements, and sets and clears flags.
    pub fn change_form(&self, object: Ref, elements: Option<Elements>, set: u32, clear: u32) {
        self.change(object, |class| Change::Form {
            elements: elements.unwrap_or(self.elements_of_class(class)),
            flags: self.flags_of_class(class) & !clear | set,
        });
    }

    /// `prototype` is null or watched.
    pub fn change_prototype(&self, object: Ref, prototype: Ref) {
        let class = self.change(object, |_| Change::Prototype(self.identity(prototype)));
        self.set_reference(class.0, PROTOTYPE, prototype);
    }
}
