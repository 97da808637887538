//! What a guest is given: arguments, environment, streams, folders and sockets.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use seaglass_wasi::{Access, Builder, Stream, Wasi};

/// The state of one guest process. Clones share it, as the threads of a process do.
#[derive(Clone)]
pub struct WasiCtx(pub(super) Arc<Wasi>);

impl WasiCtx {
    /// The same as [`WasiCtxBuilder::new`].
    pub fn builder() -> WasiCtxBuilder {
        WasiCtxBuilder::new()
    }
}

/// What a guest may do beneath a preopened directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FsPerms {
    /// List and read.
    ReadOnly,
    /// Also write, create, link, rename and remove.
    ReadWrite,
}

/// Sets up a [`WasiCtx`].
#[derive(Default)]
pub struct WasiCtxBuilder(Builder);

impl WasiCtxBuilder {
    /// Starts with no arguments, variables or folders, with empty input, and with output that is dropped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an argument. By custom the first is the program's name.
    pub fn arg(&mut self, arg: impl AsRef<OsStr>) -> &mut Self {
        self.0.argument(arg.as_ref().as_bytes());
        self
    }

    /// Adds several arguments.
    pub fn args(&mut self, args: &[impl AsRef<OsStr>]) -> &mut Self {
        args.iter().fold(self, |builder, arg| builder.arg(arg))
    }

    /// Adds the arguments of this process.
    pub fn inherit_args(&mut self) -> &mut Self {
        std::env::args_os().fold(self, |builder, arg| builder.arg(arg))
    }

    /// Sets an environment variable, in place of an earlier one of that name.
    pub fn env(&mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> &mut Self {
        self.0.variable(name.as_ref().as_bytes(), value.as_ref().as_bytes());
        self
    }

    /// Sets several environment variables.
    pub fn envs(&mut self, variables: &[(impl AsRef<OsStr>, impl AsRef<OsStr>)]) -> &mut Self {
        variables.iter().fold(self, |builder, (name, value)| builder.env(name, value))
    }

    /// Sets the environment variables of this process.
    pub fn inherit_env(&mut self) -> &mut Self {
        std::env::vars_os().fold(self, |builder, (name, value)| builder.env(name, value))
    }

    /// Takes standard input from `reader`, such as a [`std::io::Cursor`].
    ///
    /// A timeout cannot stop a reader that blocks, unless the reader passes on `ErrorKind::Interrupted`.
    pub fn stdin(&mut self, reader: impl Read + Send + 'static) -> &mut Self {
        self.stream(0, Stream::reader(reader))
    }

    /// Sends standard output to `writer`, such as a [`MemoryOutputPipe`](super::MemoryOutputPipe).
    pub fn stdout(&mut self, writer: impl Write + Send + 'static) -> &mut Self {
        self.stream(1, Stream::writer(writer))
    }

    /// Sends standard error to `writer`.
    pub fn stderr(&mut self, writer: impl Write + Send + 'static) -> &mut Self {
        self.stream(2, Stream::writer(writer))
    }

    /// Lets the guest read this process's standard input.
    pub fn inherit_stdin(&mut self) -> &mut Self {
        self.stream(0, Stream::inherited(0))
    }

    /// Lets the guest write to this process's standard output.
    pub fn inherit_stdout(&mut self) -> &mut Self {
        self.stream(1, Stream::inherited(1))
    }

    /// Lets the guest write to this process's standard error.
    pub fn inherit_stderr(&mut self) -> &mut Self {
        self.stream(2, Stream::inherited(2))
    }

    /// Gives the guest all three standard streams of this process.
    pub fn inherit_stdio(&mut self) -> &mut Self {
        self.inherit_stdin().inherit_stdout().inherit_stderr()
    }

    fn stream(&mut self, number: usize, stream: Stream) -> &mut Self {
        self.0.standard_stream(number, stream);
        self
    }

    /// Lets the guest reach what is beneath `host_path`, which it knows as `guest_path`.
    ///
    /// Fails if `host_path` cannot be opened as a directory.
    pub fn preopened_dir(
        &mut self,
        host_path: impl AsRef<Path>,
        guest_path: impl AsRef<str>,
        perms: FsPerms,
    ) -> Result<&mut Self> {
        let access = match perms {
            FsPerms::ReadOnly => Access::ReadOnly,
            FsPerms::ReadWrite => Access::ReadWrite,
        };
        let host_path = host_path.as_ref();
        let opened = self.0.directory(host_path, guest_path.as_ref(), access);
        opened.with_context(|| format!("cannot open the directory {}", host_path.display()))?;
        Ok(self)
    }

    /// Hands the guest a socket, listening or connected. Sockets are numbered after all directories.
    ///
    /// Fails if the descriptor is not a socket.
    pub fn preopened_socket(&mut self, socket: impl Into<OwnedFd>) -> Result<&mut Self> {
        self.0.socket(socket.into()).context("cannot hand a socket to the guest")?;
        Ok(self)
    }

    /// Makes the context, and leaves this builder as new.
    pub fn build(&mut self) -> WasiCtx {
        WasiCtx(Arc::new(std::mem::take(&mut self.0).build()))
    }
}
