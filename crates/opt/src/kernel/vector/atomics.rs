//! One atomic for the whole chunk, where its lanes update the same word and none wants the old value.

use super::registers::{Item, Parts, Registers};
use seaglass_ir::Lanes::I32;
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Atomic, Op, Type, Value};

impl Registers {
    /// Says whether it could.
    pub(super) fn update_once(&mut self, op: Op, operands: &[Item], mask: &[Value]) -> bool {
        let (Op::SegmentAtomic(_, atomic, _), Some(address), Type::I32) =
            (op, operands[0].scalar(), operands[1].ty)
        else {
            return false;
        };
        let (combine, neutral) = match atomic {
            Atomic::Add | Atomic::Sub => (Op::VAdd(I32), 0),
            Atomic::And => (Op::VAnd, u32::MAX),
            Atomic::Or => (Op::VOr, 0),
            Atomic::Xor => (Op::VXor, 0),
            Atomic::MinSigned => (Op::VMin(I32, Signed), i32::MAX as u32),
            Atomic::MinUnsigned => (Op::VMin(I32, Unsigned), u32::MAX),
            Atomic::MaxSigned => (Op::VMax(I32, Signed), i32::MIN as u32),
            Atomic::MaxUnsigned => (Op::VMax(I32, Unsigned), 0),
            _ => return false,
        };
        let (plane, neutral) = (self.planes(&operands[1]), self.constant(neutral));
        let plane = self.blend(Type::I32, mask, &plane, &neutral);
        let register = self.fold(combine, &plane);
        let pieces = self.pieces(&[register]);
        let mut four = Parts::from_slice(&[self.fold(combine, &pieces)]);
        for picks in [[2, 3, 0, 1], [1, 0, 3, 2]] {
            let others = self.shuffle(&four, &four, picks);
            four = self.zip(combine, &four, &others);
        }
        let total = self.b.emit_as(Op::VExtract(I32, 0, Unsigned), Type::I32, &four);
        self.scalars.expand(&mut self.b, op, &[address, total]).is_some()
    }
}
