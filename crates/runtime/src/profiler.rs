//! Telling `perf` the names of guest functions.

use crate::memory::{Access, Mapping};
use crate::{Error, arch};
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::{Mutex, PoisonError};

/// A file in which the process lists its code for a profiler.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Profiler {
    /// `/tmp/perf-PID.map`, which `perf report` finds by itself.
    PerfMap,
    /// `jit-PID.dump` in the current folder, for `perf inject --jit`. It holds the code too.
    JitDump,
}

struct Listing {
    file: File,
    functions: u64,
    /// `perf record` finds a dump by seeing it mapped as code.
    _marker: Option<Mapping>,
}

static LISTINGS: [Mutex<Option<Listing>>; 2] = [const { Mutex::new(None) }; 2];

impl Profiler {
    /// Lists functions under their names, first creating the file if this process has not yet.
    pub(crate) fn announce<'a>(
        self,
        functions: impl Iterator<Item = (&'a [u8], String)>,
    ) -> Result<(), Error> {
        let mut listing = LISTINGS[self as usize].lock().unwrap_or_else(PoisonError::into_inner);
        let listing = match &mut *listing {
            Some(listing) => listing,
            none => none.insert(self.create().map_err(Error::system("create the profiler's file"))?),
        };
        let mut bytes = Vec::new();
        for (code, name) in functions {
            let name = name.replace(char::is_control, "?");
            listing.functions += 1;
            match self {
                Profiler::PerfMap => {
                    bytes.extend(format!("{:x} {:x} {name}\n", code.as_ptr().addr(), code.len()).bytes())
                }
                Profiler::JitDump => jitdump::code_load(&mut bytes, listing.functions, &name, code),
            }
        }
        listing.file.write_all(&bytes).map_err(Error::system("write the profiler's file"))
    }

    fn create(self) -> io::Result<Listing> {
        let process = std::process::id();
        let path = match self {
            Profiler::PerfMap => format!("/tmp/perf-{process}.map"),
            Profiler::JitDump => format!("jit-{process}.dump"),
        };
        // Anyone can guess the name, so never write through what is already there.
        let _ = std::fs::remove_file(&path);
        let mut file = OpenOptions::new().read(true).append(true).create_new(true).mode(0o644).open(path)?;
        let mut marker = None;
        if self == Profiler::JitDump {
            file.write_all(&jitdump::header())?;
            marker = Some(Mapping::private(&file, 1, Access::Execute)?);
        }
        Ok(Listing { file, functions: 0, _marker: marker })
    }
}

/// The records of Linux's `tools/perf/Documentation/jitdump-specification.txt`.
mod jitdump {
    use super::arch;

    const MAGIC: u32 = 0x4a69_5444;
    const VERSION: u32 = 1;
    const HEADER_SIZE: u32 = 40;
    const CODE_LOAD: u32 = 0;
    const CODE_LOAD_SIZE: usize = 56;

    /// Nanoseconds on the clock that `perf record -k mono` uses.
    fn timestamp() -> u64 {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the call fills in `time`.
        unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
        time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
    }

    pub fn header() -> Vec<u8> {
        let (padding, flags) = (0, 0);
        let words = [MAGIC, VERSION, HEADER_SIZE, arch::ELF_MACHINE, padding, std::process::id()];
        [bytemuck::cast_slice(&words), bytemuck::cast_slice::<u64, u8>(&[timestamp(), flags])].concat()
    }

    pub fn code_load(bytes: &mut Vec<u8>, index: u64, name: &str, code: &[u8]) {
        let size = CODE_LOAD_SIZE + name.len() + 1 + code.len();
        let (process, address) = (std::process::id(), code.as_ptr() as u64);
        bytes.extend_from_slice(bytemuck::cast_slice(&[CODE_LOAD, size as u32]));
        bytes.extend(timestamp().to_ne_bytes());
        bytes.extend_from_slice(bytemuck::cast_slice(&[process, process]));
        bytes.extend_from_slice(bytemuck::cast_slice(&[address, address, code.len() as u64, index]));
        bytes.extend(name.bytes().chain([0]));
        bytes.extend_from_slice(code);
    }
}
