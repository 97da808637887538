//! Descriptors: what an object's header names. They give its size, its references and its ancestors.

use crate::layout::descriptor::*;
use crate::layout::*;
use crate::region::Region;
use crate::{Error, Ref};
use std::ops::Range;

/// The address of a descriptor. Descriptors never move, and last as long as their heap.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(transparent)]
pub struct Descriptor(pub u32);

/// What a front end declares about a kind of object.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub shape: Shape<'a>,
    /// The descriptor that these objects also count as, with all of its ancestors.
    pub parent: Option<Descriptor>,
    /// A number with which the front end finds its own type again.
    pub label: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// The size and the offsets of the references count from the start of the header.
    Struct {
        size: u32,
        references: &'a [u32],
    },
    /// An array of elements that the collector does not look at.
    Array {
        element_size: u32,
    },
    ReferenceArray,
}

/// The part of a heap that holds descriptors.
pub(crate) struct DescriptorSpace {
    top: u32,
}

impl DescriptorSpace {
    pub fn new(region: &mut Region) -> DescriptorSpace {
        // The zeros that follow serve as its descriptor.
        region.store(CLASSLESS.0 + HEADER, CLASSLESS.0 + OBJECT_ALIGNMENT);
        DescriptorSpace { top: DESCRIPTORS }
    }

    pub fn define(&mut self, region: &mut Region, layout: &Layout) -> Result<Descriptor, Error> {
        let (fixed_size, element_size, reference_count, references) = match layout.shape {
            Shape::Struct { size, references } => {
                assert!((STRUCT_FIELDS..=NULL_GUARD).contains(&size), "a struct of {size} bytes");
                assert!(
                    references.iter().all(|offset| (STRUCT_FIELDS..=size - REFERENCE_SIZE).contains(offset))
                );
                (size.next_multiple_of(OBJECT_ALIGNMENT), 0, references.len() as u32, references)
            }
            Shape::Array { element_size } => {
                assert!(element_size > 0, "an array of empty elements");
                (ARRAY_ELEMENTS, element_size, 0, &[][..])
            }
            Shape::ReferenceArray => (ARRAY_ELEMENTS, REFERENCE_SIZE, 1, &[][..]),
        };
        let depth = layout.parent.map_or(0, |parent| region.load(parent.0 + DEPTH) + 1);
        let address = self.top;
        let offsets = address + DISPLAY + 4 * MIN_DISPLAY.max(depth + 1);
        let end = (offsets + 4 * references.len() as u32).next_multiple_of(OBJECT_ALIGNMENT);
        if end > NURSERY {
            return Err(Error::TooManyLayouts);
        }
        self.top = end;

        region.store(address + FIXED_SIZE, fixed_size);
        region.store(address + ELEMENT_SIZE, element_size);
        region.store(address + REFERENCE_COUNT, reference_count);
        region.store(address + REFERENCE_OFFSETS, offsets);
        region.store(address + LABEL, layout.label);
        region.store(address + DEPTH, depth);
        if let Some(parent) = layout.parent {
            region.copy(address + DISPLAY, parent.0 + DISPLAY, 4 * depth);
        }
        region.store(address + DISPLAY + 4 * depth, address);
        for (place, &offset) in (offsets..).step_by(4).zip(references) {
            region.store(place, offset);
        }
        Ok(Descriptor(address))
    }

    pub fn contains(&self, region: &Region, descriptor: Descriptor) -> bool {
        Ref(descriptor.0).is_within(DESCRIPTORS, self.top)
            && region.load(descriptor.0 + DEPTH) < (self.top - descriptor.0) / 4
            && descriptor.is_below(region, descriptor)
    }
}

impl Descriptor {
    #[inline]
    pub(crate) fn of(region: &Region, object: u32) -> Descriptor {
        Descriptor(region.load(object + HEADER))
    }

    pub(crate) fn label(self, region: &Region) -> u32 {
        region.load(self.0 + LABEL)
    }

    /// Whether this is `ancestor` or one of its descendants.
    pub(crate) fn is_below(self, region: &Region, ancestor: Descriptor) -> bool {
        let depth = region.load(ancestor.0 + DEPTH);
        depth <= region.load(self.0 + DEPTH) && region.load(self.0 + DISPLAY + 4 * depth) == ancestor.0
    }

    #[inline]
    pub(crate) fn element_size(self, region: &Region) -> u32 {
        region.load(self.0 + ELEMENT_SIZE)
    }

    #[inline]
    pub(crate) fn has_references(self, region: &Region) -> bool {
        region.load(self.0 + REFERENCE_COUNT) != 0
    }

    /// The size of an object with `length` elements. That of a struct does not depend on `length`.
    #[inline]
    pub(crate) fn size_for(self, region: &Region, length: u32) -> u64 {
        let elements = u64::from(length) * u64::from(self.element_size(region));
        let mask = u64::from(OBJECT_ALIGNMENT - 1);
        (u64::from(region.load(self.0 + FIXED_SIZE)) + elements + mask) & !mask
    }

    /// The size of an object with this descriptor. A struct's first field is read as a length, which
    /// spares a branch that is hard to predict.
    #[inline]
    pub(crate) fn size_of(self, region: &Region, object: u32) -> u32 {
        self.size_for(region, region.load(object + ARRAY_LENGTH)) as u32
    }
}

/// A cursor over the addresses of the references in an object.
pub(crate) struct Slots {
    /// Addresses of an array's elements, or of entries in a descriptor's list of offsets.
    places: Range<u32>,
    /// The struct that the offsets count from; zero for an array.
    object: u32,
}

impl Slots {
    #[inline]
    pub fn of(region: &Region, object: u32) -> Slots {
        let descriptor = Descriptor::of(region, object);
        let count = region.load(descriptor.0 + REFERENCE_COUNT);
        if descriptor.element_size(region) == 0 {
            let start = region.load(descriptor.0 + REFERENCE_OFFSETS);
            Slots { places: start..start + 4 * count, object }
        } else {
            let start = object + ARRAY_ELEMENTS;
            let size = REFERENCE_SIZE * count * region.load(object + ARRAY_LENGTH);
            Slots { places: start..start + size, object: 0 }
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

    #[inline]
    pub fn next(&mut self, region: &Region) -> Option<u32> {
        if self.places.is_empty() {
            return None;
        }
        let place = self.places.start;
        self.places.start += 4;
        Some(if self.object == 0 { place } else { self.object + region.load(place) })
    }
}
