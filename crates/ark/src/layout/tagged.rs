//! A value as generated code and the heap hold it.

use seaglass_heap::Ref;

/// 64 bits whose upper half says what they are:
///
/// | Upper half | Value |
/// |---|---|
/// | 0 | a hole if the lower half is zero, one of four constants if it is odd, or else a cell |
/// | 1 | the 32-bit integer in the lower half |
/// | more | the double whose bits are less by [`Self::DOUBLE_OFFSET`] |
///
/// A whole number may be in either form. The collector does not see a `Tagged` that Rust holds, so one that
/// names a cell is good only until the next safe point; a [`crate::Value`] lasts longer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
#[repr(transparent)]
pub struct Tagged(pub u64);

impl Tagged {
    /// What new memory holds: an absent element, or a variable that is not yet initialized.
    pub const HOLE: Tagged = Tagged(0);
    /// These differ in one bit, and so do the two booleans.
    pub const UNDEFINED: Tagged = Tagged(1);
    pub const NULL: Tagged = Tagged(3);
    pub const FALSE: Tagged = Tagged(5);
    pub const TRUE: Tagged = Tagged(7);

    pub const INT_TAG: u64 = 1 << 32;
    pub const DOUBLE_OFFSET: u64 = 2 << 32;

    #[inline]
    pub const fn int(value: i32) -> Tagged {
        Tagged(Self::INT_TAG | value as u32 as u64)
    }

    /// A NaN with any other bits could overflow into a reference.
    #[inline]
    pub const fn double(value: f64) -> Tagged {
        Tagged(if value.is_nan() { f64::NAN } else { value }.to_bits() + Self::DOUBLE_OFFSET)
    }

    /// An integer if `value` is one.
    #[inline]
    pub const fn number(value: f64) -> Tagged {
        let int = value as i32;
        if (int as f64).to_bits() == value.to_bits() { Self::int(int) } else { Self::double(value) }
    }

    #[inline]
    pub const fn boolean(value: bool) -> Tagged {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// A cell, or a hole for null.
    #[inline]
    pub const fn cell(cell: Ref) -> Tagged {
        Tagged(cell.0 as u64)
    }

    #[inline]
    pub const fn is_hole(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn is_nullish(self) -> bool {
        self.0 | 2 == Self::NULL.0
    }

    #[inline]
    pub const fn is_number(self) -> bool {
        self.0 >= Self::INT_TAG
    }

    #[inline]
    pub const fn as_int(self) -> Option<i32> {
        if self.0 >> 32 == 1 { Some(self.0 as i32) } else { None }
    }

    #[inline]
    pub const fn as_number(self) -> Option<f64> {
        match self.0 >> 32 {
            0 => None,
            1 => Some(self.0 as i32 as f64),
            _ => Some(f64::from_bits(self.0 - Self::DOUBLE_OFFSET)),
        }
    }

    #[inline]
    pub const fn as_cell(self) -> Option<Ref> {
        if self.0 & !0xffff_fffe == 0 && self.0 != 0 { Some(self.reference()) } else { None }
    }

    /// The lower half of what is known to be a cell or a hole.
    #[inline]
    pub const fn reference(self) -> Ref {
        Ref(self.0 as u32)
    }
}
