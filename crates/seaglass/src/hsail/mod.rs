//! HSAIL kernels, on every core and vector lane of the processor or on an NVIDIA GPU.
//!
//! A [`Module`] is read from BRIG, HSAIL's binary form. One of its [`Kernel`]s is launched over a grid of
//! work-items, with its arguments by name, on a [`Device`].
//!
//! ```no_run
//! use seaglass::Engine;
//! use seaglass::hsail::{Device, Module};
//!
//! let kernel = Module::from_file("saxpy.brig")?.kernel("saxpy")?;
//! let mut device = Device::cpu(&Engine::default())?;
//!
//! let (x, y, mut z) = (vec![1.0_f32; 1000], vec![2.0_f32; 1000], vec![0.0_f32; 1000]);
//! kernel.launch(&[1000], &[256]).arg("a", 3.0).arg("x", &x).arg("y", &y).arg("z", &mut z).run(&mut device)?;
//! assert_eq!(z, [5.0; 1000]);
//! # Ok::<(), seaglass::Error>(())
//! ```
//!
//! A kernel reaches only its device's memory, so each launch copies slices there, and mutable ones back.
//! A [`Buffer`] lives there, and is never copied on the processor.

mod device;
mod launch;
mod module;

pub use device::{Buffer, Device, Element};
pub use launch::{Argument, Fault, Launch, Timing};
pub use module::{Kernel, Module, Parameter, Type};

use seaglass_hsail::launch::Error;

pub(crate) fn public(error: Error) -> crate::Error {
    match error {
        Error::Fault(fault) => Fault(fault).into(),
        error => crate::format_err!("{error}"),
    }
}
