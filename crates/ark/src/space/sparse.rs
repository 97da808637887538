//! Sparse elements: a hash table from indices to values and attributes, in a list.
//!
//! The list starts with the number of entries and the number of places that are not empty. Each place is a label
//! and a value. A label looks like a double to the collector, and holds the attributes and the index. The empty
//! list serves as an empty table.

use super::Space;
use crate::layout::{Tagged, object};
use crate::object::Attributes;
use seaglass_heap::Ref;

const COUNT: u32 = 0;
const OCCUPIED: u32 = 1;
const PLACES: u32 = 2;
const DELETED: Tagged = Tagged::UNDEFINED;

fn label(index: u32, attributes: Attributes) -> Tagged {
    Tagged(Tagged::DOUBLE_OFFSET + (u64::from(attributes.0) << 32 | u64::from(index)))
}

fn unlabel(label: Tagged) -> Option<(u32, Attributes)> {
    let bits = label.0.checked_sub(Tagged::DOUBLE_OFFSET)?;
    Some((bits as u32, Attributes((bits >> 32) as u8)))
}

impl Space {
    fn sparse_capacity(&self, table: Ref) -> u32 {
        self.length(table) / 2 - u32::from(self.length(table) != 0)
    }

    fn sparse_number(&self, table: Ref, which: u32) -> u32 {
        if self.length(table) == 0 { 0 } else { self.element(table, which).0 as u32 }
    }

    fn add_to_sparse_number(&self, table: Ref, which: u32, change: i32) {
        self.set_element(table, which, Tagged::int(self.sparse_number(table, which) as i32 + change));
    }

    pub fn sparse_count(&self, table: Ref) -> u32 {
        self.sparse_number(table, COUNT)
    }

    /// Where the label of `index` is, or else the empty one that ends the search. The table has a capacity.
    fn sparse_place(&self, table: Ref, index: u32) -> Result<u32, u32> {
        let mask = self.sparse_capacity(table) - 1;
        let mut probe = (u64::from(index).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        loop {
            let place = PLACES + 2 * (probe & mask);
            match self.element(table, place) {
                Tagged::HOLE => return Err(place),
                label if label != DELETED && label.0 as u32 == index => return Ok(place),
                _ => probe = probe.wrapping_add(1),
            }
        }
    }

    fn sparse_find(&self, table: Ref, index: u32) -> Option<u32> {
        (self.length(table) != 0).then(|| self.sparse_place(table, index).ok())?
    }

    pub fn sparse_get(&self, table: Ref, index: u32) -> Option<(Tagged, Attributes)> {
        let place = self.sparse_find(table, index)?;
        Some((self.element(table, place + 1), unlabel(self.element(table, place))?.1))
    }

    /// The indices, values and attributes, in no order.
    pub fn sparse_entries(&self, table: Ref) -> impl Iterator<Item = (u32, Tagged, Attributes)> {
        (0..self.sparse_capacity(table)).filter_map(move |number| {
            let (index, attributes) = unlabel(self.element(table, PLACES + 2 * number))?;
            Some((index, self.element(table, PLACES + 2 * number + 1), attributes))
        })
    }

    /// Whether the next new index will make the table grow.
    pub fn is_sparse_full(&self, table: Ref) -> bool {
        self.sparse_number(table, OCCUPIED) >= self.sparse_capacity(table) / 4 * 3
    }

    /// Adds or replaces an entry in the table of `object`.
    pub fn sparse_put(&self, object: Ref, index: u32, value: Tagged, attributes: Attributes) {
        let mut table = self.reference(object, object::ELEMENTS);
        if self.is_sparse_full(table) && self.sparse_find(table, index).is_none() {
            let old = table;
            table =
                self.allocate_list(PLACES + 2 * (2 * self.sparse_count(old) + 1).next_power_of_two().max(4));
            self.set_reference(object, object::ELEMENTS, table);
            self.sparse_entries(old).for_each(|(index, value, attributes)| {
                self.sparse_store(table, index, value, attributes);
            });
        }
        self.sparse_store(table, index, value, attributes);
    }

    fn sparse_store(&self, table: Ref, index: u32, value: Tagged, attributes: Attributes) {
        let place = self.sparse_place(table, index).unwrap_or_else(|empty| {
            self.add_to_sparse_number(table, COUNT, 1);
            self.add_to_sparse_number(table, OCCUPIED, 1);
            empty
        });
        self.set_element(table, place, label(index, attributes));
        self.set_element(table, place + 1, value);
    }

    pub fn sparse_remove(&self, table: Ref, index: u32) {
        if let Some(place) = self.sparse_find(table, index) {
            self.set_element(table, place, DELETED);
            self.set_element(table, place + 1, Tagged::HOLE);
            self.add_to_sparse_number(table, COUNT, -1);
        }
    }
}
