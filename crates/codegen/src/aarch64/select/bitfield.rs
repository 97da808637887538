//! Shifts, extensions and masks. One instruction moves a field of bits and fills in around it, so it can
//! often do two of those.

use super::{Selector, ZERO};
use crate::Virtual;
use crate::aarch64::encode::integer::{Arithmetic, Bitfield, Logic, Shift, funnel};
use crate::aarch64::encode::memory::Direction;
use crate::aarch64::encode::{Size, Transfer};
use seaglass_ir::{Node, Op, Type, Value};

/// The number of ones in a mask that has them all at the bottom.
fn low_ones(mask: u64) -> Option<u32> {
    (mask != 0 && mask & mask.wrapping_add(1) == 0).then_some(mask.count_ones())
}

/// The low bits of a value, moved up, with zeros around them.
struct Placed {
    source: Value,
    position: u32,
    width: u32,
}

impl Selector<'_> {
    /// The operand and the constant of a covered `And`.
    fn masked(&self, value: Value) -> Option<(Value, u64)> {
        self.covered(value, Op::And).and_then(|[a, mask]| Some((a, self.graph.constant(mask)?)))
    }

    /// Sees a mask, a left shift or both as a field. The caller covers `value`, or is selecting it.
    fn placed(&self, value: Value) -> Option<Placed> {
        let Node { op: op @ (Op::And | Op::Shl), args: [a, b, _], ty, .. } = self.graph[value] else {
            return None;
        };
        let constant = self.graph.constant(b)?;
        let (source, position, mask) = match (op, self.shifted(a)) {
            (Op::And, Some((source, Shift::Lsl, count))) => (source, count, constant >> count),
            (Op::And, _) => (a, 0, constant),
            _ => {
                let (source, mask) =
                    self.masked(a).filter(|&(_, mask)| low_ones(mask).is_some()).unwrap_or((a, u64::MAX));
                (source, constant as u32 % ty.bits(), mask)
            }
        };
        Some(Placed { source, position, width: low_ones(mask)?.min(ty.bits() - position) })
    }

    /// An `And` that keeps a field of a shifted value.
    pub(super) fn masked_field(&mut self, node: Value) -> Option<Virtual> {
        let Node { args: [a, mask, _], ty, .. } = self.graph[node];
        let (size, mask, (source, shift, count)) =
            (Size::of(ty), self.graph.constant(mask)?, self.shifted(a)?);
        let room = ty.bits() - count;
        let word = match shift {
            Shift::Lsl => Bitfield::Ubfm.insert(size, count, self.placed(node)?.width),
            Shift::Lsr => Bitfield::Ubfm.extract(size, count, low_ones(mask)?.min(room)),
            _ => Bitfield::Ubfm.extract(size, count, low_ones(mask).filter(|&width| width <= room)?),
        };
        Some(self.compute(ty, word, &[self.source(source)]))
    }

    /// An `Or` of two parts that fit together exactly.
    pub(super) fn joined_fields(&mut self, ty: Type, a: Value, b: Value) -> Option<Virtual> {
        let size = Size::of(ty);
        for (a, b) in [(a, b), (b, a)] {
            if let Some((high, Shift::Lsl, up)) = self.shifted(a)
                && let Some((low, Shift::Lsr, down)) = self.shifted(b)
                && up + down == ty.bits()
            {
                return Some(self.compute(ty, funnel(size, down), &[self.source(high), self.source(low)]));
            }
            if let Some((old, kept)) = self.masked(a)
                && self.can_cover(b)
                && let Some(Placed { source, position, width }) = self.placed(b)
                && kept == !(u64::MAX >> (64 - width) << position) & ty.mask()
            {
                let word = Bitfield::Bfm.insert(size, position, width);
                return Some(self.amend(ty, word, self.source(old), &[self.source(source)]));
            }
        }
        None
    }

    pub(super) fn shift(&mut self, shift: Shift, node: Value) -> Virtual {
        let Node { args: [a, count, _], ty, .. } = self.graph[node];
        let (size, bits) = (Size::of(ty), ty.bits());
        let Some(count) = self.graph.constant(count).map(|count| count as u32 % bits) else {
            let count = self.source(self.shift_count(count, bits as u8));
            return self.compute(ty, shift.variable(size), &[self.source(a), count]);
        };
        let filling = |is_signed| if is_signed { Bitfield::Sbfm } else { Bitfield::Ubfm };
        let op = filling(shift == Shift::Asr);
        let (word, source) = match (shift, self.extended(a), self.shifted(a)) {
            (Shift::Lsl, Some((narrow, width, is_signed)), _) => {
                (filling(is_signed).insert(size, count, width.min(bits - count)), narrow)
            }
            (Shift::Lsl, ..) => {
                let Placed { source, width, .. } =
                    self.placed(node).expect("a shift by a constant is a field");
                (op.insert(size, count, width), source)
            }
            (Shift::Asr, Some((narrow, width, true)), _) if count < width => {
                (op.extract(size, count, width - count), narrow)
            }
            (_, _, Some((inner, Shift::Lsl, up))) => (op.word(size, bits + count - up, bits - 1 - up), inner),
            _ => match self.masked(a).and_then(|(inner, mask)| Some((inner, low_ones(mask >> count)?))) {
                Some((inner, width)) if shift == Shift::Lsr => (op.extract(size, count, width), inner),
                _ => (op.extract(size, count, bits - count), a),
            },
        };
        self.compute(ty, word, &[self.source(source)])
    }

    pub(super) fn rotate(&mut self, ty: Type, is_left: bool, a: Value, count: Value) -> Virtual {
        let (size, a) = (Size::of(ty), self.source(a));
        if let Some(count) = self.graph.constant(count) {
            let count = if is_left { count.wrapping_neg() } else { count };
            return self.compute(ty, funnel(size, count as u32 % ty.bits()), &[a, a]);
        }
        let mut count = self.source(self.shift_count(count, ty.bits() as u8));
        if is_left {
            count = self.compute(Type::I32, Arithmetic::Sub.plain(Size::Single), &[ZERO, count]);
        }
        self.compute(ty, Shift::Ror.variable(size), &[a, count])
    }

    /// Extends the low `bits` of a value.
    pub(super) fn sign_extend(&mut self, ty: Type, bits: u32, a: Value) -> Virtual {
        let size = Size::of(ty);
        if let Some(address) = self.taken(a, bits / 8) {
            let load =
                Transfer { direction: Direction::LoadSigned(size), bytes: bits as u8 / 8, is_vector: false };
            return self.load_from(load, ty, address);
        }
        let (source, position) = match self.shifted(a) {
            Some((inner, Shift::Lsr | Shift::Asr, count)) if count + bits <= self.graph.ty(a).bits() => {
                (inner, count)
            }
            _ => (a, 0),
        };
        self.compute(ty, Bitfield::Sbfm.extract(size, position, bits), &[self.source(source)])
    }

    pub(super) fn wrap(&mut self, a: Value) -> Virtual {
        if let Some((wide, Shift::Lsr, count)) = self.shifted(a) {
            let word = Bitfield::Ubfm.extract(Size::Double, count, (64 - count).min(32));
            return self.compute(Type::I32, word, &[self.source(wide)]);
        }
        self.compute(Type::I32, Logic::Orr.plain(Size::Single), &[ZERO, self.source(a)])
    }
}
