//! Compiles a kernel for the processor, through the pipeline that every front end shares.

use crate::launch::{Error, Kernel};
use seaglass_ir::{Builder, FunctionId};
use seaglass_opt::kernel::{self, Lowered, Vectors};
use seaglass_runtime::{Effort, FrontEnd, Options, Program, Request, Strategy};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

/// The function that runs work-groups.
const ENTRY: FunctionId = FunctionId(0);

/// The machine code that runs a kernel's work-groups.
pub struct Code {
    pub(super) program: Arc<Program>,
    source: Arc<Source>,
}

pub(in crate::launch) struct Source {
    name: String,
    lowered: Lowered,
}

impl Code {
    /// With a `group_size` the code is faster, and only for whole groups of that size.
    pub fn compile(kernel: &Kernel, group_size: Option<[u32; 3]>, options: &Options) -> Result<Self, Error> {
        let source = Arc::new(Source::lower(kernel, group_size, options)?);
        let options = Options { strategy: Strategy::Ahead(Effort::Hot), ..options.clone() };
        Ok(Self { program: Program::new(source.clone(), &options, None)?, source })
    }

    /// For each work-item.
    pub(super) fn private_bytes(kernel: &Kernel) -> u32 {
        kernel.program.private_bytes.next_multiple_of(16)
    }

    pub(super) fn scratch_bytes(&self, group_size: [u32; 3]) -> usize {
        self.source.lowered.scratch_bytes(group_size)
    }

    pub(super) fn entry(&self) -> *const u8 {
        self.program.entry(ENTRY)
    }
}

impl Source {
    pub fn lower(kernel: &Kernel, group_size: Option<[u32; 3]>, options: &Options) -> Result<Self, Error> {
        let start = Instant::now();
        let vectors = match options.strategy.effort_ahead() {
            Effort::Quick => Vectors::None,
            Effort::Hot if options.target.has_wide_vectors() => Vectors::Wide,
            Effort::Hot => Vectors::Narrow,
        };
        let lowering = kernel::Options {
            vectors,
            has_fused_multiply_add: options.target.has_fused_multiply_add(),
            group_size,
            private_bytes: Code::private_bytes(kernel),
        };
        let lowered =
            kernel::lower(&kernel.program.graphs, Kernel::ENTRY, &lowering).map_err(Error::refused)?;
        if let Some(timings) = &options.timings {
            timings.add("work-groups", start.elapsed());
        }
        Ok(Self { name: kernel.function().name.clone(), lowered })
    }
}

impl FrontEnd for Source {
    fn functions(&self) -> Range<u32> {
        0..self.lowered.graphs.len() as u32
    }

    fn size(&self, function: FunctionId) -> usize {
        // A node is about as much as two bytes of a compact bytecode.
        2 * self.lowered.graphs[function.0 as usize].value_count()
    }

    fn has_record(&self, function: FunctionId) -> bool {
        function == ENTRY
    }

    fn name(&self, function: FunctionId) -> String {
        if function == ENTRY { self.name.clone() } else { format!("{} [function {}]", self.name, function.0) }
    }

    fn translate(&self, request: &mut Request, builder: &mut Builder) -> Result<(), seaglass_runtime::Error> {
        builder.adopt(&self.lowered.graphs[request.function.0 as usize]);
        Ok(())
    }
}
