//! How much a store may take: fixed limits, and a hook with which the host decides case by case.

use super::Store;
use anyhow::{Result, ensure};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The bytes of each memory.
    pub memory: Option<u64>,
    /// The elements of each table.
    pub table: u64,
    /// The bytes of all objects.
    pub heap: Option<u64>,
    /// The bytes of all guest frames.
    pub stack: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: None, table: 10_000_000, heap: None, stack: 8 << 20 }
    }
}

/// What a store is about to take. Memories are measured in bytes and tables in elements.
#[derive(Clone, Copy, Debug)]
pub enum Growth {
    Memory {
        current: u64,
        desired: u64,
        maximum: Option<u64>,
    },
    Table {
        current: u64,
        desired: u64,
        maximum: Option<u64>,
    },
    /// The numbers that the store is to have.
    Counts {
        instances: usize,
        tables: usize,
        memories: usize,
    },
}

/// Says whether some growth may go ahead. An error stops the guest.
pub type Limiter = Box<dyn FnMut(Growth) -> Result<bool> + Send + Sync>;

impl Store {
    pub(super) fn allows(&mut self, growth: Growth) -> Result<bool> {
        self.limiter.as_mut().map_or(Ok(true), |limiter| limiter(growth))
    }

    /// Asks whether the store may have so many more of each.
    pub(super) fn check_counts(&mut self, instances: usize, tables: usize, memories: usize) -> Result<()> {
        let (instances, tables, memories) =
            (self.instances.len() + instances, self.tables.len() + tables, self.memories.len() + memories);
        ensure!(
            self.allows(Growth::Counts { instances, tables, memories })?,
            "the store's limits do not allow {instances} instances, {tables} tables and {memories} memories"
        );
        Ok(())
    }
}
