//! Blocks, loops and handlers.
//!
//! An exception is the argument of the jumps to a landing, and from there to a handler that takes it.

use super::Translator;
use crate::decode::instruction::Operation;
use seaglass_bytecode::flow::{BlockId, Cycle, Kind, Landing};
use seaglass_ir::{Block, ClassSet, Odds, Op, Position, Type, Value, Values};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// What a jump to the block names. Once a loop is entered, that is its header.
    target: Block,
    takes_exception: bool,
    /// Every path from here ends by throwing out of the method.
    pub is_doomed: bool,
    /// Some path from here goes round a loop, without an exception.
    pub leads_to_loop: bool,
}

impl Translator<'_> {
    pub(super) fn make_labels(&mut self) {
        let (flow, listing) = (self.flow, &self.verified.listing);
        for id in flow.blocks() {
            let takes_exception =
                matches!(flow[id].kind, Kind::Landing(_)) || listing.takes_exception(&flow[id]);
            let mut types: SmallVec<[Type; 16]> = takes_exception.then_some(Type::Ref).into_iter().collect();
            if flow[id].cycle == Cycle::Irreducible {
                self.has_irreducible_loop = true;
                types.extend(self.live_variables(id).map(|(_, ty)| ty));
            }
            self.labels.push(Label {
                target: self.emit.b.new_block(&types),
                takes_exception,
                is_doomed: false,
                leads_to_loop: false,
            });
        }
        for id in flow.blocks().rev() {
            let last = listing.of(&flow[id]).last().map(|last| last.operation);
            self.labels[id.index()].is_doomed = match flow.successors(id) {
                [] => matches!(last, Some(Operation::Throw { .. })),
                successors => successors.iter().all(|next| self.labels[next.index()].is_doomed),
            };
            self.labels[id.index()].leads_to_loop =
                flow.successors(id).iter().any(|&next| next <= id || self.labels[next.index()].leads_to_loop);
        }
    }

    pub(super) fn run(&mut self) {
        let flow = self.flow;
        self.goto(flow.successors(BlockId::ENTRY)[0]);
        for id in flow.blocks().skip(1) {
            self.emit.b.set_position(Position::at(flow[id].offset));
            self.enter(id);
            match flow[id].kind {
                _ if !self.emit.b.is_reachable() => {}
                Kind::Landing(landing) => self.choose_handler(id, landing),
                _ => self.translate_block(id),
            }
        }
    }

    /// Jumps to a block, with the current exception if it takes one.
    pub(super) fn goto(&mut self, block: BlockId) {
        let Label { target, takes_exception, .. } = self.labels[block.index()];
        let mut arguments: Values = takes_exception.then_some(self.exception).into_iter().collect();
        if self.flow[block].cycle == Cycle::Irreducible && self.emit.b.is_reachable() {
            arguments.extend(self.live_variables(block).map(|(variable, ty)| self.emit.b.get(variable, ty)));
        }
        self.emit.b.jump(target, &arguments);
    }

    fn enter(&mut self, id: BlockId) {
        let Label { target, takes_exception, .. } = self.labels[id.index()];
        let parameters = match self.flow[id].cycle {
            Cycle::None => self.bind_before(target, id),
            Cycle::Loop => {
                let entering = self.bind_before(target, id);
                let assigned = self.flow.assigned_in(id);
                let changing = self.live_variables_among(id, |register| assigned.contains(register));
                let (header, parameters) =
                    self.emit.b.start_loop(&entering, changing.map(|(variable, _)| variable), ClassSet::ALL);
                self.labels[id.index()].target = header;
                parameters
            }
            Cycle::Irreducible => {
                let parameters = self.emit.b.bind_irreducible(target);
                for ((variable, _), &value) in
                    self.live_variables(id).zip(&parameters[takes_exception.into()..])
                {
                    self.emit.b.set(variable, value);
                }
                parameters
            }
        };
        if takes_exception {
            self.exception = parameters[0];
            self.emit.note_not_null(self.exception);
        }
        self.initialized.clear();
        if self.flow[id].cycle != Cycle::None && self.emit.b.is_reachable() {
            self.emit.poll();
            self.probe_loop(id, !takes_exception);
        }
    }

    fn translate_block(&mut self, id: BlockId) {
        let (block, verified) = (&self.flow[id], self.verified);
        let successors = self.flow.successors(id);
        let is_in_loop = self.flow.loop_of(id).is_some() || self.has_irreducible_loop;
        let is_replaced_when_hot = self.probes.as_ref().is_some_and(|probes| probes.can_get_hot());
        self.emit.is_terse = !is_in_loop && (is_replaced_when_hot || self.labels[id.index()].is_doomed);
        self.block = id;
        for (number, instruction) in block.instructions.clone().zip(verified.listing.of(block)) {
            if !self.emit.b.is_reachable() {
                break;
            }
            (self.pc, self.number) = (instruction.pc, number);
            self.emit.b.set_position(Position::at(self.pc));
            if block.landing.is_some() && number + 1 == block.instructions.end {
                self.emit.handler = Some(self.emit.b.new_block(&[Type::Ref]));
            }
            match instruction.operation {
                Operation::If { test, left, right, .. } => self.branch(test, left, right, successors),
                // Without cases it does nothing, and does not end its block.
                Operation::Switch { value, cases } if cases.iter().len() > 0 => {
                    self.switch(value, cases, successors)
                }
                operation => self.instruction(operation),
            }
        }
        if let (true, &[next]) = (self.emit.b.is_reachable(), successors) {
            self.goto(next);
        }
        if let Some((handler, landing)) = self.emit.handler.take().zip(block.landing) {
            self.exception = self.bind_before(handler, landing)[0];
            self.goto(landing);
        }
    }

    /// As on Android, a handler whose class is missing catches nothing.
    fn choose_handler(&mut self, id: BlockId, landing: Landing) {
        let exception: Value = self.exception;
        for (handler, &block) in self.verified.listing.handlers(landing).iter().zip(self.flow.successors(id))
        {
            let Some(ty) = handler.ty else {
                self.exception = exception;
                return self.goto(block);
            };
            let Ok(class) = self.linker.resolve_type(self.class, ty) else { continue };
            let matches = self.emit.is_instance(exception, class);
            let (caught, passed) = self.emit.b.branch(matches, Odds::UNKNOWN);
            self.emit.b.bind(caught);
            self.exception = self.emit.b.emit(Op::Refine, &[exception]);
            self.goto(block);
            self.emit.b.bind(passed);
        }
        self.emit.throw(exception);
    }
}
