//! `memory.atomic.wait` and `memory.atomic.notify`.
//!
//! The kernel's futexes compare only 32 bits and may wake for no reason, so each memory has its own queues.
//! A waiter sleeps on a futex of its own, which a signal interrupts; a condition variable would sleep on.

use super::chunks::span;
use super::{Fault, Memory};
use rustc_hash::FxHashMap;
use rustix::thread::futex;
use seaglass_ir::Trap;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Zero while its thread waits.
type Waiter = Arc<AtomicU32>;

/// The threads that wait at each address, oldest first.
#[derive(Default)]
pub(super) struct Waiters(Mutex<FxHashMap<u64, VecDeque<Waiter>>>);

impl Waiters {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<u64, VecDeque<Waiter>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Copy)]
pub enum Expected {
    I32(u32),
    I64(u64),
}

/// How a wait ended, numbered as the instruction's result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Waited {
    Woken = 0,
    Mismatch = 1,
    TimedOut = 2,
}

impl Memory {
    fn atomic_cell(&self, address: u64, width: u64) -> Result<*mut u8, Trap> {
        if !address.is_multiple_of(width) {
            return Err(Trap::Misaligned);
        }
        Ok(self.base().wrapping_add(span(address, width, self.byte_size(), Trap::MemoryOutOfBounds)?.start))
    }

    /// Wakes at most `count` threads, and tells how many there were.
    pub fn notify(&self, address: u64, count: u32) -> Result<u32, Trap> {
        self.atomic_cell(address, 4)?;
        let mut queues = self.waiters.lock();
        let Some(queue) = queues.get_mut(&address) else { return Ok(0) };
        let woken = queue.len().min(count as usize);
        for waiter in queue.drain(..woken) {
            waiter.store(1, SeqCst);
            // Waking fails only for a bad address.
            let _ = futex::wake(&waiter, futex::Flags::PRIVATE, 1);
        }
        if queue.is_empty() {
            queues.remove(&address);
        }
        Ok(woken as u32)
    }

    pub fn wait(
        &self,
        address: u64,
        expected: Expected,
        timeout: Option<Duration>,
        is_interrupted: impl Fn() -> bool,
    ) -> Result<Waited, Fault> {
        let cell = self.atomic_cell(address, if let Expected::I32(_) = expected { 4 } else { 8 })?;
        if !self.ty().shared {
            return Err(Fault::WaitOnUnsharedMemory);
        }
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let mut queues = self.waiters.lock();
        // SAFETY: the cell is aligned and inside the memory, which never shrinks.
        let is_equal = unsafe {
            match expected {
                Expected::I32(value) => AtomicU32::from_ptr(cell.cast()).load(SeqCst) == value,
                Expected::I64(value) => AtomicU64::from_ptr(cell.cast()).load(SeqCst) == value,
            }
        };
        if !is_equal {
            return Ok(Waited::Mismatch);
        }
        let waiter = Waiter::default();
        queues.entry(address).or_default().push_back(waiter.clone());
        drop(queues);

        let outcome = loop {
            if waiter.load(SeqCst) != 0 {
                return Ok(Waited::Woken);
            }
            if is_interrupted() {
                break Err(Trap::Interrupted.into());
            }
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if left == Some(Duration::ZERO) {
                break Ok(Waited::TimedOut);
            }
            let left = left.and_then(|left| futex::Timespec::try_from(left).ok());
            // The loop looks again at every reason why this may return.
            let _ = futex::wait(&waiter, futex::Flags::PRIVATE, 0, left.as_ref());
        };
        // A notification that has already counted this waiter wins over its timeout.
        if self.leave_queue(address, &waiter) { outcome } else { Ok(Waited::Woken) }
    }

    fn leave_queue(&self, address: u64, waiter: &Waiter) -> bool {
        let mut queues = self.waiters.lock();
        let Some(queue) = queues.get_mut(&address) else { return false };
        let position = queue.iter().position(|other| Arc::ptr_eq(other, waiter));
        let was_queued = position.and_then(|position| queue.remove(position)).is_some();
        if queue.is_empty() {
            queues.remove(&address);
        }
        was_queued
    }
}
