//! Arithmetic on doubles, where the language differs from Rust.

/// The low 32 bits of the whole part; zero if there is none.
#[inline]
pub fn to_int32(number: f64) -> i32 {
    if number.abs() < 9.0e18 {
        return number as i64 as i32;
    }
    let bits = number.to_bits();
    let low = (bits as u32).checked_shl((bits >> 52 & 0x7ff) as u32 - 1075).unwrap_or(0) as i32;
    if number < 0.0 { low.wrapping_neg() } else { low }
}

pub fn power(base: f64, exponent: f64) -> f64 {
    if exponent.is_nan() || base.abs() == 1.0 && exponent.is_infinite() {
        f64::NAN
    } else if exponent == 2.0 {
        base * base
    } else {
        base.powf(exponent)
    }
}

/// The C library is slow where the operands are whole and far apart, as they often are.
#[inline]
pub fn remainder(dividend: f64, divisor: f64) -> f64 {
    let (left, right) = (dividend as i64, divisor as i64);
    if left as f64 == dividend
        && right as f64 == divisor
        && (1..1 << 62).contains(&right)
        && (1..1 << 62).contains(&left)
    {
        return (left % right) as f64;
    }
    dividend % divisor
}
