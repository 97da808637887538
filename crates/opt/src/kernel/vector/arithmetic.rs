//! The vector forms of operations on 32-bit integers and on floats.

use super::registers::{Item, Parts, Registers};
use crate::kernel::scalar::convert_bits;
use seaglass_ir::Lanes::{F32, F64, I32, I64};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{Condition, Op, Sign, Type, Value};

impl Registers {
    /// The planes of a pure operation's value, if it has a vector form.
    pub(super) fn arithmetic(&mut self, op: Op, ty: Type, operands: &[Item]) -> Option<Parts> {
        let (from, x) = (operands[0].ty, self.planes(&operands[0]));
        Some(match (op, from, ty) {
            (Op::Select, ..) => {
                let (y, mask) = (self.planes(&operands[1]), self.truth(&operands[2]));
                match (ty == Type::I32).then(|| self.mask_behind(&x).zip(self.mask_behind(&y))).flatten() {
                    Some((x, y)) => {
                        let chosen = self.blend(ty, &mask, &x, &y);
                        self.number(&chosen)
                    }
                    None => self.blend(ty, &mask, &x, &y),
                }
            }
            (Op::Bitcast, Type::I64, _) => self.interleave(&x),
            (Op::Bitcast, Type::F64, _) => self.deinterleave(&x),
            (Op::Bitcast, ..) => x,
            (Op::IntToFloat(sign), Type::I32, Type::F32) => self.map(Op::VIntToFloat(F32, sign), &x),
            (Op::IntToFloat(sign), Type::I32, _) => self.make_doubles(Op::VIntToFloat(F64, sign), &x),
            (Op::FloatToFloat, Type::F32, _) => self.make_doubles(Op::VPromote, &x),
            (Op::FloatToFloat, ..) => self.convert_doubles(Op::VDemote, &x),
            (Op::FloatToInt(sign) | Op::FloatToIntSaturating(sign), _, Type::I32) => match from {
                Type::F32 => self.map(Op::VFloatToInt(F32, sign), &x),
                _ => self.convert_doubles(Op::VFloatToInt(F64, sign), &x),
            },
            (_, Type::F32 | Type::F64, _) => self.float(op, &x, operands)?,
            (Op::Extend(_), ..) | (_, Type::I64, _) => self.pair(op, &x, operands)?,
            _ => self.word(op, &x, operands)?,
        })
    }

    /// A quotient of 32-bit integers is never rounded up to a whole number as a double, and no lane can trap.
    pub(super) fn divide(&mut self, sign: Sign, gives_remainder: bool, operands: &[Item]) -> Parts {
        let (x, y) = (self.planes(&operands[0]), self.planes(&operands[1]));
        let [dividend, divisor] = [&x, &y].map(|plane| self.make_doubles(Op::VIntToFloat(F64, sign), plane));
        let exact = self.zip(Op::VFDiv(F64), &dividend, &divisor);
        let quotient = self.convert_doubles(Op::VFloatToInt(F64, sign), &exact);
        if !gives_remainder {
            return quotient;
        }
        let multiple = self.zip(Op::VMul(I32), &quotient, &y);
        self.zip(Op::VSub(I32), &x, &multiple)
    }

    /// `op` converts the low two lanes of 128 bits.
    fn make_doubles(&mut self, op: Op, x: &[Value]) -> Parts {
        let upper = self.shuffle(x, x, [2, 3, 2, 3]);
        self.by_pieces(op, &[x, &upper].concat())
    }

    fn convert_doubles(&mut self, op: Op, x: &[Value]) -> Parts {
        let converted = self.by_pieces(op, x);
        let (first, second) = converted.split_at(self.count);
        self.shuffle(first, second, [0, 1, 4, 5])
    }

    fn by_pieces(&mut self, op: Op, x: &[Value]) -> Parts {
        let pieces = self.pieces(x);
        let pieces = self.map(op, &pieces);
        self.assemble(&pieces)
    }

