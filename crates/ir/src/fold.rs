//! Folding: the rules that the builder tries on every node before it makes one.

use crate::{Builder, Op, Type, Value};

/// Gives a value that stands for the node, emitting others if need be, or `None` to have the node made.
/// For a node without a result, any `Some` means that nothing more is to be emitted.
///
/// A commutative operation arrives with any constant on the right.
pub(crate) fn fold(b: &mut Builder, op: Op, _ty: Type, args: [Value; 3]) -> Option<Value> {
    match op {
        Op::Select => b.known(args[2]).map(|truth| args[usize::from(!truth)]),
        _ => None,
    }
}
