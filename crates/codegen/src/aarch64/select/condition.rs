//! Conditions, and all that consumes them: branches, checks, selections, truth values and switches.
//!
//! Each consumer makes its comparison again; emission drops one whose flags are still there.

use super::{Selector, ZERO};
use crate::Virtual;
use crate::aarch64::ZR;
use crate::aarch64::encode::float::{self, ToInteger};
use crate::aarch64::encode::immediate::{Bitmask, Twelve};
use crate::aarch64::encode::integer::{Arithmetic, Choice, Extension, Logic, Product, Shift, compare_if};
use crate::aarch64::encode::vector::{self, WithZero};
use crate::aarch64::encode::{Flags, Predicate, Size, Word};
use crate::aarch64::instruction::Instruction;
use crate::select::{Runs, upper_bound};
use seaglass_ir::{Condition, FloatCondition, Node, Op, Sign, Type, Value};

/// The most conditional comparisons that follow one plain one.
const LONGEST_CHAIN: u32 = 3;

fn flags_of(condition: Condition) -> Flags {
    match condition {
        Condition::Equal => Flags::Eq,
        Condition::NotEqual => Flags::Ne,
        Condition::Less => Flags::Lt,
        Condition::LessOrEqual => Flags::Le,
        Condition::Greater => Flags::Gt,
        Condition::GreaterOrEqual => Flags::Ge,
        Condition::Below => Flags::Lo,
        Condition::BelowOrEqual => Flags::Ls,
        Condition::Above => Flags::Hi,
        Condition::AboveOrEqual => Flags::Hs,
    }
}

fn negated_if(is_negated: bool, predicate: Predicate<Virtual>) -> Predicate<Virtual> {
    if is_negated { predicate.negated() } else { predicate }
}

