//! Functions of the library that hot code does in line.

use super::Hot;
use super::calls::Invocation;
use super::typed::{Form, Typed};
use crate::feedback::{kinds, plan, seen};
use crate::layout::{Kind, Tagged, array, array_iterator, object};
use crate::space::Place;
use crate::translate::emit::alias;
use crate::translate::resume::Continuation;
use crate::translate::{glue, heap_view};
use seaglass_ir::Condition::{Below, Greater, Less, NotEqual};
use seaglass_ir::{FloatCondition, Odds, Op, Rounding, Type, Value};

/// `apply` with more arguments is left to the library.
const MAX_APPLIED: u64 = 16;

impl Hot<'_, '_> {
    pub(super) fn intrinsic(&mut self, call: Invocation, method: u32) -> Option<Typed> {
        let (e, this) = (self.e, call.this);
        let (owner, name) =
            self.vm.native_name(method).filter(|_| call.continuation == Continuation::Result)?;
        Some(match (owner, name, call.arguments) {
            ("Math", ..) => self.math(call, name)?,
            ("Function.prototype", "call", arguments) => {
                let (&receiver, arguments) = arguments.split_first().unwrap_or((&Typed::UNDEFINED, &[]));
                self.call_through(Invocation { callee: this, this: receiver, arguments, ..call })
            }
            ("Function.prototype", "apply", &[receiver, list]) => {
                let arguments = self.known_elements(list)?;
                self.call_through(Invocation { callee: this, this: receiver, arguments: &arguments, ..call })
            }
            ("String.prototype", "charCodeAt" | "charAt", &[index]) => {
                let (string, index, mut ends) =
                    (self.string(this), self.argument_int(call, index), Vec::new());
                // Scanners read one past the end.
                if call.site.saw(seen::GENERAL) && name == "charCodeAt" {
                    let is_outside = e.not(e.compare(Below, index, e.string_length(string)));
                    self.case(is_outside, &mut ends, |_| {
                        Typed::Computed(Form::Any, e.tagged(Tagged::double(f64::NAN)))
                    });
                }
                let unit = self.code_unit(string, index);
                let result = if name == "charAt" { self.unit_string(unit) } else { Typed::int(unit) };
                self.finish(ends, result)
            }
            ("String", "fromCharCode", &[code]) => {
                let code = self.truncated(code, self.argument_kinds(call, 0));
                self.unit_string(e.with(Op::And, code, 0xffffu32))
            }
            ("Array", "isArray", &[value]) => {
                let (is_object, mut ends) = (self.is_object(value), Vec::new());
                self.case(e.not(is_object), &mut ends, |_| Typed::Constant(Tagged::FALSE));
                let class = e.class_of(self.unchecked_cell(value));
                self.require(e.not(e.is_kind(class, Kind::Proxy)));
                self.finish(ends, Typed::boolean(e.is_kind(class, Kind::Array)))
            }
            ("Array.prototype", "push", &[value]) => {
                let array = self.plain_array(this)?;
                let length = e.array_length(array);
                self.put_element(array, length, value, true);
                Typed::int(e.with(Op::Add, length, 1u32))
            }
            ("Array.prototype", "pop", []) => self.pop(this)?,
            (_, "next", []) if heap_view::array_iteration(self.vm).next_method == method => {
                self.next_element(this)?
            }
            _ => return None,
        })
    }

    /// Only whether each of the first two arguments has always been an integer is known.
    fn argument_kinds(&self, call: Invocation, index: usize) -> u32 {
        let was_other = call.site.saw(kinds::DOUBLE << (index as u32 * kinds::SECOND));
        match call.arguments[index].form() {
            Form::Int => kinds::INT,
            Form::Any if !was_other && call.site.has_run() => kinds::INT,
            _ => kinds::NUMBER,
        }
    }

    fn argument_int(&mut self, call: Invocation, first: Typed) -> Value {
        if first.form() == Form::Any && self.argument_kinds(call, 0) != kinds::INT {
            let number = self.double(first, kinds::NUMBER);
            return self.int(Typed::double(number));
        }
        self.int(first)
    }

