//! Globals.

use crate::store::Stored;
use crate::{AsContext, AsContextMut, GlobalType, Result, Val};
use anyhow::ensure;
use seaglass_wasm::store::GlobalId;

/// A global in a [`Store`](crate::Store): one value, which may be mutable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Global(pub(crate) Stored<GlobalId>);

impl Global {
    /// Makes a global. It fails if the value does not fit the type.
    pub fn new(mut store: impl AsContextMut, ty: GlobalType, val: Val) -> Result<Self> {
        let (store, ty) = (store.as_context_mut().core, ty.to_core());
        let bits = val.to_bits(store, &ty.content)?;
        // SAFETY: the value has been checked.
        let global = unsafe { store.new_global(ty, bits)? };
        Ok(Self(Stored::new(store, global)))
    }

    /// The global's type.
    pub fn ty(&self, store: impl AsContext) -> GlobalType {
        let store = store.as_context().core;
        GlobalType::from_core(&store.global_type(self.0.expect(store)))
    }

    /// The value.
    pub fn get(&self, mut store: impl AsContextMut) -> Val {
        let store = store.as_context_mut().core;
        let global = self.0.expect(store);
        let (ty, bits) = (store.global_type(global), store.global_get(global));
        // SAFETY: a global holds a value of its type.
        unsafe { Val::from_bits(store, &ty.content, bits) }
    }

    /// Changes the value. It fails if the global is immutable, or if the value does not fit its type.
    pub fn set(&self, mut store: impl AsContextMut, val: Val) -> Result<()> {
        let store = store.as_context_mut().core;
        let global = self.0.get(store)?;
        let ty = store.global_type(global);
        ensure!(ty.mutable, "the global is immutable");
        let bits = val.to_bits(store, &ty.content)?;
        // SAFETY: the value has been checked.
        unsafe { store.global_set(global, bits) };
        Ok(())
    }
}
