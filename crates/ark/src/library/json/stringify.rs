//! `JSON.stringify`.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::root_holder;
use crate::library::array::Sequence;
use crate::library::string::{self, is_surrogate, width_at};
use crate::prelude::*;

const MAX_GAP: usize = 10;
const SHALLOW: usize = 32;

#[derive(Default)]
struct Writer {
    text: TextBuilder,
    replacer: Option<Value>,
    /// The only keys to write, if the replacer is an array.
    allowed: Option<Vec<Key>>,
    gap: Vec<u16>,
    /// The containers being written. The stack bounds how many.
    open: Vec<Object>,
    /// The hashes of all that have been open beyond the first few, so that a deep value is not searched at each step.
    deep: FxHashSet<u32>,
}

pub fn stringify(vm: &mut Machine, call: &Call) -> Result<Value> {
    let mut writer = Writer::default();
    if vm.is_callable(call.argument(1)) {
        writer.replacer = Some(call.argument(1));
    } else if vm.is_array(call.argument(1))? {
        writer.allowed = Some(allowed_keys(vm, call.argument(1))?);
    }
    writer.gap = match unwrap_number_or_string(vm, call.argument(2))?.unpack() {
        Unpacked::Number(count) => vec![b' '.into(); (count as usize).min(MAX_GAP)],
        Unpacked::String(gap) => vm.text(gap).units().take(MAX_GAP).collect(),
        _ => Vec::new(),
    };
    writer.write(vm, call.argument(0))
}

/// What `stringify` gives with no options.
pub fn text_of(vm: &mut Machine, value: Value) -> Result<Value> {
    Writer::default().write(vm, value)
}

fn unwrap_number_or_string(vm: &mut Machine, value: Value) -> Result<Value> {
    match value.as_object().map(|object| vm.kind(object)) {
        Some(Kind::NumberObject) => vm.to_number(value).map(Value::from),
        Some(Kind::StringObject) => vm.to_string(value).map(Value::from),
        _ => Ok(value),
    }
}

fn allowed_keys(vm: &mut Machine, list: Value) -> Result<Vec<Key>> {
    let (list, names) = (Sequence::of(vm, list)?, vm.new_array(&[]));
    for index in 0..list.length {
        vm.scope(|vm| {
            let item = list.get(vm, index)?;
            let is_wrapper =
                [Kind::NumberObject, Kind::StringObject].iter().any(|&kind| vm.of_kind(item, kind).is_some());
            if item.is_string() || item.is_number() || is_wrapper {
                let name = vm.to_string(item)?;
                vm.dense_push(names, name.into());
            }
            Ok(())
        })?;
    }
    let mut seen = FxHashSet::default();
    let names = (0..vm.array_length(names)).filter_map(|index| vm.dense_get(names, index).as_string());
    Ok(names.map(|name| vm.string_key(name)).filter(|&key| seen.insert(key)).collect())
}

impl Writer {
    fn write(mut self, vm: &mut Machine, value: Value) -> Result<Value> {
        let holder =
            if self.replacer.is_some() { root_holder(vm, value) } else { Intrinsic::Global.object() };
        let Some(value) = self.resolve(vm, holder, vm.names.empty, value)? else {
            return Ok(Value::UNDEFINED);
        };
        self.value(vm, value)?;
        self.text.finish(vm).map(Value::from)
    }

    /// What stands for the value of a property, unless it is to be left out. Only a replacer sees the holder.
    #[inline]
    fn resolve(&self, vm: &mut Machine, holder: Object, key: Key, mut value: Value) -> Result<Option<Value>> {
        if value.is_object() || value.as_bigint().is_some() {
            let method = vm.get_value(value, vm.names.to_json)?;
            if vm.is_callable(method) {
                value = vm.call(method, value, &[vm.key_value(key)])?;
            }
        }
        if let Some(replacer) = self.replacer {
            value = vm.call(replacer, holder.into(), &[vm.key_value(key), value])?;
        }
        Ok(match value.unpack() {
            Unpacked::Undefined | Unpacked::Symbol(_) => None,
            Unpacked::Object(object) => match vm.kind(object) {
                Kind::Function | Kind::CallableProxy => None,
                Kind::BooleanObject | Kind::BigIntObject => Some(vm.field(object, 0)),
                _ => Some(unwrap_number_or_string(vm, value)?),
            },
            _ => Some(value),
        })
    }

