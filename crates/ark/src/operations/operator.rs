//! The arithmetic operators, on values of any type.

use super::number::{power, remainder, to_int32};
use crate::prelude::*;
use num_traits::{Signed, ToPrimitive, Zero};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Unary {
    Negate,
    Not,
    Increment,
    Decrement,
}

impl Binary {
    #[inline]
    pub fn on_numbers(self, left: f64, right: f64) -> f64 {
        let on_bits = |operation: fn(i32, i32) -> i32| operation(to_int32(left), to_int32(right)).into();
        match self {
            Binary::Add => left + right,
            Binary::Subtract => left - right,
            Binary::Multiply => left * right,
            Binary::Divide => left / right,
            Binary::Remainder => remainder(left, right),
            Binary::Power => power(left, right),
            Binary::ShiftLeft => on_bits(|left, right| left.wrapping_shl(right as u32)),
            Binary::ShiftRight => on_bits(|left, right| left.wrapping_shr(right as u32)),
            Binary::ShiftRightUnsigned => (to_int32(left) as u32).wrapping_shr(to_int32(right) as u32).into(),
            Binary::And => on_bits(|left, right| left & right),
            Binary::Or => on_bits(|left, right| left | right),
            Binary::Xor => on_bits(|left, right| left ^ right),
        }
    }

    /// On big integers, if that is simple.
    fn on_small(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Binary::Add => left.checked_add(right),
            Binary::Subtract => left.checked_sub(right),
            Binary::Multiply => left.checked_mul(right),
            Binary::Divide => left.checked_div(right),
            Binary::Remainder => left.checked_rem(right),
            Binary::ShiftLeft if (0..127).contains(&right) => left.checked_mul(1 << right),
            Binary::ShiftRight if (0..127).contains(&right) => Some(left >> right),
            Binary::And => Some(left & right),
            Binary::Or => Some(left | right),
            Binary::Xor => Some(left ^ right),
            _ => None,
        }
    }
}

impl Machine {
    pub fn binary(&mut self, operator: Binary, mut left: Value, mut right: Value) -> Result<Value> {
        if operator == Binary::Add {
            (left, right) =
                (self.to_primitive(left, Hint::Default)?, self.to_primitive(right, Hint::Default)?);
            if left.is_string() || right.is_string() {
                let (left, right) = (self.to_string(left)?, self.to_string(right)?);
                return self.concat(left, right).map(Value::from);
            }
        }
        match (self.to_numeric(left)?.unpack(), self.to_numeric(right)?.unpack()) {
            (Unpacked::Number(left), Unpacked::Number(right)) => Ok(operator.on_numbers(left, right).into()),
            (Unpacked::BigInt(left), Unpacked::BigInt(right)) => {
                self.on_bigints(operator, left, right).map(Value::from)
            }
            _ => Err(self.type_error("Cannot mix BigInt and other types, use explicit conversions")),
        }
    }

    fn on_bigints(&self, operator: Binary, left: BigInt, right: BigInt) -> Result<BigInt> {
        if let ((left, true), (right, true)) = (self.bigint_bits(left), self.bigint_bits(right))
            && let Some(result) = operator.on_small(left, right)
        {
            return Ok(self.small_bigint(result));
        }
        let (left, right) = (self.bigint(left), self.bigint(right));
        let within_limit = |bits| self.check_bigint_size(bits);
        let count = right.magnitude().to_u32().unwrap_or(u32::MAX);
        self.new_bigint(&match operator {
            Binary::Add => left + right,
            Binary::Subtract => left - right,
            Binary::Multiply => within_limit(left.bits() + right.bits()).map(|()| left * right)?,
            Binary::Divide | Binary::Remainder if right.is_zero() => {
                return Err(self.range_error("Division by zero"));
            }
            Binary::Divide => left / right,
            Binary::Remainder => left % right,
            Binary::Power if right.is_negative() => {
                return Err(self.range_error("Exponent must be non-negative"));
            }
            Binary::Power if left.bits() <= 1 && count > 2 => left.pow(2 - u32::from(right.bit(0))),
            Binary::Power => {
                within_limit(left.bits().saturating_sub(1) * u64::from(count)).map(|()| left.pow(count))?
            }
            Binary::ShiftLeft | Binary::ShiftRight if left.is_zero() => left,
            Binary::ShiftLeft | Binary::ShiftRight
                if right.is_negative() == (operator == Binary::ShiftLeft) =>
            {
                left >> count
            }
            Binary::ShiftLeft | Binary::ShiftRight => {
                within_limit(left.bits() + u64::from(count)).map(|()| left << count)?
            }
            Binary::ShiftRightUnsigned => {
                return Err(self.type_error("BigInts have no unsigned right shift, use >> instead"));
            }
            Binary::And => left & right,
            Binary::Or => left | right,
            Binary::Xor => left ^ right,
        })
    }

    pub fn unary(&mut self, operator: Unary, value: Value) -> Result<Value> {
        let (operator, operand) = match operator {
            Unary::Negate => (Binary::Multiply, -1),
            Unary::Not => (Binary::Xor, -1),
            Unary::Increment => (Binary::Add, 1),
            Unary::Decrement => (Binary::Subtract, 1),
        };
        let value = self.to_numeric(value)?;
        let operand =
            if value.is_number() { operand.into() } else { self.small_bigint(operand.into()).into() };
        self.binary(operator, value, operand)
    }
}
