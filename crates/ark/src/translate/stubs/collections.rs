//! The shortcuts of maps and sets, and of the library's iterators.

use super::Writer;
use crate::layout::collection::{ENTRIES, FACTOR, FIRST, INDEX, SIZE, SLOTS_PER_ENTRY, SUCCESSOR, USED};
use crate::layout::{Elements, Kind, Scalar, Tagged, array_iterator, object, string};
use crate::translate::emit::alias;
use crate::translate::glue;
use seaglass_ir::Condition::{Above, AboveOrEqual, Below, NotEqual};
use seaglass_ir::Sign::Unsigned;
use seaglass_ir::{ClassSet, Odds, Op, Type, Value};

/// How many elements of the list an entry takes.
fn width(kind: Kind) -> u32 {
    if matches!(kind, Kind::Map | Kind::MapIterator) { 2 } else { 1 }
}

/// Where a search ended without finding its key.
struct Vacancy {
    hash: Value,
    position: Value,
}

impl Writer<'_, '_> {
    /// As [`crate::Machine::hash_raw`].
    fn hash(&self, key: Value) -> Value {
        let (e, done) = (self.e, self.e.block(&[Type::I32]));
        e.when(e.is_int(key), Odds::UNKNOWN, || {
            let mixed = e.op(Op::Xor, &[e.bits(key), e.with(Op::Shr(Unsigned), e.bits(key), 32u32)]);
            e.jump(done, &[e.upper_half(e.with(Op::Mul, mixed, FACTOR))]);
        });
        e.when(e.is_cell(key), Odds::UNKNOWN, || {
            let (cell, word) =
                (e.untag(key), |cell, offset| e.load(Type::I32, alias::VOLATILE, cell, offset));
            e.when(e.is_string(cell), Odds::UNKNOWN, || {
                let hash = e.with(Op::Shr(Unsigned), word(cell, string::INFO), string::HASH_SHIFT);
                e.jump_if(hash, done, &[hash]);
            });
            e.when(e.is_object(cell), Odds::UNKNOWN, || {
                let odd = word(cell, object::SLOTS);
                e.jump_if(e.has(odd, 1), done, &[e.with(Op::Shr(Unsigned), odd, 1u32)]);
            });
        });
        e.jump(done, &[e.call_aside(glue::hash as *const (), &[key], Type::I32)]);
        e.bind(done)[0]
    }

    fn entry_place(&self, kind: Kind, number: Value) -> Value {
        self.e.with(Op::Add, self.e.with(Op::Mul, number, width(kind)), FIRST)
    }

    /// Emits `found`, which must return, with the list and the place of the key in it.
    fn search(&self, kind: Kind, table: Value, key: Value, found: impl FnOnce(Value, Value)) -> Vacancy {
        let (e, hash) = (self.e, self.hash(key));
        let (entries, index) = (e.untag(e.field(table, ENTRIES)), e.untag(e.field(table, INDEX)));
        let mask = e.with(Op::Sub, e.with(Op::Shr(Unsigned), e.capacity(index), 3u32), 1u32);
        let (hit, vacant) = (e.block(&[Type::I32]), e.block(&[Type::I32]));
        let (header, turn) = e.b().start_loop(&[hash], [], ClassSet::NONE);
        let position = e.and(turn[0], mask);
        let slot = e.load_scalar(Scalar::BigUint64, (index, position));
        e.jump_if(e.not(slot), vacant, &[position]);
        e.when(e.equal(e.upper_half(slot), hash), Odds::UNKNOWN, || {
            let place = e.refine(self.entry_place(kind, e.with(Op::Sub, e.op(Op::Wrap, &[slot]), 1u32)));
            let known = e.element(entries, place);
            e.jump_if(e.equal(known, key), hit, &[place]);
            e.jump_if(e.call_aside(glue::same_key as *const (), &[known, key], Type::I32), hit, &[place]);
        });
        e.jump(header, &[e.with(Op::Add, turn[0], 1u32)]);
        found(entries, e.bind(hit)[0]);
        Vacancy { hash, position: e.bind(vacant)[0] }
    }

    pub(super) fn map_get(&self, this: Value, key: Value) {
        let e = self.e;
        self.search(Kind::Map, self.object_of(this, Kind::Map), key, |entries, place| {
            e.ret(e.element(entries, e.with(Op::Add, place, 1u32)));
        });
        e.ret(e.undefined());
    }

    pub(super) fn collection_has(&self, kind: Kind, this: Value, key: Value) {
        let e = self.e;
        self.search(kind, self.object_of(this, kind), key, |_, _| e.ret(e.tagged(Tagged::TRUE)));
        e.ret(e.tagged(Tagged::FALSE));
    }

    pub(super) fn collection_size(&self, kind: Kind, this: Value) {
        self.e.ret(self.e.field(self.object_of(this, kind), SIZE));
    }

