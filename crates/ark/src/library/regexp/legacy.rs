//! The properties of `RegExp` that describe the last match, such as `$1`.

use std::ops::Range;

use super::program::Found;
use crate::prelude::*;

pub const ACCESSORS: &[Builtin] = &[
    Builtin::getter("input", input),
    Builtin::getter("$_", input),
    group::<0>("lastMatch"),
    group::<0>("$&"),
    Builtin::getter("lastParen", last_group),
    Builtin::getter("$+", last_group),
    Builtin::getter("leftContext", before),
    Builtin::getter("$`", before),
    Builtin::getter("rightContext", after),
    Builtin::getter("$'", after),
    group::<1>("$1"),
    group::<2>("$2"),
    group::<3>("$3"),
    group::<4>("$4"),
    group::<5>("$5"),
    group::<6>("$6"),
    group::<7>("$7"),
    group::<8>("$8"),
    group::<9>("$9"),
];

/// The part of the last subject that `select` finds from the match and the subject's length.
fn part(vm: &Machine, select: fn(&Found, usize) -> Option<Range<usize>>) -> Result<Value> {
    let part = vm.library.regexps.last.as_ref().and_then(|(subject, found)| {
        let subject = vm.handle(vm.cell_value(*subject)).as_string()?;
        Some(vm.substring(subject, select(found, vm.string_length(subject))?))
    });
    Ok(part.unwrap_or_else(|| vm.empty_string()).into())
}

const fn group<const INDEX: usize>(name: &'static str) -> Builtin {
    Builtin::getter(name, |vm, _| part(vm, |found, _| found.groups().nth(INDEX)?))
}

fn input(vm: &mut Machine, _: &Call) -> Result<Value> {
    part(vm, |_, length| Some(0..length))
}

fn last_group(vm: &mut Machine, _: &Call) -> Result<Value> {
    part(vm, |found, _| found.groups().skip(1).last()?)
}

fn before(vm: &mut Machine, _: &Call) -> Result<Value> {
    part(vm, |found, _| Some(0..found.range().start))
}

fn after(vm: &mut Machine, _: &Call) -> Result<Value> {
    part(vm, |found, length| Some(found.range().end..length))
}
