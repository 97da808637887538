//! Registers as the builder's variables.
//!
//! A register has a variable for each machine type. Most values set just one. A constant does not say what
//! it is, so it sets all that it may be read as; where paths meet, the verifier's type says which to merge.

use super::{Translator, machine_type};
use crate::decode::instruction::Register;
use crate::layout::Kind;
use crate::verify::{self, Verified};
use seaglass_bytecode::flow::BlockId;
use seaglass_ir::{Block, Type, Value, Values, Variable};

const TYPES: [Type; 5] = [Type::I32, Type::Ref, Type::I64, Type::F32, Type::F64];

fn variable(register: Register, ty: Type) -> Variable {
    let place = TYPES.iter().position(|&other| other == ty).expect("a register holds a scalar");
    Variable(register * TYPES.len() as u32 + place as u32)
}

/// The machine types as which a register may be read.
fn readings(verified: &Verified, ty: verify::Type) -> &'static [Type] {
    use verify::Type::*;
    let (all, floats): (&[Type], usize) = match ty {
        Unusable | High => (&[], 0),
        Zero => (&[Type::I32, Type::Ref, Type::F32], 1),
        Number => (&[Type::I32, Type::F32], 1),
        WideNumber => (&[Type::I64, Type::F64], 1),
        Int => (&[Type::I32], 0),
        Float => (&[Type::F32], 0),
        Long => (&[Type::I64], 0),
        Double => (&[Type::F64], 0),
        Null | Named(_) | Linked(_) | Uninitialized(_) | UninitializedThis => (&[Type::Ref], 0),
    };
    if verified.has_floats { all } else { &all[..all.len() - floats] }
}

impl<'a> Translator<'a> {
    pub(super) fn reserve_registers(&mut self) {
        self.emit.b.reserve_variables((self.verified.listing.result + 1) * TYPES.len() as u32);
    }

    pub(super) fn get(&mut self, register: Register, kind: Kind) -> Value {
        let ty = machine_type(kind);
        self.emit.b.get(variable(register, ty), ty)
    }

    pub(super) fn object(&mut self, register: Register) -> Value {
        self.get(register, Kind::Reference)
    }

    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.emit.b.set(variable(register, self.emit.b.ty(value)), value);
    }

    pub(super) fn set_constant(&mut self, register: Register, ty: verify::Type, bits: u64) {
        for &ty in readings(self.verified, ty) {
            let value = self.emit.b.constant(ty, bits);
            self.set(register, value);
        }
    }

    pub(super) fn copy(&mut self, to: Register, from: Register, ty: verify::Type) {
        for &ty in readings(self.verified, ty) {
            let value = self.emit.b.get(variable(from, ty), ty);
            self.set(to, value);
        }
    }

    /// The variables that hold the live registers at the start of a block.
    pub(super) fn live_variables(&self, block: BlockId) -> impl Iterator<Item = (Variable, Type)> + use<'a> {
        self.live_variables_among(block, |_| true)
    }

    pub(super) fn live_variables_among<F: Fn(Register) -> bool>(
        &self,
        block: BlockId,
        is_wanted: F,
    ) -> impl Iterator<Item = (Variable, Type)> + use<'a, F> {
        let verified = self.verified;
        let live = verified
            .live_at(self.flow[block].original)
            .iter()
            .filter(move |(register, _)| is_wanted(*register));
        live.flat_map(move |&(register, ty)| {
            readings(verified, ty).iter().map(move |&ty| (variable(register, ty), ty))
        })
    }

    /// Continues in `label`, where the registers are those at the start of `block`.
    pub(super) fn bind_before(&mut self, label: Block, block: BlockId) -> Values {
        let (verified, count) = (self.verified, TYPES.len() as u32);
        let live = verified.live_at(self.flow[block].original);
        self.emit.b.bind_keeping(label, &|Variable(number)| {
            let place = live.binary_search_by_key(&(number / count), |&(register, _)| register);
            place.is_ok_and(|place| {
                readings(verified, live[place].1).contains(&TYPES[(number % count) as usize])
            })
        })
    }
}
