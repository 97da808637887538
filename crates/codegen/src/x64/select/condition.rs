//! Conditions, and all that consumes them: branches, checks, selections, truth values and switches.
//!
//! A comparison is made again by each of its consumers, as that is cheaper than keeping its truth value. Only
//! a consumer that covers the comparison may also perform its loads.

use super::float::lanes_of;
use super::integer::size_from_bytes;
use super::memory::unsigned;
use super::{Input, Selector};
use crate::select::{Runs, upper_bound};
use crate::x64::encode::{Alu, Condition as Flags, Size, Sse};
use crate::x64::instruction::{InPlace, Instruction, Operand, Probe, Scalar, Test};
use crate::x64::moves::size_of;
use seaglass_ir::{Condition, FloatCondition, Node, Op, Sign, Trap, Type, Value};

fn flags(condition: Condition) -> Flags {
    match condition {
        Condition::Equal => Flags::Equal,
        Condition::NotEqual => Flags::NotEqual,
        Condition::Less => Flags::Less,
        Condition::LessOrEqual => Flags::LessOrEqual,
        Condition::Greater => Flags::Greater,
        Condition::GreaterOrEqual => Flags::GreaterOrEqual,
        Condition::Below => Flags::Below,
        Condition::BelowOrEqual => Flags::BelowOrEqual,
        Condition::Above => Flags::Above,
        Condition::AboveOrEqual => Flags::AboveOrEqual,
    }
}

/// The condition that means the same for operands that are not negative.
fn without_sign(condition: Flags) -> Flags {
    match condition {
        Flags::Less => Flags::Below,
        Flags::LessOrEqual => Flags::BelowOrEqual,
        Flags::Greater => Flags::Above,
        Flags::GreaterOrEqual => Flags::AboveOrEqual,
        other => other,
    }
}

/// What a test is for.
#[derive(Clone, Copy)]
struct Purpose {
    /// The consumer can look at two flags.
    is_jump: bool,
    /// Nothing but the consumer needs the value at hand, so the loads among its operands may be taken.
    owns: bool,
}

