//! Calls: their receivers, their arguments, and what a constructor does to its object.

use super::{Refusal, Trust, Type, Verifier};
use crate::decode::instruction::{Arguments, Dispatch, Operation, Register};
use crate::decode::{MethodId, ProtoId, TypeId};

const COUNT: &str = "the registers of a call do not fit its prototype";

impl Verifier<'_, '_> {
    pub(super) fn invoke(
        &mut self,
        dispatch: Dispatch,
        id: MethodId,
        arguments: Arguments,
    ) -> Result<(), Refusal> {
        let method = self.file.method(id);
        let name = self.file.identifier(method.name);
        let is_constructor = name == "<init>" && dispatch == Dispatch::Direct;
        if name.starts_with('<') && !is_constructor {
            return Err(format!("{name} cannot be called this way"));
        }
        self.note_arguments(arguments);
        let mut registers = arguments.iter();
        if dispatch == Dispatch::Static {
            return self.pass(method.proto, registers);
        }
        let receiver = registers.next().ok_or(COUNT)?;
        if is_constructor {
            self.pass(method.proto, registers)?;
            return self.construct(receiver, method.class);
        }
        self.value_in(receiver, method.class)?;
        // The methods of an interface take any object, so a call of one needs no more.
        let is_of_interface =
            || self.classes.of(Type::Named(method.class)).is_some_and(|class| class.is_interface());
        if dispatch == Dispatch::Super && !is_of_interface() {
            self.instance_in(receiver, self.class)?;
        }
        self.pass(method.proto, registers)
    }

    pub(super) fn invoke_polymorphic(
        &mut self,
        id: MethodId,
        proto: ProtoId,
        arguments: Arguments,
    ) -> Result<(), Refusal> {
        let mut registers = arguments.iter();
        self.value_in(registers.next().ok_or(COUNT)?, self.file.method(id).class)?;
        self.pass(proto, registers)
    }

    fn note_arguments(&mut self, registers: Arguments) {
        let first =
            *self.notes[self.number as usize].arguments.get_or_insert(self.arguments.len() as u32) as usize;
        self.arguments.resize(self.arguments.len().max(first + registers.iter().len()), Type::Unusable);
        for (ty, register) in self.arguments[first..].iter_mut().zip(registers.iter()) {
            *ty = self.registers[register as usize];
        }
    }

    /// Checks the arguments after the receiver, and leaves the result.
    pub(super) fn pass(
        &mut self,
        proto: ProtoId,
        mut registers: impl Iterator<Item = Register>,
    ) -> Result<(), Refusal> {
        let proto = self.file.proto(proto);
        self.spend(proto.parameters.len())?;
        for (ty, letter) in proto.parameters.iter().zip(&proto.shorty[1..]) {
            let register = registers.next().ok_or(COUNT)?;
            if matches!(letter, b'J' | b'D') && registers.next() != Some(register + 1) {
                return Err("the halves of a wide argument are not neighbours".into());
            }
            self.value_in(register, ty)?;
        }
        if registers.next().is_some() {
            return Err(COUNT.into());
        }
        self.write(self.listing.result, self.classes.declared(proto.result));
        Ok(())
    }

    /// Optimizers skip constructors that do nothing, so the one that is called may be an ancestor's. Those of
    /// the library are never skipped, since natives rely on what they establish.
    fn construct(&mut self, receiver: Register, owner: TypeId) -> Result<(), Refusal> {
        let before = self.at(receiver);
        let made = match before {
            Type::UninitializedThis => self.file.method(self.method).class,
            Type::Uninitialized(number) => match self.listing.instructions[number as usize].operation {
                Operation::NewInstance { ty, .. } => ty,
                _ => unreachable!("only `new-instance` makes such a type"),
            },
            _ => return Err(self.mismatch(receiver, "an uninitialized object")),
        };
        if made != owner
            && self.trust == Trust::None
            && let Some(class) = self.classes.of(Type::Named(made))
        {
            let name = self.file.descriptor(owner);
            let mut candidates = class.ancestry().skip((before == Type::UninitializedThis).into());
            let first = candidates.find(|class| *class.name == *name || class.is_library());
            if first.is_none_or(|class| *class.name != *name) {
                return Err(format!("a constructor of {name} cannot initialize {}", class.name));
            }
        }
        self.owes_constructor &= before != Type::UninitializedThis;
        self.registers.iter_mut().filter(|ty| **ty == before).for_each(|ty| *ty = Type::Named(made));
        self.spend(self.registers.len() / 16)
    }
}
