//! Register allocation.

use crate::machine::{Edit, span};
use std::ops::Range;

/// What allocation adds to a function, besides the registers that it writes into the operands.
#[derive(Default)]
pub(crate) struct Allocation {
    edits: Vec<Edit>,
    /// For each instruction and one more, the index of the first edit that comes before it.
    first_edits: Vec<u32>,
    /// The offset of each virtual register's slot, if it has one.
    pub slots: Vec<u32>,
    pub frame_variables: Vec<u32>,
    pub slot_bytes: u32,
    pub reference_slots: Vec<u32>,
    pub permanent_references: Range<u32>,
    /// The calls that references are live across, in order, with their range of `reference_slots`.
    stack_maps: Vec<(u32, Range<u32>)>,
}

impl Allocation {
    /// The edits that come before an instruction.
    #[inline]
    pub fn edits(&self, instruction: usize) -> &[Edit] {
        &self.edits[span(&(self.first_edits[instruction]..self.first_edits[instruction + 1]))]
    }

    /// The range of `reference_slots` that is live during a call.
    pub fn references(&self, call: usize) -> Range<u32> {
        let found = self.stack_maps.binary_search_by_key(&(call as u32), |map| map.0);
        found.map_or(0..0, |index| self.stack_maps[index].1.clone())
    }
}
