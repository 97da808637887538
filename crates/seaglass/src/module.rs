//! Modules: reading, compiling, saving and loading them.

use crate::error::Invalid;
use crate::store::{Core, engine_of};
use crate::{Engine, ExportType, ExternType, Format, ImportType, InvalidModule, Result};
use anyhow::{Context, ensure};
use seaglass_runtime::Artifact;
use seaglass_wasm::decode::Entity;
use seaglass_wasm::store::InstanceId;
use seaglass_wasm::symbol::Escaped;
use seaglass_wasm::{CompiledModule, Source};
use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// The most characters of a line of source text that an error shows.
const MAX_SHOWN_LINE: usize = 200;

/// A valid module and its code. A clone is the same module, and any number of threads can use it at once.
#[derive(Clone)]
pub struct Module {
    engine: Engine,
    compiled: Arc<CompiledModule>,
}

/// The binary form of a module that may be in the text form.
pub(crate) fn binary(bytes: Cow<[u8]>, path: Option<&Path>) -> Result<Vec<u8>> {
    ensure!(
        !Artifact::recognizes(&bytes),
        InvalidModule(Invalid::Text("this is a precompiled module, which must be deserialized".into()))
    );
    ensure!(!bytes.is_empty(), InvalidModule(Invalid::Text("it is empty".into())));
    #[cfg(feature = "hsail")]
    ensure!(
        !crate::hsail::Module::recognizes(&bytes),
        InvalidModule(Invalid::Text(
            "this is HSAIL, not WebAssembly: run its kernels with `seaglass launch`".into()
        ))
    );
    if let format @ (Format::Dex | Format::Ark) = Format::of(&bytes) {
        let cause = format!("this is {format}, not WebAssembly: run it with `seaglass run`");
        return Err(InvalidModule(Invalid::Text(cause)).into());
    }
    if bytes.starts_with(b"\0") || std::str::from_utf8(&bytes).is_err() {
        return Ok(bytes.into_owned());
    }
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let parsed = wat::Parser::new().parse_bytes(path, text).map_err(|error| {
        let shown = |line: &str| Escaped(&line.chars().take(MAX_SHOWN_LINE).collect::<String>()).to_string();
        InvalidModule(Invalid::Text(error.to_string().lines().map(shown).collect::<Vec<_>>().join("\n")))
    })?;
    Ok(parsed.into_owned())
}

pub(crate) fn read(engine: &Engine, binary: Vec<u8>) -> Result<Source, InvalidModule> {
    engine.config().compiler.read(Arc::new(binary)).map_err(|error| InvalidModule(Invalid::Binary(error)))
}

impl Module {
    /// Makes a module from its binary or text form. It fails with an [`InvalidModule`] if that is malformed
    /// or invalid, or uses a proposal that is off.
    ///
    /// All of it is validated now. When it is compiled depends on [`Config::effort`](crate::Config::effort).
    pub fn new(engine: &Engine, bytes: impl AsRef<[u8]>) -> Result<Self> {
        Self::compile(engine, binary(bytes.as_ref().into(), None)?)
    }

    /// As [`Self::new`], but keeps `bytes` and so spares a copy of them.
    pub fn from_vec(engine: &Engine, bytes: Vec<u8>) -> Result<Self> {
        Self::compile(engine, binary(bytes.into(), None)?)
    }

    /// As [`Self::new`], for the binary form only.
    pub fn from_binary(engine: &Engine, binary: &[u8]) -> Result<Self> {
        Self::compile(engine, binary.to_vec())
    }

    /// As [`Self::new`], with the contents of a file.
    pub fn from_file(engine: &Engine, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::compile(engine, binary(bytes.into(), Some(path))?)
    }

    fn compile(engine: &Engine, binary: Vec<u8>) -> Result<Self> {
        let compiled = engine.config().compiler.compile(read(engine, binary)?)?;
        Ok(Self { engine: engine.clone(), compiled: Arc::new(compiled) })
    }

    /// Checks a binary module without compiling it.
    pub fn validate(engine: &Engine, binary: &[u8]) -> Result<()> {
        Ok(engine
            .config()
            .compiler
            .validate(binary)
            .map_err(|error| InvalidModule(Invalid::Binary(error)))?)
    }

