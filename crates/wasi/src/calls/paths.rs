//! Calls that take a path.
//!
//! A guest's path goes to `cap-primitives` and never straight to the kernel. That crate resolves it beneath
//! the directory that the call names, and refuses `..`, roots and symbolic links that lead out.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use cap_fs_ext::OpenOptionsFollowExt;
use cap_primitives::fs::{self as beneath, DirOptions, FollowSymlinks, OpenOptions, OpenOptionsExt};

use super::Context;
use crate::descriptor::{Descriptor, FileType, Flags, Stream};
use crate::error::{Errno, Result, ensure, flags};
use crate::rights::Rights;

bitflags::bitflags! {
    /// WASI's `oflags`.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct OpenFlags: u32 {
        const CREATE = 1 << 0;
        const DIRECTORY = 1 << 1;
        const EXCLUSIVE = 1 << 2;
        const TRUNCATE = 1 << 3;
    }
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_bytes()
}

/// Decodes `lookupflags`. As in POSIX, a link with a slash after it is always followed.
pub(super) fn follow(lookup: u32, path: &Path) -> Result<FollowSymlinks> {
    ensure(lookup <= 1, Errno::Inval)?;
    let names_directory = bytes(path).ends_with(b"/") || bytes(path).ends_with(b"/.");
    Ok(FollowSymlinks::follow(lookup == 1 || names_directory))
}

/// The path to give to an operation that cannot itself follow a link in the last place.
pub(super) fn resolved<'a>(directory: &File, path: &'a Path, lookup: u32) -> Result<Cow<'a, Path>> {
    Ok(match follow(lookup, path)? {
        FollowSymlinks::Yes => beneath::canonicalize(directory, path)?.into(),
        FollowSymlinks::No => path.into(),
    })
}

fn host_flags(how: OpenFlags, fd_flags: Flags) -> i32 {
    let flags = [
        (how.contains(OpenFlags::CREATE), libc::O_CREAT),
        (how.contains(OpenFlags::CREATE | OpenFlags::EXCLUSIVE), libc::O_EXCL),
        (how.contains(OpenFlags::TRUNCATE), libc::O_TRUNC),
        // Without `openat2`, `O_DIRECTORY` would hide a link from the resolver. So the type is checked
        // afterwards, and meanwhile a named pipe must not make us wait.
        (how.contains(OpenFlags::DIRECTORY) || fd_flags.contains(Flags::NONBLOCK), libc::O_NONBLOCK),
        (fd_flags.contains(Flags::APPEND), libc::O_APPEND),
        (fd_flags.contains(Flags::DSYNC), libc::O_DSYNC),
        (fd_flags.intersects(Flags::SYNC | Flags::RSYNC), libc::O_SYNC),
    ];
    flags.iter().filter(|(wanted, _)| *wanted).fold(libc::O_NOCTTY, |all, (_, flag)| all | flag)
}

