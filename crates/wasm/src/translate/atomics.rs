//! Atomic accesses, waiting and notifying.

use super::Translator;
use super::memory::{memory_of, width_of};
use crate::builtin::Builtin;
use seaglass_ir::{Access, Condition, Format, Op, Trap, Type, Update, Value};
use wasmparser::MemArg;

/// Where an atomic goes: its access, its whole address, and the index that the guest gave.
type Cell = (Access, Value, Value);

impl Translator<'_> {
    /// Pops an index, and checks its alignment.
    fn atomic_cell(&mut self, argument: MemArg, ty: Type) -> Cell {
        let (index, width) = (self.pop(), width_of(argument));
        if width > 1 {
            let mask = u64::from(width - 1);
            let low = self.b.with_constant(Op::And, index, mask);
            let aligned = argument.offset.wrapping_neg() & mask;
            let is_misaligned = self.b.with_constant(Op::Compare(Condition::NotEqual), low, aligned);
            self.b.trap_if(is_misaligned, Trap::Misaligned);
        }
        let format = match width {
            _ if width == ty.bytes() => Format::Whole,
            1 => Format::U8,
            2 => Format::U16,
            _ => Format::U32,
        };
        let address = self.address(memory_of(argument), index, argument.offset, width);
        let whole = address.index.present().map_or(address.base, |index| {
            let index = self.widen(index);
            self.b.emit(Op::Add, &[address.base, index])
        });
        (address.access(0, format), whole, index)
    }

    pub(super) fn atomic_load(&mut self, argument: MemArg, ty: Type) {
        let (access, address, index) = self.atomic_cell(argument, ty);
        let value = self.b.emit_as(Op::AtomicLoad(access), ty, &[address]);
        self.trace(argument, index, value, false);
        self.push(value);
    }

    pub(super) fn atomic_store(&mut self, argument: MemArg) {
        let value = self.pop();
        let (access, address, index) = self.atomic_cell(argument, self.b.ty(value));
        self.b.emit(Op::AtomicStore(access), &[address, value]);
        self.trace(argument, index, value, true);
    }

    pub(super) fn atomic_update(&mut self, argument: MemArg, update: Update) {
        let operand = self.pop();
        let (access, address, index) = self.atomic_cell(argument, self.b.ty(operand));
        let old = self.b.emit(Op::AtomicUpdate(access, update), &[address, operand]);
        if self.settings.trace_memory {
            let new = match update {
                Update::Add => self.b.emit(Op::Add, &[old, operand]),
                Update::Sub => self.b.emit(Op::Sub, &[old, operand]),
                Update::And => self.b.emit(Op::And, &[old, operand]),
                Update::Or => self.b.emit(Op::Or, &[old, operand]),
                Update::Xor => self.b.emit(Op::Xor, &[old, operand]),
                Update::Exchange => operand,
            };
            self.trace(argument, index, old, false);
            self.trace(argument, index, new, true);
        }
        self.push(old);
    }

    pub(super) fn atomic_compare_exchange(&mut self, argument: MemArg) {
        let [expected, replacement] = self.pop_array();
        let (access, address, index) = self.atomic_cell(argument, self.b.ty(expected));
        let old = self.b.emit(Op::AtomicCompareExchange(access), &[address, expected, replacement]);
        if self.settings.trace_memory {
            let expected = self.b.with_constant(Op::And, expected, u64::MAX >> (64 - 8 * width_of(argument)));
            let succeeded = self.b.compare(Condition::Equal, old, expected);
            let new = self.b.select(succeeded, replacement, old);
            self.trace(argument, index, old, false);
            self.trace(argument, index, new, true);
        }
        self.push(old);
    }

    /// A wait or a notification, whose builtin makes the checks.
    pub(super) fn atomic_builtin(&mut self, builtin: Builtin, argument: MemArg, operands: usize) {
        let mut args = self.pop_many(operands);
        args.extend([self.b.i32(memory_of(argument)), self.b.i64(argument.offset)]);
        let result = self.ask(builtin, &args, Type::I32);
        self.push(result);
    }
}
