//! `--timeout`: one deadline for all that the guest does, however many calls that takes.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use seaglass::InterruptHandle;

/// How long an interrupt may wait for what it cannot stop: a module's initializers, a collection, or the
/// compilation of a function.
const GRACE: Duration = Duration::from_secs(2);

/// Stops the guest when its time is up, unless this is dropped first.
pub struct Deadline {
    _cancel: Sender<()>,
}

impl Deadline {
    /// `cause` is what to report if the guest does not stop.
    pub fn start(timeout: Duration, guest: InterruptHandle, cause: Error) -> Result<Self> {
        let (cancel, cancelled) = mpsc::channel();
        std::thread::Builder::new()
            .name("seaglass-deadline".into())
            .spawn(move || {
                let passes = |time| cancelled.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
                if passes(timeout) {
                    guest.interrupt();
                    if passes(GRACE) {
                        std::process::exit(crate::report(&cause).into());
                    }
                }
            })
            .context("cannot start the timer for --timeout")?;
        Ok(Self { _cancel: cancel })
    }
}
