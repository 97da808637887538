//! The cold blocks through which code deoptimizes. All checks with one frame state share a block.

use crate::copy::Copying;
use rustc_hash::FxHashMap;
use seaglass_ir::{Block, Odds, Value};

#[derive(Default)]
pub(super) struct Exits {
    by_state: FxHashMap<Vec<Value>, Block>,
    /// Each with the first check that leads to it.
    blocks: Vec<(Block, Value)>,
}

impl Exits {
    /// Emits a check of the source as a branch. `state` is all that its exit depends on, in the copy.
    pub fn branch(&mut self, copy: &mut Copying, check: Value, state: Vec<Value>) {
        let exit = *self.by_state.entry(state).or_insert_with(|| {
            self.blocks.push((copy.b.new_block(&[]), check));
            self.blocks[self.blocks.len() - 1].0
        });
        let condition = copy.value(copy.source.operands(check)[0]);
        copy.b.jump_if(condition, Odds::UNLIKELY, exit, &[]);
    }

    /// Lets `leave` fill each block that is reached, given its check.
    pub fn finish(self, copy: &mut Copying, mut leave: impl FnMut(&mut Copying, Value)) {
        for (block, check) in self.blocks {
            copy.b.bind(block);
            if copy.b.is_reachable() {
                copy.b.set_position(copy.source[check].position);
                leave(copy, check);
            }
        }
    }
}
