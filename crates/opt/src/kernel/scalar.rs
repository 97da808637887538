//! The code of one lane for the operations that must stay whole until lanes are assigned.

use super::resolve::Segments;
use crate::copy::{Copying, Rewrite};
use seaglass_ir::{
    Atomic, Builder, Callee, ClassSet, Condition, Graph, Lanes, Node, Odds, Op, Segment, Sign, Trap, Type,
    Update, Value, Values,
};

/// A value as the sum of another, if it is no constant, and the low half of a constant.
pub(super) fn split_constant(graph: &Graph, value: Value) -> (Option<Value>, u32) {
    match graph[value] {
        Node { op: Op::Const(bits), .. } => (None, bits.0 as u32),
        Node { op: Op::Add, args: [rest, last, _], .. } => {
            graph.constant(last).map_or((Some(value), 0), |bits| (Some(rest), bits as u32))
        }
        _ => (Some(value), 0),
    }
}

pub(super) fn integer_of(ty: Type) -> Type {
    if ty.bytes() == 4 { Type::I32 } else { Type::I64 }
}

/// The bits of a scalar as another type: cut, or extended with zeros.
pub(super) fn convert_bits(b: &mut Builder, value: Value, ty: Type) -> Value {
    if b.ty(value) == ty {
        return value;
    }
    let cast = |b: &mut Builder, value, ty| {
        if b.ty(value) == ty { value } else { b.emit_as(Op::Bitcast, ty, &[value]) }
    };
    let from = integer_of(b.ty(value));
    let bits = cast(b, value, from);
    let bits = match (from, integer_of(ty)) {
        (Type::I64, Type::I32) => b.emit(Op::Wrap, &[bits]),
        (Type::I32, Type::I64) => b.emit(Op::Extend(Sign::Unsigned), &[bits]),
        _ => bits,
    };
    cast(b, bits, ty)
}

/// The types of what a node defines: a call's results, or its own value if it has one.
pub(super) fn result_types(graph: &Graph, node: Value) -> Vec<Type> {
    defined_by(graph, node).map(|value| graph.ty(value)).collect()
}

pub(super) fn defined_by(graph: &Graph, node: Value) -> impl Iterator<Item = Value> + use<> {
    graph.results(node).chain((graph.ty(node) != Type::Void).then_some(node))
}

