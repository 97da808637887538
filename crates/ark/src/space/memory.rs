//! Reading, writing and allocating cells.
//!
//! The heap's reservation covers every offset that a [`Ref`] can hold, so a wrong one reads garbage or faults,
//! but reaches nothing outside. Writes need no exclusive borrow, as with a `Cell`. Slices are lent only of what
//! is never written, or is written only under an exclusive borrow of the machine.

use super::Space;
use crate::layout::{SLOT, Tagged, list};
use seaglass_heap::layout::{
    BUFFER_LIMIT, BUFFER_TOP, CARD_SHIFT, CARDS, DIRTY, HEADER, SUMMARY, SUMMARY_SHIFT,
};
use seaglass_heap::{Descriptor, Heap, HostData, Ref};

/// What unwinds to the edge of the machine when one operation of the host has gone far beyond the heap's limit.
/// Running out of memory ends a program, so nothing in between needs to know.
pub struct HeapExhausted;

#[cold]
pub fn exhausted() -> ! {
    std::panic::resume_unwind(Box::new(HeapExhausted))
}

impl Space {
    pub fn base(&self) -> *mut u8 {
        self.base
    }

    #[inline]
    fn address(&self, cell: Ref, offset: u32) -> *mut u8 {
        self.base.wrapping_add(cell.0.wrapping_add(offset) as usize)
    }

    #[inline]
    fn read<T: Copy>(&self, cell: Ref, offset: u32) -> T {
        // SAFETY: the address is in the reservation, and every `T` here is plain bits.
        unsafe { self.address(cell, offset).cast::<T>().read_unaligned() }
    }

    #[inline]
    fn write<T: Copy>(&self, cell: Ref, offset: u32, value: T) {
        // SAFETY: the address is in the reservation, and in no slice that is lent.
        unsafe { self.address(cell, offset).cast::<T>().write_unaligned(value) }
    }

    #[inline]
    pub fn byte(&self, cell: Ref, offset: u32) -> u8 {
        self.read(cell, offset)
    }

    #[inline]
    pub fn set_byte(&self, cell: Ref, offset: u32, value: u8) {
        self.write(cell, offset, value);
    }

    #[inline]
    pub fn word(&self, cell: Ref, offset: u32) -> u32 {
        self.read(cell, offset)
    }

    #[inline]
    pub fn set_word(&self, cell: Ref, offset: u32, value: u32) {
        self.write(cell, offset, value);
    }

    #[inline]
    pub fn double_word(&self, cell: Ref, offset: u32) -> u64 {
        self.read(cell, offset)
    }

    #[inline]
    pub fn set_double_word(&self, cell: Ref, offset: u32, value: u64) {
        self.write(cell, offset, value);
    }

    #[inline]
    pub fn reference(&self, cell: Ref, offset: u32) -> Ref {
        self.read(cell, offset)
    }

    #[inline]
    pub fn set_reference(&self, cell: Ref, offset: u32, value: Ref) {
        self.mark_card(cell.0.wrapping_add(offset));
        self.write(cell, offset, value);
    }

    /// Stores without the write barrier: `value` is pinned, or `cell` is new since the last safe point and
    /// is not pinned.
    #[inline]
    pub fn initialize_reference(&self, cell: Ref, offset: u32, value: Ref) {
        self.write(cell, offset, value);
    }

    #[inline]
    pub fn tagged(&self, cell: Ref, offset: u32) -> Tagged {
        self.read(cell, offset)
    }

    #[inline]
    pub fn set_tagged(&self, cell: Ref, offset: u32, value: Tagged) {
        if !value.is_number() {
            self.mark_card(cell.0.wrapping_add(offset));
        }
        self.write(cell, offset, value);
    }

    #[inline]
    fn mark_card(&self, address: u32) {
        // SAFETY: both tables are below the base, and have a byte for every address.
        unsafe {
            *self.base.offset(CARDS as isize + (address >> CARD_SHIFT) as isize) = DIRTY;
            *self.base.offset(SUMMARY as isize + (address >> SUMMARY_SHIFT) as isize) = DIRTY;
        }
    }

    #[inline]
    pub fn header(&self, cell: Ref) -> Descriptor {
        Descriptor(self.word(cell, HEADER))
    }