/// Making tests. Each method may add instructions, and then declares the test's operands.
impl Selector<'_> {
    fn operand_of_test(&mut self, value: Value, owns: bool) -> Input {
        match self.graph.op(value) {
            Op::Const(_) => self.whole(value),
            _ if owns => self.whole(value),
            _ => Input::Spillable(self.low_half(value)),
        }
    }

    /// Tests that an integer or a reference is not zero. If `owns`, the consumer covers the user of `value`.
    fn test(&mut self, value: Value, Purpose { is_jump, owns }: Purpose) -> Test {
        match self.can_repeat(value) {
            true => self.test_comparison(value, Purpose { is_jump, owns: owns && self.can_cover(value) }),
            false => self.test_bits(value, owns),
        }
    }

    fn test_comparison(&mut self, node: Value, mut purpose: Purpose) -> Test {
        let (node, mut is_negated, is_covered) = self.without_negations(node);
        purpose.owns &= is_covered;
        let Node { op, args: [a, b, _], .. } = self.graph[node];
        let mut test = match op {
            Op::Compare(condition @ (Condition::Equal | Condition::NotEqual))
                if self.graph.constant(b) == Some(0) =>
            {
                is_negated ^= condition == Condition::Equal;
                self.test_bits(a, purpose.owns)
            }
            Op::Compare(condition) => self.test_integers(flags(condition), a, b, [purpose.owns; 2]),
            Op::FCompare(condition) => self.test_floats(condition, a, b, purpose),
            Op::SubOverflows => {
                let probe = Probe::Compare(
                    Size::Dword,
                    self.read(self.low_half(a)),
                    Operand::Arg(self.read(self.low_half(b))),
                );
                Test { probe, condition: Flags::Overflow }
            }
            Op::AddOverflows | Op::MulOverflows => {
                let (left, right) = (self.read(self.low_half(a)), self.read(self.low_half(b)));
                let (multiplies, temporary) = (op == Op::MulOverflows, self.temporary(Type::I32));
                Test {
                    probe: Probe::Trial { multiplies, temporary, left, right },
                    condition: Flags::Overflow,
                }
            }
            Op::VAllTrue(lanes) => {
                let zero_lanes = self.zero_lanes(lanes, a);
                self.test_vector(zero_lanes, Flags::Equal)
            }
            _ => self.test_vector(a.into(), Flags::NotEqual),
        };
        if is_negated {
            test.condition = test.condition.negated();
        }
        test
    }

    fn test_bits(&mut self, value: Value, owns: bool) -> Test {
        let (Node { op, args: [a, b, _], ty, .. }, condition) = (self.graph[value], Flags::NotEqual);
        match op {
            Op::And if owns && self.can_cover(value) => self.test_mask(size_of(ty), a, b),
            Op::Sub | Op::Xor if owns && self.can_cover(value) => {
                self.test_integers(condition, a, b, [true; 2])
            }
            _ => self.test_against(condition, value, 0, owns),
        }
    }

    fn test_mask(&mut self, size: Size, a: Value, b: Value) -> Test {
        let (a, b) = self.ordered(a, b);
        let constant = self.graph.constant(b);
        let shifted = self.covered(a, Op::Shr(Sign::Unsigned));
        let bit = shifted
            .filter(|&[_, count]| constant == Some(1) && self.graph.constant(count).is_none())
            .or_else(|| Some([a, self.applied_to(b, 1, Op::Shl)?]))
            .or_else(|| Some([b, self.applied_to(a, 1, Op::Shl)?]));
        if let Some([bits, index]) = bit {
            let (bits, index) =
                (self.read(self.low_half(bits)), self.read(self.shift_count(index, size.bits())));
            return Test { probe: Probe::Bit(size, bits, Scalar::Register(index)), condition: Flags::Below };
        }
        // A narrower test is shorter, but a load is performed only at its own width.
        let (size, mask) = match (constant, self.immediate(b)) {
            (Some(mask @ ..=0xFF), _) if !self.is_whole_load(a) => (Size::Byte, mask as i32),
            (_, Some(mask)) => (size, mask),
            (Some(mask @ ..=0xFFFF_FFFF), _) => (Size::Dword, mask as i32),
            (Some(mask), _) if mask.is_power_of_two() => {
                let probe = Probe::Bit(size, self.read(a), Scalar::Immediate(mask.ilog2() as i32));
                return Test { probe, condition: Flags::Below };
            }
            _ => {
                let b = self.whole(b);
                let probe = Probe::Mask(size, self.read(self.low_half(a)), self.declare(b, false));
                return Test { probe, condition: Flags::NotEqual };
            }
        };
        let a = self.part(a, u32::from(size.bits() / 8));
        Test { probe: Probe::MaskImmediate(size, self.declare(a, false), mask), condition: Flags::NotEqual }
    }

    /// `owns` says, for each operand, whether it may be a load that is taken.
    fn test_integers(&mut self, condition: Flags, a: Value, b: Value, owns: [bool; 2]) -> Test {
        if let Some(immediate) = self.immediate(b) {
            return self.test_against(condition, a, immediate, owns[0]);
        }
        if let Some(immediate) = self.immediate(a) {
            return self.test_against(condition.swapped(), b, immediate, owns[1]);
        }
        let (condition, a, b, owns) =
            match owns[0] && self.is_whole_load(a) && !(owns[1] && self.is_whole_load(b)) {
                true => (condition.swapped(), b, a, true),
                false => (condition, a, b, owns[1]),
            };
        let (size, b) = (size_of(self.graph.ty(a)), self.operand_of_test(b, owns));
        Test { probe: Probe::Compare(size, self.read(self.low_half(a)), self.declare(b, false)), condition }
    }

    fn test_against(&mut self, mut condition: Flags, mut value: Value, immediate: i32, owns: bool) -> Test {
        let mut bytes = self.graph.ty(value).bytes();
        // An extended value is compared as it was, if the constant is in its range. A 16-bit constant is
        // slow to decode.
        if owns
            && let Some((narrow, width, sign)) = self.before_extension(value)
            && width < bytes
        {
            match (sign, width, immediate) {
                (Sign::Unsigned, 1, 0..=255) | (Sign::Unsigned, 2, 0..=127) | (Sign::Unsigned, 4, 0..) => {
                    (value, bytes, condition) = (narrow, width, without_sign(condition));
                }
                (Sign::Signed, _, -128..=127) | (Sign::Signed, 4, _) => (value, bytes) = (narrow, width),
                _ => {}
            }
        }
        let value = if owns { self.part(value, bytes) } else { Input::Spillable(self.low_half(value)) };
        let probe = Probe::CompareImmediate(size_from_bytes(bytes), self.declare(value, false), immediate);
        Test { probe, condition }
    }

    /// If the node being selected may do without extending: the value to read, how many bytes, and their sign.
    fn before_extension(&self, value: Value) -> Option<(Value, u32, Sign)> {
        let Node { op, args: [narrow, mask, _], ty, .. } = self.graph[value];
        match op {
            Op::Load(access) if self.can_take_load(value) => Some((
                value,
                access.bytes(ty),
                if access == unsigned(access) { Sign::Unsigned } else { Sign::Signed },
            )),
            _ if !self.can_cover(value) => None,
            Op::And if self.graph.constant(mask) == Some(0xFF) => Some((narrow, 1, Sign::Unsigned)),
            Op::ExtendLow(width) => Some((narrow, width.bits() / 8, Sign::Signed)),
            _ => None,
        }
    }

    fn test_floats(&mut self, condition: FloatCondition, a: Value, b: Value, purpose: Purpose) -> Test {
        let ty = self.graph.ty(a);
        // "Below" also holds for unordered operands, and "above" does not.
        let (condition, left, right) = match condition {
            FloatCondition::Less => (Flags::Above, b, a),
            FloatCondition::LessOrEqual => (Flags::AboveOrEqual, b, a),
            FloatCondition::Equal if a == b => (Flags::NoParity, a, b),
            FloatCondition::NotEqual if a == b => (Flags::Parity, a, b),
            FloatCondition::Equal if purpose.is_jump => (Flags::Equal, a, b),
            FloatCondition::NotEqual if purpose.is_jump => (Flags::NotEqual, a, b),
            _ => {
                let mask = self.float_mask(lanes_of(ty), true, condition, a, b);
                let mask = self.extract(Sse::MovdOut, mask, None);
                let mask = self.declare(mask, false);
                return Test {
                    probe: Probe::CompareImmediate(Size::Dword, mask, 0),
                    condition: Flags::NotEqual,
                };
            }
        };
        let op = if ty == Type::F32 { Sse::Ucomiss } else { Sse::Ucomisd };
        let right = if left == right { right.into() } else { self.operand_of_test(right, purpose.owns) };
        Test { probe: Probe::Sse(op, self.read(left), self.declare(right, false)), condition }
    }

    fn test_vector(&mut self, vector: Input, condition: Flags) -> Test {
        let vector = self.read_input(vector);
        Test { probe: Probe::Sse(Sse::Ptest, vector, Operand::Arg(vector)), condition }
    }
}

