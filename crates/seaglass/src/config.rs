//! The settings of an engine.

use seaglass_runtime::{Cache, Profiler, Strategy, Target};
use seaglass_wasm::store::Limits;
use seaglass_wasm::{Compiler, Features};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// How hard the compiler works.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Effort {
    /// Compile fast, to good code.
    Quick,
    /// Take longer, for the best code: with inlining, loop optimizations and escape analysis.
    Hot,
}

/// How to tell `perf` the names of guest functions.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ProfilingStrategy {
    /// Do not.
    None,
    /// Write `/tmp/perf-PID.map`, which is enough for `perf report`.
    PerfMap,
    /// Write `jit-PID.dump` for `perf inject --jit`, with which `perf annotate` shows the code too.
    JitDump,
}

/// The settings of an [`Engine`](crate::Engine).
///
/// By default every proposal is on, functions are compiled when first called and again when they get hot,
/// and nothing is written to the disk.
///
/// ```
/// # use seaglass::*;
/// let engine = Engine::new(Config::new().max_memory(64 << 20).consume_fuel(true))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Config {
    pub(crate) compiler: Compiler,
    pub(crate) limits: Limits,
    pub(crate) gc_stress: bool,
    /// Unlike the limit in `limits`, it is absent unless it was set, as each format has its own default.
    pub(crate) max_stack: Option<usize>,
    pub(crate) force_deoptimization: bool,
}

macro_rules! proposals {
    ($($method:ident: $feature:ident, $what:literal;)*) => {$(
        #[doc = concat!("Sets whether modules may use ", $what, ".")]
        pub fn $method(&mut self, enable: bool) -> &mut Self {
            self.compiler.features.set(Features::$feature, enable);
            self
        }
    )*};
}

/// Proposals. All are on by default, and a module that uses one that is off is invalid.
impl Config {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    proposals! {
        wasm_multi_value: MULTI_VALUE, "several results, and blocks with parameters";
        wasm_bulk_memory: BULK_MEMORY, "bulk operations on memories and tables";
        wasm_reference_types: REFERENCE_TYPES, "references as values, and several tables";
        wasm_simd: SIMD, "128-bit vectors";
        wasm_relaxed_simd: RELAXED_SIMD, "vector instructions whose results depend on the processor";
        wasm_tail_call: TAIL_CALL, "tail calls";
        wasm_extended_const: EXTENDED_CONST, "arithmetic in constant expressions";
        wasm_multi_memory: MULTI_MEMORY, "several memories";
        wasm_memory64: MEMORY64, "64-bit memories and tables";
        wasm_function_references: FUNCTION_REFERENCES, "typed function references";
        wasm_gc: GC, "structs, arrays, `i31`, subtyping and casts";
        wasm_exceptions: EXCEPTIONS, "tags, `throw`, `try_table` and `exnref`";
        wasm_legacy_exceptions: LEGACY_EXCEPTIONS, "`try`, `catch`, `delegate` and `rethrow`";
        wasm_threads: THREADS, "shared memories and atomic instructions";
        wasm_wide_arithmetic: WIDE_ARITHMETIC, "128-bit addition and subtraction, and widening multiplication";
        wasm_custom_page_sizes: CUSTOM_PAGE_SIZES, "memories whose pages are single bytes";
    }
}

/// Compilation.
impl Config {
    /// Compiles every function at this effort when its module is made, and never again.
    pub fn effort(&mut self, effort: Effort) -> &mut Self {
        self.compiler.options.strategy = Strategy::Ahead(match effort {
            Effort::Quick => seaglass_runtime::Effort::Quick,
            Effort::Hot => seaglass_runtime::Effort::Hot,
        });
        self
    }

    /// Compiles functions as they run, which undoes [`Self::effort`]. If `enable`, each is treated as hot
    /// from its first call or loop; that is slow, and meant for testing seaglass itself.
    pub fn tier_at_once(&mut self, enable: bool) -> &mut Self {
        self.compiler.options.strategy = if enable { Strategy::TieredAtOnce } else { Strategy::Tiered };
        self
    }

    /// Sets the most threads that validate or compile a module. Zero, the default, is one for each processor.
    pub fn jobs(&mut self, jobs: usize) -> &mut Self {
        self.compiler.options.jobs = jobs;
        self
    }

    /// Sets whether to use more than one thread: the same as [`Self::jobs`] with 0 or 1.
    pub fn parallel_compilation(&mut self, parallel: bool) -> &mut Self {
        self.jobs(usize::from(!parallel))
    }

    /// Sets whether code uses only what every supported processor has (x86-64-v2, or Armv8.0), so that a
    /// precompiled module runs on any of them. By default it uses all that this processor has.
    pub fn baseline_cpu(&mut self, enable: bool) -> &mut Self {
        let target = &mut self.compiler.options.target;
        if target.is_aarch64() == Target::host().is_aarch64() {
            *target = if enable { Target::baseline() } else { Target::host() };
        }
        self
    }

    /// Compiles for the oldest supported processor of an architecture: `x86_64-unknown-linux-gnu` or
    /// `aarch64-unknown-linux-gnu`. For the other one than this machine's, an engine can only precompile.
    pub fn target(&mut self, triple: &str) -> anyhow::Result<&mut Self> {
        self.compiler.options.target = Target::from_triple(triple).map_err(anyhow::Error::msg)?;
        Ok(self)
    }

