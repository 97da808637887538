//! The system calls that move bytes straight between the kernel and guest memory, and the host's standard
//! streams. The safe wrappers of `rustix` take byte slices, which shared memory cannot lend.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use crate::error::Result;
use crate::memory::GuestMemory;

/// Descriptor 0, 1 or 2 of this process. A guest that closes its own leaves the host's open.
pub(crate) fn standard_stream(number: usize) -> Arc<File> {
    static STREAMS: LazyLock<[Arc<File>; 3]> = LazyLock::new(|| {
        // SAFETY: these descriptors are open for the whole of a Rust program, and as a static is never
        // dropped, nothing here closes them.
        [0, 1, 2].map(|fd| Arc::new(unsafe { File::from_raw_fd(fd) }))
    });
    STREAMS[number].clone()
}

fn vectors(buffers: &[GuestMemory]) -> SmallVec<[libc::iovec; 4]> {
    buffers
        .iter()
        .map(|buffer| libc::iovec { iov_base: buffer.as_ptr().cast(), iov_len: buffer.len() })
        .collect()
}

fn message(vectors: &mut [libc::iovec]) -> libc::msghdr {
    // SAFETY: all zeros is a header with no address, no data and no control messages.
    let mut header: libc::msghdr = unsafe { std::mem::zeroed() };
    header.msg_iov = vectors.as_mut_ptr();
    header.msg_iovlen = vectors.len() as _;
    header
}

fn count(returned: isize) -> Result<usize> {
    usize::try_from(returned).map_err(|_| io::Error::last_os_error().into())
}

/// Reads at `offset`, or else at the file's position.
pub(crate) fn read(file: &File, buffers: &[GuestMemory], offset: Option<i64>) -> Result<usize> {
    let (fd, vectors) = (file.as_raw_fd(), vectors(buffers));
    // SAFETY: each vector covers atomic bytes that are borrowed for the whole call.
    count(unsafe {
        match offset {
            Some(offset) => libc::preadv(fd, vectors.as_ptr(), vectors.len() as _, offset),
            None => libc::readv(fd, vectors.as_ptr(), vectors.len() as _),
        }
    })
}

/// Writes at `offset`, or else at the file's position.
pub(crate) fn write(file: &File, buffers: &[GuestMemory], offset: Option<i64>) -> Result<usize> {
    let (fd, vectors) = (file.as_raw_fd(), vectors(buffers));
    // SAFETY: as in `read`.
    count(unsafe {
        match offset {
            Some(offset) => libc::pwritev(fd, vectors.as_ptr(), vectors.len() as _, offset),
            None => libc::writev(fd, vectors.as_ptr(), vectors.len() as _),
        }
    })
}

/// Receives from a socket, and says whether the end of a datagram was cut off.
pub(crate) fn receive(socket: &File, buffers: &[GuestMemory], flags: i32) -> Result<(usize, bool)> {
    let mut vectors = vectors(buffers);
    let mut header = message(&mut vectors);
    // SAFETY: as in `read`; the header points to nothing but the vectors.
    let received = count(unsafe { libc::recvmsg(socket.as_raw_fd(), &mut header, flags) })?;
    Ok((received, header.msg_flags & libc::MSG_TRUNC != 0))
}

pub(crate) fn send(socket: &File, buffers: &[GuestMemory], flags: i32) -> Result<usize> {
    let mut vectors = vectors(buffers);
    // SAFETY: as in `receive`.
    count(unsafe { libc::sendmsg(socket.as_raw_fd(), &message(&mut vectors), flags | libc::MSG_NOSIGNAL) })
}

/// Fills the start of `buffer` with random bytes, and says how many.
pub(crate) fn random(buffer: GuestMemory) -> Result<usize> {
    // SAFETY: the range is of atomic bytes that are borrowed for the whole call.
    count(unsafe { libc::getrandom(buffer.as_ptr().cast(), buffer.len(), 0) })
}
