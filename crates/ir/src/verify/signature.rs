//! Checks an operation against the types around it: the table's rules, then what its comments add.

use super::{Checked, ensure};
use crate::{Access, AliasClass, Condition, Format, Lanes, Op, Rule, Segment, Type, Width};

pub(crate) fn check_signature(op: Op, ty: Type, operands: &[Type]) -> Checked {
    let info = op.info();
    ensure!(
        info.accepts_count(operands.len()),
        "takes {} operands, not {}",
        info.operands.len(),
        operands.len()
    );
    for (index, (&rule, &operand)) in info.operands.iter().zip(operands).enumerate() {
        ensure!(
            allows(rule, operand, operands),
            "operand {index} is {operand}, not {}",
            wanted(rule, operands)
        );
    }
    ensure!(allows(info.result, ty, operands), "the result is {ty}, not {}", wanted(info.result, operands));
    check_lanes(op)?;
    check_scalars(op, ty, operands)?;
    match op {
        Op::Load(access) => check_access(access, ty),
        Op::Store(access) | Op::WriteBarrier(access) => check_access(access, operands[1]),
        Op::AtomicLoad(access) | Op::AtomicUpdate(access, _) | Op::AtomicCompareExchange(access) => {
            ensure!(ty.is_integer(), "an atomic reads an integer");
            ensure!(!access.format.is_signed(), "an atomic zero-extends what it reads");
            ensure!({ access.class } != AliasClass::IMMUTABLE, "an atomic cannot be immutable");
            check_access(access, ty)
        }
        Op::AtomicStore(access) => check_access(access, operands[1]),
        Op::SegmentLoad(_, format, _) => check_format(format, ty),
        Op::SegmentStore(_, format, _) => check_format(format, operands[1]),
        _ => Ok(()),
    }
}

fn exact(rule: Rule, operands: &[Type]) -> Option<Type> {
    match rule {
        Rule::First => Some(operands[0]),
        Rule::Second => Some(operands[1]),
        _ => rule.exact(),
    }
}

fn allows(rule: Rule, ty: Type, operands: &[Type]) -> bool {
    match rule {
        Rule::Integer | Rule::Index => ty.is_integer(),
        Rule::Float => ty.is_float(),
        Rule::Vector => ty.is_vector(),
        Rule::Word => ty.is_integer() || ty.is_traced(),
        Rule::Any | Rule::List | Rule::Given => ty != Type::Void,
        _ => exact(rule, operands) == Some(ty),
    }
}

fn wanted(rule: Rule, operands: &[Type]) -> &'static str {
    match rule {
        Rule::Integer | Rule::Index => "an integer",
        Rule::Float => "a float",
        Rule::Word => "an integer or a reference",
        _ => exact(rule, operands).map_or("a value", Type::name),
    }
}

fn check_access(access: Access, ty: Type) -> Checked {
    ensure!(access.scale <= 4, "the scale is at most 4");
    check_format(access.format, ty)
}

fn check_format(format: Format, ty: Type) -> Checked {
    let is_narrower = ty.is_integer() && format.bytes(ty) < ty.bytes();
    ensure!(format == Format::Whole || is_narrower, "{ty} has no part {format}");
    Ok(())
}

