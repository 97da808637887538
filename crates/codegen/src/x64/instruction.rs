//! What selection makes and emission expands.
//!
//! An instruction has a `result` apart from its sources, even where the machine's has not: emission adds a
//! move if the allocator did not give them one register. The flags never live from one instruction to the
//! next, so whatever reads them holds its own [`Test`].

use super::encode::{
    Alu, BitManipulation, BitTest, Blend, Condition, Count, Fused, LaneShift, LowestBit, Shift, Size, Sse,
    Unary, Ymm,
};
use crate::Arg;
use crate::select::Runs;
use seaglass_ir::Trap;

/// Where an address starts.
#[derive(Clone, Copy, Debug)]
pub enum Base<R> {
    Zero,
    /// The pinned base register.
    Heap,
    Register(R),
}

/// `base + (index << scale) + displacement`, and what a fault there means.
#[derive(Clone, Copy, Debug)]
pub struct Address<R = Arg> {
    pub base: Base<R>,
    pub index: Option<R>,
    pub scale: u8,
    pub displacement: i32,
    pub trap: Option<Trap>,
}

/// An operand that need not be in a register.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// In a register, or in its slot.
    Arg(Arg),
    Memory(Address),
    /// In the function's constant pool, with this many bytes.
    Pooled([u8; 16], u8),
}

impl Operand {
    pub fn pooled(bits: u128, bytes: u32) -> Self {
        Self::Pooled(bits.to_le_bytes(), bytes as u8)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Register(Arg),
    Immediate(i32),
}

/// An instruction that only sets the flags.
#[derive(Clone, Copy, Debug)]
pub enum Probe {
    Compare(Size, Arg, Operand),
    CompareImmediate(Size, Operand, i32),
    Mask(Size, Arg, Operand),
    MaskImmediate(Size, Operand, i32),
    Bit(Size, Arg, Scalar),
    Sse(Sse, Arg, Operand),
    /// A 32-bit sum or product that is thrown away.
    Trial {
        multiplies: bool,
        temporary: Arg,
        left: Arg,
        right: Arg,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub probe: Probe,
    pub condition: Condition,
}

impl Test {
    /// Floats are equal only if the parity flag is also clear. Only a jump can have such a test.
    pub fn needs_parity(&self) -> bool {
        matches!(self.probe, Probe::Sse(Sse::Ucomiss | Sse::Ucomisd, ..))
            && matches!(self.condition, Condition::Equal | Condition::NotEqual)
    }
}

/// An operation that changes a register in place.
#[derive(Clone, Copy, Debug)]
pub enum InPlace {
    Unary(Unary),
    ByteSwap,
    Immediate(Alu, i32),
    Shift(Shift, u8),
    ShiftByCl(Shift),
    /// The index is read late.
    Bit(BitTest, Scalar),
}

/// An operation whose result has nothing to do with the old content of its register.
#[derive(Clone, Copy, Debug)]
pub enum Derived {
    /// From this size.
    ZeroExtend(Size),
    SignExtend(Size),
    Multiply(i32),
    Count(Count),
    LowestBit(LowestBit),
    Rorx(u8),
    Manipulate(BitManipulation, Arg),
    /// The high half of the unsigned product with `rdx`.
    MultiplyHigh,
}

#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Instruction {
    InPlace { op: InPlace, size: Size, result: Arg, source: Arg },
    Derive { op: Derived, size: Size, result: Arg, source: Operand },
    /// `None` is a multiplication. Only a subtraction reads its right operand late.
    Binary { op: Option<Alu>, size: Size, result: Arg, left: Arg, right: Operand },
    Lea { size: Size, result: Arg, address: Address },
    /// `bsf` or `bsr`, and the late operand that stands in for their result if the source is zero.
    Scan { op: Count, size: Size, result: Arg, source: Operand, if_zero: Arg },
    /// A multiplication or division that works on `rax` and `rdx`.
    Wide { op: Unary, size: Size, right: Operand },

    Store { size: Size, address: Address, value: Scalar },
    Modify { op: Alu, size: Size, address: Address, value: Scalar, is_atomic: bool },
    /// `xchg`, or `lock xadd`. The address is read late.
    Exchange { adds: bool, size: Size, result: Arg, address: Address, value: Arg },
    /// The expected value comes in `rax`, and the old one goes there.
    CompareExchange { size: Size, address: Address, value: Arg },
    /// An atomic update as a loop, which leaves the old value in `rax`.
    Retry { op: Alu, size: Size, address: Address, value: Arg, temporary: Arg },
    Fence,
    StackPointer { result: Arg },

    Set { test: Test, result: Arg },
    /// Adds or subtracts the truth of a test whose condition is about the carry flag alone.
    Carry { test: Test, subtracts: bool, size: Size, result: Arg, source: Arg },
    Select { test: Test, size: Size, result: Arg, if_true: Arg, if_false: Arg },
    TrapIf { test: Test, trap: Trap },
    Branch { test: Test },
    /// The index is clamped to `limit`, unless it is known not to be above it.
    JumpTable { table: u32, limit: Option<u32>, index: Arg, entry: Arg, start: Arg },
    Runs { index: Arg, runs: Runs },

    /// A binary instruction without `first` has zeros there.
    Sse { op: Sse, result: Arg, first: Option<Arg>, second: Operand, immediate: Option<u8> },
    /// A store, or a move to a general register.
    SseOut { op: Sse, to: Operand, from: Arg, immediate: Option<u8> },
    ShiftLanes { op: LaneShift, result: Arg, source: Arg, count: u8 },
    Blend { op: Blend, result: Arg, if_clear: Arg, if_set: Arg, mask: Arg },
    /// The factors are read late.
    Fused { op: Fused, result: Arg, addend: Arg, left: Arg, right: Operand },
    /// `register` is the result, unless the instruction stores or extracts.
    Ymm { op: Ymm, register: Arg, extra: Option<Arg>, place: Operand, immediate: Option<u8> },
    /// The address has a vector for its index.
    Gather { result: Arg, address: Address, mask: Arg, temporary: Arg },
    /// A conversion to a signed integer that saturates.
    Saturate { op: Sse, result: Arg, source: Arg },
}

const _: () = assert!(size_of::<Instruction>() <= 40);
