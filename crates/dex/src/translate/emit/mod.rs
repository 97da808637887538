//! The code of Java's operations, over IR values and linked classes. [`crate::layout`] says where things are.

mod allocation;
mod arithmetic;
mod arrays;
mod calls;
mod casts;
mod checks;
mod classes;
mod fields;
mod intrinsics;
mod memory;
mod monitors;

pub(super) use arrays::Array;

use crate::link::Linker;
use rustc_hash::FxHashSet;
use seaglass_ir::{Block, Builder, Odds, Value};
use seaglass_runtime::Effort;

pub(super) struct Emitter<'a> {
    pub b: &'a mut Builder,
    pub effort: Effort,
    /// Takes an exception from the current instruction, if its own method may catch it.
    pub handler: Option<Block>,
    linker: &'a Linker,
    /// The method is being inlined where its caller has a handler.
    is_inlined_in_try: bool,
    /// References that are not null wherever they are defined, though the IR cannot tell.
    not_null: FxHashSet<Value>,
}

impl<'a> Emitter<'a> {
    pub fn new(b: &'a mut Builder, linker: &'a Linker, effort: Effort, is_inlined_in_try: bool) -> Self {
        Self { b, effort, handler: None, linker, is_inlined_in_try, not_null: FxHashSet::default() }
    }

    fn is_hot(&self) -> bool {
        self.effort == Effort::Hot
    }

    /// Runs `rare` if the condition is true, and then goes on.
    fn rarely(&mut self, condition: Value, rare: impl FnOnce(&mut Self)) {
        let (yes, no) = self.b.branch(condition, Odds::UNLIKELY);
        let done = self.b.new_block(&[]);
        self.b.bind(no);
        self.b.jump(done, &[]);
        self.b.bind(yes);
        rare(self);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    /// What `rare` gives if the condition is true, and else what `usual` does.
    fn usually(
        &mut self,
        usual: impl FnOnce(&mut Self) -> Value,
        unless: Value,
        rare: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (yes, no) = self.b.branch(unless, Odds::UNLIKELY);
        self.b.bind(no);
        let value = usual(self);
        let done = self.b.new_block(&[self.b.ty(value)]);
        self.b.jump(done, &[value]);
        self.b.bind(yes);
        let value = rare(self);
        self.b.jump(done, &[value]);
        self.b.bind(done)[0]
    }
}
