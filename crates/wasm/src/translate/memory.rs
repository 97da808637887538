//! The instructions that read, write, copy and grow a memory.

use super::address::Address;
use super::{Translator, index_type};
use crate::builtin::Builtin;
use seaglass_ir::{Access, AliasClass, Callee, Format, Lanes, Op, Sign, Type, Value, Values};
use wasmparser::{MemArg, MemArgTarget};

/// The longest copy or fill of constant length that is done in line.
const MAX_INLINE_BYTES: u64 = 128;

pub(super) fn memory_of(argument: MemArg) -> u32 {
    match argument.target {
        MemArgTarget::Memory(memory) => memory,
        MemArgTarget::Array(_) => unreachable!("validation allows only memories"),
    }
}

/// The width of an access. An instruction's natural alignment is the same.
pub(super) fn width_of(argument: MemArg) -> u32 {
    1 << argument.max_align
}

/// The widest piece that fits in `bytes`, and the offsets of the pieces that cover them, highest first.
/// If the first piece is in bounds then so are the others, so a trap comes before any write.
fn pieces(bytes: u32) -> (Type, Format, impl Iterator<Item = u32> + Clone) {
    let width = 1 << bytes.min(16).ilog2();
    let (ty, format) = match width {
        1 => (Type::I32, Format::U8),
        2 => (Type::I32, Format::U16),
        4 => (Type::I32, Format::Whole),
        8 => (Type::I64, Format::Whole),
        _ => (Type::V128, Format::Whole),
    };
    (ty, format, (0..bytes.div_ceil(width)).rev().map(move |piece| (piece * width).min(bytes - width)))
}

