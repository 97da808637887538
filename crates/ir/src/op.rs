//! The table of operations. The builder, the text form and the verifier all derive from it.

use crate::{
    Access, Atomic, ClassSet, Condition, FloatCondition, Format, FunctionId, Half, Lanes, Query, Rounding,
    Scope, Segment, Sign, Trap, Type, Update, Width,
};
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

/// Hands every operation to the macro `$derive`, each as
/// `Variant(field: Type, …) = "name" (operand rules) -> result rule, effect;`.
macro_rules! operations {
    ($derive:ident) => { $derive! {
        // Values that are in no block's list of nodes.

        /// The bits of a scalar, zero-extended. A `Ref` is null or a small integer.
        Const(bits: Bits) = "const" () -> Given, Floating;
        /// An index into the graph's vectors. A `V256` has those bits in both halves.
        VConst(index: u32) = "vconst" () -> Vector, Floating;
        /// The address in the context register.
        Context = "context" () -> I64, Floating;
        /// The address in the base register.
        Base = "base" () -> I64, Floating;
        /// A parameter of a block.
        Param(index: u32) = "param" () -> Given, Defined;
        /// A result of the call whose number is `index + 1` below this node's.
        Result(index: u16) = "result" () -> Given, Defined;

        // Integers. A shift or rotation takes its count modulo the width.

        Add = "add" (Integer, First) -> First, Commutative;
        Sub = "sub" (Integer, First) -> First, Pure;
        Mul = "mul" (Integer, First) -> First, Commutative;
        /// The upper half of the double-width product.
        MulHigh(sign: Sign) = "mulhigh" (Integer, First) -> First, Commutative;
        /// Earlier checks have ruled out a zero divisor and, if signed, the least integer over -1.
        Div(sign: Sign) = "div" (Integer, First) -> First, Guarded;
        /// As for `Div`, both cases.
        Rem(sign: Sign) = "rem" (Integer, First) -> First, Guarded;
        And = "and" (Integer, First) -> First, Commutative;
        Or = "or" (Integer, First) -> First, Commutative;
        Xor = "xor" (Integer, First) -> First, Commutative;
        Shl = "shl" (Integer, Integer) -> First, Pure;
        Shr(sign: Sign) = "shr" (Integer, Integer) -> First, Pure;
        Rotl = "rotl" (Integer, Integer) -> First, Pure;
        Rotr = "rotr" (Integer, Integer) -> First, Pure;
        Clz = "clz" (Integer) -> First, Pure;
        Ctz = "ctz" (Integer) -> First, Pure;
        Popcnt = "popcnt" (Integer) -> First, Pure;
        ByteSwap = "bswap" (Integer) -> First, Pure;
        /// Whether the true result, of signed operands, does not fit.
        AddOverflows = "add_overflows" (I32, I32) -> I32, Commutative;
        SubOverflows = "sub_overflows" (I32, I32) -> I32, Pure;
        MulOverflows = "mul_overflows" (I32, I32) -> I32, Commutative;
        /// References are only compared for equality.
        Compare(condition: Condition) = "cmp" (Word, First) -> I32, Pure;
        /// The first operand if the third is true, else the second.
        Select = "select" (Any, First, I32) -> First, Pure;

        // Floats. Arithmetic on a NaN gives some quiet NaN; sign operations keep its bits.

        FAdd = "fadd" (Float, First) -> First, Pure;
        FSub = "fsub" (Float, First) -> First, Pure;
        FMul = "fmul" (Float, First) -> First, Pure;
        FDiv = "fdiv" (Float, First) -> First, Pure;
        /// NaN if either operand is, and -0 is below 0.
        FMin = "fmin" (Float, First) -> First, Pure;
        FMax = "fmax" (Float, First) -> First, Pure;
        FCopySign = "fcopysign" (Float, First) -> First, Pure;
        FNeg = "fneg" (Float) -> First, Pure;
        FAbs = "fabs" (Float) -> First, Pure;
        FSqrt = "fsqrt" (Float) -> First, Pure;
        FRound(rounding: Rounding) = "fround" (Float) -> First, Pure;
        FCompare(condition: FloatCondition) = "fcmp" (Float, First) -> I32, Pure;

        // Conversions.

        Extend(sign: Sign) = "extend" (I32) -> I64, Pure;
        Wrap = "wrap" (I64) -> I32, Pure;
        /// Copies the top bit of the low part into the rest.
        ExtendLow(width: Width) = "extend_low" (Integer) -> First, Pure;
        IntToFloat(sign: Sign) = "int_to_float" (Integer) -> Given, Pure;
        /// Truncates. For a NaN or a value out of range, the result is any integer.
        FloatToInt(sign: Sign) = "float_to_int" (Float) -> Given, Pure;
        /// Truncates and clamps; NaN gives zero.
        FloatToIntSaturating(sign: Sign) = "float_to_int_sat" (Float) -> Given, Pure;
        /// From one float type to the other.
        FloatToFloat = "float_to_float" (Float) -> Given, Pure;
        /// The same bits as another scalar type of that size. It never makes a reference to an object, and
        /// of an object's bits only the lowest is stable, and the upper half if it is tagged.
        Bitcast = "bitcast" (Any) -> Given, Pure;
        Tag = "tag" (Ref) -> Tagged, Pure;
        /// An earlier check has shown that the upper half is zero.
        Untag = "untag" (Tagged) -> Ref, Guarded;

        // Vectors. `lanes` describes the operands, unless the entry says otherwise. A "relaxed" operation
        // may give any of the results that WebAssembly's relaxed SIMD allows, but the same one every time.

        VSplat(lanes: Lanes) = "vsplat" (Any) -> V128, Pure;
        /// The scalar in the lowest lane, and zeros above it.
        VFromScalar = "vfrom_scalar" (Any) -> V128, Pure;
        /// The sign matters for 8- and 16-bit lanes only.
        VExtract(lanes: Lanes, lane: u8, sign: Sign) = "vextract" (V128) -> Given, Pure;
        VInsert(lanes: Lanes, lane: u8) = "vinsert" (V128, Any) -> V128, Pure;
        /// Picks from the 32 bytes of both operands, by the bytes of one of the graph's vectors.
        VShuffle(index: u32) = "vshuffle" (Vector, First) -> First, Pure;
        /// Picks bytes of the first operand by the second; an index above 15 gives zero.
        VSwizzle = "vswizzle" (V128, V128) -> V128, Pure;
        VSwizzleRelaxed = "vswizzle_relaxed" (V128, V128) -> V128, Pure;
        VNot = "vnot" (Vector) -> First, Pure;
        VAnd = "vand" (Vector, First) -> First, Commutative;
        /// `first & !second`.
        VAndNot = "vandnot" (Vector, First) -> First, Pure;
        VOr = "vor" (Vector, First) -> First, Commutative;
        VXor = "vxor" (Vector, First) -> First, Commutative;
        /// Bits of the first operand where the third has ones, else of the second.
        VBitSelect = "vbitselect" (Vector, First, First) -> First, Pure;
        VLaneSelectRelaxed(lanes: Lanes) = "vlaneselect_relaxed" (Vector, First, First) -> First, Pure;
        VAnyTrue = "vany_true" (Vector) -> I32, Pure;
        VAllTrue(lanes: Lanes) = "vall_true" (V128) -> I32, Pure;
        VBitmask(lanes: Lanes) = "vbitmask" (Vector) -> I32, Pure;
        /// For integer and float lanes, like the next four. There is no product of bytes.
        VAdd(lanes: Lanes) = "vadd" (Vector, First) -> First, Pure;
        VSub(lanes: Lanes) = "vsub" (Vector, First) -> First, Pure;
        VMul(lanes: Lanes) = "vmul" (Vector, First) -> First, Pure;
        VNeg(lanes: Lanes) = "vneg" (Vector) -> First, Pure;
        VAbs(lanes: Lanes) = "vabs" (Vector) -> First, Pure;
        /// For lanes of up to 32 bits.
        VMin(lanes: Lanes, sign: Sign) = "vmin" (Vector, First) -> First, Commutative;
        VMax(lanes: Lanes, sign: Sign) = "vmax" (Vector, First) -> First, Commutative;
        /// For 8- and 16-bit lanes, like the next two.
        VAddSaturating(lanes: Lanes, sign: Sign) = "vadd_sat" (V128, V128) -> V128, Commutative;
        VSubSaturating(lanes: Lanes, sign: Sign) = "vsub_sat" (V128, V128) -> V128, Pure;
        /// Unsigned, rounding up.
        VAverage(lanes: Lanes) = "vaverage" (V128, V128) -> V128, Commutative;
        /// Of each byte.
        VPopcnt = "vpopcnt" (V128) -> V128, Pure;
        /// The rounded, saturated product of 16-bit fixed-point lanes.
        VQ15Mul = "vq15mul" (V128, V128) -> V128, Commutative;
        VQ15MulRelaxed = "vq15mul_relaxed" (V128, V128) -> V128, Commutative;
        /// The count is taken modulo the lane's width.
        VShl(lanes: Lanes) = "vshl" (Vector, I32) -> First, Pure;
        VShr(lanes: Lanes, sign: Sign) = "vshr" (Vector, I32) -> First, Pure;
        /// All ones or all zeros in each lane. 64-bit lanes have no unsigned conditions.
        VCompare(lanes: Lanes, condition: Condition) = "vcmp" (Vector, First) -> First, Pure;
        /// Saturates the signed 16- or 32-bit lanes of both operands to half their width, with this sign.
        VNarrow(lanes: Lanes, sign: Sign) = "vnarrow" (V128, V128) -> V128, Pure;
        VExtend(lanes: Lanes, sign: Sign, half: Half) = "vextend" (V128) -> V128, Pure;
        VExtendMul(lanes: Lanes, sign: Sign, half: Half) = "vextend_mul" (V128, V128) -> V128, Commutative;
        /// Widens 8- or 16-bit lanes, and adds neighbours.
        VAddPairs(lanes: Lanes, sign: Sign) = "vadd_pairs" (V128) -> V128, Pure;
        /// Multiplies signed 16-bit lanes, and adds neighbours into 32 bits.
        VDot = "vdot" (V128, V128) -> V128, Commutative;
        /// Multiplies signed bytes by 7-bit ones, and adds neighbours into 16 bits.
        VDotRelaxed = "vdot_relaxed" (V128, V128) -> V128, Pure;
        VFDiv(lanes: Lanes) = "vfdiv" (Vector, First) -> First, Pure;
        VFMin(lanes: Lanes) = "vfmin" (Vector, First) -> First, Pure;
        VFMax(lanes: Lanes) = "vfmax" (Vector, First) -> First, Pure;
        /// `if second < first { second } else { first }`.
        VFPseudoMin(lanes: Lanes) = "vfpmin" (V128, V128) -> V128, Pure;
        /// `if first < second { second } else { first }`.
        VFPseudoMax(lanes: Lanes) = "vfpmax" (V128, V128) -> V128, Pure;
        VFSqrt(lanes: Lanes) = "vfsqrt" (Vector) -> First, Pure;
        VFRound(lanes: Lanes, rounding: Rounding) = "vfround" (Vector) -> First, Pure;
        VFCompare(lanes: Lanes, condition: FloatCondition) = "vfcmp" (Vector, First) -> First, Pure;
        /// `first * second + third`, fused or not.
        VFMulAddRelaxed(lanes: Lanes) = "vfmuladd_relaxed" (Vector, First, First) -> First, Pure;
        /// From 32-bit integers (the low two, for `F64`) to these lanes.
        VIntToFloat(lanes: Lanes, sign: Sign) = "vint_to_float" (Vector) -> First, Pure;
        /// To 32-bit integers (the low two and zeros, for `F64`), saturating.
        VFloatToInt(lanes: Lanes, sign: Sign) = "vfloat_to_int" (Vector) -> First, Pure;
        VFloatToIntRelaxed(lanes: Lanes, sign: Sign) = "vfloat_to_int_relaxed" (V128) -> V128, Pure;
        /// The low two `F32` lanes to `F64`.
        VPromote = "vpromote" (V128) -> V128, Pure;
        /// `F64` lanes to the low two `F32` lanes, and zeros.
        VDemote = "vdemote" (V128) -> V128, Pure;

        // Wide vectors, for targets that have them. An operation above that takes any `Vector` treats each
        // half of a `V256` as a `V128`; only `VAnyTrue` and `VBitmask` take it whole. Those that convert
        // are for `F32` lanes. A mask has all ones or all zeros in each lane.

        /// For lanes of 32 or 64 bits.
        VBroadcast(lanes: Lanes) = "vbroadcast" (Any) -> V256, Pure;
        /// From the low half and the high one.
        VConcat = "vconcat" (V128, V128) -> V256, Pure;
        VHalf(half: Half) = "vhalf" (V256) -> V128, Pure;
        /// The low eight lanes, of 8 or 16 bits, to 32 bits.
        VWiden(lanes: Lanes, sign: Sign) = "vwiden" (V128) -> V256, Pure;
        /// Shifts each 32-bit lane by its own count, which is below 32.
        VShlEach = "vshl_each" (V256, V256) -> V256, Pure;
        VShrEach(sign: Sign) = "vshr_each" (V256, V256) -> V256, Pure;
        /// From an address and a mask of 32-bit lanes. Other lanes touch nothing, and are zero.
        VLoadMasked(access: Access) = "vload_masked" (I64, V256) -> V256, Ordered;
        /// The operands are an address, a value and a mask.
        VStoreMasked(access: Access) = "vstore_masked" (I64, V256, V256) -> Void, Writes;
        /// Stores past the caches, at an address that is a multiple of 32. Until the next `Fence`, other
        /// threads may see it late.
        VStoreStreaming(access: Access) = "vstore_streaming" (I64, V256) -> Void, Writes;
        /// As `VLoadMasked`, with a signed 32-bit index for each lane before the mask.
        VGather(access: Access) = "vgather" (I64, V256, V256) -> V256, Ordered;

        // Kernels: what the graph of one work-item may have besides. A processor's back end sees none of
        // these. An address is an offset in its segment, and an integer of either width.

        /// The dimension is 0, 1 or 2, and 0 where it makes no sense.
        Query(query: Query, dimension: u8) = "query" () -> I32, Pure;
        /// The flat address of offset 0 in the group or private segment; the global address of the
        /// program's variables for `Global`, and of the arguments for `Argument`.
        SegmentBase(segment: Segment) = "segment_base" () -> I64, Pure;
        /// Whether a flat address lies in the group or the private segment.
        InSegment(segment: Segment) = "in_segment" (I64) -> I32, Pure;
        /// Reads a scalar. The address is promised to be a multiple of `1 << alignment`.
        SegmentLoad(segment: Segment, format: Format, alignment: u8) = "segment_load" (Integer) -> Given, Anchored;
        SegmentStore(segment: Segment, format: Format, alignment: u8) = "segment_store" (Integer, Any) -> Void, Writes;
        /// A relaxed, naturally aligned atomic, which gives the old value.
        SegmentAtomic(segment: Segment, atomic: Atomic, scope: Scope) = "segment_atomic" (Integer, Integer) -> Second, Writes;
        /// Stores the third operand if memory holds the second. Gives the old value.
        SegmentCompareExchange(segment: Segment, scope: Scope) = "segment_cmpxchg" (Integer, Integer, Second) -> Second, Writes;
        /// Orders the accesses before it and those after it, for the work-items in the scope.
        ScopedFence(scope: Scope) = "scoped_fence" () -> Void, Writes;
        /// Waits for every work-item of the group that has not ended, and orders the group's accesses.
        Barrier = "barrier" () -> Void, Writes;
        /// Lets the other work-items of the group run. A loop that waits for one of them must have it.
        Yield = "yield" () -> Void, Writes;
        /// One bit for each active lane of the wavefront whose operand is true.
        Ballot = "ballot" (I32) -> I64, Ordered;
        /// The first operand in the active lane that the second names.
        ReadLane = "read_lane" (I32, I32) -> I32, Ordered;
        /// `first * second + third`, rounded once.
        FMulAdd = "fmuladd" (Float, First, First) -> First, Pure;
        /// As `FMin`, but if just one operand is a NaN it gives the other.
        FMinNumber = "fmin_number" (Float, First) -> First, Pure;
        FMaxNumber = "fmax_number" (Float, First) -> First, Pure;

        // Memory. The operands are the base, then any values, then the index.

        Load(access: Access) = "load" (Word, Index) -> Given, Reads;
        Store(access: Access) = "store" (Word, Any, Index) -> Void, Writes;
        /// Atomics are sequentially consistent, naturally aligned, and zero-extend what they read.
        AtomicLoad(access: Access) = "atomic_load" (Word) -> Given, Writes;
        AtomicStore(access: Access) = "atomic_store" (Word, Integer) -> Void, Writes;
        /// Gives the old value.
        AtomicUpdate(access: Access, update: Update) = "atomic_update" (Word, Integer) -> Second, Writes;
        /// Stores the third operand if memory holds the low bits of the second. Gives the old value.
        AtomicCompareExchange(access: Access) = "atomic_cmpxchg" (Word, Integer, Second) -> Second, Writes;
        Fence = "fence" () -> Void, Writes;
        /// Other threads see the stores before it no later than those after it.
        StoreFence = "store_fence" () -> Void, Ordered;
        /// As `StoreFence`, and the loads before it are done too.
        ReleaseFence = "release_fence" () -> Void, Ordered;
        /// An address near the top of the stack, to compare with a limit.
        StackPointer = "stack_pointer" () -> I64, Anchored;
        /// Reads one of the graph's frame variables.
        LoadFrame(variable: u32) = "load_frame" () -> Given, Anchored;
        StoreFrame(variable: u32) = "store_frame" (Any) -> Void, Ordered;

        // Checks. Those with a result hand on their first operand, so that what they protect depends on them.

        TrapIf(trap: Trap) = "trap_if" (I32) -> Void, Checks;
        /// If the first operand is true, tail-calls the record that the second names. The rest are the
        /// arguments: the *frame state*, from which the front end carries on without this code.
        DeoptimizeIf = "deoptimize_if" (List) -> Void, Ordered;
        CheckNotNull(trap: Trap) = "check_not_null" (Word) -> First, Checks;
        /// Passes if the first operand is below the second, unsigned.
        CheckBounds(trap: Trap) = "check_bounds" (Integer, First) -> First, Checks;
        /// Checks nothing, but holds what uses its result below the branch that made that use safe.
        Refine = "refine" (Word) -> First, Anchored;

        // The heap's high-level operations, which are expanded before selection. A descriptor is the
        // 32-bit heap offset that objects of a class have as their header.

        /// A zeroed object with this descriptor.
        Allocate(allocation: Allocation) = "allocate" (I32) -> Ref, Anchored;
        /// A zeroed array with this descriptor and length.
        AllocateArray(allocation: Allocation) = "allocate_array" (I32, I32) -> Ref, Ordered;
        /// Whether a reference is an instance of a descriptor's class.
        IsInstance(test: TypeTest) = "is_instance" (Ref, I32) -> I32, Guarded;
        CheckCast(test: TypeTest) = "check_cast" (Ref, I32) -> Ref, Checks;
        /// Tells the collector of the `Store` with the same operands, which comes next.
        WriteBarrier(access: Access) = "write_barrier" (Ref, Word, Index) -> Void, Ordered;
        /// If the word at the first offset in the context is not zero, calls the function whose address is at the
        /// second, which lets another thread collect.
        Poll(flag: u32, function: u32) = "poll" () -> Void, Ordered;
        /// If the stack pointer is below the address at the first offset in the context, calls the function whose
        /// address is at the second, which may collect or throw. It stands for the guest calls that follow it.
        CheckStack(limit: u32, function: u32) = "check_stack" () -> Void, Ordered;
        /// For expansions: an object's heap offset, which holds until the next call.
        OffsetOf = "offset_of" (Ref) -> I32, Anchored;
        /// For expansions: the object at a heap offset.
        ObjectAt = "object_at" (I32) -> Ref, Anchored;

        // Calls and control. Each block ends with one terminator, and only `Jump` passes arguments.

        Call(call: Call) = "call" (List) -> Void, Writes;
        /// A call with two successors: one where its results are defined, and one that takes the exception.
        Invoke(call: Call) = "invoke" (List) -> Void, Terminates;
        TailCall(callee: Callee) = "tail_call" (List) -> Void, Terminates;
        Return = "return" (List) -> Void, Terminates;
        Jump = "jump" (List) -> Void, Terminates;
        /// To the first successor if true, else to the second.
        Branch = "branch" (I32) -> Void, Terminates;
        /// To the successor named by this entry of one of the graph's tables, or past its end by the last.
        Switch(table: u32) = "switch" (I32) -> Void, Terminates;
        Trap(trap: Trap) = "trap" () -> Void, Terminates;
    } };
}
pub(crate) use operations;