fn check_scalars(op: Op, ty: Type, operands: &[Type]) -> Checked {
    let fits = match op {
        Op::Const(bits) => !ty.is_vector() && bits.0 & !ty.mask() == 0,
        Op::Compare(condition) => {
            !operands[0].is_traced() || matches!(condition, Condition::Equal | Condition::NotEqual)
        }
        Op::ExtendLow(width) => width != Width::W32 || ty == Type::I64,
        Op::IntToFloat(_) => ty.is_float(),
        Op::FloatToInt(_) | Op::FloatToIntSaturating(_) => ty.is_integer(),
        Op::FloatToFloat => ty.is_float() && ty != operands[0],
        Op::Bitcast => {
            let (from, has_integer) = (operands[0], ty.is_integer() || operands[0].is_integer());
            ty != from && ty.bytes() == from.bytes() && has_integer
        }
        Op::VSplat(lanes) | Op::VBroadcast(lanes) => operands[0] == lanes.scalar(),
        Op::VIntToFloat(lanes, _) | Op::VFloatToInt(lanes, _) => ty == Type::V128 || lanes == Lanes::F32,
        Op::Select => ty != Type::V256,
        Op::VBitmask(lanes) => operands[0] == Type::V128 || lanes != Lanes::I16,
        Op::Query(_, dimension) => dimension < 3,
        Op::SegmentBase(segment) => !matches!(segment, Segment::ReadOnly | Segment::Flat),
        Op::InSegment(segment) => matches!(segment, Segment::Group | Segment::Private),
        Op::SegmentLoad(..) => ty.is_integer() || ty.is_float(),
        Op::SegmentStore(..) => operands[1].is_integer() || operands[1].is_float(),
        Op::VFromScalar => operands[0].is_integer() || operands[0].is_float(),
        Op::VExtract(lanes, ..) => ty == lanes.scalar(),
        Op::VInsert(lanes, _) => operands[1] == lanes.scalar(),
        Op::Load(_)
        | Op::Store(_)
        | Op::AtomicLoad(_)
        | Op::AtomicStore(_)
        | Op::AtomicUpdate(..)
        | Op::AtomicCompareExchange(_) => matches!(operands[0], Type::POINTER | Type::Ref),
        Op::WriteBarrier(_) => operands[1].is_traced(),
        Op::DeoptimizeIf => operands.starts_with(&[Type::I32, Type::POINTER]),
        _ => true,
    };
    let names = || operands.iter().map(|operand| operand.name()).collect::<Vec<_>>().join(", ");
    ensure!(fits, "`{op}` does not go from ({}) to {ty}", names());
    Ok(())
}

fn check_lanes(op: Op) -> Checked {
    use Lanes::{I8, I16, I32, I64};
    let exists = match op {
        Op::VExtract(lanes, lane, _) | Op::VInsert(lanes, lane) => u32::from(lane) < 16 / lanes.bytes(),
        Op::VMul(lanes) => lanes != I8,
        Op::VBroadcast(lanes) => lanes.bytes() >= 4,
        Op::VCompare(I64, condition) => condition < Condition::Below,
        Op::VLaneSelectRelaxed(lanes)
        | Op::VAllTrue(lanes)
        | Op::VBitmask(lanes)
        | Op::VShl(lanes)
        | Op::VShr(lanes, _)
        | Op::VCompare(lanes, _) => !lanes.is_float(),
        Op::VMin(lanes, _) | Op::VMax(lanes, _) | Op::VExtend(lanes, ..) | Op::VExtendMul(lanes, ..) => {
            matches!(lanes, I8 | I16 | I32)
        }
        Op::VAddSaturating(lanes, _)
        | Op::VSubSaturating(lanes, _)
        | Op::VAverage(lanes)
        | Op::VWiden(lanes, _)
        | Op::VAddPairs(lanes, _) => matches!(lanes, I8 | I16),
        Op::VNarrow(lanes, _) => matches!(lanes, I16 | I32),
        Op::VFDiv(lanes)
        | Op::VFMin(lanes)
        | Op::VFMax(lanes)
        | Op::VFPseudoMin(lanes)
        | Op::VFPseudoMax(lanes)
        | Op::VFSqrt(lanes)
        | Op::VFRound(lanes, _)
        | Op::VFCompare(lanes, _)
        | Op::VFMulAddRelaxed(lanes)
        | Op::VIntToFloat(lanes, _)
        | Op::VFloatToInt(lanes, _)
        | Op::VFloatToIntRelaxed(lanes, _) => lanes.is_float(),
        _ => true,
    };
    ensure!(exists, "there is no `{op}`");
    Ok(())
}
