//! Instructions on single bits and on strings of them.

use super::frame::cell_type;
use super::registers::{join, sign};
use super::term::Term;
use super::{Translator, float};
use crate::decode::{DataType, Instruction, Opcode};
use seaglass_ir::{Op, Type};

impl<'a> Translator<'a> {
    pub(super) fn bits(&mut self, instruction: &Instruction) {
        let Instruction { ty, ref operands, .. } = *instruction;
        let value = |index: usize| self.read(&operands[index], ty);
        let source = || self.read(&operands[1], instruction.source);
        // The IR takes a shift's count modulo the width, as HSAIL takes offsets and widths.
        let count = |index: usize| self.read(&operands[index], DataType::U32);
        let mask = |offset: usize| {
            ((self.emitter.constant(cell_type(ty), 1) << count(offset + 1)) - 1) << count(offset)
        };
        let funnel =
            |shift: Term<'a>| (join(&[value(1), value(2)], 32, Type::I64) >> shift).resize(Type::I32);
        let result = match instruction.opcode {
            Opcode::And => value(1) & value(2),
            Opcode::Or => value(1) | value(2),
            Opcode::Xor => value(1) ^ value(2),
            Opcode::Not if ty == DataType::B1 => value(1).equals(0),
            Opcode::Not => !value(1),
            Opcode::PopCount => source().unary(Op::Popcnt).resize(Type::I32),
            Opcode::FirstBit if instruction.source.is_signed() => {
                position(source().unless(source().less(0), !source()), Op::Clz)
            }
            Opcode::FirstBit => position(source(), Op::Clz),
            Opcode::LastBit => position(source(), Op::Ctz),
            Opcode::BitExtract => {
                let (right, width) = (Op::Shr(sign(ty)), count(3) & (ty.bits() - 1));
                (value(1).binary(right, count(2)) << -width).binary(right, -width).unless(width.equals(0), 0)
            }
            Opcode::BitInsert => blend(mask(3), value(2) << count(3), value(1)),
            Opcode::BitMask => mask(1),
            Opcode::BitSelect => blend(value(1), value(2), value(3)),
            Opcode::BitRev => reverse(value(1)),
            Opcode::BitAlign => funnel(value(3) & 31),
            Opcode::ByteAlign => funnel((value(3) & 3) << 3),
            _ => (count(2) >> float::class(source(), instruction.source)) & 1,
        };
        self.write(&operands[0], result);
    }
}

/// How many zeros `count` finds before a one, or all ones if there is none.
fn position(bits: Term, count: Op) -> Term {
    bits.unary(count).resize(Type::I32).unless(bits.equals(0), -1)
}

fn blend<'a>(mask: Term<'a>, ones: Term<'a>, zeros: Term<'a>) -> Term<'a> {
    ones & mask | zeros & !mask
}

fn reverse(mut bits: Term) -> Term {
    for width in (0..bits.ty().bits().ilog2()).map(|step| 1u32 << step) {
        let low_halves = u64::MAX / ((1 << width) + 1);
        bits = (bits & low_halves) << width | (bits >> width) & low_halves;
    }
    bits
}
