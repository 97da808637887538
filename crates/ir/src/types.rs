//! The types of values, and the small enumerations that tell variants of an operation apart.

use crate::keyword::keywords;

keywords! {
    /// The type of a value.
    pub enum Type {
        /// No value: the type of a store, a call or a terminator.
        Void = "void",
        /// Also the type of a condition. Comparisons give 0 or 1; anything but 0 counts as true.
        I32 = "i32",
        I64 = "i64",
        F32 = "f32",
        F64 = "f64",
        V128 = "v128",
        /// A 32-bit offset into the heap, which the collector may change at any call. Zero is null,
        /// and a set low bit marks a small integer.
        Ref = "ref",
        /// Two `V128`s side by side. It is no argument or result of a function.
        V256 = "v256",
        /// 64 bits that are a `Ref` if the upper half is zero, and otherwise mean what the front end likes.
        Tagged = "tagged",
    }
}

impl Type {
    /// A raw address, which the collector ignores.
    pub const POINTER: Self = Self::I64;

    pub fn bytes(self) -> u32 {
        match self {
            Self::Void => 0,
            Self::I32 | Self::F32 | Self::Ref => 4,
            Self::I64 | Self::F64 | Self::Tagged => 8,
            Self::V128 => 16,
            Self::V256 => 32,
        }
    }

    pub fn bits(self) -> u32 {
        self.bytes() * 8
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::I32 | Self::I64)
    }

    /// Whether the collector has to see values of this type.
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Ref | Self::Tagged)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::V128 | Self::V256)
    }

    /// Whether values of this type live in vector registers.
    pub fn is_float_or_vector(self) -> bool {
        matches!(self, Self::F32 | Self::F64 | Self::V128 | Self::V256)
    }

    /// The bits that a scalar of this type may have set.
    pub fn mask(self) -> u64 {
        if self.bytes() == 4 { u32::MAX.into() } else { u64::MAX }
    }
}

keywords! {
    pub enum Sign {
        Signed = "s",
        Unsigned = "u",
    }
}

keywords! {
    /// The low part of an integer.
    pub enum Width {
        W8 = "8",
        W16 = "16",
        W32 = "32",
    }
}

impl Width {
    pub fn bits(self) -> u32 {
        8 << self as u32
    }
}

keywords! {
    /// A comparison of integers. `Below` and `Above` are unsigned.
    pub enum Condition {
        Equal = "eq",
        NotEqual = "ne",
        Less = "lt",
        LessOrEqual = "le",
        Greater = "gt",
        GreaterOrEqual = "ge",
        Below = "ult",
        BelowOrEqual = "ule",
        Above = "ugt",
        AboveOrEqual = "uge",
    }
}

impl Condition {
    /// The condition that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            Self::Below => Self::AboveOrEqual,
            Self::BelowOrEqual => Self::Above,
            Self::Above => Self::BelowOrEqual,
            Self::AboveOrEqual => Self::Below,
        }
    }

    /// The same test with its operands exchanged.
    pub fn swapped(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Below => Self::Above,
            Self::BelowOrEqual => Self::AboveOrEqual,
            Self::Above => Self::Below,
            Self::AboveOrEqual => Self::BelowOrEqual,
        }
    }
}

keywords! {
    /// A comparison of floats. With a NaN only `NotEqual` holds. "Greater" is "less" with exchanged operands.
    pub enum FloatCondition {
        Equal = "eq",
        NotEqual = "ne",
        Less = "lt",
        LessOrEqual = "le",
    }
}

keywords! {
    pub enum Rounding {
        Nearest = "nearest",
        Down = "down",
        Up = "up",
        TowardZero = "zero",
    }
}

keywords! {
    /// How a vector is divided.
    pub enum Lanes {
        I8 = "i8",
        I16 = "i16",
        I32 = "i32",
        I64 = "i64",
        F32 = "f32",
        F64 = "f64",
    }
}

impl Lanes {
    /// The size of one lane.
    pub fn bytes(self) -> u32 {
        match self {
            Self::I8 => 1,
            Self::I16 => 2,
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 => 8,
        }
    }

    /// The type of one lane on its own.
    pub fn scalar(self) -> Type {
        match self {
            Self::I8 | Self::I16 | Self::I32 => Type::I32,
            Self::I64 => Type::I64,
            Self::F32 => Type::F32,
            Self::F64 => Type::F64,
        }
    }

    pub fn is_float(self) -> bool {
        self.scalar().is_float()
    }
}

keywords! {
    /// Which lanes of a vector an operation reads.
    pub enum Half {
        Low = "low",
        High = "high",
    }
}

keywords! {
    /// What an atomic update makes of the old value and its operand.
    pub enum Update {
        Add = "add",
        Sub = "sub",
        And = "and",
        Or = "or",
        Xor = "xor",
        Exchange = "exchange",
    }
}
