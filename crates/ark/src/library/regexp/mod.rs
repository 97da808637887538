//! `RegExp`: its constructor, its accessors and `exec`.

mod legacy;
mod outline;
mod program;
mod protocol;
mod replace;
mod search;
mod spelling;

use std::ops::Range;

use program::{Flags, Found};
pub use replace::{Replacement, Replacer};
pub use search::Memory;

use super::arguments::{self, incompatible};
use super::{SPECIES, define_alias};
use crate::prelude::*;

/// The fields.
const SOURCE: u32 = 0;
const FLAGS: u32 = 1;
const PROGRAM: u32 = 2;
/// The slot of `lastIndex`, which is the first property and cannot be deleted.
const LAST_INDEX: u32 = 0;

/// In the order of [`Flags::LETTERS`].
const FLAG_NAMES: [&str; 8] =
    ["hasIndices", "global", "ignoreCase", "multiline", "dotAll", "unicode", "unicodeSets", "sticky"];

const METHODS: &[Builtin] = &[
    Builtin::method("exec", 1, |vm, call| {
        let regexp = arguments::receiver(vm, call, Kind::RegExp)?;
        let string = vm.to_string(call.argument(0))?;
        Ok(execute(vm, regexp, string)?
            .map_or(Value::NULL, |found| match_array(vm, regexp, string, found).into()))
    }),
    Builtin::method("compile", 2, recompile),
    Builtin::method("test", 1, protocol::test),
    Builtin::method("toString", 0, to_string),
    Builtin::getter("flags", flags_text),
    Builtin::getter("source", |vm, call| match this_or_prototype(vm, call)? {
        Some(regexp) => escaped_source(vm, regexp).map(Value::from),
        None => Ok(vm.string("(?:)").into()),
    }),
    flag_getter::<0>(),
    flag_getter::<1>(),
    flag_getter::<2>(),
    flag_getter::<3>(),
    flag_getter::<4>(),
    flag_getter::<5>(),
    flag_getter::<6>(),
    flag_getter::<7>(),
    Builtin::method("[Symbol.match]", 1, protocol::match_string),
    Builtin::method("[Symbol.matchAll]", 1, protocol::match_all),
    Builtin::method("[Symbol.replace]", 2, replace::replace),
    Builtin::method("[Symbol.search]", 1, protocol::search),
    Builtin::method("[Symbol.split]", 2, protocol::split),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::RegExpPrototype.object();
    let constructor = vm.define_constructor("RegExp", 2, construct, prototype);
    vm.set_intrinsic(Intrinsic::RegExp, constructor);
    vm.define_builtins(constructor, "RegExp", &[SPECIES]);
    vm.define_builtins(constructor, "RegExp", legacy::ACCESSORS);
    vm.define_builtins(prototype, "RegExp.prototype", METHODS);
    let exec = define_alias(vm, prototype, vm.names.exec, "exec");
    vm.set_intrinsic(Intrinsic::RegExpExec, exec);
    vm.set_intrinsic(Intrinsic::PlainRegExp, allocate_any(vm, prototype));
    let sample = vm.new_array(&[]);
    for key in [vm.names.index, vm.names.input, vm.names.groups] {
        vm.define_value(sample, key, Value::UNDEFINED, Attributes::ALL);
    }
    vm.keep(vm.raw(sample.into()));
    vm.library.regexps.match_class = vm.class_of(sample);
    protocol::install_iterator(vm);
}

const fn flag_getter<const BIT: usize>() -> Builtin {
    Builtin::getter(FLAG_NAMES[BIT], |vm, call| {
        let regexp = this_or_prototype(vm, call)?;
        Ok(regexp.map_or(Value::UNDEFINED, |regexp| (flags_of(vm, regexp).0 >> BIT & 1 != 0).into()))
    })
}

fn this_or_prototype(vm: &mut Machine, call: &Call) -> Result<Option<Object>> {
    if vm.same(call.this, Intrinsic::RegExpPrototype.object()) {
        return Ok(None);
    }
    arguments::receiver(vm, call, Kind::RegExp).map(Some)
}

#[inline]
fn flags_of(vm: &Machine, regexp: Object) -> Flags {
    Flags(vm.field(regexp, FLAGS).as_int().unwrap_or(0) as u8)
}

/// Whether `object` is a regular expression with no property of its own but a writable `lastIndex`, and all
/// that it inherits is as the library made it.
#[inline]
fn is_plain(vm: &Machine, object: Object) -> bool {
    has_plain_class(vm, object) && vm.is_pristine(Intrinsic::RegExpPrototype.object())
}

#[inline]
fn has_plain_class(vm: &Machine, object: Object) -> bool {
    vm.class_of(object) == vm.class_of(Intrinsic::PlainRegExp.object())
}

