//! Calls whose types are checked once.

use super::{WasmParams, WasmResults};
use crate::store::{Core, check_store};
use crate::types::core;
use crate::{AsContextMut, Func, Result};
use anyhow::ensure;
use std::fmt;
use std::marker::PhantomData;

/// A [`Func`] whose type is known to fit `Params` and `Results`. This is the fastest way to call a guest.
///
/// A parameter such as `(ref $point)` has no Rust type of its own. Use a more general one, here
/// `Rooted<StructRef>`, and each argument is checked when it is passed.
pub struct TypedFunc<Params, Results> {
    func: Func,
    ty: core::DefinedType,
    signature: PhantomData<fn(Params) -> Results>,
}

impl<Params: WasmParams, Results: WasmResults> TypedFunc<Params, Results> {
    pub(super) fn new(store: &Core, func: Func) -> Result<Self> {
        check_store(func.0.store(), store)?;
        let ty = store.function_type(func.0).clone();
        check_signature(&ty, Params::types(), Results::types())?;
        Ok(Self { func, ty, signature: PhantomData })
    }

    /// The function without its Rust type.
    pub fn func(&self) -> &Func {
        &self.func
    }

    /// Calls the function. Its errors are those of [`Func::call`].
    #[inline]
    pub fn call(&self, mut store: impl AsContextMut, params: Params) -> Result<Results> {
        let store = store.as_context_mut().core;
        check_store(self.func.0.store(), store)?;
        params.put(store, store.thread().values(), Some(&self.ty))?;
        // SAFETY: the function is this store's, and the lists fit its type.
        unsafe {
            self.func.call_unchecked(store)?;
            let values = store.values();
            Ok(Results::take(store, values))
        }
    }
}

fn check_signature(
    ty: &core::DefinedType,
    params: Vec<core::ValType>,
    results: Vec<core::ValType>,
) -> Result<()> {
    let fits = (ty.params().len(), ty.results().len()) == (params.len(), results.len())
        && ty.params().zip(&params).all(|(wasm, rust)| rust.matches(&wasm) || wasm.matches(rust))
        && ty.results().zip(&results).all(|(wasm, rust)| wasm.matches(rust));
    ensure!(
        fits,
        "type mismatch: the function is {ty}, not {}",
        core::DefinedType::function(params, results)
    );
    Ok(())
}

impl<Params, Results> Clone for TypedFunc<Params, Results> {
    fn clone(&self) -> Self {
        Self { func: self.func, ty: self.ty.clone(), signature: PhantomData }
    }
}

impl<Params, Results> fmt::Debug for TypedFunc<Params, Results> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TypedFunc").field(&self.ty).finish()
    }
}
