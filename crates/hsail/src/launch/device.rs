//! What a launch does on every device: it places the arguments and variables, and fetches the results.

use super::arena::{Arena, BUFFER_ALIGNMENT, SEGMENT_ALIGNMENT, Side, Temporaries};
use super::arguments::{self, Field};
use super::cpu::Cpu;
use super::cuda::Gpu;
use super::kernel::is_same_name;
use super::{Argument, Block, Error, Grid, Kernel};
use crate::decode::{Module, Segment};
use seaglass_runtime::Options;
use std::slice;
use std::sync::{Arc, Weak};
use std::time::Duration;

/// A kernel may write anywhere in the arena, so a launch borrows the device mutably, and so does every view
/// of a block that writes.
pub struct Device {
    arena: Arc<Arena>,
    kind: Kind,
    temporaries: Temporaries,
    /// The global and readonly variables of each module that has been used.
    images: Vec<(Weak<Module>, Block)>,
}

enum Kind {
    Cpu(Box<Cpu>),
    Gpu(Gpu),
}

/// What a launch asks for, besides its kernel and arguments.
#[derive(Clone, Copy, Debug)]
pub struct Dispatch {
    pub grid: Grid,
    /// Group memory to add directly after the kernel's variables.
    pub extra_group_bytes: u32,
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Next to nothing, if the device had the code already.
    pub compile: Duration,
    /// Without any copying of arrays.
    pub run: Duration,
}

/// A launch whose memory is in place.
pub(super) struct Prepared<'a> {
    pub kernel: &'a Arc<Kernel>,
    pub grid: Grid,
    pub timeout: Option<Duration>,
    pub group_bytes: u32,
    pub arguments: u32,
    pub variables: u32,
}

impl Device {
    /// The processor, with [`Options::threads`] threads. At the quick effort it uses no vectors.
    pub fn cpu(options: Options, max_stack: usize) -> Result<Self, Error> {
        Self::new(Kind::Cpu(Box::new(Cpu::new(options, max_stack))))
    }

    /// The first GPU that the CUDA driver shows.
    pub fn cuda() -> Result<Self, Error> {
        Self::new(Kind::Gpu(Gpu::open()?))
    }

    fn new(kind: Kind) -> Result<Self, Error> {
        Ok(Self { arena: Arena::new()?, kind, temporaries: Temporaries::default(), images: Vec::new() })
    }

    pub fn allocate(&mut self, bytes: usize) -> Result<Block, Error> {
        self.arena.allocate(bytes, BUFFER_ALIGNMENT).or_else(|_| {
            self.temporaries = Temporaries::default();
            self.arena.allocate(bytes, BUFFER_ALIGNMENT)
        })
    }

    pub fn bytes<'a>(&'a self, block: &'a Block) -> Result<&'a [u8], Error> {
        let start = self.fetch(self.address_of(block)?)?;
        // SAFETY: the block lives, and whatever writes to it borrows the device mutably.
        Ok(unsafe { slice::from_raw_parts(start, block.bytes()) })
    }

    pub fn bytes_mut<'a>(&'a mut self, block: &'a Block) -> Result<&'a mut [u8], Error> {
        self.fetch(self.address_of(block)?)?;
        Ok(self.overwrite(block.address()))
    }

    /// A global or readonly variable at the module's own scope.
    pub fn variable(&mut self, module: &Arc<Module>, name: &str) -> Result<&mut [u8], Error> {
        let variable = module.variables.iter().find(|variable| {
            matches!(variable.segment, Segment::Global | Segment::Readonly)
                && variable.is_defined
                && variable.owner.is_none()
                && is_same_name(&variable.name, name)
        });
        let variable = variable.ok_or_else(|| {
            Error::refused(format!("the module has no global or readonly variable `{}`", name.escape_debug()))
        })?;
        let image = self.image(module)?;
        self.fetch(image)?;
        Ok(&mut self.overwrite(image)[variable.offset as usize..][..variable.bytes as usize])
    }

    /// Gives a module's variables their initial values again.
    pub fn reset_variables(&mut self, module: &Arc<Module>) -> Result<(), Error> {
        let image = self.image(module)?;
        let image = self.overwrite(image);
        image.fill(0);
        module.write_globals(image);
        Ok(())
    }

