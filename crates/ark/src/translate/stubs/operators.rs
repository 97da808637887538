//! The stubs of operators, and the tests of values that hot code shares with them.

use super::Writer;
use crate::decode::Opcode;
use crate::feedback::{kinds, seen};
use crate::layout::{Kind, Tagged};
use crate::translate::emit::Emitter;
use crate::translate::glue;
use seaglass_ir::Condition::{self, NotEqual};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{FloatCondition, Odds, Op, Type, Value};

impl Emitter<'_> {
    /// The bit of [`kinds`] for a value.
    fn kinds(&self, value: Value) -> Value {
        let done = self.block(&[Type::I32]);
        let either = |condition, yes, no| self.select(condition, self.i32(yes), self.i32(no));
        // A hole, which a `finally` compares its exception with, counts as a boolean.
        self.when(
            self.and(self.is_cell(value), self.not(self.is_exactly(value, Tagged::HOLE))),
            Odds::UNKNOWN,
            || {
                let cell = self.untag(value);
                self.jump_if(self.is_object(cell), done, &[self.i32(kinds::OBJECT)]);
                // The primitives are in the same order in both.
                self.jump(
                    done,
                    &[self.op(Op::Shl, &[self.i32(kinds::STRING), self.kind(self.class_of(cell))])],
                );
            },
        );
        let number = either(self.is_int(value), kinds::INT, kinds::DOUBLE);
        let constant = either(self.is_nullish(value), kinds::NULLISH, kinds::BOOLEAN);
        self.jump(done, &[self.select(self.is_number(value), number, constant)]);
        self.bind(done)[0]
    }

    /// Finds the truth of a value that is one of these kinds, and leaves any other to `otherwise`.
    pub fn truth(&self, value: Value, expected: u32, otherwise: impl FnOnce()) -> Value {
        let done = self.block(&[Type::I32]);
        let case = |kinds: u32, condition: &dyn Fn() -> Value, truth: &dyn Fn() -> Value| {
            if expected & kinds != 0 {
                self.when(condition(), Odds::UNKNOWN, || self.jump(done, &[truth()]));
            }
        };
        case(kinds::BOOLEAN, &|| self.is_exactly(value, Tagged::TRUE), &|| self.i32(1));
        let is_false = || self.test(self.bits(value), Condition::BelowOrEqual, Tagged::FALSE.0);
        case(kinds::BOOLEAN | kinds::NULLISH, &is_false, &|| self.i32(0));
        case(kinds::INT, &|| self.is_int(value), &|| self.test(self.unbox_int(value), NotEqual, 0u32));
        case(kinds::DOUBLE, &|| self.is_double(value), &|| self.is_double_true(self.unbox_double(value)));
        if expected & (kinds::OBJECT | kinds::STRING | kinds::SYMBOL | kinds::BIGINT) != 0 {
            self.when(self.is_cell(value), Odds::LIKELY, || {
                let cell = self.untag(value);
                case(kinds::OBJECT, &|| self.is_object(cell), &|| self.i32(1));
                let has_units = || self.test(self.string_length(self.refine(cell)), NotEqual, 0u32);
                case(kinds::STRING, &|| self.is_string(cell), &has_units);
                let ask = || self.call_aside(glue::to_boolean as *const (), &[value], Type::I32);
                case(kinds::SYMBOL | kinds::BIGINT, &|| self.i32(1), &ask);
            });
        }
        otherwise();
        self.jump(done, &[self.i32(0)]);
        self.bind(done)[0]
    }

    pub fn to_boolean(&self, value: Value) -> Value {
        self.truth(value, kinds::ANY, || ())
    }

    /// The condition of a jump that compares the accumulator with a constant.
    pub fn jumps(&self, opcode: Opcode, value: Value) -> Value {
        use Opcode::*;
        let condition = match opcode {
            JumpIfNullish | JumpIfNotNullish => self.is_nullish(value),
            JumpIfNull | JumpIfNotNull => self.is_exactly(value, Tagged::NULL),
            JumpIfUndefined | JumpIfNotUndefined => self.is_exactly(value, Tagged::UNDEFINED),
            _ => {
                let is_zero =
                    self.compare_doubles(FloatCondition::Equal, self.unbox_number(value), self.f64(0.0));
                self.and(self.is_number(value), is_zero)
            }
        };
        let is_negated =
            matches!(opcode, JumpIfNotNullish | JumpIfNotNull | JumpIfNotUndefined | JumpIfNotStrictZero);
        if is_negated { self.not(condition) } else { condition }
    }

    /// A comparison of two integers of one width, or of two doubles.
    pub fn relation(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        let (integers, doubles, operands) = match opcode {
            Opcode::Equal | Opcode::StrictEqual => (Condition::Equal, FloatCondition::Equal, [left, right]),
            Opcode::Less => (Condition::Less, FloatCondition::Less, [left, right]),
            Opcode::LessOrEqual => (Condition::LessOrEqual, FloatCondition::LessOrEqual, [left, right]),
            Opcode::Greater => (Condition::Greater, FloatCondition::Less, [right, left]),
            Opcode::GreaterOrEqual => (Condition::GreaterOrEqual, FloatCondition::LessOrEqual, [right, left]),
            _ => (NotEqual, FloatCondition::NotEqual, [left, right]),
        };
        let is_double = self.b().ty(left) == Type::F64;
        if is_double {
            self.op(Op::FCompare(doubles), &operands)
        } else {
            self.compare(integers, left, right)
        }
    }

    /// An arithmetic operator on doubles.
    pub fn arithmetic(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        match opcode {
            Opcode::Add => self.op(Op::FAdd, &[left, right]),
            Opcode::Subtract => self.op(Op::FSub, &[left, right]),
            Opcode::Multiply => self.op(Op::FMul, &[left, right]),
            Opcode::Divide => self.op(Op::FDiv, &[left, right]),
            Opcode::Remainder => self.remainder(left, right),
            _ => self.power(left, right),
        }
    }

    /// A sum, difference or product of 32-bit integers, and whether the true result is something else.
    pub fn checked(&self, opcode: Opcode, left: Value, right: Value) -> (Value, Value) {
        let op = match opcode {
            Opcode::Add => Op::Add,
            Opcode::Subtract => Op::Sub,
            _ => Op::Mul,
        };
        self.b().checked(op, left, right)
    }

    /// Whether the product of two integers is negative zero.
    pub fn is_negative_zero(&self, product: Value, left: Value, right: Value) -> Value {
        let is_positive = |factor| self.constant_of(factor).is_some_and(|bits| bits as i32 > 0);
        if is_positive(left) || is_positive(right) || left == right {
            return self.i32(0);
        }
        self.test(self.select(product, self.i32(0), self.or(left, right)), Condition::Less, 0u32)
    }

    /// The result of `typeof`. It has no branch, so it costs nothing where only a comparison uses it.
    pub fn type_of(&self, value: Value) -> Value {
        let names = self.facts.type_names.iter().rev();
        let bits = names.fold(None, |otherwise, &(kind, name)| {
            let name = self.i32(name.0);
            Some(otherwise.map_or(name, |otherwise| self.select(self.has_type(value, kind), name, otherwise)))
        });
        self.convert(Op::Bitcast, Type::Tagged, self.unsigned(bits.expect("there are types")))
    }

    pub fn has_type(&self, value: Value, name: TypeName) -> Value {
        // Any string stands in for what is no cell.
        let is_cell = self.is_cell(value);
        let stand_in = self.tagged(Tagged::cell(self.facts.type_names[0].1));
        let cell = || self.untag(self.select(is_cell, value, stand_in));
        match name {
            TypeName::Undefined => self.is_exactly(value, Tagged::UNDEFINED),
            TypeName::Boolean => self.is_boolean(value),
            TypeName::Number => self.is_number(value),
            TypeName::String => self.and(is_cell, self.is_string(cell())),
            TypeName::Symbol => self.is_kind(self.class_of(cell()), Kind::Symbol),
            TypeName::BigInt => self.is_kind(self.class_of(cell()), Kind::BigInt),
            TypeName::Function => self.is_callable(cell()),
            TypeName::Object => {
                let is_plain = self.and(self.is_object(cell()), self.not(self.is_callable(cell())));
                self.or(is_plain, self.is_exactly(value, Tagged::NULL))
            }
        }
    }
}

