//! `wasi-threads`: each thread of the guest is a thread of the host, with its own store and instance.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Error, Result, anyhow};
use seaglass_wasi::Errno;

use crate::{ExternType, InterruptHandle, Linker, Module, SharedMemory, Store};

/// The main thread's place among the running ones. A guest is never given this id.
const MAIN: i32 = 0;
/// Guests keep flags in the upper bits of an id.
const MAX_ID: i32 = (1 << 29) - 1;

/// The threads of one guest. A trap or an exit in any of them ends them all, and so does dropping this.
///
/// ```
/// use seaglass::wasi::{self, Threads, WasiCtx};
/// use seaglass::{Engine, Linker, Module, Store};
///
/// let engine = Engine::default();
/// let module = Module::new(&engine, include_str!("../../../../examples/threads.wat"))?;
/// let wasi = WasiCtx::builder().inherit_stdio().build();
/// let mut store = Store::new(&engine, wasi.clone());
/// let mut linker = Linker::new(&engine);
/// wasi::add_to_linker(&mut linker, |wasi| wasi)?;
/// let threads = Threads::add_to_linker(&mut linker, &mut store, &module, move || Store::new(&engine, wasi.clone()))?;
///
/// let instance = linker.instantiate(&mut store, &module)?;
/// let result = instance.get_typed_func::<(), i32>(&mut store, "count")?.call(&mut store, ());
/// assert_eq!(threads.finish(result)?, 400_000);
/// # Ok::<(), seaglass::Error>(())
/// ```
pub struct Threads<T: 'static>(Arc<Group<T>>);

struct Group<T: 'static> {
    module: Module,
    /// Set as soon as `thread-spawn`, which refers to this group, is in it.
    linker: OnceLock<Linker<T>>,
    new_store: Box<dyn Fn() -> Store<T> + Send + Sync>,
    state: Mutex<State>,
    thread_ended: Condvar,
}

#[derive(Default)]
struct State {
    running: HashMap<i32, InterruptHandle>,
    last_id: i32,
    is_over: bool,
    /// Why it is over, unless the main thread ended first.
    failure: Option<Error>,
}

impl State {
    /// Only the first end counts: later errors are those of the threads that it interrupted.
    fn end(&mut self, failure: Option<Error>) {
        if !self.is_over {
            (self.is_over, self.failure) = (true, failure);
            self.running.values().for_each(InterruptHandle::interrupt);
        }
    }
}

impl<T: Send + 'static> Threads<T> {
    /// Defines `wasi::thread-spawn`, and each shared memory that `module` imports and `linker` lacks.
    ///
    /// `store` is the main thread's. Every other thread gets one from `new_store`, whose data should hold a
    /// clone of the same [`WasiCtx`](super::WasiCtx), and instantiates `module` with the linker as it is now.
    /// So call this after all other definitions.
    pub fn add_to_linker(
        linker: &mut Linker<T>,
        store: &mut Store<T>,
        module: &Module,
        new_store: impl Fn() -> Store<T> + Send + Sync + 'static,
    ) -> Result<Self> {
        for import in module.imports() {
            if let ExternType::Memory(ty) = import.ty()
                && ty.is_shared()
                && linker.get_by_import(&mut *store, &import).is_none()
            {
                linker.define(
                    &*store,
                    import.module(),
                    import.name(),
                    SharedMemory::new(store.engine(), ty)?,
                )?;
            }
        }
        let group = Arc::new(Group {
            module: module.clone(),
            linker: OnceLock::new(),
            new_store: Box::new(new_store),
            state: Mutex::new(State {
                running: [(MAIN, store.interrupt_handle())].into(),
                ..State::default()
            }),
            thread_ended: Condvar::new(),
        });
        let weak = Arc::downgrade(&group);
        linker.func_wrap("wasi", "thread-spawn", move |argument: i32| {
            weak.upgrade().and_then(|group| group.spawn(argument)).unwrap_or(-(Errno::Again as i32))
        })?;
        group.linker.get_or_init(|| linker.clone());
        Ok(Self(group))
    }

    /// Takes the `result` of the main thread, stops the other threads and waits for them.
    ///
    /// If one of them ended the guest first, its error is returned in place of `result`.
    pub fn finish<R>(self, result: Result<R>) -> Result<R> {
        self.0.stop().map_or(result, Err)
    }
}

impl<T> Drop for Threads<T> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl<T> Group<T> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop(&self) -> Option<Error> {
        let mut state = self.state();
        state.running.remove(&MAIN);
        state.end(None);
        let state = self.thread_ended.wait_while(state, |state| !state.running.is_empty());
        state.unwrap_or_else(PoisonError::into_inner).failure.take()
    }
}

impl<T: Send> Group<T> {
    /// Starts a thread and returns its id, unless the guest is over or the host has no more threads.
    fn spawn(self: Arc<Self>, argument: i32) -> Option<i32> {
        let mut store = (self.new_store)();
        let mut state = self.state();
        if state.is_over {
            return None;
        }
        let id = (state.last_id + 1..=MAX_ID)
            .chain(1..=state.last_id)
            .find(|id| !state.running.contains_key(id))?;
        let (group, handle) = (self.clone(), store.interrupt_handle());
        // The lock is held until the thread is listed, so it can neither miss the end nor leave unlisted.
        std::thread::Builder::new().spawn(move || group.run(store, id, argument)).ok()?;
        state.running.insert(id, handle);
        state.last_id = id;
        Some(id)
    }

    fn run(&self, mut store: Store<T>, id: i32, argument: i32) {
        let linker = self.linker.get().expect("the linker is complete before a guest runs");
        let result = panic::catch_unwind(AssertUnwindSafe(move || {
            let instance = linker.instantiate(&mut store, &self.module)?;
            instance
                .get_typed_func::<_, ()>(&mut store, "wasi_thread_start")?
                .call(&mut store, (id, argument))
        }));
        let mut state = self.state();
        state.running.remove(&id);
        if let Err(error) = result.unwrap_or_else(|_| Err(anyhow!("a host function panicked"))) {
            state.end(Some(error.context(format!("in thread {id}"))));
        }
        self.thread_ended.notify_all();
    }
}
