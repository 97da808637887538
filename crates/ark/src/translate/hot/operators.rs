//! Comparisons and tests.

use super::Hot;
use super::typed::{Form, Typed};
use crate::decode::Opcode;
use crate::feedback::{Site, kinds};
use crate::layout::{Tagged, function};
use crate::translate::emit::alias;
use crate::translate::heap_view;
use seaglass_ir::Condition::NotEqual;

use seaglass_ir::{Odds, Type, Value};

/// What becomes a number without a call.
pub(super) const NUMERIC: u32 = kinds::NUMBER | kinds::NULLISH | kinds::BOOLEAN;
/// What is strictly equal only to the same bits.
const UNIQUE: u32 = kinds::NULLISH | kinds::BOOLEAN | kinds::SYMBOL | kinds::OBJECT;

/// An operand with the kinds that it is expected to be.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub value: Typed,
    pub kinds: u32,
}

impl Operand {
    pub fn is(self, kinds: u32) -> bool {
        self.kinds != 0 && self.kinds & !kinds == 0
    }

    pub fn is_narrow(self) -> bool {
        self.is(kinds::INT) && !matches!(self.value.form(), Form::Wide(_))
    }

    /// Whether its form alone says that it is one of these kinds.
    fn is_surely(self, kinds: u32) -> bool {
        self.is(kinds) && !matches!(self.value, Typed::Computed(Form::Any | Form::Cell, _))
    }
}

impl Hot<'_, '_> {
    pub(super) fn operands(&self, site: &Site, left: Typed, right: Typed) -> (Operand, Operand) {
        let operand =
            |value, shift: u32| Operand { value, kinds: self.kinds(value, site.seen.get() >> shift) };
        (operand(left, 0), operand(right, kinds::SECOND))
    }

    pub(super) fn order(&mut self, site: &Site, left: Typed, right: Typed) -> Option<Typed> {
        let (left, right) = self.operands(site, left, right);
        if left.is(kinds::STRING) && right.is(kinds::STRING) {
            let (left, right) = self.units(left.value, right.value).unwrap_or_else(|| {
                (self.e.compare_strings(self.string(left.value), self.string(right.value)), self.e.i32(0))
            });
            return Some(self.truth_value(self.e.relation(site.instruction.opcode, left, right)));
        }
        let are_numeric = left.is(NUMERIC) && right.is(NUMERIC);
        let truth = are_numeric.then(|| self.compare_numbers(site.instruction.opcode, left, right))?;
        Some(self.truth_value(truth))
    }

    fn compare_numbers(&mut self, opcode: Opcode, left: Operand, right: Operand) -> Value {
        let (left, right) = if left.is_narrow() && right.is_narrow() {
            (self.int(left.value), self.int(right.value))
        } else if left.is(kinds::INT) && right.is(kinds::INT) {
            (self.wide(left.value).0, self.wide(right.value).0)
        } else {
            self.doubles(left, right)
        };
        self.e.relation(opcode, left, right)
    }

    pub(super) fn equality(&mut self, site: &Site, left: Typed, right: Typed) -> Option<Typed> {
        let (opcode, (left, right)) = (site.instruction.opcode, self.operands(site, left, right));
        let is_strict = matches!(opcode, Opcode::StrictEqual | Opcode::StrictNotEqual);
        let (left, right) = if left.value.constant().is_some() { (right, left) } else { (left, right) };
        let of_units = self.units(left.value, right.value).map(|(left, right)| self.e.equal(left, right));
        let is_equal = match of_units.or_else(|| self.type_test(left.value, right.value)) {
            Some(is_equal) => is_equal,
            None if [left.value, right.value].contains(&Typed::Constant(Tagged::HOLE)) => {
                self.same_bits(left.value, right.value)
            }
            None if left.is(kinds::NUMBER) && right.is(kinds::NUMBER) => {
                self.compare_numbers(Opcode::Equal, left, right)
            }
            None if is_strict => self.strictly_equal(left, right)?,
            None => self.loosely_equal(left, right)?,
        };
        let is_negated = matches!(opcode, Opcode::NotEqual | Opcode::StrictNotEqual);
        Some(self.truth_value(if is_negated { self.e.not(is_equal) } else { is_equal }))
    }

