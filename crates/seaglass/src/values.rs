//! Values whose type is known only at run time, and their passage to and from a store's untyped bits.

use crate::store::{Core, check_store};
use crate::types::core::{self, Hierarchy};
use crate::{AnyRef, AsContext, ExnRef, ExternRef, Func, HeapType, RefType, Result, Rooted, ValType};
use anyhow::ensure;
use seaglass_wasm::gc::{self, Kind};
use seaglass_wasm::store::{Bits, Element};

/// A 128-bit vector. Its first lane is in the low bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Debug)]
pub struct V128(u128);

impl V128 {
    /// The bits.
    pub fn as_u128(&self) -> u128 {
        self.0
    }
}

impl From<u128> for V128 {
    fn from(bits: u128) -> Self {
        Self(bits)
    }
}

impl From<V128> for u128 {
    fn from(vector: V128) -> Self {
        vector.0
    }
}

/// A WebAssembly value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Val {
    /// A 32-bit integer.
    I32(i32),
    /// A 64-bit integer.
    I64(i64),
    /// The bits of a 32-bit float.
    F32(u32),
    /// The bits of a 64-bit float.
    F64(u64),
    /// A vector.
    V128(V128),
    /// A function, or null.
    FuncRef(Option<Func>),
    /// A value of the host, or null.
    ExternRef(Option<Rooted<ExternRef>>),
    /// A struct, an array, an `i31` or a converted `externref`, or null.
    AnyRef(Option<Rooted<AnyRef>>),
    /// An exception, or null.
    ExnRef(Option<Rooted<ExnRef>>),
}

/// A reference: the values that a table can hold.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Ref {
    /// A function, or null.
    Func(Option<Func>),
    /// A value of the host, or null.
    Extern(Option<Rooted<ExternRef>>),
    /// A struct, an array, an `i31` or a converted `externref`, or null.
    Any(Option<Rooted<AnyRef>>),
    /// An exception, or null.
    Exn(Option<Rooted<ExnRef>>),
}

/// Declares a pair of methods for each variant: one that may find another, and one that panics then.
macro_rules! accessors {
    ($($variant:ident($value:ident) -> $ty:ty = $result:expr, $get:ident, $unwrap:ident;)*) => {$(
        #[doc = concat!("The value, if this is [`Self::", stringify!($variant), "`].")]
        pub fn $get(&self) -> Option<$ty> {
            if let Self::$variant($value) = self { Some($result) } else { None }
        }

        #[doc = concat!("The value. Panics unless this is [`Self::", stringify!($variant), "`].")]
        #[track_caller]
        pub fn $unwrap(&self) -> $ty {
            let Some(value) = self.$get() else { panic!("expected {}, found {self:?}", stringify!($variant)) };
            value
        }
    )*};
}

impl Val {
    accessors! {
        I32(value) -> i32 = *value, i32, unwrap_i32;
        I64(value) -> i64 = *value, i64, unwrap_i64;
        F32(bits) -> f32 = f32::from_bits(*bits), f32, unwrap_f32;
        F64(bits) -> f64 = f64::from_bits(*bits), f64, unwrap_f64;
        V128(value) -> V128 = *value, v128, unwrap_v128;
        FuncRef(value) -> Option<&Func> = value.as_ref(), funcref, unwrap_funcref;
        ExternRef(value) -> Option<&Rooted<ExternRef>> = value.as_ref(), externref, unwrap_externref;
        AnyRef(value) -> Option<&Rooted<AnyRef>> = value.as_ref(), anyref, unwrap_anyref;
        ExnRef(value) -> Option<&Rooted<ExnRef>> = value.as_ref(), exnref, unwrap_exnref;
    }

    /// The null of `heap_type`'s hierarchy.
    pub fn null_ref(heap_type: &HeapType) -> Self {
        Ref::null(heap_type).into()
    }

    /// A null `funcref`.
    pub const fn null_func_ref() -> Self {
        Self::FuncRef(None)
    }

    /// A null `externref`.
    pub const fn null_extern_ref() -> Self {
        Self::ExternRef(None)
    }

    /// A null `anyref`.
    pub const fn null_any_ref() -> Self {
        Self::AnyRef(None)
    }

    /// Zero or null, unless `ty` has neither.
    pub fn default_for_ty(ty: &ValType) -> Option<Self> {
        ty.default_value()
    }

