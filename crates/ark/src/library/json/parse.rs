//! `JSON.parse`. Arrays and objects may nest to any depth; only a reviver is bound by the stack.

use super::root_holder;
use crate::library::array::Sequence;
use crate::prelude::*;

pub fn parse(vm: &mut Machine, call: &Call) -> Result<Value> {
    let source = vm.to_string(call.argument(0))?;
    let value = read(vm, source)?;
    if !vm.is_callable(call.argument(1)) {
        return Ok(value);
    }
    revive(vm, call.argument(1), root_holder(vm, value), vm.names.empty)
}

/// How many values are read between two safe points.
const BATCH: usize = 1024;

fn read(vm: &mut Machine, source: Str) -> Result<Value> {
    // The containers that are not closed yet, within one that holds the result.
    let outermost = vm.new_array(&[]);
    let mut reader = Reader { open: vm.new_array(&[outermost.into()]), at: 0 };
    while !vm.scope(|vm| reader.read_batch(vm, source))? {}
    Ok(vm.dense_get(outermost, 0))
}

/// A value joins its container as soon as it begins, so the open containers are all the state.
struct Reader {
    open: Object,
    at: usize,
}

impl Reader {
    /// Says whether it has come to the end.
    fn read_batch(&mut self, vm: &mut Machine, source: Str) -> Result<bool> {
        let mut container = self.innermost(vm);
        for _ in 0..BATCH {
            let mut scanner = Scanner { vm, text: vm.text(source), at: self.at };
            let key = (vm.kind(container) != Kind::Array).then(|| scanner.key()).transpose()?;
            let value = scanner.value()?;
            let opened = value.as_object().filter(|&opened| !scanner.eat(closer(vm, opened)));
            let mut depth = vm.array_length(self.open);
            if opened.is_none() {
                let mut enclosing = container;
                while depth > 1 && !scanner.eat(b',') {
                    scanner.expect(closer(vm, enclosing))?;
                    depth -= 1;
                    enclosing = self.container(vm, depth - 1);
                }
                if depth == 1 && scanner.next_token().is_some() {
                    return Err(scanner.unexpected());
                }
            }
            self.at = scanner.at;

            match key {
                Some(key) => vm.create_data_property(container, key, value)?,
                None => vm.dense_push(container, value),
            }
            if let Some(opened) = opened {
                vm.dense_push(self.open, value);
                container = opened;
            } else if depth == 1 {
                return Ok(true);
            } else if depth < vm.array_length(self.open) {
                vm.dense_resize(self.open, depth);
                container = self.innermost(vm);
            }
        }
        Ok(false)
    }

    fn container(&self, vm: &Machine, depth: u32) -> Object {
        vm.dense_get(self.open, depth).as_object().expect("only containers are open")
    }

    fn innermost(&self, vm: &Machine) -> Object {
        self.container(vm, vm.array_length(self.open) - 1)
    }
}

fn closer(vm: &Machine, container: Object) -> u8 {
    if vm.kind(container) == Kind::Array { b']' } else { b'}' }
}

struct Scanner<'a> {
    vm: &'a Machine,
    text: Text<'a>,
    at: usize,
}

