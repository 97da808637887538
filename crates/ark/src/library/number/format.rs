//! Numbers as text: with a given number of digits, in any radix, and with separators.

/// More digits than the exact decimal expansion of any double has.
const ALL_DIGITS: usize = 1100;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Drops all but `keep` digits, rounding a tie up. Says whether the carry added a leading digit.
fn round_digits(digits: &mut Vec<u8>, keep: usize) -> bool {
    let up = digits[keep] >= b'5';
    digits.truncate(keep);
    if !up {
        return false;
    }
    for digit in digits.iter_mut().rev() {
        if *digit != b'9' {
            *digit += 1;
            return false;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
    true
}

fn split_scientific(text: &str) -> (Vec<u8>, i32) {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    (mantissa.bytes().filter(u8::is_ascii_digit).collect(), exponent.parse().unwrap_or(0))
}

/// The first `count` significant digits of a finite number, and the power of ten of the first.
///
/// Rust rounds ties to even where JavaScript rounds them up, so Rust gives one digit more. That digit decides
/// unless it is a 5, which may itself have been rounded up.
fn significant_digits(number: f64, count: usize) -> (Vec<u8>, i32) {
    let (mut digits, mut exponent) = split_scientific(&format!("{number:.count$e}"));
    if digits.last() == Some(&b'5') {
        (digits, exponent) = split_scientific(&format!("{number:.ALL_DIGITS$e}"));
    }
    if round_digits(&mut digits, count) {
        digits.pop();
        exponent += 1;
    }
    (digits, exponent)
}

/// The digits with a point after the first `whole`, unless none follow.
fn with_point(negative: bool, digits: &[u8], whole: usize) -> String {
    let mut text = String::with_capacity(digits.len() + 2);
    text.extend(negative.then_some('-'));
    for (index, &digit) in digits.iter().enumerate() {
        if index == whole {
            text.push('.');
        }
        text.push(char::from(digit));
    }
    text
}

/// `toFixed` of a finite number.
pub fn fixed(number: f64, fraction: usize) -> String {
    ryu_js::Buffer::new().format_to_fixed(number, fraction as u8).to_owned()
}

/// `toExponential` of a finite number; without `fraction`, as many digits as identify it.
pub fn exponential(number: f64, fraction: Option<usize>) -> String {
    let (digits, exponent) = match fraction {
        Some(fraction) => significant_digits(number, fraction + 1),
        None => split_scientific(&format!("{number:e}")),
    };
    format!("{}e{exponent:+}", with_point(number < 0.0, &digits, 1))
}

/// `toPrecision` of a finite number.
pub fn precise(number: f64, precision: usize) -> String {
    let (mut digits, exponent) = significant_digits(number, precision);
    if exponent < -6 || exponent >= precision as i32 {
        return format!("{}e{exponent:+}", with_point(number < 0.0, &digits, 1));
    }
    let zeros = exponent.min(0).unsigned_abs() as usize;
    digits.splice(0..0, std::iter::repeat_n(b'0', zeros));
    with_point(number < 0.0, &digits, exponent.max(0) as usize + 1)
}

/// A finite number in a radix from 2 to 36, with as many digits as tell it from its neighbours.
pub fn in_radix(number: f64, radix: u8) -> String {
    let whole = number.abs() as u64;
    if whole as f64 == number.abs() && whole < 1 << 53 {
        whole_in_radix(whole, number < 0.0, radix.into())
    } else {
        any_in_radix(number, radix)
    }
}

fn whole_in_radix(mut whole: u64, is_negative: bool, radix: u64) -> String {
    let mut digits = [0; 64];
    let mut start = digits.len();
    while whole != 0 || start == digits.len() {
        start -= 1;
        let rest = if radix.is_power_of_two() { whole >> radix.ilog2() } else { whole / radix };
        (digits[start], whole) = (DIGITS[(whole - rest * radix) as usize], rest);
    }
    with_point(is_negative, &digits[start..], digits.len())
}

fn any_in_radix(number: f64, radix: u8) -> String {
    let base = f64::from(radix);
    let magnitude = number.abs();
    let mut whole = magnitude.trunc();
    let mut fraction = magnitude - whole;
    let mut uncertainty = ((magnitude.next_up() - magnitude) / 2.0).max(f64::from_bits(1));
    let mut tail: Vec<u8> = Vec::new();
    while fraction >= uncertainty {
        fraction *= base;
        uncertainty *= base;
        let digit = fraction as u8;
        fraction -= f64::from(digit);
        tail.push(digit);
        let nearer_above = fraction > 0.5 || (fraction == 0.5 && digit % 2 == 1);
        if nearer_above && fraction + uncertainty > 1.0 {
            while tail.pop_if(|digit| *digit + 1 == radix).is_some() {}
            match tail.last_mut() {
                Some(digit) => *digit += 1,
                None => whole += 1.0,
            }
            break;
        }
    }

    let mut digits = Vec::new();
    // Digits below the precision of a double mean nothing.
    while whole / base >= 2f64.powi(53) {
        whole /= base;
        digits.push(0);
    }
    loop {
        let digit = whole % base;
        digits.push(digit as u8);
        whole = (whole - digit) / base;
        if whole <= 0.0 {
            break;
        }
    }
    digits.reverse();
    let point = digits.len();
    digits.append(&mut tail);
    digits.iter_mut().for_each(|digit| *digit = DIGITS[usize::from(*digit)]);
    with_point(number < 0.0, &digits, point)
}

/// Decimal text with commas between the thousands, as American English has it.
pub fn grouped(text: &str) -> String {
    let start = usize::from(text.starts_with('-'));
    let end = text.find('.').unwrap_or(text.len());
    let mut result = String::new();
    for (index, character) in text.char_indices() {
        if index > start && index < end && (end - index).is_multiple_of(3) {
            result.push(',');
        }
        result.push(character);
    }
    result
}

/// `toLocaleString` of a finite number: its shortest digits, rounded to between `least` and `most` places.
pub fn localized(number: f64, least: usize, most: usize) -> String {
    let shortest = format!("{}", number.abs());
    let (whole, fraction) = shortest.split_once('.').unwrap_or((&shortest, ""));
    let mut digits = [whole.as_bytes(), fraction.as_bytes()].concat();
    digits.resize(whole.len() + most + 1, b'0');
    let point = whole.len() + usize::from(round_digits(&mut digits, whole.len() + most));
    while digits.len() > point + least && digits.pop_if(|digit| *digit == b'0').is_some() {}
    grouped(&with_point(number.is_sign_negative(), &digits, point))
}
