//! The machine: one heap, one realm and one thread, with the file that they run.

mod call;
mod collect;
mod context;
mod entry;
mod failure;
mod intrinsics;
mod jobs;
mod names;
mod native;
mod realm;

pub use context::Context;
pub use failure::{Failure, Result, Thrown};
pub use intrinsics::Intrinsic;
pub use names::{Names, Symbols};
pub use native::{Builtin, Call, HostFunction, Native};

use crate::decode::File;
use crate::front_end::Translator;
use crate::layout::Kind;
use crate::space::{Class, Space};
use crate::value::{self, Handles};
use crate::{execute, feedback, library, module, translate};
use rustc_hash::FxHashMap;
use seaglass_heap::Ref;
use seaglass_runtime::{Interrupter, Options, OwnedThread, Program};
use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

pub struct Config {
    pub options: Options,
    pub heap: seaglass_heap::Config,
    /// The bytes that the frames of guest code may take.
    pub max_stack: usize,
    /// For tests: hot code gives up its guesses at once.
    pub forces_deoptimization: bool,
    pub stdout: Box<dyn Write + Send>,
    pub stderr: Box<dyn Write + Send>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            options: Options::default(),
            heap: seaglass_heap::Config::default(),
            max_stack: 1 << 20,
            forces_deoptimization: false,
            stdout: Box::new(io::stdout()),
            stderr: Box::new(io::stderr()),
        }
    }
}

pub struct Machine {
    pub space: Space,
    pub names: Names,
    pub symbols: Symbols,
    pub(crate) classes: realm::Classes,
    pub(crate) handles: Handles,
    pub(crate) context: Box<Context>,
    pub(crate) thread: OwnedThread,
    pub(crate) file: Arc<File>,
    pub(crate) program: Arc<Program>,
    pub(crate) feedback: feedback::State,
    pub(crate) interpreted: translate::Interpreted,
    pub(crate) library: library::State,
    pub(crate) modules: module::Modules,
    pub(crate) definitions: execute::Definitions,
    /// The symbols of `Symbol.for`, by their interned descriptions.
    pub(crate) registry: RefCell<FxHashMap<Ref, Ref>>,
    /// For each kind, the initial class that was last asked for.
    pub(crate) recent_classes: [Cell<Class>; Kind::ALL.len()],
    /// The class of an empty object, that of a record, and the one that the first gets by copying the second.
    pub(crate) recent_copies: [Cell<[Class; 3]>; 32],
    /// The accessor that refuses `caller`, `callee` and `arguments`.
    pub(crate) poison: value::Cell,
    pub(crate) max_heap: u64,
    natives: native::Natives,
    jobs: jobs::Jobs,
    kept: collect::Kept,
    /// What is ending the host's call, which no guest code may catch.
    fatal: RefCell<Option<Failure>>,
    /// The host's stack is known to have room down to here.
    host_floor: Cell<usize>,
    may_be_interrupted: Cell<bool>,
    stdout: Box<dyn Write + Send>,
    stderr: Box<dyn Write + Send>,
}

// SAFETY: every pointer and shared count in a machine leads to something that the machine alone owns, and its
// thread is tied to one of the system's only during a call, which borrows it.
unsafe impl Send for Machine {}

impl Machine {
    pub fn new(file: Arc<File>, config: Config) -> Result<Machine, Failure> {
        entry::surviving_exhaustion(|| Self::assemble(file, config))
    }

    fn assemble(file: Arc<File>, config: Config) -> Result<Machine, Failure> {
        let space = Space::new(config.heap).map_err(|error| Failure::Unable(error.to_string()))?;
        let translator = Arc::new(Translator::new(file.clone()));
        let program = Program::new(translator, &config.options, None)
            .map_err(|error| Failure::Unable(error.to_string()))?;
        let thread = OwnedThread::new(config.max_stack.saturating_add(entry::STACK_MARGIN));
        thread.add_program(&program);
        thread.omit_backtraces();
        let mut machine = Machine {
            names: Names::default(),
            symbols: Symbols::default(),
            classes: realm::Classes::default(),
            handles: Handles::default(),
            context: Box::new(Context::new(&thread, space.base())),
            feedback: feedback::State::new(&file),
            interpreted: translate::Interpreted::default(),
            library: library::State::default(),
            modules: module::Modules::new(&file),
            definitions: execute::Definitions::new(&file),
            registry: RefCell::default(),
            recent_classes: std::array::from_fn(|_| Cell::default()),
            recent_copies: Default::default(),
            poison: value::Cell(Ref::NULL),
            max_heap: config.heap.max_size.min(seaglass_heap::layout::MAX_HEAP_SIZE.into()),
            natives: native::Natives::default(),
            jobs: jobs::Jobs::default(),
            kept: collect::Kept::new(&space),
            fatal: RefCell::new(None),
            host_floor: Cell::new(0),
            may_be_interrupted: Cell::new(false),
            stdout: config.stdout,
            stderr: config.stderr,
            space,
            thread,
            file,
            program,
        };
        machine.feedback.forces_deoptimization = config.forces_deoptimization;
        machine.make_realm();
        Ok(machine)
    }

    pub fn file(&self) -> &Arc<File> {
        &self.file
    }

    pub fn interrupter(&self) -> Interrupter {
        self.may_be_interrupted.set(true);
        self.thread.interrupter()
    }

    /// Ends whatever runs at that time with a timeout.
    pub fn set_deadline(&self, deadline: Option<Instant>) -> io::Result<()> {
        self.may_be_interrupted.set(self.may_be_interrupted.get() || deadline.is_some());
        self.thread.set_deadline(deadline)
    }

    /// Whether a deadline or an interrupter has ever been asked for.
    pub fn may_be_interrupted(&self) -> bool {
        self.may_be_interrupted.get()
    }

    pub fn write_output(&mut self, bytes: &[u8]) -> Result<()> {
        self.stdout.write_all(bytes).map_err(|error| self.fail(Failure::Output(error)))
    }

    /// What was written before it to the output comes out first.
    pub fn write_error(&mut self, bytes: &[u8]) -> Result<()> {
        self.flush_output()?;
        self.stderr.write_all(bytes).map_err(|error| self.fail(Failure::Output(error)))
    }

    pub fn flush_output(&mut self) -> Result<()> {
        self.stdout.flush().and(self.stderr.flush()).map_err(|error| self.fail(Failure::Output(error)))
    }
}
