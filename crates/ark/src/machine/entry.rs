//! The ways into the machine: from its embedder, and from generated code.
//!
//! All of the machine's work happens within one call of its thread, even before any guest code runs. So there is
//! always a guest stack, a deadline applies, and the runtime can say whether the host's stack has room.

use super::{Failure, Machine, Result, Thrown};
use crate::layout::Tagged;
use crate::space::HeapExhausted;
use seaglass_heap::Descriptor;
use seaglass_ir::Trap;
use seaglass_runtime::{Cause, Context, Record, Stop, Thread};
use std::panic::{self, AssertUnwindSafe};

/// What stubs, leaf functions and the frame that finds the limit may take below it.
pub(super) const STACK_MARGIN: usize = 128 << 10;
/// How much of the host's stack may be used between two questions to the runtime, which keeps more in reserve.
const HOST_STEP: usize = 24 << 10;

type Work<'a> = &'a mut dyn FnMut(&mut Machine);

#[inline(always)]
fn host_stack_pointer() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr() as usize
}

unsafe extern "C" fn run_work(work: u64, _: u64, _: u64, _: u64, thread: &Thread, _: *const Record) -> u64 {
    thread.protect(|| {
        // SAFETY: `enter_host` passes its work, and has lent its machine to the thread.
        let (work, machine) = unsafe { (&mut *(work as *mut Work), Machine::running_on(thread)) };
        machine.context.stack_limit.set(thread.stack_bottom() + STACK_MARGIN);
        work(machine);
        Ok(0)
    })
}

unsafe extern "C" fn do_nothing(_: u64, _: u64, _: u64, _: u64, _: &Thread, _: *const Record) -> u64 {
    0
}

pub(super) unsafe extern "C" fn allocate(context: *const Context, size: u32) -> u64 {
    // SAFETY: generated code passes its context.
    unsafe {
        Machine::enter_plain(context, |vm| {
            vm.with_roots(|heap, roots| Ok(heap.allocate_young(size, roots)?.0.into()))
        })
    }
}

pub(super) unsafe extern "C" fn allocate_array(context: *const Context, descriptor: u32, length: u32) -> u64 {
    let descriptor = Descriptor(descriptor);
    // SAFETY: as above.
    unsafe {
        Machine::enter_plain(context, |vm| {
            vm.with_roots(|heap, roots| Ok(heap.allocate_array(descriptor, length, roots)?.0.into()))
        })
    }
}

/// An allocation that cannot fail unwinds to here if the heap is full.
pub(super) fn surviving_exhaustion<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        match payload.is::<HeapExhausted>() {
            true => Err(Failure::Trap(Trap::OutOfMemory)),
            false => panic::resume_unwind(payload),
        }
    })
}

impl Machine {
    /// # Safety
    /// The thread is a machine's, which waits in a call of it and is not otherwise borrowed.
    #[inline]
    pub(crate) unsafe fn running_on<'a>(thread: &Thread) -> &'a mut Machine {
        // SAFETY: `lend` set the owner, from a borrow that lasts as long as the call.
        unsafe { &mut *thread.owner().cast() }
    }

    /// Makes a call of the thread, in which host functions may borrow the machine again.
    #[inline]
    pub(super) fn lend(
        &mut self,
        call: impl FnOnce(&Thread, &Context) -> Result<(), Box<Stop>>,
    ) -> Result<()> {
        let (thread, context): (*const Thread, *const Context) = (&*self.thread, &self.context.header);
        // SAFETY: both are in boxes of their own, which last as long as the machine.
        let (thread, context) = unsafe { (&*thread, &*context) };
        let outer = thread.owner();
        thread.set_owner(std::ptr::from_mut(self).cast());
        let outcome = call(thread, context);
        thread.set_owner(outer);
        outcome.map_err(|stop| self.stopped(*stop))
    }

    #[cold]
    fn stopped(&self, stop: Stop) -> Thrown {
        match stop.cause {
            Cause::Exception(_) | Cause::Host(_) => Thrown(()),
            Cause::Trap(Trap::StackOverflow) => self.stack_overflow(),
            Cause::Trap(Trap::NullReference | Trap::ArrayOutOfBounds) => {
                self.malformed("a lexical variable does not exist, or a hole is used as a value")
            }
            Cause::Trap(trap) => self.fail(Failure::Trap(trap)),
            Cause::Compile(error) => self.fail(Failure::Invalid(error.to_string())),
        }
    }

