//! Expressions of numbers and vectors.

use super::{Focus, Program, name};
use crate::case::Oracle;
use seaglass_ir::Type::{self, F32, F64, I32, I64, V128};

const INTEGER_BINARY: &str = "add add add sub sub mul and and or xor shl shl shr_s shr_u shr_u rotl rotr";
const INTEGER_COMPARE: &str = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const FLOAT_COMPARE: &str = "eq ne lt gt le ge";
const FLOAT_UNARY: &str = "abs neg sqrt ceil floor trunc nearest";
const VECTOR_UNARY: &str = "v128.not i8x16.abs i8x16.neg i8x16.popcnt i16x8.abs i16x8.neg i32x4.abs i32x4.neg
    i64x2.abs i64x2.neg i16x8.extend_low_i8x16_s i16x8.extend_high_i8x16_u i32x4.extend_high_i16x8_s
    i64x2.extend_low_i32x4_u i64x2.extend_high_i32x4_s i16x8.extadd_pairwise_i8x16_s i32x4.extadd_pairwise_i16x8_u
    i32x4.trunc_sat_f32x4_s i32x4.trunc_sat_f32x4_u i32x4.trunc_sat_f64x2_s_zero i32x4.trunc_sat_f64x2_u_zero
    f32x4.convert_i32x4_s f32x4.convert_i32x4_u f64x2.convert_low_i32x4_u f32x4.neg f64x2.abs";
const VECTOR_BINARY: &str = "v128.and v128.or v128.xor v128.andnot i8x16.add i8x16.sub_sat_s i8x16.min_u
    i8x16.avgr_u i8x16.swizzle i8x16.narrow_i16x8_s i8x16.lt_u i8x16.ge_s i16x8.mul i16x8.add_sat_u i16x8.max_s
    i16x8.q15mulr_sat_s i16x8.narrow_i32x4_u i16x8.extmul_high_i8x16_s i16x8.ne i32x4.add i32x4.sub i32x4.mul
    i32x4.dot_i16x8_s i32x4.le_u i32x4.extmul_low_i16x8_u i64x2.add i64x2.sub i64x2.mul i64x2.gt_s i64x2.le_s
    i64x2.extmul_high_i32x4_u f32x4.pmin f64x2.pmax f32x4.lt f32x4.ne f64x2.ge";
const SHAPES: [(&str, usize); 4] = [("i8x16", 16), ("i16x8", 8), ("i32x4", 4), ("i64x2", 2)];

/// The same value, but any NaN is one NaN.
pub fn canonical(ty: Type, value: &str) -> String {
    let t = name(ty);
    match ty {
        F32 | F64 => format!(
            "(select (local.tee ${t} {value}) ({t}.const nan) ({t}.eq (local.get ${t}) (local.get ${t})))"
        ),
        _ => value.into(),
    }
}

/// An `i64` that depends on all of a value, which is evaluated twice if it is a vector.
pub fn bits(ty: Type, value: &str) -> String {
    match ty {
        I32 => format!("(i64.extend_i32_u {value})"),
        F32 => format!("(i64.extend_i32_u (i32.reinterpret_f32 {}))", canonical(ty, value)),
        F64 => format!("(i64.reinterpret_f64 {})", canonical(ty, value)),
        V128 => format!("(i64.sub (i64x2.extract_lane 0 {value}) (i64x2.extract_lane 1 {value}))"),
        _ => value.into(),
    }
}

impl Program {
    pub(super) fn constant(&mut self, ty: Type) -> String {
        let bits = self.rng.value(ty);
        match ty {
            I32 | I64 => format!("({}.const {bits})", name(ty)),
            F32 => format!("(f32.const {:?})", f32::from_bits(bits as u32)).to_lowercase(),
            F64 => format!("(f64.const {:?})", f64::from_bits(bits as u64)).to_lowercase(),
            _ => format!("(v128.const i64x2 {} {})", bits as u64, bits >> 64),
        }
    }

    /// The name of a local.
    pub(super) fn local(&mut self, ty: Type) -> String {
        format!("${}_{}", name(ty), self.rng.below(self.locals))
    }

