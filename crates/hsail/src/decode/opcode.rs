//! The table of instructions: each one's name, format, operands and types.

use super::types::set::*;

/// The layouts of an instruction's entry, in the order of their kinds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Format {
    Address,
    Atomic,
    Basic,
    Branch,
    Compare,
    Convert,
    Image,
    Lane,
    Memory,
    Fence,
    /// With rounding, flushing and packing. An entry that needs none of them may be basic.
    Modified,
    QueryImage,
    QuerySampler,
    Queue,
    Segment,
    SegmentConvert,
    Signal,
    Source,
}

pub(super) struct OpcodeInfo {
    pub name: &'static str,
    pub format: Format,
    /// A letter for each operand, or `*` for any operands.
    ///
    /// | Letter | Operand |
    /// |---|---|
    /// | `d` | a register of the instruction's type, which is written |
    /// | `a`, `s` | a value of the instruction's type, or of its source type |
    /// | `D`, `A`, `S` | as the small letter, or a vector of those |
    /// | `u`, `c` | a `u32`, or a `b1` |
    /// | `k` | a condition: packed if the type is, or else a `b1` |
    /// | `i`, `x` | a constant `u32`; one that is a dimension |
    /// | `m` | an address |
    /// | `l`, `L`, `f`, `F` | a label or a list of them; a function or a list of them |
    /// | `v` | a list of arguments |
    /// | `b` | a fine-grained barrier, or a register with its address |
    pub operands: &'static str,
    pub types: u128,
    pub source_types: u128,
}

