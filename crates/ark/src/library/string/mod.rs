//! `String`, and the iterator over a string's code points.

mod collate;
mod markup;
mod pattern;
mod units;

use std::ops::Range;

use collate::Collation;
pub use pattern::{push_part, split_limit};
use unicode_normalization::UnicodeNormalization;
pub use units::{Ends, code_points, find, is_surrogate, trimmed, width_at};

use super::arguments::{self, incompatible};
use super::array::Sequence;
use super::{define_alias, iterator, regexp, symbol};
use crate::layout::string::MAX_LENGTH;
use crate::prelude::*;

const MAX_COPIED_REST: usize = 256;

/// The fields of an iterator.
const STRING: u32 = 0;
const POSITION: u32 = 1;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("fromCharCode", 1, from_units),
    Builtin::method("fromCodePoint", 1, from_code_points),
    Builtin::method("raw", 1, raw),
];

const METHODS: &[Builtin] = &[
    Builtin::method("at", 1, |vm, call| {
        let string = this_string(vm, call)?;
        let index = arguments::element_index(vm, call.argument(0), vm.string_length(string) as u64)?;
        Ok(index
            .map_or(Value::UNDEFINED, |index| vm.unit_string(vm.text(string).unit(index as usize)).into()))
    }),
    Builtin::method("charAt", 1, |vm, call| {
        let (string, index) = unit_index(vm, call)?;
        Ok(vm.substring(string, index.map_or(0..0, |index| index..index + 1)).into())
    }),
    Builtin::method("charCodeAt", 1, |vm, call| {
        let (string, index) = unit_index(vm, call)?;
        Ok(index.map_or(f64::NAN, |index| vm.text(string).unit(index).into()).into())
    }),
    Builtin::method("codePointAt", 1, |vm, call| {
        let (string, index) = unit_index(vm, call)?;
        Ok(index.map_or(Value::UNDEFINED, |index| units::code_point_at(vm.text(string), index).into()))
    }),
    Builtin::method("concat", 1, concat),
    Builtin::method("endsWith", 1, |vm, call| {
        let (text, needle, end) = search_operands(vm, call, true)?;
        Ok(end.checked_sub(needle.len()).is_some_and(|start| text.slice(start..end) == needle).into())
    }),
    Builtin::method("includes", 1, |vm, call| {
        let (text, needle, start) = search_operands(vm, call, false)?;
        Ok(find(text, needle, start).is_some().into())
    }),
    Builtin::method("indexOf", 1, index_of),
    Builtin::method("isWellFormed", 0, |vm, call| {
        let string = this_string(vm, call)?;
        Ok((!code_points(vm.text(string)).any(is_surrogate)).into())
    }),
    Builtin::method("lastIndexOf", 1, last_index_of),
    Builtin::method("localeCompare", 1, locale_compare),
    Builtin::method("match", 1, |vm, call| pattern::apply(vm, call, vm.symbols.match_, false)),
    Builtin::method("matchAll", 1, |vm, call| pattern::apply(vm, call, vm.symbols.match_all, true)),
    Builtin::method("normalize", 0, normalize),
    Builtin::method("padEnd", 1, |vm, call| pad(vm, call, Ends::End)),
    Builtin::method("padStart", 1, |vm, call| pad(vm, call, Ends::Start)),
    Builtin::method("repeat", 1, repeat),
    Builtin::method("replace", 2, |vm, call| pattern::replace(vm, call, false)),
    Builtin::method("replaceAll", 2, |vm, call| pattern::replace(vm, call, true)),
    Builtin::method("search", 1, |vm, call| pattern::apply(vm, call, vm.symbols.search, false)),
    Builtin::method("slice", 2, |vm, call| {
        part(vm, call, |vm, call, length| arguments::span(vm, call, 0, length))
    }),
    Builtin::method("split", 2, pattern::split),
    Builtin::method("startsWith", 1, |vm, call| {
        let (text, needle, start) = search_operands(vm, call, false)?;
        Ok((text.slice(start..text.len().min(start + needle.len())) == needle).into())
    }),
    Builtin::method("substr", 2, |vm, call| part(vm, call, start_and_count)),
    Builtin::method("substring", 2, |vm, call| part(vm, call, bounds_in_any_order)),
    Builtin::method("toLocaleLowerCase", 0, lower_case),
    Builtin::method("toLocaleUpperCase", 0, upper_case),
    Builtin::method("toLowerCase", 0, lower_case),
    Builtin::method("toString", 0, value_of),
    Builtin::method("toUpperCase", 0, upper_case),
    Builtin::method("toWellFormed", 0, |vm, call| {
        let string = this_string(vm, call)?;
        Ok(vm.string(&vm.to_rust(string)).into())
    }),
    Builtin::method("trim", 0, |vm, call| trim(vm, call, Ends::Both)),
    Builtin::method("trimEnd", 0, |vm, call| trim(vm, call, Ends::End)),
    Builtin::method("trimStart", 0, |vm, call| trim(vm, call, Ends::Start)),
    Builtin::method("valueOf", 0, value_of),
    Builtin::method("[Symbol.iterator]", 0, |vm, call| {
        let fields = [this_string(vm, call)?.into(), 0.into()];
        Ok(iterator::new(vm, Kind::StringIterator, Intrinsic::StringIteratorPrototype, &fields).into())
    }),
];

