//! The functions and constants of the global object that belong to no constructor.

use super::define_constant;
use super::string::code_points;
use crate::prelude::*;

const UNRESERVED: &[u8] = b"-_.!~*'()";
const RESERVED: &[u8] = b";/?:@&=+$,#";

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("decodeURI", 1, |vm, call| recode(vm, call, |text| decode_uri(text, RESERVED))),
    Builtin::method("decodeURIComponent", 1, |vm, call| recode(vm, call, |text| decode_uri(text, &[]))),
    Builtin::method("encodeURI", 1, |vm, call| recode(vm, call, |text| encode_uri(text, RESERVED))),
    Builtin::method("encodeURIComponent", 1, |vm, call| recode(vm, call, |text| encode_uri(text, &[]))),
    Builtin::method("escape", 1, |vm, call| recode(vm, call, |text| Some(escape(text)))),
    Builtin::method("unescape", 1, |vm, call| recode(vm, call, |text| Some(unescape(text)))),
    Builtin::method("eval", 1, |vm, call| match call.argument(0) {
        source if source.is_string() => Err(vm.type_error("eval() is not supported: Ark runs only bytecode")),
        other => Ok(other),
    }),
    Builtin::method("isFinite", 1, |vm, call| Ok(vm.to_number(call.argument(0))?.is_finite().into())),
    Builtin::method("isNaN", 1, |vm, call| Ok(vm.to_number(call.argument(0))?.is_nan().into())),
];

pub fn install(vm: &mut Machine) {
    let global = Intrinsic::Global.object();
    vm.define_builtins(global, "globalThis", FUNCTIONS);
    define_constant(vm, global, "Infinity", f64::INFINITY);
    define_constant(vm, global, "NaN", f64::NAN);
    define_constant(vm, global, "undefined", Value::UNDEFINED);
}

fn recode(vm: &mut Machine, call: &Call, convert: fn(Text) -> Option<TextBuilder>) -> Result<Value> {
    let string = vm.to_string(call.argument(0))?;
    match convert(vm.text(string)) {
        Some(text) => text.finish(vm).map(Value::from),
        None => Err(vm.uri_error("URI malformed")),
    }
}

fn push_escape(output: &mut TextBuilder, prefix: &str, value: u16, digits: u32) {
    output.push_str(prefix);
    for place in (0..digits).rev() {
        output.push(b"0123456789ABCDEF"[usize::from(value >> (4 * place) & 15)].into());
    }
}

/// The number that `prefix` and `digits` hexadecimal digits spell at `at`.
fn read_escape(text: Text, at: usize, prefix: &str, digits: usize) -> Option<u16> {
    let (start, end) = (at + prefix.len(), at + prefix.len() + digits);
    if end > text.len()
        || !(at..).zip(prefix.bytes()).all(|(index, byte)| text.unit(index) == u16::from(byte))
    {
        return None;
    }
    (start..end).try_fold(0, |sum, index| {
        Some(sum << 4 | char::from_u32(text.unit(index).into())?.to_digit(16)? as u16)
    })
}

fn encode_uri(text: Text, kept: &[u8]) -> Option<TextBuilder> {
    let mut output = TextBuilder::new();
    for point in code_points(text) {
        for byte in char::from_u32(point)?.encode_utf8(&mut [0; 4]).bytes() {
            if byte.is_ascii_alphanumeric() || UNRESERVED.contains(&byte) || kept.contains(&byte) {
                output.push(byte.into());
            } else {
                push_escape(&mut output, "%", byte.into(), 2);
            }
        }
    }
    Some(output)
}

fn decode_uri(text: Text, kept: &[u8]) -> Option<TextBuilder> {
    let mut output = TextBuilder::new();
    let mut at = 0;
    while at < text.len() {
        if text.unit(at) != u16::from(b'%') {
            output.push(text.unit(at));
            at += 1;
            continue;
        }
        let byte = |index: usize| read_escape(text, at + 3 * index, "%", 2).map(|byte| byte as u8);
        let mut bytes = [byte(0)?; 4];
        let count = (bytes[0].leading_ones() as usize).clamp(1, 4);
        for (index, place) in bytes.iter_mut().enumerate().take(count).skip(1) {
            *place = byte(index)?;
        }
        if kept.contains(&bytes[0]) {
            output.push_text(text.slice(at..at + 3));
        } else {
            output.push_str(str::from_utf8(&bytes[..count]).ok()?);
        }
        at += 3 * count;
    }
    Some(output)
}

fn escape(text: Text) -> TextBuilder {
    let mut output = TextBuilder::new();
    for unit in text.units() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => output.push(unit),
            Ok(_) => push_escape(&mut output, "%", unit, 2),
            Err(_) => push_escape(&mut output, "%u", unit, 4),
        }
    }
    output
}

fn unescape(text: Text) -> TextBuilder {
    let mut output = TextBuilder::new();
    let mut at = 0;
    while at < text.len() {
        let wide = read_escape(text, at, "%u", 4).map(|unit| (unit, 6));
        let escape = wide.or_else(|| read_escape(text, at, "%", 2).map(|unit| (unit, 3)));
        let (unit, length) = escape.unwrap_or((text.unit(at), 1));
        output.push(unit);
        at += length;
    }
    output
}
