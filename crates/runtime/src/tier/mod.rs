//! Programs that are compiled as they run.
//!
//! A function starts with no code. Its first call compiles it quickly, with probes. When those find it hot,
//! another thread compiles it again with what they saw, and that code is *final*. Calls go through the
//! function's thunk until then, and code that is placed afterwards calls it directly. A call that stays in a
//! loop tail-calls a version of the hot code that starts at that loop. No code is freed before the program.
//!
//! The hot code of a front end that speculates is never final. Invalidating it brings back the quick code,
//! and starts a new *generation*; work that was begun for an earlier one is dropped.

mod background;
mod fuel;
mod policy;
mod probes;
mod profile;
mod space;

pub use fuel::Fuel;
pub(crate) use policy::compile_on_call;
pub use probes::{LiveValues, Probes};
pub use profile::Feedback;
pub use space::SLOT_SIZE;
pub(crate) use space::Space;

use crate::code::{Located, Unit};
use crate::compile::{Job, Pipeline};
use crate::{CacheEntry, Context, Effort, Error, FrontEnd, Options, Strategy};
use background::{Queue, Task};
use profile::{Counters, Profile};
use seaglass_ir::{FunctionId, Graph};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

/// A program with less bytecode starts so soon that no other thread can help it.
const PREPARE_FROM: usize = 128 * 1024;
/// How much bytecode [`Tiered::save`] may compile, so that even the shortest runs add to the cache.
const SAVE_BUDGET: usize = 16 * 1024;

/// A function whose hot code was invalidated this often keeps its quick code.
pub const GENERATIONS: u32 = 32;
const GROUP: usize = 32;

pub(crate) struct Tiered {
    this: Weak<Self>,
    front_end: Arc<dyn FrontEnd>,
    options: Options,
    first_function: u32,
    function_count: usize,
    /// In groups, each made when it is first needed.
    functions: Box<[OnceLock<Box<[Function; GROUP]>>]>,
    space: Space,
    counters: Counters,
    queue: Arc<Queue>,
    /// Callees are compiled in the background before they are called.
    prepares: bool,
    cache: Option<(CacheEntry, Mutex<Kept>)>,
}

#[derive(Default)]
struct Function {
    /// Where direct calls enter the final code, or zero.
    final_entry: AtomicUsize,
    /// Its quick code has been asked for.
    is_expected: AtomicBool,
    quick: OnceLock<Result<Box<Quick>, Box<Error>>>,
}

struct Quick {
    profile: Profile,
    /// The code, until the first call places it. The lock is held while any of the function's is installed.
    unplaced: Mutex<Option<Unit>>,
    warmth: Mutex<Warmth>,
}

/// How far a function is on its way to hot code.
#[derive(Default)]
struct Warmth {
    /// How often a countdown of it ran out.
    expiries: u32,
    /// A thread has taken on its hot compile.
    is_taken: bool,
    loops: Vec<LoopEntry>,
    /// How often an inner loop found that an outer one has an entry.
    looks: u32,
    generation: u32,
    /// Where the quick code starts, while hot code has taken its place.
    replaced: Option<usize>,
    /// What the guest's thread has translated for tasks that wait, with the loop that each starts at.
    graphs: Vec<(Option<u32>, Graph)>,
}

struct LoopEntry {
    offset: u32,
    /// The checked entry, once it is compiled.
    code: Option<usize>,
}

