//! The attributes of files: type, size and times.

use std::time::{Duration, UNIX_EPOCH};

use cap_primitives::fs::{self as beneath, Metadata, MetadataExt, SystemTimeSpec};
use cap_primitives::time::SystemTime;
use rustix::fs::{FileType as HostType, Timespec, Timestamps, UTIME_NOW, UTIME_OMIT};

use super::paths::{follow, resolved};
use super::{Context, timespec, timestamp};
use crate::descriptor::{FileType, Stream};
use crate::error::{Errno, Result, ensure};
use crate::rights::Rights;

/// What to do with one of a file's times.
#[derive(Clone, Copy)]
enum NewTime {
    Keep,
    At(u64),
    Now,
}

impl NewTime {
    /// Decodes `fstflags`, which has two bits for the access time and then two for the modification time.
    fn decode(accessed: u64, modified: u64, which: u32) -> Result<[Self; 2]> {
        let one = |time, bits| match bits {
            0 => Ok(Self::Keep),
            1 => Ok(Self::At(time)),
            2 => Ok(Self::Now),
            _ => Err(Errno::Inval),
        };
        Ok([one(accessed, which & 3)?, one(modified, which >> 2)?])
    }

    fn for_descriptor(self) -> Timespec {
        match self {
            Self::Keep => Timespec { tv_sec: 0, tv_nsec: UTIME_OMIT },
            Self::At(time) => timespec(time),
            Self::Now => Timespec { tv_sec: 0, tv_nsec: UTIME_NOW },
        }
    }

    fn for_path(self) -> Option<SystemTimeSpec> {
        match self {
            Self::Keep => None,
            Self::At(time) => {
                Some(SystemTimeSpec::Absolute(SystemTime::from_std(UNIX_EPOCH + Duration::from_nanos(time))))
            }
            Self::Now => Some(SystemTimeSpec::SymbolicNow),
        }
    }
}

fn filestat(metadata: &Metadata, file_type: FileType) -> [u64; 8] {
    [
        metadata.dev(),
        metadata.ino(),
        file_type as u64,
        metadata.nlink(),
        metadata.size(),
        timestamp(metadata.atime(), metadata.atime_nsec()),
        timestamp(metadata.mtime(), metadata.mtime_nsec()),
        timestamp(metadata.ctime(), metadata.ctime_nsec()),
    ]
}

impl Context<'_> {
    pub fn fd_filestat_get(&self, fd: u32, result: u32) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_FILESTAT_GET)?;
        let record = match &descriptor.stream {
            Stream::Host(file) => filestat(&Metadata::from_file(file)?, descriptor.file_type),
            Stream::Reader(_) | Stream::Writer(_) => [0; 8],
        };
        self.memory.write_words(result, record)
    }

    pub fn fd_filestat_set_size(&self, fd: u32, size: u64) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_FILESTAT_SET_SIZE)?;
        ensure(i64::try_from(size).is_ok(), Errno::Inval)?;
        self.restarting(|| Ok(rustix::fs::ftruncate(descriptor.file(Errno::Inval)?, size)?))
    }

    pub fn fd_filestat_set_times(&self, fd: u32, accessed: u64, modified: u64, which: u32) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_FILESTAT_SET_TIMES)?;
        let [last_access, last_modification] =
            NewTime::decode(accessed, modified, which)?.map(NewTime::for_descriptor);
        Ok(rustix::fs::futimens(
            descriptor.file(Errno::Inval)?,
            &Timestamps { last_access, last_modification },
        )?)
    }

    pub fn path_filestat_get(&self, fd: u32, lookup: u32, path: u32, length: u32, result: u32) -> Result {
        let metadata = self.beneath(fd, Rights::PATH_FILESTAT_GET, path, length, |directory, path| {
            Ok(beneath::stat(directory, path, follow(lookup, path)?)?)
        })?;
        self.memory.write_words(result, filestat(&metadata, HostType::from_raw_mode(metadata.mode()).into()))
    }

    #[expect(clippy::too_many_arguments, reason = "WASI sets the signature")]
    pub fn path_filestat_set_times(
        &self,
        fd: u32,
        lookup: u32,
        path: u32,
        length: u32,
        accessed: u64,
        modified: u64,
        which: u32,
    ) -> Result {
        self.beneath(fd, Rights::PATH_FILESTAT_SET_TIMES, path, length, |directory, path| {
            let [accessed, modified] = NewTime::decode(accessed, modified, which)?.map(NewTime::for_path);
            // `beneath::set_times` would open the file, and so wait on a named pipe.
            Ok(beneath::set_times_nofollow(
                directory,
                &resolved(directory, path, lookup)?,
                accessed,
                modified,
            )?)
        })
    }
}
