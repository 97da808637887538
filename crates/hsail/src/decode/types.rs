//! The types of HSAIL's data, and sets of them.

use super::Error;
use super::container::Entry;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    None,
    Unsigned,
    Signed,
    Float,
    Bits,
    /// The 64-bit handle of a sampler, an image or a signal.
    Opaque,
}

/// A scalar or packed type, by its number in BRIG: five bits for the element, and two for a packed size.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct DataType(u8);

const ELEMENT: u8 = 0x1f;
const ARRAY: u16 = 0x80;
const LAST_ELEMENT: u8 = 23;
const OPAQUE_NAMES: [&str; 6] = ["samp", "roimg", "woimg", "rwimg", "sig32", "sig64"];

impl DataType {
    pub const NONE: Self = Self(0);
    pub const U8: Self = Self(1);
    pub const U32: Self = Self(3);
    pub const U64: Self = Self(4);
    pub const F16: Self = Self(9);
    pub const F32: Self = Self(10);
    pub const F64: Self = Self(11);
    pub const B1: Self = Self(12);

    /// Reads a type, and whether the entry holds an array of it.
    pub(super) fn read_array(entry: Entry, at: usize) -> Result<(Self, bool), Error> {
        let code = entry.u16(at);
        let ty = Self((code & !ARRAY) as u8);
        let is_valid = match ty.0 & ELEMENT {
            _ if code > 0xff => false,
            0..=LAST_ELEMENT if !ty.is_packed() => true,
            1..=11 => ty.lanes() > 1,
            _ => false,
        };
        if is_valid { Ok((ty, code & ARRAY != 0)) } else { Err(entry.error(format!("{code:#x} is no type"))) }
    }

    pub(super) fn read(entry: Entry, at: usize) -> Result<Self, Error> {
        match Self::read_array(entry, at)? {
            (ty, false) => Ok(ty),
            (ty, true) => Err(entry.error(format!("an instruction cannot work on an array of {ty}"))),
        }
    }

    pub fn class(self) -> Class {
        match self.0 & ELEMENT {
            0 => Class::None,
            1..=4 => Class::Unsigned,
            5..=8 => Class::Signed,
            9..=11 => Class::Float,
            12..=17 => Class::Bits,
            _ => Class::Opaque,
        }
    }

    pub fn is_float(self) -> bool {
        self.class() == Class::Float
    }

    pub fn is_signed(self) -> bool {
        self.class() == Class::Signed
    }

    pub const fn is_packed(self) -> bool {
        self.0 > ELEMENT
    }

    /// The type of one lane.
    pub const fn element(self) -> Self {
        Self(self.0 & ELEMENT)
    }

    pub const fn bits(self) -> u32 {
        match self.0 {
            0 => 0,
            code @ 1..=8 => 8 << ((code - 1) % 4),
            code @ 9..=11 => 16 << (code - 9),
            12 => 1,
            code @ 13..=17 => 8 << (code - 13),
            18..=ELEMENT => 64,
            code => 16 << (code >> 5),
        }
    }

    pub fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    pub fn lanes(self) -> u32 {
        if self.is_packed() { self.bits() / self.element().bits() } else { 1 }
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.class() {
            Class::None => return f.write_str("none"),
            Class::Opaque => return f.write_str(OPAQUE_NAMES[usize::from(self.0) - 18]),
            Class::Unsigned => 'u',
            Class::Signed => 's',
            Class::Float => 'f',
            Class::Bits => 'b',
        };
        write!(f, "{letter}{}", self.element().bits())?;
        if self.is_packed() { write!(f, "x{}", self.lanes()) } else { Ok(()) }
    }
}

/// Sets of types, with a bit for each type's number.
pub(super) mod set {
    const fn range(first: u8, last: u8) -> u128 {
        (2 << last) - (1 << first)
    }

    /// The packed types of every size that have one of these elements.
    const fn packed(elements: u128) -> u128 {
        elements << 32 | elements << 64 | elements << 96
    }

    pub const NONE: u128 = 1;
    pub const U32: u128 = 1 << 3;
    pub const U64: u128 = 1 << 4;
    pub const UNSIGNED: u128 = U32 | U64;
    pub const SIGNED: u128 = range(7, 8);
    pub const INT: u128 = UNSIGNED | SIGNED;
    pub const INT32: u128 = U32 | 1 << 7;
    pub const F32: u128 = 1 << 10;
    pub const FLOAT: u128 = range(9, 11);
    /// Floats, and integers of every width.
    pub const NUMBER: u128 = range(1, 11);
    pub const B1: u128 = 1 << 12;
    pub const B32: u128 = 1 << 15;
    pub const B64: u128 = 1 << 16;
    pub const B128: u128 = 1 << 17;
    pub const BITS: u128 = B32 | B64;
    pub const OPAQUE: u128 = range(18, 23);
    pub const U8X4: u128 = 1 << (32 + 1);
    pub const U16X2: u128 = 1 << (32 + 2);
    pub const PACKED_UNSIGNED: u128 = packed(range(1, 4));
    pub const PACKED_SIGNED: u128 = packed(range(5, 8));
    pub const PACKED_INT: u128 = PACKED_UNSIGNED | PACKED_SIGNED;
    pub const PACKED_FLOAT: u128 = packed(FLOAT);
    pub const PACKED: u128 = PACKED_INT | PACKED_FLOAT;
    /// The packed types of 32 and 64 bits.
    pub const SHORT_PACKED: u128 = PACKED & range(0, 95);
    pub const FLOATS: u128 = FLOAT | PACKED_FLOAT;
    pub const ARITHMETIC: u128 = INT | FLOAT | PACKED;
    pub const ANY: u128 = u128::MAX;

    pub fn contains(set: u128, ty: super::DataType) -> bool {
        set >> ty.0 & 1 != 0
    }
}
