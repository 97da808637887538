//! The part of the heap that never moves: class data, static fields and the slots of constants.

use super::lock;
use crate::layout::Kind;
use seaglass_heap::{Error, Ref, SharedHeap};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};
use std::sync::{Arc, Mutex};

pub struct Fixed {
    heap: Arc<SharedHeap>,
    /// The addresses of the slots that may hold an object.
    roots: Mutex<Vec<u32>>,
}

impl Fixed {
    pub(super) fn new(heap: Arc<SharedHeap>) -> Self {
        Self { heap, roots: Mutex::default() }
    }

    pub fn heap(&self) -> &Arc<SharedHeap> {
        &self.heap
    }

    /// The address of `size` zero bytes.
    pub(super) fn allocate(&self, size: u32) -> Result<u32, Error> {
        self.heap.allocate_fixed(size)
    }

    #[inline]
    pub fn word(&self, address: u32) -> &AtomicU32 {
        self.heap.word(Ref::NULL, address)
    }

    /// One of the words of [`crate::layout::class`].
    #[inline]
    pub fn class_word(&self, descriptor: u32, offset: i32) -> &AtomicU32 {
        self.word(descriptor.wrapping_add_signed(offset))
    }

    /// Reads a value anywhere in the heap as a volatile field is read, and gives its bits with zeros above.
    pub fn load(&self, address: u32, kind: Kind) -> u64 {
        let pointer = self.heap.address(Ref::NULL, address);
        // SAFETY: every address lies in the heap's region, and a value is aligned to its size.
        unsafe {
            match kind.size() {
                1 => AtomicU8::from_ptr(pointer).load(SeqCst).into(),
                2 => AtomicU16::from_ptr(pointer.cast()).load(SeqCst).into(),
                4 => self.word(address).load(SeqCst).into(),
                _ => self.heap.double_word(Ref::NULL, address).load(SeqCst),
            }
        }
    }

    /// The reverse of [`Self::load`]. It applies no barrier.
    pub fn store(&self, address: u32, kind: Kind, bits: u64) {
        let pointer = self.heap.address(Ref::NULL, address);
        // SAFETY: as for a load.
        unsafe {
            match kind.size() {
                1 => AtomicU8::from_ptr(pointer).store(bits as u8, SeqCst),
                2 => AtomicU16::from_ptr(pointer.cast()).store(bits as u16, SeqCst),
                4 => self.word(address).store(bits as u32, SeqCst),
                _ => self.heap.double_word(Ref::NULL, address).store(bits, SeqCst),
            }
        }
    }

    pub(super) fn add_roots(&self, slots: impl IntoIterator<Item = u32>) {
        lock(&self.roots).extend(slots);
    }

    /// Puts an object in an empty slot, which becomes a root. Gives whatever the slot holds then.
    pub fn fill(&self, slot: u32, object: Ref) -> Ref {
        match self.word(slot).compare_exchange(0, object.0, SeqCst, SeqCst) {
            Ok(_) => {
                self.add_roots([slot]);
                object
            }
            Err(earlier) => Ref(earlier),
        }
    }

    /// The world must be stopped.
    pub fn visit_roots(&self, visitor: &mut dyn FnMut(&mut Ref)) {
        for &slot in lock(&self.roots).iter() {
            // SAFETY: a slot is an aligned word, which no other thread touches during a collection.
            visitor(unsafe { &mut *self.word(slot).as_ptr().cast() });
        }
    }
}