impl Translator<'_> {
    fn read_at(&mut self, address: Address, skip: u32, ty: Type, format: Format) -> Value {
        let access = address.access(skip, format);
        let access = if address.is_certain { Access { trap: None, ..access } } else { access };
        self.b.load_indexed(ty, access, address.base, address.index)
    }

    fn write_at(&mut self, address: Address, skip: u32, format: Format, value: Value) {
        self.b.store_indexed(address.access(skip, format), address.base, address.index, value);
    }

    /// Pops an index, and reads there.
    pub(super) fn read(&mut self, argument: MemArg, ty: Type, format: Format) -> Value {
        let index = self.pop();
        let address = self.address(memory_of(argument), index, argument.offset, width_of(argument));
        let value = self.read_at(address, 0, ty, format);
        self.trace(argument, index, value, false);
        value
    }

    /// Pops an index, and writes there.
    pub(super) fn write(&mut self, argument: MemArg, format: Format, value: Value) {
        let index = self.pop();
        let address = self.address(memory_of(argument), index, argument.offset, width_of(argument));
        self.write_at(address, 0, format, value);
        self.trace(argument, index, value, true);
    }

    pub(super) fn load(&mut self, argument: MemArg, ty: Type, format: Format) {
        let value = self.read(argument, ty, format);
        self.push(value);
    }

    pub(super) fn store(&mut self, argument: MemArg, format: Format) {
        let value = self.pop();
        self.write(argument, format, value);
    }

    /// Reports an access that has happened, if that was asked for.
    #[inline]
    pub(super) fn trace(&mut self, argument: MemArg, index: Value, value: Value, is_store: bool) {
        if self.settings.trace_memory {
            self.report_access(argument, index, value, is_store);
        }
    }

    #[cold]
    fn report_access(&mut self, argument: MemArg, index: Value, value: Value, is_store: bool) {
        let site = self.b.i64(u64::from(self.function) << 32 | u64::from(self.offset));
        let shape = self.b.i32(memory_of(argument) << 16 | width_of(argument) << 8 | u32::from(is_store));
        let index = self.widen(index);
        let address = self.b.with_constant(Op::Add, index, argument.offset);
        let [low, high] = match self.b.ty(value) {
            Type::V128 => [0, 1].map(|lane| {
                self.b.emit_as(Op::VExtract(Lanes::I64, lane, Sign::Unsigned), Type::I64, &[value])
            }),
            _ => {
                let bits = self.bits_of(value);
                let bits = self.widen(bits);
                [
                    self.b.with_constant(Op::And, bits, u64::MAX >> (64 - 8 * width_of(argument))),
                    self.b.i64(0),
                ]
            }
        };
        self.call_builtin(Callee::Preserving, Builtin::TraceMemory, &[site, shape, address, low, high], &[]);
    }

    pub(super) fn memory_size(&mut self, memory: u32) {
        let ty = self.module.memories[memory as usize];
        let bytes = if ty.shared {
            let (base, offset) = self.locate(self.layout.memory_size(memory));
            self.b.emit_as(Op::AtomicLoad(Access::new(AliasClass::VOLATILE, offset)), Type::I64, &[base])
        } else {
            self.memory_bytes(memory)
        };
        let pages = self.b.with_constant(Op::Shr(Sign::Unsigned), bytes, ty.page_size_log2.into());
        self.push(pages);
        if !ty.is_64 {
            self.unary(Op::Wrap);
        }
    }

    pub(super) fn memory_grow(&mut self, memory: u32) {
        let ty = index_type(self.module.memories[memory as usize].is_64);
        let args = [self.b.i32(memory), self.pop()];
        let old = self.ask(Builtin::MemoryGrow, &args, ty);
        self.push(old);
    }

    /// The length on top of the stack, if it is a small constant. Zero is left to the builtin's own check.
    fn inline_length(&self) -> Option<u32> {
        let length = self.b.graph().constant(self.top())?;
        (1..=MAX_INLINE_BYTES).contains(&length).then_some(length as u32)
    }

    pub(super) fn memory_copy(&mut self, to_memory: u32, from_memory: u32) {
        self.charge_for_length();
        let Some(bytes) = self.inline_length() else {
            return self.tell_with_operands(Builtin::MemoryCopy, 3, &[to_memory, from_memory]);
        };
        let [to, from, _] = self.pop_array();
        let (ty, format, offsets) = pieces(bytes);
        // The ranges may overlap, so all is read before anything is written.
        let from = self.address(from_memory, from, 0, bytes);
        let values: Values = offsets.clone().map(|skip| self.read_at(from, skip, ty, format)).collect();
        let to = self.address(to_memory, to, 0, bytes);
        offsets.zip(values).for_each(|(skip, value)| self.write_at(to, skip, format, value));
    }

    pub(super) fn memory_fill(&mut self, memory: u32) {
        self.charge_for_length();
        let Some(bytes) = self.inline_length() else {
            return self.tell_with_operands(Builtin::MemoryFill, 3, &[memory]);
        };
        let [to, byte, _] = self.pop_array();
        let (ty, format, offsets) = pieces(bytes);
        let pattern = self.repeat_byte(byte, ty);
        let to = self.address(memory, to, 0, bytes);
        offsets.for_each(|skip| self.write_at(to, skip, format, pattern));
    }

    fn repeat_byte(&mut self, byte: Value, ty: Type) -> Value {
        if ty == Type::V128 {
            return match self.b.graph().constant(byte) {
                Some(byte) => self.b.vector(u128::from_le_bytes([byte as u8; 16])),
                None => self.b.emit(Op::VSplat(Lanes::I8), &[byte]),
            };
        }
        let byte = self.b.with_constant(Op::And, byte, 0xff);
        let byte = if ty == Type::I64 { self.widen(byte) } else { byte };
        self.b.with_constant(Op::Mul, byte, u64::from_le_bytes([1; 8]))
    }

    /// A bulk instruction that a builtin carries out, given its operands and then its immediates.
    pub(super) fn bulk(&mut self, builtin: Builtin, operands: usize, immediates: &[u32]) {
        self.charge_for_length();
        self.tell_with_operands(builtin, operands, immediates);
    }
}
