//! Values that emit nodes when they are computed with, so that an expansion reads as its formula.

use seaglass_ir::{Builder, Condition, FloatCondition, Op, Rounding, Sign, Type, Value};
use std::cell::{RefCell, RefMut};

/// A builder that many terms share.
#[derive(Clone, Copy)]
pub struct Emitter<'a>(pub &'a RefCell<Builder>);

impl<'a> Emitter<'a> {
    /// No term may be computed with while this is held.
    pub fn builder(self) -> RefMut<'a, Builder> {
        self.0.borrow_mut()
    }

    pub fn term(self, value: Value) -> Term<'a> {
        Term { emitter: self, value }
    }

    pub fn constant(self, ty: Type, bits: u64) -> Term<'a> {
        self.term(self.builder().constant(ty, bits))
    }

    pub fn i32(self, bits: u32) -> Term<'a> {
        self.constant(Type::I32, bits.into())
    }

    pub fn emit(self, op: Op, ty: Type, operands: &[Term]) -> Term<'a> {
        let values: [Value; 3] =
            std::array::from_fn(|index| operands.get(index).map_or(Value::NONE, |term| term.value));
        self.term(self.builder().emit_as(op, ty, &values[..operands.len()]))
    }
}

#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub emitter: Emitter<'a>,
    pub value: Value,
}

/// A term, or a number that takes the type of the term beside it.
pub trait Beside<'a> {
    fn beside(self, other: Term<'a>) -> Term<'a>;
}

impl<'a> Beside<'a> for Term<'a> {
    fn beside(self, _: Term<'a>) -> Term<'a> {
        self
    }
}

impl<'a> Beside<'a> for f64 {
    fn beside(self, other: Term<'a>) -> Term<'a> {
        let bits = if other.ty() == Type::F32 { (self as f32).to_bits().into() } else { self.to_bits() };
        other.emitter.constant(other.ty(), bits)
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl<'a> Beside<'a> for $integer {
            fn beside(self, other: Term<'a>) -> Term<'a> {
                other.emitter.constant(other.ty(), i128::from(self) as u64)
            }
        }
    )*};
}
integers!(i32, u32, u64);

macro_rules! operators {
    ($($trait:ident::$method:ident = $integer:expr $(, $float:expr)?;)*) => {$(
        impl<'a, T: Beside<'a>> std::ops::$trait<T> for Term<'a> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                $(if self.ty().is_float() {
                    return self.binary($float, other);
                })?
                self.binary($integer, other)
            }
        }
    )*};
}

// Without a sign, integers count as unsigned.
operators! {
    Add::add = Op::Add, Op::FAdd;
    Sub::sub = Op::Sub, Op::FSub;
    Mul::mul = Op::Mul, Op::FMul;
    Div::div = Op::Div(Sign::Unsigned), Op::FDiv;
    BitAnd::bitand = Op::And;
    BitOr::bitor = Op::Or;
    BitXor::bitxor = Op::Xor;
    Shl::shl = Op::Shl;
    Shr::shr = Op::Shr(Sign::Unsigned);
}

impl std::ops::Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.ty().is_float() { self.unary(Op::FNeg) } else { self.like(0) - self }
    }
}

impl std::ops::Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}

impl<'a> Term<'a> {
    pub fn ty(self) -> Type {
        self.emitter.builder().ty(self.value)
    }

    /// A constant of this term's type.
    pub fn like(self, number: impl Beside<'a>) -> Self {
        number.beside(self)
    }

    pub fn convert(self, op: Op, ty: Type) -> Self {
        self.emitter.emit(op, ty, &[self])
    }

    pub fn unary(self, op: Op) -> Self {
        self.convert(op, self.ty())
    }

    pub fn binary(self, op: Op, other: impl Beside<'a>) -> Self {
        self.emitter.emit(op, self.ty(), &[self, self.like(other)])
    }

    /// The same bits as a type of the same size.
    pub fn cast(self, ty: Type) -> Self {
        if self.ty() == ty { self } else { self.convert(Op::Bitcast, ty) }
    }

