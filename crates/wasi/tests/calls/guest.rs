//! A stand-in for a guest: a memory, a temporary folder, and calls that take and give Rust values.

use std::fs::{self, File};
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, Ordering::Relaxed};

use seaglass_wasi::{Access, Builder, Context, Errno, Error, GuestMemory, Rights, Stream, Wasi};
use tempfile::TempDir;

pub type Result<T = ()> = std::result::Result<T, Error>;

/// The descriptor of the preopened folder.
pub const ROOT: u32 = 3;
pub const MEMORY_SIZE: u32 = 2 << 20;

pub const FOLLOW: u32 = 1;
pub const CREATE: u32 = 1;
pub const DIRECTORY: u32 = 2;
pub const EXCLUSIVE: u32 = 4;
pub const TRUNCATE: u32 = 8;
pub const APPEND: u32 = 1;
pub const NONBLOCK: u32 = 4;
pub const READ: Rights = Rights::FD_READ;
pub const WRITE: Rights = Rights::FD_WRITE;
pub const BOTH: Rights = READ.union(WRITE);

pub fn fails<T>(errno: Errno) -> Result<T> {
    Err(errno.into())
}

pub fn host_stream(fd: impl Into<OwnedFd>) -> Stream {
    Stream::Host(Arc::new(File::from(fd.into())))
}

#[derive(Debug, PartialEq)]
pub struct Status {
    pub file_type: u8,
    pub flags: u32,
    pub rights: Rights,
    pub inheriting: Rights,
}

#[derive(Debug, PartialEq)]
pub struct Attributes {
    pub inode: u64,
    pub file_type: u64,
    pub links: u64,
    pub size: u64,
    pub accessed: u64,
    pub modified: u64,
}

pub struct Guest {
    wasi: Wasi,
    memory: Vec<AtomicU8>,
    next_free: AtomicU32,
    interrupted: Box<dyn Fn() -> bool + Send + Sync>,
    pub interrupt: Arc<AtomicBool>,
    /// Holds the preopened folder `root`, which holds `file`, with "contents" in it, and the empty `folder`.
    scratch: TempDir,
}

impl Guest {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(set_up: impl FnOnce(&mut Builder)) -> Self {
        Self::with_access(Access::ReadWrite, set_up)
    }

