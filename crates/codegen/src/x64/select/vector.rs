//! Operations on vectors.

use super::float::{ADD, DIVIDE, MAXIMUM, MINIMUM, MULTIPLY, ROOT, ROUND, SUBTRACT, form, rounding_mode};
use super::sse::{signs, splat};
use super::{Input, Selector};
use crate::x64::Feature;
use crate::x64::encode::Sse::{self, *};
use crate::x64::encode::{Alu, LaneShift, Size};
use crate::x64::instruction::{Derived, InPlace};
use crate::x64::moves::loader;
use seaglass_ir::{Condition, Half, Lanes, Node, Op, Sign, Type, Value};

const EQUAL: [Sse; 4] = [Pcmpeqb, Pcmpeqw, Pcmpeqd, Pcmpeqq];
const GREATER: [Sse; 4] = [Pcmpgtb, Pcmpgtw, Pcmpgtd, Pcmpgtq];
const DIFFERENCE: [Sse; 4] = [Psubb, Psubw, Psubd, Psubq];
const LEAST: [[Sse; 3]; 2] = [[Pminsb, Pminsw, Pminsd], [Pminub, Pminuw, Pminud]];
const GREATEST: [[Sse; 3]; 2] = [[Pmaxsb, Pmaxsw, Pmaxsd], [Pmaxub, Pmaxuw, Pmaxud]];

/// Picks from a list that goes by the size of a lane, from one byte up.
fn sized<T: Copy, const N: usize>(lanes: Lanes, list: [T; N]) -> T {
    list[lanes.bytes().ilog2() as usize]
}

/// Picks from a signed list and an unsigned one.
fn signed<const N: usize>(lanes: Lanes, sign: Sign, lists: [[Sse; N]; 2]) -> Sse {
    sized(lanes, lists[usize::from(sign == Sign::Unsigned)])
}

/// How far to shift each lane.
#[derive(Clone, Copy)]
enum Distance {
    Constant(u8),
    Vector(Input),
}