    pub(super) fn value(&mut self, ty: Type, depth: usize) -> String {
        let is_used = self.types.contains(&ty);
        if depth == 0 {
            return match self.rng.below(12) {
                0..3 => self.constant(ty),
                _ if !is_used => self.load_noise(ty),
                3 => format!("(global.get ${})", name(ty)),
                4 if ty == I32 && !self.loops.is_empty() => {
                    format!("(local.get $counter{})", self.rng.below(self.loops.len()))
                }
                _ => format!("(local.get {})", self.local(ty)),
            };
        }
        let depth = depth - 1;
        match self.rng.below(20) {
            0 => format!(
                "(select {} {} {})",
                self.operand(ty, depth),
                self.operand(ty, depth),
                self.condition(depth)
            ),
            1 => {
                let (condition, yes, no) =
                    (self.condition(depth), self.operand(ty, depth), self.operand(ty, depth));
                format!("(if (result {}) {condition} (then {yes}) (else {no}))", name(ty))
            }
            2 if is_used => format!("(local.tee {} {})", self.local(ty), self.value(ty, depth)),
            3 => self.load(ty, depth),
            4..10 if self.focus == Focus::Addresses => self.load(ty, depth),
            4..12 if self.focus == Focus::Objects => self.read_object(ty, depth),
            _ if ty == V128 => self.vector(depth),
            _ if ty == F32 || ty == F64 => self.float(ty, depth),
            _ => self.integer(ty, depth),
        }
    }

    /// A value of at most this depth.
    pub(super) fn operand(&mut self, ty: Type, depth: usize) -> String {
        let depth = if self.rng.one_in(3) { 0 } else { depth };
        self.value(ty, depth)
    }

    /// An `i32` that is zero fairly often.
    pub(super) fn condition(&mut self, depth: usize) -> String {
        let ty = self.any_type();
        let (t, left) = (name(ty), self.operand(ty, depth));
        match ty {
            V128 => {
                format!("({} {left})", self.word("v128.any_true i8x16.all_true i32x4.all_true i64x2.bitmask"))
            }
            F32 | F64 => format!("({t}.{} {left} {})", self.word(FLOAT_COMPARE), self.operand(ty, depth)),
            _ => match self.rng.below(8) {
                0 | 1 => {
                    format!("({t}.eqz ({t}.and {left} ({t}.const {})))", self.rng.pick(&[1, 2, 3, 128, -256]))
                }
                2 if depth > 0 => {
                    let operator = self.word("and or xor");
                    format!("(i32.{operator} {} (i32.eqz {}))", self.condition(depth - 1), self.condition(0))
                }
                _ => format!("({t}.{} {left} {})", self.word(INTEGER_COMPARE), self.operand(ty, depth)),
            },
        }
    }

    fn integer(&mut self, ty: Type, depth: usize) -> String {
        let t = name(ty);
        match self.rng.below(16) {
            0 => format!(
                "({t}.{} {})",
                self.word("clz ctz popcnt extend8_s extend16_s"),
                self.value(ty, depth)
            ),
            1 | 2 if ty == I32 => format!("(i32.wrap_i64 {})", self.value(I64, depth)),
            1 | 2 => format!("(i64.extend_i32_{} {})", self.word("s u"), self.value(I32, depth)),
            3 if ty == I32 => self.condition(depth),
            3 if self.oracle == Oracle::Wasmi => {
                let (operator, operands) =
                    self.rng.pick(&[("add128", 4), ("sub128", 4), ("mul_wide_s", 2), ("mul_wide_u", 2)]);
                let operands: String = (0..operands).map(|_| self.operand(I64, depth)).collect();
                format!("(i64.xor (i64.{operator} {operands}))")
            }
            4 => {
                let divisor = match self.rng.below(3) {
                    _ if self.risk() => self.operand(ty, depth),
                    0 => format!(
                        "({t}.const {})",
                        self.rng.pick(&[1, 2, 3, 7, 10, 16, 641, -2, -7, i32::MAX, i32::MIN])
                    ),
                    _ => {
                        format!("({t}.or ({t}.and {} ({t}.const -2)) ({t}.const 2))", self.operand(ty, depth))
                    }
                };
                format!(
                    "({t}.{} {} {divisor})",
                    self.word("div_s div_u rem_s rem_u"),
                    self.operand(ty, depth)
                )
            }
            5 | 6 => self.integer_from_other(ty, depth),
            _ => format!(
                "({t}.{} {} {})",
                self.word(INTEGER_BINARY),
                self.operand(ty, depth),
                self.operand(ty, depth)
            ),
        }
    }

