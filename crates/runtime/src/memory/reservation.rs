//! Guarded address space for a linear memory, which grows in place and never moves.

use super::{Access, Mapping, memory_file, page_size};
use std::fs::File;
use std::io;
use std::mem::ManuallyDrop;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// Inaccessible bytes before every reservation, so that a miscompiled negative offset faults.
const LEADING_GUARD: usize = 2 << 20;
/// Memory beyond this is backed by huge pages. Small instances stay small, and large ones spare the TLB.
const HUGE_PAGES_FROM: usize = 4 << 20;
const POOL_LIMIT: usize = 32;

/// Mappings as their last owner first had them, kept because changing the kernel's map is slow. The next
/// instance of the same module then needs no system call.
static POOL: Mutex<Vec<(Mapping, Start)>> = Mutex::new(Vec::new());

/// How a reservation begins its life.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
struct Start {
    accessible: usize,
    /// The number of the image that is mapped.
    image: Option<u64>,
}

/// Address space of which a prefix is readable and writable, and the rest faults.
#[derive(Debug)]
pub struct Reservation {
    mapping: ManuallyDrop<Mapping>,
    accessible: AtomicUsize,
    /// The system refused to grow it, and may have done part of the work first.
    was_refused: AtomicBool,
    /// What it goes back to when it is dropped.
    start: Start,
}

impl Reservation {
    /// Reserves `len` bytes, the guard after the memory included. None is accessible yet.
    pub fn new(len: usize) -> io::Result<Self> {
        Self::starting_with(len, 0, None)
    }

    /// Reserves `len` bytes, of which the first `initial` are accessible. They have the contents of `image`,
    /// which they must hold, without a copy of it.
    pub fn starting_with(len: usize, initial: usize, image: Option<&MemoryImage>) -> io::Result<Self> {
        let total = len
            .checked_add(LEADING_GUARD)
            .and_then(|total| total.checked_next_multiple_of(LEADING_GUARD))
            .filter(|_| initial <= len)
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let wanted = Start {
            accessible: initial.next_multiple_of(page_size()),
            image: image.map(|image| image.number),
        };
        let pooled = {
            let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
            let fitting = pool.iter().enumerate().filter(|(_, (mapping, _))| mapping.len() == total);
            let best = fitting.max_by_key(|(_, (_, start))| *start == wanted).map(|(index, _)| index);
            best.map(|index| pool.swap_remove(index))
        };
        let (mut mapping, mut start) = match pooled {
            Some(pooled) => pooled,
            None => (Mapping::zeros(total, Access::None)?, Start::default()),
        };
        if start != wanted {
            mapping.reset(within(0..std::mem::take(&mut start).accessible))?;
        }
        let mut this = Self {
            mapping: ManuallyDrop::new(mapping),
            accessible: start.accessible.into(),
            was_refused: false.into(),
            start,
        };
        if start != wanted {
            this.grow_to(initial)?;
            if let Some(image) = image {
                assert!(image.pages.end <= wanted.accessible, "the image lies beyond the memory");
                this.mapping.overlay_private(within(image.pages.clone()), &image.file)?;
            }
            this.start = if wanted.accessible <= HUGE_PAGES_FROM { wanted } else { Start::default() };
        }
        Ok(this)
    }

    pub fn base(&self) -> *mut u8 {
        self.mapping.base().wrapping_add(LEADING_GUARD)
    }

    /// How many bytes are accessible: a whole number of the machine's pages.
    pub fn accessible(&self) -> usize {
        self.accessible.load(Ordering::Acquire)
    }

    fn capacity(&self) -> usize {
        self.mapping.len() - LEADING_GUARD
    }

    /// Makes at least the first `len` bytes accessible. New bytes are zero. Threads must take turns.
    pub fn grow_to(&self, len: usize) -> io::Result<()> {
        if len > self.capacity() {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let (old, new) = (self.accessible(), len.next_multiple_of(page_size()));
        if new > old {
            if old <= HUGE_PAGES_FROM && new > HUGE_PAGES_FROM {
                self.mapping.prefer_huge_pages(within(HUGE_PAGES_FROM..self.capacity()));
            }
            if let Err(error) = self.mapping.protect(within(old..new), Access::Write) {
                // The kernel changes a range piece by piece, and keeps the pieces before the one that fails.
                self.was_refused.store(true, Ordering::Relaxed);
                let _ = self.mapping.protect(within(old..new), Access::None);
                return Err(error);
            }
            self.accessible.fetch_max(new, Ordering::AcqRel);
        }
        Ok(())
    }

    /// Makes some pages accessible, for an owner that leaves holes. [`Self::accessible`] then only bounds them.
    pub fn open(&mut self, pages: Range<usize>) -> io::Result<()> {
        if pages.len() >= HUGE_PAGES_FROM {
            self.mapping.prefer_huge_pages(within(pages.clone()));
        }
        self.accessible.fetch_max(pages.end, Ordering::AcqRel);
        self.mapping.protect(within(pages), Access::Write)
    }

    /// Makes pages inaccessible zeros again.
    pub fn close(&mut self, pages: Range<usize>) -> io::Result<()> {
        self.mapping.reset(within(pages))
    }
}

fn within(range: Range<usize>) -> Range<usize> {
    LEADING_GUARD + range.start..LEADING_GUARD + range.end
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let mut mapping = unsafe { ManuallyDrop::take(&mut self.mapping) };
        let used = match self.accessible() {
            // The advice about huge pages covers the whole rest, and must not reach the next owner.
            large if large > HUGE_PAGES_FROM => mapping.len() - LEADING_GUARD,
            small => small,
        };
        let kept = self.start.accessible;
        if !*self.was_refused.get_mut()
            && mapping.reset(within(kept..used)).is_ok()
            && mapping.discard(within(0..kept)).is_ok()
        {
            let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
            if pool.len() < POOL_LIMIT {
                pool.push((mapping, self.start));
            }
        }
    }
}

/// The initial contents of a memory, shared copy-on-write by its instances. It holds a file descriptor.
#[derive(Debug)]
pub struct MemoryImage {
    /// No other image has this.
    number: u64,
    file: File,
    /// Where in the memory the file goes.
    pages: Range<usize>,
}

impl MemoryImage {
    /// Makes an image of `(offset, bytes)` segments. Where they overlap, the later one wins.
    pub fn new<'a>(segments: impl IntoIterator<Item = (usize, &'a [u8])>) -> io::Result<Self> {
        let segments: Vec<_> = segments.into_iter().filter(|(_, bytes)| !bytes.is_empty()).collect();
        let start = segments.iter().map(|&(offset, _)| offset).min().unwrap_or(0);
        let end =
            segments.iter().map(|(offset, bytes)| offset.saturating_add(bytes.len())).max().unwrap_or(0);
        let page = page_size();
        let pages =
            start / page * page..end.checked_next_multiple_of(page).ok_or(io::ErrorKind::OutOfMemory)?;
        let file = memory_file(c"seaglass-memory-image", pages.len())?;
        for (offset, bytes) in segments {
            file.write_all_at(bytes, (offset - pages.start) as u64)?;
        }
        static NUMBERS: AtomicU64 = AtomicU64::new(0);
        Ok(Self { number: NUMBERS.fetch_add(1, Ordering::Relaxed), file, pages })
    }
}
