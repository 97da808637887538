//! Conditions and switches.

use super::Translator;
use crate::decode::instruction::{Cases, Register, Test};
use crate::layout::Kind;
use crate::verify;
use rustc_hash::FxHashMap;
use seaglass_bytecode::flow::BlockId;
use seaglass_ir::{Block, Builder, Condition, FloatCondition, Odds, Op, Value, Weight};

/// A run of cases becomes a table if it has this many, and at most so many entries for each.
const MIN_TABLE_CASES: usize = 4;
const MAX_ENTRIES_PER_CASE: i64 = 6;

/// A three-way comparison. A branch on its result tests the operands instead.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    result: Value,
    left: Value,
    right: Value,
    /// What a NaN gives.
    unordered: i8,
}

fn condition(test: Test) -> Condition {
    match test {
        Test::Equal => Condition::Equal,
        Test::NotEqual => Condition::NotEqual,
        Test::Less => Condition::Less,
        Test::GreaterOrEqual => Condition::GreaterOrEqual,
        Test::Greater => Condition::Greater,
        Test::LessOrEqual => Condition::LessOrEqual,
    }
}

impl Comparison {
    /// Whether the result passes a test against zero.
    fn passes(self, b: &mut Builder, test: Test) -> Value {
        let Self { left, right, unordered, .. } = self;
        if !b.ty(left).is_float() {
            return b.compare(condition(test), left, right);
        }
        // A test that a NaN passes is the opposite of one that it fails.
        let (ordered, operands, is_opposite) = match (test, unordered < 0) {
            (Test::Equal, _) => (FloatCondition::Equal, [left, right], false),
            (Test::NotEqual, _) => (FloatCondition::NotEqual, [left, right], false),
            (Test::Less | Test::GreaterOrEqual, false) => {
                (FloatCondition::Less, [left, right], test != Test::Less)
            }
            (Test::LessOrEqual | Test::Greater, false) => {
                (FloatCondition::LessOrEqual, [left, right], test == Test::Greater)
            }
            (Test::Less | Test::GreaterOrEqual, true) => {
                (FloatCondition::LessOrEqual, [right, left], test == Test::Less)
            }
            (Test::LessOrEqual | Test::Greater, true) => {
                (FloatCondition::Less, [right, left], test != Test::Greater)
            }
        };
        let holds = b.emit(Op::FCompare(ordered), &operands);
        if is_opposite { b.is_zero(holds) } else { holds }
    }
}

/// A distinct target of a switch.
struct Arm {
    target: BlockId,
    label: Block,
    weight: Weight,
}

