//! A store: instances, and the functions, tables, memories, globals, tags and objects that they share.
//!
//! Nothing in a store is freed before the store, apart from heap objects, so its members name each other
//! by plain indices and generated code by plain addresses. Values here are untyped [`Bits`]; the public
//! library checks types and ownership before it calls anything that is `unsafe` for that reason.

mod block;
mod builtins;
mod chunks;
mod constant;
mod function;
mod global;
mod instance;
mod instantiate;
mod limits;
mod link;
mod memory;
mod roots;
mod table;
mod wait;

pub use function::{Body, Function, HostFunction};
pub use instantiate::InstantiationError;
pub use limits::{Growth, Limiter, Limits};
pub use link::{BadImport, bad_imports};
pub use memory::Memory;
pub use roots::{Scope, ScopedRoot};
pub use table::Element;
pub use wait::{Expected, Waited};

use crate::gc::{self, Collector, Descriptor, Ref};
use crate::types::{DefinedType, MemoryType};
use anyhow::{Context, Result, ensure};
use block::Block;
use rustc_hash::FxHashMap;
use seaglass_ir::Trap;
use seaglass_runtime::{MemoryImage, OwnedThread, Thread};
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// A value of any type, in the low bits.
pub type Bits = u128;

/// No two stores of a process have the same id, even at different times.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct StoreId(u64);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct InstanceId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TableId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct MemoryId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum GlobalId {
    Defined(InstanceId, u32),
    Host(u32),
}

/// Something that can be imported or exported. A tag is the descriptor of its exceptions.
#[derive(Clone, Copy, Debug)]
pub enum Extern {
    Function(Function),
    Table(TableId),
    Memory(MemoryId),
    Global(GlobalId),
    Tag(Descriptor),
}

/// Why an operation that guest code asked for failed.
#[derive(Debug)]
pub enum Fault {
    Trap(Trap),
    WaitOnUnsharedMemory,
    Heap(gc::Error),
    /// An error of the host's own.
    Host(anyhow::Error),
}

pub struct Store {
    id: StoreId,
    /// The embedder's state, which this crate never looks at.
    pub host: NonNull<()>,
    pub gc: Collector,
    /// The exception that the host is throwing, or that the guest let through to it; or null.
    pub pending_exception: Ref,
    /// How long each call from outside may take.
    pub timeout: Option<Duration>,
    pub limiter: Option<Limiter>,
    limits: Limits,
    thread: OwnedThread,
    /// An `i64`, which generated code changes.
    fuel: Block,
    instances: Vec<instance::Instance>,
    tables: Vec<table::Table>,
    memories: Vec<Arc<Memory>>,
    /// Where each memory that came from outside is, by its address.
    shared_memories: FxHashMap<*const Memory, MemoryId>,
    globals: Vec<global::HostGlobal>,
    /// By the addresses of their records.
    host_functions: FxHashMap<usize, HostFunction>,
    scoped: roots::ScopedRoots,
}

impl Store {
    pub fn new(limits: Limits, gc_stress: bool, host: NonNull<()>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let max_size = limits.heap.unwrap_or(gc::Config::default().max_size);
        Self {
            id: StoreId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            host,
            gc: Collector::new(gc::Config { max_size, stress: gc_stress }),
            pending_exception: Ref::NULL,
            timeout: None,
            limiter: None,
            limits,
            thread: OwnedThread::new(limits.stack),
            fuel: Block::new(size_of::<i64>()).expect("there is memory for a number"),
            instances: Vec::new(),
            tables: Vec::new(),
            memories: Vec::new(),
            shared_memories: FxHashMap::default(),
            globals: Vec::new(),
            host_functions: FxHashMap::default(),
            scoped: roots::ScopedRoots::default(),
        }
    }

    #[inline]
    pub fn id(&self) -> StoreId {
        self.id
    }

    #[inline]
    pub fn thread(&self) -> &Thread {
        &self.thread
    }

    /// The fuel that is left. Code overdraws it before it stops.
    pub fn fuel(&self) -> u64 {
        // SAFETY: the block holds a number, and guest code is not running.
        unsafe { self.fuel.field::<i64>(0).read() }.max(0) as u64
    }

    pub fn set_fuel(&mut self, fuel: u64) {
        self.fuel.write(0, i64::try_from(fuel).unwrap_or(i64::MAX));
    }

    #[inline]
    pub fn memory(&self, memory: MemoryId) -> &Arc<Memory> {
        &self.memories[memory.0 as usize]
    }

    pub fn new_memory(&mut self, ty: MemoryType) -> Result<MemoryId> {
        self.check_counts(0, 0, 1)?;
        let memory = self.make_memory(ty, None)?;
        Ok(self.add_memory(Arc::new(memory)))
    }

    /// Lets instances of this store import a shared memory.
    pub fn adopt_memory(&mut self, memory: &Arc<Memory>) -> MemoryId {
        assert!(memory.ty().shared, "only a shared memory may be in two stores");
        match self.shared_memories.get(&Arc::as_ptr(memory)) {
            Some(&known) => known,
            None => {
                let id = self.add_memory(memory.clone());
                self.shared_memories.insert(Arc::as_ptr(memory), id);
                id
            }
        }
    }

    fn make_memory(&mut self, ty: MemoryType, image: Option<&MemoryImage>) -> Result<Memory> {
        let desired = ty.minimum_bytes();
        let growth = Growth::Memory { current: 0, desired, maximum: ty.maximum_bytes() };
        ensure!(self.allows(growth)?, "a memory starts with {desired} bytes, which exceeds the memory limit");
        Memory::new(ty, self.limits.memory, image)
    }

    fn add_memory(&mut self, memory: Arc<Memory>) -> MemoryId {
        self.memories.push(memory);
        MemoryId(self.memories.len() as u32 - 1)
    }

    /// Adds `pages` and gives the old number, unless a limit forbids it.
    pub fn memory_grow(&mut self, id: MemoryId, pages: u64) -> Result<Option<u64>> {
        let (ty, current) = (self.memory(id).ty(), self.memory(id).byte_size());
        let desired = current.saturating_add(pages.saturating_mul(1 << ty.page_size_log2));
        let is_allowed =
            pages == 0 || self.allows(Growth::Memory { current, desired, maximum: ty.maximum_bytes() })?;
        Ok(if is_allowed { self.memory(id).grow(pages) } else { None })
    }

    pub fn new_tag(&mut self, ty: &DefinedType) -> Result<Descriptor> {
        self.gc.define_tag(ty).context("cannot make a tag")
    }
}

impl From<Trap> for Fault {
    fn from(trap: Trap) -> Self {
        Self::Trap(trap)
    }
}

impl From<gc::Error> for Fault {
    fn from(error: gc::Error) -> Self {
        Self::Heap(error)
    }
}

impl From<gc::OutOfBounds> for Fault {
    fn from(_: gc::OutOfBounds) -> Self {
        Self::Trap(Trap::ArrayOutOfBounds)
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Self::Host(error)
    }
}

impl From<Fault> for seaglass_runtime::Cause {
    #[cold]
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Trap(trap) => Self::Trap(trap),
            other => Self::Host(Box::new(other)),
        }
    }
}
