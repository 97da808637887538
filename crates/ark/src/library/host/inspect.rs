//! Values as the console shows them, after the manner of Node. No getter runs, and no trap of a proxy.

use crate::library::{collection, date, number, regexp, string};
use crate::prelude::*;

/// Objects within more than this many others are only named.
const MAX_DEPTH: usize = 2;
const MAX_ITEMS: usize = 100;
const MAX_CHAIN: usize = 1000;
const LINE_WIDTH: usize = 80;

pub fn inspect(vm: &mut Machine, value: Value) -> Result<String> {
    Inspector { open: Vec::new(), length: 0 }.value(vm, value)
}

struct Inspector {
    open: Vec<Object>,
    /// How much text the values so far have taken, where that of a container counts again.
    length: usize,
}

fn quoted(text: &str) -> String {
    let quote = ['\'', '"', '`'].into_iter().find(|&quote| !text.contains(quote)).unwrap_or('\'');
    let mut result = String::from(quote);
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' | '\\' => result.extend(character.escape_default()),
            _ if character == quote => result.extend(['\\', quote]),
            _ if character.is_control() => result += &format!("\\x{:02X}", u32::from(character)),
            _ => result.push(character),
        }
    }
    result.push(quote);
    result
}

fn more(count: usize, what: &str) -> String {
    format!("{count} {what} item{}", if count == 1 { "" } else { "s" })
}

/// A string that a data property of `object` or of its prototypes holds.
fn text_property(vm: &mut Machine, object: Object, key: Key) -> Result<Option<String>> {
    let value = data_property(vm, object, key)?.and_then(Value::as_string);
    Ok(value.map(|string| vm.to_rust(string)).filter(|text| !text.is_empty()))
}

fn data_property(vm: &mut Machine, object: Object, key: Key) -> Result<Option<Value>> {
    let mut holder = Some(object);
    for _ in 0..MAX_CHAIN {
        let Some(object) = holder.filter(|&object| !vm.kind(object).intercepts()) else { break };
        match vm.own_property(object, key)?.map(|property| property.content) {
            Some(Content::Data(value)) => return Ok(Some(value)),
            Some(_) => break,
            None => holder = vm.prototype_of(object)?,
        }
    }
    Ok(None)
}

fn class_name(vm: &mut Machine, object: Object) -> Result<String> {
    let Some(prototype) = vm.prototype_of(object)? else { return Ok("[Object: null prototype]".to_owned()) };
    let constructor = data_property(vm, prototype, vm.names.constructor)?.and_then(Value::as_object);
    let name = constructor.map(|constructor| text_property(vm, constructor, vm.names.name)).transpose()?;
    let name = name.flatten().unwrap_or_else(|| "Object".to_owned());
    Ok(match text_property(vm, object, vm.symbols.to_string_tag)? {
        Some(tag) if tag != name => format!("{name} [{tag}]"),
        _ => name,
    })
}

impl Inspector {
    fn value(&mut self, vm: &mut Machine, value: Value) -> Result<String> {
        let text = self.text(vm, value)?;
        self.length += text.len() + size_of::<String>();
        string::check_length(vm, self.length as f64).map(|()| text)
    }

    fn text(&mut self, vm: &mut Machine, value: Value) -> Result<String> {
        Ok(match value.unpack() {
            Unpacked::Number(zero) if zero == 0.0 && zero.is_sign_negative() => "-0".to_owned(),
            Unpacked::Number(number) => number::to_text(number),
            Unpacked::String(string) => quoted(&vm.to_rust(string)),
            Unpacked::BigInt(integer) => format!("{}n", vm.bigint(integer)),
            Unpacked::Object(object) if self.open.iter().any(|&outer| vm.same(outer, object)) => {
                "[Circular]".to_owned()
            }
            Unpacked::Object(object) => {
                self.open.push(object);
                let text = vm.scope(|vm| self.object(vm, object))?;
                self.open.pop();
                text
            }
            _ => string::describe(vm, value).map(|text| vm.to_rust(text))?,
        })
    }

    /// What shows an object that has no properties, if that is more than its class.
    fn summary(&mut self, vm: &mut Machine, object: Object) -> Result<Option<String>> {
        Ok(Some(match vm.kind(object) {
            Kind::Function => match text_property(vm, object, vm.names.name)? {
                Some(name) => format!("[Function: {name}]"),
                None => "[Function (anonymous)]".to_owned(),
            },
            Kind::Error => vm
                .get(object, vm.names.stack)?
                .as_string()
                .map_or_else(|| "[Error]".into(), |stack| vm.to_rust(stack)),
            Kind::Date => date::display(vm, object),
            Kind::RegExp => regexp::display(vm, object)?,
            Kind::BooleanObject
            | Kind::NumberObject
            | Kind::StringObject
            | Kind::SymbolObject
            | Kind::BigIntObject => {
                format!("[{}: {}]", class_name(vm, object)?, self.value(vm, vm.field(object, 0))?)
            }
            _ => return Ok(None),
        }))
    }

