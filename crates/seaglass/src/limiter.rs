//! Limits that the host decides for each store, or case by case.

use crate::Result;
use anyhow::ensure;
use seaglass_wasm::store::Growth;

/// How many instances, tables and memories a store with a limiter may have, unless that says otherwise.
const DEFAULT_COUNT: usize = 10_000;

/// Decides whether a store may take more. See [`Store::limiter`](crate::Store::limiter).
///
/// `Ok(false)` makes growth give -1 and creation fail. An error stops the guest, and comes out of its call.
pub trait ResourceLimiter: Send {
    /// A memory is to be made, or to grow from `current` to `desired` bytes. Its type allows `maximum`.
    fn memory_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool>;

    /// A table is to be made, or to grow from `current` to `desired` elements. Its type allows `maximum`.
    fn table_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool>;

    /// The most instances in the store: 10,000 by default.
    fn instances(&self) -> usize {
        DEFAULT_COUNT
    }

    /// The most tables in the store: 10,000 by default.
    fn tables(&self) -> usize {
        DEFAULT_COUNT
    }

    /// The most memories in the store: 10,000 by default.
    fn memories(&self) -> usize {
        DEFAULT_COUNT
    }
}

pub(crate) fn ask(limiter: &mut dyn ResourceLimiter, growth: Growth) -> Result<bool> {
    match growth {
        Growth::Memory { current, desired, maximum } => {
            limiter.memory_growing(current as usize, desired as usize, maximum.map(|bytes| bytes as usize))
        }
        Growth::Table { current, desired, maximum } => {
            limiter.table_growing(current as usize, desired as usize, maximum.map(|size| size as usize))
        }
        Growth::Counts { instances, tables, memories } => Ok(instances <= limiter.instances()
            && tables <= limiter.tables()
            && memories <= limiter.memories()),
    }
}

/// A [`ResourceLimiter`] with fixed limits, from a [`StoreLimitsBuilder`].
#[derive(Clone, Debug)]
pub struct StoreLimits {
    memory_size: usize,
    table_elements: usize,
    instances: usize,
    tables: usize,
    memories: usize,
    trap_on_grow_failure: bool,
}

impl Default for StoreLimits {
    fn default() -> Self {
        Self {
            memory_size: usize::MAX,
            table_elements: usize::MAX,
            instances: DEFAULT_COUNT,
            tables: DEFAULT_COUNT,
            memories: DEFAULT_COUNT,
            trap_on_grow_failure: false,
        }
    }
}

impl StoreLimits {
    fn allows(&self, desired: usize, maximum: Option<usize>, limit: usize, unit: &str) -> Result<bool> {
        let limit = limit.min(maximum.unwrap_or(usize::MAX));
        ensure!(
            desired <= limit || !self.trap_on_grow_failure,
            "{desired} {unit} exceed the limit of {limit}"
        );
        Ok(desired <= limit)
    }
}

impl ResourceLimiter for StoreLimits {
    fn memory_growing(&mut self, _current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        self.allows(desired, maximum, self.memory_size, "bytes of memory")
    }

    fn table_growing(&mut self, _current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        self.allows(desired, maximum, self.table_elements, "elements of a table")
    }

    fn instances(&self) -> usize {
        self.instances
    }

    fn tables(&self) -> usize {
        self.tables
    }

    fn memories(&self) -> usize {
        self.memories
    }
}

/// Describes [`StoreLimits`].
#[derive(Clone, Default, Debug)]
pub struct StoreLimitsBuilder(StoreLimits);

impl StoreLimitsBuilder {
    /// No limit on sizes, and 10,000 each of instances, tables and memories.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most bytes in each memory.
    pub fn memory_size(self, memory_size: usize) -> Self {
        Self(StoreLimits { memory_size, ..self.0 })
    }

    /// Sets the most elements in each table.
    pub fn table_elements(self, table_elements: usize) -> Self {
        Self(StoreLimits { table_elements, ..self.0 })
    }

    /// Sets the most instances in the store.
    pub fn instances(self, instances: usize) -> Self {
        Self(StoreLimits { instances, ..self.0 })
    }

    /// Sets the most tables in the store.
    pub fn tables(self, tables: usize) -> Self {
        Self(StoreLimits { tables, ..self.0 })
    }

    /// Sets the most memories in the store.
    pub fn memories(self, memories: usize) -> Self {
        Self(StoreLimits { memories, ..self.0 })
    }

    /// Makes growth past a limit stop the guest with an error, where it would otherwise give -1.
    pub fn trap_on_grow_failure(self, trap_on_grow_failure: bool) -> Self {
        Self(StoreLimits { trap_on_grow_failure, ..self.0 })
    }

    /// The limits.
    pub fn build(self) -> StoreLimits {
        self.0
    }
}
