//! Machines, and what they are given.

use super::{ClassPath, Method, Value, public};
use crate::machine::{Allowance, Output, limit_methods};
use crate::wasi::FsPerms;
use crate::{Engine, Result};
use anyhow::Context;
use seaglass_dex::{Config, Directory, Invocation, Stub};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fmt, fs};

/// A class path with a heap, static fields and threads of its own. Dropping it stops those threads.
///
/// A call that fails gives a [`Stopped`](crate::Stopped) if the guest was the cause. The machine can then be
/// called again, but what the stopped code was changing stays half changed.
pub struct Machine {
    machine: seaglass_dex::Machine,
    class_path: ClassPath,
    allowance: Allowance,
}

/// Sets up a [`Machine`]. It starts with no folders or variables, with empty input, and with output that is
/// dropped. The limits are the engine's.
#[derive(Clone)]
pub struct MachineBuilder {
    pub(super) engine: Engine,
    pub(super) class_path: ClassPath,
    pub(super) config: Config,
}

pub(super) fn configured(engine: &Engine, allowance: &Allowance, config: Config) -> Config {
    let settings = engine.config();
    Config {
        options: allowance.options(engine),
        max_heap: settings.heap_limit().unwrap_or(config.max_heap),
        max_stack: settings.max_stack.unwrap_or(config.max_stack),
        gc_stress: settings.gc_stress,
        ..config
    }
}

impl MachineBuilder {
    /// Makes every call of `method` give `value` at once, whether the method exists or not.
    pub fn stub(&mut self, method: &Method, value: Value) -> &mut Self {
        self.config.stubs.push(Stub { method: method.0.clone(), value: value.to_core(method.types().1) });
        self
    }

    /// Sets a variable for `System.getenv`, in place of an earlier one of that name.
    pub fn env(&mut self, name: impl Into<String>, value: impl Into<String>) -> &mut Self {
        let name = name.into();
        self.config.environment.retain(|(other, _)| *other != name);
        self.config.environment.push((name, value.into()));
        self
    }

    /// Lets the guest reach what is beneath `host_path`, which it knows as `guest_path`.
    ///
    /// Fails if `host_path` cannot be opened as a directory.
    pub fn dir(
        &mut self,
        host_path: impl AsRef<Path>,
        guest_path: impl Into<String>,
        perms: FsPerms,
    ) -> Result<&mut Self> {
        let host = host_path.as_ref().to_owned();
        fs::read_dir(&host).with_context(|| format!("cannot open the directory {}", host.display()))?;
        self.config.directories.push(Directory {
            guest: guest_path.into(),
            host,
            writable: perms == FsPerms::ReadWrite,
        });
        Ok(self)
    }

    /// Takes `System.in` from `reader`. A timeout cannot stop a reader that blocks.
    pub fn stdin(&mut self, reader: impl Read + Send + 'static) -> &mut Self {
        self.config.stdin = Arc::new(Mutex::new(reader));
        self
    }

    /// Sends `System.out` to `writer`, such as a [`MemoryOutputPipe`](crate::wasi::MemoryOutputPipe).
    pub fn stdout(&mut self, writer: impl Write + Send + 'static) -> &mut Self {
        self.config.stdout = Output::new(writer).0;
        self
    }

    /// Sends `System.err` and Android's log to `writer`.
    pub fn stderr(&mut self, writer: impl Write + Send + 'static) -> &mut Self {
        self.config.stderr = Output::new(writer).0;
        self
    }

    /// Gives the guest all three standard streams of this process.
    pub fn inherit_stdio(&mut self) -> &mut Self {
        self.stdin(io::stdin()).stdout(io::stdout()).stderr(io::stderr())
    }

    /// Makes a machine. None of the guest's code runs yet.
    pub fn build(&self) -> Result<Machine> {
        let (classes, allowance) = (self.class_path.decoded.clone(), Allowance::new(&self.engine));
        let config = configured(&self.engine, &allowance, self.config.clone());
        let machine = match &self.class_path.compiled {
            // SAFETY: whoever deserialized the class path has vouched for its code.
            Some(code) => unsafe {
                seaglass_dex::Machine::from_artifact(classes, config, code, code.payload())
            },
            None => seaglass_dex::Machine::new(classes, config),
        };
        Ok(Machine { machine: machine.map_err(public)?, class_path: self.class_path.clone(), allowance })
    }
}

impl Machine {
    /// Starts to set up a machine.
    pub fn builder(engine: &Engine, class_path: &ClassPath) -> MachineBuilder {
        MachineBuilder { engine: engine.clone(), class_path: class_path.clone(), config: Config::default() }
    }

    /// Runs the `main` of a class, such as [`ClassPath::main_class`], as `java` does: until its last thread that is
    /// no daemon has ended. Gives zero, that of `System.exit`, or 1 if `main` threw and the program
    /// went on, in a handler or in other threads.
    pub fn run_main(&mut self, class: &str, arguments: &[impl AsRef<str>]) -> Result<i32> {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.as_ref().to_owned()).collect();
        self.machine
            .run_main(&self.class_path.find_class(class)?, &arguments, self.allowance.timeout)
            .map_err(public)
    }

    /// Calls a method, whatever its access. The receiver of an instance method comes first; if it is left out,
    /// the class's constructor without parameters makes one. A constructor gives the new object.
    pub fn invoke(&mut self, method: &Method, arguments: &[Value]) -> Result<Value> {
        let parameters = method.types().0;
        let receivers = std::iter::repeat_n(method.class(), arguments.len().saturating_sub(parameters.len()));
        let arguments: Vec<_> =
            arguments.iter().zip(receivers.chain(parameters)).map(|(value, ty)| value.to_core(ty)).collect();
        let invocation = Invocation { timeout: self.allowance.timeout, ..Invocation::default() };
        self.machine.invoke(&method.0, &arguments, &invocation).map(Value::from_core).map_err(public)
    }

    limit_methods!();
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").finish_non_exhaustive()
    }
}

impl fmt::Debug for MachineBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MachineBuilder").field("class_path", &self.class_path).finish_non_exhaustive()
    }
}
