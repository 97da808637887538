//! The nursery: eden, between two survivor spaces of which one is empty.
//!
//! Eden and either survivor space form one range, so a single comparison tells whether an object has to be
//! evacuated. Eden is zeroed a chunk at a time just ahead of allocation, which also brings it into the cache.

use crate::layout::{BUFFER_LIMIT, BUFFER_TOP, EDEN, MAX_EDEN, NURSERY, OLD};
use crate::region::Region;
use std::ops::Range;

const CHUNK: u32 = 32 << 10;
const UPPER_SURVIVOR: u32 = EDEN + MAX_EDEN;

pub(crate) struct Nursery {
    /// How far allocation may go before a collection.
    eden_end: u32,
    /// The objects that have survived one collection.
    pub survivors: Range<u32>,
    /// The largest that eden has been since memory was last given back.
    high_water: u32,
}

impl Nursery {
    pub fn new(region: &mut Region, eden_size: u32) -> Nursery {
        let mut nursery = Nursery { eden_end: EDEN, survivors: NURSERY..NURSERY, high_water: 0 };
        nursery.reset_eden(region, eden_size);
        nursery
    }

    pub fn eden_size(&self) -> u32 {
        self.eden_end - EDEN
    }

    pub fn eden_objects(&self, region: &Region) -> Range<u32> {
        EDEN..buffer_word(region, BUFFER_TOP)
    }

    pub fn used(&self, region: &Region) -> u32 {
        (self.eden_objects(region).len() + self.survivors.len()) as u32
    }

    /// Takes zeroed bytes from eden. With `refill`, generated code gets a new chunk to allocate from.
    #[inline]
    pub fn allocate(&mut self, region: &mut Region, size: u32, refill: bool) -> Option<u32> {
        let (object, limit) = (buffer_word(region, BUFFER_TOP), buffer_word(region, BUFFER_LIMIT));
        let end = object + size;
        if end > limit {
            if end > self.eden_end {
                return None;
            }
            let new_limit = if refill { self.eden_end.min(end + CHUNK) } else { end };
            region.bytes_mut(limit, new_limit - limit).fill(0);
            set_buffer_word(region, BUFFER_LIMIT, new_limit);
        }
        set_buffer_word(region, BUFFER_TOP, end);
        Some(object)
    }

    /// Takes all that is zeroed, and gives its end.
    pub fn take_rest_of_chunk(&mut self, region: &mut Region) -> u32 {
        let limit = buffer_word(region, BUFFER_LIMIT);
        set_buffer_word(region, BUFFER_TOP, limit);
        limit
    }

    /// The addresses that the next collection evacuates, and where its survivors start.
    pub fn evacuation(&self) -> (Range<u32>, u32) {
        if self.survivors.start == NURSERY {
            (NURSERY..UPPER_SURVIVOR, UPPER_SURVIVOR)
        } else {
            (EDEN..OLD, NURSERY)
        }
    }

    pub fn reset_eden(&mut self, region: &mut Region, size: u32) {
        self.eden_end = EDEN + size;
        self.high_water = self.high_water.max(size);
        set_buffer_word(region, BUFFER_TOP, EDEN);
        set_buffer_word(region, BUFFER_LIMIT, EDEN);
    }

    /// Gives back the memory of a nursery that was much larger than it is. Eden must be empty.
    pub fn shrink(&mut self, region: &mut Region) {
        if self.eden_size() <= self.high_water / 4 {
            region.release(self.eden_end..UPPER_SURVIVOR);
            for space in [NURSERY..EDEN, UPPER_SURVIVOR..OLD] {
                let start =
                    if space.start == self.survivors.start { self.survivors.end } else { space.start };
                region.release(start..space.end);
            }
            self.high_water = self.eden_size();
        }
    }
}

#[inline]
fn buffer_word(region: &Region, offset: i32) -> u32 {
    u32::from_ne_bytes(region.below_base(offset, 4).as_chunks().0[0])
}

#[inline]
fn set_buffer_word(region: &mut Region, offset: i32, value: u32) {
    region.below_base_mut(offset, 4).copy_from_slice(&value.to_ne_bytes());
}
