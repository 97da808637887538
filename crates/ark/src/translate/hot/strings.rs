//! Strings, and their commonest methods.

use super::Hot;
use super::calls::Invocation;
use super::operators::Operand;
use super::typed::{Form, Typed};
use crate::feedback::{kinds, seen};
use crate::layout::Tagged;
use crate::translate::{glue, heap_view};
use crate::value::Text;
use seaglass_ir::Condition::{Below, Greater, Less, NotEqual};
use seaglass_ir::{Odds, Op, Type, Value};

impl Hot<'_, '_> {
    pub(super) fn string(&mut self, value: Typed) -> Value {
        let cell = self.cell(value);
        if self.text(value).is_some() || self.notes.units.contains_key(&cell) {
            return cell;
        }
        self.require(self.e.is_string(cell));
        self.e.refine(cell)
    }

    fn text(&self, value: Typed) -> Option<Text<'_>> {
        let constant = value.constant().filter(|&it| heap_view::kinds(self.vm, it) == kinds::STRING)?;
        Some(self.vm.space.text(constant.reference()))
    }

    pub(super) fn code_unit(&mut self, string: Value, index: Value) -> Value {
        self.require(self.e.compare(Below, index, self.e.string_length(string)));
        self.e.code_unit(string, index)
    }

    pub(super) fn unit_string(&mut self, unit: Value) -> Typed {
        let string = self.e.unit_string(unit);
        if self.e.is_reachable() {
            self.notes.units.insert(string, unit);
        }
        Typed::cell(string)
    }

    /// The code units of two strings, if each is known to have just one.
    pub(super) fn units(&self, left: Typed, right: Typed) -> Option<(Value, Value)> {
        let unit = |value| match value {
            Typed::Computed(_, string) => self.notes.units.get(&string).copied(),
            _ => self.text(value).filter(|text| text.len() == 1).map(|text| self.e.i32(text.unit(0).into())),
        };
        unit(left).zip(unit(right))
    }

    /// The sum of a string, and a string or a number.
    pub(super) fn concatenation(&mut self, left: Operand, right: Operand) -> Option<Typed> {
        [left, right].iter().all(|half| half.is(kinds::STRING | kinds::NUMBER)).then_some(())?;
        let (left, right) = (self.as_text(left), self.as_text(right));
        let whole = self.e.concatenate(left, right);
        self.require(self.e.not(self.e.not(whole)));
        Some(Typed::cell(whole))
    }

    pub(super) fn as_text(&mut self, operand: Operand) -> Value {
        let (e, done) = (self.e, self.e.block(&[Type::Ref]));
        if operand.kinds & kinds::NUMBER != 0 {
            let tagged = self.boxed(operand.value);
            let is_number = if operand.value.form().is_number() { e.i32(1) } else { e.is_number(tagged) };
            e.when(is_number, Odds::UNKNOWN, || {
                e.jump(done, &[e.call_aside(glue::number_string as *const (), &[tagged], Type::Ref)])
            });
        }
        e.jump(done, &[self.string(operand.value)]);
        e.bind(done)[0]
    }

    pub(super) fn string_method(&mut self, call: Invocation, name: &str) -> Option<Typed> {
        let (e, is_regular) = (self.e, !call.site.saw(seen::GENERAL));
        Some(match (name, call.arguments) {
            ("charCodeAt" | "charAt" | "codePointAt", [_]) => {
                let (string, index, mut ends) =
                    (self.string(call.this), self.int_argument(call, 0), Vec::new());
                // Scanners read one past the end.
                if !is_regular {
                    let outside = match name {
                        "charAt" => Tagged::cell(self.vm.names.empty.name()),
                        "charCodeAt" => Tagged::double(f64::NAN),
                        _ => Tagged::UNDEFINED,
                    };
                    let is_outside = e.not(e.compare(Below, index, e.string_length(string)));
                    self.case(is_outside, &mut ends, |hot| {
                        if name == "charAt" {
                            Typed::Constant(outside)
                        } else {
                            Typed::Computed(Form::Any, hot.e.tagged(outside))
                        }
                    });
                }
                let unit = self.code_unit(string, index);
                if name == "codePointAt" {
                    self.require(e.test(e.with(Op::And, unit, 0xfc00u32), NotEqual, 0xd800u32));
                }
                let result = if name == "charAt" { self.unit_string(unit) } else { Typed::int(unit) };
                self.finish(ends, result)
            }
            ("slice" | "substring", [_] | [_, _]) => {
                let string = self.string(call.this);
                let (length, zero) = (e.string_length(string), e.i32(0));
                let lesser = |one, other| e.select(e.compare(Less, one, other), one, other);
                let greater = |one, other| e.select(e.compare(Greater, one, other), one, other);
                let [start, end] = [0, 1].map(|index| {
                    let place =
                        if index < call.arguments.len() { self.int_argument(call, index) } else { length };
                    let from_end = if name == "slice" { e.op(Op::Add, &[place, length]) } else { zero };
                    e.select(e.test(place, Less, 0u32), greater(from_end, zero), lesser(place, length))
                });
                let range = [if name == "slice" { start } else { lesser(start, end) }, greater(start, end)];
                Typed::cell(e.call_aside(
                    glue::substring as *const (),
                    &[string, range[0], range[1]],
                    Type::Ref,
                ))
            }
            _ => return None,
        })
    }
}
