//! Floats, alone and in lanes, and conversions to and from them.
//!
//! A scalar is the lowest lane of its register, and the other lanes hold anything.

use super::sse::{signs, splat};
use super::{Input, Selector};
use crate::x64::Feature;
use crate::x64::encode::{Alu, Condition, Fused, LaneShift, Shift, Size, Sse};
use crate::x64::instruction::{Derived, InPlace, Instruction, Probe, Test};
use crate::x64::moves::size_of;
use seaglass_ir::{FloatCondition, Lanes, Op, Rounding, Sign, Type, Value};

/// An instruction in its four forms: on `F32` lanes, on `F64` lanes, on an `F32`, and on an `F64`.
pub(super) type Forms = [Sse; 4];

pub(super) const ADD: Forms = [Sse::Addps, Sse::Addpd, Sse::Addss, Sse::Addsd];
pub(super) const SUBTRACT: Forms = [Sse::Subps, Sse::Subpd, Sse::Subss, Sse::Subsd];
pub(super) const MULTIPLY: Forms = [Sse::Mulps, Sse::Mulpd, Sse::Mulss, Sse::Mulsd];
pub(super) const DIVIDE: Forms = [Sse::Divps, Sse::Divpd, Sse::Divss, Sse::Divsd];
/// These two give their second operand unless the first is strictly less, or greater.
pub(super) const MINIMUM: Forms = [Sse::Minps, Sse::Minpd, Sse::Minss, Sse::Minsd];
pub(super) const MAXIMUM: Forms = [Sse::Maxps, Sse::Maxpd, Sse::Maxss, Sse::Maxsd];
pub(super) const ROOT: Forms = [Sse::Sqrtps, Sse::Sqrtpd, Sse::Sqrtss, Sse::Sqrtsd];
pub(super) const ROUND: Forms = [Sse::Roundps, Sse::Roundpd, Sse::Roundss, Sse::Roundsd];
const COMPARE: Forms = [Sse::Cmpps, Sse::Cmppd, Sse::Cmpss, Sse::Cmpsd];

/// The predicates of [`COMPARE`].
const EQUAL: u8 = 0;
const LESS: u8 = 1;
const LESS_OR_EQUAL: u8 = 2;
const UNORDERED: u8 = 3;
const NOT_EQUAL: u8 = 4;

const TWO_TO_31: f64 = (1u64 << 31) as f64;
const TWO_TO_32: f64 = (1u64 << 32) as f64;
const TWO_TO_52: f64 = (1u64 << 52) as f64;
const TWO_TO_63: f64 = (1u64 << 63) as f64;

pub(super) fn form(forms: Forms, lanes: Lanes, is_scalar: bool) -> Sse {
    forms[usize::from(lanes == Lanes::F64) + 2 * usize::from(is_scalar)]
}

pub(super) fn lanes_of(ty: Type) -> Lanes {
    if ty == Type::F32 { Lanes::F32 } else { Lanes::F64 }
}

fn scalar(forms: Forms, ty: Type) -> Sse {
    form(forms, lanes_of(ty), true)
}

/// The immediate of [`ROUND`]. Its bit 3 keeps an inexact result from being flagged.
pub(super) fn rounding_mode(rounding: Rounding) -> u8 {
    8 + match rounding {
        Rounding::Nearest => 0,
        Rounding::Down => 1,
        Rounding::Up => 2,
        Rounding::TowardZero => 3,
    }
}

fn bits_of(lanes: Lanes, number: f64) -> u64 {
    if lanes == Lanes::F32 { (number as f32).to_bits().into() } else { number.to_bits() }
}

fn number(ty: Type, number: f64) -> Input {
    Input::Constant(bits_of(lanes_of(ty), number).into(), ty)
}

fn numbers(lanes: Lanes, number: f64) -> u128 {
    splat(lanes, bits_of(lanes, number))
}

fn truncation(from: Type, to: Type) -> Sse {
    match (from, to) {
        (Type::F32, Type::I32) => Sse::Cvttss2si,
        (Type::F32, _) => Sse::Cvttss2siWide,
        (_, Type::I32) => Sse::Cvttsd2si,
        _ => Sse::Cvttsd2siWide,
    }
}

