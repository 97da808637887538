//! What each thread of the system keeps for guests: their stacks, and a stack for signal handlers.

use super::{Thread, signals};
use crate::memory::{Access, Mapping, page_size};
use seaglass_codegen::abi::PROBE_INTERVAL;
use std::cell::{Cell, OnceCell, RefCell};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::{io, ptr};

/// The inaccessible bytes below a stack: a multiple of every page size.
pub(super) const GUARD: usize = 64 * 1024;
const _: () = assert!(GUARD >= 2 * PROBE_INTERVAL as usize);

const SIGNAL_STACK: usize = 64 * 1024;
const SPARE_STACKS: usize = 4;

/// A usable size for a stack of about `bytes`.
pub(super) fn rounded(bytes: usize) -> usize {
    bytes.clamp(1, isize::MAX as usize).next_multiple_of(page_size())
}

/// What every call reads. It has no destructor, so reaching it is one instruction, even in a signal handler.
pub(super) struct Local {
    /// The guest thread of the innermost activation.
    pub current: Cell<*const Thread>,
    /// The system's number for this thread, once it is prepared.
    pub id: Cell<i32>,
    /// The size and the end of the stack that outermost calls use, once there is one.
    pub first_stack: Cell<(usize, usize)>,
    pub outermost_host_sp: Cell<usize>,
}

thread_local! {
    pub(super) static LOCAL: Local = const {
        Local { current: Cell::new(ptr::null()), id: Cell::new(0), first_stack: Cell::new((0, 0)), outermost_host_sp: Cell::new(0) }
    };
    static STACKS: Stacks = Stacks::default();
}

/// Zeroed pages with a guard below.
pub(super) struct Stack(Mapping);

impl Stack {
    fn new(size: usize) -> io::Result<Self> {
        let mapping = Mapping::zeros(GUARD + size, Access::None)?;
        mapping.protect(GUARD..mapping.len(), Access::Write)?;
        Ok(Self(mapping))
    }

    fn size(&self) -> usize {
        self.0.len() - GUARD
    }

    pub fn end(&self) -> usize {
        self.0.addresses().end
    }
}

/// The owner of a thread's stacks.
#[derive(Default)]
pub(super) struct Stacks {
    first: Cell<Option<Stack>>,
    spare: RefCell<Vec<Stack>>,
    signal: OnceCell<Option<Stack>>,
    host: OnceCell<Range<usize>>,
}

impl Stacks {
    /// Runs `body` with this thread's stacks, or with temporary ones if the thread is past destroying its own.
    pub fn with<T>(mut body: impl FnMut(&Stacks) -> T) -> T {
        STACKS.try_with(&mut body).unwrap_or_else(|_| body(&Stacks::default()))
    }

    /// Readies this thread to take the signals of guest code.
    pub fn prepare(&self) -> io::Result<()> {
        if self.signal.get().is_none() {
            signals::install();
            let stack = if signal_stack().ss_size >= SIGNAL_STACK { None } else { Some(new_signal_stack()?) };
            self.signal.get_or_init(|| stack);
            // SAFETY: the call has no arguments, and cannot fail.
            LOCAL.with(|local| local.id.set(unsafe { libc::syscall(libc::SYS_gettid) } as i32));
        }
        Ok(())
    }

    pub fn take(&self, size: usize) -> io::Result<Stack> {
        let mut spare = self.spare.borrow_mut();
        match spare.iter().position(|stack| stack.size() == size) {
            Some(index) => Ok(spare.remove(index)),
            None => Stack::new(size),
        }
    }

    pub fn give_back(&self, stack: Stack) {
        let mut spare = self.spare.borrow_mut();
        if spare.len() == SPARE_STACKS {
            spare.remove(0);
        }
        spare.push(stack);
    }

    /// Makes `stack` the one for outermost calls. No call may be using the one before.
    pub fn set_first(&self, stack: Stack) {
        LOCAL.with(|local| local.first_stack.set((stack.size(), stack.end())));
        if let Some(old) = self.first.replace(Some(stack)) {
            self.give_back(old);
        }
    }

    /// The addresses of the stack that the system gave this thread. Empty if it will not tell.
    pub fn host(&self) -> &Range<usize> {
        self.host.get_or_init(|| {
            let mut attributes = MaybeUninit::uninit();
            let (mut start, mut size) = (ptr::null_mut(), 0);
            // SAFETY: the first call initializes the attributes for the others.
            unsafe {
                if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
                    libc::pthread_attr_getstack(attributes.as_ptr(), &mut start, &mut size);
                    libc::pthread_attr_destroy(attributes.as_mut_ptr());
                }
            }
            start as usize..start as usize + size
        })
    }
}

impl Drop for Stacks {
    fn drop(&mut self) {
        LOCAL.with(|local| local.first_stack.set((0, 0)));
        if let Some(Some(stack)) = self.signal.get()
            && stack.0.addresses().contains(&(signal_stack().ss_sp as usize))
        {
            // SAFETY: no handler is running on the stack, and none will.
            unsafe { libc::sigaltstack(&NO_SIGNAL_STACK, ptr::null_mut()) };
        }
    }
}

const NO_SIGNAL_STACK: libc::stack_t =
    libc::stack_t { ss_sp: ptr::null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };

fn signal_stack() -> libc::stack_t {
    let mut stack = NO_SIGNAL_STACK;
    // SAFETY: the call only fills in `stack`.
    unsafe { libc::sigaltstack(ptr::null(), &mut stack) };
    stack
}

fn new_signal_stack() -> io::Result<Stack> {
    let stack = Stack::new(SIGNAL_STACK)?;
    let start = (stack.end() - SIGNAL_STACK) as *mut libc::c_void;
    let description = libc::stack_t { ss_sp: start, ss_flags: 0, ss_size: SIGNAL_STACK };
    // SAFETY: `Stacks` withdraws the stack before it unmaps it.
    match unsafe { libc::sigaltstack(&description, ptr::null_mut()) } {
        0 => Ok(stack),
        _ => Err(io::Error::last_os_error()),
    }
}
