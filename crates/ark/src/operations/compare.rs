//! Equality, order and `instanceof`.

use super::convert::parse_bigint;
use crate::prelude::*;
use num_traits::FromPrimitive;
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

fn order_with_number(bigint: &num_bigint::BigInt, number: f64) -> Option<Ordering> {
    let Some(whole) = num_bigint::BigInt::from_f64(number.trunc()) else { return 0.0.partial_cmp(&number) };
    Some(bigint.cmp(&whole).then(0.0.partial_cmp(&number.fract())?))
}

impl Machine {
    #[inline]
    pub fn strict_equals(&self, left: Value, right: Value) -> bool {
        self.strict_equals_raw(self.raw(left), self.raw(right))
    }

    #[inline]
    pub fn strict_equals_raw(&self, left: Tagged, right: Tagged) -> bool {
        if left.is_number() {
            return left.as_number() == right.as_number();
        }
        let (Some(left), Some(right)) = (left.as_cell(), right.as_cell()) else { return left == right };
        let class = self.space.class_of(left);
        left == right
            || class == self.space.class_of(right)
                && (class == self.space.string_class && self.space.strings_equal(left, right)
                    || class == self.space.bigint_class && self.digits(left) == self.digits(right))
    }

    #[inline]
    pub fn same_value_zero(&self, left: Value, right: Value) -> bool {
        self.same_value_zero_raw(self.raw(left), self.raw(right))
    }

    #[inline]
    pub fn same_value_zero_raw(&self, left: Tagged, right: Tagged) -> bool {
        let is_nan = |value: Tagged| value.as_number().is_some_and(f64::is_nan);
        left == right || self.strict_equals_raw(left, right) || is_nan(left) && is_nan(right)
    }

    pub fn same_value(&self, left: Value, right: Value) -> bool {
        match (left.as_number(), right.as_number()) {
            (Some(left), Some(right)) => Tagged::double(left) == Tagged::double(right),
            _ => self.strict_equals(left, right),
        }
    }

    pub fn loose_equals(&mut self, left: Value, right: Value) -> Result<bool> {
        // That is how a `finally` asks whether there was an exception.
        if left.is_hole() || right.is_hole() {
            return Ok(left.is_hole() && right.is_hole());
        }
        if left.is_nullish() || right.is_nullish() {
            return Ok(left.is_nullish() && right.is_nullish());
        }
        if left.is_object() && right.is_object() {
            return Ok(self.same(left, right));
        }
        let (left, right) =
            (self.to_primitive(left, Hint::Default)?, self.to_primitive(right, Hint::Default)?);
        let is_incomparable = |value: Value| value.is_nullish() || value.as_symbol().is_some();
        if is_incomparable(left) || is_incomparable(right) || left.is_string() && right.is_string() {
            return Ok(self.strict_equals(left, right));
        }
        Ok(self.order(left, right)? == Some(Ordering::Equal))
    }

    /// Of two primitives.
    fn order(&mut self, left: Value, right: Value) -> Result<Option<Ordering>> {
        Ok(match (left.unpack(), right.unpack()) {
            (Unpacked::String(left), Unpacked::String(right)) => Some(self.text(left).cmp(&self.text(right))),
            (Unpacked::BigInt(left), Unpacked::BigInt(right)) => Some(self.order_bigints(left, right)),
            (Unpacked::BigInt(left), Unpacked::String(right)) => {
                parse_bigint(self.text(right)).map(|right| self.bigint(left).cmp(&right))
            }
            (Unpacked::BigInt(left), _) => order_with_number(&self.bigint(left), self.to_number(right)?),
            (_, Unpacked::BigInt(_)) => self.order(right, left)?.map(Ordering::reverse),
            _ => self.to_number(left)?.partial_cmp(&self.to_number(right)?),
        })
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Result<bool> {
        let (left, right) = (self.to_primitive(left, Hint::Number)?, self.to_primitive(right, Hint::Number)?);
        Ok(self.order(left, right)?.is_some_and(match comparison {
            Comparison::Less => Ordering::is_lt,
            Comparison::LessOrEqual => Ordering::is_le,
            Comparison::Greater => Ordering::is_gt,
            Comparison::GreaterOrEqual => Ordering::is_ge,
        }))
    }

    /// `key in target`.
    pub fn is_in(&mut self, key: Value, target: Value) -> Result<bool> {
        let Some(object) = target.as_object() else {
            let (key, target) = (self.describe(key), self.describe(target));
            return Err(
                self.type_error(format_args!("Cannot use 'in' operator to search for {key} in {target}"))
            );
        };
        let key = self.to_key(key)?;
        self.has(object, key)
    }

    pub fn instance_of(&mut self, value: Value, target: Value) -> Result<bool> {
        if !target.is_object() {
            return Err(self.type_error("Right-hand side of 'instanceof' is not an object"));
        }
        match self.get_method(target, self.symbols.has_instance)? {
            Some(method) if !self.same(method, Intrinsic::HasInstance.object()) => {
                self.call(method, target, &[value]).map(|answer| self.to_boolean(answer))
            }
            None if !self.is_callable(target) => {
                Err(self.type_error("Right-hand side of 'instanceof' is not callable"))
            }
            _ => self.ordinary_has_instance(target, value),
        }
    }

    pub(crate) fn ordinary_has_instance(&mut self, constructor: Value, value: Value) -> Result<bool> {
        let Some(constructor) = constructor.as_object().filter(|_| self.is_callable(constructor)) else {
            return Ok(false);
        };
        if let Some(target) = self.bound_target(constructor) {
            self.check_stack()?;
            return self.instance_of(value, target);
        }
        let Some(object) = value.as_object() else { return Ok(false) };
        match self.instance_prototype(constructor)?.as_object() {
            Some(prototype) => self.inherits_from(object, prototype),
            None => Err(self.type_error("Function has non-object prototype in instanceof check")),
        }
    }

    pub fn inherits_from(&mut self, mut object: Object, prototype: Object) -> Result<bool> {
        while let Some(parent) = self.prototype_of(object)? {
            if self.same(parent, prototype) {
                return Ok(true);
            }
            object = parent;
            self.safe_point()?;
        }
        Ok(false)
    }
}
