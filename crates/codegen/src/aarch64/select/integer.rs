//! Integer arithmetic and logic, with the immediates, shifts and extensions that fold into them.

use super::{Selector, ZERO, by_sign};
use crate::Virtual;
use crate::aarch64::encode::float::{FromInteger, ToInteger};
use crate::aarch64::encode::immediate::{self, Bitmask, Twelve};
use crate::aarch64::encode::integer::{
    Arithmetic, Binary, Bitfield, Extension, Logic, Product, Shift, Unary,
};
use crate::aarch64::encode::{Size, Word, vector};
use seaglass_ir::{Node, Op, Sign, Type, Value};

/// Operands.
impl Selector<'_> {
    /// The operands of a commutative operation, with a constant last.
    pub(super) fn constant_last(&self, a: Value, b: Value) -> (Value, Value) {
        if self.graph.constant(a).is_some() { (b, a) } else { (a, b) }
    }

    /// The parts of a covered shift or rotation by a constant.
    pub(super) fn shifted(&self, value: Value) -> Option<(Value, Shift, u32)> {
        let Node { op, args: [a, b, _], ty, .. } = self.graph[value];
        let shift = match op {
            Op::Shl => Shift::Lsl,
            Op::Shr(sign) => by_sign(sign, Shift::Asr, Shift::Lsr),
            Op::Rotl | Op::Rotr => Shift::Ror,
            _ => return None,
        };
        let count = self.graph.constant(b).filter(|_| self.can_cover(value))? as u32;
        Some((a, shift, if op == Op::Rotl { count.wrapping_neg() } else { count } % ty.bits()))
    }

    /// For a covered extension: its operand, how many bits of that count, and whether they have a sign.
    pub(super) fn extended(&self, value: Value) -> Option<(Value, u32, bool)> {
        let Node { op, args: [a, b, _], ty, .. } = self.graph[value];
        let (bits, is_signed) = match op {
            Op::Extend(Sign::Signed) => (32, true),
            Op::Extend(Sign::Unsigned) if self.graph.op(a) == Op::Wrap => (32, false),
            Op::ExtendLow(width) => (width.bits(), true),
            Op::And => match self.graph.constant(b)? {
                mask @ (0xFF | 0xFFFF | 0xFFFF_FFFF) => (mask.count_ones(), false),
                _ => return None,
            },
            _ => return None,
        };
        (bits < ty.bits() && self.can_cover(value)).then_some((a, bits, is_signed))
    }

    /// An instruction that also shifts or extends its second source so as to make `value`, and that source.
    pub(super) fn folded(&self, op: Arithmetic, value: Value) -> Option<(Word, Virtual)> {
        let (size, shifted) = (Size::of(self.graph.ty(value)), self.shifted(value));
        let (inner, count) = match shifted {
            Some((inner, Shift::Lsl, count @ ..=4)) => (inner, count),
            _ => (value, 0),
        };
        if let Some((narrow, bits, is_signed)) = self.extended(inner) {
            return Some((op.extended(size, Extension::new(bits, is_signed), count), self.source(narrow)));
        }
        let (inner, shift, count) = shifted.filter(|&(_, shift, _)| shift != Shift::Ror)?;
        Some((op.shifted(size, shift, count), self.source(inner)))
    }

    /// The instruction for `a op b` and its sources, of which the last may be left out.
    pub(super) fn logic_parts(
        &self,
        op: Logic,
        size: Size,
        a: Value,
        b: Value,
    ) -> (Word, Virtual, Option<Virtual>) {
        let (a, b) = self.constant_last(a, b);
        if let Some(bits) = self.graph.constant(b) {
            // A single instruction clears the upper half, as such a mask would.
            let clears = matches!(op, Logic::And | Logic::Ands) && bits >> 32 == 0;
            for size in [size, if clears { Size::Single } else { size }] {
                if let Some(mask) = Bitmask::new(size, bits) {
                    return (op.immediate(size, mask), self.source(a), None);
                }
            }
        }
        let folds = |value| self.without(value, Op::Xor, -1).is_some() || self.shifted(value).is_some();
        let (a, b) = if folds(a) && !folds(b) { (b, a) } else { (a, b) };
        let inverted = self.without(b, Op::Xor, -1);
        let (word, b) = self.logic_operand(op, size, inverted.unwrap_or(b), inverted.is_some());
        (word, self.source(a), Some(b))
    }

    fn logic_operand(&self, op: Logic, size: Size, value: Value, inverts: bool) -> (Word, Virtual) {
        let (value, shift, count) = self.shifted(value).unwrap_or((value, Shift::Lsl, 0));
        (op.shifted(size, shift, count, inverts), self.source(value))
    }

    /// The shifted addition or subtraction of a value to itself that multiplies it by `factor`.
    fn multiplier(&self, factor: Value) -> Option<Word> {
        let (size, excess) =
            (Size::of(self.graph.ty(factor)), self.graph.signed_constant(factor)?.checked_sub(1)?);
        let op = if excess < 0 { Arithmetic::Sub } else { Arithmetic::Add };
        excess.unsigned_abs().is_power_of_two().then(|| op.shifted(size, Shift::Lsl, excess.trailing_zeros()))
    }

    /// The factors of a covered product that needs the multiplier.
    fn factors(&self, value: Value) -> Option<[Value; 2]> {
        self.covered(value, Op::Mul).filter(|&[_, b]| self.multiplier(b).is_none())
    }

    /// The 32 bits that a 64-bit factor is an extension of.
    fn narrow_factor(&mut self, value: Value, sign: Sign) -> Option<Virtual> {
        let Node { op, args: [narrow, ..], .. } = self.graph[value];
        match (self.graph.signed_constant(value), sign) {
            (Some(number), Sign::Signed) => i32::try_from(number).is_ok().then(|| self.source(value)),
            (Some(number), Sign::Unsigned) => u32::try_from(number).is_ok().then(|| self.source(value)),
            (None, _) => (op == Op::Extend(sign)).then(|| self.source(narrow)),
        }
    }
}

