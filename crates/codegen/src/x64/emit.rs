//! The expansion of each [`Instruction`] into machine code, now that its operands have their places.

use super::encode::{
    Alu, BitManipulation, BitTest, Condition, Encoder, Memory, Place, RAX, RDX, RSP, Shift, Size, Sse, Unary,
    Ymm,
};
use super::instruction::{Address, Base, Derived, InPlace, Instruction, Operand, Probe, Scalar, Test};
use super::moves::{bring, is_vector, slot};
use super::{Feature, X64};
use crate::{Arg, Emitter, Isa, Label, Location, Register};

impl Emitter<'_, X64> {
    #[inline]
    pub(super) fn encoder(&mut self) -> Encoder<'_> {
        let (vex, is_wide) = (self.isa.0.has(Feature::Avx), self.is_wide);
        Encoder::new(self.bytes(), vex).with_wide_vectors(is_wide)
    }

    fn memory(&self, address: Address) -> Memory {
        let base = match address.base {
            Base::Zero => None,
            Base::Heap => Some(X64::BASE),
            Base::Register(base) => Some(self.register(base)),
        };
        let index = address.index.map(|index| self.register(index));
        Memory { base, index, scale: address.scale, displacement: address.displacement }
    }

    #[inline]
    fn place(&self, operand: Operand) -> Place {
        match operand {
            Operand::Arg(arg) => match self.location(arg) {
                Location::Register(register) => register.into(),
                Location::Slot(offset) => slot(offset),
            },
            Operand::Memory(address) => self.memory(address).into(),
            Operand::Pooled(..) => Place::Relative,
        }
    }

    /// Has `write` encode the one instruction that touches `operand`, and records its trap or its constant.
    #[inline]
    pub(super) fn with(&mut self, operand: Operand, write: impl FnOnce(&mut Encoder, Place)) {
        if let Operand::Memory(Address { trap: Some(trap), .. }) = operand {
            self.trap_site(trap);
        }
        let place = self.place(operand);
        let mut encoder = self.encoder();
        write(&mut encoder, place);
        if let Operand::Pooled(bytes, size) = operand {
            let field = encoder.relative_field();
            let label = self.constant(u128::from_le_bytes(bytes), size.into());
            self.refer(field, label);
        }
    }

    fn mentions(&self, operand: Operand, register: Register) -> bool {
        match self.place(operand) {
            Place::Register(other) => other == register,
            Place::Memory(memory) => memory.base == Some(register) || memory.index == Some(register),
            Place::Relative => false,
        }
    }

    /// Moves `source` to the register of `result`, and gives that.
    fn start_from(&mut self, size: Size, result: Arg, source: Arg) -> Register {
        let (result, source) = (self.register(result), self.register(source));
        bring(&mut self.encoder(), size, result, source);
        result
    }

    pub(super) fn expand(&mut self, instruction: &Instruction) {
        match *instruction {
            Instruction::InPlace { op, size, result, source } => self.in_place(op, size, result, source),
            Instruction::Derive { op, size, result, source } => self.derive(op, size, result, source),
            Instruction::Binary { op, size, result, left, right } => {
                self.binary(op, size, result, left, right)
            }
            Instruction::Lea { size, result, address } => {
                let (result, memory) = (self.register(result), self.memory(address));
                self.encoder().lea(size, result, memory);
            }
            Instruction::Scan { op, size, result, source, if_zero } => {
                let (result, if_zero) = (self.register(result), self.register(if_zero));
                self.with(source, |encoder, source| encoder.count(op, size, result, source));
                self.encoder().cmov(Condition::Equal, size, result, if_zero);
            }
            Instruction::Wide { op, size, right } => {
                match op {
                    Unary::Div => self.encoder().alu(Alu::Xor, Size::Dword, RDX, RDX),
                    Unary::Idiv => self.encoder().spread_sign(size),
                    _ => {}
                }
                self.with(right, |encoder, right| encoder.unary(op, size, right));
            }
            Instruction::Store { size, address, value } => match value {
                Scalar::Immediate(value) => {
                    self.with(Operand::Memory(address), |encoder, to| {
                        encoder.store_immediate(size, to, value)
                    });
                }
                Scalar::Register(value) => {
                    let value = self.register(value);
                    self.with(Operand::Memory(address), |encoder, to| encoder.store(size, to, value));
                }
            },
            Instruction::Modify { op, size, address, value, is_atomic } => {
                self.modify(op, size, address, value, is_atomic);
            }
            Instruction::Exchange { adds, size, result, address, value } => {
                let result = self.start_from(size, result, value);
                self.with(Operand::Memory(address), |encoder, place| {
                    if adds {
                        encoder.lock().xadd(size, place, result)
                    } else {
                        encoder.xchg(size, place, result)
                    }
                });
                if size < Size::Dword {
                    self.encoder().zero_extend(size, result, result);
                }
            }
            Instruction::CompareExchange { size, address, value } => {
                let value = self.register(value);
                self.with(Operand::Memory(address), |encoder, place| {
                    encoder.lock().cmpxchg(size, place, value)
                });
                if size < Size::Qword {
                    self.encoder().zero_extend(size, RAX, RAX);
                }
            }
            Instruction::Retry { op, size, address, value, temporary } => {
                let (value, new, again) = (self.register(value), self.register(temporary), self.new_label());
                self.with(Operand::Memory(address), |encoder, place| encoder.zero_extend(size, RAX, place));
                self.bind(again);
                bring(&mut self.encoder(), size, new, RAX);
                self.encoder().alu(op, size.max(Size::Dword), new, value);
                self.with(Operand::Memory(address), |encoder, place| {
                    encoder.lock().cmpxchg(size, place, new)
                });
                self.reach(Some(Condition::NotEqual), again);
            }
            // A locked instruction orders as much as `mfence` does, in less time.
            Instruction::Fence => {
                self.encoder().lock().alu_immediate(Alu::Or, Size::Dword, Memory::at(RSP, 0), 0)
            }
            Instruction::StackPointer { result } => {
                let result = self.register(result);
                self.encoder().mov(Size::Qword, result, RSP);
            }
            Instruction::Set { test, result } => self.set(&test, result),
            Instruction::Carry { test, subtracts, size, result, source } => {
                self.probe(test.probe);
                let (result, holds_on_carry) =
                    (self.start_from(size, result, source), test.condition == Condition::Below);
                let op = if subtracts == holds_on_carry { Alu::Sbb } else { Alu::Adc };
                self.encoder().alu_immediate(op, size, result, if holds_on_carry { 0 } else { -1 });
            }
            Instruction::Select { test, size, result, if_true, if_false } => {
                self.choose(&test, size, result, if_true, if_false);
            }
            Instruction::TrapIf { test, trap } => {
                let label = self.trap_label(trap);
                let passed = test.needs_parity().then(|| self.new_label());
                self.probe_for_jump(&test, label, passed.unwrap_or(label));
                self.reach(Some(test.condition), label);
                passed.inspect(|&passed| self.bind(passed));
            }
            Instruction::Branch { test } => {
                self.probe_for_jump(&test, self.successor(0), self.successor(1));
                self.branch(Some(test.condition));
            }
            Instruction::JumpTable { table, limit, index, entry, start } => {
                self.dispatch(table, limit, [index, entry, start].map(|arg| self.register(arg)));
            }
            Instruction::Runs { index, runs } => {
                let index = self.register(index);
                self.switch_by_runs(runs, |e, end| {
                    e.encoder().alu_immediate(Alu::Cmp, Size::Dword, index, end.into());
                    Some(Condition::Below)
                });
            }
            Instruction::Sse { op, result, first, second, immediate } => {
                self.sse(op, result, first, second, immediate);
            }
            Instruction::SseOut { op, to, from, immediate } => {
                let from = self.register(from);
                self.with(to, |encoder, to| encoder.sse(op, from, from, to, immediate));
            }
            Instruction::ShiftLanes { op, result, source, count } => {
                let (source, result) = (self.first_source(result, source), self.register(result));
                self.encoder().shift_lanes(op, result, source, count);
            }
            Instruction::Blend { op, result, if_clear, if_set, mask } => {
                let [result, if_clear, if_set, mask] =
                    [result, if_clear, if_set, mask].map(|arg| self.register(arg));
                self.encoder().blend(op, result, if_clear, if_set.into(), mask);
            }
            Instruction::Fused { op, result, addend, left, right } => {
                let (result, left) = (self.start_from(Size::Qword, result, addend), self.register(left));
                self.with(right, |encoder, right| encoder.fused(op, result, left, right));
            }
            Instruction::Ymm { op, register, extra, place, immediate } => {
                let (register, extra) = (self.register(register), extra.map(|extra| self.register(extra)));
                self.with(place, |encoder, place| encoder.ymm(op, register, extra, place, immediate));
            }
            // The machine keeps the old lanes that are masked off, and destroys the mask.
            Instruction::Gather { result, address, mask, temporary } => {
                let (result, mask) = (self.register(result), self.start_from(Size::Qword, temporary, mask));
                self.encoder().sse(Sse::Xorps, result, result, result.into(), None);
                self.with(Operand::Memory(address), |encoder, place| {
                    encoder.ymm(Ymm::Vgatherdps, result, Some(mask), place, None);
                });
            }
            Instruction::Saturate { op, result, source } => {
                self.saturate(op, self.register(result), self.register(source));
            }
        }
    }

    fn in_place(&mut self, op: InPlace, size: Size, result: Arg, source: Arg) {
        let (to, from) = (self.register(result), self.register(source));
        match op {
            InPlace::Immediate(Alu::Add, value) if to != from => {
                return self.encoder().lea(size, to, Memory::at(from, value));
            }
            InPlace::Shift(Shift::Shl, 1) => return self.add(size, to, from, from),
            _ => bring(&mut self.encoder(), size, to, from),
        }
        match op {
            InPlace::Unary(op) => self.encoder().unary(op, size, to),
            InPlace::ByteSwap => self.encoder().bswap(size, to),
            InPlace::Immediate(op, value) => self.encoder().alu_immediate(op, size, to, value),
            InPlace::Shift(op, count) => self.encoder().shift_immediate(op, size, to, count),
            InPlace::ShiftByCl(op) => self.encoder().shift_by_cl(op, size, to),
            InPlace::Bit(op, index) => self.bit(op, size, to, index),
        }
    }

    fn bit(&mut self, op: BitTest, size: Size, bits: Register, index: Scalar) {
        match index {
            Scalar::Immediate(index) => self.encoder().bit_test_immediate(op, size, bits, index as u8),
            Scalar::Register(index) => {
                let index = self.register(index);
                self.encoder().bit_test(op, size, bits, index);
            }
        }
    }

    fn derive(&mut self, op: Derived, size: Size, result: Arg, source: Operand) {
        let to = self.register(result);
        let other = if let Derived::Manipulate(_, other) = op { self.register(other) } else { to };
        // On many processors a count waits for the old content of its destination.
        if matches!(op, Derived::Count(_)) && !self.mentions(source, to) {
            self.encoder().alu(Alu::Xor, Size::Dword, to, to);
        }
        self.with(source, |encoder, from| match op {
            Derived::ZeroExtend(narrow) => encoder.zero_extend(narrow, to, from),
            Derived::SignExtend(narrow) => encoder.sign_extend(size, narrow, to, from),
            Derived::Multiply(factor) => encoder.imul_immediate(size, to, from, factor),
            Derived::Count(op) => encoder.count(op, size, to, from),
            Derived::LowestBit(op) => encoder.lowest_bit(op, size, to, from),
            Derived::Rorx(count) => encoder.rorx(size, to, from, count),
            Derived::Manipulate(op, _) => encoder.bit_manipulation(op, size, to, other, from),
            Derived::MultiplyHigh => encoder.bit_manipulation(BitManipulation::Mulx, size, to, to, from),
        });
    }

    fn add(&mut self, size: Size, to: Register, left: Register, right: Register) {
        let mut encoder = self.encoder();
        match (to == left, to == right) {
            (true, _) => encoder.alu(Alu::Add, size, to, right),
            (_, true) => encoder.alu(Alu::Add, size, to, left),
            _ => encoder.lea(size, to, Memory::indexed(left, right, 0)),
        }
    }

    fn binary(&mut self, op: Option<Alu>, size: Size, result: Arg, left: Arg, right: Operand) {
        let (to, left) = (self.register(result), self.register(left));
        let apply = |encoder: &mut Encoder, other: Place| match op {
            Some(op) => encoder.alu(op, size, to, other),
            None => encoder.imul(size, to, other),
        };
        match self.place(right) {
            Place::Register(right) if op == Some(Alu::Add) => self.add(size, to, left, right),
            Place::Register(right) if right == to => apply(&mut self.encoder(), left.into()),
            Place::Memory(_) if to != left && op != Some(Alu::Sub) => {
                self.with(right, |encoder, right| encoder.mov(size, to, right));
                apply(&mut self.encoder(), left.into());
            }
            _ => {
                bring(&mut self.encoder(), size, to, left);
                self.with(right, apply);
            }
        }
    }

    fn modify(&mut self, op: Alu, size: Size, address: Address, value: Scalar, is_atomic: bool) {
        let value = match value {
            Scalar::Register(value) => Ok(self.register(value)),
            Scalar::Immediate(value) => Err(value),
        };
        self.with(Operand::Memory(address), |encoder, place| {
            let encoder = if is_atomic { encoder.lock() } else { encoder };
            match value {
                Ok(register) => encoder.alu_place(op, size, place, register),
                Err(immediate) => encoder.alu_immediate(op, size, place, immediate),
            }
        });
    }

    fn probe(&mut self, probe: Probe) {
        match probe {
            Probe::Compare(size, left, right) => {
                let left = self.register(left);
                self.with(right, |encoder, right| encoder.alu(Alu::Cmp, size, left, right));
            }
            Probe::CompareImmediate(size, left, value) => self.with(left, |encoder, left| match left {
                Place::Register(left) if value == 0 => encoder.test(size, left, left),
                _ => encoder.alu_immediate(Alu::Cmp, size, left, value),
            }),
            Probe::MaskImmediate(size, left, mask) => {
                self.with(left, |encoder, left| encoder.test_immediate(size, left, mask));
            }
            Probe::Mask(size, mask, left) => {
                let mask = self.register(mask);
                self.with(left, |encoder, left| encoder.test(size, left, mask));
            }
            Probe::Bit(size, bits, index) => self.bit(BitTest::Bt, size, self.register(bits), index),
            Probe::Trial { multiplies, temporary, left, right } => {
                let (trial, right) = (self.start_from(Size::Dword, temporary, left), self.register(right));
                match multiplies {
                    true => self.encoder().imul(Size::Dword, trial, right),
                    false => self.encoder().alu(Alu::Add, Size::Dword, trial, right),
                }
            }
            Probe::Sse(op, left, right) => {
                let left = self.register(left);
                self.with(right, |encoder, right| encoder.sse(op, left, left, right, None));
            }
        }
    }

    /// Sets the flags for a jump on the test's condition, after dealing with floats that are unordered.
    fn probe_for_jump(&mut self, test: &Test, if_true: Label, if_false: Label) {
        self.probe(test.probe);
        if test.needs_parity() {
            let label = if test.condition == Condition::Equal { if_false } else { if_true };
            self.reach(Some(Condition::Parity), label);
        }
    }

    /// Clearing the result first is free, but possible only if the probe does not read its register.
    fn set(&mut self, test: &Test, result: Arg) {
        let to = self.register(result);
        let holds = |scalar| matches!(scalar, Scalar::Register(arg) if self.register(arg) == to);
        let is_read = match test.probe {
            Probe::Compare(_, left, right) | Probe::Mask(_, left, right) | Probe::Sse(_, left, right) => {
                self.register(left) == to || self.mentions(right, to)
            }
            Probe::CompareImmediate(_, left, _) | Probe::MaskImmediate(_, left, _) => self.mentions(left, to),
            Probe::Bit(_, bits, index) => self.register(bits) == to || holds(index),
            Probe::Trial { .. } => true,
        };
        if !is_read {
            self.encoder().alu(Alu::Xor, Size::Dword, to, to);
        }
        self.probe(test.probe);
        self.encoder().set(test.condition, to);
        if is_read {
            self.encoder().zero_extend(Size::Byte, to, to);
        }
    }

    fn choose(&mut self, test: &Test, size: Size, result: Arg, if_true: Arg, if_false: Arg) {
        self.probe(test.probe);
        let (condition, kept, taken) = match self.register(result) == self.register(if_true) {
            true => (test.condition.negated(), if_true, if_false),
            false => (test.condition, if_false, if_true),
        };
        let (to, taken) = (self.start_from(size, result, kept), self.register(taken));
        if is_vector(to) {
            let done = self.new_label();
            self.reach(Some(condition.negated()), done);
            bring(&mut self.encoder(), size, to, taken);
            self.bind(done);
        } else {
            self.encoder().cmov(condition, size, to, taken);
        }
    }

    /// A wild index is clamped to the default's entry, so that not even speculation reads past the table.
    fn dispatch(&mut self, table: u32, limit: Option<u32>, [mut index, entry, start]: [Register; 3]) {
        let (table, _) = self.jump_table(table);
        let mut encoder = self.encoder();
        if let Some(limit) = limit {
            encoder.mov_immediate(entry, limit.into());
            encoder.alu(Alu::Cmp, Size::Dword, index, entry);
            encoder.cmov(Condition::Below, Size::Dword, entry, index);
            index = entry;
        }
        encoder.lea(Size::Qword, start, Place::Relative);
        let field = encoder.relative_field();
        encoder.sign_extend(Size::Qword, Size::Dword, entry, Memory::indexed(start, index, 2));
        encoder.alu(Alu::Add, Size::Qword, entry, start);
        encoder.indirect_transfer(false, entry);
        self.refer(field, table);
    }

    /// The register that an instruction takes `source` from. Without AVX that must be the result's.
    fn first_source(&mut self, result: Arg, source: Arg) -> Register {
        if self.isa.0.has(Feature::Avx) {
            self.register(source)
        } else {
            self.start_from(Size::Qword, result, source)
        }
    }

    fn sse(&mut self, op: Sse, result: Arg, first: Option<Arg>, mut second: Operand, immediate: Option<u8>) {
        let to = self.register(result);
        let first = match first {
            Some(first) if op.is_commutative() && self.place(second) == Place::Register(to) => {
                second = Operand::Arg(first);
                to
            }
            Some(first) => self.first_source(result, first),
            None => {
                if op.is_binary() {
                    self.encoder().sse(Sse::Xorps, to, to, to.into(), None);
                }
                to
            }
        };
        self.with(second, |encoder, second| encoder.sse(op, to, first, second, immediate));
    }

    /// The machine gives the least integer for whatever is out of range; only then does `to - 1` overflow.
    fn saturate(&mut self, op: Sse, to: Register, from: Register) {
        let size = if matches!(op, Sse::Cvttss2si | Sse::Cvttsd2si) { Size::Dword } else { Size::Qword };
        let (compare, signs) = match op {
            Sse::Cvttss2si | Sse::Cvttss2siWide => (Sse::Ucomiss, Sse::Movmskps),
            _ => (Sse::Ucomisd, Sse::Movmskpd),
        };
        let done = self.new_label();
        let repair = self.aside(move |e| {
            e.encoder().alu(Alu::Xor, Size::Dword, to, to);
            e.encoder().sse(compare, from, from, from.into(), None);
            e.reach(Some(Condition::Parity), done);
            // All ones if positive and zero if negative; flipping the top bit gives the two limits.
            let mut encoder = e.encoder();
            encoder.sse(signs, to, to, from.into(), None);
            encoder.alu_immediate(Alu::And, Size::Dword, to, 1);
            encoder.alu_immediate(Alu::Sub, size, to, 1);
            encoder.bit_test_immediate(BitTest::Btc, size, to, size.bits() - 1);
            e.jump(done);
        });
        self.encoder().sse(op, to, to, from.into(), None);
        self.encoder().alu_immediate(Alu::Cmp, size, to, 1);
        self.reach(Some(Condition::Overflow), repair);
        self.bind(done);
    }
}
