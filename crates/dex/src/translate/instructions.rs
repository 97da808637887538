//! Each instruction that is neither a branch nor a call: its registers, and what it names.

use super::Translator;
use super::emit::Array;
use crate::decode::instruction::Operation::{self, *};
use crate::decode::instruction::{Arguments, Category, Constant, Operand, Register};
use crate::decode::{FieldId, TypeId};
use crate::layout::Kind;
use crate::link::{Class, Failure, FailureKind, Field, FieldUse, Site};
use crate::verify::{Doubt, Type};
use seaglass_ir::{Odds, Op, Value};

impl<'a> Translator<'a> {
    pub(super) fn instruction(&mut self, operation: Operation) {
        match self.evaluate(operation) {
            Ok(value) => operation
                .destination()
                .zip(value)
                .into_iter()
                .for_each(|((to, _), value)| self.set(to, value)),
            Err(failure) => self.emit.fail(failure),
        }
    }

    /// Gives the value for the destination, unless it has set that itself.
    fn evaluate(&mut self, operation: Operation) -> Result<Option<Value>, Failure> {
        Ok(Some(match operation {
            MoveException { .. } => self.exception,
            ConstObject { constant, .. } => self.constant(constant)?,
            InstanceOf { object, ty, .. } => {
                let object = self.object(object);
                match self.resolve_unless_null(object, ty) {
                    Some(class) if self.is_known_instance(object, class) => self.emit.is_not_null(object),
                    Some(_) if self.emit.exact_class(object).is_some() => self.emit.b.i32(0),
                    Some(class) => self.emit.is_instance(object, class),
                    None => self.emit.b.i32(0),
                }
            }
            ArrayLength { array, .. } => {
                let array = self.object(array);
                let array = self.emit.check_not_null(array);
                self.emit.length(array)
            }
            NewInstance { ty, .. } => match self.linker.resolve_new(self.class, ty)? {
                Some(class) => {
                    self.initialize(class);
                    self.emit.allocate(class)
                }
                None => self.emit.b.constant(seaglass_ir::Type::Ref, 0),
            },
            NewArray { length, ty, .. } => {
                let length = self.get(length, Kind::Int);
                self.emit.allocate_array(self.linker.resolve_type(self.class, ty)?, length)
            }
            Compare { kind, left, right, unordered, .. } => {
                let (left, right) = (self.get(left, kind), self.get(right, kind));
                self.compare(left, right, unordered)
            }
            ArrayGet { array, index, .. } => {
                let Some(array) = self.array(array) else { return Ok(None) };
                let index = self.get(index, Kind::Int);
                self.emit.load_element(array, index)
            }
            FieldGet { object, field, .. } => {
                let (field, object) = self.field(field, object, false)?;
                self.emit.load_field(object, field)
            }
            Negate { kind, from, .. } => {
                let value = self.get(from, kind);
                self.emit.negate(value)
            }
            Not { kind, from, .. } => {
                let value = self.get(from, kind);
                self.emit.b.with_constant(Op::Xor, value, u64::MAX)
            }
            Convert { source, result, from, .. } => {
                let value = self.get(from, source);
                self.emit.convert(value, result)
            }
            Binary { operator, kind, left, right, .. } => {
                let right = match right {
                    Operand::Register(right) => {
                        self.get(right, if operator.is_shift() { Kind::Int } else { kind })
                    }
                    Operand::Literal(literal) => self.emit.b.i32(literal as u32),
                };
                let left = self.get(left, kind);
                self.emit.arithmetic(operator, left, right)
            }
            _ => return self.perform(operation).map(|()| None),
        }))
    }

    fn perform(&mut self, operation: Operation) -> Result<(), Failure> {
        let note = self.verified.note(self.number);
        match operation {
            Move { to, from, .. } => self.copy(to, from, note.subject),
            MoveResult { to, .. } => self.copy(to, self.verified.listing.result, note.subject),
            Const { to, bits } => {
                self.set_constant(to, if bits == 0 { Type::Zero } else { Type::Number }, bits as u64)
            }
            ConstWide { to, bits } => self.set_constant(to, Type::WideNumber, bits as u64),
            ReturnVoid => {
                if self.has_final_fields {
                    self.emit.b.emit(Op::StoreFence, &[]);
                }
                self.emit.b.ret(&[]);
            }
            Return { value, .. } => {
                self.settle_doubts();
                let value = self.get(value, self.method.result());
                self.emit.b.ret(&[value]);
            }
            MonitorEnter { object } => {
                let object = self.object(object);
                self.emit.enter_monitor(object);
            }
            MonitorExit { object } => {
                let object = self.object(object);
                self.emit.exit_monitor(object);
            }
            CheckCast { object: register, ty } => {
                let object = self.object(register);
                let cast = match self.resolve_unless_null(object, ty) {
                    Some(class) if self.is_known_instance(object, class) => object,
                    Some(class) => self.emit.check_cast(object, class),
                    None => self.emit.b.zero(seaglass_ir::Type::Ref),
                };
                self.set(register, cast);
            }
            FilledNewArray { ty, elements } => self.filled_new_array(ty, elements)?,
            FillArrayData { array, data } => {
                let Some(array) = self.array(array) else { return Ok(()) };
                let payload = self.verified.offset + 2 * data.pc as usize;
                self.emit.fill_array(array, data.bytes, self.class.file, payload as u32);
            }
            Throw { exception } => {
                let exception = self.object(exception);
                self.emit.throw(exception);
            }
            ArrayPut { category, value, array, index } => {
                let Some(array) = self.array(array) else { return Ok(()) };
                let (index, value) = (self.get(index, Kind::Int), self.get(value, array.kind()));
                let stored =
                    (category == Category::Object).then(|| self.verified.class_of(note.stored)).flatten();
                self.emit.store_element(array, index, value, stored);
            }
            FieldPut { value, object, field, .. } => {
                let (field, object) = self.field(field, object, true)?;
                self.settle_doubts();
                let value = self.get(value, field.kind);
                self.emit.store_field(object, field, value);
            }
            Invoke { dispatch, method, arguments } => self.invoke(dispatch, method, arguments)?,
            InvokePolymorphic { method, proto, arguments } => {
                self.invoke_site(
                    Site::Polymorphic { caller: self.class.number, method, proto },
                    true,
                    proto,
                    arguments,
                );
            }
            InvokeCustom { site, arguments } => {
                let (caller, function, pc) = (self.class.number, self.method.function.0, self.pc);
                let proto = self.file.call_site(site)?.proto;
                self.invoke_site(Site::Custom { caller, site, function, pc }, false, proto, arguments);
            }
            _ => {}
        }
        Ok(())
    }

