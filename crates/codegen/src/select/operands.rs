//! How a target declares the operands of an instruction.
//!
//! Every value, constants too, can be read in a register. A 32-bit result must have zeros above it.

use super::Selector;
use crate::isa::Isa;
use crate::machine::{Arg, Constant, Operand, Origin, Role, Virtual};
use crate::register::{Class, Register};
use seaglass_ir::{Type, Value};

/// A value of the graph, or a virtual register that selection made.
pub trait Source: Copy {
    fn resolve<I: Isa>(self, s: &Selector<I>) -> Virtual;
}

impl Source for Virtual {
    #[inline]
    fn resolve<I: Isa>(self, _: &Selector<I>) -> Virtual {
        self
    }
}

impl Source for Value {
    #[inline]
    fn resolve<I: Isa>(self, s: &Selector<I>) -> Virtual {
        s.scratch.virtuals[self.index()]
    }
}

impl<I: Isa> Selector<'_, I> {
    fn add_virtual(&mut self, ty: Type, origin: Origin) -> Virtual {
        self.function.types.push(ty);
        self.function.origins.push(origin);
        Virtual(self.function.types.len() as u32 - 1)
    }

    /// A virtual register for a step on the way to a node's value. It must be defined once.
    pub fn fresh(&mut self, ty: Type) -> Virtual {
        self.add_virtual(ty, Origin::Computed)
    }

    /// A constant that the graph does not have.
    pub fn constant(&mut self, ty: Type, bits: u128) -> Virtual {
        self.function.constants.push(Constant::Bits(bits));
        self.add_virtual(ty, Origin::Constant(self.function.constants.len() as u32 - 1))
    }

    pub(super) fn pinned(&mut self, register: Register) -> Virtual {
        self.add_virtual(Type::POINTER, Origin::Pinned(register))
    }

    #[inline]
    pub(super) fn operand(&mut self, value: impl Source, role: Role, register: Option<Register>) -> Arg {
        let value = value.resolve(self);
        if let Some(is_wanted) = self.scratch.is_wanted.get_mut(value.index()) {
            *is_wanted = true;
        }
        self.function.operands.push(Operand { value, role, register, reuses: 0, next_use: 0 });
        Arg((self.function.operands.len() - 1 - self.first_operand) as u8)
    }

    /// A register that is read before any result is written.
    #[inline]
    pub fn read(&mut self, value: impl Source) -> Arg {
        self.operand(value, Role::Use, None)
    }

    /// A register that no result shares.
    #[inline]
    pub fn read_late(&mut self, value: impl Source) -> Arg {
        self.operand(value, Role::UseLate, None)
    }

    /// As [`Self::read`], but the instruction can also read the value from its slot.
    #[inline]
    pub fn read_or_slot(&mut self, value: impl Source) -> Arg {
        self.operand(value, Role::UseOrSlot, None)
    }

    #[inline]
    pub fn read_or_slot_late(&mut self, value: impl Source) -> Arg {
        self.operand(value, Role::UseOrSlotLate, None)
    }

    /// This register. Only an operand that is fixed to it shares it, and only then may it change.
    pub fn read_fixed(&mut self, value: impl Source, register: Register) -> Arg {
        self.operand(value, Role::UseFixed, Some(register))
    }

    /// A result, which may be in the register of any operand that is not late.
    #[inline]
    pub fn define(&mut self, value: impl Source) -> Arg {
        self.operand(value, Role::Define, None)
    }

    /// A result that is cheapest in the register of one of these operands. It may still get any other, so a
    /// two-address instruction moves first when it must, and reads its other operands late.
    #[inline]
    pub fn define_over(&mut self, value: impl Source, over: &[Arg]) -> Arg {
        let arg = self.define(value);
        self.function.operands[self.first_operand + usize::from(arg.0)].reuses =
            over.iter().map(|arg| 1 << arg.0).sum();
        arg
    }

    /// A result that shares a register with no other operand.
    pub fn define_early(&mut self, value: impl Source) -> Arg {
        self.operand(value, Role::DefineEarly, None)
    }

    /// A result in this register, where no operand is unless it is fixed to it.
    pub fn define_fixed(&mut self, value: impl Source, register: Register) -> Arg {
        self.operand(value, Role::DefineFixed, Some(register))
    }

    /// A register for the instruction's own use.
    pub fn temporary(&mut self, ty: Type) -> Arg {
        let value = self.fresh(ty);
        self.define_early(value)
    }

    /// Says that the instruction destroys this register, where no operand is unless it is fixed to it.
    pub fn clobber(&mut self, register: Register) {
        let is_vector = I::ALLOCATABLE[Class::Vector as usize].contains(register);
        let value = self.fresh(if is_vector { Type::V128 } else { Type::I64 });
        self.define_fixed(value, register);
    }
}
