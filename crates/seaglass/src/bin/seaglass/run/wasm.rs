//! `seaglass run` for WebAssembly.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use seaglass::wasi::{self, Threads, WasiCtx};
use seaglass::{Engine, ExternType, Func, Instance, Linker, Module, Store, Trap, Val};

use super::Run;
use crate::load::Source;
use crate::{complain, invoke, options};

impl Run {
    pub(super) fn run_wasm(&self, source: Source<'_>, file: &Path, arguments: &[OsString]) -> Result<()> {
        // The guest learns nothing of where its file is.
        let wasi = self.grants.builder()?.arg(file.file_name().unwrap_or_default()).args(arguments).build();

        let engine = self.engine()?;
        let module = self.load(&engine, source)?;
        let preloads = self
            .preload
            .iter()
            .map(|(_, file)| self.load(&engine, Source::open(file)?))
            .collect::<Result<Vec<_>>>()?;

        let mut linker = Linker::new(&engine);
        wasi::add_to_linker(&mut linker, |wasi| wasi)?;
        let fuel = self.fuel;
        let new_store = move || {
            let mut store = Store::new(&engine, wasi.clone());
            if let Some(fuel) = fuel {
                store.set_fuel(fuel).expect("the engine counts fuel");
            }
            store
        };
        let mut store = new_store();
        let deadline = self.deadline(store.interrupt_handle(), Trap::Interrupt.into())?;
        // A preloaded module may stand in for WASI.
        linker.allow_shadowing(true);
        for ((name, file), module) in self.preload.iter().zip(&preloads) {
            let instance = self.instantiate(&linker, &mut store, module, file)?;
            linker.instance(&mut store, name, instance)?;
        }

        let threads = Threads::add_to_linker(&mut linker, &mut store, &module, new_store)?;
        let results = self.instantiate(&linker, &mut store, &module, file).and_then(|instance| {
            self.call(&mut store, instance, &module, arguments).with_context(|| file.display().to_string())
        });
        let results = threads.finish(results);
        drop(deadline);
        preloads.iter().chain([&module]).for_each(Module::save_to_cache);
        options::print_pass_times(module.engine());
        invoke::print(&results?)
    }

    fn load(&self, engine: &Engine, source: Source<'_>) -> Result<Module> {
        if !source.is_precompiled {
            return source.with_advice(|source| source.compile(engine));
        }
        self.check_trust(&source)?;
        // SAFETY: the user has vouched for the file.
        unsafe { source.deserialize(engine) }
    }

    fn instantiate(
        &self,
        linker: &Linker<WasiCtx>,
        store: &mut Store<WasiCtx>,
        module: &Module,
        file: &Path,
    ) -> Result<Instance> {
        let initialized = linker.instantiate(&mut *store, module).and_then(|instance| {
            if let Some(initialize) = instance.get_func(&mut *store, INITIALIZE) {
                initialize.typed::<(), ()>(&*store).context(INITIALIZE)?.call(store, ())?;
            }
            Ok(instance)
        });
        initialized.with_context(|| file.display().to_string())
    }

    fn call(
        &self,
        store: &mut Store<WasiCtx>,
        instance: Instance,
        module: &Module,
        words: &[OsString],
    ) -> Result<Vec<Val>> {
        let name = self.invoke.as_deref().unwrap_or("_start");
        match instance.get_func(&mut *store, name) {
            Some(_) if name == INITIALIZE => Ok(Vec::new()),
            Some(function) => call(store, function, name, words),
            None if self.invoke.is_some() => {
                Err(anyhow!("no function is exported as `{name}`{}", choices(module)))
            }
            // Its start function or `_initialize` may have been all that it is for.
            None => {
                let choices = choices(module);
                if !choices.is_empty() && module.get_export(INITIALIZE).is_none() {
                    complain(format_args!(
                        "note: there is no `_start`, so name a function with --invoke{choices}"
                    ));
                }
                Ok(Vec::new())
            }
        }
    }
}

/// The export with which a library module, a "reactor" in WASI's terms, sets itself up.
const INITIALIZE: &str = "_initialize";

fn call(store: &mut Store<WasiCtx>, function: Func, name: &str, words: &[OsString]) -> Result<Vec<Val>> {
    let ty = function.ty(&*store);
    let mut results = vec![Val::I32(0); ty.results().len()];
    function.call(store, &invoke::arguments(name, &ty, words)?, &mut results)?;
    Ok(results)
}

/// The end of a message that lists the first few exported functions, if there are any.
fn choices(module: &Module) -> String {
    const SHOWN: usize = 10;
    let functions = module.exports().filter(|export| matches!(export.ty(), ExternType::Func(_)));
    let mut names: Vec<_> = functions.take(SHOWN + 1).map(|export| format!("{:?}", export.name())).collect();
    if let Some(last) = names.get_mut(SHOWN) {
        *last = "...".into();
    }
    if names.is_empty() { String::new() } else { format!("; the module has {}", names.join(", ")) }
}
