//! Integer operations, at any width up to 64 bits.

use crate::{Condition, Op, Sign};

/// The low `width` bits as a signed number.
#[inline]
pub(crate) fn sign_extend(bits: u64, width: u32) -> i64 {
    (bits << (64 - width)) as i64 >> (64 - width)
}

/// The number that `width` zero-extended bits stand for.
pub(super) fn number(bits: u64, width: u32, sign: Sign) -> i128 {
    match sign {
        Sign::Signed => sign_extend(bits, width).into(),
        Sign::Unsigned => bits.into(),
    }
}

/// The least and the greatest integer.
pub(super) fn limits(width: u32, sign: Sign) -> (i128, i128) {
    match sign {
        Sign::Signed => (-1 << (width - 1), (1 << (width - 1)) - 1),
        Sign::Unsigned => (0, (1 << width) - 1),
    }
}

pub(crate) fn holds(condition: Condition, width: u32, a: u64, b: u64) -> bool {
    let (left, right) = (sign_extend(a, width), sign_extend(b, width));
    match condition {
        Condition::Equal => a == b,
        Condition::NotEqual => a != b,
        Condition::Less => left < right,
        Condition::LessOrEqual => left <= right,
        Condition::Greater => left > right,
        Condition::GreaterOrEqual => left >= right,
        Condition::Below => a < b,
        Condition::BelowOrEqual => a <= b,
        Condition::Above => a > b,
        Condition::AboveOrEqual => a >= b,
    }
}

/// `width` is that of the first operand. The caller drops the bits above the result's width.
pub(super) fn evaluate(op: Op, width: u32, a: u64, b: u64) -> Option<u64> {
    let count = b as u32 % width;
    let rotate_left = |count: u32| a << count | a >> ((width - count) % width);
    let quotient = |sign| {
        let quotient = number(a, width, sign).checked_div(number(b, width, sign))?;
        (quotient <= limits(width, sign).1).then_some(quotient as u64)
    };
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::MulHigh(sign) => (number(a, width, sign).wrapping_mul(number(b, width, sign)) >> width) as u64,
        Op::Div(sign) => quotient(sign)?,
        Op::Rem(sign) => a.wrapping_sub(quotient(sign)?.wrapping_mul(b)),
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Shl => a << count,
        Op::Shr(sign) => (number(a, width, sign) >> count) as u64,
        Op::Rotl => rotate_left(count),
        Op::Rotr => rotate_left((width - count) % width),
        Op::Clz => (a.leading_zeros() - (64 - width)).into(),
        Op::Ctz => a.trailing_zeros().min(width).into(),
        Op::Popcnt => a.count_ones().into(),
        Op::ByteSwap => a.swap_bytes() >> (64 - width),
        Op::AddOverflows => (a as i32).overflowing_add(b as i32).1.into(),
        Op::SubOverflows => (a as i32).overflowing_sub(b as i32).1.into(),
        Op::MulOverflows => (a as i32).overflowing_mul(b as i32).1.into(),
        Op::Compare(condition) => holds(condition, width, a, b).into(),
        Op::Extend(sign) => number(a, width, sign) as u64,
        Op::Wrap => a,
        Op::ExtendLow(low) => sign_extend(a, low.bits()) as u64,
        _ => return None,
    })
}
