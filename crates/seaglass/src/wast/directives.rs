//! What each directive does, and the modules and instances that a script has named.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::{self, Scope, ScopedJoinHandle};

use anyhow::{Context, Result, anyhow, bail, ensure};
use wast::token::{Id, Span};
use wast::{QuoteWat, WastDirective, WastExecute, WastInvoke, WastThread};

use super::spectest::Spectest;
use super::{syntax_error, traps, values};
use crate::{Engine, Extern, InvalidModule, LinkError, Linker, Module, Store, ThrownException, Trap, Val};

/// All that a script can see of an instance.
type Exports = Arc<HashMap<String, Extern>>;

#[derive(Default)]
pub(super) struct Outcome {
    pub passed: usize,
    pub failures: Vec<(Span, anyhow::Error)>,
}

/// Things that a directive may name. Without a name it means the latest.
struct Named<'a, T>(HashMap<Option<&'a str>, T>);

impl<'a, T: Clone> Named<'a, T> {
    /// Records a definition. One that failed hides its forerunners, so that no assertion tests the wrong thing.
    fn define(&mut self, id: Option<Id<'a>>, defined: Result<T>) -> Result<T> {
        for key in [None, id.map(|id| id.name())] {
            match &defined {
                Ok(item) => self.0.insert(key, item.clone()),
                Err(_) => self.0.remove(&key),
            };
        }
        defined
    }

    fn get(&self, id: Option<Id<'a>>) -> Result<T> {
        self.0.get(&id.map(|id| id.name())).cloned().ok_or_else(|| match id {
            Some(id) => anyhow!("there is no module named {:?}", id.name()),
            None => anyhow!("there is no current module"),
        })
    }
}

/// One thread of a script, which has a store of its own.
pub(super) struct Runner<'a> {
    store: Store<()>,
    modules: Named<'a, Module>,
    instances: Named<'a, Exports>,
    registered: HashMap<&'a str, Exports>,
    spectest: Spectest,
}

/// The threads that a script has started, with a place for each until it is waited for.
struct Threads<'scope, 'a> {
    scope: &'scope Scope<'scope, 'a>,
    running: Vec<(&'a str, ScopedJoinHandle<'scope, Outcome>)>,
}

impl Outcome {
    fn join(&mut self, thread: ScopedJoinHandle<Self>) {
        let other = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.passed += other.passed;
        self.failures.extend(other.failures);
    }
}

impl<'a> Runner<'a> {
    pub fn new(engine: &Engine) -> Self {
        Self {
            store: Store::new(engine, ()),
            modules: Named(HashMap::new()),
            instances: Named(HashMap::new()),
            registered: HashMap::new(),
            spectest: Spectest::default(),
        }
    }

    pub fn run(mut self, directives: Vec<WastDirective<'a>>) -> Outcome {
        thread::scope(|scope| {
            let mut threads = Threads { scope, running: Vec::new() };
            let mut outcome = Outcome::default();
            for directive in directives {
                let span = directive.span();
                match self.perform(directive, &mut threads, &mut outcome) {
                    Ok(()) => outcome.passed += 1,
                    Err(error) => outcome.failures.push((span, error)),
                }
            }
            threads.running.into_iter().for_each(|(_, thread)| outcome.join(thread));
            outcome
        })
    }

    fn perform<'scope, 'outer>(
        &mut self,
        directive: WastDirective<'a>,
        threads: &mut Threads<'scope, 'outer>,
        outcome: &mut Outcome,
    ) -> Result<()>
    where
        'a: 'outer,
    {
        match directive {
            WastDirective::Module(source) => {
                let id = source.name();
                let module = self.modules.define(id, self.compile(source));
                let exports = module.and_then(|module| self.instantiate(&module));
                self.instances.define(id, exports).map(drop)
            }
            WastDirective::ModuleDefinition(source) => {
                self.modules.define(source.name(), self.compile(source)).map(drop)
            }
            WastDirective::ModuleInstance { instance, module, .. } => {
                let exports = self.modules.get(module).and_then(|module| self.instantiate(&module));
                self.instances.define(instance, exports).map(drop)
            }
            WastDirective::Register { name, module, .. } => {
                self.registered.insert(name, self.instances.get(module)?);
                Ok(())
            }
            WastDirective::Invoke(call) => self.invoke(call).map(drop),
            WastDirective::AssertReturn { exec, results, .. } => {
                let actual = self.execute(exec)?;
                values::check(&mut self.store, &actual, &results)
            }
            WastDirective::AssertTrap { exec, message, .. } => self.expect_trap(exec, message),
            WastDirective::AssertExhaustion { call, message, .. } => {
                self.expect_trap(WastExecute::Invoke(call), message)
            }
            WastDirective::AssertException { exec, .. } => {
                expect_error::<ThrownException, _>(self.execute(exec), "an exception").map(drop)
            }
            WastDirective::AssertMalformed { module, message, .. }
            | WastDirective::AssertInvalid { module, message, .. } => self.expect_refusal(module, message),
            WastDirective::AssertMalformedCustom { mut module, message, .. }
            | WastDirective::AssertInvalidCustom { mut module, message, .. } => {
                let Ok(binary) = module.encode() else { return Ok(()) };
                let is_sound = hints_are_on_branches(&Module::from_binary(self.store.engine(), &binary)?);
                ensure!(!is_sound, "expected a fault in a custom section ({message:?}), but found none");
                Ok(())
            }
            WastDirective::AssertUnlinkable { module, message, .. } => {
                let module = self.compile(QuoteWat::Wat(module))?;
                let expected = format!("a link error ({message:?})");
                expect_error::<LinkError, _>(self.instantiate(&module), &expected).map(drop)
            }
            WastDirective::AssertSuspension { .. } => bail!("seaglass does not implement stack switching"),
            WastDirective::Thread(WastThread { name, shared_module, directives, .. }) => {
                let runner = self.for_thread(shared_module)?;
                let thread =
                    thread::Builder::new().spawn_scoped(threads.scope, move || runner.run(directives))?;
                threads.running.push((name.name(), thread));
                Ok(())
            }
            WastDirective::Wait { thread, .. } => {
                let index = threads.running.iter().rposition(|(name, _)| *name == thread.name());
                let index = index.with_context(|| format!("there is no thread named {:?}", thread.name()))?;
                outcome.join(threads.running.remove(index).1);
                Ok(())
            }
        }
    }