const ITERATOR_METHODS: &[Builtin] = &[Builtin::method("next", 0, next)];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::StringPrototype.object();
    let constructor = vm.define_constructor("String", 1, construct, prototype);
    vm.define_builtins(constructor, "String", FUNCTIONS);
    vm.define_builtins(prototype, "String.prototype", METHODS);
    vm.define_builtins(prototype, "String.prototype", markup::METHODS);
    define_alias(vm, prototype, vm.key("trimLeft"), "trimStart");
    define_alias(vm, prototype, vm.key("trimRight"), "trimEnd");
    iterator::define_prototype(vm, Intrinsic::StringIteratorPrototype, "String Iterator", ITERATOR_METHODS);
}

/// Makes sure that text of this length can become a string.
#[inline]
pub fn check_length(vm: &Machine, length: f64) -> Result<()> {
    if length > MAX_LENGTH.into() {
        return Err(vm.string_too_long());
    }
    vm.require_room(length as u64, 1);
    Ok(())
}

/// Fails as soon as the text is too long.
#[inline]
pub fn append(vm: &Machine, text: &mut TextBuilder, string: Str) -> Result<()> {
    check_length(vm, (text.len() + vm.string_length(string)) as f64)?;
    text.push_text(vm.text(string));
    Ok(())
}

pub fn append_range(vm: &Machine, text: &mut TextBuilder, string: Str, range: Range<usize>) {
    text.push_text(vm.text(string).slice(range));
}

/// The text, and then the rest of `string` from `start` on, which is not copied if it is long.
pub fn finish_with_rest(vm: &Machine, mut text: TextBuilder, string: Str, start: usize) -> Result<Str> {
    let rest = start..vm.string_length(string);
    if rest.len() > MAX_COPIED_REST {
        return vm.concat(text.finish(vm)?, vm.substring(string, rest));
    }
    append_range(vm, &mut text, string, rest);
    text.finish(vm)
}

/// What `String(value)` gives.
pub fn describe(vm: &mut Machine, value: Value) -> Result<Str> {
    match value.as_symbol() {
        Some(symbol) => symbol::descriptive_text(vm, symbol),
        None => vm.to_string(value),
    }
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    let string = match call.arguments().first() {
        None => vm.empty_string(),
        Some(&value) if call.new_target.is_undefined() => describe(vm, value)?,
        Some(&value) => vm.to_string(value)?,
    };
    arguments::wrap_if_new(vm, call, Kind::StringObject, Intrinsic::StringPrototype, string.into())
}

#[inline]
fn this_string(vm: &mut Machine, call: &Call) -> Result<Str> {
    match call.this.as_string() {
        Some(string) => Ok(string),
        None if call.this.is_nullish() => Err(incompatible(vm, call.this, "a string")),
        None => vm.to_string(call.this),
    }
}

fn value_of(vm: &mut Machine, call: &Call) -> Result<Value> {
    let value = arguments::unwrapped(vm, call, Kind::StringObject);
    if value.is_string() { Ok(value) } else { Err(incompatible(vm, value, "a string")) }
}

fn from_units(vm: &mut Machine, call: &Call) -> Result<Value> {
    if let &[code] = call.arguments() {
        let unit = vm.to_uint32(code)? as u16;
        return Ok(vm.unit_string(unit).into());
    }
    let mut text = TextBuilder::new();
    for &code in call.arguments() {
        text.push(vm.to_uint32(code)? as u16);
    }
    text.finish(vm).map(Value::from)
}

fn from_code_points(vm: &mut Machine, call: &Call) -> Result<Value> {
    let mut text = TextBuilder::new();
    for &code in call.arguments() {
        let number = vm.to_number(code)?;
        if f64::from((number as u32).min(char::MAX.into())) != number {
            return Err(vm.range_error(format!("Invalid code point {}", super::number::to_text(number))));
        }
        match char::from_u32(number as u32) {
            Some(character) => text.push_text(Text::Utf16(character.encode_utf16(&mut [0; 2]))),
            None => text.push(number as u16),
        }
    }
    text.finish(vm).map(Value::from)
}

