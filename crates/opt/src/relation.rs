//! What a condition says of two integers.
//!
//! Two integers compare in one of five ways: they are equal, or one is less as a signed number and one is
//! less as an unsigned number. Every comparison is a set of those, so combining facts is intersection.

use seaglass_ir::{Block, Condition, Graph, Node, Op, Value};
use std::ops::{BitAnd, BitOr};

/// A set of the ways in which two integers may compare.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Orders(u8);

impl Orders {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(0b11111);
    pub const EQUAL: Self = Self(0b00100);
    pub const LESS_AND_BELOW: Self = Self(0b00001);
    /// The left is negative and the right is not.
    pub const LESS_AND_ABOVE: Self = Self(0b00010);
    pub const GREATER_AND_BELOW: Self = Self(0b01000);
    pub const GREATER_AND_ABOVE: Self = Self(0b10000);

    pub fn of(condition: Condition) -> Self {
        match condition {
            Condition::Equal => Self::EQUAL,
            Condition::Less => Self::LESS_AND_BELOW | Self::LESS_AND_ABOVE,
            Condition::Greater => Self::GREATER_AND_BELOW | Self::GREATER_AND_ABOVE,
            Condition::Below => Self::LESS_AND_BELOW | Self::GREATER_AND_BELOW,
            Condition::Above => Self::LESS_AND_ABOVE | Self::GREATER_AND_ABOVE,
            _ => Self::of(condition.negated()).negated(),
        }
    }

    fn between(left: i64, right: i64) -> Self {
        match (left < right, (left as u64) < right as u64) {
            _ if left == right => Self::EQUAL,
            (true, true) => Self::LESS_AND_BELOW,
            (true, false) => Self::LESS_AND_ABOVE,
            (false, true) => Self::GREATER_AND_BELOW,
            (false, false) => Self::GREATER_AND_ABOVE,
        }
    }

    pub fn negated(self) -> Self {
        Self(self.0 ^ Self::ANY.0)
    }

    /// The same, with the two integers exchanged.
    pub fn swapped(self) -> Self {
        Self(self.0.reverse_bits() >> 3)
    }

    pub fn only_if(self, is_possible: bool) -> Self {
        if is_possible { self } else { Self::NONE }
    }

    pub fn implies(self, condition: Condition) -> bool {
        self.settles(Self::of(condition)) == Some(true)
    }

    /// Whether integers that compare in one of these ways pass a test, if they all do or all do not.
    pub fn settles(self, test: Self) -> Option<bool> {
        if self & test == self { Some(true) } else { (self & test == Self::NONE).then_some(false) }
    }
}

impl BitAnd for Orders {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Orders {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One side of a comparison.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Term {
    /// Not a constant, nor a check that hands on another value.
    Value(Value),
    /// Sign-extended, which keeps both the signed and the unsigned order.
    Constant(i64),
}

impl Term {
    pub fn of(graph: &Graph, value: Value) -> Self {
        let value = graph.unchecked(value);
        graph.signed_constant(value).map_or(Self::Value(value), Self::Constant)
    }

    /// How two terms compare, going by nothing but what they are.
    pub fn orders(self, other: Self) -> Orders {
        match (self, other) {
            (Self::Constant(left), Self::Constant(right)) => Orders::between(left, right),
            _ if self == other => Orders::EQUAL,
            _ => Orders::ANY,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Relation {
    pub left: Term,
    pub orders: Orders,
    pub right: Term,
}

impl Relation {
    /// What holds exactly if a condition is true.
    pub fn of(graph: &Graph, condition: Value) -> Self {
        match graph[condition] {
            Node { op: Op::Compare(test), args: [left, right, _], .. } => {
                Self { left: Term::of(graph, left), orders: Orders::of(test), right: Term::of(graph, right) }
            }
            _ => Self::not_zero(Term::of(graph, condition)),
        }
    }

    pub fn not_zero(left: Term) -> Self {
        Self { left, orders: Orders::EQUAL.negated(), right: Term::Constant(0) }
    }

    /// What holds in a block because it is one side of a branch.
    pub fn entering(graph: &Graph, block: Block) -> Option<Self> {
        let [from] = graph[block].predecessors[..] else { return None };
        let exit = &graph[graph.terminator(from)];
        let relation = (exit.op == Op::Branch).then(|| Self::of(graph, exit.args[0]))?;
        Some(if graph[from].successors[0] == block { relation } else { relation.negated() })
    }

    pub fn negated(self) -> Self {
        Self { orders: self.orders.negated(), ..self }
    }

    pub fn swapped(self) -> Self {
        Self { left: self.right, orders: self.orders.swapped(), right: self.left }
    }

    /// The same relation with `term` on the left, if it is on either side.
    pub fn about(self, term: Term) -> Option<Self> {
        [self, self.swapped()].into_iter().find(|relation| relation.left == term)
    }

    /// How two terms may compare if this holds.
    pub fn orders(self, left: Term, right: Term) -> Orders {
        match self.about(left) {
            Some(relation) if relation.right == right => relation.orders,
            Some(Self { orders: Orders::EQUAL, right: equal, .. }) => equal.orders(right),
            _ => Orders::ANY,
        }
    }
}
