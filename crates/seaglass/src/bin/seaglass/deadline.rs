//! `--timeout`: one deadline for all that the guest does, however many calls that takes.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use seaglass::{InterruptHandle, Trap};

/// How long an interrupt may wait for what it cannot stop: a module's initializers, a collection, or the
/// compilation of a function.
const GRACE: Duration = Duration::from_secs(2);

/// Stops the guest when its time is up, unless this is dropped first.
pub struct Deadline {
    _cancel: Sender<()>,
}

impl Deadline {
    pub fn start(timeout: Duration, guest: InterruptHandle) -> io::Result<Self> {
        let (cancel, cancelled) = mpsc::channel();
        std::thread::Builder::new().name("seaglass-deadline".into()).spawn(move || {
            let passes = |time| cancelled.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if passes(timeout) {
                guest.interrupt();
                if passes(GRACE) {
                    std::process::exit(crate::report(&Trap::Interrupt.into()).into());
                }
            }
        })?;
        Ok(Self { _cancel: cancel })
    }
}
