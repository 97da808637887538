//! Checks a heap's invariants, to catch a missing root or barrier near its cause.

use crate::descriptor::Descriptor;
use crate::layout::{CARD_SIZE, CLASSLESS, NURSERY, OBJECT_ALIGNMENT, OLD};
use crate::slots::Slots;
use crate::{Heap, Ref, Roots, cards, pinned};
use std::ops::Range;

/// A bit for each place in a space where an object could start.
struct Bitmap {
    space: Range<u32>,
    words: Vec<u64>,
}

impl Bitmap {
    fn new(space: Range<u32>) -> Bitmap {
        Bitmap { words: vec![0; space.len().div_ceil(64 * OBJECT_ALIGNMENT as usize)], space }
    }

    /// Sets a bit, and returns what it was.
    fn replace(&mut self, address: u32, set: bool) -> bool {
        let index = ((address - self.space.start) / OBJECT_ALIGNMENT) as usize;
        let (word, bit) = (&mut self.words[index / 64], 1 << (index % 64));
        let was = *word & bit != 0;
        *word = if set { *word | bit } else { *word & !bit };
        was
    }
}

struct Verifier<'a> {
    heap: &'a Heap,
    /// The starts of the objects in the pinned, old and survivor spaces. Eden cannot be parsed: code that is
    /// interrupted may leave an object without its header.
    starts: [Bitmap; 3],
    reached: [Bitmap; 4],
    unscanned: Vec<u32>,
}

impl Heap {
    /// Panics if an invariant is broken. Returns a measure in bytes of the work that it took to find out.
    pub fn verify(&self, roots: &mut dyn Roots) -> u64 {
        let (old, survivors) = (OLD..self.old.top(), self.nursery.survivors.clone());
        let mut cells = Bitmap::new(self.pinned.extent());
        for cell in pinned::cells(self.pinned.extent()) {
            cells.replace(cell, pinned::is_taken(&self.region, cell));
        }
        let mut verifier = Verifier {
            heap: self,
            starts: [cells, self.parse(old.clone()), self.parse(survivors.clone())],
            reached: [self.pinned.extent(), old, survivors, self.nursery.eden_objects(&self.region)]
                .map(Bitmap::new),
            unscanned: Vec::new(),
        };
        let mut weight = u64::from(self.used()) + self.pinned.extent().len() as u64;
        let mut reach_root = |root: Ref| {
            weight += u64::from(OBJECT_ALIGNMENT);
            verifier.reach(root, None);
        };
        roots.visit(&mut |root| reach_root(*root));
        self.host.references().for_each(reach_root);
        while let Some(object) = verifier.unscanned.pop() {
            verifier.scan(object);
        }
        weight
    }

    fn checked_size(&self, object: u32, space: &Range<u32>) -> u32 {
        let descriptor = Descriptor::of(&self.region, object);
        let valid = self.descriptors.contains(&self.region, descriptor);
        assert!(
            valid,
            "corrupt heap: the header of {object:#x} is {:#x}, which is no descriptor",
            descriptor.0
        );
        let size = descriptor.size_for(&self.region, self.length(Ref(object)));
        assert!(
            size <= (space.end - object).into(),
            "corrupt heap: {object:#x} runs past the end of its space"
        );
        size as u32
    }

    fn parse(&self, space: Range<u32>) -> Bitmap {
        let mut starts = Bitmap::new(space.clone());
        let (mut previous, mut object) = (space.start, space.start);
        while object < space.end {
            starts.replace(object, true);
            let end = object + self.checked_size(object, &space);
            if object >= OLD {
                for card in (object.next_multiple_of(CARD_SIZE)..end).step_by(CARD_SIZE as usize) {
                    let first = self.old.first_object_on(card);
                    assert!(first == object || first == previous, "corrupt heap: card {card:#x}");
                }
            }
            (previous, object) = (object, end);
        }
        starts
    }
}

impl Verifier<'_> {
    /// Checks a reference from a slot, or from outside the heap.
    fn reach(&mut self, reference: Ref, slot: Option<u32>) {
        if !reference.is_object() || reference == CLASSLESS {
            return;
        }
        let object = reference.0;
        let dangling = || match slot {
            Some(slot) => panic!("corrupt heap: the slot at {slot:#x} holds {object:#x}, which is no object"),
            None => panic!("corrupt heap: a root holds {object:#x}, which is no object"),
        };
        let space = self.reached.iter().position(|bitmap| bitmap.space.contains(&object));
        let Some(space) = space.filter(|_| object.is_multiple_of(OBJECT_ALIGNMENT)) else { dangling() };
        if self.reached[space].replace(object, true) {
            return;
        }
        if self.starts.get_mut(space).is_some_and(|starts| !starts.replace(object, false)) {
            dangling();
        }
        self.heap.checked_size(object, &self.reached[space].space);
        self.unscanned.push(object);
    }

    fn scan(&mut self, object: u32) {
        let mut region = &self.heap.region;
        Slots::of(region, object).visit(&mut region, |region, slot, target| {
            self.reach(target, Some(slot));
            let is_remembered = (NURSERY..OLD).contains(&object)
                || !target.is_within(NURSERY, OLD)
                || cards::is_marked(region, slot);
            assert!(is_remembered, "corrupt heap: {slot:#x} in {object:#x} was written without a barrier");
        });
    }
}
