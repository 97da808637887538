//! A heap that threads share.
//!
//! Each thread is a [`Mutator`], which allocates from a [`Buffer`] of its own and takes the heap's lock only
//! to refill it. A collection runs under that lock, once every other mutator has *parked*: it has seen its
//! poll word set, or is waiting for something anyway.

mod mutator;

pub use mutator::{Buffer, Mutator};

use crate::descriptor::DescriptorSpace;
use crate::layout::{ARRAY_LENGTH, CARD_SHIFT, CARDS, DIRTY, NULL_GUARD, SUMMARY, SUMMARY_SHIFT};
use crate::region::Region;
use crate::{Config, Descriptor, Error, Heap, Layout, Ref, Roots};
use mutator::World;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub struct SharedHeap {
    /// An alias of the heap's. Objects are only read through it, or accessed as atomics.
    region: Region,
    descriptors: DescriptorSpace,
    owned: Mutex<Owned>,
    world: Mutex<World>,
    /// A mutator has parked or left, or a collection has ended.
    changed: Condvar,
}

struct Owned {
    heap: Heap,
    /// The roots that belong to no thread.
    roots: Box<dyn Roots + Send>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SharedHeap {
    pub fn new(config: Config) -> Result<Arc<SharedHeap>, Error> {
        let heap = Heap::new(config)?;
        Ok(Arc::new(SharedHeap {
            // SAFETY: the two are dropped together, and this one lends no bytes.
            region: unsafe { heap.region.alias() },
            descriptors: heap.descriptors.clone(),
            owned: Mutex::new(Owned { heap, roots: Box::new(Vec::new()) }),
            world: Mutex::default(),
            changed: Condvar::new(),
        }))
    }

    /// Sets the roots that belong to no thread. It must be called before there is a second mutator.
    pub fn set_roots(&self, roots: Box<dyn Roots + Send>) {
        lock(&self.owned).roots = roots;
    }

    /// A descriptor with `prefix` zero bytes below it, for the front end's own data about the class. Any thread
    /// may call this, also during a collection.
    pub fn define(&self, layout: &Layout, prefix: u32) -> Result<Descriptor, Error> {
        // SAFETY: no other thread knows the bytes of a descriptor until it is returned.
        self.descriptors.define(&mut unsafe { self.region.alias() }, layout, prefix)
    }

    /// The address of zero bytes among the descriptors, which never move and which the collector ignores.
    pub fn allocate_fixed(&self, size: u32) -> Result<u32, Error> {
        self.descriptors.take(size)
    }

    #[inline]
    pub fn base(&self) -> *mut u8 {
        self.region.base()
    }

    #[inline]
    pub fn descriptor(&self, object: Ref) -> Descriptor {
        Descriptor::of(&self.region, object.0)
    }

    #[inline]
    pub fn label(&self, descriptor: Descriptor) -> u32 {
        descriptor.label(&self.region)
    }

    #[inline]
    pub fn length(&self, array: Ref) -> u32 {
        self.region.load(array.0 + ARRAY_LENGTH)
    }

    #[inline]
    pub fn is_instance(&self, reference: Ref, descriptor: Descriptor) -> bool {
        reference.is_object() && self.descriptor(reference).is_below(&self.region, descriptor)
    }

    /// A place in an object, which holds until the calling mutator allocates or parks.
    #[inline]
    pub fn address(&self, object: Ref, offset: u32) -> *mut u8 {
        self.checked_address(object, offset, 1)
    }

    #[inline]
    fn checked_address(&self, object: Ref, offset: u32, alignment: u32) -> *mut u8 {
        let address = object.0.wrapping_add(offset);
        assert!(address >= NULL_GUARD && address.is_multiple_of(alignment), "no field is at {address:#x}");
        self.base().wrapping_add(address as usize)
    }

    #[inline]
    pub fn word(&self, object: Ref, offset: u32) -> &AtomicU32 {
        // SAFETY: the address is aligned and in the mapping, which lasts as long as `self`.
        unsafe { AtomicU32::from_ptr(self.checked_address(object, offset, 4).cast()) }
    }

    #[inline]
    pub fn double_word(&self, object: Ref, offset: u32) -> &AtomicU64 {
        // SAFETY: as above.
        unsafe { AtomicU64::from_ptr(self.checked_address(object, offset, 8).cast()) }
    }

    /// Must go with each store of references to these bytes, with no collection in between.
    #[inline]
    pub fn write_barrier(&self, object: Ref, offset: u32, size: u32) {
        let Some(last) = size.checked_sub(1) else { return };
        let start = object.0 + offset;
        for (table, shift) in [(SUMMARY, SUMMARY_SHIFT), (CARDS, CARD_SHIFT)] {
            for card in start >> shift..=(start + last) >> shift {
                // SAFETY: each table has a byte for every address.
                unsafe { AtomicU8::from_ptr(self.base().offset(table as isize + card as isize)) }
                    .store(DIRTY, Relaxed);
            }
        }
    }

    /// Zero for an object that is no array.
    #[inline]
    pub fn element_size(&self, object: Ref) -> u32 {
        self.descriptor(object).element_size(&self.region)
    }

    /// Copies between objects, or within one, with the write barrier. No thread sees part of a reference.
    #[inline]
    pub fn copy(&self, to: Ref, to_offset: u32, from: Ref, from_offset: u32, size: u32) {
        if !self.descriptor(to).has_references(&self.region) {
            // SAFETY: no bytes are borrowed. A racing thread may see any mix of old and new ones.
            return unsafe { self.region.alias() }.copy(to.0 + to_offset, from.0 + from_offset, size);
        }
        self.write_barrier(to, to_offset, size);
        let words = |object, offset| {
            let first = self.checked_address(object, offset, 4).cast::<AtomicU32>();
            // SAFETY: the words are aligned and in the mapping, which goes on to the end of the addresses.
            unsafe {
                std::slice::from_raw_parts(first, size.min((object.0 + offset).wrapping_neg()) as usize / 4)
            }
        };
        let pairs = words(to, to_offset).iter().zip(words(from, from_offset));
        let copy = |(to, from): (&AtomicU32, &AtomicU32)| to.store(from.load(Relaxed), Relaxed);
        if to != from || to_offset < from_offset { pairs.for_each(copy) } else { pairs.rev().for_each(copy) }
    }
}