    /// Sets whether floats and relaxed vector instructions give the same bits on every processor: each NaN
    /// that arithmetic makes is the canonical one. This slows float code down, and is off by default.
    pub fn deterministic(&mut self, enable: bool) -> &mut Self {
        self.compiler.settings.deterministic = enable;
        self
    }

    /// Sets whether compiled code is kept in the user's cache folder, for the next process that makes the
    /// same module. It is off by default.
    pub fn cache(&mut self, enable: bool) -> &mut Self {
        self.compiler.cache = if enable { Cache::user() } else { None };
        self
    }

    /// Keeps compiled code in `folder`, up to `max_bytes` of it. Whoever can write there can run code in
    /// this process.
    pub fn cache_in(&mut self, folder: impl Into<PathBuf>, max_bytes: u64) -> &mut Self {
        self.compiler.cache = Some(Cache::new(folder, max_bytes));
        self
    }

    /// Calls `report` with the bytes of code that are compiled and their total, from any compiling thread,
    /// while a whole module is compiled.
    pub fn on_progress(&mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> &mut Self {
        self.compiler.options.progress = Some(Arc::new(report));
        self
    }
}

/// Limits, which hold for each store of the engine.
impl Config {
    /// Sets whether code counts fuel, at about one unit for each instruction. The count does not depend on
    /// the processor or the effort. See [`Store::set_fuel`](crate::Store::set_fuel), and the same method of the
    /// machines for DEX and Ark, which count in their own way.
    pub fn consume_fuel(&mut self, enable: bool) -> &mut Self {
        self.compiler.settings.fuel = enable;
        self
    }

    /// Sets the most bytes in each memory. Growth beyond gives -1, and a larger initial size is refused.
    /// By default a 32-bit memory can have 4 GiB, and a 64-bit one can grow to 64 GiB. The only memory of
    /// DEX and Ark is the heap, so for them this is as [`Self::max_heap`].
    pub fn max_memory(&mut self, bytes: u64) -> &mut Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Sets the most elements in each table, ten million by default. Growth beyond gives -1, and a larger
    /// initial size is refused.
    pub fn max_table(&mut self, elements: u64) -> &mut Self {
        self.limits.table = elements;
        self
    }

    /// Sets the most bytes that a store's structs, arrays and exceptions may take. An allocation that does
    /// not fit is [`Trap::AllocationTooLarge`](crate::Trap::AllocationTooLarge). A heap is always below 4 GiB.
    pub fn max_heap(&mut self, bytes: u64) -> &mut Self {
        self.limits.heap = Some(bytes);
        self
    }

    /// Sets the most bytes of guest frames, 8 MiB by default. They have a stack of their own, so this need
    /// not fit the calling thread's. A call beyond is [`Trap::StackOverflow`](crate::Trap::StackOverflow).
    pub fn max_wasm_stack(&mut self, bytes: usize) -> &mut Self {
        self.limits.stack = bytes;
        self
    }

    /// As [`Self::max_wasm_stack`], for every format. A Java thread has 2 MiB by default, and there and in
    /// JavaScript a call beyond throws an error that can be caught.
    pub fn max_stack(&mut self, bytes: usize) -> &mut Self {
        self.max_stack = Some(bytes);
        self.max_wasm_stack(bytes)
    }

    /// The bound on the heap of a guest that has no other memory.
    #[cfg(any(feature = "ark", feature = "dex"))]
    pub(crate) fn heap_limit(&self) -> Option<u64> {
        self.limits.heap.into_iter().chain(self.limits.memory).min()
    }
}

/// Looking inside.
impl Config {
    /// Sets how `perf` learns the names of guest functions.
    pub fn profiler(&mut self, profile: ProfilingStrategy) -> &mut Self {
        self.compiler.options.profiler = match profile {
            ProfilingStrategy::None => None,
            ProfilingStrategy::PerfMap => Some(Profiler::PerfMap),
            ProfilingStrategy::JitDump => Some(Profiler::JitDump),
        };
        self
    }

    /// Sets whether the compiler times its passes, for [`Engine::pass_times`](crate::Engine::pass_times).
    pub fn time_passes(&mut self, enable: bool) -> &mut Self {
        self.compiler.options.timings = enable.then(Arc::default);
        self
    }

    /// Sets whether each load and store of a memory is printed to the standard error stream.
    pub fn trace_memory(&mut self, enable: bool) -> &mut Self {
        self.compiler.settings.trace_memory = enable;
        self
    }

    /// Sets whether the collector runs as often as is practical, and verifies the heap each time.
    /// That is slow, and meant for finding faults in seaglass itself.
    pub fn gc_stress(&mut self, enable: bool) -> &mut Self {
        self.gc_stress = enable;
        self
    }

    /// Sets whether speculative code, which only Ark has, is thrown away as if its guesses had failed. That is
    /// slow, and meant for finding faults in seaglass itself.
    pub fn force_deoptimization(&mut self, enable: bool) -> &mut Self {
        self.force_deoptimization = enable;
        self
    }

    /// Sets whether the compiler verifies its graph after every pass and checks its register allocation.
    /// That is slow, and on by default only in a debug build.
    pub fn verify_compiler(&mut self, enable: bool) -> &mut Self {
        self.compiler.options.verify = enable;
        self
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("strategy", &self.compiler.options.strategy)
            .field("target", &self.compiler.options.target)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
