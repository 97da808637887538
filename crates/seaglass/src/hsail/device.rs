//! Devices, and the memory that their kernels work on.

use super::{Module, public};
use crate::{Engine, Result};
use anyhow::{Context, anyhow};
use seaglass_hsail::launch;
use std::fmt;
use std::marker::PhantomData;

/// What arrays are made of: integers and floats. Pass `f16` as `u16`, and structures as bytes.
pub trait Element: sealed::Plain {}

mod sealed {
    pub trait Plain: bytemuck::Pod {}
}

macro_rules! elements {
    ($($type:ty)*) => {$(
        impl sealed::Plain for $type {}
        impl Element for $type {}
    )*};
}
elements!(u8 u16 u32 u64 i8 i16 i32 i64 f32 f64);

/// Where kernels run, with 4 GiB for their buffers and variables.
///
/// A kernel can reach all of its device's memory and nothing else, so give kernels that must not see each
/// other's data a device each.
pub struct Device(pub(super) launch::Device);

impl Device {
    /// The processor. A launch uses as many threads as [`Config::jobs`](crate::Config::jobs) allows, the caller's
    /// among them. At [`Effort::Quick`](crate::Effort::Quick) a thread runs one work-item at a time.
    pub fn cpu(engine: &Engine) -> Result<Self> {
        let config = engine.config();
        launch::Device::cpu(config.compiler.options.clone(), config.limits.stack).map(Self).map_err(public)
    }

    /// The first NVIDIA GPU that `CUDA_VISIBLE_DEVICES` allows. The driver is loaded now, and it is an error if
    /// there is none. This path has not yet run on a GPU.
    pub fn cuda() -> Result<Self> {
        launch::Device::cuda().map(Self).map_err(public)
    }

    /// An array of `len` zeros.
    pub fn buffer<T: Element>(&mut self, len: usize) -> Result<Buffer<T>> {
        let bytes = len.checked_mul(size_of::<T>()).context("the buffer is too large")?;
        Ok(Buffer { block: self.0.allocate(bytes).map_err(public)?, element: PhantomData })
    }

    /// A buffer's elements. It fails if the buffer is another device's, or cannot be fetched from the GPU.
    pub fn data<'a, T: Element>(&'a self, buffer: &'a Buffer<T>) -> Result<&'a [T]> {
        self.0.bytes(&buffer.block).map(bytemuck::cast_slice).map_err(public)
    }

    /// As [`Self::data`], to change them.
    pub fn data_mut<'a, T: Element>(&'a mut self, buffer: &'a Buffer<T>) -> Result<&'a mut [T]> {
        self.0.bytes_mut(&buffer.block).map(bytemuck::cast_slice_mut).map_err(public)
    }

    /// A global or readonly variable of a module. The device has one copy of each, which the module's kernels
    /// share and which lasts from launch to launch.
    pub fn variable<T: Element>(&mut self, module: &Module, name: &str) -> Result<&mut [T]> {
        let bytes = self.0.variable(&module.0, name).map_err(public)?;
        bytemuck::try_cast_slice_mut(bytes)
            .map_err(|_| anyhow!("the variable `{name}` is no array of {}", std::any::type_name::<T>()))
    }

    /// Gives a module's variables their initial values again.
    pub fn reset_variables(&mut self, module: &Module) -> Result<()> {
        self.0.reset_variables(&module.0).map_err(public)
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").finish_non_exhaustive()
    }
}

/// An array in a [`Device`]'s memory, which is freed on drop.
pub struct Buffer<T> {
    pub(super) block: launch::Block,
    element: PhantomData<T>,
}

impl<T> Buffer<T> {
    /// Its global address, for a pointer that is stored in another buffer or a variable.
    pub fn address(&self) -> u32 {
        self.block.address()
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer")
            .field("address", &self.address())
            .field("bytes", &self.block.bytes())
            .finish()
    }
}
