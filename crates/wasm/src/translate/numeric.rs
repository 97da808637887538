//! Scalar arithmetic: what takes more than one operation, or a check.

use super::Translator;
use seaglass_ir::{Condition, FloatCondition, Op, Sign, Trap, Type, Value};

pub(super) const CANONICAL_NAN_32: u32 = 0x7fc0_0000;
pub(super) const CANONICAL_NAN_64: u64 = 0x7ff8_0000_0000_0000;

impl Translator<'_> {
    #[inline]
    pub(super) fn push_constant(&mut self, ty: Type, bits: u64) {
        let value = self.b.constant(ty, bits);
        self.push(value);
    }

    /// Replaces the top `N` operands by what `op` makes of them.
    #[inline]
    pub(super) fn apply<const N: usize>(&mut self, op: Op) {
        let operands: [Value; N] = self.pop_array();
        let value = self.b.emit(op, &operands);
        self.push(value);
    }

    pub(super) fn unary(&mut self, op: Op) {
        self.apply::<1>(op);
    }

    pub(super) fn binary(&mut self, op: Op) {
        self.apply::<2>(op);
    }

    /// A binary operation with its operands exchanged.
    pub(super) fn reversed(&mut self, op: Op) {
        let [left, right] = self.pop_array();
        let value = self.b.emit(op, &[right, left]);
        self.push(value);
    }

    /// A unary operation that gives another type.
    pub(super) fn convert(&mut self, op: Op, ty: Type) {
        let operand = self.pop();
        let value = self.b.emit_as(op, ty, &[operand]);
        self.push(value);
    }

    pub(super) fn eqz(&mut self) {
        let operand = self.pop();
        let value = self.b.is_zero(operand);
        self.push(value);
    }

    /// Arithmetic whose NaNs may differ between processors.
    pub(super) fn float<const N: usize>(&mut self, op: Op) {
        self.apply::<N>(op);
        self.settle_nan();
    }

    pub(super) fn float_to_float(&mut self, ty: Type) {
        self.convert(Op::FloatToFloat, ty);
        self.settle_nan();
    }

    fn settle_nan(&mut self) {
        if self.settings.deterministic {
            let value = self.pop();
            let ty = self.b.ty(value);
            let nan =
                self.b.constant(ty, if ty == Type::F32 { CANONICAL_NAN_32.into() } else { CANONICAL_NAN_64 });
            let is_nan = self.b.emit(Op::FCompare(FloatCondition::NotEqual), &[value, value]);
            let value = self.b.select(is_nan, nan, value);
            self.push(value);
        }
    }

    /// The bits of a scalar, as an integer.
    pub(super) fn bits_of(&mut self, value: Value) -> Value {
        match self.b.ty(value) {
            Type::F32 | Type::Ref => self.b.emit_as(Op::Bitcast, Type::I32, &[value]),
            Type::F64 => self.b.emit_as(Op::Bitcast, Type::I64, &[value]),
            _ => value,
        }
    }

    /// A `Div` or a `Rem`.
    pub(super) fn divide_integers(&mut self, op: Op) {
        let [dividend, mut divisor] = self.pop_array();
        let ty = self.b.ty(divisor);
        if self.b.graph().signed_constant(divisor).is_none_or(|divisor| divisor == 0 || divisor == -1) {
            let is_zero = self.b.is_zero(divisor);
            self.b.trap_if(is_zero, Trap::DivisionByZero);
            if op == Op::Div(Sign::Signed) {
                // Zero only for the least integer over -1.
                let from_least = self.b.with_constant(Op::Xor, dividend, 1 << (ty.bits() - 1));
                let from_minus_one = self.b.with_constant(Op::Add, divisor, 1);
                let either = self.b.emit(Op::Or, &[from_least, from_minus_one]);
                let overflows = self.b.is_zero(either);
                self.b.trap_if(overflows, Trap::IntegerOverflow);
            } else if op == Op::Rem(Sign::Signed) {
                // 1 leaves the same remainders as -1, and cannot overflow.
                let is_minus_one = self.b.with_constant(Op::Compare(Condition::Equal), divisor, u64::MAX);
                let one = self.b.constant(ty, 1);
                divisor = self.b.select(is_minus_one, one, divisor);
            }
        }
        let value = self.b.emit(op, &[dividend, divisor]);
        self.push(value);
    }

    /// A conversion from a float to an integer that traps if it does not fit.
    pub(super) fn truncate(&mut self, ty: Type, sign: Sign) {
        let value = self.top();
        let float = self.b.ty(value);
        let is_nan = self.b.emit(Op::FCompare(FloatCondition::NotEqual), &[value, value]);
        self.b.trap_if(is_nan, Trap::InvalidConversion);

        let end = (1u128 << (ty.bits() - u32::from(sign == Sign::Signed))) as f64;
        let (too_low, bound) = match (sign, ty, float) {
            (Sign::Unsigned, ..) => (FloatCondition::LessOrEqual, -1.0),
            (_, Type::I32, Type::F64) => (FloatCondition::LessOrEqual, -end - 1.0),
            // The next float below the least integer is more than one away from it.
            _ => (FloatCondition::Less, -end),
        };
        let [bound, end] = [bound, end].map(|number| {
            self.b.constant(
                float,
                if float == Type::F32 { (number as f32).to_bits().into() } else { number.to_bits() },
            )
        });
        for (condition, operands) in [(too_low, [value, bound]), (FloatCondition::LessOrEqual, [end, value])]
        {
            let is_outside = self.b.emit(Op::FCompare(condition), &operands);
            self.b.trap_if(is_outside, Trap::IntegerOverflow);
        }
        self.convert(Op::FloatToInt(sign), ty);
    }

    /// An `Add` or a `Sub` of 128-bit integers, each a low and a high half.
    pub(super) fn wide(&mut self, op: Op) {
        let [left_low, left_high, right_low, right_high] = self.pop_array();
        let low = self.b.emit(op, &[left_low, right_low]);
        let carry = match op {
            Op::Add => self.b.compare(Condition::Below, low, left_low),
            _ => self.b.compare(Condition::Below, left_low, right_low),
        };
        let (high, carry) = (self.b.emit(op, &[left_high, right_high]), self.widen(carry));
        let high = self.b.emit(op, &[high, carry]);
        self.stack.extend([low, high]);
    }

    pub(super) fn multiply_wide(&mut self, sign: Sign) {
        let operands: [Value; 2] = self.pop_array();
        let halves = [Op::Mul, Op::MulHigh(sign)].map(|op| self.b.emit(op, &operands));
        self.stack.extend(halves);
    }
}
