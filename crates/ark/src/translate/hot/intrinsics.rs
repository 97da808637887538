//! Functions of the library that hot code does in line.

use super::Hot;
use super::calls::Invocation;
use super::operators::Operand;
use super::typed::{Form, Typed};
use crate::feedback::{kinds, plan};
use crate::layout::{Kind, Tagged, array, array_iterator, bound, function, object};
use crate::space::Place;
use crate::translate::emit::alias;
use crate::translate::heap_view;
use crate::translate::resume::Continuation;
use crate::translate::routines::Routine;
use seaglass_ir::Condition::{Below, BelowOrEqual};
use seaglass_ir::{Odds, Op, Type, Value};

/// `apply` with more arguments is left to the library.
const MAX_APPLIED: u64 = 16;
/// So is a longer new array.
const MAX_NEW_LENGTH: u32 = 1 << 14;

impl Hot<'_, '_> {
    pub(super) fn intrinsic(&mut self, call: Invocation, method: u32) -> Option<Typed> {
        let (e, this, (owner, name)) = (self.e, call.this, self.vm.native_name(method)?);
        let is_plain_call = call.continuation == Continuation::Result;
        if (owner, name) == ("globalThis", "Array") && (is_plain_call || call.new_target == call.callee) {
            return self.construct_array(call);
        }
        is_plain_call.then_some(())?;
        Some(match (owner, name, call.arguments) {
            ("Math", ..) => self.math(call, name)?,
            ("Number" | "globalThis", "parseInt" | "Number", [_]) => self.number_of_number(call, name)?,
            ("globalThis", "Boolean", &[value]) => {
                let truth = self.truth(value, 0);
                self.truth_value(truth)
            }
            ("globalThis", "Object", &[value]) => {
                let is_object = self.is_object(value);
                self.require(is_object);
                value
            }
            ("globalThis", "String", &[value]) => Typed::cell(
                self.as_text(Operand { value, kinds: self.kinds(value, kinds::STRING | kinds::NUMBER) }),
            ),
            ("Number" | "globalThis", ..) => self.number_test(call, name)?,
            ("String.prototype", ..) => self.string_method(call, name)?,
            ("DataView.prototype", ..) => self.data_view(call, name)?,
            ("Function.prototype", "call", arguments) => {
                let (&receiver, arguments) = arguments.split_first().unwrap_or((&Typed::UNDEFINED, &[]));
                self.call_through(Invocation { callee: this, this: receiver, arguments, ..call })
            }
            ("Function.prototype", "apply", &[receiver, list]) => {
                let arguments = self.known_elements(list)?;
                self.call_through(Invocation { callee: this, this: receiver, arguments: &arguments, ..call })
            }
            ("", bound::NAME, arguments) => {
                let space = &self.vm.space;
                let captures = space.reference(call.callee.constant_cell()?, function::ENVIRONMENT);
                let [callee, this] =
                    [bound::TARGET, bound::THIS].map(|it| Typed::Constant(space.element(captures, it)));
                let first = space.elements(space.element(captures, bound::ARGUMENTS).reference());
                (first.len() as u64 <= MAX_APPLIED).then_some(())?;
                let arguments: Vec<Typed> =
                    first.iter().map(|&it| Typed::Constant(it)).chain(arguments.iter().copied()).collect();
                self.call_through(Invocation { callee, this, arguments: &arguments, ..call })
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
            ("Array.prototype", "push", values @ [_, ..]) if values.len() as u64 <= MAX_APPLIED => {
                self.push(this, values)?
            }
            ("Array.prototype", "pop", []) => self.pop(this)?,
            ("Array.prototype", _, [_, ..]) => self.routine(call, Routine::named(name)?)?,
            ("Array Iterator", "next", []) => self.next_element(this)?,
            _ => return None,
        })
    }

    fn construct_array(&mut self, call: Invocation) -> Option<Typed> {
        let e = self.e;
        Some(Typed::cell(match *call.arguments {
            [] => e.new_array(None, e.i32(0)),
            [_] => {
                let length = self.int_argument(call, 0);
                self.require(e.test(length, BelowOrEqual, MAX_NEW_LENGTH));
                e.new_array(Some(e.new_list(length)), length)
            }
            _ => {
                let values: Vec<Value> =
                    call.arguments.iter().map(|&argument| self.boxed(argument)).collect();
                e.new_array(Some(e.list_of(&values)), e.i32(values.len() as u32))
            }
        }))
    }

    fn push(&mut self, this: Typed, values: &[Typed]) -> Option<Typed> {
        let (e, array) = (self.e, self.plain_array(this)?);
        let length = e.array_length(array);
        let list = self.room_for(array, e.with(Op::Add, length, values.len() as u32 - 1), length);
        for (offset, &value) in (0u32..).zip(values) {
            e.write_element(list, e.with(Op::Add, length, offset), self.boxed(value));
        }
        let length = e.with(Op::Add, length, values.len() as u32);
        e.store(alias::STORAGE, array, array::LENGTH, length);
        self.effect_on(array);
        Some(Typed::int(length))
    }

    /// A method of arrays that calls back. It is worth inlining only if the callback can be inlined too.
    fn routine(&mut self, call: Invocation, routine: Routine) -> Option<Typed> {
        let (e, callback, second) = (self.e, call.arguments[0], call.arguments.get(1).copied());
        self.known_method(callback)?;
        let array = self.with_class(call.this, self.vm.classes.array);
        let given = (self.boxed(second.unwrap_or(Typed::UNDEFINED)), e.i32(second.is_some().into()));
        let [second, length, extra] =
            routine.prepare(e, array, given, &mut |condition| self.require(condition));
        let arguments = [callback, self.typed(second), Typed::int(e.unbox_int(length)), self.typed(extra)];
        Some(
            self.call_method(
                Invocation { arguments: &arguments, ..call },
                e.facts.numbering.routine(routine).0,
            ),
        )
    }

    /// Only whether each of the first two arguments has always been an integer is known.
    pub(super) fn argument_kinds(&self, call: Invocation, index: usize) -> u32 {
        let was_int = index < 2
            && call.site.has_run()
            && !call.site.saw(kinds::DOUBLE << (index as u32 * kinds::SECOND));
        match call.arguments[index].form() {
            Form::Int => kinds::INT,
            Form::Any if was_int => kinds::INT,
            _ => kinds::NUMBER,
        }
    }

    /// Checks that an argument is a 32-bit integer, in whichever form.
    pub(super) fn int_argument(&mut self, call: Invocation, index: usize) -> Value {
        let argument = call.arguments[index];
        if argument.form() == Form::Any && self.argument_kinds(call, index) != kinds::INT {
            let number = self.double(argument, kinds::NUMBER);
            return self.int(Typed::double(number));
        }
        self.int(argument)
    }

    /// Checks for an array like that of a literal, with no elements on its prototypes.
    fn plain_array(&mut self, value: Typed) -> Option<Value> {
        let validity = plan::holes(self.vm, self.vm.classes.array, true)?;
        let array = self.with_class(value, self.vm.classes.array);
        self.require_validity(Some(validity));
        Some(array)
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
        let (e, class) = (self.e, heap_view::array_iteration(self.vm).iterator_class);
        let iterator = self.with_class(this, class);
        let field = |hot: &Self, field| hot.typed(e.field(iterator, field));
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
        Some(Typed::cell(e.iterator_result(self.boxed(value), self.boxed(Typed::boolean(is_done)))))
    }

    /// The elements of an array or of `arguments`, if it was made here and nothing can have changed it.
    pub(super) fn known_elements(&mut self, list: Typed) -> Option<Vec<Typed>> {
        let (e, Typed::Computed(Form::Cell, cell)) = (self.e, list) else { return None };
        let (class, space) = (self.known_class(cell)?, &self.vm.space);
        let length = match space.kind_of_class(class) {
            _ if !space.elements_of_class(class).is_list() => return None,
            Kind::Array => e.array_length(e.refine(cell)),
            Kind::Arguments => {
                let key = self.vm.names.length.name();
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
        if length != 0 {
            e.constant_of(e.capacity(list)).filter(|&capacity| length <= capacity)?;
        }
        let values: Vec<Typed> =
            (0..length as u32).map(|index| self.typed(e.element(list, e.i32(index)))).collect();
        for &value in values.iter().filter(|value| value.form() == Form::Any) {
            let is_hole = e.is_exactly(self.boxed(value), Tagged::HOLE);
            self.require(e.not(is_hole));
        }
        Some(values)
    }
}
