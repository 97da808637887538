//! The functions of `StrictMath`, whose specification asks for the very results of fdlibm 5.3.
//!
//! The `libm` crate descends from that library, and still gives them for `exp`, `expm1`, `pow`, `tan` and the inverse
//! functions. For the rest it has since changed methods or the order of operations, so the prescribed ones are here.
//! Ranges are told apart by a number's high word, as the methods are defined that way.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, LOG10_E};

/// Constants in parts, of which all but the last are short enough to multiply exactly by a small integer.
const LN_2: [f64; 2] = [0.6931471803691238, 1.9082149292705877e-10];
const LOG10_2: [f64; 2] = [0.30102999566361177, 3.694239077158931e-13];
/// Three successive pieces of a right angle, each with all that follows it.
const RIGHT_ANGLE: [[f64; 2]; 3] = [
    [1.5707963267341256, 6.077100506506192e-11],
    [6.077100506303966e-11, 2.0222662487959506e-21],
    [2.0222662487111665e-21, 8.4784276603689e-32],
];

const LOGARITHM: [f64; 7] = [
    0.6666666666666735,
    0.3999999999940942,
    0.2857142874366239,
    0.22222198432149784,
    0.1818357216161805,
    0.15313837699209373,
    0.14798198605116586,
];
const SINE: [f64; 6] = [
    -0.16666666666666632,
    0.00833333333332249,
    -0.0001984126982985795,
    2.7557313707070068e-6,
    -2.5050760253406863e-8,
    1.58969099521155e-10,
];
const COSINE: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-5,
    -2.7557314351390663e-7,
    2.087572321298175e-9,
    -1.1359647557788195e-11,
];

fn high_word(x: f64) -> i32 {
    (x.abs().to_bits() >> 32) as i32
}

fn from_high_word(word: i32) -> f64 {
    f64::from_bits((word as u64) << 32)
}

fn polynomial(x: f64, coefficients: &[f64]) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| coefficient + x * sum)
}

/// A positive number's exponent, and the top twenty bits of its fraction.
fn split(x: f64) -> (i32, i32) {
    let (significand, exponent) = libm::frexp(x);
    (exponent - 1, high_word(significand) & 0xfffff)
}

pub(super) fn log(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return libm::log(x);
    }
    let (exponent, fraction) = split(x);
    let twos = exponent + i32::from(fraction >= 0x6a09c);
    let (f, [whole, tail]) = (libm::scalbn(x, -twos) - 1.0, LN_2.map(|part| f64::from(twos) * part));
    if (fraction + 2) & 0xfffff < 3 {
        return whole - ((f * f * (0.5 - (1.0 / 3.0) * f) - tail) - f);
    }
    let (s, half_square) = (f / (2.0 + f), 0.5 * f * f);
    let (square, [a, b, c, d, e, g, h]) = (s * s, LOGARITHM);
    let fourth = square * square;
    let series = square * polynomial(fourth, &[a, c, e, h]) + fourth * polynomial(fourth, &[b, d, g]);
    if (fraction - 0x6147a) | (0x6b851 - fraction) > 0 {
        whole - ((half_square - (s * (half_square + series) + tail)) - f)
    } else {
        whole - ((s * (f - series) - tail) - f)
    }
}

pub(super) fn log10(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return libm::log10(x);
    }
    let twos = split(x).0 + i32::from(x < 1.0);
    let [whole, tail] = LOG10_2.map(|part| f64::from(twos) * part);
    (tail + LOG10_E * log(libm::scalbn(x, -twos))) + whole
}

pub(super) fn log1p(x: f64) -> f64 {
    if !(x > -1.0 && x.is_finite()) || high_word(x) < 0x3e20_0000 {
        return if x.abs() < 1.0 { x - x * x * 0.5 } else { libm::log1p(x) };
    }
    let (mut twos, mut f, mut lost, mut is_tiny) = (0, x, 0.0, false);
    if high_word(x) >= if x < 0.0 { 0x3fd2_bec4 } else { 0x3fda_827a } {
        let is_huge = high_word(x) >= 0x4340_0000;
        let sum = if is_huge { x } else { 1.0 + x };
        let (exponent, fraction) = split(sum);
        if !is_huge {
            lost = (if exponent > 0 { 1.0 - (sum - x) } else { x - (sum - 1.0) }) / sum;
        }
        twos = exponent + i32::from(fraction >= 0x6a09e);
        f = libm::scalbn(sum, -twos) - 1.0;
        is_tiny = fraction == 0 || fraction > 0xffffc;
    }
    let [whole, tail] = LN_2.map(|part| f64::from(twos) * part);
    let (s, half_square, tail) = (f / (2.0 + f), 0.5 * f * f, if twos == 0 { 0.0 } else { tail + lost });
    if is_tiny {
        return whole - ((half_square * (1.0 - (2.0 / 3.0) * f) - tail) - f);
    }
    let series = s * s * polynomial(s * s, &LOGARITHM);
    whole - ((half_square - (s * (half_square + series) + tail)) - f)
}

/// The nearest count of right angles in a magnitude, and what is left as a sum of two numbers.
fn reduce(x: f64) -> (i32, f64, f64) {
    let turns = (x * FRAC_2_PI + 0.5) as i32;
    let count = f64::from(turns);
    let (mut rest, mut tail) = (x - count * RIGHT_ANGLE[0][0], count * RIGHT_ANGLE[0][1]);
    let may_cancel = turns >= 32 || high_word(x) == high_word(count * FRAC_PI_2);
    for (bits, [piece, beyond]) in [16, 49].into_iter().zip(&RIGHT_ANGLE[1..]) {
        if may_cancel && (high_word(x) >> 20) - (high_word(rest - tail) >> 20) > bits {
            let before = rest;
            rest -= count * piece;
            tail = count * beyond - ((before - rest) - count * piece);
        }
    }
    (turns, rest - tail, (rest - (rest - tail)) - tail)
}

