//! When to compile what: the functions that guest code calls when it has no code, or has got hot.

use super::background::Task;
use super::profile::{Loop, Profile};
use super::{LoopEntry, Tiered};
use crate::{Cause, Context, Record, Strategy, Thread};
use seaglass_ir::FunctionId;
use std::sync::Arc;

/// A function is warm after this many calls, or iterations of one loop, and some more for each byte of it.
/// That is a small part of the time that compiling it takes, which another processor spends.
const WARM_TICKS: usize = 1500;
const WARM_TICKS_PER_BYTE: usize = 2;
/// A front end that speculates translates on the guest's thread, and guesses better for having seen more.
const SPECULATIVE_WARM_TICKS: usize = 7500;
/// The ticks between later looks at a function. By the first of those it is hot, and worth any processor's time.
const WAITING_TICKS: u32 = 20_000;
/// A call that has made this many iterations of a loop, on average, will not end soon.
const LONG_CALL: u32 = 10_000;
/// A loop that has come round this often will do so again.
const TURNING: u32 = 4;
/// How many looks an inner loop spends waiting to get back to an outer one that has hot code.
const PATIENCE: u32 = 16;
/// The most loops of one function that get an entry, as each costs a compile of all that it reaches.
pub(super) const LOOP_ENTRIES: usize = 4;

/// Called by the stub in the slot of a function that has no code. Gives the address to go on at.
pub(crate) extern "C" fn compile_on_call(thread: &Thread, slot: usize) -> usize {
    thread.protect(|| {
        let tiered = thread.with_program(slot, |program| program.tiered().cloned()).flatten();
        let tiered = tiered.expect("a slot belongs to a tiered program that was added");
        let (function, context) = (tiered.space.function_of_slot(slot), thread.exit_context());
        let may_wait = tiered.options.strategy == Strategy::Tiered && tiered.options.fuel.is_none();
        let stand_in = may_wait.then(|| tiered.front_end.stand_in(function, context)).flatten();
        tiered.first_call(stand_in.unwrap_or(function), context).map_err(Cause::Compile)
    })
}

pub(super) extern "C" fn on_hot_entry(context: &Context, tiered: &Tiered, function: u32) {
    context.thread().protect(|| {
        let (tiered, function) = (tiered.shared(), FunctionId(function));
        if let Some(countdown) = tiered.profile(function).and_then(|profile| profile.entry) {
            countdown.set(&tiered.counters, WAITING_TICKS);
        }
        tiered.want_hot(function, context)
    })
}

/// Gives the record of hot code that starts at the loop, or null.
pub(super) extern "C" fn on_hot_loop(
    context: &Context,
    tiered: &Tiered,
    function: u32,
    offset: u32,
) -> usize {
    let thread = context.thread();
    thread.protect(|| {
        let Some(code) = tiered.shared().hot_loop(FunctionId(function), offset, context)? else {
            return Ok(0);
        };
        thread.loop_record.set(Record::guest(code as *const u8, context));
        Ok(thread.loop_record.as_ptr() as usize)
    })
}

impl Tiered {
    fn is_at_once(&self) -> bool {
        self.options.strategy == Strategy::TieredAtOnce
    }

    pub(super) fn ticks_until_warm(&self, function: FunctionId) -> u32 {
        let least = if self.front_end.speculates() { SPECULATIVE_WARM_TICKS } else { WARM_TICKS };
        let ticks = least + WARM_TICKS_PER_BYTE * self.front_end.size(function);
        if self.is_at_once() { self.options.patience } else { ticks.min(1 << 30) as u32 }
    }

    /// Starts a task. In the background, a failure only leaves the quick code running.
    fn start(self: &Arc<Self>, task: Task, context: &Context) -> Result<(), Cause> {
        let translated = self.translate_for(task, context);
        if self.is_at_once() {
            translated.map_err(Cause::Compile)?;
            return self.perform(task).map_err(Cause::Compile);
        }
        self.submit([task]);
        Ok(())
    }

    fn want_hot(self: &Arc<Self>, function: FunctionId, context: &Context) -> Result<(), Cause> {
        let expiries = {
            let mut warmth = self.warmth(function);
            warmth.expiries = warmth.expiries.saturating_add(1);
            warmth.expiries
        };
        match expiries {
            1 if self.is_at_once() || self.options.threads() > 1 => self.start(Task::Warm(function), context),
            2 => self.start(Task::Hot(function), context),
            _ => Ok(()),
        }
    }

    fn hot_loop(
        self: &Arc<Self>,
        function: FunctionId,
        offset: u32,
        context: &Context,
    ) -> Result<Option<usize>, Cause> {
        let Some((profile, here)) =
            self.profile(function).and_then(|profile| Some((profile, profile.loop_at(offset)?)))
        else {
            return Ok(None);
        };
        let ready = || self.warmth(function).loops.iter().find(|entry| entry.offset == offset)?.code;
        if ready().is_none() {
            here.countdown.set(&self.counters, WAITING_TICKS);
            let calls = profile.entry.map_or(1, |entry| entry.ticks(&self.counters)).max(1);
            let is_long = calls == 1 || here.countdown.ticks(&self.counters) / calls >= LONG_CALL;
            let is_hot = self.final_entry(function).is_some() || self.warmth(function).replaced.is_some();
            let wants_entry = is_long || self.is_at_once() || is_hot;
            if wants_entry && let Some(offset) = self.choose_entry(function, profile, here) {
                self.start(Task::Loop(function, offset), context)?;
            }
            // A function that was called only once may never be called again.
            if calls > 1 || !here.can_leave {
                self.want_hot(function, context)?;
            }
        }
        Ok(ready().inspect(|_| here.countdown.set(&self.counters, 0)))
    }

    /// Picks a loop to compile an entry for, if it is time for another. An outer loop is better than an inner
    /// one, because code that starts there has the shape of the source.
    fn choose_entry(&self, function: FunctionId, profile: &Profile, here: Loop) -> Option<u32> {
        let mut warmth = self.warmth(function);
        if warmth.loops.len() == LOOP_ENTRIES || warmth.loops.iter().any(|entry| entry.code.is_none()) {
            return None;
        }
        let around = std::iter::successors(Some(here), |inner| profile.loop_at(inner.enclosing?));
        let is_turning =
            |outer: &Loop| outer.offset == here.offset || outer.countdown.ticks(&self.counters) >= TURNING;
        let mut chosen = None;
        for candidate in around.take(profile.loops.len()).filter(is_turning).filter(|probe| probe.can_leave) {
            if warmth.loops.iter().any(|entry| entry.offset == candidate.offset) {
                warmth.looks += 1;
                chosen = chosen.filter(|_| warmth.looks > PATIENCE || self.is_at_once());
                break;
            }
            chosen = Some(candidate.offset);
        }
        warmth.loops.push(LoopEntry { offset: chosen?, code: None });
        warmth.looks = 0;
        chosen
    }
}
