//! What each instruction demands of the registers, and what it leaves in them.

use super::types::is_assignable;
use super::{Doubt, Refusal, Trust, Type, Verifier};
use crate::decode::instruction::Operation::{self, *};
use crate::decode::instruction::{Category, Constant, Operand, Register, Test};
use crate::decode::{FieldId, TypeId};
use crate::layout::Kind;
use crate::link::{CLASS, Class, FieldUse, OBJECT, STRING, THROWABLE};

const METHOD_HANDLE: &str = "Ljava/lang/invoke/MethodHandle;";
const METHOD_TYPE: &str = "Ljava/lang/invoke/MethodType;";

type Result<T = ()> = std::result::Result<T, Refusal>;

impl<'a> Verifier<'a, '_> {
    pub(super) fn step(&mut self, operation: Operation) -> Result {
        let result = match operation {
            Move { category, from, .. } => self.moved(category, from)?,
            MoveResult { category, .. } => {
                let before = self.listing.instructions[..self.number as usize].last();
                if !before.is_some_and(|before| before.operation.has_result()) {
                    return Err("`move-result` does not follow a call".into());
                }
                let moved = self.moved(category, self.listing.result).ok().filter(|&ty| ty != Type::Unusable);
                moved.ok_or("`move-result` does not fit the result of the call")?
            }
            MoveException { .. } => self.caught.get(&self.pc).copied().unwrap_or_default(),
            Const { bits: 0, .. } => Type::Zero,
            Const { .. } => Type::Number,
            ConstWide { .. } => Type::WideNumber,
            ConstObject { constant, .. } => self.library_type(match constant {
                Constant::String(_) => STRING,
                Constant::Class(_) => CLASS,
                Constant::MethodHandle(_) => METHOD_HANDLE,
                Constant::MethodType(_) => METHOD_TYPE,
            }),
            InstanceOf { object, ty, .. } => self.tested(object, ty).map(|_| Type::Int)?,
            ArrayLength { array, .. } => self.array(array).map(|_| Type::Int)?,
            NewInstance { ty, .. } if self.file.descriptor(ty).starts_with('L') => {
                Type::Uninitialized(self.number)
            }
            NewInstance { .. } => return Err("`new-instance` does not name a class".into()),
            NewArray { length, ty, .. } => {
                self.component_kind(ty)?;
                self.number_in(length, Kind::Int).map(|_| Type::Named(ty))?
            }
            Compare { kind, left, right, .. } => {
                self.number_in(left, kind)?;
                self.number_in(right, kind).map(|_| Type::Int)?
            }
            ArrayGet { category, array, index, .. } => {
                match (self.element(category, array, index)?, category) {
                    (Some(class), Category::Object) => Type::Linked(class.number),
                    (Some(class), _) => Type::of(class.kind()),
                    (None, Category::Object) => Type::Null,
                    (None, Category::Wide) => Type::WideNumber,
                    (None, _) => Type::Number,
                }
            }
            FieldGet { category, object, field, .. } => {
                let ty = self.field(category, object, field)?;
                self.classes.declared(ty)
            }
            Negate { kind, from, .. } | Not { kind, from, .. } => self.number_in(from, kind)?,
            Convert { source, result, from, .. } => self.number_in(from, source).map(|_| Type::of(result))?,
            Binary { operator, kind, left, right, .. } => {
                if let Operand::Register(right) = right {
                    self.number_in(right, if operator.is_shift() { Kind::Int } else { kind })?;
                }
                self.number_in(left, kind)?
            }
            _ => return self.statement(operation),
        };
        let (register, _) = operation.destination().expect("each of these has a destination");
        self.write(register, result);
        // A conflict may be moved, and then both halves of the destination are of no use.
        if matches!(operation, Move { category: Category::Wide, .. }) && result.width() == 1 {
            self.write(register + 1, Type::Unusable);
        }
        Ok(())
    }

    /// An instruction that has no destination.
    fn statement(&mut self, operation: Operation) -> Result {
        match operation {
            Payload => Err("control runs into a payload".into()),
            ReturnVoid => self.leave(None),
            Return { category, value } => self.leave(Some((category, value))),
            MonitorEnter { object } | MonitorExit { object } => self.reference_in(object).map(drop),
            CheckCast { object, ty } => self.tested(object, ty).map(|_| self.write(object, Type::Named(ty))),
            FilledNewArray { ty, elements } => {
                let kind = self.component_kind(ty)?;
                if kind.size() == 8 {
                    return Err("`filled-new-array` cannot make an array of wide values".into());
                }
                let array = (kind == Kind::Reference).then(|| self.classes.of(Type::Named(ty))).flatten();
                for element in elements.iter() {
                    match array.and_then(|array| array.component.as_deref()) {
                        Some(component) => self.instance_in(element, component)?,
                        None if kind == Kind::Reference => self.reference_in(element).map(drop)?,
                        None => self.number_in(element, kind).map(drop)?,
                    }
                }
                self.write(self.listing.result, Type::Named(ty));
                Ok(())
            }
            FillArrayData { array, data } => match self.array(array)?.map(Class::kind) {
                Some(kind) if kind == Kind::Reference || kind.size() != data.width => {
                    Err(self.mismatch(array, &format!("an array of {}-byte numbers", data.width)))
                }
                _ => Ok(()),
            },
            Throw { exception } if self.trust == Trust::Classes => self.reference_in(exception).map(drop),
            Throw { exception } => self.instance_in(exception, self.classes.linker.library_class(THROWABLE)),
            Switch { value, cases } => {
                if !cases.iter().is_sorted_by(|(first, _), (second, _)| first < second) {
                    return Err("the keys of a switch do not ascend".into());
                }
                self.number_in(value, Kind::Int).map(drop)
            }
            If { test, left, right, .. } => {
                let sides = [self.at(left), right.map_or(Type::Zero, |right| self.at(right))];
                let are_objects = matches!(test, Test::Equal | Test::NotEqual)
                    && sides != [Type::Zero; 2]
                    && sides.iter().all(|side| side.is_reference() || side.is_uninitialized());
                self.note(if are_objects { Type::Null } else { Type::Int });
                let mut numbers = [left].into_iter().chain(right).filter(|_| !are_objects);
                numbers.try_for_each(|side| self.number_in(side, Kind::Int).map(drop))
            }
            ArrayPut { category, value, array, index } => {
                self.notes[self.number as usize].stored = self.at(value);
                match self.element(category, array, index)? {
                    _ if category == Category::Object => self.reference_in(value).map(drop),
                    Some(class) => self.number_in(value, class.kind()).map(drop),
                    None => Ok(()),
                }
            }
            FieldPut { category, value, object, field } => {
                let ty = self.field(category, object, field)?;
                self.value_in(value, ty)
            }
            Invoke { dispatch, method, arguments } => self.invoke(dispatch, method, arguments),
            InvokePolymorphic { method, proto, arguments } => {
                self.invoke_polymorphic(method, proto, arguments)
            }
            InvokeCustom { site, arguments } => {
                let site = self.file.call_site(site).map_err(|error| error.to_string())?;
                self.spend(site.arguments.len())?;
                self.pass(site.proto, arguments.iter())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn at(&self, register: Register) -> Type {
        self.registers[register as usize]
    }

    pub(super) fn write(&mut self, register: Register, ty: Type) {
        self.has_floats |= matches!(ty, Type::Float | Type::Double);
        self.registers[register as usize] = ty;
        if ty.width() == 2 {
            self.registers[register as usize + 1] = Type::High;
        }
    }

    pub(super) fn note(&mut self, subject: Type) {
        self.notes[self.number as usize].subject = subject;
    }

    #[cold]
    pub(super) fn mismatch(&self, register: Register, wanted: &str) -> Refusal {
        format!("v{register} holds {}, where {wanted} is needed", self.classes.describe(self.at(register)))
    }

    fn library_type(&self, name: &str) -> Type {
        Type::Linked(self.classes.linker.library_class(name).number)
    }

    fn number_in(&mut self, register: Register, kind: Kind) -> Result<Type> {
        let wanted = Type::of(kind);
        self.has_floats |= matches!(wanted, Type::Float | Type::Double);
        if !self.at(register).is(wanted) {
            Err(self.mismatch(register, &self.classes.describe(wanted)))
        } else if wanted.width() == 2 && self.at(register + 1) != Type::High {
            Err(self.mismatch(register + 1, "the second half of a wide value"))
        } else {
            Ok(wanted)
        }
    }

    pub(super) fn reference_in(&self, register: Register) -> Result<Type> {
        Some(self.at(register))
            .filter(|ty| ty.is_reference())
            .ok_or_else(|| self.mismatch(register, "a reference"))
    }

    pub(super) fn instance_in(&self, register: Register, wanted: &Class) -> Result {
        let ty = self.reference_in(register)?;
        let fits = self.trust == Trust::Classes
            || wanted.is_interface()
            || self.classes.of(ty).is_none_or(|class| is_assignable(class, wanted));
        if fits { Ok(()) } else { Err(self.mismatch(register, &wanted.name)) }
    }

    /// Checks that a register may be used as a value that is declared as `declared`.
    pub(super) fn value_in(&mut self, register: Register, declared: TypeId) -> Result {
        let descriptor = self.file.descriptor(declared);
        let kind = Kind::of(descriptor.as_bytes()[0]);
        if kind != Kind::Reference {
            return self.number_in(register, kind).map(drop);
        }
        let ty = self.reference_in(register)?;
        if self.trust == Trust::Classes
            || [Type::Named(declared), Type::Zero].contains(&ty)
            || descriptor == OBJECT
        {
            return Ok(());
        }
        match self.classes.of(Type::Named(declared)) {
            Some(wanted) => return self.instance_in(register, wanted),
            None if self.classes.of(ty).is_none() => {}
            None => self.doubts.entry(self.number).or_default().push(Doubt { register, ty: declared }),
        }
        Ok(())
    }

    fn moved(&mut self, category: Category, from: Register) -> Result<Type> {
        let ty = self.at(from);
        self.note(ty);
        let (fits, wanted) = match category {
            Category::Object => (ty.is_reference() || ty.is_uninitialized(), "a reference"),
            Category::Wide => (ty.width() == 2 && self.at(from + 1) == Type::High, "a wide value"),
            _ => (ty.is(Type::Int) || ty.is(Type::Float), "an int or a float"),
        };
        if fits || ty == Type::Unusable { Ok(ty) } else { Err(self.mismatch(from, wanted)) }
    }

    fn tested(&mut self, object: Register, ty: TypeId) -> Result {
        if self.classes.kind(ty) != Kind::Reference {
            return Err("a cast or a type test names a primitive type".into());
        }
        self.reference_in(object).map(|subject| self.note(subject))
    }

    fn component_kind(&self, array: TypeId) -> Result<Kind> {
        match self.file.descriptor(array).as_bytes() {
            [b'[', letter, ..] => Ok(Kind::of(*letter)),
            _ => Err("the type of a new array is not an array type".into()),
        }
    }

    /// The component type of the array in a register, unless that can only be null.
    fn array(&mut self, register: Register) -> Result<Option<&'a Class>> {
        let ty = self.reference_in(register)?;
        self.note(ty);
        let component =
            |array: &'a Class| array.component.as_deref().ok_or_else(|| self.mismatch(register, "an array"));
        self.classes.of(ty).map(component).transpose()
    }

    fn element(&mut self, category: Category, array: Register, index: Register) -> Result<Option<&'a Class>> {
        self.number_in(index, Kind::Int)?;
        match self.array(array)? {
            Some(class) if Category::of(class.kind()) != Some(category) => {
                Err(self.mismatch(array, "an array of the instruction's kind"))
            }
            component => Ok(component),
        }
    }

    /// Checks the object of an access, and gives the field's type.
    fn field(&mut self, category: Category, object: Option<Register>, id: FieldId) -> Result<TypeId> {
        let field = self.file.field(id);
        if Category::of(self.classes.kind(field.ty)) != Some(category) {
            return Err(format!("the instruction does not fit the type of {}", self.file.field_text(id)));
        }
        let Some(object) = object.filter(|&object| self.at(object) != Type::Named(field.class)) else {
            return Ok(field.ty);
        };
        let linker = self.classes.linker;
        // An access that does not resolve throws, whatever its object is.
        let owner = || {
            let resolved = linker.resolve_field(self.class, id, FieldUse { is_static: false, writes: false });
            resolved.ok().map(|field| &**linker.numbered(field.class))
        };
        match self.at(object) {
            Type::UninitializedThis if owner().is_none_or(|owner| owner == self.class) => {}
            _ if self.trust == Trust::Classes => self.reference_in(object).map(drop)?,
            _ => match owner() {
                Some(owner) => self.instance_in(object, owner)?,
                None => self.reference_in(object).map(drop)?,
            },
        }
        Ok(field.ty)
    }

    fn leave(&mut self, value: Option<(Category, Register)>) -> Result {
        let declared = self.file.proto(self.file.method(self.method).proto).result;
        let category = Category::of(self.classes.kind(declared)).map(|category| match category {
            Category::Wide | Category::Object => category,
            _ => Category::Single,
        });
        if self.owes_constructor {
            return Err("a constructor returns without having called another".into());
        } else if category != value.map(|(category, _)| category) {
            return Err("the return does not fit the method's result".into());
        }
        value.map_or(Ok(()), |(_, register)| self.value_in(register, declared))
    }
}
