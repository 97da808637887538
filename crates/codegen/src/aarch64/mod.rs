//! The AArch64 target.
//!
//! Nearly all instructions have their registers in the same four fields. So `select` makes finished words
//! through `encode`, with those fields left open, and `emit` fills them in. `access` turns addresses into
//! address modes, `reach` has the branches, and `moves` and `frame` the code that the shared back end asks for.
//!
//! No move changes the flags here, so a comparison and its consumer are separate instructions.

mod access;
mod emit;
mod encode;
mod features;
mod frame;
mod instruction;
mod moves;
mod notes;
mod reach;
mod select;

pub use features::Features;
pub(crate) use reach::{CALL_RANGE, VENEER_SIZE, relocate, write_veneer};

use crate::abi::{context, record};
use crate::{Frame, Isa, Location, Register, RegisterSet, Selector};
use encode::{Transfer, Word, branch};
use instruction::Instruction;
use notes::Notes;
use reach::Reach;
use seaglass_ir::{Callee, Type, Value};

const fn x(number: u8) -> Register {
    Register(number)
}

const fn v(number: u8) -> Register {
    Register(32 + number)
}

const fn is_vector(register: Register) -> bool {
    register.0 >= v(0).0
}

/// The registers from `first` to `last`.
const fn run(first: Register, last: Register) -> u64 {
    u64::MAX >> (63 - last.0) & u64::MAX << first.0
}

/// Never allocated, like `x18`, which some systems keep for themselves.
const SCRATCH: [Register; 2] = [x(16), x(17)];
const VECTOR_SCRATCH: Register = v(31);
const LINK: Register = x(30);
/// The instruction and its field decide which of these two the number means.
const SP: Register = x(31);
const ZR: Register = x(31);

type Emitter<'a> = crate::Emitter<'a, AArch64>;

#[derive(Clone, Copy)]
pub(crate) struct AArch64(pub Features);

impl Isa for AArch64 {
    type Instruction = Instruction;
    type Reach = Reach;
    type Notes = Notes;

    const ALLOCATABLE: [RegisterSet; 2] =
        [RegisterSet(run(x(0), x(15)) | Self::CALLEE_SAVED.0), RegisterSet(run(v(0), v(30)))];
    const ARGUMENTS: [&'static [Register]; 2] =
        [&[x(0), x(1), x(2), x(3), x(4), x(5), x(6)], &[v(0), v(1), v(2), v(3), v(4), v(5), v(6), v(7)]];
    const CALLEE_SAVED: RegisterSet = RegisterSet(run(x(19), x(26)) | run(x(29), x(29)));
    const CALL_SCRATCH: RegisterSet = RegisterSet::EMPTY;
    const CONTEXT: Register = x(28);
    const BASE: Register = x(27);
    const RECORD: Register = x(9);
    const STACK_POINTER: Register = SP;
    const HAS_LINK_REGISTER: bool = true;
    const JUMP: Reach = Reach::Jump;

    fn select(s: &mut Selector<Self>, node: Value) {
        s.lower(node);
    }

    fn emit(e: &mut Emitter, instruction: &Instruction) {
        e.expand(instruction);
    }

    fn copy(e: &mut Emitter, ty: Type, from: Location, to: Location) {
        moves::copy(e, ty, from, to);
    }

    fn constant(e: &mut Emitter, ty: Type, bits: u128, to: Location) {
        moves::constant(e, ty, bits, to);
    }

    fn swap(e: &mut Emitter, a: Register, b: Register) {
        moves::swap(e, a, b);
    }

    fn load(e: &mut Emitter, ty: Type, to: Register, base: Register, offset: u32) {
        e.access_field(Transfer::load(ty), to, base, offset);
    }

    fn store(e: &mut Emitter, ty: Type, from: Register, base: Register, offset: u32) {
        e.access_field(Transfer::store(ty), from, base, offset);
    }

    fn frame_size(frame: &Frame) -> u32 {
        frame::size(frame)
    }

    fn prologue(e: &mut Emitter, frame: &Frame) {
        frame::prologue(e, frame);
    }

    fn epilogue(e: &mut Emitter, frame: &Frame) {
        frame::epilogue(e, frame);
    }

    fn checked_entry(e: &mut Emitter) {
        frame::checked_entry(e);
    }

    fn call(e: &mut Emitter, callee: Callee) {
        leave_for(e, callee, branch::CALL, branch::CALL_REGISTER);
    }

    fn tail_call(e: &mut Emitter, callee: Callee) {
        leave_for(e, callee, branch::JUMP, branch::JUMP_REGISTER);
    }

    fn ret(e: &mut Emitter) {
        e.put(branch::RETURN);
    }

    fn trap(e: &mut Emitter) {
        e.put(branch::UNDEFINED);
    }

    fn invert(branch: Reach) -> Reach {
        branch.inverted()
    }

    fn reach_length(reach: Reach, distance: i64) -> u32 {
        reach.length(distance)
    }

    fn write_reach(bytes: &mut Vec<u8>, reach: Reach, distance: i64, length: u32) {
        reach.write(bytes, distance, length);
    }

    fn patch(_: &mut [u8], _: i64) {
        unreachable!("no field reaches across a large function, so every use of a label is a `Reach`")
    }

    fn pad(bytes: &mut Vec<u8>, length: u32) {
        (0..length / 4).for_each(|_| branch::NOTHING.append_to(bytes));
    }
}

fn leave_for(e: &mut Emitter, callee: Callee, direct: Word, indirect: Word) {
    match callee {
        Callee::Direct(function) => {
            e.relocation(function);
            e.put(direct);
        }
        Callee::Record => leave_through(e, indirect, AArch64::RECORD, record::CODE),
        Callee::Runtime => leave_through(e, indirect, AArch64::CONTEXT, context::RUNTIME_STUB),
        Callee::Preserving => leave_through(e, indirect, AArch64::CONTEXT, context::PRESERVING_STUB),
    }
    e.notes = Notes::default();
}

/// Calls or jumps to the address in a field.
fn leave_through(e: &mut Emitter, indirect: Word, base: Register, offset: u32) {
    e.access_field(Transfer::load(Type::POINTER), SCRATCH[0], base, offset);
    e.put(indirect.n(SCRATCH[0]));
}
