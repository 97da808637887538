//! The stubs of named properties: they find an entry for the object's class, and do what it says.

use super::{Stub, Writer};
use crate::decode::Opcode;
use crate::feedback::{Entry, Megamorphic, POLYMORPHISM, Site, how, seen};
use crate::layout::{self, Kind, Tagged, accessor, enumeration, function};
use crate::machine::Context;
use crate::translate::emit::{Emitter, alias};
use seaglass_ir::Condition::{Above, GreaterOrEqual};
use seaglass_ir::Sign::Unsigned;
use seaglass_ir::{ClassSet, Odds, Op, Type, Value};

impl Emitter<'_> {
    /// Whether an object is among the prototypes of a value. At a proxy it gives up, by way of `require`.
    pub fn inherits(&self, value: Value, prototype: Value, require: &mut dyn FnMut(Value)) -> Value {
        let done = self.block(&[Type::I32]);
        let (no, yes) = ([self.i32(0)], [self.i32(1)]);
        self.jump_if(self.not(self.is_cell(value)), done, &no);
        let cell = self.untag(value);
        let mut step = |class| {
            require(self.test(self.kind(class), Above, Kind::CallableProxy as u32));
            let next = self.prototype(class);
            self.jump_if(self.equal(next, prototype), done, &yes);
            self.jump_if(self.not(next), done, &no);
            self.class_of(next)
        };
        self.jump_if(self.not(self.is_object(cell)), done, &no);
        let second = step(self.class_of(cell));
        let (header, class) = self.b().start_loop(&[second], [], ClassSet::NONE);
        self.jump(header, &[step(class[0])]);
        self.bind(done)[0]
    }
}

impl Writer<'_, '_> {
    /// The address of the entry for a class: the site's own, or that of the megamorphic cache at `table`.
    fn find_entry(&self, class: Value, table: u64) -> Value {
        let (e, found) = (self.e, self.e.block(&[Type::I64]));
        let try_entry = |entry| e.jump_if(e.equal(self.field(entry, Entry::CLASS), class), found, &[entry]);
        try_entry(self.site);
        e.when(e.has(self.field(self.site, Site::SEEN), seen::MANY), Odds::UNKNOWN, || {
            e.jump(found, &[self.probe(table, class, self.field(self.site, Entry::KEY))]);
        });
        let others = e.load(Type::I64, alias::VOLATILE, self.site, Site::OTHERS);
        self.require(e.not(e.not(others)));
        (0..POLYMORPHISM as u32 - 1)
            .for_each(|index| try_entry(e.with(Op::Add, others, index * Entry::SIZE)));
        e.jump(self.slow, &[]);
        e.bind(found)[0]
    }

    pub(super) fn probe(&self, table: u64, class: Value, key: Value) -> Value {
        let e = self.e;
        let mixed = e.op(Op::Xor, &[class, e.with(Op::Mul, key, Megamorphic::KEY_FACTOR)]);
        let index =
            e.with(Op::Shr(Unsigned), e.with(Op::Mul, mixed, Megamorphic::FACTOR), 32 - Megamorphic::BITS);
        let entry = e.with(Op::Add, e.unsigned(e.with(Op::Mul, index, Entry::SIZE)), table);
        self.require(e.equal(self.field(entry, Entry::CLASS), class));
        self.require(e.equal(self.field(entry, Entry::KEY), key));
        entry
    }

    pub(super) fn require_validity(&self, entry: Value) {
        let validity = self.field(entry, Entry::VALIDITY);
        self.e.when(validity, Odds::UNKNOWN, || self.require(self.e.holds(self.e.refine(validity))));
    }

    /// The object or the list that has the property.
    fn storage(&self, entry: Value, how: Value, object: Value) -> Value {
        let e = self.e;
        let (holder, storage) = (e.block(&[Type::Ref]), e.block(&[Type::Ref]));
        e.jump_if(e.not(e.has(how, how::INHERITED)), holder, &[object]);
        e.jump(holder, &[e.prototype(self.field(entry, Entry::TARGET))]);
        let holder = e.bind(holder)[0];
        e.jump_if(e.not(e.has(how, how::OUTSIDE)), storage, &[holder]);
        e.jump(storage, &[e.slots(holder)]);
        e.bind(storage)[0]
    }

    /// Calls one of the pair of functions of an accessor, with the object and any value.
    fn call_accessor(&self, pair: Value, which: u32, object: Value, arguments: &[Value]) {
        let e = self.e;
        let callee = e.element(e.untag(pair), e.i32(which));
        let operands = [&[callee, e.tag(object), e.i32(arguments.len() as u32)], arguments].concat();
        e.tail_call(e.through_record(self.cell(callee), &operands));
    }

    pub(super) fn load_through(&self, entry: Value, object: Value) {
        let e = self.e;
        let how = self.field(entry, Entry::HOW);
        let offset = e.with(Op::Shr(Unsigned), how, how::OFFSET);
        let read = |ty, storage| e.load_at(ty, alias::VOLATILE, storage, offset);
        e.when(e.not(e.has(how, 0xff)), Odds::UNKNOWN, || e.ret(read(Type::Tagged, object)));
        self.require_validity(entry);
        self.give_if(e.has(how, how::ABSENT), e.undefined());
        e.when(e.has(how, how::LENGTH), Odds::UNKNOWN, || {
            let length = read(Type::I32, object);
            self.require(e.test(length, GreaterOrEqual, 0u32));
            e.ret(e.box_int(length));
        });
        let value = read(Type::Tagged, self.storage(entry, how, object));
        self.give_if(e.not(e.has(how, how::ACCESSOR)), value);
        self.call_accessor(value, accessor::GETTER, object, &[]);
    }

