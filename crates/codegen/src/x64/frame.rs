//! Entering and leaving a function. From the top, a frame has the return address, saved registers and slots.

use super::encode::{Alu, Condition, Memory, RAX, RSP, Size};
use super::{X64, field, near};
use crate::abi::{PROBE_INTERVAL, context, record};
use crate::{Emitter, Frame, Isa, Register};

const WORD: u32 = 8;

pub(super) fn size(frame: &Frame) -> u32 {
    WORD + WORD * frame.saved.len() + frame.slot_bytes
}

pub(super) fn prologue(e: &mut Emitter<X64>, frame: &Frame) {
    let mut depth = WORD;
    for register in frame.saved.iter() {
        e.encoder().push(register);
        depth += WORD;
        e.set_depth(depth, false);
    }
    while depth < size(frame) {
        let step = (size(frame) - depth).min(PROBE_INTERVAL);
        e.encoder().alu_immediate(Alu::Sub, Size::Qword, RSP, step as i32);
        depth += step;
        e.set_depth(depth, false);
        if depth < size(frame) {
            e.encoder().test(Size::Dword, Memory::at(RSP, 0), RAX);
        }
    }
}

pub(super) fn epilogue(e: &mut Emitter<X64>, frame: &Frame) {
    let mut depth = size(frame) - frame.slot_bytes;
    if frame.slot_bytes > 0 {
        e.encoder().alu_immediate(Alu::Add, Size::Qword, RSP, near(frame.slot_bytes.into()));
        e.set_depth(depth, false);
    }
    for register in (0..16).rev().map(Register).filter(|&register| frame.saved.contains(register)) {
        e.encoder().pop(register);
        depth -= WORD;
        e.set_depth(depth, false);
    }
}

/// A call within one context falls through. The branch has its long form, so that the length is fixed.
pub(super) fn checked_entry(e: &mut Emitter<X64>) {
    let switch = e.aside(|e| e.encoder().indirect_transfer(false, field(X64::CONTEXT, context::SWITCH_STUB)));
    let mut encoder = e.encoder();
    encoder.alu(Alu::Cmp, Size::Qword, X64::CONTEXT, field(X64::RECORD, record::CONTEXT));
    encoder.jump(Some(Condition::NotEqual), 6, 6);
    let displacement = e.bytes().len() - 4;
    e.refer(displacement, switch);
}
