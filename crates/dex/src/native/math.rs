//! Elementary functions, and the bits and digits of floating-point numbers.
//!
//! Where OpenJDK's `Math` is more exact than its `StrictMath`, the functions here are ones that nearly always round
//! correctly, and so nearly always agree with it.

use super::prelude::*;
use super::strict;
use std::fmt::LowerExp;

natives! {
    "Ljava/lang/Math;" {
        fn sqrt(_, x: f64) -> f64 { Ok(x.sqrt()) }
        fn floor(_, x: f64) -> f64 { Ok(x.floor()) }
        fn ceil(_, x: f64) -> f64 { Ok(x.ceil()) }
        fn rint(_, x: f64) -> f64 { Ok(x.round_ties_even()) }
        fn fma(_, x: f64, y: f64, z: f64) -> f64 { Ok(x.mul_add(y, z)) }
        fn fma_single(_, x: f32, y: f32, z: f32) -> f32 { Ok(x.mul_add(y, z)) }
        fn sin(_, x: f64) -> f64 { Ok(x.sin()) }
        fn cos(_, x: f64) -> f64 { Ok(x.cos()) }
        fn tan(_, x: f64) -> f64 { Ok(x.tan()) }
        fn exp(_, x: f64) -> f64 { Ok(x.exp()) }
        fn log(_, x: f64) -> f64 { Ok(x.ln()) }
        fn log10(_, x: f64) -> f64 { Ok(libm::log10(x)) }
        fn power(_, x: f64, y: f64) -> f64 { Ok(power(f64::powf, x, y)) }
        fn asin(_, x: f64) -> f64 { Ok(libm::asin(x)) }
        fn acos(_, x: f64) -> f64 { Ok(libm::acos(x)) }
        fn atan(_, x: f64) -> f64 { Ok(libm::atan(x)) }
        fn atan2(_, y: f64, x: f64) -> f64 { Ok(strict::atan2(y, x)) }
        fn sinh(_, x: f64) -> f64 { Ok(strict::sinh(x)) }
        fn cosh(_, x: f64) -> f64 { Ok(strict::cosh(x)) }
        fn tanh(_, x: f64) -> f64 { Ok(strict::tanh(x)) }
        fn expm1(_, x: f64) -> f64 { Ok(libm::expm1(x)) }
        fn log1p(_, x: f64) -> f64 { Ok(strict::log1p(x)) }
        fn cbrt(_, x: f64) -> f64 { Ok(strict::cbrt(x)) }
        fn hypot(_, x: f64, y: f64) -> f64 { Ok(strict::hypot(x, y)) }
        fn remainder(_, x: f64, y: f64) -> f64 { Ok(libm::remainder(x, y)) }
        fn scalb(_, x: f64, exponent: i32) -> f64 { Ok(libm::scalbn(x, exponent)) }
    }

    "Ljava/lang/StrictMath;" {
        fn sin(_, x: f64) -> f64 { Ok(strict::sin(x)) }
        fn cos(_, x: f64) -> f64 { Ok(strict::cos(x)) }
        fn tan(_, x: f64) -> f64 { Ok(libm::tan(x)) }
        fn exp(_, x: f64) -> f64 { Ok(libm::exp(x)) }
        fn log(_, x: f64) -> f64 { Ok(strict::log(x)) }
        fn log10(_, x: f64) -> f64 { Ok(strict::log10(x)) }
        fn pow(_, x: f64, y: f64) -> f64 { Ok(power(libm::pow, x, y)) }
    }

    "Ljava/lang/Float;" {
        fn float_to_raw_int_bits(_, value: f32) -> u32 { Ok(value.to_bits()) }
        fn int_bits_to_float(_, bits: u32) -> f32 { Ok(f32::from_bits(bits)) }
    }

    "Ljava/lang/Double;" {
        fn double_to_raw_long_bits(_, value: f64) -> u64 { Ok(value.to_bits()) }
        fn long_bits_to_double(_, bits: u64) -> f64 { Ok(f64::from_bits(bits)) }
    }

    "Lseaglass/Decimal;" {
        fn shortest(thread, magnitude: f64, single: bool, exponent: Ref) -> i64 {
            let (digits, scale) = if single { shortest(magnitude as f32) } else { shortest(magnitude) };
            thread.range_mut(exponent, 0, 1)?[0] = scale;
            Ok(digits)
        }

        fn parse(thread, text: Ref, single: bool) -> f64 {
            let text = String::from_utf8_lossy(thread.elements(text)?);
            Ok(if single { text.parse::<f32>().map(f64::from) } else { text.parse() }.unwrap_or(f64::NAN))
        }
    }
}

/// Unlike C, Java leaves one to an infinite or undefined power undefined.
fn power(function: fn(f64, f64) -> f64, x: f64, y: f64) -> f64 {
    if x.abs() == 1.0 && !y.is_finite() { f64::NAN } else { function(x, y) }
}

/// The fewest digits, but at least two, that identify a number, and the power of ten that scales them.
fn shortest<F: zmij::Float + LowerExp>(magnitude: F) -> (i64, i32) {
    let (digits, scale) = digits_of(zmij::Buffer::new().format_finite(magnitude));
    // With one digit, a second brings it closer only among the sparse numbers near zero.
    if digits < 10 && scale < -40 { digits_of(&format!("{magnitude:.1e}")) } else { (digits, scale) }
}

fn digits_of(text: &str) -> (i64, i32) {
    let (significand, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let decimals = significand.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let digits = significand.bytes().filter(u8::is_ascii_digit);
    let value = digits.fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
    (value, exponent.parse().unwrap_or(0) - decimals as i32)
}
