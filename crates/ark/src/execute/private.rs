//! Private names. A lexical slot holds the symbol of a private field, or a private method or accessor itself.

use super::Activation;
use super::class::Member;
use crate::decode::Literal;
use crate::layout::class::CLASS_PART;
use crate::layout::{environment, function, symbol};
use crate::prelude::*;
use seaglass_heap::Ref;

impl Machine {
    /// Fills the environment from its first hole: the fields, the functions, and a brand if any of those is
    /// not static.
    pub(super) fn create_private_names(&mut self, frame: &Activation, fields: u32, id: u16) -> Result<()> {
        let variables = frame.environment.as_list().map_or(&[][..], |list| self.list_elements(list));
        let variables = variables.get(environment::VARIABLES as usize..).unwrap_or_default();
        let start = variables.iter().take_while(|variable| !variable.is_hole()).count() as u32;
        let (prototype, constructor) = self.homes(variables);
        let new_name = || self.handle(Tagged::cell(self.symbol_cell(Ref::NULL, symbol::PRIVATE)));
        let mut values: Vec<Value> = (0..fields).map(|_| new_name()).collect();
        self.with_literals(frame.method, id, |mut literals| {
            let on_prototype =
                if let Some(&Literal::Integer(count)) = literals.last() { count as usize } else { 0 };
            while let Some((Member { method, length, .. }, rest)) = Member::split(literals) {
                let home =
                    if values.len() - (fields as usize) < on_prototype { prototype } else { constructor };
                values.push(self.new_method(method, length, frame.environment, home).into());
                literals = rest;
            }
            values.extend((on_prototype != 0).then(new_name));
            Ok(())
        })?;
        (start..)
            .zip(values)
            .try_for_each(|(slot, value)| self.set_lexical(frame.environment, 0, slot, value))
    }

    /// No operand names the class, but its scope holds it, or the initializer of its instances, or both.
    fn homes(&self, variables: &[Tagged]) -> (Option<Object>, Option<Object>) {
        let functions = variables.iter().filter_map(|&variable| self.space.as_function(variable));
        let mut homes = functions
            .filter_map(|function| self.hold_unless_null(self.space.reference(function, function::HOME)));
        let prototype = homes.find(|&home| {
            self.space.has_flag(self.class_of(home), CLASS_PART) && !self.is_callable(home.into())
        });
        (prototype, prototype.and_then(|prototype| self.peek(prototype, self.names.constructor)?.as_object()))
    }

    fn private_key(&self, name: Value) -> Result<Key> {
        let is_private =
            |&name: &Symbol| self.space.word(self.cell(name), symbol::FLAGS) & symbol::PRIVATE != 0;
        let symbol = name
            .as_symbol()
            .filter(is_private)
            .ok_or_else(|| self.malformed("a slot holds no private name"))?;
        Ok(self.symbol_key(symbol))
    }

    /// The object and the slot of a private field.
    fn find_private(&self, object: Value, name: Value, verb: &str) -> Result<(Ref, u32)> {
        let key = self.private_key(name)?;
        let found =
            object.as_object().and_then(|object| Some((self.cell(object), self.private_slot(object, key)?)));
        found.ok_or_else(|| {
            self.type_error(format_args!(
                "Cannot {verb} a private member of an object whose class did not declare it"
            ))
        })
    }

    pub(super) fn define_private(&self, object: Value, name: Value, value: Value) -> Result<()> {
        let (object, key) = (self.operand(object)?, self.private_key(name)?);
        if self.private_slot(object, key).is_some() {
            return Err(self.type_error("Cannot initialize a private member twice on the same object"));
        }
        self.define_value(object, key, value, Attributes::PRIVATE | Attributes::WRITABLE);
        Ok(())
    }

    pub(super) fn get_private(&mut self, object: Value, name: Value) -> Result<Value> {
        if self.is_callable(name) {
            return self.call(name, object, &[]);
        }
        self.find_private(object, name, "read")
            .map(|(object, slot)| self.handle(self.space.slot(object, slot)))
    }

    pub(super) fn set_private(&mut self, object: Value, name: Value, value: Value) -> Result<()> {
        if self.is_callable(name) {
            return self.call(name, object, &[value]).map(drop);
        }
        self.find_private(object, name, "write")
            .map(|(object, slot)| self.space.set_slot(object, slot, self.raw(value)))
    }

    /// The brand of static methods is the class itself.
    pub(super) fn has_private(&self, object: Value, name: Value) -> Result<bool> {
        let fault = || {
            self.type_error(format_args!("Cannot use 'in' operator to search in {}", self.describe(object)))
        };
        let holder = object.as_object().ok_or_else(fault)?;
        Ok(if name.is_object() {
            self.same(name, holder)
        } else {
            self.private_slot(holder, self.private_key(name)?).is_some()
        })
    }
}
