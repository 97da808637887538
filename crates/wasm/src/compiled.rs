//! A module with its code: compiled now, compiled as it runs, or loaded from an artifact.
//!
//! An artifact's payload is a header and then the module's own bytes. Loading it decodes the declarations
//! again and validates nothing; bodies, names and data stay on the disk until something needs them.

use crate::Source;
use crate::context::ContextLayout;
use crate::decode::{self, Bytes, DecodeError, Module};
use crate::plan::Plan;
use crate::translate::Settings;
use anyhow::{Context, Result, ensure};
use seaglass_runtime::{Artifact, Cache, Error, Options, Program};
use std::sync::{Arc, OnceLock};
use wasmparser::WasmFeatures;

/// The features as eight bytes, and then the settings as one each.
type Header = [u8; 8 + SETTINGS.len()];

/// What to call each setting in a message.
const SETTINGS: [&str; 3] = ["fuel", "deterministic results", "memory tracing"];

/// All that decides which modules are accepted, and what code they get.
#[derive(Clone)]
pub struct Compiler {
    pub features: WasmFeatures,
    pub settings: Settings,
    pub options: Options,
    pub cache: Option<Cache>,
}

pub struct CompiledModule {
    source: Arc<Source>,
    program: Arc<Program>,
    plan: OnceLock<Plan>,
}

/// The module inside an artifact.
struct Embedded(Arc<Artifact>);

impl AsRef<[u8]> for Embedded {
    fn as_ref(&self) -> &[u8] {
        &self.0.payload()[size_of::<Header>()..]
    }
}

impl Default for Compiler {
    fn default() -> Self {
        Self {
            features: decode::all_features(),
            settings: Settings::default(),
            options: Options::default(),
            cache: None,
        }
    }
}

fn header(features: WasmFeatures, settings: Settings) -> Header {
    let mut header = Header::default();
    header[..8].copy_from_slice(&features.bits().to_le_bytes());
    header[8..]
        .copy_from_slice(&[settings.fuel, settings.deterministic, settings.trace_memory].map(u8::from));
    header
}

impl Compiler {
    pub fn validate(&self, bytes: &[u8]) -> Result<(), DecodeError> {
        decode::validate(bytes, self.features, || self.options.threads())
    }

    /// Validates and decodes a module.
    pub fn read(&self, bytes: Bytes) -> Result<Source, DecodeError> {
        self.validate((*bytes).as_ref())?;
        Ok(Source::new(Module::decode(bytes, self.features)?, self.settings))
    }

    /// Makes a module runnable, which compiles as much of it now as the strategy says.
    pub fn compile(&self, source: Source) -> Result<CompiledModule, Error> {
        let inputs = [&header(self.features, self.settings), source.module.bytes()];
        let entry = self.cache.as_ref().map(|cache| cache.entry(&inputs, &self.options));
        let source = Arc::new(source);
        let program = Program::new(source.clone(), &self.options, entry)?;
        Ok(CompiledModule { source, program, plan: OnceLock::new() })
    }

    pub fn load(&self, artifact: Artifact) -> Result<CompiledModule> {
        let artifact = Arc::new(artifact);
        let found: &Header =
            artifact.payload().first_chunk().context("the artifact holds no WebAssembly module")?;
        let expected = header(self.features, self.settings);
        for ((name, found), expected) in SETTINGS.iter().zip(&found[8..]).zip(&expected[8..]) {
            let (then, now) = if *found == 0 { ("without", "on") } else { ("with", "off") };
            ensure!(
                found == expected,
                "the module was precompiled {then} {name}, which is now {now}: compile it again"
            );
        }
        let features =
            WasmFeatures::from_bits_retain(u64::from_le_bytes(*found.first_chunk().expect("it is longer")));
        let bytes: Bytes = Arc::new(Embedded(artifact.clone()));
        if !self.features.contains(features) {
            self.validate((*bytes).as_ref())
                .context("the precompiled module needs a proposal that is off")?;
        }
        let source = Arc::new(Source::new(Module::decode(bytes, features)?, self.settings));
        let program = Program::from_artifact(artifact, &*source, &self.options)?;
        Ok(CompiledModule { source, program, plan: OnceLock::new() })
    }
}

impl Source {
    /// What an artifact of this module must be saved with.
    pub fn payload(&self) -> Vec<u8> {
        [&header(self.module.features, self.settings), self.module.bytes()].concat()
    }
}

impl CompiledModule {
    #[inline]
    pub fn decoded(&self) -> &Module {
        &self.source.module
    }

    #[inline]
    pub fn layout(&self) -> &ContextLayout {
        &self.source.layout
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub(crate) fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::new(self.decoded(), self.layout()))
    }

    /// The code of every function. A module that is compiled as it runs is compiled whole for this.
    pub fn artifact(&self, options: &Options) -> Result<Arc<Artifact>, Error> {
        match self.program.artifact() {
            Some(artifact) => Ok(artifact.clone()),
            None => seaglass_runtime::compile(&*self.source, options).map(Arc::new),
        }
    }
}