fn raw(vm: &mut Machine, call: &Call) -> Result<Value> {
    let literals = vm.get_value(call.argument(0), vm.names.raw)?;
    let literals = Sequence::of(vm, literals)?;
    let mut text = TextBuilder::new();
    for index in 0..literals.length {
        vm.scope(|vm| {
            if let Some(&substitution) = call.arguments().get(index as usize).filter(|_| index > 0) {
                let substitution = vm.to_string(substitution)?;
                append(vm, &mut text, substitution)?;
            }
            let literal = literals.get(vm, index)?;
            let literal = vm.to_string(literal)?;
            append(vm, &mut text, literal)
        })?;
    }
    text.finish(vm).map(Value::from)
}

/// The receiver, and the argument if that is an index of it.
#[inline]
fn unit_index(vm: &mut Machine, call: &Call) -> Result<(Str, Option<usize>)> {
    let (string, index) = (this_string(vm, call)?, vm.to_integer(call.argument(0))?);
    Ok((string, (0.0..vm.string_length(string) as f64).contains(&index).then_some(index as usize)))
}

fn concat(vm: &mut Machine, call: &Call) -> Result<Value> {
    let mut result = this_string(vm, call)?;
    for &argument in call.arguments() {
        let next = vm.to_string(argument)?;
        result = vm.concat(result, next)?;
    }
    Ok(result.into())
}

/// The text, the needle and the position that `startsWith` and its like are given.
fn search_operands<'a>(
    vm: &'a mut Machine,
    call: &Call,
    at_end: bool,
) -> Result<(Text<'a>, Text<'a>, usize)> {
    let string = this_string(vm, call)?;
    if regexp::is_regexp(vm, call.argument(0))? {
        return Err(vm.type_error("The text to search for must not be a regular expression"));
    }
    let (needle, length) = (vm.to_string(call.argument(0))?, vm.string_length(string) as u64);
    let position = arguments::clamped(vm, call.argument(1), length, if at_end { length } else { 0 })?;
    Ok((vm.text(string), vm.text(needle), position as usize))
}

fn index_of(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (string, needle) = (this_string(vm, call)?, vm.to_string(call.argument(0))?);
    let start = arguments::clamped(vm, call.argument(1), vm.string_length(string) as u64, 0)?;
    Ok(find(vm.text(string), vm.text(needle), start as usize).map_or((-1).into(), Value::from))
}

fn last_index_of(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (string, needle) = (this_string(vm, call)?, vm.to_string(call.argument(0))?);
    // `min` ignores a NaN, which stands for the end.
    let limit = vm.to_number(call.argument(1))?.min(vm.string_length(string) as f64);
    Ok(units::find_last(vm.text(string), vm.text(needle), limit as usize).map_or((-1).into(), Value::from))
}

fn locale_compare(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (left, right) = (this_string(vm, call)?, vm.to_string(call.argument(0))?);
    let numeric = arguments::option(vm, call.argument(2), "numeric")?;
    let sensitivity = arguments::option(vm, call.argument(2), "sensitivity")?;
    let (accents, case) = match sensitivity.as_string().map(|name| vm.to_rust(name)).as_deref() {
        Some("base") => (false, false),
        Some("accent") => (true, false),
        Some("case") => (false, true),
        _ => (true, true),
    };
    let collation = Collation { numeric: vm.to_boolean(numeric), accents, case };
    let order = match (vm.text(left), vm.text(right)) {
        (Text::Latin1(left), Text::Latin1(right))
            if !collation.numeric && left.is_ascii() && right.is_ascii() =>
        {
            collation.compare_ascii(left, right)
        }
        (left, right) => {
            vm.require_room((left.len() + right.len()) as u64, collate::WEIGHT_SIZE);
            collation.compare(&left.to_string(), &right.to_string())
        }
    };
    Ok((order as i32).into())
}

fn normalize(vm: &mut Machine, call: &Call) -> Result<Value> {
    let string = this_string(vm, call)?;
    let form =
        if call.argument(0).is_undefined() { vm.string("NFC") } else { vm.to_string(call.argument(0))? };
    let convert: fn(&str) -> String = match vm.to_rust(form).as_str() {
        "NFC" => |text| text.nfc().collect(),
        "NFD" => |text| text.nfd().collect(),
        "NFKC" => |text| text.nfkc().collect(),
        "NFKD" => |text| text.nfkd().collect(),
        _ => return Err(vm.range_error("The normalization form should be one of NFC, NFD, NFKC, NFKD.")),
    };
    match vm.text(string) {
        Text::Latin1(bytes) if bytes.is_ascii() => Ok(string.into()),
        text => units::convert(text, &convert).finish(vm).map(Value::from),
    }
}