/// Scalars.
impl Selector<'_> {
    pub(super) fn float(&mut self, op: Op, ty: Type, a: Value, b: Value) -> Input {
        let (lanes, sign) = (lanes_of(ty), signs(lanes_of(ty)));
        match op {
            Op::FAdd => self.apply(scalar(ADD, ty), a, b),
            Op::FSub => self.apply(scalar(SUBTRACT, ty), a, b),
            Op::FMul => self.apply(scalar(MULTIPLY, ty), a, b),
            Op::FDiv => self.apply(scalar(DIVIDE, ty), a, b),
            Op::FMin | Op::FMax => self.extreme(lanes, true, op == Op::FMax, a, b),
            Op::FNeg => self.binary(Sse::Xorps, a, sign),
            Op::FAbs => self.binary(Sse::Andps, a, !sign),
            Op::FCopySign => {
                let (magnitude, sign) = (self.binary(Sse::Andps, a, !sign), self.binary(Sse::Andps, b, sign));
                self.binary(Sse::Orps, magnitude, sign)
            }
            // With the operand as the first source too, nothing waits for the result's old content.
            Op::FRound(rounding) => self.binary_with(scalar(ROUND, ty), a, a, rounding_mode(rounding)),
            _ => self.binary(scalar(ROOT, ty), a, a),
        }
    }

    pub(super) fn resize_float(&mut self, ty: Type, a: Value) -> Input {
        self.binary(if ty == Type::F64 { Sse::Cvtss2sd } else { Sse::Cvtsd2ss }, a, a)
    }

    pub(super) fn bitcast(&mut self, ty: Type, a: Value) -> Input {
        match ty {
            _ if ty == self.graph.ty(a) => a.into(),
            Type::F32 => self.apply_unary(Sse::MovdIn, a, None),
            Type::F64 => self.apply_unary(Sse::MovqIn, a, None),
            Type::I32 => self.extract(Sse::MovdOut, a, None),
            _ => self.extract(Sse::MovqOut, a, None),
        }
    }

    /// A selection between floats by a comparison of floats, without a branch.
    pub(super) fn choose_float(
        &mut self,
        ty: Type,
        condition: FloatCondition,
        compared: [Value; 2],
        choices: [Value; 2],
    ) -> Input {
        let ([a, b], [if_true, if_false]) = (compared, choices);
        match condition {
            FloatCondition::Less if choices == [a, b] => self.binary(scalar(MINIMUM, ty), a, b),
            FloatCondition::Less if choices == [b, a] => self.binary(scalar(MAXIMUM, ty), b, a),
            _ => {
                let mask = self.float_mask(lanes_of(ty), true, condition, a, b);
                self.blend(Some(lanes_of(ty)), if_true, if_false, mask)
            }
        }
    }

    pub(super) fn integer_to_float(&mut self, ty: Type, sign: Sign, a: Value) -> Input {
        let (narrow, wide) = match ty {
            Type::F32 => (Sse::Cvtsi2ss, Sse::Cvtsi2ssWide),
            _ => (Sse::Cvtsi2sd, Sse::Cvtsi2sdWide),
        };
        let is_narrow = self.graph.ty(a) == Type::I32;
        match sign {
            Sign::Signed => self.apply_unary(if is_narrow { narrow } else { wide }, a, None),
            Sign::Unsigned if is_narrow => self.unary(wide, a),
            Sign::Unsigned if ty == Type::F64 => {
                // Each half becomes the mantissa of a float that holds it exactly; only their sum rounds.
                let exponents = [TWO_TO_52, TWO_TO_52 * TWO_TO_32].map(|power| u128::from(power.to_bits()));
                let halves = self.apply_unary(Sse::MovqIn, a, None);
                let halves = self.binary(Sse::Punpckldq, halves, exponents[1] | exponents[0] >> 32);
                let halves = self.binary(Sse::Subpd, halves, exponents[1] << 64 | exponents[0]);
                let high = self.unary_with(Sse::Pshufd, halves, 0xEE);
                self.binary(Sse::Addsd, halves, high)
            }
            Sign::Unsigned => {
                // A large number is halved first. Its lowest bit stays, as it may decide the rounding.
                let half = self.in_place(InPlace::Shift(Shift::Shr, 1), Size::Qword, a);
                let odd = self.in_place(InPlace::Immediate(Alu::And, 1), Size::Dword, a);
                let half = self.arithmetic(Some(Alu::Or), Size::Qword, half, odd);
                let (small, half) = (self.unary(wide, a), self.unary(wide, half));
                let large = self.binary(Sse::Addss, half, half);
                let probe = Probe::CompareImmediate(Size::Qword, self.declare(a.into(), false), 0);
                self.choose_by(Test { probe, condition: Condition::Less }, ty, large, small)
            }
        }
    }

    pub(super) fn truncate(&mut self, ty: Type, sign: Sign, a: Value) -> Input {
        let from = self.graph.ty(a);
        match (sign, ty) {
            (Sign::Signed, _) => self.apply_unary(truncation(from, ty), a, None),
            (Sign::Unsigned, Type::I32) => {
                let wide = self.apply_unary(truncation(from, Type::I64), a, None);
                self.derive(Derived::ZeroExtend(Size::Dword), Size::Dword, wide)
            }
            (Sign::Unsigned, _) => self.truncate_unsigned(from, a.into()),
        }
    }

    /// From 2^63 on, the signed conversion gives just the top bit, and a second one gives the rest.
    fn truncate_unsigned(&mut self, from: Type, a: Input) -> Input {
        let excess = self.binary(scalar(SUBTRACT, from), a, number(from, TWO_TO_63));
        let (low, rest) =
            (self.unary(truncation(from, Type::I64), a), self.unary(truncation(from, Type::I64), excess));
        let is_large = self.in_place(InPlace::Shift(Shift::Sar, 63), Size::Qword, low);
        let rest = self.arithmetic(Some(Alu::And), Size::Qword, rest, is_large);
        self.arithmetic(Some(Alu::Or), Size::Qword, low, rest)
    }

    pub(super) fn saturate(&mut self, ty: Type, sign: Sign, a: Value) -> Input {
        let from = self.graph.ty(a);
        if sign == Sign::Signed {
            let source = self.read(a);
            let (value, result) = self.integer_result(size_of(ty), &[]);
            self.push(Instruction::Saturate { op: truncation(from, ty), result, source });
            return value;
        }
        let positive = self.binary(scalar(MAXIMUM, from), a, number(from, 0.0));
        if ty == Type::I32 {
            let wide =
                if from == Type::F32 { self.binary(Sse::Cvtss2sd, positive, positive) } else { positive };
            let clamped = self.binary(Sse::Minsd, wide, number(Type::F64, u32::MAX.into()));
            return self.unary(Sse::Cvttsd2siWide, clamped);
        }
        let (exact, most) = (self.truncate_unsigned(from, positive), self.constant(ty, u64::MAX.into()));
        let compare = if from == Type::F32 { Sse::Ucomiss } else { Sse::Ucomisd };
        let probe = Probe::Sse(
            compare,
            self.read_input(positive),
            self.declare(number(from, 2.0 * TWO_TO_63), false),
        );
        self.choose_by(Test { probe, condition: Condition::AboveOrEqual }, ty, Input::Virtual(most), exact)
    }
}

