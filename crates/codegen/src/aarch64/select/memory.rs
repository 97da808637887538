//! Loads, stores and atomics.
//!
//! Every atomic load acquires and every atomic store releases. The machine keeps an acquire behind any
//! earlier release, so together they are sequentially consistent, with no barrier.

use super::{Selector, ZERO};
use crate::aarch64::encode::integer::{Arithmetic, Logic, Shift};
use crate::aarch64::encode::memory::{Atomic, Direction, LaneTransfer};
use crate::aarch64::encode::{Size, Transfer, Word};
use crate::aarch64::instruction::{Address, Index, Instruction};
use crate::{Arg, Source, Virtual};
use seaglass_ir::{Access, Node, Op, Trap, Type, Update, Value};

impl Selector<'_> {
    fn address(&self, access: Access, base: Value, index: Value) -> Address<Virtual> {
        let (index, scale, offset) = match index.present() {
            Some(index) => self.split_index(index, access.scale, access.offset),
            None => (None, 0, access.offset),
        };
        let index = index.map(|index| Index {
            register: self.source(index),
            scale,
            is_narrow: self.low_half(index) != index,
        });
        let is_in_heap = self.graph.ty(base) == Type::Ref;
        Address { base: base.resolve(self), is_in_heap, index, offset, trap: access.trap }
    }

    /// If `value` is a load of exactly `bytes` that the next instruction may perform, takes it over.
    pub(super) fn taken(&mut self, value: Value, bytes: u32) -> Option<Address<Virtual>> {
        let Node { op: Op::Load(access), args: [base, index, _], ty, .. } = self.graph[value] else {
            return None;
        };
        (access.bytes(ty) == bytes && self.can_take_load(value)).then(|| {
            self.take_load(value);
            self.address(access, base, index)
        })
    }

    fn read_unless_zero(&mut self, source: Virtual) -> Option<Arg> {
        (source != ZERO).then(|| self.read(source))
    }

    pub(super) fn load(&mut self, access: Access, ty: Type, base: Value, index: Value) -> Virtual {
        let direction =
            if access.format.is_signed() { Direction::LoadSigned(Size::of(ty)) } else { Direction::Load };
        let transfer = Transfer { direction, bytes: access.bytes(ty) as u8, ..Transfer::load(ty) };
        self.load_from(transfer, ty, self.address(access, base, index))
    }

    pub(super) fn load_from(&mut self, transfer: Transfer, ty: Type, address: Address<Virtual>) -> Virtual {
        let (address, value) = (address.map(|part| self.read(part)), self.fresh(ty));
        let register = Some(self.define(value));
        self.push(Instruction::Access { transfer, register, address });
        value
    }

    /// A load whose address is one register. It may change only a part of `old`.
    pub(super) fn load_indirect(
        &mut self,
        word: Word,
        ty: Type,
        address: Address<Virtual>,
        old: Option<Virtual>,
    ) -> Virtual {
        let (address, old) = (address.map(|part| self.read(part)), old.map(|old| self.read(old)));
        let value = self.fresh(ty);
        let result = self.define_over(value, old.as_slice());
        let copy = old.map(|old| [old, result]);
        self.push(Instruction::Indirect { word, address, d: Some(result), m: None, copy });
        value
    }

    fn store_indirect(&mut self, word: Word, address: Address<Virtual>, source: Virtual) {
        let (address, d) = (address.map(|part| self.read(part)), self.read_unless_zero(source));
        self.push(Instruction::Indirect { word, address, d, m: None, copy: None });
    }

    /// The machine lets a store that faults on its second page write to its first. So where a store may
    /// cross the end of a memory, a load of its last bytes faults before it.
    fn probe(&mut self, address: Address<Virtual>, bytes: u32) {
        let probed = bytes.min(8);
        let transfer = Transfer { direction: Direction::Load, bytes: probed as u8, is_vector: false };
        let offset = address.offset.saturating_add_unsigned(bytes - probed);
        let address = Address { offset, ..address }.map(|part| self.read(part));
        self.push(Instruction::Access { transfer, register: None, address });
    }

    pub(super) fn store(&mut self, access: Access, base: Value, value: Value, index: Value) {
        let Node { op, args: [inner, ..], ty, .. } = self.graph[value];
        let (bytes, address) = (access.bytes(ty), self.address(access, base, index));
        let is_aligned = matches!(self.graph.op(base), Op::Base)
            && index == Value::NONE
            && access.offset % bytes as i32 == 0;
        if access.trap == Some(Trap::MemoryOutOfBounds) && bytes > 1 && !is_aligned {
            self.probe(address, bytes);
        }
        let (source, is_vector) = match op {
            Op::VExtract(lanes, lane, _) if lanes.bytes() == bytes && self.can_cover(value) => match lane {
                0 => (self.source(inner), true),
                _ => {
                    return self.store_indirect(
                        LaneTransfer::St1.word(bytes, lane),
                        address,
                        self.source(inner),
                    );
                }
            },
            Op::Bitcast if (ty.is_float() || self.graph.ty(inner).is_float()) && self.can_cover(value) => {
                (self.source(inner), !ty.is_float())
            }
            _ if self.graph.constant(value) == Some(0) => (ZERO, false),
            _ => (self.source(value), ty.is_float_or_vector()),
        };
        let transfer = Transfer { direction: Direction::Store, bytes: bytes as u8, is_vector };
        let (address, register) = (address.map(|part| self.read(part)), self.read_unless_zero(source));
        self.push(Instruction::Access { transfer, register, address });
    }

    pub(super) fn load_acquire(&mut self, access: Access, ty: Type, base: Value) -> Virtual {
        let address = self.address(access, base, Value::NONE);
        self.load_indirect(Atomic::Ldar.word(access.bytes(ty)), ty, address, None)
    }

    pub(super) fn store_release(&mut self, access: Access, base: Value, value: Value) {
        let word = Atomic::Stlr.word(access.bytes(self.graph.ty(value)));
        self.store_indirect(word, self.address(access, base, Value::NONE), self.source_or_zero(value));
    }

    /// The old value gets a register even if nothing uses it: a load into the zero register does not acquire.
    pub(super) fn update(&mut self, access: Access, update: Update, base: Value, operand: Value) -> Virtual {
        let (ty, address) = (self.graph.ty(operand), self.address(access, base, Value::NONE));
        let (bytes, size, operand) = (access.bytes(ty), Size::of(ty), self.source(operand));
        if !self.isa.0.lse {
            let (address, operand) = (address.map(|part| self.read_late(part)), self.read_late(operand));
            let (new, value) = (self.temporary(ty), self.fresh(ty));
            let old = self.define_early(value);
            self.push(Instruction::UpdateLoop { update, bytes: bytes as u8, address, operand, new, old });
            return value;
        }
        let (op, preparation) = match update {
            Update::Add => (Atomic::Ldaddal, None),
            Update::Sub => (Atomic::Ldaddal, Some(Arithmetic::Sub.plain(size))),
            Update::And => (Atomic::Ldclral, Some(Logic::Orr.shifted(size, Shift::Lsl, 0, true))),
            Update::Or => (Atomic::Ldsetal, None),
            Update::Xor => (Atomic::Ldeoral, None),
            Update::Exchange => (Atomic::Swpal, None),
        };
        let operand = preparation.map_or(operand, |word| self.compute(ty, word, &[ZERO, operand]));
        let (address, m, value) =
            (address.map(|part| self.read(part)), Some(self.read(operand)), self.fresh(ty));
        let d = Some(self.define(value));
        self.push(Instruction::Indirect { word: op.word(bytes), address, d, m, copy: None });
        value
    }

    pub(super) fn compare_exchange(
        &mut self,
        access: Access,
        base: Value,
        expected: Value,
        new: Value,
    ) -> Virtual {
        let (ty, address) = (self.graph.ty(expected), self.address(access, base, Value::NONE));
        let (address, new) = (address.map(|part| self.read_late(part)), self.read_late(self.source(new)));
        let (bytes, expected, value) = (access.bytes(ty), self.source(expected), self.fresh(ty));
        let instruction = if self.isa.0.lse {
            let expected = self.read(expected);
            let (word, old) = (Atomic::Casal.word(bytes), self.define_over(value, &[expected]));
            Instruction::Indirect { word, address, d: Some(new), m: Some(old), copy: Some([expected, old]) }
        } else {
            let (expected, old) = (self.read_late(expected), self.define_early(value));
            Instruction::CompareExchangeLoop { bytes: bytes as u8, address, expected, new, old }
        };
        self.push(instruction);
        value
    }
}
