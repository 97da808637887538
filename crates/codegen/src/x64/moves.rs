//! Moving whole values between registers, slots and memory, and making constants.

use super::encode::{Alu, Encoder, Place, RSP, Size, Sse};
use super::instruction::Operand;
use super::{VECTOR_SCRATCH, X64, field, xmm};
use crate::{Emitter, Location, Register};
use seaglass_ir::Type;

pub(super) fn size_of(ty: Type) -> Size {
    if ty.bytes() == 4 { Size::Dword } else { Size::Qword }
}

pub(super) fn is_vector(register: Register) -> bool {
    register.0 >= xmm(0).0
}

/// The load of a float or a vector, which need not be aligned.
pub(super) fn loader(ty: Type) -> Sse {
    match ty.bytes() {
        4 => Sse::Movss,
        8 => Sse::Movsd,
        _ => Sse::Movups,
    }
}

pub(super) fn storer(ty: Type) -> Sse {
    match ty.bytes() {
        4 => Sse::MovssStore,
        8 => Sse::MovsdStore,
        _ => Sse::MovupsStore,
    }
}

pub(super) fn load(encoder: &mut Encoder, ty: Type, to: Register, from: Place) {
    if is_vector(to) {
        encoder.sse(loader(ty), to, to, from, None);
    } else {
        encoder.mov(size_of(ty), to, from);
    }
}

pub(super) fn store(encoder: &mut Encoder, ty: Type, from: Register, to: Place) {
    if is_vector(from) {
        encoder.sse(storer(ty), from, from, to, None);
    } else {
        encoder.store(size_of(ty), to, from);
    }
}

/// Copies a register, unless it is its own destination. The flags stay as they are.
pub(super) fn bring(encoder: &mut Encoder, size: Size, to: Register, from: Register) {
    if to != from && is_vector(to) {
        encoder.sse(Sse::Movaps, to, to, from.into(), None);
    } else if to != from {
        encoder.mov(size.max(Size::Dword), to, from);
    }
}

pub(super) fn slot(offset: u32) -> Place {
    field(RSP, offset).into()
}

/// The type that a value is written to its slot as.
fn slot_type(ty: Type) -> Type {
    if ty.is_float_or_vector() { ty } else { Type::I64 }
}

pub(super) fn copy(e: &mut Emitter<X64>, ty: Type, from: Location, to: Location) {
    let encoder = &mut e.encoder();
    match (from, to) {
        (Location::Register(from), Location::Register(to)) if is_vector(to) => {
            bring(encoder, Size::Qword, to, from);
        }
        (Location::Register(from), Location::Register(to)) => encoder.mov(size_of(ty), to, from),
        (Location::Slot(from), Location::Register(to)) => load(encoder, ty, to, slot(from)),
        (Location::Register(from), Location::Slot(to)) => store(encoder, slot_type(ty), from, slot(to)),
        (Location::Slot(from), Location::Slot(to)) => {
            load(encoder, ty, VECTOR_SCRATCH, slot(from));
            store(encoder, slot_type(ty), VECTOR_SCRATCH, slot(to));
        }
    }
}

pub(super) fn constant(e: &mut Emitter<X64>, ty: Type, bits: u128, to: Location) {
    match to {
        Location::Register(to) if is_vector(to) => match bits {
            0 => e.encoder().sse(Sse::Xorps, to, to, to.into(), None),
            u128::MAX => e.encoder().sse(Sse::Pcmpeqd, to, to, to.into(), None),
            _ => e.with(Operand::pooled(bits, ty.bytes()), |encoder, from| load(encoder, ty, to, from)),
        },
        Location::Register(to) if bits == 0 => e.encoder().alu(Alu::Xor, Size::Dword, to, to),
        Location::Register(to) => e.encoder().mov_immediate(to, bits as u64),
        Location::Slot(offset) => match i32::try_from(bits as i64) {
            Ok(value) if !ty.is_vector() => e.encoder().store_immediate(Size::Qword, slot(offset), value),
            _ => {
                constant(e, ty, bits, Location::Register(VECTOR_SCRATCH));
                store(&mut e.encoder(), slot_type(ty), VECTOR_SCRATCH, slot(offset));
            }
        },
    }
}

pub(super) fn swap(encoder: &mut Encoder, a: Register, b: Register) {
    if is_vector(a) {
        for (to, from) in [(VECTOR_SCRATCH, a), (a, b), (b, VECTOR_SCRATCH)] {
            bring(encoder, Size::Qword, to, from);
        }
    } else {
        encoder.xchg(Size::Qword, a, b);
    }
}
