//! Putting a thread to sleep and waking it. Unlike the standard library's, this sleep ends at a signal, which
//! is how the runtime interrupts a thread.

use rustix::thread::futex::{self, Flags, Timespec};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

const AWAKE: u32 = 0;
const ASLEEP: u32 = 1;
const WOKEN: u32 = 2;

#[derive(Default)]
pub(super) struct Parker(AtomicU32);

impl Parker {
    /// Returns at once if [`Self::wake`] was called since the last sleep. It may return for no reason.
    pub fn sleep(&self, limit: Option<Duration>) {
        if self.0.compare_exchange(AWAKE, ASLEEP, SeqCst, SeqCst).is_ok() {
            let limit = limit.and_then(|limit| Timespec::try_from(limit).ok());
            // Whatever ended the wait, the caller looks at its own condition.
            let _ = futex::wait(&self.0, Flags::PRIVATE, ASLEEP, limit.as_ref());
        }
        self.0.swap(AWAKE, SeqCst);
    }

    pub fn wake(&self) {
        if self.0.swap(WOKEN, SeqCst) == ASLEEP {
            let _ = futex::wake(&self.0, Flags::PRIVATE, 1);
        }
    }
}
