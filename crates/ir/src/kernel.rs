//! The payloads of the operations that only kernels have.

use crate::keyword::keywords;

keywords! {
    /// What a work-item may ask about its place in a launch.
    pub enum Query {
        /// Its index in its work-group.
        LocalId = "local_id",
        GroupId = "group_id",
        /// The size of a whole work-group.
        GroupSize = "group_size",
        /// The size of this work-group, which is less at the grid's edge.
        CurrentGroupSize = "current_group_size",
        GroupCount = "group_count",
        /// In work-items.
        GridSize = "grid_size",
        Dimensions = "dimensions",
        /// The size of the group segment, with the part that the launch adds.
        GroupBytes = "group_bytes",
        /// How many work-items take part in `Ballot` and `ReadLane`.
        WaveSize = "wave_size",
        LaneId = "lane_id",
    }
}

keywords! {
    /// An address space.
    pub enum Segment {
        Global = "global",
        /// Global addresses of memory that does not change during the launch.
        ReadOnly = "read_only",
        /// The kernel's arguments, which do not change either.
        Argument = "argument",
        Group = "group",
        Private = "private",
        /// A global address, or one made from the base of the group or private segment.
        Flat = "flat",
    }
}

keywords! {
    /// The work-items that must agree on an atomic or a fence.
    pub enum Scope {
        Group = "group",
        Device = "device",
        System = "system",
    }
}

keywords! {
    /// What an atomic of a kernel makes of the old value and its operand.
    pub enum Atomic {
        /// Leaves the old value. The operand only gives the type.
        Load = "load",
        Exchange = "exchange",
        Add = "add",
        Sub = "sub",
        And = "and",
        Or = "or",
        Xor = "xor",
        MinSigned = "min_s",
        MinUnsigned = "min_u",
        MaxSigned = "max_s",
        MaxUnsigned = "max_u",
        /// `if old >= operand { 0 } else { old + 1 }`, unsigned.
        WrapIncrement = "wrap_increment",
        /// `if old == 0 || old > operand { operand } else { old - 1 }`, unsigned.
        WrapDecrement = "wrap_decrement",
    }
}
