//! The disk cache of compiled code.
//!
//! An entry is a file named by a hash of everything that its code depends on, and ends with a checksum.
//! Files are only ever renamed into place and unlinked, so processes need no lock. Every failure is a miss.

use crate::{Options, file};
use sha2::{Digest, Sha256};
use std::fs::{self, DirBuilder, File};
use std::io::{self, Read};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const EXTENSION: &str = "code";
/// A file that is unfinished after this long was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);
/// Each entry counts as at least this large, which bounds their number.
const LEAST_CHARGE: u64 = 64 * 1024;

/// A folder of entries, of which the least recently used go when they take too much room.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    limit: u64,
}

/// The place in a cache for one program's code.
#[derive(Clone, Debug)]
pub struct CacheEntry {
    cache: Cache,
    path: PathBuf,
}

impl Cache {
    pub const DEFAULT_LIMIT: u64 = 512 << 20;

    /// A cache of at most `limit` bytes. The folder is made when the first entry is written.
    pub fn new(folder: impl Into<PathBuf>, limit: u64) -> Self {
        Self { folder: folder.into(), limit }
    }

    /// The folder `seaglass` in the user's cache folder, if there is one.
    pub fn user() -> Option<Self> {
        let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let caches = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")))?;
        Some(Self::new(caches.join("seaglass"), Self::DEFAULT_LIMIT))
    }

    /// The entry for the code that this build of the compiler makes with `options`. The `inputs` are the
    /// bytecode, and whatever else the front end's translation depends on.
    pub fn entry(&self, inputs: &[&[u8]], options: &Options) -> CacheEntry {
        let settings = format!("{:?} {:?} {:?}", build_identity(), options.target, options.strategy);
        let mut hash = Sha256::new();
        for input in inputs.iter().copied().chain([settings.as_bytes()]) {
            hash.update(input.len().to_le_bytes());
            hash.update(input);
        }
        CacheEntry {
            cache: self.clone(),
            path: self.folder.join(format!("{:x}.{EXTENSION}", hash.finalize())),
        }
    }

    /// Removes abandoned files, and the oldest entries until the rest fit.
    fn trim(&self) -> io::Result<()> {
        let mut entries = Vec::new();
        for item in fs::read_dir(&self.folder)?.flatten() {
            let (path, Ok(metadata)) = (item.path(), item.metadata()) else { continue };
            let modified = metadata.modified()?;
            if path.extension().is_some_and(|extension| extension == EXTENSION) {
                entries.push((modified, metadata.len().max(LEAST_CHARGE), path));
            } else if item.file_name().to_string_lossy().starts_with(file::UNFINISHED_PREFIX)
                && modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
            {
                let _ = fs::remove_file(path);
            }
        }
        entries.sort_unstable();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > self.limit {
                // Another process may be trimming too.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

impl CacheEntry {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The contents, if they are whole and nobody but this user could have written them.
    pub(crate) fn read(&self) -> Option<Vec<u8>> {
        fs::metadata(&self.path).ok().filter(fs::Metadata::is_file)?;
        let mut file = File::open(&self.path).ok()?;
        let metadata = file.metadata().ok()?;
        // SAFETY: the call has no arguments, and cannot fail.
        let is_private = metadata.uid() == unsafe { libc::geteuid() } && metadata.mode() & 0o022 == 0;
        if !is_private || metadata.len() > self.cache.limit {
            return None;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let (contents, checksum) = bytes.split_last_chunk()?;
        if self.checksum(&[contents]) != *checksum {
            return None;
        }
        bytes.truncate(contents.len());
        // The time of the last change serves as that of the last use.
        let _ = file.set_modified(SystemTime::now());
        Some(bytes)
    }

    /// Stores the concatenation of `parts`, if that is possible.
    pub(crate) fn write(&self, parts: &[&[u8]]) {
        if parts.iter().map(|part| part.len() as u64).sum::<u64>() < self.cache.limit {
            let _ = DirBuilder::new().recursive(true).mode(0o700).create(&self.cache.folder);
            // An entry that is not a plain file must not be written through.
            if fs::symlink_metadata(&self.path).is_ok_and(|existing| !existing.is_file()) {
                return;
            }
            let _ = file::replace(&self.path, &[parts, &[&self.checksum(parts)]].concat(), 0o600);
            let _ = self.cache.trim();
        }
    }

    /// It covers the name too, so that one entry cannot pass for another.
    fn checksum(&self, parts: &[&[u8]]) -> [u8; 4] {
        let mut sum = crc32fast::Hasher::new();
        sum.update(self.path.file_name().unwrap_or_default().as_encoded_bytes());
        parts.iter().for_each(|part| sum.update(part));
        sum.finalize().to_le_bytes()
    }
}

/// What tells this build of the compiler from every other: its version, and the files it was loaded from.
fn build_identity() -> impl std::fmt::Debug {
    let identify = |path: &Path| {
        fs::metadata(path).ok().map(|file| (file.ino(), file.len(), file.mtime(), file.mtime_nsec()))
    };
    // SAFETY: zeros are a valid `Dl_info`, and `dladdr` leaves null or a C string in it.
    let library = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(Cache::user as *const libc::c_void, &mut info);
        (!info.dli_fname.is_null()).then(|| std::ffi::CStr::from_ptr(info.dli_fname).to_string_lossy())
    };
    let library = library.filter(|name| name.contains(".so")).and_then(|name| identify(Path::new(&*name)));
    (env!("CARGO_PKG_VERSION"), identify(Path::new("/proc/self/exe")), library)
}
