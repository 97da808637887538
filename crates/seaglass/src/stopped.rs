//! Why a guest in DEX or Ark bytecode did not return.

use seaglass_runtime::Escaped;
use std::fmt;

/// Why a call into a machine gave no result. Get it with [`Error::downcast_ref`](crate::Error::downcast_ref).
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Stopped {
    /// The guest threw something, and did not catch it.
    Uncaught(Uncaught),
    /// The guest called `System.exit` with this status.
    Exit(i32),
    /// The call timed out, or was interrupted.
    Interrupted,
    /// The machine's fuel ran out.
    OutOfFuel,
    /// The heap is full, and the guest cannot be told. See [`Config::max_heap`](crate::Config::max_heap).
    OutOfMemory,
}

/// An exception that nothing caught. It displays with its stack, and cannot steer a terminal.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Uncaught {
    pub(crate) summary: String,
    pub(crate) report: String,
}

impl Uncaught {
    /// Its class and its message, as in `TypeError: x is not a function`.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The summary, the stack and the causes, as the guest's language prints them.
    pub fn report(&self) -> &str {
        &self.report
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uncaught(exception) => exception.fmt(f),
            Self::Exit(status) => write!(f, "the guest exited with status {status}"),
            Self::Interrupted => f.write_str("out of time, or interrupted"),
            Self::OutOfFuel => f.write_str("all fuel consumed"),
            Self::OutOfMemory => f.write_str("out of memory"),
        }
    }
}

impl fmt::Display for Uncaught {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("uncaught exception")?;
        let lines: Vec<_> = self.report.lines().collect();
        lines.chunk_by(|a, b| a == b).try_for_each(|run| {
            let text = run[0].trim_start_matches('\t');
            write!(f, "\n{}{}", &run[0][..run[0].len() - text.len()], Escaped(text))?;
            if run.len() > 1 { write!(f, " ({} times)", run.len()) } else { Ok(()) }
        })
    }
}

impl std::error::Error for Stopped {}

/// An error whose text may hold names from a file.
pub(crate) fn escaped(error: impl fmt::Display) -> crate::Error {
    crate::format_err!("{}", Escaped(&error.to_string()))
}
