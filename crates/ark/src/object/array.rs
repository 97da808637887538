//! Arrays: their length, and quick access for the library.

use super::elements::MAX_DENSE;
use crate::layout::class::{FIXED_LENGTH, NOT_EXTENSIBLE};
use crate::layout::{Elements, array, object};
use crate::prelude::*;
use seaglass_heap::Ref;

/// A new array that is longer gets room for its elements only as they come.
const MAX_PREALLOCATED: u32 = 1 << 25;

impl Machine {
    /// An array that takes over a list.
    #[inline]
    pub fn array_from_list(&self, list: Ref, length: u32) -> Object {
        let array = self.space.allocate(self.space.descriptors.array, array::SIZE);
        self.space.set_class(array, self.classes.array);
        self.space.initialize_reference(array, object::ELEMENTS, list);
        self.space.set_word(array, array::LENGTH, length);
        self.hold(array)
    }

    #[inline]
    pub fn new_array(&self, values: &[Value]) -> Object {
        let list = match values {
            [] => self.space.empty_elements,
            _ => self.space.list_of(values.iter().map(|&value| self.raw(value))),
        };
        self.array_from_list(list, values.len() as u32)
    }

    /// An array of holes.
    pub fn new_array_of_length(&self, length: u32) -> Object {
        let has_room = (1..=MAX_PREALLOCATED).contains(&length) && u64::from(length) * 16 <= self.max_heap;
        self.array_from_list(
            if has_room { self.space.allocate_list(length) } else { self.space.empty_elements },
            length,
        )
    }

    #[inline]
    pub fn array_length(&self, array: Object) -> u32 {
        self.space.word(self.cell(array), array::LENGTH)
    }

    /// The length of an array on which the other `dense_` methods may work. It takes new elements, its list
    /// covers its length, and a hole in that means that no prototype has the property either.
    #[inline]
    pub fn dense_length(&self, object: Object) -> Option<u32> {
        let cell = self.cell(object);
        let (class, (kind, list)) = (self.space.class_of(cell), self.elements_of(cell));
        let is_plain = self.space.kind_of_class(class) == Kind::Array
            && kind == Elements::Dense
            && !self.space.has_flag(class, NOT_EXTENSIBLE | FIXED_LENGTH);
        let length = is_plain.then(|| self.space.word(cell, array::LENGTH))?;
        (length <= self.space.length(list).min(MAX_DENSE) && self.are_holes_absent(class)).then_some(length)
    }

    #[inline]
    fn dense_list(&self, array: Object) -> Ref {
        debug_assert_eq!(self.elements_of(self.cell(array)).0, Elements::Dense);
        self.space.reference(self.cell(array), object::ELEMENTS)
    }

    #[inline]
    pub fn dense_elements(&self, array: Object) -> &[Tagged] {
        &self.space.elements(self.dense_list(array))[..self.array_length(array) as usize]
    }

    /// An element of any object, if it is in a list.
    #[inline]
    pub fn own_dense_element(&self, object: Object, index: u64) -> Option<Value> {
        let (kind, list) = self.elements_of(self.cell(object));
        let element = kind.is_list().then(|| self.space.elements(list).get(index as usize))??;
        (!element.is_hole()).then(|| self.handle(*element))
    }

    /// Whether any object has all these elements in a list, from which [`Self::dense_copy`] can take them.
    pub fn has_listed_elements(&self, object: Object, range: std::ops::Range<u64>) -> bool {
        let (kind, list) = self.elements_of(self.cell(object));
        let elements = || self.space.elements(list).get(range.start as usize..range.end as usize);
        kind.is_list() && elements().is_some_and(|elements| !elements.contains(&Tagged::HOLE))
    }

    /// It may be a hole.
    #[inline]
    pub fn dense_get(&self, array: Object, index: u32) -> Value {
        self.handle(self.space.element(self.dense_list(array), index))
    }

    #[inline]
    pub fn dense_set(&mut self, array: Object, index: u32, value: Value) {
        self.space.set_element(self.dense_list(array), index, self.raw(value));
    }