    /// Does the embedder's work in a scope, so `T` holds no handle.
    pub fn enter_host<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T, Failure> {
        let (mut work, mut result) = (Some(work), None);
        let mut once: Work = &mut |vm| {
            let height = vm.handles.height();
            result = work.take().map(|work| {
                let result = work(vm).map_err(|thrown| vm.failure(thrown));
                let flushed = vm.flush_output().map_err(|thrown| vm.failure(thrown));
                result.and_then(|value| flushed.map(|()| value))
            });
            vm.handles.truncate(height);
        };
        let (height, floor) = (self.handles.height(), self.host_floor.replace(usize::MAX));
        let outcome = surviving_exhaustion(|| {
            let vm = &mut *self;
            let outcome = vm.lend(|thread, _| {
                thread.values().put_integer(&raw mut once as u64);
                // SAFETY: the record is a host's, and takes this argument.
                unsafe { thread.call(&Record::direct_host(run_work)) }
            });
            outcome.map_err(|thrown| vm.fatal.take().unwrap_or_else(|| vm.failure_at_the_edge(thrown)))
        });
        self.handles.truncate(height);
        self.host_floor.set(floor);
        outcome.and_then(|()| result.expect("the call ran the work"))
    }

    /// The only exception that can end the outermost call is that of a stack with no room at all.
    fn failure_at_the_edge(&self, thrown: Thrown) -> Failure {
        drop(self.catch(thrown));
        Failure::Trap(Trap::StackOverflow)
    }

    /// Runs a slow path of generated code in a scope, and gives the bits of its result. Its end is a safe point.
    ///
    /// # Safety
    /// `context` is that of the code that calls.
    #[inline(always)]
    pub unsafe fn enter(context: *const Context, work: impl FnOnce(&mut Machine) -> Result<Tagged>) -> u64 {
        // SAFETY: passed on to the caller.
        unsafe { Self::enter_plain(context, |vm| work(vm).and_then(|result| vm.past_safe_point(result))) }
    }

    #[inline(always)]
    pub(super) fn past_safe_point(&mut self, result: Tagged) -> Result<u64> {
        if !self.space.is_collection_due() {
            return Ok(result.0);
        }
        let result = self.handle(result);
        self.safe_point().map(|()| self.raw(result).0)
    }

    /// The same for a result that is a plain integer, and with no safe point of its own.
    ///
    /// # Safety
    /// As for [`Self::enter`].
    #[inline(always)]
    pub unsafe fn enter_plain(
        context: *const Context,
        work: impl FnOnce(&mut Machine) -> Result<u64>,
    ) -> u64 {
        // SAFETY: generated code runs only within `lend`.
        unsafe { Self::enter_from((*context).thread(), work) }
    }

    #[inline(always)]
    pub(super) unsafe fn enter_from(thread: &Thread, work: impl FnOnce(&mut Machine) -> Result<u64>) -> u64 {
        thread.protect(|| {
            // SAFETY: passed on to the caller.
            let vm = unsafe { Machine::running_on(thread) };
            let height = vm.handles.height();
            let result = work(vm);
            vm.handles.truncate(height);
            Ok(result.unwrap_or_else(|thrown| vm.raise(thrown)))
        })
    }

    #[cold]
    #[inline(never)]
    fn raise(&self, _: Thrown) -> u64 {
        self.thread.raise(match *self.fatal.borrow() {
            Some(_) => Cause::Host(Box::new(())),
            None => Cause::Exception(self.context.exception.get().0),
        });
        0
    }

    #[cold]
    pub fn stack_overflow(&self) -> Thrown {
        self.range_error("Maximum call stack size exceeded")
    }

    /// What a function calls that finds the stack pointer below the limit.
    pub fn stack_check(&self) -> Result<()> {
        Err(self.stack_overflow())
    }

    /// Throws a `RangeError` if the host's stack is nearly full. Whatever recurses without guest code asks.
    #[inline]
    pub fn check_stack(&self) -> Result<()> {
        if host_stack_pointer() >= self.host_floor.get() { Ok(()) } else { self.lower_host_floor() }
    }

    /// Goes on with a call that has begun, which must not be refused. So if the host's stack is nearly full, the
    /// calls that it makes are.
    pub(crate) fn going_on<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        let limit = self.context.stack_limit.get();
        if host_stack_pointer().saturating_sub(HOST_STEP) < self.host_floor.get()
            && !self.has_room_for_a_step()
        {
            self.context.stack_limit.set(usize::MAX);
        }
        let result = work(self);
        self.context.stack_limit.set(limit);
        result
    }

    #[inline(never)]
    fn has_room_for_a_step(&self) -> bool {
        let step = std::mem::MaybeUninit::<[u8; HOST_STEP]>::uninit();
        // SAFETY: the record is a host's, whose function looks at nothing.
        let has_room = unsafe { self.thread.call(&Record::direct_host(do_nothing)) }.is_ok();
        std::hint::black_box(&step);
        has_room
    }

    /// The runtime refuses a call if the host's stack has too little room.
    #[cold]
    fn lower_host_floor(&self) -> Result<()> {
        // SAFETY: the record is a host's, whose function looks at nothing.
        let outcome = unsafe { self.thread.call(&Record::direct_host(do_nothing)) };
        outcome.map_err(|stop| self.stopped(*stop))?;
        self.host_floor.set(host_stack_pointer().saturating_sub(HOST_STEP));
        Ok(())
    }
}
