//! Engines.

use crate::{Config, Result, module};
use anyhow::Context;
use seaglass_runtime::Artifact;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// The settings that modules are compiled with and stores are made with. A clone is the same engine.
///
/// An engine is cheap to make, and can be shared between threads.
#[derive(Clone, Default, Debug)]
pub struct Engine(Arc<Config>);

/// What kind of thing has been precompiled.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Precompiled {
    /// A module, for [`Module::deserialize`](crate::Module::deserialize).
    Module,
    /// A class path, for `dex::ClassPath::deserialize`.
    ClassPath,
}

/// What a precompiled class path starts with.
pub(crate) const CLASS_PATH_MAGIC: &[u8; 8] = b"\0sg-dex\x01";

impl Engine {
    /// An engine with a copy of `config`. It fails if that asks for a stack that no system can map.
    pub fn new(config: &Config) -> Result<Self> {
        anyhow::ensure!(config.limits.stack as u64 <= 1 << 40, "the stack limit may be at most 1 TiB");
        Ok(Self(Arc::new(config.clone())))
    }

    /// The engine's settings.
    #[inline]
    pub fn config(&self) -> &Config {
        &self.0
    }

    /// Whether two engines are clones of one. A module can be instantiated only in a store of its engine.
    pub fn same(a: &Self, b: &Self) -> bool {
        Arc::ptr_eq(&a.0, &b.0)
    }

    /// Compiles a binary or text module whole, to the bytes that [`Module::serialize`](crate::Module::serialize)
    /// would give.
    pub fn precompile_module(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let source = module::read(self, module::binary(bytes.into(), None)?)?;
        Ok(seaglass_runtime::compile(&source, &self.0.compiler.options)?.to_bytes(&source.payload()))
    }

    /// As [`Self::precompile_module`], into a file that appears whole or not at all. An error in the module
    /// names `origin` as its place.
    pub fn precompile_to_file(&self, bytes: Vec<u8>, origin: &Path, output: &Path) -> Result<()> {
        let compile = || {
            let source = module::read(self, module::binary(bytes.into(), Some(origin))?)?;
            anyhow::Ok((seaglass_runtime::compile(&source, &self.0.compiler.options)?, source))
        };
        let (artifact, source) = compile().with_context(|| origin.display().to_string())?;
        artifact.save(output, &source.payload()).with_context(|| output.display().to_string())
    }

    /// What `bytes` claim to be a precompiled form of. They may still be damaged, or of another version.
    pub fn detect_precompiled(bytes: &[u8]) -> Option<Precompiled> {
        let class_path = bytes.starts_with(CLASS_PATH_MAGIC).then_some(Precompiled::ClassPath);
        class_path.or(Artifact::recognizes(bytes).then_some(Precompiled::Module))
    }

    /// The same for a file, of which only the start is read.
    pub fn detect_precompiled_file(path: impl AsRef<Path>) -> Result<Option<Precompiled>> {
        let mut start = Vec::new();
        File::open(path)?.take(8).read_to_end(&mut start)?;
        Ok(Self::detect_precompiled(&start))
    }

    /// The time that each pass of the compiler has taken so far, on all threads together. The list is empty
    /// unless [`Config::time_passes`] is on.
    pub fn pass_times(&self) -> Vec<(&'static str, Duration)> {
        self.0.compiler.options.timings.as_ref().map_or_else(Vec::new, |timings| timings.passes())
    }
}