    #[inline]
    pub fn as_object(&self, value: Tagged) -> Option<Ref> {
        value.as_cell().filter(|&cell| self.header(cell).0 >= self.descriptors.first_object.0)
    }

    #[inline]
    pub fn as_function(&self, value: Tagged) -> Option<Ref> {
        value.as_cell().filter(|&cell| self.header(cell) == self.descriptors.function)
    }

    /// Of a list, or of an array of bytes or references.
    #[inline]
    pub fn length(&self, array: Ref) -> u32 {
        self.word(array, list::LENGTH)
    }

    #[inline]
    pub fn element(&self, list: Ref, index: u32) -> Tagged {
        assert!(index < self.length(list));
        self.tagged(list, list::element(index))
    }

    #[inline]
    pub fn set_element(&self, list: Ref, index: u32, value: Tagged) {
        assert!(index < self.length(list));
        self.set_tagged(list, list::element(index), value);
    }

    /// The caller writes no element while it holds them.
    #[inline]
    pub(crate) fn elements(&self, list: Ref) -> &[Tagged] {
        let start = self.address(list, list::ELEMENTS).cast();
        // SAFETY: a list is aligned, and has this many elements.
        unsafe { std::slice::from_raw_parts(start, self.length(list) as usize) }
    }

    /// Copies between lists, or within one.
    pub fn copy_elements(&self, to: Ref, at: u32, from: Ref, start: u32, count: u32) {
        let fits = |list, first| u64::from(first) + u64::from(count) <= self.length(list).into();
        assert!(fits(to, at) && fits(from, start));
        if count == 0 {
            return;
        }
        let (first, last) = (to.0 + list::element(at), to.0 + list::element(at + count - 1));
        (first >> CARD_SHIFT..=last >> CARD_SHIFT).for_each(|card| self.mark_card(card << CARD_SHIFT));
        self.copy_bytes(to, list::element(at), from, list::element(start), count * SLOT);
    }

    /// A list without its first elements, which takes the place of the only reference to it.
    pub fn drop_first(&self, list: Ref, count: u32) -> Ref {
        self.with_heap(|heap| heap.drop_first(list, count))
    }

    /// Makes holes of some elements of a list.
    pub fn clear_elements(&self, list: Ref, range: std::ops::Range<u32>) {
        assert!(range.end <= self.length(list));
        // SAFETY: the range is within the list.
        unsafe { self.address(list, list::element(range.start)).write_bytes(0, range.len() * SLOT as usize) }
    }

    #[inline]
    pub(crate) fn copy_bytes(&self, to: Ref, to_offset: u32, from: Ref, from_offset: u32, count: u32) {
        // SAFETY: the callers give ranges within their cells.
        unsafe { self.address(to, to_offset).copy_from(self.address(from, from_offset), count as usize) }
    }

    #[inline]
    pub(crate) fn bytes(&self, cell: Ref, offset: u32, count: u32) -> &[u8] {
        // SAFETY: the callers give a range within the cell.
        unsafe { std::slice::from_raw_parts(self.address(cell, offset), count as usize) }
    }

    #[inline]
    pub(crate) fn bytes_mut(&mut self, cell: Ref, offset: u32, count: u32) -> &mut [u8] {
        // SAFETY: as above, and nothing else can be lent.
        unsafe { std::slice::from_raw_parts_mut(self.address(cell, offset), count as usize) }
    }

    #[inline]
    pub(super) fn units(&self, cell: Ref, offset: u32, count: u32) -> &[u16] {
        // SAFETY: the callers give an aligned range within the cell.
        unsafe { std::slice::from_raw_parts(self.address(cell, offset).cast(), count as usize) }
    }

