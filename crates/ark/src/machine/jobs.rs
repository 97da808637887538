//! The queue of jobs, and the loop that runs it and the timers.

use crate::library;
use crate::prelude::*;
use std::cell::RefCell;
use std::collections::VecDeque;

/// A function and its arguments, which end at the first hole.
type Job = [Tagged; JOB_LENGTH];
const JOB_LENGTH: usize = 5;

#[derive(Default)]
pub(super) struct Jobs(RefCell<VecDeque<Job>>);

impl Jobs {
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Tagged> {
        self.0.get_mut().iter_mut().flatten()
    }
}

impl Machine {
    /// Calls a function with up to four arguments, after the jobs that are already waiting.
    pub fn enqueue_call(&self, function: impl Into<Value>, arguments: &[Value]) {
        let mut job = Job::default();
        job[0] = self.raw(function.into());
        for (place, &argument) in job[1..=arguments.len()].iter_mut().zip(arguments) {
            *place = self.raw(argument.or_undefined());
        }
        let mut jobs = self.jobs.0.borrow_mut();
        self.require_room(jobs.len() as u64, size_of::<Job>());
        jobs.push_back(job);
    }

    /// Empties the queue. A rejection that has no handler by then is thrown.
    pub fn run_jobs(&mut self) -> Result<()> {
        while let Some(job) = self.jobs.0.get_mut().pop_front() {
            self.scope(|vm| {
                let (mut values, count) =
                    ([Value::HOLE; JOB_LENGTH], job.iter().take_while(|it| !it.is_hole()).count());
                for (handle, &value) in values.iter_mut().zip(&job[..count]) {
                    *handle = vm.handle(value);
                }
                vm.call(values[0], Value::UNDEFINED, &values[1..count]).map(drop)
            })?;
        }
        self.unhandled_rejection().map_or(Ok(()), |reason| Err(self.throw(reason)))
    }

    /// Runs jobs and timers until there are none. Gives `value`, or its outcome if it is a promise.
    pub fn settle(&mut self, value: Value) -> Result<Value> {
        let promise = self.of_kind(value, Kind::Promise);
        if let Some(promise) = promise {
            let ignore = self.new_native("", 0, |_, _| Ok(Value::UNDEFINED), &[]).into();
            self.subscribe(promise, ignore, ignore);
        }
        loop {
            self.run_jobs()?;
            let outcome = promise.map_or(Some(Ok(value)), |promise| self.promise_outcome(promise));
            if let Some(Err(reason)) = outcome {
                return Err(self.throw(reason));
            }
            if !library::run_next_timer(self)? {
                let stuck = || {
                    self.error("the program has nothing left to do, but a promise that it awaits is pending")
                };
                return outcome.and_then(Result::ok).ok_or_else(stuck);
            }
        }
    }
}
