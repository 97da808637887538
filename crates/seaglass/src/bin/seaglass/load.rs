//! Reading the file that the user names, whatever it holds.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use seaglass::{Engine, Module};

/// More than any module may have, so that an endless stream is refused as one that is too large.
const MAX_PIPED_BYTES: u64 = 2 << 30;

pub struct Source<'a> {
    path: &'a Path,
    /// What came through a pipe, which can be neither read twice nor mapped.
    piped: Option<Vec<u8>>,
    pub is_precompiled: bool,
}

impl<'a> Source<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
        let open = || {
            let mut piped = None;
            if !fs::metadata(path)?.is_file() {
                File::open(path)?.take(MAX_PIPED_BYTES).read_to_end(piped.insert(Vec::new()))?;
            }
            let precompiled = match &piped {
                Some(bytes) => Engine::detect_precompiled(bytes),
                None => Engine::detect_precompiled_file(path)?,
            };
            anyhow::Ok(Self { path, piped, is_precompiled: precompiled.is_some() })
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let bytes = self.piped.map_or_else(|| fs::read(self.path), Ok);
        bytes.with_context(|| format!("cannot read {}", self.path.display()))
    }

    pub fn compile(self, engine: &Engine) -> Result<Module> {
        let module = match self.piped {
            Some(bytes) => Module::from_vec(engine, bytes),
            None => Module::from_file(engine, self.path),
        };
        module.with_context(|| self.path.display().to_string())
    }

    pub fn precompile(self, engine: &Engine, output: &Path) -> Result<()> {
        let bytes = self.piped.map_or_else(|| fs::read(self.path), Ok);
        let bytes = bytes.with_context(|| format!("cannot read {}", self.path.display()))?;
        engine.precompile_to_file(bytes, self.path, output)
    }

    /// # Safety
    ///
    /// As for [`Module::deserialize_file`].
    pub unsafe fn deserialize(self, engine: &Engine) -> Result<Module> {
        // SAFETY: passed on to the caller.
        let module = unsafe {
            match self.piped {
                Some(bytes) => Module::deserialize(engine, bytes),
                None => Module::deserialize_file(engine, self.path),
            }
        };
        module.with_context(|| self.path.display().to_string())
    }
}
