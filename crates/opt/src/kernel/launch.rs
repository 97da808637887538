//! What the code of a work-group reads of its launch.

use super::Options;
use seaglass_ir::{Access, AliasClass, Builder, Condition, Op, Type, Value};
use std::mem::offset_of;

/// The most work-items that a work-group has along one dimension.
pub const MOST_GROUP_EXTENT: u32 = 1024;

/// One thread's view of a launch. It is in the host's memory, where no access of a kernel can reach.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Launch {
    /// The host address of [`super::Lowered::scratch_bytes`] bytes that are this thread's own, outside the
    /// arena. They are best aligned to 64.
    pub scratch: u64,
    /// In work-items, and 1 for a dimension that the launch has not. None is 0.
    pub grid_size: [u32; 3],
    pub group_size: [u32; 3],
    pub group_count: [u32; 3],
    pub dimensions: u32,
    /// The size of the group segment.
    pub group_bytes: u32,
    /// Where the kernel's arguments are in the arena. The fields below are such offsets too.
    pub arguments: u32,
    /// The program's global and read-only variables.
    pub variables: u32,
    /// This thread's group segment.
    pub group: u32,
    /// This thread's private segments: [`super::Options::private_bytes`] for each work-item of a whole group.
    pub private: u32,
}

/// The last parameters of every function once it is resolved, and the first of every region.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The address of the [`Launch`].
    pub launch: Value,
    pub group: [Value; 3],
    pub local: [Value; 3],
}

impl Place {
    pub const TYPES: [Type; 7] =
        [Type::POINTER, Type::I32, Type::I32, Type::I32, Type::I32, Type::I32, Type::I32];
    /// The index of the first local id among them.
    pub const LOCAL: usize = 4;

    pub fn new(values: &[Value]) -> Self {
        let three = |start: usize| std::array::from_fn(|dimension| values[start + dimension]);
        Self { launch: values[0], group: three(1), local: three(Self::LOCAL) }
    }

    /// The 32-bit field of the launch at this offset, or an element of it.
    pub fn field(&self, b: &mut Builder, offset: usize, element: usize) -> Value {
        b.load(Type::I32, Access::new(AliasClass::IMMUTABLE, (offset + 4 * element) as i32), self.launch)
    }

    pub fn scratch(&self, b: &mut Builder) -> Value {
        b.load(
            Type::POINTER,
            Access::new(AliasClass::IMMUTABLE, offset_of!(Launch, scratch) as i32),
            self.launch,
        )
    }

    pub fn group_size(&self, b: &mut Builder, options: &Options, dimension: usize) -> Value {
        match options.group_size {
            Some(size) => b.i32(size[dimension]),
            None => self.field(b, offset_of!(Launch, group_size), dimension),
        }
    }

    /// The size of this work-group, which the edge of the grid may cut.
    pub fn extent(&self, b: &mut Builder, options: &Options, dimension: usize) -> Value {
        let whole = self.group_size(b, options, dimension);
        if options.group_size.is_some() {
            return whole;
        }
        let grid = self.field(b, offset_of!(Launch, grid_size), dimension);
        let start = b.emit(Op::Mul, &[self.group[dimension], whole]);
        let left = b.emit(Op::Sub, &[grid, start]);
        let is_cut = b.compare(Condition::Below, left, whole);
        b.select(is_cut, left, whole)
    }
}
