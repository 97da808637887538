//! Constants as they stand among operands. Hexadecimal always gives the bits, whatever the type.

use crate::{Graph, Op, Rule, Type};
use std::fmt::{self, Formatter};

/// The type that a constant has without a suffix, as the operand that follows those of types `earlier`.
pub(super) fn implied_type(graph: &Graph, op: Op, earlier: &[Type]) -> Type {
    let implied = match op.info().operands.get(earlier.len()) {
        _ if op == Op::Return => graph.result_types.get(earlier.len()).copied(),
        Some(Rule::Integer) if matches!(op, Op::Shl | Op::Shr(_) | Op::Rotl | Op::Rotr) => {
            earlier.first().copied()
        }
        Some(Rule::First) => Some(earlier[0]),
        Some(Rule::Second) => Some(earlier[1]),
        Some(rule) => rule.exact(),
        None => None,
    };
    implied.unwrap_or(Type::I32)
}

pub(super) fn print(f: &mut Formatter, ty: Type, bits: u128, implied: Type) -> fmt::Result {
    let signed = if ty.bytes() == 4 { i64::from(bits as i32) } else { bits as i64 };
    let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits as u64));
    match ty {
        Type::Ref if bits == 0 => return f.write_str("null"),
        Type::F32 if !single.is_nan() => write!(f, "{single:?}"),
        Type::F64 if !double.is_nan() => write!(f, "{double:?}"),
        Type::I32 | Type::I64 | Type::Ref if signed.unsigned_abs() < 0xff00 => write!(f, "{signed}"),
        _ => write!(f, "{bits:#x}"),
    }?;
    if ty == implied { Ok(()) } else { write!(f, ":{ty}") }
}

pub(super) fn is_literal(token: &str) -> bool {
    token == "inf" || token.starts_with(|c: char| c == '-' || c.is_ascii_digit())
}

/// The bits of a constant, if it is well formed and fits its type.
pub(super) fn parse(token: &str, ty: Type) -> Option<u128> {
    let mask = u128::MAX.checked_shr(128 - ty.bits().min(128))?;
    match (token.strip_prefix("0x"), ty) {
        (Some(digits), _) => {
            u128::from_str_radix(&digits.replace('_', ""), 16).ok().filter(|&bits| bits <= mask)
        }
        (None, Type::F32) => token.parse().ok().map(|number: f32| number.to_bits().into()),
        (None, Type::F64) => token.parse().ok().map(|number: f64| number.to_bits().into()),
        (None, _) => {
            let number: i128 = token.parse().ok()?;
            let fits = if number < 0 { !number as u128 <= mask / 2 } else { number as u128 <= mask };
            fits.then_some(number as u128 & mask)
        }
    }
}
