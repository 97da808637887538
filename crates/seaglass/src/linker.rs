//! Instantiation with imports that are found by name.

use crate::func::HostFunc;
use crate::store::Core;
use crate::types::core;
use crate::{
    AsContext, AsContextMut, Caller, Engine, Extern, ExternType, Func, FuncType, ImportType, Instance,
    IntoFunc, LinkError, Module, Result, StoreContextMut, Val,
};
use anyhow::{Context, bail, ensure};
use seaglass_wasm::store::{self, bad_imports};
use seaglass_wasm::symbol::Escaped;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

/// Definitions by module name and item name, with which to instantiate modules.
///
/// Host functions belong to no store, so a linker that has only those serves any number of stores, on any
/// threads. Any other definition can be used only with its own store.
pub struct Linker<T> {
    engine: Engine,
    modules: HashMap<Box<str>, HashMap<Box<str>, Definition<T>>>,
    allow_shadowing: bool,
}

enum Definition<T> {
    Host(HostFunc<T>),
    /// With its type when it was defined.
    Extern(Extern, core::ExternType),
}

impl<T: 'static> Definition<T> {
    fn of(store: &Core, item: Extern) -> Result<Self> {
        let ty = match (&item, item.in_store(store)?) {
            (Extern::SharedMemory(memory), _) => core::ExternType::Memory(memory.0.current_type()),
            (_, stored) => store.extern_type(stored.expect("only a shared memory has no store")),
        };
        Ok(Self::Extern(item, ty))
    }

    fn ty(&self) -> core::ExternType {
        match self {
            Self::Host(func) => core::ExternType::Func(func.ty().clone()),
            Self::Extern(_, ty) => ty.clone(),
        }
    }

    fn to_core(&self, store: &mut StoreContextMut<'_, T>) -> Result<store::Extern> {
        match self {
            Self::Host(func) => Ok(store::Extern::Function(func.add_to(store.as_context_mut()).0)),
            Self::Extern(item, _) => item.to_core(store.core),
        }
    }
}

fn instantiate<'a, T: 'static>(
    mut store: StoreContextMut<'_, T>,
    module: &Module,
    definitions: impl Iterator<Item = Option<&'a Definition<T>>>,
) -> Result<Instance> {
    let imports = definitions.map(|definition| definition.map(|found| found.to_core(&mut store)).transpose());
    let imports = imports.collect::<Result<Vec<_>>>()?;
    Instance::link(store.core, module, &imports)
}

