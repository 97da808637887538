//! Instruction selection for AArch64.
//!
//! A method adds the instructions for a computation, and gives the virtual register of its result.

mod bitfield;
mod condition;
mod float;
mod integer;
mod memory;
mod shuffle;
mod vector;

use super::encode::Word;
use super::encode::integer::{Logic, Shift};
use super::encode::memory::{BARRIER, STACK_POINTER, STORE_BARRIER};
use super::instruction::{Instruction, Template};
use super::{AArch64, ZR};
use crate::{Source, Virtual};
use seaglass_ir::{Node, Op, Sign, Type, Value};

type Selector<'a> = crate::Selector<'a, AArch64>;

/// Among the sources of an instruction, the zero register.
const ZERO: Virtual = Virtual::NONE;

/// The one of two instructions that has this sign.
fn by_sign<T>(sign: Sign, signed: T, unsigned: T) -> T {
    if sign == Sign::Signed { signed } else { unsigned }
}

impl Selector<'_> {
    /// The register to read for a value, in an instruction of that value's own size.
    #[inline]
    fn source(&self, value: Value) -> Virtual {
        self.low_half(value).resolve(self)
    }

    /// The same for an integer, in a field where register 31 is zero.
    #[inline]
    fn source_or_zero(&self, value: Value) -> Virtual {
        if self.graph.constant(value) == Some(0) { ZERO } else { self.source(value) }
    }

    #[inline]
    fn template(&mut self, word: Word, sources: &[Virtual], is_late: bool) -> Template {
        let mut template = Template { word, sources: [None; 3] };
        for (field, &source) in sources.iter().enumerate() {
            match source {
                ZERO => template.word = Word::SOURCES[field](template.word, ZR),
                _ if is_late => template.sources[field] = Some(self.read_late(source)),
                _ => template.sources[field] = Some(self.read(source)),
            }
        }
        template
    }

    fn compute(&mut self, ty: Type, word: Word, sources: &[Virtual]) -> Virtual {
        let (template, value) = (self.template(word, sources, false), self.fresh(ty));
        let result = self.define(value);
        self.push(Instruction::Compute { template, result });
        value
    }

    /// For a node that is one instruction, whose sources are its one or two operands.
    fn of_operands(&mut self, word: Word, node: Value) -> Virtual {
        match self.graph[node] {
            Node { args: [a, Value::NONE, _], ty, .. } => self.compute(ty, word, &[self.source(a)]),
            Node { args: [a, b, _], ty, .. } => self.compute(ty, word, &[self.source(a), self.source(b)]),
        }
    }

    /// For an instruction that also reads its result, which starts as `old`.
    fn amend(&mut self, ty: Type, word: Word, old: Virtual, sources: &[Virtual]) -> Virtual {
        let (old, template, value) = (self.read(old), self.template(word, sources, true), self.fresh(ty));
        let result = self.define_over(value, &[old]);
        self.push(Instruction::Amend { template, result, old });
        value
    }

    pub(super) fn lower(&mut self, node: Value) {
        let Node { op, args: [a, b, c], ty, .. } = self.graph[node];
        let result = match op {
            Op::Store(access) => return self.store(access, a, b, c),
            Op::AtomicStore(access) => return self.store_release(access, a, b),
            Op::Fence | Op::ReleaseFence => return self.push(Instruction::Barrier(BARRIER)),
            Op::StoreFence => return self.push(Instruction::Barrier(STORE_BARRIER)),
            Op::TrapIf(_) | Op::CheckNotNull(_) | Op::CheckBounds(_) => return self.check(node),
            Op::Branch => return self.branch(a),
            Op::Switch(table) => return self.switch(a, table),

            Op::Load(access) => self.load(access, ty, a, b),
            Op::AtomicLoad(access) => self.load_acquire(access, ty, a),
            Op::AtomicUpdate(access, update) => self.update(access, update, a, b),
            Op::AtomicCompareExchange(access) => self.compare_exchange(access, a, b, c),
            Op::Compare(_) | Op::FCompare(_) | Op::VAnyTrue | Op::VAllTrue(_) => self.truth(node),
            Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => self.truth(node),
            Op::And | Op::Or if self.is_chain(node) => self.truth(node),
            Op::Select => self.choose(ty, a, b, c),
            Op::Add => self.add(ty, a, b),
            Op::Sub => self.subtract(ty, a, b),
            Op::Mul => self.multiply(ty, a, b),
            Op::MulHigh(sign) => self.multiply_high(ty, sign, a, b),
            Op::Div(sign) => self.divide(ty, sign, a, b),
            Op::Rem(sign) => self.remainder(ty, sign, a, b),
            Op::And => self.masked_field(node).unwrap_or_else(|| self.logic(Logic::And, ty, a, b)),
            Op::Or => self.joined_fields(ty, a, b).unwrap_or_else(|| self.logic(Logic::Orr, ty, a, b)),
            Op::Xor => self.logic(Logic::Eor, ty, a, b),
            Op::Shl => self.shift(Shift::Lsl, node),
            Op::Shr(sign) => self.shift(by_sign(sign, Shift::Asr, Shift::Lsr), node),
            Op::Rotl | Op::Rotr => self.rotate(ty, op == Op::Rotl, a, b),
            Op::Clz | Op::Ctz | Op::Popcnt | Op::ByteSwap => self.count(op, ty, a),
            Op::Extend(_) => self.sign_extend(ty, 32, a),
            Op::ExtendLow(width) => self.sign_extend(ty, width.bits(), a),
            Op::Wrap => self.wrap(a),
            Op::StackPointer => self.compute(ty, STACK_POINTER, &[]),
            _ if ty == Type::V128 || self.graph.ty(a) == Type::V128 => self.vector(node),
            _ => self.float(node),
        };
        self.conclude(node, result);
    }
}
