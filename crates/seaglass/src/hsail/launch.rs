//! Describing a launch, and what comes of it.

use super::{Buffer, Device, Element, Kernel, public};
use crate::{Result, Trap};
use seaglass_hsail::launch::{self, Dispatch, Grid};
use std::fmt;
use std::time::Duration;

/// A launch that is being described. It starts with [`Kernel::launch`], and can run any number of times.
#[must_use = "nothing happens until it is run"]
pub struct Launch<'a> {
    kernel: &'a Kernel,
    grid: Vec<u32>,
    group: Vec<u32>,
    arguments: Vec<(&'a str, launch::Argument<'a>)>,
    extra_group_bytes: u32,
    timeout: Option<Duration>,
}

impl<'a> Launch<'a> {
    pub(super) fn new(kernel: &'a Kernel, grid: &[u32], group: &[u32]) -> Self {
        Self {
            kernel,
            grid: grid.into(),
            group: group.into(),
            arguments: Vec::new(),
            extra_group_bytes: 0,
            timeout: None,
        }
    }

    /// Gives the parameter `name` its value. Each needs exactly one.
    pub fn arg(mut self, name: &'a str, value: impl Into<Argument<'a>>) -> Self {
        self.arguments.push((name, value.into().0));
        self
    }

    /// Adds group memory directly after the kernel's own variables. If the kernel takes the address of such
    /// memory as a parameter, use [`Argument::group_memory`] instead.
    pub fn extra_group_memory(mut self, bytes: u32) -> Self {
        self.extra_group_bytes = bytes;
        self
    }

    /// Stops the kernel with [`Trap::Interrupt`] after this long, not counting compilation.
    pub fn timeout(mut self, timeout: Option<Duration>) -> Self {
        self.timeout = timeout;
        self
    }

    /// Runs the kernel, and returns when it has ended.
    ///
    /// An argument that is missing or does not fit is named in the error. If the kernel is stopped, the error is
    /// a [`Fault`]; then slices are unchanged, and buffers hold whatever it had written.
    pub fn run(&mut self, device: &mut Device) -> Result<Timing> {
        let grid = Grid::new(&self.grid, &self.group).map_err(public)?;
        let dispatch = Dispatch { grid, extra_group_bytes: self.extra_group_bytes, timeout: self.timeout };
        let launch::Timing { compile, run } =
            device.0.launch(&self.kernel.0, dispatch, &mut self.arguments).map_err(public)?;
        Ok(Timing { compile, run })
    }
}

impl fmt::Debug for Launch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kernel, grid, group, .. } = self;
        f.debug_struct("Launch")
            .field("kernel", kernel)
            .field("grid", grid)
            .field("group", group)
            .finish_non_exhaustive()
    }
}

/// How long a launch took.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// Making code for the device. This is next to nothing if it had the code already.
    pub compile: Duration,
    /// Running it, without the copying of any array.
    pub run: Duration,
}

/// The value of a kernel's parameter, which is made with `into` from:
///
/// - an integer, which must fit the parameter's type, or a float, which is rounded to it;
/// - a slice, array or vector, which the kernel gets a copy of. If it is mutable, that is copied back;
/// - a [`Buffer`], which the kernel works on in place.
///
/// The kernel gets the address of the elements. But if the parameter is itself an array, is packed or has 128
/// bits, it gets the elements, whose size must be the parameter's.
pub struct Argument<'a>(launch::Argument<'a>);

impl Argument<'_> {
    /// The address in the group segment of so many more bytes, which each work-group has for itself.
    pub fn group_memory(bytes: u32) -> Self {
        Self(launch::Argument::Group(bytes))
    }
}

macro_rules! numbers {
    ($variant:ident($wide:ty): $($type:ty)*) => {$(
        impl From<$type> for Argument<'_> {
            fn from(number: $type) -> Self {
                Self(launch::Argument::$variant(number as $wide))
            }
        }
    )*};
}
numbers!(Integer(i128): u8 u16 u32 u64 usize i8 i16 i32 i64 i128);
numbers!(Float(f64): f32 f64);

macro_rules! arrays {
    ($($array:ty $(where $length:ident)?;)*) => {$(
        impl<'a, T: Element $(, const $length: usize)?> From<&'a $array> for Argument<'a> {
            fn from(elements: &'a $array) -> Self {
                Self(launch::Argument::Input(bytemuck::cast_slice(&elements[..])))
            }
        }

        impl<'a, T: Element $(, const $length: usize)?> From<&'a mut $array> for Argument<'a> {
            fn from(elements: &'a mut $array) -> Self {
                Self(launch::Argument::Output(bytemuck::cast_slice_mut(&mut elements[..])))
            }
        }
    )*};
}
arrays! {
    [T];
    Vec<T>;
    [T; N] where N;
}

impl<'a, T> From<&'a Buffer<T>> for Argument<'a> {
    fn from(buffer: &'a Buffer<T>) -> Self {
        Self(launch::Argument::Buffer(&buffer.block))
    }
}

impl fmt::Debug for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Argument").finish_non_exhaustive()
    }
}

/// Why a kernel was stopped. It displays with the kernel's name and the instruction at fault.
#[derive(Clone, Debug)]
pub struct Fault(pub(super) launch::Fault);

impl Fault {
    /// The cause, such as [`Trap::MemoryOutOfBounds`], [`Trap::StackOverflow`] or [`Trap::Interrupt`].
    pub fn trap(&self) -> Trap {
        Trap::from_core(self.0.trap)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Fault {}
