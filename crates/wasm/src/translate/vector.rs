//! Vector instructions that take more than one operation.
//!
//! When results must be deterministic, a relaxed instruction gives the first of the results that the
//! specification lists for it, as its deterministic profile asks.

use super::Translator;
use super::numeric::{CANONICAL_NAN_32, CANONICAL_NAN_64};
use seaglass_ir::{FloatCondition, Format, Half, Lanes, Op, Sign, Type, Value};
use wasmparser::MemArg;

/// How one lane is read or written. Wide lanes go as floats, which keeps them out of integer registers.
fn lane_format(lanes: Lanes) -> Format {
    match lanes {
        Lanes::I8 => Format::U8,
        Lanes::I16 => Format::U16,
        _ => Format::Whole,
    }
}

impl Translator<'_> {
    pub(super) fn push_vector(&mut self, bits: u128) {
        let value = self.b.vector(bits);
        self.push(value);
    }

    /// Loads one lane's worth, and makes a vector of it with `op`.
    pub(super) fn load_scalar(&mut self, argument: MemArg, lanes: Lanes, op: Op) {
        self.load(argument, lanes.scalar(), lane_format(lanes));
        self.unary(op);
    }

    pub(super) fn load_extend(&mut self, argument: MemArg, lanes: Lanes, sign: Sign) {
        self.load_scalar(argument, Lanes::F64, Op::VFromScalar);
        self.unary(Op::VExtend(lanes, sign, Half::Low));
    }

    pub(super) fn load_lane(&mut self, argument: MemArg, lanes: Lanes, lane: u8) {
        let vector = self.pop();
        let scalar = self.read(argument, lanes.scalar(), lane_format(lanes));
        let value = self.b.emit(Op::VInsert(lanes, lane), &[vector, scalar]);
        self.push(value);
    }

    pub(super) fn store_lane(&mut self, argument: MemArg, lanes: Lanes, lane: u8) {
        self.extract(lanes, lane, Sign::Unsigned);
        self.store(argument, lane_format(lanes));
    }

    pub(super) fn extract(&mut self, lanes: Lanes, lane: u8, sign: Sign) {
        self.convert(Op::VExtract(lanes, lane, sign), lanes.scalar());
    }

    pub(super) fn shuffle(&mut self, picks: [u8; 16]) {
        let picks = self.b.intern_vector(u128::from_le_bytes(picks));
        self.binary(Op::VShuffle(picks));
    }

    /// Arithmetic that gives these lanes, whose NaNs may differ between processors.
    pub(super) fn float_lanes<const N: usize>(&mut self, lanes: Lanes, op: impl FnOnce(Lanes) -> Op) {
        self.apply::<N>(op(lanes));
        if self.settings.deterministic {
            let value = self.pop();
            let nans = self.b.vector(match lanes {
                Lanes::F32 => u128::from(CANONICAL_NAN_32) * (u128::MAX / u128::from(u32::MAX)),
                _ => u128::from(CANONICAL_NAN_64) * (u128::MAX / u128::from(u64::MAX)),
            });
            let are_nan = self.b.emit(Op::VFCompare(lanes, FloatCondition::NotEqual), &[value, value]);
            let value = self.b.emit(Op::VBitSelect, &[nans, value, are_nan]);
            self.push(value);
        }
    }

    pub(super) fn relaxed<const N: usize>(&mut self, fast: Op, deterministic: Op) {
        self.apply::<N>(if self.settings.deterministic { deterministic } else { fast });
    }

    pub(super) fn relaxed_truncate(&mut self, lanes: Lanes, sign: Sign) {
        self.relaxed::<1>(Op::VFloatToIntRelaxed(lanes, sign), Op::VFloatToInt(lanes, sign));
    }

    /// A minimum or a maximum.
    pub(super) fn relaxed_extreme(&mut self, lanes: Lanes, pseudo: fn(Lanes) -> Op, exact: fn(Lanes) -> Op) {
        if self.settings.deterministic {
            self.float_lanes::<2>(lanes, exact)
        } else {
            self.reversed(pseudo(lanes))
        }
    }

    pub(super) fn relaxed_multiply_add(&mut self, lanes: Lanes, negate: bool) {
        let [mut left, right, addend] = self.pop_array();
        if negate {
            left = self.b.emit(Op::VNeg(lanes), &[left]);
        }
        if self.settings.deterministic {
            let product = self.b.emit(Op::VMul(lanes), &[left, right]);
            self.stack.extend([product, addend]);
            self.float_lanes::<2>(lanes, Op::VAdd);
        } else {
            let value = self.b.emit(Op::VFMulAddRelaxed(lanes), &[left, right, addend]);
            self.push(value);
        }
    }

    pub(super) fn relaxed_dot(&mut self) {
        if !self.settings.deterministic {
            return self.binary(Op::VDotRelaxed);
        }
        let operands: [Value; 2] = self.pop_array();
        let [low, high] = [Half::Low, Half::High].map(|half| {
            let products = self.b.emit(Op::VExtendMul(Lanes::I8, Sign::Signed, half), &operands);
            self.b.emit(Op::VAddPairs(Lanes::I16, Sign::Signed), &[products])
        });
        let value = self.b.emit_as(Op::VNarrow(Lanes::I32, Sign::Signed), Type::V128, &[low, high]);
        self.push(value);
    }

    pub(super) fn relaxed_dot_add(&mut self) {
        let addend = self.pop();
        self.relaxed_dot();
        self.unary(Op::VAddPairs(Lanes::I16, Sign::Signed));
        self.push(addend);
        self.binary(Op::VAdd(Lanes::I32));
    }
}