/// What a method such as `Symbol.replace` of a value is, if that is known without looking.
#[inline]
pub fn original_method(vm: &Machine, value: Value, key: Key) -> Option<Native> {
    value.as_object().filter(|&object| is_plain(vm, object))?;
    let symbols = &vm.symbols;
    let methods: [(Key, Native); 3] = [
        (symbols.replace, replace::replace),
        (symbols.match_, protocol::match_string),
        (symbols.split, protocol::split),
    ];
    methods.into_iter().find_map(|(known, method)| (known == key).then_some(method))
}

/// The specification's `IsRegExp`.
pub fn is_regexp(vm: &mut Machine, value: Value) -> Result<bool> {
    let Some(object) = value.as_object() else { return Ok(false) };
    let matcher = vm.get(object, vm.symbols.match_)?;
    Ok(if matcher.is_undefined() { vm.kind(object) == Kind::RegExp } else { vm.to_boolean(matcher) })
}

fn allocate(vm: &Machine, prototype: Object) -> Object {
    match vm.same(prototype, Intrinsic::RegExpPrototype.object()) {
        true => vm.object_of(vm.class_of(Intrinsic::PlainRegExp.object()), &[Tagged::int(0)]),
        false => allocate_any(vm, prototype),
    }
}

fn allocate_any(vm: &Machine, prototype: Object) -> Object {
    let regexp = vm.new_instance(Kind::RegExp, prototype);
    vm.define_value(regexp, vm.names.last_index, 0.into(), Attributes::WRITABLE);
    regexp
}

fn initialize(vm: &mut Machine, regexp: Object, source: Value, flags: Value) -> Result<Object> {
    let mut text =
        |value: Value| if value.is_undefined() { Ok(vm.empty_string()) } else { vm.to_string(value) };
    let (source, flags) = (text(source)?, text(flags)?);
    let flags = Flags::parse(vm.text(flags)).ok_or_else(|| {
        vm.syntax_error(format!("Invalid flags supplied to RegExp constructor '{}'", vm.text(flags)))
    })?;
    let program = search::compile(vm, source, flags)?;
    vm.set_field(regexp, SOURCE, source.into());
    vm.set_field(regexp, FLAGS, i32::from(flags.0).into());
    vm.set_field(regexp, PROGRAM, program);
    Ok(regexp)
}

/// The specification's `RegExpCreate`.
pub fn create(vm: &mut Machine, source: Value, flags: Value) -> Result<Object> {
    initialize(vm, allocate(vm, Intrinsic::RegExpPrototype.object()), source, flags)
}

fn source_and_flags(vm: &Machine, regexp: Object) -> (Value, Value) {
    (vm.field(regexp, SOURCE), vm.string(&flags_of(vm, regexp).letters()).into())
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (pattern, given) = (call.argument(0), call.argument(1));
    let is_like = is_regexp(vm, pattern)?;
    if call.new_target.is_undefined() && is_like && given.is_undefined() {
        let constructor = vm.get_value(pattern, vm.names.constructor)?;
        if vm.same(constructor, call.function) {
            return Ok(pattern);
        }
    }
    let (source, inherited) = match vm.of_kind(pattern, Kind::RegExp) {
        Some(regexp) => source_and_flags(vm, regexp),
        None if is_like => (
            vm.get_value(pattern, vm.names.source)?,
            if given.is_undefined() { vm.get_value(pattern, vm.names.flags)? } else { given },
        ),
        None => (pattern, given),
    };
    let new_target = if vm.same(call.new_target, call.function) { Value::UNDEFINED } else { call.new_target };
    let prototype = vm.prototype_for(new_target, Intrinsic::RegExpPrototype)?;
    let flags = if given.is_undefined() { inherited } else { given };
    initialize(vm, allocate(vm, prototype), source, flags).map(Value::from)
}

fn recompile(vm: &mut Machine, call: &Call) -> Result<Value> {
    let regexp = arguments::receiver(vm, call, Kind::RegExp)?;
    let (source, flags) = match vm.of_kind(call.argument(0), Kind::RegExp) {
        Some(other) if call.argument(1).is_undefined() => source_and_flags(vm, other),
        Some(_) => {
            return Err(incompatible(vm, call.argument(1), "undefined, as the pattern has flags already"));
        }
        None => (call.argument(0), call.argument(1)),
    };
    initialize(vm, regexp, source, flags)?;
    set_last_index(vm, regexp, 0)?;
    Ok(regexp.into())
}

/// The source, as it could stand between two slashes.
fn escaped_source(vm: &Machine, regexp: Object) -> Result<Str> {
    let Some(source) = vm.field(regexp, SOURCE).as_string().filter(|&source| vm.string_length(source) > 0)
    else {
        return Ok(vm.string("(?:)"));
    };
    let mut text = TextBuilder::new();
    let (mut is_escaped, mut in_class) = (false, false);
    for unit in vm.text(source).units() {
        let character = char::from_u32(unit.into()).unwrap_or(char::MAX);
        let escape = match character {
            '\n' => "\\n",
            '\r' => "\\r",
            '\u{2028}' => "\\u2028",
            '\u{2029}' => "\\u2029",
            '/' if !in_class => "\\/",
            _ => "",
        };
        if escape.is_empty() {
            text.push(unit)
        } else {
            text.push_str(&escape[usize::from(is_escaped)..])
        }
        if !is_escaped && matches!(character, '[' | ']') {
            in_class = character == '[';
        }
        is_escaped = !is_escaped && character == '\\';
    }
    text.finish(vm)
}

