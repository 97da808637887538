//! The guest's files. Its root holds only the granted directories, and every path is opened beneath one of them by
//! `cap-primitives`, so that neither `..` nor a symbolic link leads out.

use super::prelude::*;
use super::table::Table;
use cap_primitives::fs::{
    self as beneath, DirOptions, FollowSymlinks, MetadataExt, OpenOptions, OpenOptionsExt, Permissions,
    PermissionsExt,
};
use cap_primitives::time::SystemTime;
use rustix::fs::{FlockOperation, OFlags, flock};
use rustix::io::Errno;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

const READ: u32 = 1;
const WRITE: u32 = 2;
const APPEND: u32 = 4;
const TRUNCATE: u32 = 8;
const CREATE: u32 = 16;
const CREATE_NEW: u32 = 32;

/// The bits of a mode that a guest may see and set, which leave out those that would lend its owner's rights.
const PERMISSIONS: u32 = 0o777;

/// The most files that a guest may hold open.
const MAX_OPEN: usize = 512;
/// The most bytes that are copied for one system call.
const CHUNK: i32 = 1 << 20;

natives! {
    "Lseaglass/HostFiles;" {
        fn open(thread, path: Ref, flags: u32) -> i32 {
            let file = at_path(thread, path, flags & !READ != 0, |place| place.open(flags))?;
            let files = thread.machine().extension::<OpenFiles>();
            Ok(code(file.and_then(|file| Ok(files.insert(file).ok_or(Errno::MFILE)?.into()))) as i32)
        }

        /// Reads straight into the heap, so it may not let a collection start; but no file is opened to block.
        fn read(thread, file: u32, bytes: Ref, offset: i32, length: i32) -> i32 {
            let file = open_file(thread, file);
            let bytes = thread.range_mut(bytes, offset, length.min(CHUNK))?;
            Ok(code(file.and_then(|file| Ok((&*file).read(bytes)? as u64))) as i32)
        }

        fn write(thread, file: u32, bytes: Ref, offset: i32, length: i32) -> i32 {
            let bytes: Vec<u8> = thread.range(bytes, offset, length.min(CHUNK))?.to_vec();
            Ok(code(with_file(thread, file, |mut file| file.write_all(&bytes).map(|()| bytes.len() as u64))) as i32)
        }

        fn seek(thread, file: u32, offset: i64, origin: u32) -> i64 {
            let target = match origin {
                0 => SeekFrom::Start(offset as u64),
                1 => SeekFrom::Current(offset),
                _ => SeekFrom::End(offset),
            };
            Ok(code(with_file(thread, file, |mut file| file.seek(target))))
        }

        fn resize(thread, file: u32, size: u64) -> i32 {
            Ok(status_code(with_file(thread, file, |file| file.set_len(size))))
        }

        fn sync(thread, file: u32) -> i32 {
            Ok(status_code(with_file(thread, file, File::sync_all)))
        }

        /// Locks the whole file against other processes, or unlocks it, without waiting.
        fn lock(thread, file: u32, mode: u32) -> i32 {
            let operation = match mode {
                0 => FlockOperation::Unlock,
                1 => FlockOperation::NonBlockingLockShared,
                _ => FlockOperation::NonBlockingLockExclusive,
            };
            Ok(status_code(with_file(thread, file, |file| Ok(flock(file, operation)?))))
        }

        fn close(thread, file: u32) {
            thread.machine().extension::<OpenFiles>().remove(file);
            Ok(())
        }

        fn status(thread, path: Ref, follow_link: bool) -> Ref {
            match at_path(thread, path, false, |place| place.status(follow_link))? {
                Ok(status) => thread.new_array(&status),
                Err(_) => Ok(Ref::NULL),
            }
        }

        fn list(thread, path: Ref) -> Ref {
            match at_path(thread, path, false, Place::list)? {
                Ok(names) => thread.new_strings(&names),
                Err(_) => Ok(Ref::NULL),
            }
        }

        fn make_directory(thread, path: Ref) -> i32 {
            let make = |place: &Place| beneath::create_dir(&place.root, &place.path, &DirOptions::new());
            Ok(status_code(at_path(thread, path, true, make)?))
        }

        fn remove(thread, path: Ref) -> i32 {
            Ok(status_code(at_path(thread, path, true, Place::remove)?))
        }

        fn rename(thread, from: Ref, to: Ref) -> i32 {
            let to = Place::find(thread, &thread.string(to)?, true);
            let rename = |from: &Place| to.and_then(|to| beneath::rename(&from.root, &from.path, &to.root, &to.path));
            Ok(status_code(at_path(thread, from, true, rename)?))
        }

        fn set_modified(thread, path: Ref, millis: u64) -> i32 {
            let time = UNIX_EPOCH + Duration::from_millis(millis);
            let set = |place: &Place| {
                beneath::set_times(&place.root, &place.path, None, Some(SystemTime::from_std(time).into()))
            };
            Ok(status_code(at_path(thread, path, true, set)?))
        }

        fn set_mode(thread, path: Ref, mode: u32) -> i32 {
            let mode = Permissions::from_mode(mode & PERMISSIONS);
            let set = |place: &Place| beneath::set_permissions(&place.root, &place.path, mode);
            Ok(status_code(at_path(thread, path, true, set)?))
        }

        fn read_link(thread, path: Ref) -> Ref {
            match at_path(thread, path, false, |place| beneath::read_link(&place.root, &place.path))? {
                Ok(target) => thread.new_string(&target.to_string_lossy()),
                Err(_) => Ok(Ref::NULL),
            }
        }

        fn describe(thread, error: i32) -> Ref {
            let text = io::Error::from_raw_os_error(error.wrapping_neg()).to_string();
            thread.new_string(text.split(" (os error").next().unwrap_or_default())
        }
    }
}

