//! The library, as an embedder uses it.

mod architecture;
#[cfg(feature = "ark")]
mod ark;
mod calls;
#[cfg(feature = "dex")]
mod dex;
mod errors;
mod instances;
mod interrupts;
#[cfg(feature = "hsail")]
mod kernels;
mod limits;
mod linking;
mod modules;
#[cfg(all(feature = "ark", feature = "dex", feature = "inspect"))]
mod mutation;
mod references;
mod threads;

use seaglass::*;
use std::fmt::Debug;

/// An instance of a module in a store of its own.
struct Guest {
    store: Store<()>,
    instance: Instance,
}

impl Guest {
    fn new(text: &str) -> Self {
        Self::with(&Config::new(), text)
    }

    fn with(config: &Config, text: &str) -> Self {
        Self::of(&Module::new(&Engine::new(config).unwrap(), text).unwrap())
    }

    fn of(module: &Module) -> Self {
        let mut store = Store::new(module.engine(), ());
        let instance = Instance::new(&mut store, module, &[]).unwrap();
        Self { store, instance }
    }

    fn call<P: WasmParams, R: WasmResults>(&mut self, name: &str, params: P) -> Result<R> {
        call(&mut self.store, self.instance, name, params)
    }
}

fn call<P: WasmParams, R: WasmResults>(
    store: &mut Store<impl Sized>,
    instance: Instance,
    name: &str,
    params: P,
) -> Result<R> {
    instance.get_typed_func(&mut *store, name)?.call(store, params)
}

fn instantiate(store: &mut Store<impl Sized>, text: &str, imports: &[Extern]) -> Result<Instance> {
    let module = Module::new(store.engine(), text)?;
    Instance::new(store, &module, imports)
}

#[track_caller]
fn trap_of<T: Debug>(result: Result<T>) -> Trap {
    let error = result.unwrap_err();
    *error.downcast_ref().unwrap_or_else(|| panic!("not a trap: {error:?}"))
}

#[track_caller]
fn assert_fails<T>(result: Result<T>, words: &str) {
    let Err(error) = result else { panic!("expected an error that says `{words}`") };
    assert!(format!("{error:#}").contains(words), "`{error:#}` does not say `{words}`");
}