    fn float(&mut self, op: Op, x: &[Value], operands: &[Item]) -> Option<Parts> {
        let lanes = if operands[0].ty == Type::F32 { F32 } else { F64 };
        let y = operands.get(1).map(|y| self.planes(y)).unwrap_or_default();
        Some(match op {
            Op::FAdd => self.zip(Op::VAdd(lanes), x, &y),
            Op::FSub => self.zip(Op::VSub(lanes), x, &y),
            Op::FMul => self.zip(Op::VMul(lanes), x, &y),
            Op::FDiv => self.zip(Op::VFDiv(lanes), x, &y),
            Op::FMin => self.zip(Op::VFMin(lanes), x, &y),
            Op::FMax => self.zip(Op::VFMax(lanes), x, &y),
            Op::FNeg => self.map(Op::VNeg(lanes), x),
            Op::FAbs => self.map(Op::VAbs(lanes), x),
            Op::FSqrt => self.map(Op::VFSqrt(lanes), x),
            Op::FRound(rounding) => self.map(Op::VFRound(lanes, rounding), x),
            Op::FCopySign => {
                let (size, other) = (self.map(Op::VAbs(lanes), x), self.map(Op::VAbs(lanes), &y));
                let sign = self.zip(Op::VXor, &y, &other);
                self.zip(Op::VOr, &size, &sign)
            }
            Op::FMulAdd if self.scalars.has_fused_multiply_add => {
                let z = self.planes(&operands[2]);
                (0..x.len())
                    .map(|at| self.b.emit(Op::VFMulAddRelaxed(lanes), &[x[at], y[at], z[at]]))
                    .collect()
            }
            Op::FCompare(condition) => {
                let mut mask = self.zip(Op::VFCompare(lanes, condition), x, &y);
                if lanes == F64 {
                    mask = self.deinterleave(&mask)[..self.count].into();
                }
                self.number(&mask)
            }
            _ => return None,
        })
    }

    fn word(&mut self, op: Op, x: &[Value], operands: &[Item]) -> Option<Parts> {
        let y = operands.get(1).map(|y| self.planes(y)).unwrap_or_default();
        Some(match op {
            Op::Add => self.zip(Op::VAdd(I32), x, &y),
            Op::Sub => self.zip(Op::VSub(I32), x, &y),
            Op::Mul => self.zip(Op::VMul(I32), x, &y),
            Op::MulHigh(sign) => self.multiply_high(sign, x, &y),
            Op::And | Op::Or | Op::Xor => match self.mask_behind(x).zip(self.mask_behind(&y)) {
                Some((x, y)) => {
                    let mask = self.bitwise(op, &x, &y);
                    self.number(&mask)
                }
                None => self.bitwise(op, x, &y),
            },
            Op::Compare(condition) => {
                let mask = match self.mask_behind(x).zip(self.mask_behind(&y)) {
                    Some((x, y)) if condition == Condition::NotEqual => self.zip(Op::VXor, &x, &y),
                    Some((x, y)) if condition == Condition::Equal => {
                        let differs = self.zip(Op::VXor, &x, &y);
                        self.map(Op::VNot, &differs)
                    }
                    _ => self.compare(condition, x, &y),
                };
                self.number(&mask)
            }
            Op::Shl => self.shift_words(None, x, &operands[1], false)?,
            Op::Shr(sign) => self.shift_words(Some(sign), x, &operands[1], false)?,
            Op::Rotl | Op::Rotr => {
                let left = self.shift_words(None, x, &operands[1], op == Op::Rotr)?;
                let right = self.shift_words(Some(Unsigned), x, &operands[1], op == Op::Rotl)?;
                self.zip(Op::VOr, &left, &right)
            }
            Op::ExtendLow(width) => self.extend_low(x, width.bits()),
            Op::ByteSwap => {
                let picks = u128::from_le_bytes(std::array::from_fn(|byte| byte as u8 ^ 3));
                let op = Op::VShuffle(self.b.intern_vector(picks));
                self.zip(op, x, x)
            }
            Op::Popcnt => self.count_ones(x),
            Op::Ctz => {
                let below = self.with(Op::VSub(I32), x, 1);
                let zeros = self.zip(Op::VAndNot, &below, x);
                self.count_ones(&zeros)
            }
            Op::Clz => {
                let smeared = [1, 2, 4, 8, 16].into_iter().fold(Parts::from(x), |x, count| {
                    let shifted = self.shift(Op::VShr(I32, Unsigned), &x, count);
                    self.zip(Op::VOr, &x, &shifted)
                });
                let zeros = self.map(Op::VNot, &smeared);
                self.count_ones(&zeros)
            }
            _ => return None,
        })
    }

