//! Java's arithmetic on the bits of registers. An `int` or a `float` is in the low half, sign-extended.

use crate::decode::instruction::Operator;
use crate::layout::Kind;
use crate::machine::Value;

fn to_float(kind: Kind, bits: i64) -> f64 {
    if kind == Kind::Float { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) }
}

/// Rounding a double's sum, product or quotient of two floats gives the float's.
fn from_float(kind: Kind, number: f64) -> i64 {
    if kind == Kind::Float { ((number as f32).to_bits() as i32).into() } else { number.to_bits() as i64 }
}

fn is_float(kind: Kind) -> bool {
    matches!(kind, Kind::Float | Kind::Double)
}

fn narrow(kind: Kind, bits: i64) -> i64 {
    match kind {
        Kind::Byte => (bits as i8).into(),
        Kind::Short => (bits as i16).into(),
        Kind::Char => (bits as u16).into(),
        Kind::Int => (bits as i32).into(),
        _ => bits,
    }
}

/// None for a division of integers by zero.
pub fn binary(operator: Operator, kind: Kind, left: i64, right: i64) -> Option<i64> {
    if is_float(kind) {
        let (left, right) = (to_float(kind, left), to_float(kind, right));
        let result = match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            _ => left % right,
        };
        return Some(from_float(kind, result));
    }
    let count = right & if kind == Kind::Long { 63 } else { 31 };
    let result = match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::SubtractFrom => right.wrapping_sub(left),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide | Operator::Remainder if right == 0 => return None,
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::ShiftLeft => left << count,
        Operator::ShiftRight => left >> count,
        Operator::ShiftRightUnsigned if kind == Kind::Long => (left as u64 >> count) as i64,
        Operator::ShiftRightUnsigned => (left as u32 >> count).into(),
    };
    Some(narrow(kind, result))
}

pub fn negate(kind: Kind, bits: i64) -> i64 {
    if is_float(kind) { from_float(kind, -to_float(kind, bits)) } else { narrow(kind, bits.wrapping_neg()) }
}

pub fn compare(kind: Kind, left: i64, right: i64, unordered: i8) -> i64 {
    let order = if is_float(kind) {
        to_float(kind, left).partial_cmp(&to_float(kind, right))
    } else {
        Some(left.cmp(&right))
    };
    order.map_or(unordered.into(), |order| order as i64)
}

pub fn convert(source: Kind, result: Kind, bits: i64) -> i64 {
    match (is_float(source), result) {
        (true, Kind::Int) => (to_float(source, bits) as i32).into(),
        (true, Kind::Long) => to_float(source, bits) as i64,
        (true, _) => from_float(result, to_float(source, bits)),
        (false, Kind::Float) => from_float(result, (bits as f32).into()),
        (false, Kind::Double) => from_float(result, bits as f64),
        (false, _) => narrow(result, bits),
    }
}

/// What these bits mean as a value of type `ty`. The only reference that they can be is null.
pub fn typed(ty: &str, bits: i64) -> Value {
    match ty {
        "Z" => Value::Boolean(bits != 0),
        "B" => Value::Byte(bits as i8),
        "C" => Value::Char(bits as u16),
        "S" => Value::Short(bits as i16),
        "I" => Value::Int(bits as i32),
        "J" => Value::Long(bits),
        "F" => Value::Float(f32::from_bits(bits as u32)),
        "D" => Value::Double(f64::from_bits(bits as u64)),
        _ => Value::Null,
    }
}

/// None for an object.
pub fn bits(value: &Value) -> Option<i64> {
    Some(match *value {
        Value::Null => 0,
        Value::Boolean(value) => value.into(),
        Value::Byte(value) => value.into(),
        Value::Char(value) => value.into(),
        Value::Short(value) => value.into(),
        Value::Int(value) => value.into(),
        Value::Long(value) => value,
        Value::Float(value) => (value.to_bits() as i32).into(),
        Value::Double(value) => value.to_bits() as i64,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edge_cases_are_java_s() {
        let minimum = i32::MIN.into();
        assert_eq!(binary(Operator::Divide, Kind::Int, minimum, -1), Some(minimum));
        assert_eq!(binary(Operator::Remainder, Kind::Long, 1, 0), None);
        assert_eq!(binary(Operator::ShiftRightUnsigned, Kind::Int, -1, 60), Some(15));
        assert_eq!(binary(Operator::ShiftLeft, Kind::Int, 1, 31), Some(minimum));
        assert_eq!(convert(Kind::Double, Kind::Int, 1e30f64.to_bits() as i64), i32::MAX.into());
        assert_eq!(convert(Kind::Int, Kind::Char, -1), 0xffff);
        assert_eq!(compare(Kind::Float, f32::NAN.to_bits().into(), 0, -1), -1);
    }
}
