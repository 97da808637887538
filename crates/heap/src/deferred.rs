//! Allocation that never collects, for host code that holds references where the collector cannot see them.
//!
//! What would have caused a collection makes one *due*, and the host runs it at its next safe point. Until
//! then objects go to the old space, and the heap may exceed its bound.

use crate::heap::{Extent, HOST_INDEX};
use crate::layout::{ARRAY_LENGTH, HEADER, HOST, MAX_HEAP_SIZE, MAX_YOUNG_SIZE, PINNED_SIZE};
use crate::{Descriptor, Error, Heap, HostData, Ref, Roots, cards};

/// A heap may exceed its bound by as much again, and by at least this.
const LEAST_OVERDRAFT: u64 = 16 << 20;

impl Heap {
    /// A zeroed struct or array, unless the heap is far beyond its bound.
    #[inline]
    pub fn allocate_now(&mut self, descriptor: Descriptor, length: u32) -> Option<Ref> {
        self.count_deferred();
        let size = descriptor.size_for(&self.region, length);
        let young = u32::try_from(size).ok().filter(|&size| size <= MAX_YOUNG_SIZE);
        let object =
            young.and_then(|size| self.nursery.allocate(&mut self.region, size, self.stress.is_none()));
        let object = object.or_else(|| self.overflow(descriptor, size))?;
        self.region.store(object + HEADER, descriptor.0);
        self.region.store(object + ARRAY_LENGTH, length);
        Some(Ref(object))
    }

    #[cold]
    fn overflow(&mut self, descriptor: Descriptor, size: u64) -> Option<u32> {
        let bound = u64::from(self.sizing.max_size());
        let most = (bound + bound.max(LEAST_OVERDRAFT)).min(MAX_HEAP_SIZE.into());
        let nursery = self.nursery.survivors.len() as u64 + u64::from(self.nursery.eden_size());
        let old = u64::from(self.old.used()) + size;
        self.is_due |= size <= MAX_YOUNG_SIZE.into() || old > self.sizing.old_limit().into();
        (size <= bound && old + nursery <= most).then(|| self.allocate_old(descriptor, size as u32))
    }

    /// A struct of at most [`PINNED_SIZE`] bytes that never moves, so a reference to it needs no barrier.
    pub fn allocate_pinned(&mut self, descriptor: Descriptor) -> Option<Ref> {
        let size = descriptor.size_for(&self.region, 0);
        assert!(size <= PINNED_SIZE.into(), "{size} bytes are too many for a pinned object");
        self.count_deferred();
        self.is_due |= self.pinned.wants_collection();
        let object = self.pinned.allocate()?;
        self.region.store(object + HEADER, descriptor.0);
        cards::mark(&mut self.region, object);
        Some(Ref(object))
    }

    /// As [`Self::allocate_host`].
    pub fn allocate_host_now(&mut self, data: HostData) -> Option<Ref> {
        self.is_due |= self.sizing.has_too_many_young_owners(self.host.owners.young_len());
        let object = self.allocate_now(HOST, 0)?;
        let index = self.host.owners.insert(object, |_| data);
        self.region.store(object.0 + HOST_INDEX, index as u32);
        Some(object)
    }

    #[inline]
    fn count_deferred(&mut self) {
        if let Some(left) = &mut self.stress {
            *left = left.saturating_sub(1);
            self.is_due |= *left == 0;
        }
    }

    #[inline]
    pub fn is_collection_due(&self) -> bool {
        self.is_due
    }

    /// Runs the collection that is due, and fails if too much is still alive.
    pub fn collect_due(&mut self, roots: &mut dyn Roots) -> Result<(), Error> {
        self.make_room(Extent::Young, 0, roots)
    }
}
