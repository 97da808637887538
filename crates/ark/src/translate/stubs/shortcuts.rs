//! Shortcuts: stubs that stand before functions of the library. Generated code calls one as it would the function.
//! It does the common cases without leaving for the host, and passes the others on unchanged.

use super::Writer;
use crate::feedback::{Entry, how};
use crate::layout::coroutine::{self, Mode, State};
use crate::layout::{Kind, Tagged, bound, call, object};
use crate::translate::emit::{Call, Emitter, Operands, PARAMETERS, alias};
use crate::translate::routines::Routine;
use crate::translate::{glue, resume};
use seaglass_ir::Condition::{Above, BelowOrEqual};
use seaglass_ir::{Callee, FunctionId, Odds, Op, Type, Value};

/// The most arguments that are moved by `call`, `apply` and a spread.
const MOVED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shortcut {
    Call,
    Apply,
    Bound,
    HasOwnProperty,
    Resume,
    MapGet,
    Has(Kind),
    Insert(Kind),
    Size(Kind),
    Next(Kind),
    Routine(Routine),
}

/// With the owner and the name that [`crate::Machine::native_name`] gives.
const NAMED: &[(&str, &str, Shortcut)] = &[
    ("Function.prototype", "call", Shortcut::Call),
    ("Function.prototype", "apply", Shortcut::Apply),
    ("", bound::NAME, Shortcut::Bound),
    ("Object.prototype", "hasOwnProperty", Shortcut::HasOwnProperty),
    ("Generator", "next", Shortcut::Resume),
    ("Map.prototype", "get", Shortcut::MapGet),
    ("Map.prototype", "has", Shortcut::Has(Kind::Map)),
    ("Map.prototype", "set", Shortcut::Insert(Kind::Map)),
    ("Map.prototype", "size", Shortcut::Size(Kind::Map)),
    ("Set.prototype", "has", Shortcut::Has(Kind::Set)),
    ("Set.prototype", "add", Shortcut::Insert(Kind::Set)),
    ("Set.prototype", "size", Shortcut::Size(Kind::Set)),
    ("Array Iterator", "next", Shortcut::Next(Kind::ArrayIterator)),
    ("Map Iterator", "next", Shortcut::Next(Kind::MapIterator)),
    ("Set Iterator", "next", Shortcut::Next(Kind::SetIterator)),
    ("String Iterator", "next", Shortcut::Next(Kind::StringIterator)),
];

impl Shortcut {
    pub const COUNT: usize = NAMED.len() + Routine::ALL.len();

    pub fn all() -> impl Iterator<Item = Self> {
        NAMED.iter().map(|&(.., shortcut)| shortcut).chain(Routine::ALL.map(Self::Routine))
    }

    pub fn of(owner: &str, name: &str) -> Option<Self> {
        if owner == "Array.prototype" {
            return Routine::named(name).map(Self::Routine);
        }
        NAMED.iter().find(|named| (named.1, named.0) == (name, owner)).map(|&(.., shortcut)| shortcut)
    }

    /// How many it declares. Those beyond stay where they are, in the transfer area.
    pub fn arguments(self) -> usize {
        if self == Self::Call { MOVED } else { call::IN_REGISTERS as usize }
    }
}

pub(super) fn translate(e: &Emitter, shortcut: Shortcut, parameters: &[Value]) {
    let (&[function, this, count], passed) =
        parameters.split_first_chunk().expect("it is called as a function is");
    let w = Writer { e, site: e.i64(0), slow: e.block(&[]) };
    // What was not passed is garbage, which must be gone before anything can collect.
    let given = |(index, &argument): (u32, &Value)| {
        e.refine(e.select(e.test(count, Above, index), argument, e.undefined()))
    };
    let arguments: Operands = (0..).zip(passed).map(given).collect();
    let with_count = |callee, this, count, arguments: &[Value]| [&[callee, this, count], arguments].concat();
    match shortcut {
        Shortcut::Call => {
            w.require(e.test(count, BelowOrEqual, MOVED as u32));
            let rest = e.select(count, e.with(Op::Sub, count, 1u32), count);
            e.tail_call(
                e.through_record(w.function(this), &with_count(this, arguments[0], rest, &arguments[1..])),
            );
        }
        Shortcut::Apply => w.spread(this, arguments[0], arguments[1]),
        Shortcut::Bound => {
            let capture = |index| e.element(e.environment_of(e.untag(function)), e.i32(index));
            w.require(
                e.not(e.or(e.has(count, call::CONSTRUCT), e.capacity(e.untag(capture(bound::ARGUMENTS))))),
            );
            let target = capture(bound::TARGET);
            e.tail_call(e.through_record(
                e.untag(target),
                &with_count(target, capture(bound::THIS), count, &arguments),
            ));
        }
        Shortcut::HasOwnProperty => w.has_own_property(this, arguments[0]),
        Shortcut::Resume => w.resume(this, arguments[0]),
        Shortcut::MapGet => w.map_get(this, arguments[0]),
        Shortcut::Has(kind) => w.collection_has(kind, this, arguments[0]),
        Shortcut::Insert(kind) => w.collection_insert(kind, this, arguments[0], arguments[1]),
        Shortcut::Size(kind) => w.collection_size(kind, this),
        Shortcut::Next(Kind::ArrayIterator) => w.next_element(this),
        Shortcut::Next(Kind::StringIterator) => w.next_character(this),
        Shortcut::Next(kind) => w.next_entry(kind, this),
        Shortcut::Routine(routine) => {
            w.function(arguments[0]);
            let second = (arguments[1], e.test(count, Above, 1u32));
            let rest = routine.prepare(e, w.cell(this), second, &mut |condition| w.require(condition));
            let operands = with_count(function, this, e.i32(4), &[&arguments[..1], &rest].concat());
            let callee = Callee::Direct(FunctionId(e.facts.numbering.routine(routine).0));
            e.tail_call(Call { callee, operands: operands.into() });
        }
    }
    e.jump(w.slow, &[]);
    e.bind(w.slow);
    let operands = [&[e.i64(e.facts.native_record)], &parameters[..PARAMETERS.len()], &arguments].concat();
    e.tail_call(Call { callee: Callee::Record, operands: operands.into() });
}