    fn integer_from_other(&mut self, ty: Type, depth: usize) -> String {
        let from = self.any_type();
        let (t, f, value) = (name(ty), name(from), self.value(from, depth));
        match from {
            V128 if ty == I64 => format!("(i64x2.extract_lane {} {value})", self.rng.below(2)),
            V128 => {
                let operator = self.word("i8x16.extract_lane_s i16x8.extract_lane_u i32x4.extract_lane");
                format!("({operator} {} {value})", self.rng.below(4))
            }
            F32 | F64 if from.bits() == ty.bits() && self.rng.one_in(2) => {
                format!("({t}.reinterpret_{f} {})", canonical(from, &value))
            }
            F32 | F64 => {
                let kind = if self.risk() { "trunc" } else { "trunc_sat" };
                format!("({t}.{kind}_{f}_{} {value})", self.word("s u"))
            }
            _ if from == ty => format!("({t}.sub ({t}.const 0) {value})"),
            I32 => format!("(i64.extend32_s (i64.extend_i32_u {value}))"),
            _ => format!("(i32.wrap_i64 (i64.shr_u {value} (i64.const 32)))"),
        }
    }

    fn float(&mut self, ty: Type, depth: usize) -> String {
        let t = name(ty);
        match self.rng.below(12) {
            0 | 1 => format!("({t}.{} {})", self.word(FLOAT_UNARY), self.value(ty, depth)),
            2 | 3 => {
                let from = self.rng.pick(&[I32, I64]);
                format!("({t}.convert_{}_{} {})", name(from), self.word("s u"), self.value(from, depth))
            }
            4 if ty == F32 => format!("(f32.demote_f64 {})", self.value(F64, depth)),
            4 => format!("(f64.promote_f32 {})", self.value(F32, depth)),
            5 => format!(
                "({t}.copysign {} {})",
                self.operand(ty, depth),
                canonical(ty, &self.operand(ty, depth))
            ),
            6 if self.types.contains(&V128) => {
                let shape = if ty == F32 { "f32x4" } else { "f64x2" };
                format!("({shape}.extract_lane {} {})", self.rng.below(2), self.value(V128, depth))
            }
            _ => {
                let operator = self.word("add add sub mul mul div min max");
                format!("({t}.{operator} {} {})", self.operand(ty, depth), self.operand(ty, depth))
            }
        }
    }

    fn vector(&mut self, depth: usize) -> String {
        let (shape, lanes) = self.rng.pick(&SHAPES);
        let lane = if lanes == 2 { I64 } else { I32 };
        let first = self.operand(V128, depth);
        match self.rng.below(12) {
            0 | 1 => format!("({} {first})", self.word(VECTOR_UNARY)),
            2 => format!("({shape}.splat {})", self.value(lane, depth)),
            3 => format!(
                "({shape}.replace_lane {} {first} {})",
                self.rng.below(lanes),
                self.value(lane, depth)
            ),
            4 => format!("({shape}.{} {first} {})", self.word("shl shr_s shr_u"), self.operand(I32, depth)),
            5 => format!(
                "(v128.bitselect {first} {} {})",
                self.operand(V128, depth),
                self.operand(V128, depth)
            ),
            6 | 7 => format!("(i8x16.shuffle {} {first} {})", self.shuffle(lanes), self.operand(V128, depth)),
            8 => {
                let (shape, operator) = (self.word("f32x4 f64x2"), self.word("add sub mul div min max"));
                let result =
                    format!("(local.tee $v128 ({shape}.{operator} {first} {}))", self.operand(V128, depth));
                format!("(v128.and {result} ({shape}.eq (local.get $v128) (local.get $v128)))")
            }
            _ => format!("({} {first} {})", self.word(VECTOR_BINARY), self.operand(V128, depth)),
        }
    }

    /// Moves whole lanes, often in a pattern that one instruction has.
    fn shuffle(&mut self, lanes: usize) -> String {
        let (width, pattern, start) = (16 / lanes, self.rng.below(7), self.rng.below(lanes));
        let mut bytes = String::new();
        for lane in 0..lanes {
            let source = match pattern {
                0 => start + lane,
                1 => start % 2 * lanes / 2 + lane / 2 + lane % 2 * lanes,
                2 => lane * 2 + start % 2,
                3 => lane + self.rng.below(2) * lanes,
                4 => lane ^ start,
                5 => self.rng.below(lanes),
                _ => self.rng.below(2 * lanes),
            };
            bytes.extend((0..width).map(|byte| format!("{} ", source * width + byte)));
        }
        bytes
    }
}
