//! A bounds-checked view of the guest's memory.
//!
//! Another thread of the guest may write to a shared memory at any time, so the view is made of atomic bytes
//! and never lends out a `&[u8]`. Whatever a call inspects it copies first; bulk data moves between the
//! kernel and the guest directly.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use smallvec::SmallVec;

use crate::error::{Errno, Result, Stop, ensure};

/// A guest's linear memory, or a part of it.
#[derive(Clone, Copy)]
pub struct GuestMemory<'a>(&'a [AtomicU8]);

/// The parts of memory that one read or write covers, none of them empty.
pub(crate) type Buffers<'a> = SmallVec<[GuestMemory<'a>; 4]>;

impl<'a> GuestMemory<'a> {
    pub fn new(bytes: &'a [AtomicU8]) -> Self {
        Self(bytes)
    }

    pub(crate) fn len(self) -> usize {
        self.0.len()
    }

    /// The kernel may write through this pointer, as the bytes are atomic.
    pub(crate) fn as_ptr(self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }

    /// The one place where a guest's address becomes a host's.
    pub(crate) fn part(self, address: u32, length: impl Into<u64>) -> Result<Self> {
        let length = length.into();
        let part = self.0.get(address as usize..).and_then(|rest| rest.get(..length as usize));
        part.map(Self).ok_or(Stop::OutOfBounds { address, length }.into())
    }

    /// The `count` consecutive records of `size` bytes at `address`.
    pub(crate) fn records(
        self,
        address: u32,
        count: u32,
        size: u32,
    ) -> Result<impl Iterator<Item = Self> + use<'a>> {
        Ok(self.part(address, u64::from(count) * u64::from(size))?.chunks(size as usize))
    }

    pub(crate) fn chunks(self, size: usize) -> impl Iterator<Item = Self> + use<'a> {
        self.0.chunks(size).map(Self)
    }

    /// The first `length` bytes, or all if there are fewer, and the rest.
    pub(crate) fn split(self, length: usize) -> (Self, Self) {
        let (first, rest) = self.0.split_at(length.min(self.len()));
        (Self(first), Self(rest))
    }

    pub(crate) fn to_vec(self) -> Vec<u8> {
        self.0.iter().map(|byte| byte.load(Relaxed)).collect()
    }

    /// Copies as many of `bytes` as fit, and says how many did.
    pub(crate) fn fill(self, bytes: &[u8]) -> usize {
        for (to, &from) in self.0.iter().zip(bytes) {
            to.store(from, Relaxed);
        }
        bytes.len().min(self.len())
    }

    pub(crate) fn read<const N: usize>(self, address: u32) -> Result<[u8; N]> {
        let part = self.part(address, N as u64)?;
        Ok(std::array::from_fn(|index| part.0[index].load(Relaxed)))
    }

    pub(crate) fn read_u32(self, address: u32) -> Result<u32> {
        self.read(address).map(u32::from_le_bytes)
    }

    pub(crate) fn read_u64(self, address: u32) -> Result<u64> {
        self.read(address).map(u64::from_le_bytes)
    }

    pub(crate) fn write(self, address: u32, bytes: &[u8]) -> Result {
        self.part(address, bytes.len() as u64)?.fill(bytes);
        Ok(())
    }

    pub(crate) fn write_size(self, address: u32, size: usize) -> Result {
        self.write(address, &u32::try_from(size).map_err(|_| Errno::Overflow)?.to_le_bytes())
    }

    /// Writes a record as little-endian words. All of WASI's larger records fall into such words.
    pub(crate) fn write_words<const N: usize>(self, address: u32, words: [u64; N]) -> Result {
        self.write(address, words.map(u64::to_le_bytes).as_flattened())
    }

    /// Paths need not be UTF-8, so that every name in a listing can be opened.
    pub(crate) fn path(self, address: u32, length: u32) -> Result<PathBuf> {
        let part = self.part(address, length)?;
        ensure(length < libc::PATH_MAX as u32, Errno::NameTooLong)?;
        let bytes = part.to_vec();
        ensure(!bytes.contains(&0), Errno::Inval)?;
        Ok(OsString::from_vec(bytes).into())
    }

    /// Reads an array of `iovec`, up to as many as the kernel takes at once.
    pub(crate) fn buffers(self, address: u32, count: u32) -> Result<Buffers<'a>> {
        let mut buffers = Buffers::new();
        for record in self.records(address, count, 8)? {
            let (start, length) = (record.read_u32(0)?, record.read_u32(4)?);
            if length > 0 {
                buffers.push(self.part(start, length)?);
            }
            if buffers.len() == libc::UIO_MAXIOV as usize {
                break;
            }
        }
        Ok(buffers)
    }
}
