//! Floating-point arithmetic on one lane. An `f16` comes and goes as its bits.

use super::rounding::{self, Operation};
use super::term::Term;
use super::{Translator, native};
use crate::decode::{DataType, Instruction, Opcode, Round};
use seaglass_ir::{Op, Rounding, Type, Value};

impl Translator<'_> {
    pub(super) fn rounding(&self, instruction: &Instruction) -> Rounding {
        match instruction.round {
            Round::Default => self.module.rounding,
            Round::Float(rounding) | Round::Integer { rounding, .. } => rounding,
        }
    }
}

/// The fields of a float type, as masks.
#[derive(Clone, Copy)]
pub struct Fields {
    pub sign: u64,
    pub exponent: u64,
    pub fraction: u64,
}

impl Fields {
    pub fn of(bits: u32) -> Self {
        let fraction_bits = match bits {
            16 => 10,
            32 => 23,
            _ => 52,
        };
        let (sign, fraction) = (1 << (bits - 1), (1 << fraction_bits) - 1);
        Self { sign, exponent: sign - 1 - fraction, fraction }
    }

    pub fn fraction_bits(self) -> u32 {
        self.fraction.count_ones()
    }

    pub fn bias(self) -> u64 {
        self.exponent >> self.fraction_bits() >> 1
    }
}

/// Makes a subnormal number a zero of its sign, if the instruction asks for that.
pub fn flush<'a>(instruction: &Instruction, value: Term<'a>, ty: DataType) -> Term<'a> {
    if !instruction.flushes || !ty.is_float() {
        return value;
    }
    let (fields, bits) = (Fields::of(ty.bits()), value.bits());
    let flushed = |bits: Term<'a>| bits.unless((bits & fields.exponent).equals(0), bits & fields.sign);
    // Compilers put `ftz` on every instruction or on none, so an operand is often a flushed result. The
    // builder finds the same node again if it is.
    let node = bits.emitter.builder().graph()[bits.value];
    let is_source = |&arm: &Value| flushed(bits.emitter.term(arm)).value == bits.value;
    if node.op == Op::Select && node.args[..2].iter().any(is_source) {
        value
    } else {
        flushed(bits).cast(value.ty())
    }
}

/// A source as a float of the IR, which holds it exactly.
pub fn operand<'a>(instruction: &Instruction, value: Term<'a>, ty: DataType) -> Term<'a> {
    let value = flush(instruction, value, ty);
    if ty == DataType::F16 { rounding::from_half(value) } else { value }
}

pub fn arithmetic<'a>(instruction: &Instruction, rounding: Rounding, sources: &[Term<'a>]) -> Term<'a> {
    let ty = instruction.ty.element();
    let sign = Fields::of(ty.bits()).sign;
    match (instruction.opcode, sources) {
        (Opcode::Abs, &[a]) if ty == DataType::F16 => a & (sign - 1),
        (Opcode::Neg, &[a]) if ty == DataType::F16 => a ^ sign,
        (Opcode::CopySign, &[a, b]) if ty == DataType::F16 => a & (sign - 1) | b & sign,
        (Opcode::Abs, &[a]) => a.abs(),
        (Opcode::Neg, &[a]) => -a,
        (Opcode::CopySign, &[a, b]) => a.binary(Op::FCopySign, b),
        (opcode, _) => {
            let operands =
                std::array::from_fn(|index| operand(instruction, sources[index.min(sources.len() - 1)], ty));
            flush(instruction, compute(opcode, ty, rounding, operands), ty)
        }
    }
}

fn compute<'a>(opcode: Opcode, ty: DataType, rounding: Rounding, [a, b, c]: [Term<'a>; 3]) -> Term<'a> {
    let rounded = |operation| rounding::compute(operation, ty, rounding);
    let nearest = match opcode {
        Opcode::Add => return rounded(Operation::Add(a, b)),
        Opcode::Sub if rounding != Rounding::Nearest => return rounded(Operation::Add(a, -b)),
        Opcode::Mul => return rounded(Operation::Mul(a, b)),
        Opcode::Div => return rounded(Operation::Div(a, b)),
        Opcode::Sqrt => return rounded(Operation::Sqrt(a)),
        Opcode::Fma | Opcode::Mad | Opcode::NFma => return rounded(Operation::MulAdd(a, b, c)),
        Opcode::Fract => return fraction(a, ty, rounding),
        Opcode::Sub => a - b,
        Opcode::Min => a.binary(Op::FMinNumber, b),
        Opcode::Max => a.binary(Op::FMaxNumber, b),
        Opcode::Ceil => a.round(Rounding::Up),
        Opcode::Floor => a.round(Rounding::Down),
        Opcode::Rint => a.round(Rounding::Nearest),
        Opcode::Trunc => a.round(Rounding::TowardZero),
        Opcode::NRcp => a.like(1.0) / a,
        Opcode::NSqrt => a.unary(Op::FSqrt),
        Opcode::NRsqrt => a.like(1.0) / a.unary(Op::FSqrt),
        Opcode::NSin => native::sine(a, 0.0),
        Opcode::NCos => native::sine(a, 0.5),
        Opcode::NExp2 => native::exp2(a),
        Opcode::NLog2 => native::log2(a),
        _ => unreachable!("`{}` is no arithmetic on floats", opcode.name()),
    };
    rounding::narrow(nearest, ty, Rounding::Nearest)
}

/// `x - floor(x)`, kept below one. Zeros and infinities give a zero of their sign.
fn fraction(x: Term, ty: DataType, rounding: Rounding) -> Term {
    let fields = Fields::of(ty.bits());
    let difference = rounding::compute(Operation::Add(x, -x.round(Rounding::Down)), ty, rounding);
    let magnitude = difference.bits() & (fields.sign - 1);
    let below_one =
        magnitude - magnitude.equals(fields.bias() << fields.fraction_bits()).resize(magnitude.ty());
    let zero = magnitude.like(0).unless(x.has_sign(), fields.sign);
    below_one.unless(x.equals(0.0) | x.abs().equals(f64::INFINITY), zero).cast(difference.ty())
}

/// The bit that stands for a value's class in the operand of `class`: a signaling and a quiet NaN, and then
/// the classes from negative to positive infinity.
pub fn class(value: Term, ty: DataType) -> Term {
    let (fields, bits) = (Fields::of(ty.bits()), value.bits());
    let magnitude = bits & (fields.sign - 1);
    let rank = magnitude.greater(0) + magnitude.greater(fields.fraction) + magnitude.equals(fields.exponent);
    let number = (rank + 6).unless((bits & fields.sign).differs(0), rank.like(5) - rank);
    let is_quiet = ((bits >> (fields.fraction_bits() - 1)) & 1).resize(Type::I32);
    number.unless(magnitude.greater(fields.exponent), is_quiet)
}
