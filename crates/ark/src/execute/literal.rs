//! Literals: objects, arrays, big integers, regular expressions and templates.

use super::Activation;
use crate::decode::{Literal, MethodId};
use crate::layout::class::DICTIONARY;
use crate::layout::{SLOT, object};
use crate::library;
use crate::object::SPARE_SLOTS;
use crate::prelude::*;
use crate::value::Cell;
use std::rc::Rc;

/// The letters of the bits in the flags of `createregexpwithliteral`, from the lowest.
const REGEXP_FLAGS: &str = "gimsuyd";

/// An object literal's buffer, decoded. The keys live as long as the machine.
pub(super) struct ObjectPattern {
    /// It has room for all the named properties.
    root: Class,
    properties: Vec<(Key, Member)>,
    /// An object to copy, unless each has a class or elements of its own. Its methods are null.
    model: Option<Cell>,
}

#[derive(Clone, Copy)]
enum Member {
    /// It does not move.
    Constant(Tagged),
    Method(MethodId, u16),
}

impl Machine {
    pub(super) fn with_literals<T>(
        &self,
        method: MethodId,
        id: u16,
        work: impl FnOnce(&[Literal]) -> Result<T>,
    ) -> Result<T> {
        work(&self.file.literals_operand(method, id).map_err(|error| self.unreadable(error))?)
    }

    fn object_pattern(&self, mut literals: &[Literal]) -> Result<ObjectPattern> {
        let mut properties = Vec::new();
        while let [key, value, rest @ ..] = literals {
            let key = self.primitive_key(*key)?;
            let member;
            (member, literals) = match (*value, rest) {
                (Literal::Method(method), [Literal::MethodLength(length), rest @ ..]) => {
                    (Member::Method(method, *length), rest)
                }
                _ => (Member::Constant(self.raw(self.primitive(*value)?)), rest),
            };
            if let Member::Constant(value) = member {
                self.keep(value);
            }
            self.keep(key.as_index().map_or_else(|| Tagged::cell(key.name()), |_| Tagged::HOLE));
            properties.push((key, member));
        }
        let named = properties.iter().filter(|(key, _)| key.as_index().is_none()).count() as u32;
        let capacity = if named == 0 { SPARE_SLOTS } else { named.min(object::MAX_SLOTS) };
        let root = self.space.root_class(
            Kind::Ordinary,
            self.cell(Intrinsic::ObjectPrototype.object()),
            0,
            Some(capacity),
        );
        self.keep(Tagged::cell(root.0));
        let mut pattern = ObjectPattern { root, properties, model: None };
        let model = self.build(&pattern);
        let is_simple = named as usize == pattern.properties.len() && named <= capacity;
        if is_simple && !self.space.has_flag(self.class_of(model), DICTIONARY) {
            pattern.model = Some(self.new_cell(self.raw(model.into())));
        }
        Ok(pattern)
    }

    fn build(&self, pattern: &ObjectPattern) -> Object {
        if let Some(model) = pattern.model {
            let model = self.cell_value(model).reference();
            let class = self.space.class_of(model);
            let copy = self.space.new_object(class);
            let slots = self.space.bytes(model, object::FIELDS, SLOT * self.space.slot_count(class));
            self.space.initialize_bytes(copy, object::FIELDS, slots);
            return self.hold(copy);
        }
        let object = self.hold(self.space.new_object(pattern.root));
        for &(key, member) in &pattern.properties {
            let value = if let Member::Constant(value) = member { self.handle(value) } else { Value::NULL };
            self.define_value(object, key, value, Attributes::ALL);
        }
        object
    }

    pub(super) fn object_literal(&self, frame: &Activation, id: u16) -> Result<Object> {
        let offset = self.offset_of(frame.method, id)?;
        let known = self.definitions.objects.borrow().get(&offset).cloned();
        let pattern = match known {
            Some(pattern) => pattern,
            None => {
                let pattern =
                    Rc::new(self.with_literals(frame.method, id, |literals| self.object_pattern(literals))?);
                self.definitions.objects.borrow_mut().entry(offset).or_insert(pattern).clone()
            }
        };
        let object = self.build(&pattern);
        for &(key, member) in &pattern.properties {
            if let Member::Method(method, length) = member {
                let function = self.new_method(method, length, frame.environment, Some(object));
                self.define_value(object, key, function.into(), Attributes::ALL);
            }
        }
        Ok(object)
    }

