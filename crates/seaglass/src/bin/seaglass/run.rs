//! `seaglass run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use seaglass::wasi::{self, Threads, WasiCtx};
use seaglass::{Engine, ExternType, Func, Instance, Linker, Module, ProfilingStrategy, Store, Val};

use crate::deadline::Deadline;
use crate::grants::Grants;
use crate::load::Source;
use crate::options::{self, CodeOptions, Limits};
use crate::{complain, invoke};

#[derive(clap::Args)]
pub struct Run {
    /// The module (binary, text or precompiled), then the guest's arguments
    #[arg(required = true, trailing_var_arg = true, value_names = ["FILE", "ARGS"])]
    file_and_arguments: Vec<OsString>,
    #[command(flatten)]
    grants: Grants,
    /// Instantiate FILE first, and offer its exports as the module NAME
    #[arg(long, value_name = "NAME=FILE", value_parser = preload)]
    preload: Vec<(String, PathBuf)>,
    /// Call this export with ARGS in place of `_start`, and print its results
    #[arg(long, value_name = "FUNC")]
    invoke: Option<String>,
    /// Accept output of `seaglass compile`, which is native code and must be trusted
    #[arg(long)]
    allow_precompiled: bool,
    /// Neither read nor write the cache of compiled code
    #[arg(long)]
    no_cache: bool,
    /// Tell `perf` the names of the guest's functions
    #[arg(long, value_name = "FORMAT")]
    profile: Option<Profile>,
    /// Print each load and store on standard error
    #[arg(long)]
    trace_memory: bool,
    #[command(flatten)]
    code: CodeOptions,
    #[command(flatten)]
    limits: Limits,
    /// Stop the guest after this long, as in 200ms or 5s
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,
    /// Stop the guest after about N instructions, at the same place in every run
    #[arg(long, value_name = "N")]
    fuel: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Profile {
    Perfmap,
    Jitdump,
}

fn preload(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=').map(|(name, file)| (name.into(), file.into())).ok_or("expected NAME=FILE")
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let (file, arguments) = self.file_and_arguments.split_first().expect("clap requires FILE");
        let file = Path::new(file);
        // The guest learns nothing of where its file is.
        let wasi = self.grants.builder()?.arg(file.file_name().unwrap_or_default()).args(arguments).build();

        let engine = self.engine()?;
        let module = self.load(&engine, file)?;
        let preloads =
            self.preload.iter().map(|(_, file)| self.load(&engine, file)).collect::<Result<Vec<_>>>()?;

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
        let deadline = self.timeout.map(|timeout| Deadline::start(timeout, store.interrupt_handle()));
        let deadline = deadline.transpose().context("cannot start the timer for --timeout")?;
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

    fn engine(&self) -> Result<Engine> {
        let mut config = self.code.config(None);
        config.cache(!self.no_cache).consume_fuel(self.fuel.is_some()).trace_memory(self.trace_memory);
        config.profiler(match self.profile {
            None => ProfilingStrategy::None,
            Some(Profile::Perfmap) => ProfilingStrategy::PerfMap,
            Some(Profile::Jitdump) => ProfilingStrategy::JitDump,
        });
        self.limits.apply(&mut config);
        Engine::new(&config)
    }

    fn load(&self, engine: &Engine, file: &Path) -> Result<Module> {
        let source = Source::open(file)?;
        if !source.is_precompiled {
            return source.compile(engine);
        }
        let name = file.display();
        ensure!(
            self.allow_precompiled,
            "{name} is precompiled native code; if you trust it, pass --allow-precompiled"
        );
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
