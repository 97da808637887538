//! Rust types that stand for WebAssembly values and lists of them.
//!
//! Everything here inlines, so a typed call is one store or load for each number that it passes.

use super::{put, take};
use crate::gc::GcRef;
use crate::store::{Core, check_store};
use crate::types::core;
use crate::values::{check_type, reference_type};
use crate::{Func, I31, Result, Rooted, V128};
use seaglass_runtime::Values;
use seaglass_wasm::gc;
use seaglass_wasm::store::{Bits, Element};

/// A Rust type that stands for a WebAssembly value in a typed call.
///
/// | Rust | WebAssembly |
/// |---|---|
/// | `i32`, `u32`, `i64`, `u64`, `f32`, `f64`, [`V128`] | `i32`, `i64`, `f32`, `f64`, `v128` |
/// | [`Func`], [`I31`] | `(ref func)`, `(ref i31)` |
/// | [`Rooted`] of `ExternRef`, `AnyRef`, `EqRef`, `StructRef`, `ArrayRef`, `ExnRef` | `(ref extern)` and so on |
/// | `Option` of any of those references | `funcref`, `externref` and so on |
pub trait WasmTy: Value {}

/// The parameters of a [`TypedFunc`](crate::TypedFunc): `()`, a [`WasmTy`], or a tuple of up to 17.
pub trait WasmParams: List {}

/// The results of a [`TypedFunc`](crate::TypedFunc): `()`, a [`WasmTy`], or a tuple of up to 17.
pub trait WasmResults: List {}

/// What a host function may return: any [`WasmResults`], or a [`Result`] of them.
pub trait WasmRet: Return {}

impl<T: Value> WasmTy for T {}
impl<T: List> WasmParams for T {}
impl<T: List> WasmResults for T {}
impl<T: Return> WasmRet for T {}

/// The traits below seal the ones above, and keep their methods out of the public interface.
pub trait Value: Sized {
    const IS_VECTOR: bool = false;
    const IS_REFERENCE: bool = false;

    fn ty() -> core::ValType;

    fn into_bits(self, store: &Core) -> Result<Bits>;

    /// # Safety
    /// The low bits must be a value of this type in this store.
    unsafe fn from_bits(store: &mut Core, bits: Bits) -> Self;
}

/// A reference that is not null.
pub trait Reference: Sized {
    fn heap_type() -> core::HeapType;

    fn into_element(self, store: &Core) -> Result<Element>;

    /// # Safety
    /// The low bits must be null, or a reference of this type in this store.
    unsafe fn from_element(store: &mut Core, element: Element) -> Option<Self>;
}

pub trait List: Sized {
    fn types() -> Vec<core::ValType>;

    /// Puts the list in `values`. References are checked against the parameters of `callee`.
    fn put(self, store: &Core, values: Values, callee: Option<&core::DefinedType>) -> Result<()>;

    /// # Safety
    /// The values must have these types.
    unsafe fn take(store: &mut Core, values: Values) -> Self;
}

pub trait Return {
    type List: List;

    fn into_result(self) -> Result<Self::List>;
}

macro_rules! numbers {
    ($($rust:ty: $wasm:ident, $is_vector:literal, |$value:ident| $into:expr, |$bits:ident| $from:expr;)*) => {$(
        impl Value for $rust {
            const IS_VECTOR: bool = $is_vector;

            fn ty() -> core::ValType {
                core::ValType::$wasm
            }

            #[inline(always)]
            fn into_bits(self, _: &Core) -> Result<Bits> {
                let $value = self;
                Ok(Bits::from($into))
            }

            #[inline(always)]
            unsafe fn from_bits(_: &mut Core, $bits: Bits) -> Self {
                $from
            }
        }
    )*};
}

numbers! {
    i32: I32, false, |value| value as u32, |bits| bits as i32;
    u32: I32, false, |value| value, |bits| bits as u32;
    i64: I64, false, |value| value as u64, |bits| bits as i64;
    u64: I64, false, |value| value, |bits| bits as u64;
    f32: F32, true, |value| value.to_bits(), |bits| f32::from_bits(bits as u32);
    f64: F64, true, |value| value.to_bits(), |bits| f64::from_bits(bits as u64);
    V128: V128, true, |value| value, |bits| bits.into();
}

impl Reference for Func {
    fn heap_type() -> core::HeapType {
        core::HeapType::Func
    }

    fn into_element(self, store: &Core) -> Result<Element> {
        check_store(self.0.store(), store).map(|()| self.0.element())
    }

    unsafe fn from_element(store: &mut Core, element: Element) -> Option<Self> {
        // SAFETY: passed on to the caller.
        unsafe { store.function(element) }.map(Func)
    }
}

impl Reference for I31 {
    fn heap_type() -> core::HeapType {
        core::HeapType::I31
    }

    fn into_element(self, _: &Core) -> Result<Element> {
        Ok(self.0.0.into())
    }

