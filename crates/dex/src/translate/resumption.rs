//! Leaving hot code where a guess fails, so that what follows need not allow for the failure.
//!
//! If a call that makes an object, such as `list.iterator()`, went on after a wrong guess, its result would be
//! either the new object or an unknown one, and would have to be allocated. So that path ends with a tail call of a
//! *resumption*: a function that runs the rest of the method from that call on, and gets hot by itself.

use super::Translator;
use crate::decode::instruction::Operation;
use crate::link::{Implementation, Method};
use seaglass_bytecode::flow::Cycle;
use seaglass_ir::{Callee, FunctionId, Values};

/// A method that only makes an object has at most this many code units.
const LONGEST_FACTORY: usize = 24;
const MAX_LIVE_VALUES: usize = 32;

impl Translator<'_> {
    /// The function that goes on from the current call, if leaving for it pays when the guess is `target`.
    pub(super) fn resumption_for(&self, target: &Method) -> Option<FunctionId> {
        let mut later = self.flow.blocks().skip(self.block.index() + 1);
        let pays = self.method.resumes_at.is_none()
            && self.flow[self.block].offset == self.pc
            && self.is_factory(target)
            && later.any(|block| self.flow[block].cycle == Cycle::Loop)
            && self.live_variables(self.block).count() <= MAX_LIVE_VALUES;
        pays.then(|| self.linker.resumption(self.method, self.pc))?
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

    /// The current instruction is the first of its block, and has written nothing.
    pub(super) fn leave_for(&mut self, resumption: FunctionId) {
        let live = self.live_variables(self.block);
        let values: Values = live.map(|(variable, ty)| self.emit.b.get(variable, ty)).collect();
        self.emit.b.tail_call(Callee::Direct(resumption), &values);
    }
}