    pub(super) fn store_through(&self, entry: Value, object: Value, value: Value) {
        let e = self.e;
        let how = self.field(entry, Entry::HOW);
        let offset = e.with(Op::Shr(Unsigned), how, how::OFFSET);
        self.require_validity(entry);
        e.when(e.has(how, how::GROWS), Odds::UNLIKELY, || {
            e.grow_slots(object, self.field(entry, Entry::TARGET));
        });
        let storage = self.storage(entry, how, object);
        e.when(e.has(how, how::ACCESSOR), Odds::UNLIKELY, || {
            let pair = e.load_at(Type::Tagged, alias::VOLATILE, storage, offset);
            self.call_accessor(pair, accessor::SETTER, object, &[value]);
        });
        e.write_at(alias::VOLATILE, storage, offset, value);
        e.when(e.has(how, how::ADDS), Odds::UNKNOWN, || {
            e.store(alias::CLASS, object, layout::CLASS, self.field(entry, Entry::TARGET));
        });
        e.ret(value);
    }

    /// The cell that a load by name goes on with. For a number, which has only what it inherits, this does it all.
    fn receiver(&self, value: Value) -> Value {
        let e = self.e;
        e.when(e.not(e.is_cell(value)), Odds::UNLIKELY, || {
            self.require(e.and(e.is_number(value), e.has(self.field(self.site, Site::SEEN), seen::GENERAL)));
            let entry =
                self.probe(e.facts.loads, e.i32(e.facts.number_class.0), self.field(self.site, Entry::KEY));
            self.require(e.not(e.has(self.field(entry, Entry::HOW), how::ACCESSOR)));
            self.load_through(entry, e.pinned(e.facts.empty_elements));
        });
        self.cell(value)
    }

    pub(super) fn get_by_name(&self, object: Value) {
        let object = self.receiver(object);
        self.load_through(self.find_entry(self.e.class_of(object), self.e.facts.loads), object);
    }

    pub(super) fn set_by_name(&self, object: Value, value: Value) {
        let object = self.cell(object);
        self.store_through(self.find_entry(self.e.class_of(object), self.e.facts.stores), object, value);
    }

    /// Runs `then` with the cell and its value if the site names a variable of a script; gives the global object.
    fn global(&self, then: impl FnOnce(Value, Value)) -> Value {
        let e = self.e;
        e.when(e.has(self.field(self.site, Entry::HOW), how::CELL), Odds::UNKNOWN, || {
            let cell = self.field(self.site, Entry::TARGET);
            let value = e.read_cell(cell);
            self.require(e.not(e.is_exactly(value, Tagged::HOLE)));
            then(cell, value);
        });
        e.tag(e.load(Type::Ref, alias::MACHINE, e.context(), Context::GLOBAL))
    }

    pub(super) fn get_global(&self) {
        let e = self.e;
        let global = self.global(|_, value| e.ret(value));
        e.tail_call(e.stub(Stub::For(Opcode::GetByName), &[self.site, global]));
    }

    pub(super) fn set_global(&self, value: Value) {
        let e = self.e;
        let global = self.global(|cell, _| {
            e.write_cell(cell, value);
            e.ret(value);
        });
        let global = e.untag(global);
        self.store_through(self.find_entry(e.class_of(global), e.facts.stores), global, value);
    }

    /// A step of `for … in`, if the object surely still has the key.
    pub(super) fn next_property_name(&self, state: Value) {
        let (e, state) = (self.e, self.object_of(state, Kind::Enumeration));
        self.note_constant(seen::RAN);
        let (keys, next) =
            (e.untag(e.field(state, enumeration::KEYS)), e.unbox_int(e.field(state, enumeration::NEXT)));
        self.give_if(e.compare(GreaterOrEqual, next, e.capacity(keys)), e.undefined());
        let (object, key) = (e.untag(e.field(state, enumeration::OBJECT)), e.element(keys, e.refine(next)));
        let give = || {
            e.set_field(state, enumeration::NEXT, e.box_int(e.with(Op::Add, next, 1u32)));
            e.ret(key);
        };
        e.when(
            e.equal(e.class_of(object), e.unbox_int(e.field(state, enumeration::CLASS))),
            Odds::UNKNOWN,
            give,
        );
        self.require(e.is_dictionary(e.class_of(object)));
        e.search_dictionary(object, e.known_key(e.untag(key)), |_, _| give());
    }

    /// For hot code, at a site that has seen too many classes. It stores `value`, if there is one.
    pub(super) fn among_many(&self, object: Value, value: Option<Value>) {
        let (e, object) = (self.e, if value.is_some() { self.cell(object) } else { self.receiver(object) });
        let table = if value.is_some() { e.facts.stores } else { e.facts.loads };
        let entry = self.probe(table, e.class_of(object), self.field(self.site, Entry::KEY));
        match value {
            Some(value) => self.store_through(entry, object, value),
            None => self.load_through(entry, object),
        }
    }

    /// An entry says that the functions of a class have the library's `Symbol.hasInstance`.
    pub(super) fn instance_of(&self, value: Value, constructor: Value) {
        let (e, constructor) = (self.e, self.cell(constructor));
        self.require(e.is_callable(constructor));
        let entry = self.find_entry(e.class_of(constructor), e.facts.instance_tests);
        self.require_validity(entry);
        let prototype = e.load(Type::Ref, alias::VOLATILE, constructor, function::INSTANCE_PROTOTYPE);
        self.require(e.not(e.not(prototype)));
        e.ret(e.box_boolean(e.inherits(value, prototype, &mut |condition| self.require(condition))));
    }
}
