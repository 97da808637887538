//! The address of every access to memory.
//!
//! The sandbox rests on [`Selector::address`] giving exactly `base + (index << scale) + offset` in 64 bits.
//! A 32-bit index has zeros above it in its register, so it is used as it is. Arithmetic on it wraps at
//! 32 bits, which the machine's address does not, so it is folded only if it is proven not to wrap.

use super::Selector;
use crate::x64::encode::Size;
use crate::x64::instruction::{Address, Base};
use crate::{Source, Virtual};
use seaglass_ir::{Access, Type, Value};

impl Selector<'_> {
    /// May add instructions, so it comes before any operand is declared.
    pub(super) fn address(&mut self, access: Access, base: Value, index: Value) -> Address<Virtual> {
        let (index, mut scale, displacement) = match index.present() {
            Some(index) => self.split_index(index, access.scale, access.offset),
            None => (None, 0, access.offset),
        };
        let mut index = index.map(|index| index.resolve(self));
        let mut start = Base::Register(base.resolve(self));
        if let (Some(single), 4) = (index, scale) {
            (index, scale) = (Some(self.sum(Base::Register(single), single)), 3);
        }
        if self.graph.ty(base) == Type::Ref {
            let object = base.resolve(self);
            (start, index) = match index {
                Some(_) => (Base::Register(self.sum(Base::Heap, object)), index),
                None => (Base::Heap, Some(object)),
            };
        }
        Address { base: start, index, scale, displacement, trap: access.trap }
    }

    fn sum(&mut self, base: Base<Virtual>, index: Virtual) -> Virtual {
        self.lea(Size::Qword, Address { base, index: Some(index), scale: 0, displacement: 0, trap: None })
    }

    #[inline]
    pub(super) fn declare_address(&mut self, address: Address<Virtual>, is_late: bool) -> Address {
        let Address { base, index, scale, displacement, trap } = address;
        let mut read = |register| if is_late { self.read_late(register) } else { self.read(register) };
        let base = match base {
            Base::Zero => Base::Zero,
            Base::Heap => Base::Heap,
            Base::Register(register) => Base::Register(read(register)),
        };
        Address { base, index: index.map(read), scale, displacement, trap }
    }
}
