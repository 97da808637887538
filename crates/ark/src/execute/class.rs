//! Making functions and classes, and `super`.

use super::Activation;
use super::definitions::MethodFacts;
use crate::decode::{FunctionKind, Instruction, Literal, MethodId, Opcode};
use crate::layout::class::{BASE, CLASS_PART, CONSTRUCTOR, LAZY};
use crate::layout::function::{HOME, METHOD, NEW_TARGET};
use crate::prelude::*;
use seaglass_heap::Ref;
use seaglass_ir::FunctionId;

/// A function in the buffer of a class, or of its private names.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub role: Role,
    pub method: MethodId,
    pub length: u16,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Method,
    Getter,
    Setter,
}

impl Member {
    /// The function at the start of `literals`, and what follows it.
    pub fn split<'a, 'f>(literals: &'a [Literal<'f>]) -> Option<(Member, &'a [Literal<'f>])> {
        let [function, Literal::MethodLength(length), rest @ ..] = literals else { return None };
        let (role, method) = match *function {
            Literal::Method(method) => (Role::Method, method),
            Literal::Getter(method) => (Role::Getter, method),
            Literal::Setter(method) => (Role::Setter, method),
            _ => return None,
        };
        Some((Member { role, method, length: *length }, rest))
    }
}

impl Machine {
    fn new_closure(&self, class: Class, method: MethodId, length: u16, environment: Value) -> Object {
        let facts = &self.definitions.methods[method.0 as usize];
        facts.set(MethodFacts { length, ..facts.get() });
        let environment = environment.as_list().map_or(Ref::NULL, |list| self.cell(list));
        self.feedback.scopes.note_closure(&self.space, method, environment);
        self.new_function(class, self.program.slot(FunctionId(method.0)), method.0, environment)
    }

    /// The class of a function that cannot construct.
    fn class_of_method(&self, method: MethodId) -> Class {
        match self.file.method(method).kind {
            FunctionKind::Generator => self.classes.generator_function,
            FunctionKind::Async | FunctionKind::AsyncArrow => self.classes.async_function,
            FunctionKind::AsyncGenerator => self.classes.async_generator_function,
            _ => self.classes.method,
        }
    }

    pub(crate) fn new_method(
        &self,
        method: MethodId,
        length: u16,
        environment: Value,
        home: Option<Object>,
    ) -> Object {
        let function = self.new_closure(self.class_of_method(method), method, length, environment);
        self.space.initialize_reference(
            self.cell(function),
            HOME,
            home.map_or(Ref::NULL, |home| self.cell(home)),
        );
        function
    }

    fn method_operand(&self, frame: &Activation, id: u16) -> Result<MethodId> {
        self.file.method_operand(frame.method, id).map_err(|error| self.unreadable(error))
    }

    /// A field of the running function.
    fn of_callee(&self, frame: &Activation, field: u32) -> Option<Object> {
        self.hold_unless_null(self.space.reference(self.space.as_function(self.raw(frame.function))?, field))
    }

    pub(super) fn define_function(&self, frame: &Activation, id: u16, length: u32) -> Result<Object> {
        let (method, length) = (self.method_operand(frame, id)?, length as u16);
        Ok(match self.file.method(method).kind {
            FunctionKind::Arrow | FunctionKind::AsyncArrow => {
                let arrow = self.new_method(method, length, frame.environment, self.of_callee(frame, HOME));
                let new_target = frame.new_target.as_object().or_else(|| self.of_callee(frame, NEW_TARGET));
                self.space.initialize_reference(
                    self.cell(arrow),
                    NEW_TARGET,
                    new_target.map_or(Ref::NULL, |found| self.cell(found)),
                );
                arrow
            }
            FunctionKind::Method | FunctionKind::Function | FunctionKind::Concurrent => {
                self.new_closure(self.classes.function, method, length, frame.environment)
            }
            _ => self.new_method(method, length, frame.environment, None),
        })
    }

    pub(super) fn define_method(
        &self,
        frame: &Activation,
        id: u16,
        length: u32,
        home: Value,
    ) -> Result<Object> {
        let method = self.method_operand(frame, id)?;
        Ok(self.new_method(method, length as u16, frame.environment, home.as_object()))
    }

    /// The sendable class that the running function is part of. It has no scope of its own: the levels of lexical
    /// variables do not count one.
    pub(super) fn sendable_class(&self, frame: &Activation) -> Result<Value> {
        let function = |value: Value| self.space.as_function(self.raw(value));
        let class = function(frame.function).and_then(|running| {
            let home = self.space.reference(running, HOME);
            let home = (!home.is_null()).then(|| self.handle(Tagged::cell(home)))?;
            if self.is_callable(home) {
                Some(home)
            } else {
                self.peek(home.as_object()?, self.names.constructor)
            }
        });
        let is_sendable = |&class: &Value| {
            let method = function(class).map(|class| self.space.word(class, METHOD));
            let facts = method.and_then(|method| self.definitions.methods.get(method as usize));
            facts.is_some_and(|facts| facts.get().is_sendable_class)
        };
        class.filter(is_sendable).ok_or_else(|| {
            self.malformed("a sendable class is named outside its methods and their arrow functions")
        })
    }