fn small_cosine(x: f64, tail: f64) -> f64 {
    let square = x * x;
    let correction = square * (square * polynomial(square, &COSINE)) - x * tail;
    let exact_part = match high_word(x) {
        ..0x3fd3_3333 => 0.0,
        0x3fe9_0001.. => 0.28125,
        word => from_high_word(word - 0x20_0000),
    };
    (1.0 - exact_part) - ((0.5 * square - exact_part) - correction)
}

/// The sine of a magnitude that is some right angles larger.
fn shifted_sine(magnitude: f64, shift: i32) -> f64 {
    let is_small = high_word(magnitude) <= 0x3fe9_21fb;
    let (turns, x, tail) = if is_small { (0, magnitude, 0.0) } else { reduce(magnitude) };
    let (square, cube) = (x * x, x * x * x);
    let series = polynomial(square, &SINE[1..]);
    let value = match (turns + shift) & 1 {
        1 => small_cosine(x, tail),
        _ if is_small => x + cube * (SINE[0] + square * series),
        _ => x - ((square * (0.5 * tail - cube * series) - tail) - cube * SINE[0]),
    };
    if (turns + shift) & 2 == 0 { value } else { -value }
}

/// Beyond this an angle needs a long reduction, which is left to `libm` along with the last bit.
const LARGEST_ANGLE: i32 = 0x4139_21fb;

pub(super) fn sin(x: f64) -> f64 {
    if high_word(x) > LARGEST_ANGLE { libm::sin(x) } else { x.signum() * shifted_sine(x.abs(), 0) }
}

pub(super) fn cos(x: f64) -> f64 {
    if high_word(x) > LARGEST_ANGLE { libm::cos(x) } else { shifted_sine(x.abs(), 1) }
}

pub(super) fn atan2(y: f64, x: f64) -> f64 {
    let is_steep = x < 0.0 && y.is_finite() && (high_word(y) - high_word(x)) >> 20 > 60;
    if is_steep { FRAC_PI_2.next_up().copysign(y) } else { libm::atan2(y, x) }
}

/// Half of e to a large power, which may be finite when the power itself is not.
fn half_exponential(x: f64) -> f64 {
    if high_word(x) < 0x4086_2e42 {
        0.5 * libm::exp(x)
    } else {
        0.5 * libm::exp(0.5 * x) * libm::exp(0.5 * x)
    }
}

pub(super) fn sinh(x: f64) -> f64 {
    let t = libm::expm1(x.abs());
    let magnitude = match high_word(x) {
        ..0x3e30_0000 => x,
        0x3e30_0000..0x3ff0_0000 => 0.5 * (2.0 * t - t * t / (t + 1.0)),
        0x3ff0_0000..0x4036_0000 => 0.5 * (t + t / (t + 1.0)),
        _ => half_exponential(x.abs()),
    };
    magnitude.copysign(x)
}

pub(super) fn cosh(x: f64) -> f64 {
    if high_word(x) < 0x3fd6_2e43 {
        let t = libm::expm1(x.abs());
        1.0 + t * t / (2.0 * (1.0 + t))
    } else if x.abs() < 22.0 {
        let t = libm::exp(x.abs());
        0.5 * t + 0.5 / t
    } else {
        half_exponential(x.abs())
    }
}

pub(super) fn tanh(x: f64) -> f64 {
    if x.abs() < 1.0 {
        let t = libm::expm1(-2.0 * x.abs());
        (t / (t + 2.0)).copysign(x)
    } else {
        (1.0 - 2.0 / (libm::expm1(2.0 * x.abs()) + 2.0)).copysign(x)
    }
}

pub(super) fn cbrt(x: f64) -> f64 {
    if !x.is_normal() {
        return libm::cbrt(x);
    }
    // A guess from the exponent, a rational step to twenty bits that is rounded up, and a step of Newton's.
    let guess = from_high_word(high_word(x) / 3 + 715_094_163);
    let s = 19.0 / 35.0 + guess * guess / x.abs() * guess;
    let better = guess * (5.0 / 14.0 + (45.0 / 28.0) / (s + 99.0 / 70.0 - (864.0 / 1225.0) / s));
    let root = from_high_word(high_word(better) + 1);
    let quotient = x.abs() / (root * root);
    (root + root * ((quotient - root) / (2.0 * root + quotient))).copysign(x)
}

pub(super) fn hypot(x: f64, y: f64) -> f64 {
    let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    if !(x.is_normal() && y.is_normal()) || high_word(long) - high_word(short) > 60 << 20 {
        return libm::hypot(x, y);
    }
    let twos = split(long).0;
    let [a, b] = [long, short].map(|side| libm::scalbn(side, -twos));
    let (gap, top) = (a - b, |side| from_high_word(high_word(side)));
    let square = if gap > b {
        top(a) * top(a) + (b * b + (a - top(a)) * (a + top(a)))
    } else {
        let twice = 2.0 * a;
        top(twice) * top(b) + (gap * gap + (top(twice) * (b - top(b)) + (twice - top(twice)) * b))
    };
    libm::scalbn(square.sqrt(), twos)
}
