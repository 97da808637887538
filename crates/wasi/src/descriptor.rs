//! An open descriptor: what it refers to, its rights and its flags.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::fs::{FileType as HostType, OFlags};
use rustix::net::SocketType;

use crate::error::{Errno, Result, ensure};
use crate::listing::Listing;
use crate::rights::Rights;

/// What stands behind a descriptor.
pub enum Stream {
    /// Anything that the host has a descriptor for.
    Host(Arc<File>),
    /// Input from the embedder, which counts as always ready.
    Reader(Mutex<Box<dyn Read + Send>>),
    /// Output to the embedder, which counts as always ready.
    Writer(Mutex<Box<dyn Write + Send>>),
}

impl Stream {
    pub fn reader(reader: impl Read + Send + 'static) -> Self {
        Self::Reader(Mutex::new(Box::new(reader)))
    }

    pub fn writer(writer: impl Write + Send + 'static) -> Self {
        Self::Writer(Mutex::new(Box::new(writer)))
    }

    /// Descriptor 0, 1 or 2 of this process.
    pub fn inherited(number: usize) -> Self {
        Self::Host(crate::system::standard_stream(number))
    }
}

/// A panic in an embedder's stream leaves nothing of ours half changed, so poison is ignored.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// WASI's `filetype`, in the order that numbers it. Pipes have no number of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileType {
    Unknown,
    BlockDevice,
    CharacterDevice,
    Directory,
    RegularFile,
    DatagramSocket,
    StreamSocket,
    SymbolicLink,
}

impl From<HostType> for FileType {
    fn from(host: HostType) -> Self {
        match host {
            HostType::BlockDevice => Self::BlockDevice,
            HostType::CharacterDevice => Self::CharacterDevice,
            HostType::Directory => Self::Directory,
            HostType::RegularFile => Self::RegularFile,
            HostType::Socket => Self::StreamSocket,
            HostType::Symlink => Self::SymbolicLink,
            HostType::Fifo | HostType::Unknown => Self::Unknown,
        }
    }
}

impl FileType {
    fn of(file: &File) -> io::Result<Self> {
        let host = HostType::from_raw_mode(rustix::fs::fstat(file)?.st_mode);
        if host == HostType::Socket && rustix::net::sockopt::socket_type(file)? == SocketType::DGRAM {
            return Ok(Self::DatagramSocket);
        }
        Ok(host.into())
    }

    pub fn is_socket(self) -> bool {
        matches!(self, Self::DatagramSocket | Self::StreamSocket)
    }
}

bitflags::bitflags! {
    /// WASI's `fdflags`.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        const APPEND = 1 << 0;
        const DSYNC = 1 << 1;
        /// Kept here and never set on an inherited descriptor, which the host shares with its parent: a Go
        /// guest asks for it on all standard streams, and would leave the user's shell with it.
        const NONBLOCK = 1 << 2;
        const RSYNC = 1 << 3;
        const SYNC = 1 << 4;
    }
}

pub(crate) struct Descriptor {
    pub stream: Stream,
    pub file_type: FileType,
    /// The guest's name for a preopened directory.
    pub preopened_as: Option<String>,
    /// A directory's entries as they were when the guest last read it from the start.
    pub listing: Mutex<Option<Arc<Listing>>>,
    rights: AtomicU64,
    inheriting: AtomicU64,
    flags: AtomicU32,
}

impl Descriptor {
    pub fn new(stream: Stream, rights: Rights, inheriting: Rights, flags: Flags) -> io::Result<Self> {
        let file_type = match &stream {
            Stream::Host(file) => FileType::of(file)?,
            Stream::Reader(_) | Stream::Writer(_) => FileType::Unknown,
        };
        let (rights, inheriting) = match file_type {
            FileType::Directory => (rights & Rights::DIRECTORY, inheriting),
            _ if file_type.is_socket() => {
                (rights & (Rights::FILE | Rights::SOCKET), inheriting & Rights::SOCKET)
            }
            _ => (rights & Rights::FILE, Rights::empty()),
        };
        Ok(Self {
            stream,
            file_type,
            preopened_as: None,
            listing: Mutex::new(None),
            rights: AtomicU64::new(rights.bits()),
            inheriting: AtomicU64::new(inheriting.bits()),
            flags: AtomicU32::new(flags.bits()),
        })
    }

