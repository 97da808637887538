//! Launches on the processor.

mod code;
mod job;
mod pool;

pub use code::Code;

use super::arena::{Arena, SEGMENT_ALIGNMENT, Temporaries};
use super::device::{Compiled, Prepared};
use super::{Error, Timing};
use job::Job;
use pool::Pool;
use seaglass_opt::kernel::Launch;
use seaglass_runtime::{Cause, Options};
use std::sync::Arc;
use std::time::Instant;

pub(super) struct Cpu {
    options: Options,
    max_stack: usize,
    /// By the size of the whole groups that the code is for, if it is only for those.
    compiled: Compiled<Option<[u32; 3]>, Arc<Code>>,
    pool: Pool,
}

impl Cpu {
    pub fn new(options: Options, max_stack: usize) -> Self {
        Self { options, max_stack, compiled: Compiled::default(), pool: Pool::default() }
    }

    pub fn launch(
        &mut self,
        launch: &Prepared,
        arena: &Arc<Arena>,
        temporaries: &mut Temporaries,
    ) -> Result<Timing, Error> {
        let (kernel, grid) = (launch.kernel, launch.grid);
        let start = Instant::now();
        let mut code = |group_size| {
            self.compiled
                .get(kernel, group_size, || Code::compile(kernel, group_size, &self.options).map(Arc::new))
        };
        let has_whole_groups = !grid.whole_group_count().contains(&0);
        let whole = has_whole_groups.then(|| code(Some(grid.group_size))).transpose()?;
        let partial = grid.has_partial_groups().then(|| code(None)).transpose()?;
        let compiled = Instant::now();

        let mut records = vec![record(launch, arena, temporaries)?];
        // If the arena has no room for the segments of every thread, fewer threads do the work.
        let others = 1..grid.groups().min(self.options.threads() as u64);
        records.extend(others.map_while(|_| record(launch, arena, temporaries).ok()));
        let deadline = launch.timeout.and_then(|timeout| compiled.checked_add(timeout));
        let job =
            Arc::new(Job::new(grid, [whole, partial], records, arena.clone(), self.max_stack, deadline));
        self.pool.run(&job);

        let Some(stop) = job.take_stop() else {
            return Ok(Timing { compile: compiled - start, run: compiled.elapsed() });
        };
        Err(match stop.cause {
            Cause::Trap(trap) => kernel.fault(trap, stop.backtrace.frames.first().map(|frame| frame.offset)),
            Cause::Host(error) => *error.downcast().expect("a job raises only errors"),
            cause => unreachable!("a kernel cannot end with {cause:?}"),
        })
    }
}

/// One thread's view of a launch, with segments of its own.
fn record(launch: &Prepared, arena: &Arc<Arena>, temporaries: &mut Temporaries) -> Result<Launch, Error> {
    let grid = launch.grid;
    let private_bytes = Code::private_bytes(launch.kernel) as usize * grid.group_items() as usize;
    Ok(Launch {
        grid_size: grid.size,
        group_size: grid.group_size,
        group_count: grid.group_count(),
        dimensions: grid.dimensions,
        group_bytes: launch.group_bytes,
        arguments: launch.arguments,
        variables: launch.variables,
        group: temporaries.take(arena, launch.group_bytes as usize, SEGMENT_ALIGNMENT)?,
        private: temporaries.take(arena, private_bytes, SEGMENT_ALIGNMENT)?,
        ..Launch::default()
    })
}