    #[inline]
    pub fn dense_push(&mut self, array: Object, value: Value) {
        let (cell, length) = (self.cell(array), self.array_length(array));
        self.space.set_element(self.reserve_elements(cell, length + 1), length, self.raw(value));
        self.space.set_word(cell, array::LENGTH, length + 1);
    }

    /// Drops elements, or adds holes.
    #[inline]
    pub fn dense_resize(&mut self, array: Object, length: u32) {
        self.reserve_elements(self.cell(array), length);
        self.resize(self.cell(array), length);
    }

    /// Removes the first elements, of which there is at least one, and moves none of the others.
    pub fn dense_drop_first(&mut self, array: Object, count: u32) {
        let (cell, length) = (self.cell(array), self.array_length(array));
        self.space.set_reference(
            cell,
            object::ELEMENTS,
            self.space.drop_first(self.dense_list(array), count),
        );
        self.space.set_word(cell, array::LENGTH, length - count);
    }

    pub fn dense_reverse(&mut self, array: Object) {
        let (list, length) = (self.dense_list(array), self.array_length(array));
        for (low, high) in (0..length / 2).zip((0..length).rev()) {
            let pair = [low, high].map(|index| self.space.element(list, index));
            self.space.set_element(list, low, pair[1]);
            self.space.set_element(list, high, pair[0]);
        }
    }

    /// The ranges may overlap.
    pub fn dense_copy(&mut self, to: Object, at: u32, from: Object, start: u32, count: u32) {
        self.space.copy_elements(self.dense_list(to), at, self.elements_of(self.cell(from)).1, start, count);
    }

    /// Sets the length, or stops above the last element that cannot be deleted. Says whether it got there.
    fn resize(&mut self, array: Ref, wanted: u32) -> bool {
        let (old, (kind, elements)) = (self.space.word(array, array::LENGTH), self.elements_of(array));
        let mut length = wanted;
        if wanted < old && matches!(kind, Elements::Dense | Elements::Closed) {
            let capacity = self.space.length(elements);
            self.space.clear_elements(elements, wanted.min(capacity)..old.min(capacity));
            if capacity > 64 && wanted < capacity / 4 {
                self.space.set_reference(
                    array,
                    object::ELEMENTS,
                    self.space.resized_list(elements, 2 * wanted),
                );
            }
        } else if wanted < old {
            let doomed: Vec<u32> = match old - wanted {
                ..=16 => (wanted..old).collect(),
                _ => self
                    .indices(array)
                    .into_iter()
                    .map(|(index, _)| index)
                    .filter(|&index| index >= wanted)
                    .collect(),
            };
            for index in doomed.into_iter().rev() {
                match self.find_element(array, index) {
                    Some(own) if own.attributes.is_configurable() => self.remove_element(array, index),
                    Some(_) => {
                        length = index + 1;
                        break;
                    }
                    None => {}
                }
            }
        }
        self.space.set_word(array, array::LENGTH, length);
        length == wanted
    }

    pub(super) fn define_length(&mut self, array: Object, descriptor: &Descriptor) -> Result<bool> {
        let mut length = None;
        if let Some(value) = descriptor.value {
            let whole = self.to_uint32(value)?;
            if f64::from(whole) != self.to_number(value)? {
                return Err(self.range_error("Invalid array length"));
            }
            length = Some(whole);
        }
        let current = self.own_property(array, self.names.length)?.expect("an array has a length");
        if !self.is_compatible(&Descriptor { value: length.map(Value::from), ..*descriptor }, current) {
            return Ok(false);
        }
        let is_done = length.is_none_or(|length| self.resize(self.cell(array), length));
        if descriptor.writable == Some(false) && current.attributes.is_writable() {
            // Generated code lengthens any array whose elements are dense.
            self.make_sparse(self.cell(array));
            self.space.change_form(self.cell(array), None, FIXED_LENGTH, 0);
        }
        Ok(is_done)
    }
}
