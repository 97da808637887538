//! The methods that work through a regular expression's `exec`, which a program may have replaced.

use super::program::{Flags, Found};
use super::{
    capture, execute, find, flags_of, is_plain, last_index, match_array, search, set_last_index,
    string_property,
};
use crate::library::arguments::{self, incompatible};
use crate::library::array::Sequence;
use crate::library::iterator;
use crate::library::string::{push_part, split_limit, width_at};
use crate::prelude::*;

/// The fields of the iterator of `matchAll`. The first is undefined when it is done.
const REGEXP: u32 = 0;
const STRING: u32 = 1;
const FLAGS: u32 = 2;

/// What `exec` has found. The array of the library's own is made only if a program is to see it.
pub enum Match {
    Builtin(Found),
    Custom(Object),
}

impl Match {
    fn into_object(self, vm: &mut Machine, regexp: Object, string: Str) -> Object {
        match self {
            Match::Builtin(found) => match_array(vm, regexp, string, found),
            Match::Custom(object) => object,
        }
    }

    /// Makes it the last match, if it is the library's.
    fn remember(self, vm: &mut Machine, string: Str) {
        if let Match::Builtin(found) = self {
            search::remember(vm, string, found);
        }
    }

    fn text(&self, vm: &mut Machine, string: Str) -> Result<Str> {
        match self {
            Match::Builtin(found) => Ok(vm.substring(string, found.range())),
            Match::Custom(object) => string_property(vm, *object, Key::index(0)),
        }
    }
}

/// The specification's `RegExpExec`.
pub fn exec(vm: &mut Machine, regexp: Object, string: Str) -> Result<Option<Match>> {
    if !is_plain(vm, regexp) {
        let method = vm.get(regexp, vm.names.exec)?;
        if vm.is_callable(method) && !vm.same(method, Intrinsic::RegExpExec.object()) {
            let result = vm.call(method, regexp.into(), &[string.into()])?;
            return (!result.is_null()).then(|| arguments::object(vm, result).map(Match::Custom)).transpose();
        }
        if vm.kind(regexp) != Kind::RegExp {
            return Err(incompatible(vm, regexp.into(), "a regular expression"));
        }
    }
    Ok(execute(vm, regexp, string)?.map(Match::Builtin))
}

pub fn operands(vm: &mut Machine, call: &Call) -> Result<(Object, Str)> {
    Ok((arguments::object(vm, call.this)?, vm.to_string(call.argument(0))?))
}

/// What the property `flags` says.
pub fn visible_flags(vm: &mut Machine, regexp: Object) -> Result<Flags> {
    if is_plain(vm, regexp) {
        return Ok(flags_of(vm, regexp));
    }
    let flags = string_property(vm, regexp, vm.names.flags)?;
    Ok(Flags::among(vm.text(flags)))
}

pub fn advance(vm: &Machine, string: Str, index: usize, flags: Flags) -> usize {
    index + if flags.is_unicode() { width_at(vm.text(string), index) } else { 1 }
}

/// The text of one match of many. After an empty one, `lastIndex` moves on.
pub fn step_over(vm: &mut Machine, regexp: Object, string: Str, found: &Match, flags: Flags) -> Result<Str> {
    let text = found.text(vm, string)?;
    if vm.string_length(text) == 0 {
        let index = last_index(vm, regexp)?;
        set_last_index(vm, regexp, advance(vm, string, index, flags))?;
    }
    Ok(text)
}

pub fn test(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (regexp, string) = operands(vm, call)?;
    Ok(exec(vm, regexp, string)?.map(|found| found.remember(vm, string)).is_some().into())
}

pub fn match_string(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (regexp, string) = operands(vm, call)?;
    let flags = visible_flags(vm, regexp)?;
    if !flags.has('g') {
        return Ok(exec(vm, regexp, string)?
            .map_or(Value::NULL, |found| found.into_object(vm, regexp, string).into()));
    }
    set_last_index(vm, regexp, 0)?;
    let matches = vm.new_array(&[]);
    while vm.scope(|vm| {
        let Some(found) = exec(vm, regexp, string)? else { return Ok(false) };
        let text = step_over(vm, regexp, string, &found, flags)?;
        vm.dense_push(matches, text.into());
        found.remember(vm, string);
        Ok(true)
    })? {}
    Ok(if vm.array_length(matches) == 0 { Value::NULL } else { matches.into() })
}

pub fn search(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (regexp, string) = operands(vm, call)?;
    let swap_last_index = |vm: &mut Machine, wanted| {
        let current = vm.get(regexp, vm.names.last_index)?;
        if !vm.same_value(current, wanted) {
            vm.set(regexp, vm.names.last_index, wanted)?;
        }
        Ok(current)
    };
    let previous = swap_last_index(vm, 0.into())?;
    let found = exec(vm, regexp, string)?;
    swap_last_index(vm, previous)?;
    match found {
        None => Ok((-1).into()),
        Some(Match::Custom(object)) => vm.get(object, vm.names.index),
        Some(Match::Builtin(found)) => {
            let start = found.range().start;
            search::remember(vm, string, found);
            Ok(start.into())
        }
    }
}

