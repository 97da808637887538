//! The card table: which parts of the old and pinned spaces may refer to young objects.
//!
//! A summary with one byte for 512 cards lets a minor collection find the dirty ones without reading the
//! rest. The barrier also marks the cards of young objects, which nothing reads.

use crate::layout::{CARD_SHIFT, CARD_SIZE, CARDS, DIRTY, SUMMARY, SUMMARY_SHIFT};
use crate::region::Region;
use std::ops::Range;

const CARDS_PER_GROUP: usize = 1 << (SUMMARY_SHIFT - CARD_SHIFT);

#[inline]
pub(crate) fn mark(region: &mut Region, address: u32) {
    region.below_base_mut(SUMMARY + (address >> SUMMARY_SHIFT) as i32, 1)[0] = DIRTY;
    region.below_base_mut(CARDS + (address >> CARD_SHIFT) as i32, 1)[0] = DIRTY;
}

pub(crate) fn mark_range(region: &mut Region, range: Range<u32>) {
    if range.is_empty() {
        return;
    }
    for (table, shift) in [(SUMMARY, SUMMARY_SHIFT), (CARDS, CARD_SHIFT)] {
        let (first, last) = (range.start >> shift, (range.end - 1) >> shift);
        region.below_base_mut(table + first as i32, (last - first + 1) as usize).fill(DIRTY);
    }
}

pub(crate) fn is_marked(region: &Region, address: u32) -> bool {
    [(SUMMARY, SUMMARY_SHIFT), (CARDS, CARD_SHIFT)]
        .iter()
        .all(|&(table, shift)| region.below_base(table + (address >> shift) as i32, 1) == [DIRTY])
}

/// Cleans the cards of a space, and lists the first address of each that was dirty.
pub(crate) fn take_dirty(region: &mut Region, space: Range<u32>, dirty: &mut Vec<u32>) {
    let groups = space.start >> SUMMARY_SHIFT..space.end.div_ceil(1 << SUMMARY_SHIFT);
    let mut dirty_groups = Vec::new();
    let summary = region.below_base_mut(SUMMARY + groups.start as i32, groups.len().next_multiple_of(8));
    take_set_bytes(summary, |index| dirty_groups.push((groups.start + index) << SUMMARY_SHIFT));
    for group in dirty_groups {
        let cards = region.below_base_mut(CARDS + (group >> CARD_SHIFT) as i32, CARDS_PER_GROUP);
        take_set_bytes(cards, |index| dirty.push(group + index * CARD_SIZE));
    }
}

/// Clears the bytes, eight at a time, and reports the index of each that was `DIRTY`.
fn take_set_bytes(bytes: &mut [u8], mut found: impl FnMut(u32)) {
    for (first, chunk) in (0..).step_by(8).zip(bytes.as_chunks_mut::<8>().0) {
        let mut word = u64::from_le_bytes(*chunk);
        if word != 0 {
            *chunk = [0; 8];
        }
        while word != 0 {
            found(first + word.trailing_zeros() / 8);
            word &= word - 1;
        }
    }
}