    /// The reference, if this is one.
    pub fn ref_(self) -> Option<Ref> {
        match self {
            Self::FuncRef(value) => Some(Ref::Func(value)),
            Self::ExternRef(value) => Some(Ref::Extern(value)),
            Self::AnyRef(value) => Some(Ref::Any(value)),
            Self::ExnRef(value) => Some(Ref::Exn(value)),
            _ => None,
        }
    }

    /// The most exact type of the value. It fails for a reference that is no longer rooted.
    pub fn ty(&self, store: impl AsContext) -> Result<ValType> {
        Ok(ValType::from_core(&self.typed_bits(store.as_context().core)?.0))
    }

    /// Whether the value has type `ty`. It fails for a reference that is no longer rooted.
    pub fn matches_ty(&self, store: impl AsContext, ty: &ValType) -> Result<bool> {
        Ok(self.ty(store)?.matches(ty))
    }

    fn typed_bits(&self, store: &Core) -> Result<(core::ValType, Bits)> {
        let (hierarchy, element) = match *self {
            Self::I32(value) => return Ok((core::ValType::I32, (value as u32).into())),
            Self::I64(value) => return Ok((core::ValType::I64, (value as u64).into())),
            Self::F32(bits) => return Ok((core::ValType::F32, bits.into())),
            Self::F64(bits) => return Ok((core::ValType::F64, bits.into())),
            Self::V128(value) => return Ok((core::ValType::V128, value.0)),
            Self::FuncRef(None) => (Hierarchy::Func, 0),
            Self::FuncRef(Some(Func(function))) => {
                check_store(function.store(), store)?;
                (Hierarchy::Func, function.element())
            }
            Self::ExternRef(value) => (Hierarchy::Extern, Rooted::element(value, store)?),
            Self::AnyRef(value) => (Hierarchy::Any, Rooted::element(value, store)?),
            Self::ExnRef(value) => (Hierarchy::Exn, Rooted::element(value, store)?),
        };
        // SAFETY: the reference is this store's.
        Ok((core::ValType::Ref(unsafe { reference_type(store, hierarchy, element) }), element.into()))
    }

    /// The bits of the value, if it is this store's and has type `expected`. Those of a heap reference are
    /// good only until the next allocation.
    pub(crate) fn to_bits(self, store: &Core, expected: &core::ValType) -> Result<Bits> {
        let (found, bits) = self.typed_bits(store)?;
        check_type(&found, expected)?;
        Ok(bits)
    }

    /// # Safety
    /// The low bits must be a value of type `ty` in this store.
    pub(crate) unsafe fn from_bits(store: &mut Core, ty: &core::ValType, bits: Bits) -> Self {
        match ty {
            core::ValType::I32 => Self::I32(bits as i32),
            core::ValType::I64 => Self::I64(bits as i64),
            core::ValType::F32 => Self::F32(bits as u32),
            core::ValType::F64 => Self::F64(bits as u64),
            core::ValType::V128 => Self::V128(V128(bits)),
            core::ValType::Ref(ty) => {
                // SAFETY: passed on to the caller.
                unsafe { Ref::from_element(store, ty.heap.hierarchy(), bits as Element) }.into()
            }
        }
    }
}

pub(crate) fn check_type(found: &core::ValType, expected: &core::ValType) -> Result<()> {
    ensure!(found.matches(expected), "type mismatch: expected {expected}, found {found}");
    Ok(())
}

/// The most exact type of a reference.
///
/// # Safety
/// `element` must be a reference of this store in `hierarchy`.
pub(crate) unsafe fn reference_type(store: &Core, hierarchy: Hierarchy, element: Element) -> core::RefType {
    let heap = match hierarchy {
        // SAFETY: passed on to the caller.
        Hierarchy::Func => match unsafe { store.function(element) } {
            Some(function) => core::HeapType::ConcreteFunc(store.function_type(function).clone()),
            None => core::HeapType::NoFunc,
        },
        Hierarchy::Extern if element == 0 => core::HeapType::NoExtern,
        Hierarchy::Extern => core::HeapType::Extern,
        Hierarchy::Exn if element == 0 => core::HeapType::NoExn,
        Hierarchy::Exn => core::HeapType::Exn,
        Hierarchy::Any => any_type(store, gc::Ref(element as u32)),
    };
    core::RefType { nullable: element == 0, heap }
}

