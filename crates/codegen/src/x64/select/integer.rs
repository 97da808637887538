//! Integer arithmetic, logic, shifts and extensions.

use super::{Input, Selector};
use crate::x64::Feature;
use crate::x64::encode::{
    Alu, BitManipulation, BitTest, Count, LowestBit, RAX, RCX, RDX, Shift, Size, Unary,
};
use crate::x64::instruction::{Address, Base, Derived, InPlace, Instruction, Operand, Scalar};
use crate::x64::moves::size_of;
use crate::{Arg, Register, Source, Virtual};
use seaglass_ir::{Op, Sign, Type, Value};

pub(super) fn size_from_bytes(bytes: u32) -> Size {
    [Size::Byte, Size::Word, Size::Dword, Size::Qword][bytes.ilog2() as usize]
}

/// The instructions.
impl Selector<'_> {
    /// Declares a new integer result, which is cheapest in the register of one of `over`.
    #[inline]
    pub(super) fn integer_result(&mut self, size: Size, over: &[Arg]) -> (Input, Arg) {
        let result = self.fresh(if size == Size::Qword { Type::I64 } else { Type::I32 });
        (Input::Virtual(result), self.define_over(result, over))
    }

    pub(super) fn fixed_result(&mut self, ty: Type, register: Register) -> Input {
        let result = self.fresh(ty);
        self.define_fixed(result, register);
        Input::Virtual(result)
    }

    pub(super) fn in_place(&mut self, op: InPlace, size: Size, source: impl Into<Input>) -> Input {
        let source = match source.into() {
            Input::Value(value) => self.read(self.low_half(value)),
            other => self.read_input(other),
        };
        let (value, result) = self.integer_result(size, &[source]);
        self.push(Instruction::InPlace { op, size, result, source });
        value
    }

    pub(super) fn derive(&mut self, op: Derived, size: Size, source: Input) -> Input {
        let source = self.declare(source, false);
        let (value, result) = self.integer_result(size, &[]);
        self.push(Instruction::Derive { op, size, result, source });
        value
    }

    /// `None` is a multiplication.
    pub(super) fn arithmetic(&mut self, op: Option<Alu>, size: Size, left: Input, right: Input) -> Input {
        let commutes = op != Some(Alu::Sub);
        let (left, right) = (self.read_input(left), self.declare(right, !commutes));
        let (value, result) = match right {
            Operand::Arg(right) if commutes => self.integer_result(size, &[left, right]),
            _ => self.integer_result(size, &[left]),
        };
        self.push(Instruction::Binary { op, size, result, left, right });
        value
    }

    pub(super) fn lea(&mut self, size: Size, address: Address<Virtual>) -> Virtual {
        let address = self.declare_address(address, false);
        let (value, result) = self.integer_result(size, &[]);
        self.push(Instruction::Lea { size, result, address });
        self.in_register(value)
    }

    fn manipulate(&mut self, op: BitManipulation, size: Size, register: Input, source: Input) -> Input {
        let register = self.read_input(register);
        self.derive(Derived::Manipulate(op, register), size, source)
    }

    fn change_bit(&mut self, op: BitTest, size: Size, bits: Value, index: Value) -> Input {
        let index = self.read_late(self.shift_count(index, size.bits()));
        self.in_place(InPlace::Bit(op, Scalar::Register(index)), size, bits)
    }
}