    pub(super) fn bitwise(&mut self, op: Op, x: &[Value], y: &[Value]) -> Parts {
        let op = match op {
            Op::And => Op::VAnd,
            Op::Or => Op::VOr,
            _ => Op::VXor,
        };
        self.zip(op, x, y)
    }

    pub(super) fn extend_low(&mut self, x: &[Value], bits: u32) -> Parts {
        let raised = self.shift(Op::VShl(I32), x, 32 - bits);
        self.shift(Op::VShr(I32, Signed), &raised, 32 - bits)
    }

    /// To the right with this sign, or else to the left; by the count, or by its negation.
    fn shift_words(
        &mut self,
        right: Option<Sign>,
        x: &[Value],
        count: &Item,
        negates: bool,
    ) -> Option<Parts> {
        if let Some(count) = count.scalar() {
            let (mut count, zero) = (convert_bits(&mut self.b, count, Type::I32), self.b.i32(0));
            if negates {
                count = self.b.emit(Op::Sub, &[zero, count]);
            }
            return Some(self.by(right.map_or(Op::VShl(I32), |sign| Op::VShr(I32, sign)), x, count));
        }
        self.is_wide().then(|| {
            let mut counts = Parts::from(&self.planes(count)[..self.count]);
            if negates {
                counts = self.map(Op::VNeg(I32), &counts);
            }
            let counts = self.with(Op::VAnd, &counts, 31);
            self.zip(right.map_or(Op::VShlEach, Op::VShrEach), x, &counts)
        })
    }

    /// Multiplies the even lanes and the odd ones in 64 bits.
    pub(super) fn multiply_high(&mut self, sign: Sign, x: &[Value], y: &[Value]) -> Parts {
        let low_words = self.pattern(0xffff_ffff_0000_0000_ffff_ffff);
        let even = [x, y].map(|factor| self.zip(Op::VAnd, factor, &low_words));
        let odd = [x, y].map(|factor| self.shift(Op::VShr(I64, Unsigned), factor, 32));
        let [even, odd] = [even, odd].map(|[x, y]| self.zip(Op::VMul(I64), &x, &y));
        let even = self.shift(Op::VShr(I64, Unsigned), &even, 32);
        let mut high = self.shuffle(&even, &odd, [0, 5, 2, 7]);
        // As an unsigned number, a negative factor is too large by 2^32.
        for (factor, other) in [(x, y), (y, x)].into_iter().filter(|_| sign == Signed) {
            let is_negative = self.shift(Op::VShr(I32, Signed), factor, 31);
            let excess = self.zip(Op::VAnd, &is_negative, other);
            high = self.zip(Op::VSub(I32), &high, &excess);
        }
        high
    }

    /// Adds neighbouring fields, which double in width, and sums the bytes with a product.
    fn count_ones(&mut self, x: &[Value]) -> Parts {
        let fields = [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f)];
        let bytes = fields.into_iter().fold(Parts::from(x), |x, (width, mask)| {
            let upper = self.shift(Op::VShr(I32, Unsigned), &x, width);
            let (lower, upper) = (self.with(Op::VAnd, &x, mask), self.with(Op::VAnd, &upper, mask));
            self.zip(Op::VAdd(I32), &lower, &upper)
        });
        let sums = self.with(Op::VMul(I32), &bytes, 0x0101_0101);
        self.shift(Op::VShr(I32, Unsigned), &sums, 24)
    }
}
