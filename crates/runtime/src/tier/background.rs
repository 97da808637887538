//! The threads that compile while a program runs. They start when there is work, and end when there is none.

use super::Tiered;
use seaglass_ir::FunctionId;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

const LINGER: Duration = Duration::from_millis(200);
const MOST_WORKERS: usize = 4;

/// In order of urgency.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// Hot code that starts at a loop, which quick code is spinning in.
    Loop(FunctionId, u32),
    Hot(FunctionId),
    /// Quick code for a function that may be called soon.
    Prepare(FunctionId),
    /// Hot code for a function that is worth it only if a processor has nothing better to do.
    Warm(FunctionId),
    /// Hot code that is only for the cache, so that the next run need not compile a function that this one used.
    Keep(FunctionId),
}

#[derive(Default)]
struct Tasks {
    urgent: VecDeque<Task>,
    /// The newest is last, and goes first: it is nearest to what the program is doing.
    prepare: Vec<Task>,
    warm: VecDeque<Task>,
    keep: VecDeque<Task>,
    workers: usize,
    idle: usize,
    /// A worker is busy for the cache. Only one may be, and it does not count against the limit on workers,
    /// so that urgent work never waits for it.
    is_keeping: bool,
}

impl Tasks {
    fn next(&mut self) -> Option<Task> {
        let pressing =
            self.urgent.pop_front().or_else(|| self.prepare.pop()).or_else(|| self.warm.pop_front());
        if pressing.is_some() || self.is_keeping {
            return pressing;
        }
        self.keep.pop_front().inspect(|_| self.is_keeping = true)
    }

    fn has_work(&self) -> bool {
        self.urgent.len() + self.prepare.len() + self.warm.len() > 0
            || (!self.is_keeping && !self.keep.is_empty())
    }

    /// The workers that count against the limit.
    fn counted(&self) -> usize {
        self.workers - usize::from(self.is_keeping)
    }
}

/// A program's tasks. Workers hold the program only during one, so dropping it cancels the rest.
#[derive(Default)]
pub(super) struct Queue {
    tasks: Mutex<Tasks>,
    filled: Condvar,
}

impl Queue {
    fn tasks(&self) -> MutexGuard<'_, Tasks> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the tasks for the cache that no worker has begun.
    pub fn take_keeps(&self) -> VecDeque<Task> {
        std::mem::take(&mut self.tasks().keep)
    }

    /// Lets idle workers see that the program is gone.
    pub fn close(&self) {
        self.filled.notify_all();
    }

    fn work(&self, program: &Weak<Tiered>) {
        let mut tasks = self.tasks();
        while program.strong_count() > 0 {
            if let Some(task) = tasks.next() {
                drop(tasks);
                if let Some(program) = program.upgrade() {
                    // Whatever fails here is tried again by whoever cannot do without it.
                    let _ = panic::catch_unwind(AssertUnwindSafe(|| program.perform(task)));
                }
                tasks = self.tasks();
                tasks.is_keeping &= !matches!(task, Task::Keep(_));
                continue;
            }
            tasks.idle += 1;
            let (woken, wait) =
                self.filled.wait_timeout(tasks, LINGER).unwrap_or_else(PoisonError::into_inner);
            tasks = woken;
            tasks.idle -= 1;
            if wait.timed_out() && !tasks.has_work() {
                break;
            }
        }
        tasks.workers -= 1;
    }
}

impl Tiered {
    /// Queues tasks, and finds a worker for them. One processor is left to the program.
    pub(super) fn submit(self: &Arc<Self>, new: impl IntoIterator<Item = Task>) {
        let mut new = new.into_iter().peekable();
        if new.peek().is_none() {
            return;
        }
        let mut tasks = self.queue.tasks();
        for task in new {
            match task {
                Task::Loop(..) => tasks.urgent.push_front(task),
                Task::Hot(_) => tasks.urgent.push_back(task),
                Task::Prepare(_) => tasks.prepare.push(task),
                Task::Warm(_) => tasks.warm.push_back(task),
                Task::Keep(_) => tasks.keep.push_back(task),
            }
        }
        if !tasks.has_work() {
            return;
        }
        if tasks.idle > 0 {
            drop(tasks);
            self.queue.filled.notify_one();
        } else if tasks.counted() == 0 || tasks.counted() < (self.options.threads() - 1).min(MOST_WORKERS) {
            let (queue, program) = (self.queue.clone(), Arc::downgrade(self));
            let worker = std::thread::Builder::new().name("seaglass-tier".into());
            tasks.workers += usize::from(worker.spawn(move || queue.work(&program)).is_ok());
        }
    }
}