/// Making predicates. After one on the flags, nothing may change those before its consumer.
impl Selector<'_> {
    fn set_flags(&mut self, word: Word, sources: &[Virtual], flags: Flags) -> Predicate<Virtual> {
        let template = self.template(word, sources, false);
        self.push(Instruction::Compare(template));
        Predicate::Flags(flags)
    }

    /// That an integer or a reference is not zero.
    fn test(&mut self, value: Value) -> Predicate<Virtual> {
        if self.can_repeat(value) { self.test_comparison(value) } else { self.test_bits(value) }
    }

    fn test_comparison(&mut self, node: Value) -> Predicate<Virtual> {
        let (node, is_negated, _) = self.without_negations(node);
        let Node { op, args: [a, b, _], .. } = self.graph[node];
        let predicate = match op {
            Op::Compare(condition) => self.test_integers(condition, a, b),
            Op::FCompare(condition) => self.test_floats(condition, a, b),
            Op::AddOverflows | Op::SubOverflows => {
                let trial = if op == Op::AddOverflows { Arithmetic::Adds } else { Arithmetic::Subs };
                self.set_flags(
                    trial.plain(Size::of(Type::I32)).d(ZR),
                    &[self.source(a), self.source(b)],
                    Flags::Vs,
                )
            }
            Op::MulOverflows => {
                let sources = [self.source(a), self.source(b), ZERO];
                let exact = self.compute(Type::I64, Product::Smaddl.word(Size::Double), &sources);
                let against_low_half = Arithmetic::Subs.extended(Size::Double, Extension::Sxtw, 0);
                self.set_flags(against_low_half.d(ZR), &[exact, exact], Flags::Ne)
            }
            Op::VAllTrue(lanes) => {
                let zero_lanes =
                    self.compute(Type::V128, WithZero::Cmeq.word(lanes.bytes()), &[self.source(a)]);
                self.test_vector(zero_lanes).negated()
            }
            Op::VAnyTrue => self.test_vector(self.source(a)),
            _ => self.test_chain(node),
        };
        negated_if(is_negated, predicate)
    }

    fn test_bits(&mut self, value: Value) -> Predicate<Virtual> {
        let Node { op, args: [a, b, _], ty, .. } = self.graph[value];
        let size = Size::of(ty);
        if op == Op::And
            && let Some(mask) = self.graph.constant(b).filter(|mask| mask.is_power_of_two())
            && self.graph.home(value) == self.block()
        {
            let (a, bit) = match (self.shifted(a), mask.ilog2()) {
                (Some((a, Shift::Lsr, count)), bit) if bit + count < ty.bits() => (a, bit + count),
                (_, bit) => (a, bit),
            };
            return Predicate::Bit { register: self.source(a), bit: bit as u8, is_zero: false };
        }
        match op {
            Op::And | Op::Or if self.can_cover(value) && self.is_chain(value) => self.test_chain(value),
            Op::And if self.can_cover(value) => match self.logic_parts(Logic::Ands, size, a, b) {
                (word, a, None) => self.set_flags(word.d(ZR), &[a], Flags::Ne),
                (word, a, Some(b)) => self.set_flags(word.d(ZR), &[a, b], Flags::Ne),
            },
            _ => Predicate::Zero { register: self.source(value), size, is_zero: false },
        }
    }

    fn test_integers(&mut self, condition: Condition, a: Value, b: Value) -> Predicate<Virtual> {
        let is_constant = |value| self.graph.constant(value).is_some();
        let folds = |value| self.folded(Arithmetic::Subs, value).is_some();
        let (condition, a, b) = match !is_constant(b) && (is_constant(a) || folds(a) && !folds(b)) {
            true => (condition.swapped(), b, a),
            false => (condition, a, b),
        };
        let (size, flags, number) =
            (Size::of(self.graph.ty(a)), flags_of(condition), self.graph.signed_constant(b));
        let is_negative =
            Predicate::Bit { register: self.source(a), bit: size.bits() as u8 - 1, is_zero: false };
        match (condition, number) {
            (Condition::NotEqual, Some(0)) => return self.test_bits(a),
            (Condition::Equal, Some(0)) => return self.test_bits(a).negated(),
            (Condition::Less, Some(0)) | (Condition::LessOrEqual, Some(-1)) => return is_negative,
            (Condition::GreaterOrEqual, Some(0)) | (Condition::Greater, Some(-1)) => {
                return is_negative.negated();
            }
            _ => {}
        }
        let immediate = |number| Arithmetic::Subs.signed_immediate(size, number);
        // A bound such as 0xFFFF is no immediate, while its neighbour is.
        let nudged = |number: i64| match flags {
            Flags::Le | Flags::Ls | Flags::Gt | Flags::Hi if number > 0 => {
                let strict = flags_of(condition.negated().swapped());
                Some((immediate(number.checked_add(1)?)?, strict))
            }
            _ => None,
        };
        if let Some((word, flags)) =
            number.and_then(|number| immediate(number).zip(Some(flags)).or(nudged(number)))
        {
            return self.set_flags(word.d(ZR), &[self.source(a)], flags);
        }
        let (word, b) =
            self.folded(Arithmetic::Subs, b).unwrap_or((Arithmetic::Subs.plain(size), self.source(b)));
        self.set_flags(word.d(ZR), &[self.source(a), b], flags)
    }

    /// None of these conditions holds for unordered operands, except `Ne`.
    fn test_floats(&mut self, condition: FloatCondition, a: Value, b: Value) -> Predicate<Virtual> {
        let (size, is_zero) = (Size::of(self.graph.ty(a)), |value| self.graph.constant(value) == Some(0));
        let (flags, swapped) = match condition {
            FloatCondition::Equal => (Flags::Eq, Flags::Eq),
            FloatCondition::NotEqual => (Flags::Ne, Flags::Ne),
            FloatCondition::Less => (Flags::Mi, Flags::Gt),
            FloatCondition::LessOrEqual => (Flags::Ls, Flags::Ge),
        };
        match (is_zero(a), is_zero(b)) {
            (_, true) => self.set_flags(float::compare(size, true), &[self.source(a)], flags),
            (true, _) => self.set_flags(float::compare(size, true), &[self.source(b)], swapped),
            _ => self.set_flags(float::compare(size, false), &[self.source(a), self.source(b)], flags),
        }
    }

    /// That some bit is set.
    fn test_vector(&mut self, bits: Virtual) -> Predicate<Virtual> {
        let half = self.compute(Type::V128, vector::Binary::Umaxp.word(4), &[bits, bits]);
        let register = self.compute(Type::I64, ToInteger::Fmov.word(Size::Double, Size::Double), &[half]);
        Predicate::Zero { register, size: Size::Double, is_zero: false }
    }

    /// If `node` joins a truth value and a covered comparison of integers: those two. The first is a
    /// comparison too, or a shorter chain.
    fn chain(&self, node: Value, room: u32) -> Option<[Value; 2]> {
        let Node { op: Op::And | Op::Or, args: [a, b, _], .. } = self.graph[node] else { return None };
        [[a, b], [b, a]].into_iter().find(|&[first, last]| {
            matches!(self.graph.op(last), Op::Compare(_))
                && self.can_cover(last)
                && self.can_cover(first)
                && (matches!(self.graph.op(first), Op::Compare(_) | Op::FCompare(_))
                    || room > 1 && self.chain(first, room - 1).is_some())
        })
    }

    pub(super) fn is_chain(&self, node: Value) -> bool {
        self.chain(node, LONGEST_CHAIN).is_some()
    }

    fn test_chain(&mut self, node: Value) -> Predicate<Virtual> {
        let [first, last] = self.chain(node, LONGEST_CHAIN).expect("the caller found a chain");
        let Node { op: Op::Compare(condition), args: [a, b, _], .. } = self.graph[last] else {
            unreachable!("a chain ends in a comparison")
        };
        let (earlier, flags) = (self.flags(first), flags_of(condition));
        let (guard, forced) = if self.graph.op(node) == Op::And {
            (earlier, flags.negated())
        } else {
            (earlier.negated(), flags)
        };
        let immediate = self.graph.signed_constant(b).filter(|number| number.unsigned_abs() < 32);
        let word =
            compare_if(Size::of(self.graph.ty(a)), guard, forced, immediate.map(|number| number as i8));
        let sources = [self.source(a), self.source(b)];
        let template = self.template(word, &sources[..if immediate.is_some() { 1 } else { 2 }], false);
        self.push(Instruction::CompareIf(template));
        Predicate::Flags(flags)
    }

    /// The condition on the flags for a value not being zero.
    fn flags(&mut self, value: Value) -> Flags {
        let predicate = self.test(value);
        self.in_flags(predicate)
    }

    fn in_flags(&mut self, predicate: Predicate<Virtual>) -> Flags {
        let (word, register, is_zero) = match predicate {
            Predicate::Flags(flags) => return flags,
            Predicate::Zero { register, size, is_zero } => {
                (Arithmetic::Subs.immediate(size, Twelve::ZERO), register, is_zero)
            }
            Predicate::Bit { register, bit, is_zero } => {
                let size = Size::of_bytes(u32::from(bit) / 8 + 1);
                let mask = Bitmask::new(size, 1 << bit).expect("one bit is a run");
                (Logic::Ands.immediate(size, mask), register, is_zero)
            }
        };
        let flags = if is_zero { Flags::Eq } else { Flags::Ne };
        self.set_flags(word.d(ZR), &[register], flags);
        flags
    }
}

