//! `console`. Warnings and errors go to the standard error, and the rest to the standard output.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::inspect::inspect;
use crate::library::{json, string};
use crate::prelude::*;

const INDENT: &str = "  ";
/// Deeper groups are indented no further.
const MAX_DEPTH: usize = 100;

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::method("log", 0, log),
    Builtin::method("info", 0, log),
    Builtin::method("debug", 0, log),
    Builtin::method("dir", 0, log),
    Builtin::method("table", 0, log),
    Builtin::method("warn", 0, |vm, call| warn(vm, "", call.arguments())),
    Builtin::method("error", 0, |vm, call| warn(vm, "", call.arguments())),
    Builtin::method("trace", 0, |vm, call| warn(vm, "Trace", call.arguments())),
    Builtin::method("assert", 0, |vm, call| match vm.to_boolean(call.argument(0)) {
        true => Ok(Value::UNDEFINED),
        false => warn(vm, "Assertion failed", call.rest(1)),
    }),
    Builtin::method("group", 0, group),
    Builtin::method("groupCollapsed", 0, group),
    Builtin::method("groupEnd", 0, |vm, _| {
        vm.library.console.depth = vm.library.console.depth.saturating_sub(1);
        Ok(Value::UNDEFINED)
    }),
    Builtin::method("count", 0, count),
    Builtin::method("countReset", 0, |vm, call| {
        let label = label(vm, call)?;
        vm.library.console.counts.remove(&label);
        Ok(Value::UNDEFINED)
    }),
    Builtin::method("time", 0, |vm, call| {
        let label = label(vm, call)?;
        vm.library.console.starts.entry(label).or_insert_with(Instant::now);
        Ok(Value::UNDEFINED)
    }),
    Builtin::method("timeLog", 0, |vm, call| elapsed(vm, call, false)),
    Builtin::method("timeEnd", 0, |vm, call| elapsed(vm, call, true)),
];

#[derive(Default)]
pub struct Console {
    /// How many groups are open.
    depth: usize,
    counts: FxHashMap<String, u64>,
    starts: FxHashMap<String, Instant>,
    longest_label: usize,
}

fn write(vm: &mut Machine, text: &str, is_error: bool) -> Result<Value> {
    let indent = INDENT.repeat(vm.library.console.depth.min(MAX_DEPTH));
    for line in text.split('\n').map(|line| format!("{indent}{line}\n")) {
        if is_error {
            vm.write_error(line.as_bytes())?
        } else {
            vm.write_output(line.as_bytes())?
        }
        vm.safe_point()?;
    }
    Ok(Value::UNDEFINED)
}

fn log(vm: &mut Machine, call: &Call) -> Result<Value> {
    let text = message(vm, call.arguments())?;
    write(vm, &text, false)
}

fn warn(vm: &mut Machine, heading: &str, values: &[Value]) -> Result<Value> {
    let separator = if heading.is_empty() || values.is_empty() { "" } else { ": " };
    let text = format!("{heading}{separator}{}", message(vm, values)?);
    write(vm, &text, true)
}

fn group(vm: &mut Machine, call: &Call) -> Result<Value> {
    if !call.arguments().is_empty() {
        log(vm, call)?;
    }
    vm.library.console.depth += 1;
    Ok(Value::UNDEFINED)
}

fn label(vm: &mut Machine, call: &Call) -> Result<String> {
    if call.argument(0).is_undefined() {
        return Ok("default".to_owned());
    }
    let label = vm.to_string(call.argument(0)).map(|label| vm.to_rust(label))?;
    let Console { counts, starts, longest_label, .. } = &mut vm.library.console;
    *longest_label = label.len().max(*longest_label);
    let (count, size) = (counts.len() + starts.len(), *longest_label + size_of::<(String, Instant)>());
    vm.require_room(count as u64, size);
    Ok(label)
}

fn count(vm: &mut Machine, call: &Call) -> Result<Value> {
    let label = label(vm, call)?;
    let count = *vm.library.console.counts.entry(label.clone()).and_modify(|count| *count += 1).or_insert(1);
    write(vm, &format!("{label}: {count}"), false)
}

fn elapsed(vm: &mut Machine, call: &Call, ends: bool) -> Result<Value> {
    let label = label(vm, call)?;
    let starts = &mut vm.library.console.starts;
    match if ends { starts.remove(&label) } else { starts.get(&label).copied() } {
        Some(start) => write(vm, &format!("{label}: {:.3}ms", start.elapsed().as_secs_f64() * 1000.0), false),
        None => write(vm, &format!("No such label '{label}'"), true),
    }
}

fn show(vm: &mut Machine, value: Value) -> Result<String> {
    match value.as_string() {
        Some(string) => Ok(vm.to_rust(string)),
        None => inspect(vm, value),
    }
}

/// The values with spaces between them. The first may be a format, whose specifiers take the next ones.
fn message(vm: &mut Machine, values: &[Value]) -> Result<String> {
    let Some((&first, mut rest)) = values.split_first() else { return Ok(String::new()) };
    let mut text = show(vm, first)?;
    if first.is_string() && !rest.is_empty() {
        let format = std::mem::take(&mut text);
        let mut characters = format.chars().peekable();
        while let Some(character) = characters.next() {
            let is_specifier = |&next: &char| {
                character == '%' && (next == '%' || ("sdifjoOc".contains(next) && !rest.is_empty()))
            };
            match characters.next_if(is_specifier) {
                None | Some('%') => text.push(character),
                Some(specifier) => {
                    text += &convert(vm, specifier, rest[0])?;
                    rest = &rest[1..];
                }
            }
            string::check_length(vm, text.len() as f64)?;
        }
    }
    for &value in rest {
        text = text + " " + &show(vm, value)?;
        string::check_length(vm, text.len() as f64)?;
    }
    Ok(text)
}

fn convert(vm: &mut Machine, specifier: char, value: Value) -> Result<String> {
    let value = match specifier {
        'c' => return Ok(String::new()),
        'o' | 'O' => return inspect(vm, value),
        'j' => json::text_of(vm, value)?,
        _ if specifier == 's' || value.as_bigint().is_some() => value,
        _ if value.as_symbol().is_some() => f64::NAN.into(),
        'i' => vm.to_number(value)?.trunc().into(),
        _ => vm.to_number(value)?.into(),
    };
    show(vm, value)
}
