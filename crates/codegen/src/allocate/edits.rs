//! The last step: turns the steps, the stores and the differences across each jump into edits.

use super::assign::{Arrival, Assignment, Step};
use super::liveness::{Kind, Liveness};
use super::moves::Ordered;
use super::slots::Slots;
use super::stores::{Stores, Storing};
use super::{Allocation, Input};
use crate::isa::Isa;
use crate::machine::{Edit, Function, Operation, Origin, Virtual};
use crate::register::{Location, Register};
use seaglass_ir::Block;
use smallvec::SmallVec;

pub(super) struct Editor<'a, I: Isa> {
    pub input: Input<'a>,
    pub function: &'a Function<I>,
    pub liveness: &'a Liveness,
    pub stores: &'a Stores,
    pub state: &'a mut Assignment,
    pub slots: &'a mut Slots,
    pub allocation: &'a mut Allocation,
    /// The slot that breaks cycles of moves, once one has needed it.
    pub spare: Option<u32>,
}

impl<I: Isa> Editor<'_, I> {
    /// Adds to the edits that the allocation has for the first instruction.
    pub fn run(mut self) {
        let (function, stores) = (self.function, self.stores);
        let steps = std::mem::take(&mut self.state.steps);
        let (mut next_steps, mut at_jumps) = (steps.iter().peekable(), stores.at_jumps.iter().peekable());
        self.allocation.first_edits.clear();
        self.allocation.first_edits.push(0);
        for &block in self.input.flow.order() {
            for &param in function.params(block) {
                if let Arrival::Register(register) = self.state.values[param.index()].arrival {
                    self.store_if(true, param, register);
                }
            }
            for index in function.span(block) {
                while let Some(&(_, step)) = next_steps.next_if(|step| step.0 as usize == index) {
                    self.add_step(step);
                }
                if let Operation::Jump = function.operation(index) {
                    while let Some(&(_, value, register)) =
                        at_jumps.next_if(|store| store.0 as usize == index)
                    {
                        self.store_if(false, value, register);
                    }
                    self.cross_edge(block);
                }
                self.allocation.first_edits.push(self.allocation.edits.len() as u32);
                for operand in function.operands(index).iter().filter(|operand| operand.role.defines()) {
                    self.store_if(true, operand.value, operand.register.expect("a result has a register"));
                }
            }
        }
        self.state.steps = steps;
    }

    fn slot(&self, value: Virtual) -> Location {
        Location::Slot(self.allocation.slots[value.index()])
    }

    fn add_move(&mut self, value: Virtual, from: Location, to: Location) {
        self.allocation.edits.push(Edit::Move { ty: self.function.ty(value), from, to });
    }

    /// Stores a value if this is the kind of place that was chosen for that.
    #[inline]
    fn store_if(&mut self, is_definition: bool, value: Virtual, register: Register) {
        match self.stores.of(value) {
            Storing::AtDefinition if is_definition => {}
            Storing::Lazily(_) if !is_definition => {}
            _ => return,
        }
        self.add_move(value, Location::Register(register), self.slot(value));
    }

    fn add_step(&mut self, step: Step) {
        match step {
            Step::Move(value, from, to) => {
                self.add_move(value, Location::Register(from), Location::Register(to))
            }
            Step::Swap(a, b) => self.allocation.edits.push(Edit::Swap(a, b)),
            Step::Reload(value, register) => self.fetch(value, Location::Register(register)),
            Step::Store(value, register, _) => self.store_if(false, value, register),
            Step::Cancelled => {}
        }
    }

    /// Gets a value that is in no register.
    fn fetch(&mut self, value: Virtual, to: Location) {
        match self.function.origin(value) {
            Origin::Constant(index) => {
                self.allocation.edits.push(Edit::Constant { ty: self.function.ty(value), index, to })
            }
            _ => self.add_move(value, self.slot(value), to),
        }
    }

    /// Puts everything where the target of a block's jump expects it.
    fn cross_edge(&mut self, block: Block) {
        let (function, target) = (self.function, self.input.graph[block].successors[0]);
        let Assignment { registers, values, starts, ends, moves, .. } = &mut *self.state;
        let slot = |value: Virtual| Location::Slot(self.allocation.slots[value.index()]);
        registers.restore(ends[block.index()]);
        let mut constants = SmallVec::<[(Virtual, Location); 8]>::new();
        let mut pass = |value: Virtual, to: Location| match registers.location(value) {
            None if self.liveness.kind(value) == Kind::Constant => constants.push((value, to)),
            None => moves.add(value, slot(value), to),
            Some(from) => {
                let is_stored =
                    registers.clean.contains(from) || self.stores.of(value) == Storing::AtDefinition;
                if !(is_stored && slot(value) == to) {
                    moves.add(value, Location::Register(from), to);
                }
            }
        };
        for (register, value) in registers.contents(starts[target.index()]) {
            if self.liveness.definer(value) != target {
                pass(value, Location::Register(register));
            }
        }
        for (&param, argument) in function.params(target).iter().zip(function.operands(function.exit(block)))
        {
            match values[param.index()].arrival {
                Arrival::Dead => {}
                Arrival::Register(register) => pass(argument.value, Location::Register(register)),
                Arrival::Slot => pass(argument.value, slot(param)),
            }
        }
        moves.resolve(
            || Location::Slot(*self.spare.get_or_insert_with(|| self.slots.reserve(function.widest))),
            |ordered| {
                self.allocation.edits.push(match ordered {
                    Ordered::Move(each) => {
                        Edit::Move { ty: function.ty(each.value), from: each.from, to: each.to }
                    }
                    Ordered::Swap(a, b) => Edit::Swap(a, b),
                });
            },
        );
        constants.into_iter().for_each(|(value, to)| self.fetch(value, to));
    }
}
