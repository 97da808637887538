//! The flags that give the guest something of the host's.

use std::env;
use std::ffi::{OsStr, OsString};
use std::net::TcpListener;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;

use anyhow::{Context, Result, ensure};
use seaglass::wasi::{FsPerms, WasiCtxBuilder};

#[derive(clap::Args)]
pub struct Grants {
    /// Let the guest use the folder HOST, under the name GUEST
    #[arg(long = "dir", value_name = "HOST[::GUEST]")]
    directories: Vec<OsString>,
    /// Set a variable for the guest; without a value, pass on the host's
    #[arg(long = "env", value_name = "K[=V]")]
    variables: Vec<OsString>,
    /// Also give: inherit-env, listenfd (the sockets in $LISTEN_FDS) or tcplisten=ADDRESS
    #[arg(short = 'S', long, value_name = "OPTION", value_delimiter = ',', value_parser = wasi_option)]
    wasi: Vec<WasiOption>,
}

#[derive(Clone, PartialEq)]
enum WasiOption {
    InheritEnvironment,
    InheritSockets,
    Listen(String),
}

fn wasi_option(text: &str) -> Result<WasiOption, &'static str> {
    match text.split_once('=').unwrap_or((text, "y")) {
        ("inherit-env", "y") => Ok(WasiOption::InheritEnvironment),
        ("listenfd", "y") => Ok(WasiOption::InheritSockets),
        ("tcplisten", address) => Ok(WasiOption::Listen(address.into())),
        _ => Err("expected inherit-env, listenfd or tcplisten=ADDRESS"),
    }
}

fn split<'a>(text: &'a OsStr, separator: &str) -> Option<(&'a OsStr, &'a OsStr)> {
    let bytes = text.as_bytes();
    let at = bytes.windows(separator.len()).position(|window| window == separator.as_bytes())?;
    Some((OsStr::from_bytes(&bytes[..at]), OsStr::from_bytes(&bytes[at + separator.len()..])))
}

impl Grants {
    /// Call this once, while the process has no file open.
    pub fn builder(&self) -> Result<WasiCtxBuilder> {
        let mut builder = WasiCtxBuilder::new();
        builder.inherit_stdio();
        if self.wasi.contains(&WasiOption::InheritSockets) {
            inherit_sockets(&mut builder)?;
        }
        for option in &self.wasi {
            if let WasiOption::Listen(address) = option {
                let listener =
                    TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
                builder.preopened_socket(listener)?;
            }
        }
        builder.envs(&self.variables());
        for (host, guest) in self.directories()? {
            builder.preopened_dir(host, guest, FsPerms::ReadWrite)?;
        }
        Ok(builder)
    }

    pub fn has_sockets(&self) -> bool {
        self.wasi.iter().any(|option| *option != WasiOption::InheritEnvironment)
    }

    /// A later one replaces an earlier one of its name.
    pub fn variables(&self) -> Vec<(OsString, OsString)> {
        let inherited = self.wasi.contains(&WasiOption::InheritEnvironment).then(env::vars_os);
        let given = self.variables.iter().filter_map(|variable| match split(variable, "=") {
            Some((name, value)) => Some((name.into(), value.into())),
            None => Some((variable.clone(), env::var_os(variable)?)),
        });
        inherited.into_iter().flatten().chain(given).collect()
    }

    /// Each folder of the host, and its name in the guest.
    pub fn directories(&self) -> Result<Vec<(&OsStr, &str)>> {
        let directories = self.directories.iter().map(|directory| {
            let (host, guest) = split(directory, "::").unwrap_or((directory, directory));
            Some((host, guest.to_str()?))
        });
        directories
            .collect::<Option<_>>()
            .context("a folder's name in the guest must be UTF-8: use --dir HOST::GUEST")
    }
}

/// Takes the sockets that the parent passed by systemd's protocol: `$LISTEN_FDS` of them, from descriptor 3.
fn inherit_sockets(builder: &mut WasiCtxBuilder) -> Result<()> {
    let count = env::var("LISTEN_FDS").ok().and_then(|count| count.parse::<u16>().ok());
    let count = count.context("-S listenfd needs the number of sockets in LISTEN_FDS")?;
    let is_ours = env::var("LISTEN_PID").ok().is_none_or(|id| id == std::process::id().to_string());
    ensure!(is_ours, "LISTEN_PID says that the sockets are for another process");
    for fd in 3..3 + RawFd::from(count) {
        // SAFETY: this only asks whether the descriptor is open.
        let is_open = unsafe { libc::fcntl(fd, libc::F_GETFD) } >= 0;
        ensure!(is_open, "LISTEN_FDS counts descriptor {fd}, which is closed");
        // SAFETY: it is open, and as the process has no file of its own open, nothing else owns it.
        let socket = unsafe { OwnedFd::from_raw_fd(fd) };
        builder.preopened_socket(socket).with_context(|| format!("descriptor {fd}"))?;
    }
    Ok(())
}
