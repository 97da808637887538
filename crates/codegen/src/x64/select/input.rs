//! What an instruction may read, and how that becomes one of its operands.

use super::Selector;
use crate::x64::Feature;
use crate::x64::instruction::{Address, Operand, Scalar};
use crate::{Source, Virtual};
use seaglass_ir::{Node, Op, Type, Value};

/// A source that is not yet declared to the allocator. Only the first three kinds can be put in a register.
#[derive(Clone, Copy, Debug)]
pub(super) enum Input {
    Value(Value),
    Virtual(Virtual),
    /// A constant of this type, for a vector register or the pool.
    Constant(u128, Type),
    /// A value that may be read from its slot.
    Spillable(Value),
    /// A load that the instruction performs itself. It must be used exactly once.
    Memory(Address<Virtual>),
}

impl From<Value> for Input {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<u128> for Input {
    fn from(bits: u128) -> Self {
        Self::Constant(bits, Type::V128)
    }
}

impl Selector<'_> {
    /// This adds no instruction, so it may come between the declarations of operands.
    #[inline]
    pub(super) fn in_register(&mut self, input: impl Into<Input>) -> Virtual {
        match input.into() {
            Input::Value(value) | Input::Spillable(value) => value.resolve(self),
            Input::Virtual(register) => register,
            Input::Constant(bits, ty) => self.constant(self.widened(ty), bits),
            Input::Memory(_) => unreachable!("a load is only taken for an operand that may be memory"),
        }
    }

    #[inline]
    pub(super) fn read_input(&mut self, input: impl Into<Input>) -> crate::Arg {
        let register = self.in_register(input);
        self.read(register)
    }

    /// Declares an operand that may be memory.
    #[inline]
    pub(super) fn declare(&mut self, input: Input, is_late: bool) -> Operand {
        match input {
            Input::Memory(address) => Operand::Memory(self.declare_address(address, is_late)),
            Input::Constant(bits, ty) if bits != 0 && bits != u128::MAX => {
                Operand::pooled(bits, self.widened(ty).bytes())
            }
            Input::Spillable(value) if is_late => Operand::Arg(self.read_or_slot_late(value)),
            Input::Spillable(value) => Operand::Arg(self.read_or_slot(value)),
            _ => {
                let register = self.in_register(input);
                Operand::Arg(if is_late { self.read_late(register) } else { self.read(register) })
            }
        }
    }

    /// A value as the sign-extended immediate of an instruction of its own width.
    #[inline]
    pub(super) fn immediate(&self, value: Value) -> Option<i32> {
        self.graph.signed_constant(value)?.try_into().ok()
    }

    /// Declares an integer that may be an immediate.
    pub(super) fn scalar(&mut self, value: Value) -> Scalar {
        match self.immediate(value) {
            Some(immediate) => Scalar::Immediate(immediate),
            None => Scalar::Register(self.read(self.low_half(value))),
        }
    }

    /// Whether `value` is a load of exactly `bytes` that the next instruction may perform.
    #[inline]
    pub(super) fn is_load_of(&self, value: Value, bytes: u32) -> bool {
        let Node { op, ty, .. } = self.graph[value];
        matches!(op, Op::Load(access) if access.bytes(ty) == bytes) && self.can_take_load(value)
    }

    #[inline]
    pub(super) fn is_whole_load(&self, value: Value) -> bool {
        self.is_load_of(value, self.graph.ty(value).bytes())
    }

    /// Takes over a load that [`Self::is_load_of`] allowed.
    pub(super) fn taken(&mut self, load: Value) -> Address<Virtual> {
        let Node { op: Op::Load(access), args: [base, index, _], .. } = self.graph[load] else {
            unreachable!("only a load can be taken")
        };
        self.take_load(load);
        self.address(access, base, index)
    }

    /// The cheapest way for one instruction to read the low `bytes` of a value, once. The value must be an
    /// operand of the node being selected, or of one that it covers.
    #[inline]
    pub(super) fn part(&mut self, value: Value, bytes: u32) -> Input {
        if self.is_load_of(value, bytes) {
            Input::Memory(self.taken(value))
        } else {
            Input::Spillable(self.low_half(value))
        }
    }

    /// As [`Self::part`], for all of a value of any type.
    #[inline]
    pub(super) fn whole(&mut self, value: Value) -> Input {
        let Node { op, ty, .. } = self.graph[value];
        match op {
            Op::Const(bits) if ty.is_float() => Input::Constant(bits.0.into(), ty),
            Op::VConst(index) => self.graph.vectors[index as usize].into(),
            // Without AVX a vector in memory must be aligned, which neither a load nor a slot is.
            _ if ty == Type::V128 && !self.has(Feature::Avx) => value.into(),
            _ => self.part(value, ty.bytes()),
        }
    }

    /// The operands of a commutative operation, with the one that can be memory or a constant last.
    #[inline]
    pub(super) fn ordered(&self, a: Value, b: Value) -> (Value, Value) {
        let rank = |value| match self.graph.op(value) {
            Op::Const(_) | Op::VConst(_) => 2,
            _ => u8::from(self.is_whole_load(value)),
        };
        if rank(a) > rank(b) { (b, a) } else { (a, b) }
    }
}
