//! Integer arithmetic on one lane. A lane of 8 or 16 bits comes extended to 32.

use super::Translator;
use super::registers::{Terms, sign};
use super::term::Term;
use crate::decode::{DataType, Instruction, Opcode};
use seaglass_ir::{Op, Sign};

pub fn arithmetic<'a>(instruction: &Instruction, sources: &[Term<'a>]) -> Term<'a> {
    let (ty, sign) = (instruction.ty.element(), sign(instruction.ty));
    match (instruction.opcode, sources) {
        (opcode, &[a, b]) if instruction.packing.is_saturating() => saturating(opcode, ty, a, b),
        (Opcode::Abs, &[a]) => a.abs(),
        (Opcode::Neg, &[a]) => -a,
        (Opcode::Add, &[a, b]) => a + b,
        (Opcode::Sub, &[a, b]) => a - b,
        // The 24-bit forms are undefined for larger operands, so they may as well take them.
        (Opcode::Mul | Opcode::Mul24, &[a, b]) => a * b,
        (Opcode::Mad | Opcode::Mad24, &[a, b, c]) => a * b + c,
        (Opcode::MulHi, &[a, b]) if ty.bits() < 32 => (a * b) >> ty.bits(),
        (Opcode::MulHi | Opcode::Mul24Hi, &[a, b]) => a.binary(Op::MulHigh(sign), b),
        (Opcode::Mad24Hi, &[a, b, c]) => a.binary(Op::MulHigh(sign), b) + c,
        (Opcode::Div, &[a, b]) => a.binary(Op::Div(sign), safe_divisor(a, b, sign)),
        (Opcode::Rem, &[a, b]) => a.binary(Op::Rem(sign), safe_divisor(a, b, sign)),
        (Opcode::Min, &[a, b]) => a.min(sign, b),
        (Opcode::Max, &[a, b]) => a.max(sign, b),
        (Opcode::Carry, &[a, b]) => (a + b).below(a).resize(a.ty()),
        (Opcode::Borrow, &[a, b]) => a.below(b).resize(a.ty()),
        (opcode, _) => unreachable!("`{}` is no integer arithmetic", opcode.name()),
    }
}

/// HSAIL leaves a division that overflows or is by zero undefined. Here it divides by one.
fn safe_divisor<'a>(dividend: Term<'a>, divisor: Term<'a>, sign: Sign) -> Term<'a> {
    let mut is_undefined = divisor.equals(0);
    if sign == Sign::Signed {
        is_undefined =
            is_undefined | dividend.equals(1u64 << (dividend.ty().bits() - 1)) & divisor.equals(-1);
    }
    divisor.unless(is_undefined, 1)
}

/// The least and the greatest value of an integer type, extended to 64 bits.
pub fn limits(ty: DataType) -> (u64, u64) {
    let most = u64::MAX >> (64 - ty.bits() + u32::from(ty.is_signed()));
    (if ty.is_signed() { !most } else { 0 }, most)
}

fn saturating<'a>(opcode: Opcode, ty: DataType, a: Term<'a>, b: Term<'a>) -> Term<'a> {
    let (least, most) = limits(ty);
    let limit = |sign_of: Term<'a>| a.like(most).unless(sign_of.less(0), least);
    let result = match opcode {
        Opcode::Add => a + b,
        Opcode::Sub => a - b,
        _ => a * b,
    };
    match (opcode, sign(ty)) {
        (Opcode::Sub, Sign::Unsigned) => result.unless(a.below(b), 0),
        (_, Sign::Unsigned) if ty.bits() < 32 => result.min(Sign::Unsigned, most),
        (_, Sign::Signed) if ty.bits() < 32 => result.clamp(least, most),
        (Opcode::Add, Sign::Unsigned) => result.unless(result.below(a), most),
        (Opcode::Add, Sign::Signed) => result.unless(((result ^ a) & (result ^ b)).less(0), limit(a)),
        (Opcode::Sub, Sign::Signed) => result.unless(((a ^ b) & (result ^ a)).less(0), limit(a)),
        (_, Sign::Unsigned) => result.unless(a.binary(Op::MulHigh(Sign::Unsigned), b).differs(0), most),
        (_, Sign::Signed) => {
            let extension = result.binary(Op::Shr(Sign::Signed), ty.bits() - 1);
            result.unless(a.binary(Op::MulHigh(Sign::Signed), b).differs(extension), limit(a ^ b))
        }
    }
}

impl Translator<'_> {
    pub(super) fn shift(&mut self, instruction: &Instruction) {
        let Instruction { ty, ref operands, .. } = *instruction;
        let op = if instruction.opcode == Opcode::Shl { Op::Shl } else { Op::Shr(sign(ty)) };
        let (count, bits) = (self.read(&operands[2], DataType::U32), ty.element().bits());
        let count = if bits < 32 { count & (bits - 1) } else { count };
        let lanes: Terms =
            self.read_lanes(&operands[1], ty).iter().map(|lane| lane.binary(op, count)).collect();
        self.write_lanes(&operands[0], ty, &lanes);
    }
}
