//! Calls on an open descriptor, apart from reading, writing and metadata.

use std::num::NonZeroU64;
use std::sync::Arc;

use rustix::fs::{Advice, FallocateFlags, SeekFrom};

use super::Context;
use crate::descriptor::lock;
use crate::error::{Errno, Result, ensure, flags};
use crate::listing::Listing;
use crate::rights::Rights;

impl Context<'_> {
    pub fn fd_close(&self, fd: u32) -> Result {
        self.wasi.table.remove(fd).map(drop)
    }

    pub fn fd_renumber(&self, from: u32, to: u32) -> Result {
        self.wasi.table.renumber(from, to).map(drop)
    }

    pub fn fd_fdstat_get(&self, fd: u32, result: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        let type_and_flags = descriptor.file_type as u64 | u64::from(descriptor.flags().bits()) << 16;
        let record = [type_and_flags, descriptor.reported_rights().bits(), descriptor.inheriting().bits()];
        self.memory.write_words(result, record)
    }

    pub fn fd_fdstat_set_flags(&self, fd: u32, fd_flags: u32) -> Result {
        self.descriptor(fd, Rights::FD_FDSTAT_SET_FLAGS)?.set_flags(flags(fd_flags)?)
    }

    pub fn fd_fdstat_set_rights(&self, fd: u32, rights: u64, inheriting: u64) -> Result {
        self.wasi
            .table
            .get(fd)?
            .narrow_rights(Rights::from_bits_retain(rights), Rights::from_bits_retain(inheriting))
    }

    pub fn fd_prestat_get(&self, fd: u32, result: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        let name = descriptor.preopened_as.as_ref().ok_or(Errno::BadF)?;
        self.memory.write_words(result, [(name.len() as u64) << 32])
    }

    pub fn fd_prestat_dir_name(&self, fd: u32, buffer: u32, length: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        let name = descriptor.preopened_as.as_ref().ok_or(Errno::BadF)?;
        ensure(name.len() <= length as usize, Errno::NameTooLong)?;
        self.memory.write(buffer, name.as_bytes())
    }

    pub fn fd_seek(&self, fd: u32, offset: i64, whence: u32, result: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        let target = match whence {
            0 => SeekFrom::Start(offset as u64),
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => return Err(Errno::Inval.into()),
        };
        // Either right allows a seek that does not move.
        if target != SeekFrom::Current(0) || !descriptor.rights().contains(Rights::FD_TELL) {
            descriptor.require(Rights::FD_SEEK)?;
        }
        self.memory.write_words(result, [rustix::fs::seek(descriptor.file(Errno::SPipe)?, target)?])
    }

    pub fn fd_tell(&self, fd: u32, result: u32) -> Result {
        self.fd_seek(fd, 0, 1, result)
    }

    pub fn fd_sync(&self, fd: u32) -> Result {
        Ok(rustix::fs::fsync(self.descriptor(fd, Rights::FD_SYNC)?.file(Errno::Inval)?)?)
    }

    pub fn fd_datasync(&self, fd: u32) -> Result {
        Ok(rustix::fs::fdatasync(self.descriptor(fd, Rights::FD_DATASYNC)?.file(Errno::Inval)?)?)
    }

    pub fn fd_advise(&self, fd: u32, offset: u64, length: u64, advice: u32) -> Result {
        use Advice::{DontNeed, NoReuse, Normal, Random, Sequential, WillNeed};
        let descriptor = self.descriptor(fd, Rights::FD_ADVISE)?;
        let known = [Normal, Sequential, Random, WillNeed, DontNeed, NoReuse];
        let advice = *known.get(advice as usize).ok_or(Errno::Inval)?;
        Ok(rustix::fs::fadvise(descriptor.file(Errno::SPipe)?, offset, NonZeroU64::new(length), advice)?)
    }

    pub fn fd_allocate(&self, fd: u32, offset: u64, length: u64) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_ALLOCATE)?;
        let file = descriptor.file(Errno::SPipe)?;
        self.restarting(|| Ok(rustix::fs::fallocate(file, FallocateFlags::empty(), offset, length)?))
    }

    /// The last entry may be cut short: only a buffer that is not full tells the guest that it has seen all.
    pub fn fd_readdir(&self, fd: u32, buffer: u32, length: u32, cookie: u64, result: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        let directory = descriptor.directory(Rights::FD_READDIR)?;
        let buffer = self.memory.part(buffer, length)?;
        let kept = lock(&descriptor.listing).clone();
        let listing = match kept {
            Some(listing) if cookie != 0 => listing,
            _ => {
                let listing = Arc::new(Listing::read(directory)?);
                *lock(&descriptor.listing) = Some(listing.clone());
                listing
            }
        };
        self.memory.write_size(result, buffer.fill(listing.starting_at(cookie)))
    }
}
