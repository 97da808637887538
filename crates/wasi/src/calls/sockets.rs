//! Calls on the sockets that the guest was handed. It can make none of its own.

use std::sync::Arc;

use rustix::event::PollFlags;
use rustix::net::{Shutdown, SocketFlags};

use super::Context;
use crate::descriptor::{Descriptor, Flags, Stream};
use crate::error::{Errno, Result, ensure, flags};
use crate::rights::Rights;
use crate::system;

bitflags::bitflags! {
    /// WASI's `riflags`.
    struct ReceiveFlags: u32 {
        const PEEK = 1 << 0;
        const WAIT_ALL = 1 << 1;
    }
}

impl Context<'_> {
    pub fn sock_accept(&self, fd: u32, fd_flags: u32, result: u32) -> Result {
        let listener = self.wasi.table.get(fd)?;
        let socket = listener.socket(Rights::SOCK_ACCEPT)?;
        let fd_flags = flags(fd_flags)?;
        ensure(Flags::NONBLOCK.contains(fd_flags), Errno::Inval)?;
        let connection = self.when_ready(&listener, socket, PollFlags::IN, || {
            Ok(rustix::net::accept_with(socket, SocketFlags::CLOEXEC)?)
        })?;
        let stream = Stream::Host(Arc::new(connection.into()));
        let descriptor = Descriptor::new(stream, listener.inheriting(), Rights::empty(), fd_flags)?;
        self.memory.write(result, &self.wasi.table.insert(descriptor).to_le_bytes())
    }

    pub fn sock_recv(&self, fd: u32, vectors: u32, count: u32, how: u32, size: u32, outcome: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        let socket = descriptor.socket(Rights::FD_READ)?;
        let how: ReceiveFlags = flags(how)?;
        let mut host_flags = if how.contains(ReceiveFlags::PEEK) { libc::MSG_PEEK } else { 0 };
        if descriptor.must_not_wait() {
            host_flags |= libc::MSG_DONTWAIT;
        } else if how.contains(ReceiveFlags::WAIT_ALL) {
            host_flags |= libc::MSG_WAITALL;
        }
        let buffers = self.memory.buffers(vectors, count)?;
        let (received, truncated) = self.when_ready(&descriptor, socket, PollFlags::IN, || {
            system::receive(socket, &buffers, host_flags)
        })?;
        self.memory.write_size(size, received)?;
        self.memory.write(outcome, &u16::from(truncated).to_le_bytes())
    }

    pub fn sock_send(&self, fd: u32, vectors: u32, count: u32, how: u32, result: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        descriptor.socket(Rights::FD_WRITE)?;
        ensure(how == 0, Errno::Inval)?;
        self.memory.write_size(result, self.write(&descriptor, &self.memory.buffers(vectors, count)?, None)?)
    }

    pub fn sock_shutdown(&self, fd: u32, how: u32) -> Result {
        let descriptor = self.wasi.table.get(fd)?;
        let socket = descriptor.socket(Rights::SOCK_SHUTDOWN)?;
        let how = match how {
            1 => Shutdown::Read,
            2 => Shutdown::Write,
            3 => Shutdown::Both,
            _ => return Err(Errno::Inval.into()),
        };
        Ok(rustix::net::shutdown(socket, how)?)
    }
}