    /// Fills part of a cell that has just been allocated.
    #[inline]
    pub(crate) fn initialize_bytes(&self, cell: Ref, offset: u32, bytes: &[u8]) {
        // SAFETY: the callers give a range within the cell, of which nothing can have been lent yet.
        unsafe { self.address(cell, offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    #[inline]
    pub(super) fn set_unit(&self, cell: Ref, offset: u32, unit: u16) {
        self.write(cell, offset, unit);
    }

    #[inline]
    fn with_heap<T>(&self, work: impl FnOnce(&mut Heap) -> T) -> T {
        // SAFETY: the callers below neither nest nor collect, and no borrow of the heap outlasts one.
        work(unsafe { &mut *self.heap.get() })
    }

    #[inline]
    pub fn is_collection_due(&self) -> bool {
        self.with_heap(|heap| heap.is_collection_due())
    }

    /// Takes zeroed room from the buffer that generated code also uses.
    #[inline]
    fn bump(&self, size: u64) -> Option<Ref> {
        // SAFETY: the buffer's two words are below the base.
        unsafe {
            let top = self.base.offset(BUFFER_TOP as isize).cast::<u32>();
            let (start, limit) = (*top, *self.base.offset(BUFFER_LIMIT as isize).cast::<u32>());
            let end = u64::from(start) + size;
            (end <= limit.into()).then(|| {
                *top = end as u32;
                Ref(start)
            })
        }
    }

    #[inline(never)]
    fn allocate_slowly(&self, descriptor: Descriptor, length: u32) -> Option<Ref> {
        self.with_heap(|heap| heap.allocate_now(descriptor, length))
    }

    /// A cell of zeros. `size` is the descriptor's.
    #[inline]
    pub fn allocate(&self, descriptor: Descriptor, size: u32) -> Ref {
        match self.bump(size.into()) {
            Some(cell) => {
                self.set_word(cell, HEADER, descriptor.0);
                cell
            }
            None => self.allocate_slowly(descriptor, 0).unwrap_or_else(|| exhausted()),
        }
    }

    #[inline]
    fn try_allocate_array(&self, descriptor: Descriptor, length: u32, element_size: u32) -> Option<Ref> {
        let size =
            (u64::from(length) * u64::from(element_size)).next_multiple_of(8) + u64::from(list::ELEMENTS);
        let Some(array) = self.bump(size) else { return self.allocate_slowly(descriptor, length) };
        self.set_word(array, HEADER, descriptor.0);
        self.set_word(array, list::LENGTH, length);
        Some(array)
    }

    /// A list of holes.
    #[inline]
    pub fn allocate_list(&self, length: u32) -> Ref {
        self.try_allocate_array(self.descriptors.list, length, SLOT).unwrap_or_else(|| exhausted())
    }

    #[inline]
    pub fn list_of(&self, values: impl IntoIterator<Item = Tagged, IntoIter: ExactSizeIterator>) -> Ref {
        let values = values.into_iter();
        let length = u32::try_from(values.len()).unwrap_or_else(|_| exhausted());
        let list = self.allocate_list(length);
        (0..length).zip(values).for_each(|(index, value)| self.write(list, list::element(index), value));
        list
    }

    /// A list that starts with the elements of another, or with as many as fit.
    pub fn resized_list(&self, list: Ref, length: u32) -> Ref {
        let resized = self.allocate_list(length);
        self.copy_bytes(resized, list::ELEMENTS, list, list::ELEMENTS, self.length(list).min(length) * SLOT);
        resized
    }

    pub fn try_allocate_bytes(&self, length: u32) -> Option<Ref> {
        self.try_allocate_array(self.descriptors.bytes, length, 1)
    }

    #[inline]
    pub fn allocate_bytes(&self, length: u32) -> Ref {
        self.try_allocate_bytes(length).unwrap_or_else(|| exhausted())
    }

    pub(super) fn allocate_references(&self, length: u32) -> Ref {
        self.try_allocate_array(self.descriptors.references, length, 4).unwrap_or_else(|| exhausted())
    }

    pub fn allocate_pinned(&self, descriptor: Descriptor) -> Ref {
        self.with_heap(|heap| heap.allocate_pinned(descriptor)).unwrap_or_else(|| exhausted())
    }

    pub fn allocate_host(&self, data: HostData) -> Ref {
        self.with_heap(|heap| heap.allocate_host_now(data)).unwrap_or_else(|| exhausted())
    }

    pub fn host_data(&self, cell: Ref) -> Option<&(dyn std::any::Any + Send + Sync)> {
        // SAFETY: the data is in a box of its own, which stays where it is until a collection drops it.
        self.with_heap(|heap| heap.host_data(cell).map(|data| unsafe { &*std::ptr::from_ref(&**data) }))
    }

    pub fn root(&self, cell: Ref) -> seaglass_heap::Handle {
        self.with_heap(|heap| heap.root(cell))
    }

    pub fn rooted(&self, handle: &seaglass_heap::Handle) -> Option<Ref> {
        self.with_heap(|heap| heap.get(handle))
    }
}