    /// What the constructor and the prototype of a class inherit from. A hole is no parent.
    fn heritage(&mut self, parent: Value) -> Result<(Object, Option<Object>)> {
        let function = Intrinsic::FunctionPrototype.object();
        match parent.as_object() {
            None if parent.is_hole() => Ok((function, Some(Intrinsic::ObjectPrototype.object()))),
            None if parent.is_null() => Ok((function, None)),
            Some(constructor) if self.is_constructor(parent) => {
                match self.get(constructor, self.names.prototype)? {
                    prototype if prototype.is_object() || prototype.is_null() => {
                        Ok((constructor, prototype.as_object()))
                    }
                    _ => Err(self.type_error("Class extends value does not have valid prototype property")),
                }
            }
            _ => Err(self.type_error(format_args!(
                "Class extends value {} is not a constructor or null",
                self.describe(parent)
            ))),
        }
    }

    pub(super) fn define_class(
        &mut self,
        frame: &Activation,
        instruction: &Instruction,
        parent: Value,
    ) -> Result<Object> {
        let method = self.method_operand(frame, instruction.ids[0])?;
        let (constructor_parent, prototype_parent) = self.heritage(parent)?;
        let environment = frame.environment;
        let is_sendable_class = instruction.opcode == Opcode::DefineSendableClass;

        let flags = CONSTRUCTOR | LAZY | CLASS_PART | if parent.is_hole() { BASE } else { 0 };
        let class =
            self.space.root_class(Kind::Function, self.watch(Some(constructor_parent)), flags, Some(0));
        let constructor = self.new_closure(class, method, instruction.immediates[0] as u16, environment);
        self.definitions.methods[method.0 as usize].update(|facts| MethodFacts {
            is_class_constructor: true,
            is_sendable_class,
            ..facts
        });
        let class = self.space.root_class(Kind::Ordinary, self.watch(prototype_parent), CLASS_PART, Some(0));
        let prototype: Object = self.hold(self.space.new_object(class));
        self.space.initialize_reference(self.cell(constructor), HOME, self.watch(Some(prototype)));
        self.define_value(constructor, self.names.prototype, prototype.into(), Attributes::NONE);
        self.define_value(prototype, self.names.constructor, constructor.into(), Attributes::HIDDEN);

        let (members, on_prototype) =
            self.with_literals(frame.method, instruction.ids[1], |literals| self.class_members(literals))?;
        for (index, (key, Member { role, method, length })) in members.into_iter().enumerate() {
            let home = if index < on_prototype { prototype } else { constructor };
            let function = Some(self.new_method(method, length, environment, Some(home)).into());
            let hidden =
                Descriptor { enumerable: Some(false), configurable: Some(true), ..Descriptor::default() };
            self.define(
                home,
                key,
                &match role {
                    Role::Method => Descriptor { value: function, writable: Some(true), ..hidden },
                    Role::Getter => Descriptor { getter: function, ..hidden },
                    Role::Setter => Descriptor { setter: function, ..hidden },
                },
            )?;
        }
        Ok(constructor)
    }

    /// The members in a class's buffer, and how many of the first are not static.
    fn class_members(&self, mut literals: &[Literal]) -> Result<(Vec<(Key, Member)>, usize)> {
        let mut members = Vec::new();
        while let Some((member, rest)) = literals.get(1..).and_then(Member::split) {
            members.push((self.primitive_key(literals[0])?, member));
            literals = rest;
        }
        match *literals {
            [Literal::Integer(count), ..] => Ok((members, count as usize)),
            _ => Err(self.malformed("the buffer of a class does not end with a count")),
        }
    }

    fn super_base(&mut self, frame: &Activation) -> Result<Object> {
        let home =
            self.of_callee(frame, HOME).ok_or_else(|| self.type_error("'super' has no home object here"))?;
        self.prototype_of(home)?
            .ok_or_else(|| self.type_error("Cannot use properties of 'super', which is null"))
    }

    pub(super) fn get_super(&mut self, frame: &Activation, key: Value, this: Value) -> Result<Value> {
        let (key, base) = (self.to_key(key)?, self.super_base(frame)?);
        self.get_with(base, key, this)
    }

    pub(super) fn set_super(
        &mut self,
        frame: &Activation,
        key: Value,
        value: Value,
        this: Value,
    ) -> Result<()> {
        let (key, base) = (self.to_key(key)?, self.super_base(frame)?);
        if self.try_set(base, key, value, this)? {
            Ok(())
        } else {
            Err(self.refuse_assignment(base, key, this))
        }
    }

    /// Checks `this` in a derived constructor: it is not there just after `super()`, and is there at any use.
    pub(super) fn check_super_call(&self, is_after_call: bool, this: Value) -> Result<()> {
        match (is_after_call, this.is_undefined() || this.is_hole()) {
            (true, false) => Err(self.reference_error("Super constructor may only be called once")),
            (false, true) => Err(self.reference_error(
                "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
            )),
            _ => Ok(()),
        }
    }
}
