//! One backward pass that finds what the forward one needs to know of the future: each operand's next use,
//! the register that a value would like, the calls that it lives across, and the references live at each.

use super::Input;
use super::liveness::{Kind, Liveness, distance, length_of};
use crate::isa::Isa;
use crate::machine::{Function, Role, Virtual, span};
use crate::register::Register;
use seaglass_ir::Block;
use seaglass_ir::analysis::refill;
use std::ops::Range;

/// The stack map entries that any function may have, and the further ones for each instruction.
const FREE_ENTRIES: usize = 200_000;
const ENTRIES_PER_INSTRUCTION: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Hint {
    None,
    Register(Register),
    /// The value turns into this one: a parameter, or the result of a two-address instruction.
    Becomes(Virtual),
}

#[derive(Clone, Copy)]
pub(super) struct Preference {
    pub hint: Hint,
    /// How often following the hint saves a move.
    gain: f32,
    /// How often a call runs while the value is live.
    pub calls: f32,
    /// How many calls of this block had been passed when the value was found to be live.
    calls_below: u32,
}

#[derive(Default)]
pub(super) struct Preferences {
    values: Vec<Preference>,
    /// The calls that references live across, last first, with their range of `references`.
    pub stack_maps: Vec<(u32, Range<u32>)>,
    pub references: Vec<Virtual>,
    /// The references that are live at this point of the pass, and some that no longer are.
    live_references: Vec<Virtual>,
}

impl Preferences {
    #[inline]
    pub fn of(&self, value: Virtual) -> &Preference {
        &self.values[value.index()]
    }

    /// Gives `None` if the stack maps grow too large.
    pub fn compute<I: Isa>(
        &mut self,
        input: Input,
        function: &mut Function<I>,
        liveness: &mut Liveness,
    ) -> Option<()> {
        refill(
            &mut self.values,
            function.types.len(),
            Preference { hint: Hint::None, gain: 0.0, calls: 0.0, calls_below: 0 },
        );
        self.stack_maps.clear();
        self.references.clear();
        input.flow.order().iter().rev().try_for_each(|&block| self.visit(input, function, liveness, block))
    }

    #[inline]
    fn suggest(&mut self, value: Virtual, hint: Hint, gain: f32) {
        let preference = &mut self.values[value.index()];
        if gain >= preference.gain {
            (preference.hint, preference.gain) = (hint, gain);
        }
    }

    /// Counts the calls of this block that a value lived across.
    #[inline]
    fn close(&mut self, value: Virtual, calls: u32, frequency: f32) {
        let preference = &mut self.values[value.index()];
        preference.calls += (calls - std::mem::take(&mut preference.calls_below)) as f32 * frequency;
    }

    fn visit<I: Isa>(
        &mut self,
        input: Input,
        function: &mut Function<I>,
        liveness: &mut Liveness,
        block: Block,
    ) -> Option<()> {
        let frequency = input.frequencies.of(block);
        if liveness.is_transparent(block) {
            let arguments = function.operands(function.exit(block)).iter();
            arguments.for_each(|argument| liveness.pass_on(argument.value, block));
        } else {
            liveness.leave(input, function, block);
        }
        let is_reference = |function: &Function<I>, value: Virtual| function.ty(value).is_traced();
        let has_safepoint = function.span(block).any(|index| function.operation(index).callee().is_some());
        self.live_references.clear();
        if has_safepoint {
            self.live_references
                .extend(liveness.set.members.iter().filter(|&&value| is_reference(function, value)));
        }
        if let [next] = input.graph[block].successors[..] {
            for (&param, argument) in
                function.params(next).iter().zip(function.operands(function.exit(block)))
            {
                if argument.value != param {
                    self.suggest(argument.value, Hint::Becomes(param), frequency * 1.5);
                }
            }
        }
        let mut here = liveness.length(block) & !distance::AFTER_CALL;
        let (mut calls, mut next_call) = (0, distance::NEVER);
        for index in function.span(block).rev() {
            let length = length_of(function, index);
            here = here.saturating_sub(length);
            if function.operation(index).callee().is_some() {
                self.note_stack_map(liveness, index, function.instructions.len())?;
            }
            if length == distance::CALL {
                (calls, next_call) = (calls + 1, here);
            }
            let operands = &mut function.operands[span(&function.instructions[index].operands)];
            for operand in operands.iter_mut() {
                // `NEVER` has the bit already.
                let next_use = liveness.set.get(operand.value);
                operand.next_use = next_use | u32::from(next_use > next_call);
            }
            for &operand in operands.iter() {
                let (value, is_live) = (operand.value, liveness.set.get(operand.value) != distance::NEVER);
                if operand.role.defines() {
                    if is_live {
                        self.close(value, calls, frequency);
                        liveness.set.set(value, distance::NEVER);
                    }
                    for (_, over) in
                        operands.iter().enumerate().take(8).filter(|(at, _)| operand.reuses >> at & 1 != 0)
                    {
                        if over.next_use == distance::NEVER {
                            self.suggest(over.value, Hint::Becomes(value), frequency);
                        }
                    }
                } else if operand.role != Role::Argument {
                    if !is_live {
                        self.values[value.index()].calls_below = calls;
                        if function.types[value.index()].is_traced() && liveness.kind(value) == Kind::Tracked
                        {
                            self.live_references.push(value);
                        }
                    }
                    liveness.set.set(value, here);
                    if let Some(register) = operand.register {
                        self.suggest(value, Hint::Register(register), frequency);
                    }
                }
            }
        }
        liveness.set.drain().filter(|_| calls > 0).for_each(|live| self.close(live.value, calls, frequency));
        Some(())
    }

    fn note_stack_map(&mut self, liveness: &Liveness, call: usize, instructions: usize) -> Option<()> {
        self.live_references.retain(|&value| liveness.set.get(value) != distance::NEVER);
        if !self.live_references.is_empty() {
            let start = self.references.len() as u32;
            self.references.extend(&self.live_references);
            self.stack_maps.push((call as u32, start..self.references.len() as u32));
        }
        (self.references.len() <= FREE_ENTRIES + ENTRIES_PER_INSTRUCTION * instructions).then_some(())
    }
}