impl Selector<'_> {
    pub(super) fn vector(&mut self, node: Value) -> Input {
        let Node { op, args: [a, b, c], .. } = self.graph[node];
        match op {
            Op::VSplat(lanes) => self.broadcast(lanes, a),
            Op::VFromScalar => self.with_zeros(a),
            Op::VExtract(lanes, lane, sign) => self.extract_lane(lanes, lane, sign, a),
            Op::VInsert(lanes, lane) => self.insert_lane(lanes, lane, a, b),
            Op::VShuffle(index) => self.shuffle(a, b, self.graph.vectors[index as usize]),
            Op::VSwizzle => match self.graph.vector_constant(b) {
                Some(pattern) => self.permute(a, pattern.to_le_bytes()),
                None => {
                    // The machine gives zero for an index whose top bit is set.
                    let indices = self.binary(Paddusb, b, splat(Lanes::I8, 0x70));
                    self.binary(Pshufb, a, indices)
                }
            },
            Op::VSwizzleRelaxed => self.apply(Pshufb, a, b),
            Op::VNot => self.not(a),
            Op::VAnd => self.apply(Pand, a, b),
            Op::VAndNot => self.apply(Pandn, b, a),
            Op::VOr => self.apply(Por, a, b),
            Op::VXor => self.apply(Pxor, a, b),
            Op::VBitSelect => match self.graph.op(c) {
                Op::VCompare(lanes, _) | Op::VFCompare(lanes, _) => self.blend(Some(lanes), a, b, c.into()),
                _ => self.blend(None, a, b, c.into()),
            },
            Op::VLaneSelectRelaxed(lanes) => self.blend(Some(lanes), a, b, c.into()),
            Op::VBitmask(Lanes::I16) => {
                let bytes = self.binary(Packsswb, a, 0);
                self.unary(Pmovmskb, bytes)
            }
            Op::VBitmask(lanes) => self.unary(sized(lanes, [Pmovmskb, Pmovmskb, Movmskps, Movmskpd]), a),

            Op::VAdd(lanes) if lanes.is_float() => self.apply(form(ADD, lanes, false), a, b),
            Op::VSub(lanes) if lanes.is_float() => self.apply(form(SUBTRACT, lanes, false), a, b),
            Op::VMul(lanes) if lanes.is_float() => self.apply(form(MULTIPLY, lanes, false), a, b),
            Op::VNeg(lanes) if lanes.is_float() => self.binary(Xorps, a, signs(lanes)),
            Op::VAbs(lanes) if lanes.is_float() => self.binary(Andps, a, !signs(lanes)),
            Op::VFDiv(lanes) => self.apply(form(DIVIDE, lanes, false), a, b),
            Op::VFMin(lanes) => self.extreme(lanes, false, false, a, b),
            Op::VFMax(lanes) => self.extreme(lanes, false, true, a, b),
            Op::VFPseudoMin(lanes) => self.apply(form(MINIMUM, lanes, false), b, a),
            Op::VFPseudoMax(lanes) => self.apply(form(MAXIMUM, lanes, false), b, a),
            Op::VFSqrt(lanes) => self.apply_unary(form(ROOT, lanes, false), a, None),
            Op::VFRound(lanes, mode) => {
                self.apply_unary(form(ROUND, lanes, false), a, Some(rounding_mode(mode)))
            }
            Op::VFCompare(lanes, condition) => self.float_mask(lanes, false, condition, a, b),
            Op::VFMulAddRelaxed(lanes) => self.multiply_add(lanes, a, b, c),
            Op::VIntToFloat(lanes, sign) => self.lanes_to_float(lanes, sign, a),
            Op::VFloatToIntRelaxed(Lanes::F32, Sign::Signed) => self.apply_unary(Cvttps2dq, a, None),
            Op::VFloatToIntRelaxed(_, Sign::Signed) => self.apply_unary(Cvttpd2dq, a, None),
            Op::VFloatToInt(lanes, sign) | Op::VFloatToIntRelaxed(lanes, sign) => {
                self.lanes_to_integer(lanes, sign, a)
            }
            Op::VPromote => {
                let a = self.low_lanes(a);
                self.unary(Cvtps2pd, a)
            }
            Op::VDemote => self.apply_unary(Cvtpd2ps, a, None),

            Op::VAdd(lanes) => self.apply(sized(lanes, [Paddb, Paddw, Paddd, Paddq]), a, b),
            Op::VSub(lanes) => self.apply(sized(lanes, DIFFERENCE), a, b),
            Op::VMul(Lanes::I16) => self.apply(Pmullw, a, b),
            Op::VMul(Lanes::I32) => self.apply(Pmulld, a, b),
            Op::VMul(Lanes::I64) => self.multiply_quadwords(a, b),
            Op::VNeg(lanes) => self.binary(sized(lanes, DIFFERENCE), 0, a),
            Op::VAbs(Lanes::I64) => {
                let is_negative = self.binary(Pcmpgtq, 0, a);
                let flipped = self.binary(Pxor, a, is_negative);
                self.binary(Psubq, flipped, is_negative)
            }
            Op::VAbs(lanes) => self.apply_unary(sized(lanes, [Pabsb, Pabsw, Pabsd]), a, None),
            Op::VMin(lanes, sign) => self.apply(signed(lanes, sign, LEAST), a, b),
            Op::VMax(lanes, sign) => self.apply(signed(lanes, sign, GREATEST), a, b),
            Op::VAddSaturating(lanes, sign) => {
                self.apply(signed(lanes, sign, [[Paddsb, Paddsw], [Paddusb, Paddusw]]), a, b)
            }
            Op::VSubSaturating(lanes, sign) => {
                self.apply(signed(lanes, sign, [[Psubsb, Psubsw], [Psubusb, Psubusw]]), a, b)
            }
            Op::VAverage(lanes) => self.apply(sized(lanes, [Pavgb, Pavgw]), a, b),
            Op::VPopcnt => self.count_in_bytes(a),
            Op::VQ15MulRelaxed => self.apply(Pmulhrsw, a, b),
            Op::VQ15Mul => {
                // Only -1 times -1 overflows, and nothing else gives the least number.
                let product = self.apply(Pmulhrsw, a, b);
                let overflowed = self.binary(Pcmpeqw, product, signs(Lanes::I16));
                self.binary(Pxor, product, overflowed)
            }
            Op::VShl(lanes) => self.shift_vector(lanes, None, a, b),
            Op::VShr(lanes, sign) => self.shift_vector(lanes, Some(sign), a, b),
            Op::VCompare(lanes, condition) => self.compare_lanes(lanes, condition, a, b),
            Op::VNarrow(Lanes::I16, sign) => {
                self.apply(if sign == Sign::Signed { Packsswb } else { Packuswb }, a, b)
            }
            Op::VNarrow(_, sign) => self.apply(if sign == Sign::Signed { Packssdw } else { Packusdw }, a, b),
            Op::VExtend(lanes, sign, half) => self.widen(lanes, sign, half, a),
            Op::VExtendMul(lanes, sign, half) => self.multiply_widening(lanes, sign, half, a, b),
            Op::VAddPairs(Lanes::I8, Sign::Signed) => self.binary(Pmaddubsw, splat(Lanes::I8, 1), a),
            Op::VAddPairs(Lanes::I8, Sign::Unsigned) => self.binary(Pmaddubsw, a, splat(Lanes::I8, 1)),
            Op::VAddPairs(_, Sign::Signed) => self.binary(Pmaddwd, a, splat(Lanes::I16, 1)),
            Op::VAddPairs(_, Sign::Unsigned) => {
                let low = self.binary(Pand, a, splat(Lanes::I32, 0xFFFF));
                let high = self.shift_lanes(LaneShift::Psrld, a, 16);
                self.binary(Paddd, low, high)
            }
            Op::VDot => self.apply(Pmaddwd, a, b),
            Op::VDotRelaxed => self.apply(Pmaddubsw, b, a),
            _ if op.info().is_wide() => self.wide_vector(node),
            _ => unreachable!(
                "`{}` has no instructions, and must be expanded before selection",
                op.info().name
            ),
        }
    }

    fn broadcast(&mut self, lanes: Lanes, scalar: Value) -> Input {
        let (bytes, has_avx2) = (lanes.bytes(), self.has(Feature::Avx2));
        let direct = sized(lanes, [Vpbroadcastb, Vpbroadcastw, Vbroadcastss, Movddup]);
        if self.is_load_of(scalar, bytes) && (has_avx2 || bytes == 8) {
            let memory = Input::Memory(self.taken(scalar));
            return self.unary(direct, memory);
        }
        let lowest = if lanes.is_float() { scalar.into() } else { self.with_zeros(scalar) };
        match bytes {
            1 | 2 if has_avx2 => self.unary(direct, lowest),
            1 => self.binary(Pshufb, lowest, 0),
            2 => self.binary(Pshufb, lowest, splat(lanes, 0x0100)),
            4 => self.unary_with(Pshufd, lowest, 0),
            _ => self.unary(Movddup, lowest),
        }
    }

    pub(super) fn with_zeros(&mut self, scalar: Value) -> Input {
        match self.graph.ty(scalar) {
            ty if ty.is_float() && self.is_whole_load(scalar) => self.apply_unary(loader(ty), scalar, None),
            Type::F32 => self.binary_with(Insertps, scalar, scalar, 0b1110),
            Type::F64 => self.unary(Movq, scalar),
            Type::I64 => self.apply_unary(MovqIn, scalar, None),
            _ => self.apply_unary(MovdIn, scalar, None),
        }
    }

    /// The operand of an instruction that reads only the low 64 bits of a vector.
    pub(super) fn low_lanes(&mut self, vector: Value) -> Input {
        match self.covered(vector, Op::VFromScalar) {
            Some([load, _]) if self.is_load_of(load, 8) => Input::Memory(self.taken(load)),
            _ => vector.into(),
        }
    }

    fn extract_lane(&mut self, lanes: Lanes, lane: u8, sign: Sign, vector: Value) -> Input {
        match (lanes, lane) {
            (Lanes::F32 | Lanes::F64, 0) => vector.into(),
            (Lanes::F32, 1) => self.unary(Movshdup, vector),
            (Lanes::F32, _) => self.unary_with(Pshufd, vector, lane),
            (Lanes::F64, _) => self.unary_with(Pshufd, vector, 0xEE),
            (Lanes::I32, 0) => self.extract(MovdOut, vector, None),
            (Lanes::I64, 0) => self.extract(MovqOut, vector, None),
            _ => {
                let bits = self.extract(sized(lanes, [Pextrb, Pextrw, Pextrd, Pextrq]), vector, Some(lane));
                match (lanes, sign) {
                    (Lanes::I8, Sign::Signed) => {
                        self.derive(Derived::SignExtend(Size::Byte), Size::Dword, bits)
                    }
                    (Lanes::I16, Sign::Signed) => {
                        self.derive(Derived::SignExtend(Size::Word), Size::Dword, bits)
                    }
                    _ => bits,
                }
            }
        }
    }

    fn insert_lane(&mut self, lanes: Lanes, lane: u8, vector: Value, scalar: Value) -> Input {
        let is_load = self.is_load_of(scalar, lanes.bytes());
        let scalar =
            if is_load || !lanes.is_float() { self.part(scalar, lanes.bytes()) } else { scalar.into() };
        match (lanes, lane) {
            (Lanes::I64 | Lanes::F64, 0) if is_load => self.binary(Movlps, vector, scalar),
            (Lanes::I64 | Lanes::F64, _) if is_load => self.binary(Movhps, vector, scalar),
            (Lanes::F64, 0) => self.binary_with(Blendps, vector, scalar, 0b0011),
            (Lanes::F64, _) => self.binary(Punpcklqdq, vector, scalar),
            (Lanes::F32, _) => self.binary_with(Insertps, vector, scalar, lane << 4),
            _ => self.binary_with(sized(lanes, [Pinsrb, Pinsrw, Pinsrd, Pinsrq]), vector, scalar, lane),
        }
    }

    /// All ones in the lanes that are zero.
    pub(super) fn zero_lanes(&mut self, lanes: Lanes, vector: Value) -> Input {
        self.binary(sized(lanes, EQUAL), vector, 0)
    }

    /// The machine has only "equal" and a signed "greater"; `a <= b` is `min(a, b) == a`.
    fn compare_lanes(&mut self, lanes: Lanes, condition: Condition, a: Value, b: Value) -> Input {
        match condition {
            Condition::Equal => self.apply(sized(lanes, EQUAL), a, b),
            Condition::Greater => self.apply(sized(lanes, GREATER), a, b),
            Condition::Less => self.apply(sized(lanes, GREATER), b, a),
            Condition::GreaterOrEqual | Condition::AboveOrEqual => {
                self.compare_lanes(lanes, condition.swapped(), b, a)
            }
            Condition::LessOrEqual | Condition::BelowOrEqual if lanes != Lanes::I64 => {
                let sign = if condition == Condition::LessOrEqual { Sign::Signed } else { Sign::Unsigned };
                let b = self.whole(b);
                let least = self.binary(signed(lanes, sign, LEAST), a, b);
                self.binary(sized(lanes, EQUAL), least, a)
            }
            _ => {
                let opposite = self.compare_lanes(lanes, condition.negated(), a, b);
                self.not(opposite)
            }
        }
    }

    /// Whether each 64-bit lane is below 2^32.
    fn has_short_quadwords(&self, vector: Value) -> bool {
        let is_short = |value| {
            self.graph.vector_constant(value).is_some_and(|bits| bits & splat(Lanes::I64, !0 << 32) == 0)
        };
        match self.graph[vector] {
            Node { op: Op::VAnd, args, .. } => is_short(args[1]),
            Node { op: Op::VShr(Lanes::I64, Sign::Unsigned), args, .. } => {
                self.graph.constant(args[1]) == Some(32)
            }
            _ => is_short(vector),
        }
    }

    fn multiply_quadwords(&mut self, a: Value, b: Value) -> Input {
        if self.has_short_quadwords(a) && self.has_short_quadwords(b) {
            return self.apply(Pmuludq, a, b);
        }
        let (high_a, high_b) =
            (self.shift_lanes(LaneShift::Psrlq, a, 32), self.shift_lanes(LaneShift::Psrlq, b, 32));
        let (one, other) = (self.binary(Pmuludq, high_a, b), self.binary(Pmuludq, high_b, a));
        let cross = self.binary(Paddq, one, other);
        let (cross, low) = (self.shift_lanes(LaneShift::Psllq, cross, 32), self.binary(Pmuludq, a, b));
        self.binary(Paddq, cross, low)
    }

    /// Looks up each half of each byte in a table of counts.
    fn count_in_bytes(&mut self, a: Value) -> Input {
        let counts = u128::from_le_bytes(std::array::from_fn(|nibble| nibble.count_ones() as u8));
        let (counts, nibbles) = (Input::Virtual(self.in_register(counts)), splat(Lanes::I8, 0x0F));
        let high = self.shift_lanes(LaneShift::Psrlw, a, 4);
        let (high, low) = (self.binary(Pand, high, nibbles), self.binary(Pand, a, nibbles));
        let (high, low) = (self.binary(Pshufb, counts, high), self.binary(Pshufb, counts, low));
        self.binary(Paddb, high, low)
    }

    fn widen(&mut self, lanes: Lanes, sign: Sign, half: Half, a: Value) -> Input {
        let source = match (half, sign) {
            (Half::Low, _) => self.low_lanes(a),
            (Half::High, Sign::Signed) => self.unary_with(Pshufd, a, 0xEE),
            (Half::High, Sign::Unsigned) => {
                return self.binary(sized(lanes, [Punpckhbw, Punpckhwd, Punpckhdq]), a, 0);
            }
        };
        self.unary(
            signed(lanes, sign, [[Pmovsxbw, Pmovsxwd, Pmovsxdq], [Pmovzxbw, Pmovzxwd, Pmovzxdq]]),
            source,
        )
    }

    fn multiply_widening(&mut self, lanes: Lanes, sign: Sign, half: Half, a: Value, b: Value) -> Input {
        let (is_signed, is_low) = (sign == Sign::Signed, half == Half::Low);
        match lanes {
            Lanes::I8 => {
                let (a, b) = (self.widen(lanes, sign, half, a), self.widen(lanes, sign, half, b));
                self.binary(Pmullw, a, b)
            }
            Lanes::I16 => {
                let (low, high) =
                    (self.binary(Pmullw, a, b), self.binary(if is_signed { Pmulhw } else { Pmulhuw }, a, b));
                self.binary(if is_low { Punpcklwd } else { Punpckhwd }, low, high)
            }
            _ => {
                let spread = if is_low { 0x50 } else { 0xFA };
                let (a, b) = (self.unary_with(Pshufd, a, spread), self.unary_with(Pshufd, b, spread));
                self.binary(if is_signed { Pmuldq } else { Pmuludq }, a, b)
            }
        }
    }

    /// To the right with this sign, or else to the left.
    fn shift_vector(&mut self, lanes: Lanes, right: Option<Sign>, a: Value, count: Value) -> Input {
        let most = 8 * lanes.bytes() as u8 - 1;
        let distance = match self.graph.constant(count) {
            Some(count) => Distance::Constant(count as u8 & most),
            None => {
                let count = self.in_place(InPlace::Immediate(Alu::And, most.into()), Size::Dword, count);
                Distance::Vector(self.unary(MovdIn, count))
            }
        };
        match (lanes, right, distance) {
            (Lanes::I8, None, Distance::Constant(1)) => self.binary(Paddb, a, a),
            (_, Some(Sign::Signed), Distance::Constant(count)) if count == most => {
                self.binary(sized(lanes, GREATER), 0, a)
            }
            // These have no signed shift. With `s` for the shifted sign bit, it is `(unsigned ^ s) - s`.
            (Lanes::I8 | Lanes::I64, Some(Sign::Signed), _) => {
                let unsigned = Some(Sign::Unsigned);
                let shifted = self.shift_exactly(lanes, unsigned, a, distance);
                let sign = self.shift_by(lanes, unsigned, signs(lanes).into(), distance);
                let flipped = self.binary(Pxor, shifted, sign);
                self.binary(sized(lanes, DIFFERENCE), flipped, sign)
            }
            _ => self.shift_exactly(lanes, right, a, distance),
        }
    }

    /// Bytes are shifted in pairs, and lose the bits that came in from their neighbours.
    fn shift_exactly(&mut self, lanes: Lanes, right: Option<Sign>, a: Value, distance: Distance) -> Input {
        let shifted = self.shift_by(lanes, right, a.into(), distance);
        let mask = match distance {
            _ if lanes != Lanes::I8 => return shifted,
            Distance::Constant(count) => {
                splat(lanes, if right.is_some() { 0xFFu8 >> count } else { 0xFF << count }.into()).into()
            }
            Distance::Vector(_) => {
                let lowest = self.shift_by(lanes, right, 0xFF.into(), distance);
                self.binary(Pshufb, lowest, 0)
            }
        };
        self.binary(Pand, shifted, mask)
    }

    /// One shift instruction. For bytes it is that of 16-bit lanes.
    fn shift_by(&mut self, lanes: Lanes, right: Option<Sign>, vector: Input, distance: Distance) -> Input {
        let (by_constant, by_vector) = match (right, lanes.bytes()) {
            (None, 1 | 2) => (LaneShift::Psllw, Psllw),
            (None, 4) => (LaneShift::Pslld, Pslld),
            (None, _) => (LaneShift::Psllq, Psllq),
            (Some(Sign::Unsigned), 1 | 2) => (LaneShift::Psrlw, Psrlw),
            (Some(Sign::Unsigned), 4) => (LaneShift::Psrld, Psrld),
            (Some(Sign::Unsigned), _) => (LaneShift::Psrlq, Psrlq),
            (Some(Sign::Signed), 2) => (LaneShift::Psraw, Psraw),
            (Some(Sign::Signed), _) => (LaneShift::Psrad, Psrad),
        };
        match (vector, distance) {
            // The only constant that comes here is that of sign bits, which never leave their lanes.
            (Input::Constant(bits, _), Distance::Constant(count)) => (bits >> count).into(),
            (_, Distance::Constant(count)) => self.shift_lanes(by_constant, vector, count),
            (_, Distance::Vector(count)) => self.binary(by_vector, vector, count),
        }
    }
}
