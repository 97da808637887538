//! `Math`. The transcendental functions are those of `libm`, so they give the same bits on every host.

use std::f64::consts;
use std::hash::{BuildHasher, RandomState};

use super::define_constant;
use crate::operations::number::power;
use crate::prelude::*;

macro_rules! unary {
    ($name:literal, $function:expr) => {
        Builtin::method($name, 1, |vm, call| vm.to_number(call.argument(0)).map($function).map(Value::from))
    };
}

const FUNCTIONS: &[Builtin] = &[
    unary!("abs", f64::abs),
    unary!("acos", libm::acos),
    unary!("acosh", |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
    unary!("asin", libm::asin),
    unary!("asinh", libm::asinh),
    unary!("atan", libm::atan),
    unary!("atanh", libm::atanh),
    Builtin::method("atan2", 2, |vm, call| binary(vm, call, libm::atan2)),
    unary!("cbrt", libm::cbrt),
    unary!("ceil", f64::ceil),
    Builtin::method("clz32", 1, |vm, call| Ok(vm.to_uint32(call.argument(0))?.leading_zeros().into())),
    unary!("cos", libm::cos),
    unary!("cosh", libm::cosh),
    unary!("exp", libm::exp),
    unary!("expm1", libm::expm1),
    unary!("floor", f64::floor),
    unary!("fround", |x| f64::from(x as f32)),
    Builtin::method("hypot", 2, hypotenuse),
    Builtin::method("imul", 2, |vm, call| {
        Ok(vm.to_int32(call.argument(0))?.wrapping_mul(vm.to_int32(call.argument(1))?).into())
    }),
    unary!("log", libm::log),
    unary!("log10", libm::log10),
    unary!("log1p", libm::log1p),
    unary!("log2", libm::log2),
    Builtin::method("max", 2, |vm, call| extreme(vm, call, f64::NEG_INFINITY)),
    Builtin::method("min", 2, |vm, call| extreme(vm, call, f64::INFINITY)),
    Builtin::method("pow", 2, |vm, call| binary(vm, call, power)),
    Builtin::method("random", 0, |vm, _| Ok(vm.library.random.next().into())),
    unary!("round", round),
    unary!("sign", |x| if x == 0.0 { x } else { x.signum() }),
    unary!("sin", libm::sin),
    unary!("sinh", libm::sinh),
    unary!("sqrt", f64::sqrt),
    unary!("tan", libm::tan),
    unary!("tanh", libm::tanh),
    unary!("trunc", f64::trunc),
];

const CONSTANTS: [(&str, f64); 8] = [
    ("E", consts::E),
    ("LN10", consts::LN_10),
    ("LN2", consts::LN_2),
    ("LOG10E", consts::LOG10_E),
    ("LOG2E", consts::LOG2_E),
    ("PI", consts::PI),
    ("SQRT1_2", consts::FRAC_1_SQRT_2),
    ("SQRT2", consts::SQRT_2),
];

pub fn install(vm: &mut Machine) {
    let math = vm.define_namespace("Math");
    vm.define_builtins(math, "Math", FUNCTIONS);
    for (name, value) in CONSTANTS {
        define_constant(vm, math, name, value);
    }
    vm.define_tag(math, "Math");
}

/// The generator SplitMix64, seeded by the host.
pub struct Random(u64);

impl Default for Random {
    fn default() -> Self {
        Random(RandomState::new().hash_one(()))
    }
}

impl Random {
    pub fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }
}

fn binary(vm: &mut Machine, call: &Call, function: fn(f64, f64) -> f64) -> Result<Value> {
    Ok(function(vm.to_number(call.argument(0))?, vm.to_number(call.argument(1))?).into())
}

/// Adding a half first would round the double just below one half up.
fn round(number: f64) -> f64 {
    let above = number.ceil();
    if above - 0.5 > number { above - 1.0 } else { above }
}

/// The argument that is farthest from `start`, an infinity. The total order puts -0 below 0.
fn extreme(vm: &mut Machine, call: &Call, start: f64) -> Result<Value> {
    let farther = 0f64.total_cmp(&start);
    let mut result = start;
    for &argument in call.arguments() {
        let number = vm.to_number(argument)?;
        if number.is_nan() || (!result.is_nan() && number.total_cmp(&result) == farther) {
            result = number;
        }
    }
    Ok(result.into())
}

fn hypotenuse(vm: &mut Machine, call: &Call) -> Result<Value> {
    let sides = call.arguments().iter().map(|&side| vm.to_number(side)).collect::<Result<Vec<_>>>()?;
    let longest = sides.iter().fold(0f64, |longest, side| longest.max(side.abs()));
    if longest.is_infinite() || sides.iter().all(|&side| side == 0.0) {
        return Ok(longest.into());
    }
    // Scaled against overflow, and summed with Kahan's compensation.
    let (mut sum, mut error) = (0.0, 0.0);
    for side in sides {
        let term = (side / longest) * (side / longest) - error;
        let next = sum + term;
        (sum, error) = (next, (next - sum) - term);
    }
    Ok((f64::sqrt(sum) * longest).into())
}
