//! Vector operations.

use super::{Selector, ZERO, by_sign};
use crate::Virtual;
use crate::aarch64::encode::immediate::Bitmask;
use crate::aarch64::encode::integer::{self, Arithmetic, Logic};
use crate::aarch64::encode::memory::{LaneTransfer, load_splat};
use crate::aarch64::encode::vector::{
    self, Binary, Bitwise, Extend, FloatBinary, FloatUnary, Lane, Narrowing, Shift, Unary, Widening, WithZero,
};
use crate::aarch64::encode::{Size, Transfer, Word, float};
use crate::aarch64::instruction::Instruction;
use seaglass_ir::{Condition, FloatCondition, Half, Lanes, Node, Op, Rounding, Sign, Type, Value};

/// The instruction that does an operation by itself, with the operands in their order.
fn single_instruction(op: Op) -> Option<Word> {
    Some(match op {
        Op::VSwizzle | Op::VSwizzleRelaxed => vector::look_up(1),
        Op::VNot => Unary::Mvn.word(1),
        Op::VAnd => Bitwise::And.word(),
        Op::VAndNot => Bitwise::Bic.word(),
        Op::VXor => Bitwise::Eor.word(),
        Op::VAdd(lanes) if lanes.is_float() => FloatBinary::Fadd.word(lanes.bytes()),
        Op::VSub(lanes) if lanes.is_float() => FloatBinary::Fsub.word(lanes.bytes()),
        Op::VMul(lanes) if lanes.is_float() => FloatBinary::Fmul.word(lanes.bytes()),
        Op::VNeg(lanes) if lanes.is_float() => FloatUnary::Fneg.word(lanes.bytes()),
        Op::VAbs(lanes) if lanes.is_float() => FloatUnary::Fabs.word(lanes.bytes()),
        Op::VMul(lanes) if lanes != Lanes::I64 => Binary::Mul.word(lanes.bytes()),
        Op::VNeg(lanes) => Unary::Neg.word(lanes.bytes()),
        Op::VAbs(lanes) => Unary::Abs.word(lanes.bytes()),
        Op::VMin(lanes, sign) => by_sign(sign, Binary::Smin, Binary::Umin).word(lanes.bytes()),
        Op::VMax(lanes, sign) => by_sign(sign, Binary::Smax, Binary::Umax).word(lanes.bytes()),
        Op::VAddSaturating(lanes, sign) => by_sign(sign, Binary::Sqadd, Binary::Uqadd).word(lanes.bytes()),
        Op::VSubSaturating(lanes, sign) => by_sign(sign, Binary::Sqsub, Binary::Uqsub).word(lanes.bytes()),
        Op::VAverage(lanes) => Binary::Urhadd.word(lanes.bytes()),
        Op::VPopcnt => Unary::Cnt.word(1),
        Op::VQ15Mul | Op::VQ15MulRelaxed => Binary::Sqrdmulh.word(2),
        Op::VExtend(lanes, sign, half) => {
            by_sign(sign, Extend::Sshll, Extend::Ushll).word(lanes.bytes(), half)
        }
        Op::VExtendMul(lanes, sign, half) => {
            by_sign(sign, Widening::Smull, Widening::Umull).word(lanes.bytes(), half)
        }
        Op::VAddPairs(lanes, sign) => by_sign(sign, Unary::Saddlp, Unary::Uaddlp).word(lanes.bytes()),
        Op::VFDiv(lanes) => FloatBinary::Fdiv.word(lanes.bytes()),
        Op::VFMin(lanes) => FloatBinary::Fmin.word(lanes.bytes()),
        Op::VFMax(lanes) => FloatBinary::Fmax.word(lanes.bytes()),
        Op::VFSqrt(lanes) => FloatUnary::Fsqrt.word(lanes.bytes()),
        Op::VFRound(lanes, Rounding::Nearest) => FloatUnary::Frintn.word(lanes.bytes()),
        Op::VFRound(lanes, Rounding::Down) => FloatUnary::Frintm.word(lanes.bytes()),
        Op::VFRound(lanes, Rounding::Up) => FloatUnary::Frintp.word(lanes.bytes()),
        Op::VFRound(lanes, Rounding::TowardZero) => FloatUnary::Frintz.word(lanes.bytes()),
        Op::VPromote => vector::PROMOTE,
        Op::VDemote => vector::DEMOTE,
        Op::VExtract(lanes, lane @ 1.., _) if lanes.is_float() => Lane::ToFloat.word(lanes.bytes(), lane),
        Op::VExtract(lanes @ (Lanes::I8 | Lanes::I16), lane, Sign::Signed) => {
            Lane::ToSigned.word(lanes.bytes(), lane)
        }
        Op::VExtract(lanes, lane, _) if !lanes.is_float() => Lane::ToUnsigned.word(lanes.bytes(), lane),
        _ => return None,
    })
}

