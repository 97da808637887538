//! Type tests, casts, and the check of what is stored in an array.

use super::{Array, Emitter};
use crate::builtin::Builtin;
use crate::decode::Flags;
use crate::layout::class::COMPONENT;
use crate::link::Class;
use seaglass_heap::layout::descriptor::{DEPTH, DISPLAY};
use seaglass_ir::{Callee, Condition, Odds, Op, Trap, Type, TypeTest, Value, Weight};

/// That what is cast is null.
const IS_NULL: Odds = Odds(Weight(1), Weight(15));

impl Emitter<'_> {
    /// Whether no class extends this one.
    pub(super) fn is_leaf(&self, class: &Class) -> bool {
        let element = class.element();
        !element.is_interface()
            && (element.flags.has(Flags::FINAL) || self.is_hot() && self.linker.is_leaf(class))
    }

    fn test(
        &mut self,
        make: fn(TypeTest) -> Op,
        object: Value,
        class: &Class,
        exact: bool,
        accepts_null: bool,
    ) -> Value {
        let not_null = self.is_never_null(object);
        let test = TypeTest {
            class: class.number,
            depth: class.depth as u8,
            exact,
            accepts_null,
            maybe_small: false,
            not_null,
        };
        let descriptor = self.b.i32(class.descriptor);
        self.b.emit(make(test), &[object, descriptor])
    }

    /// Whether an object that is not null has just this class.
    pub fn has_class(&mut self, object: Value, class: &Class) -> Value {
        if class.has_display_test() && self.is_leaf(class) {
            return self.test(Op::IsInstance, object, class, true, false);
        }
        let header = self.header(object);
        self.b.with_constant(Op::Compare(Condition::Equal), header, class.descriptor.into())
    }

    pub fn is_instance(&mut self, object: Value, class: &Class) -> Value {
        if class.has_display_test() {
            return self.test(Op::IsInstance, object, class, self.is_leaf(class), false);
        } else if !class.is_interface() {
            let descriptor = self.b.i32(class.descriptor);
            let answer = self.quiet_builtin(
                Callee::Runtime,
                Builtin::IsInstance,
                &[object, descriptor],
                Some(Type::I32),
            );
            return answer.expect("a result was asked for");
        }
        let (is_null, no, done) = (self.b.is_zero(object), self.b.i32(0), self.b.new_block(&[Type::I32]));
        self.b.jump_if(is_null, Odds::UNKNOWN, done, &[no]);
        let implements = self.implements(object, class);
        self.b.jump(done, &[implements]);
        self.b.bind(done)[0]
    }

    /// For an object that a branch has found not to be null.
    fn implements(&mut self, object: Value, interface: &Class) -> Value {
        let object = self.b.emit(Op::Refine, &[object]);
        let header = self.header(object);
        self.interface_entry(header, interface).1
    }

    pub fn check_cast(&mut self, object: Value, class: &Class) -> Value {
        let descriptor = self.b.i32(class.descriptor);
        let throw = |this: &mut Self, passes| {
            let (passed, failed) = this.b.branch(passes, Odds::LIKELY);
            this.b.bind(failed);
            this.builtin(Builtin::CheckCast, &[object, descriptor], None);
            this.b.trap(Trap::Unreachable);
            this.b.bind(passed);
        };
        if class.has_display_test() && !self.is_in_try() {
            return self.test(Op::CheckCast, object, class, self.is_leaf(class), true);
        } else if !class.has_display_test() && !class.is_interface() {
            let (is_null, done) = (self.b.is_zero(object), self.b.new_block(&[]));
            self.b.jump_if(is_null, IS_NULL, done, &[]);
            let present = self.b.emit(Op::Refine, &[object]);
            let is_exact = self.has_class(present, class);
            self.b.jump_if(is_exact, Odds::UNKNOWN, done, &[]);
            self.rare_builtin(Builtin::CheckCast, &[object, descriptor], None);
            self.b.jump(done, &[]);
            self.b.bind(done);
            return self.b.emit(Op::Refine, &[object]);
        }
        let (is_null, done) = (self.b.is_zero(object), self.b.new_block(&[]));
        self.b.jump_if(is_null, IS_NULL, done, &[]);
        let passes = if class.is_interface() {
            self.implements(object, class)
        } else {
            self.is_instance(object, class)
        };
        throw(self, passes);
        self.b.jump(done, &[]);
        self.b.bind(done);
        // Nothing is read from an object on the strength of its interfaces.
        if class.is_interface() { object } else { self.b.emit(Op::Refine, &[object]) }
    }

    /// `array` is not null, and `stored` is the verifier's class for the value.
    pub(super) fn check_store(&mut self, array: Array, value: Value, stored: &Class) {
        let component = array.class.component.as_deref().expect("an array has a component");
        let fits =
            component.parent.is_none() || !stored.element().is_interface() && stored.is_subtype_of(component);
        if fits && (self.exact_class(array.value) == Some(array.class) || self.is_leaf(component)) {
            return;
        }
        let (header, done) = (self.header(array.value), self.b.new_block(&[]));
        if fits {
            let is_as_declared =
                self.b.with_constant(Op::Compare(Condition::Equal), header, array.class.descriptor.into());
            self.b.jump_if(is_as_declared, Odds::UNKNOWN, done, &[]);
        }
        let is_null = self.b.is_zero(value);
        self.b.jump_if(is_null, Odds::UNKNOWN, done, &[]);
        let object = self.b.emit(Op::Refine, &[value]);
        let (wanted, actual) = (self.fixed_word(header, COMPONENT), self.header(object));
        let passes = self.descends_from(actual, wanted);
        self.b.jump_if(passes, Odds::LIKELY, done, &[]);
        if component.is_interface() && self.is_hot() {
            let is_as_declared =
                self.b.with_constant(Op::Compare(Condition::Equal), wanted, component.descriptor.into());
            let implements = self.interface_entry(actual, component).1;
            let passes = self.b.emit(Op::And, &[is_as_declared, implements]);
            self.b.jump_if(passes, Odds::LIKELY, done, &[]);
        }
        self.rare_builtin(Builtin::CheckStore, &[array.value, value], None);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    /// Whether one descriptor has another in its display.
    fn descends_from(&mut self, descriptor: Value, ancestor: Value) -> Value {
        let (depth, own_depth) =
            (self.fixed_word(ancestor, DEPTH as i32), self.fixed_word(descriptor, DEPTH as i32));
        let is_deep_enough = self.b.compare(Condition::BelowOrEqual, depth, own_depth);
        let depth = self.b.select(is_deep_enough, depth, own_depth);
        let place = self.b.with_constant(Op::Shl, depth, 2);
        let place = self.b.emit(Op::Add, &[descriptor, place]);
        let entry = self.fixed_word(place, DISPLAY as i32);
        self.b.compare(Condition::Equal, entry, ancestor)
    }
}
