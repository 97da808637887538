//! Runs kernels on a [`Device`]: the processor's cores, or a GPU.
//!
//! Either way, all the memory that a kernel can reach is in the device's arena, and a global address is an
//! offset in that. So pointers fit both machine models, and mean the same to the host and to a GPU.

mod arena;
mod arguments;
mod cpu;
mod cuda;
mod device;
mod error;
mod grid;
mod kernel;
mod pointers;

pub use arena::Block;
pub use arguments::Argument;
pub use cpu::Code;
pub use device::{Device, Dispatch, Timing};
pub use error::{Error, Fault};
pub use grid::Grid;
pub use kernel::Kernel;
