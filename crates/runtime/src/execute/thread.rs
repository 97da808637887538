//! The state of one guest thread, which its contexts point to and the stubs work on.

use super::interrupt::Interruption;
use super::stop::Raised;
use super::walk::{Cursor, SiteCache};
use super::{Cause, Context, Record};
use crate::Program;
use crate::arch::Stopped;
use seaglass_codegen::abi::{INTEGER_ARGUMENTS, MAX_ARGUMENTS, VECTOR_ARGUMENTS};
use seaglass_ir::Trap;
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32};

/// Says what a trap at some address of code becomes. It runs in place of the frame that trapped.
pub type TrapHandler = fn(&Context, Trap, usize) -> Cause;

/// One guest thread: typically a store's. It runs on whichever thread of the system calls it.
#[repr(C)]
pub struct Thread {
    pub(super) transfer: [Cell<u128>; MAX_ARGUMENTS],
    pub(super) vectors: [Cell<u128>; VECTOR_ARGUMENTS],
    pub(super) integers: [Cell<u64>; INTEGER_ARGUMENTS],
    /// The host's stack pointer in the innermost activation.
    pub(super) host_sp: Cell<usize>,
    /// Where the innermost activation last left guest code.
    pub(super) exit: Cell<Exit>,
    /// The handler that the stubs resume at, with `exception`.
    pub(super) landing: Cell<Cursor>,
    pub(super) exception: Cell<u64>,
    pub(super) pending: Pending,
    /// The system's number for the thread that runs this one, or zero while none does.
    pub(super) running_on: AtomicI32,
    /// The end of the stack in use, which is `max_stack` long and has a guard below.
    pub(super) stack_end: Cell<usize>,
    pub(super) max_stack: usize,
    owner: Cell<*mut ()>,
    /// The context under which the host calls its own functions.
    pub(super) home: Context,
    /// Why and where a signal stopped the guest.
    pub(super) fault: Cell<Option<(Trap, Stopped)>>,
    pub(super) trap_handler: Cell<Option<TrapHandler>>,
    pub(super) raised: Cell<Option<Raised>>,
    /// All code that may run, by address. It is never changed while guest code has the processor, so
    /// signal handlers that stopped guest code may read it.
    programs: RefCell<Vec<Arc<Program>>>,
    pub(super) sites: OnceCell<SiteCache>,
    pub(super) interruption: OnceCell<Interruption>,
    /// What quick code tail-calls to go on in hot code in the middle of a loop.
    pub(crate) loop_record: Cell<Record>,
    pub(super) omits_backtraces: Cell<bool>,
}

/// The registers at the first instruction of a stub that leaves guest code.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(super) struct Exit {
    pub sp: usize,
    pub link: usize,
    pub context: usize,
}

/// Reasons not to return to guest code as usual. The stubs test them all at once, as one word.
#[repr(C, align(4))]
#[derive(Default)]
pub(super) struct Pending {
    /// [`Thread::raised`] holds an error or a panic.
    pub raised: Cell<bool>,
    /// [`Thread::exception`] is in flight.
    pub thrown: Cell<bool>,
    pub interrupted: AtomicBool,
    zero: u8,
}

/// Where the stubs find a thread's fields.
pub(crate) mod offsets {
    use super::Thread;
    use std::mem::offset_of;

    pub const VECTORS: usize = offset_of!(Thread, vectors);
    pub const INTEGERS: usize = offset_of!(Thread, integers);
    pub const HOST_SP: usize = offset_of!(Thread, host_sp);
    pub const EXIT: usize = offset_of!(Thread, exit);
    pub const LANDING: usize = offset_of!(Thread, landing);
    pub const EXCEPTION: usize = offset_of!(Thread, exception);
    pub const PENDING: usize = offset_of!(Thread, pending);
}

impl Thread {
    /// What the front end stored with [`Self::set_owner`]: its way from a thread to its store.
    #[inline]
    pub fn owner(&self) -> *mut () {
        self.owner.get()
    }

    #[inline]
    pub fn set_owner(&self, owner: *mut ()) {
        self.owner.set(owner);
    }

