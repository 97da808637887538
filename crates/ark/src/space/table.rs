//! The keys and attributes of a class's properties, in the order in which they were added.
//!
//! A table is an array of references: how many entries are used, how many there is room for, the entries, and,
//! unless there are few, twice as many buckets that lead from a key's address to its entry. Keys are pinned and
//! everything else is an odd constant, so nothing here needs a barrier. The index of an entry is that of its slot.

use super::Space;
use crate::layout::table::*;
use crate::object::Attributes;
use seaglass_heap::Ref;

/// The key of a deleted entry.
const DELETED: Ref = Ref::from_i31(0);

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    space: &'a Space,
    pub cell: Ref,
}

impl Space {
    /// A null table has no entries, and no room.
    #[inline]
    pub(super) fn table(&self, cell: Ref) -> Table<'_> {
        Table { space: self, cell }
    }

    pub(super) fn new_table(&self, entries: u32) -> Table<'_> {
        let capacity = entries.next_power_of_two().max(4);
        let buckets = if capacity > LINEAR { 2 * capacity } else { 0 };
        let table = self.table(self.allocate_references(2 + 2 * capacity + buckets));
        table.set_number(USED, 0);
        table.set_number(CAPACITY, capacity);
        table
    }
}

impl Table<'_> {
    #[inline]
    fn number(self, offset: u32) -> u32 {
        self.space.reference(self.cell, offset).i31_unsigned()
    }

    #[inline]
    fn set_number(self, offset: u32, number: u32) {
        self.space.initialize_reference(self.cell, offset, Ref::from_i31(number));
    }

    /// Whether an entry can be added after the first `count`.
    pub fn has_room_after(self, count: u32) -> bool {
        !self.cell.is_null() && self.number(USED) == count && count < self.number(CAPACITY)
    }

    /// It is not an object if the entry is deleted.
    #[inline]
    pub fn key(self, index: u32) -> Ref {
        self.space.reference(self.cell, ENTRIES + 8 * index)
    }

    #[inline]
    pub fn attributes(self, index: u32) -> Attributes {
        Attributes(self.number(ENTRIES + 8 * index + 4) as u8)
    }

    pub fn set_attributes(self, index: u32, attributes: Attributes) {
        self.set_number(ENTRIES + 8 * index + 4, attributes.0.into());
    }

    pub fn delete(self, index: u32) {
        self.space.initialize_reference(self.cell, ENTRIES + 8 * index, DELETED);
    }

    /// The offsets of the buckets that may lead to `key`. At least one is empty.
    #[inline]
    fn probes(self, key: Ref) -> impl Iterator<Item = u32> {
        let capacity = self.number(CAPACITY);
        let first = (u64::from(key.0).wrapping_mul(FACTOR) >> SHIFT) as u32;
        (first..).map(move |bucket| ENTRIES + 8 * capacity + 4 * (bucket & (2 * capacity - 1)))
    }

    /// Looks among the first `count` entries.
    #[inline]
    pub fn find(self, key: Ref, count: u32) -> Option<u32> {
        if count <= LINEAR {
            return (0..count).find(|&index| self.key(index) == key);
        }
        let buckets = self.probes(key).map(|offset| self.space.reference(self.cell, offset));
        let mut indices = buckets.take_while(|bucket| !bucket.is_null()).map(Ref::i31_unsigned);
        indices.find(|&index| self.key(index) == key).filter(|&index| index < count)
    }

    pub fn push(self, key: Ref, attributes: Attributes) {
        let index = self.number(USED);
        debug_assert!(self.has_room_after(index));
        self.set_number(USED, index + 1);
        self.space.initialize_reference(self.cell, ENTRIES + 8 * index, key);
        self.set_attributes(index, attributes);
        if self.number(CAPACITY) > LINEAR && key.is_object() {
            let mut probes = self.probes(key);
            let empty = probes.find(|&offset| self.space.reference(self.cell, offset).is_null());
            self.set_number(empty.expect("half the buckets are empty"), index);
        }
    }

    /// A table of its own with the first `count` entries, and room for one more.
    pub fn copy(self, count: u32) -> Self {
        let copy = self.space.new_table(count + 1);
        (0..count).for_each(|index| copy.push(self.key(index), self.attributes(index)));
        copy
    }
}
