//! Describing, defining and deleting own properties.

use super::Own;
use crate::layout::accessor;
use crate::layout::class::NOT_EXTENSIBLE;
use crate::prelude::*;

impl Machine {
    fn property_of(&self, Own { value, attributes }: Own) -> Property {
        let content = if attributes.is_accessor() {
            let [getter, setter] = [accessor::GETTER, accessor::SETTER]
                .map(|index| self.handle(self.space.element(value.reference(), index)));
            Content::Accessor { getter, setter }
        } else {
            Content::Data(self.handle(value))
        };
        Property { attributes: attributes.visible(), content }
    }

    fn own_of(&self, Property { attributes, content }: Property) -> Own {
        match content {
            Content::Data(value) => Own { value: self.raw(value), attributes },
            Content::Accessor { getter, setter } => Own {
                value: Tagged::cell(self.space.list_of([self.raw(getter), self.raw(setter)])),
                attributes: attributes.without(Attributes::WRITABLE) | Attributes::ACCESSOR,
            },
        }
    }

    pub fn own_property(&mut self, object: Object, key: Key) -> Result<Option<Property>> {
        match self.kind(object) {
            Kind::Proxy | Kind::CallableProxy => self.proxy_own_property(object, key),
            Kind::Namespace => {
                let attributes =
                    (Attributes::WRITABLE | Attributes::ENUMERABLE).when(!self.is_symbol_key(key));
                Ok(self
                    .module_export(object, key)?
                    .map(|value| Property { attributes, content: Content::Data(value) }))
            }
            _ => Ok(self.find_own(self.cell(object), key).map(|own| self.property_of(own))),
        }
    }

    /// Adds or replaces a property of an ordinary object, with no checks.
    #[inline]
    pub fn define_value(&self, object: Object, key: Key, value: Value, attributes: Attributes) {
        self.put_own(self.cell(object), key, Own { value: self.raw(value), attributes });
    }

    /// The same for an accessor. A missing function is undefined.
    pub fn define_accessor(
        &self,
        object: Object,
        key: Key,
        getter: Value,
        setter: Value,
        attributes: Attributes,
    ) {
        let own = self.own_of(Property { attributes, content: Content::Accessor { getter, setter } });
        self.put_own(self.cell(object), key, own);
    }

    pub fn try_define(&mut self, object: Object, key: Key, descriptor: &Descriptor) -> Result<bool> {
        let kind = self.kind(object);
        if kind.is_proxy() {
            return self.proxy_define(object, key, descriptor);
        }
        if kind == Kind::Array && key == self.names.length {
            return self.define_length(object, descriptor);
        }
        let is_typed = kind == Kind::TypedArray && self.is_numeric_key(key);
        let Some(current) = self.own_property(object, key)? else {
            let is_open = !is_typed && !kind.intercepts();
            return Ok(is_open && self.add_own(self.cell(object), key, self.own_of(descriptor.over(None))));
        };
        let next = descriptor.over(Some(current));
        match (current.content, next.content) {
            _ if !self.is_compatible(descriptor, current) => return Ok(false),
            (Content::Data(old), Content::Data(new)) if next.attributes == current.attributes => {
                if self.same_value(old, new) || kind.intercepts() {
                    return Ok(self.same_value(old, new));
                }
                if is_typed {
                    return self.set_typed_element(object, key, new).map(|()| true);
                }
            }
            _ if is_typed || kind.intercepts() => return Ok(false),
            _ => {}
        }
        self.put_own(self.cell(object), key, self.own_of(next));
        Ok(true)
    }

    pub fn define(&mut self, object: Object, key: Key, descriptor: &Descriptor) -> Result<()> {
        if self.try_define(object, key, descriptor)? {
            return Ok(());
        }
        let name = self.key_text(key);
        Err(self.type_error(match self.kind(object) {
            kind if kind.is_proxy() => {
                format!("'defineProperty' on proxy: trap returned falsish for property '{name}'")
            }
            kind if kind.intercepts() || self.find_own(self.cell(object), key).is_some() => {
                format!("Cannot redefine property: {name}")
            }
            _ => format!("Cannot define property {name}, object is not extensible"),
        }))
    }

    #[inline]
    pub fn create_data_property(&mut self, object: Object, key: Key, value: Value) -> Result<()> {
        let (cell, class) = (self.cell(object), self.class_of(object));
        let kind = self.space.kind_of_class(class);
        let is_plain =
            (!kind.is_exotic() || kind == Kind::Array) && !self.space.has_flag(class, NOT_EXTENSIBLE);
        let own = Own { value: self.raw(value), attributes: Attributes::ALL };
        if is_plain && self.find_own(cell, key).is_none() && self.add_own(cell, key, own) {
            return Ok(());
        }
        self.define(object, key, &Descriptor::data(value, Attributes::ALL))
    }

    pub fn try_delete(&mut self, object: Object, key: Key) -> Result<bool> {
        let (cell, kind) = (self.cell(object), self.kind(object));
        if kind.intercepts() {
            return if kind.is_proxy() {
                self.proxy_delete(object, key)
            } else {
                Ok(!self.module_has(object, key)?)
            };
        }
        let Some(own) = self.find_own(cell, key) else { return Ok(true) };
        match key.as_index() {
            _ if !own.attributes.is_configurable() => return Ok(false),
            Some(_) if kind == Kind::TypedArray => return Ok(false),
            Some(index) => self.remove_element(cell, index),
            None => {
                let slot = self.space.find(self.class_of(object), key.name());
                self.space
                    .delete_property(cell, slot.expect("implied properties are not configurable").index);
            }
        }
        Ok(true)
    }

    pub fn delete(&mut self, object: Object, key: Key) -> Result<()> {
        if self.try_delete(object, key)? {
            return Ok(());
        }
        let (name, object) = (self.key_text(key), self.describe(object.into()));
        Err(self.type_error(format_args!("Cannot delete property '{name}' of {object}")))
    }

    /// The slot of a private name, which any object can have, a proxy too.
    pub(crate) fn private_slot(&self, object: Object, name: Key) -> Option<u32> {
        self.space.find(self.class_of(object), name.name()).map(|slot| slot.index)
    }
}