macro_rules! derive_op {
    ($($(#[$doc:meta])* $variant:ident $(($($field:ident: $type:ty),*))? = $name:literal
        ($($operand:ident),*) -> $result:ident, $effect:ident;)*) => {
        /// What a node does.
        #[derive(Clone, Copy, Eq, Debug)]
        #[repr(u8)]
        pub enum Op { $($(#[$doc])* $variant $(($($type),*))?,)* }

        // By hand, so that a comparison with a plain operation is one of two bytes wherever it is inlined.
        impl PartialEq for Op {
            #[inline(always)]
            fn eq(&self, other: &Self) -> bool {
                discriminant(self) == discriminant(other) && (other.is_plain() || self.has_payload_of(other))
            }
        }

        impl Hash for Op {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                discriminant(self).hash(state);
                match *self { $(Self::$variant $(($($field),*))? => { $($($field.hash(state);)*)? })* }
            }
        }

        impl Op {
            /// The name of every operation, in the order of the table.
            pub const NAMES: &[&str] = &[$($name),*];

            /// Whether it has no payload.
            #[inline(always)]
            fn is_plain(self) -> bool {
                match self { $(Self::$variant { .. } => size_of::<($($($type,)*)?)>() == 0,)* }
            }

            fn has_payload_of(&self, other: &Self) -> bool {
                match *self {
                    $(Self::$variant $(($($field),*))? => {
                        let payload = ($($($field,)*)?);
                        matches!(*other, Self::$variant $(($($field),*))? if ($($($field,)*)?) == payload)
                    })*
                }
            }

            #[inline(always)]
            pub fn result(self) -> Rule {
                match self { $(Self::$variant { .. } => Rule::$result,)* }
            }

            // Not inlined, since each copy of this table would be relocated whenever the command starts.
            #[inline(never)]
            pub fn info(self) -> &'static OpInfo {
                match self {
                    $(Self::$variant { .. } => &OpInfo {
                        name: $name,
                        operands: &[$(Rule::$operand),*],
                        result: Rule::$result,
                    },)*
                }
            }

            #[inline(always)]
            pub fn effect(self) -> Effect {
                match self { $(Self::$variant { .. } => Effect::$effect,)* }
            }
        }
    };
}
operations!(derive_op);

const _: () = assert!(size_of::<Op>() == 12);

/// The name and signature of an operation.
#[derive(Debug)]
pub struct OpInfo {
    pub name: &'static str,
    pub operands: &'static [Rule],
    pub result: Rule,
}

impl OpInfo {
    /// Whether the operation exists only for wide vectors.
    pub fn is_wide(&self) -> bool {
        self.result == Rule::V256 || self.operands.contains(&Rule::V256)
    }

    /// Whether a node may have this many operands.
    pub fn accepts_count(&self, count: usize) -> bool {
        match self.operands.last() {
            Some(Rule::List) => true,
            Some(Rule::Index) if count + 1 == self.operands.len() => true,
            _ => count == self.operands.len(),
        }
    }
}

/// What type an operand or a result has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Rule {
    Void,
    I32,
    I64,
    V128,
    V256,
    /// A `V128`, unless it is stated to be a `V256`.
    Vector,
    Ref,
    Tagged,
    Integer,
    Float,
    /// An integer, a reference or a tagged value.
    Word,
    Any,
    /// The type of the first operand.
    First,
    /// The type of the second operand.
    Second,
    /// An integer, or no operand.
    Index,
    /// Any number of operands.
    List,
    /// The type that the node's producer states.
    Given,
}

impl Rule {
    /// The type that this rule implies by itself.
    pub fn exact(self) -> Option<Type> {
        match self {
            Self::Void => Some(Type::Void),
            Self::I32 => Some(Type::I32),
            Self::I64 => Some(Type::I64),
            Self::V128 | Self::Vector => Some(Type::V128),
            Self::V256 => Some(Type::V256),
            Self::Ref => Some(Type::Ref),
            Self::Tagged => Some(Type::Tagged),
            _ => None,
        }
    }
}

/// What the optimizer may do with a node.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Effect {
    /// In no block, and available everywhere.
    Floating,
    /// Defined by a block or a call.
    Defined,
    /// May be merged, deleted and moved.
    Pure,
    /// Pure, and its two operands may change places.
    Commutative,
    /// May be merged and deleted, but relies on the checks above it.
    Guarded,
    /// May only be deleted.
    Anchored,
    /// May trap, so it may only be merged with a twin that dominates it.
    Checks,
    /// A load: its [`Access`] says what may be done.
    Reads,
    /// Stays as it is, but changes nothing that a load can see.
    Ordered,
    /// Stays as it is, and changes what [`Op::writes`] says.
    Writes,
    Terminates,
}

