//! The cache of sites that see many classes, or many keys: one entry for each hash of a class and a key.

use super::Entry;
use seaglass_heap::Ref;
use std::cell::Cell;

pub struct Megamorphic(Box<[Cell<Entry>]>);

impl Default for Megamorphic {
    fn default() -> Self {
        // SAFETY: an entry is integers, and zeros are an empty one. Untouched pages cost a short run nothing.
        Self(unsafe { Box::new_zeroed_slice(1 << Self::BITS).assume_init() })
    }
}

impl Megamorphic {
    /// The hash is the top `BITS` of `(class ^ key * KEY_FACTOR) * FACTOR`.
    pub const KEY_FACTOR: u32 = 0x2545_f491;
    pub const FACTOR: u32 = 0x9e37_79b1;
    pub const BITS: u32 = 13;

    pub fn address(&self) -> u64 {
        self.0.as_ptr().expose_provenance() as u64
    }

    pub(super) fn insert(&self, entry: Entry) {
        let hash = (entry.class.0 ^ entry.key.0.wrapping_mul(Self::KEY_FACTOR)).wrapping_mul(Self::FACTOR);
        self.0[(hash >> (32 - Self::BITS)) as usize].set(entry);
    }

    pub(super) fn forget_dead(&self, is_live: &dyn Fn(Ref) -> bool) {
        self.0.iter().for_each(|entry| Entry::forget_dead(entry, is_live));
    }
}
