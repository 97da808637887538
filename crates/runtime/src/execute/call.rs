//! Calls from the host: finding a stack, entering guest code, and reporting why it did not return.
//!
//! Every activation starts with a copy of the [`Exit`] of the one around it, or with zeros, just above its
//! first frame. That chains them for the stack walker.

use super::stack::{LOCAL, Local, Stacks};
use super::stop::Raised;
use super::thread::Exit;
use super::{Cause, Context, Record, Stop, Thread};
use crate::arch;
use seaglass_ir::Trap;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::compiler_fence;

/// The room for that copy, which keeps the stack aligned.
const LINK_SIZE: usize = size_of::<Exit>().next_multiple_of(16);
/// The guest stack that the stubs use, unchecked, between `enter` and a guest function.
const ENTRY_ROOM: usize = 64;
/// The host stack that must be left to call guest code from within a host function.
const HOST_ROOM: usize = 128 * 1024;
/// How much of a host stack of unknown size, such as a coroutine's, nested calls may take.
const UNKNOWN_HOST_ROOM: usize = 256 * 1024;

type Outcome = Result<(), Box<Stop>>;

#[derive(Clone, Copy)]
struct Target {
    record: *const Record,
    context: *const Context,
}

impl Thread {
    /// Calls a function with the arguments in [`Self::values`], and leaves its results there.
    /// A panic of a host function that it calls goes on from here.
    ///
    /// # Safety
    /// The record and its context are valid and belong to this thread, the programs that it can reach have
    /// been added, and the arguments fit its signature. If the thread is running, the caller is within one
    /// of its host or runtime functions.
    #[inline]
    pub unsafe fn call(&self, record: *const Record) -> Outcome {
        // SAFETY: passed on to the caller.
        unsafe { self.call_under(Target { record, context: (*record).context().unwrap_or(&self.home) }) }
    }

    /// The same for the function of a [`crate::Program::slot`].
    ///
    /// # Safety
    /// As for [`Self::call`].
    #[inline]
    pub unsafe fn call_slot(&self, slot: *const u8, context: *const Context) -> Outcome {
        // SAFETY: passed on to the caller.
        unsafe { self.call_under(Target { record: slot.cast(), context }) }
    }

    #[inline]
    unsafe fn call_under(&self, target: Target) -> Outcome {
        // A closure around the whole call would be too large for `with` to be inlined.
        // SAFETY: the variable has no destructor, and this thread of the system outlasts the call.
        let local = unsafe { &*LOCAL.with(std::ptr::from_ref) };
        let (size, end) = local.first_stack.get();
        let is_outermost = local.current.get().is_null();
        if is_outermost {
            local.outermost_host_sp.set(host_sp());
        }
        // SAFETY: the first stack is free when nothing runs. The caller answers for the rest.
        unsafe {
            if is_outermost && !self.is_running() && size == self.max_stack {
                self.start(local, target, end)
            } else {
                Stacks::with(|stacks| self.call_slowly(local, stacks, target))
            }
        }
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.running_on.load(Relaxed) != 0
    }

    /// The first call on a thread of the system, and every call from within a host function.
    #[inline(never)]
    unsafe fn call_slowly(&self, local: &Local, stacks: &Stacks, target: Target) -> Outcome {
        stacks.prepare().map_err(|_| self.refuse(Trap::OutOfMemory))?;
        let is_nested = !local.current.get().is_null();
        if is_nested && !has_host_room(local, stacks) {
            return Err(self.refuse(Trap::StackOverflow));
        }
        if self.is_running() {
            // SAFETY: passed on to the caller.
            return unsafe { self.reenter(local, target) };
        }
        let stack = stacks.take(self.max_stack).map_err(|_| self.refuse(Trap::OutOfMemory))?;
        let end = stack.end();
        let mut stack = Some(stack);
        if let Some(first) = stack.take_if(|_| !is_nested) {
            stacks.set_first(first);
        }
        // SAFETY: nothing else uses the stack.
        let outcome = unsafe { self.start(local, target, end) };
        if let Some(stack) = stack {
            stacks.give_back(stack);
        }
        outcome
    }

