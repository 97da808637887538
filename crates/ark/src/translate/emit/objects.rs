//! Making objects, and their internal fields.

use super::{Emitter, alias};
use crate::layout::{self, Tagged, array, class, object};
use crate::space::{Class, Space};
use seaglass_heap::Ref;
use seaglass_ir::{Type, Value};

/// What code needs to know to make an object of a class, which someone else keeps alive.
#[derive(Clone, Copy)]
pub struct Template {
    pub class: Ref,
    descriptor: u32,
    size: u32,
}

impl Template {
    pub fn of(space: &Space, class: Class) -> Self {
        let (descriptor, size) = space.instance_layout(class);
        Self { class: class.0, descriptor: descriptor.0, size }
    }
}

impl Emitter<'_> {
    /// An object whose fields and slots are holes.
    pub fn new_object(&self, template: Template, elements: Option<Value>) -> Value {
        let elements = elements.unwrap_or_else(|| self.pinned(self.facts.empty_elements));
        let object = self.allocate(template.descriptor, template.size);
        self.store(alias::FIXED, object, 0, self.i32(template.descriptor));
        self.store(alias::CLASS, object, layout::CLASS, self.i32(template.class.0));
        self.write(alias::STORAGE, object, object::ELEMENTS, elements);
        object
    }

    pub fn new_array(&self, elements: Option<Value>, length: Value) -> Value {
        let array = self.new_object(self.facts.array, elements);
        self.store(alias::STORAGE, array, array::LENGTH, length);
        array
    }

    pub fn iterator_result(&self, value: Value, is_done: Value) -> Value {
        let result = self.new_object(self.facts.iterator_result, None);
        for (index, (key, value)) in (0..).zip(self.facts.result_keys.into_iter().zip([value, is_done])) {
            self.write(alias::property(key), result, object::field(index), value);
        }
        result
    }

    /// Whether a cell is an array with the class of a literal.
    pub fn is_plain_array(&self, cell: Value) -> Value {
        self.is(self.class_of(cell), self.facts.array.class.0)
    }

    /// Whether the species of a plain array is `Array`.
    pub fn is_species_plain(&self) -> Value {
        let constructor = self.untag(self.read_cell(self.i32(self.facts.array_constructor.0)));
        let prototype = self.prototype(self.i32(self.facts.array.class.0));
        let is_pristine = |object| self.has_flag(self.class_of(object), class::PRISTINE);
        self.and(is_pristine(constructor), is_pristine(prototype))
    }

    pub fn field(&self, object: Value, index: u32) -> Value {
        self.load(Type::Tagged, alias::FIELD, object, object::field(index))
    }

    pub fn set_field(&self, object: Value, index: u32, value: Value) {
        self.write(alias::FIELD, object, object::field(index), value);
    }

    pub fn int(&self, value: i32) -> Value {
        self.tagged(Tagged::int(value))
    }
}
