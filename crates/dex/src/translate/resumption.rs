//! Leaving hot code for a *resumption*: a function that runs the rest of the method from some block on. It is reached
//! by a tail call with the live values, starts as quick code like any other, and gets hot with a profile of its own.
//!
//! Hot code leaves in two places:
//!
//! - Where it has wrongly guessed the target of a call that makes an object, such as `list.iterator()`. If that
//!   path went on, the result would be either the new object or an unknown one, and would have to be allocated.
//! - At the end of a loop that has never ended. What follows has no profile yet, and hot code is never recompiled.

use super::Translator;
use crate::decode::instruction::Operation;
use crate::link::{Implementation, Method};
use rustc_hash::FxHashSet;
use seaglass_bytecode::flow::{BlockId, Flow};
use seaglass_ir::{Callee, FunctionId, Values};

/// A method that only makes an object has at most this many code units.
const LONGEST_FACTORY: usize = 24;
const MAX_LIVE_VALUES: usize = 128;
/// A jump into more loops than this at once is taken to leave the one that it is in.
const MAX_DEPTH: usize = 8;

/// The header of the innermost loop around `from`, if the edge to `to` leaves that loop.
fn left_loop(flow: &Flow, from: BlockId, to: BlockId) -> Option<BlockId> {
    let around = std::iter::successors(flow.loop_of(to), |&header| flow[header].enclosing);
    flow.loop_of(from).filter(|&header| around.take(MAX_DEPTH).all(|other| other != header))
}

impl Translator<'_> {
    /// The headers of the loops that quick code has run, but has never left by a branch.
    pub(super) fn find_endless_loops(&self) -> FxHashSet<BlockId> {
        let (listing, function) = (&self.verified.listing, self.method.function);
        let (flow, mut running, mut ended) = (&listing.flow, FxHashSet::default(), FxHashSet::default());
        for block in flow.blocks() {
            let (Some(header), [.., last]) = (flow.loop_of(block), listing.of(&flow[block])) else {
                continue;
            };
            let sides =
                flow.successors(block).iter().filter(|_| matches!(last.operation, Operation::If { .. }));
            for (side, &next) in (0..).zip(sides) {
                if self.feedback.count(function, last.pc + side).is_some_and(|count| count > 0) {
                    running.insert(header);
                    ended.extend(left_loop(flow, block, next));
                }
            }
        }
        &running - &ended
    }

    /// The function that goes on at a successor of the current block, if that ends an endless loop.
    pub(super) fn resumption_after_loop(&self, next: BlockId) -> Option<FunctionId> {
        if self.endless_loops.is_empty() || self.labels[next.index()].is_doomed {
            return None;
        }
        let [from, to] = [self.block, next].map(|block| self.flow[block].original);
        let header = left_loop(&self.verified.listing.flow, from, to)?;
        self.endless_loops.contains(&header).then(|| self.resumption(next))?
    }

    /// The function that goes on from the current call, if leaving for it pays when the guess is `target`.
    pub(super) fn resumption_at_call(&self, target: &Method) -> Option<FunctionId> {
        let can_leave = self.flow[self.block].offset == self.pc && self.method.resumes_at != Some(self.pc);
        (can_leave && self.is_factory(target)).then(|| self.resumption(self.block))?
    }

    /// It is worth having only if a loop follows.
    fn resumption(&self, start: BlockId) -> Option<FunctionId> {
        let pays =
            self.labels[start.index()].leads_to_loop && self.live_variables(start).count() <= MAX_LIVE_VALUES;
        pays.then(|| self.linker.resumption(self.method, self.flow[start].offset))?
    }

    fn is_factory(&self, method: &Method) -> bool {
        let Implementation::Code(offset) = method.implementation else { return false };
        let file = self.linker.file(self.linker.numbered(method.class).file);
        let Some(code) = file.code(offset).ok().filter(|code| code.units.len() <= LONGEST_FACTORY) else {
            return false;
        };
        let operations = || file.instructions(&code).flatten().map(|instruction| instruction.operation);
        operations().any(|operation| matches!(operation, Operation::NewInstance { .. }))
            && !operations().any(|operation| matches!(operation, Operation::If { .. }))
    }

    /// The registers must be as they are at the start of `block`.
    pub(super) fn leave_for(&mut self, resumption: FunctionId, block: BlockId) {
        let live = self.live_variables(block);
        let values: Values = live.map(|(variable, ty)| self.emit.b.get(variable, ty)).collect();
        self.emit.b.tail_call(Callee::Direct(resumption), &values);
    }
}
