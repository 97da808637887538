//! The state of one guest process, and how an embedder sets it up.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::sync::Arc;

use rustix::fs::{Mode, OFlags};

use crate::descriptor::{Descriptor, Flags, Stream};
use crate::rights::Rights;
use crate::table::Table;

/// The arguments, environment and descriptors that all threads of a guest share.
pub struct Wasi {
    pub(crate) arguments: Vec<Vec<u8>>,
    pub(crate) environment: Vec<Vec<u8>>,
    pub(crate) table: Table,
}

/// What a guest may do beneath a preopened directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    ReadWrite,
}

/// Sets up a [`Wasi`]. By default input is empty, output is dropped, and no file can be reached.
#[derive(Default)]
pub struct Builder {
    arguments: Vec<Vec<u8>>,
    environment: Vec<Vec<u8>>,
    standard: [Option<Stream>; 3],
    directories: Vec<Descriptor>,
    sockets: Vec<Descriptor>,
}

impl Builder {
    pub fn argument(&mut self, argument: &[u8]) {
        self.arguments.push(argument.to_vec());
    }

    /// Sets a variable, in place of an earlier one of that name.
    pub fn variable(&mut self, name: &[u8], value: &[u8]) {
        let prefix = [name, b"="].concat();
        self.environment.retain(|entry| !entry.starts_with(&prefix));
        self.environment.push([&prefix, value].concat());
    }

    /// Sets descriptor 0, 1 or 2.
    pub fn standard_stream(&mut self, number: usize, stream: Stream) {
        self.standard[number] = Some(stream);
    }

    /// Opens the directory `host`, which the guest knows as `guest`. Directories are numbered from 3.
    pub fn directory(&mut self, host: &Path, guest: &str, access: Access) -> io::Result<()> {
        let fd = rustix::fs::open(host, OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
        let rights = match access {
            Access::ReadOnly => Rights::all() - Rights::CHANGING,
            Access::ReadWrite => Rights::all(),
        };
        let mut descriptor =
            Descriptor::new(Stream::Host(Arc::new(fd.into())), rights, rights, Flags::empty())?;
        descriptor.preopened_as = Some(guest.to_owned());
        self.directories.push(descriptor);
        Ok(())
    }

    /// Hands a socket to the guest. Sockets are numbered after all directories, because a guest's search for
    /// directories ends at the first descriptor that is not one.
    pub fn socket(&mut self, socket: OwnedFd) -> io::Result<()> {
        let descriptor = Descriptor::handed(Stream::Host(Arc::new(File::from(socket))))?;
        if !descriptor.file_type.is_socket() {
            return Err(rustix::io::Errno::NOTSOCK.into());
        }
        self.sockets.push(descriptor);
        Ok(())
    }

    pub fn build(self) -> Wasi {
        let table = Table::default();
        for (number, stream) in self.standard.into_iter().enumerate() {
            // A stream that the host has closed is as good as none.
            let given = stream.and_then(|stream| Descriptor::handed(stream).ok());
            table.insert(given.unwrap_or_else(|| {
                let null = if number == 0 { Stream::reader(io::empty()) } else { Stream::writer(io::sink()) };
                Descriptor::handed(null).expect("only the host's files can fail to be described")
            }));
        }
        for descriptor in self.directories.into_iter().chain(self.sockets) {
            table.insert(descriptor);
        }
        Wasi { arguments: self.arguments, environment: self.environment, table }
    }
}
