//! Machines, and what they are given.

use super::json::Json;
use super::{Program, SystemModule};
use crate::machine::{Allowance, Output, limit_methods};
use crate::stopped::escaped;
use crate::{Engine, Error, Result, Stopped, Uncaught, format_err};
use seaglass_ark::prelude::{self as guest, Value};
use seaglass_ark::{Config, Failure};
use seaglass_ir::Trap;
use seaglass_runtime::{Choices, Escaped};
use std::fmt;
use std::io::{self, Write};
use std::time::Instant;

/// A program with a heap, a global object and modules of its own. It can move between threads.
///
/// A call that fails gives a [`Stopped`] if the guest was the cause. The machine can then be called again, but
/// what the stopped code was changing stays half changed.
pub struct Machine {
    machine: guest::Machine,
    program: Program,
    json: Json,
    allowance: Allowance,
}

/// Sets up a [`Machine`]. It starts with no system modules, and with output that is dropped. The limits are the
/// engine's.
#[derive(Clone)]
pub struct MachineBuilder {
    engine: Engine,
    program: Program,
    arguments: Vec<String>,
    modules: Vec<(String, SystemModule)>,
    stdout: Output,
    stderr: Output,
}

fn public(failure: Failure) -> Error {
    match failure {
        Failure::Uncaught { message, stack } => {
            Stopped::Uncaught(Uncaught { report: format!("{message}{stack}"), summary: message }).into()
        }
        Failure::Trap(Trap::Interrupted) => Stopped::Interrupted.into(),
        Failure::Trap(Trap::OutOfFuel) => Stopped::OutOfFuel.into(),
        Failure::Trap(Trap::OutOfMemory) => Stopped::OutOfMemory.into(),
        failure => escaped(failure),
    }
}

