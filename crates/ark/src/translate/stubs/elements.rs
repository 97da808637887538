//! The stubs of accesses with a computed key.
//!
//! The site holds the latest class that was indexed and, once the slow path has found that nothing is inherited
//! where an element is missing, the promise of that.

use super::Writer;
use crate::feedback::{Entry, Site, how, seen};
use crate::layout::{Elements, Kind, Scalar, Tagged, array, class};
use crate::object::Attributes;
use crate::translate::emit::{Emitter, alias};
use crate::translate::glue;
use seaglass_ir::Condition::{AboveOrEqual, Below, BelowOrEqual, GreaterOrEqual, NotEqual};
use seaglass_ir::{Odds, Op, Type, Value};

impl Emitter<'_> {
    pub fn array_length(&self, array: Value) -> Value {
        self.load(Type::I32, alias::STORAGE, array, array::LENGTH)
    }

    /// Makes an array long enough to have an index.
    pub fn extend_array(&self, array: Value, index: Value) {
        let length = self.array_length(array);
        let length =
            self.select(self.compare(AboveOrEqual, index, length), self.with(Op::Add, index, 1u32), length);
        self.store(alias::STORAGE, array, array::LENGTH, length);
    }
}

impl Writer<'_, '_> {
    /// Gives the kind of the elements.
    fn note_class(&self, class: Value) -> Value {
        let e = self.e;
        let (kind, latest) = (e.kind_of_elements(class), self.field(self.site, Entry::CLASS));
        e.when(e.compare(NotEqual, class, latest), Odds::UNLIKELY, || {
            self.note(e.or(e.op(Op::Shl, &[e.i32(1), kind]), e.select(latest, e.i32(seen::MANY), e.i32(0))));
            e.store(alias::VOLATILE, self.site, Entry::CLASS, class);
            e.store(alias::VOLATILE, self.site, Entry::VALIDITY, e.i32(0));
        });
        kind
    }

    fn require_nothing_inherited(&self) {
        let validity = self.field(self.site, Entry::VALIDITY);
        self.require(validity);
        self.require(self.e.holds(self.e.refine(validity)));
    }

    /// The interned form of a key that is a string or a symbol.
    pub(super) fn name_of(&self, key: Value) -> Value {
        let (e, key) = (self.e, self.cell(key));
        self.require(e.test(e.kind(e.class_of(key)), BelowOrEqual, Kind::Symbol as u32));
        let name = e.known_key(e.refine(key));
        e.unless(e.not(name), name, || e.call_aside(glue::intern as *const (), &[key], Type::I32))
    }

    /// Gives the megamorphic entry for a named key. For a dictionary it emits `search` with the name instead, and
    /// then a call of `host`.
    fn named_entry(
        &self,
        table: u64,
        (host, operands): (*const (), &[Value]),
        search: impl FnOnce(Value),
    ) -> Value {
        let (e, name) = (self.e, self.name_of(operands[1]));
        let class = e.class_of(e.untag(operands[0]));
        self.require(e.has(self.field(self.site, Site::SEEN), seen::NAMED));
        e.when(e.is_dictionary(class), Odds::UNKNOWN, || {
            search(name);
            e.ret(e.call(e.host(host, operands), Type::Tagged));
        });
        self.probe(table, class, name)
    }

    /// Calls `host` for a number as the key of sparse elements, once the site has learnt that such cases come up.
    fn if_sparse(&self, object: Value, host: *const (), operands: &[Value]) {
        let e = self.e;
        e.when(e.has(self.field(self.site, Site::SEEN), seen::GENERAL), Odds::UNLIKELY, || {
            let is_sparse = e.is(e.kind_of_elements(e.class_of(object)), Elements::Sparse as u32);
            let is_index = e.and(e.is_number(operands[1]), e.is_object(object));
            e.when(e.and(is_sparse, is_index), Odds::UNKNOWN, || {
                e.ret(e.call(e.host(host, operands), Type::Tagged))
            });
        });
    }

    /// `key in object`.
    pub(super) fn has_property(&self, target: Value, key: Value) {
        let (e, object) = (self.e, self.cell(target));
        self.require(e.is_object(object));
        e.when(e.not(e.is_int(key)), Odds::UNKNOWN, || {
            let entry = self.named_entry(e.facts.loads, (glue::is_in as *const (), &[target, key]), |name| {
                e.search_dictionary(object, name, |_, _| e.ret(e.tagged(Tagged::TRUE)));
            });
            self.require_validity(entry);
            e.ret(e.box_boolean(e.not(e.has(self.field(entry, Entry::HOW), how::ABSENT))));
        });
        self.require(e.test(self.note_class(e.class_of(object)), BelowOrEqual, Elements::Frozen as u32));
        self.look_in_list(object, e.unbox_int(key), |_| e.tagged(Tagged::TRUE), Tagged::FALSE);
    }

    fn look_in_list(&self, object: Value, index: Value, present: impl Fn(Value) -> Value, absent: Tagged) {
        let (e, list) = (self.e, self.e.elements(self.e.refine(object)));
        e.when(e.compare(Below, index, e.capacity(list)), Odds::LIKELY, || {
            let value = e.element(list, e.refine(index));
            self.give_if(e.not(e.is_exactly(value, Tagged::HOLE)), present(value));
        });
        self.require(e.test(index, GreaterOrEqual, 0u32));
        self.require_nothing_inherited();
        e.ret(e.tagged(absent));
    }

