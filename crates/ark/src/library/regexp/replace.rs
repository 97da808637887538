//! Replacing matches, with a template such as `$2, $1` or with what a function returns.

use smallvec::SmallVec;

use super::program::{Flags, Found};
use super::protocol::{self, Match};
use super::{capture, execute, find, is_plain, named_groups, search, set_last_index, string_property};
use crate::layout::call::MAX_ARGUMENTS;
use crate::library::array::Sequence;
use crate::library::string::{self, append, append_range};
use crate::prelude::*;

type Captures = SmallVec<[Value; 8]>;

/// A match that is to be replaced.
pub struct Replacement<'a> {
    pub string: Str,
    pub position: usize,
    /// The whole match, and then each group: a string, or undefined.
    pub captures: &'a [Value],
    pub groups: Value,
}

#[derive(Clone, Copy)]
pub enum Replacer {
    Function(Value),
    /// Text without a dollar sign.
    Literal(Str),
    Template(Str),
}

impl Replacer {
    pub fn new(vm: &mut Machine, value: Value) -> Result<Replacer> {
        if vm.is_callable(value) {
            return Ok(Replacer::Function(value));
        }
        let text = vm.to_string(value)?;
        Ok(if find_sign(vm, text, b"$", 0).is_some() {
            Replacer::Template(text)
        } else {
            Replacer::Literal(text)
        })
    }

    pub fn append(self, vm: &mut Machine, result: &mut TextBuilder, replacement: &Replacement) -> Result<()> {
        let &Replacement { string, position, captures, groups } = replacement;
        let text = match self {
            Replacer::Function(function) => {
                let mut arguments = Captures::from_slice(captures);
                arguments.extend([position.into(), string.into()]);
                arguments.extend((!groups.is_undefined()).then_some(groups));
                let value = vm.call(function, Value::UNDEFINED, &arguments)?;
                vm.to_string(value)?
            }
            _ if groups.is_null() => return Err(vm.type_error("The groups of a match must not be null")),
            Replacer::Literal(text) => text,
            Replacer::Template(template) => return expand(vm, result, template, replacement),
        };
        append(vm, result, text)
    }
}

fn find_sign(vm: &Machine, template: Str, sign: &[u8], from: usize) -> Option<usize> {
    string::find(vm.text(template), Text::Latin1(sign), from)
}

/// The specification's `GetSubstitution`.
fn expand(
    vm: &mut Machine,
    result: &mut TextBuilder,
    template: Str,
    replacement: &Replacement,
) -> Result<()> {
    let &Replacement { string, position, captures, groups } = replacement;
    let (length, mut copied) = (vm.string_length(template), 0);
    while let Some(sign) = find_sign(vm, template, b"$", copied) {
        append_range(vm, result, template, copied..sign);
        let next = |offset| {
            (sign + offset < length).then(|| u8::try_from(vm.text(template).unit(sign + offset)).ok())?
        };
        let digit = |offset| next(offset).filter(u8::is_ascii_digit).map(|digit| usize::from(digit - b'0'));
        let group = |index: usize| captures.get(index).copied().filter(|_| index > 0);
        let dollar = vm.unit_string(b'$'.into()).into();
        let (value, width) = match next(1) {
            Some(b'$') => (dollar, 2),
            Some(b'&') => (captures[0], 2),
            Some(b'`') => (vm.substring(string, 0..position).into(), 2),
            Some(b'\'') => {
                let (matched, end) =
                    (captures[0].as_string().map_or(0, |s| vm.string_length(s)), vm.string_length(string));
                (vm.substring(string, end.min(position + matched)..end).into(), 2)
            }
            Some(b'<') => match find_sign(vm, template, b">", sign).filter(|_| !groups.is_undefined()) {
                Some(end) => (
                    vm.get_value(groups, vm.text_key(vm.text(template).slice(sign + 2..end)))?,
                    end + 1 - sign,
                ),
                None => (dollar, 1),
            },
            _ => {
                let two = digit(1).zip(digit(2)).and_then(|(tens, ones)| Some((group(10 * tens + ones)?, 3)));
                two.or_else(|| Some((group(digit(1)?)?, 2))).unwrap_or((dollar, 1))
            }
        };
        if !value.is_undefined() {
            let text = vm.to_string(value)?;
            append(vm, result, text)?;
        }
        copied = sign + width;
    }
    append_range(vm, result, template, copied..length);
    string::check_length(vm, result.len() as f64)
}

/// The result of replacing in `string`, as far as `copied`.
struct Output {
    string: Str,
    replacer: Replacer,
    text: TextBuilder,
    copied: usize,
    is_changed: bool,
}

