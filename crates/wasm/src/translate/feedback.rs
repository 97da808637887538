//! What is known of how code runs: the probes of quick code, and what hot code makes of their counts.
//!
//! The counter for the `n`th way out of a branch goes by the branch's offset plus `n`. That is still within
//! the instruction, which has a byte for each of its labels.

use super::Translator;
use super::survey::Region;
use seaglass_ir::{Block, Builder, FunctionId, Odds, Value, Weight};
use seaglass_runtime::Effort;
use smallvec::SmallVec;

/// The weights of the likely and the unlikely side of a branch with a hint.
const HINTED: [Weight; 2] = [Weight(63), Weight(1)];

/// A callee is worth a guess if it had this many of each hundred calls, and all guesses together that many.
const MIN_SHARE: u64 = 10;
const MIN_TOTAL_SHARE: u64 = 60;
const MOST_GUESSES: usize = 4;
/// The odds of a guess that no count supports.
const BLIND_GUESS: Odds = Odds(Weight(15), Weight(1));

/// Callees to test for in turn, each with the odds that its test passes.
type Guesses = SmallVec<[(u32, Odds); MOST_GUESSES]>;

impl Translator<'_> {
    pub(super) fn id(&self) -> FunctionId {
        FunctionId(self.function)
    }

    pub(super) fn probe_entry(&mut self) {
        let id = self.id();
        self.b.graph_mut().is_profiled = self.effort == Effort::Hot && self.feedback.calls(id).is_some();
        if let Some(probes) = &mut self.probes {
            probes.function_entry(self.b);
        }
    }

    /// At the header of the innermost construct, a loop.
    pub(super) fn probe_loop(&mut self, region: &Region) {
        if self.probes.is_none() {
            return;
        }
        let enclosing = self.frames[self.frame_index(1)].innermost_loop;
        let args = self.resumption_arguments(region).map(|args| move |_: &mut Builder| args.to_vec());
        if let Some(probes) = &mut self.probes {
            probes.loop_header(self.b, self.offset, enclosing, args.as_ref().map(|args| args as _));
        }
    }

    /// At the start of a way out of the current branch.
    #[inline]
    pub(super) fn probe_arm(&mut self, arm: u32) {
        if let Some(probes) = &mut self.probes {
            probes.count(self.b, self.offset + arm);
        }
    }

    pub(super) fn probe_callee(&mut self, record: Value) {
        if self.probes.is_some() {
            let function = self.record_function(record);
            if let Some(probes) = &mut self.probes {
                probes.histogram(self.b, self.offset, function);
            }
        }
    }

    fn counted_weights(&self, arms: usize) -> Option<Vec<Weight>> {
        let offsets = self.offset..self.offset + arms as u32;
        self.b.graph().is_profiled.then(|| self.feedback.weights(self.id(), offsets))?
    }

    pub(super) fn arm_weights(&self, arms: usize) -> SmallVec<[Weight; 8]> {
        self.counted_weights(arms).map_or_else(|| SmallVec::from_elem(Weight::UNKNOWN, arms), Into::into)
    }

    fn odds(&mut self) -> Odds {
        while self.hints.first().is_some_and(|hint| hint.offset < self.offset) {
            self.hints = &self.hints[1..];
        }
        match (self.counted_weights(2), self.hints.first().filter(|hint| hint.offset == self.offset)) {
            (Some(weights), _) => Odds(weights[0], weights[1]),
            (None, Some(hint)) => Odds(HINTED[usize::from(!hint.taken)], HINTED[usize::from(hint.taken)]),
            (None, None) => Odds::UNKNOWN,
        }
    }

    /// The guest's own branch. Gives the blocks to bind for when the condition holds and when it does not.
    pub(super) fn fork(&mut self, condition: Value) -> (Block, Block) {
        self.charge_fuel();
        let odds = self.odds();
        let (yes, no) = self.b.branch(condition, odds);
        if self.probes.is_none() {
            return (yes, no);
        }
        let [yes, no] = [(0, yes), (1, no)].map(|(arm, block)| {
            let counted = self.b.new_block(&[]);
            self.b.bind(block);
            self.probe_arm(arm);
            self.b.jump(counted, &[]);
            counted
        });
        (yes, no)
    }

    /// The functions to try directly at the current indirect call. Each has a record and a fitting type.
    pub(super) fn likely_callees(&self, ty: u32) -> Guesses {
        if self.effort != Effort::Hot {
            return SmallVec::new();
        }
        // The record that was seen may belong to another module, and then its index means nothing here.
        let fits = |function: u32| {
            self.module.functions.get(function as usize).is_some_and(|function| {
                let types = &self.module.defined_types;
                function.record.is_some() && types[function.ty as usize].is_subtype_of(&types[ty as usize])
            })
        };
        let seen = self.feedback.histogram(self.id(), self.offset).unwrap_or_default();
        guesses_from(&seen, fits).unwrap_or_else(|| {
            self.summary.candidates(self.module, ty).iter().map(|&callee| (callee, BLIND_GUESS)).collect()
        })
    }
}

/// Picks from callees and their counts, which come with the most frequent first.
fn guesses_from(seen: &[(u32, u32)], fits: impl Fn(u32) -> bool) -> Option<Guesses> {
    let calls: u64 = seen.iter().map(|&(_, count)| u64::from(count)).sum();
    let share = |count: u64| 100 * count / calls.max(1);
    let (mut guesses, mut rest) = (Guesses::new(), calls);
    for &(callee, count) in seen.iter().take(MOST_GUESSES) {
        if share(count.into()) >= MIN_SHARE && fits(callee) {
            rest -= u64::from(count);
            let [right, wrong] = [count.into(), rest].map(|count| Weight(share(count) as u32 + 1));
            guesses.push((callee, Odds(right, wrong)));
        }
    }
    (share(calls - rest) >= MIN_TOTAL_SHARE).then_some(guesses)
}

#[cfg(test)]
mod tests {
    #[test]
    fn frequent_callees_are_guessed_if_they_cover_most_calls() {
        let guess = |seen: &[(u32, u32)]| {
            let guesses = super::guesses_from(seen, |callee| callee != 9);
            guesses.map(|guesses| guesses.iter().map(|guess| guess.0).collect::<Vec<_>>())
        };
        assert_eq!(guess(&[]), None);
        assert_eq!(guess(&[(1, 95), (2, 5)]), Some(vec![1]));
        assert_eq!(guess(&[(1, 40), (9, 30), (2, 30)]), Some(vec![1, 2]));
        assert_eq!(guess(&[1, 2, 3, 4, 5].map(|callee| (callee, 20))), Some(vec![1, 2, 3, 4]));
        assert_eq!(guess(&[1, 2, 3, 4, 5, 6, 7, 8].map(|callee| (callee, 20))), None);
    }
}