    /// Leaves backtraces empty, for a front end whose exceptions have their own and often pass through the host.
    pub fn omit_backtraces(&self) {
        self.omits_backtraces.set(true);
    }

    /// Within a host function, the context of the guest code that called it, unless the host did.
    #[inline]
    pub fn caller(&self) -> Option<NonNull<Context>> {
        NonNull::new(self.exit.get().context as *mut Context)
            .filter(|caller| !ptr::eq(caller.as_ptr(), &self.home))
    }

    /// Within a runtime function, the context that it was called under.
    pub(crate) fn exit_context(&self) -> &Context {
        // SAFETY: the stub noted it, and a context outlives the code that runs under it.
        unsafe { &*(self.exit.get().context as *const Context) }
    }

    /// Within a host or runtime function, the lowest address that guest frames may take.
    pub fn stack_bottom(&self) -> usize {
        self.stack_end.get() - self.max_stack
    }

    /// Within a host or runtime function, the lowest address that they have taken.
    pub fn stack_pointer(&self) -> usize {
        self.exit.get().sp
    }

    /// Lets the front end turn traps into exceptions, which the trapping function's own handlers do not see.
    /// `Unreachable`, `StackOverflow` and `Interrupted` still end the host's call.
    pub fn set_trap_handler(&self, handler: TrapHandler) {
        self.trap_handler.set(Some(handler));
    }

    /// Lets the code of `program` run on this thread, and keeps it alive for as long as the thread.
    pub fn add_program(&self, program: &Arc<Program>) {
        let mut programs = self.programs.borrow_mut();
        let start = program.addresses().start;
        if let Err(index) = programs.binary_search_by_key(&start, |other| other.addresses().start) {
            programs.insert(index, program.clone());
        }
    }

    /// Looks at the program whose code or slots hold `address`.
    pub(crate) fn with_program<T>(&self, address: usize, look: impl FnOnce(&Arc<Program>) -> T) -> Option<T> {
        let programs = self.programs.try_borrow().ok()?;
        let index = programs.partition_point(|program| program.addresses().end <= address);
        programs.get(index).filter(|program| program.addresses().contains(&address)).map(look)
    }
}

/// Owns a [`Thread`], and keeps it at one address.
pub struct OwnedThread(NonNull<Thread>);

// SAFETY: a thread is tied to one of the system's only during a call, which borrows it.
unsafe impl Send for OwnedThread {}

impl OwnedThread {
    /// A thread whose guest frames may take `max_stack` bytes, rounded up to whole pages.
    pub fn new(max_stack: usize) -> Self {
        let thread = Box::into_raw(Box::new(Thread {
            transfer: [const { Cell::new(0) }; MAX_ARGUMENTS],
            vectors: Default::default(),
            integers: Default::default(),
            host_sp: Cell::new(0),
            exit: Cell::default(),
            landing: Cell::default(),
            exception: Cell::new(0),
            pending: Pending::default(),
            running_on: AtomicI32::new(0),
            stack_end: Cell::new(0),
            max_stack: super::stack::rounded(max_stack),
            owner: Cell::new(ptr::null_mut()),
            omits_backtraces: Cell::new(false),
            home: Context::at(ptr::null(), ptr::null_mut()),
            fault: Cell::new(None),
            trap_handler: Cell::new(None),
            raised: Cell::new(None),
            programs: RefCell::default(),
            sites: OnceCell::new(),
            interruption: OnceCell::new(),
            loop_record: Cell::new(Record::guest(ptr::null(), ptr::null())),
        }));
        // SAFETY: the box was just made, and nothing else points to it.
        unsafe {
            (*thread).home.thread = thread;
            Self(NonNull::new_unchecked(thread))
        }
    }
}

impl Deref for OwnedThread {
    type Target = Thread;

    #[inline]
    fn deref(&self) -> &Thread {
        // SAFETY: the thread lives until this is dropped.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for OwnedThread {
    fn drop(&mut self) {
        if let Some(interruption) = self.interruption.get() {
            interruption.detach();
        }
        // SAFETY: the pointer came from a box, and no interrupter can reach it any more.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}
