//! Reading and writing.

use std::io::Write;

use rustix::event::PollFlags;

use super::Context;
use crate::descriptor::{Descriptor, Stream, lock};
use crate::error::{Errno, Error, Result, ensure};
use crate::memory::{Buffers, GuestMemory};
use crate::rights::Rights;
use crate::system;

/// The most that is copied at a time to or from an embedder's stream.
const CHUNK: usize = 64 << 10;

/// Linux's bound on one read or write, which also keeps a count within 32 bits.
const MAX_TRANSFER: usize = 0x7fff_f000;

fn position(offset: u64) -> Result<Option<i64>> {
    i64::try_from(offset).map(Some).map_err(|_| Errno::Inval.into())
}

/// The first `limit` bytes of `buffers`.
fn truncated<'a>(buffers: &[GuestMemory<'a>], mut limit: usize) -> Buffers<'a> {
    let first = buffers.iter().map(|buffer| {
        let (first, _) = buffer.split(limit);
        limit -= first.len();
        first
    });
    first.take_while(|buffer| buffer.len() > 0).collect()
}

impl Context<'_> {
    pub fn fd_read(&self, fd: u32, vectors: u32, count: u32, result: u32) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_READ)?;
        self.memory.write_size(result, self.read(&descriptor, &self.memory.buffers(vectors, count)?, None)?)
    }

    pub fn fd_pread(&self, fd: u32, vectors: u32, count: u32, offset: u64, result: u32) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_READ | Rights::FD_SEEK)?;
        let buffers = self.memory.buffers(vectors, count)?;
        self.memory.write_size(result, self.read(&descriptor, &buffers, position(offset)?)?)
    }

    pub fn fd_write(&self, fd: u32, vectors: u32, count: u32, result: u32) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_WRITE)?;
        self.memory.write_size(result, self.write(&descriptor, &self.memory.buffers(vectors, count)?, None)?)
    }

    pub fn fd_pwrite(&self, fd: u32, vectors: u32, count: u32, offset: u64, result: u32) -> Result {
        let descriptor = self.descriptor(fd, Rights::FD_WRITE | Rights::FD_SEEK)?;
        let buffers = self.memory.buffers(vectors, count)?;
        self.memory.write_size(result, self.write(&descriptor, &buffers, position(offset)?)?)
    }

    fn read(&self, descriptor: &Descriptor, buffers: &[GuestMemory], offset: Option<i64>) -> Result<usize> {
        match &descriptor.stream {
            Stream::Host(file) => {
                self.when_ready(descriptor, file, PollFlags::IN, || system::read(file, buffers, offset))
            }
            Stream::Reader(reader) => {
                ensure(offset.is_none(), Errno::SPipe)?;
                let mut bytes = vec![0; buffers.iter().map(|buffer| buffer.len()).sum::<usize>().min(CHUNK)];
                let count = self.restarting(|| Ok(lock(reader).read(&mut bytes)?))?;
                bytes.truncate(count);
                Ok(buffers.iter().fold(0, |done, buffer| done + buffer.fill(&bytes[done..])))
            }
            Stream::Writer(_) => Err(Errno::BadF.into()),
        }
    }

    pub(super) fn write(
        &self,
        descriptor: &Descriptor,
        buffers: &[GuestMemory],
        offset: Option<i64>,
    ) -> Result<usize> {
        match &descriptor.stream {
            Stream::Host(file) => self.when_ready(descriptor, file, PollFlags::OUT, || {
                if descriptor.file_type.is_socket() && offset.is_none() {
                    system::send(
                        file,
                        buffers,
                        if descriptor.must_not_wait() { libc::MSG_DONTWAIT } else { 0 },
                    )
                } else if descriptor.must_not_wait() {
                    // A pipe that polls as ready is sure to have room for no more than this.
                    system::write(file, &truncated(buffers, libc::PIPE_BUF), offset)
                } else {
                    system::write(file, buffers, offset)
                }
            }),
            Stream::Writer(writer) => {
                ensure(offset.is_none(), Errno::SPipe)?;
                let mut total = 0;
                match self.copy_out(buffers, &mut *lock(writer), &mut total) {
                    // The guest must learn what did get through. It meets the error with its next write.
                    Err(Error::Errno(_)) if total > 0 => Ok(total),
                    outcome => outcome.map(|()| total),
                }
            }
            Stream::Reader(_) => Err(Errno::BadF.into()),
        }
    }

    fn copy_out(&self, buffers: &[GuestMemory], writer: &mut dyn Write, total: &mut usize) -> Result {
        for chunk in truncated(buffers, MAX_TRANSFER).iter().flat_map(|buffer| buffer.chunks(CHUNK)) {
            self.check_interrupt()?;
            let mut rest = &chunk.to_vec()[..];
            while !rest.is_empty() {
                let written = self.restarting(|| Ok(writer.write(rest)?))?;
                ensure(written > 0, Errno::NoSpc)?;
                *total += written;
                rest = &rest[written..];
            }
        }
        Ok(writer.flush()?)
    }
}
