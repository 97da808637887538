//! Functions, of guests and of the host, and calls in both directions.

mod host;
mod signature;
mod typed;

pub use host::{Caller, IntoFunc};
pub use signature::{WasmParams, WasmResults, WasmRet, WasmTy};
pub use typed::TypedFunc;

pub(crate) use host::HostFunc;

use crate::store::{Core, check_store};
use crate::types::core;
use crate::{AsContext, AsContextMut, FuncType, Result, Val, error};
use anyhow::{Context, ensure};
use seaglass_runtime::Values;
use seaglass_wasm::store::{Bits, Function};
use smallvec::SmallVec;

/// A function in a [`Store`](crate::Store): a guest's, or a closure of the host's.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Func(pub(crate) Function);

impl Func {
    /// A function of the host, whose type follows from that of the closure.
    ///
    /// The closure may take a [`Caller`] first, and then any [`WasmTy`]s. It returns nothing, a value, a
    /// tuple, or a [`Result`] of those. An error or a panic ends the guest's call, and comes out of it.
    ///
    /// ```
    /// # use seaglass::*;
    /// let mut store = Store::new(&Engine::default(), 0);
    /// let count = Func::wrap(&mut store, |mut caller: Caller<'_, i32>, step: i32| {
    ///     *caller.data_mut() += step;
    ///     *caller.data()
    /// });
    /// assert_eq!(count.typed::<i32, i32>(&store)?.call(&mut store, 5)?, 5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn wrap<T: 'static, Params, Results>(
        mut store: impl AsContextMut<Data = T>,
        func: impl IntoFunc<T, Params, Results>,
    ) -> Self {
        func.into_host_func().add_to(store.as_context_mut())
    }

    /// A function of the host with a type that is known only at run time. The closure gets the arguments,
    /// and must overwrite each of the results with a value of the right type.
    pub fn new<T: 'static>(
        mut store: impl AsContextMut<Data = T>,
        ty: FuncType,
        func: impl Fn(Caller<'_, T>, &[Val], &mut [Val]) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        HostFunc::dynamic(ty, func).add_to(store.as_context_mut())
    }

    /// The function's type.
    pub fn ty(&self, store: impl AsContext) -> FuncType {
        FuncType(store.as_context().core.function_type(self.0).clone())
    }

    /// Whether the function has type `ty`, or one of its subtypes.
    pub fn matches_ty(&self, store: impl AsContext, ty: &FuncType) -> bool {
        self.ty(store).matches(ty)
    }

    /// Checks the function's type once, for calls that then need no checks.
    pub fn typed<Params: WasmParams, Results: WasmResults>(
        &self,
        store: impl AsContext,
    ) -> Result<TypedFunc<Params, Results>> {
        TypedFunc::new(store.as_context().core, *self)
    }

    /// Calls the function, and overwrites `results`, which must have room for exactly what it returns.
    ///
    /// The error of a call that did not return is a [`Trap`](crate::Trap), a
    /// [`ThrownException`](crate::ThrownException) or a host function's own, with a
    /// [`WasmBacktrace`](crate::WasmBacktrace) as its context.
    pub fn call(&self, mut store: impl AsContextMut, params: &[Val], results: &mut [Val]) -> Result<()> {
        let store = store.as_context_mut().core;
        check_store(self.0.store(), store)?;
        let ty = store.function_type(self.0).clone();
        let (expected, given) = (ty.params().len(), params.len());
        ensure!(expected == given, "the function takes {expected} arguments, and was given {given}");
        let (expected, given) = (ty.results().len(), results.len());
        ensure!(expected == given, "the function has {expected} results, and was given room for {given}");
        put_values(store, store.thread().values(), params, ty.params(), "argument")?;
        // SAFETY: the function is this store's and the arguments have been checked. It leaves its results.
        unsafe {
            self.call_unchecked(store)?;
            let values = store.values();
            results.copy_from_slice(&take_values(store, values, ty.results()));
        }
        Ok(())
    }

    /// # Safety
    /// The function must be this store's, and its arguments must be in the thread's values.
    #[inline]
    pub(crate) unsafe fn call_unchecked(&self, store: &mut Core) -> Result<()> {
        // SAFETY: passed on to the caller.
        unsafe { store.call(self.0) }.map_err(|stop| error::from_stop(store, stop))
    }
}

#[inline(always)]
fn put(values: &mut Values, is_vector: bool, bits: Bits) {
    if is_vector { values.put_vector(bits) } else { values.put_integer(bits as u64) }
}

#[inline(always)]
fn take(values: &mut Values, is_vector: bool) -> Bits {
    if is_vector { values.take_vector() } else { values.take_integer().into() }
}

fn put_values(
    store: &Core,
    mut values: Values,
    list: &[Val],
    types: impl Iterator<Item = core::ValType>,
    role: &str,
) -> Result<()> {
    for (index, (value, ty)) in list.iter().zip(types).enumerate() {
        let bits = value.to_bits(store, &ty).with_context(|| format!("{role} {index} does not fit"))?;
        put(&mut values, ty.is_vector_class(), bits);
    }
    Ok(())
}

/// # Safety
/// The values must have these types.
unsafe fn take_values(
    store: &mut Core,
    mut values: Values,
    types: impl Iterator<Item = core::ValType>,
) -> SmallVec<[Val; 8]> {
    let bits: SmallVec<[_; 8]> = types.map(|ty| (take(&mut values, ty.is_vector_class()), ty)).collect();
    // SAFETY: passed on to the caller.
    bits.iter().map(|(bits, ty)| unsafe { Val::from_bits(store, ty, *bits) }).collect()
}
