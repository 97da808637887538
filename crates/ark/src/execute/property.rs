//! The instructions that define and delete the members of literals and classes.

use crate::layout::class::CLASS_PART;
use crate::prelude::*;

impl Machine {
    fn is_class_part(&self, object: Object) -> bool {
        self.space.has_flag(self.class_of(object), CLASS_PART)
    }

    /// Names a function after its key, unless it is a class with a static member of that name.
    pub(super) fn name_function(&mut self, function: Value, prefix: &str, key: Key) -> Result<()> {
        let Some(function) = function.as_object().filter(|&function| self.kind(function) == Kind::Function)
        else {
            return Ok(());
        };
        let own = self.own_property(function, self.names.name)?;
        if own.is_some_and(|own| own.attributes.is_writable() || !matches!(own.content, Content::Data(_))) {
            return Ok(());
        }
        let name = match self.key_value(key).unpack() {
            Unpacked::String(name) => name,
            Unpacked::Symbol(symbol) => match self.symbol_description(symbol) {
                Some(description) => {
                    self.concat(self.concat(self.string("["), description)?, self.string("]"))?
                }
                None => self.empty_string(),
            },
            _ => self.empty_string(),
        };
        let name = self.concat(self.string(prefix), name)?.into();
        self.try_define(function, self.names.name, &Descriptor::data(name, Attributes::CONFIGURABLE))
            .map(drop)
    }

    pub(super) fn set_own(&mut self, object: Value, key: Value, value: Value, sets_name: bool) -> Result<()> {
        let (object, key) = (self.operand(object)?, self.to_key(key)?);
        if sets_name {
            self.name_function(value, "", key)?;
        }
        if key == self.names.length && self.kind(object) == Kind::Array {
            self.set(object, key, value)
        } else if self.is_class_part(object) {
            self.define(object, key, &Descriptor::data(value, Attributes::HIDDEN))
        } else {
            self.create_data_property(object, key, value)
        }
    }

    pub(super) fn define_field(&mut self, object: Value, key: Value, value: Value) -> Result<()> {
        let (object, key) = (self.operand(object)?, self.to_key(key)?);
        self.create_data_property(object, key, value)
    }

    /// One of the functions is undefined, and leaves what the property has. Only a computed key names them.
    pub(super) fn define_literal_accessor(
        &mut self,
        object: Value,
        key: Value,
        functions: [Value; 2],
        is_computed: Value,
    ) -> Result<()> {
        let (object, key) = (self.operand(object)?, self.to_key(key)?);
        if self.to_boolean(is_computed) {
            self.name_function(functions[0], "get ", key)?;
            self.name_function(functions[1], "set ", key)?;
        }
        let [getter, setter] = functions.map(|function| self.is_callable(function).then_some(function));
        let (enumerable, configurable) = (Some(!self.is_class_part(object)), Some(true));
        self.define(
            object,
            key,
            &Descriptor { getter, setter, enumerable, configurable, ..Descriptor::default() },
        )
    }

    pub(super) fn delete_by_value(&mut self, object: Value, key: Value) -> Result<()> {
        let (object, key) = (self.to_object(object)?, self.to_key(key)?);
        self.delete(object, key)
    }
}