/// How the console shows a regular expression.
pub fn display(vm: &Machine, regexp: Object) -> Result<String> {
    Ok(format!("/{}/{}", vm.text(escaped_source(vm, regexp)?), flags_of(vm, regexp).letters()))
}

fn flags_text(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = arguments::object(vm, call.this)?;
    let mut bits = 0;
    for (index, name) in FLAG_NAMES.into_iter().enumerate() {
        let value = vm.get(object, vm.key(name))?;
        bits |= u8::from(vm.to_boolean(value)) << index;
    }
    Ok(vm.string(&Flags(bits).letters()).into())
}

fn string_property(vm: &mut Machine, object: Object, key: Key) -> Result<Str> {
    let value = vm.get(object, key)?;
    vm.to_string(value)
}

fn to_string(vm: &mut Machine, call: &Call) -> Result<Value> {
    let object = arguments::object(vm, call.this)?;
    let mut text = TextBuilder::new();
    for key in [vm.names.source, vm.names.flags] {
        let part = string_property(vm, object, key)?;
        text.push_str("/");
        text.push_text(vm.text(part));
    }
    text.finish(vm).map(Value::from)
}

#[inline]
fn last_index(vm: &mut Machine, regexp: Object) -> Result<usize> {
    let index = match has_plain_class(vm, regexp) {
        true => vm.handle(vm.space.slot(vm.cell(regexp), LAST_INDEX)),
        false => vm.get(regexp, vm.names.last_index)?,
    };
    Ok(vm.to_length(index)? as usize)
}

#[inline]
fn set_last_index(vm: &mut Machine, regexp: Object, index: usize) -> Result<()> {
    if !has_plain_class(vm, regexp) {
        return vm.set(regexp, vm.names.last_index, index.into());
    }
    vm.space.set_slot(vm.cell(regexp), LAST_INDEX, vm.raw(index.into()));
    Ok(())
}

/// Runs the program of `regexp`, whatever its `lastIndex`.
fn find(
    vm: &mut Machine,
    regexp: Object,
    string: Str,
    start: usize,
    is_sticky: bool,
) -> Result<Option<Found>> {
    let program =
        vm.field(regexp, PROGRAM).as_host().ok_or_else(|| incompatible(vm, regexp.into(), "compiled"))?;
    search::find(vm, program, string, start, is_sticky)
}

/// The specification's `RegExpBuiltinExec`, as far as the match.
fn execute(vm: &mut Machine, regexp: Object, string: Str) -> Result<Option<Found>> {
    let start = last_index(vm, regexp)?;
    let flags = flags_of(vm, regexp);
    let moves = flags.has('g') || flags.has('y');
    let found = find(vm, regexp, string, if moves { start } else { 0 }, flags.has('y'))?;
    if moves {
        set_last_index(vm, regexp, found.as_ref().map_or(0, |found| found.range().end))?;
    }
    Ok(found)
}

fn capture(vm: &Machine, string: Str, range: Option<Range<usize>>) -> Value {
    range.map_or(Value::UNDEFINED, |range| vm.substring(string, range).into())
}

type Present<'a> = &'a dyn Fn(Option<Range<usize>>) -> Value;

/// The property `groups` of a result.
fn named_groups(vm: &Machine, found: &Found, present: Present) -> Value {
    let mut groups = None;
    for (name, range) in found.named_groups() {
        let groups = *groups.get_or_insert_with(|| vm.new_object_with(None));
        vm.define_value(groups, vm.key(name), present(range), Attributes::ALL);
    }
    groups.map_or(Value::UNDEFINED, Value::from)
}

/// What `exec` returns.
fn match_array(vm: &mut Machine, regexp: Object, string: Str, found: Found) -> Object {
    let array = |present: Present| {
        let list = vm.space.list_of(found.groups().map(|range| vm.raw(present(range))));
        (vm.array_from_list(list, found.groups().len() as u32), named_groups(vm, &found, present))
    };
    let (result, groups) = array(&|range| capture(vm, string, range));
    let properties = [found.range().start.into(), string.into(), groups];
    vm.extend_to_class(result, vm.library.regexps.match_class, &properties.map(|value| vm.raw(value)));
    if flags_of(vm, regexp).has('d') {
        let bounds = |range: Range<usize>| vm.new_array(&[range.start.into(), range.end.into()]).into();
        let (indices, groups) = array(&|range| range.map_or(Value::UNDEFINED, bounds));
        vm.define_value(indices, vm.names.groups, groups, Attributes::ALL);
        vm.define_value(result, vm.key("indices"), indices.into(), Attributes::ALL);
    }
    search::remember(vm, string, found);
    result
}