impl<T: 'static> Linker<T> {
    /// A linker without definitions.
    pub fn new(engine: &Engine) -> Self {
        Self { engine: engine.clone(), modules: HashMap::new(), allow_shadowing: false }
    }

    /// The engine that the linker was made with.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Sets whether a definition may replace an earlier one of the same name. By default that is an error.
    pub fn allow_shadowing(&mut self, allow: bool) -> &mut Self {
        self.allow_shadowing = allow;
        self
    }

    fn find(&self, module: &str, name: &str) -> Option<&Definition<T>> {
        self.modules.get(module)?.get(name)
    }

    fn expect(&self, module: &str, name: &str) -> Result<&Definition<T>> {
        self.find(module, name)
            .with_context(|| format!("`{}::{}` is not defined", Escaped(module), Escaped(name)))
    }

    fn insert(&mut self, module: &str, name: &str, definition: Definition<T>) -> Result<&mut Self> {
        ensure!(
            self.allow_shadowing || self.find(module, name).is_none(),
            "`{}::{}` is defined twice",
            Escaped(module),
            Escaped(name)
        );
        self.modules.entry(module.into()).or_default().insert(name.into(), definition);
        Ok(self)
    }

    /// Defines an item of `store`, or a shared memory.
    pub fn define(
        &mut self,
        store: impl AsContext<Data = T>,
        module: &str,
        name: &str,
        item: impl Into<Extern>,
    ) -> Result<&mut Self> {
        self.insert(module, name, Definition::of(store.as_context().core, item.into())?)
    }

    /// Defines a host function, as [`Func::wrap`] makes one.
    pub fn func_wrap<Params, Results>(
        &mut self,
        module: &str,
        name: &str,
        func: impl IntoFunc<T, Params, Results>,
    ) -> Result<&mut Self> {
        self.insert(module, name, Definition::Host(func.into_host_func()))
    }

    /// Defines a host function, as [`Func::new`] makes one.
    pub fn func_new(
        &mut self,
        module: &str,
        name: &str,
        ty: FuncType,
        func: impl Fn(Caller<'_, T>, &[Val], &mut [Val]) -> Result<()> + Send + Sync + 'static,
    ) -> Result<&mut Self> {
        self.insert(module, name, Definition::Host(HostFunc::dynamic(ty, func)))
    }

    /// Defines every export of `instance` under `module_name`.
    pub fn instance(
        &mut self,
        mut store: impl AsContextMut<Data = T>,
        module_name: &str,
        instance: Instance,
    ) -> Result<&mut Self> {
        let store = store.as_context_mut().core;
        for export in instance.checked_exports(store)? {
            self.insert(module_name, export.name, Definition::of(store, export.item)?)?;
        }
        Ok(self)
    }

    /// Instantiates `module` once, calls its `_initialize` if it exports one, and defines its exports under
    /// `module_name`.
    pub fn module(
        &mut self,
        mut store: impl AsContextMut<Data = T>,
        module_name: &str,
        module: &Module,
    ) -> Result<&mut Self> {
        let mut store = store.as_context_mut();
        let instance = self.instantiate(&mut store, module)?;
        if let Some(initialize) = instance.get_func(&mut store, "_initialize") {
            initialize.typed::<(), ()>(&store)?.call(&mut store, ())?;
        }
        self.instance(store, module_name, instance)
    }

    /// Gives a definition a second name.
    pub fn alias(&mut self, module: &str, name: &str, as_module: &str, as_name: &str) -> Result<&mut Self> {
        self.insert(as_module, as_name, self.expect(module, name)?.clone())
    }

    /// Defines everything that is under `module` under `as_module` too.
    pub fn alias_module(&mut self, module: &str, as_module: &str) -> Result<()> {
        let mut definitions = self.modules.get(module).cloned().unwrap_or_default().into_iter();
        definitions.try_for_each(|(name, definition)| self.insert(as_module, &name, definition).map(drop))
    }

    /// Defines each function that `module` imports and that is not defined yet as one that fails when called.
    pub fn define_unknown_imports_as_traps(&mut self, module: &Module) -> Result<()> {
        for import in module.imports() {
            if let (None, ExternType::Func(ty)) = (self.find(import.module, import.name), import.ty) {
                let name = format!("{}::{}", Escaped(import.module), Escaped(import.name));
                self.func_new(import.module, import.name, ty, move |_, _, _| {
                    bail!("the guest called `{name}`, which is not defined")
                })?;
            }
        }
        Ok(())
    }

    /// One definition, as an item of `store`.
    pub fn get(&self, mut store: impl AsContextMut<Data = T>, module: &str, name: &str) -> Result<Extern> {
        let mut store = store.as_context_mut();
        let item = self.expect(module, name)?.to_core(&mut store)?;
        Ok(Extern::from_core(store.core, item))
    }

    /// The definition that an import names, if `store` can use it.
    pub fn get_by_import(&self, store: impl AsContextMut<Data = T>, import: &ImportType) -> Option<Extern> {
        self.get(store, import.module, import.name).ok()
    }

    /// The function to run for `module`: the one with an empty name, else `_start`, else one that does nothing.
    pub fn get_default(&self, mut store: impl AsContextMut<Data = T>, module: &str) -> Result<Func> {
        match ["", "_start"].into_iter().find(|name| self.find(module, name).is_some()) {
            Some(name) => {
                self.get(store, module, name)?.into_func().context("the default export is no function")
            }
            None => Ok(Func::wrap(&mut store, || {})),
        }
    }

    fn resolve<'a>(&'a self, module: &'a Module) -> impl Iterator<Item = Option<&'a Definition<T>>> {
        module.compiled().decoded().imports.iter().map(|import| self.find(&import.module, &import.name))
    }

    /// Instantiates `module` and runs its start function. One [`LinkError`] lists every import that is
    /// missing or does not fit.
    pub fn instantiate(&self, mut store: impl AsContextMut<Data = T>, module: &Module) -> Result<Instance> {
        instantiate(store.as_context_mut(), module, self.resolve(module))
    }

    /// Finds and checks the imports of `module` once, for any number of instances.
    pub fn instantiate_pre(&self, module: &Module) -> Result<InstancePre<T>> {
        let (decoded, found) = (module.compiled().decoded(), self.resolve(module).collect::<Vec<_>>());
        let bad_imports = bad_imports(decoded, |index, entity| {
            let ty = found[index].ok_or(None)?.ty();
            if ty.matches(&decoded.entity_type(entity)) { Ok(()) } else { Err(Some(ty)) }
        });
        ensure!(bad_imports.is_empty(), LinkError::new(bad_imports));
        Ok(InstancePre { module: module.clone(), imports: found.into_iter().flatten().cloned().collect() })
    }
}

/// A module with its imports found, from [`Linker::instantiate_pre`].
pub struct InstancePre<T> {
    module: Module,
    imports: Arc<[Definition<T>]>,
}

impl<T: 'static> InstancePre<T> {
    /// The module.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Instantiates the module and runs its start function.
    pub fn instantiate(&self, mut store: impl AsContextMut<Data = T>) -> Result<Instance> {
        instantiate(store.as_context_mut(), &self.module, self.imports.iter().map(Some))
    }
}

impl<T> Clone for Definition<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Host(func) => Self::Host(func.clone()),
            Self::Extern(item, ty) => Self::Extern(item.clone(), ty.clone()),
        }
    }
}

impl<T> Clone for Linker<T> {
    fn clone(&self) -> Self {
        Self {
            engine: self.engine.clone(),
            modules: self.modules.clone(),
            allow_shadowing: self.allow_shadowing,
        }
    }
}

impl<T> Clone for InstancePre<T> {
    fn clone(&self) -> Self {
        Self { module: self.module.clone(), imports: self.imports.clone() }
    }
}

impl<T> fmt::Debug for Linker<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Linker").field("modules", &self.modules.keys()).finish_non_exhaustive()
    }
}
