//! The machine's list of threads: starting them, waking them and stopping them all.

use super::monitors::Monitors;
use super::parker::Parker;
use super::thread::State;
use super::{Error, Outcome, Shared, Thread, exceptions};
use crate::layout::lock::MAX_OWNER;
use crate::link::lock;
use seaglass_heap::Ref;
use seaglass_ir::Trap;
use seaglass_runtime::Cause;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::thread::JoinHandle;
use std::time::Duration;

/// The number of the thread that runs the host's calls.
pub(super) const MAIN: u32 = 1;
/// A thread's stack for Rust code, on which reflection and class initializers nest. It is only reserved.
const HOST_STACK: usize = 4 << 20;
const MAX_STACK: usize = 1 << 30;
/// Outside Java code no signal ends a sleep, so the host's thread looks at its deadline this often.
const HOST_POLL: Duration = Duration::from_millis(10);

/// No thread parks while it holds this.
#[derive(Default)]
pub(super) struct Threads {
    /// By their numbers.
    peers: Vec<Option<Peer>>,
    started: u32,
    /// Why the machine is stopping, until the host has heard.
    pub ending: Option<Error>,
    pub monitors: Monitors,
}

/// What other threads know of one.
pub(super) struct Peer {
    object: Ref,
    is_daemon: bool,
    pub parker: Arc<Parker>,
    interrupter: seaglass_runtime::Interrupter,
    contended: *const AtomicU32,
    system: Option<JoinHandle<()>>,
}

// SAFETY: the pointer is to an atomic.
unsafe impl Send for Peer {}

impl Peer {
    pub fn contended(&self) -> &AtomicU32 {
        // SAFETY: a state takes its peer off the list before it is freed.
        unsafe { &*self.contended }
    }

    fn interrupt(&self) {
        self.interrupter.interrupt();
        self.parker.wake();
    }
}

impl Threads {
    pub fn peer(&self, number: u32) -> Option<&Peer> {
        self.peers.get(number as usize)?.as_ref()
    }

    fn others(&mut self) -> impl Iterator<Item = &mut Peer> {
        self.peers.iter_mut().skip(MAIN as usize + 1).flatten()
    }

    pub fn add(
        &mut self,
        shared: &Arc<Shared>,
        number: u32,
        max_stack: usize,
        object: Ref,
        is_daemon: bool,
    ) -> Box<State> {
        self.started = self.started.wrapping_add(1);
        let state = State::new(shared, number, self.started.wrapping_mul(0x9e37_79b9), max_stack);
        if self.peers.len() <= number as usize {
            self.peers.resize_with(number as usize + 1, || None);
        }
        self.peers[number as usize] = Some(Peer {
            object,
            is_daemon,
            parker: state.parker.clone(),
            interrupter: state.runtime.interrupter(),
            contended: &state.context.contended,
            system: None,
        });
        state
    }

    pub fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        self.peers.iter_mut().flatten().for_each(|peer| visitor(&mut peer.object));
        self.monitors.visit(visitor);
    }
}

impl Shared {
    /// Interrupts every thread. The first reason is the one that the host hears.
    pub(super) fn stop(&self, reason: Error) {
        let mut threads = lock(&self.threads);
        threads.ending.get_or_insert(reason);
        threads.peers.iter().flatten().for_each(Peer::interrupt);
    }

    /// Stops the threads that the guest started, and waits for them. The caller must not be a user of the heap.
    pub(super) fn end_threads(&self) {
        self.stop(Error::Interrupted);
        let stopped: Vec<_> = lock(&self.threads).others().filter_map(|peer| peer.system.take()).collect();
        // A thread catches its own panics.
        stopped.into_iter().for_each(|thread| _ = thread.join());
        lock(&self.threads).ending = None;
    }

    pub(super) fn remove_thread(&self, number: u32) {
        let mut threads = lock(&self.threads);
        threads.peers[number as usize] = None;
        threads.monitors.forget(number);
        if let Some(main) = threads.peer(MAIN) {
            main.parker.wake();
        }
    }

