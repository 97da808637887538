//! What each pure operation gives for constant operands. Folding and the reference interpreter share it.
//!
//! A value is its bits, zero-extended.

mod float;
mod integer;
mod vector;

pub(crate) use integer::holds;
#[cfg(feature = "testing")]
pub(crate) use integer::sign_extend;

use crate::{Graph, Op, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Evaluated {
    /// Every target gives these bits.
    Exactly(u128),
    /// A target may give these bits, or others: a NaN, a relaxed result, or a conversion out of range.
    Possibly(u128),
    /// The operation needs more than its operands, or they break its precondition.
    Undefined,
}

impl Evaluated {
    pub fn bits(self) -> Option<u128> {
        match self {
            Self::Exactly(bits) | Self::Possibly(bits) => Some(bits),
            Self::Undefined => None,
        }
    }
}

/// Evaluates a node of type `ty` whose operands, the first of which is `first`, have these bits.
pub fn evaluate(graph: &Graph, op: Op, ty: Type, first: Value, operands: [u128; 3]) -> Evaluated {
    let ([a, b, c], from) = (operands, graph.ty(first));
    match op {
        Op::Select => Evaluated::Exactly(if c != 0 { a } else { b }),
        Op::Bitcast | Op::Tag => Evaluated::Exactly(a),
        Op::Untag if a <= u32::MAX.into() => Evaluated::Exactly(a),
        Op::VShuffle(index) => Evaluated::Exactly(vector::shuffle(a, b, graph.vectors[index as usize])),
        _ if !op.is_pure() && !matches!(op, Op::Div(_) | Op::Rem(_)) => Evaluated::Undefined,
        _ if op.is_for_work_items() || op.info().is_wide() => Evaluated::Undefined,
        Op::VBitmask(_) if from == Type::V256 => Evaluated::Undefined,
        _ if ty.is_vector() || from.is_vector() => vector::evaluate(op, operands),
        _ if ty.is_float() || from.is_float() => float::evaluate(op, ty, from, a as u64, b as u64),
        _ => match integer::evaluate(op, from.bits(), a as u64, b as u64) {
            Some(bits) => Evaluated::Exactly((bits & ty.mask()).into()),
            None => Evaluated::Undefined,
        },
    }
}