impl Op {
    /// Whether the operands are a list of any length.
    #[inline]
    pub fn is_variadic(self) -> bool {
        matches!(
            self,
            Self::Call(_)
                | Self::Invoke(_)
                | Self::TailCall(_)
                | Self::Return
                | Self::Jump
                | Self::DeoptimizeIf
        )
    }

    #[inline]
    pub fn is_pure(self) -> bool {
        matches!(self.effect(), Effect::Pure | Effect::Commutative)
    }

    /// Whether the node must run even if nothing uses its value.
    #[inline]
    pub fn is_required(self) -> bool {
        match self {
            Self::Load(access) => access.trap.is_some(),
            _ => matches!(
                self.effect(),
                Effect::Checks | Effect::Ordered | Effect::Writes | Effect::Terminates
            ),
        }
    }

    /// Whether only the graph of a work-item may have this operation.
    pub fn is_for_work_items(self) -> bool {
        use Op::*;
        matches!(
            self,
            Query(..)
                | SegmentBase(_)
                | InSegment(_)
                | SegmentLoad(..)
                | SegmentStore(..)
                | SegmentAtomic(..)
                | SegmentCompareExchange(..)
                | ScopedFence(_)
                | Barrier
                | Yield
                | Ballot
                | ReadLane
                | FMulAdd
                | FMinNumber
                | FMaxNumber
        )
    }

