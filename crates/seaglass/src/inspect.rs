//! Looking inside a file, and at what the compiler makes of it.

use crate::{Engine, Result, module};
use seaglass_explain::{Fact, find};
use std::fmt;

/// What a file holds: its imports and exports, the proposals that it uses, and its largest functions.
///
/// It displays as text for people, whose form may change. Names in it cannot steer a terminal.
#[derive(Debug)]
pub struct Inspection(Fact);

/// One function's bytecode, its graph after each pass that changed it, and its machine code.
///
/// It displays as text for people, whose form may change. Names in it cannot steer a terminal.
pub struct Explanation(seaglass_explain::Explanation);

impl Inspection {
    /// Looks at a module, in binary or text form. It fails if that is invalid for `engine`.
    pub fn new(engine: &Engine, bytes: &[u8]) -> Result<Self> {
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
    /// the names that are nearest.
    pub fn new(engine: &Engine, bytes: &[u8], function: &str) -> Result<Self> {
        let source = module::read(engine, module::binary(bytes.into(), None)?)?;
        let options = &engine.config().compiler.options;
        Ok(Self(seaglass_explain::Explanation::compile(&source, options, find(&source, function)?)?))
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