    fn same_bits(&mut self, left: Typed, right: Typed) -> Value {
        match (left, right) {
            (Typed::Constant(left), Typed::Constant(right)) => self.e.i32((left == right).into()),
            _ if left.form() != right.form() && left.form() != Form::Any && right.form() != Form::Any => {
                self.e.i32(0)
            }
            (_, Typed::Constant(constant)) if left.form() != Form::Any && constant.is_nullish() => {
                self.e.i32(0)
            }
            _ => {
                let form = left.form().join(right.form());
                self.e.equal(self.in_form(left, form), self.in_form(right, form))
            }
        }
    }

    fn strictly_equal(&mut self, left: Operand, right: Operand) -> Option<Value> {
        let e = self.e;
        if left.is_surely(UNIQUE) || right.is_surely(UNIQUE) {
            return Some(self.same_bits(left.value, right.value));
        } else if let Some(unique) =
            [left, right].into_iter().find(|operand| operand.is(UNIQUE & !kinds::SYMBOL))
        {
            self.require_object_or(unique, |tagged| {
                e.and(e.not(e.is_number(tagged)), e.not(e.is_cell(tagged)))
            });
            return Some(self.same_bits(left.value, right.value));
        } else if (left.kinds | right.kinds) & kinds::BIGINT != 0 && right.value.constant().is_none() {
            return None;
        }
        let (one, other, done) = (self.boxed(left.value), self.boxed(right.value), e.block(&[Type::I32]));
        if right.is_surely(kinds::NUMBER) {
            let other = self.double(right.value, right.kinds);
            return Some(e.and(e.is_number(one), e.relation(Opcode::Equal, e.unbox_number(one), other)));
        }
        if right.is_surely(kinds::STRING) && heap_view::is_pinned(self.vm, right.value.constant_cell()?) {
            let cell = if left.is(kinds::STRING) {
                self.string(left.value)
            } else {
                e.jump_if(e.not(e.is_cell(one)), done, &[e.i32(0)]);
                e.jump_if(e.not(e.is_string(e.untag(one))), done, &[e.i32(0)]);
                e.refine(e.untag(one))
            };
            let key = e.known_key(cell);
            e.jump_if(key, done, &[e.is(key, right.value.constant_cell()?.0)]);
            e.jump(done, &[e.strings_equal(cell, e.untag(other))]);
            return Some(e.bind(done)[0]);
        }
        e.when(e.and(e.is_number(one), e.is_number(other)), Odds::UNKNOWN, || {
            e.jump(done, &[e.relation(Opcode::Equal, e.unbox_number(one), e.unbox_number(other))]);
        });
        e.jump_if(e.equal(one, other), done, &[e.i32(1)]);
        for tagged in [one, other] {
            e.jump_if(e.not(e.is_cell(tagged)), done, &[e.i32(0)]);
        }
        let (one, other) = (e.untag(one), e.untag(other));
        e.when(e.and(e.is_string(one), e.is_string(other)), Odds::UNKNOWN, || {
            e.jump(done, &[e.strings_equal(e.refine(one), e.refine(other))]);
        });
        let is_big = |cell| e.is_kind(e.class_of(cell), crate::layout::Kind::BigInt);
        self.require(e.not(e.and(is_big(one), is_big(other))));
        e.jump(done, &[e.i32(0)]);
        Some(e.bind(done)[0])
    }

    fn loosely_equal(&mut self, left: Operand, right: Operand) -> Option<Value> {
        let e = self.e;
        let are = |kinds| left.is(kinds) && right.is(kinds);
        if right.is_surely(kinds::NULLISH) {
            Some(if left.value.form() == Form::Any { e.is_nullish(self.boxed(left.value)) } else { e.i32(0) })
        } else if are(kinds::STRING) {
            Some(e.strings_equal(self.string(left.value), self.string(right.value)))
        } else if are(kinds::BOOLEAN) {
            Some(e.equal(self.truth(left.value, kinds::BOOLEAN), self.truth(right.value, kinds::BOOLEAN)))
        } else if are(kinds::OBJECT | kinds::NULLISH) {
            for operand in [left, right] {
                self.require_object_or(operand, |tagged| e.is_nullish(tagged));
            }
            let is_same = self.same_bits(left.value, right.value);
            if left.is(kinds::OBJECT) || right.is(kinds::OBJECT) {
                return Some(is_same);
            }
            Some(e.or(
                is_same,
                e.and(e.is_nullish(self.boxed(left.value)), e.is_nullish(self.boxed(right.value))),
            ))
        } else {
            are(kinds::NUMBER | kinds::BOOLEAN).then(|| {
                for operand in [left, right] {
                    let tagged = self.boxed(operand.value);
                    self.require(e.not(e.is_nullish(tagged)));
                }
                self.compare_numbers(Opcode::Equal, left, right)
            })
        }
    }

