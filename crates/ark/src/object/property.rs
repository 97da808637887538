//! Properties as the language describes them.

use crate::prelude::*;
use std::ops::BitOr;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Attributes(pub(crate) u8);

impl Attributes {
    pub const NONE: Self = Self(0);
    pub const WRITABLE: Self = Self(1);
    pub const ENUMERABLE: Self = Self(2);
    pub const CONFIGURABLE: Self = Self(4);
    pub const HIDDEN: Self = Self(1 | 4);
    pub const ALL: Self = Self(1 | 2 | 4);

    /// The others are the machine's own.
    pub(crate) const ACCESSOR: Self = Self(8);
    /// The key is a private name of a class.
    pub(crate) const PRIVATE: Self = Self(16);
    /// Of a watched object: the value has changed, so code may not take it for a constant.
    pub(crate) const CHANGING: Self = Self(32);
    /// Of a watched object: code has taken the value for a constant.
    pub(crate) const ASSUMED: Self = Self(64);

    #[inline]
    pub(crate) fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Those that a program can see.
    pub(crate) fn visible(self) -> Self {
        Self(self.0 & Self::ALL.0)
    }

    pub(crate) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    #[inline]
    pub fn is_writable(self) -> bool {
        self.has(Self::WRITABLE)
    }

    #[inline]
    pub fn is_enumerable(self) -> bool {
        self.has(Self::ENUMERABLE)
    }

    #[inline]
    pub fn is_configurable(self) -> bool {
        self.has(Self::CONFIGURABLE)
    }

    #[inline]
    pub fn is_accessor(self) -> bool {
        self.has(Self::ACCESSOR)
    }

    pub(crate) fn is_private(self) -> bool {
        self.has(Self::PRIVATE)
    }
}

impl BitOr for Attributes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Property {
    pub attributes: Attributes,
    pub content: Content,
}

#[derive(Clone, Copy, Debug)]
pub enum Content {
    Data(Value),
    /// A missing function is undefined.
    Accessor {
        getter: Value,
        setter: Value,
    },
}

/// What a definition says of a property. The rest stays as it is.
#[derive(Clone, Copy, Default, Debug)]
pub struct Descriptor {
    pub value: Option<Value>,
    pub getter: Option<Value>,
    pub setter: Option<Value>,
    pub writable: Option<bool>,
    pub enumerable: Option<bool>,
    pub configurable: Option<bool>,
}

impl Descriptor {
    pub fn data(value: Value, attributes: Attributes) -> Self {
        Property { attributes, content: Content::Data(value) }.into()
    }

    pub fn is_accessor(&self) -> bool {
        self.getter.is_some() || self.setter.is_some()
    }

    pub fn is_data(&self) -> bool {
        self.value.is_some() || self.writable.is_some()
    }

    /// The property that results from applying this to `current`, or to nothing.
    pub(crate) fn over(&self, current: Option<Property>) -> Property {
        let old = current.map_or(Attributes::NONE, |property| property.attributes);
        let pick = |stated: Option<bool>, which: Attributes| which.when(stated.unwrap_or(old.has(which)));
        let attributes =
            pick(self.enumerable, Attributes::ENUMERABLE) | pick(self.configurable, Attributes::CONFIGURABLE);
        let (value, getter, setter, was_accessor) = match current.map(|property| property.content) {
            Some(Content::Accessor { getter, setter }) => (Value::UNDEFINED, getter, setter, true),
            Some(Content::Data(value)) => (value, Value::UNDEFINED, Value::UNDEFINED, false),
            None => (Value::UNDEFINED, Value::UNDEFINED, Value::UNDEFINED, false),
        };
        if self.is_accessor() || was_accessor && !self.is_data() {
            let (getter, setter) = (self.getter.unwrap_or(getter), self.setter.unwrap_or(setter));
            return Property { attributes, content: Content::Accessor { getter, setter } };
        }
        let attributes = attributes | pick(self.writable, Attributes::WRITABLE);
        Property { attributes, content: Content::Data(self.value.unwrap_or(value)) }
    }
}

impl From<Property> for Descriptor {
    fn from(Property { attributes, content }: Property) -> Self {
        let (enumerable, configurable) =
            (Some(attributes.is_enumerable()), Some(attributes.is_configurable()));
        let rest = Descriptor { enumerable, configurable, ..Descriptor::default() };
        match content {
            Content::Data(value) => {
                Self { value: Some(value), writable: Some(attributes.is_writable()), ..rest }
            }
            Content::Accessor { getter, setter } => {
                Self { getter: Some(getter), setter: Some(setter), ..rest }
            }
        }
    }
}

impl Machine {
    /// Whether `descriptor` may be applied to a property that exists.
    pub(crate) fn is_compatible(&self, descriptor: &Descriptor, current: Property) -> bool {
        let keeps = |stated: Option<Value>, old| stated.is_none_or(|new| self.same_value(new, old));
        let attributes = current.attributes;
        attributes.is_configurable()
            || descriptor.configurable != Some(true)
                && descriptor.enumerable.is_none_or(|enumerable| enumerable == attributes.is_enumerable())
                && match current.content {
                    Content::Accessor { getter, setter } => {
                        !descriptor.is_data()
                            && keeps(descriptor.getter, getter)
                            && keeps(descriptor.setter, setter)
                    }
                    Content::Data(_) if descriptor.is_accessor() => false,
                    Content::Data(_) if attributes.is_writable() => true,
                    Content::Data(value) => {
                        descriptor.writable != Some(true) && keeps(descriptor.value, value)
                    }
                }
    }

    pub fn to_descriptor(&mut self, value: Value) -> Result<Descriptor> {
        let Some(object) = value.as_object() else {
            return Err(self.type_error(format_args!(
                "Property description must be an object: {}",
                self.describe(value)
            )));
        };
        let Names { enumerable, configurable, value, writable, get, set, .. } = self.names;
        let mut fields = [None; 6];
        for (field, key) in fields.iter_mut().zip([enumerable, configurable, value, writable, get, set]) {
            if self.has(object, key)? {
                let found = self.get(object, key)?;
                if [get, set].contains(&key) && !found.is_undefined() && !self.is_callable(found) {
                    let which = if key == get { "Getter" } else { "Setter" };
                    return Err(
                        self.type_error(format_args!("{which} must be a function: {}", self.describe(found)))
                    );
                }
                *field = Some(found);
            }
        }
        let [enumerable, configurable, value, writable, getter, setter] = fields;
        let [enumerable, configurable, writable] =
            [enumerable, configurable, writable].map(|flag| flag.map(|flag| self.to_boolean(flag)));
        let descriptor = Descriptor { value, getter, setter, writable, enumerable, configurable };
        if descriptor.is_accessor() && descriptor.is_data() {
            return Err(self.type_error(
                "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute",
            ));
        }
        Ok(descriptor)
    }

    pub fn from_descriptor(&self, descriptor: &Descriptor) -> Object {
        let (object, names) = (self.new_object(), &self.names);
        let fields = [
            (names.value, descriptor.value),
            (names.writable, descriptor.writable.map(Value::from)),
            (names.get, descriptor.getter),
            (names.set, descriptor.setter),
            (names.enumerable, descriptor.enumerable.map(Value::from)),
            (names.configurable, descriptor.configurable.map(Value::from)),
        ];
        for (key, value) in fields {
            value.into_iter().for_each(|value| self.define_value(object, key, value, Attributes::ALL));
        }
        object
    }
}
