//! Instruction selection for x86-64.
//!
//! The methods here are written as the code that they make: each takes [`Input`]s, adds instructions, and
//! gives the input that holds the result. A result is always its instruction's last operand, which lets the
//! last one take over the node's own virtual register.

mod address;
mod condition;
mod float;
mod input;
mod integer;
mod memory;
mod shuffle;
mod sse;
mod vector;
mod wide;

use super::encode::Shift;
use super::instruction::Instruction;
use super::{Feature, X64};
use input::Input;
use seaglass_ir::{Node, Op, Sign, Value};

type Selector<'a> = crate::Selector<'a, X64>;

impl Selector<'_> {
    #[inline]
    fn has(&self, feature: Feature) -> bool {
        self.isa.0.has(feature)
    }

    pub(super) fn lower(&mut self, node: Value) {
        let Node { op, args: [a, b, c], ty, .. } = self.graph[node];
        let result = match op {
            Op::Store(access) => return self.store(access, a, b, c),
            Op::VStoreMasked(access) => return self.store_wide(access, a, b, Some(c)),
            Op::VStoreStreaming(access) => return self.store_wide(access, a, b, None),
            Op::AtomicStore(_) | Op::AtomicUpdate(..) | Op::AtomicCompareExchange(_) | Op::Fence => {
                return self.atomic(node);
            }
            // This processor keeps stores in order.
            Op::StoreFence | Op::ReleaseFence => return,
            Op::StackPointer => {
                let result = self.define(node);
                return self.push(Instruction::StackPointer { result });
            }
            Op::TrapIf(trap) => return self.trap_if(a, trap),
            Op::CheckNotNull(trap) => return self.check_not_null(node, trap),
            Op::CheckBounds(trap) => return self.check_bounds(node, trap),
            Op::Branch => return self.branch(a),
            Op::Switch(table) => return self.switch(a, table),

            Op::Load(access) => self.load(access, ty, a, b),
            Op::AtomicLoad(access) => self.load(memory::unsigned(access), ty, a, Value::NONE),
            Op::Add => self.add(ty, a, b),
            Op::Sub => self.subtract(ty, a, b),
            Op::Mul => self.multiply(ty, a, b),
            Op::MulHigh(sign) => self.multiply_high(ty, sign, a, b),
            Op::Div(sign) | Op::Rem(sign) => self.divide(ty, sign, matches!(op, Op::Rem(_)), a, b),
            Op::And => self.and(ty, a, b),
            Op::Or | Op::Xor => self.or_xor(ty, op == Op::Xor, a, b),
            Op::Shl => self.shift(Shift::Shl, ty, a, b),
            Op::Shr(Sign::Unsigned) => self.shift(Shift::Shr, ty, a, b),
            Op::Shr(Sign::Signed) => self.shift(Shift::Sar, ty, a, b),
            Op::Rotl => self.shift(Shift::Rol, ty, a, b),
            Op::Rotr => self.shift(Shift::Ror, ty, a, b),
            Op::Clz | Op::Ctz | Op::Popcnt | Op::ByteSwap => self.count(op, ty, a),
            Op::Extend(_) => self.sign_extend(ty, 4, a),
            Op::ExtendLow(width) => self.sign_extend(ty, width.bits() / 8, a),
            Op::Wrap => self.wrap(a),
            Op::Compare(_) | Op::FCompare(_) | Op::VAnyTrue | Op::VAllTrue(_) => self.truth(node),
            Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => self.truth(node),
            Op::Select => self.choose(ty, a, b, c),
            Op::FAdd
            | Op::FSub
            | Op::FMul
            | Op::FDiv
            | Op::FMin
            | Op::FMax
            | Op::FCopySign
            | Op::FNeg
            | Op::FAbs
            | Op::FSqrt
            | Op::FRound(_) => self.float(op, ty, a, b),
            Op::IntToFloat(sign) => self.integer_to_float(ty, sign, a),
            Op::FloatToInt(sign) => self.truncate(ty, sign, a),
            Op::FloatToIntSaturating(sign) => self.saturate(ty, sign, a),
            Op::FloatToFloat => self.resize_float(ty, a),
            Op::Bitcast => self.bitcast(ty, a),
            _ => self.vector(node),
        };
        let result = self.in_register(result);
        self.conclude(node, result);
    }
}
