//! Atomics, fences and barriers.

use super::Translator;
use super::frame::cell_type;
use super::term::Term;
use crate::decode::{self, DataType, Instruction, Opcode, Operand, Order};
use seaglass_ir::{Atomic, ClassSet, Odds, Op, Scope, Segment, Type};

// A fine-grained barrier is a word of the group segment with three counts: the work-items that have arrived,
// the members, and the phases that have ended.
const COUNT_BITS: u32 = 13;
const COUNT_MASK: u32 = (1 << COUNT_BITS) - 1;
const ARRIVAL: i32 = 1;
const MEMBER: i32 = 1 << COUNT_BITS;
const PHASE_SHIFT: u32 = 2 * COUNT_BITS;

fn scope(scope: decode::Scope) -> Scope {
    match scope {
        decode::Scope::System => Scope::System,
        decode::Scope::Agent => Scope::Device,
        _ => Scope::Group,
    }
}

impl<'a> Translator<'a> {
    fn fence(&self, scope: Scope) {
        self.emitter.emit(Op::ScopedFence(scope), Type::Void, &[]);
    }

    pub(super) fn atomic(&mut self, instruction: &Instruction) {
        let Instruction { ty, order, ref operands, .. } = *instruction;
        let (location, scope) = (self.location(instruction), scope(instruction.scope));
        let mut arguments = vec![location.address];
        let values = &operands[if instruction.opcode == Opcode::Atomic { 2 } else { 1 }..];
        arguments.extend(values.iter().map(|operand| self.read(operand, ty)));
        let update = |atomic| Op::SegmentAtomic(location.segment, atomic, scope);
        let op = match instruction.atomic.expect("an atomic has an operation") {
            decode::Atomic::CompareExchange => Op::SegmentCompareExchange(location.segment, scope),
            decode::Atomic::Load => {
                arguments.push(self.emitter.constant(cell_type(ty), 0));
                update(Atomic::Load)
            }
            decode::Atomic::Store | decode::Atomic::Exchange => update(Atomic::Exchange),
            decode::Atomic::Add => update(Atomic::Add),
            decode::Atomic::Sub => update(Atomic::Sub),
            decode::Atomic::And => update(Atomic::And),
            decode::Atomic::Or => update(Atomic::Or),
            decode::Atomic::Xor => update(Atomic::Xor),
            decode::Atomic::Min => {
                update(if ty.is_signed() { Atomic::MinSigned } else { Atomic::MinUnsigned })
            }
            decode::Atomic::Max => {
                update(if ty.is_signed() { Atomic::MaxSigned } else { Atomic::MaxUnsigned })
            }
            decode::Atomic::WrapIncrement => update(Atomic::WrapIncrement),
            decode::Atomic::WrapDecrement => update(Atomic::WrapDecrement),
        };
        if self.may_wait(instruction, op, arguments[1]) {
            self.emitter.emit(Op::Yield, Type::Void, &[]);
        }
        // Acquires and releases are sequentially consistent, so an acquire too needs the first fence.
        if order > Order::Relaxed {
            self.fence(scope);
        }
        let old = self.emitter.emit(op, cell_type(ty), &arguments);
        if matches!(order, Order::Acquire | Order::AcquireRelease) {
            self.fence(scope);
        }
        if instruction.opcode == Opcode::Atomic {
            self.write(&operands[0], old);
        }
    }

    /// Whether an atomic looks like the wait for a lock or a flag, which a work-item in another lane may hold.
    /// A loop that retries an update is not one: it compares with what it has loaded.
    fn may_wait(&self, instruction: &Instruction, op: Op, operand: Term) -> bool {
        let polls = matches!(
            op,
            Op::SegmentCompareExchange(..) | Op::SegmentAtomic(_, Atomic::Load | Atomic::Exchange, _)
        );
        polls
            && matches!(instruction.order, Order::Acquire | Order::AcquireRelease)
            && self.emitter.builder().graph().constant(operand.value).is_some()
            && self.is_in_loop
            && !self.plan.recurses
    }

    pub(super) fn barrier(&mut self, instruction: &Instruction) {
        match instruction.opcode {
            Opcode::MemFence => self.fence(scope(instruction.scope)),
            Opcode::Barrier => drop(self.emitter.emit(Op::Barrier, Type::Void, &[])),
            // The lanes of a wavefront meet to vote.
            _ => drop(self.emitter.i32(1).convert(Op::Ballot, Type::I64)),
        }
    }

    pub(super) fn fine_barrier(&mut self, instruction: &Instruction) {
        let address = match &instruction.operands[usize::from(instruction.opcode == Opcode::Ldf)] {
            Operand::Variable(barrier) => self.variable_address(*barrier, Type::I32),
            register => self.read(register, DataType::U32),
        };
        if matches!(instruction.opcode, Opcode::ArriveFbar | Opcode::WaitFbar) {
            self.fence(Scope::Group);
        }
        match instruction.opcode {
            Opcode::Ldf => self.write(&instruction.operands[0], address),
            Opcode::JoinFbar => drop(self.count(address, MEMBER)),
            Opcode::LeaveFbar => drop(self.count(address, -MEMBER)),
            Opcode::ArriveFbar => drop(self.count(address, ARRIVAL)),
            Opcode::WaitFbar => self.wait(address, self.count(address, ARRIVAL) >> PHASE_SHIFT),
            _ => drop(group_atomic(address, Atomic::Exchange)),
        }
    }

    /// Changes a barrier's counts, and ends its phase if all members have then arrived. Gives the old counts.
    fn count(&self, address: Term<'a>, change: i32) -> Term<'a> {
        let emitter = self.emitter;
        let first = group_atomic(address, Atomic::Load);
        let (again, expected) = emitter.builder().start_loop(&[first.value], [], ClassSet::ALL);
        let expected = emitter.term(expected[0]);
        let counts = expected + change;
        let arrived = counts & COUNT_MASK;
        let is_complete = arrived.differs(0) & arrived.equals((counts >> COUNT_BITS) & COUNT_MASK);
        let counts = counts.unless(is_complete, counts - arrived + (1u32 << PHASE_SHIFT));
        let exchange = Op::SegmentCompareExchange(Segment::Group, Scope::Group);
        let found = emitter.emit(exchange, Type::I32, &[address, expected, counts]);
        let has_failed = found.differs(expected);
        emitter.builder().jump_if(has_failed.value, Odds::UNKNOWN, again, &[found.value]);
        expected
    }

    /// Lets the other work-items run until a barrier has left this phase.
    fn wait(&self, address: Term<'a>, phase: Term<'a>) {
        let (again, _) = self.emitter.builder().start_loop(&[], [], ClassSet::ALL);
        self.emitter.emit(Op::Yield, Type::Void, &[]);
        let goes_on = (group_atomic(address, Atomic::Load) >> PHASE_SHIFT).equals(phase);
        self.emitter.builder().jump_if(goes_on.value, Odds::UNKNOWN, again, &[]);
        self.fence(Scope::Group);
    }
}

/// An atomic on a word of the group segment, with the operand zero.
fn group_atomic(address: Term, atomic: Atomic) -> Term {
    address.binary(Op::SegmentAtomic(Segment::Group, atomic, Scope::Group), 0)
}