/// Lanes, and what scalars share with them.
impl Selector<'_> {
    /// All ones where the condition holds.
    pub(super) fn float_mask(
        &mut self,
        lanes: Lanes,
        is_scalar: bool,
        condition: FloatCondition,
        a: Value,
        b: Value,
    ) -> Input {
        let predicate = match condition {
            FloatCondition::Equal => EQUAL,
            FloatCondition::NotEqual => NOT_EQUAL,
            FloatCondition::Less => LESS,
            FloatCondition::LessOrEqual => LESS_OR_EQUAL,
        };
        self.binary_with(form(COMPARE, lanes, is_scalar), a, b, predicate)
    }

    /// The machine's result depends on the order of the operands just for zeros and NaNs. So both orders
    /// are combined, which settles the sign of a zero, and where there is a NaN the canonical one is made.
    pub(super) fn extreme(
        &mut self,
        lanes: Lanes,
        is_scalar: bool,
        is_maximum: bool,
        a: Value,
        b: Value,
    ) -> Input {
        let (forms, combine) = if is_maximum { (MAXIMUM, Sse::Andps) } else { (MINIMUM, Sse::Orps) };
        let op = form(forms, lanes, is_scalar);
        let (one, other) = (self.binary(op, a, b), self.binary(op, b, a));
        let is_nan = self.binary_with(form(COMPARE, lanes, is_scalar), a, b, UNORDERED);
        let result = self.binary(combine, one, other);
        let result = self.binary(Sse::Orps, result, is_nan);
        let payload = match lanes {
            Lanes::F32 => self.shift_lanes(LaneShift::Psrld, is_nan, 10),
            _ => self.shift_lanes(LaneShift::Psrlq, is_nan, 13),
        };
        self.binary(Sse::Andnps, payload, result)
    }

    pub(super) fn multiply_add(&mut self, lanes: Lanes, a: Value, b: Value, addend: Value) -> Input {
        if !self.has(Feature::Fma) {
            let product = self.apply(form(MULTIPLY, lanes, false), a, b);
            return self.binary(form(ADD, lanes, false), product, addend);
        }
        let negated = self.covered(a, Op::VNeg(lanes)).map(|[positive, _]| positive);
        let op = match (lanes, negated) {
            (Lanes::F32, None) => Fused::Vfmadd231ps,
            (Lanes::F32, Some(_)) => Fused::Vfnmadd231ps,
            (_, None) => Fused::Vfmadd231pd,
            (_, Some(_)) => Fused::Vfnmadd231pd,
        };
        let (a, b) = self.ordered(negated.unwrap_or(a), b);
        let b = self.whole(b);
        self.fused(op, a, b, addend)
    }

    pub(super) fn lanes_to_float(&mut self, lanes: Lanes, sign: Sign, a: Value) -> Input {
        match (lanes, sign) {
            (Lanes::F32, Sign::Signed) => self.apply_unary(Sse::Cvtdq2ps, a, None),
            (Lanes::F32, Sign::Unsigned) => {
                // Both halves convert exactly, so only their sum rounds.
                let low = self.binary(Sse::Pand, a, splat(Lanes::I32, 0xFFFF));
                let high = self.shift_lanes(LaneShift::Psrld, a, 16);
                let (low, high) = (self.unary(Sse::Cvtdq2ps, low), self.unary(Sse::Cvtdq2ps, high));
                let high = self.binary(Sse::Mulps, high, numbers(lanes, 65536.0));
                self.binary(Sse::Addps, high, low)
            }
            (_, Sign::Signed) => {
                let a = self.low_lanes(a);
                self.unary(Sse::Cvtdq2pd, a)
            }
            (_, Sign::Unsigned) => {
                let biased = self.binary(Sse::Unpcklps, a, splat(Lanes::I32, TWO_TO_52.to_bits() >> 32));
                self.binary(Sse::Subpd, biased, numbers(lanes, TWO_TO_52))
            }
        }
    }

    /// The machine gives the least integer for a NaN and for whatever is out of range.
    pub(super) fn lanes_to_integer(&mut self, lanes: Lanes, sign: Sign, a: Value) -> Input {
        let known = match sign {
            Sign::Signed => {
                let is_number = self.binary_with(form(COMPARE, lanes, false), a, a, EQUAL);
                self.binary(Sse::Andps, is_number, a)
            }
            Sign::Unsigned => self.binary(form(MAXIMUM, lanes, false), a, 0),
        };
        match (lanes, sign) {
            (Lanes::F32, Sign::Signed) => {
                let is_large = self.binary_with(Sse::Cmpps, numbers(lanes, TWO_TO_31), known, LESS_OR_EQUAL);
                let result = self.unary(Sse::Cvttps2dq, known);
                self.binary(Sse::Pxor, result, is_large)
            }
            (Lanes::F32, Sign::Unsigned) => {
                let is_huge = self.binary_with(Sse::Cmpps, numbers(lanes, TWO_TO_32), known, LESS_OR_EQUAL);
                let low = self.unary(Sse::Cvttps2dq, known);
                let excess = self.binary(Sse::Subps, known, numbers(lanes, TWO_TO_31));
                let (rest, is_large) =
                    (self.unary(Sse::Cvttps2dq, excess), self.shift_lanes(LaneShift::Psrad, low, 31));
                let rest = self.binary(Sse::Pand, rest, is_large);
                let result = self.binary(Sse::Por, low, is_huge);
                self.binary(Sse::Por, result, rest)
            }
            (_, Sign::Signed) => {
                let clamped = self.binary(Sse::Minpd, known, numbers(lanes, i32::MAX.into()));
                self.unary(Sse::Cvttpd2dq, clamped)
            }
            (_, Sign::Unsigned) => {
                let clamped = self.binary(Sse::Minpd, known, numbers(lanes, u32::MAX.into()));
                let whole = self.unary_with(Sse::Roundpd, clamped, rounding_mode(Rounding::TowardZero));
                let biased = self.binary(Sse::Addpd, whole, numbers(lanes, TWO_TO_52));
                self.binary_with(Sse::Shufps, biased, 0, 0x88)
            }
        }
    }
}
