//! The address of every access to memory.
//!
//! The sandbox rests on [`Selector::address`] giving exactly `base + (index << scale) + offset` in 64 bits.
//! A 32-bit index has zeros above it in its register, so it is used as it is. Arithmetic on it wraps at
//! 32 bits, which the machine's address does not, so it is folded only if it is proven not to wrap.

use super::Selector;
use crate::x64::encode::Size;
use crate::x64::instruction::{Address, Base};
use crate::{Source, Virtual};
use seaglass_ir::{Access, Format, Graph, Node, Op, Sign, Type, Value};

/// A number that a 32-bit value cannot exceed, unsigned. Looks at no more than `depth` nodes in a row.
pub(super) fn upper_bound(graph: &Graph, value: Value, depth: u32) -> u64 {
    const ANY: u64 = u32::MAX as u64;
    let Node { op, args: [a, b, _], .. } = graph[value];
    let bound = |operand| upper_bound(graph, operand, depth - 1);
    let unless_wrapped = |exact: u64| exact.min(ANY);
    match op {
        Op::Const(bits) => bits.0,
        Op::Load(Access { format: Format::U8, .. }) => u8::MAX.into(),
        Op::Load(Access { format: Format::U16, .. }) => u16::MAX.into(),
        Op::Compare(_) => 1,
        _ if depth == 0 => ANY,
        Op::And => graph.constant(b).unwrap_or(ANY),
        Op::Shr(Sign::Unsigned) => ANY >> graph.constant(b).map_or(0, |count| count % 32),
        Op::Shl => graph.constant(b).map_or(ANY, |count| unless_wrapped(bound(a) << (count % 32))),
        _ => ANY,
    }
}

/// `displacement + (constant << scale)`, if an instruction can hold that.
fn displaced(displacement: i32, constant: i64, scale: u8) -> Option<i32> {
    constant.checked_mul(1 << scale)?.checked_add(displacement.into())?.try_into().ok()
}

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

    /// Moves what it can of an index into the scale and the displacement.
    fn split_index(&self, mut index: Value, mut scale: u8, mut offset: i32) -> (Option<Value>, u8, i32) {
        let graph = self.graph;
        if let Some(offset) = graph.constant(index).and_then(|bits| displaced(offset, bits as i64, scale)) {
            return (None, 0, offset);
        }
        let is_wide = graph.ty(index) == Type::I64;
        let fits = |exact: u64| exact <= u32::MAX.into();
        if let Some([rest, constant]) = self.covered(index, Op::Add)
            && let Some(constant) = graph.constant(constant)
            && (is_wide || fits(upper_bound(graph, rest, 2) + constant))
            && let Some(sum) = displaced(offset, constant as i64, scale)
        {
            (index, offset) = (rest, sum);
        }
        if let Some([rest, count]) = self.covered(index, Op::Shl)
            && let Some(count @ 1..=3) = graph.constant(count)
            && scale + count as u8 <= 3
            && (is_wide || fits(upper_bound(graph, rest, 1) << count))
        {
            (index, scale) = (rest, scale + count as u8);
        }
        (Some(index), scale, offset)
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
