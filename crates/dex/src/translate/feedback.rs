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

/// A call tests for this many classes at the most, each of which had at least one in so many of its receivers.
const MAX_GUESSES: usize = 4;
const MIN_SHARE: u64 = 12;

impl<'a> Translator<'a> {
    /// At a loop's header. Without `can_leave`, hot code cannot start there.
    pub(super) fn probe_loop(&mut self, header: BlockId, can_leave: bool) {
        let variables = self.probes.is_some().then(|| self.live_variables(header).collect::<Vec<_>>());
        let (Some(probes), Some(variables)) = (&mut self.probes, variables) else { return };
        let live = |b: &mut Builder| variables.iter().map(|&(variable, ty)| b.get(variable, ty)).collect();
        let block = &self.flow[header];
        let enclosing =
            block.enclosing.map(|outer| self.flow[outer].offset).filter(|&outer| outer != block.offset);
        probes.loop_header(self.emit.b, block.offset, enclosing, can_leave.then_some(&live as &LiveValues));
    }

    pub(super) fn probe_side(&mut self, side: usize) {
        if let Some(probes) = &mut self.probes {
            probes.count(self.emit.b, self.pc + side as u32);
        }
    }

    fn arm_key(&self, arm: usize) -> Option<u32> {
        (arm >> ARM_BITS == 0 && self.pc < FIRST_ARM >> ARM_BITS)
            .then_some(FIRST_ARM | self.pc << ARM_BITS | arm as u32)
    }

    pub(super) fn probe_arm(&mut self, arm: usize) {
        if let (Some(key), Some(probes)) = (self.arm_key(arm), &mut self.probes) {
            probes.count(self.emit.b, key);
        }
    }

    pub(super) fn probe_receiver(&mut self, receiver: Value) {
        if let Some(probes) = &mut self.probes {
            let header = self.emit.header(receiver);
            probes.histogram(self.emit.b, self.pc, header);
        }
    }

    fn weights(&self, keys: impl Iterator<Item = Option<u32>>) -> Option<Vec<Weight>> {
        let keys: Vec<_> = self.emit.b.graph().is_profiled.then(|| keys.collect::<Option<_>>())??;
        self.feedback.weights(self.method.function, keys.into_iter())
    }

    pub(super) fn arm_weights(&self, arms: usize) -> Option<Vec<Weight>> {
        self.weights((0..arms).map(|arm| self.arm_key(arm)))
    }

    /// The odds of the current branch. A side that leads to a `throw` is cold, unless it was seen to run.
    pub(super) fn odds(&self, successors: &[BlockId]) -> Odds {
        let weights = self.weights((0..2).map(|side| Some(self.pc + side)));
        let is_cold = |side: usize| {
            self.labels[successors[side].index()].is_doomed
                && weights.as_ref().is_none_or(|weights| weights[side].0 == 1)
        };
        match (is_cold(0), is_cold(1), &weights) {
            (true, false, _) => Odds::UNLIKELY,
            (false, true, _) => Odds::LIKELY,
            (.., Some(weights)) => Odds(weights[0], weights[1]),
            (.., None) => Odds::UNKNOWN,
        }
    }

    /// The classes that most receivers of the current call had, each with the odds of meeting it after those
    /// before it. There are none unless they cover most calls.
    pub(super) fn likely_receivers(&self) -> Vec<(&'a Class, Odds)> {
        let seen = self
            .is_hot()
            .then(|| self.feedback.histogram(self.method.function, self.pc))
            .flatten()
            .unwrap_or_default();
        let total: u64 = seen.iter().map(|&(_, count)| u64::from(count)).sum();
        let weight = |count: u64| Weight((count * (1 << 20)).div_ceil(total) as u32);
        let mut rest = total;
        let guesses = seen
            .iter()
            .take(MAX_GUESSES)
            .filter(|&&(key, count)| key != 0 && u64::from(count) >= total / MIN_SHARE);
        let guesses = guesses.map(|&(key, count)| {
            rest -= u64::from(count);
            let odds = if rest == 0 { Odds::LIKELY } else { Odds(weight(count.into()), weight(rest)) };
            (&**self.linker.with_descriptor(key), odds)
        });
        let guesses = guesses.collect();
        if rest <= total / 3 { guesses } else { Vec::new() }
    }
}