impl Selector<'_> {
    pub(super) fn neon(&mut self, word: Word, sources: &[Virtual]) -> Virtual {
        self.compute(Type::V128, word, sources)
    }

    pub(super) fn select_bits(&mut self, mask: Virtual, if_set: Virtual, if_clear: Virtual) -> Virtual {
        let ([mask, if_set, if_clear], value) =
            ([mask, if_set, if_clear].map(|source| self.read(source)), self.fresh(Type::V128));
        let result = self.define_over(value, &[mask, if_set, if_clear]);
        self.push(Instruction::SelectBits { result, mask, if_set, if_clear });
        value
    }

    pub(super) fn vector(&mut self, node: Value) -> Virtual {
        let Node { op, args: [a, b, c], .. } = self.graph[node];
        if let Some(word) = single_instruction(op) {
            return self.of_operands(word, node);
        }
        let [x, y, z] = [a, b, c].map(|value| value.present().map_or(ZERO, |value| self.source(value)));
        match op {
            Op::VSplat(lanes) => self.splat(lanes.bytes(), a),
            Op::VFromScalar => self.alone_in_vector(a),
            // The lowest float is already where a scalar is.
            Op::VExtract(..) => x,
            Op::VInsert(lanes, lane) => self.insert(lanes.bytes(), lane, x, b),
            Op::VShuffle(index) => self.shuffle(a, b, self.graph.vectors[index as usize].to_le_bytes()),
            Op::VOr => {
                match [[a, b], [b, a]].into_iter().find_map(|[a, b]| Some((a, self.covered(b, Op::VNot)?))) {
                    Some((a, [b, _])) => self.neon(Bitwise::Orn.word(), &[self.source(a), self.source(b)]),
                    None => self.neon(Bitwise::Orr.word(), &[x, y]),
                }
            }
            Op::VBitSelect | Op::VLaneSelectRelaxed(_) => self.select_bits(z, x, y),
            Op::VBitmask(lanes) => self.bitmask(lanes.bytes(), x),
            Op::VAdd(lanes) => self.add_lanes(lanes, a, b),
            Op::VSub(lanes) => self.subtract_lanes(lanes, a, b),
            Op::VMul(_) => self.multiply_halves(x, y),
            Op::VShl(lanes) => self.shift_lanes(Shift::Shl, lanes.bytes(), x, b),
            Op::VShr(lanes, sign) => {
                self.shift_lanes(by_sign(sign, Shift::Sshr, Shift::Ushr), lanes.bytes(), x, b)
            }
            Op::VCompare(lanes, condition) => self.compare_lanes(lanes.bytes(), condition, a, b),
            Op::VNarrow(lanes, sign) => {
                let (op, bytes) = (by_sign(sign, Narrowing::Sqxtn, Narrowing::Sqxtun), lanes.bytes() / 2);
                let low = self.neon(op.word(bytes, Half::Low), &[x]);
                self.amend(Type::V128, op.word(bytes, Half::High), low, &[y])
            }
            Op::VDot | Op::VDotRelaxed => {
                let bytes = if op == Op::VDot { 2 } else { 1 };
                let halves =
                    [Half::Low, Half::High].map(|half| self.neon(Widening::Smull.word(bytes, half), &[x, y]));
                self.neon(Binary::Addp.word(2 * bytes), &halves)
            }
            Op::VFPseudoMin(lanes) | Op::VFPseudoMax(lanes) => {
                let order = if matches!(op, Op::VFPseudoMin(_)) { [x, y] } else { [y, x] };
                let takes_second = self.neon(FloatBinary::Fcmgt.word(lanes.bytes()), &order);
                self.select_bits(takes_second, y, x)
            }
            Op::VFCompare(lanes, condition) => {
                let compare = match condition {
                    FloatCondition::Equal | FloatCondition::NotEqual => FloatBinary::Fcmeq,
                    FloatCondition::Less => FloatBinary::Fcmgt,
                    FloatCondition::LessOrEqual => FloatBinary::Fcmge,
                };
                let mask = self.neon(compare.word(lanes.bytes()), &[y, x]);
                if condition == FloatCondition::NotEqual {
                    self.neon(Unary::Mvn.word(1), &[mask])
                } else {
                    mask
                }
            }
            Op::VFMulAddRelaxed(lanes) => {
                let (op, x) = match self.covered(a, Op::VNeg(lanes)) {
                    Some([negated, _]) => (FloatBinary::Fmls, self.source(negated)),
                    None => (FloatBinary::Fmla, x),
                };
                self.amend(Type::V128, op.word(lanes.bytes()), z, &[x, y])
            }
            Op::VIntToFloat(lanes, sign) => {
                let widen = by_sign(sign, Extend::Sshll, Extend::Ushll).word(4, Half::Low);
                let x = if lanes == Lanes::F64 { self.neon(widen, &[x]) } else { x };
                self.neon(by_sign(sign, FloatUnary::Scvtf, FloatUnary::Ucvtf).word(lanes.bytes()), &[x])
            }
            Op::VFloatToInt(lanes, sign) | Op::VFloatToIntRelaxed(lanes, sign) => {
                let x = self
                    .neon(by_sign(sign, FloatUnary::Fcvtzs, FloatUnary::Fcvtzu).word(lanes.bytes()), &[x]);
                let narrow = by_sign(sign, Narrowing::Sqxtn, Narrowing::Uqxtn).word(4, Half::Low);
                if lanes == Lanes::F64 { self.neon(narrow, &[x]) } else { x }
            }
            _ => unreachable!("`{op}` is no operation on 128-bit vectors"),
        }
    }

    /// The vector register and the lane that already hold a scalar's low `bytes`.
    fn lane_of(&self, bytes: u32, scalar: Value) -> Option<(Virtual, u8)> {
        let Node { op, args: [from, ..], ty, .. } = self.graph[scalar];
        match op {
            Op::VExtract(lanes, lane, _) if lanes.bytes() == bytes && self.can_cover(scalar) => {
                Some((self.source(from), lane))
            }
            _ => ty.is_float().then(|| (self.source(scalar), 0)),
        }
    }

    fn splat(&mut self, bytes: u32, scalar: Value) -> Virtual {
        match (self.taken(scalar, bytes), self.lane_of(bytes, scalar)) {
            (Some(address), _) => self.load_indirect(load_splat(bytes), Type::V128, address, None),
            (None, Some((from, lane))) => self.neon(Lane::Splat.word(bytes, lane), &[from]),
            (None, None) => self.neon(vector::splat_integer(bytes), &[self.source_or_zero(scalar)]),
        }
    }

    fn alone_in_vector(&mut self, scalar: Value) -> Virtual {
        let ty = self.graph.ty(scalar);
        let size = Size::of(ty);
        match self.taken(scalar, ty.bytes()) {
            Some(address) => {
                self.load_from(Transfer { is_vector: true, ..Transfer::load(ty) }, Type::V128, address)
            }
            None if ty.is_float() => self.neon(float::Unary::Fmov.word(size), &[self.source(scalar)]),
            None => self.neon(float::FromInteger::Fmov.word(size, size), &[self.source(scalar)]),
        }
    }

    fn insert(&mut self, bytes: u32, lane: u8, old: Virtual, scalar: Value) -> Virtual {
        let ty = Type::V128;
        match (self.taken(scalar, bytes), self.lane_of(bytes, scalar)) {
            (Some(address), _) => {
                self.load_indirect(LaneTransfer::Ld1.word(bytes, lane), ty, address, Some(old))
            }
            (None, Some((from, at))) => self.amend(ty, vector::move_lane(bytes, lane, at), old, &[from]),
            (None, None) => {
                self.amend(ty, Lane::FromInteger.word(bytes, lane), old, &[self.source_or_zero(scalar)])
            }
        }
    }

    /// Gives each negative lane a bit of its own, and adds them up.
    fn bitmask(&mut self, bytes: u32, x: Virtual) -> Virtual {
        if bytes == 8 {
            let signs = self.neon(Shift::Ushr.word(8, 63), &[x]);
            let bits = [0, 2].map(|lane| self.compute(Type::I32, Lane::ToUnsigned.word(4, lane), &[signs]));
            return self.compute(
                Type::I32,
                Logic::Orr.shifted(Size::Single, integer::Shift::Lsl, 1, false),
                &bits,
            );
        }
        let weights = (0..16 / bytes).map(|lane| 1 << (8 * bytes * lane + lane % 8)).sum();
        let (negative, weights) =
            (self.neon(WithZero::Cmlt.word(bytes), &[x]), self.constant(Type::V128, weights));
        let mut bits = self.neon(Bitwise::And.word(), &[negative, weights]);
        if bytes == 1 {
            let high = self.neon(vector::window(8), &[bits, bits]);
            bits = self.neon(Binary::Zip1.word(1), &[bits, high]);
        }
        let total = self.neon(Unary::Addv.word(bytes.max(2)), &[bits]);
        self.compute(Type::I32, float::ToInteger::Fmov.word(Size::Single, Size::Single), &[total])
    }

    /// The parts of a covered extension to these lanes.
    fn widened(&self, lanes: Lanes, value: Value) -> Option<(Virtual, Sign, Half)> {
        let Node { op: Op::VExtend(narrow, sign, half), args: [from, ..], .. } = self.graph[value] else {
            return None;
        };
        (2 * narrow.bytes() == lanes.bytes() && self.can_cover(value))
            .then(|| (self.source(from), sign, half))
    }

    /// One instruction for two operands that are extended alike. `ops` has the signed one first.
    fn of_widened(&mut self, ops: [Widening; 2], lanes: Lanes, a: Value, b: Value) -> Option<Virtual> {
        let ((a, sign, half), (b, other_sign, other_half)) =
            (self.widened(lanes, a)?, self.widened(lanes, b)?);
        let word = by_sign(sign, ops[0], ops[1]).word(lanes.bytes() / 2, half);
        ((sign, half) == (other_sign, other_half)).then(|| self.neon(word, &[a, b]))
    }

    /// `a` plus or minus `b`, if that is a covered product.
    fn accumulate(&mut self, op: Binary, lanes: Lanes, a: Value, b: Value) -> Option<Virtual> {
        let Node { op: product, args: [x, y, _], .. } = self.graph[b];
        let word = match product {
            Op::VMul(same) if same == lanes && lanes != Lanes::I64 => op.word(lanes.bytes()),
            Op::VExtendMul(narrow, sign, half)
                if op == Binary::Mla && 2 * narrow.bytes() == lanes.bytes() =>
            {
                by_sign(sign, Widening::Smlal, Widening::Umlal).word(narrow.bytes(), half)
            }
            _ => return None,
        };
        self.can_cover(b)
            .then(|| self.amend(Type::V128, word, self.source(a), &[self.source(x), self.source(y)]))
    }

    fn add_lanes(&mut self, lanes: Lanes, a: Value, b: Value) -> Virtual {
        if let Some(sum) = self.of_widened([Widening::Saddl, Widening::Uaddl], lanes, a, b) {
            return sum;
        }
        for (a, b) in [(a, b), (b, a)] {
            if let Some(sum) = self.accumulate(Binary::Mla, lanes, a, b) {
                return sum;
            }
            if let Some((b, sign, half)) = self.widened(lanes, b) {
                let word = by_sign(sign, Widening::Saddw, Widening::Uaddw).word(lanes.bytes() / 2, half);
                return self.neon(word, &[self.source(a), b]);
            }
        }
        self.neon(Binary::Add.word(lanes.bytes()), &[self.source(a), self.source(b)])
    }

    fn subtract_lanes(&mut self, lanes: Lanes, a: Value, b: Value) -> Virtual {
        self.of_widened([Widening::Ssubl, Widening::Usubl], lanes, a, b)
            .or_else(|| self.accumulate(Binary::Mls, lanes, a, b))
            .unwrap_or_else(|| self.neon(Binary::Sub.word(lanes.bytes()), &[self.source(a), self.source(b)]))
    }

    /// The product of 64-bit lanes, from the three products of their halves that reach it.
    fn multiply_halves(&mut self, x: Virtual, y: Virtual) -> Virtual {
        let exchanged = self.neon(Unary::Rev64.word(4), &[y]);
        let crossed = self.neon(Binary::Mul.word(4), &[x, exchanged]);
        let middle = self.neon(Unary::Uaddlp.word(4), &[crossed]);
        let high = self.neon(Shift::Shl.word(8, 32), &[middle]);
        let lows = [x, y].map(|factor| self.neon(Binary::Uzp1.word(4), &[factor, factor]));
        self.amend(Type::V128, Widening::Umlal.word(4, Half::Low), high, &lows)
    }

    fn shift_lanes(&mut self, shift: Shift, bytes: u32, x: Virtual, count: Value) -> Virtual {
        match self.graph.constant(count).map(|count| count as u32 % (8 * bytes)) {
            Some(0) => return x,
            Some(count) => return self.neon(shift.word(bytes, count), &[x]),
            None => {}
        }
        // The instruction shifts left, by the signed low byte of each lane.
        let modulo = Bitmask::new(Size::Single, (8 * bytes - 1).into()).expect("low ones are a run");
        let mut count =
            self.compute(Type::I32, Logic::And.immediate(Size::Single, modulo), &[self.source(count)]);
        if shift != Shift::Shl {
            count = self.compute(Type::I32, Arithmetic::Sub.plain(Size::Single), &[ZERO, count]);
        }
        let counts = self.neon(vector::splat_integer(1), &[count]);
        self.neon(if shift == Shift::Sshr { Binary::Sshl } else { Binary::Ushl }.word(bytes), &[x, counts])
    }

    fn compare_lanes(&mut self, bytes: u32, condition: Condition, a: Value, b: Value) -> Virtual {
        let is_zero = |value| self.graph.vector_constant(value) == Some(0);
        let (condition, a, b) = if is_zero(a) { (condition.swapped(), b, a) } else { (condition, a, b) };
        let (x, y) = (self.source(a), self.source(b));
        let (op, with_zero, sources) = match condition {
            Condition::NotEqual if is_zero(b) => (Binary::Cmtst, None, [x, x]),
            Condition::NotEqual => {
                let equal = self.neon(Binary::Cmeq.word(bytes), &[x, y]);
                return self.neon(Unary::Mvn.word(1), &[equal]);
            }
            Condition::Equal => (Binary::Cmeq, Some(WithZero::Cmeq), [x, y]),
            Condition::Less => (Binary::Cmgt, Some(WithZero::Cmlt), [y, x]),
            Condition::LessOrEqual => (Binary::Cmge, Some(WithZero::Cmle), [y, x]),
            Condition::Greater => (Binary::Cmgt, Some(WithZero::Cmgt), [x, y]),
            Condition::GreaterOrEqual => (Binary::Cmge, Some(WithZero::Cmge), [x, y]),
            Condition::Below => (Binary::Cmhi, None, [y, x]),
            Condition::BelowOrEqual => (Binary::Cmhs, None, [y, x]),
            Condition::Above => (Binary::Cmhi, None, [x, y]),
            Condition::AboveOrEqual => (Binary::Cmhs, None, [x, y]),
        };
        match with_zero.filter(|_| is_zero(b)) {
            Some(op) => self.neon(op.word(bytes), &[x]),
            None => self.neon(op.word(bytes), &sources),
        }
    }
}