    /// A stream that the guest is handed. It gets no rights over paths, even if it is a directory.
    pub fn handed(stream: Stream) -> io::Result<Self> {
        let host_flags = match &stream {
            Stream::Host(file) => rustix::fs::fcntl_getfl(file)?,
            Stream::Reader(_) => OFlags::RDONLY,
            Stream::Writer(_) => OFlags::WRONLY,
        };
        let mut rights = Rights::FILE | Rights::SOCKET;
        match host_flags & OFlags::RWMODE {
            OFlags::RDONLY => rights -= Rights::CHANGING,
            OFlags::WRONLY => rights -= Rights::FD_READ,
            _ => {}
        }
        let flags = if host_flags.contains(OFlags::APPEND) { Flags::APPEND } else { Flags::empty() };
        Self::new(stream, rights, Rights::SOCKET, flags)
    }

    pub fn rights(&self) -> Rights {
        Rights::from_bits_retain(self.rights.load(Relaxed))
    }

    pub fn inheriting(&self) -> Rights {
        Rights::from_bits_retain(self.inheriting.load(Relaxed))
    }

    /// The rights that make sense for this kind of file. `isatty` looks for a character device that cannot
    /// seek; yet a seek on one, or on a pipe, has to get as far as the host's `ESPIPE`.
    pub fn reported_rights(&self) -> Rights {
        let is_stream = match (&self.stream, self.file_type) {
            (Stream::Host(file), FileType::CharacterDevice) => file.is_terminal(),
            (_, file_type) => file_type == FileType::Unknown || file_type.is_socket(),
        };
        if is_stream { self.rights() & Rights::SOCKET } else { self.rights() }
    }

    pub fn narrow_rights(&self, rights: Rights, inheriting: Rights) -> Result {
        ensure(self.rights().contains(rights) && self.inheriting().contains(inheriting), Errno::NotCapable)?;
        self.rights.fetch_and(rights.bits(), Relaxed);
        self.inheriting.fetch_and(inheriting.bits(), Relaxed);
        Ok(())
    }

    /// Checks for `needed`. Where POSIX has an error for the case, as for a write to a file that is open for
    /// reading, that is the one that guests expect.
    pub fn require(&self, needed: Rights) -> Result {
        let missing = needed - self.rights();
        let misused = match self.file_type {
            FileType::Directory => Rights::CONTENTS,
            _ => Rights::FD_READ | Rights::WRITING,
        };
        ensure(missing.is_empty(), if missing.intersects(misused) { Errno::BadF } else { Errno::NotCapable })
    }

    pub fn flags(&self) -> Flags {
        Flags::from_bits_retain(self.flags.load(Relaxed))
    }

    pub fn set_flags(&self, flags: Flags) -> Result {
        let changed = flags ^ self.flags();
        ensure((Flags::APPEND | Flags::NONBLOCK).contains(changed), Errno::NotSup)?;
        if let (true, Stream::Host(file)) = (changed.contains(Flags::APPEND), &self.stream) {
            let mut host_flags = rustix::fs::fcntl_getfl(file)?;
            host_flags.set(OFlags::APPEND, flags.contains(Flags::APPEND));
            rustix::fs::fcntl_setfl(file, host_flags)?;
        }
        self.flags.store(flags.bits(), Relaxed);
        Ok(())
    }

    /// Whether the guest wants `AGAIN` in place of a wait. Files on disk never make it wait.
    pub fn must_not_wait(&self) -> bool {
        self.flags().contains(Flags::NONBLOCK) && self.file_type != FileType::RegularFile
    }

    /// The host's file, or `otherwise` for an embedder's stream.
    pub fn file(&self, otherwise: Errno) -> Result<&File> {
        match &self.stream {
            Stream::Host(file) => Ok(file),
            Stream::Reader(_) | Stream::Writer(_) => Err(otherwise.into()),
        }
    }

    pub fn directory(&self, needed: Rights) -> Result<&File> {
        ensure(self.file_type == FileType::Directory, Errno::NotDir)?;
        self.require(needed)?;
        self.file(Errno::NotDir)
    }

    pub fn socket(&self, needed: Rights) -> Result<&File> {
        ensure(self.file_type.is_socket(), Errno::NotSock)?;
        self.require(needed)?;
        self.file(Errno::NotSock)
    }
}
