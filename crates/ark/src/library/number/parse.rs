//! Reads numbers, from text that has no white space at its start.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// With more digits than this, and no leading zeros, an integer in any radix is beyond every double.
const MOST_DIGITS: usize = 1025;

fn split_sign(text: &[u8]) -> (f64, &[u8]) {
    match text {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] => (1.0, rest),
        _ => (1.0, text),
    }
}

/// The longest decimal literal that `text` starts with, and what follows it.
fn decimal(text: &[u8]) -> Option<(f64, &[u8])> {
    let (sign, text) = split_sign(text);
    let (magnitude, rest) = match text.first()? {
        b'0'..=b'9' | b'.' => {
            fast_float2::parse_partial(text).ok().map(|(number, end)| (number, &text[end..]))?
        }
        _ => (f64::INFINITY, text.strip_prefix(b"Infinity")?),
    };
    Some((sign * magnitude, rest))
}

pub fn leading_float(text: &[u8]) -> f64 {
    decimal(text).map_or(f64::NAN, |(number, _)| number)
}

/// The number that all of `text` spells, or NaN.
pub fn literal(text: &[u8]) -> f64 {
    let (radix, digits) = match text {
        [] => return 0.0,
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', b'o' | b'O', digits @ ..] => (8, digits),
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        _ => return decimal(text).filter(|(_, rest)| rest.is_empty()).map_or(f64::NAN, |(number, _)| number),
    };
    let is_valid = digits.iter().all(|&digit| char::from(digit).is_digit(radix));
    if is_valid { leading_integer(digits, radix as i32) } else { f64::NAN }
}

/// The longest integer that `text` starts with, or NaN. A radix of 0 is 10, or 16 after `0x`.
pub fn leading_integer(text: &[u8], radix: i32) -> f64 {
    let (sign, text) = split_sign(text);
    let (radix, text) = match (radix, text) {
        (0 | 16, [b'0', b'x' | b'X', rest @ ..]) => (16, rest),
        (0, _) => (10, text),
        (2..=36, _) => (radix as u32, text),
        _ => return f64::NAN,
    };
    let digits = text.iter().map_while(|&byte| char::from(byte).to_digit(radix));
    if digits.clone().next().is_none() {
        return f64::NAN;
    }
    let append = |sum: u64, digit| sum.checked_mul(u64::from(radix))?.checked_add(u64::from(digit));
    if let Some(small) = digits.clone().try_fold(0, append) {
        return sign * small as f64;
    }
    let digits: Vec<u8> = digits.skip_while(|&digit| digit == 0).take(MOST_DIGITS).map(|d| d as u8).collect();
    sign * BigUint::from_radix_be(&digits, radix).and_then(|big| big.to_f64()).unwrap_or(f64::INFINITY)
}