impl Scanner<'_> {
    /// The next unit; 255 stands for any wider one.
    #[inline]
    fn peek(&self) -> Option<u8> {
        (self.at < self.text.len()).then(|| self.text.unit(self.at).min(255) as u8)
    }

    #[inline]
    fn skip_while(&mut self, belongs: impl Fn(u8) -> bool) -> usize {
        let rest = self.text.slice(self.at..self.text.len());
        let end = match rest {
            Text::Latin1(bytes) => bytes.iter().position(|&byte| !belongs(byte)),
            Text::Utf16(units) => units.iter().position(|&unit| !belongs(unit.min(255) as u8)),
        };
        self.at += end.unwrap_or(rest.len());
        end.unwrap_or(rest.len())
    }

    #[inline]
    fn skip_one_of(&mut self, choices: &[u8]) -> bool {
        let is_next = self.peek().is_some_and(|byte| choices.contains(&byte));
        self.at += usize::from(is_next);
        is_next
    }

    #[inline]
    fn next_token(&mut self) -> Option<u8> {
        self.skip_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
        self.peek()
    }

    #[inline]
    fn eat(&mut self, token: u8) -> bool {
        let is_next = self.next_token() == Some(token);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, token: u8) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected()) }
    }

    #[cold]
    fn unexpected(&self) -> Thrown {
        if self.peek().is_none() {
            return self.vm.syntax_error("Unexpected end of JSON input");
        }
        let token = self.text.slice(self.at..self.at + 1).to_string();
        self.vm.syntax_error(format!(
            "Unexpected token '{}' in JSON at position {}",
            token.escape_debug(),
            self.at
        ))
    }

    fn key(&mut self) -> Result<Key> {
        let vm = self.vm;
        let key = self.string(|text| vm.text_key(text))?;
        self.expect(b':')?;
        Ok(key)
    }

    /// A primitive, or a container that has only begun.
    fn value(&mut self) -> Result<Value> {
        let vm = self.vm;
        match self.next_token() {
            Some(b'"') => self.string(|text| vm.string_from(text))?.map(Value::from),
            Some(b'[') => self.word("[", vm.new_array(&[]).into()),
            Some(b'{') => self.word("{", vm.new_object().into()),
            Some(b't') => self.word("true", Value::TRUE),
            Some(b'f') => self.word("false", Value::FALSE),
            Some(b'n') => self.word("null", Value::NULL),
            _ => self.number(),
        }
    }

    fn word(&mut self, word: &str, value: Value) -> Result<Value> {
        if word.bytes().all(|byte| self.skip_one_of(&[byte])) { Ok(value) } else { Err(self.unexpected()) }
    }

    fn digits(&mut self) -> Result<()> {
        if self.skip_while(|byte| byte.is_ascii_digit()) > 0 { Ok(()) } else { Err(self.unexpected()) }
    }

    fn number(&mut self) -> Result<Value> {
        let start = self.at;
        self.skip_one_of(b"-");
        if !self.skip_one_of(b"0") {
            self.digits()?;
        }
        if self.skip_one_of(b".") {
            self.digits()?;
        }
        if self.skip_one_of(b"eE") {
            self.skip_one_of(b"+-");
            self.digits()?;
        }
        let number = match self.text.slice(start..self.at) {
            Text::Latin1(bytes) => fast_float2::parse(bytes),
            text => fast_float2::parse(
                text.units().map(|unit| unit as u8).collect::<smallvec::SmallVec<[u8; 32]>>(),
            ),
        };
        Ok(number.unwrap_or(f64::NAN).into())
    }

    fn string<T>(&mut self, make: impl FnOnce(Text) -> T) -> Result<T> {
        self.expect(b'"')?;
        let mut unescaped = TextBuilder::new();
        loop {
            let length = self.skip_while(|byte| byte >= b' ' && byte != b'"' && byte != b'\\');
            let plain = self.text.slice(self.at - length..self.at);
            let is_closed = self.skip_one_of(b"\"");
            if is_closed && unescaped.is_empty() {
                return Ok(make(plain));
            }
            unescaped.push_text(plain);
            if is_closed {
                return Ok(make(unescaped.text()));
            }
            unescaped.push(self.escape().ok_or_else(|| self.unexpected())?);
        }
    }

    fn escape(&mut self) -> Option<u16> {
        self.skip_one_of(b"\\").then_some(())?;
        let unit = match self.peek()? {
            byte @ (b'"' | b'\\' | b'/') => byte.into(),
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'f' => 12,
            b'r' => 13,
            b'u' => (0..4).try_fold(0, |unit, _| {
                self.at += 1;
                Some(unit << 4 | char::from(self.peek()?).to_digit(16)? as u16)
            })?,
            _ => return None,
        };
        self.at += 1;
        Some(unit)
    }
}

/// The specification's `InternalizeJSONProperty`.
fn revive(vm: &mut Machine, reviver: Value, holder: Object, key: Key) -> Result<Value> {
    vm.check_stack()?;
    let value = vm.get(holder, key)?;
    if let Some(object) = value.as_object() {
        let update = |vm: &mut Machine, key| match revive(vm, reviver, object, key)? {
            revived if revived.is_undefined() => vm.try_delete(object, key),
            revived => vm.try_define(
                object,
                key,
                &Property { attributes: Attributes::ALL, content: Content::Data(revived) }.into(),
            ),
        };
        if vm.is_array(value)? {
            for index in 0..Sequence::of(vm, value)?.length {
                vm.scope(|vm| update(vm, vm.index_key(index)))?;
            }
        } else {
            for key in vm.enumerable_keys(object)? {
                vm.scope(|vm| update(vm, key))?;
            }
        }
    }
    vm.call(reviver, holder.into(), &[vm.key_value(key), value])
}
