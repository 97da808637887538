//! Checks, throws and polls.
//!
//! A check node is cheap to compile and easy to optimize, but its trap leaves the frame. So where a handler
//! in the same frame may catch the exception, a check is a branch to a call that throws.

use super::Emitter;
use crate::builtin::Builtin;
use crate::context;
use crate::link::{Failure, Site};
use seaglass_heap::Buffer;
use seaglass_ir::{Condition, Odds, Op, Trap, Value};

impl Emitter<'_> {
    /// Whether an exception may be caught in this frame.
    pub(super) fn is_in_try(&self) -> bool {
        self.handler.is_some() || self.is_inlined_in_try
    }

    pub fn note_not_null(&mut self, object: Value) -> Value {
        // In unreachable code every value is a constant.
        if !self.b.graph().is_floating(object) {
            self.not_null.insert(object);
        }
        object
    }

    pub(super) fn is_never_null(&self, object: Value) -> bool {
        self.not_null.contains(&object) || matches!(self.b.graph().op(object), Op::CheckNotNull(_))
    }

    pub fn is_not_null(&mut self, object: Value) -> Value {
        self.b.with_constant(Op::Compare(Condition::NotEqual), object, 0)
    }

    /// Ends the block with a builtin that never returns.
    fn raise(&mut self, builtin: Builtin, arguments: &[Value]) {
        self.builtin(builtin, arguments, None);
        self.b.trap(Trap::Unreachable);
    }

    pub(super) fn raise_if(&mut self, condition: Value, builtin: Builtin, arguments: &[Value]) {
        let (failed, passed) = self.b.branch(condition, Odds::UNLIKELY);
        self.b.bind(failed);
        self.raise(builtin, arguments);
        self.b.bind(passed);
    }

    pub fn fail(&mut self, failure: Failure) {
        let site = self.b.i32(self.linker.site(Site::Failure(failure)));
        self.raise(Builtin::Fail, &[site]);
    }

    pub fn throw_null_pointer(&mut self) {
        self.raise(Builtin::ThrowNullPointer, &[]);
    }

    pub fn throw(&mut self, exception: Value) {
        match self.handler {
            Some(handler) => {
                let exception = self.check_not_null(exception);
                self.b.jump(handler, &[exception]);
            }
            None => self.raise(Builtin::Throw, &[exception]),
        }
    }

    pub fn check_not_null(&mut self, object: Value) -> Value {
        if self.is_never_null(object) {
            return object;
        } else if !self.is_in_try() {
            return self.b.emit(Op::CheckNotNull(Trap::NullReference), &[object]);
        }
        let is_null = self.b.is_zero(object);
        self.raise_if(is_null, Builtin::ThrowNullPointer, &[]);
        let checked = self.b.emit(Op::Refine, &[object]);
        self.note_not_null(checked)
    }

    pub(super) fn check_bounds(&mut self, index: Value, length: Value) -> Value {
        if !self.is_in_try() {
            return self.b.emit(Op::CheckBounds(Trap::ArrayOutOfBounds), &[index, length]);
        }
        let is_outside = self.b.compare(Condition::AboveOrEqual, index, length);
        self.raise_if(is_outside, Builtin::ThrowOutOfBounds, &[index, length]);
        self.b.emit(Op::Refine, &[index])
    }

    pub(super) fn check_divisor(&mut self, divisor: Value) {
        let is_zero = self.b.is_zero(divisor);
        if self.is_in_try() {
            self.raise_if(is_zero, Builtin::ThrowDivisionByZero, &[]);
        } else {
            self.b.trap_if(is_zero, Trap::DivisionByZero);
        }
    }

    /// It polls too.
    pub fn check_stack(&mut self) {
        let limit = context::BUFFER as u32 + Buffer::STACK_LIMIT;
        self.b.emit(Op::CheckStack(limit, context::builtin(Builtin::CheckStack) as u32), &[]);
    }

    /// Lets the collector stop this thread.
    pub fn poll(&mut self) {
        let (flag, function) =
            (context::BUFFER as u32 + Buffer::POLL, context::builtin(Builtin::Safepoint) as u32);
        self.b.emit(Op::Poll(flag, function), &[]);
    }
}
