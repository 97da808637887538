//! The seam between the shared back end and a target.
//!
//! A target selects and encodes the graph's computations, branches and switches. Calls, returns, jumps,
//! moves and frames are shared, and ask the target only for their instructions.

use crate::emit::{Emitter, Frame};
use crate::register::{Location, Register, RegisterSet};
use crate::select::Selector;
use seaglass_ir::{Callee, Type, Value};
use std::fmt::Debug;

pub trait Isa: Copy + 'static {
    /// A machine instruction, or a short sequence that must stay together. Its operands are [`crate::Arg`]s.
    type Instruction: Copy + Debug;
    /// An instruction whose length depends on the distance to a label: a branch, mostly.
    type Reach: Copy;
    /// What the target remembers from one instruction to the next while it emits. It starts afresh wherever
    /// control can come from anywhere but the code just before.
    type Notes: Default;

    /// By [`crate::Class`], as is `ARGUMENTS`.
    const ALLOCATABLE: [RegisterSet; 2];
    const ARGUMENTS: [&'static [Register]; 2];
    const CALLEE_SAVED: RegisterSet;
    /// Allocatable registers that even a preserving call destroys, besides those that the convention names.
    const CALL_SCRATCH: RegisterSet;
    const CONTEXT: Register;
    const BASE: Register;
    /// Allocatable, and neither an argument register nor callee-saved.
    const RECORD: Register;
    const STACK_POINTER: Register;
    /// Whether a call leaves its return address in a register. If not, it pushes eight bytes.
    const HAS_LINK_REGISTER: bool;
    const JUMP: Self::Reach;

    /// Selects instructions for a node that is not a call, a jump, a return, a `Trap`, a frame variable's
    /// load or store, or a `Bitcast` to or from `Ref`. For a check that hands on its operand, only the
    /// check is selected. `Extend(Unsigned)` and `Refine` never come here, as they cost nothing.
    fn select(s: &mut Selector<Self>, node: Value);

    fn emit(e: &mut Emitter<Self>, instruction: &Self::Instruction);

    /// Copies a value, also from slot to slot. Like `constant` and `swap`, it may change any register that
    /// is not allocatable, and the flags unless selection relies on them, but not the stack pointer.
    fn copy(e: &mut Emitter<Self>, ty: Type, from: Location, to: Location);
    fn constant(e: &mut Emitter<Self>, ty: Type, bits: u128, to: Location);
    /// Exchanges all the bits of two registers of one class.
    fn swap(e: &mut Emitter<Self>, a: Register, b: Register);
    fn load(e: &mut Emitter<Self>, ty: Type, to: Register, base: Register, offset: u32);
    fn store(e: &mut Emitter<Self>, ty: Type, from: Register, base: Register, offset: u32);

    /// The distance from the stack pointer after the prologue to the caller's.
    fn frame_size(frame: &Frame) -> u32;
    /// Saves `frame.saved` and makes room for the slots, which start at the stack pointer. It changes no
    /// allocatable register, and calls [`Emitter::set_depth`] after each step, as does the epilogue.
    fn prologue(e: &mut Emitter<Self>, frame: &Frame);
    /// Undoes the prologue. It keeps the argument registers and the record register.
    fn epilogue(e: &mut Emitter<Self>, frame: &Frame);
    /// The code before a function's entry that calls through a record come to.
    fn checked_entry(e: &mut Emitter<Self>);
    /// Ends with the call instruction itself. For a direct one, calls [`Emitter::relocation`] just before.
    fn call(e: &mut Emitter<Self>, callee: Callee);
    /// Jumps to a direct callee, or through a record.
    fn tail_call(e: &mut Emitter<Self>, callee: Callee);
    fn ret(e: &mut Emitter<Self>);
    /// An instruction that raises a signal.
    fn trap(e: &mut Emitter<Self>);

    /// The branch that is taken exactly when this conditional one is not.
    fn invert(branch: Self::Reach) -> Self::Reach;
    /// The length needed for a label that is `distance` bytes after the instruction's first.
    fn reach_length(reach: Self::Reach, distance: i64) -> u32;
    /// Appends exactly `length` bytes. That is a result of `reach_length`, maybe for a longer distance.
    fn write_reach(bytes: &mut Vec<u8>, reach: Self::Reach, distance: i64, length: u32);
    /// Completes the instruction at the start of `field` that [`Emitter::refer`] marked, for a label that
    /// is `distance` bytes after it.
    fn patch(field: &mut [u8], distance: i64);
    /// Appends instructions that do nothing.
    fn pad(bytes: &mut Vec<u8>, length: u32);
}