    /// Emits `access` for each type of a typed array that has the index.
    fn for_each_scalar(
        &self,
        kind: Value,
        view: Value,
        index: Value,
        access: impl Fn(Scalar, (Value, Value)),
    ) {
        let e = self.e;
        self.require(e.test(kind, AboveOrEqual, Elements::Int8 as u32));
        let view = e.refine(view);
        self.require(e.compare(Below, index, e.view_length(view)));
        let place = e.view_place(view, index);
        for &scalar in Scalar::ALL.iter().filter(|scalar| !scalar.is_big()) {
            e.when(e.is(kind, scalar.elements() as u32), Odds::UNKNOWN, || {
                access(scalar, (place.0, e.refine(place.1)))
            });
        }
    }

    /// Emits `then` with the boxed element of a typed array that has the index.
    pub(super) fn with_scalar(&self, kind: Value, view: Value, index: Value, then: impl Fn(Value)) {
        let e = self.e;
        self.for_each_scalar(kind, view, index, |scalar, place| {
            let number = e.load_scalar(scalar, place);
            then(match scalar {
                Scalar::Float32 | Scalar::Float64 => e.box_any_double(number),
                Scalar::Uint32 => e.box_wide(e.unsigned(number)),
                _ => e.box_int(number),
            });
        });
    }

    pub(super) fn get_by_value(&self, target: Value, key: Value) {
        let (e, object) = (self.e, self.cell(target));
        self.if_sparse(object, glue::get_by_value as *const (), &[target, key]);
        e.when(e.not(e.is_int(key)), Odds::UNKNOWN, || {
            let entry =
                self.named_entry(e.facts.loads, (glue::get_by_value as *const (), &[target, key]), |name| {
                    e.search_dictionary(object, name, |attributes, (storage, offset)| {
                        let is_data = e.not(e.has(attributes, Attributes::ACCESSOR.0.into()));
                        self.give_if(is_data, e.load_at(Type::Tagged, alias::VOLATILE, storage, offset));
                    });
                });
            self.load_through(entry, object);
        });
        let (index, kind) = (e.unbox_int(key), self.note_class(e.class_of(object)));
        e.when(e.test(kind, BelowOrEqual, Elements::Frozen as u32), Odds::UNKNOWN, || {
            self.look_in_list(object, index, |value| value, Tagged::UNDEFINED);
        });
        e.when(e.is_string(object), Odds::UNKNOWN, || {
            let string = e.refine(object);
            self.require(e.compare(Below, index, e.string_length(string)));
            self.note_constant(seen::CHARACTER);
            e.ret(e.tag(e.unit_string(e.code_unit(string, index))));
        });
        self.with_scalar(kind, object, index, |number| e.ret(number));
    }

    pub(super) fn set_by_value(&self, target: Value, key: Value, value: Value) {
        let (e, object) = (self.e, self.cell(target));
        self.if_sparse(object, glue::set_by_value as *const (), &[target, key, value]);
        e.when(e.not(e.is_int(key)), Odds::UNKNOWN, || {
            let host = (glue::set_by_value as *const (), &[target, key, value][..]);
            let entry = self.named_entry(e.facts.stores, host, |name| {
                e.search_dictionary(object, name, |attributes, (storage, offset)| {
                    let is_unwatched = e.not(e.has_flag(e.class_of(object), class::WATCHED));
                    e.when(
                        e.and(e.has(attributes, Attributes::WRITABLE.0.into()), is_unwatched),
                        Odds::LIKELY,
                        || {
                            e.write_at(alias::VOLATILE, storage, offset, value);
                            e.ret(value);
                        },
                    );
                });
            });
            self.store_through(entry, object, value);
        });
        let (index, class) = (e.unbox_int(key), e.class_of(object));
        let kind = self.note_class(class);
        e.when(e.test(kind, BelowOrEqual, Elements::Sealed as u32), Odds::UNKNOWN, || {
            let (list, index) = self.within_capacity(object, index);
            e.when(e.is_exactly(e.element(list, index), Tagged::HOLE), Odds::UNKNOWN, || {
                self.require_nothing_inherited();
                e.when(e.is_kind(class, Kind::Array), Odds::UNKNOWN, || {
                    e.extend_array(e.refine(object), index)
                });
            });
            e.write_element(list, index, value);
            e.ret(value);
        });
        self.require(e.is_number(value));
        self.note(e.select(e.is_int(value), e.i32(0), e.i32(seen::DOUBLE_VALUE)));
        self.for_each_scalar(kind, object, index, |scalar, place| {
            e.store_scalar(scalar, place, e.unbox_number(value));
            e.ret(value);
        });
    }

    fn within_capacity(&self, object: Value, index: Value) -> (Value, Value) {
        let list = self.e.elements(self.e.refine(object));
        self.require(self.e.compare(Below, index, self.e.capacity(list)));
        (list, self.e.refine(index))
    }

    /// An element of an array literal.
    pub(super) fn set_own_element(&self, object: Value, index: Value, value: Value) {
        let (e, object) = (self.e, self.cell(object));
        let class = e.class_of(object);
        self.require(e.is(self.note_class(class), Elements::Dense as u32));
        self.require(e.is_kind(class, Kind::Array));
        self.require(e.not(e.has_flag(class, class::FIXED_LENGTH)));
        let (list, index) = self.within_capacity(object, index);
        e.write_element(list, index, value);
        e.extend_array(e.refine(object), index);
        e.ret(value);
    }
}
