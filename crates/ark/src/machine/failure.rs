//! Exceptions, and the failures that no program can catch.

use super::Machine;
use crate::value::Value;
use seaglass_ir::Trap;
use seaglass_runtime::Escaped;
use std::fmt::Display;

/// Says that the machine holds an exception or a failure. Whoever gets one passes it on, or catches it.
#[derive(Debug)]
#[must_use]
pub struct Thrown(pub(super) ());

pub type Result<T, E = Thrown> = std::result::Result<T, E>;

/// Why a call from the host gave no result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The stack has a line for each frame, which starts with a line break.
    #[error("uncaught {}", Escaped(message))]
    Uncaught { message: String, stack: String },
    /// A timeout, or a full heap.
    #[error("{0}")]
    Trap(Trap),
    /// The file is damaged, or needs what is not supported.
    #[error("{0}")]
    Invalid(String),
    /// The system refused something.
    #[error("{0}")]
    Unable(String),
    #[error("cannot write the program's output: {0}")]
    Output(std::io::Error),
}

impl Machine {
    pub fn throw(&self, exception: Value) -> Thrown {
        self.context.exception.set(self.raw(exception));
        Thrown(())
    }

    /// Takes the exception, or passes on a failure.
    pub fn catch(&self, thrown: Thrown) -> Result<Value> {
        match *self.fatal.borrow() {
            Some(_) => Err(thrown),
            None => Ok(self.handle(self.context.exception.take()).or_undefined()),
        }
    }

    /// Ends the host's call.
    #[cold]
    pub fn fail(&self, failure: Failure) -> Thrown {
        self.fatal.borrow_mut().get_or_insert(failure);
        Thrown(())
    }

    /// Ends the host's call, as a full heap does, before work outside the heap takes more than the heap may.
    #[inline]
    pub fn require_room(&self, count: u64, item_size: usize) {
        if count.saturating_mul(item_size as u64) > self.max_heap {
            crate::space::exhausted()
        }
    }

    /// Ends the host's call because the file cannot be read.
    #[cold]
    pub fn unreadable(&self, error: crate::decode::Error) -> Thrown {
        self.fail(Failure::Invalid(error.to_string()))
    }

    /// Ends the host's call because the running instruction has operands that no compiler would give it.
    #[cold]
    pub fn malformed(&self, fault: impl Display) -> Thrown {
        let place = self.current_place().map(|place| format!(" in {}", Escaped(&place))).unwrap_or_default();
        self.fail(Failure::Invalid(format!("{}: malformed code{place}: {fault}", self.file.name())))
    }

    /// What the host is told.
    pub(super) fn failure(&mut self, thrown: Thrown) -> Failure {
        let report = self.catch(thrown).and_then(|exception| self.report(exception));
        self.fatal.take().unwrap_or_else(|| {
            let (message, stack) = report.unwrap_or_default();
            Failure::Uncaught { message, stack }
        })
    }
}
