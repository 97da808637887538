//! A directory's entries, read once and laid out as `fd_readdir` returns them.
//!
//! A cookie is an entry's index. So a call costs only the bytes that it returns, `telldir` fits in a 32-bit
//! `long`, and a guest that deletes entries as it goes misses none.

use std::fs::File;

use rustix::fs::{AtFlags, Dir, FileType as HostType, Mode, OFlags};

use crate::descriptor::FileType;
use crate::error::Result;

#[derive(Default)]
pub(crate) struct Listing {
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Listing {
    pub fn read(directory: &File) -> Result<Self> {
        let mut listing = Self::default();
        // No path leads from a descriptor to its parent, so `..` is listed as it is in a root.
        let inode = rustix::fs::fstat(directory)?.st_ino;
        listing.push(b".", inode, FileType::Directory);
        listing.push(b"..", inode, FileType::Directory);

        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        for entry in Dir::new(rustix::fs::openat(directory, c".", flags, Mode::empty())?)? {
            let entry = entry?;
            let name = entry.file_name();
            if name == c"." || name == c".." {
                continue;
            }
            let host_type = match entry.file_type() {
                HostType::Unknown => rustix::fs::statat(directory, name, AtFlags::SYMLINK_NOFOLLOW)
                    .map_or(HostType::Unknown, |stat| HostType::from_raw_mode(stat.st_mode)),
                known => known,
            };
            listing.push(name.to_bytes(), entry.ino(), host_type.into());
        }
        Ok(listing)
    }

    fn push(&mut self, name: &[u8], inode: u64, file_type: FileType) {
        self.starts.push(self.bytes.len());
        let header = [self.starts.len() as u64, inode, name.len() as u64 | (file_type as u64) << 32];
        self.bytes.extend(header.map(u64::to_le_bytes).as_flattened());
        self.bytes.extend(name);
    }

    pub fn starting_at(&self, cookie: u64) -> &[u8] {
        self.starts.get(cookie as usize).map_or(&[], |&start| &self.bytes[start..])
    }
}
