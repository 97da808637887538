//! Finding the references in an object.

use crate::layout::descriptor::{FIXED_SIZE, REFERENCE_COUNT, REFERENCE_OFFSETS, TAGGED, WEAK};
use crate::layout::{ARRAY_LENGTH, CARD_SIZE, REFERENCE_SIZE, TAGGED_SIZE};
use crate::region::Region;
use crate::{Descriptor, Ref};
use std::borrow::Borrow;
use std::ops::Range;

/// The references in an object. Of a tagged value that is a reference, the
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

    /// Takes the weak fields off the front, if there are any.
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

    /// Calls `visit` with the address of each reference, and with the reference. It lends out the `holder` of the
    /// region meanwhile. Each kind of object has a loop of its own, as a collection spends its time here.
    #[inline(always)]
    pub fn visit<H: Borrow<Region>>(self, holder: &mut H, mut visit: impl FnMut(&mut H, u32, Ref)) {
        let Range { start: mut place, end } = self.places;
        if self.object == 0 {
            while place < end {
                visit_slot(holder, place, self.step == TAGGED_SIZE, &mut visit);
                place += self.step;
            }
        } else {
            while place < end {
                let entry = (*holder).borrow().load(place);
                visit_slot(holder, self.object + (entry & !(TAGGED | WEAK)), entry & TAGGED != 0, &mut visit);
                place += 4;
            }
        }
    }
}

#[inline(always)]
fn visit_slot<H: Borrow<Region>>(
    holder: &mut H,
    slot: u32,
    is_tagged: bool,
    visit: &mut impl FnMut(&mut H, u32, Ref),
) {
    let region: &Region = (*holder).borrow();
    if !is_tagged || holds_reference(region, slot) {
        let target = Ref(region.load(slot));
        visit(holder, slot, target);
    }
}

/// Whether the tagged value at `slot` is a reference.
#[inline]
pub(crate) fn holds_reference(region: &Region, slot: u32) -> bool {
    region.load(slot + REFERENCE_SIZE) == 0
}
