//! Descriptors: what an object's header names. They give its size, its references and its ancestors.

use crate::layout::descriptor::*;
use crate::layout::*;
use crate::region::Region;
use crate::{Error, Ref};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
    /// The size, and the offsets of the references and tagged values, count from the start of the header.
    Struct { size: u32, references: &'a [u32], tagged: &'a [u32] },
    /// A struct whose first reference, the key, keeps nothing alive. Its first tagged value, if it has one,
    /// lives only as long as the key. The full collection that finds the key dead zeroes both.
    Ephemeron { size: u32, references: &'a [u32], tagged: &'a [u32] },
    /// The elements are at `start`, which is a multiple of eight. The collector ignores the bytes before.
    Array { start: u32, element: Element },
}

#[derive(Clone, Copy, Debug)]
pub enum Element {
    /// So many bytes that the collector does not look at.
    Plain(u32),
    Reference,
    Tagged,
}

impl Shape<'_> {
    /// The size without elements, the size of an element, and the entries of the list of references.
    fn parts(self) -> (u32, u32, Vec<u32>) {
        match self {
            Shape::Struct { size, references, tagged } | Shape::Ephemeron { size, references, tagged } => {
                assert!((STRUCT_FIELDS..=NULL_GUARD).contains(&size), "a struct of {size} bytes");
                let entry = |offset: u32, bytes: u32| {
                    assert!(offset >= STRUCT_FIELDS && offset + bytes <= size && offset.is_multiple_of(4));
                    if bytes == TAGGED_SIZE { offset | TAGGED } else { offset }
                };
                let mut entries: Vec<u32> = references.iter().map(|&at| entry(at, REFERENCE_SIZE)).collect();
                entries.extend(tagged.iter().map(|&at| entry(at, TAGGED_SIZE)));
                if let Shape::Ephemeron { .. } = self {
                    assert!(!references.is_empty(), "an ephemeron without a key");
                    entries[0] |= WEAK;
                    if !tagged.is_empty() {
                        entries.swap(1, references.len());
                        entries[1] |= WEAK;
                    }
                }
                (size.next_multiple_of(OBJECT_ALIGNMENT), 0, entries)
            }
            Shape::Array { start, element } => {
                assert!(start >= ARRAY_ELEMENTS && start.is_multiple_of(OBJECT_ALIGNMENT));
                match element {
                    Element::Plain(0) => panic!("an array of empty elements"),
                    Element::Plain(size) => (start, size, Vec::new()),
                    Element::Reference => (start, REFERENCE_SIZE, vec![0]),
                    Element::Tagged => (start, TAGGED_SIZE, vec![TAGGED]),
                }
            }
        }
    }
}

/// The part of a heap that holds descriptors. Its clones are the same space, and any thread may add to it.
#[derive(Clone)]
pub(crate) struct DescriptorSpace {
    top: Arc<Mutex<u32>>,
}

impl DescriptorSpace {
    pub fn new(region: &mut Region) -> DescriptorSpace {
        // The zeros that follow serve as its descriptor.
        region.store(CLASSLESS.0 + HEADER, CLASSLESS.0 + OBJECT_ALIGNMENT);
        DescriptorSpace { top: Arc::new(Mutex::new(DESCRIPTORS)) }
    }

    fn top(&self) -> MutexGuard<'_, u32> {
        self.top.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Zero bytes that the collector ignores.
    pub fn take(&self, size: u32) -> Result<u32, Error> {
        let mut top = self.top();
        let (start, end) = (*top, top.saturating_add(size));
        *top = Some(end)
            .filter(|&end| end <= PINNED)
            .ok_or(Error::TooManyLayouts)?
            .next_multiple_of(OBJECT_ALIGNMENT);
        Ok(start)
    }

    /// The descriptor has `prefix` zero bytes just below it.
    pub fn define(&self, region: &mut Region, layout: &Layout, prefix: u32) -> Result<Descriptor, Error> {
        let (fixed_size, element_size, references) = layout.shape.parts();
        let depth = layout.parent.map_or(0, |parent| region.load(parent.0 + DEPTH) + 1);
        let (prefix, list) =
            (prefix.min(PINNED).next_multiple_of(OBJECT_ALIGNMENT), DISPLAY + 4 * MIN_DISPLAY.max(depth + 1));
        let address = self.take(prefix + list + 4 * references.len() as u32)? + prefix;
        let offsets = address + list;
        region.store(address + FIXED_SIZE, fixed_size);
        region.store(address + ELEMENT_SIZE, element_size);
        region.store(address + REFERENCE_COUNT, references.len() as u32);
        region.store(address + REFERENCE_OFFSETS, offsets);
        region.store(address + LABEL, layout.label);
        region.store(address + DEPTH, depth);
        if let Some(parent) = layout.parent {
            region.copy(address + DISPLAY, parent.0 + DISPLAY, 4 * depth);
        }
        region.store(address + DISPLAY + 4 * depth, address);
        for (place, offset) in (offsets..).step_by(4).zip(references) {
            region.store(place, offset);
        }
        Ok(Descriptor(address))
    }

    pub fn contains(&self, region: &Region, descriptor: Descriptor) -> bool {
        let top = *self.top();
        Ref(descriptor.0).is_within(DESCRIPTORS, top)
            && region.load(descriptor.0 + DEPTH) < (top - descriptor.0) / 4
            && descriptor.is_below(region, descriptor)
    }
}

impl Descriptor {
    #[inline]
    pub(crate) fn of(region: &Region, object: u32) -> Descriptor {
        Descriptor(region.load(object + HEADER))
    }

    #[inline]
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