/// The first `length` units of endless copies of `string`, which is not empty.
fn cycled(vm: &Machine, string: Str, length: usize) -> Result<Str> {
    let count = length.div_ceil(vm.string_length(string));
    match vm.text(string) {
        Text::Latin1(units) => vm.string_from(Text::Latin1(&units.repeat(count)[..length])),
        Text::Utf16(units) => vm.string_from(Text::Utf16(&units.repeat(count)[..length])),
    }
}

fn pad(vm: &mut Machine, call: &Call, end: Ends) -> Result<Value> {
    let (string, length) = (this_string(vm, call)?, vm.to_length(call.argument(0))? as usize);
    if length <= vm.string_length(string) {
        return Ok(string.into());
    }
    let filler =
        if call.argument(1).is_undefined() { vm.string(" ") } else { vm.to_string(call.argument(1))? };
    if vm.string_length(filler) == 0 {
        return Ok(string.into());
    }
    check_length(vm, length as f64)?;
    let padding = cycled(vm, filler, length - vm.string_length(string))?;
    if end == Ends::Start { vm.concat(padding, string) } else { vm.concat(string, padding) }.map(Value::from)
}

fn repeat(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (string, count) = (this_string(vm, call)?, vm.to_integer(call.argument(0))?);
    if !(0.0..f64::INFINITY).contains(&count) {
        return Err(vm.range_error(format!("Invalid count value: {}", super::number::to_text(count))));
    }
    let length = count * vm.string_length(string) as f64;
    check_length(vm, length)?;
    Ok(if length == 0.0 { vm.empty_string() } else { cycled(vm, string, length as usize)? }.into())
}

/// The substring whose range `select` finds from the arguments and the length.
#[inline]
fn part(
    vm: &mut Machine,
    call: &Call,
    select: fn(&mut Machine, &Call, u64) -> Result<Range<u64>>,
) -> Result<Value> {
    let string = this_string(vm, call)?;
    let range = select(vm, call, vm.string_length(string) as u64)?;
    Ok(vm.substring(string, range.start as usize..range.end as usize).into())
}

fn start_and_count(vm: &mut Machine, call: &Call, length: u64) -> Result<Range<u64>> {
    let start = arguments::relative(vm, call.argument(0), length, 0)?;
    Ok(start..start + arguments::clamped(vm, call.argument(1), length - start, length - start)?)
}

fn bounds_in_any_order(vm: &mut Machine, call: &Call, length: u64) -> Result<Range<u64>> {
    let first = arguments::clamped(vm, call.argument(0), length, 0)?;
    let second = arguments::clamped(vm, call.argument(1), length, length)?;
    Ok(first.min(second)..first.max(second))
}

fn lower_case(vm: &mut Machine, call: &Call) -> Result<Value> {
    change_case(vm, call, <[u8]>::to_ascii_lowercase, str::to_lowercase)
}

fn upper_case(vm: &mut Machine, call: &Call) -> Result<Value> {
    change_case(vm, call, <[u8]>::to_ascii_uppercase, str::to_uppercase)
}

fn change_case(
    vm: &mut Machine,
    call: &Call,
    ascii: fn(&[u8]) -> Vec<u8>,
    any: fn(&str) -> String,
) -> Result<Value> {
    let string = this_string(vm, call)?;
    match vm.text(string) {
        Text::Latin1(bytes) if bytes.is_ascii() => match ascii(bytes) {
            changed if changed == bytes => Ok(string),
            changed => vm.string_from(Text::Latin1(&changed)),
        },
        text => units::convert(text, &any).finish(vm),
    }
    .map(Value::from)
}

fn trim(vm: &mut Machine, call: &Call, ends: Ends) -> Result<Value> {
    let string = this_string(vm, call)?;
    Ok(vm.substring(string, trimmed(vm.text(string), ends)).into())
}

fn next(vm: &mut Machine, call: &Call) -> Result<Value> {
    let item = step(vm, arguments::receiver(vm, call, Kind::StringIterator)?);
    iterator::result(vm, item)
}

pub fn step(vm: &Machine, iterator: Object) -> Option<Value> {
    let start = arguments::count_field(vm, iterator, POSITION) as usize;
    let string = vm.field(iterator, STRING).as_string().filter(|&string| start < vm.string_length(string))?;
    let end = start + width_at(vm.text(string), start);
    vm.set_field(iterator, POSITION, end.into());
    Some(vm.substring(string, start..end).into())
}
