//! Memories that belong to one store.

use crate::store::{Core, Stored};
use crate::{AsContext, AsContextMut, MemoryType, Result, StoreContext, StoreContextMut};
use anyhow::{Context, ensure};
use seaglass_wasm::store::{self, MemoryId};
use std::{fmt, slice};

/// A linear memory in a [`Store`](crate::Store).
///
/// Its bytes are borrowed from the store, so no guest can run while the host looks at them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Memory(pub(crate) Stored<MemoryId>);

/// The error of a read or a write that is not within its memory.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct MemoryAccessError;

impl fmt::Display for MemoryAccessError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("out of bounds memory access")
    }
}

impl std::error::Error for MemoryAccessError {}

impl Memory {
    /// Makes a memory of zeros. It fails for an invalid or shared type, or at a limit.
    pub fn new(mut store: impl AsContextMut, ty: MemoryType) -> Result<Self> {
        ensure!(!ty.is_shared(), "a shared memory is made with `SharedMemory::new`");
        let store = store.as_context_mut().core;
        let memory = store.new_memory(ty.validated()?)?;
        Ok(Self(Stored::new(store, memory)))
    }

    #[inline]
    fn get<'a>(&self, store: &'a Core) -> &'a store::Memory {
        store.memory(self.0.expect(store))
    }

    /// The declared type.
    pub fn ty(&self, store: impl AsContext) -> MemoryType {
        MemoryType(self.get(store.as_context().core).ty())
    }

    /// The size in pages.
    pub fn size(&self, store: impl AsContext) -> u64 {
        self.get(store.as_context().core).pages()
    }

    /// The bytes in a page: 65,536 or 1.
    pub fn page_size(&self, store: impl AsContext) -> u64 {
        self.ty(store).page_size()
    }

    /// The size in bytes.
    #[inline]
    pub fn data_size(&self, store: impl AsContext) -> usize {
        self.get(store.as_context().core).byte_size() as usize
    }

    /// The address of the first byte. It stays the same when the memory grows.
    #[inline]
    pub fn data_ptr(&self, store: impl AsContext) -> *mut u8 {
        self.get(store.as_context().core).base()
    }

    /// All bytes.
    #[inline]
    pub fn data<'a, T: 'static>(&self, store: impl Into<StoreContext<'a, T>>) -> &'a [u8] {
        let memory = self.get(store.into().core);
        // SAFETY: the memory is not shared, and nothing can write to it while its store is borrowed.
        unsafe { slice::from_raw_parts(memory.base(), memory.byte_size() as usize) }
    }

    /// All bytes, to change.
    #[inline]
    pub fn data_mut<'a, T: 'static>(&self, store: impl Into<StoreContextMut<'a, T>>) -> &'a mut [u8] {
        self.data_and_store_mut(store).0
    }

    /// All bytes and the store's host data, both to change.
    #[inline]
    pub fn data_and_store_mut<'a, T: 'static>(
        &self,
        store: impl Into<StoreContextMut<'a, T>>,
    ) -> (&'a mut [u8], &'a mut T) {
        let (store, data) = store.into().into_parts();
        let memory = self.get(store);
        // SAFETY: the memory is not shared, and its store is borrowed exclusively.
        (unsafe { slice::from_raw_parts_mut(memory.base(), memory.byte_size() as usize) }, data)
    }

    /// Fills `buffer` with the bytes at `offset`.
    pub fn read(
        &self,
        store: impl AsContext,
        offset: usize,
        buffer: &mut [u8],
    ) -> Result<(), MemoryAccessError> {
        let source = self.data(&store).get(offset..).and_then(|rest| rest.get(..buffer.len()));
        buffer.copy_from_slice(source.ok_or(MemoryAccessError)?);
        Ok(())
    }

    /// Copies `buffer` to `offset`.
    pub fn write(
        &self,
        mut store: impl AsContextMut,
        offset: usize,
        buffer: &[u8],
    ) -> Result<(), MemoryAccessError> {
        let target =
            self.data_mut(&mut store).get_mut(offset..).and_then(|rest| rest.get_mut(..buffer.len()));
        target.ok_or(MemoryAccessError)?.copy_from_slice(buffer);
        Ok(())
    }

    /// Adds `delta` pages of zeros, and gives the old size. It fails at the maximum or at a limit.
    pub fn grow(&self, mut store: impl AsContextMut, delta: u64) -> Result<u64> {
        let store = store.as_context_mut().core;
        let old_size = store.memory_grow(self.0.get(store)?, delta)?;
        old_size.with_context(|| format!("the memory cannot grow by {delta} pages"))
    }
}
