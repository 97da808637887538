//! Locals and globals.

use super::{Translator, classes, machine_type};
use crate::decode::ConstOp;
use crate::types::{RefType, ValType};
use seaglass_ir::{Access, Type, Value, Variable};

impl Translator<'_> {
    /// Gives each local that is read before it is assigned its argument, or zero.
    pub(super) fn initialize_locals(&mut self, args: &[Value]) {
        let entry = self.survey.regions[0].label;
        for (local, &ty) in (0..).zip(self.locals) {
            if self.survey.liveness.is_live(entry, local) {
                let value =
                    args.get(local as usize).copied().unwrap_or_else(|| self.b.zero(machine_type(ty)));
                self.b.set(Variable(local), value);
            }
        }
    }

    #[inline]
    pub(super) fn local_get(&mut self, local: u32) {
        let ty = self.locals[local as usize];
        let value = self.b.get(Variable(local), machine_type(ty));
        self.push_typed(value, ty);
        if let ValType::Ref(RefType { nullable: false, .. }) = ty {
            let anchored = self.anchor_local(local, value);
            *self.stack.last_mut().expect("it was just pushed") = anchored;
        }
    }

    #[inline]
    pub(super) fn local_set(&mut self, local: u32) {
        let value = self.pop();
        self.b.set(Variable(local), value);
    }

    #[inline]
    pub(super) fn local_tee(&mut self, local: u32) {
        self.b.set(Variable(local), self.top());
    }

    pub(super) fn global_get(&mut self, index: u32) {
        let global = &self.module.globals[index as usize];
        let mut ty = global.ty.content;
        match *global.initializer.as_deref().filter(|_| !global.ty.mutable).unwrap_or_default() {
            [ConstOp::I32(value)] => return self.push_constant(Type::I32, value as u64),
            [ConstOp::I64(value)] => return self.push_constant(Type::I64, value as u64),
            [ConstOp::F32(bits)] => return self.push_constant(Type::F32, bits.into()),
            [ConstOp::F64(bits)] => return self.push_constant(Type::F64, bits),
            [ConstOp::V128(bytes)] => return self.push_vector(u128::from_le_bytes(bytes)),
            [ConstOp::RefNull] => return self.push_constant(machine_type(ty), 0),
            [ConstOp::RefFunc(function)] => return self.ref_func(function),
            [ConstOp::I32(value), ConstOp::RefI31] => {
                self.push_constant(Type::I32, value as u64);
                return self.ref_i31();
            }
            // The object's own type says more than the global's may.
            [
                ..,
                ConstOp::StructNew(made)
                | ConstOp::StructNewDefault(made)
                | ConstOp::ArrayNew(made)
                | ConstOp::ArrayNewDefault(made)
                | ConstOp::ArrayNewFixed { ty: made, .. },
            ] => ty = ValType::Ref(RefType { nullable: false, heap: self.module.concrete_type(made) }),
            _ => {}
        }
        let (access, base) = self.global_cell(index);
        let value = self.b.load(machine_type(ty), access, base);
        self.push_typed(value, ty);
    }

    pub(super) fn global_set(&mut self, index: u32) {
        let (value, (access, base)) = (self.pop(), self.global_cell(index));
        self.b.store(access, base, value);
    }

    fn global_cell(&mut self, index: u32) -> (Access, Value) {
        let (base, offset) = self.locate(self.layout.global(index));
        (Access::new(classes::global(self.module, index), offset), base)
    }
}