macro_rules! opcodes {
    (@or_none) => { NONE };
    (@or_none $set:expr) => { $set };
    ($($opcode:ident = $name:literal, $format:ident, $operands:literal, $types:expr $(, from $sources:expr)?;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Opcode { $($opcode),* }

        impl Opcode {
            /// Every opcode, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$opcode),*];
        }

        const TABLE: &[OpcodeInfo] = &[$(OpcodeInfo {
            name: $name,
            format: Format::$format,
            operands: $operands,
            types: $types,
            source_types: opcodes!(@or_none $($sources)?),
        }),*];
    };
}

impl Opcode {
    pub(super) fn info(self) -> &'static OpcodeInfo {
        &TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Whether the first operand is written, and not read.
    pub fn has_destination(self) -> bool {
        self.info().operands.starts_with(['d', 'D'])
    }
}

opcodes! {
    Nop = "nop", Basic, "", NONE;
    Abs = "abs", Modified, "da", SIGNED | PACKED_SIGNED | FLOATS;
    Add = "add", Modified, "daa", ARITHMETIC;
    Borrow = "borrow", Basic, "daa", INT;
    Carry = "carry", Basic, "daa", INT;
    Ceil = "ceil", Modified, "da", FLOATS;
    CopySign = "copysign", Modified, "daa", FLOATS;
    Div = "div", Modified, "daa", INT | FLOATS;
    Floor = "floor", Modified, "da", FLOATS;
    Fma = "fma", Modified, "daaa", FLOAT;
    Fract = "fract", Modified, "da", FLOATS;
    Mad = "mad", Modified, "daaa", INT | FLOAT;
    Max = "max", Modified, "daa", ARITHMETIC;
    Min = "min", Modified, "daa", ARITHMETIC;
    Mul = "mul", Modified, "daa", ARITHMETIC;
    MulHi = "mulhi", Modified, "daa", INT | PACKED_INT;
    Neg = "neg", Modified, "da", SIGNED | PACKED_SIGNED | FLOATS;
    Rem = "rem", Basic, "daa", INT;
    Rint = "rint", Modified, "da", FLOATS;
    Sqrt = "sqrt", Modified, "da", FLOATS;
    Sub = "sub", Modified, "daa", ARITHMETIC;
    Trunc = "trunc", Modified, "da", FLOATS;
    Mad24 = "mad24", Basic, "daaa", INT32;
    Mad24Hi = "mad24hi", Basic, "daaa", INT32;
    Mul24 = "mul24", Basic, "daa", INT32;
    Mul24Hi = "mul24hi", Basic, "daa", INT32;
    Shl = "shl", Basic, "dau", INT | PACKED_INT;
    Shr = "shr", Basic, "dau", INT | PACKED_INT;
    And = "and", Basic, "daa", B1 | BITS;
    Not = "not", Basic, "da", B1 | BITS;
    Or = "or", Basic, "daa", B1 | BITS;
    PopCount = "popcount", Source, "ds", U32, from BITS;
    Xor = "xor", Basic, "daa", B1 | BITS;
    BitExtract = "bitextract", Basic, "dauu", INT;
    BitInsert = "bitinsert", Basic, "daauu", INT;
    BitMask = "bitmask", Basic, "duu", BITS;
    BitRev = "bitrev", Basic, "da", BITS;
    BitSelect = "bitselect", Basic, "daaa", BITS;
    FirstBit = "firstbit", Source, "ds", U32, from INT;
    LastBit = "lastbit", Source, "ds", U32, from INT;
    Combine = "combine", Source, "dS", B64 | B128, from BITS;
    Expand = "expand", Source, "Ds", BITS, from B64 | B128;
    Lda = "lda", Address, "dm", UNSIGNED;
    Mov = "mov", Basic, "da", B1 | BITS | B128 | INT | FLOAT | OPAQUE;
    Shuffle = "shuffle", Basic, "daai", SHORT_PACKED;
    UnpackHi = "unpackhi", Basic, "daa", SHORT_PACKED;
    UnpackLo = "unpacklo", Basic, "daa", SHORT_PACKED;
    Pack = "pack", Source, "dasu", PACKED, from INT | FLOAT;
    Unpack = "unpack", Source, "dsu", INT | FLOAT, from PACKED;
    Cmov = "cmov", Basic, "dkaa", B1 | BITS | PACKED;
    Class = "class", Source, "dsu", B1, from FLOAT;
    NCos = "ncos", Basic, "da", F32;
    NExp2 = "nexp2", Basic, "da", F32;
    NFma = "nfma", Basic, "daaa", FLOAT;
    NLog2 = "nlog2", Basic, "da", F32;
    NRcp = "nrcp", Basic, "da", FLOAT;
    NRsqrt = "nrsqrt", Basic, "da", FLOAT;
    NSin = "nsin", Basic, "da", F32;
    NSqrt = "nsqrt", Basic, "da", FLOAT;
    BitAlign = "bitalign", Basic, "daaa", B32;
    ByteAlign = "bytealign", Basic, "daaa", B32;
    PackCvt = "packcvt", Source, "dssss", U8X4, from F32;
    UnpackCvt = "unpackcvt", Source, "dsi", F32, from U8X4;
    Lerp = "lerp", Basic, "daaa", U8X4;
    Sad = "sad", Source, "dssa", U32, from U32 | U8X4 | U16X2;
    SadHi = "sadhi", Source, "dssa", U16X2, from U8X4;
    SegmentP = "segmentp", SegmentConvert, "ds", B1, from UNSIGNED;
    FlatToSegment = "ftos", SegmentConvert, "ds", UNSIGNED, from UNSIGNED;
    SegmentToFlat = "stof", SegmentConvert, "ds", UNSIGNED, from UNSIGNED;
    Cmp = "cmp", Compare, "dss", B1 | INT | FLOAT | PACKED_UNSIGNED, from B1 | BITS | ARITHMETIC;
    Cvt = "cvt", Convert, "ds", B1 | NUMBER, from B1 | NUMBER;
    Ld = "ld", Memory, "Dm", NUMBER | B128 | OPAQUE;
    St = "st", Memory, "Am", NUMBER | B128 | OPAQUE;
    Atomic = "atomic", Atomic, "dmaa", BITS | INT;
    AtomicNoRet = "atomicnoret", Atomic, "ma", BITS | INT;
    Signal = "signal", Signal, "*", ANY;
    SignalNoRet = "signalnoret", Signal, "*", ANY;
    MemFence = "memfence", Fence, "", NONE;
    RdImage = "rdimage", Image, "*", ANY;
    LdImage = "ldimage", Image, "*", ANY;
    StImage = "stimage", Image, "*", ANY;
    ImageFence = "imagefence", Basic, "", NONE;
    QueryImage = "queryimage", QueryImage, "*", ANY;
    QuerySampler = "querysampler", QuerySampler, "*", ANY;
    Cbr = "cbr", Branch, "al", B1;
    Br = "br", Branch, "l", NONE;
    Sbr = "sbr", Branch, "aL", UNSIGNED;
    Barrier = "barrier", Branch, "", NONE;
    WaveBarrier = "wavebarrier", Branch, "", NONE;
    ArriveFbar = "arrivefbar", Branch, "b", NONE;
    InitFbar = "initfbar", Basic, "b", NONE;
    JoinFbar = "joinfbar", Branch, "b", NONE;
    LeaveFbar = "leavefbar", Branch, "b", NONE;
    ReleaseFbar = "releasefbar", Basic, "b", NONE;
    WaitFbar = "waitfbar", Branch, "b", NONE;
    Ldf = "ldf", Basic, "db", U32;
    ActiveLaneCount = "activelanecount", Lane, "ds", U32, from B1;
    ActiveLaneId = "activelaneid", Lane, "d", U32;
    ActiveLaneMask = "activelanemask", Lane, "Ds", B64, from B1;
    ActiveLanePermute = "activelanepermute", Lane, "dauac", B1 | BITS | B128;
    Call = "call", Branch, "vfv", NONE;
    SCall = "scall", Branch, "vavF", UNSIGNED;
    ICall = "icall", Branch, "vavf", UNSIGNED;
    Ret = "ret", Basic, "", NONE;
    Alloca = "alloca", Memory, "da", U32;
    CurrentWorkGroupSize = "currentworkgroupsize", Basic, "dx", U32;
    CurrentWorkItemFlatId = "currentworkitemflatid", Basic, "d", U32;
    Dim = "dim", Basic, "d", U32;
    GridGroups = "gridgroups", Basic, "dx", U32;
    GridSize = "gridsize", Basic, "dx", UNSIGNED;
    PacketCompletionSig = "packetcompletionsig", Basic, "d", OPAQUE;
    PacketId = "packetid", Basic, "d", U64;
    WorkGroupId = "workgroupid", Basic, "dx", U32;
    WorkGroupSize = "workgroupsize", Basic, "dx", U32;
    WorkItemAbsId = "workitemabsid", Basic, "dx", UNSIGNED;
    WorkItemFlatAbsId = "workitemflatabsid", Basic, "d", UNSIGNED;
    WorkItemFlatId = "workitemflatid", Basic, "d", U32;
    WorkItemId = "workitemid", Basic, "dx", U32;
    ClearDetectExcept = "cleardetectexcept", Basic, "a", U32;
    GetDetectExcept = "getdetectexcept", Basic, "d", U32;
    SetDetectExcept = "setdetectexcept", Basic, "a", U32;
    AddQueueWriteIndex = "addqueuewriteindex", Queue, "*", U64;
    CasQueueWriteIndex = "casqueuewriteindex", Queue, "*", U64;
    LdQueueReadIndex = "ldqueuereadindex", Queue, "*", U64;
    LdQueueWriteIndex = "ldqueuewriteindex", Queue, "*", U64;
    StQueueReadIndex = "stqueuereadindex", Queue, "*", U64;
    StQueueWriteIndex = "stqueuewriteindex", Queue, "*", U64;
    Clock = "clock", Basic, "d", U64;
    CuId = "cuid", Basic, "d", U32;
    DebugTrap = "debugtrap", Basic, "a", U32;
    GroupBasePtr = "groupbaseptr", Basic, "d", U32;
    KernargBasePtr = "kernargbaseptr", Basic, "d", UNSIGNED;
    LaneId = "laneid", Basic, "d", U32;
    MaxCuId = "maxcuid", Basic, "d", U32;
    MaxWaveId = "maxwaveid", Basic, "d", U32;
    NullPtr = "nullptr", Segment, "d", UNSIGNED;
    WaveId = "waveid", Basic, "d", U32;
}
