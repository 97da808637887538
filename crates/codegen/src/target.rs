//! The processors that code can be compiled for, and the compiler that picks the back end for each.

use crate::compiler::Backend;
use crate::x64::{self, Features, X64};
use crate::{Code, Options};
use seaglass_ir::Graph;
use std::fmt;

/// An architecture, and the extensions of it that code may use.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Target(Architecture);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Architecture {
    X64(Features),
}

/// The number of each architecture in [`Target::bits`].
const X64_TAG: u8 = 1;

impl Target {
    /// All that this processor has.
    pub fn host() -> Self {
        Features::detect().map_or_else(Self::baseline, |features| Self(Architecture::X64(features)))
    }

    /// The oldest processor of this architecture that is supported.
    pub fn baseline() -> Self {
        Self(Architecture::X64(Features::V2))
    }

    /// A number that stands for the target in an artifact.
    pub fn bits(self) -> u64 {
        match self.0 {
            Architecture::X64(features) => u64::from(features.bits()) << 8 | u64::from(X64_TAG),
        }
    }

    pub fn from_bits(bits: u64) -> Option<Self> {
        match bits as u8 {
            X64_TAG => Some(Self(Architecture::X64(Features::from_bits((bits >> 8).try_into().ok()?)?))),
            _ => None,
        }
    }

    /// The largest page that an operating system may use on this target.
    pub fn largest_page(self) -> usize {
        match self.0 {
            Architecture::X64(_) => 4096,
        }
    }

    /// If code for this target cannot run on this processor, says why.
    pub fn check_runs_here(self) -> Result<(), String> {
        let Architecture::X64(needed) = self.0;
        match Features::detect().map(|present| needed.without(present)) {
            Some(Features::V2) => Ok(()),
            Some(missing) => Err(format!("it needs processor features that this one lacks: {missing}")),
            None => Err("it needs a processor of at least the level x86-64-v2".into()),
        }
    }

    /// Aims the direct call at the start of `instruction` at the code that is `distance` bytes after its
    /// first byte. Returns false if it cannot reach that far.
    pub fn relocate(self, instruction: &mut [u8], distance: i64) -> bool {
        match self.0 {
            Architecture::X64(_) => x64::relocate(instruction, distance),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Architecture::X64(Features::V2) => f.write_str("x86-64-v2"),
            Architecture::X64(features) => write!(f, "x86-64-v2 with {features}"),
        }
    }
}

/// What kernels are compiled for.
impl Target {
    /// Whether vectors may have 256 bits.
    pub fn has_wide_vectors(self) -> bool {
        matches!(self.0, Architecture::X64(features) if features.has(x64::Feature::Avx2))
    }

    pub fn has_fused_multiply_add(self) -> bool {
        !matches!(self.0, Architecture::X64(features) if !features.has(x64::Feature::Fma))
    }
}

impl From<Features> for Target {
    fn from(features: Features) -> Self {
        Self(Architecture::X64(features))
    }
}

/// Compiles graphs, one at a time, and keeps its storage from each to the next.
#[derive(Default)]
pub struct Compiler {
    x64: Backend<X64>,
}

impl Compiler {
    /// The graph must verify, and have no high-level heap operations. Calls `finished` with the name of each
    /// step, at its end.
    pub fn compile(
        &mut self,
        graph: &Graph,
        target: Target,
        options: Options,
        finished: &mut dyn FnMut(&'static str),
    ) -> Code {
        match target.0 {
            Architecture::X64(features) => self.x64.compile(X64(features), graph, options, finished),
        }
    }
}
