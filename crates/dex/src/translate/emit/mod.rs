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
mod memory;
mod monitors;

pub(super) use arrays::Array;

use crate::link::{Class, ConstantObject, Linker};
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::{Block, Builder, Odds, Op, Value};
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
    /// The values of static final fields.
    constants: FxHashMap<Value, ConstantObject>,
}

impl<'a> Emitter<'a> {
    pub fn new(b: &'a mut Builder, linker: &'a Linker, effort: Effort, is_inlined_in_try: bool) -> Self {
        Self {
            b,
            effort,
            handler: None,
            linker,
            is_inlined_in_try,
            not_null: FxHashSet::default(),
            constants: FxHashMap::default(),
        }
    }

    fn is_hot(&self) -> bool {
        self.effort == Effort::Hot
    }

    /// The class of a new object or a constant one.
    pub fn exact_class(&self, object: Value) -> Option<&'a Class> {
        let object = self.b.graph().unchecked(object);
        let number = match self.b.graph().op(object) {
            Op::Allocate(made) | Op::AllocateArray(made) => made.class,
            _ => self.constants.get(&object)?.class,
        };
        Some(self.linker.numbered(number))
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
