//! The target for NVIDIA GPUs, which prints the graphs of one work-item as PTX.
//!
//! The driver's compiler optimizes, inlines and allocates registers, so this target shares none of the
//! native back end. A work-group is a thread block, and a wavefront is a warp. No name of the guest's reaches
//! the text: functions, blocks and registers are numbered.
//!
//! The module's kernel is [`ENTRY`], and has no parameters. Before each launch the host fills in the
//! constants [`LAUNCH`] and [`ARGUMENTS`] and zeroes the variable [`STATUS`]. The group segment is the block's
//! dynamic shared memory.

mod arithmetic;
mod control;
mod memory;
mod printer;
mod work_item;

use printer::Printer;
use seaglass_ir::{FunctionId, Graph, Op, Segment, Trap, Value};
use std::ffi::CStr;
use std::fmt;
use std::mem::offset_of;

pub const ENTRY: &CStr = c"kernel";
/// Holds a [`Launch`].
pub const LAUNCH: &CStr = c"launch";
/// Holds the kernel's arguments.
pub const ARGUMENTS: &CStr = c"arguments";
/// Holds a [`Status`].
pub const STATUS: &CStr = c"status";

/// The oldest GPUs that schedule the threads of a warp independently, which a loop that waits relies on.
pub const LEAST_COMPUTE_CAPABILITY: i32 = 7;

/// Flat addresses from here on stand for the group and private segments, so the arena holds nothing there.
pub const APERTURES: u32 = 0xffc0_0000;
const APERTURE_BYTES: u32 = 1 << 20;
/// An access may reach this far beyond the arena's 4 GiB.
pub const GUARD_BYTES: u32 = 64 * 1024;

/// What a thread may have of local memory, and a module of constant memory besides its [`Launch`].
const MOST_PRIVATE_BYTES: u32 = 511 * 1024;
const MOST_ARGUMENT_BYTES: u32 = 63 * 1024;

/// What the code reads of its launch.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Launch {
    /// The device's address of the arena. An access adds the low 32 bits of its own address to it.
    pub arena: u64,
    /// In nanoseconds, for code that [`Options::has_timeout`].
    pub timeout: u64,
    pub grid_size: [u32; 3],
    pub dimensions: u32,
    pub group_bytes: u32,
    /// Where in the arena a second copy of the arguments is.
    pub arguments: u32,
    /// Where in the arena the program's variables are.
    pub variables: u32,
}

impl Launch {
    /// The fields in order, without the padding after them.
    pub fn to_bytes(self) -> Vec<u8> {
        let Self { arena, timeout, grid_size: [x, y, z], dimensions, group_bytes, arguments, variables } =
            self;
        let narrow = [x, y, z, dimensions, group_bytes, arguments, variables].map(u32::to_le_bytes);
        [[arena, timeout].map(u64::to_le_bytes).as_flattened(), narrow.as_flattened()].concat()
    }
}

/// What the code tells of its launch.
#[repr(C)]
pub struct Status {
    /// One more than the number of a trap in the low half, and its place in the high one. The work-item
    /// just ends, since a trap of the GPU's own would lose the cause and the context with it.
    trap: u64,
    /// On the GPU's clock. The first work-item sets it.
    deadline: u64,
}

impl Status {
    pub const BYTES: usize = size_of::<Self>();

    /// A trap that some work-item met, and its offset in the bytecode.
    pub fn trap(bytes: [u8; Self::BYTES]) -> Option<(Trap, u32)> {
        let trap = u64::from_le_bytes(*bytes[offset_of!(Self, trap)..].first_chunk()?);
        Some((*Trap::ALL.get((trap as u32).checked_sub(1)? as usize)?, (trap >> 32) as u32))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// With a size, the code is only for whole groups of that size.
    pub group_size: Option<[u32; 3]>,
    /// For each work-item.
    pub private_bytes: u32,
    pub argument_bytes: u32,
    /// Whether loops and calls look at the clock. The host has no way to stop a kernel.
    pub has_timeout: bool,
}

/// What a GPU cannot do.
#[derive(Clone, Debug)]
pub struct Unsupported(String);

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the PTX target does not support {}", self.0)
    }
}

impl std::error::Error for Unsupported {}

/// The PTX module of `kernel`. The number of a function is its place in `graphs`.
pub fn print(graphs: &[Graph], kernel: FunctionId, options: Options) -> Result<String, Unsupported> {
    for (what, bytes, most) in [
        ("private memory for each work-item", options.private_bytes, MOST_PRIVATE_BYTES),
        ("arguments", options.argument_bytes, MOST_ARGUMENT_BYTES),
    ] {
        if bytes > most {
            return Err(Unsupported(format!("more than {most} bytes of {what}")));
        }
    }
    let mut text = format!(
        ".version 6.3\n.target sm_{LEAST_COMPUTE_CAPABILITY}0\n.address_size 64\n\n\
         .visible .const .align 8 .b8 launch[{}];\n\
         .visible .const .align 256 .b8 arguments[{}];\n\
         .visible .global .align 8 .b8 status[{}];\n\
         .extern .shared .align 256 .b8 group[];\n",
        size_of::<Launch>(),
        options.argument_bytes.max(1),
        Status::BYTES,
    );
    let numbered = || (0..).map(FunctionId).zip(graphs);
    for (function, graph) in numbered().filter(|&(function, _)| function != kernel) {
        text += &format!("{};\n", control::heading(function, graph));
    }
    let has = |test: fn(Op) -> bool| {
        graphs.iter().any(|graph| (0..graph.value_count() as u32).any(|value| test(graph.op(Value(value)))))
    };
    let has_apertures = has(|op| matches!(op, Op::SegmentBase(Segment::Group | Segment::Private)));
    let has_private = has_apertures
        || has(|op| {
            matches!(op, Op::SegmentLoad(Segment::Private, ..) | Op::SegmentStore(Segment::Private, ..))
        });
    for (function, graph) in numbered() {
        let function = (function != kernel).then_some(function);
        Printer { text: &mut text, graph, options, has_apertures, has_private }.function(function)?;
    }
    Ok(text)
}
