//! What the code of a work-group reads of its launch.

/// The most work-items that a work-group has along one dimension.
pub const MOST_GROUP_EXTENT: u32 = 1024;

/// The size of [`Launch::sink`].
pub const SINK_BYTES: u32 = 64;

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
    /// [`SINK_BYTES`] writable bytes of this thread's own, which idle lanes read and write.
    pub sink: u32,
}
