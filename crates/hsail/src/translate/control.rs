//! Translates blocks in reverse postorder. A jump passes the slots that are live at its target, and the
//! builder keeps a parameter only for those that differ.

use super::flow::{BasicBlock, Flow, SlotSet, terminator};
use super::frame::Slot;
use super::term::Term;
use super::{STEPS_PER_NODE, Translator};
use crate::decode::{DataType, Error, Instruction, Opcode, StatementKind};
use rustc_hash::FxHashMap;
use seaglass_ir::{Block, ClassSet, Odds, Position, Sign, Type, Values, Weight};

/// Where a jump to a basic block goes, and the slots that it passes, each in a type.
struct Target {
    block: Block,
    slots: Vec<(Slot, Type)>,
}

impl<'a> Translator<'a> {
    pub(super) fn body(&mut self) -> Result<(), Error> {
        let flow = Flow::new(self.module, self.function, self.frame, self.budget)?;
        let mut targets = Vec::new();
        for block in &flow.blocks {
            let slots: Vec<_> = self.typed(&block.live_in).collect();
            self.budget.spend(4 * slots.len())?;
            let types: Vec<Type> = slots.iter().map(|&(_, ty)| ty).collect();
            targets.push(Target { block: self.emitter.builder().new_block(&types), slots });
        }
        self.jump(&targets[0])?;
        for &index in &flow.order {
            let block = &flow.blocks[index];
            self.bind(block, &mut targets[index], flow.is_irreducible);
            self.is_in_loop = block.is_in_loop;
            let exit = terminator(self.function, &block.statements);
            let body = &self.function.body[block.statements.clone()];
            for (index, statement) in body.iter().enumerate() {
                self.emitter.builder().set_position(Position::at(statement.position));
                if let StatementKind::Instruction(instruction) = &statement.kind
                    && (exit.is_none() || index + 1 < body.len())
                {
                    let before = self.emitter.builder().graph().value_count();
                    self.instruction(instruction)?;
                    self.budget
                        .spend(STEPS_PER_NODE * (self.emitter.builder().graph().value_count() - before))?;
                }
            }
            // A slot that changes its type here, and not on each edge, needs no parameter where they meet.
            for (slot, ty) in self.typed(&block.live_out).collect::<Vec<_>>() {
                self.slots[slot] = self.slots[slot].cast(ty);
            }
            self.leave(exit, &block.successors, &targets)?;
        }
        Ok(())
    }

    fn typed(&self, set: &SlotSet) -> impl Iterator<Item = (Slot, Type)> {
        set.iter().map(|(slot, is_float)| match self.frame.slot_types[slot] {
            Type::I32 if is_float => (slot, Type::F32),
            Type::I64 if is_float => (slot, Type::F64),
            ty => (slot, ty),
        })
    }

    /// Continues in a block. If it heads a loop, `target` becomes that of the back edges.
    fn bind(&mut self, block: &BasicBlock, target: &mut Target, is_irreducible: bool) {
        let mut builder = self.emitter.builder();
        if let Some(first) = self.function.body.get(block.statements.start) {
            builder.set_position(Position::at(first.position));
        }
        let has_entries = block.is_header && is_irreducible;
        let values =
            if has_entries { builder.bind_irreducible(target.block) } else { builder.bind(target.block) };
        self.receive(target, values);
        if block.is_header && !is_irreducible {
            target.slots.retain(|&(slot, _)| block.written.contains(slot));
            let entering: Values = target.slots.iter().map(|&(slot, _)| self.slots[slot].value).collect();
            let values;
            (target.block, values) = builder.start_loop(&entering, [], ClassSet::ALL);
            self.receive(target, values);
        }
    }

    fn receive(&mut self, target: &Target, values: Values) {
        for (&(slot, _), value) in target.slots.iter().zip(values) {
            self.slots[slot] = self.emitter.term(value);
        }
    }

    fn jump(&self, target: &Target) -> Result<(), Error> {
        let values: Values = target.slots.iter().map(|&(slot, ty)| self.slots[slot].cast(ty).value).collect();
        self.emitter.builder().jump(target.block, &values);
        self.budget.spend(2 * values.len())
    }

    fn leave(
        &mut self,
        exit: Option<&Instruction>,
        successors: &[usize],
        targets: &[Target],
    ) -> Result<(), Error> {
        let arms = match exit {
            Some(exit) if exit.opcode == Opcode::Ret => {
                self.ret();
                return Ok(());
            }
            Some(exit) if exit.opcode == Opcode::Cbr => {
                let condition = self.read(&exit.operands[0], DataType::B1);
                let (yes, no) = self.emitter.builder().branch(condition.value, Odds::UNKNOWN);
                vec![(yes, successors[0]), (no, successors[1])]
            }
            Some(exit) if exit.opcode == Opcode::Sbr => {
                self.switch(self.read(&exit.operands[0], exit.ty), successors)
            }
            _ => return self.jump(&targets[successors[0]]),
        };
        for (arm, successor) in arms {
            self.emitter.builder().bind(arm);
            self.jump(&targets[successor])?;
        }
        Ok(())
    }

    /// Chooses among `entries`, or the last for an index past them. Gives a block for each distinct entry.
    pub(super) fn switch<T: Copy + Eq + std::hash::Hash>(
        &self,
        index: Term<'a>,
        entries: &[T],
    ) -> Vec<(Block, T)> {
        let (mut distinct, mut numbers) = (Vec::new(), FxHashMap::default());
        let table = entries.iter().map(|&entry| {
            *numbers.entry(entry).or_insert_with(|| {
                distinct.push(entry);
                distinct.len() as u32 - 1
            })
        });
        let table = table.collect();
        let index = if index.ty() == Type::I64 { index.min(Sign::Unsigned, u32::MAX) } else { index };
        let (index, weights) = (index.resize(Type::I32), vec![Weight::UNKNOWN; distinct.len()]);
        self.emitter.builder().switch(index.value, table, &weights).into_iter().zip(distinct).collect()
    }
}
