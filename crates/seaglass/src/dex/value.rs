//! The values that pass between the host and Java.

use seaglass_dex::Value as Core;
use seaglass_dex::notation;
use std::fmt;

/// An argument or a result. A primitive also stands for its box, and an integer for any number that can hold it.
///
/// It displays as Java would print it, but that an array shows its elements. With `{:#}`, text is quoted and
/// cannot steer a terminal.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum Value {
    /// The result of a method that has none.
    Void,
    /// The null reference.
    Null,
    /// A `boolean`.
    Boolean(bool),
    /// A `byte`.
    Byte(i8),
    /// A `char`.
    Char(u16),
    /// A `short`.
    Short(i16),
    /// An `int`.
    Int(i32),
    /// A `long`.
    Long(i64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
    /// The UTF-16 units of a string, which need not be valid Unicode.
    String(Vec<u16>),
    /// A copy of an array. One that is passed takes the type of its parameter.
    Array(Vec<Value>),
    /// Any other object.
    Object(Object),
}

/// An object that a machine gave, and keeps alive for as long as it exists. Another machine refuses it.
/// It is equal only to its clones, even if Java gave the same object twice.
#[derive(Clone, PartialEq, Debug)]
pub struct Object(Core);

impl Object {
    /// The name of its class, as in `java.util.ArrayList`.
    pub fn class(&self) -> &str {
        if let Core::Object { class, .. } = &self.0 { class } else { "java.lang.Class" }
    }
}

macro_rules! conversions {
    ($($ty:ty: $variant:ident),*) => {
        $(impl From<$ty> for Value {
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        })*

        impl Value {
            pub(super) fn from_core(value: Core) -> Self {
                match value {
                    $(Core::$variant(value) => Self::$variant(value),)*
                    Core::Void => Self::Void,
                    Core::Null => Self::Null,
                    Core::String(units) => Self::String(units),
                    Core::Array { elements, .. } => Self::Array(elements.into_iter().map(Self::from_core).collect()),
                    object => Self::Object(Object(object)),
                }
            }

            /// `ty` is the descriptor of where it goes.
            pub(super) fn to_core(&self, ty: &str) -> Core {
                match self {
                    $(Self::$variant(value) => Core::$variant(*value),)*
                    Self::Void => Core::Void,
                    Self::Null => Core::Null,
                    Self::String(units) => Core::String(units.clone()),
                    Self::Array(elements) => {
                        let descriptor = if ty.starts_with('[') { ty } else { "[Ljava/lang/Object;" };
                        let elements = elements.iter().map(|element| element.to_core(&descriptor[1..])).collect();
                        Core::Array { descriptor: descriptor.into(), elements, handle: None }
                    }
                    Self::Object(object) => object.0.clone(),
                }
            }
        }
    };
}

conversions!(bool: Boolean, i8: Byte, u16: Char, i16: Short, i32: Int, i64: Long, f32: Float, f64: Double);

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.encode_utf16().collect())
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        Self::Array(bytes.iter().map(|&byte| Self::Byte(byte as i8)).collect())
    }
}

impl Value {
    /// JSON, in ASCII. A `char` is a string, and so are an object, by its `toString`, and a number that JSON lacks.
    pub fn to_json(&self) -> String {
        notation::json(&self.to_core(""))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = if f.alternate() { notation::quoted } else { notation::plain };
        f.write_str(&show(&self.to_core("")))
    }
}
