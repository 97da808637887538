//! How a call fails: with a number that the guest sees, or in a way that ends the guest.

use std::io;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// The failure of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The call returns this to the guest.
    Errno(Errno),
    /// The call does not return.
    Stop(Stop),
}

/// Why a call does not return to the guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("the guest exited with status {0}")]
    Exit(u32),
    #[error("the guest raised signal {0}")]
    Signal(u8),
    #[error("interrupted while waiting")]
    Interrupted,
    #[error("out of bounds memory access: {length} bytes at {address:#x}")]
    OutOfBounds { address: u32, length: u64 },
}

macro_rules! errnos {
    ($($name:ident $(= $host:ident)?,)*) => {
        /// An error number of WASI. The variants are in the order that numbers them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Errno {
            $($name,)*
        }

        impl Errno {
            fn from_host(code: i32) -> Self {
                match code {
                    $($(libc::$host => Self::$name,)?)*
                    _ => Self::Io,
                }
            }
        }
    };
}

errnos! {
    Success, TooBig = E2BIG, Acces = EACCES, AddrInUse = EADDRINUSE, AddrNotAvail = EADDRNOTAVAIL,
    AfNoSupport = EAFNOSUPPORT, Again = EAGAIN, Already = EALREADY, BadF = EBADF, BadMsg = EBADMSG,
    Busy = EBUSY, Canceled = ECANCELED, Child = ECHILD, ConnAborted = ECONNABORTED,
    ConnRefused = ECONNREFUSED, ConnReset = ECONNRESET, DeadLk = EDEADLK, DestAddrReq = EDESTADDRREQ,
    Dom = EDOM, DQuot = EDQUOT, Exist = EEXIST, Fault = EFAULT, FBig = EFBIG, HostUnreach = EHOSTUNREACH,
    IdRm = EIDRM, IlSeq = EILSEQ, InProgress = EINPROGRESS, Intr = EINTR, Inval = EINVAL, Io = EIO,
    IsConn = EISCONN, IsDir = EISDIR, Loop = ELOOP, MFile = EMFILE, MLink = EMLINK, MsgSize = EMSGSIZE,
    Multihop = EMULTIHOP, NameTooLong = ENAMETOOLONG, NetDown = ENETDOWN, NetReset = ENETRESET,
    NetUnreach = ENETUNREACH, NFile = ENFILE, NoBufs = ENOBUFS, NoDev = ENODEV, NoEnt = ENOENT,
    NoExec = ENOEXEC, NoLck = ENOLCK, NoLink = ENOLINK, NoMem = ENOMEM, NoMsg = ENOMSG,
    NoProtoOpt = ENOPROTOOPT, NoSpc = ENOSPC, NoSys = ENOSYS, NotConn = ENOTCONN, NotDir = ENOTDIR,
    NotEmpty = ENOTEMPTY, NotRecoverable = ENOTRECOVERABLE, NotSock = ENOTSOCK, NotSup = ENOTSUP,
    NoTty = ENOTTY, NxIo = ENXIO, Overflow = EOVERFLOW, OwnerDead = EOWNERDEAD, Perm = EPERM, Pipe = EPIPE,
    Proto = EPROTO, ProtoNoSupport = EPROTONOSUPPORT, ProtoType = EPROTOTYPE, Range = ERANGE, RoFs = EROFS,
    SPipe = ESPIPE, Srch = ESRCH, Stale = ESTALE, TimedOut = ETIMEDOUT, TxtBsy = ETXTBSY, XDev = EXDEV,
    NotCapable,
}

const _: () = assert!(Errno::NoEnt as u16 == 44 && Errno::NotCapable as u16 == 76);

impl From<Errno> for Error {
    fn from(errno: Errno) -> Self {
        Self::Errno(errno)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<rustix::io::Errno> for Error {
    fn from(errno: rustix::io::Errno) -> Self {
        Errno::from_host(errno.raw_os_error()).into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Errno(match (error.raw_os_error(), error.kind()) {
            (Some(code), _) => Errno::from_host(code),
            // This is how `cap-primitives` reports a path that leaves its directory.
            (None, io::ErrorKind::PermissionDenied) => Errno::Perm,
            (None, io::ErrorKind::BrokenPipe) => Errno::Pipe,
            (None, io::ErrorKind::Interrupted) => Errno::Intr,
            (None, io::ErrorKind::InvalidInput) => Errno::Inval,
            (None, io::ErrorKind::StorageFull) => Errno::NoSpc,
            (None, io::ErrorKind::WouldBlock) => Errno::Again,
            (None, _) => Errno::Io,
        })
    }
}

/// Fails with `errno` unless `condition` holds.
pub(crate) fn ensure(condition: bool, errno: Errno) -> Result {
    if condition { Ok(()) } else { Err(errno.into()) }
}

/// Decodes a parameter that holds flags, and refuses those that WASI does not define.
pub(crate) fn flags<F: bitflags::Flags<Bits = u32>>(bits: u32) -> Result<F> {
    F::from_bits(bits).ok_or(Errno::Inval.into())
}