pub(crate) fn any_type(store: &Core, reference: gc::Ref) -> core::HeapType {
    match store.gc.kind(reference) {
        Kind::Null => core::HeapType::None,
        Kind::I31 => core::HeapType::I31,
        Kind::Struct(ty) => core::HeapType::ConcreteStruct(ty.clone()),
        Kind::Array(ty) => core::HeapType::ConcreteArray(ty.clone()),
        Kind::Host | Kind::Exception(_) => core::HeapType::Any,
    }
}

impl Ref {
    accessors! {
        Func(value) -> Option<&Func> = value.as_ref(), as_func, unwrap_func;
        Extern(value) -> Option<&Rooted<ExternRef>> = value.as_ref(), as_extern, unwrap_extern;
        Any(value) -> Option<&Rooted<AnyRef>> = value.as_ref(), as_any, unwrap_any;
        Exn(value) -> Option<&Rooted<ExnRef>> = value.as_ref(), as_exn, unwrap_exn;
    }

    /// The null of `heap_type`'s hierarchy.
    pub fn null(heap_type: &HeapType) -> Self {
        match heap_type.to_core().hierarchy() {
            Hierarchy::Func => Self::Func(None),
            Hierarchy::Extern => Self::Extern(None),
            Hierarchy::Any => Self::Any(None),
            Hierarchy::Exn => Self::Exn(None),
        }
    }

    /// Whether this is a null of any hierarchy.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Func(None) | Self::Extern(None) | Self::Any(None) | Self::Exn(None))
    }

    /// The most exact type of the reference. It fails for one that is no longer rooted.
    pub fn ty(&self, store: impl AsContext) -> Result<RefType> {
        Ok(Val::from(*self).ty(store)?.as_ref().expect("a reference has a reference type").clone())
    }

    /// Whether the reference has type `ty`. It fails for one that is no longer rooted.
    pub fn matches_ty(&self, store: impl AsContext, ty: &RefType) -> Result<bool> {
        Ok(self.ty(store)?.matches(ty))
    }

    pub(crate) fn to_element(self, store: &Core, expected: &core::RefType) -> Result<Element> {
        Ok(Val::from(self).to_bits(store, &core::ValType::Ref(expected.clone()))? as Element)
    }

    /// # Safety
    /// The low bits of `element` must be a reference of this store in `hierarchy`.
    pub(crate) unsafe fn from_element(store: &mut Core, hierarchy: Hierarchy, element: Element) -> Self {
        let reference = gc::Ref(element as u32);
        match hierarchy {
            // SAFETY: passed on to the caller.
            Hierarchy::Func => Self::Func(unsafe { store.function(element) }.map(Func)),
            Hierarchy::Extern => Self::Extern(Rooted::new(store, reference)),
            Hierarchy::Any => Self::Any(Rooted::new(store, reference)),
            Hierarchy::Exn => Self::Exn(Rooted::new(store, reference)),
        }
    }
}

impl From<Ref> for Val {
    fn from(reference: Ref) -> Self {
        match reference {
            Ref::Func(value) => Self::FuncRef(value),
            Ref::Extern(value) => Self::ExternRef(value),
            Ref::Any(value) => Self::AnyRef(value),
            Ref::Exn(value) => Self::ExnRef(value),
        }
    }
}

macro_rules! from_numbers {
    ($($ty:ty => $variant:ident by $convert:expr;)*) => {$(
        impl From<$ty> for Val {
            fn from(value: $ty) -> Self {
                Self::$variant($convert(value))
            }
        }
    )*};
}

from_numbers! {
    i32 => I32 by i32::from;
    i64 => I64 by i64::from;
    f32 => F32 by f32::to_bits;
    f64 => F64 by f64::to_bits;
    u128 => V128 by V128;
    V128 => V128 by V128::from;
}

macro_rules! from_references {
    ($($ty:ty => $variant:ident;)*) => {$(
        impl From<Option<$ty>> for Ref {
            fn from(value: Option<$ty>) -> Self {
                Self::$variant(value.map(Into::into))
            }
        }

        impl From<$ty> for Ref {
            fn from(value: $ty) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$ty>> for Val {
            fn from(value: Option<$ty>) -> Self {
                Ref::from(value).into()
            }
        }

        impl From<$ty> for Val {
            fn from(value: $ty) -> Self {
                Ref::from(value).into()
            }
        }
    )*};
}

from_references! {
    Func => Func;
    Rooted<ExternRef> => Extern;
    Rooted<AnyRef> => Any;
    Rooted<crate::EqRef> => Any;
    Rooted<crate::StructRef> => Any;
    Rooted<crate::ArrayRef> => Any;
    Rooted<ExnRef> => Exn;
}
