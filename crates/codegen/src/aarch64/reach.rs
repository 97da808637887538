//! The instructions that name a label, in forms that reach across code of any size.
//!
//! A conditional branch that is too short skips a jump instead. Past the reach of jumps, and of `adr` and
//! literal loads, the distance is added to the code's own address in the scratch registers.

use super::SCRATCH;
use super::encode::branch::{self, JUMP_BITS, NEAR_BITS};
use super::encode::integer::{Arithmetic, Extension, MoveWide};
use super::encode::{Predicate, Size, Transfer, Word, fits_signed};
use crate::Register;

pub(crate) const CALL_RANGE: usize = 1 << (JUMP_BITS - 1);
/// Of the instructions that compute a far address, and one that uses it.
const FAR_LENGTH: u32 = 20;
pub(crate) const VENEER_SIZE: usize = FAR_LENGTH as usize;

#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Jump,
    If(Predicate<Register>),
    /// Puts the label's address in the first scratch register.
    Address,
    Literal(Transfer, Register),
}

impl Reach {
    pub(super) fn inverted(self) -> Self {
        let Self::If(predicate) = self else { unreachable!("only a condition has an opposite") };
        Self::If(predicate.negated())
    }

    #[inline]
    pub(super) fn length(self, distance: i64) -> u32 {
        match self {
            Self::Jump if fits_signed(distance, JUMP_BITS) => 4,
            Self::If(predicate) if predicate.reaches(distance) => 4,
            Self::If(_) => 4 + Self::Jump.length(distance - 4),
            Self::Address | Self::Literal(..) if fits_signed(distance, NEAR_BITS) => 4,
            Self::Address => FAR_LENGTH - 4,
            Self::Jump | Self::Literal(..) => FAR_LENGTH,
        }
    }

    pub(super) fn write(self, bytes: &mut Vec<u8>, distance: i64, length: u32) {
        match (self, length) {
            (Self::Jump, 4) => branch::aimed(branch::JUMP, distance).append_to(bytes),
            (Self::If(predicate), 4) => predicate.branch(distance).append_to(bytes),
            (Self::Address, 4) => branch::address_of(distance).d(SCRATCH[0]).append_to(bytes),
            (Self::Literal(load, to), 4) => load.literal(distance).d(to).append_to(bytes),
            (Self::Jump, _) => {
                write_far_address(bytes, distance);
                branch::JUMP_REGISTER.n(SCRATCH[0]).append_to(bytes);
            }
            (Self::If(predicate), _) => {
                predicate.negated().branch(length.into()).append_to(bytes);
                Self::Jump.write(bytes, distance - 4, length - 4);
            }
            (Self::Address, _) => write_far_address(bytes, distance),
            (Self::Literal(load, to), _) => {
                write_far_address(bytes, distance);
                load.at_offset(0).expect("zero fits").d(to).n(SCRATCH[0]).append_to(bytes);
            }
        }
    }
}

fn write_far_address(bytes: &mut Vec<u8>, distance: i64) {
    let distance = i32::try_from(distance).expect("a function's code is smaller than 2 GiB");
    let [address, addend] = SCRATCH;
    for word in [
        branch::address_of(0).d(address),
        MoveWide::Movz.word(Size::Single, distance as u16, 0).d(addend),
        MoveWide::Movk.word(Size::Single, (distance >> 16) as u16, 1).d(addend),
        Arithmetic::Add.extended(Size::Double, Extension::Sxtw, 0).d(address).n(address).m(addend),
    ] {
        word.append_to(bytes);
    }
}

pub(crate) fn relocate(instruction: &mut [u8], distance: i64) -> bool {
    let (bytes, reaches) = (instruction.first_chunk_mut(), fits_signed(distance, JUMP_BITS));
    let bytes = bytes.expect("the call is in the code");
    if reaches {
        *bytes = branch::aimed(Word(u32::from_le_bytes(*bytes)), distance).0.to_le_bytes();
    }
    reaches
}

pub(crate) fn write_veneer(place: &mut [u8], distance: i32) {
    let mut bytes = Vec::with_capacity(VENEER_SIZE);
    Reach::Jump.write(&mut bytes, distance.into(), FAR_LENGTH);
    place[..VENEER_SIZE].copy_from_slice(&bytes);
}