    /// The library is left to grow the table, and to make a whole double an integer.
    pub(super) fn collection_insert(&self, kind: Kind, this: Value, key: Value, value: Value) {
        let (e, table) = (self.e, self.object_of(this, kind));
        let finish = |entries, place| {
            if kind == Kind::Map {
                e.write_element(entries, e.with(Op::Add, place, 1u32), value);
            }
            e.ret(this);
        };
        let Vacancy { hash, position } = self.search(kind, table, key, finish);
        let (entries, index) = (e.untag(e.field(table, ENTRIES)), e.untag(e.field(table, INDEX)));
        let used = e.unbox_int(e.element(entries, e.i32(USED)));
        self.require(e.compare(Below, e.with(Op::Mul, used, 8 * SLOTS_PER_ENTRY), e.capacity(index)));
        self.require(e.not(e.is_double(key)));
        let (place, more) = (self.entry_place(kind, used), |count| e.with(Op::Add, count, 1u32));
        let slot = e.or(e.with(Op::Shl, e.unsigned(hash), 32u32), e.unsigned(more(used)));
        e.store_bits(Scalar::BigUint64, (index, position), slot);
        e.write_element(entries, e.i32(USED), e.box_int(more(used)));
        e.set_field(table, SIZE, e.box_int(more(e.unbox_int(e.field(table, SIZE)))));
        e.write_element(entries, place, key);
        finish(entries, place);
    }

    /// Returns an item, and moves an iterator on to the next index.
    fn give_item(&self, iterator: Value, index: Value, item: Value) {
        let e = self.e;
        e.set_field(iterator, array_iterator::INDEX, e.box_int(e.with(Op::Add, index, 1u32)));
        e.ret(e.tag(e.iterator_result(item, e.tagged(Tagged::FALSE))));
    }

    /// Gives the key, the value or both, as the iterator's mode says.
    fn give_entry(&self, iterator: Value, index: Value, [key, value]: [Value; 2]) {
        let (e, mode) = (self.e, self.e.unbox_int(self.e.field(iterator, array_iterator::MODE)));
        e.when(e.test(mode, Above, 1u32), Odds::UNKNOWN, || {
            self.give_item(iterator, index, e.tag(e.new_array(Some(e.list_of(&[key, value])), e.i32(2))));
        });
        self.give_item(iterator, index, e.select(mode, value, key));
    }

    /// Gives the iterator, what it goes over, and its index.
    fn cursor(&self, this: Value, kind: Kind) -> [Value; 3] {
        let (e, iterator) = (self.e, self.object_of(this, kind));
        let index = e.field(iterator, array_iterator::INDEX);
        self.require(e.is_int(index));
        [iterator, self.cell(e.field(iterator, array_iterator::TARGET)), e.unbox_int(index)]
    }

    fn end_unless(&self, has_more: Value, iterator: Value) {
        let e = self.e;
        e.when(e.not(has_more), Odds::UNKNOWN, || {
            e.set_field(iterator, array_iterator::TARGET, e.undefined());
            e.ret(e.tag(e.iterator_result(e.undefined(), e.tagged(Tagged::TRUE))));
        });
    }

    pub(super) fn next_entry(&self, kind: Kind, this: Value) {
        let (e, [iterator, entries, number]) = (self.e, self.cursor(this, kind));
        self.require(e.is_exactly(e.element(entries, e.i32(SUCCESSOR)), Tagged::HOLE));
        self.end_unless(e.compare(Below, number, e.unbox_int(e.element(entries, e.i32(USED)))), iterator);
        let place = e.refine(self.entry_place(kind, number));
        let entry = [0, width(kind) - 1].map(|part| e.element(entries, e.with(Op::Add, place, part)));
        self.require(e.not(e.is_exactly(entry[0], Tagged::HOLE)));
        self.give_entry(iterator, number, entry);
    }

    pub(super) fn next_element(&self, this: Value) {
        let (e, [iterator, target, index]) = (self.e, self.cursor(this, Kind::ArrayIterator));
        let (class, found) = (e.class_of(target), e.block(&[Type::Tagged]));
        let kind = e.kind_of_elements(class);
        e.when(e.test(kind, AboveOrEqual, Elements::Int8 as u32), Odds::UNKNOWN, || {
            self.require(e.is_kind(class, Kind::TypedArray));
            self.end_unless(e.compare(Below, index, e.view_length(e.refine(target))), iterator);
            self.with_scalar(kind, target, index, |number| e.jump(found, &[number]));
            e.jump(self.slow, &[]);
        });
        self.require(e.and(e.is_kind(class, Kind::Array), e.test(kind, NotEqual, Elements::Sparse as u32)));
        let array = e.refine(target);
        self.end_unless(e.compare(Below, index, e.array_length(array)), iterator);
        self.require(e.compare(Below, index, e.capacity(e.elements(array))));
        let element = e.element(e.elements(array), e.refine(index));
        self.require(e.not(e.is_exactly(element, Tagged::HOLE)));
        e.jump(found, &[element]);
        let element = e.bind(found)[0];
        self.give_entry(iterator, index, [e.box_int(index), element]);
    }

    /// The library is left the surrogates.
    pub(super) fn next_character(&self, this: Value) {
        let (e, [iterator, string, index]) = (self.e, self.cursor(this, Kind::StringIterator));
        self.end_unless(e.compare(Below, index, e.string_length(string)), iterator);
        let unit = e.code_unit(string, index);
        self.require(e.test(e.with(Op::And, unit, 0xf800u32), NotEqual, 0xd800u32));
        self.give_item(iterator, index, e.tag(e.unit_string(unit)));
    }
}
