//! Vector operations, lane by lane.

use super::Evaluated::{self, Exactly, Possibly, Undefined};
use super::float;
use super::integer::{self, limits, number};
use crate::Lanes::{self, F32, F64, I8, I16, I32, I64};
use crate::Sign::{self, Signed, Unsigned};
use crate::{Half, Op};

fn width(lanes: Lanes) -> u32 {
    lanes.bytes() * 8
}

fn count(lanes: Lanes) -> u32 {
    16 / lanes.bytes()
}

fn mask(lanes: Lanes) -> u64 {
    u64::MAX >> (64 - width(lanes))
}

fn lane(vector: u128, lanes: Lanes, index: u32) -> u64 {
    (vector >> (index * width(lanes))) as u64 & mask(lanes)
}

fn lane_number(vector: u128, lanes: Lanes, sign: Sign, index: u32) -> i128 {
    number(lane(vector, lanes, index), width(lanes), sign)
}

fn build(lanes: Lanes, mut make: impl FnMut(u32) -> i128) -> u128 {
    (0..count(lanes))
        .map(|index| u128::from(make(index) as u64 & mask(lanes)) << (index * width(lanes)))
        .sum()
}

fn saturate(value: i128, lanes: Lanes, sign: Sign) -> i128 {
    let (least, greatest) = limits(width(lanes), sign);
    value.clamp(least, greatest)
}

fn wider(lanes: Lanes) -> Lanes {
    match lanes {
        I8 => I16,
        I16 => I32,
        _ => I64,
    }
}

pub(super) fn shuffle(a: u128, b: u128, picks: u128) -> u128 {
    let bytes = [a.to_le_bytes(), b.to_le_bytes()];
    u128::from_le_bytes(picks.to_le_bytes().map(|pick| bytes.as_flattened()[usize::from(pick)]))
}

pub(super) fn evaluate(op: Op, operands: [u128; 3]) -> Evaluated {
    let [a, b, c] = operands;
    let relaxed = |op, operands| evaluate(op, operands).bits().map_or(Undefined, Possibly);
    let each = |op, lanes| convert(op, lanes, lanes, a, b);
    match op {
        Op::VSwizzleRelaxed => relaxed(Op::VSwizzle, operands),
        Op::VLaneSelectRelaxed(_) => relaxed(Op::VBitSelect, operands),
        Op::VQ15MulRelaxed => relaxed(Op::VQ15Mul, operands),
        Op::VFloatToIntRelaxed(lanes, sign) => relaxed(Op::VFloatToInt(lanes, sign), operands),
        Op::VFMulAddRelaxed(lanes) => each(Op::FMul, lanes)
            .bits()
            .map_or(Undefined, |product| relaxed(Op::VAdd(lanes), [product, c, 0])),
        Op::VDotRelaxed => Possibly(dot(I8, a, b)),
        Op::VAdd(lanes @ (F32 | F64)) => each(Op::FAdd, lanes),
        Op::VSub(lanes @ (F32 | F64)) => each(Op::FSub, lanes),
        Op::VMul(lanes @ (F32 | F64)) => each(Op::FMul, lanes),
        Op::VNeg(lanes @ (F32 | F64)) => each(Op::FNeg, lanes),
        Op::VAbs(lanes @ (F32 | F64)) => each(Op::FAbs, lanes),
        Op::VFDiv(lanes) => each(Op::FDiv, lanes),
        Op::VFMin(lanes) => each(Op::FMin, lanes),
        Op::VFMax(lanes) => each(Op::FMax, lanes),
        Op::VFSqrt(lanes) => each(Op::FSqrt, lanes),
        Op::VFRound(lanes, rounding) => each(Op::FRound(rounding), lanes),
        Op::VIntToFloat(lanes, sign) => convert(Op::IntToFloat(sign), I32, lanes, a, 0),
        Op::VFloatToInt(lanes, sign) => convert(Op::FloatToIntSaturating(sign), lanes, I32, a, 0),
        Op::VPromote => convert(Op::FloatToFloat, F32, F64, a, 0),
        Op::VDemote => convert(Op::FloatToFloat, F64, F32, a, 0),
        _ => exact(op, operands).map_or(Undefined, Exactly),
    }
}

/// Applies a scalar operation on floats to as many lanes as both shapes have, and leaves zeros above them.
fn convert(op: Op, from: Lanes, to: Lanes, a: u128, b: u128) -> Evaluated {
    let mut is_exact = true;
    let bits = build(to, |index| {
        if index >= count(from) {
            return 0;
        }
        let result =
            float::evaluate(op, to.scalar(), from.scalar(), lane(a, from, index), lane(b, from, index));
        is_exact &= matches!(result, Exactly(_));
        result.bits().expect("an operation on floats is always defined") as i128
    });
    if is_exact { Exactly(bits) } else { Possibly(bits) }
}

fn dot(lanes: Lanes, a: u128, b: u128) -> u128 {
    let product = |index| lane_number(a, lanes, Signed, index) * lane_number(b, lanes, Signed, index);
    build(wider(lanes), |index| product(2 * index) + product(2 * index + 1))
}

