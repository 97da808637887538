//! Launches on an NVIDIA GPU.
//!
//! The GPU has a mirror of the arena. A block is copied there before a launch if the host has written to it,
//! and back when the host next looks at it.

mod driver;

use super::arena::{Arena, RESERVED_BYTES, Side, USABLE};
use super::device::{Compiled, Prepared};
use super::{Error, Timing};
use driver::{Context, Failure, Memory, Module};
use seaglass_codegen::ptx;
use std::sync::Arc;
use std::time::Instant;

/// For the calls of a recursive kernel. The driver sets this much aside for every thread that can be resident.
const RECURSION_STACK_BYTES: usize = 16 * 1024;
const MOST_GROUP_ITEMS: u64 = 1024;
const MOST_GROUP_DEPTH: u32 = 64;
const MOST_GROUP_COUNT: [u32; 3] = [i32::MAX as u32, 65535, 65535];

const _: () = assert!(RESERVED_BYTES >= (1 << 32) + ptx::GUARD_BYTES as usize);

pub(super) struct Gpu {
    context: Arc<Context>,
    memory: Memory,
    /// By the size of the groups if all are whole, and by whether there is a timeout.
    compiled: Compiled<(Option<[u32; 3]>, bool), Arc<Module>>,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Cuda(failure.to_string())
    }
}

impl Gpu {
    pub fn open() -> Result<Self, Error> {
        let context = Arc::new(Context::open(ptx::LEAST_COMPUTE_CAPABILITY).map_err(Error::Cuda)?);
        let memory = Memory::reserve(&context, RESERVED_BYTES, USABLE.start)?;
        Ok(Self { context, memory, compiled: Compiled::default() })
    }

    /// Copies the block at `address` to the host, if a kernel may have changed it since the last time.
    pub fn download(&self, arena: &Arena, address: u32) -> Result<(), Error> {
        let mut space = arena.space();
        if let Some(entry) = space.blocks.get_mut(&address).filter(|entry| entry.newest == Side::Gpu) {
            // SAFETY: the block is live, and the host has had no view of it since the launch.
            let data = unsafe { std::slice::from_raw_parts_mut(arena.at(address), entry.bytes) };
            self.context.read(self.memory.at(address), data)?;
            entry.newest = Side::Both;
        }
        Ok(())
    }

    fn upload(&mut self, arena: &Arena) -> Result<(), Error> {
        let mut space = arena.space();
        self.memory.grow_to(space.end())?;
        for (&address, entry) in &mut space.blocks {
            if entry.newest == Side::Host {
                // SAFETY: the block is live, and the launch has borrowed the device, so nothing writes to it.
                let data = unsafe { std::slice::from_raw_parts(arena.at(address), entry.bytes) };
                self.context.write(self.memory.at(address), data)?;
            }
            entry.newest = Side::Gpu;
        }
        Ok(())
    }

    pub fn launch(&mut self, launch: &Prepared, arena: &Arena, arguments: &[u8]) -> Result<Timing, Error> {
        let (kernel, grid, has_timeout) = (launch.kernel, launch.grid, launch.timeout.is_some());
        if grid.group_items() > MOST_GROUP_ITEMS
            || grid.group_size[2] > MOST_GROUP_DEPTH
            || grid.group_count().into_iter().zip(MOST_GROUP_COUNT).any(|(count, most)| count > most)
        {
            return Err(Error::refused(format!(
                "a GPU takes work-groups of at most {MOST_GROUP_ITEMS} work-items, {MOST_GROUP_DEPTH} along z, and \
                 at most {MOST_GROUP_COUNT:?} of them"
            )));
        }
        let (bytes, most) = (launch.group_bytes, self.context.most_shared_bytes);
        if bytes > most {
            return Err(Error::refused(format!("this GPU has {most} bytes of group memory, not {bytes}")));
        }
        let start = Instant::now();
        let form = ((!grid.has_partial_groups()).then_some(grid.group_size), has_timeout);
        let module = self.compiled.get(kernel, form, || {
            if kernel.may_recurse() {
                self.context.require_stack(kernel.program.private_bytes as usize + RECURSION_STACK_BYTES)?;
            }
            Ok(Arc::new(Module::load(&self.context, kernel.ptx(&grid, has_timeout)?)?))
        })?;
        let compile = start.elapsed();

        self.upload(arena)?;
        let record = ptx::Launch {
            arena: self.memory.at(0),
            timeout: launch.timeout.map_or(0, |timeout| timeout.as_nanos().min(1 << 62) as u64),
            grid_size: grid.size,
            dimensions: grid.dimensions,
            group_bytes: launch.group_bytes,
            arguments: launch.arguments,
            variables: launch.variables,
        };
        let mut status = [0; ptx::Status::BYTES];
        for (name, data) in
            [(ptx::LAUNCH, &record.to_bytes()[..]), (ptx::ARGUMENTS, arguments), (ptx::STATUS, &status)]
        {
            self.context.write(module.variable(name)?, data)?;
        }
        let run = module.run(ptx::ENTRY, grid.group_count(), grid.group_size, launch.group_bytes).map_err(
            |failure| failure.trap().map_or_else(|| failure.into(), |trap| kernel.fault(trap, None)),
        )?;
        self.context.read(module.variable(ptx::STATUS)?, &mut status)?;
        match ptx::Status::trap(status) {
            Some((trap, offset)) => Err(kernel.fault(trap, Some(offset))),
            None => Ok(Timing { compile, run }),
        }
    }
}
