//! What is known of integers at a point of the graph: a range for each, and relations between pairs.
//!
//! Blocks are visited in order. A fact is never forgotten; it counts where its block dominates the current one.

use super::range::Range;
use crate::loops::Counter;
use crate::relation::{Orders, Relation, Term};
use seaglass_ir::analysis::DominatorTree;
use seaglass_ir::{Block, Condition, Graph, Node, Op, Value};

/// How many of the latest facts about a value are consulted.
const LOOK_BACK: usize = 8;

struct Fact {
    /// How the value compares with `other`.
    orders: Orders,
    other: Term,
    block: Block,
    previous: Option<u32>,
}

pub(super) struct Facts<'a> {
    graph: &'a Graph,
    dominators: &'a DominatorTree,
    pub current: Block,
    /// The range of each value where it is defined.
    ranges: Vec<Range>,
    /// The latest fact about each value.
    latest: Vec<Option<u32>>,
    facts: Vec<Fact>,
}

impl<'a> Facts<'a> {
    pub fn new(graph: &'a Graph, dominators: &'a DominatorTree) -> Self {
        let ranges =
            (0..graph.value_count() as u32).map(|value| Range::all(graph.ty(Value(value)))).collect();
        let latest = vec![None; graph.value_count()];
        Self { graph, dominators, current: Block::ENTRY, ranges, latest, facts: Vec::new() }
    }

    pub fn learn(&mut self, relation: Relation) {
        for Relation { left, orders, right } in [relation, relation.swapped()] {
            if let Term::Value(value) = left {
                let previous = self.latest[value.index()].replace(self.facts.len() as u32);
                self.facts.push(Fact { orders, other: right, block: self.current, previous });
            }
        }
    }

    /// Works out the range of a node.
    pub fn define(&mut self, node: Value) {
        let Node { op, args, ty, .. } = self.graph[node];
        if ty.is_integer()
            && let Some(range) = Range::of(op, ty, |index| self.range(Term::of(self.graph, args[index])))
        {
            self.ranges[node.index()] = range;
        }
    }

    /// Gives a parameter the range that holds all its arguments.
    pub fn merge(&mut self, param: Value, arguments: impl Iterator<Item = Value>) {
        let ranges = arguments.map(|value| self.defined_range(Term::of(self.graph, value)));
        self.ranges[param.index()] = ranges.reduce(Range::union).expect("a merge has predecessors");
    }

    /// Learns, by induction over the iterations, how a counter compares with its limit and its start.
    pub fn count(&mut self, param: Value, Counter { start, step, test }: Counter) {
        let (counter, limit) = (Term::Value(param), test.right);
        let at_first = self.orders(start, limit);
        let mut orders = at_first | test.orders;
        let (signed, unsigned, from_start) = match step {
            1.. => (Condition::Less, Condition::Below, Condition::GreaterOrEqual),
            _ => (Condition::Greater, Condition::Above, Condition::LessOrEqual),
        };
        let is_unit = step == 1 || step == -1;
        if is_unit && test.orders.implies(Condition::NotEqual) {
            // It cannot pass its limit without meeting it.
            let kept = [signed, unsigned].into_iter().filter(|&condition| at_first.implies(condition));
            orders = kept.fold(orders, |orders, condition| orders & Orders::of(condition));
        }
        self.learn(Relation { left: counter, orders, right: limit });
        if self.range(counter).add(Range(step, step), self.graph.ty(param)).is_some() {
            self.learn(Relation { left: counter, orders: Orders::of(from_start), right: start });
        }
        // The ranges of the start and the limit may be narrower here than where they are defined.
        let known = self.about(counter).map(|fact| (fact.orders, self.range(fact.other)));
        self.ranges[param.index()] =
            known.fold(self.ranges[param.index()], |range, (orders, other)| range.narrowed(orders, other));
    }

    fn about(&self, term: Term) -> impl Iterator<Item = &Fact> {
        let fact = |index: Option<u32>| index.map(|index| &self.facts[index as usize]);
        let latest = if let Term::Value(value) = term { self.latest[value.index()] } else { None };
        std::iter::successors(fact(latest), move |later| fact(later.previous))
            .take(LOOK_BACK)
            .filter(|fact| self.dominators.dominates(fact.block, self.current))
    }

    fn defined_range(&self, term: Term) -> Range {
        match term {
            Term::Value(value) => self.ranges[value.index()],
            Term::Constant(constant) => Range(constant, constant),
        }
    }

    fn range(&self, term: Term) -> Range {
        let narrow = |range: Range, fact: &Fact| range.narrowed(fact.orders, self.defined_range(fact.other));
        self.about(term).fold(self.defined_range(term), narrow)
    }

    /// `x`, if a term is `x` less a constant and is not negative: it is then below `x`.
    fn minuend(&self, term: Term) -> Option<Term> {
        let Term::Value(value) = term else { return None };
        let Node { op, args: [left, right, _], .. } = self.graph[value];
        let is_below = op == Op::Add && self.graph.signed_constant(right)? < 0 && self.range(term).0 >= 0;
        is_below.then(|| Term::of(self.graph, left))
    }

    /// The ways in which two terms may compare here.
    pub fn orders(&self, left: Term, right: Term) -> Orders {
        let direct = |a: Term, b: Term| {
            self.about(a)
                .filter(|fact| fact.other == b)
                .fold(Orders::ANY, |orders, fact| orders & fact.orders)
        };
        let derived =
            if self.minuend(left) == Some(right) { Orders::of(Condition::Below) } else { Orders::ANY };
        let stated =
            if let Term::Value(_) = left { direct(left, right) } else { direct(right, left).swapped() };
        left.orders(right) & self.range(left).orders(self.range(right)) & stated & derived
    }

    /// Whether an index is below a length, be it by way of a third value.
    pub fn is_below(&self, index: Term, length: Term) -> bool {
        let is_between = |middle: Term| {
            let (lower, upper) = (self.orders(index, middle), self.orders(middle, length));
            // What an index that is not negative is less than, is not negative either.
            let upper = if self.range(index).0 >= 0 && lower.implies(Condition::LessOrEqual) {
                upper & Orders::LESS_AND_ABOVE.negated()
            } else {
                upper
            };
            (lower | upper).implies(Condition::BelowOrEqual)
                && [lower, upper].iter().any(|orders| orders.implies(Condition::Below))
        };
        let mut middles = self.about(index).map(|fact| fact.other).chain(self.minuend(index));
        self.orders(index, length).implies(Condition::Below) || middles.any(is_between)
    }
}