/// The operations.
impl Selector<'_> {
    fn alu(&mut self, op: Alu, ty: Type, a: Value, b: Value) -> Input {
        if let Some(immediate) = self.immediate(b) {
            return self.in_place(InPlace::Immediate(op, immediate), size_of(ty), a);
        }
        let right = self.whole(b);
        self.arithmetic(Some(op), size_of(ty), self.low_half(a).into(), right)
    }

    pub(super) fn add(&mut self, ty: Type, a: Value, b: Value) -> Input {
        let (a, b) = self.ordered(a, b);
        for (a, b) in [(a, b), (b, a)] {
            if let Some(sum) = self.with_carry(ty, false, a, b) {
                return sum;
            }
        }
        match self.address_sum(a, b) {
            Some(address) => Input::Virtual(self.lea(size_of(ty), address)),
            None => self.alu(Alu::Add, ty, a, b),
        }
    }

    /// A sum as an address, if that takes in a shift or another addition.
    fn address_sum(&self, a: Value, b: Value) -> Option<Address<Virtual>> {
        let with_constant = |sum| self.covered(sum, Op::Add).and_then(|[x, c]| Some((x, self.immediate(c)?)));
        let scaled = |value| {
            let [x, count] = self.covered(value, Op::Shl)?;
            self.graph.constant(count).filter(|count| (1..=3).contains(count)).map(|count| (x, count as u8))
        };
        let (first, second, displacement) = if let Some(constant) = self.immediate(b) {
            match self.covered(a, Op::Add) {
                Some([x, y]) => (Some(x), y, Some(constant)),
                None => (None, a, Some(constant)),
            }
        } else if let Some((x, constant)) = with_constant(a) {
            (Some(x), b, Some(constant))
        } else if let Some((y, constant)) = with_constant(b) {
            (Some(a), y, Some(constant))
        } else {
            (Some(a), b, None)
        };
        let (base, (index, scale)) = match (first.and_then(scaled), scaled(second)) {
            (_, Some(index)) => (first, index),
            (Some(index), None) => (Some(second), index),
            (None, None) => (Some(first.filter(|_| displacement.is_some())?), (second, 0)),
        };
        let register = |value| self.low_half(value).resolve(self);
        let (base, scale) = match base {
            Some(base) => (Base::Register(register(base)), scale),
            None if scale == 1 => (Base::Register(register(index)), 0),
            None => (Base::Zero, scale),
        };
        let displacement = displacement.unwrap_or(0);
        Some(Address { base, index: Some(register(index)), scale, displacement, trap: None })
    }

    pub(super) fn subtract(&mut self, ty: Type, a: Value, b: Value) -> Input {
        if self.graph.constant(a) == Some(0) {
            return self.in_place(InPlace::Unary(Unary::Neg), size_of(ty), b);
        }
        self.with_carry(ty, true, a, b).unwrap_or_else(|| self.alu(Alu::Sub, ty, a, b))
    }

    pub(super) fn multiply(&mut self, ty: Type, a: Value, b: Value) -> Input {
        let ((a, b), size) = (self.ordered(a, b), size_of(ty));
        match self.immediate(b) {
            Some(factor @ (3 | 5 | 9)) => {
                let (a, scale) = (self.low_half(a).resolve(self), factor.ilog2() as u8);
                let address =
                    Address { base: Base::Register(a), index: Some(a), scale, displacement: 0, trap: None };
                Input::Virtual(self.lea(size, address))
            }
            Some(factor) => {
                let a = self.whole(a);
                self.derive(Derived::Multiply(factor), size, a)
            }
            None => {
                let b = self.whole(b);
                self.arithmetic(None, size, self.low_half(a).into(), b)
            }
        }
    }

    pub(super) fn multiply_high(&mut self, ty: Type, sign: Sign, a: Value, b: Value) -> Input {
        let (a, b) = self.ordered(a, b);
        if ty == Type::I32 {
            let mut widened = |value| match (sign, self.graph.signed_constant(value)) {
                (Sign::Unsigned, _) => Input::Value(value),
                (Sign::Signed, Some(constant)) => {
                    Input::Virtual(self.constant(Type::I64, (constant as u64).into()))
                }
                (Sign::Signed, None) => self.sign_extend(Type::I64, 4, value),
            };
            let (a, b) = (widened(a), widened(b));
            let product = self.arithmetic(None, Size::Qword, a, b);
            return self.in_place(InPlace::Shift(Shift::Shr, 32), Size::Qword, product);
        }
        // A constant is made afresh in the register that the instruction wants.
        let (fixed, other) = if self.graph.constant(b).is_some() { (b, a) } else { (a, b) };
        let other = self.whole(other);
        if sign == Sign::Unsigned && self.has(Feature::Bmi2) {
            self.read_fixed(fixed, RDX);
            return self.derive(Derived::MultiplyHigh, Size::Qword, other);
        }
        self.wide(if sign == Sign::Signed { Unary::Imul } else { Unary::Mul }, ty, fixed, other, RDX)
    }

    pub(super) fn divide(&mut self, ty: Type, sign: Sign, is_remainder: bool, a: Value, b: Value) -> Input {
        let (op, b) = (if sign == Sign::Signed { Unary::Idiv } else { Unary::Div }, self.whole(b));
        self.wide(op, ty, self.low_half(a), b, if is_remainder { RDX } else { RAX })
    }

    fn wide(&mut self, op: Unary, ty: Type, left: Value, right: Input, wanted: Register) -> Input {
        self.read_fixed(left, RAX);
        let right = self.declare(right, true);
        self.clobber(if wanted == RAX { RDX } else { RAX });
        let result = self.fixed_result(ty, wanted);
        self.push(Instruction::Wide { op, size: size_of(ty), right });
        result
    }

    pub(super) fn and(&mut self, ty: Type, a: Value, b: Value) -> Input {
        let ((a, b), size) = (self.ordered(a, b), size_of(ty));
        match self.graph.constant(b) {
            Some(mask @ (0xFF | 0xFFFF | 0xFFFF_FFFF)) => {
                let bytes = mask.count_ones() / 8;
                let a = self.part(a, bytes);
                return self.derive(Derived::ZeroExtend(size_from_bytes(bytes)), size, a);
            }
            // The 32-bit instruction clears the upper half, as the mask would.
            Some(mask @ ..=0xFFFF_FFFF) => {
                return self.in_place(InPlace::Immediate(Alu::And, mask as i32), Size::Dword, a);
            }
            Some(mask) if mask.count_zeros() == 1 && self.immediate(b).is_none() => {
                let index = Scalar::Immediate(mask.trailing_ones() as i32);
                return self.in_place(InPlace::Bit(BitTest::Btr, index), size, a);
            }
            Some(_) => return self.alu(Alu::And, ty, a, b),
            None => {}
        }
        for (a, b) in [(a, b), (b, a)] {
            if let Some(result) = self.mask_idiom(size, a, b) {
                return result;
            }
        }
        self.alu(Alu::And, ty, a, b)
    }

    /// `a & b`, if `b` is a mask that one instruction can make and apply.
    fn mask_idiom(&mut self, size: Size, a: Value, b: Value) -> Option<Input> {
        if let Some(index) = self.applied_to(b, -2, Op::Rotl) {
            return Some(self.change_bit(BitTest::Btr, size, a, index));
        }
        let (decremented, inverted) = (self.without(b, Op::Add, -1), self.without(b, Op::Xor, -1));
        let low_bits = decremented.and_then(|power| self.applied_to(power, 1, Op::Shl));
        if let Some(count) = low_bits.or_else(|| self.applied_to(inverted?, -1, Op::Shl))
            && self.has(Feature::Bmi2)
        {
            let modulo = InPlace::Immediate(Alu::And, i32::from(size.bits()) - 1);
            let (count, a) =
                (self.in_place(modulo, Size::Dword, self.shift_count(count, size.bits())), self.whole(a));
            return Some(self.manipulate(BitManipulation::Bzhi, size, count, a));
        }
        if !self.has(Feature::Bmi1) {
            None
        } else if let Some(inverted) = inverted {
            let a = self.whole(a);
            Some(self.manipulate(BitManipulation::Andn, size, self.low_half(inverted).into(), a))
        } else if decremented == Some(a) {
            Some(self.derive(Derived::LowestBit(LowestBit::Blsr), size, Input::Spillable(a)))
        } else if self.applied_to(b, 0, Op::Sub) == Some(a) {
            Some(self.derive(Derived::LowestBit(LowestBit::Blsi), size, Input::Spillable(a)))
        } else {
            None
        }
    }

    pub(super) fn or_xor(&mut self, ty: Type, is_xor: bool, a: Value, b: Value) -> Input {
        let ((a, b), size) = (self.ordered(a, b), size_of(ty));
        let (op, bit) = if is_xor { (Alu::Xor, BitTest::Btc) } else { (Alu::Or, BitTest::Bts) };
        match (self.graph.constant(b), self.immediate(b)) {
            (_, Some(-1)) if is_xor => return self.in_place(InPlace::Unary(Unary::Not), size, a),
            (Some(mask), None) if mask.is_power_of_two() => {
                return self.in_place(InPlace::Bit(bit, Scalar::Immediate(mask.ilog2() as i32)), size, a);
            }
            _ => {}
        }
        for (a, b) in [(a, b), (b, a)] {
            if let Some(index) = self.applied_to(b, 1, Op::Shl) {
                return self.change_bit(bit, size, a, index);
            }
            if is_xor && self.has(Feature::Bmi1) && self.without(b, Op::Add, -1) == Some(a) {
                return self.derive(Derived::LowestBit(LowestBit::Blsmsk), size, Input::Spillable(a));
            }
        }
        self.alu(op, ty, a, b)
    }

    pub(super) fn shift(&mut self, op: Shift, ty: Type, a: Value, count: Value) -> Input {
        let (size, has_bmi2) = (size_of(ty), self.has(Feature::Bmi2));
        if let Some(count) = self.graph.constant(count) {
            let count = count as u8 % size.bits();
            return match op {
                _ if count == 0 => a.into(),
                Shift::Rol | Shift::Ror if has_bmi2 => {
                    let a = self.whole(a);
                    self.derive(
                        Derived::Rorx(if op == Shift::Ror { count } else { size.bits() - count }),
                        size,
                        a,
                    )
                }
                _ => self.in_place(InPlace::Shift(op, count), size, a),
            };
        }
        let count = self.shift_count(count, size.bits());
        let separate = match op {
            Shift::Shl if has_bmi2 => BitManipulation::Shlx,
            Shift::Shr if has_bmi2 => BitManipulation::Shrx,
            Shift::Sar if has_bmi2 => BitManipulation::Sarx,
            _ => {
                self.read_fixed(count, RCX);
                return self.in_place(InPlace::ShiftByCl(op), size, a);
            }
        };
        let a = self.whole(a);
        self.manipulate(separate, size, count.into(), a)
    }

    /// The operations that count bits or reorder them.
    pub(super) fn count(&mut self, op: Op, ty: Type, a: Value) -> Input {
        let (size, bits) = (size_of(ty), ty.bits());
        let op = match op {
            Op::ByteSwap => return self.in_place(InPlace::ByteSwap, size, a),
            Op::Clz if self.has(Feature::Lzcnt) => Count::Lzcnt,
            Op::Ctz if self.has(Feature::Bmi1) => Count::Tzcnt,
            Op::Ctz => return self.scan(Count::Bsf, size, a, bits),
            Op::Clz => {
                let highest = self.scan(Count::Bsr, size, a, 2 * bits - 1);
                return self.in_place(InPlace::Immediate(Alu::Xor, bits as i32 - 1), Size::Dword, highest);
            }
            _ => Count::Popcnt,
        };
        let a = self.whole(a);
        self.derive(Derived::Count(op), size, a)
    }

    fn scan(&mut self, op: Count, size: Size, a: Value, if_zero: u32) -> Input {
        let (a, if_zero) = (self.whole(a), self.constant(Type::I32, if_zero.into()));
        let (source, if_zero) = (self.declare(a, false), self.read_late(if_zero));
        let (value, result) = self.integer_result(size, &[]);
        self.push(Instruction::Scan { op, size, result, source, if_zero });
        value
    }

    /// Extends the low `bytes` of a value.
    pub(super) fn sign_extend(&mut self, ty: Type, bytes: u32, a: Value) -> Input {
        if bytes == ty.bytes() {
            return a.into();
        }
        let a = self.part(a, bytes);
        self.derive(Derived::SignExtend(size_from_bytes(bytes)), size_of(ty), a)
    }

    /// Not a copy: a move is free only between two different registers, so the result asks for no sharing.
    pub(super) fn wrap(&mut self, a: Value) -> Input {
        if let Some([x, y]) = self.covered(a, Op::Add)
            && let Some(constant) = self.graph.constant(y)
        {
            return self.in_place(InPlace::Immediate(Alu::Add, constant as i32), Size::Dword, x);
        }
        if let Some([x, count]) = self.covered(a, Op::Shr(Sign::Unsigned))
            && self.graph.constant(count).is_some_and(|count| count % 64 >= 32)
        {
            return self.shift(Shift::Shr, Type::I64, x, count);
        }
        self.derive(Derived::ZeroExtend(Size::Dword), Size::Dword, Input::Spillable(a))
    }
}
