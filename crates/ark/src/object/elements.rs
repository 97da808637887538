//! Indexed properties, in each kind of [`Elements`].

use super::Own;
use crate::layout::class::{FIXED_LENGTH, NOT_EXTENSIBLE, WATCHED};
use crate::layout::{Elements, array, object, view};
use crate::prelude::*;
use seaglass_heap::Ref;

/// An index this far beyond the capacity makes the elements sparse.
const MAX_GAP: u32 = 1024;
/// Sparse elements become dense again when one index in this many is in use.
const DENSITY: u32 = 8;
/// About what a key takes, from being listed to being a string in an array.
const KEY_SIZE: usize = 64;
/// The longest list of elements.
pub(super) const MAX_DENSE: u32 = 1 << 27;

fn attributes_of(elements: Elements) -> Attributes {
    match elements {
        Elements::Sealed => Attributes::WRITABLE | Attributes::ENUMERABLE,
        Elements::Frozen => Attributes::ENUMERABLE,
        _ => Attributes::ALL,
    }
}

impl Machine {
    #[inline]
    pub(super) fn elements_of(&self, object: Ref) -> (Elements, Ref) {
        (
            self.space.elements_of_class(self.space.class_of(object)),
            self.space.reference(object, object::ELEMENTS),
        )
    }

    fn wrapped_string(&self, wrapper: Ref) -> Ref {
        self.space.tagged(wrapper, object::field(0)).as_cell().unwrap_or(self.names.empty.name())
    }

    pub(super) fn wrapped_length(&self, wrapper: Ref) -> u32 {
        self.space.string_length(self.wrapped_string(wrapper))
    }

    /// How many indices an object has that are not among its elements.
    pub(super) fn implied_indices(&self, object: Ref) -> u32 {
        match self.space.kind_of(object) {
            Kind::StringObject => self.wrapped_length(object),
            Kind::TypedArray => self.space.word(object, view::LENGTH),
            _ => 0,
        }
    }

    #[inline]
    pub(super) fn find_element(&self, object: Ref, index: u32) -> Option<Own> {
        let (kind, elements) = self.elements_of(object);
        if !kind.is_list() {
            return self.find_rare_element(object, index);
        }
        let value = *self.space.elements(elements).get(index as usize)?;
        (!value.is_hole()).then(|| Own { value, attributes: attributes_of(kind) })
    }

    fn find_rare_element(&self, object: Ref, index: u32) -> Option<Own> {
        let (kind, elements) = self.elements_of(object);
        if index >= self.implied_indices(object) {
            return self
                .space
                .sparse_get(elements, index)
                .map(|(value, attributes)| Own { value, attributes });
        }
        let Some(scalar) = kind.scalar() else {
            let unit = self.space.text(self.wrapped_string(object)).unit(index as usize);
            return Some(Own {
                value: Tagged::cell(self.unit_cell(unit)),
                attributes: Attributes::ENUMERABLE,
            });
        };
        let (data, start, _) = self.view_extent(object);
        let bytes = self.space.bytes(data, start + index * scalar.size() as u32, scalar.size() as u32);
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        Some(Own { value: self.raw(self.decode_scalar(scalar, bits)), attributes: Attributes::ALL })
    }

    /// The value is converted even if the key is no index of the array.
    pub(super) fn set_typed_element(&mut self, array: Object, key: Key, value: Value) -> Result<()> {
        let View { scalar, length, .. } = self.view(array);
        let bytes = self.encode_scalar(scalar, value)?.to_le_bytes();
        if let Some(index) = key.as_index().map(|index| index as usize).filter(|&index| index < length) {
            let size = scalar.size();
            self.view_bytes_mut(array)[index * size..][..size].copy_from_slice(&bytes[..size]);
        }
        Ok(())
    }

    /// Adds or replaces an element of anything but a typed array.
    #[inline]
    pub(super) fn put_element(&self, object: Ref, index: u32, own: Own) {
        let (kind, elements) = self.elements_of(object);
        let capacity = self.space.length(elements);
        if kind.is_list()
            && own.attributes == attributes_of(kind)
            && index < MAX_DENSE.min(capacity + MAX_GAP)
        {
            self.space.set_element(self.reserve_elements(object, index + 1), index, own.value);
        } else {
            self.put_sparse(object, index, own);
        }
        if self.space.kind_of(object) == Kind::Array && index >= self.space.word(object, array::LENGTH) {
            self.space.set_word(object, array::LENGTH, index + 1);
        }
    }

