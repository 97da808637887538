//! Value numbering, and what branches and checks have shown of a condition.
//!
//! The tables keep the latest node of each shape, whichever block it is in; an entry counts only where its block
//! dominates the current one.

use super::Builder;
use crate::{Block, Callee, Condition, Effect, Node, Op, Position, Trap, Type, Value};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

const RECENT: usize = 256;
const MOST_ENTRIES: usize = 7000;

#[derive(Default)]
pub(super) struct Numbering {
    nodes: FxHashMap<(Op, Type, [Value; 3]), Value>,
    floating: FxHashMap<(Op, Type), Value>,
    /// The floating values asked for lately, by a cheap hash. An entry counts only if its node matches.
    recent: Vec<Value>,
    vectors: FxHashMap<u128, u32>,
    /// For a value, the latest blocks known to run only if it is false, and only if it is true.
    truths: Vec<[Block; 2]>,
}

/// Empties a map without paying, in every small function, for the capacity that a large one needed.
pub(super) fn recycle<K: Eq + std::hash::Hash, V>(map: &mut FxHashMap<K, V>) {
    let keep = (map.len() * 8).max(1024);
    map.clear();
    if map.capacity() > keep * 4 {
        map.shrink_to(keep);
    }
}

/// Empties a map that has outgrown the processor's caches. What was that long ago is seldom worth finding.
#[inline]
pub(super) fn bound<K, V>(map: &mut FxHashMap<K, V>) {
    if map.len() >= MOST_ENTRIES {
        map.clear();
    }
}

impl Numbering {
    pub fn clear(&mut self) {
        recycle(&mut self.nodes);
        recycle(&mut self.floating);
        recycle(&mut self.vectors);
        self.truths.clear();
        self.recent.resize(RECENT, Value::NONE);
    }

    pub fn learn(&mut self, condition: Value, truth: bool, block: Block) {
        if self.truths.len() <= condition.index() {
            self.truths.resize(condition.index() + 64, [Block::NONE; 2]);
        }
        self.truths[condition.index()][usize::from(truth)] = block;
    }
}

impl Builder {
    #[inline]
    pub(super) fn floating(&mut self, op: Op, ty: Type) -> Value {
        let slot = match op {
            Op::Const(bits) => (bits.0 as usize).wrapping_add(101 * ty as usize),
            Op::Context => RECENT - 17,
            _ => RECENT - 19,
        };
        let recent = self.numbering.recent[slot % RECENT];
        if recent.index() < self.graph.value_count() && self.graph.op(recent) == op && self.ty(recent) == ty {
            return recent;
        }
        let value = self.intern_floating(op, ty);
        self.numbering.recent[slot % RECENT] = value;
        value
    }

    fn intern_floating(&mut self, op: Op, ty: Type) -> Value {
        let node = Node { op, args: [Value::NONE; 3], ty, position: Position::default() };
        *self.numbering.floating.entry((op, ty)).or_insert_with(|| self.graph.add_node(Block::ENTRY, node))
    }

    /// The payload that `VConst` or `VShuffle` has for these bits.
    pub fn intern_vector(&mut self, bits: u128) -> u32 {
        *self.numbering.vectors.entry(bits).or_insert_with(|| {
            self.graph.vectors.push(bits);
            self.graph.vectors.len() as u32 - 1
        })
    }

    /// An equal node that dominates this point, or else a new one.
    pub(super) fn number(&mut self, op: Op, ty: Type, args: [Value; 3]) -> Value {
        let mut key = args;
        if op.effect() == Effect::Commutative && key[0] > key[1] {
            key.swap(0, 1);
        }
        let (block, node) = (self.current, Node { op, args, ty, position: self.position });
        bound(&mut self.numbering.nodes);
        match self.numbering.nodes.entry((op, ty, key)) {
            Entry::Occupied(mut entry) => {
                if !self.dominators.dominates(self.graph.home(*entry.get()), block) {
                    entry.insert(self.graph.append(block, node));
                }
                *entry.get()
            }
            Entry::Vacant(entry) => *entry.insert(self.graph.append(block, node)),
        }
    }

    /// Whether a value is defined on every way to here.
    pub fn is_available(&self, value: Value) -> bool {
        self.is_reachable() && self.dominators.dominates(self.graph.home(value), self.current)
    }

    /// Strips comparisons with zero off a condition; the flag says whether that kept its sense.
    pub(crate) fn bare_condition(&self, mut condition: Value) -> (Value, bool) {
        let mut same = true;
        for _ in 0..4 {
            let Node { op, args: [left, right, _], .. } = self.graph[condition];
            match op {
                Op::Compare(test @ (Condition::Equal | Condition::NotEqual))
                    if self.ty(left) == Type::I32 && self.graph.constant(right) == Some(0) =>
                {
                    (condition, same) = (left, same == (test == Condition::NotEqual));
                }
                _ => break,
            }
        }
        (condition, same)
    }

    /// Whether a condition is true here, if it is constant or a dominating branch or check has settled it.
    pub fn known(&self, condition: Value) -> Option<bool> {
        let (condition, same) = self.bare_condition(condition);
        if let Some(bits) = self.graph.constant(condition) {
            return Some((bits != 0) == same);
        }
        let from_opposite = || {
            let Node { op: Op::Compare(test), args, ty, .. } = self.graph[condition] else { return None };
            self.learned(*self.numbering.nodes.get(&(Op::Compare(test.negated()), ty, args))?)
                .map(|truth| !truth)
        };
        self.learned(condition).or_else(from_opposite).map(|truth| truth == same)
    }

    fn learned(&self, condition: Value) -> Option<bool> {
        let blocks = self.numbering.truths.get(condition.index()).filter(|_| self.is_reachable())?;
        let holds = |block: Block| block != Block::NONE && self.dominators.dominates(block, self.current);
        blocks.iter().position(|&block| holds(block)).map(|truth| truth == 1)
    }

    /// Leaves for `record`, with a frame state as its arguments, if the condition is true.
    pub fn deoptimize_if(&mut self, condition: Value, record: Value, state: &[Value]) {
        let call = || std::iter::once(record).chain(state.iter().copied());
        match self.known(condition) {
            _ if !self.is_reachable() => {}
            Some(true) => self.tail_call(Callee::Record, &call().collect::<Vec<_>>()),
            Some(false) => {}
            None => {
                let (bare, same) = self.bare_condition(condition);
                self.numbering.learn(bare, !same, self.current);
                let args = self.graph.add_list(std::iter::once(condition).chain(call()));
                self.append(Op::DeoptimizeIf, Type::Void, args);
            }
        }
    }

    pub(super) fn trap_unless_known(&mut self, trap: Trap, condition: Value) -> Value {
        match self.known(condition) {
            Some(true) => self.trap(trap),
            Some(false) => {}
            None => {
                let (bare, same) = self.bare_condition(condition);
                self.numbering.learn(bare, !same, self.current);
                return self.append(Op::TrapIf(trap), Type::Void, [condition, Value::NONE, Value::NONE]);
            }
        }
        self.zero(Type::Void)
    }
}
