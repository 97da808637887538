//! Register allocation: global, on SSA form, in one forward pass that is steered by a backward one.
//!
//! 1. [`liveness`] finds what is live into each block, and how far away its next use is. Leaving a loop
//!    counts as very far.
//! 2. [`preferences`] notes hints, and the calls that each value lives across.
//! 3. [`assign`] walks the instructions with a picture of the registers. When they are full it evicts the
//!    value that is needed last, and at a call it moves values to callee-saved ones. A value is not tied to
//!    one register, so its life splits wherever that helps. [`entry`] draws the picture for each block.
//! 4. [`stores`] finds the cheapest places to store each evicted value, and [`slots`] finds it a slot.
//! 5. [`edits`] adds the moves that make each jump agree with its target.
//!
//! With two registers, and `c` needed last:
//!
//! ```text
//! c = …          r0 = …;  [slot] = r0     stored once, as the loop would store it every time
//! loop:        loop:
//!   a = f(a, b)    r0 = f(r0, r1)         the header gave both registers to what the loop uses
//! return c       r0 = [slot]
//! ```
//!
//! The [`checker`] proves the result right without trusting any of this.

mod assign;
mod checker;
mod edits;
mod entry;
mod liveness;
mod moves;
mod preferences;
mod registers;
mod slots;
mod stores;
#[cfg(test)]
mod tests;

use crate::abi::TAGGED_SLOT;
use crate::isa::Isa;
use crate::machine::{Constant, Edit, Function, Virtual, span};
use crate::register::Location;
use assign::{Arrival, Assigner, Assignment};
use liveness::{Kind, Liveness, Retreat};
use seaglass_ir::analysis::{Flow, Frequencies};
use seaglass_ir::{Block, Graph, Type};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub graph: &'a Graph,
    pub flow: &'a Flow,
    pub frequencies: &'a Frequencies,
}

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

/// The allocator, with the storage that it keeps from one function to the next.
#[derive(Default)]
pub(crate) struct Allocator {
    pub allocation: Allocation,
    liveness: Liveness,
    preferences: preferences::Preferences,
    state: Assignment,
    stores: stores::Stores,
    slots: slots::Slots,
}

impl Allocator {
    pub fn allocate<I: Isa>(&mut self, input: Input, function: &mut Function<I>) {
        self.allocate_from(Retreat::default(), input, function);
    }

    fn allocate_from<I: Isa>(&mut self, mut retreat: Retreat, input: Input, function: &mut Function<I>) {
        let Self { allocation, liveness, preferences, state, stores, slots } = self;
        loop {
            liveness.compute(input, function, &mut retreat);
            match preferences.compute(input, function, liveness) {
                Some(()) => break,
                None => retreat.references = true,
            }
        }
        let (block, unpaid) = (Block::ENTRY, I::CALLEE_SAVED);
        Assigner { input, function, liveness, preferences, state, block, instruction: 0, unpaid }.run();
        stores.place(input, function, liveness, state);
        slots.assign(input, function, liveness, state, stores, &mut allocation.slots);
        allocation.frame_variables.clear();
        allocation.frame_variables.extend(input.graph.frame_variables.iter().map(|&ty| slots.reserve(ty)));
        self.write_stack_maps(input.graph, function);
        let Self { allocation, liveness, state, stores, slots, .. } = self;
        edits::Editor { input, function, liveness, stores, state, slots, allocation, spare: None }.run();
        allocation.slot_bytes = slots.bytes;
    }

    /// Also starts the edits, with those that clear the slots which every stack map names.
    fn write_stack_maps<I: Isa>(&mut self, graph: &Graph, function: &mut Function<I>) {
        let Allocation { edits, slots, frame_variables, reference_slots, stack_maps, .. } =
            &mut self.allocation;
        reference_slots.clear();
        stack_maps.clear();
        let entry = |slot: u32, ty: Type| if ty == Type::Tagged { slot | TAGGED_SLOT } else { slot };
        for (call, range) in self.preferences.stack_maps.iter().rev() {
            let start = reference_slots.len();
            reference_slots.extend(
                self.preferences.references[span(range)]
                    .iter()
                    .map(|&value| entry(slots[value.index()], function.ty(value))),
            );
            reference_slots[start..].sort_unstable();
            let mut own = start as u32..reference_slots.len() as u32;
            // Calls in a row often have the same map.
            if let Some((_, last)) =
                stack_maps.last().filter(|(_, last)| reference_slots[span(last)] == reference_slots[start..])
            {
                own = last.clone();
                reference_slots.truncate(start);
            }
            stack_maps.push((*call, own));
        }
        let start = reference_slots.len();
        let is_permanent =
            |&value: &Virtual| self.liveness.kind(value) == Kind::Resident && function.ty(value).is_traced();
        let residents = (0..function.types.len() as u32)
            .map(Virtual)
            .filter(is_permanent)
            .filter(|value| slots[value.index()] != u32::MAX)
            .map(|value| entry(slots[value.index()], function.ty(value)));
        let variables = graph.frame_variables.iter().zip(&*frame_variables).filter(|(ty, _)| ty.is_traced());
        reference_slots.extend(residents.chain(variables.map(|(&ty, &slot)| entry(slot, ty))));
        edits.clear();
        let index = function.constants.len() as u32;
        function.constants.push(Constant::Bits(0));
        edits.extend(reference_slots[start..].iter().map(|&entry| Edit::Constant {
            ty: if entry & TAGGED_SLOT == 0 { Type::Ref } else { Type::Tagged },
            index,
            to: Location::Slot(entry & !TAGGED_SLOT),
        }));
        self.allocation.permanent_references = start as u32..reference_slots.len() as u32;
    }

    /// Says what is wrong with the latest allocation, if anything is.
    pub fn check<I: Isa>(
        &self,
        Input { graph, flow, .. }: Input,
        function: &Function<I>,
    ) -> Result<(), String> {
        let Self { allocation, liveness, state, .. } = self;
        let arrivals = &|param: Virtual| match state.values[param.index()].arrival {
            Arrival::Dead => None,
            Arrival::Register(register) => Some(Location::Register(register)),
            Arrival::Slot => Some(Location::Slot(allocation.slots[param.index()])),
        };
        checker::Checker { graph, flow, function, allocation, liveness, arrivals }.check()
    }
}
