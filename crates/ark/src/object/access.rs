//! Reading and assigning properties.

use super::Own;
use crate::layout::class::{FIXED_LENGTH, LAZY, NOT_EXTENSIBLE, PRISTINE, WATCHED};
use crate::layout::{Elements, accessor, array, function, object};
use crate::prelude::*;
use crate::space::Slot;
use seaglass_heap::Ref;

/// An object that gains a computed key when it has this many properties is taken for a hash table.
const MAX_COMPUTED_PROPERTIES: u32 = 32;

/// Where a search along the prototypes ends.
pub(super) enum Found {
    At(Ref, Own),
    /// At an object that answers for itself.
    Intercepted(Ref),
    /// The key is a number, and no index of the typed array at which the search ends.
    Beyond(Ref),
    Nothing,
}

impl Machine {
    /// An own property of an object that does not [intercept](Kind::intercepts).
    #[inline]
    pub(super) fn find_own(&self, object: Ref, key: Key) -> Option<Own> {
        if let Some(index) = key.as_index() {
            return self.find_element(object, index);
        }
        let class = self.space.class_of(object);
        match self.space.find(class, key.name()) {
            Some(Slot { index, attributes }) => {
                Some(Own { value: self.space.slot(object, index), attributes })
            }
            None if self.is_implied(class, key) => self.find_implied(object, key),
            None => None,
        }
    }

    /// Whether objects of a class may have a property with this name that the class does not list.
    #[inline]
    pub(super) fn is_implied(&self, class: Class, key: Key) -> bool {
        if self.space.has_flag(class, LAZY) {
            return key == self.names.length || key == self.names.name || key == self.names.prototype;
        }
        key == self.names.length
            && matches!(self.space.kind_of_class(class), Kind::Array | Kind::StringObject)
    }

    fn find_implied(&self, object: Ref, key: Key) -> Option<Own> {
        let class = self.space.class_of(object);
        let (length, attributes) = match self.space.kind_of_class(class) {
            Kind::Array => (
                self.space.word(object, array::LENGTH),
                Attributes::WRITABLE.when(!self.space.has_flag(class, FIXED_LENGTH)),
            ),
            Kind::StringObject => (self.wrapped_length(object), Attributes::NONE),
            _ => {
                self.materialize(object);
                return self.find_own(object, key);
            }
        };
        Some(Own { value: Tagged::number(length.into()), attributes })
    }

    /// Whether a typed array would take this key for an index, and so not look at its prototypes.
    pub(super) fn is_numeric_key(&self, key: Key) -> bool {
        use crate::library::number::{from_text, to_text};
        if key.as_index().is_some() || self.is_symbol_key(key) {
            return key.as_index().is_some();
        }
        let text = self.space.text(key.name());
        text.units().next().is_some_and(|first| matches!(first as u8, b'0'..=b'9' | b'-' | b'I' | b'N'))
            && (text == Text::Latin1(b"-0") || text == Text::Latin1(to_text(from_text(text)).as_bytes()))
    }

    #[inline]
    pub(super) fn search(&self, mut object: Ref, key: Key) -> Found {
        while !object.is_null() {
            let kind = self.space.kind_of(object);
            if kind.intercepts() {
                return Found::Intercepted(object);
            }
            if let Some(own) = self.find_own(object, key) {
                return Found::At(object, own);
            }
            if kind == Kind::TypedArray && self.is_numeric_key(key) {
                return Found::Beyond(object);
            }
            object = self.space.prototype_of_class(self.space.class_of(object));
        }
        Found::Nothing
    }

    /// A data property along the prototypes, if it can be found without running anything.
    pub fn peek(&self, object: Object, key: Key) -> Option<Value> {
        match self.search(self.cell(object), key) {
            Found::At(_, own) if !own.attributes.is_accessor() => Some(self.handle(own.value)),
            _ => None,
        }
    }

    #[inline]
    pub fn get(&mut self, object: Object, key: Key) -> Result<Value> {
        self.get_from(self.cell(object), key, object.into())
    }

    #[inline]
    pub fn get_with(&mut self, object: Object, key: Key, receiver: Value) -> Result<Value> {
        self.get_from(self.cell(object), key, receiver)
    }

