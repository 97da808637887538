//! Strings: their units, comparisons and concatenation.

use super::cells::access;
use super::{Emitter, alias};
use crate::layout::{self, string};
use crate::machine::Context;
use crate::translate::glue;
use seaglass_ir::Condition::{Below, BelowOrEqual, NotEqual};
use seaglass_ir::{Format, Odds, Op, Type, Value};

impl Emitter<'_> {
    pub fn string_length(&self, string: Value) -> Value {
        self.load(Type::I32, alias::FIXED, string, string::LENGTH)
    }

    /// The interned twin of a string, or zero. A zero may be out of date, which only leads to a slower path.
    pub fn known_key(&self, string: Value) -> Value {
        self.load(Type::I32, alias::MACHINE, string, string::KEY)
    }

    /// The code unit at an index that is within a string.
    pub fn code_unit(&self, string: Value, index: Value) -> Value {
        let field = |ty, offset| self.load(ty, alias::VOLATILE, string, offset);
        let (done, info) = (self.block(&[Type::I32]), field(Type::I32, string::INFO));
        let read = |format, offset| {
            let (data, at) = (
                field(Type::Ref, string::DATA),
                self.op(Op::Add, &[field(Type::I32, string::START), offset]),
            );
            let unit =
                self.b().load_indexed(Type::I32, access(alias::VOLATILE, 0).with_format(format), data, at);
            self.jump(done, &[unit]);
        };
        let info = self.unless(self.has(info, string::ROPE), info, || {
            self.call_aside(glue::flatten as *const (), &[string], Type::I32);
            field(Type::I32, string::INFO)
        });
        self.when(self.has(info, string::WIDE), Odds::UNKNOWN, || {
            read(Format::U16, self.with(Op::Shl, index, 1u32))
        });
        read(Format::U8, index);
        self.bind(done)[0]
    }

    pub fn unit_string(&self, unit: Value) -> Value {
        let place = self.with(Op::And, unit, u8::MAX);
        let (table, context) = (access(alias::FIXED, Context::UNIT_STRINGS).with_scale(2), self.context());
        let address = self.b().load_indexed(Type::I32, table, context, place);
        self.unless(self.not(self.test(unit, Below, 256u32)), self.op(Op::ObjectAt, &[address]), || {
            self.call_aside(glue::unit_string as *const (), &[unit], Type::Ref)
        })
    }

    /// Whether two strings have the same text.
    pub fn strings_equal(&self, left: Value, right: Value) -> Value {
        let done = self.block(&[Type::I32]);
        let [one, other] = [left, right].map(|string| self.known_key(string));
        let has_key = |key| self.test(key, NotEqual, 0u32);
        self.jump_if(self.and(has_key(one), has_key(other)), done, &[self.equal(one, other)]);
        let differ = self.compare(NotEqual, self.string_length(left), self.string_length(right));
        self.jump_if(differ, done, &[self.i32(0)]);
        self.jump(done, &[self.call_aside(glue::strings_equal as *const (), &[left, right], Type::I32)]);
        self.bind(done)[0]
    }

    /// A number with the sign of `left - right`, in the order of code units.
    pub fn compare_strings(&self, left: Value, right: Value) -> Value {
        self.call_aside(glue::compare_strings as *const (), &[left, right], Type::I32)
    }

    /// Gives null if the string would be too long.
    pub fn concatenate(&self, left: Value, right: Value) -> Value {
        let (done, flat) = (self.block(&[Type::Ref]), self.block(&[]));
        let lengths = [left, right].map(|half| self.string_length(half));
        let length = self.op(Op::Add, &lengths);
        self.jump_if(self.not(lengths[0]), done, &[right]);
        self.jump_if(self.not(lengths[1]), done, &[left]);
        let excess = self.with(Op::Sub, length, string::MIN_ROPE);
        self.jump_if(
            self.not(self.test(excess, BelowOrEqual, string::MAX_LENGTH - string::MIN_ROPE)),
            flat,
            &[],
        );

        let [one, other] =
            [left, right].map(|half| self.load(Type::I32, alias::VOLATILE, half, string::INFO));
        let info = self.with(Op::Or, self.with(Op::And, self.or(one, other), string::WIDE), string::ROPE);
        let rope = self.allocate(self.facts.rope_descriptor, string::SIZE);
        self.store(alias::CLASS, rope, layout::CLASS, self.i32(self.facts.string_class.0));
        self.store(alias::FIXED, rope, string::LENGTH, length);
        self.write(alias::VOLATILE, rope, string::DATA, left);
        self.write(alias::VOLATILE, rope, string::RIGHT, right);
        self.store(alias::VOLATILE, rope, string::INFO, info);
        self.jump(done, &[rope]);

        self.bind(flat);
        self.jump(done, &[self.call_aside(glue::concatenate as *const (), &[left, right], Type::Ref)]);
        self.bind(done)[0]
    }
}
