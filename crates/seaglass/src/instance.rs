//! Instances of modules.

use crate::store::{Core, Stored, engine_of};
use crate::{
    AsContextMut, Engine, Export, Extern, Func, Global, LinkError, Memory, Module, Result, SharedMemory,
    StoreContext, StoreContextMut, Table, Tag, TypedFunc, WasmParams, WasmResults, error,
};
use anyhow::{Context, ensure};
use seaglass_wasm::decode::Entity;
use seaglass_wasm::store::{self, InstanceId, InstantiationError};
use seaglass_wasm::symbol::Escaped;

/// A [`Module`] with its imports and its own state, in a [`Store`](crate::Store).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Instance(Stored<InstanceId>);

macro_rules! getters {
    ($($get:ident, $into:ident -> $ty:ident;)*) => {$(
        #[doc = concat!("The export `name`, if it is a [`", stringify!($ty), "`].")]
        pub fn $get(&self, store: impl AsContextMut, name: &str) -> Option<$ty> {
            self.get_export(store, name)?.$into()
        }
    )*};
}

impl Instance {
    /// Instantiates `module` and runs its start function. `imports` are in the order of
    /// [`Module::imports`]; a [`Linker`](crate::Linker) finds them by name instead.
    ///
    /// It fails with a [`LinkError`] if any import does not fit, at a limit, or as a call does.
    pub fn new(mut store: impl AsContextMut, module: &Module, imports: &[Extern]) -> Result<Self> {
        let store = store.as_context_mut().core;
        let (expected, given) = (module.imports().len(), imports.len());
        ensure!(given <= expected, "the module has {expected} imports, and {given} were given");
        let imports = imports.iter().map(|item| item.to_core(store).map(Some)).collect::<Result<Vec<_>>>()?;
        Self::link(store, module, &imports)
    }

    pub(crate) fn link(store: &mut Core, module: &Module, imports: &[Option<store::Extern>]) -> Result<Self> {
        ensure!(
            Engine::same(engine_of(store), module.engine()),
            "the module and the store belong to different engines"
        );
        let instance = store.instantiate(module.compiled(), imports).map_err(|error| match error {
            InstantiationError::Link(imports) => LinkError::new(imports).into(),
            InstantiationError::Fault(fault) => error::from_fault(fault),
        })?;
        let start =
            module.compiled().decoded().start.map(|start| store.entity(instance, Entity::Function(start)));
        if let Some(store::Extern::Function(start)) = start {
            // SAFETY: a start function takes no arguments.
            unsafe { Func(start).call_unchecked(store)? };
        }
        Ok(Self(Stored::new(store, instance)))
    }

    /// The module that this is an instance of.
    pub fn module<'a, T: 'static>(&self, store: impl Into<StoreContext<'a, T>>) -> Module {
        let store = store.into().core;
        Module::in_store(store, self.0.expect(store))
    }

    /// All exports, in the module's order.
    pub fn exports<'a, T: 'static>(
        &self,
        store: impl Into<StoreContextMut<'a, T>>,
    ) -> impl ExactSizeIterator<Item = Export<'a>> {
        let store: &Core = store.into().core;
        Self::exports_of(store, self.0.expect(store))
    }

    pub(crate) fn checked_exports<'a>(
        &self,
        store: &'a Core,
    ) -> Result<impl Iterator<Item = Export<'a>> + use<'a>> {
        Ok(Self::exports_of(store, self.0.get(store)?))
    }

    fn exports_of(store: &Core, instance: InstanceId) -> impl ExactSizeIterator<Item = Export<'_>> {
        store.module(instance).decoded().exports.iter().map(move |export| Export {
            name: &export.name,
            item: Extern::from_core(store, store.entity(instance, export.entity)),
        })
    }

    /// The export `name`, if there is one.
    pub fn get_export(&self, mut store: impl AsContextMut, name: &str) -> Option<Extern> {
        let store = store.as_context_mut().core;
        Some(Extern::from_core(store, store.export(self.0.expect(store), name)?))
    }

    getters! {
        get_func, into_func -> Func;
        get_global, into_global -> Global;
        get_table, into_table -> Table;
        get_memory, into_memory -> Memory;
        get_shared_memory, into_shared_memory -> SharedMemory;
        get_tag, into_tag -> Tag;
    }

    /// The exported function `name`. It fails if there is none, or if its type does not fit.
    pub fn get_typed_func<Params: WasmParams, Results: WasmResults>(
        &self,
        mut store: impl AsContextMut,
        name: &str,
    ) -> Result<TypedFunc<Params, Results>> {
        let mut store = store.as_context_mut();
        self.0.get(store.core)?;
        let shown = Escaped(name);
        let func =
            self.get_func(&mut store, name).with_context(|| format!("no function `{shown}` is exported"))?;
        func.typed(&store).with_context(|| format!("the export `{shown}` has another type"))
    }
}
