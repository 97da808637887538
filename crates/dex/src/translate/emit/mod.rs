//! The code of Java's operations, over IR values and linked classes. [`crate::layout`] says where things are.

mod allocation;
mod arithmetic;
mod arrays;
mod calls;
mod casts;
mod checks;
mod classes;
mod copies;
mod fields;
mod intrinsics;
mod knowledge;
mod memory;
mod monitors;
mod sites;

pub(super) use arrays::Array;
pub(super) use knowledge::Notes;

use crate::link::{Class, Linker};
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::{Block, Builder, Odds, Value};
use seaglass_runtime::Effort;

pub(super) struct Emitter<'a> {
    pub b: &'a mut Builder,
    pub effort: Effort,
    /// The current block runs too seldom to repay compiling fast paths, so it leaves what it can to builtins.
    pub is_terse: bool,
    /// Takes an exception from the current instruction, if its own method may catch it.
    pub handler: Option<Block>,
    /// The references that the current instruction passes to a call in hot code, with the verifier's classes.
    pub declared: Vec<(Value, &'a Class)>,
    linker: &'a Linker,
    /// The method is being inlined where its caller has a handler.
    is_inlined_in_try: bool,
    /// References that are not null wherever they are defined, though the IR cannot tell.
    not_null: FxHashSet<Value>,
    classes: FxHashMap<Value, knowledge::KnownClass>,
    /// Those of the arrays in static final fields.
    lengths: FxHashMap<Value, u32>,
    notes: &'a mut Notes,
}

impl<'a> Emitter<'a> {
    pub fn new(
        b: &'a mut Builder,
        linker: &'a Linker,
        effort: Effort,
        is_inlined_in_try: bool,
        notes: &'a mut Notes,
    ) -> Self {
        Self {
            b,
            effort,
            is_terse: false,
            handler: None,
            declared: Vec::new(),
            linker,
            is_inlined_in_try,
            not_null: FxHashSet::default(),
            classes: FxHashMap::default(),
            lengths: FxHashMap::default(),
            notes,
        }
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