type OpenFiles = Table<File, MAX_OPEN>;

fn open_file(thread: &Thread, number: u32) -> io::Result<Arc<File>> {
    Ok(thread.machine().extension::<OpenFiles>().get(number).ok_or(Errno::BADF)?)
}

/// A path beneath a granted directory.
struct Place {
    root: File,
    path: PathBuf,
    writable: bool,
}

impl Place {
    /// Chooses the innermost grant that holds the path.
    fn find(thread: &Thread, path: &str, to_change: bool) -> io::Result<Self> {
        let path = names(path);
        let grants = thread.machine().config.directories.iter();
        let matches = grants.filter_map(|grant| Some((grant, path.strip_prefix(&names(&grant.guest)[..])?)));
        let (grant, rest) = matches.min_by_key(|(_, rest)| rest.len()).ok_or(Errno::NOENT)?;
        if to_change && !grant.writable {
            return Err(Errno::ACCESS.into());
        }
        let path = if rest.is_empty() { ".".into() } else { rest.iter().collect() };
        Ok(Self { root: File::open(&grant.host)?, path, writable: grant.writable })
    }

    fn open(&self, flags: u32) -> io::Result<File> {
        let has = |flag| flags & flag != 0;
        let mut options = OpenOptions::new();
        options.read(has(READ)).write(has(WRITE)).append(has(APPEND)).truncate(has(TRUNCATE));
        // A pipe would otherwise hold the thread beyond any time limit.
        options.create(has(CREATE)).create_new(has(CREATE_NEW)).custom_flags(OFlags::NONBLOCK.bits() as i32);
        let file = beneath::open(&self.root, &self.path, &options)?;
        if file.metadata()?.is_dir() { Err(Errno::ISDIR.into()) } else { Ok(file) }
    }

    fn status(&self, follow_link: bool) -> io::Result<[i64; 7]> {
        let metadata = beneath::stat(&self.root, &self.path, FollowSymlinks::follow(follow_link))?;
        let kinds = [metadata.is_file(), metadata.is_dir(), metadata.is_symlink()];
        Ok([
            kinds.iter().position(|&is| is).map_or(0, |kind| kind as i64 + 1),
            metadata.len() as i64,
            metadata.mtime().saturating_mul(1000).saturating_add(metadata.mtime_nsec() / 1_000_000),
            (self.writable && !metadata.permissions().readonly()).into(),
            (metadata.mode() & PERMISSIONS).into(),
            metadata.dev() as i64,
            metadata.ino() as i64,
        ])
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let entries = beneath::read_dir(&self.root, &self.path)?;
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        names.sort_unstable();
        Ok(names)
    }

    fn remove(&self) -> io::Result<()> {
        let is_directory = beneath::stat(&self.root, &self.path, FollowSymlinks::No)?.is_dir();
        (if is_directory { beneath::remove_dir } else { beneath::remove_file })(&self.root, &self.path)
    }
}

/// The names along a guest's path from its root, which is also its working directory.
fn names(path: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names
}

fn at_path<T>(
    thread: &mut Thread,
    path: Ref,
    to_change: bool,
    operation: impl FnOnce(&Place) -> io::Result<T>,
) -> Outcome<io::Result<T>> {
    let place = Place::find(thread, &thread.string(path)?, to_change);
    Ok(thread.blocking(|| operation(&place?)))
}

fn with_file<T>(
    thread: &mut Thread,
    number: u32,
    operation: impl FnOnce(&File) -> io::Result<T>,
) -> io::Result<T> {
    let file = open_file(thread, number)?;
    thread.blocking(|| operation(&file))
}

/// A count, or an error number negated. The refusal of a path that leads out has no number of its own.
fn code(result: io::Result<u64>) -> i64 {
    let number = |error: io::Error| error.raw_os_error().unwrap_or(Errno::ACCESS.raw_os_error());
    result.map_or_else(|error| -i64::from(number(error)), |count| count as i64)
}

fn status_code(result: io::Result<()>) -> i32 {
    code(result.map(|()| 0)) as i32
}
