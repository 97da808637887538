//! The pinned space: small objects that never move, each in a cell of one size.
//!
//! They count as old, so a minor collection finds their references by cards, and only a full one frees them.
//! A free cell is all zeros.

use crate::layout::{HEADER, NURSERY, PINNED, PINNED_SIZE};
use crate::region::Region;
use std::ops::Range;

/// How many cells may be taken after a full collection, besides as many as lived, before the next is due.
const HEADROOM: usize = 32 << 10;

pub(crate) struct PinnedSpace {
    top: u32,
    free: Vec<u32>,
    /// How many cells the last full collection left in use.
    live: usize,
}

impl PinnedSpace {
    pub fn new() -> PinnedSpace {
        PinnedSpace { top: PINNED, free: Vec::new(), live: 0 }
    }

    pub fn extent(&self) -> Range<u32> {
        PINNED..self.top
    }

    fn in_use(&self) -> usize {
        self.extent().len() / PINNED_SIZE as usize - self.free.len()
    }

    pub fn wants_collection(&self) -> bool {
        self.in_use() >= 2 * self.live + HEADROOM || (self.free.is_empty() && self.top == NURSERY)
    }

    pub fn allocate(&mut self) -> Option<u32> {
        self.free.pop().or_else(|| {
            let cell = Some(self.top).filter(|&top| top < NURSERY)?;
            self.top += PINNED_SIZE;
            Some(cell)
        })
    }

    /// Frees the objects that are not live.
    pub fn sweep(&mut self, region: &mut Region, is_live: impl Fn(u32) -> bool) {
        for cell in cells(self.extent()).rev() {
            if is_taken(region, cell) && !is_live(cell) {
                region.bytes_mut(cell, PINNED_SIZE).fill(0);
                self.free.push(cell);
            }
        }
        self.live = self.in_use();
    }
}

/// The cells in a part of the space that starts at one.
pub(crate) fn cells(part: Range<u32>) -> impl DoubleEndedIterator<Item = u32> {
    part.step_by(PINNED_SIZE as usize)
}

pub(crate) fn is_taken(region: &Region, cell: u32) -> bool {
    region.load(cell + HEADER) != 0
}
