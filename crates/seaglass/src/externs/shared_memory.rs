//! Memories that several threads use at once.

use crate::{Engine, MemoryType, Result, Trap};
use anyhow::{Context, ensure};
use seaglass_wasm::store::{self, Expected, Fault, Waited};
use std::cell::UnsafeCell;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// A memory that belongs to no store, so that instances on several threads can import it.
/// A clone is the same memory.
#[derive(Clone)]
pub struct SharedMemory(pub(crate) Arc<store::Memory>);

/// How a wait ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum WaitResult {
    /// Another thread notified this one.
    Ok,
    /// The memory did not hold the expected value.
    Mismatch,
    /// The timeout passed.
    TimedOut,
}

impl SharedMemory {
    /// Makes a memory of zeros. It fails for an invalid or unshared type, or at the engine's memory limit.
    pub fn new(engine: &Engine, ty: MemoryType) -> Result<Self> {
        ensure!(ty.is_shared(), "a memory that is not shared is made with `Memory::new`");
        Ok(Self(Arc::new(store::Memory::new(ty.validated()?, engine.config().limits.memory, None)?)))
    }

    /// The declared type.
    pub fn ty(&self) -> MemoryType {
        MemoryType(self.0.ty())
    }

    /// The size in pages.
    pub fn size(&self) -> u64 {
        self.0.pages()
    }

    /// The bytes in a page: 65,536 or 1.
    pub fn page_size(&self) -> u64 {
        self.ty().page_size()
    }

    /// The size in bytes.
    pub fn data_size(&self) -> usize {
        self.0.byte_size() as usize
    }

    /// All bytes. Other threads may write to them at any time, so access them atomically.
    pub fn data(&self) -> &[UnsafeCell<u8>] {
        // SAFETY: the memory never moves or shrinks, and the cells allow others to write.
        unsafe { std::slice::from_raw_parts(self.0.base().cast(), self.data_size()) }
    }

    /// Adds `delta` pages of zeros, and gives the old size. It fails at the maximum or at the limit.
    pub fn grow(&self, delta: u64) -> Result<u64> {
        self.0.grow(delta).with_context(|| format!("the memory cannot grow by {delta} pages"))
    }

    /// Wakes at most `count` threads that wait at `addr`, and tells how many there were.
    pub fn atomic_notify(&self, addr: u64, count: u32) -> Result<u32, Trap> {
        self.0.notify(addr, count).map_err(Trap::from_core)
    }

    /// Waits for a notification at `addr`, if the four bytes there are `expected`.
    pub fn atomic_wait32(
        &self,
        addr: u64,
        expected: u32,
        timeout: Option<Duration>,
    ) -> Result<WaitResult, Trap> {
        self.wait(addr, Expected::I32(expected), timeout)
    }

    /// Waits for a notification at `addr`, if the eight bytes there are `expected`.
    pub fn atomic_wait64(
        &self,
        addr: u64,
        expected: u64,
        timeout: Option<Duration>,
    ) -> Result<WaitResult, Trap> {
        self.wait(addr, Expected::I64(expected), timeout)
    }

    fn wait(&self, address: u64, expected: Expected, timeout: Option<Duration>) -> Result<WaitResult, Trap> {
        match self.0.wait(address, expected, timeout, || false) {
            Ok(Waited::Woken) => Ok(WaitResult::Ok),
            Ok(Waited::Mismatch) => Ok(WaitResult::Mismatch),
            Ok(Waited::TimedOut) => Ok(WaitResult::TimedOut),
            Err(Fault::Trap(trap)) => Err(Trap::from_core(trap)),
            Err(_) => Err(Trap::AtomicWaitNonSharedMemory),
        }
    }
}

impl fmt::Debug for SharedMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedMemory").field("pages", &self.size()).finish_non_exhaustive()
    }
}