/// Operations.
impl Selector<'_> {
    pub(super) fn add(&mut self, ty: Type, a: Value, b: Value) -> Virtual {
        let (a, b) = self.constant_last(a, b);
        if let Some(sum) = self.graph.signed_constant(b).and_then(|number| self.add_immediate(ty, a, number))
        {
            return sum;
        }
        for (a, b) in [(a, b), (b, a)] {
            if let Some(factors) = self.factors(b) {
                return self.multiply_add(ty, false, factors, self.source(a));
            }
            if let Some(sum) = self.add_truth(ty, a, b) {
                return sum;
            }
            if let Some((word, b)) = self.folded(Arithmetic::Add, b) {
                return self.compute(ty, word, &[self.source(a), b]);
            }
        }
        self.compute(ty, Arithmetic::Add.plain(Size::of(ty)), &[self.source(a), self.source(b)])
    }

    fn add_immediate(&mut self, ty: Type, a: Value, number: i64) -> Option<Virtual> {
        let add = |number| Arithmetic::Add.signed_immediate(Size::of(ty), number);
        if let Some(word) = add(number) {
            return Some(self.compute(ty, word, &[self.source(a)]));
        }
        // Two additions are better than a constant that takes two instructions by itself.
        let low = number % Twelve::LIMIT;
        let (high, low) = add(number - low).zip(add(low))?;
        (immediate::integer(number as u64 & ty.mask()).len() > 1).then(|| {
            let partial = self.compute(ty, high, &[self.source(a)]);
            self.compute(ty, low, &[partial])
        })
    }

    pub(super) fn subtract(&mut self, ty: Type, a: Value, b: Value) -> Virtual {
        let (size, number) = (Size::of(ty), self.graph.signed_constant(b));
        if let Some(sum) = number.and_then(|number| self.add_immediate(ty, a, number.checked_neg()?)) {
            return sum;
        }
        if let Some(factors) = self.factors(b) {
            return self.multiply_add(ty, true, factors, self.source_or_zero(a));
        }
        let plain = (Arithmetic::Sub.plain(size), self.source(b));
        let (word, b) = match (self.source_or_zero(a), self.shifted(b)) {
            (ZERO, None | Some((_, Shift::Ror, _))) => plain,
            (ZERO, Some((b, shift, count))) => (Arithmetic::Sub.shifted(size, shift, count), self.source(b)),
            _ => self.folded(Arithmetic::Sub, b).unwrap_or(plain),
        };
        self.compute(ty, word, &[self.source_or_zero(a), b])
    }

    pub(super) fn multiply(&mut self, ty: Type, a: Value, b: Value) -> Virtual {
        let (a, b) = self.constant_last(a, b);
        match self.multiplier(b) {
            Some(word) => self.compute(ty, word, &[self.source(a); 2]),
            None => self.multiply_add(ty, false, [a, b], ZERO),
        }
    }

    fn multiply_add(&mut self, ty: Type, subtracts: bool, [a, b]: [Value; 2], addend: Virtual) -> Virtual {
        let mut form = ([Product::Madd, Product::Msub], self.source(a), self.source(b));
        for (sign, long) in [
            (Sign::Signed, [Product::Smaddl, Product::Smsubl]),
            (Sign::Unsigned, [Product::Umaddl, Product::Umsubl]),
        ] {
            if ty == Type::I64
                && let Some((a, b)) = self.narrow_factor(a, sign).zip(self.narrow_factor(b, sign))
            {
                form = (long, a, b);
            }
        }
        let (ops, a, b) = form;
        self.compute(ty, ops[usize::from(subtracts)].word(Size::of(ty)), &[a, b, addend])
    }

    pub(super) fn multiply_high(&mut self, ty: Type, sign: Sign, a: Value, b: Value) -> Virtual {
        let (a, b, size) = (self.source(a), self.source(b), Size::Double);
        if ty == Type::I64 {
            return self.compute(ty, by_sign(sign, Binary::Smulh, Binary::Umulh).word(size), &[a, b]);
        }
        let long = by_sign(sign, Product::Smaddl, Product::Umaddl).word(size);
        let product = self.compute(Type::I64, long, &[a, b, ZERO]);
        self.compute(ty, Bitfield::Ubfm.extract(size, 32, 32), &[product])
    }

    pub(super) fn divide(&mut self, ty: Type, sign: Sign, a: Value, b: Value) -> Virtual {
        let word = by_sign(sign, Binary::Sdiv, Binary::Udiv).word(Size::of(ty));
        self.compute(ty, word, &[self.source(a), self.source(b)])
    }

    pub(super) fn remainder(&mut self, ty: Type, sign: Sign, a: Value, b: Value) -> Virtual {
        let quotient = self.divide(ty, sign, a, b);
        self.compute(ty, Product::Msub.word(Size::of(ty)), &[quotient, self.source(b), self.source(a)])
    }

    pub(super) fn logic(&mut self, op: Logic, ty: Type, a: Value, b: Value) -> Virtual {
        if op == Logic::Eor && self.graph.signed_constant(b) == Some(-1) {
            let (word, a) = self.logic_operand(Logic::Orr, Size::of(ty), a, true);
            return self.compute(ty, word, &[ZERO, a]);
        }
        match self.logic_parts(op, Size::of(ty), a, b) {
            (word, a, None) => self.compute(ty, word, &[a]),
            (word, a, Some(b)) => self.compute(ty, word, &[a, b]),
        }
    }

    /// The operations that count bits or reorder them.
    pub(super) fn count(&mut self, op: Op, ty: Type, a: Value) -> Virtual {
        let (size, a) = (Size::of(ty), self.source(a));
        match op {
            Op::ByteSwap => self.compute(ty, Unary::Rev.word(size), &[a]),
            Op::Clz => self.compute(ty, Unary::Clz.word(size), &[a]),
            Op::Ctz => {
                let reversed = self.compute(ty, Unary::Rbit.word(size), &[a]);
                self.compute(ty, Unary::Clz.word(size), &[reversed])
            }
            _ => {
                let bytes = self.compute(Type::V128, FromInteger::Fmov.word(size, size), &[a]);
                let counts = self.compute(Type::V128, vector::Unary::Cnt.on_low_bytes(), &[bytes]);
                let total = self.compute(Type::V128, vector::Unary::Addv.on_low_bytes(), &[counts]);
                self.compute(ty, ToInteger::Fmov.word(Size::Single, Size::Single), &[total])
            }
        }
    }
}
