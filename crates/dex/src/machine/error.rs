//! Why the host's call gave no result.

use crate::link::Failure;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", .0.trace.trim_end())]
    Exception(Box<Exception>),
    #[error("the program exited with status {0}")]
    Exit(i32),
    /// The time ran out, or an [`super::Interrupter`] was used.
    #[error("the program was interrupted")]
    Interrupted,
    #[error("the program ran out of fuel")]
    OutOfFuel,
    /// What the host named is missing, or cannot be linked.
    #[error("{0}")]
    NotFound(String),
    /// The host's values do not fit the method.
    #[error("{0}")]
    Argument(String),
    #[error(transparent)]
    Compile(#[from] seaglass_runtime::Error),
    /// The system refused something, or seaglass is at fault.
    #[error("{0}")]
    Machine(String),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::NotFound(failure.message)
    }
}

/// An exception that the guest did not catch.
#[derive(Clone, Debug)]
pub struct Exception {
    /// As `Class.getName` gives it.
    pub class: String,
    pub message: Option<String>,
    /// What `printStackTrace` prints, with each frame's dex pc.
    pub trace: String,
}

impl Exception {
    /// Its class and its message, or in place of no message, its deepest cause.
    pub fn summary(&self) -> String {
        let own =
            self.message.as_ref().map_or(self.class.clone(), |message| format!("{}: {message}", self.class));
        let cause = self
            .trace
            .lines()
            .rfind(|line| line.starts_with("Caused by: "))
            .filter(|_| self.message.is_none());
        cause.map_or(own.clone(), |cause| format!("{own}, c{}", &cause[1..]))
    }
}