    fn value(&mut self, vm: &mut Machine, value: Value) -> Result<()> {
        match value.unpack() {
            Unpacked::Boolean(truth) => self.ascii(if truth { b"true" } else { b"false" }),
            Unpacked::Number(number) if f64::from(number as i32) == number => {
                self.ascii(itoa::Buffer::new().format(number as i32).as_bytes())
            }
            Unpacked::Number(number) if number.is_finite() => {
                self.ascii(ryu_js::Buffer::new().format(number).as_bytes())
            }
            Unpacked::String(string) => self.quote(vm.text(string)),
            Unpacked::BigInt(_) => return Err(vm.type_error("Do not know how to serialize a BigInt")),
            Unpacked::Object(object) => self.container(vm, object)?,
            _ => self.ascii(b"null"),
        }
        string::check_length(vm, self.text.len() as f64)
    }

    #[inline]
    fn ascii(&mut self, text: &[u8]) {
        self.text.push_text(Text::Latin1(text));
    }

    fn container(&mut self, vm: &mut Machine, object: Object) -> Result<()> {
        vm.check_stack()?;
        let deep = (self.open.len() >= SHALLOW).then(|| vm.hash(object.into()));
        let may_be_deep = deep.is_some_and(|hash| !self.deep.insert(hash));
        let suspects = &self.open[..if may_be_deep { self.open.len() } else { self.open.len().min(SHALLOW) }];
        if suspects.iter().any(|&outer| vm.same(outer, object)) {
            return Err(vm.type_error("Converting circular structure to JSON"));
        }
        let is_array = vm.is_array(object.into())?;
        self.ascii(if is_array { b"[" } else { b"{" });
        let start = self.text.len();
        self.open.push(object);
        if is_array {
            let items = Sequence::of(vm, object.into())?;
            for index in 0..items.length {
                vm.scope(|vm| {
                    let element = items.get(vm, index)?;
                    let element = self.resolve(vm, object, vm.index_key(index), element)?;
                    self.begin_item(start);
                    self.value(vm, element.unwrap_or(Value::NULL))
                })?;
            }
        } else if let Some(class) = vm.record_class(object).filter(|_| self.allowed.is_none()) {
            // The class keeps the keys alive.
            vm.handle(Tagged::cell(class.0));
            for (slot, key) in (0..).zip(vm.record_keys(class).collect::<SmallVec<[Key; 16]>>()) {
                vm.scope(|vm| {
                    let value = match vm.class_of(object) == class {
                        true => vm.handle(vm.space.slot(vm.cell(object), slot)),
                        false => vm.get(object, key)?,
                    };
                    self.property(vm, object, key, value, start)
                })?;
            }
        } else {
            for key in self.allowed.clone().map_or_else(|| vm.enumerable_keys(object), Ok)? {
                vm.scope(|vm| {
                    vm.get(object, key).and_then(|value| self.property(vm, object, key, value, start))
                })?;
            }
        }
        self.open.pop();
        if self.text.len() > start {
            self.new_line();
        }
        self.ascii(if is_array { b"]" } else { b"}" });
        Ok(())
    }

    fn property(
        &mut self,
        vm: &mut Machine,
        holder: Object,
        key: Key,
        value: Value,
        start: usize,
    ) -> Result<()> {
        let Some(value) = self.resolve(vm, holder, key, value)? else { return Ok(()) };
        self.begin_item(start);
        self.value(vm, vm.key_value(key))?;
        self.ascii(if self.gap.is_empty() { b":" } else { b": " });
        self.value(vm, value)
    }

    /// For a container whose items began at `start`.
    fn begin_item(&mut self, start: usize) {
        if self.text.len() > start {
            self.ascii(b",");
        }
        self.new_line();
    }

    fn new_line(&mut self) {
        if !self.gap.is_empty() {
            self.ascii(b"\n");
            self.open.iter().for_each(|_| self.text.push_text(Text::Utf16(&self.gap)));
        }
    }

    fn quote(&mut self, mut text: Text) {
        let is_special = |unit: u16| matches!(unit, 0..0x20 | 0x22 | 0x5c) || is_surrogate(unit.into());
        self.ascii(b"\"");
        while let Some(index) = match text {
            Text::Latin1(bytes) => bytes.iter().position(|&byte| is_special(byte.into())),
            Text::Utf16(units) => units.iter().position(|&unit| is_special(unit)),
        } {
            let end = index + width_at(text, index);
            self.text.push_text(text.slice(0..index));
            match text.unit(index) {
                _ if end > index + 1 => self.text.push_text(text.slice(index..end)),
                0x08 => self.ascii(b"\\b"),
                0x09 => self.ascii(b"\\t"),
                0x0a => self.ascii(b"\\n"),
                0x0c => self.ascii(b"\\f"),
                0x0d => self.ascii(b"\\r"),
                0x22 => self.ascii(b"\\\""),
                0x5c => self.ascii(b"\\\\"),
                unit => self.ascii(format!("\\u{unit:04x}").as_bytes()),
            }
            text = text.slice(end..text.len());
        }
        self.text.push_text(text);
        self.ascii(b"\"");
    }
}