    /// Runs a kernel to its end. After a fault, blocks hold whatever it wrote, and outputs are unchanged.
    pub fn launch(
        &mut self,
        kernel: &Arc<Kernel>,
        dispatch: Dispatch,
        arguments: &mut [(&str, Argument)],
    ) -> Result<Timing, Error> {
        let Dispatch { grid, extra_group_bytes, timeout } = dispatch;
        let layout = arguments::lay_out(kernel, arguments, extra_group_bytes)?;
        let function = kernel.function();
        grid.check(function, layout.group_bytes - function.group_bytes)?;

        self.temporaries.restart();
        let mut image = vec![0; function.kernarg_bytes as usize];
        let mut outputs = Vec::new();
        for ((parameter, field), (_, argument)) in layout.fields.into_iter().zip(arguments) {
            let place = &mut image[parameter.offset as usize..][..parameter.bytes as usize];
            let bits = match (field, argument) {
                (Field::Bits(bits), _) => bits,
                (Field::Address, Argument::Buffer(block)) => self.address_of(block)?.into(),
                (Field::Address, Argument::Output(data)) => {
                    let address = self.stage(data, BUFFER_ALIGNMENT)?;
                    outputs.push((address, data));
                    address.into()
                }
                (Field::Address, Argument::Input(data)) => self.stage(data, BUFFER_ALIGNMENT)?.into(),
                (_, argument) => {
                    place.copy_from_slice(self.contents(argument)?);
                    continue;
                }
            };
            place.copy_from_slice(&bits.to_le_bytes()[..parameter.bytes as usize]);
        }

        let launch = Prepared {
            kernel,
            grid,
            timeout,
            group_bytes: layout.group_bytes,
            arguments: self.stage(&image, SEGMENT_ALIGNMENT)?,
            variables: self.image(&kernel.module)?,
        };
        let timing = match &mut self.kind {
            Kind::Cpu(cpu) => cpu.launch(&launch, &self.arena, &mut self.temporaries)?,
            Kind::Gpu(gpu) => gpu.launch(&launch, &self.arena, &image)?,
        };
        for (address, data) in outputs {
            // SAFETY: the temporary block has the slice's length, and lives until the next launch.
            data.copy_from_slice(unsafe { slice::from_raw_parts(self.fetch(address)?, data.len()) });
        }
        Ok(timing)
    }

    fn contents<'a>(&'a self, array: &'a Argument) -> Result<&'a [u8], Error> {
        match array {
            Argument::Input(data) => Ok(data),
            Argument::Output(data) => Ok(data),
            Argument::Buffer(block) => self.bytes(block),
            _ => unreachable!("only an array has contents"),
        }
    }

    fn address_of(&self, block: &Block) -> Result<u32, Error> {
        let address = block.is_in(&self.arena).then(|| block.address());
        address.ok_or_else(|| Error::refused("the buffer belongs to another device"))
    }

    /// Copies bytes into a temporary block.
    fn stage(&mut self, data: &[u8], alignment: usize) -> Result<u32, Error> {
        let address = self.temporaries.take(&self.arena, data.len(), alignment)?;
        self.overwrite(address).copy_from_slice(data);
        Ok(address)
    }

    /// The address of a module's variables, which are initialized at its first use.
    fn image(&mut self, module: &Arc<Module>) -> Result<u32, Error> {
        self.images.retain(|(owner, _)| owner.strong_count() > 0);
        if let Some((_, image)) = self.images.iter().find(|(owner, _)| owner.as_ptr() == Arc::as_ptr(module))
        {
            return Ok(image.address());
        }
        let image = self.arena.allocate(module.global_bytes as usize, SEGMENT_ALIGNMENT)?;
        let address = image.address();
        self.images.push((Arc::downgrade(module), image));
        module.write_globals(self.overwrite(address));
        Ok(address)
    }

    /// Brings the host's copy of the block at `address` up to date, and says where it is.
    fn fetch(&self, address: u32) -> Result<*const u8, Error> {
        if let Kind::Gpu(gpu) = &self.kind {
            gpu.download(&self.arena, address)?;
        }
        Ok(self.arena.at(address))
    }

    /// The host's copy of a block that the caller keeps alive, which from now on is the one that counts.
    fn overwrite(&mut self, address: u32) -> &mut [u8] {
        let mut space = self.arena.space();
        let entry = space.blocks.get_mut(&address).expect("the block is live");
        entry.newest = Side::Host;
        // SAFETY: the block's pages are accessible, and every other view of them borrows the device.
        unsafe { slice::from_raw_parts_mut(self.arena.at(address), entry.bytes) }
    }
}

/// The code that a device has compiled for each kernel, in each of the forms `K` that launches asked for.
pub(super) struct Compiled<K, T>(Vec<(Weak<Kernel>, K, T)>);

impl<K, T> Default for Compiled<K, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, T: Clone> Compiled<K, T> {
    pub fn get(
        &mut self,
        kernel: &Arc<Kernel>,
        form: K,
        compile: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.0.retain(|(owner, ..)| owner.strong_count() > 0);
        let known =
            self.0.iter().find(|(owner, other, _)| owner.as_ptr() == Arc::as_ptr(kernel) && *other == form);
        match known {
            Some((.., code)) => Ok(code.clone()),
            None => compile().inspect(|code| self.0.push((Arc::downgrade(kernel), form, code.clone()))),
        }
    }
}