    /// Checks for an object, or for what `is_other` accepts if the operand has been anything else.
    fn require_object_or(&mut self, operand: Operand, is_other: impl FnOnce(Value) -> Value) {
        let (e, done) = (self.e, self.e.block(&[]));
        if operand.kinds != kinds::OBJECT {
            e.jump_if(is_other(self.boxed(operand.value)), done, &[]);
        }
        if !operand.is_surely(kinds::OBJECT) {
            let cell = self.cell(operand.value);
            self.require(e.is_object(cell));
        }
        e.jump(done, &[]);
        e.bind(done);
    }

    pub(super) fn is_object(&mut self, value: Typed) -> Value {
        let e = self.e;
        match value {
            Typed::Constant(constant) => e.i32((heap_view::kinds(self.vm, constant) == kinds::OBJECT).into()),
            Typed::Computed(Form::Cell, cell) => e.is_object(cell),
            Typed::Computed(Form::Any, tagged) => {
                let done = e.block(&[Type::I32]);
                e.jump_if(e.not(e.is_cell(tagged)), done, &[e.i32(0)]);
                e.jump(done, &[e.is_object(e.untag(tagged))]);
                e.bind(done)[0]
            }
            _ => e.i32(0),
        }
    }

    /// With no kinds `seen`, it covers them all.
    pub(super) fn truth(&mut self, value: Typed, seen: u32) -> Value {
        let (e, seen) = (self.e, seen & kinds::ANY);
        match value {
            Typed::Constant(constant) => e.i32(heap_view::to_boolean(self.vm, constant).into()),
            Typed::Computed(Form::Boolean, truth) => truth,
            Typed::Computed(Form::Int | Form::Wide(_), integer) => e.test(integer, NotEqual, 0u32),
            Typed::Computed(Form::Double, double) => e.is_double_true(double),
            Typed::Computed(Form::Cell, cell) => {
                e.unless(e.not(e.is_object(cell)), e.i32(1), || e.to_boolean(e.tag(cell)))
            }
            Typed::Computed(Form::Any, tagged) => match seen {
                0 => e.to_boolean(tagged),
                kinds::INT => e.test(self.int(value), NotEqual, 0u32),
                kinds::BOOLEAN => {
                    self.require(e.is_boolean(tagged));
                    e.is_exactly(tagged, Tagged::TRUE)
                }
                _ => e.truth(tagged, seen, || self.give_up()),
            },
        }
    }

    pub(super) fn type_of(&mut self, value: Typed) -> Typed {
        let tagged = self.boxed(value);
        let name = self.e.type_of(tagged);
        self.notes.types.insert(name, tagged);
        self.typed(name)
    }

    /// `typeof x == "name"`, without the string.
    fn type_test(&mut self, left: Typed, right: Typed) -> Option<Value> {
        let (Typed::Computed(_, name), text) = (left, right.constant_cell()?) else { return None };
        let &(wanted, _) = self.e.facts.type_names.iter().find(|(_, name)| *name == text)?;
        Some(self.e.has_type(*self.notes.types.get(&name)?, wanted))
    }

    pub(super) fn instance_of(&mut self, site: &Site, value: Typed, constructor: Typed) -> Option<Typed> {
        let e = self.e;
        let (cell, classes) = self.classes_at(site, constructor)?;
        let plan = |class| Some((class, heap_view::plan_instance_test(self.vm, class)?));
        let plans: Vec<_> = classes.into_iter().map(plan).collect::<Option<_>>()?;
        self.choose(
            &plans,
            |hot, &(class, _)| hot.has_class(cell, class),
            |hot, &(_, validity)| {
                hot.require_validity(validity);
                Typed::UNDEFINED
            },
        )?;
        let prototype = e.load(Type::Ref, alias::MACHINE, e.refine(cell), function::INSTANCE_PROTOTYPE);
        self.require(e.not(e.not(prototype)));
        let tagged = self.boxed(value);
        Some(Typed::boolean(e.inherits(tagged, prototype, &mut |condition| self.require(condition))))
    }
}
