//! Where values are stored to their slots.
//!
//! The forward pass stores a value wherever it loses its register. As a value never changes, any store that
//! dominates those serves as well. So a store in a loop that does not define the value moves in front of the
//! loop, and if one store at the definition is cheaper than all the others, it takes their place.

use super::Input;
use super::assign::{Arrival, Assignment, Step};
use super::liveness::{Kind, Liveness};
use crate::isa::Isa;
use crate::machine::{Function, Operation, Virtual};
use crate::register::Register;
use seaglass_ir::Block;
use seaglass_ir::analysis::refill;

/// How many loops a store may move out of.
const MOST_LEVELS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storing {
    /// The value has no slot.
    Never,
    /// Where it loses its register, which happens this often.
    Lazily(f32),
    AtDefinition,
}

#[derive(Default)]
pub(super) struct Stores {
    storing: Vec<Storing>,
    /// The stores at the ends of blocks, by the index of their jump.
    pub at_jumps: Vec<(u32, Virtual, Register)>,
    pending: Vec<(Block, Virtual, Register)>,
}

impl Stores {
    #[inline]
    pub fn of(&self, value: Virtual) -> Storing {
        self.storing[value.index()]
    }

    pub fn place<I: Isa>(
        &mut self,
        input: Input,
        function: &Function<I>,
        liveness: &Liveness,
        state: &mut Assignment,
    ) {
        let Input { flow, frequencies, .. } = input;
        refill(&mut self.storing, function.types.len(), Storing::Never);
        self.at_jumps.clear();
        for &block in &flow.order()[1..] {
            self.find_on_edges(input, function, liveness, state, block);
        }
        for index in 0..state.steps.len() {
            if let Step::Store(value, _, block) = state.steps[index].1 {
                if self.hoist(input, function, liveness, state, block, value) {
                    state.steps[index].1 = Step::Cancelled;
                } else {
                    self.charge(value, frequencies.of(block));
                }
            }
        }
        while let Some((block, value, register)) = self.pending.pop() {
            if !self.hoist(input, function, liveness, state, block, value) {
                self.at_jumps.push((function.exit(block) as u32, value, register));
            }
        }
        self.at_jumps.sort_unstable_by_key(|&(jump, value, _)| (jump, value));
        self.at_jumps.dedup();
        let mut blocks = flow.order().iter().copied().peekable();
        for index in 0..self.at_jumps.len() {
            let (jump, value, _) = self.at_jumps[index];
            while blocks.next_if(|&block| function.exit(block) < jump as usize).is_some() {}
            self.charge(value, blocks.peek().map_or(0.0, |&block| frequencies.of(block)));
        }
        for (value, storing) in (0..).map(Virtual).zip(&mut self.storing) {
            let definer = liveness.definer(value);
            let is_cheaper =
                matches!(*storing, Storing::Lazily(cost) if cost >= frequencies.of(definer) * 0.95);
            let is_resident = liveness.kind(value) == Kind::Resident && definer != Block::NONE;
            if is_cheaper || is_resident || state.values[value.index()].arrival == Arrival::Slot {
                *storing = Storing::AtDefinition;
            }
        }
    }

    fn charge(&mut self, value: Virtual, frequency: f32) {
        let so_far = if let Storing::Lazily(cost) = self.of(value) { cost } else { 0.0 };
        self.storing[value.index()] = Storing::Lazily(so_far + frequency);
    }

    /// Finds the values that a jump has only in a register, and that its target expects in their slots.
    fn find_on_edges<I: Isa>(
        &mut self,
        Input { graph, .. }: Input,
        function: &Function<I>,
        liveness: &Liveness,
        state: &mut Assignment,
        block: Block,
    ) {
        if !matches!(function.operation(function.exit(graph[block].predecessors[0])), Operation::Jump) {
            return;
        }
        let Assignment { registers, values, starts, ends, .. } = state;
        registers.restore(starts[block.index()]);
        liveness.live_in(block).iter().for_each(|live| values[live.value.index()].live_into = block);
        for &from in &graph[block].predecessors {
            let end = ends[from.index()];
            for (register, value) in
                registers.contents(end).filter(|&(register, _)| !end.clean.contains(register))
            {
                let goes_on = values[value.index()].live_into == block && liveness.definer(value) != block;
                if goes_on && registers.location(value).is_none_or(|there| registers.clean.contains(there)) {
                    self.pending.push((from, value, register));
                }
            }
        }
    }

    /// Tries to replace a store in `block` by one in front of a loop around it.
    fn hoist<I: Isa>(
        &mut self,
        input: Input,
        function: &Function<I>,
        liveness: &Liveness,
        state: &Assignment,
        block: Block,
        value: Virtual,
    ) -> bool {
        let Input { flow, frequencies, .. } = input;
        let around = std::iter::successors(flow.innermost(block), |&id| flow[id].parent).take(MOST_LEVELS);
        let preheader = around
            .take_while(|&id| !flow.contains(id, liveness.definer(value)))
            .filter(|&id| flow[id].is_reducible)
            .map(|id| flow.dominators().parent(flow[id].header))
            .filter(|&preheader| matches!(function.operation(function.exit(preheader)), Operation::Jump))
            .min_by(|&a, &b| frequencies.of(a).total_cmp(&frequencies.of(b)))
            .filter(|&preheader| frequencies.of(preheader) <= frequencies.of(block));
        let Some(preheader) = preheader else { return false };
        let end = state.ends[preheader.index()];
        let held = state
            .registers
            .contents(end)
            .find(|&(register, held)| held == value && !end.clean.contains(register));
        self.at_jumps.extend(held.map(|(register, _)| (function.exit(preheader) as u32, value, register)));
        true
    }
}