/// Emits a node of another graph with these operands, and gives what it defines.
pub(super) fn repeat(b: &mut Builder, graph: &Graph, node: Value, operands: &[Value]) -> Values {
    match graph[node] {
        Node { op: Op::Call(call), .. } => b.call(call.callee, operands, &result_types(graph, node)),
        Node { op, ty, .. } => {
            Some(b.emit_as(op, ty, operands)).into_iter().filter(|_| ty != Type::Void).collect()
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scalars {
    pub segments: Segments,
    pub has_fused_multiply_add: bool,
}

impl Rewrite for Scalars {
    fn node(&mut self, copy: &mut Copying, node: Value) -> Option<Value> {
        let op = copy.source.op(node);
        let operands = (!op.is_variadic()).then(|| copy.operands(node))?;
        self.expand(copy.b, op, &operands)
    }
}

impl Scalars {
    /// As [`repeat`], with only the operations that a back end has.
    pub fn emit(self, b: &mut Builder, graph: &Graph, node: Value, operands: &[Value]) -> Values {
        match self.expand(b, graph.op(node), operands) {
            Some(value) => Values::from_slice(&[value]),
            None => repeat(b, graph, node, operands),
        }
    }

    /// Gives `None`, and emits nothing, for an operation that needs no expansion.
    pub fn expand(self, b: &mut Builder, op: Op, operands: &[Value]) -> Option<Value> {
        Some(match (op, operands) {
            (Op::Div(sign) | Op::Rem(sign), &[x, y]) => {
                let y = safe_divisor(b, sign, x, y);
                b.emit(op, &[x, y])
            }
            (Op::FMulAdd, &[x, y, z]) => self.multiply_add(b, [x, y, z]),
            // No other thread sees the group segment.
            (Op::SegmentAtomic(Segment::Group, atomic, _), &[index, operand]) => {
                self.update_alone(b, index, b.ty(operand), |b, old| updated(b, atomic, old, operand))
            }
            (Op::SegmentCompareExchange(Segment::Group, _), &[index, expected, new]) => {
                self.update_alone(b, index, b.ty(new), |b, old| {
                    let is_expected = b.compare(Condition::Equal, old, expected);
                    b.select(is_expected, new, old)
                })
            }
            (Op::SegmentAtomic(segment, atomic, _), &[index, operand]) => {
                self.update_shared(b, segment, atomic, index, operand)
            }
            (Op::SegmentCompareExchange(segment, _), &[index, expected, new]) => {
                let address = aligned_address(b, index, b.ty(new));
                b.emit(Op::AtomicCompareExchange(self.segments.access(segment)), &[address, expected, new])
            }
            _ => return None,
        })
    }

    fn multiply_add(self, b: &mut Builder, operands: [Value; 3]) -> Value {
        let ty = b.ty(operands[0]);
        if self.has_fused_multiply_add {
            let lanes = if ty == Type::F32 { Lanes::F32 } else { Lanes::F64 };
            let vectors = operands.map(|operand| b.emit(Op::VFromScalar, &[operand]));
            let result = b.emit(Op::VFMulAddRelaxed(lanes), &vectors);
            return b.emit_as(Op::VExtract(lanes, 0, Sign::Unsigned), ty, &[result]);
        }
        let function = if ty == Type::F32 { multiply_add_singles } else { multiply_add_doubles };
        let [x, y, z] = operands.map(|operand| convert_bits(b, operand, Type::I64));
        let function = b.i64(function as usize as u64);
        let result = b.call(Callee::Runtime, &[function, x, y, z], &[Type::I64])[0];
        convert_bits(b, result, ty)
    }

    fn update_alone(
        self,
        b: &mut Builder,
        index: Value,
        ty: Type,
        update: impl FnOnce(&mut Builder, Value) -> Value,
    ) -> Value {
        let (access, base) = (self.segments.access(Segment::Group), b.base());
        let old = b.load_indexed(ty, access, base, index);
        let new = update(b, old);
        b.store_indexed(access, base, index, new);
        old
    }

    fn update_shared(
        self,
        b: &mut Builder,
        segment: Segment,
        atomic: Atomic,
        index: Value,
        operand: Value,
    ) -> Value {
        let (access, ty) = (self.segments.access(segment), b.ty(operand));
        let address = aligned_address(b, index, ty);
        let update = match atomic {
            Atomic::Load => return b.emit_as(Op::AtomicLoad(access), ty, &[address]),
            Atomic::Exchange => Update::Exchange,
            Atomic::Add => Update::Add,
            Atomic::Sub => Update::Sub,
            Atomic::And => Update::And,
            Atomic::Or => Update::Or,
            Atomic::Xor => Update::Xor,
            _ => {
                let first = b.emit_as(Op::AtomicLoad(access), ty, &[address]);
                let (again, old) = b.start_loop(&[first], [], ClassSet::ALL);
                let new = updated(b, atomic, old[0], operand);
                let found = b.emit(Op::AtomicCompareExchange(access), &[address, old[0], new]);
                let has_changed = b.compare(Condition::NotEqual, found, old[0]);
                b.jump_if(has_changed, Odds::UNLIKELY, again, &[found]);
                return found;
            }
        };
        b.emit(Op::AtomicUpdate(access, update), &[address, operand])
    }
}

/// A misaligned atomic would stall every core, or fault in a way that is no trap.
fn aligned_address(b: &mut Builder, index: Value, ty: Type) -> Value {
    let excess = b.with_constant(Op::And, index, (ty.bytes() - 1).into());
    b.trap_if(excess, Trap::Misaligned);
    let (base, index) = (b.base(), convert_bits(b, index, Type::I64));
    b.emit(Op::Add, &[base, index])
}

/// The front end's own check does not cover idle lanes, or what a racy kernel keeps across a barrier.
fn safe_divisor(b: &mut Builder, sign: Sign, x: Value, y: Value) -> Value {
    let ty = b.ty(x);
    let mut is_unsafe = b.is_zero(y);
    if sign == Sign::Signed {
        let is_least = b.with_constant(Op::Compare(Condition::Equal), x, 1 << (ty.bits() - 1));
        let negates = b.with_constant(Op::Compare(Condition::Equal), y, u64::MAX);
        let overflows = b.emit(Op::And, &[is_least, negates]);
        is_unsafe = b.emit(Op::Or, &[is_unsafe, overflows]);
    }
    let one = b.constant(ty, 1);
    b.select(is_unsafe, one, y)
}

fn updated(b: &mut Builder, atomic: Atomic, old: Value, operand: Value) -> Value {
    let old_if = |b: &mut Builder, condition| {
        let stays = b.compare(condition, old, operand);
        b.select(stays, old, operand)
    };
    match atomic {
        Atomic::Load => old,
        Atomic::Exchange => operand,
        Atomic::Add => b.emit(Op::Add, &[old, operand]),
        Atomic::Sub => b.emit(Op::Sub, &[old, operand]),
        Atomic::And => b.emit(Op::And, &[old, operand]),
        Atomic::Or => b.emit(Op::Or, &[old, operand]),
        Atomic::Xor => b.emit(Op::Xor, &[old, operand]),
        Atomic::MinSigned => old_if(b, Condition::Less),
        Atomic::MinUnsigned => old_if(b, Condition::Below),
        Atomic::MaxSigned => old_if(b, Condition::Greater),
        Atomic::MaxUnsigned => old_if(b, Condition::Above),
        Atomic::WrapIncrement => {
            let (next, zero) = (b.with_constant(Op::Add, old, 1), b.zero(b.ty(old)));
            let has_room = b.compare(Condition::Below, old, operand);
            b.select(has_room, next, zero)
        }
        Atomic::WrapDecrement => {
            let previous = b.with_constant(Op::Sub, old, 1);
            let is_in_range = b.compare(Condition::Below, previous, operand);
            b.select(is_in_range, previous, operand)
        }
    }
}

extern "C" fn multiply_add_singles(_context: usize, x: u64, y: u64, z: u64) -> u64 {
    let [x, y, z] = [x, y, z].map(|bits| f32::from_bits(bits as u32));
    x.mul_add(y, z).to_bits().into()
}

extern "C" fn multiply_add_doubles(_context: usize, x: u64, y: u64, z: u64) -> u64 {
    f64::from_bits(x).mul_add(f64::from_bits(y), f64::from_bits(z)).to_bits()
}
