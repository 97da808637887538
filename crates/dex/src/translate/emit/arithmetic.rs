//! Java's arithmetic and conversions.

use super::Emitter;
use crate::builtin::Builtin;
use crate::decode::instruction::Operator;
use crate::layout::Kind;
use crate::translate::machine_type;
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Callee, Condition, Op, Type, Value, Width};

impl Emitter<'_> {
    pub fn negate(&mut self, value: Value) -> Value {
        match self.b.ty(value) {
            Type::F32 | Type::F64 => self.b.emit(Op::FNeg, &[value]),
            ty => {
                let zero = self.b.zero(ty);
                self.b.emit(Op::Sub, &[zero, value])
            }
        }
    }

    pub fn convert(&mut self, value: Value, to: Kind) -> Value {
        let (from, ty) = (self.b.ty(value), machine_type(to));
        let op = match to {
            Kind::Byte => Op::ExtendLow(Width::W8),
            Kind::Short => Op::ExtendLow(Width::W16),
            Kind::Char => return self.b.with_constant(Op::And, value, u16::MAX.into()),
            _ => match (from.is_float(), ty.is_float()) {
                (true, true) => Op::FloatToFloat,
                (true, false) => Op::FloatToIntSaturating(Signed),
                (false, true) => Op::IntToFloat(Signed),
                (false, false) if ty == Type::I64 => Op::Extend(Signed),
                (false, false) => Op::Wrap,
            },
        };
        self.b.emit_as(op, ty, &[value])
    }

    pub fn arithmetic(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        let op = match (operator, self.b.ty(left).is_float()) {
            (Operator::Add, true) => Op::FAdd,
            (Operator::Subtract, true) => Op::FSub,
            (Operator::Multiply, true) => Op::FMul,
            (Operator::Divide, true) => Op::FDiv,
            (Operator::Remainder, true) => return self.float_remainder(left, right),
            (Operator::Add, _) => Op::Add,
            (Operator::Subtract, _) => Op::Sub,
            (Operator::SubtractFrom, _) => return self.b.emit(Op::Sub, &[right, left]),
            (Operator::Multiply, _) => Op::Mul,
            (Operator::Divide, _) => return self.divide(Op::Div(Signed), left, right),
            (Operator::Remainder, _) => return self.divide(Op::Rem(Signed), left, right),
            (Operator::And, _) => Op::And,
            (Operator::Or, _) => Op::Or,
            (Operator::Xor, _) => Op::Xor,
            (Operator::ShiftLeft, _) => Op::Shl,
            (Operator::ShiftRight, _) => Op::Shr(Signed),
            (Operator::ShiftRightUnsigned, _) => Op::Shr(Unsigned),
        };
        self.b.emit(op, &[left, right])
    }

    /// The least integer over -1 is itself, where a processor may fault.
    fn divide(&mut self, op: Op, dividend: Value, divisor: Value) -> Value {
        if self.b.graph().signed_constant(divisor).is_some_and(|divisor| !(-1..=0).contains(&divisor)) {
            return self.b.emit(op, &[dividend, divisor]);
        }
        self.check_divisor(divisor);
        let negates = self.b.with_constant(Op::Compare(Condition::Equal), divisor, u64::MAX);
        self.usually(
            |this| this.b.emit(op, &[dividend, divisor]),
            negates,
            |this| match op {
                Op::Div(_) => this.negate(dividend),
                _ => this.b.zero(this.b.ty(dividend)),
            },
        )
    }

    /// The remainder is exact, so that of two floats may be computed in doubles.
    fn float_remainder(&mut self, left: Value, right: Value) -> Value {
        let is_single = self.b.ty(left) == Type::F32;
        let operands = [left, right].map(|value| {
            let double = if is_single { self.convert(value, Kind::Double) } else { value };
            self.bits_of(double)
        });
        let bits = self.quiet_builtin(Callee::Runtime, Builtin::Remainder, &operands, Some(Type::I64));
        let double = self.with_bits(Kind::Double, bits.expect("a result was asked for"));
        if is_single { self.convert(double, Kind::Float) } else { double }
    }
}
