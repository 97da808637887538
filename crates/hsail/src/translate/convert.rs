//! Comparisons and conversions of one lane.

use super::frame::cell_type;
use super::integer::limits;
use super::registers::sign;
use super::term::Term;
use super::{float, rounding};
use crate::decode::{Comparison, DataType, Instruction, Round};
use seaglass_ir::{Condition, Op, Rounding, Sign, Type};

pub fn compare<'a>(instruction: &Instruction, sources: &[Term<'a>]) -> Term<'a> {
    let (ty, source) = (instruction.ty.element(), instruction.source.element());
    let comparison = instruction.comparison.expect("`cmp` has a comparison");
    let [a, b] = [0, 1].map(|index| float::operand(instruction, sources[index], source));
    let holds = if source.is_float() {
        compare_floats(comparison, a, b)
    } else {
        compare_integers(comparison, sign(source), a, b)
    };
    match ty {
        DataType::B1 => holds,
        _ if ty.is_float() => truth_as_float(holds, ty),
        _ => -holds.resize(cell_type(ty)),
    }
}

fn truth_as_float(truth: Term, ty: DataType) -> Term {
    let (fields, cell) = (float::Fields::of(ty.bits()), cell_type(ty));
    let one = truth.emitter.constant(cell, fields.bias() << fields.fraction_bits());
    truth.emitter.constant(cell, 0).unless(truth, one)
}

fn compare_integers<'a>(comparison: Comparison, sign: Sign, a: Term<'a>, b: Term<'a>) -> Term<'a> {
    let conditions = match comparison {
        Comparison::Eq => [Condition::Equal; 2],
        Comparison::Ne => [Condition::NotEqual; 2],
        Comparison::Lt => [Condition::Less, Condition::Below],
        Comparison::Le => [Condition::LessOrEqual, Condition::BelowOrEqual],
        Comparison::Gt => [Condition::Greater, Condition::Above],
        _ => [Condition::GreaterOrEqual, Condition::AboveOrEqual],
    };
    a.emitter.emit(Op::Compare(conditions[usize::from(sign == Sign::Unsigned)]), Type::I32, &[a, b])
}

fn compare_floats<'a>(comparison: Comparison, a: Term<'a>, b: Term<'a>) -> Term<'a> {
    use Comparison::*;
    let not = |holds: Term<'a>| holds.equals(0);
    match comparison {
        Eq | Seq => a.equals(b),
        Ne | Sne => a.less(b) | b.less(a),
        Lt | Slt => a.less(b),
        Le | Sle => a.at_most(b),
        Gt | Sgt => b.less(a),
        Ge | Sge => b.at_most(a),
        Equ | Sequ => not(a.less(b) | b.less(a)),
        Neu | Sneu => a.differs(b),
        Ltu | Sltu => not(b.at_most(a)),
        Leu | Sleu => not(b.less(a)),
        Gtu | Sgtu => not(a.at_most(b)),
        Geu | Sgeu => not(a.less(b)),
        Num | Snum => a.equals(a) & b.equals(b),
        Nan | Snan => a.is_nan() | b.is_nan(),
    }
}

pub fn convert<'a>(instruction: &Instruction, rounding: Rounding, value: Term<'a>) -> Term<'a> {
    let (ty, source) = (instruction.ty, instruction.source);
    let value = float::operand(instruction, value, source);
    match (source.is_float(), ty.is_float()) {
        _ if ty == DataType::B1 => value.differs(0),
        (false, false) => value.extend(cell_type(ty), sign(source)),
        (false, true) if source == DataType::B1 => truth_as_float(value, ty),
        (false, true) => rounding::from_integer(value, source.bits(), sign(source), ty, rounding),
        (true, true) => float::flush(instruction, rounding::narrow(value, ty, rounding), ty),
        (true, false) => float_to_integer(
            value,
            ty,
            rounding,
            matches!(instruction.round, Round::Integer { is_saturating: true, .. }),
        ),
    }
}

/// Without saturation, a NaN or a number out of range gives any integer.
pub fn float_to_integer(x: Term, ty: DataType, rounding: Rounding, saturates: bool) -> Term {
    let whole = if rounding == Rounding::TowardZero { x } else { x.round(rounding) };
    let sign = if ty.bits() < 32 { Sign::Signed } else { sign(ty) };
    let op = if saturates { Op::FloatToIntSaturating(sign) } else { Op::FloatToInt(sign) };
    let (integer, (least, most)) = (whole.convert(op, cell_type(ty)), limits(ty));
    if saturates && ty.bits() < 32 { integer.clamp(least, most) } else { integer }
}
