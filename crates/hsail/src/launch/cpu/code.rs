//! Compiles a kernel for the processor, through the pipeline that every front end shares.

use crate::front_end::{ENTRY, Source};
use crate::launch::{Error, Kernel};
use seaglass_runtime::{Effort, Options, Program, Strategy};
use std::sync::Arc;

/// The machine code that runs a kernel's work-groups.
pub struct Code {
    pub(super) program: Arc<Program>,
    source: Arc<Source>,
}

impl Code {
    /// With a `group_size` the code is faster, and only for whole groups of that size.
    pub fn compile(kernel: &Kernel, group_size: Option<[u32; 3]>, options: &Options) -> Result<Self, Error> {
        let source = Arc::new(Source::lower(kernel, group_size, options)?);
        let options = Options { strategy: Strategy::Ahead(Effort::Hot), ..options.clone() };
        Ok(Self { program: Program::new(source.clone(), &options, None)?, source })
    }

    /// For each work-item.
    pub(crate) fn private_bytes(kernel: &Kernel) -> u32 {
        kernel.program.private_bytes.next_multiple_of(16)
    }

    pub(super) fn scratch_bytes(&self, group_size: [u32; 3]) -> usize {
        self.source.lowered.scratch_bytes(group_size)
    }

    pub(super) fn entry(&self) -> *const u8 {
        self.program.entry(ENTRY)
    }
}
