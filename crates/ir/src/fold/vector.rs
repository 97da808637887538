//! Vector identities, lanes and shuffles.

use super::{operand_of, shift};
use crate::{Builder, Half, Lanes, Node, Op, Sign, Type, Value, Width};

const ONES: u128 = u128::MAX;

pub(super) fn vector(b: &mut Builder, op: Op, ty: Type, [x, y, z]: [Value; 3]) -> Option<Value> {
    let constant = |value: Value| b.graph().vector_constant(value.present()?);
    match (op, constant(y)) {
        (Op::VAnd | Op::VOr | Op::VMin(..) | Op::VMax(..) | Op::VBitSelect, _) if x == y => Some(x),
        (Op::VXor | Op::VAndNot, _) if x == y => Some(b.zero(ty)),
        (Op::VAnd, Some(ONES)) | (Op::VOr | Op::VXor | Op::VAndNot, Some(0)) => Some(x),
        (Op::VAnd, Some(0)) | (Op::VOr, Some(ONES)) => Some(y),
        (Op::VXor, Some(ONES)) => Some(b.emit(Op::VNot, &[x])),
        (Op::VAndNot, Some(mask)) => {
            let mask = b.vector_of(ty, !mask);
            Some(b.emit(Op::VAnd, &[x, mask]))
        }
        (Op::VAnd, None) => {
            let (kept, cleared) =
                [(x, y), (y, x)].iter().find_map(|&(x, y)| Some((x, operand_of(b, y, Op::VNot)?)))?;
            Some(b.emit(Op::VAndNot, &[kept, cleared]))
        }
        (Op::VNot | Op::VNeg(_), _) => operand_of(b, x, op),
        (Op::VAdd(lanes) | Op::VSub(lanes), Some(0)) if !lanes.is_float() => Some(x),
        (Op::VAdd(_) | Op::VMul(_), None) if constant(x).is_some() => Some(b.emit(op, &[y, x])),
        (Op::VMul(lanes), None) if !lanes.is_float() => widening_product(b, lanes, x, y),
        (Op::VBitSelect, _) => match constant(z) {
            Some(ONES) => Some(x),
            Some(0) => Some(y),
            _ => operand_of(b, z, Op::VNot).map(|mask| b.emit(op, &[y, x, mask])),
        },
        (Op::VShl(lanes) | Op::VShr(lanes, _), _) => shift_lanes(b, op, 8 * lanes.bytes(), x, y),
        (Op::VConcat, Some(bits)) if x == y => Some(b.vector_of(ty, bits)),
        (Op::VBroadcast(lanes), _) => {
            b.graph().constant(x)?;
            let half = b.emit(Op::VSplat(lanes), &[x]);
            Some(b.emit(Op::VConcat, &[half, half]))
        }
        (Op::VInsert(lanes, lane), _) => insert(b, lanes, lane, x, y),
        (Op::VShuffle(index), _) => shuffle(b, b.graph().vectors[index as usize].to_le_bytes(), x, y),
        (Op::VSwizzle | Op::VSwizzleRelaxed, Some(picks)) => {
            let picks = picks.to_le_bytes();
            picks.iter().all(|&pick| pick < 16).then(|| emit_shuffle(b, picks, x, x))
        }
        _ => None,
    }
}

pub(super) fn half(b: &mut Builder, half: Half, x: Value) -> Option<Value> {
    let Node { op, args, .. } = b.graph()[x];
    match op {
        Op::VConcat => Some(args[half as usize]),
        Op::VConst(index) => Some(b.vector(b.graph().vectors[index as usize])),
        _ => None,
    }
}

fn widening_product(b: &mut Builder, lanes: Lanes, x: Value, y: Value) -> Option<Value> {
    let Node { op: op @ Op::VExtend(narrow, sign, half), args: [left, ..], .. } = b.graph()[x] else {
        return None;
    };
    let right = operand_of(b, y, op).filter(|_| 2 * narrow.bytes() == lanes.bytes())?;
    Some(b.emit(Op::VExtendMul(narrow, sign, half), &[left, right]))
}

fn shift_lanes(b: &mut Builder, op: Op, width: u32, x: Value, count: Value) -> Option<Value> {
    let count = match b.graph().constant(count).map(|count| count as u32) {
        Some(c) if c.is_multiple_of(width) => return Some(x),
        Some(c) => (c > width).then(|| b.i32(c % width))?,
        None => shift::unmasked_count(b, count, width)?,
    };
    Some(b.emit(op, &[x, count]))
}

fn insert(b: &mut Builder, lanes: Lanes, lane: u8, x: Value, scalar: Value) -> Option<Value> {
    let op = Op::VInsert(lanes, lane);
    match b.graph()[scalar] {
        Node { op: Op::VExtract(from, at, _), args, .. } if (from, at, args[0]) == (lanes, lane, x) => {
            Some(x)
        }
        _ => operand_of(b, x, op).map(|earlier| b.emit(op, &[earlier, scalar])),
    }
}

pub(super) fn extract(b: &mut Builder, lanes: Lanes, lane: u8, sign: Sign, x: Value) -> Option<Value> {
    let Node { op, args, .. } = b.graph()[x];
    let scalar = match op {
        Op::VSplat(made) if made == lanes => args[0],
        Op::VInsert(made, at) if (made, at) == (lanes, lane) => args[1],
        Op::VInsert(made, _) if made == lanes => {
            return Some(b.emit_as(Op::VExtract(lanes, lane, sign), lanes.scalar(), &[args[0]]));
        }
        Op::VShuffle(index) => {
            let (picks, size) = (b.graph().vectors[index as usize].to_le_bytes(), lanes.bytes() as u8);
            let picks = &picks[usize::from(lane * size)..][..size.into()];
            let is_one_lane =
                picks[0].is_multiple_of(size) && picks.windows(2).all(|pair| pair[1] == pair[0] + 1);
            let (op, source) =
                (Op::VExtract(lanes, picks[0] % 16 / size, sign), args[usize::from(picks[0] / 16)]);
            return is_one_lane.then(|| b.emit_as(op, lanes.scalar(), &[source]));
        }
        _ => return None,
    };
    Some(match (lanes, sign) {
        (Lanes::I8, Sign::Signed) => b.emit(Op::ExtendLow(Width::W8), &[scalar]),
        (Lanes::I16, Sign::Signed) => b.emit(Op::ExtendLow(Width::W16), &[scalar]),
        (Lanes::I8 | Lanes::I16, _) => b.with_constant(Op::And, scalar, (1 << (8 * lanes.bytes())) - 1),
        _ => scalar,
    })
}

fn emit_shuffle(b: &mut Builder, picks: [u8; 16], x: Value, y: Value) -> Value {
    let index = b.intern_vector(u128::from_le_bytes(picks));
    b.emit(Op::VShuffle(index), &[x, y])
}

/// A shuffle of one vector has it as both operands, and picks from the first.
fn shuffle(b: &mut Builder, picks: [u8; 16], x: Value, y: Value) -> Option<Value> {
    let only = match picks.iter().filter(|&&pick| pick < 16).count() {
        0 => y,
        16 => x,
        _ => (x == y).then_some(x)?,
    };
    let within = picks.map(|pick| pick % 16);
    if within.into_iter().eq(0..16) {
        return Some(only);
    }
    ((within, only, only) != (picks, x, y)).then(|| emit_shuffle(b, within, only, only))
}