    pub(super) fn array_literal(&self, method: MethodId, id: u16) -> Result<Object> {
        let offset = self.offset_of(method, id)?;
        let known = self.definitions.arrays.borrow().get(&offset).copied();
        let cell = match known {
            Some(cell) => cell,
            None => {
                let values: Vec<Value> = self.with_literals(method, id, |literals| {
                    literals.iter().map(|&literal| self.primitive(literal)).collect()
                })?;
                let cell = self.new_cell(self.raw(self.list_of(&values).into()));
                *self.definitions.arrays.borrow_mut().entry(offset).or_insert(cell)
            }
        };
        let model = self.cell_value(cell).reference();
        let length = self.space.length(model);
        Ok(self.array_from_list(self.space.resized_list(model, length), length))
    }

    pub(super) fn bigint_literal(&mut self, method: MethodId, id: u16) -> Result<Value> {
        let offset = self.offset_of(method, id)?;
        if let Some(&cell) = self.definitions.bigints.borrow().get(&offset) {
            return Ok(self.handle(self.cell_value(cell)));
        }
        let value = self.to_bigint(self.handle(self.constant(method, id)?))?.into();
        self.definitions.bigints.borrow_mut().insert(offset, self.new_cell(self.raw(value)));
        Ok(value)
    }

    pub(super) fn regexp_literal(&mut self, method: MethodId, id: u16, bits: u32) -> Result<Value> {
        let flags: String = (0..)
            .zip(REGEXP_FLAGS.chars())
            .filter(|(bit, _)| bits >> bit & 1 != 0)
            .map(|(_, flag)| flag)
            .collect();
        let arguments = [self.handle(self.constant(method, id)?), self.string(&flags).into()];
        self.construct(Intrinsic::RegExp.object(), &arguments).map(Value::from)
    }

    /// `parts` is `[raw, cooked]`, of which a site keeps the first that it is given.
    pub(super) fn template_object(&mut self, site: (MethodId, u32), parts: Value) -> Result<Value> {
        if let Some(&cell) = self.definitions.templates.get(&site) {
            return Ok(self.handle(self.cell_value(cell)));
        }
        let (raw, cooked) = (self.get_value(parts, Key::index(0))?, self.get_value(parts, Key::index(1))?);
        self.define(self.operand(cooked)?, self.names.raw, &Descriptor::data(raw, Attributes::NONE))?;
        for strings in [raw, cooked] {
            self.set_integrity(self.operand(strings)?, Integrity::Frozen)?;
        }
        let cell = self.new_cell(self.raw(cooked));
        self.definitions.templates.insert(site, cell);
        Ok(cooked)
    }

    /// `{...rest} = source`. Where no key is excluded, the compiler gives one that is undefined.
    pub(super) fn rest_object(&mut self, source: Value, excluded: &[Value]) -> Result<Value> {
        let excluded = excluded.iter().filter(|key| !key.is_undefined());
        let (keys, rest) =
            (excluded.map(|&key| self.to_key(key)).collect::<Result<Vec<_>>>()?, self.new_object());
        self.copy_data_properties(rest, source, &keys).map(|()| rest.into())
    }

    /// Puts the values of `iterable` in an array from `start` on, and gives the index after them.
    pub(super) fn spread_into(&mut self, array: Value, start: Value, iterable: Value) -> Result<Value> {
        let (array, mut index) = (self.operand(array)?, self.to_length(start)?);
        if self.dense_length(array).map(u64::from) == Some(index) && self.append_plain(array, iterable) {
            return Ok(self.array_length(array).into());
        }
        self.iterate(iterable, |vm, item| {
            index += 1;
            library::create_element(vm, array, index - 1, item)
        })?;
        Ok(index.into())
    }

    /// `{ __proto__: prototype }`.
    pub(super) fn set_literal_prototype(&mut self, object: Value, prototype: Value) -> Result<()> {
        if prototype.is_object() || prototype.is_null() {
            self.try_set_prototype(self.operand(object)?, prototype.as_object())?;
        }
        Ok(())
    }
}
