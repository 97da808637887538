//! The x86-64 target.
//!
//! `select` turns nodes into an [`Instruction`] each, or a few; `emit` expands those, once they have
//! registers, through `encode`. `moves` and `frame` have the code that the shared back end asks for.

mod emit;
mod encode;
mod features;
mod frame;
mod instruction;
mod moves;
mod select;

pub use features::{Feature, Features};

use crate::abi::{context, record};
use crate::{Emitter, Frame, Isa, Location, Register, RegisterSet, Selector};
use encode::{Condition, Encoder, Memory, RAX, RCX, RDX, RSP};
use instruction::Instruction;
use seaglass_ir::{Callee, Type, Value};

const RBX: Register = Register(3);
const RBP: Register = Register(5);
const RSI: Register = Register(6);
const RDI: Register = Register(7);

const fn xmm(number: u8) -> Register {
    Register(16 + number)
}

/// Never allocated: it carries values from slot to slot, and between registers that are swapped.
const VECTOR_SCRATCH: Register = xmm(15);

#[derive(Clone, Copy)]
pub(crate) struct X64(pub Features);

impl Isa for X64 {
    type Instruction = Instruction;
    /// A jump, with its condition if it has one.
    type Reach = Option<Condition>;
    type Notes = ();

    const ALLOCATABLE: [RegisterSet; 2] = [
        RegisterSet(0xFFFF & !RegisterSet::of(&[RSP, Self::CONTEXT, Self::BASE]).0),
        RegisterSet(0xFFFF_0000 & !RegisterSet::of(&[VECTOR_SCRATCH]).0),
    ];
    const ARGUMENTS: [&'static [Register]; 2] = [
        &[RDI, RSI, RDX, RCX, Register(8), Register(9), RAX],
        &[xmm(0), xmm(1), xmm(2), xmm(3), xmm(4), xmm(5), xmm(6), xmm(7)],
    ];
    const CALLEE_SAVED: RegisterSet =
        RegisterSet::of(&[RBP, Register(10), Register(12), Register(13), Register(15)]);
    const CALL_SCRATCH: RegisterSet = RegisterSet::EMPTY;
    const CONTEXT: Register = Register(14);
    const BASE: Register = RBX;
    const RECORD: Register = Register(11);
    const STACK_POINTER: Register = RSP;
    const HAS_LINK_REGISTER: bool = false;
    const JUMP: Self::Reach = None;

    fn select(s: &mut Selector<Self>, node: Value) {
        s.lower(node);
    }

    fn emit(e: &mut Emitter<Self>, instruction: &Instruction) {
        e.expand(instruction);
    }

    fn copy(e: &mut Emitter<Self>, ty: Type, from: Location, to: Location) {
        moves::copy(e, ty, from, to);
    }

    fn constant(e: &mut Emitter<Self>, ty: Type, bits: u128, to: Location) {
        moves::constant(e, ty, bits, to);
    }

    fn swap(e: &mut Emitter<Self>, a: Register, b: Register) {
        moves::swap(&mut e.encoder(), a, b);
    }

    fn load(e: &mut Emitter<Self>, ty: Type, to: Register, base: Register, offset: u32) {
        moves::load(&mut e.encoder(), ty, to, field(base, offset).into());
    }

    fn store(e: &mut Emitter<Self>, ty: Type, from: Register, base: Register, offset: u32) {
        moves::store(&mut e.encoder(), ty, from, field(base, offset).into());
    }

    fn frame_size(frame: &Frame) -> u32 {
        frame::size(frame)
    }

    fn prologue(e: &mut Emitter<Self>, frame: &Frame) {
        frame::prologue(e, frame);
    }

    fn epilogue(e: &mut Emitter<Self>, frame: &Frame) {
        frame::epilogue(e, frame);
    }

    fn checked_entry(e: &mut Emitter<Self>) {
        frame::checked_entry(e);
    }

    fn call(e: &mut Emitter<Self>, callee: Callee) {
        transfer(e, true, callee);
    }

    fn tail_call(e: &mut Emitter<Self>, callee: Callee) {
        transfer(e, false, callee);
    }

    fn ret(e: &mut Emitter<Self>) {
        if e.has_wide {
            e.encoder().vzeroupper();
        }
        e.encoder().ret();
    }

    fn trap(e: &mut Emitter<Self>) {
        e.encoder().ud2();
    }

    fn invert(branch: Self::Reach) -> Self::Reach {
        branch.map(Condition::negated)
    }

    fn reach_length(reach: Self::Reach, distance: i64) -> u32 {
        if i8::try_from(distance - 2).is_ok() { 2 } else { 5 + u32::from(reach.is_some()) }
    }

    fn write_reach(bytes: &mut Vec<u8>, reach: Self::Reach, distance: i64, length: u32) {
        Encoder::new(bytes, false).jump(reach, near(distance), length as u8);
    }

    fn patch(field: &mut [u8], distance: i64) {
        let field = field.first_chunk_mut().expect("the field is in the code");
        *field = (i32::from_le_bytes(*field) + near(distance - 4)).to_le_bytes();
    }

    fn pad(bytes: &mut Vec<u8>, length: u32) {
        Encoder::new(bytes, false).nops(length as usize);
    }
}

fn near(distance: i64) -> i32 {
    distance.try_into().expect("a function's code is smaller than 2 GiB")
}

/// A place in a frame, a context, a record or the transfer area.
fn field(base: Register, offset: u32) -> Memory {
    Memory::at(base, offset.try_into().expect("frames and headers are smaller than 2 GiB"))
}

fn transfer(e: &mut Emitter<X64>, is_call: bool, callee: Callee) {
    if e.has_wide && (!is_call || callee == Callee::Runtime) {
        e.encoder().vzeroupper();
    }
    let target = match callee {
        Callee::Direct(function) => {
            e.relocation(function);
            return e.encoder().direct_transfer(is_call);
        }
        Callee::Record => field(X64::RECORD, record::CODE),
        Callee::Runtime => field(X64::CONTEXT, context::RUNTIME_STUB),
        Callee::Preserving => field(X64::CONTEXT, context::PRESERVING_STUB),
    };
    e.encoder().indirect_transfer(is_call, target);
}

pub(crate) fn relocate(instruction: &mut [u8], distance: i64) -> bool {
    i32::try_from(distance - 5).map(|field| instruction[1..5].copy_from_slice(&field.to_le_bytes())).is_ok()
}
