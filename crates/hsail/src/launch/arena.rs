//! The 4 GiB that hold all the memory of a device's kernels.
//!
//! Only the pages of live blocks are accessible. A block ends as near to the end of its pages as its alignment
//! allows, and a gap follows, so that running off it faults.

use super::Error;
use seaglass_codegen::ptx::APERTURES;
use seaglass_runtime::{Reservation, page_size};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The arena and the guard after it.
pub(super) const RESERVED_BYTES: usize = (4 << 30) + (2 << 20);
/// Where blocks may be.
pub(super) const USABLE: Range<usize> = 2 << 20..APERTURES as usize;
/// A multiple of every page size.
const GAP: usize = 64 * 1024;
/// A line of the cache.
pub(super) const BUFFER_ALIGNMENT: usize = 64;
/// The most that a variable can ask for.
pub(super) const SEGMENT_ALIGNMENT: usize = 256;

pub(super) struct Arena {
    base: usize,
    space: Mutex<Space>,
}

pub(super) struct Space {
    reservation: Reservation,
    /// By the address of each block.
    pub blocks: BTreeMap<u32, Entry>,
}

pub(super) struct Entry {
    pages: Range<usize>,
    pub bytes: usize,
    pub newest: Side,
}

/// Which copy of a block is up to date, if a GPU has one too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Host,
    Gpu,
    Both,
}

/// Bytes in an arena, which start as zeros and are freed on drop.
pub struct Block {
    arena: Arc<Arena>,
    address: u32,
    bytes: usize,
}

impl Arena {
    pub fn new() -> Result<Arc<Self>, Error> {
        let reservation = Reservation::new(RESERVED_BYTES)
            .map_err(|cause| Error::System("reserve 4 GiB of addresses for kernels", cause))?;
        let base = reservation.base() as usize;
        Ok(Arc::new(Self { base, space: Mutex::new(Space { reservation, blocks: BTreeMap::new() }) }))
    }

    /// The host's address of a kernel's.
    pub fn at(&self, address: u32) -> *mut u8 {
        (self.base + address as usize) as *mut u8
    }

    pub fn space(&self) -> MutexGuard<'_, Space> {
        self.space.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn allocate(self: &Arc<Self>, bytes: usize, alignment: usize) -> Result<Block, Error> {
        let mut space = self.space();
        let pages = space.find_room(bytes).ok_or_else(|| {
            Error::refused(format!(
                "{bytes} more bytes do not fit the 4 GiB that a device has for all buffers"
            ))
        })?;
        space.reservation.open(pages.clone()).map_err(|cause| Error::System("allocate a buffer", cause))?;
        let address = (pages.end - bytes.next_multiple_of(alignment)) as u32;
        space.blocks.insert(address, Entry { pages, bytes, newest: Side::Host });
        Ok(Block { arena: self.clone(), address, bytes })
    }
}

impl Space {
    /// The end of the last block.
    pub fn end(&self) -> usize {
        self.blocks.last_key_value().map_or(USABLE.start, |(_, last)| last.pages.end + GAP)
    }

    /// Pages after the last block, or else in the first hole that is large enough.
    fn find_room(&self, bytes: usize) -> Option<Range<usize>> {
        let length = bytes.checked_next_multiple_of(page_size())?;
        let starts =
            [USABLE.start].into_iter().chain(self.blocks.values().map(|entry| entry.pages.end + GAP));
        let holes = starts.zip(self.blocks.values().map(|entry| entry.pages.start));
        let mut holes = [(self.end(), USABLE.end)].into_iter().chain(holes);
        let (start, _) = holes.find(|&(start, end)| length.saturating_add(start + GAP) <= end)?;
        Some(start..start + length)
    }
}

impl Block {
    /// What a kernel knows it by.
    pub fn address(&self) -> u32 {
        self.address
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn is_in(&self, arena: &Arc<Arena>) -> bool {
        Arc::ptr_eq(&self.arena, arena)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let space = &mut *self.arena.space();
        // Pages that could not be emptied stay taken.
        if space.reservation.close(space.blocks[&self.address].pages.clone()).is_ok() {
            space.blocks.remove(&self.address);
        }
    }
}

/// The blocks that a launch needs for itself. The next launch reuses those that it needs again, which saves
/// it the system calls and the page faults.
#[derive(Default)]
pub(super) struct Temporaries {
    spare: Vec<Block>,
    taken: Vec<Block>,
}

impl Temporaries {
    /// Takes back every block, for a new launch.
    pub fn restart(&mut self) {
        self.spare = std::mem::take(&mut self.taken);
    }

    /// The address of a block whose contents are arbitrary.
    pub fn take(&mut self, arena: &Arc<Arena>, bytes: usize, alignment: usize) -> Result<u32, Error> {
        let fits = |block: &Block| block.bytes == bytes && (block.address as usize).is_multiple_of(alignment);
        let block = match self.spare.iter().position(fits) {
            Some(index) => self.spare.remove(index),
            None => arena.allocate(bytes, alignment).or_else(|_| {
                self.spare.clear();
                arena.allocate(bytes, alignment)
            })?,
        };
        let address = block.address;
        self.taken.push(block);
        Ok(address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_freed_block_makes_room_and_comes_back_as_zeros() {
        let arena = Arena::new().unwrap();
        let allocate = |bytes| arena.allocate(bytes, BUFFER_ALIGNMENT);
        let (first, _second) = (allocate(2 << 30).unwrap(), allocate(1 << 30).unwrap());
        assert!(allocate(1 << 30).is_err() && allocate(usize::MAX).is_err());
        let address = first.address();
        // SAFETY: the byte is in a live block.
        unsafe { arena.at(address).write(7) };
        drop(first);
        let third = allocate(1 << 30).unwrap();
        // SAFETY: as above.
        assert_eq!((third.address(), unsafe { arena.at(third.address()).read() }), (address, 0));
    }
}
