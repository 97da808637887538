//! What is known of how code runs: the probes of quick code, and what hot code makes of their counts.
//!
//! The two sides of a branch go by its two code units. A switch has too few for its arms, so theirs are
//! numbers above every pc.

use super::Translator;
use crate::link::Class;
use seaglass_bytecode::flow::BlockId;
use seaglass_ir::{Builder, Odds, Value, Weight};
use seaglass_runtime::LiveValues;

const ARM_BITS: u32 = 12;
const FIRST_ARM: u32 = 1 << 31;

/// A class is worth a guess if it leads all others by one in this many of the calls.
const MIN_LEAD: u32 = 8;

impl<'a> Translator<'a> {
    /// At a loop's header. Without `can_leave`, hot code cannot start there.
    pub(super) fn probe_loop(&mut self, header: BlockId, can_leave: bool) {
        let variables = self.probes.is_some().then(|| self.live_variables(header).collect::<Vec<_>>());
        let (Some(probes), Some(variables)) = (&mut self.probes, variables) else { return };
        let live = |b: &mut Builder| variables.iter().map(|&(variable, ty)| b.get(variable, ty)).collect();
        let block = &self.flow[header];
        let enclosing = block.enclosing.map(|outer| self.flow[outer].offset).filter(|&outer| outer != block.offset);
        probes.loop_header(self.emit.b, block.offset, enclosing, can_leave.then_some(&live as &LiveValues));
    }

    pub(super) fn probe_side(&mut self, side: usize) {
        if let Some(probes) = &mut self.probes {
            probes.count(self.emit.b, self.pc + side as u32);
        }
    }

    fn arm_key(&self, arm: usize) -> Option<u32> {
        (arm >> ARM_BITS == 0 && self.pc < FIRST_ARM >> ARM_BITS).then(|| FIRST_ARM | self.pc << ARM_BITS | arm as u32)
    }

    pub(super) fn probe_arm(&mut self, arm: usize) {
        if let (Some(key), Some(probes)) = (self.arm_key(arm), &mut self.probes) {
            probes.count(self.emit.b, key);
        }
    }

    pub(super) fn probe_receiver(&mut self, receiver: Value) {
        if let Some(probes) = &mut self.probes {
            let header = self.emit.header(receiver);
            probes.call_target(self.emit.b, self.pc, header);
        }
    }

    /// A way that was never taken is not cold: it may be the exit of a loop that is still running.
    fn weights(&self, keys: impl Iterator<Item = Option<u32>>) -> Option<Vec<Weight>> {
        if !self.emit.b.graph().is_profiled {
            return None;
        }
        let count = |key: Option<u32>| self.feedback.count(self.method.function, key?);
        let weights: Vec<_> = keys.map(|key| Some(Weight(count(key)?.min(1 << 29) + 1))).collect::<Option<_>>()?;
        weights.iter().any(|weight| weight.0 > 1).then_some(weights)
    }

    pub(super) fn arm_weights(&self, arms: usize) -> Option<Vec<Weight>> {
        self.weights((0..arms).map(|arm| self.arm_key(arm)))
    }

    /// The odds of the current branch. A side that leads to a `throw` is cold, unless it was seen to run.
    pub(super) fn odds(&self, successors: &[BlockId]) -> Odds {
        let weights = self.weights((0..2).map(|side| Some(self.pc + side)));
        let is_cold = |side: usize| {
            self.labels[successors[side].index()].is_doomed && weights.as_ref().is_none_or(|weights| weights[side].0 == 1)
        };
        match (is_cold(0), is_cold(1), &weights) {
            (true, false, _) => Odds::UNLIKELY,
            (false, true, _) => Odds::LIKELY,
            (.., Some(weights)) => Odds(weights[0], weights[1]),
            (.., None) => Odds::UNKNOWN,
        }
    }

    /// The class that most receivers of the current call had, and the odds of meeting it.
    pub(super) fn likely_receiver(&self) -> Option<(&'a Class, Odds)> {
        let seen = self.feedback.call_target(self.method.function, self.pc)?;
        if seen.key == 0 || seen.lead < seen.calls / MIN_LEAD {
            return None;
        }
        let misses = (seen.calls - seen.lead) / 2;
        let odds = if misses == 0 { Odds::LIKELY } else { Odds(Weight((seen.calls - misses) / 2 + 1), Weight(misses / 2 + 1)) };
        Some((self.linker.with_descriptor(seen.key), odds))
    }
}
