//! The first half of a full collection: finds the live objects of the old and pinned spaces.
//!
//! The marks have a bit for every eight bytes of every live object, not only for its first. An object's
//! address after compaction is then the number of set bits before it, and needs no room in the object.

use crate::Ref;
use crate::descriptor::Descriptor;
use crate::layout::{OBJECT_ALIGNMENT, OLD, PINNED, PINNED_SIZE, TAGGED_SIZE};
use crate::region::Region;
use crate::slots::{Ephemeron, Slots, holds_reference};
use rustc_hash::FxHashMap;

const GRANULE: u32 = OBJECT_ALIGNMENT;
const BLOCK_SIZE: u32 = u64::BITS * GRANULE;
/// How many objects are on their way into the cache while one is scanned.
const LOOKAHEAD: usize = 8;

#[derive(Clone, Copy, Default)]
struct Block {
    live: u64,
    /// Where the block's first live granule goes.
    destination: u32,
}

pub(crate) struct Marks {
    blocks: Vec<Block>,
    top: u32,
    /// Objects of which only the first bit is set.
    unscanned: Vec<u32>,
    /// For each cell of the pinned space.
    pinned: Vec<bool>,
}

/// The index of an address's block, and of its bit there.
#[inline]
fn locate(address: u32) -> (usize, u32) {
    let granule = (address - OLD) / GRANULE;
    ((granule / u64::BITS) as usize, granule % u64::BITS)
}

fn cell_index(address: u32) -> usize {
    (address.wrapping_sub(PINNED) / PINNED_SIZE) as usize
}

impl Marks {
    pub fn new(old_top: u32, pinned_top: u32) -> Marks {
        let pinned = vec![false; cell_index(pinned_top)];
        Marks {
            pinned,
            blocks: vec![Block::default(); locate(old_top).0 + 1],
            top: old_top,
            unscanned: Vec::new(),
        }
    }

    /// Notes that a reference is live, without touching its object yet.
    #[inline]
    pub fn reach(&mut self, reference: Ref) {
        if reference.is_within(OLD, self.top) {
            let (block, bit) = locate(reference.0);
            let live = &mut self.blocks[block].live;
            if *live >> bit & 1 == 0 {
                *live |= 1 << bit;
                self.unscanned.push(reference.0);
            }
        } else if let Some(is_live @ false) = self.pinned.get_mut(cell_index(reference.0))
            && !reference.is_i31()
        {
            *is_live = true;
            self.unscanned.push(reference.0);
        }
    }

    /// Marks everything that the reached objects lead to, and works out where it will go.
    pub fn finish(&mut self, region: &mut Region) {
        // Ephemerons wait until all else is marked, so that few of their keys are left to watch for.
        let mut ephemerons = Vec::new();
        self.scan_all(region, &mut ephemerons, |_, _| {});
        let mut waiting = FxHashMap::<u32, Vec<Ephemeron>>::default();
        while !ephemerons.is_empty() {
            for ephemeron in ephemerons.drain(..) {
                match Ref(region.load(ephemeron.key)) {
                    key if self.is_live(key) => self.reach_value(region, ephemeron),
                    key => waiting.entry(key.0).or_default().push(ephemeron),
                }
            }
            self.scan_all(region, &mut ephemerons, |marks, object| {
                for ephemeron in waiting.remove(&object).unwrap_or_default() {
                    marks.reach_value(region, ephemeron);
                }
            });
        }
        for Ephemeron { key, value } in waiting.into_values().flatten() {
            region.store(key, 0);
            value.inspect(|&value| region.bytes_mut(value, TAGGED_SIZE).fill(0));
        }

        let mut destination = OLD;
        for block in &mut self.blocks {
            block.destination = destination;
            destination += block.live.count_ones() * GRANULE;
        }
    }

    fn reach_value(&mut self, region: &Region, ephemeron: Ephemeron) {
        if let Some(slot) = ephemeron.value.filter(|&slot| holds_reference(region, slot)) {
            self.reach(Ref(region.load(slot)));
        }
    }

    /// Follows all strong references, lists the ephemerons on the way, and tells `found` of each object.
    #[inline(never)]
    fn scan_all(
        &mut self,
        mut region: &Region,
        ephemerons: &mut Vec<Ephemeron>,
        mut found: impl FnMut(&mut Self, u32),
    ) {
        let (mut arriving, mut fetched, mut scanned) = ([0; LOOKAHEAD], 0, 0);
        loop {
            while fetched - scanned < LOOKAHEAD
                && let Some(object) = self.unscanned.pop()
            {
                region.prefetch(object);
                arriving[fetched % LOOKAHEAD] = object;
                fetched += 1;
            }
            if scanned == fetched {
                break;
            }
            let object = arriving[scanned % LOOKAHEAD];
            scanned += 1;
            found(self, object);
            if object >= OLD {
                self.cover(object, Descriptor::of(region, object).size_of(region, object));
            }
            let mut slots = Slots::of(region, object);
            ephemerons.extend(slots.take_ephemeron(region));
            slots.visit(&mut region, |_, _, target| self.reach(target));
        }
    }

    #[inline(always)]
    fn cover(&mut self, object: u32, size: u32) {
        let ((first, first_bit), (last, last_bit)) = (locate(object), locate(object + size - GRANULE));
        let (from_first, up_to_last) = (u64::MAX << first_bit, u64::MAX >> (63 - last_bit));
        if first == last {
            self.blocks[first].live |= from_first & up_to_last;
        } else {
            self.blocks[first].live |= from_first;
            self.blocks[first + 1..last].iter_mut().for_each(|block| block.live = u64::MAX);
            self.blocks[last].live |= up_to_last;
        }
    }

    /// Whether a reference was reached, or is not to an object that could die.
    pub fn is_live(&self, reference: Ref) -> bool {
        if !reference.is_within(OLD, self.top) {
            return reference.is_i31() || self.pinned.get(cell_index(reference.0)) != Some(&false);
        }
        let (block, bit) = locate(reference.0);
        self.blocks[block].live >> bit & 1 == 1
    }

    /// The address of a live object after compaction.
    #[inline]
    pub fn destination(&self, object: u32) -> u32 {
        let (block, bit) = locate(object);
        let Block { live, destination } = self.blocks[block];
        destination + (live & !(u64::MAX << bit)).count_ones() * GRANULE
    }

    /// The first live byte from `address` on, or the top.
    pub fn next_live(&self, address: u32) -> u32 {
        self.next_set(address, |live| live)
    }

    /// The first dead byte from `address` on, or the top.
    pub fn next_dead(&self, address: u32) -> u32 {
        self.next_set(address, |live| !live)
    }

    fn next_set(&self, address: u32, bits: impl Fn(u64) -> u64) -> u32 {
        let (first, bit) = locate(address);
        let mut wanted = u64::MAX << bit;
        for (index, block) in self.blocks.iter().enumerate().skip(first) {
            let found = bits(block.live) & wanted;
            if found != 0 {
                return OLD + index as u32 * BLOCK_SIZE + found.trailing_zeros() * GRANULE;
            }
            wanted = u64::MAX;
        }
        self.top
    }
}
