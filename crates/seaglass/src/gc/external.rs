//! Values of the host as references.

use super::rooted::{allocate, referent};
use crate::{AnyRef, AsContextMut, Result, Rooted, StoreContext, StoreContextMut};
use std::any::Any;

referent! {
    /// An `externref`: any value of the host, which a guest can hold and pass but not look into.
    ///
    /// The value is dropped some time after the last reference to it is gone, or with its store.
    ExternRef: Extern
}

impl ExternRef {
    /// Moves `value` into the store's heap. It fails if that is full.
    pub fn new<T: Any + Send + Sync>(mut store: impl AsContextMut, value: T) -> Result<Rooted<Self>> {
        let store = store.as_context_mut().core;
        let object = allocate(store, |gc, roots| gc.new_host(Box::new(value), roots))?;
        Ok(Rooted::not_null(store, object))
    }

    /// The same reference as an `externref`, as `extern.convert_any` gives it.
    pub fn convert_any(mut store: impl AsContextMut, anyref: Rooted<AnyRef>) -> Result<Rooted<Self>> {
        anyref.get(store.as_context_mut().core)?;
        Ok(Rooted::cast(&*anyref))
    }

    /// The host's value. A reference that was converted from a struct, an array or an `i31` has none.
    pub fn data<'a, T: 'static>(
        &self,
        store: impl Into<StoreContext<'a, T>>,
    ) -> Result<Option<&'a (dyn Any + Send + Sync)>> {
        let store = store.into().core;
        Ok(store.gc.host_data(self.0.get(store)?).map(|data| &**data))
    }

    /// The host's value, to change.
    pub fn data_mut<'a, T: 'static>(
        &self,
        store: impl Into<StoreContextMut<'a, T>>,
    ) -> Result<Option<&'a mut (dyn Any + Send + Sync)>> {
        let store = store.into().core;
        let object = self.0.get(store)?;
        Ok(store.gc.host_data_mut(object).map(|data| &mut **data))
    }
}
