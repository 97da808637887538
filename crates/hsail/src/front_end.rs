//! A kernel, as the runtime sees it: a function that runs whole work-groups on the processor.

use crate::launch::{Code, Error, Kernel};
use seaglass_ir::{Builder, FunctionId};
use seaglass_opt::kernel::{self, Lowered, Vectors};
use seaglass_runtime::{Effort, FrontEnd, Options, Request};
use std::ops::Range;
use std::time::Instant;

/// The function that runs work-groups.
pub const ENTRY: FunctionId = FunctionId(0);

pub struct Source {
    name: String,
    pub lowered: Lowered,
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