impl Output {
    fn replace_found(&mut self, vm: &mut Machine, found: &Found) -> Result<()> {
        let (string, range) = (self.string, found.range());
        let (captures, groups) = match self.replacer {
            Replacer::Literal(_) => (Captures::new(), Value::UNDEFINED),
            _ => {
                let capture = |range| capture(vm, string, range);
                (found.groups().map(capture).collect(), named_groups(vm, found, &capture))
            }
        };
        self.replace(
            vm,
            &Replacement { string, position: range.start, captures: &captures, groups },
            range.len(),
        )
    }

    fn replace_custom(&mut self, vm: &mut Machine, found: Object) -> Result<()> {
        let items = Sequence::of(vm, found.into())?;
        let matched = string_property(vm, found, Key::index(0))?;
        let position = vm.get(found, vm.names.index)?;
        let position = (vm.to_integer(position)? as usize).min(vm.string_length(self.string));
        if items.length > MAX_ARGUMENTS.into() {
            return Err(vm.range_error("A match has too many groups"));
        }
        let mut captures = vec![matched.into()];
        for index in 1..items.length {
            let capture = items.get(vm, index)?;
            captures.push(if capture.is_undefined() { capture } else { vm.to_string(capture)?.into() });
        }
        let groups = vm.get(found, vm.names.groups)?;
        let replacement = Replacement { string: self.string, position, captures: &captures, groups };
        self.replace(vm, &replacement, vm.string_length(matched))
    }

    fn replace(&mut self, vm: &mut Machine, replacement: &Replacement, length: usize) -> Result<()> {
        if replacement.position < self.copied {
            // A custom `exec` has gone backwards: the replacement is made, and dropped.
            return self.replacer.append(vm, &mut TextBuilder::new(), replacement);
        }
        append_range(vm, &mut self.text, self.string, self.copied..replacement.position);
        (self.copied, self.is_changed) = (replacement.position + length, true);
        self.replacer.append(vm, &mut self.text, replacement)
    }

    /// Replaces each match as it is found. No guest code must run meanwhile.
    fn replace_in_one_pass(&mut self, vm: &mut Machine, regexp: Object, flags: Flags) -> Result<()> {
        let mut start = 0;
        while let Some(found) = vm.scope(|vm| find(vm, regexp, self.string, start, flags.has('y')))? {
            let range = found.range();
            start = if range.is_empty() {
                protocol::advance(vm, self.string, range.end, flags)
            } else {
                range.end
            };
            vm.scope(|vm| self.replace_found(vm, &found))?;
            search::remember(vm, self.string, found);
        }
        Ok(())
    }

    /// Finds all the matches, and then replaces them.
    fn replace_in_two_passes(&mut self, vm: &mut Machine, regexp: Object, flags: Flags) -> Result<()> {
        // Each match has an element, which is undefined if it is the library's and waits in `builtin`.
        let (matches, mut builtin) = (vm.new_array(&[]), Vec::new());
        while vm.scope(|vm| {
            let Some(found) = protocol::exec(vm, regexp, self.string)? else { return Ok(false) };
            if flags.has('g') {
                protocol::step_over(vm, regexp, self.string, &found, flags)?;
            }
            vm.dense_push(
                matches,
                if let Match::Custom(object) = found { object.into() } else { Value::UNDEFINED },
            );
            builtin.extend(if let Match::Builtin(found) = found { Some(found) } else { None });
            Ok(flags.has('g'))
        })? {}
        if let Some(last) = builtin.last() {
            search::remember(vm, self.string, last.clone());
        }
        let mut builtin = builtin.iter();
        (0..vm.array_length(matches)).try_for_each(|index| {
            vm.scope(|vm| match vm.dense_get(matches, index).as_object() {
                Some(found) => self.replace_custom(vm, found),
                None => builtin.next().map_or(Ok(()), |found| self.replace_found(vm, found)),
            })
        })
    }
}

pub fn replace(vm: &mut Machine, call: &Call) -> Result<Value> {
    let (regexp, string) = protocol::operands(vm, call)?;
    let replacer = Replacer::new(vm, call.argument(1))?;
    let flags = protocol::visible_flags(vm, regexp)?;
    if flags.has('g') {
        set_last_index(vm, regexp, 0)?;
    }
    let mut output = Output { string, replacer, text: TextBuilder::new(), copied: 0, is_changed: false };
    if flags.has('g') && is_plain(vm, regexp) && !matches!(replacer, Replacer::Function(_)) {
        output.replace_in_one_pass(vm, regexp, flags)?;
    } else if !flags.has('g') && is_plain(vm, regexp) {
        if let Some(found) = execute(vm, regexp, string)? {
            search::remember(vm, string, found.clone());
            output.replace_found(vm, &found)?;
        }
    } else {
        output.replace_in_two_passes(vm, regexp, flags)?;
    }
    if !output.is_changed {
        return Ok(string.into());
    }
    string::finish_with_rest(vm, output.text, string, output.copied.min(vm.string_length(string)))
        .map(Value::from)
}