    fn get_from(&mut self, object: Ref, key: Key, receiver: Value) -> Result<Value> {
        match self.search(object, key) {
            Found::At(_, own) if !own.attributes.is_accessor() => Ok(self.handle(own.value)),
            Found::At(_, own) => {
                match self.handle(self.space.element(own.value.reference(), accessor::GETTER)) {
                    getter if getter.is_undefined() => Ok(Value::UNDEFINED),
                    getter => self.call(getter, receiver, &[]),
                }
            }
            Found::Intercepted(object) => match self.space.kind_of(object) {
                Kind::Namespace => {
                    Ok(self.module_export(self.hold(object), key)?.unwrap_or(Value::UNDEFINED))
                }
                _ => self.proxy_get(self.hold(object), key, receiver),
            },
            Found::Beyond(_) | Found::Nothing => Ok(Value::UNDEFINED),
        }
    }

    #[inline]
    pub fn get_index(&mut self, object: Object, index: u64) -> Result<Value> {
        self.get(object, self.index_key(index))
    }

    /// The object that has the methods of a primitive.
    fn prototype_of_primitive(&self, value: Value) -> Option<Object> {
        let intrinsic = match value.unpack() {
            Unpacked::Boolean(_) => Intrinsic::BooleanPrototype,
            Unpacked::Number(_) => Intrinsic::NumberPrototype,
            Unpacked::String(_) => Intrinsic::StringPrototype,
            Unpacked::Symbol(_) => Intrinsic::SymbolPrototype,
            Unpacked::BigInt(_) => Intrinsic::BigIntPrototype,
            _ => return None,
        };
        Some(intrinsic.object())
    }

    fn own_of_string(&self, string: Str, key: Key) -> Option<Value> {
        let length = self.string_length(string);
        match key.as_index() {
            Some(index) if (index as usize) < length => {
                Some(self.unit_string(self.text(string).unit(index as usize)).into())
            }
            _ => (key == self.names.length).then(|| length.into()),
        }
    }

    /// `value[key]`, for any value.
    #[inline]
    pub fn get_value(&mut self, value: Value, key: Key) -> Result<Value> {
        if let Some(own) = value.as_string().and_then(|string| self.own_of_string(string, key)) {
            return Ok(own);
        }
        match value.as_object().or_else(|| self.prototype_of_primitive(value)) {
            Some(object) => self.get_with(object, key, value),
            None => Err(self.has_no_properties(value, Some(key), ["read", "reading"])),
        }
    }

    #[cold]
    fn has_no_properties(&self, value: Value, key: Option<Key>, [verb, doing]: [&str; 2]) -> Thrown {
        let detail = key.map(|key| format!(" ({doing} '{}')", self.key_text(key))).unwrap_or_default();
        self.type_error(format_args!("Cannot {verb} properties of {}{detail}", self.describe(value)))
    }

    pub fn get_by_value(&mut self, value: Value, key: Value) -> Result<Value> {
        if value.is_nullish() && key.is_object() {
            return Err(self.has_no_properties(value, None, ["read", "reading"]));
        }
        let key = self.to_key(key)?;
        self.get_value(value, key)
    }

    /// Nothing if the property is undefined or null.
    pub fn get_method(&mut self, value: Value, key: Key) -> Result<Option<Object>> {
        let method = self.get_value(value, key)?;
        (!method.is_nullish()).then(|| self.callable(method)).transpose()
    }

    pub fn has(&mut self, object: Object, key: Key) -> Result<bool> {
        match self.search(self.cell(object), key) {
            Found::At(..) => Ok(true),
            Found::Intercepted(object) if self.space.kind_of(object).is_proxy() => {
                self.proxy_has(self.hold(object), key)
            }
            Found::Intercepted(object) => self.module_has(self.hold(object), key),
            Found::Beyond(_) | Found::Nothing => Ok(false),
        }
    }

    pub fn has_own(&mut self, object: Object, key: Key) -> Result<bool> {
        match self.kind(object).intercepts() {
            true => Ok(self.own_property(object, key)?.is_some()),
            false => Ok(self.find_own(self.cell(object), key).is_some()),
        }
    }