impl Writer<'_, '_> {
    /// Calls a function with the few elements of an array or of `arguments`.
    pub(super) fn spread(&self, callee: Value, this: Value, list: Value) {
        let (e, function, list) = (self.e, self.function(callee), self.cell(list));
        let (measured, ready) = (e.block(&[Type::I32]), e.block(&[Type::Tagged; MOVED]));
        e.when(e.is_plain_array(list), Odds::UNKNOWN, || e.jump(measured, &[e.array_length(e.refine(list))]));
        self.require(e.is(e.class_of(list), e.facts.arguments_class.0));
        let length = e.load(Type::Tagged, alias::VOLATILE, list, object::field(0));
        self.require(e.is_int(length));
        e.jump(measured, &[e.unbox_int(length)]);

        let (count, elements) = (e.bind(measured)[0], e.elements(e.refine(list)));
        self.require(e.and(
            e.test(count, BelowOrEqual, MOVED as u32),
            e.compare(BelowOrEqual, count, e.capacity(elements)),
        ));
        let mut arguments = [e.undefined(); MOVED];
        for index in 0..MOVED {
            e.jump_if(e.is(count, index as u32), ready, &arguments);
            arguments[index] = e.element(e.refine(elements), e.i32(index as u32));
            self.require(e.not(e.is_exactly(arguments[index], Tagged::HOLE)));
        }
        e.jump(ready, &arguments);
        let operands = [&[callee, this, count][..], &e.bind(ready)].concat();
        e.tail_call(e.through_record(function, &operands));
    }

    /// A load by the same key has usually left an entry.
    fn has_own_property(&self, this: Value, key: Value) {
        let (e, object) = (self.e, self.object_of(this, Kind::Ordinary));
        let (class, name) = (e.class_of(object), self.name_of(key));
        e.when(e.is_dictionary(class), Odds::UNKNOWN, || {
            e.search_dictionary(object, name, |_, _| e.ret(e.tagged(Tagged::TRUE)));
        });
        let how = self.field(self.probe(e.facts.loads, class, name), Entry::HOW);
        e.ret(e.box_boolean(e.not(e.has(how, how::INHERITED | how::ABSENT))));
    }

    /// `generator.next(value)`.
    fn resume(&self, this: Value, value: Value) {
        let (e, generator) = (self.e, self.object_of(this, Kind::Generator));
        let is_in = |state: State| e.equal(e.field(generator, coroutine::STATE), e.int(state as i32));
        let enter = |state: State| e.set_field(generator, coroutine::STATE, e.int(state as i32));
        let frame = e.field(generator, coroutine::FRAME);
        self.require(e.or(is_in(State::Suspended), is_in(State::Unstarted)));
        self.require(e.not(e.is_exactly(frame, Tagged::HOLE)));
        enter(State::Running);
        e.set_field(generator, coroutine::FRAME, e.tagged(Tagged::HOLE));
        e.set_field(generator, coroutine::MODE, e.int(Mode::Next as i32));
        e.set_field(generator, coroutine::VALUE, value);

        let method = e.unsigned(e.unbox_int(e.element(e.untag(frame), e.i32(resume::METHOD))));
        let slot =
            e.with(Op::Add, e.with(Op::Mul, method, seaglass_runtime::SLOT_SIZE as u64), e.facts.resumptions);
        let (returned, threw) = e.b().invoke(Callee::Record, &[slot, frame], &[Type::Tagged]);
        e.bind(threw);
        enter(State::Done);
        e.ret(e.call(e.host(glue::throw as *const (), &[e.take_exception()]), Type::Tagged));
        let result = e.bind(returned)[0];
        self.give_if(is_in(State::Suspended), result);
        enter(State::Done);
        e.ret(e.tag(e.iterator_result(result, e.tagged(Tagged::TRUE))));
    }
}