/// A copy of `regexp` from its species, with the flag `y` too if `is_sticky`; and the flags.
fn duplicate(vm: &mut Machine, regexp: Object, is_sticky: bool) -> Result<(Object, Flags)> {
    let constructor = vm.species_constructor(regexp, Intrinsic::RegExp.object())?;
    let mut text = string_property(vm, regexp, vm.names.flags)?;
    let flags = Flags::among(vm.text(text));
    if is_sticky && !flags.has('y') {
        text = vm.concat(text, vm.string("y"))?;
    }
    Ok((vm.construct(constructor, &[regexp.into(), text.into()])?, flags))
}

pub fn match_all(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (regexp, string) = operands(vm, call)?;
    let (matcher, flags) = duplicate(vm, regexp, false)?;
    let start = last_index(vm, regexp)?;
    set_last_index(vm, matcher, start)?;
    let fields = [matcher.into(), string.into(), i32::from(flags.0).into()];
    Ok(iterator::new(vm, Kind::RegExpStringIterator, Intrinsic::RegExpStringIteratorPrototype, &fields)
        .into())
}

pub fn install_iterator(vm: &mut Machine) {
    const METHODS: &[Builtin] = &[Builtin::method("next", 0, next)];
    iterator::define_prototype(
        vm,
        Intrinsic::RegExpStringIteratorPrototype,
        "RegExp String Iterator",
        METHODS,
    );
}

fn next(vm: &mut Machine, call: &Call) -> Result<Value> {
    let this = arguments::receiver(vm, call, Kind::RegExpStringIterator)?;
    let (Some(regexp), Some(string)) =
        (vm.field(this, REGEXP).as_object(), vm.field(this, STRING).as_string())
    else {
        return iterator::result(vm, None);
    };
    let flags = Flags(arguments::count_field(vm, this, FLAGS) as u8);
    let found = exec(vm, regexp, string)?;
    match found.as_ref().filter(|_| flags.has('g')) {
        Some(found) => drop(step_over(vm, regexp, string, found, flags)?),
        None => vm.set_field(this, REGEXP, Value::UNDEFINED),
    }
    let item = found.map(|found| found.into_object(vm, regexp, string).into());
    iterator::result(vm, item)
}

pub fn split(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (regexp, string) = operands(vm, call)?;
    // The specification tries a sticky copy at each position. If nobody can tell, a search does as well.
    let searches =
        is_plain(vm, regexp) && vm.is_pristine(Intrinsic::RegExp.object()) && !call.argument(1).is_object();
    let (splitter, flags) =
        if searches { (regexp, flags_of(vm, regexp)) } else { duplicate(vm, regexp, true)? };
    let (limit, length) = (split_limit(vm, call)?, vm.string_length(string));
    let parts = vm.new_array(&[]);
    let has_room = |vm: &Machine| vm.array_length(parts) < limit;
    if length == 0 && has_room(vm) {
        let is_match = if searches {
            find(vm, splitter, string, 0, true)?.is_some()
        } else {
            exec(vm, splitter, string)?.is_some()
        };
        return Ok(if is_match { parts } else { vm.new_array(&[string.into()]) }.into());
    }
    // The current part starts at `start`, and no separator does from there to `at`.
    let (mut start, mut at) = (0, 0);
    while at < length && has_room(vm) {
        vm.scope(|vm| {
            let separator = if searches {
                let found = find(vm, splitter, string, at, false)?;
                at = found.as_ref().map_or(length, |found| found.range().start);
                found.filter(|_| at < length).map(|found| (found.range().end, Match::Builtin(found)))
            } else {
                set_last_index(vm, splitter, at)?;
                exec(vm, splitter, string)?
                    .map(|found| Ok((last_index(vm, splitter)?.min(length), found)))
                    .transpose()?
            };
            let Some((end, found)) = separator.filter(|&(end, _)| end != start) else {
                at = advance(vm, string, at, flags);
                return Ok(());
            };
            push_part(vm, parts, string, start..at)?;
            (start, at) = (end, end);
            push_captures(vm, parts, string, found, limit)
        })?;
    }
    if has_room(vm) {
        push_part(vm, parts, string, start..length)?;
    }
    Ok(parts.into())
}

fn push_captures(vm: &mut Machine, parts: Object, string: Str, found: Match, limit: u32) -> Result<()> {
    let room = limit - vm.array_length(parts);
    match found {
        Match::Builtin(found) => {
            for range in found.groups().skip(1).take(room as usize) {
                vm.dense_push(parts, capture(vm, string, range));
            }
            search::remember(vm, string, found);
        }
        Match::Custom(_) if room == 0 => {}
        Match::Custom(object) => {
            let captures = Sequence::of(vm, object.into())?;
            for index in (1..captures.length).take(room as usize) {
                vm.scope(|vm| captures.get(vm, index).map(|capture| vm.dense_push(parts, capture)))?;
            }
        }
    }
    Ok(())
}
