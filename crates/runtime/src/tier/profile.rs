//! What quick code records as it runs, and what the hot compile reads of it.
//!
//! Each probe has a few words in the program's [`Counters`], and is known by its offset in the bytecode.
//! All threads update them with plain loads and stores: a lost count does no harm.

use super::Tiered;
use crate::memory::{Access, Mapping};
use seaglass_ir::{FunctionId, Weight};
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

/// The words of all probes of a program.
pub(super) struct Counters {
    mapping: Mapping,
    used: AtomicUsize,
}

impl Counters {
    pub fn new(bytecode: usize, functions: usize) -> io::Result<Self> {
        let len = (16 * (bytecode + functions)).min(i32::MAX as usize / 2);
        Ok(Self { mapping: Mapping::zeros(len, Access::Write)?, used: AtomicUsize::new(0) })
    }

    pub fn words(&self) -> &[AtomicU32] {
        // SAFETY: the pages are writable, and any bits are a valid word.
        unsafe { std::slice::from_raw_parts(self.mapping.base().cast(), self.mapping.len() / 4) }
    }

    /// The index of the first of `count` fresh words, while there is room.
    pub fn allocate(&self, count: usize) -> Option<u32> {
        let first = self.used.fetch_add(count, Relaxed);
        (first + count <= self.words().len()).then_some(first as u32)
    }
}

/// Counts down to a call of the runtime. It has two words: the ticks left, and all that were ever granted.
#[derive(Clone, Copy)]
pub(super) struct Countdown(pub u32);

impl Countdown {
    pub const WORDS: usize = 2;

    pub fn ticks(self, counters: &Counters) -> u32 {
        let words = &counters.words()[self.0 as usize..];
        words[1].load(Relaxed).wrapping_sub(words[0].load(Relaxed))
    }

    /// Lets `ticks` more pass before the next call.
    pub fn set(self, counters: &Counters, ticks: u32) {
        let words = &counters.words()[self.0 as usize..];
        words[1].store(self.ticks(counters).wrapping_add(ticks), Relaxed);
        words[0].store(ticks, Relaxed);
    }
}

/// A histogram is a hash table with a key and a count in each bin. Keys that collide count for the latest.
pub(super) mod histogram {
    pub const BINS: usize = 16;
    pub const WORDS: usize = 2 * BINS;
    pub const MULTIPLIER: u32 = 0x9e37_79b1;
}

#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub offset: u32,
    /// The offset of the loop around this one.
    pub enclosing: Option<u32>,
    pub countdown: Countdown,
    /// Quick code can leave for hot code here.
    pub can_leave: bool,
}

/// The probes of one function. The lists are sorted by offset; those of pairs give the first word.
#[derive(Default)]
pub(super) struct Profile {
    pub entry: Option<Countdown>,
    pub loops: Vec<Loop>,
    pub counts: Vec<(u32, u32)>,
    pub histograms: Vec<(u32, u32)>,
}

impl Profile {
    pub fn sort(&mut self) {
        self.loops.sort_unstable_by_key(|probe| probe.offset);
        self.counts.sort_unstable();
        self.histograms.sort_unstable();
    }

    pub fn loop_at(&self, offset: u32) -> Option<Loop> {
        self.loops.binary_search_by_key(&offset, |probe| probe.offset).ok().map(|index| self.loops[index])
    }
}

fn word_at(probes: &[(u32, u32)], offset: u32) -> Option<usize> {
    probes.binary_search_by_key(&offset, |&(offset, _)| offset).ok().map(|index| probes[index].1 as usize)
}

/// What a program's probes have seen. Each answer is `None` for code that never ran or has no such probe.
/// The program may still be running, so asking twice may give two answers.
#[derive(Clone, Copy, Default)]
pub struct Feedback<'a>(pub(super) Option<&'a Tiered>);

impl<'a> Feedback<'a> {
    fn profile(self, function: FunctionId) -> Option<(&'a Profile, &'a Counters)> {
        let tiered = self.0?;
        Some((tiered.profile(function)?, &tiered.counters))
    }

    /// The bytes of a function's final code.
    pub(crate) fn code_size(self, function: FunctionId) -> Option<usize> {
        let tiered = self.0?;
        Some(tiered.space.function_before(tiered.final_entry(function)?)?.code().len())
    }

    /// How often a function's quick code was called.
    pub fn calls(self, function: FunctionId) -> Option<u32> {
        let (profile, counters) = self.profile(function)?;
        Some(profile.entry?.ticks(counters))
    }

    /// How often the [`crate::Probes::count`] at `offset` ran.
    pub fn count(self, function: FunctionId, offset: u32) -> Option<u32> {
        let (profile, counters) = self.profile(function)?;
        Some(counters.words()[word_at(&profile.counts, offset)?].load(Relaxed))
    }

    /// The weights of the ways out of a branch, each with a count at one of `offsets`, if the branch has run.
    /// A way that was never taken has the weight 1 and is not cold: it may be the exit of a loop that still runs.
    pub fn weights(self, function: FunctionId, offsets: impl Iterator<Item = u32>) -> Option<Vec<Weight>> {
        let weight = |offset| Some(Weight(self.count(function, offset)?.min(1 << 29) + 1));
        let weights: Vec<_> = offsets.map(weight).collect::<Option<_>>()?;
        weights.iter().any(|weight| weight.0 > 1).then_some(weights)
    }

    /// The keys that [`crate::Probes::histogram`] saw at `offset`, each with its count, the commonest first.
    pub fn histogram(self, function: FunctionId, offset: u32) -> Option<Vec<(u32, u32)>> {
        let (profile, counters) = self.profile(function)?;
        let words = &counters.words()[word_at(&profile.histograms, offset)?..][..histogram::WORDS];
        let bins = words.chunks(2).map(|bin| (bin[0].load(Relaxed), bin[1].load(Relaxed)));
        let mut seen: Vec<_> = bins.filter(|&(_, count)| count > 0).collect();
        seen.sort_unstable_by_key(|&(key, count)| (std::cmp::Reverse(count), key));
        Some(seen)
    }
}
