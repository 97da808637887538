//! Constant expressions, which may allocate.

use super::{Bits, InstanceId, ScopedRoot, Store};
use crate::decode::{ConstOp, Module};
use crate::gc::{Descriptor, Error, Ref};
use smallvec::SmallVec;

/// A value on the stack of an expression. A reference is rooted, since the next operation may move it.
#[derive(Clone, Copy)]
enum Operand {
    Plain(Bits),
    Rooted(ScopedRoot),
}

type Stack = SmallVec<[Operand; 4]>;

impl Store {
    /// Evaluates a valid expression. If it gives a reference, the caller must store that before allocating.
    pub(super) fn evaluate(
        &mut self,
        id: InstanceId,
        module: &Module,
        expression: &[ConstOp],
    ) -> Result<Bits, Error> {
        let scope = self.enter_scope();
        let mut stack = Stack::new();
        let outcome = expression.iter().try_for_each(|&operation| {
            let result = self.apply(id, module, operation, &mut stack)?;
            stack.push(result);
            Ok(())
        });
        let value = outcome.map(|()| self.pop(&mut stack));
        self.leave_scope(scope);
        value
    }

    fn pop(&self, stack: &mut Stack) -> Bits {
        match stack.pop().expect("the expression is valid") {
            Operand::Plain(bits) => bits,
            Operand::Rooted(root) => self.rooted(root).expect("the scope is open").0.into(),
        }
    }

    fn apply(
        &mut self,
        id: InstanceId,
        module: &Module,
        operation: ConstOp,
        stack: &mut Stack,
    ) -> Result<Operand, Error> {
        let mut binary = |mask: u64, operator: fn(u64, u64) -> u64| {
            let (right, left) = (self.pop(stack), self.pop(stack));
            Bits::from(operator(left as u64, right as u64) & mask)
        };
        Ok(Operand::Plain(match operation {
            ConstOp::I32(value) => (value as u32).into(),
            ConstOp::I64(value) => (value as u64).into(),
            ConstOp::F32(bits) => bits.into(),
            ConstOp::F64(bits) => bits.into(),
            ConstOp::V128(bytes) => Bits::from_le_bytes(bytes),
            ConstOp::I32Add => binary(u32::MAX.into(), u64::wrapping_add),
            ConstOp::I32Sub => binary(u32::MAX.into(), u64::wrapping_sub),
            ConstOp::I32Mul => binary(u32::MAX.into(), u64::wrapping_mul),
            ConstOp::I64Add => binary(u64::MAX, u64::wrapping_add),
            ConstOp::I64Sub => binary(u64::MAX, u64::wrapping_sub),
            ConstOp::I64Mul => binary(u64::MAX, u64::wrapping_mul),
            ConstOp::RefNull => 0,
            ConstOp::RefFunc(function) => self.instance(id).record(function) as Bits,
            ConstOp::RefI31 => Ref::from_i31(self.pop(stack) as u32).0.into(),
            ConstOp::GlobalGet(global) => {
                // SAFETY: the cell is this store's.
                let bits = unsafe { self.instance(id).global_cell(global).read() };
                if module.globals[global as usize].ty.content.is_traced() {
                    return Ok(Operand::Rooted(self.root(Ref(bits as u32))));
                }
                bits
            }
            ConstOp::StructNew(ty)
            | ConstOp::StructNewDefault(ty)
            | ConstOp::ArrayNew(ty)
            | ConstOp::ArrayNewDefault(ty)
            | ConstOp::ArrayNewFixed { ty, .. } => {
                let object = self.construct(self.instance(id).descriptor(ty), operation, stack)?;
                return Ok(Operand::Rooted(self.root(object)));
            }
        }))
    }

    /// Allocates first, and only then reads the operands, which may have moved.
    fn construct(
        &mut self,
        descriptor: Descriptor,
        operation: ConstOp,
        stack: &mut Stack,
    ) -> Result<Ref, Error> {
        let length = match operation {
            ConstOp::ArrayNewFixed { length, .. } => length,
            ConstOp::ArrayNew(_) | ConstOp::ArrayNewDefault(_) => self.pop(stack) as u32,
            _ => {
                let object = self.with_roots(|gc, roots| gc.new_struct(descriptor, roots))?;
                if let ConstOp::StructNew(_) = operation {
                    for index in (0..self.gc.fields(descriptor).len()).rev() {
                        self.gc.set_field(object, index, self.pop(stack));
                    }
                }
                return Ok(object);
            }
        };
        let array = self.with_roots(|gc, roots| gc.new_array(descriptor, length, roots))?;
        let filled = match operation {
            ConstOp::ArrayNew(_) => self.gc.fill(array, 0, length, self.pop(stack)),
            ConstOp::ArrayNewFixed { .. } => {
                (0..length).rev().try_for_each(|index| self.gc.set_element(array, index, self.pop(stack)))
            }
            _ => Ok(()),
        };
        filled.expect("the array has this length");
        Ok(array)
    }
}