    fn constant(&mut self, constant: Constant) -> Result<Value, Failure> {
        let caller = self.class.number;
        let site = match constant {
            Constant::String(string) => return Ok(self.emit.string(self.class.file, string)),
            Constant::Class(ty) => return Ok(self.emit.mirror(self.linker.resolve_type(self.class, ty)?)),
            Constant::MethodHandle(handle) => Site::MethodHandle { caller, handle },
            Constant::MethodType(proto) => Site::MethodType { caller, proto },
        };
        Ok(self.emit.site(self.linker.site(site), &[], Kind::Reference).expect("a reference is a result"))
    }

    /// Throws the failure unless the reference is null.
    fn fail_unless_null(&mut self, object: Value, failure: Failure) {
        let is_null = self.emit.b.is_zero(object);
        let (passed, failed) = self.emit.b.branch(is_null, Odds::LIKELY);
        self.emit.b.bind(failed);
        self.emit.fail(failure);
        self.emit.b.bind(passed);
    }

    /// The class of a cast or a test. If there is none, only null gets past.
    fn resolve_unless_null(&mut self, object: Value, ty: TypeId) -> Option<&'a Class> {
        let class = self.linker.resolve_type(self.class, ty);
        class.map(|class| &**class).map_err(|failure| self.fail_unless_null(object, failure)).ok()
    }

    /// Makes the checks that the verifier left for the current instruction.
    pub(super) fn settle_doubts(&mut self) {
        for &Doubt { register, ty } in self.verified.doubts(self.number) {
            let object = self.object(register);
            self.resolve_unless_null(object, ty);
        }
    }

    /// Whether the subject of the current instruction is known to be null or an instance.
    fn is_known_instance(&self, object: Value, class: &Class) -> bool {
        let declared = self.verified.class_of(self.verified.note(self.number).subject);
        let known = declared.map(|declared| self.emit.narrowest(object, declared));
        if let Some(exact) = self.emit.exact_class(object) {
            return exact.is_subtype_of(class);
        }
        class.parent.is_none()
            || known.is_some_and(|known| !known.element().is_interface() && known.is_subtype_of(class))
    }

    /// Starts a class's initialization, unless that must have happened before this code can run.
    pub(super) fn initialize(&mut self, class: &Class) {
        let is_started = self.linker.is_initialized(class)
            || self.initialized.contains(&class.number)
            || self.class.ancestry().any(|ancestor| ancestor == class);
        if !is_started {
            self.emit.initialize(class);
            self.initialized.truncate(self.initialized.inline_size() - 1);
            self.initialized.push(class.number);
        }
    }

    /// Gives the field, and its object unless it is static.
    fn field(
        &mut self,
        id: FieldId,
        object: Option<Register>,
        writes: bool,
    ) -> Result<(&'a Field, Option<Value>), Failure> {
        let field =
            self.linker.resolve_field(self.class, id, FieldUse { is_static: object.is_none(), writes })?;
        let owner = self.linker.numbered(field.class);
        match object {
            Some(_) if owner.is_interface() => {
                return Err(FailureKind::Format.because(format_args!(
                    "{} is an instance field of an interface",
                    self.file.field_text(id)
                )));
            }
            Some(_) => {}
            None => self.initialize(owner),
        }
        Ok((field, object.map(|object| self.object(object))))
    }

    /// The array that the current instruction accesses. One that can only be null throws.
    fn array(&mut self, register: Register) -> Option<Array<'a>> {
        let value = self.object(register);
        let class = self.verified.class_of(self.verified.note(self.number).subject);
        if class.is_none() {
            self.emit.throw_null_pointer();
        }
        class.map(|class| Array { value, class })
    }

    fn filled_new_array(&mut self, ty: TypeId, elements: Arguments) -> Result<(), Failure> {
        let class = self.linker.resolve_type(self.class, ty)?;
        let length = self.emit.b.i32(elements.iter().len() as u32);
        let array = Array { value: self.emit.allocate_array(class, length), class };
        for (index, element) in (0..).zip(elements.iter()) {
            let value = self.get(element, array.kind());
            self.emit.initialize_element(array, index, value);
        }
        self.set(self.verified.listing.result, array.value);
        Ok(())
    }
}