    /// Ends the current or the next sleep of the thread with this number, if there is one.
    pub fn wake(&self, number: u32) {
        let parker = lock(&self.threads).peer(number).map(|peer| peer.parker.clone());
        parker.inspect(|parker| parker.wake());
    }
}

impl Thread<'_> {
    pub fn number(&self) -> u32 {
        self.0.number
    }

    /// The `java.lang.Thread`. The main thread's is made when it is first asked for.
    pub fn current(&mut self) -> Outcome<Ref> {
        if self.0.context.thread.get() == 0 {
            self.call_library("Ljava/lang/Thread;->adoptMain()V", &[])?;
        }
        Ok(Ref(self.0.context.thread.get()))
    }

    pub fn become_main(&self, object: Ref) {
        lock(&self.machine().globals).main_thread = object;
        self.0.context.thread.set(object.0);
    }

    /// Starts a thread of the system that runs `object`. A `max_stack` of zero asks for the usual one.
    pub fn start(&mut self, object: Ref, is_daemon: bool, max_stack: usize) -> Outcome<()> {
        let shared = &self.0.shared;
        let mut threads = lock(&shared.threads);
        if threads.ending.is_some() {
            return Err(Trap::Interrupted.into());
        }
        let Some(number) = (MAIN + 1..=MAX_OWNER).find(|&number| threads.peer(number).is_none()) else {
            drop(threads);
            return Err(
                self.throw(exceptions::OUT_OF_MEMORY, &format!("there may be {MAX_OWNER} threads at once"))
            );
        };
        let max_stack = max_stack.min(MAX_STACK).max(shared.config.max_stack);
        let state = threads.add(shared, number, max_stack, object, is_daemon);
        // The state is handed over afterwards, since dropping it takes the lock that is held here.
        let (sender, receiver) = std::sync::mpsc::sync_channel(1);
        let builder = std::thread::Builder::new().name("seaglass-java".into()).stack_size(HOST_STACK);
        match builder.spawn(move || _ = receiver.recv().map(run_to_its_end)) {
            Ok(system) => {
                threads.peers[number as usize].as_mut().expect("it was just added").system = Some(system)
            }
            Err(error) => {
                drop(threads);
                drop(state);
                return Err(
                    self.throw(exceptions::OUT_OF_MEMORY, &format!("unable to create a thread: {error}"))
                );
            }
        }
        drop(threads);
        sender.send(state).expect("the new thread waits for its state");
        Ok(())
    }

    /// Stops every thread, this one too.
    pub fn halt(&self, status: i32) -> Cause {
        self.machine().stop(Error::Exit(status));
        Trap::Interrupted.into()
    }

    /// Whether a thread that the guest started is running, and is no daemon.
    pub(super) fn has_others(&self) -> bool {
        lock(&self.machine().threads).others().any(|peer| !peer.is_daemon)
    }

    pub(super) fn await_others(&mut self) -> Outcome<()> {
        while self.has_others() {
            self.sleep(Some(HOST_POLL))?;
        }
        Ok(())
    }
}

fn run_to_its_end(state: Box<State>) {
    state.run(|thread| {
        let object = lock(&thread.machine().threads).peer(thread.number()).map_or(0, |peer| peer.object.0);
        thread.0.context.thread.set(object);
        let arguments = [object.into(), thread.number().into()];
        let run = AssertUnwindSafe(|| thread.call_library("Ljava/lang/Thread;->runToEnd(I)V", &arguments));
        let fault = match panic::catch_unwind(run) {
            // Only the handler of uncaught exceptions can have thrown, which Java ignores.
            Ok(Ok(_) | Err(Cause::Exception(_) | Cause::Trap(Trap::Interrupted))) => return,
            Ok(Err(cause)) => thread.explain(cause),
            Err(_) => Error::Machine("a thread panicked, which is a fault of seaglass".into()),
        };
        thread.machine().stop(fault);
    });
}