fn exact(op: Op, [a, b, c]: [u128; 3]) -> Option<u128> {
    let zip = |lanes, sign, combine: &dyn Fn(i128, i128) -> i128| {
        build(lanes, |index| combine(lane_number(a, lanes, sign, index), lane_number(b, lanes, sign, index)))
    };
    let real = |lanes: Lanes, bits: i128| float::decode(lanes.scalar(), bits as u64);
    let widened = |vector, lanes, sign, half, index| {
        lane_number(vector, lanes, sign, if half == Half::High { index + count(lanes) / 2 } else { index })
    };
    Some(match op {
        Op::VSplat(lanes) => build(lanes, |_| a as i128),
        Op::VFromScalar => a,
        Op::VExtract(lanes, index, sign) => {
            (lane_number(a, lanes, sign, index.into()) as u64 & lanes.scalar().mask()).into()
        }
        Op::VInsert(lanes, at) => {
            build(lanes, |index| if index == at.into() { b as i128 } else { lane(a, lanes, index).into() })
        }
        Op::VSwizzle => shuffle(a, 0, u128::from_le_bytes(b.to_le_bytes().map(|pick| pick.min(16)))),
        Op::VNot => !a,
        Op::VAnd => a & b,
        Op::VAndNot => a & !b,
        Op::VOr => a | b,
        Op::VXor => a ^ b,
        Op::VBitSelect => a & c | b & !c,
        Op::VAnyTrue => (a != 0).into(),
        Op::VAllTrue(lanes) => (0..count(lanes)).all(|index| lane(a, lanes, index) != 0).into(),
        Op::VBitmask(lanes) => {
            (0..count(lanes)).map(|index| u128::from(lane_number(a, lanes, Signed, index) < 0) << index).sum()
        }
        Op::VAdd(lanes) => zip(lanes, Signed, &|x, y| x + y),
        Op::VSub(lanes) => zip(lanes, Signed, &|x, y| x - y),
        Op::VMul(lanes) => zip(lanes, Signed, &|x, y| x * y),
        Op::VNeg(lanes) => zip(lanes, Signed, &|x, _| -x),
        Op::VAbs(lanes) => zip(lanes, Signed, &|x, _| x.abs()),
        Op::VMin(lanes, sign) => zip(lanes, sign, &i128::min),
        Op::VMax(lanes, sign) => zip(lanes, sign, &i128::max),
        Op::VAddSaturating(lanes, sign) => zip(lanes, sign, &|x, y| saturate(x + y, lanes, sign)),
        Op::VSubSaturating(lanes, sign) => zip(lanes, sign, &|x, y| saturate(x - y, lanes, sign)),
        Op::VAverage(lanes) => zip(lanes, Unsigned, &|x, y| (x + y + 1) >> 1),
        Op::VPopcnt => zip(I8, Unsigned, &|x, _| x.count_ones().into()),
        Op::VQ15Mul => zip(I16, Signed, &|x, y| saturate((x * y + 0x4000) >> 15, I16, Signed)),
        Op::VShl(lanes) => zip(lanes, Unsigned, &|x, _| x << (b as u32 % width(lanes))),
        Op::VShr(lanes, sign) => zip(lanes, sign, &|x, _| x >> (b as u32 % width(lanes))),
        Op::VCompare(lanes, condition) => zip(lanes, Unsigned, &|x, y| {
            -i128::from(integer::holds(condition, width(lanes), x as u64, y as u64))
        }),
        Op::VNarrow(lanes, sign) => {
            let narrow = if lanes == I16 { I8 } else { I16 };
            build(narrow, |index| {
                let source = if index < count(lanes) { a } else { b };
                saturate(lane_number(source, lanes, Signed, index % count(lanes)), narrow, sign)
            })
        }
        Op::VExtend(lanes, sign, half) => build(wider(lanes), |index| widened(a, lanes, sign, half, index)),
        Op::VExtendMul(lanes, sign, half) => build(wider(lanes), |index| {
            widened(a, lanes, sign, half, index) * widened(b, lanes, sign, half, index)
        }),
        Op::VAddPairs(lanes, sign) => build(wider(lanes), |index| {
            lane_number(a, lanes, sign, 2 * index) + lane_number(a, lanes, sign, 2 * index + 1)
        }),
        Op::VDot => dot(I16, a, b),
        Op::VFPseudoMin(lanes) => {
            zip(lanes, Unsigned, &|x, y| if real(lanes, y) < real(lanes, x) { y } else { x })
        }
        Op::VFPseudoMax(lanes) => {
            zip(lanes, Unsigned, &|x, y| if real(lanes, x) < real(lanes, y) { y } else { x })
        }
        Op::VFCompare(lanes, condition) => {
            zip(lanes, Unsigned, &|x, y| -i128::from(float::holds(condition, real(lanes, x), real(lanes, y))))
        }
        _ => return None,
    })
}