    pub fn bits(self) -> Self {
        self.cast(if self.ty().bytes() == 4 { Type::I32 } else { Type::I64 })
    }

    pub fn float(self) -> Self {
        self.cast(if self.ty().bytes() == 4 { Type::F32 } else { Type::F64 })
    }

    /// An integer in another width, or a float in another precision.
    pub fn resize(self, ty: Type) -> Self {
        self.extend(ty, Sign::Unsigned)
    }

    pub fn extend(self, ty: Type, sign: Sign) -> Self {
        match ty {
            _ if self.ty() == ty => self,
            Type::I32 => self.convert(Op::Wrap, ty),
            Type::I64 => self.convert(Op::Extend(sign), ty),
            _ => self.convert(Op::FloatToFloat, ty),
        }
    }

    /// Extends the lowest `bits` over the rest.
    pub fn low(self, bits: u32, sign: Sign) -> Self {
        let rest = self.ty().bits() - bits;
        match sign {
            _ if rest == 0 => self,
            Sign::Unsigned => self & ((1u64 << bits) - 1),
            Sign::Signed => (self << rest).binary(Op::Shr(sign), rest),
        }
    }

    fn compare(self, integer: Condition, float: FloatCondition, other: impl Beside<'a>) -> Self {
        let op = if self.ty().is_float() { Op::FCompare(float) } else { Op::Compare(integer) };
        self.emitter.emit(op, Type::I32, &[self, self.like(other)])
    }

    pub fn equals(self, other: impl Beside<'a>) -> Self {
        self.compare(Condition::Equal, FloatCondition::Equal, other)
    }

    /// True for a NaN.
    pub fn differs(self, other: impl Beside<'a>) -> Self {
        self.compare(Condition::NotEqual, FloatCondition::NotEqual, other)
    }

    /// Integers count as signed here and in the next two.
    pub fn less(self, other: impl Beside<'a>) -> Self {
        self.less_as(Sign::Signed, other)
    }

    pub fn at_most(self, other: impl Beside<'a>) -> Self {
        self.compare(Condition::LessOrEqual, FloatCondition::LessOrEqual, other)
    }

    pub fn greater(self, other: impl Beside<'a>) -> Self {
        self.like(other).less(self)
    }

    pub fn less_as(self, sign: Sign, other: impl Beside<'a>) -> Self {
        let condition = if sign == Sign::Signed { Condition::Less } else { Condition::Below };
        self.compare(condition, FloatCondition::Less, other)
    }

    pub fn below(self, other: impl Beside<'a>) -> Self {
        self.less_as(Sign::Unsigned, other)
    }

    /// This term, but `other` if the condition is true.
    pub fn unless(self, condition: Self, other: impl Beside<'a>) -> Self {
        self.emitter.emit(Op::Select, self.ty(), &[self.like(other), self, condition])
    }

    /// Keeps this term if it is a NaN, like the next.
    pub fn min(self, sign: Sign, other: impl Beside<'a>) -> Self {
        let other = self.like(other);
        self.unless(other.less_as(sign, self), other)
    }

    pub fn max(self, sign: Sign, other: impl Beside<'a>) -> Self {
        let other = self.like(other);
        self.unless(self.less_as(sign, other), other)
    }

    pub fn clamp(self, least: impl Beside<'a>, most: impl Beside<'a>) -> Self {
        self.max(Sign::Signed, least).min(Sign::Signed, most)
    }

    pub fn abs(self) -> Self {
        if self.ty().is_float() { self.unary(Op::FAbs) } else { self.unless(self.less(0), -self) }
    }

    pub fn round(self, rounding: Rounding) -> Self {
        self.unary(Op::FRound(rounding))
    }

    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        self.emitter.emit(Op::FMulAdd, self.ty(), &[self, factor, addend])
    }

    pub fn is_nan(self) -> Self {
        self.differs(self)
    }

    pub fn is_finite(self) -> Self {
        self.abs().less(f64::INFINITY)
    }

    pub fn has_sign(self) -> Self {
        self.bits().less(0)
    }
}