/// The hot code for the cache.
#[derive(Default)]
struct Kept {
    units: BTreeMap<FunctionId, Unit>,
    has_changed: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tiered {
    /// A program with the hot code that `cache` holds, and no other. `None` if there is nothing to compile,
    /// or if the system will not provide the memory: then it must be compiled ahead.
    pub fn new(
        front_end: &Arc<dyn FrontEnd>,
        options: &Options,
        cache: Option<CacheEntry>,
    ) -> Result<Option<Arc<Self>>, Error> {
        let numbers = front_end.functions();
        if numbers.is_empty() {
            return Ok(None);
        }
        let bytecode = front_end.total_size();
        let again =
            if front_end.speculates() { numbers.len().min(1 << 10) * GENERATIONS as usize } else { 0 };
        let versions = (numbers.len() + again) * (2 + policy::LOOP_ENTRIES) + 1;
        let (Ok(space), Ok(counters)) =
            (Space::new(numbers.clone(), bytecode, versions), Counters::new(bytecode, numbers.len()))
        else {
            return Ok(None);
        };
        let tiered = Arc::new_cyclic(|this| Self {
            this: this.clone(),
            front_end: front_end.clone(),
            options: options.clone(),
            first_function: numbers.start,
            function_count: numbers.len(),
            functions: (0..numbers.len().div_ceil(GROUP)).map(|_| OnceLock::new()).collect(),
            space,
            counters,
            queue: Arc::default(),
            prepares: bytecode >= PREPARE_FROM
                && options.threads() > 1
                && !front_end.is_lazy()
                && !front_end.speculates(),
            cache: cache.filter(|_| !front_end.speculates()).map(|entry| (entry, Mutex::default())),
        });
        tiered.announce([(tiered.space.thunks(), "[thunks]".into())])?;
        tiered.restore()?;
        Ok(Some(tiered))
    }

    fn shared(&self) -> Arc<Self> {
        self.this.upgrade().expect("a program outlives its running code")
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn checked_entry(&self, function: FunctionId) -> usize {
        self.space.checked_thunk(function)
    }

    fn function(&self, function: FunctionId) -> Option<&Function> {
        let index = function.0.wrapping_sub(self.first_function) as usize;
        (index < self.function_count)
            .then(|| &self.functions[index / GROUP].get_or_init(Box::default)[index % GROUP])
    }

    fn final_entry(&self, function: FunctionId) -> Option<usize> {
        Some(self.function(function)?.final_entry.load(Acquire)).filter(|&entry| entry != 0)
    }

    fn compiled_quick(&self, function: FunctionId) -> Option<&Quick> {
        self.function(function)?.quick.get()?.as_deref().ok()
    }

    /// The probes of a function that has run as quick code.
    fn profile(&self, function: FunctionId) -> Option<&Profile> {
        let quick = self.compiled_quick(function)?;
        self.space.current_entry(function).map(|_| &quick.profile)
    }

    fn warmth(&self, function: FunctionId) -> MutexGuard<'_, Warmth> {
        lock(&self.compiled_quick(function).expect("only quick code gets hot").warmth)
    }

    fn compile(&self, job: Job) -> Result<Unit, Error> {
        Pipeline::with_kept(|pipeline| pipeline.compile(&*self.front_end, &self.options, job))
    }

    /// A function's quick code, which only the first thread to ask compiles.
    fn quick(&self, function: FunctionId, context: Option<&Context>) -> Result<&Quick, Error> {
        let state = self.function(function).expect("only a function with a body has a slot");
        let quick = state.quick.get_or_init(|| {
            state.is_expected.store(true, Relaxed);
            let mut probes = Probes::new(self.shared(), function);
            let job = match self.options.strategy {
                Strategy::Ahead(effort) if self.options.fuel.is_none() => Job::new(function, effort),
                _ => Job { probes: Some(&mut probes), ..Job::new(function, Effort::Quick) },
            };
            let unit = self.compile(Job { context, ..job })?;
            probes.profile.sort();
            Ok(Box::new(Quick {
                profile: probes.profile,
                unplaced: Mutex::new(Some(unit)),
                warmth: Mutex::default(),
            }))
        });
        quick.as_deref().map_err(|error| Error::clone(error))
    }

    /// Gives a function code, unless another thread just did, and says where direct calls enter it.
    fn first_call(self: &Arc<Self>, function: FunctionId, context: &Context) -> Result<usize, Error> {
        let mut unplaced = lock(&self.quick(function, Some(context))?.unplaced);
        if let Some(unit) = &*unplaced {
            let code = self.place(&[unit], false, " [quick]")?[0];
            self.space.install(code, false);
            let is_new = |callee: &FunctionId| {
                self.prepares
                    && self.function(*callee).is_some_and(|callee| !callee.is_expected.swap(true, Relaxed))
            };
            let keep = self.cache.is_some().then_some(Task::Keep(function));
            self.submit(unit.callees().rev().filter(is_new).map(Task::Prepare).chain(keep));
            *unplaced = None;
        }
        Ok(self.space.current_entry(function).expect("code that was placed was installed"))
    }

    fn hot_job(&self, function: FunctionId, entry_loop: Option<u32>, generation: u32) -> Job<'_> {
        Job { feedback: Feedback(Some(self)), entry_loop, generation, ..Job::new(function, Effort::Hot) }
    }