/// Consuming tests.
impl Selector<'_> {
    pub(super) fn branch(&mut self, condition: Value) {
        let test = self.test(condition, Purpose { is_jump: true, owns: true });
        self.push(Instruction::Branch { test });
    }

    pub(super) fn trap_if(&mut self, condition: Value, trap: Trap) {
        let test = self.test(condition, Purpose { is_jump: true, owns: true });
        self.push(Instruction::TrapIf { test, trap });
    }

    /// What uses a check reads its first operand, so that can be a taken load only if nothing does.
    pub(super) fn check_not_null(&mut self, node: Value, trap: Trap) {
        let test = self.test_against(Flags::Equal, self.graph[node].args[0], 0, self.use_count(node) == 0);
        self.push(Instruction::TrapIf { test, trap });
    }

    pub(super) fn check_bounds(&mut self, node: Value, trap: Trap) {
        let [index, length, _] = self.graph[node].args;
        let test = self.test_integers(Flags::AboveOrEqual, index, length, [self.use_count(node) == 0, true]);
        self.push(Instruction::TrapIf { test, trap });
    }

    /// A comparison as 0 or 1.
    pub(super) fn truth(&mut self, node: Value) -> Input {
        if let Node {
            op: Op::FCompare(condition @ (FloatCondition::Equal | FloatCondition::NotEqual)),
            args: [a, b, _],
            ..
        } = self.graph[node]
        {
            let mask = self.float_mask(lanes_of(self.graph.ty(a)), true, condition, a, b);
            let mask = self.extract(Sse::MovdOut, mask, None);
            return self.in_place(InPlace::Immediate(Alu::And, 1), Size::Dword, mask);
        }
        let test = self.test_comparison(node, Purpose { is_jump: false, owns: true });
        let (value, result) = self.integer_result(Size::Dword, &[]);
        self.push(Instruction::Set { test, result });
        value
    }

    /// `a + b` or `a - b`, if `b` is the truth value of a comparison that leaves it in the carry flag.
    pub(super) fn with_carry(&mut self, ty: Type, subtracts: bool, a: Value, b: Value) -> Option<Input> {
        let b = self.covered(b, Op::Extend(Sign::Unsigned)).map_or(b, |[narrow, _]| narrow);
        let Node { op: Op::Compare(condition), args: [x, y, _], .. } = self.graph[b] else { return None };
        if !self.can_cover(b) {
            return None;
        }
        let (width, size, condition) = (size_of(self.graph.ty(x)), size_of(ty), flags(condition));
        let (condition, x, y, immediate) = match (condition, self.immediate(y)) {
            (Flags::Below | Flags::AboveOrEqual, immediate) => (condition, x, y, immediate),
            (Flags::BelowOrEqual, Some(most @ 0..=0x7FFF_FFFE)) => (Flags::Below, x, y, Some(most + 1)),
            (Flags::Above, Some(most @ 0..=0x7FFF_FFFE)) => (Flags::AboveOrEqual, x, y, Some(most + 1)),
            (Flags::BelowOrEqual | Flags::Above, _) => (condition.swapped(), y, x, None),
            (Flags::Equal, Some(0)) => (Flags::Below, x, y, Some(1)),
            (Flags::NotEqual, Some(0)) => (Flags::AboveOrEqual, x, y, Some(1)),
            _ => return None,
        };
        let probe = match immediate {
            Some(immediate) => Probe::CompareImmediate(width, Operand::Arg(self.read_or_slot(x)), immediate),
            None => {
                let y = self.whole(y);
                Probe::Compare(width, self.read(x), self.declare(y, false))
            }
        };
        let source = self.read(a);
        let (value, result) = self.integer_result(size, &[source]);
        self.push(Instruction::Carry { test: Test { probe, condition }, subtracts, size, result, source });
        Some(value)
    }

    pub(super) fn choose(&mut self, ty: Type, if_true: Value, if_false: Value, condition: Value) -> Input {
        if let Node { op: Op::FCompare(comparison), args: [a, b, _], .. } = self.graph[condition]
            && self.graph.ty(a) == ty
            && self.can_repeat(condition)
        {
            return self.choose_float(ty, comparison, [a, b], [if_true, if_false]);
        }
        let test = self.test(condition, Purpose { is_jump: false, owns: true });
        self.choose_by(test, ty, self.low_half(if_true).into(), self.low_half(if_false).into())
    }

    pub(super) fn choose_by(&mut self, test: Test, ty: Type, if_true: Input, if_false: Input) -> Input {
        let (if_true, if_false, value) =
            (self.read_input(if_true), self.read_input(if_false), self.fresh(ty));
        let result = self.define_over(value, &[if_true, if_false]);
        self.push(Instruction::Select { test, size: size_of(ty), result, if_true, if_false });
        Input::Virtual(value)
    }

    pub(super) fn switch(&mut self, index: Value, table: u32) {
        let entries = &self.graph.tables[table as usize];
        let (bound, index) = (upper_bound(self.graph, index, 2), self.read(index));
        if let Some(runs) = Runs::of(entries) {
            return self.push(Instruction::Runs { index, runs });
        }
        let limit = Some(entries.len() as u32 - 1).filter(|&limit| bound > limit.into());
        let (entry, start) = (self.temporary(Type::I64), self.temporary(Type::I64));
        self.push(Instruction::JumpTable { table, limit, index, entry, start });
    }
}