    unsafe fn from_element(_: &mut Core, element: Element) -> Option<Self> {
        Some(gc::Ref(element as u32)).filter(|reference| !reference.is_null()).map(I31)
    }
}

impl<T: GcRef> Reference for Rooted<T> {
    fn heap_type() -> core::HeapType {
        T::HEAP_TYPE
    }

    fn into_element(self, store: &Core) -> Result<Element> {
        Rooted::element(Some(self), store)
    }

    unsafe fn from_element(store: &mut Core, element: Element) -> Option<Self> {
        Rooted::new(store, gc::Ref(element as u32))
    }
}

impl<R: Reference> Value for Option<R> {
    const IS_REFERENCE: bool = true;

    fn ty() -> core::ValType {
        core::ValType::Ref(core::RefType { nullable: true, heap: R::heap_type() })
    }

    fn into_bits(self, store: &Core) -> Result<Bits> {
        self.map_or(Ok(0), |reference| reference.into_element(store).map(Bits::from))
    }

    unsafe fn from_bits(store: &mut Core, bits: Bits) -> Self {
        // SAFETY: passed on to the caller.
        unsafe { R::from_element(store, bits as Element) }
    }
}

impl<R: Reference> Value for R {
    const IS_REFERENCE: bool = true;

    fn ty() -> core::ValType {
        core::ValType::Ref(core::RefType { nullable: false, heap: R::heap_type() })
    }

    fn into_bits(self, store: &Core) -> Result<Bits> {
        Some(self).into_bits(store)
    }

    unsafe fn from_bits(store: &mut Core, bits: Bits) -> Self {
        // SAFETY: passed on to the caller.
        unsafe { Option::from_bits(store, bits) }.expect("the type has no null")
    }
}

/// Checks a reference against a parameter that may be more exact than its Rust type.
///
/// # Safety
/// `bits` must be a reference of this store in the parameter's hierarchy.
unsafe fn check_reference(store: &Core, callee: &core::DefinedType, index: usize, bits: Bits) -> Result<()> {
    let expected = callee.param(index);
    let core::ValType::Ref(ty) = &expected else { unreachable!("the signature has been checked") };
    // SAFETY: passed on to the caller.
    let found = unsafe { reference_type(store, ty.heap.hierarchy(), bits as Element) };
    check_type(&core::ValType::Ref(found), &expected)
}

/// Calls `$declare` with each list of up to 17 type parameters, each with a variable and its position.
macro_rules! for_each_arity {
    ($declare:ident) => {
        for_each_arity!($declare [] A a 0 B b 1 C c 2 D d 3 E e 4 F f 5 G g 6 H h 7 I i 8 J j 9 K k 10 L l 11
            M m 12 N n 13 O o 14 P p 15 Q q 16);
    };
    ($declare:ident [$($done:tt)*]) => {
        $declare!($($done)*);
    };
    ($declare:ident [$($done:tt)*] $ty:ident $value:ident $index:tt $($rest:tt)*) => {
        $declare!($($done)*);
        for_each_arity!($declare [$($done)* $ty $value $index] $($rest)*);
    };
}
pub(super) use for_each_arity;

macro_rules! tuple {
    ($($ty:ident $value:ident $index:tt)*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses nothing")]
        impl<$($ty: Value),*> List for ($($ty,)*) {
            fn types() -> Vec<core::ValType> {
                vec![$($ty::ty()),*]
            }

            #[inline(always)]
            fn put(self, store: &Core, mut values: Values, callee: Option<&core::DefinedType>) -> Result<()> {
                $(
                    let bits = self.$index.into_bits(store)?;
                    if let Some(callee) = callee.filter(|_| $ty::IS_REFERENCE) {
                        // SAFETY: the value is this store's, and its Rust type is in the parameter's hierarchy.
                        unsafe { check_reference(store, callee, $index, bits)? };
                    }
                    put(&mut values, $ty::IS_VECTOR, bits);
                )*
                Ok(())
            }

            #[inline(always)]
            unsafe fn take(store: &mut Core, mut values: Values) -> Self {
                $(let $value = take(&mut values, $ty::IS_VECTOR);)*
                // SAFETY: passed on to the caller.
                unsafe { ($($ty::from_bits(store, $value),)*) }
            }
        }
    };
}

for_each_arity!(tuple);

impl<T: Value> List for T {
    fn types() -> Vec<core::ValType> {
        <(T,)>::types()
    }

    #[inline(always)]
    fn put(self, store: &Core, values: Values, callee: Option<&core::DefinedType>) -> Result<()> {
        (self,).put(store, values, callee)
    }

    #[inline(always)]
    unsafe fn take(store: &mut Core, values: Values) -> Self {
        // SAFETY: passed on to the caller.
        unsafe { <(T,)>::take(store, values) }.0
    }
}

impl<L: List> Return for L {
    type List = L;

    #[inline(always)]
    fn into_result(self) -> Result<L> {
        Ok(self)
    }
}

impl<L: List> Return for Result<L> {
    type List = L;

    #[inline(always)]
    fn into_result(self) -> Self {
        self
    }
}
