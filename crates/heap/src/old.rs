//! The old space: objects that survived and large arrays, side by side with no gaps.

use crate::layout::{CARD_SHIFT, CARD_SIZE, OLD};
use crate::region::{Region, SHORT_COPY};

pub(crate) struct OldSpace {
    top: u32,
    /// The start of the first card that holds no object.
    next_card: u32,
    /// For each card, the object that covers its first byte, or what was dropped from the front of that.
    first_objects: Vec<u32>,
    /// Nothing was written beyond this or `top`, apart from what a short copy spills.
    high_water: u32,
}

impl OldSpace {
    pub fn new() -> OldSpace {
        OldSpace { top: OLD, next_card: OLD, first_objects: Vec::new(), high_water: OLD }
    }

    pub fn top(&self) -> u32 {
        self.top
    }

    pub fn used(&self) -> u32 {
        self.top - OLD
    }

    /// Takes room for an object. The heap's accounts ensure that there is some.
    #[inline]
    pub fn allocate(&mut self, size: u32) -> u32 {
        let object = self.top;
        self.top += size;
        while self.next_card < self.top {
            self.first_objects.push(object);
            self.next_card += CARD_SIZE;
        }
        object
    }

    /// Pages that were never written are left untouched, so a huge array costs memory only as it is used.
    pub fn allocate_zeroed(&mut self, region: &mut Region, size: u32) -> u32 {
        let written = self.written_end() - self.top;
        let object = self.allocate(size);
        region.bytes_mut(object, size.min(written)).fill(0);
        object
    }

    fn written_end(&self) -> u32 {
        self.high_water.max(self.top) + SHORT_COPY
    }

    pub fn first_object_on(&self, card: u32) -> u32 {
        self.first_objects[((card - OLD) >> CARD_SHIFT) as usize]
    }

    /// Forgets the objects from `top` on.
    pub fn truncate(&mut self, top: u32) {
        self.high_water = self.high_water.max(self.top);
        self.top = top;
        self.next_card = top.next_multiple_of(CARD_SIZE);
        self.first_objects.truncate(((self.next_card - OLD) >> CARD_SHIFT) as usize);
    }

    /// Gives back the memory that a space of `size` bytes does not need.
    pub fn shrink_to(&mut self, region: &mut Region, size: u32) {
        let end = self.top.max(OLD + size);
        if end < self.high_water {
            region.release(end..self.written_end());
            self.high_water = end;
            self.first_objects.shrink_to((size >> CARD_SHIFT) as usize);
        }
    }
}
