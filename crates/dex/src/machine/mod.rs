//! The machine: threads, objects, monitors and exceptions, and the host's way in.
//!
//! A [`Machine`] is the host's handle. What its threads have in common is [`Shared`], and Rust code that runs
//! on one of them, for a builtin, a native or the host, works through a [`Thread`].

mod artifact;
mod builtins;
mod config;
mod error;
pub(crate) mod exceptions;
mod host;
mod initialize;
mod monitors;
mod nulls;
mod objects;
mod parker;
mod sites;
mod strings;
mod thread;
mod threads;
mod value;
pub(crate) mod word;

pub use config::{Config, Directory, Input, Output, Stub};
pub use error::{Error, Exception};
pub(crate) use exceptions::Place;
pub use host::{Interrupter, Invocation, Machine};
pub(crate) use objects::Plain;
pub(crate) use thread::{Outcome, Thread};
pub use value::{Handle, Value};

use crate::decode::{Bytes, ClassPath, File};
use crate::link::{self, Class, Linker, lock};
use rustc_hash::FxHashMap;
use seaglass_heap::{Ref, Roots, SharedHeap};
use seaglass_runtime::Program;
use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Instant;

#[repr(C, align(4))]
struct Aligned<T: ?Sized>(T);

static LIBRARY: &Aligned<[u8]> = &Aligned(*include_bytes!("../../library/core.dex"));

/// The embedded core library.
pub fn library() -> Result<File, Error> {
    File::open_trusted("the core library", Bytes::from_static(&LIBRARY.0)).map_err(machine_error)
}

pub(crate) struct Shared {
    pub linker: Arc<Linker>,
    pub heap: Arc<SharedHeap>,
    pub class_path: Arc<ClassPath>,
    pub config: Config,
    /// What `System.nanoTime` counts from.
    pub started: Instant,
    /// Tells it from all other machines of the process.
    number: u64,
    known: Known,
    /// A machine that only compiles, perhaps for another target, has none.
    program: OnceLock<Arc<Program>>,
    globals: Mutex<Globals>,
    threads: Mutex<threads::Threads>,
    /// How many threads are in `Object.wait`.
    waiting: AtomicU32,
    initializations: Mutex<FxHashMap<u32, initialize::Progress>>,
    extensions: boxcar::Vec<Box<dyn Any + Send + Sync>>,
}

/// Objects that live as long as the machine. No thread parks while it holds these.
#[derive(Default)]
struct Globals {
    objects: Vec<Ref>,
    /// The places of strings among the objects, by their bytes followed by their coder.
    interned: FxHashMap<Box<[u8]>, u32>,
    /// What is thrown when there is no room for a new error.
    out_of_memory: Ref,
    /// The `Thread` that all the host's calls run as.
    main_thread: Ref,
}

impl Globals {
    fn add(&mut self, object: Ref) -> u32 {
        self.objects.push(object);
        self.objects.len() as u32 - 1
    }
}

/// The classes that every run needs, and the offsets of their fields.
struct Known {
    string: Arc<Class>,
    string_value: u32,
    string_coder: u32,
    class: Arc<Class>,
    class_descriptor: u32,
    throwable_message: u32,
    throwable_cause: u32,
    throwable_backtrace: u32,
    bytes: Arc<Class>,
    longs: Arc<Class>,
    objects: Arc<Class>,
}

impl Known {
    fn new(linker: &Linker) -> Self {
        let class = |name| linker.library_class(name).clone();
        Self {
            string: class(link::STRING),
            string_value: linker.library_field(link::STRING, "value"),
            string_coder: linker.library_field(link::STRING, "coder"),
            class: class(link::CLASS),
            class_descriptor: linker.library_field(link::CLASS, "descriptor"),
            throwable_message: linker.library_field(link::THROWABLE, "detailMessage"),
            throwable_cause: linker.library_field(link::THROWABLE, "cause"),
            throwable_backtrace: linker.library_field(link::THROWABLE, "backtrace"),
            bytes: class("[B"),
            longs: class("[J"),
            objects: class("[Ljava/lang/Object;"),
        }
    }
}

impl Shared {
    fn new(class_path: Arc<ClassPath>, config: Config) -> Result<Arc<Self>, Error> {
        let library = config.library.clone().unwrap_or(Bytes::from_static(&LIBRARY.0));
        let library = File::open_trusted("the core library", library).map_err(machine_error)?;
        let limits = seaglass_heap::Config { max_size: config.max_heap, stress: config.gc_stress };
        let heap = SharedHeap::new(limits).map_err(machine_error)?;
        let stubs = config.stubs.iter().map(|stub| stub.method.clone()).collect();
        let linker = Arc::new(Linker::new(Arc::new(library), &class_path, stubs, heap.clone())?);
        static MACHINES: AtomicU64 = AtomicU64::new(0);
        let shared = Arc::new(Self {
            number: MACHINES.fetch_add(1, Relaxed),
            known: Known::new(&linker),
            linker,
            heap,
            class_path,
            config,
            started: Instant::now(),
            program: OnceLock::new(),
            globals: Mutex::default(),
            threads: Mutex::default(),
            waiting: AtomicU32::new(0),
            initializations: Mutex::default(),
            extensions: boxcar::Vec::new(),
        });
        shared.heap.set_roots(Box::new(GlobalRoots(Arc::downgrade(&shared))));
        Ok(shared)
    }

    /// Only the host's thread asks before there is one.
    fn start_program(&self) -> Result<&Arc<Program>, Error> {
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let program = Program::new(self.linker.clone(), &self.config.options, None)?;
        Ok(self.program.get_or_init(|| program))
    }

    fn program(&self) -> &Arc<Program> {
        self.program.get().expect("a thread starts after the program")
    }

    /// The machine's one value of a type, for natives that keep state. It is made when it is first asked for.
    pub fn extension<T: Any + Default + Send + Sync>(&self) -> &T {
        let find = || self.extensions.iter().find_map(|(_, extension)| extension.downcast_ref());
        find().unwrap_or_else(|| {
            let _alone = lock(&self.initializations);
            find()
                .or_else(|| self.extensions[self.extensions.push(Box::<T>::default())].downcast_ref())
                .expect("it was added")
        })
    }
}

fn machine_error(error: impl ToString) -> Error {
    Error::Machine(error.to_string())
}

struct GlobalRoots(Weak<Shared>);

impl Roots for GlobalRoots {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        let shared = self.0.upgrade().expect("the thread that collects keeps the machine");
        shared.linker.fixed().visit_roots(visitor);
        lock(&shared.threads).visit(visitor);
        let Globals { objects, out_of_memory, main_thread, .. } = &mut *lock(&shared.globals);
        objects.iter_mut().chain([out_of_memory, main_thread]).for_each(visitor);
    }
}
