//! Prototypes, extensibility, sealing and freezing.

use crate::layout::Elements;
use crate::layout::class::{FIXED_LENGTH, NOT_EXTENSIBLE, PRISTINE, WATCHED};
use crate::prelude::*;
use seaglass_heap::Ref;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Integrity {
    Sealed,
    Frozen,
}

impl Integrity {
    fn taken(self) -> Attributes {
        Attributes::CONFIGURABLE | Attributes::WRITABLE.when(self == Integrity::Frozen)
    }
}

impl Machine {
    /// Makes an object tell of its changes from now on, as every prototype does.
    #[inline]
    pub(crate) fn watch(&self, object: Option<Object>) -> Ref {
        let cell = object.map_or(Ref::NULL, |object| self.cell(object));
        if !cell.is_null() && !self.space.has_flag(self.space.class_of(cell), WATCHED) {
            self.materialize(cell);
            self.space.make_dictionary(cell);
            self.make_sparse(cell);
            self.space.change_form(cell, None, WATCHED, 0);
        }
        cell
    }

    /// Whether no property that an object of the library started with has been written, redefined or deleted.
    #[inline]
    pub fn is_pristine(&self, object: Object) -> bool {
        self.space.has_flag(self.class_of(object), PRISTINE)
    }

    /// The prototype that the class holds, which says nothing of a proxy.
    #[inline]
    pub fn plain_prototype(&self, object: Object) -> Option<Object> {
        self.hold_unless_null(self.space.prototype_of_class(self.class_of(object)))
    }

    pub fn prototype_of(&mut self, object: Object) -> Result<Option<Object>> {
        if self.kind(object).is_proxy() {
            self.proxy_prototype(object)
        } else {
            Ok(self.plain_prototype(object))
        }
    }

    pub fn try_set_prototype(&mut self, object: Object, prototype: Option<Object>) -> Result<bool> {
        if self.kind(object).is_proxy() {
            return self.proxy_set_prototype(object, prototype);
        }
        let (cell, wanted) =
            (self.cell(object), prototype.map_or(Ref::NULL, |prototype| self.cell(prototype)));
        if self.space.prototype_of_class(self.class_of(object)) == wanted {
            return Ok(true);
        }
        if !self.is_extensible(object)? || self.same(object, Intrinsic::ObjectPrototype.object()) {
            return Ok(false);
        }
        let mut ancestor = wanted;
        while !ancestor.is_null() {
            if ancestor == cell {
                return Ok(false);
            }
            ancestor = self.space.prototype_of_class(self.space.class_of(ancestor));
        }
        self.space.change_prototype(cell, self.watch(prototype));
        Ok(true)
    }

    pub fn is_extensible(&mut self, object: Object) -> Result<bool> {
        match self.kind(object).is_proxy() {
            true => self.proxy_is_extensible(object),
            false => Ok(!self.space.has_flag(self.class_of(object), NOT_EXTENSIBLE)),
        }
    }

    pub fn try_prevent_extensions(&mut self, object: Object) -> Result<bool> {
        if self.kind(object).is_proxy() {
            return self.proxy_prevent_extensions(object);
        }
        if self.is_extensible(object)? {
            let cell = self.cell(object);
            self.materialize(cell);
            let elements = (self.elements_of(cell).0 == Elements::Dense).then_some(Elements::Closed);
            self.space.change_form(cell, elements, NOT_EXTENSIBLE, 0);
        }
        Ok(true)
    }

    pub fn set_integrity(&mut self, object: Object, level: Integrity) -> Result<bool> {
        if !self.try_prevent_extensions(object)? {
            return Ok(false);
        }
        let (cell, kind, is_frozen) = (self.cell(object), self.kind(object), level == Integrity::Frozen);
        let elements = self.elements_of(cell).0;
        if elements.is_list() {
            let elements = elements.max(if is_frozen { Elements::Frozen } else { Elements::Sealed });
            let flags = if is_frozen && kind == Kind::Array { FIXED_LENGTH } else { 0 };
            self.space.restrict_properties(cell, level.taken());
            self.space.change_form(cell, Some(elements), flags, 0);
            return Ok(true);
        }
        for key in self.own_keys(object)? {
            let mut descriptor = Descriptor { configurable: Some(false), ..Descriptor::default() };
            if is_frozen {
                let Some(own) = self.own_property(object, key)? else { continue };
                descriptor.writable = matches!(own.content, Content::Data(_)).then_some(false);
            }
            self.define(object, key, &descriptor)?;
        }
        Ok(true)
    }

    pub fn has_integrity(&mut self, object: Object, level: Integrity) -> Result<bool> {
        if self.is_extensible(object)? {
            return Ok(false);
        }
        for key in self.own_keys(object)? {
            if self.own_property(object, key)?.is_some_and(|own| own.attributes.has(level.taken())) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
