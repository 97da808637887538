//! Writing a file so that no reader ever sees part of it.

use crate::memory::may_write_file;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

/// How the name of a file that is still being written starts.
pub(crate) const UNFINISHED_PREFIX: &str = ".seaglass-unfinished-";

/// Writes `parts` to a new file beside `path`, and renames it. Whoever has the old file mapped keeps it.
pub fn replace(path: &Path, parts: &[&[u8]], mode: u32) -> io::Result<()> {
    let write = |mut file: File| parts.iter().try_for_each(|part| file.write_all(part));
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        // Renaming would replace a device or a pipe, and not write to it.
        return write(OpenOptions::new().write(true).open(path)?);
    }
    if !may_write_file(parts.iter().map(|part| part.len()).sum()) {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let (unfinished, file) = create_beside(&path, mode)?;
    write(file).and_then(|()| fs::rename(&unfinished, path)).inspect_err(|_| {
        let _ = fs::remove_file(&unfinished);
    })
}

fn create_beside(path: &Path, mode: u32) -> io::Result<(PathBuf, File)> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    loop {
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let unfinished = path.with_file_name(format!("{UNFINISHED_PREFIX}{}-{count}", std::process::id()));
        match OpenOptions::new().write(true).create_new(true).mode(mode).open(&unfinished) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            opened => return Ok((unfinished, opened?)),
        }
    }
}
