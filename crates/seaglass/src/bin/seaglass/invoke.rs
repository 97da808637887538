//! `--invoke`: values from the command line, and results as lines of output.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result, ensure};
use seaglass::{FuncType, Val, ValType};

/// A function with no parameters leaves the words to be the program's arguments.
pub fn arguments(name: &str, ty: &FuncType, words: &[OsString]) -> Result<Vec<Val>> {
    let (expected, given) = (ty.params().len(), words.len());
    ensure!(
        expected == given || expected == 0,
        "wrong number of arguments: `{name}` is {ty}, so it takes {expected}, but got {given}"
    );
    let parse = |(ty, word): (ValType, &OsString)| {
        let value = word.to_str().and_then(|word| value(&ty, word));
        value.with_context(|| format!("the argument {word:?} of `{name}` is not of type {ty}"))
    };
    ty.params().zip(words).map(parse).collect()
}

fn value(ty: &ValType, word: &str) -> Option<Val> {
    Some(match ty {
        ValType::I32 => Val::I32(integer(word, 32)? as i32),
        ValType::I64 => Val::I64(integer(word, 64)? as i64),
        ValType::F32 => Val::F32(word.parse::<f32>().ok()?.to_bits()),
        ValType::F64 => Val::F64(word.parse::<f64>().ok()?.to_bits()),
        ValType::V128 => Val::V128(integer(word, 128)?.into()),
        _ => Val::default_for_ty(ty).filter(|_| word == "null")?,
    })
}

/// A decimal or hexadecimal number that fits in `width` bits, signed or not.
fn integer(word: &str, width: u32) -> Option<u128> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let magnitude = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hexadecimal) => u128::from_str_radix(hexadecimal, 16).ok()?,
        None => digits.parse().ok()?,
    };
    if word.starts_with('-') {
        (magnitude <= 1 << (width - 1)).then_some(magnitude.wrapping_neg())
    } else {
        (magnitude <= u128::MAX >> (128 - width)).then_some(magnitude)
    }
}

pub fn print(results: &[Val]) -> Result<()> {
    let lines: String = results.iter().map(|result| text(result) + "\n").collect();
    match io::stdout().write_all(lines.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot print the results"),
    }
}

fn text(value: &Val) -> String {
    let reference = |is_null, name| if is_null { format!("<null {name}>") } else { format!("<{name}>") };
    match value {
        Val::I32(value) => value.to_string(),
        Val::I64(value) => value.to_string(),
        Val::F32(bits) => f32::from_bits(*bits).to_string(),
        Val::F64(bits) => f64::from_bits(*bits).to_string(),
        Val::V128(vector) => vector.as_u128().to_string(),
        Val::FuncRef(function) => reference(function.is_none(), "funcref"),
        Val::ExternRef(external) => reference(external.is_none(), "externref"),
        Val::AnyRef(any) => reference(any.is_none(), "anyref"),
        Val::ExnRef(exception) => reference(exception.is_none(), "exnref"),
        other => format!("{other:?}"),
    }
}
