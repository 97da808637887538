//! The instructions that move lanes about, and the multimedia ones, which work across lanes.

use super::Translator;
use super::convert::float_to_integer;
use super::registers::Terms;
use super::term::Term;
use crate::decode::{DataType, Instruction, Opcode};
use seaglass_ir::{Op, Rounding, Sign, Type};
use smallvec::smallvec;

impl<'a> Translator<'a> {
    pub(super) fn rearrange(&mut self, instruction: &Instruction) {
        let Instruction { ty, source, ref operands, .. } = *instruction;
        let lanes = |index: usize| self.read_lanes(&operands[index], ty);
        let source_lanes = |index: usize| self.read_lanes(&operands[index], source);
        let constant = |index: usize| operands[index].constant().unwrap_or(0) as usize;
        let lane_number = |index: usize, packed: DataType| {
            self.read(&operands[index], DataType::U32) & (packed.lanes() - 1)
        };
        let count = ty.lanes() as usize;
        let result: Terms = match instruction.opcode {
            Opcode::Shuffle => {
                let sources = [lanes(1), lanes(2)];
                let selector = |lane: usize| (constant(3) >> (lane * count.ilog2() as usize)) % count;
                (0..count).map(|lane| sources[2 * lane / count][selector(lane)]).collect()
            }
            Opcode::UnpackLo | Opcode::UnpackHi => {
                let sources = [lanes(1), lanes(2)];
                let first = if instruction.opcode == Opcode::UnpackHi { count / 2 } else { 0 };
                (0..count).map(|lane| sources[lane % 2][first + lane / 2]).collect()
            }
            Opcode::Pack => {
                let (value, number) = (self.read(&operands[2], source), lane_number(3, ty));
                (0u32..).zip(lanes(1)).map(|(index, lane)| lane.unless(number.equals(index), value)).collect()
            }
            Opcode::Unpack => {
                let (lanes, number) = (source_lanes(1), lane_number(2, source));
                smallvec![
                    (1u32..)
                        .zip(&lanes[1..])
                        .fold(lanes[0], |rest, (index, &lane)| rest.unless(number.equals(index), lane))
                ]
            }
            Opcode::PackCvt => {
                let byte = |index: usize| {
                    float_to_integer(source_lanes(index)[0], DataType::U8, Rounding::Nearest, true)
                };
                (1..=4).map(byte).collect()
            }
            Opcode::UnpackCvt => {
                smallvec![source_lanes(1)[constant(2) % 4].convert(Op::IntToFloat(Sign::Signed), Type::F32)]
            }
            Opcode::Lerp => {
                let [a, b, round_up] = [1, 2, 3].map(lanes);
                (0..count).map(|lane| (a[lane] + b[lane] + (round_up[lane] & 1)) >> 1).collect()
            }
            // `sad` and `sadhi` both add to their last lane.
            _ => {
                let distance = |(a, b): (Term<'a>, Term<'a>)| (a - b).unless(a.below(b), b - a);
                let (distances, mut sums) =
                    (source_lanes(1).into_iter().zip(source_lanes(2)).map(distance), lanes(3));
                sums[count - 1] = distances.fold(sums[count - 1], |sum, distance| sum + distance);
                sums
            }
        };
        self.write_lanes(&operands[0], ty, &result);
    }
}