    pub fn with_access(access: Access, set_up: impl FnOnce(&mut Builder)) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().join("root");
        fs::create_dir_all(root.join("folder")).unwrap();
        fs::write(root.join("file"), "contents").unwrap();
        let mut builder = Builder::default();
        set_up(&mut builder);
        builder.directory(&root, "/guest", access).unwrap();
        let interrupt = Arc::new(AtomicBool::new(false));
        Self {
            wasi: builder.build(),
            memory: (0..MEMORY_SIZE).map(|_| AtomicU8::new(0xaa)).collect(),
            next_free: AtomicU32::new(0),
            interrupt: interrupt.clone(),
            interrupted: Box::new(move || interrupt.load(Relaxed)),
            scratch,
        }
    }

    pub fn call(&self) -> Context<'_> {
        Context { wasi: &self.wasi, memory: GuestMemory::new(&self.memory), interrupted: &*self.interrupted }
    }

    /// The host's name for `path` in the preopened folder.
    pub fn host(&self, path: &str) -> PathBuf {
        self.scratch.path().join("root").join(path)
    }

    pub fn host_symlink(&self, target: impl AsRef<std::path::Path>, path: &str) {
        std::os::unix::fs::symlink(target, self.host(path)).unwrap();
    }

    pub fn reserve(&self, length: usize) -> u32 {
        self.next_free.fetch_add(length.next_multiple_of(8) as u32, Relaxed)
    }

    pub fn put(&self, bytes: impl AsRef<[u8]>) -> (u32, u32) {
        let bytes = bytes.as_ref();
        let address = self.reserve(bytes.len());
        self.memory[address as usize..].iter().zip(bytes).for_each(|(to, &from)| to.store(from, Relaxed));
        (address, bytes.len() as u32)
    }

    pub fn get(&self, address: u32, length: u32) -> Vec<u8> {
        self.memory[address as usize..][..length as usize].iter().map(|byte| byte.load(Relaxed)).collect()
    }

    pub fn text(&self, address: u32, length: u32) -> String {
        String::from_utf8(self.get(address, length)).unwrap()
    }

    pub fn u32(&self, address: u32) -> u32 {
        u32::from_le_bytes(self.get(address, 4).try_into().unwrap())
    }

    pub fn words<const N: usize>(&self, address: u32) -> [u64; N] {
        std::array::from_fn(|i| u64::from_le_bytes(self.get(address + 8 * i as u32, 8).try_into().unwrap()))
    }

    /// Makes a call that writes a 32-bit result at the address that it is given.
    pub fn returning(&self, call: impl FnOnce(Context, u32) -> Result) -> Result<u32> {
        let result = self.reserve(4);
        call(self.call(), result).map(|()| self.u32(result))
    }

    pub fn returning_words<const N: usize>(
        &self,
        call: impl FnOnce(Context, u32) -> Result,
    ) -> Result<[u64; N]> {
        let result = self.reserve(8 * N);
        call(self.call(), result).map(|()| self.words(result))
    }

    pub fn vectors(&self, parts: &[(u32, u32)]) -> u32 {
        let fields = parts.iter().flat_map(|&(address, length)| [address, length]);
        self.put(fields.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).0
    }

    /// Makes a call that reads through two vectors, and returns what it read.
    pub fn reading(&self, length: u32, call: impl FnOnce(Context, u32, u32) -> Result) -> Result<String> {
        let (buffer, half) = (self.reserve(length as usize), length / 2);
        let vectors = self.vectors(&[(buffer, half), (buffer + half, length - half)]);
        self.returning(|context, result| call(context, vectors, result)).map(|count| self.text(buffer, count))
    }

    pub fn read(&self, fd: u32, length: u32) -> Result<String> {
        self.reading(length, |call, vectors, result| call.fd_read(fd, vectors, 2, result))
    }

    pub fn write(&self, fd: u32, bytes: impl AsRef<[u8]>) -> Result<u32> {
        let vectors = self.vectors(&[self.put(bytes)]);
        self.returning(|call, result| call.fd_write(fd, vectors, 1, result))
    }

    pub fn seek(&self, fd: u32, offset: i64, whence: u32) -> Result<u64> {
        self.returning_words(|call, result| call.fd_seek(fd, offset, whence, result))
            .map(|[position]| position)
    }

    pub fn status(&self, fd: u32) -> Result<Status> {
        let [first, rights, inheriting] =
            self.returning_words(|call, result| call.fd_fdstat_get(fd, result))?;
        let [rights, inheriting] = [rights, inheriting].map(Rights::from_bits_retain);
        Ok(Status { file_type: first as u8, flags: (first >> 16) as u32, rights, inheriting })
    }

    fn attributes(&self, call: impl FnOnce(Context, u32) -> Result) -> Result<Attributes> {
        let [_, inode, file_type, links, size, accessed, modified, _] = self.returning_words(call)?;
        Ok(Attributes { inode, file_type, links, size, accessed, modified })
    }

    pub fn fstat(&self, fd: u32) -> Result<Attributes> {
        self.attributes(|call, result| call.fd_filestat_get(fd, result))
    }

    pub fn stat(&self, lookup: u32, path: &str) -> Result<Attributes> {
        let (path, length) = self.put(path);
        self.attributes(|call, result| call.path_filestat_get(ROOT, lookup, path, length, result))
    }

    pub fn set_times(&self, lookup: u32, path: &str, time: u64, which: u32) -> Result {
        let (path, length) = self.put(path);
        self.call().path_filestat_set_times(ROOT, lookup, path, length, time, time, which)
    }

    pub fn open_at(
        &self,
        fd: u32,
        lookup: u32,
        path: impl AsRef<[u8]>,
        how: u32,
        rights: Rights,
        flags: u32,
    ) -> Result<u32> {
        let (path, length) = self.put(path);
        self.returning(|call, result| {
            call.path_open(fd, lookup, path, length, how, rights.bits(), 0, flags, result)
        })
    }

    pub fn open(&self, path: impl AsRef<[u8]>, how: u32, rights: Rights) -> Result<u32> {
        self.open_at(ROOT, FOLLOW, path, how, rights, 0)
    }

    pub fn mkdir(&self, path: &str) -> Result {
        let (path, length) = self.put(path);
        self.call().path_create_directory(ROOT, path, length)
    }

    pub fn rmdir(&self, path: &str) -> Result {
        let (path, length) = self.put(path);
        self.call().path_remove_directory(ROOT, path, length)
    }

    pub fn unlink(&self, path: &str) -> Result {
        let (path, length) = self.put(path);
        self.call().path_unlink_file(ROOT, path, length)
    }

    pub fn rename(&self, old: &str, new: &str) -> Result {
        let ((old, old_length), (new, new_length)) = (self.put(old), self.put(new));
        self.call().path_rename(ROOT, old, old_length, ROOT, new, new_length)
    }

    pub fn link(&self, lookup: u32, old: &str, new: &str) -> Result {
        let ((old, old_length), (new, new_length)) = (self.put(old), self.put(new));
        self.call().path_link(ROOT, lookup, old, old_length, ROOT, new, new_length)
    }

    pub fn symlink(&self, target: &str, path: &str) -> Result {
        let ((target, target_length), (path, length)) = (self.put(target), self.put(path));
        self.call().path_symlink(target, target_length, ROOT, path, length)
    }

    pub fn readlink(&self, path: &str, capacity: u32) -> Result<String> {
        let ((path, length), buffer) = (self.put(path), self.reserve(capacity as usize));
        let used =
            self.returning(|call, result| call.path_readlink(ROOT, path, length, buffer, capacity, result))?;
        Ok(self.text(buffer, used))
    }
}
