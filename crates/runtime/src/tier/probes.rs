//! The code that counts, which a front end puts into quick code.

use super::Tiered;
use super::policy::{on_hot_entry, on_hot_loop};
use super::profile::{Countdown, Loop, Profile, histogram};
use rustc_hash::FxHashMap;
use seaglass_codegen::abi::MAX_ARGUMENTS;
use seaglass_ir::{Access, AliasClass, Builder, Callee, Condition, FunctionId, Odds, Op, Sign, Type, Value};
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// Gives the values that are live at a loop's header, where the builder is.
pub type LiveValues<'a> = dyn Fn(&mut Builder) -> Vec<Value> + 'a;

/// Emits the probes of one function. Offsets are the front end's, and [`crate::Feedback`] answers by the same.
/// Probes of one kind at one offset, as in copies of a block, count together.
pub struct Probes {
    tiered: Arc<Tiered>,
    function: FunctionId,
    pub(super) profile: Profile,
    /// The first word of each probe.
    words: FxHashMap<(Kind, u32), u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Entry,
    Loop,
    Count,
    Histogram,
}

impl Probes {
    pub(super) fn new(tiered: Arc<Tiered>, function: FunctionId) -> Self {
        Self { tiered, function, profile: Profile::default(), words: FxHashMap::default() }
    }

    /// Forgets the probes of a translation that was thrown away.
    pub(crate) fn restart(&mut self) {
        self.profile = Profile::default();
        self.words.clear();
    }

    /// Whether hot code will replace this if it runs often.
    pub fn can_get_hot(&self) -> bool {
        self.tiered.options.fuel.is_none()
    }

    /// Counts a call of the function, and asks for its hot code after enough of them.
    pub fn function_entry(&mut self, b: &mut Builder) {
        self.burn_fuel(b);
        let Some(countdown) = self.new_countdown(b, Kind::Entry, 0) else { return };
        self.profile.entry = Some(countdown);
        self.tick(b, countdown, |b, [tiered, function]| {
            let callee = b.i64(on_hot_entry as *const () as u64);
            b.call(Callee::Preserving, &[callee, tiered, function], &[]);
        });
    }

    /// Counts an iteration of the loop at `offset`, within the loop at `enclosing`. After enough of them it
    /// asks for hot code that starts here, and when that is ready tail-calls it with the values that `live`
    /// gives. Without `live`, or with too many values, it only asks for the function's hot code.
    pub fn loop_header(
        &mut self,
        b: &mut Builder,
        offset: u32,
        enclosing: Option<u32>,
        live: Option<&LiveValues>,
    ) {
        self.burn_fuel(b);
        let Some(countdown) = self.new_countdown(b, Kind::Loop, offset) else { return };
        let mut can_leave = false;
        self.tick(b, countdown, |b, [tiered, function]| {
            let (callee, offset) = (b.i64(on_hot_loop as *const () as u64), b.i32(offset));
            let record = b.call(Callee::Preserving, &[callee, tiered, function, offset], &[Type::POINTER])[0];
            if let Some(mut args) = live.map(|live| live(b)).filter(|args| args.len() <= MAX_ARGUMENTS) {
                can_leave = true;
                let is_absent = b.is_zero(record);
                let (stay, leave) = b.branch(is_absent, Odds::LIKELY);
                b.bind(leave);
                args.insert(0, record);
                b.tail_call(Callee::Record, &args);
                b.bind(stay);
            }
        });
        self.profile.loops.push(Loop { offset, enclosing, countdown, can_leave });
    }

    /// Counts how often this place runs.
    pub fn count(&mut self, b: &mut Builder, offset: u32) {
        let Some(word) = self.allocate(b, Kind::Count, offset, 1) else { return };
        self.profile.counts.push((offset, word));
        self.add(b, word, 1);
    }

    /// Counts the 32-bit keys that are seen at `offset`, such as a call's callees or its receivers' classes.
    pub fn histogram(&mut self, b: &mut Builder, offset: u32, key: Value) {
        let Some(first) = self.allocate(b, Kind::Histogram, offset, histogram::WORDS) else { return };
        self.profile.histograms.push((offset, first));
        let hash = b.with_constant(Op::Mul, key, histogram::MULTIPLIER.into());
        let bin = b.with_constant(Op::Shr(Sign::Unsigned), hash, (32 - histogram::BINS.ilog2()).into());
        let [(keys, base), (counts, _)] = [first, first + 1].map(|word| self.address(b, word));
        b.store_indexed(keys.with_scale(3), base, bin, key);
        let count = b.load_indexed(Type::I32, counts.with_scale(3), base, bin);
        let count = b.with_constant(Op::Add, count, 1);
        b.store_indexed(counts.with_scale(3), base, bin, count);
    }

    fn burn_fuel(&self, b: &mut Builder) {
        if let Some(fuel) = &self.tiered.options.fuel {
            fuel.burn(b);
        }
    }

    /// Code that burns fuel never gets hot, so it has nothing else to count.
    fn allocate(&mut self, b: &Builder, kind: Kind, offset: u32, words: usize) -> Option<u32> {
        if !b.is_reachable() || !self.can_get_hot() {
            return None;
        }
        match self.words.entry((kind, offset)) {
            Entry::Occupied(earlier) => Some(*earlier.get()),
            Entry::Vacant(entry) => Some(*entry.insert(self.tiered.counters.allocate(words)?)),
        }
    }

    fn new_countdown(&mut self, b: &Builder, kind: Kind, offset: u32) -> Option<Countdown> {
        let countdown = Countdown(self.allocate(b, kind, offset, Countdown::WORDS)?);
        countdown.set(&self.tiered.counters, self.tiered.ticks_until_warm(self.function));
        Some(countdown)
    }

    /// Takes one from a countdown, and if none was left runs `expired` with the program and the function.
    fn tick(&self, b: &mut Builder, countdown: Countdown, expired: impl FnOnce(&mut Builder, [Value; 2])) {
        let left = self.add(b, countdown.0, u32::MAX);
        let is_expired = b.with_constant(Op::Compare(Condition::Less), left, 0);
        let (yes, no) = b.branch(is_expired, Odds::UNLIKELY);
        let after = b.new_block(&[]);
        b.bind(no);
        b.jump(after, &[]);
        b.bind(yes);
        let args = [b.i64(Arc::as_ptr(&self.tiered) as u64), b.i32(self.function.0)];
        expired(b, args);
        b.jump(after, &[]);
        b.bind(after);
    }

    fn address(&self, b: &mut Builder, word: u32) -> (Access, Value) {
        (
            Access::new(AliasClass::VOLATILE, 4 * word as i32),
            b.i64(self.tiered.counters.words().as_ptr() as u64),
        )
    }

    fn add(&self, b: &mut Builder, word: u32, amount: u32) -> Value {
        let (access, base) = self.address(b, word);
        let old = b.load(Type::I32, access, base);
        let new = b.with_constant(Op::Add, old, amount.into());
        b.store(access, base, new);
        new
    }
}
