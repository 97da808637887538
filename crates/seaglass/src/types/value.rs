//! The types of numbers and references.

use super::{ArrayType, FuncType, StructType, core};
use crate::{Ref, Val};
use std::fmt;

/// The type of a [`Val`].
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum ValType {
    /// A 32-bit integer.
    I32,
    /// A 64-bit integer.
    I64,
    /// A 32-bit float.
    F32,
    /// A 64-bit float.
    F64,
    /// A 128-bit vector.
    V128,
    /// A reference.
    Ref(RefType),
}

/// The type of a [`Ref`]: what it refers to, and whether it may be null.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct RefType {
    nullable: bool,
    heap: HeapType,
}

/// What a reference refers to. There are four hierarchies, whose tops are `Func`, `Extern`, `Any` and `Exn`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum HeapType {
    /// Any function.
    Func,
    /// A function of one type, or of its subtypes.
    ConcreteFunc(FuncType),
    /// No function: only null.
    NoFunc,
    /// Any value of the host.
    Extern,
    /// No value of the host: only null.
    NoExtern,
    /// Any struct, array, `i31` or converted `externref`.
    Any,
    /// Any struct, array or `i31`.
    Eq,
    /// A 31-bit integer in the place of a reference.
    I31,
    /// Any struct.
    Struct,
    /// A struct of one type, or of its subtypes.
    ConcreteStruct(StructType),
    /// Any array.
    Array,
    /// An array of one type, or of its subtypes.
    ConcreteArray(ArrayType),
    /// Nothing under `Any`: only null.
    None,
    /// Any exception.
    Exn,
    /// No exception: only null.
    NoExn,
}

macro_rules! shorthands {
    ($($name:ident = $heap:ident, $text:literal;)*) => {
        impl RefType {
            $(#[doc = concat!("`", $text, "`, which may be null.")]
            pub const $name: Self = Self { nullable: true, heap: HeapType::$heap };)*
        }

        impl ValType {
            $(#[doc = concat!("`", $text, "`, which may be null.")]
            pub const $name: Self = Self::Ref(RefType::$name);)*
        }
    };
}

shorthands! {
    FUNCREF = Func, "funcref";
    NULLFUNCREF = NoFunc, "nullfuncref";
    EXTERNREF = Extern, "externref";
    NULLEXTERNREF = NoExtern, "nullexternref";
    ANYREF = Any, "anyref";
    EQREF = Eq, "eqref";
    I31REF = I31, "i31ref";
    STRUCTREF = Struct, "structref";
    ARRAYREF = Array, "arrayref";
    NULLREF = None, "nullref";
    EXNREF = Exn, "exnref";
    NULLEXNREF = NoExn, "nullexnref";
}

impl ValType {
    /// Whether this is an integer or a float.
    pub fn is_num(&self) -> bool {
        matches!(self, Self::I32 | Self::I64 | Self::F32 | Self::F64)
    }

    /// Whether this is a reference type.
    pub fn is_ref(&self) -> bool {
        self.as_ref().is_some()
    }

    /// The reference type, if this is one.
    pub fn as_ref(&self) -> Option<&RefType> {
        if let Self::Ref(reference) = self { Some(reference) } else { None }
    }

    /// Whether this is `other` or one of its subtypes.
    pub fn matches(&self, other: &Self) -> bool {
        self.to_core().matches(&other.to_core())
    }

    /// Zero or null, unless the type has neither.
    pub fn default_value(&self) -> Option<Val> {
        Some(match self {
            Self::I32 => Val::I32(0),
            Self::I64 => Val::I64(0),
            Self::F32 => Val::F32(0),
            Self::F64 => Val::F64(0),
            Self::V128 => Val::V128(0.into()),
            Self::Ref(reference) => reference.nullable.then(|| Ref::null(&reference.heap))?.into(),
        })
    }

    pub(crate) fn from_core(ty: &core::ValType) -> Self {
        match ty {
            core::ValType::I32 => Self::I32,
            core::ValType::I64 => Self::I64,
            core::ValType::F32 => Self::F32,
            core::ValType::F64 => Self::F64,
            core::ValType::V128 => Self::V128,
            core::ValType::Ref(reference) => Self::Ref(RefType::from_core(reference)),
        }
    }