/// Consuming predicates.
impl Selector<'_> {
    pub(super) fn branch(&mut self, condition: Value) {
        let predicate = self.test(condition).map(|register| self.read(register));
        self.push(Instruction::Branch(predicate));
    }

    pub(super) fn check(&mut self, node: Value) {
        let Node { op, args: [a, b, _], .. } = self.graph[node];
        let (fails, trap) = match op {
            Op::TrapIf(trap) => (self.test(a), trap),
            Op::CheckNotNull(trap) => (
                Predicate::Zero { register: self.source(a), size: Size::of(self.graph.ty(a)), is_zero: true },
                trap,
            ),
            Op::CheckBounds(trap) => (self.test_integers(Condition::AboveOrEqual, a, b), trap),
            _ => unreachable!("`{op}` is no check"),
        };
        let fails = fails.map(|register| self.read(register));
        self.push(Instruction::TrapIf(fails, trap));
    }

    /// A comparison, or a chain of them, as 0 or 1.
    pub(super) fn truth(&mut self, node: Value) -> Virtual {
        let predicate = self.test_comparison(node);
        let flags = self.in_flags(predicate);
        self.compute(Type::I32, Choice::Csinc.word(Size::Single, flags.negated()), &[ZERO, ZERO])
    }

    /// `a + b`, if `b` is the truth value of a covered comparison.
    pub(super) fn add_truth(&mut self, ty: Type, a: Value, b: Value) -> Option<Virtual> {
        let b = self.covered(b, Op::Extend(Sign::Unsigned)).map_or(b, |[narrow, _]| narrow);
        (matches!(self.graph.op(b), Op::Compare(_) | Op::FCompare(_)) && self.can_cover(b)).then(|| {
            let word = Choice::Csinc.word(Size::of(ty), self.flags(b).negated());
            self.compute(ty, word, &[self.source(a); 2])
        })
    }

    pub(super) fn choose(&mut self, ty: Type, if_true: Value, if_false: Value, condition: Value) -> Virtual {
        let (flags, size) = (self.flags(condition), Size::of(ty));
        if ty == Type::V128 {
            let mask =
                self.compute(Type::I32, Choice::Csinv.word(Size::Single, flags.negated()), &[ZERO, ZERO]);
            let mask = self.compute(ty, vector::splat_integer(4), &[mask]);
            return self.select_bits(mask, self.source(if_true), self.source(if_false));
        }
        if ty.is_float() {
            return self.compute(
                ty,
                float::choose(size, flags),
                &[self.source(if_true), self.source(if_false)],
            );
        }
        let (flags, first, (choice, second)) = match (self.derived(if_true), self.derived(if_false)) {
            (_, Some(second)) => (flags, if_true, second),
            (Some(second), None) => (flags.negated(), if_false, second),
            (None, None) => (flags, if_true, (Choice::Csel, self.source_or_zero(if_false))),
        };
        self.compute(ty, choice.word(size, flags), &[self.source_or_zero(first), second])
    }

    /// A choice that makes `value` from its second source, and that source.
    fn derived(&self, value: Value) -> Option<(Choice, Virtual)> {
        let from = |choice, source: Option<Value>| source.map(|source| (choice, self.source(source)));
        match self.graph.signed_constant(value) {
            Some(1) => Some((Choice::Csinc, ZERO)),
            Some(-1) => Some((Choice::Csinv, ZERO)),
            _ => from(Choice::Csinc, self.without(value, Op::Add, 1))
                .or_else(|| from(Choice::Csinv, self.without(value, Op::Xor, -1)))
                .or_else(|| from(Choice::Csneg, self.applied_to(value, 0, Op::Sub))),
        }
    }

    pub(super) fn switch(&mut self, value: Value, table: u32) {
        let (entries, mut index) = (&self.graph.tables[table as usize], self.source(value));
        if let Some(runs) = Runs::of(entries).filter(|_| (entries.len() as i64) < Twelve::LIMIT) {
            let index = self.read(index);
            return self.push(Instruction::Runs { index, runs });
        }
        // The index is clamped without a branch, so that not even a guess reads past the table.
        let (last, size) = (entries.len() as u64 - 1, Size::Single);
        if upper_bound(self.graph, value, 2) > last {
            let last = self.constant(Type::I32, last.into());
            self.set_flags(Arithmetic::Subs.plain(size).d(ZR), &[index, last], Flags::Lo);
            index = self.compute(Type::I32, Choice::Csel.word(size, Flags::Lo), &[index, last]);
        }
        let index = self.read(index);
        self.push(Instruction::JumpTable { table, index });
    }
}
