//! Short ways to emit what producers emit most.

use super::Builder;
use crate::{Access, Condition, Op, Trap, Type, Value};

impl Builder {
    pub fn i32(&mut self, value: u32) -> Value {
        self.constant(Type::I32, value.into())
    }

    pub fn i64(&mut self, value: u64) -> Value {
        self.constant(Type::I64, value)
    }

    pub fn context(&mut self) -> Value {
        self.floating(Op::Context, Type::POINTER)
    }

    pub fn base(&mut self) -> Value {
        self.floating(Op::Base, Type::POINTER)
    }

    /// A binary operation whose right operand is a constant of the left one's type.
    pub fn with_constant(&mut self, op: Op, left: Value, right: u64) -> Value {
        let right = self.constant(self.ty(left), right);
        self.emit(op, &[left, right])
    }

    pub fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
        self.emit(Op::Compare(condition), &[left, right])
    }

    /// Whether an integer is zero, or a reference null.
    pub fn is_zero(&mut self, value: Value) -> Value {
        self.with_constant(Op::Compare(Condition::Equal), value, 0)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.emit(Op::Select, &[if_true, if_false, condition])
    }

    /// A signed 32-bit `Add`, `Sub` or `Mul`: the wrapped result, and whether that is not the true one.
    pub fn checked(&mut self, op: Op, left: Value, right: Value) -> (Value, Value) {
        let overflows = match op {
            Op::Add => Op::AddOverflows,
            Op::Sub => Op::SubOverflows,
            Op::Mul => Op::MulOverflows,
            _ => unreachable!("{op:?} has no checked form"),
        };
        (self.emit(op, &[left, right]), self.emit(overflows, &[left, right]))
    }

    pub fn trap_if(&mut self, condition: Value, trap: Trap) {
        self.emit(Op::TrapIf(trap), &[condition]);
    }

    pub fn load(&mut self, ty: Type, access: Access, base: Value) -> Value {
        self.emit_as(Op::Load(access), ty, &[base])
    }

    pub fn load_indexed(&mut self, ty: Type, access: Access, base: Value, index: Value) -> Value {
        self.emit_as(Op::Load(access), ty, &[base, index])
    }

    pub fn store(&mut self, access: Access, base: Value, value: Value) {
        self.emit(Op::Store(access), &[base, value]);
    }

    pub fn store_indexed(&mut self, access: Access, base: Value, index: Value, value: Value) {
        self.emit(Op::Store(access), &[base, value, index]);
    }
}