    fn math(&mut self, call: Invocation, name: &str) -> Option<Typed> {
        let (e, arguments) = (self.e, call.arguments);
        let kinds: Vec<u32> =
            (0..arguments.len().min(2)).map(|index| self.argument_kinds(call, index)).collect();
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
            ("min" | "max", &[left, right]) if are_ints => {
                let (left, right) = (self.int(left), self.int(right));
                Typed::int(e.select(
                    e.compare(if name == "min" { Less } else { Greater }, left, right),
                    left,
                    right,
                ))
            }
            ("min" | "max", [_, _]) => Typed::double(
                e.op(if name == "min" { Op::FMin } else { Op::FMax }, &[double(self, 0), double(self, 1)]),
            ),
            ("floor" | "ceil" | "trunc" | "round", &[value]) if are_ints => Typed::int(self.int(value)),
            ("floor" | "ceil" | "trunc" | "round", [_]) => {
                let number = double(self, 0);
                let rounded = Typed::double(self.rounded(name, number));
                if is_regular { Typed::int(self.int(rounded)) } else { rounded }
            }
            ("pow", [_, _]) => {
                let power = Typed::double(
                    e.mathematics(glue::power as *const (), &[double(self, 0), double(self, 1)]),
                );
                if are_ints && is_regular { Typed::int(self.int(power)) } else { power }
            }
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

    /// Checks for an array like that of a literal, with no elements on its prototypes.
    fn plain_array(&mut self, value: Typed) -> Option<Value> {
        let class = heap_view::array_class(self.vm);
        let validity = plan::holes(self.vm, class, true)?;
        let cell = self.cell(value);
        let is_array = self.has_class(cell, class);
        self.require(is_array);
        self.require_validity(Some(validity));
        Some(self.e.refine(cell))
    }

    /// An element that is within the capacity; undefined for a hole.
    fn element_or_undefined(&mut self, array: Value, index: Value) -> (Value, Typed) {
        let (e, list) = (self.e, self.e.elements(array));
        self.require(e.compare(Below, index, e.capacity(list)));
        let list = e.refine(list);
        let value = e.element(list, index);
        (list, self.typed(e.select(e.is_exactly(value, Tagged::HOLE), e.undefined(), value)))
    }

    fn pop(&mut self, this: Typed) -> Option<Typed> {
        let (e, array) = (self.e, self.plain_array(this)?);
        let length = e.array_length(array);
        let empty = self.fork(e.not(length), Odds::UNLIKELY);
        let last = e.with(Op::Sub, length, 1u32);
        let (list, value) = self.element_or_undefined(array, last);
        e.write_element(list, last, e.tagged(Tagged::HOLE));
        e.store(alias::STORAGE, array, array::LENGTH, last);
        self.effect();
        Some(self.finish(empty.into_iter().collect(), value))
    }

    /// A step of an iterator over the values of an array.
    fn next_element(&mut self, this: Typed) -> Option<Typed> {
        let (e, iterator) = (self.e, self.cell(this));
        let class = heap_view::array_iteration(self.vm).iterator_class;
        let is_iterator = self.has_class(iterator, class);
        self.require(is_iterator);
        let iterator = e.refine(iterator);
        let field =
            |hot: &Self, field| hot.typed(e.load(Type::Tagged, alias::FIELD, iterator, object::field(field)));
        let mode = self.int(field(self, array_iterator::MODE));
        self.require(e.is(mode, 1u32));
        let (array, index) = (
            self.plain_array(field(self, array_iterator::TARGET))?,
            self.int(field(self, array_iterator::INDEX)),
        );
        let (is_done, mut ends) = (e.not(e.compare(Below, index, e.array_length(array))), Vec::new());
        self.case(is_done, &mut ends, |_| {
            e.store(alias::FIELD, iterator, object::field(array_iterator::TARGET), e.undefined());
            Typed::UNDEFINED
        });
        let (_, value) = self.element_or_undefined(array, index);
        let next = self.boxed(Typed::int(e.with(Op::Add, index, 1u32)));
        e.store(alias::FIELD, iterator, object::field(array_iterator::INDEX), next);
        let value = self.finish(ends, value);
        self.effect();
        Some(self.iterator_result(value, Typed::boolean(is_done)).expect("a result has two inline slots"))
    }

    /// The elements of an array or of `arguments`, if it was made here and nothing can have changed it.
    fn known_elements(&mut self, list: Typed) -> Option<Vec<Typed>> {
        let (e, Typed::Computed(Form::Cell, cell)) = (self.e, list) else { return None };
        let (class, space) = (self.known_class(cell)?, &self.vm.space);
        let length = match space.kind_of_class(class) {
            _ if !space.elements_of_class(class).is_list() => return None,
            Kind::Array => e.array_length(e.refine(cell)),
            Kind::Arguments => {
                let key = heap_view::sample_arguments(self.vm).1;
                let plan::Load::Own(Place::Inline(offset)) = plan::load(self.vm, class, key)?.action else {
                    return None;
                };
                let length = self.typed(e.load(Type::Tagged, alias::property(key), e.refine(cell), offset));
                e.i32(length.constant()?.as_int()? as u32)
            }
            _ => return None,
        };
        let (length, list) =
            (e.constant_of(length).filter(|&length| length <= MAX_APPLIED)?, e.elements(e.refine(cell)));
        e.constant_of(e.capacity(list)).filter(|&capacity| length <= capacity)?;
        let values: Vec<Typed> =
            (0..length as u32).map(|index| self.typed(e.element(list, e.i32(index)))).collect();
        for &value in values.iter().filter(|value| value.form() == Form::Any) {
            let is_hole = e.is_exactly(self.boxed(value), Tagged::HOLE);
            self.require(e.not(is_hole));
        }
        Some(values)
    }
}