/// An answer of `typeof`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeName {
    Undefined,
    Boolean,
    Number,
    String,
    Symbol,
    BigInt,
    Function,
    Object,
}

/// The machine's operation for an operator that works on 32 bits.
pub fn bitwise(opcode: Opcode) -> Option<Op> {
    Some(match opcode {
        Opcode::And => Op::And,
        Opcode::Or => Op::Or,
        Opcode::Xor => Op::Xor,
        Opcode::ShiftLeft => Op::Shl,
        Opcode::ShiftRight => Op::Shr(Signed),
        Opcode::ShiftRightUnsigned => Op::Shr(Unsigned),
        _ => return None,
    })
}

/// A unary operator on numbers, as a binary one whose right operand is an integer.
pub fn as_binary(opcode: Opcode) -> Option<(Opcode, i32)> {
    Some(match opcode {
        Opcode::Increment => (Opcode::Add, 1),
        Opcode::Decrement => (Opcode::Subtract, 1),
        Opcode::Negate => (Opcode::Multiply, -1),
        Opcode::Not => (Opcode::Xor, -1),
        _ => return None,
    })
}

impl Writer<'_, '_> {
    pub(super) fn unary(&self, opcode: Opcode, operand: Value) {
        let e = self.e;
        if let Some((opcode, right)) = as_binary(opcode) {
            return self.binary(opcode, operand, e.tagged(Tagged::int(right)));
        }
        self.note(e.kinds(operand));
        match opcode {
            Opcode::IsTrue => e.ret(e.box_boolean(e.to_boolean(operand))),
            Opcode::IsFalse => e.ret(e.box_boolean(e.not(e.to_boolean(operand)))),
            Opcode::TypeOf => e.ret(e.type_of(operand)),
            _ => self.give_if(e.is_number(operand), operand),
        }
    }

