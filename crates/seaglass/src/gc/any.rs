//! The general references of the `any` hierarchy, and the casts between its members.

use super::rooted::{GcRef, referent};
use crate::values::any_type;
use crate::{ArrayRef, AsContext, AsContextMut, ExternRef, HeapType, Result, Rooted, StructRef};
use seaglass_wasm::gc::Ref;
use std::fmt;

/// A 31-bit integer, which can stand in for a reference and needs no allocation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct I31(pub(crate) Ref);

impl I31 {
    /// The integer, if it is below 2³¹.
    pub fn new_u32(value: u32) -> Option<Self> {
        Some(Self::wrapping_u32(value)).filter(|i31| i31.get_u32() == value)
    }

    /// The integer, if it is at least -2³⁰ and below 2³⁰.
    pub fn new_i32(value: i32) -> Option<Self> {
        Some(Self::wrapping_i32(value)).filter(|i31| i31.get_i32() == value)
    }

    /// The low 31 bits of `value`.
    pub fn wrapping_u32(value: u32) -> Self {
        Self(Ref::from_i31(value))
    }

    /// The low 31 bits of `value`.
    pub fn wrapping_i32(value: i32) -> Self {
        Self::wrapping_u32(value as u32)
    }

    /// The integer, extended with a zero.
    pub fn get_u32(&self) -> u32 {
        self.0.i31_unsigned()
    }

    /// The integer, extended with its sign.
    pub fn get_i32(&self) -> i32 {
        self.0.i31_signed()
    }
}

impl fmt::Debug for I31 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("I31").field(&self.get_i32()).finish()
    }
}

referent! {
    /// An `anyref`: a struct, an array, an [`I31`] or a converted [`ExternRef`].
    ///
    /// Like those of the other references, its methods fail if it is no longer rooted.
    AnyRef: Any
}

referent! {
    /// An `eqref`: a struct, an array or an [`I31`].
    EqRef: Eq
}

fn downcast<T: GcRef>(reference: &impl GcRef, store: impl AsContext) -> Result<Option<Rooted<T>>> {
    let store = store.as_context().core;
    Ok(any_type(store, reference.root().get(store)?).matches(&T::HEAP_TYPE).then(|| Rooted::cast(reference)))
}

/// Declares the test, the cast and the cast that panics, for each kind.
macro_rules! downcasts {
    ($($what:literal, $kind:ident: $is:ident, $as:ident, $unwrap:ident;)*) => {$(
        #[doc = concat!("Whether this is ", $what, ".")]
        pub fn $is(&self, store: impl AsContext) -> Result<bool> {
            Ok(self.$as(store)?.is_some())
        }

        #[doc = concat!("The reference as ", $what, ", if it is one.")]
        pub fn $as(&self, store: impl AsContext) -> Result<Option<Rooted<$kind>>> {
            downcast(self, store)
        }

        #[doc = concat!("The reference as ", $what, ". Panics if it is not one.")]
        pub fn $unwrap(&self, store: impl AsContext) -> Result<Rooted<$kind>> {
            Ok(self.$as(store)?.expect(concat!("the reference is not ", $what)))
        }
    )*};
}

macro_rules! general_methods {
    ($($name:ident),*) => {$(
        impl $name {
            /// An `i31` as a reference.
            pub fn from_i31(mut store: impl AsContextMut, value: I31) -> Rooted<Self> {
                Rooted::not_null(store.as_context_mut().core, value.0)
            }

            /// The most exact type of what this refers to.
            pub fn ty(&self, store: impl AsContext) -> Result<HeapType> {
                let store = store.as_context().core;
                Ok(HeapType::from_core(&any_type(store, self.0.get(store)?)))
            }

            /// Whether what this refers to has type `ty`.
            pub fn matches_ty(&self, store: impl AsContext, ty: &HeapType) -> Result<bool> {
                Ok(self.ty(store)?.matches(ty))
            }

            /// Whether this is an `i31`.
            pub fn is_i31(&self, store: impl AsContext) -> Result<bool> {
                Ok(self.as_i31(store)?.is_some())
            }

            /// The integer, if this is an `i31`.
            pub fn as_i31(&self, store: impl AsContext) -> Result<Option<I31>> {
                let reference = self.0.get(store.as_context().core)?;
                Ok(reference.is_i31().then_some(I31(reference)))
            }

            /// The integer. Panics if this is not an `i31`.
            pub fn unwrap_i31(&self, store: impl AsContext) -> Result<I31> {
                Ok(self.as_i31(store)?.expect("the reference is not an i31"))
            }

            downcasts! {
                "a struct", StructRef: is_struct, as_struct, unwrap_struct;
                "an array", ArrayRef: is_array, as_array, unwrap_array;
            }
        }
    )*};
}

general_methods!(AnyRef, EqRef);

impl AnyRef {
    /// The same reference as an `anyref`, as `any.convert_extern` gives it.
    pub fn convert_extern(
        mut store: impl AsContextMut,
        externref: Rooted<ExternRef>,
    ) -> Result<Rooted<Self>> {
        externref.get(store.as_context_mut().core)?;
        Ok(Rooted::cast(&*externref))
    }

    downcasts! {
        "an `eqref`", EqRef: is_eqref, as_eqref, unwrap_eqref;
    }
}

macro_rules! upcasts {
    ($($from:ident => $to:ident by $method:ident;)*) => {$(
        impl Rooted<$from> {
            #[doc = concat!("The same reference as an [`", stringify!($to), "`].")]
            pub fn $method(self) -> Rooted<$to> {
                Rooted::cast(&*self)
            }
        }

        impl From<Rooted<$from>> for Rooted<$to> {
            fn from(reference: Rooted<$from>) -> Self {
                reference.$method()
            }
        }
    )*};
}

upcasts! {
    EqRef => AnyRef by to_anyref;
    StructRef => AnyRef by to_anyref;
    StructRef => EqRef by to_eqref;
    ArrayRef => AnyRef by to_anyref;
    ArrayRef => EqRef by to_eqref;
}
