//! How to compile.

use crate::{Effort, Fuel, Profiler, Timings};
use seaglass_codegen::Code;
use seaglass_codegen::Target;
use seaglass_ir::{FunctionId, Graph};
use std::sync::Arc;

/// When functions are compiled, and how hard.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Strategy {
    /// All of them, before any runs.
    Ahead(Effort),
    /// Each quickly at its first call, and again on another thread if it gets hot.
    Tiered,
    /// For tests: as `Tiered`, but each is hot from its first call or loop, and its caller waits.
    TieredAtOnce,
}

impl Strategy {
    /// The effort for compiling a whole program.
    pub fn effort_ahead(self) -> Effort {
        match self {
            Strategy::Ahead(effort) => effort,
            Strategy::Tiered | Strategy::TieredAtOnce => Effort::Hot,
        }
    }
}

/// Hears how many bytes of bytecode are compiled, of how many, on any of the compiling threads.
pub type Progress = Arc<dyn Fn(usize, usize) + Send + Sync>;

/// Sees each function on its way through the compiler, on any of the compiling threads.
pub trait Observer: Send + Sync {
    /// The graph after `pass`.
    fn graph(&self, pass: &'static str, graph: &Graph);
    fn code(&self, function: FunctionId, code: &Code);
}

#[derive(Clone)]
pub struct Options {
    pub target: Target,
    pub strategy: Strategy,
    /// With [`Strategy::TieredAtOnce`], the calls or iterations that quick code makes first, to leave a profile.
    pub patience: u32,
    /// The most threads that may compile at once, or zero for one for each processor.
    pub jobs: usize,
    /// Verify the graph after every pass, and check the register allocation. On in debug builds.
    pub verify: bool,
    /// For a lazy front end. With it, all code is quick whatever the strategy.
    pub fuel: Option<Arc<Fuel>>,
    pub profiler: Option<Profiler>,
    pub progress: Option<Progress>,
    /// Where to add up the time of each pass.
    pub timings: Option<Arc<Timings>>,
    pub observer: Option<Arc<dyn Observer>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            target: Target::host(),
            strategy: Strategy::Tiered,
            patience: 0,
            jobs: 0,
            verify: cfg!(debug_assertions),
            fuel: None,
            profiler: None,
            progress: None,
            timings: None,
            observer: None,
        }
    }
}

impl Options {
    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        // Asking reads several files of the process's control group.
        static PROCESSORS: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        if self.jobs == 0 { *PROCESSORS } else { self.jobs }
    }
}
