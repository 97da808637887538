//! The functions of `Math`, and the tests of numbers.

use super::Hot;
use super::calls::Invocation;
use super::typed::{Form, Typed};
use crate::feedback::{kinds, seen};
use crate::translate::glue;
use seaglass_ir::Condition::{Greater, Less, NotEqual};
use seaglass_ir::{FloatCondition, Op, Rounding, Type, Value};

impl Hot<'_, '_> {
    /// `Number(x)` and `parseInt(x)` for a number. The text of one that is tiny or huge has an exponent.
    pub(super) fn number_of_number(&mut self, call: Invocation, name: &str) -> Option<Typed> {
        let (e, value, expected) = (self.e, call.arguments[0], self.argument_kinds(call, 0));
        if expected == kinds::INT {
            return Some(Typed::int(self.int(value)));
        }
        (value.form() != Form::Boolean && value.form() != Form::Cell).then_some(())?;
        let number = self.double(value, expected);
        if name == "Number" {
            return Some(if value.form() == Form::Any { value } else { Typed::double(number) });
        }
        let is_zero = e.compare_doubles(FloatCondition::Equal, number, e.f64(0.0));
        self.require(
            e.or(is_zero, e.compare_doubles(FloatCondition::Less, e.f64(1e-6), e.op(Op::FAbs, &[number]))),
        );
        let whole = e.select(is_zero, e.f64(0.0), e.op(Op::FRound(Rounding::TowardZero), &[number]));
        Some(Typed::int(self.int(Typed::double(whole))))
    }

    /// `isNaN` and the like, for an argument that is a number.
    pub(super) fn number_test(&mut self, call: Invocation, name: &str) -> Option<Typed> {
        let (e, &[value], "isNaN" | "isFinite" | "isInteger") = (self.e, call.arguments, name) else {
            return None;
        };
        let expected = self.argument_kinds(call, 0);
        if expected == kinds::INT {
            self.int(value);
            return Some(self.truth_value(e.i32((name != "isNaN").into())));
        } else if !value.form().is_number() {
            let tagged = self.boxed(value);
            self.require(e.is_number(tagged));
        }
        let number = self.double(value, expected);
        let whole =
            if name == "isInteger" { e.op(Op::FRound(Rounding::TowardZero), &[number]) } else { number };
        Some(Typed::boolean(match name {
            "isNaN" => e.compare_doubles(FloatCondition::NotEqual, number, number),
            _ => e.compare_doubles(FloatCondition::Equal, e.op(Op::FSub, &[number, whole]), e.f64(0.0)),
        }))
    }

    pub(super) fn math(&mut self, call: Invocation, name: &str) -> Option<Typed> {
        let (e, arguments) = (self.e, call.arguments);
        let kinds: Vec<u32> = (0..arguments.len()).map(|index| self.argument_kinds(call, index)).collect();
        let are_ints = kinds.iter().all(|&kinds| kinds == kinds::INT);
        let is_regular = !call.site.saw(seen::GENERAL);
        let double = |hot: &mut Self, index: usize| hot.double(arguments[index], kinds[index]);
        let truncated = |hot: &mut Self, index: usize| hot.truncated(arguments[index], kinds[index]);
        let op = |hot: &mut Self, op| Typed::double(e.op(op, &[double(hot, 0)]));
        Some(match (name, arguments) {
            ("imul", [_, _]) => Typed::int(e.op(Op::Mul, &[truncated(self, 0), truncated(self, 1)])),
            ("clz32", [_]) => Typed::int(e.op(Op::Clz, &[truncated(self, 0)])),
            ("sqrt", [_]) => op(self, Op::FSqrt),
            ("fround", [_]) => Typed::double(e.convert(
                Op::FloatToFloat,
                Type::F64,
                e.convert(Op::FloatToFloat, Type::F32, double(self, 0)),
            )),
            ("abs", &[value]) if are_ints && is_regular => {
                let int = self.int(value);
                self.require(e.test(int, NotEqual, i32::MIN as u32));
                Typed::int(e.select(e.test(int, Less, 0u32), e.op(Op::Sub, &[e.i32(0), int]), int))
            }
            ("abs", [_]) => op(self, Op::FAbs),
            ("min" | "max", [_, ..]) if are_ints => {
                let wins = if name == "min" { Less } else { Greater };
                let ints = arguments.iter().map(|&argument| self.int(argument));
                Typed::int(ints.reduce(|one, other| e.select(e.compare(wins, one, other), one, other))?)
            }
            ("min" | "max", [_, ..]) => {
                let (op, doubles) = (
                    if name == "min" { Op::FMin } else { Op::FMax },
                    (0..arguments.len()).map(|index| double(self, index)),
                );
                Typed::double(doubles.reduce(|one, other| e.op(op, &[one, other]))?)
            }
            ("floor" | "ceil" | "trunc" | "round", &[value]) if are_ints => Typed::int(self.int(value)),
            ("floor" | "ceil" | "trunc" | "round", [_]) => {
                let number = double(self, 0);
                let rounded = Typed::double(self.rounded(name, number));
                if is_regular { Typed::int(self.int(rounded)) } else { rounded }
            }
            ("pow", [_, _]) => {
                let power = Typed::double(e.power(double(self, 0), double(self, 1)));
                if are_ints && is_regular { Typed::int(self.int(power)) } else { power }
            }
            ("atan2", [_, _]) => {
                Typed::double(e.mathematics(glue::angle as *const (), &[double(self, 0), double(self, 1)]))
            }
            ("random", []) => Typed::double(e.mathematics(glue::random as *const (), &[])),
            (_, [_]) => Typed::double(e.mathematics(glue::elementary(name)?, &[double(self, 0)])),
            _ => return None,
        })
    }

    fn rounded(&self, name: &str, number: Value) -> Value {
        let e = self.e;
        let round = |rounding| e.op(Op::FRound(rounding), &[number]);
        match name {
            "floor" => round(Rounding::Down),
            "ceil" => round(Rounding::Up),
            "trunc" => round(Rounding::TowardZero),
            _ => {
                // Halves go up, and what is just below zero keeps its sign.
                let above = round(Rounding::Up);
                let is_too_high =
                    e.compare_doubles(FloatCondition::Less, number, e.op(Op::FSub, &[above, e.f64(0.5)]));
                e.select(is_too_high, e.op(Op::FSub, &[above, e.f64(1.0)]), above)
            }
        }
    }
}