    pub(super) fn binary(&self, opcode: Opcode, left: Value, right: Value) {
        let e = self.e;
        let are_ints = e.and(e.is_int(left), e.is_int(right));
        e.when(are_ints, Odds::UNKNOWN, || {
            self.note_constant(kinds::INT | kinds::INT << kinds::SECOND);
            self.on_ints(opcode, e.unbox_int(left), e.unbox_int(right));
        });
        let (first, second) = (e.kinds(left), e.kinds(right));
        self.note(e.or(first, e.with(Op::Shl, second, kinds::SECOND)));
        let both = e.or(first, second);
        e.when(e.not(e.has(both, !kinds::NUMBER)), Odds::UNKNOWN, || {
            self.on_doubles(opcode, e.unbox_number(left), e.unbox_number(right), are_ints);
        });
        let on_strings = |then: &dyn Fn(Value, Value)| {
            e.when(e.is(both, kinds::STRING), Odds::UNKNOWN, || then(e.untag(left), e.untag(right)));
        };
        match opcode {
            Opcode::Add => on_strings(&|left, right| {
                let whole = e.concatenate(left, right);
                self.give_if(e.not(e.not(whole)), e.tag(whole));
            }),
            Opcode::Less | Opcode::LessOrEqual | Opcode::Greater | Opcode::GreaterOrEqual => {
                on_strings(&|left, right| {
                    e.ret(e.box_boolean(e.relation(opcode, e.compare_strings(left, right), e.i32(0))));
                })
            }
            _ => {}
        }
        let is_negated = matches!(opcode, Opcode::NotEqual | Opcode::StrictNotEqual);
        let give = |is_equal| e.ret(e.box_boolean(if is_negated { e.not(is_equal) } else { is_equal }));
        let is_strict = matches!(opcode, Opcode::StrictEqual | Opcode::StrictNotEqual);
        if is_strict || matches!(opcode, Opcode::Equal | Opcode::NotEqual) {
            on_strings(&|left, right| give(e.strings_equal(left, right)));
            self.require(e.test(both, NotEqual, kinds::BIGINT));
            if !is_strict {
                e.when(e.has(both, kinds::NULLISH), Odds::UNKNOWN, || give(e.is(both, kinds::NULLISH)));
                self.require(e.equal(first, second));
            }
            give(e.equal(left, right));
        }
    }

    /// Goes on if the result is no integer, or is not found so easily.
    fn on_ints(&self, opcode: Opcode, left: Value, right: Value) {
        let e = self.e;
        match opcode {
            Opcode::Add | Opcode::Subtract | Opcode::Multiply => {
                let (result, overflows) = e.checked(opcode, left, right);
                e.when(e.not(overflows), Odds::LIKELY, || {
                    let fails = if opcode == Opcode::Multiply {
                        e.is_negative_zero(result, left, right)
                    } else {
                        e.i32(0)
                    };
                    e.when(e.not(fails), Odds::LIKELY, || e.ret(e.box_int(result)));
                });
                self.note_constant(seen::OVERFLOW);
            }
            Opcode::Remainder => e.when(e.is_plain_remainder(left, right), Odds::LIKELY, || {
                e.ret(e.box_int(e.op(Op::Rem(Unsigned), &[left, right])));
            }),
            Opcode::Divide | Opcode::Power => {}
            _ => self.on_bits_or_compare(opcode, left, right),
        }
    }

    fn on_bits_or_compare(&self, opcode: Opcode, left: Value, right: Value) {
        let e = self.e;
        e.ret(match bitwise(opcode) {
            Some(op @ Op::Shr(Unsigned)) => e.box_wide(e.unsigned(e.op(op, &[left, right]))),
            Some(op) => e.box_int(e.op(op, &[left, right])),
            None => e.box_boolean(e.relation(opcode, left, right)),
        });
    }

    fn on_doubles(&self, opcode: Opcode, left: Value, right: Value, were_ints: Value) {
        let e = self.e;
        match opcode {
            Opcode::Add | Opcode::Subtract | Opcode::Multiply => {
                e.ret(e.box_double(e.arithmetic(opcode, left, right)))
            }
            Opcode::Divide | Opcode::Remainder | Opcode::Power => {
                let result = e.arithmetic(opcode, left, right);
                // A remainder is often an index, however large the dividend was.
                e.when(if opcode == Opcode::Remainder { e.i32(1) } else { were_ints }, Odds::UNKNOWN, || {
                    let (int, is_exact) = e.exact_integer(result, Type::I32);
                    self.give_if(is_exact, e.box_int(int));
                    self.note_constant(seen::OVERFLOW);
                });
                e.ret(e.box_double(result));
            }
            _ if bitwise(opcode).is_some() => {
                self.on_bits_or_compare(opcode, e.truncate(left), e.truncate(right))
            }
            _ => self.on_bits_or_compare(opcode, left, right),
        }
    }
}
