//! Thin locks, as [`crate::layout::lock`] describes them. Quick code leaves all cases to the runtime.

use super::Emitter;
use super::memory::volatile;
use crate::builtin::Builtin;
use crate::context;
use crate::layout::LOCK;
use crate::layout::lock::MAX_DEPTH;
use seaglass_ir::{Block, Callee, Condition, Odds, Op, Type, Value, Weight};

/// That a lock is free, rather than held by this thread already.
const IS_OUTERMOST: Odds = Odds(Weight(15), Weight(1));

impl Emitter<'_> {
    /// The lock's word, and this thread's token.
    fn lock_state(&mut self, object: Value) -> (Value, Value) {
        (
            self.b.load(Type::I32, volatile(LOCK as i32), object),
            self.context_word(Type::I32, volatile(context::TOKEN)),
        )
    }

    pub fn enter_monitor(&mut self, object: Value) {
        let object = self.check_not_null(object);
        let done = self.b.new_block(&[]);
        if self.is_hot() {
            let (free, token) = (self.b.i32(0), self.context_word(Type::I32, volatile(context::TOKEN)));
            let word = self.b.emit(Op::AtomicCompareExchange(volatile(LOCK as i32)), &[object, free, token]);
            let was_free = self.b.is_zero(word);
            self.b.jump_if(was_free, IS_OUTERMOST, done, &[]);
            self.change_depth(object, [word, token], Condition::Below, Op::Add, done);
        }
        self.builtin(Builtin::MonitorEnter, &[object], None);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    pub fn exit_monitor(&mut self, object: Value) {
        let object = self.check_not_null(object);
        let done = self.b.new_block(&[]);
        if self.is_hot() {
            let (word, token) = self.lock_state(object);
            let is_outermost = self.b.compare(Condition::Equal, word, token);
            let (last, inner) = self.b.branch(is_outermost, IS_OUTERMOST);
            self.b.bind(last);
            let free = self.b.i32(0);
            self.b.emit(Op::ReleaseFence, &[]);
            self.b.store(volatile(LOCK as i32), object, free);
            let is_wanted = self.context_word(Type::I32, volatile(context::CONTENDED));
            self.rarely(is_wanted, |this| {
                _ = this.quiet_builtin(Callee::Preserving, Builtin::WakeContenders, &[], None)
            });
            self.b.jump(done, &[]);
            self.b.bind(inner);
            self.change_depth(object, [word, token], Condition::BelowOrEqual, Op::Sub, done);
        }
        self.builtin(Builtin::MonitorExit, &[object], None);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    /// If this thread holds the lock and its depth is within the limit, changes that by one and goes to `done`.
    fn change_depth(
        &mut self,
        object: Value,
        [word, token]: [Value; 2],
        within: Condition,
        change: Op,
        done: Block,
    ) {
        let depth = self.b.emit(Op::Sub, &[word, token]);
        let is_held = self.b.with_constant(Op::Compare(within), depth, MAX_DEPTH.into());
        let (held, other) = self.b.branch(is_held, Odds::LIKELY);
        self.b.bind(held);
        let changed = self.b.with_constant(change, word, 1);
        self.b.store(volatile(LOCK as i32), object, changed);
        self.b.jump(done, &[]);
        self.b.bind(other);
    }
}
