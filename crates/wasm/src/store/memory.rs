//! Linear memories. One never moves: it reserves all the addresses that it may need, and grows in place.

use super::chunks::{CHUNK_BYTES, in_chunks, span};
use super::wait::Waiters;
use crate::types::MemoryType;
use anyhow::{Context, Result, ensure};
use seaglass_ir::Trap;
use seaglass_runtime::{MemoryImage, Reservation, Thread};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

/// How far a 64-bit memory can grow when neither its initial size nor the host asks for more.
const DEFAULT_CEILING: u64 = 64 << 30;

pub struct Memory {
    ty: MemoryType,
    reservation: Reservation,
    /// The size in bytes that growth may not exceed.
    ceiling: u64,
    size: Size,
    growth: Mutex<()>,
    pub(super) waiters: Waiters,
}

enum Size {
    Own(AtomicU64),
    /// In the context of the defining instance, where its code reads it without a pointer.
    InContext(NonNull<AtomicU64>),
}

// SAFETY: the size is atomic wherever it is, and a context outlives the uses of its unshared memories.
unsafe impl Send for Size {}
// SAFETY: as above.
unsafe impl Sync for Size {}

impl Memory {
    /// A memory of a valid type, with at most `limit` bytes, that starts as a copy of `image`.
    pub fn new(ty: MemoryType, limit: Option<u64>, image: Option<&MemoryImage>) -> Result<Self> {
        let minimum = ty.minimum_bytes();
        let limit = limit.unwrap_or(DEFAULT_CEILING.max(minimum));
        ensure!(minimum <= limit, "a memory starts with {minimum} bytes, and the memory limit is {limit}");
        let pages = ty.limits.maximum.unwrap_or(u64::MAX).min(ty.addressable_pages());
        let ceiling = pages.saturating_mul(1 << ty.page_size_log2).min(limit);
        let refused = || format!("the system has no room for a memory of {minimum} bytes");
        let (reservation, ceiling) = reserve(&ty, ceiling, image).with_context(refused)?;
        let size = Size::Own(minimum.into());
        Ok(Self { ty, reservation, ceiling, size, growth: Mutex::new(()), waiters: Waiters::default() })
    }

    /// Keeps the size in `cell` from now on.
    ///
    /// # Safety
    /// The cell must outlive every use of this memory.
    pub(super) unsafe fn keep_size_in(&mut self, cell: NonNull<AtomicU64>) {
        let size = self.byte_size();
        self.size = Size::InContext(cell);
        self.size_cell().store(size, Ordering::Relaxed);
    }

    pub(super) fn size_cell(&self) -> &AtomicU64 {
        match &self.size {
            Size::Own(size) => size,
            // SAFETY: promised by the caller of `keep_size_in`.
            Size::InContext(cell) => unsafe { cell.as_ref() },
        }
    }

    /// The declared type.
    pub fn ty(&self) -> MemoryType {
        self.ty
    }

    /// The type with the present size as its minimum, which is what an import is matched against.
    pub fn current_type(&self) -> MemoryType {
        let mut ty = self.ty;
        ty.limits.minimum = self.pages();
        ty
    }

    #[inline]
    pub fn base(&self) -> *mut u8 {
        self.reservation.base()
    }

    #[inline]
    pub fn byte_size(&self) -> u64 {
        self.size_cell().load(Ordering::SeqCst)
    }

    pub fn pages(&self) -> u64 {
        self.byte_size() >> self.ty.page_size_log2
    }

    /// Copies `bytes` into the memory.
    pub(super) fn write(&self, thread: &Thread, address: u64, bytes: &[u8]) -> Result<(), Trap> {
        let range = span(address, bytes.len() as u64, self.byte_size(), Trap::MemoryOutOfBounds)?;
        in_chunks(thread, bytes.len(), CHUNK_BYTES, false, |part| {
            // SAFETY: the range is inside the memory.
            unsafe {
                self.base().add(range.start + part.start).copy_from(bytes[part.start..].as_ptr(), part.len())
            }
        })
    }

    /// Adds `pages`, and gives the old number.
    pub fn grow(&self, pages: u64) -> Option<u64> {
        let _alone = self.growth.lock().unwrap_or_else(PoisonError::into_inner);
        let old = self.pages();
        let size = old.checked_add(pages)?.checked_mul(1 << self.ty.page_size_log2)?;
        if size > self.ceiling {
            return None;
        }
        self.reservation.grow_to(size as usize).ok()?;
        self.size_cell().store(size, Ordering::SeqCst);
        Some(old)
    }
}

/// Reserves addresses for `ceiling` bytes. A checked memory makes do with fewer if the system has no more.
fn reserve(
    ty: &MemoryType,
    mut ceiling: u64,
    image: Option<&MemoryImage>,
) -> std::io::Result<(Reservation, u64)> {
    let reservation =
        |bytes: u64| Reservation::starting_with(bytes as usize, ty.minimum_bytes() as usize, image);
    if ty.is_guarded() {
        return Ok((reservation((1 << 32) + MemoryType::GUARD_BYTES)?, ceiling));
    }
    loop {
        let bytes = ceiling.checked_add(MemoryType::GUARD_BYTES);
        let reserved = bytes
            .filter(|&bytes| bytes <= isize::MAX as u64)
            .ok_or(std::io::ErrorKind::OutOfMemory.into())
            .and_then(reservation);
        match reserved {
            Err(_) if ceiling > ty.minimum_bytes() => ceiling = ty.minimum_bytes().max(ceiling / 2),
            reserved => return Ok((reserved?, ceiling)),
        }
    }
}