    #[inline]
    pub fn set(&mut self, object: Object, key: Key, value: Value) -> Result<()> {
        self.set_value(object.into(), key, value)
    }

    #[inline]
    pub fn set_index(&mut self, object: Object, index: u64, value: Value) -> Result<()> {
        self.set(object, self.index_key(index), value)
    }

    /// `target[key] = value` in strict code, for any target.
    pub fn set_value(&mut self, target: Value, key: Key, value: Value) -> Result<()> {
        let Some(object) = target.as_object().or_else(|| self.prototype_of_primitive(target)) else {
            return Err(self.has_no_properties(target, Some(key), ["set", "setting"]));
        };
        let is_fixed = target.as_string().is_some_and(|string| self.own_of_string(string, key).is_some());
        if !is_fixed && self.try_set(object, key, value, target)? {
            return Ok(());
        }
        Err(self.refuse_assignment(object, key, target))
    }

    pub fn set_by_value(&mut self, target: Value, key: Value, value: Value) -> Result<()> {
        if target.is_nullish() && key.is_object() {
            return Err(self.has_no_properties(target, None, ["set", "setting"]));
        }
        let key = self.to_key(key)?;
        if let (Some(object), None) = (target.as_object(), key.as_index()) {
            let class = self.class_of(object);
            if self.space.slot_count(class) == MAX_COMPUTED_PROPERTIES
                && self.space.find(class, key.name()).is_none()
            {
                self.space.make_dictionary(self.cell(object));
            }
        }
        self.set_value(target, key, value)
    }

    #[cold]
    pub(crate) fn refuse_assignment(&self, object: Object, key: Key, receiver: Value) -> Thrown {
        let (name, target) = (self.key_text(key), self.describe(receiver));
        self.type_error(match self.search(self.cell(object), key) {
            Found::At(_, own) if own.attributes.is_accessor() => {
                format!("Cannot set property {name} of {target} which has only a getter")
            }
            Found::Intercepted(object) if self.space.kind_of(object).is_proxy() => {
                format!("'set' on proxy: trap returned falsish for property '{name}'")
            }
            Found::Nothing if receiver.is_object() => {
                format!("Cannot add property {name}, object is not extensible")
            }
            Found::Nothing => format!("Cannot create property '{name}' on {target}"),
            _ => format!("Cannot assign to read only property '{name}' of object '{target}'"),
        })
    }

    pub fn try_set(&mut self, object: Object, key: Key, value: Value, receiver: Value) -> Result<bool> {
        let cell = self.cell(object);
        let is_direct = self.raw(receiver) == Tagged::cell(cell);
        let kind = self.space.kind_of(cell);
        if kind == Kind::TypedArray && is_direct && self.is_numeric_key(key) {
            return self.set_typed_element(object, key, value).map(|()| true);
        }
        match self.search(cell, key) {
            Found::Intercepted(holder) if self.space.kind_of(holder).is_proxy() => {
                self.proxy_set(self.hold(holder), key, value, receiver)
            }
            Found::Intercepted(holder) => self.module_has(self.hold(holder), key).map(|_| false),
            Found::At(_, own) if own.attributes.is_accessor() => {
                match self.handle(self.space.element(own.value.reference(), accessor::SETTER)) {
                    setter if setter.is_undefined() => Ok(false),
                    setter => self.call(setter, receiver, &[value]).map(|_| true),
                }
            }
            Found::At(_, own) if !own.attributes.is_writable() => Ok(false),
            Found::Beyond(array) if self.raw(receiver) == Tagged::cell(array) => {
                self.set_typed_element(self.hold(array), key, value).map(|()| true)
            }
            Found::Beyond(_) => Ok(true),
            _ if !is_direct => self.set_on_receiver(receiver, key, value),
            Found::At(holder, _) if holder == cell && kind == Kind::Array && key == self.names.length => {
                match (value.as_int(), self.dense_length(object)) {
                    (Some(new @ 0..), Some(old)) if new as u32 <= old => {
                        self.dense_resize(object, new as u32);
                        Ok(true)
                    }
                    _ => self.try_define(
                        object,
                        key,
                        &Descriptor { value: Some(value), ..Descriptor::default() },
                    ),
                }
            }
            Found::At(holder, own) if holder == cell => {
                self.put_own(cell, key, Own { value: self.raw(value), ..own });
                Ok(true)
            }
            _ => Ok(self.add_own(cell, key, Own { value: self.raw(value), attributes: Attributes::ALL })),
        }
    }