impl Context<'_> {
    /// Runs `operation` on the directory `fd`, which must have the rights `needed`, and the guest's path.
    pub(super) fn beneath<T>(
        &self,
        fd: u32,
        needed: Rights,
        path: u32,
        length: u32,
        operation: impl FnOnce(&File, &Path) -> Result<T>,
    ) -> Result<T> {
        operation(self.wasi.table.get(fd)?.directory(needed)?, &self.memory.path(path, length)?)
    }

    /// Of the rights that the guest asks for, only reading and writing count: they choose the access mode.
    /// The rest come from the directory, because programs that were tested on runtimes that ignore rights ask
    /// for too few. `fd_fdstat_set_rights` gives them up.
    #[expect(clippy::too_many_arguments, reason = "WASI sets the signature")]
    pub fn path_open(
        &self,
        fd: u32,
        lookup: u32,
        path: u32,
        length: u32,
        how: u32,
        rights: u64,
        _inheriting: u64,
        fd_flags: u32,
        result: u32,
    ) -> Result {
        let parent = self.wasi.table.get(fd)?;
        let (how, fd_flags): (OpenFlags, Flags) = (flags(how)?, flags(fd_flags)?);
        ensure(how == OpenFlags::DIRECTORY || !how.contains(OpenFlags::DIRECTORY), Errno::Inval)?;
        let mut needed = Rights::PATH_OPEN;
        needed.set(Rights::PATH_CREATE_FILE, how.contains(OpenFlags::CREATE));
        needed.set(Rights::PATH_FILESTAT_SET_SIZE, how.contains(OpenFlags::TRUNCATE));
        let directory = parent.directory(needed)?;

        let access = Rights::from_bits_truncate(rights) & (Rights::FD_READ | Rights::FD_WRITE);
        let inheriting = parent.inheriting();
        ensure(inheriting.contains(access), Errno::NotCapable)?;
        let (read, write) = (access != Rights::FD_WRITE, access.contains(Rights::FD_WRITE));
        let mut granted = inheriting;
        if !read {
            granted -= Rights::FD_READ;
        }
        if !write {
            granted -= Rights::WRITING;
        }

        let path = self.memory.path(path, length)?;
        let mut options = OpenOptions::new();
        options.read(read).write(write).custom_flags(host_flags(how, fd_flags));
        OpenOptionsFollowExt::follow(&mut options, follow(lookup, &path)?);
        let file = self.restarting(|| Ok(beneath::open(directory, &path, &options)?))?;
        let descriptor = Descriptor::new(Stream::Host(Arc::new(file)), granted, inheriting, fd_flags)?;
        ensure(how != OpenFlags::DIRECTORY || descriptor.file_type == FileType::Directory, Errno::NotDir)?;
        self.memory.write(result, &self.wasi.table.insert(descriptor).to_le_bytes())
    }

    pub fn path_create_directory(&self, fd: u32, path: u32, length: u32) -> Result {
        self.beneath(fd, Rights::PATH_CREATE_DIRECTORY, path, length, |directory, path| {
            Ok(beneath::create_dir(directory, path, &DirOptions::new())?)
        })
    }

    pub fn path_remove_directory(&self, fd: u32, path: u32, length: u32) -> Result {
        self.beneath(fd, Rights::PATH_REMOVE_DIRECTORY, path, length, |directory, path| {
            // The resolver would read `name/` as `name/.`, which cannot be removed.
            let mut path = bytes(path);
            while let [rest @ .., b'/'] = path
                && !rest.is_empty()
            {
                path = rest;
            }
            Ok(beneath::remove_dir(directory, OsStr::from_bytes(path).as_ref())?)
        })
    }

    pub fn path_unlink_file(&self, fd: u32, path: u32, length: u32) -> Result {
        self.beneath(fd, Rights::PATH_UNLINK_FILE, path, length, |directory, path| {
            Ok(beneath::remove_file(directory, path)?)
        })
    }

    pub fn path_rename(
        &self,
        old_fd: u32,
        old: u32,
        old_length: u32,
        new_fd: u32,
        new: u32,
        new_length: u32,
    ) -> Result {
        self.beneath(old_fd, Rights::PATH_RENAME_SOURCE, old, old_length, |old_directory, old| {
            self.beneath(new_fd, Rights::PATH_RENAME_TARGET, new, new_length, |new_directory, new| {
                // The resolver drops a slash at the end of the new name, which only a directory may have.
                if bytes(new).ends_with(b"/") {
                    ensure(beneath::stat(old_directory, old, FollowSymlinks::No)?.is_dir(), Errno::NotDir)?;
                }
                Ok(beneath::rename(old_directory, old, new_directory, new)?)
            })
        })
    }

    #[expect(clippy::too_many_arguments, reason = "WASI sets the signature")]
    pub fn path_link(
        &self,
        old_fd: u32,
        lookup: u32,
        old: u32,
        old_length: u32,
        new_fd: u32,
        new: u32,
        new_length: u32,
    ) -> Result {
        self.beneath(old_fd, Rights::PATH_LINK_SOURCE, old, old_length, |old_directory, old| {
            self.beneath(new_fd, Rights::PATH_LINK_TARGET, new, new_length, |new_directory, new| {
                Ok(beneath::hard_link(
                    old_directory,
                    &resolved(old_directory, old, lookup)?,
                    new_directory,
                    new,
                )?)
            })
        })
    }

    pub fn path_symlink(&self, target: u32, target_length: u32, fd: u32, path: u32, length: u32) -> Result {
        self.beneath(fd, Rights::PATH_SYMLINK, path, length, |directory, path| {
            Ok(beneath::symlink(&self.memory.path(target, target_length)?, directory, path)?)
        })
    }

    /// A target that is longer than the buffer is cut short, as by POSIX's `readlink`.
    pub fn path_readlink(
        &self,
        fd: u32,
        path: u32,
        length: u32,
        buffer: u32,
        capacity: u32,
        result: u32,
    ) -> Result {
        let target = self.beneath(fd, Rights::PATH_READLINK, path, length, |directory, path| {
            Ok(beneath::read_link(directory, path)?)
        })?;
        self.memory.write_size(result, self.memory.part(buffer, capacity)?.fill(bytes(&target)))
    }
}
