//! What a load or store touches.
//!
//! The address is `base + (index << scale) + offset`, computed in 64 bits. The index is optional, and
//! unsigned if it has 32 bits. A base of type `Ref` stands for that object's address in the heap; as the
//! parts stay apart until selection, no pointer into an object exists for the collector to miss.

use crate::keyword::keywords;
use crate::{Trap, Type};

/// The constant part of a memory operation.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(C, packed)]
pub struct Access {
    pub offset: i32,
    pub class: AliasClass,
    pub format: Format,
    /// From 0 to 4.
    pub scale: u8,
    /// The trap that a fault here means. Without one, the address is valid wherever the operands are
    /// defined, so the optimizer may hoist or delete a load.
    pub trap: Option<Trap>,
}

impl Access {
    /// A whole value at a valid address.
    pub const fn new(class: AliasClass, offset: i32) -> Self {
        Self { offset, class, format: Format::Whole, scale: 0, trap: None }
    }

    pub const fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    pub const fn with_scale(self, scale: u8) -> Self {
        Self { scale, ..self }
    }

    pub const fn with_trap(self, trap: Trap) -> Self {
        Self { trap: Some(trap), ..self }
    }

    /// How many bytes are touched to load or store a value of type `ty`.
    pub fn bytes(self, ty: Type) -> u32 {
        self.format.bytes(ty)
    }
}

keywords! {
    /// How much of an integer is in memory, and how a load extends it. A store ignores the sign.
    pub enum Format {
        Whole = "whole",
        S8 = "s8",
        U8 = "u8",
        S16 = "s16",
        U16 = "u16",
        S32 = "s32",
        U32 = "u32",
    }
}

impl Format {
    /// How many bytes of a value of type `ty` are in memory.
    pub fn bytes(self, ty: Type) -> u32 {
        match self {
            Self::Whole => ty.bytes(),
            Self::S8 | Self::U8 => 1,
            Self::S16 | Self::U16 => 2,
            Self::S32 | Self::U32 => 4,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::S8 | Self::S16 | Self::S32)
    }
}

/// A region of memory that overlaps no other. Front ends number their own from [`Self::FIRST_FREE`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AliasClass(pub u16);

impl AliasClass {
    /// Written at most once, directly after its allocation.
    pub const IMMUTABLE: Self = Self(0);
    /// Changes by itself: no access is merged, moved or forwarded.
    pub const VOLATILE: Self = Self(1);
    pub const FIRST_FREE: u16 = 2;

    pub fn is_mutable(self) -> bool {
        self.0 >= Self::FIRST_FREE
    }
}

/// A set of mutable alias classes. It may hold more than was put in, as classes share bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct ClassSet(u16);

impl ClassSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);
    pub(crate) const BUCKETS: usize = u16::BITS as usize;

    pub fn of(class: AliasClass) -> Self {
        Self(u16::from(class.is_mutable()) << Self::bucket(class))
    }

    pub fn contains(self, class: AliasClass) -> bool {
        self.0 & Self::of(class).0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn bucket(class: AliasClass) -> usize {
        usize::from(class.0) % Self::BUCKETS
    }

    pub(crate) fn has_bucket(self, bucket: usize) -> bool {
        self.0 >> bucket & 1 != 0
    }
}
