//! The calls of `wasi_snapshot_preview1`: their table, and what they all share.

mod descriptors;
mod metadata;
mod paths;
mod poll;
mod process;
mod sockets;
mod transfer;

use std::fs::File;
use std::sync::Arc;

use rustix::event::{PollFd, PollFlags, Timespec};

use crate::descriptor::Descriptor;
use crate::error::{Errno, Error, Result, Stop, ensure};
use crate::memory::GuestMemory;
use crate::rights::Rights;
use crate::state::Wasi;

/// Invokes `$define!` with every call, as `name(parameter: type, ...) -> result;`.
///
/// Each is a method of [`Context`] with those parameters. `result` is the type that the guest imports it with:
/// `u32` for an error number, or `()`.
#[macro_export]
macro_rules! for_each_call {
    ($define:ident) => {
        $define! {
            args_get(pointers: u32, text: u32) -> u32;
            args_sizes_get(count: u32, size: u32) -> u32;
            environ_get(pointers: u32, text: u32) -> u32;
            environ_sizes_get(count: u32, size: u32) -> u32;
            clock_res_get(clock: u32, result: u32) -> u32;
            clock_time_get(clock: u32, precision: u64, result: u32) -> u32;
            fd_advise(fd: u32, offset: u64, length: u64, advice: u32) -> u32;
            fd_allocate(fd: u32, offset: u64, length: u64) -> u32;
            fd_close(fd: u32) -> u32;
            fd_datasync(fd: u32) -> u32;
            fd_fdstat_get(fd: u32, result: u32) -> u32;
            fd_fdstat_set_flags(fd: u32, flags: u32) -> u32;
            fd_fdstat_set_rights(fd: u32, rights: u64, inheriting: u64) -> u32;
            fd_filestat_get(fd: u32, result: u32) -> u32;
            fd_filestat_set_size(fd: u32, size: u64) -> u32;
            fd_filestat_set_times(fd: u32, accessed: u64, modified: u64, which: u32) -> u32;
            fd_pread(fd: u32, vectors: u32, count: u32, offset: u64, result: u32) -> u32;
            fd_prestat_get(fd: u32, result: u32) -> u32;
            fd_prestat_dir_name(fd: u32, buffer: u32, length: u32) -> u32;
            fd_pwrite(fd: u32, vectors: u32, count: u32, offset: u64, result: u32) -> u32;
            fd_read(fd: u32, vectors: u32, count: u32, result: u32) -> u32;
            fd_readdir(fd: u32, buffer: u32, length: u32, cookie: u64, result: u32) -> u32;
            fd_renumber(from: u32, to: u32) -> u32;
            fd_seek(fd: u32, offset: i64, whence: u32, result: u32) -> u32;
            fd_sync(fd: u32) -> u32;
            fd_tell(fd: u32, result: u32) -> u32;
            fd_write(fd: u32, vectors: u32, count: u32, result: u32) -> u32;
            path_create_directory(fd: u32, path: u32, length: u32) -> u32;
            path_filestat_get(fd: u32, lookup: u32, path: u32, length: u32, result: u32) -> u32;
            path_filestat_set_times(
                fd: u32, lookup: u32, path: u32, length: u32, accessed: u64, modified: u64, which: u32
            ) -> u32;
            path_link(
                old_fd: u32, lookup: u32, old: u32, old_length: u32, new_fd: u32, new: u32, new_length: u32
            ) -> u32;
            path_open(
                fd: u32, lookup: u32, path: u32, length: u32, how: u32, rights: u64, inheriting: u64,
                flags: u32, result: u32
            ) -> u32;
            path_readlink(fd: u32, path: u32, length: u32, buffer: u32, capacity: u32, result: u32) -> u32;
            path_remove_directory(fd: u32, path: u32, length: u32) -> u32;
            path_rename(old_fd: u32, old: u32, old_length: u32, new_fd: u32, new: u32, new_length: u32) -> u32;
            path_symlink(target: u32, target_length: u32, fd: u32, path: u32, length: u32) -> u32;
            path_unlink_file(fd: u32, path: u32, length: u32) -> u32;
            poll_oneoff(subscriptions: u32, events: u32, count: u32, result: u32) -> u32;
            proc_exit(status: u32) -> ();
            proc_raise(signal: u32) -> u32;
            random_get(buffer: u32, length: u32) -> u32;
            sched_yield() -> u32;
            sock_accept(fd: u32, flags: u32, result: u32) -> u32;
            sock_recv(fd: u32, vectors: u32, count: u32, how: u32, size: u32, outcome: u32) -> u32;
            sock_send(fd: u32, vectors: u32, count: u32, how: u32, result: u32) -> u32;
            sock_shutdown(fd: u32, how: u32) -> u32;
        }
    };
}

/// What one call works with. Its methods are the calls.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub wasi: &'a Wasi,
    pub memory: GuestMemory<'a>,
    /// Asked when a signal breaks a wait: should the call give up?
    pub interrupted: &'a dyn Fn() -> bool,
}

impl Context<'_> {
    fn descriptor(&self, fd: u32, needed: Rights) -> Result<Arc<Descriptor>> {
        let descriptor = self.wasi.table.get(fd)?;
        descriptor.require(needed)?;
        Ok(descriptor)
    }

    fn check_interrupt(&self) -> Result {
        if (self.interrupted)() { Err(Stop::Interrupted.into()) } else { Ok(()) }
    }

    /// Repeats `operation` when a signal breaks it, unless the signal was meant to stop the guest.
    fn restarting<T>(&self, mut operation: impl FnMut() -> Result<T>) -> Result<T> {
        loop {
            match operation() {
                Err(Error::Errno(Errno::Intr)) => self.check_interrupt()?,
                result => return result,
            }
        }
    }

    /// Runs an `operation` that needs `file` to be ready for `interest`. The guest's flag decides whether to
    /// wait, whatever the mode of the host's descriptor.
    fn when_ready<T>(
        &self,
        descriptor: &Descriptor,
        file: &File,
        interest: PollFlags,
        mut operation: impl FnMut() -> Result<T>,
    ) -> Result<T> {
        let poll = |timeout| rustix::event::poll(&mut [PollFd::new(file, interest)], timeout);
        self.restarting(|| {
            if descriptor.must_not_wait() {
                ensure(poll(Some(&Timespec { tv_sec: 0, tv_nsec: 0 }))? > 0, Errno::Again)?;
                return operation();
            }
            loop {
                match operation() {
                    Err(Error::Errno(Errno::Again)) => poll(None)?,
                    result => return result,
                };
            }
        })
    }
}

const NANOSECONDS_PER_SECOND: u64 = 1_000_000_000;

/// WASI has no times before 1970, nor after 2554.
fn timestamp(seconds: i64, nanoseconds: i64) -> u64 {
    let exact = i128::from(seconds) * i128::from(NANOSECONDS_PER_SECOND) + i128::from(nanoseconds);
    exact.clamp(0, u64::MAX.into()) as u64
}

fn timespec(timestamp: u64) -> Timespec {
    Timespec {
        tv_sec: (timestamp / NANOSECONDS_PER_SECOND) as i64,
        tv_nsec: (timestamp % NANOSECONDS_PER_SECOND) as i64,
    }
}
