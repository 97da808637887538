//! Running guest code: entering it, leaving it, stopping it and walking its stack.
//!
//! Guest code runs on a stack of its own, and every way out of it moves back to the host's. So the guest's
//! stack holds nothing but guest frames, and can be abandoned at any instruction without running destructors.
//! An *activation* is the run of frames that one [`Thread::call`] starts.

mod call;
mod context;
mod interrupt;
mod signals;
mod stack;
mod stop;
#[cfg(test)]
mod tests;
mod thread;
mod values;
mod walk;

pub use context::{Context, DirectHostFunction, HostFunction, Record};
pub use interrupt::Interrupter;
pub use stop::{Backtrace, Cause, Frame, Stop};
pub(crate) use thread::offsets;
pub use thread::{OwnedThread, Thread, TrapHandler};
pub use values::Values;
pub(crate) use walk::find_landing;
