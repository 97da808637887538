//! The address space of one heap, and the only code that touches it through pointers.
//!
//! Every 32-bit address has a place in the region, so no address that the collector computes can reach
//! outside it. Pages cost memory only once they are touched.

use crate::layout::{CARDS, NULL_GUARD};
use rustix::mm::{self, Advice, MapFlags, MprotectFlags, ProtFlags};
use std::ops::Range;

const HUGE_PAGE: usize = 2 << 20;
/// A multiple of the page size on every target.
const PAGE: u32 = 64 << 10;
const BELOW_BASE: usize = CARDS.unsigned_abs() as usize;
/// Room for a word or a short copy at the last address.
const ABOVE_BASE: usize = (1 << 32) + PAGE as usize;
const RESERVED: usize = HUGE_PAGE + BELOW_BASE + ABOVE_BASE;

/// How many bytes [`Region::copy_object`] may write, however small the object is.
pub(crate) const SHORT_COPY: u32 = 32;

pub(crate) struct Region {
    /// Null in an alias.
    mapping: *mut u8,
    base: *mut u8,
}

// SAFETY: a region owns its mapping as a `Box<[u8]>` would, and is written only through `&mut self` or by
// generated code, which runs while its store is borrowed exclusively.
unsafe impl Send for Region {}
// SAFETY: as above.
unsafe impl Sync for Region {}

impl Region {
    pub fn reserve() -> std::io::Result<Region> {
        let (protection, flags) =
            (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::NORESERVE);
        // SAFETY: the system chooses the address, so nothing is replaced.
        let mapping = unsafe { mm::mmap_anonymous(std::ptr::null_mut(), RESERVED, protection, flags)? };
        let base = mapping.map_addr(|start| (start + BELOW_BASE).next_multiple_of(HUGE_PAGE));
        let region = Region { mapping: mapping.cast(), base: base.cast() };
        // SAFETY: the guard lies in the new mapping.
        unsafe { mm::mprotect(base, NULL_GUARD as usize, MprotectFlags::empty())? };
        Ok(region)
    }

    /// The same memory, for another thread.
    ///
    /// # Safety
    /// It must not outlive this region, and no bytes may be borrowed through one while the other writes them.
    #[inline]
    pub unsafe fn alias(&self) -> Region {
        Region { mapping: std::ptr::null_mut(), base: self.base }
    }

    #[inline]
    pub fn base(&self) -> *mut u8 {
        self.base
    }

    #[inline]
    fn pointer(&self, address: u32) -> *mut u8 {
        self.base.wrapping_add(address as usize)
    }

    #[inline]
    pub fn load(&self, address: u32) -> u32 {
        // SAFETY: the mapping extends beyond the last address.
        unsafe { self.pointer(address).cast::<u32>().read_unaligned() }
    }

    #[inline]
    pub fn store(&mut self, address: u32, value: u32) {
        // SAFETY: the mapping extends beyond the last address.
        unsafe { self.pointer(address).cast::<u32>().write_unaligned(value) }
    }

    #[inline]
    fn checked_pointer(&self, address: u32, size: u32) -> *mut u8 {
        assert!(address >= NULL_GUARD && address.checked_add(size).is_some(), "bytes outside the heap");
        self.pointer(address)
    }

    #[inline]
    pub fn bytes(&self, address: u32, size: u32) -> &[u8] {
        // SAFETY: the range is checked, and the borrow of `self` excludes writers.
        unsafe { std::slice::from_raw_parts(self.checked_pointer(address, size), size as usize) }
    }

    #[inline]
    pub fn bytes_mut(&mut self, address: u32, size: u32) -> &mut [u8] {
        // SAFETY: the range is checked, and the borrow of `self` is exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.checked_pointer(address, size), size as usize) }
    }

    /// Copies bytes between ranges that may overlap.
    #[inline]
    pub fn copy(&mut self, to: u32, from: u32, size: u32) {
        // SAFETY: both ranges are checked.
        unsafe { self.checked_pointer(to, size).copy_from(self.checked_pointer(from, size), size as usize) }
    }

    /// Copies an object into free space. Most are small, and copying a fixed size saves a call and a loop.
    #[inline]
    pub fn copy_object(&mut self, to: u32, from: u32, size: u32) {
        if size > SHORT_COPY {
            return self.copy(to, from, size);
        }
        // SAFETY: the mapping extends more than `SHORT_COPY` beyond the last address.
        unsafe { self.pointer(to).copy_from(self.pointer(from), SHORT_COPY as usize) }
    }

    /// The bytes at a negative offset from the base.
    #[inline]
    pub fn below_base(&self, offset: i32, size: usize) -> &[u8] {
        // SAFETY: the range is checked, and the borrow of `self` excludes writers.
        unsafe { std::slice::from_raw_parts(self.pointer_below_base(offset, size), size) }
    }

    #[inline]
    pub fn below_base_mut(&mut self, offset: i32, size: usize) -> &mut [u8] {
        // SAFETY: the range is checked, and the borrow of `self` is exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.pointer_below_base(offset, size), size) }
    }

    #[inline]
    fn pointer_below_base(&self, offset: i32, size: usize) -> *mut u8 {
        assert!((CARDS..0).contains(&offset) && size <= offset.unsigned_abs() as usize);
        self.base.wrapping_offset(offset as isize)
    }

    /// Starts to bring an address into the cache.
    #[inline]
    pub fn prefetch(&self, address: u32) {
        let pointer = self.pointer(address);
        // SAFETY: a prefetch has no effect that a program can see, and never faults.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(pointer.cast());
            #[cfg(target_arch = "aarch64")]
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) pointer, options(nostack, readonly, preserves_flags));
        }
    }

    /// Zeroes a range, and gives its whole pages back to the system.
    pub fn release(&mut self, range: Range<u32>) {
        let pages = range.start.next_multiple_of(PAGE)..range.end / PAGE * PAGE;
        let released = !pages.is_empty() && {
            let start = self.checked_pointer(pages.start, pages.end - pages.start);
            // SAFETY: the range is checked, and the borrow of `self` is exclusive.
            unsafe { mm::madvise(start.cast(), pages.len(), Advice::LinuxDontNeed) }.is_ok()
        };
        let kept = if released { [range.start..pages.start, pages.end..range.end] } else { [range, 0..0] };
        for part in kept.into_iter().filter(|part| !part.is_empty()) {
            self.bytes_mut(part.start, part.end - part.start).fill(0);
        }
    }

    /// Asks for huge pages from `start` on, which make page faults and TLB misses rare.
    pub fn prefer_huge_pages(&mut self, start: u32) {
        let size = ABOVE_BASE - start as usize;
        // SAFETY: the range is in the mapping, and the advice changes no contents. Refusal costs only speed.
        let _ = unsafe { mm::madvise(self.pointer(start).cast(), size, Advice::LinuxHugepage) };
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        if !self.mapping.is_null() {
            // SAFETY: this is the mapping that `reserve` made, and no borrow of it outlives `self`.
            let _ = unsafe { mm::munmap(self.mapping.cast(), RESERVED) };
        }
    }
}