    fn object(&mut self, vm: &mut Machine, object: Object) -> Result<String> {
        let kind = vm.kind(object);
        if matches!(kind, Kind::Proxy | Kind::CallableProxy) {
            return Ok(format!("[{kind:?}]"));
        }
        let (name, summary) = (class_name(vm, object)?, self.summary(vm, object)?);
        if self.open.len() > MAX_DEPTH + 1 {
            return Ok(summary.unwrap_or_else(|| format!("[{name}]")));
        }
        let is_indexed = matches!(kind, Kind::Array | Kind::TypedArray);
        let mut keys = if kind == Kind::TypedArray { Vec::new() } else { vm.own_keys(object)? };
        let (size, mut items) = match kind {
            Kind::Array => (Some(vm.array_length(object) as usize), self.elements(vm, object, &keys)?),
            Kind::TypedArray => self.scalars(vm, object)?,
            Kind::Map | Kind::Set => self.entries(vm, object)?,
            _ => (None, Vec::new()),
        };
        keys.retain(|key| key.as_index().is_none() || !matches!(kind, Kind::Array | Kind::StringObject));
        for key in keys {
            let Some(text) = self.property(vm, object, key)? else { continue };
            let name = vm.key_text(key);
            self.length += name.len();
            let is_word = name.starts_with(|first: char| !first.is_ascii_digit())
                && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
            items.push(match is_word {
                _ if vm.is_symbol_key(key) => format!("[{}]: {text}", self.value(vm, vm.key_value(key))?),
                true => format!("{name}: {text}"),
                false => format!("{}: {text}", quoted(&name)),
            });
        }
        let heading = match (summary, size) {
            (Some(summary), _) if items.is_empty() => return Ok(summary),
            (Some(summary), _) => summary + " ",
            _ if name == if is_indexed { "Array" } else { "Object" } => String::new(),
            (_, Some(size)) => format!("{name}({size}) "),
            (_, None) => name + " ",
        };
        Ok(self.enclose(heading, if is_indexed { ['[', ']'] } else { ['{', '}'] }, &items))
    }

    /// The value of an own property, unless that is not enumerable.
    fn property(&mut self, vm: &mut Machine, object: Object, key: Key) -> Result<Option<String>> {
        let property = vm.own_property(object, key)?.filter(|property| property.attributes.is_enumerable());
        let text = property.map(|property| match property.content {
            Content::Data(value) => self.value(vm, value),
            Content::Accessor { setter, .. } if setter.is_undefined() => Ok("[Getter]".to_owned()),
            Content::Accessor { getter, .. } if getter.is_undefined() => Ok("[Setter]".to_owned()),
            Content::Accessor { .. } => Ok("[Getter/Setter]".to_owned()),
        });
        text.transpose()
    }

    fn elements(&mut self, vm: &mut Machine, array: Object, keys: &[Key]) -> Result<Vec<String>> {
        let (mut items, mut next, length) = (Vec::new(), 0, vm.array_length(array));
        for index in keys.iter().filter_map(|key| key.as_index()).chain([length]) {
            if items.len() >= MAX_ITEMS && next < length {
                items.push(format!("... {}", more((length - next) as usize, "more")));
                break;
            }
            items.extend((index > next).then(|| format!("<{}>", more((index - next) as usize, "empty"))));
            if index < length {
                items.extend(self.property(vm, array, Key::index(index))?);
                next = index + 1;
            }
        }
        Ok(items)
    }

    fn scalars(&mut self, vm: &mut Machine, array: Object) -> Result<(Option<usize>, Vec<String>)> {
        let length = vm.view(array).length;
        let items = (0..length.min(MAX_ITEMS))
            .filter_map(|index| self.property(vm, array, Key::index(index as u32)).transpose());
        Ok(abridged(length, items.collect::<Result<_>>()?))
    }

    fn entries(&mut self, vm: &mut Machine, collection: Object) -> Result<(Option<usize>, Vec<String>)> {
        let (size, entries) = collection::preview(vm, collection, MAX_ITEMS);
        let items = entries.into_iter().map(|(key, value)| match vm.kind(collection) {
            Kind::Map => Ok(format!("{} => {}", self.value(vm, key)?, self.value(vm, value)?)),
            _ => self.value(vm, key),
        });
        Ok(abridged(size, items.collect::<Result<_>>()?))
    }

    /// On one line if they fit, and otherwise each on its own.
    fn enclose(&self, heading: String, [open, close]: [char; 2], items: &[String]) -> String {
        if items.is_empty() {
            return format!("{heading}{open}{close}");
        }
        let line = format!("{heading}{open} {} {close}", items.join(", "));
        if line.chars().count() + 2 * self.open.len() + 5 <= LINE_WIDTH && !line.contains('\n') {
            return line;
        }
        format!("{heading}{open}\n  {}\n{close}", items.join(",\n").replace('\n', "\n  "))
    }
}

fn abridged(size: usize, mut items: Vec<String>) -> (Option<usize>, Vec<String>) {
    if size > items.len() {
        items.push(format!("... {}", more(size - items.len(), "more")));
    }
    (Some(size), items)
}
