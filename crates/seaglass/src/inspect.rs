//! Looking inside a file, and at what the compiler makes of it.

use crate::{Engine, Format, Result, hsail, module};
use seaglass_explain::{Fact, find};
use std::fmt;

/// What a file holds: a WebAssembly module's imports, exports, proposals and largest functions; a DEX package's
/// files, main classes and missing classes; an Ark file's records and exports; or an HSAIL module's kernels with
/// their arguments and the sizes of their segments.
///
/// It displays as text for people, whose form may change. Names in it cannot steer a terminal.
#[derive(Debug)]
pub struct Inspection(pub(crate) Fact);

/// One function's bytecode, its graph after each pass that changed it, and its machine code.
///
/// It displays as text for people, whose form may change. Names in it cannot steer a terminal.
pub struct Explanation(pub(crate) seaglass_explain::Explanation);

impl Inspection {
    /// Looks at a file of any [`Format`]. It fails if that is invalid for `engine`.
    pub fn new(engine: &Engine, bytes: &[u8]) -> Result<Self> {
        match Format::of(bytes) {
            Format::Hsail => {
                return Ok(Self(seaglass_hsail::inspect::outline(&hsail::Module::new(bytes)?.0)));
            }
            #[cfg(feature = "dex")]
            Format::Dex => return crate::dex::ClassPath::new(bytes)?.inspect(),
            #[cfg(feature = "ark")]
            Format::Ark => return crate::ark::Program::new(bytes)?.inspect(),
            _ => {}
        }
        let source = module::read(engine, module::binary(bytes.into(), None)?)?;
        Ok(Self(seaglass_wasm::inspect::outline(source.module(), engine.config().compiler.options.threads())))
    }

    /// The same facts as one JSON object.
    pub fn to_json(&self) -> String {
        self.0.json().to_string()
    }
}

impl Explanation {
    /// Compiles one function of a module, as [`Engine::precompile_module`] would. Nothing runs.
    ///
    /// `function` is a name, a demangled name, an export or an index. If it is none of these, the error lists
    /// the names that are nearest. For BRIG it is a kernel, and the code is for work-groups of any size. For DEX it
    /// is a method, as in smali or as `com.a.B.c`, and for Ark a function, with or without its record.
    pub fn new(engine: &Engine, bytes: &[u8], function: &str) -> Result<Self> {
        match Format::of(bytes) {
            Format::Hsail => return Self::kernel(engine, bytes, function, None),
            #[cfg(feature = "dex")]
            Format::Dex => return crate::dex::ClassPath::new(bytes)?.explain(engine, function),
            #[cfg(feature = "ark")]
            Format::Ark => return crate::ark::Program::new(bytes)?.explain(engine, function),
            _ => {}
        }
        let source = module::read(engine, module::binary(bytes.into(), None)?)?;
        let (function, options) = (find(&source, function)?, &engine.config().compiler.options);
        Ok(Self(seaglass_explain::Explanation::compile(&source, &source, function, None, options)?))
    }

    /// Compiles a kernel of a BRIG module for the processor, as a launch of whole work-groups of `group` would.
    pub fn for_group(engine: &Engine, bytes: &[u8], kernel: &str, group: &[u32]) -> Result<Self> {
        Self::kernel(engine, bytes, kernel, Some(group))
    }

    fn kernel(engine: &Engine, bytes: &[u8], name: &str, group: Option<&[u32]>) -> Result<Self> {
        let kernel = hsail::Module::new(bytes)?.kernel(name)?;
        let explanation =
            seaglass_hsail::inspect::explain(&kernel.0, group, &engine.config().compiler.options);
        explanation.map(Self).map_err(hsail::public)
    }

    /// The same as one page that needs no other file, with a drawing of each graph. Selecting an instruction
    /// there lights up where it came from and what it became.
    pub fn to_html(&self) -> String {
        self.0.html()
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation").finish_non_exhaustive()
    }
}