impl MachineBuilder {
    /// Adds strings to the global array `scriptArgs`, which exists only if it has any.
    pub fn args(&mut self, arguments: &[impl AsRef<str>]) -> &mut Self {
        self.arguments.extend(arguments.iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    /// Supplies a system module, by a name such as `@ohos.hilog`.
    pub fn module(&mut self, name: impl Into<String>, module: SystemModule) -> &mut Self {
        self.modules.push((name.into(), module));
        self
    }

    /// Sends `print` and `console.log` to `writer`, such as a [`MemoryOutputPipe`](crate::wasi::MemoryOutputPipe).
    pub fn stdout(&mut self, writer: impl Write + Send + 'static) -> &mut Self {
        self.stdout = Output::new(writer);
        self
    }

    /// Sends `console.error` and `console.warn` to `writer`.
    pub fn stderr(&mut self, writer: impl Write + Send + 'static) -> &mut Self {
        self.stderr = Output::new(writer);
        self
    }

    /// Lets the guest write to this process's standard output and standard error.
    pub fn inherit_stdio(&mut self) -> &mut Self {
        self.stdout(io::stdout()).stderr(io::stderr())
    }

    /// Makes a machine. None of the guest's code runs yet.
    pub fn build(&self) -> Result<Machine> {
        let (settings, allowance) = (self.engine.config(), Allowance::new(&self.engine));
        let mut config = Config {
            options: allowance.options(&self.engine),
            forces_deoptimization: settings.force_deoptimization,
            stdout: Box::new(self.stdout.clone()),
            stderr: Box::new(self.stderr.clone()),
            ..Config::default()
        };
        config.heap.max_size = settings.heap_limit().unwrap_or(config.heap.max_size);
        config.heap.stress = settings.gc_stress;
        config.max_stack = settings.max_stack.unwrap_or(config.max_stack);
        let mut machine = guest::Machine::new(self.program.file.clone(), config).map_err(public)?;
        let json = machine.enter_host(|vm| self.furnish(vm)).map_err(public)?;
        Ok(Machine { machine, program: self.program.clone(), json, allowance })
    }

    fn furnish(&self, vm: &mut guest::Machine) -> guest::Result<Json> {
        let json = Json::new(vm)?;
        if !self.arguments.is_empty() {
            let arguments: Vec<Value> =
                self.arguments.iter().map(|argument| vm.string(argument).into()).collect();
            vm.define_global("scriptArgs", vm.new_array(&arguments).into());
        }
        for (name, module) in &self.modules {
            let exports = module.instantiate(vm, &json)?;
            vm.provide_module(name, exports);
        }
        Ok(json)
    }
}

impl Machine {
    /// Starts to set up a machine.
    pub fn builder(engine: &Engine, program: &Program) -> MachineBuilder {
        MachineBuilder {
            engine: engine.clone(),
            program: program.clone(),
            arguments: Vec::new(),
            modules: Vec::new(),
            stdout: Output::new(io::sink()),
            stderr: Output::new(io::sink()),
        }
    }

    /// Evaluates a record and what it imports, unless that was done before, and then runs promise jobs and timers
    /// until none is left. `record` is a name, such as [`Program::entry`], or an end of a path that only one has.
    pub fn run(&mut self, record: &str) -> Result<()> {
        self.enter(record, |vm, record, _| vm.run_record(record).map(|_| Ok(())))
    }

    /// Runs a record, and calls one of its exports, or a global function of a script. The arguments are JSON. So
    /// is the result, which is awaited if it is a promise, and is `None` for `undefined`.
    ///
    /// With no arguments, an export that is not a function is itself the result.
    pub fn invoke(
        &mut self,
        record: &str,
        export: &str,
        arguments: &[impl AsRef<str>],
    ) -> Result<Option<String>> {
        self.enter(record, |vm, record, json| {
            let mut values = Vec::new();
            for (argument, number) in arguments.iter().zip(1..) {
                match json.parse(vm, argument.as_ref()) {
                    Ok(value) => values.push(value),
                    Err(thrown) => {
                        vm.catch(thrown)?;
                        return Ok(Err(format_err!(
                            "argument {number} is not JSON, in which a string has double quotes"
                        )));
                    }
                }
            }
            let exports = vm.run_record(record)?;
            let result = match find_export(vm, exports, export)? {
                Some(function) if vm.is_callable(function) => vm.call(function, exports, &values)?,
                Some(value) if values.is_empty() => value,
                Some(_) => return Ok(Err(format_err!("the export `{}` is not a function", Escaped(export)))),
                None => return no_export(vm, exports, export).map(Err),
            };
            let result = vm.settle(result)?;
            json.stringify(vm, result).map(Ok)
        })
    }

    /// The outer result of `work` is the guest's, and the inner one is for what the host got wrong.
    fn enter<T>(
        &mut self,
        record: &str,
        work: impl FnOnce(&mut guest::Machine, &str, &Json) -> guest::Result<Result<T>>,
    ) -> Result<T> {
        let (record, timeout) = (self.program.find_record(record)?, self.allowance.timeout);
        self.machine.set_deadline(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))?;
        let result = self.machine.enter_host(|vm| work(vm, record, &self.json));
        self.machine.set_deadline(None)?;
        result.map_err(public)?
    }

    /// Compiles one function with the settings of `engine`. Hot code guesses from what this machine has seen, and
    /// gives up wherever it has not been.
    #[cfg(feature = "inspect")]
    pub fn explain(&mut self, engine: &Engine, function: &str) -> Result<crate::Explanation> {
        let function =
            seaglass_explain::find(&seaglass_ark::inspect::Functions(&self.program.file), function)?;
        let explanation =
            seaglass_ark::inspect::explain(&mut self.machine, &engine.config().compiler.options, function);
        explanation.map(crate::Explanation).map_err(escaped)
    }

    limit_methods!();
}

/// A script exports the global object, which lacks what the script declares with `let`, `const` and `class`.
fn find_export(vm: &mut guest::Machine, exports: Value, name: &str) -> guest::Result<Option<Value>> {
    let (Some(object), name) = (exports.as_object(), vm.key(name)) else { return Ok(None) };
    match vm.global_cell(name).filter(|_| vm.same(exports, guest::Intrinsic::Global.object())) {
        Some(cell) => Ok(Some(vm.handle(vm.cell_value(cell)))),
        None => vm.has_own(object, name)?.then(|| vm.get(object, name)).transpose(),
    }
}

fn no_export(vm: &mut guest::Machine, exports: Value, name: &str) -> guest::Result<Error> {
    let keys =
        exports.as_object().map(|exports| vm.enumerable_keys(exports)).transpose()?.unwrap_or_default();
    let names: Vec<_> = keys.iter().map(|&key| vm.key_text(key)).collect();
    let heading = if names.is_empty() { "" } else { "; the record has:" };
    Ok(format_err!("nothing is exported as `{}`{heading}{}", Escaped(name), Choices(&names)))
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").field("program", &self.program).finish_non_exhaustive()
    }
}

impl fmt::Debug for MachineBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MachineBuilder").field("program", &self.program).finish_non_exhaustive()
    }
}
