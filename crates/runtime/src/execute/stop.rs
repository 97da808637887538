//! Why a call ended without results, and how host code ends one.

use super::Thread;
use crate::{Error, Program};
use seaglass_ir::{FunctionId, Trap};
use std::any::Any;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

/// A call that did not return.
#[derive(Debug)]
pub struct Stop {
    pub cause: Cause,
    pub backtrace: Backtrace,
}

#[derive(Debug)]
pub enum Cause {
    Trap(Trap),
    /// An exception, in the front end's encoding. Nothing roots it.
    Exception(u64),
    /// Whatever a host function raised.
    Host(Box<dyn Any + Send>),
    /// A function could not be compiled when it was first called.
    Compile(Error),
}

impl From<Trap> for Cause {
    fn from(trap: Trap) -> Self {
        Cause::Trap(trap)
    }
}

/// Guest frames, innermost first, with those of inlined calls and of outer activations.
#[derive(Clone, Default, Debug)]
pub struct Backtrace {
    pub frames: Vec<Frame>,
    /// There were more than [`Self::LIMIT`] frames.
    pub truncated: bool,
}

impl Backtrace {
    pub const LIMIT: usize = 100;
}

#[derive(Clone)]
pub struct Frame {
    pub program: Arc<Program>,
    pub function: FunctionId,
    /// The offset of the instruction, in the front end's unit. It is exact for calls and traps; for an
    /// interruption it is that of one nearby.
    pub offset: u32,
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "function {} at {:#x}", self.function.0, self.offset)
    }
}

/// What waits in a thread while its activation is abandoned.
pub(super) enum Raised {
    Cause(Cause),
    Panic(Box<dyn Any + Send>),
}

impl Thread {
    /// Within a host or runtime function, sets what happens when that returns: an exception goes to the
    /// nearest handler, and any other cause ends the innermost [`Thread::call`]. The function must return
    /// without calling guest code or collecting.
    #[inline]
    pub fn raise(&self, cause: Cause) {
        if let Cause::Exception(exception) = cause {
            self.exception.set(exception);
            self.pending.thrown.set(true);
        } else {
            self.abandon_for(Raised::Cause(cause));
        }
    }

    /// Runs the body of a host or runtime function, and raises its error. A panic skips the guest's frames
    /// and goes on from the innermost [`Thread::call`].
    #[inline(always)]
    pub fn protect<T: Default>(&self, body: impl FnOnce() -> Result<T, Cause>) -> T {
        match panic::catch_unwind(AssertUnwindSafe(body)) {
            Ok(Ok(value)) => return value,
            Ok(Err(cause)) => self.raise(cause),
            Err(payload) => self.abandon_for(Raised::Panic(payload)),
        }
        T::default()
    }

    #[cold]
    fn abandon_for(&self, raised: Raised) {
        self.raised.set(Some(raised));
        self.pending.raised.set(true);
    }
}
