//! One launch, as its threads share it.
//!
//! The work-groups are numbered row by row. A thread takes a run of them at a time, a fraction of those that
//! are left: long runs at first, which keep memory streaming, and short ones at the end, which keep every
//! thread busy until then. The first fault stops the other threads, which may be waiting for the faulty one.

use super::Code;
use crate::launch::arena::Arena;
use crate::launch::{Error, Grid};
use seaglass_opt::kernel::Launch;
use seaglass_runtime::{Backtrace, Cause, Context, Interrupter, OwnedThread, Record, Stop, Thread};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// A run is a thread's share of what is left, divided by this.
const RUNS_PER_SHARE: u64 = 8;

/// A line of a thread's scratch memory.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Line([u8; 64]);

pub(super) struct Job {
    grid: Grid,
    /// For whole groups and for partial ones, if the grid has any.
    code: [Option<Arc<Code>>; 2],
    /// One for each thread that may take part.
    records: Vec<Launch>,
    arena: Arc<Arena>,
    max_stack: usize,
    deadline: Option<Instant>,
    next_group: AtomicU64,
    outcome: Mutex<Outcome>,
}

#[derive(Default)]
struct Outcome {
    stop: Option<Box<Stop>>,
    running: Vec<Interrupter>,
}

impl Job {
    pub fn new(
        grid: Grid,
        code: [Option<Arc<Code>>; 2],
        records: Vec<Launch>,
        arena: Arc<Arena>,
        max_stack: usize,
        deadline: Option<Instant>,
    ) -> Self {
        Self {
            grid,
            code,
            records,
            arena,
            max_stack,
            deadline,
            next_group: 0.into(),
            outcome: Mutex::default(),
        }
    }

    pub fn threads(&self) -> usize {
        self.records.len()
    }

    pub fn take_stop(&self) -> Option<Box<Stop>> {
        self.outcome().stop.take()
    }

    fn outcome(&self) -> MutexGuard<'_, Outcome> {
        self.outcome.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs work-groups until none is left, as the thread with this number, which no other has.
    pub fn work(&self, number: usize, scratch: &mut Vec<Line>) {
        let thread = OwnedThread::new(self.max_stack);
        self.outcome().running.push(thread.interrupter());
        if let Err(stop) = self.run_groups(&thread, self.records[number], scratch) {
            self.next_group.store(self.grid.groups(), Relaxed);
            let mut outcome = self.outcome();
            outcome.stop.get_or_insert(stop);
            outcome.running.drain(..).for_each(|other| other.interrupt());
        }
    }

    fn run_groups(
        &self,
        thread: &Thread,
        mut launch: Launch,
        scratch: &mut Vec<Line>,
    ) -> Result<(), Box<Stop>> {
        let failure = |action, cause| {
            let cause = Cause::Host(Box::new(Error::System(action, cause)));
            Box::new(Stop { cause, backtrace: Backtrace::default() })
        };
        thread.set_deadline(self.deadline).map_err(|cause| failure("start a timer", cause))?;
        let bytes = self.code.iter().flatten().map(|code| code.scratch_bytes(self.grid.group_size)).max();
        let lines = bytes.unwrap_or(0).div_ceil(size_of::<Line>()).max(scratch.len());
        scratch
            .try_reserve(lines - scratch.len())
            .map_err(|cause| failure("hold a work-group", cause.into()))?;
        scratch.resize(lines, Line([0; 64]));
        launch.scratch = scratch.as_mut_ptr() as u64;

        let context = Context::new(thread, self.arena.at(0));
        let records = self.code.each_ref().map(|code| {
            let code = code.as_ref()?;
            thread.add_program(&code.program);
            Some(Record::guest(code.entry(), &context))
        });
        while let Some(run) = self.take_run() {
            for (row, y, z) in rows(run, launch.group_count) {
                let [whole_x, whole_y, whole_z] = self.grid.whole_group_count();
                let edge =
                    if y < whole_y && z < whole_z { whole_x.clamp(row.start, row.end) } else { row.start };
                for (record, part) in records.iter().zip([row.start..edge, edge..row.end]) {
                    let Some(record) = record.as_ref().filter(|_| !part.is_empty()) else { continue };
                    let mut values = thread.values();
                    values.put_integer(&raw const launch as u64);
                    [part.start, part.end, y, z]
                        .into_iter()
                        .for_each(|value| values.put_integer(value.into()));
                    // SAFETY: the record, its context and its program are this thread's, and these are the
                    // arguments of a function of work-groups. It touches only the arena and the scratch memory.
                    unsafe { thread.call(record)? };
                }
            }
        }
        Ok(())
    }

    fn take_run(&self) -> Option<Range<u64>> {
        let (groups, threads) = (self.grid.groups(), self.threads() as u64);
        let end = |start: u64| start + ((groups - start) / (threads * RUNS_PER_SHARE)).max(1);
        let start =
            self.next_group.fetch_update(Relaxed, Relaxed, |start| (start < groups).then(|| end(start)));
        start.ok().map(|start| start..end(start))
    }
}

/// Divides a run of work-groups into ranges along x, each with its y and z.
fn rows(run: Range<u64>, count: [u32; 3]) -> impl Iterator<Item = (Range<u32>, u32, u32)> {
    let [width, height, _] = count.map(u64::from);
    (run.start / width..run.end.div_ceil(width)).map(move |row| {
        let along = |group: u64| group.saturating_sub(row * width).min(width) as u32;
        (along(run.start)..along(run.end), (row % height) as u32, (row / height) as u32)
    })
}
