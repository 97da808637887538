//! One Java thread as Rust code sees it: its roots, its calls of Java code, and its waits.

use super::parker::Parker;
use super::{Shared, builtins, exceptions};
use crate::context::Context;
use crate::layout::{Kind, lock::OWNER_SHIFT};
use crate::link::{Linker, Method};
use rustc_hash::FxHashMap;
use seaglass_heap::{Buffer, Heap, Mutator, Ref, Roots};
use seaglass_ir::{FunctionId, Trap};
use seaglass_runtime::{Cause, OwnedThread};
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::AcqRel;
use std::time::Duration;

/// An error is an exception or a reason to stop. Nothing roots the exception, so pass it on at once.
pub type Outcome<T> = Result<T, Cause>;

/// The stack that is left when `StackOverflowError` is thrown, for frames that make no check.
const STACK_MARGIN: usize = 64 << 10;

#[repr(C)]
pub(super) struct State {
    pub context: Context,
    pub runtime: OwnedThread,
    pub shared: Arc<Shared>,
    pub parker: Arc<Parker>,
    pub number: u32,
    mutator: Option<Mutator>,
    kept: RefCell<Vec<Ref>>,
    /// A frame that stack traces show beneath the real ones.
    pub caller: Cell<Option<exceptions::Place>>,
    /// The generator of identity hashes.
    pub seed: Cell<u32>,
    pub addresses: RefCell<Vec<usize>>,
    /// For each return address that was asked about, the classes of its methods from the innermost on.
    pub callers: RefCell<FxHashMap<usize, Box<[u32]>>>,
}

// SAFETY: a state moves to another thread only before it runs, when nothing points to what it does not own.
unsafe impl Send for State {}

impl State {
    pub fn new(shared: &Arc<Shared>, number: u32, seed: u32, max_stack: usize) -> Box<Self> {
        let runtime = OwnedThread::new(max_stack.saturating_add(STACK_MARGIN));
        runtime.add_program(shared.program());
        runtime.omit_backtraces();
        runtime.set_trap_handler(|context, trap, pc| {
            // SAFETY: the only contexts of this thread are the start of a state.
            Thread(unsafe { &*std::ptr::from_ref(context).cast() }).throw_for_trap(trap, pc)
        });
        let context = Context {
            header: seaglass_runtime::Context::new(&runtime, shared.heap.base()),
            buffer: Buffer { stack_limit: usize::MAX.into(), ..Buffer::default() },
            slots: shared.program().slot(FunctionId(0)),
            natives: crate::native::addresses().as_ptr(),
            token: number << OWNER_SHIFT,
            contended: Default::default(),
            thread: Cell::new(0),
            builtins: builtins::addresses(),
        };
        Box::new(Self {
            context,
            runtime,
            shared: shared.clone(),
            parker: Arc::default(),
            number,
            mutator: None,
            kept: RefCell::default(),
            caller: Cell::new(None),
            seed: Cell::new(seed | 1),
            addresses: RefCell::default(),
            callers: RefCell::default(),
        })
    }

    /// Runs `body` as a user of the heap. Then the thread leaves the machine's list, also after a panic.
    pub fn run<T>(mut self: Box<Self>, body: impl FnOnce(&mut Thread) -> T) -> T {
        // SAFETY: the box keeps the buffer in place, and `drop` detaches the mutator first.
        self.mutator = Some(unsafe { Mutator::attach(&self.shared.heap, &self.context.buffer) });
        body(&mut Thread(&self))
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.mutator = None;
        self.shared.remove_thread(self.number);
    }
}

impl Roots for &State {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        // SAFETY: the slots are in frames that wait for this thread's host code.
        self.runtime.visit_references(|slot| visitor(unsafe { &mut *slot.cast() }));
        self.kept.borrow_mut().iter_mut().for_each(&mut *visitor);
        let mut thread = Ref(self.context.thread.get());
        visitor(&mut thread);
        self.context.thread.set(thread.0);
    }
}

/// The thread that is running. Objects may move during any method that takes it as `&mut`, after which only
/// the references that were [kept](Self::keep) are good.
///
/// It is a pointer to the context, so a C function can take it as its first argument.
#[repr(transparent)]
pub struct Thread<'a>(pub(super) &'a State);

/// An object that a thread keeps, until its builtin, native or [`Thread::scope`] ends.
#[derive(Clone, Copy)]
pub struct Kept(usize);

impl<'a> Thread<'a> {
    /// Runs the body of a builtin or a native.
    #[inline(always)]
    pub fn serve(mut self, body: impl FnOnce(&mut Self) -> Outcome<u64>) -> u64 {
        self.0.runtime.protect(|| self.scope(body))
    }

