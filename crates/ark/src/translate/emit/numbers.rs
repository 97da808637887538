//! Tagged values and numbers: tests, boxing, and JavaScript's conversions.

use super::Emitter;
use crate::layout::Tagged;
use crate::translate::glue;
use seaglass_ir::Condition::{Above, Below, Greater, GreaterOrEqual, NotEqual};
use seaglass_ir::Sign::{Signed, Unsigned};
use seaglass_ir::{FloatCondition, Odds, Op, Rounding, Type, Value};

const TWO_TO_32: f64 = 4_294_967_296.0;

impl Emitter<'_> {
    /// A number, an odd constant or a pinned cell.
    pub fn tagged(&self, value: Tagged) -> Value {
        self.b().constant(Type::Tagged, value.0)
    }

    pub fn undefined(&self) -> Value {
        self.tagged(Tagged::UNDEFINED)
    }

    pub fn bits(&self, value: Value) -> Value {
        self.convert(Op::Bitcast, Type::I64, value)
    }

    fn with_bits(&self, bits: Value) -> Value {
        self.convert(Op::Bitcast, Type::Tagged, bits)
    }

    pub fn upper_half(&self, bits: Value) -> Value {
        self.op(Op::Wrap, &[self.with(Op::Shr(Unsigned), bits, 32u32)])
    }

    pub fn is_int(&self, value: Value) -> Value {
        self.is(self.upper_half(self.bits(value)), 1u32)
    }

    pub fn is_double(&self, value: Value) -> Value {
        self.test(self.upper_half(self.bits(value)), Above, 1u32)
    }

    pub fn is_number(&self, value: Value) -> Value {
        self.test(self.upper_half(self.bits(value)), NotEqual, 0u32)
    }

    /// A hole passes too, and traps when its class is read. Only broken bytecode lets one get that far.
    pub fn is_cell(&self, value: Value) -> Value {
        self.test(self.with(Op::Rotr, self.bits(value), 1u32), Below, i32::MAX as u32)
    }

    pub fn is_exactly(&self, value: Value, constant: Tagged) -> Value {
        self.equal(value, self.tagged(constant))
    }

    pub fn is_nullish(&self, value: Value) -> Value {
        self.is(self.with(Op::Or, self.bits(value), 2u32), Tagged::NULL.0)
    }

    pub fn is_boolean(&self, value: Value) -> Value {
        self.is(self.with(Op::Or, self.bits(value), 2u32), Tagged::TRUE.0)
    }

    pub fn unbox_int(&self, value: Value) -> Value {
        self.op(Op::Wrap, &[self.bits(value)])
    }

    pub fn unbox_double(&self, value: Value) -> Value {
        self.convert(Op::Bitcast, Type::F64, self.with(Op::Sub, self.bits(value), Tagged::DOUBLE_OFFSET))
    }

    /// A number in either form. It has no branch, so it can be merged with its like and leave a loop.
    pub fn unbox_number(&self, value: Value) -> Value {
        let of_int = self.bits(self.to_double(self.unbox_int(value)));
        let of_double = self.with(Op::Sub, self.bits(value), Tagged::DOUBLE_OFFSET);
        self.convert(Op::Bitcast, Type::F64, self.select(self.is_int(value), of_int, of_double))
    }

    /// The number that undefined, null or a boolean stands for.
    pub fn number_of_constant(&self, value: Value) -> Value {
        let one_or_zero = self.to_double(self.is_exactly(value, Tagged::TRUE));
        self.select(self.is_exactly(value, Tagged::UNDEFINED), self.f64(f64::NAN), one_or_zero)
    }

    pub fn box_int(&self, int: Value) -> Value {
        self.with_bits(self.with(Op::Or, self.op(Op::Extend(Unsigned), &[int]), Tagged::INT_TAG))
    }

    /// For a double that did not come from a typed array, nor from arithmetic on one that did.
    pub fn box_double(&self, double: Value) -> Value {
        self.with_bits(self.with(Op::Add, self.bits(double), Tagged::DOUBLE_OFFSET))
    }

    /// For any double: the bits of some NaNs would overflow into a reference.
    pub fn box_any_double(&self, double: Value) -> Value {
        let (bits, highest) = (self.bits(double), self.i64((-f64::NAN).to_bits()));
        let bits = self.select(self.compare(Above, bits, highest), highest, bits);
        self.with_bits(self.with(Op::Add, bits, Tagged::DOUBLE_OFFSET))
    }

    /// A 64-bit integer that a double holds exactly.
    pub fn box_wide(&self, wide: Value) -> Value {
        let int = self.bits(self.box_int(self.op(Op::Wrap, &[wide])));
        let double = self.bits(self.box_double(self.to_double(wide)));
        self.with_bits(self.select(self.fits_int(wide), int, double))
    }

    /// A condition that is zero or one.
    pub fn box_boolean(&self, truth: Value) -> Value {
        let twice = self.with(Op::Shl, truth, 1u32);
        self.with_bits(self.op(Op::Extend(Unsigned), &[self.with(Op::Add, twice, Tagged::FALSE.0)]))
    }

    pub fn widen(&self, int: Value) -> Value {
        self.op(Op::Extend(Signed), &[int])
    }

    pub fn fits_int(&self, wide: Value) -> Value {
        self.equal(self.widen(self.op(Op::Wrap, &[wide])), wide)
    }

    /// From a signed integer of either width.
    pub fn to_double(&self, integer: Value) -> Value {
        self.convert(Op::IntToFloat(Signed), Type::F64, integer)
    }

    pub fn compare_doubles(&self, condition: FloatCondition, left: Value, right: Value) -> Value {
        self.op(Op::FCompare(condition), &[left, right])
    }

    /// The integer of a type that a double is, and whether it is one. Negative zero is not.
    pub fn exact_integer(&self, double: Value, ty: Type) -> (Value, Value) {
        let integer = self.convert(Op::FloatToInt(Signed), ty, double);
        (integer, self.equal(self.bits(self.to_double(integer)), self.bits(double)))
    }

    /// The specification's `ToInt32`.
    pub fn truncate(&self, double: Value) -> Value {
        let is_small =
            self.compare_doubles(FloatCondition::Less, self.op(Op::FAbs, &[double]), self.f64(9e18));
        let wide =
            self.unless(self.not(is_small), self.convert(Op::FloatToInt(Signed), Type::I64, double), || {
                // Every step is exact. An infinity becomes a NaN, and that becomes zero.
                let turns = self.op(Op::FMul, &[double, self.f64(1.0 / TWO_TO_32)]);
                let whole = self.op(
                    Op::FMul,
                    &[self.op(Op::FRound(Rounding::TowardZero), &[turns]), self.f64(TWO_TO_32)],
                );
                self.convert(Op::FloatToIntSaturating(Signed), Type::I64, self.op(Op::FSub, &[double, whole]))
            });
        self.op(Op::Wrap, &[wide])
    }

    /// Whether `%` on these integers is that of the machine.
    pub fn is_plain_remainder(&self, left: Value, right: Value) -> Value {
        self.and(self.test(left, GreaterOrEqual, 0u32), self.test(right, Greater, 0u32))
    }

    pub fn remainder(&self, left: Value, right: Value) -> Value {
        let done = self.block(&[Type::F64]);
        let (dividend, is_whole) = self.exact_integer(left, Type::I64);
        let (divisor, is_also_whole) = self.exact_integer(right, Type::I64);
        // A conversion that saturates makes 2^63 look exact.
        let is_small = self.test(self.or(dividend, divisor), Below, 1u64 << 62);
        let is_plain = self.and(is_small, self.test(divisor, Greater, 0u32));
        self.when(self.and(self.and(is_whole, is_also_whole), is_plain), Odds::UNKNOWN, || {
            self.jump(done, &[self.to_double(self.op(Op::Rem(Unsigned), &[dividend, divisor]))]);
        });
        self.jump(done, &[self.mathematics(glue::remainder as *const (), &[left, right])]);
        self.bind(done)[0]
    }

    pub fn power(&self, base: Value, exponent: Value) -> Value {
        match self.constant_of(exponent).map(f64::from_bits) {
            Some(2.0) => self.op(Op::FMul, &[base, base]),
            _ => self.mathematics(glue::power as *const (), &[base, exponent]),
        }
    }

    /// Calls a function of the host from the bits of doubles to those of a double.
    pub fn mathematics(&self, function: *const (), doubles: &[Value]) -> Value {
        let operands: super::Operands = doubles.iter().map(|&double| self.bits(double)).collect();
        self.convert(Op::Bitcast, Type::F64, self.call_aside(function, &operands, Type::I64))
    }

    pub fn is_double_true(&self, double: Value) -> Value {
        self.compare_doubles(FloatCondition::Less, self.f64(0.0), self.op(Op::FAbs, &[double]))
    }
}