    /// Whether the result is the first operand under another name.
    #[inline]
    pub fn passes_through(self) -> bool {
        matches!(self, Self::CheckNotNull(_) | Self::CheckBounds(_) | Self::CheckCast(_) | Self::Refine)
    }

    /// The alias classes whose loads may give another value afterwards.
    pub fn writes(self) -> ClassSet {
        match self {
            Self::Store(access) | Self::VStoreMasked(access) | Self::VStoreStreaming(access) => {
                ClassSet::of(access.class)
            }
            Self::Call(call) | Self::Invoke(call) if matches!(call.callee, Callee::Preserving) => {
                ClassSet::NONE
            }
            Self::Invoke(_) => ClassSet::ALL,
            _ if self.effect() == Effect::Writes => ClassSet::ALL,
            _ => ClassSet::NONE,
        }
    }
}

/// The bits of a constant, packed so that an [`Op`] stays small.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(C, packed(4))]
pub struct Bits(pub u64);

/// What a call calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(u8)]
pub enum Callee {
    /// A function with the same context.
    Direct(FunctionId),
    /// The function whose record's address is the first operand.
    Record,
    /// The host function whose address is the first operand. It gets the context and at most five
    /// integers or references, and has at most one such result.
    Runtime,
    /// As `Runtime`, for a rare call that should cost the code around it nothing. It keeps nearly all
    /// registers, and writes no mutable alias class.
    Preserving,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(C, packed(2))]
pub struct Call {
    pub callee: Callee,
    /// How many `Result` nodes follow the call.
    pub results: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Allocation {
    /// The front end's number for the class.
    pub class: u32,
    /// The size of the object with its header, or of one element of an array.
    pub bytes: u32,
}

/// What a cast or type test asks, and what is known of its operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(C, packed)]
pub struct TypeTest {
    /// The front end's number for the class.
    pub class: u32,
    /// How many ancestors the class has.
    pub depth: u8,
    /// The class has no subclasses.
    pub exact: bool,
    /// Null passes the test.
    pub accepts_null: bool,
    /// The operand may be a small integer, which fails the test.
    pub maybe_small: bool,
    /// The operand is not null.
    pub not_null: bool,
}