    /// Does the part of a task for hot code that the guest's thread has to.
    fn translate_for(&self, task: Task, context: &Context) -> Result<(), Error> {
        let (function, entry_loop) = match task {
            _ if !self.front_end.speculates() => return Ok(()),
            Task::Loop(function, offset) => (function, Some(offset)),
            Task::Hot(function) | Task::Warm(function) => (function, None),
            Task::Prepare(_) | Task::Keep(_) => return Ok(()),
        };
        let warmth = self.warmth(function);
        let is_begun = warmth.graphs.iter().any(|(start, _)| *start == entry_loop);
        if is_begun || (entry_loop.is_none() && warmth.is_taken) || warmth.generation >= GENERATIONS {
            return Ok(());
        }
        let job = Job { context: Some(context), ..self.hot_job(function, entry_loop, warmth.generation) };
        drop(warmth);
        let graph = Pipeline::with_kept(|pipeline| pipeline.translate(&*self.front_end, job))?;
        self.warmth(function).graphs.push((entry_loop, graph));
        Ok(())
    }

    /// The job for hot code, unless another thread has it or it is out of date.
    fn take_job(&self, function: FunctionId, entry_loop: Option<u32>) -> Option<Job<'_>> {
        let mut warmth = self.warmth(function);
        let mut job = self.hot_job(function, entry_loop, warmth.generation);
        if self.front_end.speculates() {
            let index = warmth.graphs.iter().position(|(start, _)| *start == entry_loop)?;
            job.graph = Some(warmth.graphs.swap_remove(index).1);
        }
        (entry_loop.is_some() || !std::mem::replace(&mut warmth.is_taken, true)).then_some(job)
    }

    /// Goes back to a function's quick code, unless that has happened since `generation` was current.
    pub fn invalidate(&self, function: FunctionId, generation: u32) {
        let Some(quick) = self.compiled_quick(function) else { return };
        let mut warmth = lock(&quick.warmth);
        if warmth.generation == generation {
            warmth.replaced.inspect(|&entry| self.space.reinstall(function, entry));
            *warmth = Warmth { generation: generation + 1, ..Warmth::default() };
            // Code that keeps failing waits ever longer, so that its compiles cost a bounded share of its time.
            let ticks = (u64::from(self.ticks_until_warm(function)) << (generation / 2).min(6))
                .clamp(1, 1 << 30) as u32;
            let loops = quick.profile.loops.iter().map(|probe| probe.countdown);
            loops.chain(quick.profile.entry).for_each(|countdown| countdown.set(&self.counters, ticks));
        }
    }

    fn perform(&self, task: Task) -> Result<(), Error> {
        match task {
            Task::Prepare(function) => drop(self.quick(function, None)?),
            Task::Loop(..) | Task::Hot(_) | Task::Warm(_) if self.space.is_crowded() => {}
            Task::Loop(function, offset) => {
                let Some(job) = self.take_job(function, Some(offset)) else { return Ok(()) };
                let (generation, unit) = (job.generation, self.compile(job)?);
                let code = self.place(&[&unit], false, &format!(" [loop at {offset:#x}]"))?[0];
                let mut warmth = self.warmth(function);
                if warmth.generation != generation {
                    return Ok(());
                }
                for entry in warmth.loops.iter_mut().filter(|entry| entry.offset == offset) {
                    entry.code = Some(code.start);
                }
                drop(warmth);
                if let Some(probe) = self.profile(function).and_then(|profile| profile.loop_at(offset)) {
                    probe.countdown.set(&self.counters, 0);
                }
            }
            Task::Hot(function) | Task::Warm(function) => {
                let Some(job) = self.take_job(function, None) else { return Ok(()) };
                let (generation, unit) = (job.generation, self.compile(job)?);
                // The thread that installs the quick code may not be done yet.
                let _installing = lock(&self.quick(function, None)?.unplaced);
                if self.front_end.speculates() {
                    let code = self.place(&[&unit], false, "")?[0];
                    let mut warmth = self.warmth(function);
                    if warmth.generation == generation {
                        warmth.replaced = self.space.current_entry(function);
                        self.space.install(code, false);
                    }
                } else {
                    self.finalize(&[&unit])?;
                    self.keep(unit, true);
                }
            }
            Task::Keep(function) if self.warmth(function).is_taken => {}
            // The counts of a function that is not hot are too few to go by.
            Task::Keep(function) => self.keep(self.compile(Job::new(function, Effort::Hot))?, false),
        }
        Ok(())
    }

    fn place(&self, units: &[&Unit], is_final: bool, suffix: &str) -> Result<Vec<Located<'_>>, Error> {
        let placed = self.space.place(self.options.target, units, is_final, |callee| {
            self.function(callee)?;
            Some(self.final_entry(callee).unwrap_or_else(|| self.space.direct_thunk(callee)))
        })?;
        // A full disk is no reason to stop the program.
        let name = |code: &Located| self.front_end.name(code.metadata.function()) + suffix;
        let _ = self.announce(placed.iter().map(|code| (code.code(), name(code))));
        Ok(placed)
    }

    fn announce<'a>(&self, named: impl IntoIterator<Item = (&'a [u8], String)>) -> Result<(), Error> {
        self.options.profiler.map_or(Ok(()), |profiler| profiler.announce(named.into_iter()))
    }

    /// Makes `units` the final code of their functions.
    pub fn finalize(&self, units: &[&Unit]) -> Result<(), Error> {
        for code in self.place(units, true, "")? {
            self.space.install(code, true);
            let state = self.function(code.metadata.function()).expect("it was just installed");
            state.is_expected.store(true, Relaxed);
            state.final_entry.store(code.start + code.metadata.entry(), Release);
        }
        Ok(())
    }

    fn keep(&self, unit: Unit, replaces: bool) {
        if let Some((_, kept)) = &self.cache {
            let mut kept = lock(kept);
            if replaces || !kept.units.contains_key(&unit.function()) {
                kept.units.insert(unit.function(), unit);
                kept.has_changed = true;
            }
        }
    }

    /// Starts with the hot code of earlier runs.
    fn restore(&self) -> Result<(), Error> {
        let Some((entry, kept)) = &self.cache else { return Ok(()) };
        let units: Vec<_> = Unit::read_all(&entry.read().unwrap_or_default()).collect();
        if self.preload(&units)? {
            lock(kept).units = units.into_iter().map(|unit| (unit.function(), unit)).collect();
        }
        Ok(())
    }

    /// Makes code from an earlier run final, and says whether there was room for it.
    pub fn preload(&self, units: &[Unit]) -> Result<bool, Error> {
        let fits =
            units.iter().map(|unit| unit.bytes.len()).sum::<usize>() < self.space.addresses().len() / 2;
        if fits {
            self.finalize(&units.iter().collect::<Vec<_>>())?;
        }
        Ok(fits)
    }

    /// Writes the hot code to the cache, if there is more than when it was read.
    pub fn save(&self) {
        let Some((entry, kept)) = &self.cache else { return };
        let mut budget = SAVE_BUDGET;
        for task in self.queue.take_keeps() {
            if let Task::Keep(function) = task
                && let Some(rest) = budget.checked_sub(self.front_end.size(function))
            {
                budget = rest;
                // The function has run, so a failure here costs only its place in the cache.
                let _ = self.perform(task);
            }
        }
        let mut kept = lock(kept);
        if std::mem::take(&mut kept.has_changed) {
            let mut bytes = Vec::new();
            kept.units.values().for_each(|unit| unit.write(&mut bytes));
            entry.write(&[&bytes]);
        }
    }
}

impl Drop for Tiered {
    fn drop(&mut self) {
        self.queue.close();
    }
}
