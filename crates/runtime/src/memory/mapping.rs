//! An owned range of pages. No way of mapping them is both writable and executable.

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr;

/// The size of this machine's pages.
pub fn page_size() -> usize {
    // SAFETY: `sysconf` only reads.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Access {
    None,
    Read,
    Write,
    Execute,
}

impl Access {
    fn protection(self) -> libc::c_int {
        match self {
            Access::None => libc::PROT_NONE,
            Access::Read => libc::PROT_READ,
            Access::Write => libc::PROT_READ | libc::PROT_WRITE,
            Access::Execute => libc::PROT_READ | libc::PROT_EXEC,
        }
    }
}

/// Pages that are unmapped on drop. Ranges of them start at a page, and are rounded up to one.
#[derive(Debug)]
pub(crate) struct Mapping {
    base: *mut u8,
    len: usize,
}

// SAFETY: a mapping is an owned allocation, and only unsafe code can reach its contents.
unsafe impl Send for Mapping {}
// SAFETY: as above.
unsafe impl Sync for Mapping {}

const ANONYMOUS: libc::c_int = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

impl Mapping {
    /// Pages of zeros, which cost nothing until they are touched.
    pub fn zeros(len: usize, access: Access) -> io::Result<Self> {
        Self::new(len, access, ANONYMOUS, -1)
    }

    /// A view of a file that writes do not reach.
    pub fn private(file: &File, len: usize, access: Access) -> io::Result<Self> {
        Self::new(len, access, libc::MAP_PRIVATE, file.as_raw_fd())
    }

    fn new(len: usize, access: Access, flags: libc::c_int, file: libc::c_int) -> io::Result<Self> {
        let len = len.max(1).checked_next_multiple_of(page_size()).ok_or(io::ErrorKind::OutOfMemory)?;
        // SAFETY: the kernel picks an unused address.
        let base = unsafe { map(ptr::null_mut(), len, access, flags, file)? };
        Ok(Self { base, len })
    }

    pub fn base(&self) -> *mut u8 {
        self.base
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn addresses(&self) -> Range<usize> {
        self.base as usize..self.base as usize + self.len
    }

    fn start_of(&self, range: &Range<usize>) -> *mut u8 {
        assert!(range.start <= range.end && range.end <= self.len, "{range:?} is outside the mapping");
        self.base.wrapping_add(range.start)
    }

    /// # Safety
    /// The bytes are readable, and nothing writes to them while they are borrowed.
    pub unsafe fn bytes(&self, range: Range<usize>) -> &[u8] {
        // SAFETY: passed on to the caller.
        unsafe { std::slice::from_raw_parts(self.start_of(&range), range.len()) }
    }

    /// # Safety
    /// All the pages are writable.
    pub unsafe fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: passed on to the caller.
        unsafe { std::slice::from_raw_parts_mut(self.base, self.len) }
    }

    pub fn protect(&self, range: Range<usize>, access: Access) -> io::Result<()> {
        // An emulator may refuse a range without pages.
        if range.is_empty() {
            return Ok(());
        }
        // SAFETY: the pages are ours, and whoever reads them through a pointer answers for their rights.
        match unsafe { libc::mprotect(self.start_of(&range).cast(), range.len(), access.protection()) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Asks for huge pages. A kernel that has none goes on without.
    pub fn prefer_huge_pages(&self, range: Range<usize>) {
        // SAFETY: the advice changes no contents.
        unsafe { libc::madvise(self.start_of(&range).cast(), range.len(), libc::MADV_HUGEPAGE) };
    }

    /// Makes the pages inaccessible zeros again.
    pub fn reset(&mut self, range: Range<usize>) -> io::Result<()> {
        self.replace(range, Access::None, ANONYMOUS, -1)
    }

    /// Undoes all writes to private pages: they are zeros again, or what their file has.
    pub fn discard(&mut self, range: Range<usize>) -> io::Result<()> {
        if range.is_empty() {
            return Ok(());
        }
        // SAFETY: the pages are ours, and nothing borrows them.
        match unsafe { libc::madvise(self.start_of(&range).cast(), range.len(), libc::MADV_DONTNEED) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Puts a copy-on-write view of the start of `file` in place of the pages.
    pub fn overlay_private(&mut self, range: Range<usize>, file: &File) -> io::Result<()> {
        self.replace(range, Access::Write, libc::MAP_PRIVATE | libc::MAP_NORESERVE, file.as_raw_fd())
    }

    /// Makes the first `len` bytes executable zeros, and gives a second view of them that is writable.
    pub fn overlay_code(&mut self, len: usize) -> io::Result<Self> {
        // Anonymous pages come first, since `perf` looks up names only for those.
        let shared = libc::MAP_SHARED | libc::MAP_NORESERVE;
        let alias = Self::new(len, Access::Write, shared | libc::MAP_ANONYMOUS, -1)?;
        let (place, flags) = (self.start_of(&(0..len)), libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED);
        // SAFETY: with no old length this maps the same pages again, over ours, which nothing borrows.
        if unsafe { libc::mremap(alias.base.cast(), 0, len, flags, place) } != libc::MAP_FAILED {
            return self.protect(0..len, Access::Execute).map(|()| alias);
        }
        // Emulators cannot do that.
        let file = memory_file(c"seaglass-code", len)?;
        self.replace(0..len, Access::Execute, shared, file.as_raw_fd())?;
        Self::new(len, Access::Write, shared, file.as_raw_fd())
    }

    fn replace(
        &mut self,
        range: Range<usize>,
        access: Access,
        flags: libc::c_int,
        file: libc::c_int,
    ) -> io::Result<()> {
        if !range.is_empty() {
            // SAFETY: the pages are ours, and nothing borrows them.
            unsafe { map(self.start_of(&range), range.len(), access, flags | libc::MAP_FIXED, file)? };
        }
        Ok(())
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the pages are ours, and nothing borrows them.
        unsafe { libc::munmap(self.base.cast(), self.len) };
    }
}

/// # Safety
/// With `MAP_FIXED`, the caller owns the pages at `address`.
unsafe fn map(
    address: *mut u8,
    len: usize,
    access: Access,
    flags: libc::c_int,
    file: libc::c_int,
) -> io::Result<*mut u8> {
    // SAFETY: passed on to the caller.
    match unsafe { libc::mmap(address.cast(), len, access.protection(), flags, file, 0) } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        base => Ok(base.cast()),
    }
}

/// A file of `len` zeros that lives in memory only.
pub(crate) fn memory_file(name: &CStr, len: usize) -> io::Result<File> {
    if !may_write_file(len) {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    // SAFETY: the name ends in a zero.
    let descriptor = unsafe { libc::memfd_create(name.as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let file = unsafe { File::from_raw_fd(descriptor) };
    file.set_len(len as u64)?;
    Ok(file)
}

/// Whether the process's limit on file sizes allows `len` bytes. Going past it would be a fatal signal.
pub(crate) fn may_write_file(len: usize) -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call fills in `limit`.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) == 0 && len as u64 <= limit.rlim_cur }
}
