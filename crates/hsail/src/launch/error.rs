//! Why a launch did not happen, or did not finish.

use crate::decode;
use seaglass_ir::Trap;
use std::{fmt, io};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Module(#[from] decode::Error),
    #[error(transparent)]
    Compile(#[from] seaglass_runtime::Error),
    /// What was asked does not fit the kernel or the device.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Fault(Fault),
    #[error("cannot {0}: {1}")]
    System(&'static str, io::Error),
    #[error("cannot use CUDA: {0}")]
    Cuda(String),
}

impl Error {
    pub(crate) fn refused(reason: impl ToString) -> Self {
        Self::Refused(reason.to_string())
    }
}

/// What stopped a kernel.
#[derive(Clone, Debug)]
pub struct Fault {
    pub trap: Trap,
    pub kernel: String,
    /// The instruction's offset in the code section and its text, if the device told.
    pub instruction: Option<(u32, String)>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.trap {
            Trap::MemoryOutOfBounds => "out of bounds memory access",
            Trap::Misaligned => "misaligned memory access",
            Trap::StackOverflow => "call stack exhausted",
            Trap::OutOfMemory => "out of memory",
            Trap::Interrupted => "out of time",
            Trap::DivisionByZero => "integer divide by zero",
            Trap::NullCallee | Trap::SignatureMismatch | Trap::TableOutOfBounds => {
                "call of no fitting function"
            }
            _ => "trap",
        };
        write!(f, "kernel {} stopped: {cause}", self.kernel)?;
        match &self.instruction {
            Some((offset, text)) => {
                write!(f, ", at `{text}` (offset {offset:#x} in {})", decode::Place::CODE)
            }
            None => Ok(()),
        }
    }
}
