//! Closures as functions that a guest can call.

use super::signature::{List, WasmRet, WasmTy, for_each_arity};
use super::{put_values, take_values};
use crate::store::Core;
use crate::types::core::DefinedType;
use crate::{
    AsContext, AsContextMut, Extern, Func, FuncType, Result, StoreContext, StoreContextMut, Val, error,
};
use seaglass_runtime::Values;
use seaglass_wasm::store::HostFunction;
use smallvec::{SmallVec, smallvec};
use std::marker::PhantomData;

/// What a host function gets to reach its store and the instance that called it.
///
/// References that are rooted during the call stay so until the function returns.
pub struct Caller<'a, T: 'static>(StoreContextMut<'a, T>);

impl<T> Caller<'_, T> {
    /// An export of the calling instance, such as its `"memory"`. There is none if the host made the call.
    pub fn get_export(&mut self, name: &str) -> Option<Extern> {
        let store = &*self.0.core;
        Some(Extern::from_core(store, store.export(store.calling_instance()?, name)?))
    }
}

impl<T> AsContext for Caller<'_, T> {
    type Data = T;

    #[inline]
    fn as_context(&self) -> StoreContext<'_, T> {
        self.0.as_context()
    }
}

impl<T> AsContextMut for Caller<'_, T> {
    #[inline]
    fn as_context_mut(&mut self) -> StoreContextMut<'_, T> {
        self.0.as_context_mut()
    }
}

/// A function of the host for any store whose data is `T`, and for no other.
pub struct HostFunc<T>(HostFunction, PhantomData<fn(T) -> T>);

impl<T> Clone for HostFunc<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: 'static> HostFunc<T> {
    /// # Safety
    /// `body` must read the arguments of `ty`, and write valid results unless it fails.
    unsafe fn new(
        ty: DefinedType,
        body: impl Fn(&mut Core, Values) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        // SAFETY: passed on to the caller.
        let function = unsafe {
            HostFunction::new(
                ty,
                #[inline(always)]
                move |store: &mut Core, values: Values| {
                    body(store, values).map_err(|error| error::into_cause(store, error))
                },
            )
        };
        Self(function, PhantomData)
    }

    fn typed<Params: List, R: WasmRet>(
        body: impl Fn(Caller<'_, T>, Params) -> R + Send + Sync + 'static,
    ) -> Self {
        // SAFETY: the type is that of the lists, and the function is added only to stores of `T`.
        unsafe {
            Self::new(
                DefinedType::function(Params::types(), R::List::types()),
                #[inline(always)]
                move |store, values| {
                    let params = Params::take(store, values.clone());
                    body(Caller(StoreContextMut::new(store)), params).into_result()?.put(store, values, None)
                },
            )
        }
    }

    pub(crate) fn dynamic(
        FuncType(ty): FuncType,
        body: impl Fn(Caller<'_, T>, &[Val], &mut [Val]) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        // SAFETY: the results are checked against the type, and the function is added only to stores of `T`.
        unsafe {
            Self::new(ty.clone(), move |store, values| {
                let params = take_values(store, values.clone(), ty.params());
                let mut results: SmallVec<[Val; 4]> = smallvec![Val::null_func_ref(); ty.results().len()];
                body(Caller(StoreContextMut::new(store)), &params, &mut results)?;
                put_values(store, values, &results, ty.results(), "the host function's result")
            })
        }
    }

    pub(crate) fn ty(&self) -> &DefinedType {
        self.0.ty()
    }

    pub(crate) fn add_to(&self, store: StoreContextMut<'_, T>) -> Func {
        Func(store.core.add_host_function(&self.0))
    }
}

/// A closure that [`Func::wrap`] and [`Linker::func_wrap`](crate::Linker::func_wrap) accept.
pub trait IntoFunc<T, Params, Results>: Closure<T, Params, Results> {}

impl<T, Params, Results, C: Closure<T, Params, Results>> IntoFunc<T, Params, Results> for C {}

/// Seals [`IntoFunc`].
pub trait Closure<T, Params, Results> {
    fn into_host_func(self) -> HostFunc<T>;
}

macro_rules! closures {
    ($($ty:ident $value:ident $index:tt)*) => {
        impl<T: 'static, Body, R: WasmRet, $($ty: WasmTy),*> Closure<T, ($($ty,)*), R> for Body
        where
            Body: Fn($($ty),*) -> R + Send + Sync + 'static,
        {
            fn into_host_func(self) -> HostFunc<T> {
                HostFunc::typed(move |_, ($($value,)*)| self($($value),*))
            }
        }

        impl<T: 'static, Body, R: WasmRet, $($ty: WasmTy),*> Closure<T, (Caller<'_, T>, $($ty,)*), R> for Body
        where
            Body: Fn(Caller<'_, T>, $($ty),*) -> R + Send + Sync + 'static,
        {
            fn into_host_func(self) -> HostFunc<T> {
                HostFunc::typed(move |caller, ($($value,)*)| self(caller, $($value),*))
            }
        }
    };
}

for_each_arity!(closures);
