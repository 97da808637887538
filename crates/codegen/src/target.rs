//! The processors that code can be compiled for, and the compiler that picks the back end for each.

use crate::aarch64::{self, AArch64};
use crate::compiler::Backend;
use crate::x64::{self, X64};
use crate::{Code, Options};
use seaglass_ir::Graph;
use std::fmt;

/// An architecture, and the extensions of it that code may use.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Target(Architecture);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Architecture {
    X64(x64::Features),
    AArch64(aarch64::Features),
}

/// The number of each architecture in [`Target::bits`].
const X64_TAG: u8 = 1;
const AARCH64_TAG: u8 = 2;

impl Target {
    /// All that this processor has.
    pub fn host() -> Self {
        Self::detect().unwrap_or_else(Self::baseline)
    }

    fn detect() -> Option<Self> {
        x64::Features::detect().map(Self::from).or_else(|| aarch64::Features::detect().map(Self::from))
    }

    /// The oldest processor of this architecture that is supported.
    pub fn baseline() -> Self {
        if cfg!(target_arch = "aarch64") { aarch64::Features::V8_0.into() } else { x64::Features::V2.into() }
    }

    /// The oldest supported processor of the architecture in a name such as `aarch64-unknown-linux-gnu`.
    /// All but the architecture may be left out.
    pub fn from_triple(triple: &str) -> Result<Self, String> {
        let mut parts = triple.split('-');
        let target = match parts.next() {
            Some("x86_64") => Some(x64::Features::V2.into()),
            Some("aarch64" | "arm64") => Some(aarch64::Features::V8_0.into()),
            _ => None,
        };
        let is_linux = !triple.contains('-') || parts.any(|part| part == "linux");
        target.filter(|_| is_linux).ok_or_else(|| {
            format!(
                "the target {triple:?} is unknown: use x86_64-unknown-linux-gnu or aarch64-unknown-linux-gnu"
            )
        })
    }

    pub fn is_aarch64(self) -> bool {
        matches!(self.0, Architecture::AArch64(_))
    }

    /// A number that stands for the target in an artifact.
    pub fn bits(self) -> u64 {
        let (tag, features) = match self.0 {
            Architecture::X64(features) => (X64_TAG, features.bits()),
            Architecture::AArch64(features) => (AARCH64_TAG, features.bits()),
        };
        u64::from(features) << 8 | u64::from(tag)
    }

    pub fn from_bits(bits: u64) -> Option<Self> {
        let features = (bits >> 8).try_into().ok()?;
        match bits as u8 {
            X64_TAG => x64::Features::from_bits(features).map(Self::from),
            AARCH64_TAG => aarch64::Features::from_bits(features).map(Self::from),
            _ => None,
        }
    }

    /// The largest page that an operating system may use on this target.
    pub fn largest_page(self) -> usize {
        match self.0 {
            Architecture::X64(_) => 4 << 10,
            Architecture::AArch64(_) => 64 << 10,
        }
    }

    /// If code for this target cannot run on this processor, says why.
    pub fn check_runs_here(self) -> Result<(), String> {
        let lacks = |missing: &dyn fmt::Display| {
            Err(format!("it needs processor features that this one lacks: {missing}"))
        };
        match (self.0, Self::detect().map(|present| present.0)) {
            (Architecture::X64(needed), Some(Architecture::X64(present))) => match needed.without(present) {
                x64::Features::V2 => Ok(()),
                missing => lacks(&missing),
            },
            (Architecture::AArch64(needed), Some(Architecture::AArch64(present))) => {
                if needed.lse && !present.lse { lacks(&"lse") } else { Ok(()) }
            }
            (Architecture::X64(_), _) => Err("it needs a processor of at least the level x86-64-v2".into()),
            (Architecture::AArch64(_), _) => Err("it needs an AArch64 processor".into()),
        }
    }

    /// A direct call reaches anywhere in this many bytes of code.
    pub fn call_range(self) -> usize {
        match self.0 {
            Architecture::X64(_) => i32::MAX as usize,
            Architecture::AArch64(_) => aarch64::CALL_RANGE,
        }
    }

    /// Aims the direct call at the start of `instruction` at the code that is `distance` bytes after its
    /// first byte. Returns false if it cannot reach that far.
    pub fn relocate(self, instruction: &mut [u8], distance: i64) -> bool {
        match self.0 {
            Architecture::X64(_) => x64::relocate(instruction, distance),
            Architecture::AArch64(_) => aarch64::relocate(instruction, distance),
        }
    }

    /// The size of a jump that takes a direct call further than it can reach; zero if there is none.
    pub fn veneer_size(self) -> usize {
        match self.0 {
            Architecture::X64(_) => 0,
            Architecture::AArch64(_) => aarch64::VENEER_SIZE,
        }
    }

    /// Starts `place` with such a jump. Returns false if that cannot reach either.
    pub fn write_veneer(self, place: &mut [u8], distance: i64) -> bool {
        match self.0 {
            Architecture::X64(_) => false,
            Architecture::AArch64(_) => {
                distance.try_into().map(|distance| aarch64::write_veneer(place, distance)).is_ok()
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Architecture::X64(x64::Features::V2) => f.write_str("x86-64-v2"),
            Architecture::X64(features) => write!(f, "x86-64-v2 with {features}"),
            Architecture::AArch64(features) => {
                f.write_str(if features.lse { "Armv8.0 with lse" } else { "Armv8.0" })
            }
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

impl From<x64::Features> for Target {
    fn from(features: x64::Features) -> Self {
        Self(Architecture::X64(features))
    }
}

impl From<aarch64::Features> for Target {
    fn from(features: aarch64::Features) -> Self {
        Self(Architecture::AArch64(features))
    }
}

/// Compiles graphs, one at a time, and keeps its storage from each to the next.
#[derive(Default)]
pub struct Compiler {
    x64: Backend<X64>,
    aarch64: Backend<AArch64>,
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
            Architecture::AArch64(features) => {
                self.aarch64.compile(AArch64(features), graph, options, finished)
            }
        }
    }
}
