//! Moving whole values between registers and slots, and making constants. Nothing here changes the flags.

use super::encode::vector::Bitwise;
use super::encode::{Size, Transfer, immediate, integer};
use super::notes::Single;
use super::reach::Reach;
use super::{Emitter, SCRATCH, SP, VECTOR_SCRATCH, ZR, is_vector};
use crate::{Location, Register};
use seaglass_ir::Type;

/// Copies all of a register, unless it is its own destination.
pub(super) fn bring(e: &mut Emitter, to: Register, from: Register) {
    if to != from {
        let vector = Bitwise::Orr.word().d(to).n(from).m(from);
        e.put(if is_vector(to) { vector } else { integer::copy(Size::Double, to, from) });
        e.notes.forget(to);
    }
}

/// The type that moves all of a value's slot through a register. With one size, neighbours make pairs.
fn slot_type(ty: Type, register: Register) -> Type {
    match ty {
        Type::V128 => ty,
        _ if is_vector(register) => Type::F64,
        _ => Type::I64,
    }
}

pub(super) fn copy(e: &mut Emitter, ty: Type, from: Location, to: Location) {
    match (from, to) {
        (Location::Register(from), Location::Register(to)) if is_vector(to) => bring(e, to, from),
        (Location::Register(from), Location::Register(to)) => {
            e.put(integer::copy(Size::of(ty), to, from));
            e.notes.forget(to);
        }
        (Location::Slot(from), Location::Register(to)) => {
            e.access_field(Transfer::load(slot_type(ty, to)), to, SP, from);
        }
        (Location::Register(from), Location::Slot(to)) => {
            e.access_field(Transfer::store(slot_type(ty, from)), from, SP, to);
        }
        (Location::Slot(_), Location::Slot(_)) => {
            copy(e, ty, from, Location::Register(VECTOR_SCRATCH));
            copy(e, ty, Location::Register(VECTOR_SCRATCH), to);
        }
    }
}

pub(super) fn constant(e: &mut Emitter, ty: Type, bits: u128, to: Location) {
    match to {
        Location::Register(to) if is_vector(to) => vector_constant(e, ty, bits, to),
        Location::Register(to) => {
            immediate::integer(bits as u64).into_iter().for_each(|word| e.put(word.d(to)));
            e.notes.forget(to);
        }
        Location::Slot(_) if ty == Type::V128 => {
            vector_constant(e, ty, bits, VECTOR_SCRATCH);
            copy(e, ty, Location::Register(VECTOR_SCRATCH), to);
        }
        Location::Slot(offset) => {
            let transfer = Transfer::store(Type::I64);
            let (base, offset) = e.near(transfer, SP, offset.into());
            let register = if bits == 0 { ZR } else { e.notes.scratch() };
            if register != ZR {
                constant(e, Type::I64, bits, Location::Register(register));
            }
            e.access_near(Single { transfer, register, base, offset, trap: None });
        }
    }
}

fn vector_constant(e: &mut Emitter, ty: Type, bits: u128, to: Register) {
    e.notes.forget(to);
    let (low, high) = (bits as u64, (bits >> 64) as u64);
    let word = match ty {
        Type::V128 => immediate::vector(low).filter(|_| low == high),
        _ => immediate::float(Size::of(ty), low),
    };
    if let Some(word) = word {
        return e.put(word.d(to));
    }
    // A load clears the rest of its register.
    let ty = if ty == Type::V128 && high == 0 { Type::F64 } else { ty };
    let label = e.constant(bits, ty.bytes());
    e.reach(Reach::Literal(Transfer::load(ty), to), label);
    SCRATCH.into_iter().for_each(|register| e.notes.forget(register));
}

/// A cycle of moves comes as swaps that hand one value along. That value stays in the spare register, and
/// only the last swap keeps the move that takes it out.
pub(super) fn swap(e: &mut Emitter, a: Register, b: Register) {
    let spare = match e.notes.swap {
        Some((last, spare, end)) if last == b && end == e.mark() => {
            let before_last = e.bytes().len() - 4;
            e.bytes().truncate(before_last);
            spare
        }
        _ => {
            let spare = if is_vector(a) { VECTOR_SCRATCH } else { e.notes.scratch() };
            bring(e, spare, b);
            spare
        }
    };
    bring(e, b, a);
    bring(e, a, spare);
    e.notes.swap = Some((a, spare, e.mark()));
}
