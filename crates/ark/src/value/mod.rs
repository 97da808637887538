//! Values as the host holds them: handles that the collector keeps up to date.
//!
//! A handle names a place on the machine's stack of handles, and is good until its [scope](Machine::scope) ends.
//! Numbers and constants need no place. Methods of the machine that take `&self` run no guest code and never
//! collect; those that take `&mut self` may do both.

mod bigint;
mod cells;
mod key;
mod primitive;
mod scope;
mod text;

pub use bigint::MAX_BITS as MAX_BIGINT_BITS;
pub use cells::{Cell, View};
pub use key::Key;
pub(crate) use scope::Handles;
pub use scope::{Root, Variable};
pub use text::{Text, TextBuilder};

#[cfg(doc)]
use crate::Machine;
use crate::layout::Tagged;

/// A value of the language, a hole, or an internal cell.
///
/// It has the bits of a [`Tagged`], but for a cell those are its place and its [`Sort`].
#[derive(Clone, Copy, Debug)]
pub struct Value(Tagged);

/// What a handle's cell is.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
enum Sort {
    String = 2,
    Symbol = 4,
    BigInt = 6,
    Object = 8,
    List = 10,
    Bytes = 12,
    Other = 14,
}

const PLACE_SHIFT: u32 = 4;

/// What names a cell of the heap.
pub trait Handle: Copy {
    #[doc(hidden)]
    fn place(self) -> usize;
    #[doc(hidden)]
    fn at(place: usize) -> Self;
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident: $sort:ident, $cast:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(u32);

        impl Handle for $name {
            #[inline]
            fn place(self) -> usize {
                self.0 as usize
            }

            #[inline]
            fn at(place: usize) -> Self {
                Self(place as u32)
            }
        }

        impl From<$name> for Value {
            #[inline]
            fn from(handle: $name) -> Value {
                Value::cell(handle.place(), Sort::$sort)
            }
        }

        impl Value {
            #[inline]
            pub fn $cast(self) -> Option<$name> {
                self.is(Sort::$sort).then_some($name(self.0.0 as u32 >> PLACE_SHIFT))
            }
        }
    )*};
}

handles! {
    Str: String, as_string;
    Symbol: Symbol, as_symbol;
    BigInt: BigInt, as_bigint;
    Object: Object, as_object;
    /// An internal array of values.
    List: List, as_list;
    /// An internal array of bytes.
    Bytes: Bytes, as_bytes;
    /// Data of the host that the heap owns.
    Host: Other, as_host;
}

impl Object {
    /// The handle at a place that the machine fills when it starts.
    pub(crate) const fn permanent(place: u32) -> Object {
        Object(place)
    }
}

/// A value of the language, by its type.
#[derive(Clone, Copy, Debug)]
pub enum Unpacked {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(Str),
    Symbol(Symbol),
    BigInt(BigInt),
    Object(Object),
}

impl Value {
    pub const HOLE: Value = Value(Tagged::HOLE);
    pub const UNDEFINED: Value = Value(Tagged::UNDEFINED);
    pub const NULL: Value = Value(Tagged::NULL);
    pub const FALSE: Value = Value(Tagged::FALSE);
    pub const TRUE: Value = Value(Tagged::TRUE);

    #[inline]
    fn cell(place: usize, sort: Sort) -> Value {
        Value(Tagged((place as u64) << PLACE_SHIFT | sort as u64))
    }

    #[inline]
    fn is(self, sort: Sort) -> bool {
        self.0.0 & !(u64::from(u32::MAX) >> PLACE_SHIFT << PLACE_SHIFT) == sort as u64
    }

    /// A hole or an internal cell counts as undefined.
    #[inline]
    pub fn unpack(self) -> Unpacked {
        if let Some(number) = self.as_number() {
            return Unpacked::Number(number);
        }
        let place = self.0.0 as u32 >> PLACE_SHIFT;
        match self.0 {
            _ if self.is(Sort::Object) => Unpacked::Object(Object(place)),
            _ if self.is(Sort::String) => Unpacked::String(Str(place)),
            _ if self.is(Sort::Symbol) => Unpacked::Symbol(Symbol(place)),
            _ if self.is(Sort::BigInt) => Unpacked::BigInt(BigInt(place)),
            Tagged::NULL => Unpacked::Null,
            Tagged::FALSE => Unpacked::Boolean(false),
            Tagged::TRUE => Unpacked::Boolean(true),
            _ => Unpacked::Undefined,
        }
    }

    #[inline]
    pub fn is_hole(self) -> bool {
        self.0.is_hole()
    }

    #[inline]
    pub fn is_undefined(self) -> bool {
        self.0 == Tagged::UNDEFINED
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.0 == Tagged::NULL
    }

    #[inline]
    pub fn is_nullish(self) -> bool {
        self.0.is_nullish()
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.0.is_number()
    }

    #[inline]
    pub fn is_string(self) -> bool {
        self.is(Sort::String)
    }

    #[inline]
    pub fn is_object(self) -> bool {
        self.is(Sort::Object)
    }

    /// The number, if it is held as an integer. A whole number may also be held as a double.
    #[inline]
    pub fn as_int(self) -> Option<i32> {
        self.0.as_int()
    }

    #[inline]
    pub fn as_number(self) -> Option<f64> {
        self.0.as_number()
    }

    #[inline]
    pub fn as_boolean(self) -> Option<bool> {
        matches!(self.0, Tagged::FALSE | Tagged::TRUE).then_some(self.0 == Tagged::TRUE)
    }

    /// Undefined in place of a hole.
    #[inline]
    pub fn or_undefined(self) -> Value {
        if self.is_hole() { Value::UNDEFINED } else { self }
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(value: bool) -> Value {
        Value(Tagged::boolean(value))
    }
}

impl From<i32> for Value {
    #[inline]
    fn from(value: i32) -> Value {
        Value(Tagged::int(value))
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(value: f64) -> Value {
        Value(Tagged::number(value))
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Value {
            #[inline]
            fn from(value: $integer) -> Value {
                Value(i32::try_from(value).map_or_else(|_| Tagged::double(value as f64), Tagged::int))
            }
        }
    )*};
}

from_integers!(u32, usize, u64, i64);
