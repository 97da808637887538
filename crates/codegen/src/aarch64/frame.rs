//! Entering and leaving a function.
//!
//! From the top, a frame has the return address if the function calls, saved registers, and slots. Registers
//! are saved in pairs. If their number is odd, the lowest word of the lowest pair is left to the slots.

use super::encode::integer::Arithmetic;
use super::encode::memory::Indexing;
use super::encode::{Flags, Predicate, Size, Transfer, Word, branch, immediate::Twelve};
use super::notes::Notes;
use super::reach::Reach;
use super::{AArch64, Emitter, LINK, SCRATCH, SP, ZR, leave_through};
use crate::abi::{PROBE_INTERVAL, context, record};
use crate::{Frame, Isa, Register};
use seaglass_ir::Type;
use smallvec::SmallVec;

/// Also the alignment of the stack pointer.
const PAIR: u32 = 16;
/// The most that one instruction can add.
const LONGEST_STEP: u32 = 0xFF_F000;

pub(super) fn size(frame: &Frame) -> u32 {
    (8 * (frame.saved.len() + u32::from(frame.has_calls)) + frame.slot_bytes).next_multiple_of(PAIR)
}

/// The instructions that save or restore the registers, lowest first, and how many bytes those take. The
/// first one also moves the stack pointer.
fn pairs(frame: &Frame, transfer: Transfer, moving: Indexing, sign: i64) -> (SmallVec<[Word; 5]>, u32) {
    let mut registers: SmallVec<[Register; 10]> =
        frame.saved.iter().chain(frame.has_calls.then_some(LINK)).collect();
    if registers.len() % 2 == 1 {
        registers.insert(0, SCRATCH[0]);
    }
    let bytes = 8 * registers.len() as u32;
    let words = (0..).zip(registers.as_chunks().0).map(|(number, &[low, high])| {
        let word = match number {
            0 => transfer.pair(moving, sign * i64::from(bytes)),
            _ => transfer.pair(Indexing::Offset, number * i64::from(PAIR)),
        };
        word.expect("there are few saved registers").d(low).a(high).n(SP)
    });
    (words.collect(), bytes)
}

/// Moves the stack pointer by as much of `bytes` as one instruction can, and says how much that is.
fn step(e: &mut Emitter, op: Arithmetic, bytes: u32) -> u32 {
    let bytes = if i64::from(bytes) < Twelve::LIMIT { bytes } else { bytes.min(LONGEST_STEP) & LONGEST_STEP };
    e.put(op.immediate(Size::Double, Twelve::new(bytes.into()).expect("the step fits")).d(SP).n(SP));
    bytes
}

pub(super) fn prologue(e: &mut Emitter, frame: &Frame) {
    let (saves, mut depth) = pairs(frame, Transfer::store(Type::I64), Indexing::MoveBefore, -1);
    for save in saves {
        e.put(save);
        e.set_depth(depth, true);
    }
    let mut touched = depth;
    while depth < size(frame) {
        if depth - touched == PROBE_INTERVAL {
            e.access_field(Transfer::store(Type::I64), ZR, SP, 0);
            touched = depth;
        }
        depth += step(e, Arithmetic::Sub, (size(frame) - depth).min(PROBE_INTERVAL));
        e.set_depth(depth, true);
    }
    e.set_depth(depth, !frame.has_calls);
    e.notes = Notes::default();
}

pub(super) fn epilogue(e: &mut Emitter, frame: &Frame) {
    let (restores, saved_bytes) = pairs(frame, Transfer::load(Type::I64), Indexing::MoveAfter, 1);
    let mut depth = size(frame);
    while depth > saved_bytes {
        depth -= step(e, Arithmetic::Add, depth - saved_bytes);
        e.set_depth(depth, !frame.has_calls);
    }
    restores.into_iter().rev().for_each(|restore| e.put(restore));
    e.set_depth(0, true);
    e.notes = Notes::default();
}

/// A call within one context falls through.
pub(super) fn checked_entry(e: &mut Emitter) {
    let switch = e.aside(|e| leave_through(e, branch::JUMP_REGISTER, AArch64::CONTEXT, context::SWITCH_STUB));
    e.access_field(Transfer::load(Type::POINTER), SCRATCH[0], AArch64::RECORD, record::CONTEXT);
    e.put(Arithmetic::Subs.plain(Size::Double).d(ZR).n(SCRATCH[0]).m(AArch64::CONTEXT));
    e.reach(Reach::If(Predicate::Flags(Flags::Ne)), switch);
}
