//! Making objects, and reaching their internal fields.

use crate::layout::{function, object};
use crate::prelude::*;
use seaglass_heap::Ref;

/// The inline slots of an object that starts empty.
pub(crate) const SPARE_SLOTS: u32 = 4;

impl Machine {
    #[inline]
    pub fn class_of(&self, object: Object) -> Class {
        self.space.class_of(self.cell(object))
    }

    #[inline]
    pub fn kind(&self, object: Object) -> Kind {
        self.space.kind_of(self.cell(object))
    }

    #[inline]
    pub fn of_kind(&self, value: Value, kind: Kind) -> Option<Object> {
        value.as_object().filter(|&object| self.kind(object) == kind)
    }

    /// Whether its class lists any property.
    #[inline]
    pub fn has_own_names(&self, object: Object) -> bool {
        self.space.slot_count(self.class_of(object)) != 0
    }

    #[inline]
    fn field_offset(&self, object: Object, index: u32) -> u32 {
        debug_assert!(index < self.kind(object).fields());
        object::field(index)
    }

    #[inline]
    pub fn field(&self, object: Object, index: u32) -> Value {
        self.handle(self.space.tagged(self.cell(object), self.field_offset(object, index)))
    }

    #[inline]
    pub fn set_field(&self, object: Object, index: u32, value: Value) {
        self.space.set_tagged(self.cell(object), self.field_offset(object, index), self.raw(value));
    }

    /// The class of the objects of a kind that have this prototype, and no properties yet.
    pub fn initial_class(&self, kind: Kind, prototype: Object) -> Class {
        self.class_for(kind, Some(prototype))
    }

    pub(crate) fn class_for(&self, kind: Kind, prototype: Option<Object>) -> Class {
        let prototype = self.watch(prototype);
        let recent = &self.recent_classes[kind as usize];
        if !recent.get().0.is_null() && self.space.prototype_of_class(recent.get()) == prototype {
            return recent.get();
        }
        let is_shared = prototype.is_null() || prototype == self.cell(Intrinsic::ObjectPrototype.object());
        let capacity = match kind {
            Kind::Ordinary => is_shared.then_some(SPARE_SLOTS),
            Kind::Error => Some(SPARE_SLOTS),
            _ => Some((kind == Kind::RegExp).into()),
        };
        recent.set(self.space.root_class(kind, prototype, 0, capacity));
        recent.get()
    }

    #[inline]
    pub fn new_object(&self) -> Object {
        self.hold(self.space.new_object(self.classes.object))
    }

    pub fn new_object_with(&self, prototype: Option<Object>) -> Object {
        self.hold(self.space.new_object(self.class_for(Kind::Ordinary, prototype)))
    }

    /// Its fields are holes.
    #[inline]
    pub fn new_instance(&self, kind: Kind, prototype: Object) -> Object {
        self.hold(self.space.new_object(self.initial_class(kind, prototype)))
    }

    /// The prototype of what is constructed for `new_target`, which may be undefined.
    pub fn prototype_for(&mut self, new_target: Value, default: Intrinsic) -> Result<Object> {
        let Some(constructor) = new_target.as_object() else { return Ok(default.object()) };
        Ok(self.instance_prototype(constructor)?.as_object().unwrap_or(default.object()))
    }

    /// `constructor.prototype`, which a function remembers.
    #[inline]
    pub(crate) fn instance_prototype(&mut self, constructor: Object) -> Result<Value> {
        let (cell, key) = (self.cell(constructor), self.names.prototype);
        if self.kind(constructor) == Kind::Function {
            let known = self.space.reference(cell, function::INSTANCE_PROTOTYPE);
            if !known.is_null() {
                return Ok(self.hold::<Object>(known).into());
            }
            let own = self.find_own(cell, key).filter(|own| !own.attributes.is_configurable());
            if let Some(prototype) = own.and_then(|own| self.space.as_object(own.value)) {
                self.space.set_reference(cell, function::INSTANCE_PROTOTYPE, prototype);
            }
        }
        self.get(constructor, key)
    }

    pub fn instance_for(&mut self, kind: Kind, new_target: Value, default: Intrinsic) -> Result<Object> {
        let prototype = self.prototype_for(new_target, default)?;
        Ok(self.new_instance(kind, prototype))
    }

    /// The `this` of a base constructor.
    pub(crate) fn new_this(&mut self, new_target: Object) -> Result<Object> {
        let field = |vm: &Machine, offset| match vm.kind(new_target) {
            Kind::Function => vm.space.reference(vm.cell(new_target), offset),
            _ => Ref::NULL,
        };
        let mut class = Class(field(self, function::INSTANCE_CLASS));
        if class.0.is_null() {
            let prototype = self.prototype_for(new_target.into(), Intrinsic::ObjectPrototype)?;
            class = self.initial_class(Kind::Ordinary, prototype);
            if self.space.is_settled(class) && !field(self, function::INSTANCE_PROTOTYPE).is_null() {
                self.space.initialize_reference(self.cell(new_target), function::INSTANCE_CLASS, class.0);
            }
        }
        Ok(self.hold(self.space.new_object(class)))
    }

    /// An object of a shared class, with a value for each of its properties.
    #[inline]
    pub(crate) fn object_of(&self, class: Class, values: &[Tagged]) -> Object {
        let object = self.hold(self.space.new_object(class));
        self.extend_to_class(object, class, values);
        object
    }

    /// Gives an object with no properties those of a class that its own leads to.
    #[inline]
    pub(crate) fn extend_to_class(&self, object: Object, class: Class, values: &[Tagged]) {
        let object = self.cell(object);
        self.space.reserve_slots(object, values.len() as u32);
        self.space.set_class(object, class);
        (0..).zip(values).for_each(|(index, &value)| self.space.set_slot(object, index, value));
    }

    /// What an iterator's `next` returns.
    #[inline]
    pub fn iterator_result(&self, value: Value, done: bool) -> Value {
        self.object_of(self.classes.iterator_result, &[self.raw(value), Tagged::boolean(done)]).into()
    }

    /// The `arguments` of a strict function.
    pub fn new_arguments(&self, values: &[Value]) -> Object {
        let iterator = self.raw(Intrinsic::ArrayValues.object().into());
        let slots = [Tagged::int(values.len() as i32), self.cell_value(self.poison), iterator];
        let arguments = self.object_of(self.classes.arguments, &slots);
        let elements = self.space.list_of(values.iter().map(|&value| self.raw(value)));
        self.space.initialize_reference(self.cell(arguments), object::ELEMENTS, elements);
        arguments
    }
}
