//! The sandbox: every address in a guest's memory, and every index into a table, is made here.
//!
//! | Memory | What stops an access |
//! |---|---|
//! | 32-bit, usual pages | Nothing is emitted. Index and offset stay inside the reservation, which faults past the size. |
//! | 64-bit, usual pages | The index is checked against the size. The offset stays inside the guard behind it. |
//! | One-byte pages, or an offset past the guard | The last byte is checked against the size. |
//!
//! A checked index is also replaced by zero when it fails, for a processor that runs ahead of the check.

use super::{Translator, classes};
use crate::types::MemoryType;
use seaglass_ir::{Access, Condition, Format, Op, Sign, Trap, Type, Value};

/// Some bytes of a memory, which may be accessed: any that is out of bounds faults.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub base: Value,
    /// Unsigned, or absent.
    pub index: Value,
    offset: i32,
    /// No instance of the module can find the bytes out of bounds, or changed by another thread.
    pub is_certain: bool,
}

impl Address {
    /// An access that starts `skip` bytes in, and ends within the bytes that the address was made for.
    pub fn access(self, skip: u32, format: Format) -> Access {
        Access::new(classes::MEMORY, self.offset + skip as i32)
            .with_format(format)
            .with_trap(Trap::MemoryOutOfBounds)
    }
}

impl Translator<'_> {
    /// The address of `bytes` bytes, at least one, at `index + offset` in a memory.
    pub(super) fn address(&mut self, memory: u32, index: Value, offset: u64, bytes: u32) -> Address {
        let ty = self.module.memories[memory as usize];
        let base = if memory == 0 && !self.module.base_is_heap {
            self.b.base()
        } else {
            self.context_constant(Type::POINTER, self.layout.memory_base(memory))
        };
        // No memory has 2⁶⁴ bytes, so a sum that saturates is out of bounds like the true one.
        let last = offset.saturating_add(u64::from(bytes) - 1);

        if let Some(index) = self.b.graph().constant(index)
            && index.saturating_add(last) < ty.minimum_bytes().min(i32::MAX as u64)
        {
            return Address {
                base,
                index: Value::NONE,
                offset: (index + offset) as i32,
                is_certain: !ty.shared,
            };
        }
        if ty.page_size_log2 == MemoryType::DEFAULT_PAGE_SIZE_LOG2 && last < MemoryType::GUARD_BYTES {
            let index = if ty.is_guarded() {
                index
            } else {
                let size = self.memory_bytes(memory);
                self.confine(index, size, 0, Trap::MemoryOutOfBounds)
            };
            return Address { base, index, offset: offset as i32, is_certain: false };
        }

        let (index, size, reach) = (self.widen(index), self.memory_bytes(memory), self.b.i64(last));
        let mut limit = self.b.emit(Op::Sub, &[size, reach]);
        if last > ty.minimum_bytes() {
            let (is_room, zero) = (self.b.compare(Condition::Above, size, reach), self.b.i64(0));
            limit = self.b.select(is_room, limit, zero);
        }
        let index = self.confine(index, limit, offset, Trap::MemoryOutOfBounds);
        Address { base, index, offset: 0, is_certain: false }
    }

    /// Traps unless `index` is below `limit`, and gives `index + offset`.
    pub(super) fn confine(&mut self, index: Value, limit: Value, offset: u64, trap: Trap) -> Value {
        let mut checked = self.b.emit(Op::CheckBounds(trap), &[index, limit]);
        if offset != 0 {
            checked = self.b.with_constant(Op::Add, checked, offset);
        }
        let (is_inside, zero) =
            (self.b.compare(Condition::Below, index, limit), self.b.zero(self.b.ty(index)));
        self.b.select(is_inside, checked, zero)
    }

    /// The size of a memory. If another thread grows it, this one need not know before its next atomic.
    pub(super) fn memory_bytes(&mut self, memory: u32) -> Value {
        let ty = self.module.memories[memory as usize];
        if ty.limits.maximum == Some(ty.limits.minimum) {
            return self.b.i64(ty.minimum_bytes());
        }
        let (base, offset) = self.locate(self.layout.memory_size(memory));
        self.b.load(Type::I64, Access::new(classes::MEMORY_SIZE, offset), base)
    }

    /// An unsigned integer in 64 bits.
    pub(super) fn widen(&mut self, value: Value) -> Value {
        match self.b.ty(value) {
            Type::I32 => self.b.emit(Op::Extend(Sign::Unsigned), &[value]),
            _ => value,
        }
    }
}
