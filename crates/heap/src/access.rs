//! The runtime's and the host's access to objects. Offsets count from the start of an object, and the
//! front end checks them against its own types.

use crate::heap::HOST_INDEX;
use crate::layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, CARD_SIZE, HEADER, HOST, NURSERY, OLD};
use crate::{Descriptor, Handle, Heap, HostData, Ref, Weak, cards};

impl Heap {
    #[inline]
    pub fn descriptor(&self, object: Ref) -> Descriptor {
        Descriptor::of(&self.region, object.0)
    }

    pub fn label(&self, descriptor: Descriptor) -> u32 {
        descriptor.label(&self.region)
    }

    /// Whether `reference` is an object of `descriptor` or of one of its descendants.
    pub fn is_instance(&self, reference: Ref, descriptor: Descriptor) -> bool {
        reference.is_object() && self.descriptor(reference).is_below(&self.region, descriptor)
    }

    #[inline]
    pub fn length(&self, array: Ref) -> u32 {
        self.region.load(array.0 + ARRAY_LENGTH)
    }

    #[inline]
    pub fn element_size(&self, array: Ref) -> u32 {
        self.descriptor(array).element_size(&self.region)
    }

    #[inline]
    pub fn bytes(&self, object: Ref, offset: u32, size: u32) -> &[u8] {
        self.region.bytes(object.0 + offset, size)
    }

    /// Bytes to overwrite. The write barrier has been applied to any references among them.
    #[inline]
    pub fn bytes_mut(&mut self, object: Ref, offset: u32, size: u32) -> &mut [u8] {
        self.write_barrier(object, offset, size);
        self.region.bytes_mut(object.0 + offset, size)
    }

    /// Copies between objects, or within one, with the write barrier.
    #[inline]
    pub fn copy(&mut self, to: Ref, to_offset: u32, from: Ref, from_offset: u32, size: u32) {
        self.write_barrier(to, to_offset, size);
        self.region.copy(to.0 + to_offset, from.0 + from_offset, size);
    }

    #[inline]
    fn write_barrier(&mut self, object: Ref, offset: u32, size: u32) {
        let descriptor = self.descriptor(object);
        debug_assert!(offset + size <= descriptor.size_of(&self.region, object.0));
        if !(NURSERY..OLD).contains(&object.0) && descriptor.has_references(&self.region) {
            cards::mark_range(&mut self.region, object.0 + offset..object.0 + offset + size);
        }
    }

    /// Drops the first `count` elements of an array in constant time each, by moving its header. The caller puts
    /// the result in the place of the one reference to the array. Elements take eight bytes, as the header does.
    pub fn drop_first(&mut self, array: Ref, count: u32) -> Ref {
        let (descriptor, length) = (self.descriptor(array), self.length(array));
        let size_for = |length| descriptor.size_for(&self.region, length) as u32;
        assert!(size_for(0) == ARRAY_ELEMENTS && self.element_size(array) == ARRAY_ELEMENTS);
        assert!((1..=length).contains(&count));
        let rest = array.0 + count * ARRAY_ELEMENTS;
        // The space before the rest becomes a dead array. Later cards still name its start, so it joins the one
        // that an earlier call left: a walk from there then has one step to take.
        let last_card = (array.0 + size_for(length) - 1) / CARD_SIZE * CARD_SIZE;
        let dead =
            if (OLD..=last_card).contains(&array.0) { self.old.first_object_on(last_card) } else { array.0 };
        self.region.bytes_mut(array.0, rest - array.0).fill(0);
        for (object, length) in [(dead, (rest - dead) / ARRAY_ELEMENTS - 1), (rest, length - count)] {
            self.region.store(object + HEADER, descriptor.0);
            self.region.store(object + ARRAY_LENGTH, length);
        }
        Ref(rest)
    }

    pub fn root(&mut self, reference: Ref) -> Handle {
        Handle(self.host.handles.issue(reference))
    }

    /// What a handle refers to now, unless it is from another heap.
    pub fn get(&self, handle: &Handle) -> Option<Ref> {
        self.host.handles.resolve(&handle.0)
    }

    pub fn downgrade(&mut self, reference: Ref) -> Weak {
        Weak(self.host.weak.issue(reference))
    }

    /// What a weak reference refers to now, unless that was collected or is in another heap.
    pub fn upgrade(&self, weak: &Weak) -> Option<Ref> {
        self.host.weak.resolve(&weak.0)
    }

    /// The data of an object from [`Heap::allocate_host`].
    pub fn host_data(&self, reference: Ref) -> Option<&HostData> {
        self.host.owners.payload(self.host_index(reference)?)
    }

    pub fn host_data_mut(&mut self, reference: Ref) -> Option<&mut HostData> {
        self.host.owners.payload_mut(self.host_index(reference)?)
    }

    fn host_index(&self, reference: Ref) -> Option<usize> {
        self.is_instance(reference, HOST).then(|| self.region.load(reference.0 + HOST_INDEX) as usize)
    }
}
