//! The threads that help the caller with its launches, and sleep between them.
//!
//! The caller starts on a job at once, and at its end waits only for the helpers that joined in. So a launch
//! that is over before they wake does not pay for them.

use super::job::{Job, Line};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

#[derive(Default)]
pub(super) struct Pool {
    shared: Arc<Shared>,
    helpers: Vec<JoinHandle<()>>,
    scratch: Vec<Line>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    posted: Condvar,
    left: Condvar,
}

#[derive(Default)]
struct State {
    /// The job that helpers may join, and how many threads have.
    open: Option<(Arc<Job>, usize)>,
    working: usize,
    is_closed: bool,
}

impl Pool {
    /// Returns when no thread runs the job any more.
    pub fn run(&mut self, job: &Arc<Job>) {
        // If the system gives no more threads, those that there are do the work.
        let spawned = (self.helpers.len() + 1..job.threads()).map_while(|_| {
            let shared = self.shared.clone();
            thread::Builder::new().name("seaglass-kernel".into()).spawn(move || shared.help()).ok()
        });
        self.helpers.extend(spawned);
        if job.threads() > 1 {
            self.shared.state().open = Some((job.clone(), 1));
            self.shared.posted.notify_all();
        }
        job.work(0, &mut self.scratch);
        let mut state = self.shared.state();
        state.open = None;
        drop(self.shared.left.wait_while(state, |state| state.working > 0));
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn help(&self) {
        let mut scratch = Vec::new();
        let mut state = self.state();
        while !state.is_closed {
            let Some((job, number)) = state.open.take() else {
                state = self.posted.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            state.open = (number + 1 < job.threads()).then(|| (job.clone(), number + 1));
            state.working += 1;
            drop(state);
            job.work(number, &mut scratch);
            state = self.state();
            state.working -= 1;
            self.left.notify_one();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.state().is_closed = true;
        self.shared.posted.notify_all();
        self.helpers.drain(..).for_each(|helper| drop(helper.join()));
    }
}
