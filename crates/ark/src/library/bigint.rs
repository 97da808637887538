//! `BigInt`. Its operators are the machine's.

use num_traits::{FromPrimitive, Signed};

use super::arguments::{self, incompatible};
use super::number;
use crate::prelude::*;

const FUNCTIONS: &[Builtin] = &[
    Builtin::method("asUintN", 2, |vm, call| wrap(vm, call, false)),
    Builtin::method("asIntN", 2, |vm, call| wrap(vm, call, true)),
];

const METHODS: &[Builtin] = &[
    Builtin::method("toLocaleString", 0, |vm, call| {
        let integer = this_bigint(vm, call)?;
        Ok(vm.string(&number::grouped(&vm.bigint(integer).to_string())).into())
    }),
    Builtin::method("toString", 0, |vm, call| {
        let integer = this_bigint(vm, call)?;
        let radix = arguments::radix(vm, call.argument(0))?;
        let digits = vm.bigint(integer).to_str_radix(radix.into());
        vm.string_from(Text::Latin1(digits.as_bytes())).map(Value::from)
    }),
    Builtin::method("valueOf", 0, |vm, call| this_bigint(vm, call).map(Value::from)),
];

pub fn install(vm: &mut Machine) {
    let prototype = Intrinsic::BigIntPrototype.object();
    let constructor = vm.define_constructor("BigInt", 1, construct, prototype);
    vm.define_builtins(constructor, "BigInt", FUNCTIONS);
    vm.define_builtins(prototype, "BigInt.prototype", METHODS);
    vm.define_tag(prototype, "BigInt");
}

fn construct(vm: &mut Machine, call: &Call) -> Result<Value> {
    if !call.new_target.is_undefined() {
        return Err(vm.type_error("BigInt is not a constructor"));
    }
    let value = vm.to_primitive(call.argument(0), Hint::Number)?;
    let Some(number) = value.as_number() else { return vm.to_bigint(value).map(Value::from) };
    if let Some(int) = value.as_int() {
        return Ok(vm.small_bigint(int.into()).into());
    }
    match num_bigint::BigInt::from_f64(number).filter(|_| number.fract() == 0.0) {
        Some(integer) => vm.new_bigint(&integer).map(Value::from),
        None => Err(vm.range_error(format!(
            "The number {} cannot be converted to a BigInt because it is not an integer",
            number::to_text(number)
        ))),
    }
}

fn this_bigint(vm: &mut Machine, call: &Call) -> Result<BigInt> {
    let value = arguments::unwrapped(vm, call, Kind::BigIntObject);
    value.as_bigint().ok_or_else(|| incompatible(vm, value, "a BigInt"))
}

fn wrap(vm: &mut Machine, call: &Call, signed: bool) -> Result<Value> {
    let bits = vm.to_index(call.argument(0))?;
    let original = vm.to_bigint(call.argument(1))?;
    if let Some(spare @ 1..128) = 128u64.checked_sub(bits) {
        let high = vm.bigint_bits(original).0 << spare;
        let wrapped = if signed { high >> spare } else { (high.cast_unsigned() >> spare).cast_signed() };
        return Ok(vm.small_bigint(wrapped).into());
    }
    let integer = vm.bigint(original);
    if integer.bits() < bits && (signed || !integer.is_negative()) {
        return Ok(original.into());
    }
    vm.check_bigint_size(bits)?;
    let modulus = num_bigint::BigInt::from(1) << bits;
    let low: num_bigint::BigInt = integer & (&modulus - 1);
    let wrapped = if signed && bits > 0 && low.bit(bits - 1) { low - modulus } else { low };
    vm.new_bigint(&wrapped).map(Value::from)
}