    /// Of a shared instance, only its shared memories can go to another thread.
    fn for_thread(&self, shared: Option<Id<'a>>) -> Result<Self> {
        let mut runner = Self::new(self.store.engine());
        if shared.is_some() {
            let mut exports = HashMap::clone(&*self.instances.get(shared)?);
            exports.retain(|_, export| matches!(export, Extern::SharedMemory(_)));
            runner.instances.define(shared, Ok(Arc::new(exports)))?;
        }
        Ok(runner)
    }

    fn compile(&self, mut source: QuoteWat) -> Result<Module> {
        Module::from_binary(self.store.engine(), &source.encode().map_err(syntax_error)?)
    }

    fn instantiate(&mut self, module: &Module) -> Result<Exports> {
        let mut linker = Linker::new(self.store.engine());
        linker.allow_shadowing(true);
        for import in module.imports() {
            let item = match self.registered.get(import.module()) {
                Some(exports) => exports.get(import.name()).cloned(),
                None if import.module() == "spectest" => self.spectest.get(&mut self.store, import.name())?,
                None => None,
            };
            if let Some(item) = item {
                linker.define(&self.store, import.module(), import.name(), item)?;
            }
        }
        let instance = linker.instantiate(&mut self.store, module)?;
        let exports =
            instance.exports(&mut self.store).map(|export| (export.name().to_owned(), export.into_extern()));
        Ok(Arc::new(exports.collect()))
    }

    fn execute(&mut self, action: WastExecute<'a>) -> Result<Vec<Val>> {
        match action {
            WastExecute::Invoke(call) => self.invoke(call),
            WastExecute::Wat(source) => {
                self.instantiate(&self.compile(QuoteWat::Wat(source))?).map(|_| Vec::new())
            }
            WastExecute::Get { module, global, .. } => match self.instances.get(module)?.get(global) {
                Some(Extern::Global(global)) => Ok(vec![global.get(&mut self.store)]),
                _ => bail!("no global is exported as {global:?}"),
            },
        }
    }

    fn invoke(&mut self, call: WastInvoke<'a>) -> Result<Vec<Val>> {
        let Some(Extern::Func(function)) = self.instances.get(call.module)?.get(call.name).cloned() else {
            bail!("no function is exported as {:?}", call.name);
        };
        let ty = function.ty(&self.store);
        let arguments = values::arguments(&mut self.store, &call.args, &ty)?;
        let mut results = vec![Val::I32(0); ty.results().len()];
        function.call(&mut self.store, &arguments, &mut results)?;
        Ok(results)
    }

    fn expect_trap(&mut self, action: WastExecute<'a>, message: &str) -> Result<()> {
        let expected = format!("the trap {message:?}");
        let trap: Trap = expect_error(self.execute(action), &expected)?;
        ensure!(traps::is_described_by(trap, message), "expected {expected}, got: {trap}");
        Ok(())
    }

    fn expect_refusal(&self, mut source: QuoteWat, message: &str) -> Result<()> {
        // Text that has no binary form is refused before the engine sees it.
        let Ok(binary) = source.encode() else { return Ok(()) };
        let expected = format!("the module to be refused ({message:?})");
        expect_error::<InvalidModule, _>(Module::from_binary(self.store.engine(), &binary), &expected)
            .map(drop)
    }
}

/// Requires `result` to be an error of type `E`, which a failure calls `expected`.
fn expect_error<E: std::error::Error + Send + Sync + 'static, T>(
    result: Result<T>,
    expected: &str,
) -> Result<E> {
    match result {
        Ok(_) => bail!("expected {expected}, but there was no error"),
        Err(error) => error.downcast().map_err(|other| anyhow!("expected {expected}, got: {other:#}")),
    }
}

/// Hints are the one custom section that can be wrong about the code. The engine just ignores such a hint.
fn hints_are_on_branches(module: &Module) -> bool {
    const IF: u8 = 0x04;
    const BR_IF: u8 = 0x0d;
    let module = module.compiled().decoded();
    let mut hints = module.defined_functions().flat_map(|function| module.branch_hints(function));
    hints.all(|hint| matches!(module.slice(&(hint.offset..hint.offset + 1)), [IF | BR_IF]))
}
