//! Random expressions, with their operands kept to where each operation has one result.

use super::catalog::{Form, forms};
use super::function::Generator;
use crate::{Condition, FloatCondition, Lanes, Op, Sign, Trap, Type, Value};

/// What real code is mostly made of, and what selection and folding have the most patterns for.
const FREQUENT: &[&str] = &[
    "add",
    "sub",
    "mul",
    "and",
    "or",
    "xor",
    "shl",
    "shr",
    "cmp",
    "select",
    "extend",
    "wrap",
    "extend_low",
    "fadd",
    "fmul",
];

fn repeated(lanes: Lanes, lane: u128) -> u128 {
    u128::MAX / (u128::MAX >> (128 - 8 * lanes.bytes())) * lane
}

fn float_lanes(ty: Type) -> Option<Lanes> {
    Lanes::ALL.iter().copied().find(|lanes| lanes.is_float() && lanes.scalar() == ty)
}

/// The lanes that an operation reads as numbers, blind to a NaN's bits; and those where it may give any NaN.
fn treatment_of_nans(op: Op, from: Type, to: Type) -> (Option<Lanes>, Option<Lanes>) {
    match op {
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FMin | Op::FMax | Op::FSqrt | Op::FRound(_) => {
            (float_lanes(from), float_lanes(to))
        }
        Op::FloatToFloat | Op::FCompare(_) | Op::FloatToInt(_) | Op::FloatToIntSaturating(_) => {
            (float_lanes(from), float_lanes(to))
        }
        Op::VAdd(lanes) | Op::VSub(lanes) | Op::VMul(lanes) if lanes.is_float() => (Some(lanes), Some(lanes)),
        Op::VFDiv(lanes)
        | Op::VFMin(lanes)
        | Op::VFMax(lanes)
        | Op::VFSqrt(lanes)
        | Op::VFRound(lanes, _) => (Some(lanes), Some(lanes)),
        Op::VFCompare(lanes, _) | Op::VFloatToInt(lanes, _) => (Some(lanes), None),
        Op::VPromote => (Some(Lanes::F32), Some(Lanes::F64)),
        Op::VDemote => (Some(Lanes::F64), Some(Lanes::F32)),
        _ => (None, None),
    }
}

