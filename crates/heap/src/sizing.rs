//! The policy: how large eden is, how long objects stay young, and when a full collection is due.
//!
//! It counts work and never reads a clock, so a program collects at the same points in every run.

use crate::layout::{MAX_EDEN, MAX_HEAP_SIZE, OBJECT_ALIGNMENT};
use crate::scavenge::Work;

/// An eden that stays in the second-level cache, for programs whose objects all die young.
const MIN_EDEN: u32 = 512 << 10;
/// Eden grows beyond this only in proportion to the live data.
const ORDINARY_MAX_EDEN: u32 = 16 << 20;
/// Between full collections the old space may grow by as much as is live, within these bounds, or by half of
/// it if that is more.
const MIN_HEADROOM: u32 = 16 << 20;
const ORDINARY_MAX_HEADROOM: u32 = 64 << 20;
/// Eden doubles when a collection costs more than copying this fraction of it.
const GROW_ABOVE: u64 = 64;
/// It halves when that many collections in a row cost less than this fraction.
const SHRINK_BELOW: u64 = 1024;
const SHRINK_AFTER: u32 = 16;
/// The costs of a root and of a dirty card, in copied bytes.
const ROOT_COST: u64 = 16;
const CARD_COST: u64 = 64;
/// Once ageing has proved useless, it is tried again after this many collections.
const PROMOTION_STREAK: u32 = 4;
/// Host data hides memory from the heap, so the number of its owners also brings on collections.
const MAX_YOUNG_OWNERS: usize = 4096;

pub(crate) struct Sizing {
    max_size: u32,
    eden: u32,
    cheap_collections: u32,
    /// How many more minor collections promote all that survives.
    promotions_ahead: u32,
    /// What the last full collection left.
    live: u32,
    live_owners: usize,
}

impl Sizing {
    pub fn new(max_size: u64) -> Sizing {
        let max_size = max_size.min(MAX_HEAP_SIZE.into()) as u32 / OBJECT_ALIGNMENT * OBJECT_ALIGNMENT;
        Sizing {
            max_size,
            eden: MIN_EDEN,
            cheap_collections: 0,
            promotions_ahead: 0,
            live: 0,
            live_owners: 0,
        }
    }

    pub fn max_size(&self) -> u32 {
        self.max_size
    }

    /// The size for an empty eden, with `used` bytes in other spaces and `needed` about to be allocated.
    /// Everything in eden might survive, so it has to fit within the bound.
    pub fn eden_size(&self, used: u32, needed: u32) -> u32 {
        self.wanted_eden().max(needed).min(self.max_size.saturating_sub(used))
    }

    fn wanted_eden(&self) -> u32 {
        self.eden.min(self.max_size / 8)
    }

    pub fn survivor_size(&self) -> u32 {
        if self.promotions_ahead > 0 { 0 } else { self.wanted_eden() / 4 }
    }

    /// The size beyond which the old space is collected.
    pub fn old_limit(&self) -> u32 {
        let headroom = self.live.clamp(MIN_HEADROOM, ORDINARY_MAX_HEADROOM).max(self.live / 2);
        self.live.saturating_add(headroom).min(self.max_size)
    }

    /// The size that the old space will reach again, and so keeps its memory for. The minor collection that
    /// takes it past the limit may promote all of eden.
    pub fn old_peak(&self, needed: u32) -> u32 {
        self.old_limit().max(self.live.saturating_add(needed)).saturating_add(self.eden).min(self.max_size)
    }

    /// Whether a minor collection that left `old` and `survivors` bytes has to be followed by a full one.
    pub fn wants_full(&self, old: u32, survivors: u32, owners: usize) -> bool {
        let cramped = self.max_size.saturating_sub(old + survivors)
            < self.wanted_eden().min(self.max_size.saturating_sub(self.live) / 2);
        cramped || old > self.old_limit() || owners > 2 * (self.live_owners + MAX_YOUNG_OWNERS)
    }

    pub fn has_too_many_young_owners(&self, count: usize) -> bool {
        count >= MAX_YOUNG_OWNERS
    }

    /// Whether to give up on `needed` more bytes. In a heap that is all but full, a program would spend
    /// its time in collections that free next to nothing.
    pub fn is_exhausted(&self, used: u32, needed: u32) -> bool {
        self.max_size.saturating_sub(used) < needed.max(self.max_size / 64)
    }

    pub fn after_minor(&mut self, work: Work) {
        let cost = u64::from(work.copied_bytes) + work.roots * ROOT_COST + work.cards * CARD_COST;
        let eden = u64::from(self.eden);
        self.cheap_collections = if cost < eden / SHRINK_BELOW { self.cheap_collections + 1 } else { 0 };
        if cost > eden / GROW_ABOVE {
            let roots = (work.roots * ROOT_COST).min(MAX_EDEN.into()) as u32;
            self.eden = (self.eden * 2).min((self.live / 8 + roots).clamp(ORDINARY_MAX_EDEN, MAX_EDEN));
        } else if self.cheap_collections == SHRINK_AFTER {
            self.eden = MIN_EDEN.max(self.eden / 2);
            self.cheap_collections = 0;
        }

        let ageing_was_useless =
            work.aged_bytes > self.eden / 32 && work.aged_survivor_bytes > work.aged_bytes / 4 * 3;
        self.promotions_ahead =
            if ageing_was_useless { PROMOTION_STREAK } else { self.promotions_ahead.saturating_sub(1) };
    }

    pub fn after_full(&mut self, live: u32, owners: usize) {
        (self.live, self.live_owners) = (live, owners);
    }

    /// Starts again from the smallest nursery.
    pub fn forget_load(&mut self) {
        (self.eden, self.promotions_ahead) = (MIN_EDEN, 0);
    }
}

/// How many allocations stress mode lets pass before it next collects and verifies `weight` bytes.
pub(crate) fn stress_interval(weight: u64) -> u64 {
    (weight >> 13).pow(2).min(weight / 16).max(1)
}
