//! The small enumerations of BRIG, each in the order of its numbers.

use super::Error;
use super::container::Entry;

macro_rules! codes {
    ($($(#[$meta:meta])* $type:ident, $what:literal { $($member:ident = $name:literal),* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
        pub enum $type { $($member),* }

        impl $type {
            pub(super) fn read(entry: Entry, at: usize) -> Result<Self, Error> {
                let code = entry.u8(at);
                let member = [$(Self::$member),*].get(usize::from(code)).copied();
                member.ok_or_else(|| entry.error(format!("{code} is no {}", $what)))
            }

            /// As HSAIL spells it. What the text leaves out has an empty name.
            pub fn name(self) -> &'static str {
                match self { $(Self::$member => $name),* }
            }
        }
    )*};
}

codes! {
    Segment, "segment" {
        None = "", Flat = "", Global = "global", Readonly = "readonly", Kernarg = "kernarg", Group = "group",
        Private = "private", Spill = "spill", Arg = "arg"
    }

    /// For each source, whether all its elements are used (`P`) or only the lowest (`S`).
    Packing, "packing control" {
        None = "", Pp = "pp", Ps = "ps", Sp = "sp", Ss = "ss", S = "s", P = "p", PpSaturating = "pp_sat",
        PsSaturating = "ps_sat", SpSaturating = "sp_sat", SsSaturating = "ss_sat", SSaturating = "s_sat",
        PSaturating = "p_sat"
    }

    /// An unordered comparison also holds for a NaN. A signaling one differs only in its exceptions.
    Comparison, "comparison" {
        Eq = "eq", Ne = "ne", Lt = "lt", Le = "le", Gt = "gt", Ge = "ge",
        Equ = "equ", Neu = "neu", Ltu = "ltu", Leu = "leu", Gtu = "gtu", Geu = "geu", Num = "num", Nan = "nan",
        Seq = "seq", Sne = "sne", Slt = "slt", Sle = "sle", Sgt = "sgt", Sge = "sge", Sgeu = "sgeu",
        Sequ = "sequ", Sneu = "sneu", Sltu = "sltu", Sleu = "sleu", Snum = "snum", Snan = "snan", Sgtu = "sgtu"
    }

    Atomic, "atomic operation" {
        Add = "add", And = "and", CompareExchange = "cas", Exchange = "exch", Load = "ld", Max = "max",
        Min = "min", Or = "or", Store = "st", Sub = "sub", WrapDecrement = "wrapdec", WrapIncrement = "wrapinc",
        Xor = "xor"
    }

    Order, "memory order" {
        None = "", Relaxed = "rlx", Acquire = "scacq", Release = "screl", AcquireRelease = "scar"
    }

    Scope, "memory scope" {
        None = "", WorkItem = "wi", Wavefront = "wave", WorkGroup = "wg", Agent = "agent", System = "system"
    }

    Control, "control directive" {
        None = "", EnableBreakExceptions = "enablebreakexceptions",
        EnableDetectExceptions = "enabledetectexceptions", MaxDynamicGroupSize = "maxdynamicgroupsize",
        MaxFlatGridSize = "maxflatgridsize", MaxFlatWorkGroupSize = "maxflatworkgroupsize",
        RequiredDimensions = "requireddim", RequiredGridSize = "requiredgridsize",
        RequiredWorkGroupSize = "requiredworkgroupsize",
        RequireNoPartialWorkGroups = "requirenopartialworkgroups"
    }
}

impl Packing {
    /// Whether every element of a source is used, or else the lowest stands for all.
    pub fn is_packed(self, source: usize) -> bool {
        self.name().as_bytes().get(source) != Some(&b's')
    }

    /// Whether only the lowest element of the destination is written.
    pub fn is_scalar(self) -> bool {
        matches!(self, Self::S | Self::Ss | Self::SSaturating | Self::SsSaturating)
    }

    pub fn is_saturating(self) -> bool {
        self >= Self::PpSaturating
    }

    pub(super) fn sources(self) -> usize {
        self.name().trim_end_matches("_sat").len()
    }
}

impl Control {
    pub(super) fn operand_count(self) -> usize {
        match self {
            Self::None | Self::RequireNoPartialWorkGroups => 0,
            Self::RequiredGridSize | Self::RequiredWorkGroupSize => 3,
            _ => 1,
        }
    }
}
