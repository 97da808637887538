//! Finding the references in an object.

use crate::Descriptor;
use crate::layout::descriptor::{FIXED_SIZE, REFERENCE_COUNT, REFERENCE_OFFSETS, TAGGED, WEAK};
use crate::layout::{ARRAY_LENGTH, CARD_SIZE, REFERENCE_SIZE, TAGGED_SIZE};
use crate::region::Region;
use std::ops::Range;

/// A cursor over the addresses of the references in an object. Of a tagged value that is a reference, the
/// lower half is one.
pub(crate) struct Slots {
    /// Addresses of an array's elements, or of entries in a descriptor's list of offsets.
    places: Range<u32>,
    step: u32,
    /// The struct that the offsets count from; zero for an array.
    object: u32,
}

/// The addresses of the weak fields of an ephemeron.
#[derive(Clone, Copy)]
pub(crate) struct Ephemeron {
    pub key: u32,
    pub value: Option<u32>,
}

impl Slots {
    #[inline]
    pub fn of(region: &Region, object: u32) -> Slots {
        let descriptor = Descriptor::of(region, object);
        let count = region.load(descriptor.0 + REFERENCE_COUNT);
        match descriptor.element_size(region) {
            0 => {
                let start = region.load(descriptor.0 + REFERENCE_OFFSETS);
                Slots { places: start..start + 4 * count, step: 4, object }
            }
            step => {
                let start = object + region.load(descriptor.0 + FIXED_SIZE);
                let size = step * count * region.load(object + ARRAY_LENGTH);
                Slots { places: start..start + size, step, object: 0 }
            }
        }
    }

    /// Leaves out the elements that are not on the card that starts at `card`.
    #[inline]
    pub fn on_card(mut self, card: u32) -> Slots {
        if self.object == 0 {
            self.places = self.places.start.max(card)..self.places.end.min(card + CARD_SIZE);
        }
        self
    }

    /// Takes the weak fields off a fresh cursor, if there are any.
    #[inline]
    pub fn take_ephemeron(&mut self, region: &Region) -> Option<Ephemeron> {
        let mut take_weak = || {
            let entry = (self.object != 0 && !self.places.is_empty()).then(|| region.load(self.places.start));
            let entry = entry.filter(|entry| entry & WEAK != 0)?;
            self.places.start += 4;
            Some(self.object + (entry & !(TAGGED | WEAK)))
        };
        Some(Ephemeron { key: take_weak()?, value: take_weak() })
    }

    #[inline]
    pub fn next(&mut self, region: &Region) -> Option<u32> {
        while !self.places.is_empty() {
            let place = self.places.start;
            self.places.start += self.step;
            let (slot, is_tagged) = if self.object == 0 {
                (place, self.step == TAGGED_SIZE)
            } else {
                let entry = region.load(place);
                (self.object + (entry & !(TAGGED | WEAK)), entry & TAGGED != 0)
            };
            if !is_tagged || holds_reference(region, slot) {
                return Some(slot);
            }
        }
        None
    }
}

/// Whether the tagged value at `slot` is a reference.
#[inline]
pub(crate) fn holds_reference(region: &Region, slot: u32) -> bool {
    region.load(slot + REFERENCE_SIZE) == 0
}
