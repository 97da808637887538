//! The minor collection: copies the young objects that roots and dirty cards reach.
//!
//! An object from eden goes to the empty survivor space while that has room, and any other to the old
//! space. Its header becomes its new address with the low bit set. Copies wait on a stack to be scanned,
//! and the stack is emptied after each root and card, so objects end up near those that refer to them.

use crate::descriptor::Descriptor;
use crate::host::HostTables;
use crate::layout::{CARD_SIZE, EDEN, HEADER, MAX_EDEN, NURSERY, OLD};
use crate::nursery::Nursery;
use crate::old::OldSpace;
use crate::region::Region;
use crate::slots::Slots;
use crate::{Ref, Roots, cards, pinned};
use std::borrow::Borrow;
use std::ops::Range;

const FORWARDED: u32 = 1;
/// How many dirty cards ahead of the scan memory is prefetched.
const CARD_LOOKAHEAD: usize = 4;
/// Objects that were made together survive together, so memory this far from a survivor is prefetched.
const NEIGHBOURHOOD: u32 = 1024;

/// What a minor collection had to do.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct Work {
    pub copied_bytes: u32,
    /// The size of the survivor space before, and how much of it lived on.
    pub aged_bytes: u32,
    pub aged_survivor_bytes: u32,
    pub roots: u64,
    pub cards: u64,
}

struct Scavenger<'a> {
    region: &'a mut Region,
    old: &'a mut OldSpace,
    evacuated: Range<u32>,
    /// The free part of the survivor space.
    survivor_room: Range<u32>,
    unscanned: Vec<u32>,
    aged_survivor_bytes: u32,
}

/// Empties eden, and keeps at most `survivor_size` bytes young.
pub(crate) fn scavenge(
    region: &mut Region,
    nursery: &mut Nursery,
    old: &mut OldSpace,
    pinned: Range<u32>,
    host: &mut HostTables,
    roots: &mut dyn Roots,
    survivor_size: u32,
) -> Work {
    let (evacuated, survivors) = nursery.evacuation();
    let old_top = old.top();
    let (mut dirty, mut dirty_pinned) = (Vec::new(), Vec::new());
    cards::take_dirty(region, OLD..old_top, &mut dirty);
    cards::take_dirty(region, pinned, &mut dirty_pinned);

    let survivor_room = survivors..survivors + survivor_size;
    let mut scavenger =
        Scavenger { region, old, evacuated, survivor_room, unscanned: Vec::new(), aged_survivor_bytes: 0 };
    for (index, &card) in dirty.iter().enumerate() {
        if let Some(&ahead) = dirty.get(index + CARD_LOOKAHEAD) {
            scavenger.prefetch_card(ahead);
        }
        scavenger.scan_card(card, old_top);
    }
    dirty_pinned.iter().for_each(|&card| scavenger.scan_pinned_card(card));
    let mut root_count = 0;
    let mut visitor = |root: &mut Ref| {
        root_count += 1;
        if scavenger.must_move(*root) {
            *root = Ref(scavenger.evacuate(root.0));
            scavenger.scan_copies();
        }
    };
    roots.visit(&mut visitor);
    host.visit_young_handles(&mut visitor);
    host.sweep_young(|object| scavenger.new_place(object));

    let aged = std::mem::replace(&mut nursery.survivors, survivors..scavenger.survivor_room.start);
    Work {
        copied_bytes: nursery.survivors.len() as u32 + (scavenger.old.top() - old_top),
        aged_bytes: aged.len() as u32,
        aged_survivor_bytes: scavenger.aged_survivor_bytes,
        roots: root_count,
        cards: (dirty.len() + dirty_pinned.len()) as u64,
    }
}

impl Borrow<Region> for Scavenger<'_> {
    fn borrow(&self) -> &Region {
        self.region
    }
}

impl Scavenger<'_> {
    #[inline]
    fn must_move(&self, reference: Ref) -> bool {
        reference.is_within(self.evacuated.start, self.evacuated.end)
    }

    /// Where an object is once everything is copied, if it lives.
    fn new_place(&self, object: Ref) -> Option<Ref> {
        if !self.must_move(object) {
            return Some(object);
        }
        let header = self.region.load(object.0 + HEADER);
        (header & FORWARDED != 0).then_some(Ref(header & !FORWARDED))
    }

    #[inline(always)]
    fn evacuate(&mut self, object: u32) -> u32 {
        let header = self.region.load(object + HEADER);
        if header & FORWARDED != 0 {
            return header & !FORWARDED;
        }
        self.region.prefetch(object - NEIGHBOURHOOD);
        self.region.prefetch(object + NEIGHBOURHOOD);
        let descriptor = Descriptor(header);
        let size = descriptor.size_of(self.region, object);
        let copy = if !(EDEN..EDEN + MAX_EDEN).contains(&object) {
            self.aged_survivor_bytes += size;
            self.old.allocate(size)
        } else if size <= self.survivor_room.end - self.survivor_room.start {
            self.survivor_room.start += size;
            self.survivor_room.start - size
        } else {
            self.old.allocate(size)
        };
        self.region.copy_object(copy, object, size);
        self.region.store(object + HEADER, copy | FORWARDED);
        if descriptor.has_references(self.region) {
            self.unscanned.push(copy);
        }
        copy
    }

    /// Evacuates what a slot refers to, and remembers an old slot that still refers to a young object.
    #[inline(always)]
    fn update(&mut self, slot: u32, target: Ref) {
        if self.must_move(target) {
            let copy = self.evacuate(target.0);
            self.region.store(slot, copy);
            if !(NURSERY..OLD).contains(&slot) && (NURSERY..OLD).contains(&copy) {
                cards::mark(self.region, slot);
            }
        }
    }

    #[inline(always)]
    fn scan(&mut self, slots: Slots) {
        slots.visit(
            self,
            #[inline(always)]
            |scavenger, slot, target| scavenger.update(slot, target),
        );
    }

    fn scan_copies(&mut self) {
        while let Some(object) = self.unscanned.pop() {
            self.scan(Slots::of(self.region, object));
        }
    }

    fn scan_pinned_card(&mut self, card: u32) {
        for cell in pinned::cells(card..card + CARD_SIZE) {
            if pinned::is_taken(self.region, cell) {
                self.scan(Slots::of(self.region, cell));
            }
        }
        self.scan_copies();
    }

    fn prefetch_card(&self, card: u32) {
        self.region.prefetch(self.old.first_object_on(card));
        (card..card + CARD_SIZE).step_by(64).for_each(|line| self.region.prefetch(line));
    }

    /// Objects beyond `old_top` were copied by this collection, which scans them anyway.
    fn scan_card(&mut self, card: u32, old_top: u32) {
        let mut object = self.old.first_object_on(card);
        while object < old_top.min(card + CARD_SIZE) {
            self.scan(Slots::of(self.region, object).on_card(card));
            object += Descriptor::of(self.region, object).size_of(self.region, object);
        }
        self.scan_copies();
    }
}