    /// The list of dense elements, with room for at least this many.
    #[inline]
    pub(super) fn reserve_elements(&self, object: Ref, count: u32) -> Ref {
        let mut elements = self.space.reference(object, object::ELEMENTS);
        let capacity = self.space.length(elements);
        if count > capacity {
            let grown = if capacity < 1024 { (2 * capacity).max(4) } else { capacity + capacity / 2 };
            elements = self.space.resized_list(elements, count.max(grown));
            self.space.set_reference(object, object::ELEMENTS, elements);
        }
        elements
    }

    fn put_sparse(&self, object: Ref, index: u32, own: Own) {
        self.make_sparse(object);
        self.space.break_validity(self.space.class_of(object));
        let was_full = self.space.is_sparse_full(self.elements_of(object).1);
        let before = self.elements_of(object).1;
        self.space.sparse_put(object, index, own.value, own.attributes);
        if was_full && self.elements_of(object).1 != before {
            self.consider_density(object);
        }
    }

    pub(super) fn make_sparse(&self, object: Ref) {
        let (kind, elements) = self.elements_of(object);
        if kind.is_list() {
            self.space.initialize_reference(object, object::ELEMENTS, self.space.empty_elements);
            for (index, &value) in
                (0..).zip(self.space.elements(elements)).filter(|(_, value)| !value.is_hole())
            {
                self.space.sparse_put(object, index, value, attributes_of(kind));
            }
            self.space.change_form(object, Some(Elements::Sparse), 0, 0);
        }
    }

    /// It is asked when the table grows, so that its cost is spread over the additions.
    fn consider_density(&self, object: Ref) {
        let (class, table) = (self.space.class_of(object), self.elements_of(object).1);
        if self.space.has_flag(class, WATCHED | NOT_EXTENSIBLE | FIXED_LENGTH)
            || self.space.kind_of(object) == Kind::StringObject
        {
            return;
        }
        let bound = MAX_DENSE.min(self.space.sparse_count(table).saturating_mul(DENSITY));
        let end = self.space.sparse_entries(table).try_fold(0, |end, (index, _, attributes)| {
            (attributes == Attributes::ALL && index < bound).then(|| end.max(index + 1))
        });
        if let Some(end) = end {
            let list = self.space.allocate_list(end);
            self.space
                .sparse_entries(table)
                .for_each(|(index, value, _)| self.space.set_element(list, index, value));
            self.space.set_reference(object, object::ELEMENTS, list);
            self.space.change_form(object, Some(Elements::Dense), 0, 0);
        }
    }

    /// Removes an element that exists and is configurable.
    pub(super) fn remove_element(&self, object: Ref, index: u32) {
        match self.elements_of(object) {
            (kind, list) if kind.is_list() => self.space.set_element(list, index, Tagged::HOLE),
            (_, table) => {
                self.space.break_validity(self.space.class_of(object));
                self.space.sparse_remove(table, index);
            }
        }
    }

    /// The indices of the own properties in rising order, with their attributes.
    pub(super) fn indices(&self, object: Ref) -> Vec<(u32, Attributes)> {
        let (kind, elements) = self.elements_of(object);
        if kind.is_list() {
            let present = (0..).zip(self.space.elements(elements)).filter(|(_, value)| !value.is_hole());
            return present.map(|(index, _)| (index, attributes_of(kind))).collect();
        }
        let implied = if kind == Elements::Sparse { Attributes::ENUMERABLE } else { Attributes::ALL };
        self.require_room(self.implied_indices(object).into(), KEY_SIZE);
        let mut indices: Vec<_> = (0..self.implied_indices(object)).map(|index| (index, implied)).collect();
        indices.extend(self.space.sparse_entries(elements).map(|(index, _, attributes)| (index, attributes)));
        indices.sort_unstable_by_key(|&(index, _)| index);
        indices
    }

    /// Whether an object certainly has no indexed property.
    pub(crate) fn lacks_elements(&self, object: Ref) -> bool {
        self.elements_of(object).1 == self.space.empty_elements && self.implied_indices(object) == 0
    }
}
