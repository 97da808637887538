//! Loads, stores and atomics.
//!
//! Plain loads are already ordered enough for sequential consistency, given that every atomic write is locked.

use super::integer::size_from_bytes;
use super::{Input, Selector};
use crate::Virtual;
use crate::x64::encode::{Alu, RAX, Size, Sse, Unary};
use crate::x64::instruction::{Address, Derived, InPlace, Instruction, Operand, Scalar};
use crate::x64::moves::{loader, size_of, storer};
use seaglass_ir::{Access, Format, Lanes, Node, Op, Type, Update, Value};

/// The same access, with zero-extension.
pub(super) fn unsigned(access: Access) -> Access {
    access.with_format(match access.format {
        Format::S8 => Format::U8,
        Format::S16 => Format::U16,
        Format::S32 => Format::U32,
        other => other,
    })
}

impl Selector<'_> {
    pub(super) fn load(&mut self, access: Access, ty: Type, base: Value, index: Value) -> Input {
        let memory = Input::Memory(self.address(access, base, index));
        if ty.is_float_or_vector() {
            return self.unary(loader(ty), memory);
        }
        let (narrow, size) = (size_from_bytes(access.bytes(ty)), size_of(ty));
        let is_signed = access != unsigned(access) && narrow < size;
        self.derive(
            if is_signed { Derived::SignExtend(narrow) } else { Derived::ZeroExtend(narrow) },
            size,
            memory,
        )
    }

    pub(super) fn store(&mut self, access: Access, base: Value, value: Value, index: Value) {
        let Node { op, args: [source, ..], ty, .. } = self.graph[value];
        let bytes = access.bytes(ty);
        if let Some((op, load, operand)) = self.update_in_memory(access, base, value, index) {
            let mut address = self.taken(load);
            address.trap = address.trap.or(access.trap);
            return self.modify(op, size_from_bytes(bytes), address, operand, false);
        }
        let address = self.address(access, base, index);
        let address = self.declare_address(address, false);
        let (op, from, immediate) = match op {
            Op::VExtract(lanes, lane, _) if lanes.bytes() == bytes && self.can_cover(value) => {
                match (bytes, lane) {
                    (1, _) => (Sse::Pextrb, source, Some(lane)),
                    (2, _) => (Sse::Pextrw, source, Some(lane)),
                    (_, 0) => (storer(ty), source, None),
                    _ if matches!(lanes, Lanes::I64 | Lanes::F64) => (Sse::MovhpsStore, source, None),
                    _ => (Sse::Pextrd, source, Some(lane)),
                }
            }
            _ if ty.is_float_or_vector() && self.immediate(value).is_none() => (storer(ty), value, None),
            _ => {
                let size = size_from_bytes(bytes);
                let value = match self.graph.constant(value) {
                    Some(bits) if size < Size::Qword => Scalar::Immediate(bits as i32),
                    _ => self.scalar(value),
                };
                return self.push(Instruction::Store { size, address, value });
            }
        };
        let from = self.read(from);
        self.push(Instruction::SseOut { op, to: Operand::Memory(address), from, immediate });
    }

    /// If a store only writes back a load of the same place with an operand applied: how, the load, and that.
    fn update_in_memory(
        &self,
        access: Access,
        base: Value,
        value: Value,
        index: Value,
    ) -> Option<(Alu, Value, Value)> {
        let Node { op, args: [a, b, _], ty, .. } = self.graph[value];
        let op = match op {
            Op::Add => Alu::Add,
            Op::Sub => Alu::Sub,
            Op::And => Alu::And,
            Op::Or => Alu::Or,
            Op::Xor => Alu::Xor,
            _ => return None,
        };
        let is_same_place = |load: Value| {
            let Node { op: Op::Load(read), args, .. } = self.graph[load] else { return false };
            let same_trap = read.trap == access.trap || read.trap.is_none() || access.trap.is_none();
            (args[0], args[1], read.offset, read.scale) == (base, index, access.offset, access.scale)
                && same_trap
                && self.is_load_of(load, access.bytes(ty))
        };
        if !self.can_cover(value) {
            None
        } else if is_same_place(a) {
            Some((op, a, b))
        } else {
            (op != Alu::Sub && is_same_place(b)).then_some((op, b, a))
        }
    }

    fn modify(&mut self, op: Alu, size: Size, address: Address<Virtual>, value: Value, is_atomic: bool) {
        let (address, value) = (self.declare_address(address, false), self.scalar(value));
        self.push(Instruction::Modify { op, size, address, value, is_atomic });
    }

    pub(super) fn atomic(&mut self, node: Value) {
        let Node { op, args: [base, operand, replacement], .. } = self.graph[node];
        let (access, update) = match op {
            Op::AtomicStore(access) => (access, Some(Update::Exchange)),
            Op::AtomicUpdate(access, update) => (access, Some(update)),
            Op::AtomicCompareExchange(access) => (access, None),
            _ => return self.push(Instruction::Fence),
        };
        let (ty, is_used) = (self.graph.ty(operand), self.use_count(node) > 0);
        let (size, address) = (size_from_bytes(access.bytes(ty)), self.address(access, base, Value::NONE));
        let old = match update {
            None => {
                let (address, value) = (self.declare_address(address, true), self.read_late(replacement));
                self.read_fixed(operand, RAX);
                let old = self.fixed_result(ty, RAX);
                self.push(Instruction::CompareExchange { size, address, value });
                old
            }
            Some(Update::Exchange) => self.exchange(false, size, address, operand.into()),
            Some(Update::Add) if is_used => self.exchange(true, size, address, operand.into()),
            Some(Update::Sub) if is_used => {
                let negated = self.in_place(InPlace::Unary(Unary::Neg), size_of(ty), operand);
                self.exchange(true, size, address, negated)
            }
            Some(update) => {
                let op = match update {
                    Update::Add => Alu::Add,
                    Update::Sub => Alu::Sub,
                    Update::And => Alu::And,
                    Update::Or => Alu::Or,
                    _ => Alu::Xor,
                };
                if !is_used {
                    return self.modify(op, size, address, operand, true);
                }
                let (address, value) = (self.declare_address(address, true), self.read_late(operand));
                let (temporary, old) = (self.temporary(ty), self.fixed_result(ty, RAX));
                self.push(Instruction::Retry { op, size, address, value, temporary });
                old
            }
        };
        if is_used {
            let old = self.in_register(old);
            self.conclude(node, old);
        }
    }

    fn exchange(&mut self, adds: bool, size: Size, address: Address<Virtual>, value: Input) -> Input {
        let (address, value) = (self.declare_address(address, true), self.read_input(value));
        let (old, result) = self.integer_result(size, &[value]);
        self.push(Instruction::Exchange { adds, size, result, address, value });
        old
    }
}
