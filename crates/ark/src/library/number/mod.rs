//! `Number`, and the conversions between numbers and text.

mod format;
mod parse;

use std::ops::RangeInclusive;

pub(super) use format::grouped;
use num_traits::ToPrimitive;

use super::arguments::{self, MAX_SAFE_INTEGER, incompatible};
use super::string::{Ends, trimmed};
use super::{define_alias, define_constant};
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("isFinite", 1, |_, call| test(call, f64::is_finite)),
    Builtin::method("isInteger", 1, |_, call| test(call, |number| number.fract() == 0.0)),
    Builtin::method("isNaN", 1, |_, call| test(call, f64::is_nan)),
    Builtin::method("isSafeInteger", 1, |_, call| {
        test(call, |number| number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER as f64)
    }),
    Builtin::method("parseFloat", 1, |vm, call| {
        let string = vm.to_string(call.argument(0))?;
        Ok(with_leading_bytes(vm.text(string), parse::leading_float).into())
    }),
    Builtin::method("parseInt", 2, |vm, call| {
        let string = vm.to_string(call.argument(0))?;
        let radix = vm.to_int32(call.argument(1))?;
        Ok(with_leading_bytes(vm.text(string), |bytes| parse::leading_integer(bytes, radix)).into())
    }),
];

const METHODS: &[Builtin] = &[
    Builtin::method("toExponential", 1, to_exponential),
    Builtin::method("toFixed", 1, to_fixed),
    Builtin::method("toPrecision", 1, to_precision),
    Builtin::method("toString", 1, to_string),
    Builtin::method("valueOf", 0, |vm, call| this_number(vm, call).map(Value::from)),
    Builtin::method("toLocaleString", 0, to_locale_string),
];

const CONSTANTS: [(&str, f64); 8] = [
    ("MAX_VALUE", f64::MAX),
    ("MIN_VALUE", f64::from_bits(1)),
    ("NaN", f64::NAN),
    ("NEGATIVE_INFINITY", f64::NEG_INFINITY),
    ("POSITIVE_INFINITY", f64::INFINITY),
    ("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER as f64),
    ("MIN_SAFE_INTEGER", -(MAX_SAFE_INTEGER as f64)),
    ("EPSILON", f64::EPSILON),
];

pub(super) fn install(vm: &mut Machine) {
    let prototype = Intrinsic::NumberPrototype.object();
    let constructor = vm.define_constructor("Number", 1, construct, prototype);
    vm.define_builtins(constructor, "Number", FUNCTIONS);
    vm.define_builtins(prototype, "Number.prototype", METHODS);
    for (name, value) in CONSTANTS {
        define_constant(vm, constructor, name, value);
    }
    for name in ["parseFloat", "parseInt"] {
        let key = vm.key(name);
        let function = define_alias(vm, constructor, key, name);
        vm.define_value(Intrinsic::Global.object(), key, function.into(), Attributes::HIDDEN);
    }
}

/// The specification's `Number::toString`.
pub fn to_text(number: f64) -> String {
    ryu_js::Buffer::new().format(number).to_owned()
}

/// The specification's `StringToNumber`.
pub fn from_text(text: Text) -> f64 {
    let length = trimmed(text, Ends::Both).len();
    with_leading_bytes(text, |bytes| bytes.get(..length).map_or(f64::NAN, parse::literal))
}

/// Gives `read` what follows the leading white space, at least as far as a number could reach.
fn with_leading_bytes(text: Text, read: impl FnOnce(&[u8]) -> f64) -> f64 {
    match text.slice(trimmed(text, Ends::Start)) {
        Text::Latin1(bytes) => read(bytes),
        Text::Utf16(units) => {
            let bytes = units.iter().map_while(|&unit| u8::try_from(unit).ok().filter(u8::is_ascii_graphic));
            read(&bytes.collect::<Vec<_>>())
        }
    }
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    let mut value = call.arguments().first().map_or(Ok(0.into()), |&value| vm.to_numeric(value))?;
    if let Some(integer) = value.as_bigint() {
        value = match vm.bigint_bits(integer) {
            (bits, true) => bits as f64,
            _ => vm.bigint(integer).to_f64().unwrap_or(f64::NAN),
        }
        .into();
    }
    arguments::wrap_if_new(vm, call, Kind::NumberObject, Intrinsic::NumberPrototype, value)
}

fn test(call: &Call, holds: fn(f64) -> bool) -> Result<Value> {
    Ok(call.argument(0).as_number().is_some_and(holds).into())
}

fn this_number(vm: &mut Machine, call: &Call) -> Result<f64> {
    let value = arguments::unwrapped(vm, call, Kind::NumberObject);
    value.as_number().ok_or_else(|| incompatible(vm, value, "a number"))
}

fn plain_text(vm: &mut Machine, number: f64) -> Result<Value> {
    vm.to_string(number.into()).map(Value::from)
}

fn digit_count(vm: &mut Machine, count: f64, range: RangeInclusive<f64>, what: &str) -> Result<usize> {
    if range.contains(&count) {
        return Ok(count as usize);
    }
    Err(vm.range_error(format!("{what} must be between {} and {}", range.start(), range.end())))
}

fn to_exponential(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (number, digits) = (this_number(vm, call)?, vm.to_integer(call.argument(0))?);
    if !number.is_finite() {
        return plain_text(vm, number);
    }
    let digits = digit_count(vm, digits, 0.0..=100.0, "toExponential() argument")?;
    Ok(vm.string(&format::exponential(number, (!call.argument(0).is_undefined()).then_some(digits))).into())
}

fn to_fixed(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (number, digits) = (this_number(vm, call)?, vm.to_integer(call.argument(0))?);
    let digits = digit_count(vm, digits, 0.0..=100.0, "toFixed() digits argument")?;
    if number.abs() < 1e21 {
        Ok(vm.string(&format::fixed(number, digits)).into())
    } else {
        plain_text(vm, number)
    }
}

fn to_precision(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (number, digits) = (this_number(vm, call)?, vm.to_integer(call.argument(0))?);
    if call.argument(0).is_undefined() || !number.is_finite() {
        return plain_text(vm, number);
    }
    let digits = digit_count(vm, digits, 1.0..=100.0, "toPrecision() argument")?;
    Ok(vm.string(&format::precise(number, digits)).into())
}

fn to_string(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (number, radix) = (this_number(vm, call)?, arguments::radix(vm, call.argument(0))?);
    if radix == 10 || !number.is_finite() {
        return plain_text(vm, number);
    }
    Ok(vm.string(&format::in_radix(number, radix)).into())
}

fn to_locale_string(vm: &mut Machine, call: &Call) -> Result<Value> {
    let number = this_number(vm, call)?;
    let mut digits = |name| match arguments::option(vm, call.argument(1), name)? {
        count if count.is_undefined() => Ok(None),
        count => {
            let count = vm.to_number(count)?;
            digit_count(vm, count, 0.0..=100.0, name).map(Some)
        }
    };
    let least = digits("minimumFractionDigits")?.unwrap_or(0);
    let most = digits("maximumFractionDigits")?.unwrap_or(3).max(least);
    let text = if number.is_finite() {
        format::localized(number, least, most)
    } else {
        to_text(number).replace("Infinity", "∞")
    };
    Ok(vm.string(&text).into())
}
