//! The stubs of accesses with a computed key.
//!
//! The site holds the latest class that was indexed and, once the slow path has found that nothing is inherited
//! where an element is missing, the promise of that.

use super::Writer;
use crate::feedback::{Entry, Site, seen};
use crate::layout::{Elements, Kind, Scalar, Tagged, array, class, string};
use crate::translate::emit::{Emitter, alias};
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

    /// Gives the megamorphic entry for a key that is an interned string or a symbol.
    fn named_entry(&self, table: u64, object: Value, key: Value) -> Value {
        let (e, key) = (self.e, self.cell(key));
        self.require(e.has(self.field(self.site, Site::SEEN), seen::NAMED));
        self.require(e.test(e.kind(e.class_of(key)), BelowOrEqual, Kind::Symbol as u32));
        let found = e.block(&[Type::I64]);
        self.probe(table, e.class_of(object), e.load(Type::I32, alias::VOLATILE, key, string::KEY), found);
        e.bind(found)[0]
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

    pub(super) fn get_by_value(&self, object: Value, key: Value) {
        let (e, object) = (self.e, self.cell(object));
        e.when(e.not(e.is_int(key)), Odds::UNKNOWN, || {
            self.load_through(self.named_entry(e.facts.loads, object, key), object);
        });
        let (index, kind) = (e.unbox_int(key), self.note_class(e.class_of(object)));
        e.when(e.test(kind, BelowOrEqual, Elements::Frozen as u32), Odds::UNKNOWN, || {
            let list = e.elements(e.refine(object));
            e.when(e.compare(Below, index, e.capacity(list)), Odds::LIKELY, || {
                let value = e.element(list, e.refine(index));
                self.give_if(e.not(e.is_exactly(value, Tagged::HOLE)), value);
            });
            self.require(e.test(index, GreaterOrEqual, 0u32));
            self.require_nothing_inherited();
            e.ret(e.undefined());
        });
        self.for_each_scalar(kind, object, index, |scalar, place| {
            let number = e.load_scalar(scalar, place);
            e.ret(match scalar {
                Scalar::Float32 | Scalar::Float64 => e.box_any_double(number),
                Scalar::Uint32 => e.box_wide(e.unsigned(number)),
                _ => e.box_int(number),
            });
        });
    }

    pub(super) fn set_by_value(&self, object: Value, key: Value, value: Value) {
        let (e, object) = (self.e, self.cell(object));
        e.when(e.not(e.is_int(key)), Odds::UNKNOWN, || {
            self.store_through(self.named_entry(e.facts.stores, object, key), object, value);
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
    pub(super) fn set_own_element(&self, object: Value, value: Value) {
        let (e, object) = (self.e, self.cell(object));
        let class = e.class_of(object);
        self.require(e.is(self.note_class(class), Elements::Dense as u32));
        self.require(e.is_kind(class, Kind::Array));
        self.require(
            e.not(e.has(e.load_pinned(Type::I32, alias::MACHINE, class, class::FLAGS), class::FIXED_LENGTH)),
        );
        let (list, index) = self.within_capacity(object, self.immediate(0));
        e.write_element(list, index, value);
        e.extend_array(e.refine(object), index);
        e.ret(value);
    }
}
