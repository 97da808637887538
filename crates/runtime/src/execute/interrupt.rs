//! Stopping a guest from outside, now or at a deadline, with no polls in its code.
//!
//! An interruption sets a flag and sends a signal. In guest code the signal acts as a trap; in a system call
//! it gives `EINTR`; and the stubs see the flag when host code returns. A signal can also land in a stub, or
//! just before a system call, so a timer thread repeats it until the flag has been seen.

use super::{Thread, signals};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const REPEAT: Duration = Duration::from_millis(1);

/// Interrupts a [`Thread`] from any thread of the system. It does nothing once that is dropped.
#[derive(Clone)]
pub struct Interrupter(Arc<Mutex<Target>>);

/// Null once the thread is gone.
struct Target(*const Thread);

// SAFETY: only the thread's atomic fields are reached through the pointer.
unsafe impl Send for Target {}

impl Interrupter {
    /// Ends the thread's current call with [`seaglass_ir::Trap::Interrupted`], or else its next one.
    pub fn interrupt(&self) {
        self.signal(true);
        // Without a timer thread there is only the one signal.
        let _ = timer().schedule(Instant::now() + REPEAT, Alarm::Repeat, self.clone());
    }

    /// Sends the signal if the flag is set and the thread is running, and says whether it was.
    fn signal(&self, set_flag: bool) -> bool {
        let target = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if target.0.is_null() {
            return false;
        }
        // SAFETY: the lock keeps the thread alive.
        let (flag, running_on) = unsafe { (&(*target.0).pending.interrupted, &(*target.0).running_on) };
        if set_flag {
            flag.store(true, SeqCst);
        }
        let id = running_on.load(SeqCst);
        // SAFETY: if the thread has just ended, the call fails or sends another a signal that it ignores.
        id != 0
            && flag.load(SeqCst)
            && unsafe { libc::syscall(libc::SYS_tgkill, libc::getpid(), id, signals::INTERRUPT) == 0 }
    }
}

/// A thread's side of its interrupters.
pub(super) struct Interruption {
    interrupter: Interrupter,
    deadline: Cell<Option<AlarmKey>>,
}

impl Interruption {
    fn cancel_deadline(&self) {
        if let Some(key) = self.deadline.take() {
            timer().alarms.remove(&key);
        }
    }

    /// Cuts every tie to the thread, which is about to be freed.
    pub fn detach(&self) {
        self.cancel_deadline();
        self.interrupter.0.lock().unwrap_or_else(PoisonError::into_inner).0 = std::ptr::null();
    }
}

impl Thread {
    fn interruption(&self) -> &Interruption {
        self.interruption.get_or_init(|| Interruption {
            interrupter: Interrupter(Arc::new(Mutex::new(Target(self)))),
            deadline: Cell::new(None),
        })
    }

    pub fn interrupter(&self) -> Interrupter {
        self.interruption().interrupter.clone()
    }

    /// Whether a host or runtime function should give up and return. Its results will not be used.
    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.pending.interrupted.load(Relaxed)
    }

    /// Interrupts the thread at `deadline`, or never. This replaces the deadline before, and forgets that it
    /// passed if no call has been stopped for it yet. It fails if the timer's thread cannot start.
    pub fn set_deadline(&self, deadline: Option<Instant>) -> io::Result<()> {
        let interruption = self.interruption();
        if let Some(key) = interruption.deadline.take()
            && timer().alarms.remove(&key).is_none()
        {
            self.pending.interrupted.store(false, SeqCst);
        }
        if let Some(deadline) = deadline {
            let key = timer().schedule(deadline, Alarm::Deadline, interruption.interrupter.clone())?;
            interruption.deadline.set(Some(key));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Alarm {
    Deadline,
    Repeat,
}

/// When an alarm is due, and a number that tells it from others.
type AlarmKey = (Instant, u64);

struct Timer {
    alarms: BTreeMap<AlarmKey, (Alarm, Interrupter)>,
    scheduled: u64,
    is_started: bool,
    /// When the timer's thread will look again without being told.
    wakes_at: Option<Instant>,
}

static TIMER: Mutex<Timer> =
    Mutex::new(Timer { alarms: BTreeMap::new(), scheduled: 0, is_started: false, wakes_at: None });
static TIMER_CHANGED: Condvar = Condvar::new();

fn timer() -> MutexGuard<'static, Timer> {
    TIMER.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Timer {
    fn schedule(&mut self, due: Instant, alarm: Alarm, interrupter: Interrupter) -> io::Result<AlarmKey> {
        if !self.is_started {
            std::thread::Builder::new().name("seaglass-timer".into()).spawn(ring_alarms)?;
            self.is_started = true;
        }
        if self.wakes_at.is_none_or(|wakes_at| due < wakes_at) {
            TIMER_CHANGED.notify_one();
        }
        Ok(self.insert(due, alarm, interrupter))
    }

    fn insert(&mut self, due: Instant, alarm: Alarm, interrupter: Interrupter) -> AlarmKey {
        self.scheduled += 1;
        self.alarms.insert((due, self.scheduled), (alarm, interrupter));
        (due, self.scheduled)
    }
}

/// The timer's thread. It rings while it holds the lock, so an alarm that was cancelled never rings late.
fn ring_alarms() {
    let mut timer = timer();
    loop {
        let now = Instant::now();
        while let Some(first) = timer.alarms.first_entry().filter(|first| first.key().0 <= now) {
            let (alarm, interrupter) = first.remove();
            // A deadline always repeats once: a call that is just starting may miss the flag and the signal.
            if interrupter.signal(alarm == Alarm::Deadline) || alarm == Alarm::Deadline {
                timer.insert(now + REPEAT, Alarm::Repeat, interrupter);
            }
        }
        timer.wakes_at = timer.alarms.first_key_value().map(|(&(due, _), _)| due);
        timer = match timer.wakes_at {
            Some(due) => {
                TIMER_CHANGED.wait_timeout(timer, due - now).unwrap_or_else(PoisonError::into_inner).0
            }
            None => TIMER_CHANGED.wait(timer).unwrap_or_else(PoisonError::into_inner),
        };
    }
}