    fn set_on_receiver(&mut self, receiver: Value, key: Key, value: Value) -> Result<bool> {
        let Some(receiver) = receiver.as_object() else { return Ok(false) };
        let descriptor = match self.own_property(receiver, key)? {
            Some(property) if !property.attributes.is_writable() => return Ok(false),
            Some(_) => Descriptor { value: Some(value), ..Descriptor::default() },
            None => Descriptor::data(value, Attributes::ALL),
        };
        self.try_define(receiver, key, &descriptor)
    }

    /// Adds a property that the object lacks, if it takes new ones.
    #[inline]
    pub(super) fn add_own(&self, object: Ref, key: Key, own: Own) -> bool {
        let class = self.space.class_of(object);
        if self.space.has_flag(class, NOT_EXTENSIBLE) {
            return false;
        }
        match key.as_index() {
            Some(index)
                if self.space.has_flag(class, FIXED_LENGTH)
                    && index >= self.space.word(object, array::LENGTH) =>
            {
                return false;
            }
            Some(index) => self.put_element(object, index, own),
            None => self.add_named(object, key, own),
        }
        true
    }

    #[inline]
    fn add_named(&self, object: Ref, key: Key, own: Own) {
        self.materialize(object);
        self.space.add_property(object, key.name(), own.value, own.attributes);
    }

    /// Adds or replaces a property, with no questions asked.
    pub(super) fn put_own(&self, object: Ref, key: Key, own: Own) {
        if let Some(index) = key.as_index() {
            return self.put_element(object, index, own);
        }
        self.materialize(object);
        let class = self.space.class_of(object);
        let Some(slot) = self.space.find(class, key.name()) else { return self.add_named(object, key, own) };
        let notes = Attributes::CHANGING | Attributes::ASSUMED;
        if slot.attributes.without(notes) != own.attributes.without(notes) {
            self.space.change_attributes(object, key.name(), own.attributes.without(notes));
        } else if self.space.has_flag(class, WATCHED) {
            self.before_overwriting(object, slot);
        }
        if key == self.names.prototype && self.space.kind_of_class(class) == Kind::Function {
            self.space.initialize_reference(object, function::INSTANCE_CLASS, Ref::NULL);
            self.space.initialize_reference(object, function::INSTANCE_PROTOTYPE, Ref::NULL);
        }
        self.space.set_slot(object, slot.index, own.value);
    }

    /// A variable that is declared first and assigned once may still be taken for a constant.
    fn before_overwriting(&self, watched: Ref, slot: Slot) {
        let class = self.space.class_of(watched);
        let is_assumed = slot.attributes.has(Attributes::ASSUMED);
        self.space.change_flags(class, 0, PRISTINE);
        if slot.attributes.is_accessor() || is_assumed && !slot.attributes.has(Attributes::CHANGING) {
            self.space.break_validity(class);
        }
        if is_assumed || self.space.slot(watched, slot.index) != Tagged::UNDEFINED {
            self.space.note(class, slot, Attributes::CHANGING);
        }
    }

    /// Whether no prototype of objects of this class has an indexed property, or may claim to.
    #[inline]
    pub(super) fn are_holes_absent(&self, class: Class) -> bool {
        let mut prototype = self.space.prototype_of_class(class);
        while !prototype.is_null() {
            let class = self.space.class_of(prototype);
            let kind = self.space.kind_of_class(class);
            debug_assert!(self.space.elements_of_class(class) >= Elements::Sparse);
            let is_odd = kind.is_exotic()
                && kind != Kind::Array
                && (kind != Kind::StringObject || self.wrapped_length(prototype) != 0);
            if is_odd || self.space.sparse_count(self.space.reference(prototype, object::ELEMENTS)) != 0 {
                return false;
            }
            prototype = self.space.prototype_of_class(class);
        }
        true
    }
}