    #[inline(always)]
    pub fn scope<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.0.kept.borrow().len();
        let result = body(self);
        self.0.kept.borrow_mut().truncate(length);
        result
    }

    pub fn keep(&self, object: Ref) -> Kept {
        let mut kept = self.0.kept.borrow_mut();
        kept.push(object);
        Kept(kept.len() - 1)
    }

    pub fn get(&self, kept: Kept) -> Ref {
        self.0.kept.borrow()[kept.0]
    }

    #[inline]
    pub fn machine(&self) -> &'a Shared {
        &self.0.shared
    }

    #[inline]
    pub fn linker(&self) -> &'a Linker {
        &self.0.shared.linker
    }

    #[inline]
    pub(super) fn with_mutator<T>(&mut self, body: impl FnOnce(&Mutator, &mut dyn Roots) -> T) -> T {
        body(self.0.mutator.as_ref().expect("a thread that runs is attached"), &mut self.0)
    }

    pub fn with_heap<T>(&mut self, body: impl FnOnce(&mut Heap, &mut dyn Roots) -> T) -> T {
        self.with_mutator(|mutator, roots| mutator.with_heap(roots, body))
    }

    /// Lets other threads collect during `wait`, which must touch no object.
    pub fn blocking<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        self.with_mutator(|mutator, roots| mutator.blocking(roots, wait))
    }

    /// Fails if the machine is stopping this thread. A long native should ask now and then.
    pub fn check_interruption(&self) -> Outcome<()> {
        if self.0.runtime.is_interrupted() { Err(Trap::Interrupted.into()) } else { Ok(()) }
    }

    /// Sleeps until another thread wakes this one or the time passes, or perhaps not as long.
    pub fn sleep(&mut self, limit: Option<Duration>) -> Outcome<()> {
        self.check_interruption()?;
        let parker = &self.0.parker;
        self.blocking(|| parker.sleep(limit));
        self.check_interruption()
    }

    /// The stack pointer was found below its limit. That is the largest address if a collection is waiting, and
    /// also at first, since the stack's bottom is known only within a call.
    pub(super) fn check_stack(&mut self) -> Outcome<()> {
        let limit = self.0.runtime.stack_bottom() + STACK_MARGIN;
        // Reading the raised limit makes the poll word that was set before it visible.
        self.0.context.buffer.stack_limit.swap(limit, AcqRel);
        self.with_mutator(|mutator, roots| mutator.safepoint(roots));
        if self.0.runtime.stack_pointer() < limit {
            return Err(self.throw_bare(exceptions::STACK_OVERFLOW));
        }
        Ok(())
    }

    /// Calls exactly this method. The words must be of its types, and a static one's class initialized.
    pub fn call(&mut self, method: &Method, arguments: &[u64]) -> Outcome<u64> {
        let State { runtime, context, .. } = self.0;
        assert_eq!(method.arguments().len(), arguments.len(), "a call has all its arguments");
        let mut values = runtime.values();
        for (kind, &word) in method.arguments().zip(arguments) {
            match kind {
                Kind::Float | Kind::Double => values.put_vector(word.into()),
                kind => values.put_integer(kind.extend(word)),
            }
        }
        // SAFETY: the slot is of the program that the context is for, and the arguments fit the method.
        match unsafe { runtime.call_slot(self.machine().program().slot(method.function), &context.header) } {
            Ok(()) => Ok(match method.result() {
                kind @ (Kind::Float | Kind::Double) => kind.extend(runtime.values().take_vector() as u64),
                kind => kind.extend(runtime.values().take_integer()),
            }),
            Err(stop) => Err(match stop.cause {
                Cause::Trap(Trap::StackOverflow) => self.throw_bare(exceptions::STACK_OVERFLOW),
                cause => cause,
            }),
        }
    }

    /// Calls a method of the library that `text` names as in smali, after initializing its class.
    pub fn call_library(&mut self, text: &str, arguments: &[u64]) -> Outcome<u64> {
        let method = self.linker().named_method(text).expect("the library has what the machine calls");
        let keep =
            |(kind, &word): (Kind, &u64)| (kind == Kind::Reference).then(|| self.keep(Ref(word as u32)));
        let kept: Vec<_> = method.arguments().zip(arguments).map(keep).collect();
        self.initialize(self.linker().numbered(method.class))?;
        let now = |(kept, &word): (Option<Kept>, &u64)| kept.map_or(word, |kept| self.get(kept).0.into());
        let arguments: Vec<_> = kept.into_iter().zip(arguments).map(now).collect();
        self.call(method, &arguments)
    }
}
