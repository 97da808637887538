//! The vocabulary in which the stubs and both tiers are written.
//!
//! An [`Emitter`] shares the builder, so that expressions can nest and read as the code that they make.

mod cells;
mod entry;
mod numbers;
mod objects;
mod strings;

pub use cells::alias;
pub use entry::PARAMETERS;
pub use objects::Template;

use super::Facts;
use super::stubs::Stub;
use seaglass_ir::{Block, Builder, Callee, Condition, Odds, Op, Type, Value, Values};
use smallvec::SmallVec;
use std::cell::{RefCell, RefMut};

pub type Operands = SmallVec<[Value; 8]>;

pub struct Emitter<'a> {
    builder: RefCell<&'a mut Builder>,
    pub facts: Facts,
}

/// A call that is yet to be made, as only the tier knows whether a handler is around it.
pub struct Call {
    pub callee: Callee,
    pub operands: Operands,
}

impl<'a> Emitter<'a> {
    pub fn new(builder: &'a mut Builder, facts: Facts) -> Self {
        Self { builder: RefCell::new(builder), facts }
    }

    /// The builder itself. Nothing else may be emitted while it is held.
    pub fn b(&self) -> RefMut<'_, &'a mut Builder> {
        self.builder.borrow_mut()
    }

    pub fn op(&self, op: Op, operands: &[Value]) -> Value {
        self.b().emit(op, operands)
    }

    pub fn convert(&self, op: Op, ty: Type, operand: Value) -> Value {
        self.b().emit_as(op, ty, &[operand])
    }

    pub fn i32(&self, value: u32) -> Value {
        self.b().i32(value)
    }

    pub fn i64(&self, value: u64) -> Value {
        self.b().i64(value)
    }

    pub fn f64(&self, value: f64) -> Value {
        self.b().constant(Type::F64, value.to_bits())
    }

    /// The bits of a value that has folded to a constant.
    pub fn constant_of(&self, value: Value) -> Option<u64> {
        self.b().graph().constant(value)
    }

    /// A binary operation whose right operand is a constant.
    pub fn with(&self, op: Op, left: Value, right: impl Into<u64>) -> Value {
        self.b().with_constant(op, left, right.into())
    }

    pub fn compare(&self, condition: Condition, left: Value, right: Value) -> Value {
        self.b().compare(condition, left, right)
    }

    pub fn test(&self, left: Value, condition: Condition, right: impl Into<u64>) -> Value {
        self.with(Op::Compare(condition), left, right)
    }

    pub fn equal(&self, left: Value, right: Value) -> Value {
        self.compare(Condition::Equal, left, right)
    }

    pub fn is(&self, left: Value, right: impl Into<u64>) -> Value {
        self.test(left, Condition::Equal, right)
    }

    /// Whether any of these bits is set.
    pub fn has(&self, value: Value, bits: u32) -> Value {
        self.test(self.with(Op::And, value, bits), Condition::NotEqual, 0u32)
    }

    pub fn not(&self, condition: Value) -> Value {
        self.b().is_zero(condition)
    }

    pub fn and(&self, left: Value, right: Value) -> Value {
        self.op(Op::And, &[left, right])
    }

    pub fn or(&self, left: Value, right: Value) -> Value {
        self.op(Op::Or, &[left, right])
    }

    pub fn select(&self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.b().select(condition, if_true, if_false)
    }

    /// Keeps what uses a value below the checks so far.
    pub fn refine(&self, value: Value) -> Value {
        self.op(Op::Refine, &[value])
    }

    pub fn is_reachable(&self) -> bool {
        self.b().is_reachable()
    }

    pub fn block(&self, parameters: &[Type]) -> Block {
        self.b().new_block(parameters)
    }

    pub fn bind(&self, block: Block) -> Values {
        self.b().bind(block)
    }

    pub fn jump(&self, target: Block, arguments: &[Value]) {
        self.b().jump(target, arguments);
    }

    pub fn branch(&self, condition: Value, odds: Odds) -> (Block, Block) {
        self.b().branch(condition, odds)
    }

    pub fn jump_if(&self, condition: Value, target: Block, arguments: &[Value]) {
        self.b().jump_if(condition, Odds::UNKNOWN, target, arguments);
    }

    /// Goes on if the condition holds, as it nearly always does.
    pub fn require(&self, condition: Value, otherwise: Block) {
        let fails = self.not(condition);
        self.b().jump_if(fails, Odds::UNLIKELY, otherwise, &[]);
    }

    /// Emits code that runs only if the condition holds.
    pub fn when(&self, condition: Value, odds: Odds, then: impl FnOnce()) {
        let (yes, no) = self.b().branch(condition, odds);
        let after = self.block(&[]);
        self.bind(yes);
        then();
        self.jump(after, &[]);
        self.bind(no);
        self.jump(after, &[]);
        self.bind(after);
    }

    /// `usual`, or in the rare case that the condition holds, what `rare` computes.
    pub fn unless(&self, condition: Value, usual: Value, rare: impl FnOnce() -> Value) -> Value {
        let ty = self.b().ty(usual);
        let done = self.block(&[ty]);
        self.when(condition, Odds::UNLIKELY, || self.jump(done, &[rare()]));
        self.jump(done, &[usual]);
        self.bind(done)[0]
    }

    pub fn ret(&self, value: Value) {
        self.b().ret(&[value]);
    }

    pub fn stub(&self, stub: Stub, operands: &[Value]) -> Call {
        Call { callee: Callee::Direct(self.facts.numbering.stub(stub)), operands: operands.into() }
    }

    /// A call of a function of the host, which gets the context and the operands.
    pub fn host(&self, function: *const (), operands: &[Value]) -> Call {
        let address = self.i64(function as u64);
        Call {
            callee: Callee::Runtime,
            operands: [address].into_iter().chain(operands.iter().copied()).collect(),
        }
    }

    /// Makes a call that no handler of this function is around.
    pub fn call(&self, call: Call, result: Type) -> Value {
        self.b().call(call.callee, &call.operands, &[result])[0]
    }

    /// Calls a function of the host that runs no guest code, and changes nothing that code has read.
    pub fn call_aside(&self, function: *const (), operands: &[Value], result: Type) -> Value {
        self.call(Call { callee: Callee::Preserving, ..self.host(function, operands) }, result)
    }

    pub fn tail_call(&self, call: Call) {
        self.b().tail_call(call.callee, &call.operands);
    }
}