    /// The module and the code of all its functions, for [`Self::deserialize`].
    ///
    /// Treat the bytes as a cache of the module, and keep the module too: another version of seaglass, or a
    /// processor that lacks a feature of this one, refuses them.
    pub fn serialize(&self) -> Result<Vec<u8>> {
        Ok(self.artifact()?.to_bytes(&self.compiled.source().payload()))
    }

    /// Writes what [`Self::serialize`] gives to a file, which appears whole or not at all.
    pub fn serialize_to_file(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(self.artifact()?.save(path.as_ref(), &self.compiled.source().payload())?)
    }

    fn artifact(&self) -> Result<Arc<Artifact>> {
        Ok(self.compiled.artifact(&self.engine.config().compiler.options)?)
    }

    /// Loads what [`Self::serialize`] gave. It fails, with the reason, if that is cut short, is of another
    /// version, needs another processor, or differs from `engine` in fuel, determinism or tracing.
    ///
    /// # Safety
    /// The bytes hold machine code, which runs unchecked. They must be as seaglass wrote them.
    pub unsafe fn deserialize(engine: &Engine, bytes: impl AsRef<[u8]>) -> Result<Self> {
        // SAFETY: passed on to the caller.
        Self::load(engine, unsafe { Artifact::from_bytes(bytes.as_ref())? })
    }

    /// As [`Self::deserialize`], but maps a file, and so reads only the parts that are used.
    ///
    /// # Safety
    /// As for [`Self::deserialize`]; and nothing may write to the file while the module lives.
    pub unsafe fn deserialize_file(engine: &Engine, path: impl AsRef<Path>) -> Result<Self> {
        // SAFETY: passed on to the caller.
        Self::load(engine, unsafe { Artifact::open(path.as_ref())? })
    }

    fn load(engine: &Engine, artifact: Artifact) -> Result<Self> {
        Ok(Self { engine: engine.clone(), compiled: Arc::new(engine.config().compiler.load(artifact)?) })
    }

    /// Writes the code that has got hot so far to the [cache](crate::Config::cache), if that is on. Dropping
    /// the module and its stores does the same, so this is for a process that exits without doing that.
    pub fn save_to_cache(&self) {
        self.compiled.program().save();
    }

    /// The engine that the module was made with.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The module's name in its name section.
    pub fn name(&self) -> Option<&str> {
        self.compiled.decoded().name()
    }

    /// The imports, in the order that [`Instance::new`](crate::Instance::new) takes them.
    pub fn imports(&self) -> impl ExactSizeIterator<Item = ImportType<'_>> {
        let imports = self.compiled.decoded().imports.iter();
        imports.map(|import| ImportType {
            module: &import.module,
            name: &import.name,
            ty: self.type_of(import.entity),
        })
    }

    /// The exports.
    pub fn exports(&self) -> impl ExactSizeIterator<Item = ExportType<'_>> {
        let exports = self.compiled.decoded().exports.iter();
        exports.map(|export| ExportType { name: &export.name, ty: self.type_of(export.entity) })
    }

    /// The type of the export `name`, if there is one.
    pub fn get_export(&self, name: &str) -> Option<ExternType> {
        Some(self.type_of(self.compiled.decoded().export(name)?))
    }

    /// The contents of each custom section that is called `name`.
    pub fn custom_sections<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a [u8]> {
        let module = self.compiled.decoded();
        module
            .custom_sections
            .iter()
            .filter(move |(found, _)| **found == *name)
            .map(|(_, range)| module.slice(range))
    }

    fn type_of(&self, entity: Entity) -> ExternType {
        ExternType::from_core(self.compiled.decoded().entity_type(entity))
    }

    pub(crate) fn in_store(store: &Core, instance: InstanceId) -> Self {
        Self { engine: engine_of(store).clone(), compiled: store.module(instance).clone() }
    }

    pub(crate) fn compiled(&self) -> &Arc<CompiledModule> {
        &self.compiled
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("name", &self.name()).finish_non_exhaustive()
    }
}