impl Translator<'_> {
    pub(super) fn compare(&mut self, left: Value, right: Value, unordered: i8) -> Value {
        let comparison = Comparison { result: Value::NONE, left, right, unordered };
        let signs = [Test::Greater, Test::Less].map(|test| comparison.passes(self.emit.b, test));
        let result = self.emit.b.emit(Op::Sub, &signs);
        self.comparison =
            Some(Comparison { result, ..comparison }).filter(|_| !self.emit.b.graph().is_floating(result));
        result
    }

    pub(super) fn branch(
        &mut self,
        test: Test,
        left: Register,
        right: Option<Register>,
        successors: &[BlockId],
    ) {
        let note = self.verified.note(self.number);
        let kind = if note.subject == verify::Type::Int { Kind::Int } else { Kind::Reference };
        let left = self.get(left, kind);
        let holds = match (right, self.comparison.take()) {
            (Some(right), _) => {
                let right = self.get(right, kind);
                self.emit.b.compare(condition(test), left, right)
            }
            (None, Some(comparison)) if comparison.result == left => {
                self.comparison = Some(comparison);
                comparison.passes(self.emit.b, test)
            }
            (None, _) => self.emit.b.with_constant(Op::Compare(condition(test)), left, 0),
        };
        let resumptions = [0, 1].map(|side| self.resumption_after_loop(successors[side]));
        let odds = match resumptions {
            [Some(_), None] => Odds::UNLIKELY,
            [None, Some(_)] => Odds::LIKELY,
            _ => self.odds(successors),
        };
        let (taken, passed) = self.emit.b.branch(holds, odds);
        for (side, label) in [taken, passed].into_iter().enumerate() {
            self.emit.b.bind(label);
            self.probe_side(side);
            if let Some(register) = note.narrows {
                let object = self.object(register);
                let narrowed = self.emit.b.emit(Op::Refine, &[object]);
                self.set(register, narrowed);
            }
            match resumptions[side] {
                Some(resumption) => self.leave_for(resumption, successors[side]),
                None => self.goto(successors[side]),
            }
        }
    }

    /// `successors` has the target of each case, and then the default.
    pub(super) fn switch(&mut self, value: Register, cases: Cases, successors: &[BlockId]) {
        let value = self.get(value, Kind::Int);
        let (mut arms, mut arm_of) = (Vec::new(), FxHashMap::default());
        let mut arm = |target| {
            *arm_of.entry(target).or_insert_with(|| {
                arms.push(Arm { target, label: self.emit.b.new_block(&[]), weight: Weight::UNKNOWN });
                arms.len() - 1
            })
        };
        let default = arm(successors[successors.len() - 1]);
        let cases = cases.iter().zip(successors).map(|((key, _), &target)| (key, arm(target)));
        let cases: Vec<_> = cases.filter(|&(_, arm)| arm != default).collect();
        if let Some(weights) = self.arm_weights(arms.len()) {
            arms.iter_mut().zip(weights).for_each(|(arm, weight)| arm.weight = weight);
        }
        dispatch(self.emit.b, value, &cases, &arms);
        for (index, arm) in arms.iter().enumerate() {
            self.emit.b.bind(arm.label);
            self.probe_arm(index);
            self.goto(arm.target);
        }
    }
}

/// Jumps to the arm of the case that has this key, or else to the first arm. Cases that are too sparse for a
/// table are halved, so the depth is logarithmic.
fn dispatch(b: &mut Builder, key: Value, cases: &[(i32, usize)], arms: &[Arm]) {
    // An arm that several cases share counts for each, which is near enough.
    let weight = |cases: &[(i32, usize)]| match arms[0].weight {
        Weight::UNKNOWN => Weight::UNKNOWN,
        _ => Weight(cases.iter().fold(0, |sum, &(_, arm)| (sum + arms[arm].weight.0).min(1 << 30))),
    };
    if cases.len() < MIN_TABLE_CASES {
        let all: Vec<_> = cases.iter().copied().chain([(0, 0)]).collect();
        for (index, &(case, arm)) in cases.iter().enumerate() {
            let matches = b.with_constant(Op::Compare(Condition::Equal), key, case as u64);
            b.jump_if(matches, Odds(arms[arm].weight, weight(&all[index + 1..])), arms[arm].label, &[]);
        }
        return b.jump(arms[0].label, &[]);
    }
    let (least, greatest) = (cases[0].0, cases[cases.len() - 1].0);
    let entries = i64::from(greatest) - i64::from(least) + 1;
    if entries > MAX_ENTRIES_PER_CASE * cases.len() as i64 {
        let (lower, upper) = cases.split_at(cases.len() / 2);
        let is_lower = b.with_constant(Op::Compare(Condition::Less), key, upper[0].0 as u64);
        let (below, above) = b.branch(is_lower, Odds(weight(lower), weight(upper)));
        for (label, half) in [(below, lower), (above, upper)] {
            b.bind(label);
            dispatch(b, key, half, arms);
        }
        return;
    }
    let mut used: Vec<usize> = cases.iter().map(|&(_, arm)| arm).chain([0]).collect();
    used.sort_unstable();
    used.dedup();
    let mut table = vec![0; entries as usize + 1];
    for &(case, arm) in cases {
        table[case.abs_diff(least) as usize] = used.partition_point(|&other| other < arm) as u32;
    }
    let weights: Vec<_> = used.iter().map(|&arm| arms[arm].weight).collect();
    let index = b.with_constant(Op::Sub, key, least as u64);
    for (label, arm) in b.switch(index, table, &weights).into_iter().zip(used) {
        b.bind(label);
        b.jump(arms[arm].label, &[]);
    }
}