    /// Runs this thread's outermost activation on the stack that ends at `end`.
    #[inline]
    unsafe fn start(&self, local: &Local, target: Target, end: usize) -> Outcome {
        self.stack_end.set(end);
        // SAFETY: a stack starts as zeros, and nothing writes to its last bytes.
        unsafe { self.activate(local, target, end - LINK_SIZE, Outer::default()) }
    }

    /// Goes on below the frames that called the host.
    unsafe fn reenter(&self, local: &Local, target: Target) -> Outcome {
        let outer = Outer {
            exit: self.exit.get(),
            host_sp: self.host_sp.get(),
            running_on: self.running_on.load(Relaxed),
        };
        let sp = (outer.exit.sp - LINK_SIZE) & !15;
        if sp < self.stack_end.get() - self.max_stack + ENTRY_ROOM {
            return Err(self.refuse(Trap::StackOverflow));
        }
        // SAFETY: the stack below the exit is free, and has room.
        unsafe {
            (sp as *mut Exit).write(outer.exit);
            self.activate(local, target, sp, outer)
        }
    }

    #[inline(always)]
    unsafe fn activate(&self, local: &Local, target: Target, sp: usize, outer: Outer) -> Outcome {
        // In this order, an interrupter that sets the flag too late finds a thread to signal, however long
        // this one is put aside in between.
        self.running_on.store(local.id.get(), Relaxed);
        compiler_fence(SeqCst);
        if self.is_interrupted() {
            self.restore(outer);
            return Err(self.refuse(Trap::Interrupted));
        }
        let outer_thread = local.current.replace(self);
        // SAFETY: the callers answer for the record and the stack.
        let returned = unsafe { arch::enter(self, target.record, target.context, sp) };
        local.current.set(outer_thread);
        if returned {
            self.restore(outer);
            Ok(())
        } else {
            Err(self.abandoned(outer))
        }
    }

    #[inline(always)]
    fn restore(&self, outer: Outer) {
        self.running_on.store(outer.running_on, Relaxed);
        if outer.running_on != 0 {
            self.exit.set(outer.exit);
            self.host_sp.set(outer.host_sp);
        }
    }

    /// Finds out why the innermost activation was abandoned, while its frames are still there.
    #[cold]
    fn abandoned(&self, outer: Outer) -> Box<Stop> {
        let fault = self.fault.take();
        let backtrace = fault.map_or_else(|| self.backtrace(), |(_, stopped)| self.backtrace_from(stopped));
        self.restore(outer);
        self.pending.raised.set(false);
        let thrown = self.pending.thrown.replace(false);
        let interrupted = self.consume_interruption();
        let cause = match (fault, self.raised.take()) {
            (Some((trap, _)), _) => Cause::Trap(trap),
            (_, Some(Raised::Panic(payload))) => std::panic::resume_unwind(payload),
            (_, Some(Raised::Cause(cause))) => cause,
            _ if thrown && !interrupted => Cause::Exception(self.exception.get()),
            _ => Cause::Trap(Trap::Interrupted),
        };
        Box::new(Stop { cause, backtrace })
    }

    /// Ends a call before it starts.
    #[cold]
    fn refuse(&self, trap: Trap) -> Box<Stop> {
        self.consume_interruption();
        Box::new(Stop { cause: Cause::Trap(trap), backtrace: self.backtrace() })
    }

    /// An interruption stops every activation, and is over when none is left.
    fn consume_interruption(&self) -> bool {
        if self.is_running() { self.is_interrupted() } else { self.pending.interrupted.swap(false, Relaxed) }
    }
}

/// What an activation puts back when it ends. All zeros for an outermost one.
#[derive(Clone, Copy, Default)]
struct Outer {
    exit: Exit,
    host_sp: usize,
    running_on: i32,
}

fn has_host_room(local: &Local, stacks: &Stacks) -> bool {
    let here = host_sp();
    let known = stacks.host();
    if known.contains(&here) {
        // A small stack still allows some nesting.
        here - known.start >= HOST_ROOM.min(known.len() / 2)
    } else {
        local.outermost_host_sp.get().abs_diff(here) <= UNKNOWN_HOST_ROOM
    }
}

/// An address in the caller's frame.
#[inline(always)]
fn host_sp() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr() as usize
}
