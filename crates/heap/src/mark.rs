//! The first half of a full collection: finds the live objects of the old space.
//!
//! The marks have a bit for every eight bytes of every live object, not only for its first. An object's
//! address after compaction is then the number of set bits before it, and needs no room in the object.

use crate::Ref;
use crate::descriptor::{Descriptor, Slots};
use crate::layout::{OBJECT_ALIGNMENT, OLD};
use crate::region::Region;
use std::collections::VecDeque;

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
}

/// The index of an address's block, and of its bit there.
#[inline]
fn locate(address: u32) -> (usize, u32) {
    let granule = (address - OLD) / GRANULE;
    ((granule / u64::BITS) as usize, granule % u64::BITS)
}

impl Marks {
    pub fn new(old_top: u32) -> Marks {
        Marks { blocks: vec![Block::default(); locate(old_top).0 + 1], top: old_top, unscanned: Vec::new() }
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
        }
    }

    /// Marks everything that the reached objects lead to, and works out where it will go.
    pub fn finish(&mut self, region: &Region) {
        let mut arriving = VecDeque::with_capacity(LOOKAHEAD);
        loop {
            while arriving.len() < LOOKAHEAD
                && let Some(object) = self.unscanned.pop()
            {
                region.prefetch(object);
                arriving.push_back(object);
            }
            let Some(object) = arriving.pop_front() else { break };
            self.cover(object, Descriptor::of(region, object).size_of(region, object));
            let mut slots = Slots::of(region, object);
            while let Some(slot) = slots.next(region) {
                self.reach(Ref(region.load(slot)));
            }
        }
        let mut destination = OLD;
        for block in &mut self.blocks {
            block.destination = destination;
            destination += block.live.count_ones() * GRANULE;
        }
    }

    #[inline]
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

    pub fn is_live(&self, object: u32) -> bool {
        let (block, bit) = locate(object);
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