impl Generator<'_> {
    pub fn mark_loose(&mut self, value: Value) {
        self.loose.extend(float_lanes(self.graph.ty(value)).map(|lanes| (value, lanes)));
    }

    /// The value with any NaN of unknown bits made canonical.
    pub fn settle(&mut self, value: Value) -> Value {
        let Some(&lanes) = self.loose.get(&value) else { return value };
        let (ty, nan) = (self.graph.ty(value), if lanes == Lanes::F32 { 0x7fc0 << 16 } else { 0x7ff8 << 48 });
        let (compare, select) = match ty {
            Type::V128 => (Op::VFCompare(lanes, FloatCondition::Equal), Op::VBitSelect),
            _ => (Op::FCompare(FloatCondition::Equal), Op::Select),
        };
        let (nan, is_number) = (self.constant(ty, repeated(lanes, nan)), self.emit(compare, &[value, value]));
        self.emit(select, &[value, nan, is_number])
    }

    /// An expression whose bits are certain.
    pub fn settled(&mut self, ty: Type, depth: usize) -> Value {
        let value = self.expression(ty, depth);
        self.settle(value)
    }

    pub fn expression(&mut self, ty: Type, depth: usize) -> Value {
        if depth == 0 {
            let variable = self.variable(ty);
            return if self.rng.one_in(10) { self.any_constant(ty) } else { self.variables[variable] };
        }
        if ty != Type::Ref && self.rng.one_in(6) {
            return self.load(ty);
        }
        let wants_frequent = ty != Type::V128 && !self.rng.one_in(3);
        loop {
            let group = &forms(ty)[self.rng.below(forms(ty).len())];
            let form = &group[self.rng.below(group.len())];
            let is_allowed = self.options.vectors || !form.operands.contains(&Type::V128);
            if is_allowed && (!wants_frequent || FREQUENT.contains(&form.op.info().name)) {
                return self.operation(form, ty, depth);
            }
        }
    }

    fn any_constant(&mut self, ty: Type) -> Value {
        let bits = self.rng.value(ty);
        self.constant(ty, bits)
    }

    /// A value that is true about as often as not.
    pub fn condition(&mut self) -> Value {
        let (ty, depth) =
            (self.rng.pick(&[Type::I32, Type::I32, Type::I64, Type::F32, Type::F64]), self.rng.below(2));
        let left = self.expression(ty, depth);
        let right = if self.rng.one_in(2) { self.any_constant(ty) } else { self.expression(ty, depth) };
        let op = match ty {
            Type::I32 if self.rng.one_in(8) => return left,
            Type::I32 if self.rng.one_in(4) => Op::And,
            Type::F32 | Type::F64 => Op::FCompare(self.rng.pick(FloatCondition::ALL)),
            _ => Op::Compare(self.rng.pick(Condition::ALL)),
        };
        let condition = self.emit(op, &[left, right]);
        if self.rng.one_in(5) {
            self.with_constant(Op::Compare(Condition::Equal), condition, 0)
        } else {
            condition
        }
    }

    /// A value that is seldom true.
    pub fn rare_condition(&mut self) -> Value {
        let (ty, expected) = (self.integer_type(), 1 + self.rng.below(14));
        let value = self.expression(ty, 0);
        let value = self.with_constant(Op::And, value, 15);
        self.with_constant(Op::Compare(Condition::Equal), value, expected as u128)
    }

    fn operation(&mut self, form: &Form, ty: Type, depth: usize) -> Value {
        let (reads, gives) = treatment_of_nans(form.op, form.operands[0], ty);
        let mut operands: Vec<Value> = Vec::new();
        for (index, &wanted) in form.operands.iter().enumerate() {
            let depth = self.rng.pick(&[0, depth - 1, depth - 1]);
            let operand = match index {
                2 if form.op == Op::Select && !self.rng.one_in(3) => self.condition(),
                1 if self.rng.one_in(if wanted.is_integer() { 2 } else { 5 }) => self.any_constant(wanted),
                1 if wanted == form.operands[0] && self.rng.one_in(12) => operands[0],
                _ => self.expression(wanted, depth),
            };
            let is_blind = self.loose.get(&operand).copied() == reads;
            operands.push(if is_blind { operand } else { self.settle(operand) });
        }
        let op = self.constrain(form.op, ty, &mut operands);
        let value = self.emit_as(op, ty, &operands);
        self.loose.extend(gives.map(|lanes| (value, lanes)));
        value
    }

    /// Keeps the operands to where the operation has one result, and chooses the bytes of a shuffle.
    fn constrain(&mut self, op: Op, ty: Type, operands: &mut [Value]) -> Op {
        match op {
            Op::Div(sign) | Op::Rem(sign) => operands[1] = self.divisor(sign, operands[0], operands[1]),
            Op::FloatToInt(sign) => operands[0] = self.convertible(operands[0], sign, ty),
            Op::Bitcast if ty == Type::Ref => operands[0] = self.with_constant(Op::Or, operands[0], 1),
            Op::VShuffle(_) => return Op::VShuffle(self.picks()),
            Op::VSwizzleRelaxed => {
                operands[1] = self.with_constant(Op::VAnd, operands[1], repeated(Lanes::I8, 0x8f))
            }
            Op::VDotRelaxed => {
                operands[1] = self.with_constant(Op::VAnd, operands[1], repeated(Lanes::I8, 0x7f))
            }
            Op::VQ15MulRelaxed => {
                operands[1] = self.with_constant(Op::VOr, operands[1], repeated(Lanes::I16, 1))
            }
            Op::VLaneSelectRelaxed(lanes) => {
                operands[2] = self.with_constant(Op::VCompare(lanes, Condition::Less), operands[2], 0);
            }
            Op::VFMulAddRelaxed(lanes) | Op::VFloatToIntRelaxed(lanes, _) => {
                for operand in operands {
                    let small = self.with_constant(Op::VAnd, *operand, repeated(Lanes::I32, 0x3ff));
                    *operand = self.emit(Op::VIntToFloat(lanes, Sign::Signed), &[small]);
                }
            }
            _ => {}
        }
        op
    }

    fn divisor(&mut self, sign: Sign, dividend: Value, divisor: Value) -> Value {
        let (ty, equal) = (self.graph.ty(divisor), Op::Compare(Condition::Equal));
        if self.graph.signed_constant(divisor).is_some_and(|number| number != 0 && number != -1) {
            return divisor;
        }
        if !self.options.traps || !self.rng.one_in(4) {
            let even = self.with_constant(Op::And, divisor, !1);
            return self.with_constant(Op::Or, even, 2);
        }
        let is_zero = self.with_constant(equal, divisor, 0);
        self.emit(Op::TrapIf(Trap::DivisionByZero), &[is_zero]);
        if sign == Sign::Signed {
            let is_least = self.with_constant(equal, dividend, 1 << (ty.bits() - 1));
            let is_minus_one = self.with_constant(equal, divisor, u128::MAX);
            let overflows = self.emit(Op::And, &[is_least, is_minus_one]);
            self.emit(Op::TrapIf(Trap::IntegerOverflow), &[overflows]);
        }
        divisor
    }

    /// The float if it is in the range of the integer type, else zero.
    fn convertible(&mut self, value: Value, sign: Sign, to: Type) -> Value {
        let (ty, span) = (self.graph.ty(value), (1u128 << to.bits()) as f64);
        let limits = if sign == Sign::Signed { [-span / 2.0, span / 2.0] } else { [-0.5, span] };
        let [least, beyond] = limits.map(|limit| {
            self.constant(
                ty,
                if ty == Type::F32 { (limit as f32).to_bits().into() } else { limit.to_bits().into() },
            )
        });
        let is_above = self.emit(Op::FCompare(FloatCondition::LessOrEqual), &[least, value]);
        let is_below = self.emit(Op::FCompare(FloatCondition::Less), &[value, beyond]);
        let (is_inside, zero) = (self.emit(Op::And, &[is_above, is_below]), self.constant(ty, 0));
        self.emit(Op::Select, &[value, zero, is_inside])
    }

    /// The bytes of a shuffle, mostly in a pattern that some target has an instruction for.
    fn picks(&mut self) -> u32 {
        let size = 1 << self.rng.below(4);
        let (count, kind, sources) = (16 / size, self.rng.below(9), self.rng.pick(&[1, 2, 2]));
        let (start, side) = (self.rng.below(2 * count), self.rng.below(2));
        let lanes: Vec<usize> = (0..count)
            .map(|lane| match kind {
                0 => start,
                1 => start + lane,
                2 => lane + self.rng.below(2) * count,
                3 => lane / 2 + lane % 2 * count + side * count / 2,
                4 => 2 * lane + side,
                5 => (lane & !1) + side + lane % 2 * count,
                6 => lane ^ start,
                _ => self.rng.below(2 * count),
            })
            .collect();
        let byte = |index: usize| (lanes[index / size] % (sources * count) * size + index % size) as u8;
        self.vector_index(u128::from_le_bytes(std::array::from_fn(byte)))
    }
}
