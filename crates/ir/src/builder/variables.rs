//! SSA construction: variables that a producer assigns, and that become block parameters where paths meet.
//!
//! The environment is a persistent radix tree. Ending a block freezes it, an assignment copies one path,
//! and a merge skips the subtrees that its predecessors share. So a branch costs what it changes.
//!
//! Some functions need a quadratic number of arguments. The builder then runs out of budget, and the
//! function is built again with its variables in the frame.

use super::Builder;
use crate::{Op, Type, Value};
use smallvec::SmallVec;

const FAN_OUT_BITS: u32 = 4;
const FAN_OUT: usize = 1 << FAN_OUT_BITS;

/// The merge steps that any function may take, and the further ones for each node or assignment.
const FREE_STEPS: i64 = 200_000;
const STEPS_EARNED: i64 = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Variable(pub u32);

/// The root of a tree. Tree 0 has nothing assigned, at any height.
pub(super) type Environment = u32;

#[derive(Default)]
pub(super) struct Variables {
    /// Children of an inner node; or in a leaf, one more than each variable's value, and 0 for none.
    trees: Vec<[u32; FAN_OUT]>,
    /// Trees below this index may be shared, and are never changed.
    frozen: u32,
    /// The levels above the leaves.
    height: u32,
    pub current: Environment,
    budget: i64,
    in_frame: bool,
}

impl Variables {
    pub fn clear(&mut self) {
        self.trees.clear();
        self.trees.push([0; FAN_OUT]);
        (self.frozen, self.height, self.current, self.budget) = (1, 0, 0, FREE_STEPS);
    }

    pub fn earn(&mut self) {
        self.budget += if self.budget < 0 { 0 } else { STEPS_EARNED };
    }

    pub fn spend(&mut self, steps: usize) {
        self.budget -= steps as i64;
    }

    pub fn freeze(&mut self) -> Environment {
        self.frozen = self.trees.len() as u32;
        self.current
    }

    fn digit(variable: Variable, level: u32) -> usize {
        (variable.0 >> (level * FAN_OUT_BITS)) as usize % FAN_OUT
    }

    #[inline]
    pub fn get(&self, variable: Variable) -> Option<Value> {
        let step = |tree: u32, level| self.trees[tree as usize][Self::digit(variable, level)];
        (0..=self.height).rev().fold(self.current, step).checked_sub(1).map(Value)
    }

    pub fn set(&mut self, variable: Variable, value: Value) {
        self.current = self.thaw(self.current);
        let mut tree = self.current;
        for level in (1..=self.height).rev() {
            let digit = Self::digit(variable, level);
            let child = self.thaw(self.trees[tree as usize][digit]);
            self.trees[tree as usize][digit] = child;
            tree = child;
        }
        self.trees[tree as usize][Self::digit(variable, 0)] = value.0.wrapping_add(1);
    }

    fn thaw(&mut self, tree: u32) -> u32 {
        if tree >= self.frozen {
            return tree;
        }
        self.trees.push(self.trees[tree as usize]);
        self.trees.len() as u32 - 1
    }

    /// Makes the current environment the merge of `ends`. For each variable that has different values in
    /// them, `join` gets those and gives the merged one. A variable that any of them lacks is unassigned,
    /// and so is one that differs but is not live.
    pub fn merge(
        &mut self,
        ends: &[Environment],
        is_live: &dyn Fn(Variable) -> bool,
        join: &mut impl FnMut(&[Value]) -> Value,
    ) {
        self.current = self.merge_trees(ends, self.height, 0, is_live, join);
    }

    /// `prefix` has the digits that lead to these trees.
    fn merge_trees(
        &mut self,
        trees: &[u32],
        level: u32,
        prefix: u32,
        is_live: &dyn Fn(Variable) -> bool,
        join: &mut impl FnMut(&[Value]) -> Value,
    ) -> u32 {
        let mut merged = self.trees[trees[0] as usize];
        let mut differs = [false; FAN_OUT];
        for &tree in trees.iter().filter(|&&tree| tree != trees[0]) {
            for (digit, &entry) in self.trees[tree as usize].iter().enumerate() {
                differs[digit] |= entry != merged[digit];
            }
        }
        if !differs.contains(&true) {
            return trees[0];
        }
        for digit in (0..FAN_OUT).filter(|&digit| differs[digit]) {
            let path = prefix << FAN_OUT_BITS | digit as u32;
            if level == 0 && !is_live(Variable(path)) {
                merged[digit] = 0;
                continue;
            }
            self.spend(trees.len());
            let entries = trees.iter().map(|&tree| self.trees[tree as usize][digit]);
            merged[digit] = if self.budget < 0 || entries.clone().any(|entry| entry == 0) {
                0
            } else if level > 0 {
                self.merge_trees(&entries.collect::<SmallVec<[u32; 16]>>(), level - 1, path, is_live, join)
            } else {
                join(&entries.map(|entry| Value(entry - 1)).collect::<SmallVec<[Value; 16]>>()).0 + 1
            };
        }
        self.trees.push(merged);
        self.trees.len() as u32 - 1
    }
}

impl Builder {
    /// Makes room for the variables numbered below `count`. Call it before the first assignment.
    pub fn reserve_variables(&mut self, count: u32) {
        self.variables.height = count.saturating_sub(1).checked_ilog2().unwrap_or(0) / FAN_OUT_BITS;
        if self.variables.in_frame {
            self.graph.frame_variables.resize(count as usize, Type::Void);
        }
    }

    /// The value last assigned, on whichever path led here.
    #[inline]
    pub fn get(&mut self, variable: Variable, ty: Type) -> Value {
        if self.variables.in_frame {
            self.graph.frame_variables[variable.0 as usize] = ty;
            return self.emit_as(Op::LoadFrame(variable.0), ty, &[]);
        }
        // A variable that was never assigned reads as zero.
        self.variables.get(variable).filter(|_| self.is_reachable()).unwrap_or_else(|| self.zero(ty))
    }

    /// Assigns a variable. It must be assigned on every path before it is read.
    #[inline]
    pub fn set(&mut self, variable: Variable, value: Value) {
        if self.variables.in_frame {
            self.graph.frame_variables[variable.0 as usize] = self.ty(value);
            self.emit(Op::StoreFrame(variable.0), &[value]);
        } else if self.is_reachable() {
            self.variables.earn();
            self.variables.set(variable, value);
        }
    }

    /// Says that a variable is not read again before it is assigned, so that no merge pays for it.
    pub fn forget(&mut self, variable: Variable) {
        if self.is_reachable() && self.variables.get(variable).is_some() {
            self.variables.set(variable, Value::NONE);
        }
    }

    /// Whether merges became too dear. The graph is then worthless, and must be built again after
    /// [`Self::keep_variables_in_frame`].
    pub fn is_over_budget(&self) -> bool {
        self.variables.budget < 0
    }

    /// From the next function on, variables are frame variables, which never run over budget; or are not.
    pub fn keep_variables_in_frame(&mut self, in_frame: bool) {
        self.variables.in_frame = in_frame;
    }

    pub fn are_variables_in_frame(&self) -> bool {
        self.variables.in_frame
    }
}