    pub(crate) fn to_core(&self) -> core::ValType {
        match self {
            Self::I32 => core::ValType::I32,
            Self::I64 => core::ValType::I64,
            Self::F32 => core::ValType::F32,
            Self::F64 => core::ValType::F64,
            Self::V128 => core::ValType::V128,
            Self::Ref(reference) => core::ValType::Ref(reference.to_core()),
        }
    }
}

impl RefType {
    /// The type of references to `heap_type`.
    pub fn new(is_nullable: bool, heap_type: HeapType) -> Self {
        Self { nullable: is_nullable, heap: heap_type }
    }

    /// Whether null has this type.
    pub fn is_nullable(&self) -> bool {
        self.nullable
    }

    /// What the references refer to.
    pub fn heap_type(&self) -> &HeapType {
        &self.heap
    }

    /// Whether this is `other` or one of its subtypes.
    pub fn matches(&self, other: &Self) -> bool {
        self.to_core().matches(&other.to_core())
    }

    pub(crate) fn from_core(ty: &core::RefType) -> Self {
        Self { nullable: ty.nullable, heap: HeapType::from_core(&ty.heap) }
    }

    pub(crate) fn to_core(&self) -> core::RefType {
        core::RefType { nullable: self.nullable, heap: self.heap.to_core() }
    }
}

macro_rules! conversions {
    ($($abstract:ident)*; $($concrete:ident($ty:ident))*) => {
        impl HeapType {
            pub(crate) fn from_core(ty: &core::HeapType) -> Self {
                match ty {
                    $(core::HeapType::$abstract => Self::$abstract,)*
                    $(core::HeapType::$concrete(ty) => Self::$concrete($ty(ty.clone())),)*
                }
            }

            pub(crate) fn to_core(&self) -> core::HeapType {
                match self {
                    $(Self::$abstract => core::HeapType::$abstract,)*
                    $(Self::$concrete(ty) => core::HeapType::$concrete(ty.0.clone()),)*
                }
            }
        }

        $(impl From<$ty> for HeapType {
            fn from(ty: $ty) -> Self {
                Self::$concrete(ty)
            }
        })*
    };
}

conversions! {
    Func NoFunc Extern NoExtern Any Eq I31 Struct Array None Exn NoExn;
    ConcreteFunc(FuncType) ConcreteStruct(StructType) ConcreteArray(ArrayType)
}

impl HeapType {
    /// The top of this type's hierarchy.
    pub fn top(&self) -> Self {
        match self.to_core().hierarchy() {
            core::Hierarchy::Func => Self::Func,
            core::Hierarchy::Extern => Self::Extern,
            core::Hierarchy::Any => Self::Any,
            core::Hierarchy::Exn => Self::Exn,
        }
    }

    /// The bottom of this type's hierarchy.
    pub fn bottom(&self) -> Self {
        match self.to_core().hierarchy() {
            core::Hierarchy::Func => Self::NoFunc,
            core::Hierarchy::Extern => Self::NoExtern,
            core::Hierarchy::Any => Self::None,
            core::Hierarchy::Exn => Self::NoExn,
        }
    }

    /// Whether this is `other` or one of its subtypes.
    pub fn matches(&self, other: &Self) -> bool {
        self.to_core().matches(&other.to_core())
    }

    /// The function type, if this is one.
    pub fn as_concrete_func(&self) -> Option<&FuncType> {
        if let Self::ConcreteFunc(ty) = self { Some(ty) } else { None }
    }

    /// The struct type, if this is one.
    pub fn as_concrete_struct(&self) -> Option<&StructType> {
        if let Self::ConcreteStruct(ty) = self { Some(ty) } else { None }
    }

    /// The array type, if this is one.
    pub fn as_concrete_array(&self) -> Option<&ArrayType> {
        if let Self::ConcreteArray(ty) = self { Some(ty) } else { None }
    }
}

impl From<RefType> for ValType {
    fn from(ty: RefType) -> Self {
        Self::Ref(ty)
    }
}

macro_rules! display {
    ($($ty:ty),*) => {$(
        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_core().fmt(f)
            }
        }
    )*};
}

display!(ValType, RefType, HeapType);
