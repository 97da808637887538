//! The stack walker: backtraces, the collector's roots, and the search for an exception's handler.
//!
//! Frames have no frame pointers. A return address names a function, whose frame size leads to the next
//! return address. Two addresses are special: the switch stub's marks a change of context, and the entry
//! stub's the end of an activation.

use super::thread::Exit;
use super::{Backtrace, Frame, Thread};
use crate::arch::{self, Stopped};
use seaglass_codegen::abi::TAGGED_SLOT;
use std::cell::Cell;
use std::ops::ControlFlow;

/// A frame that is making a call.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    /// The return address.
    pc: usize,
    sp: usize,
    context: usize,
}

impl Cursor {
    /// The frame that called a stub.
    ///
    /// # Safety
    /// The stack is as it was at `exit`.
    unsafe fn at(exit: Exit) -> Self {
        // SAFETY: passed on to the caller.
        let (pc, sp) = unsafe { arch::caller_at_entry(exit.sp, exit.link) };
        Self { pc, sp, context: exit.context }
    }

    /// # Safety
    /// The frame is `frame_size` bytes long.
    unsafe fn step_over(&mut self, frame_size: usize) {
        self.sp += frame_size;
        // SAFETY: the last word of a frame is its return address.
        self.pc = unsafe { *((self.sp - 8) as *const usize) };
    }
}

/// What is known about a return address. The lists belong to a program that the thread keeps alive.
#[derive(Clone, Copy)]
struct Site {
    pc: usize,
    frame_size: usize,
    handler: Option<std::num::NonZeroUsize>,
    references: [*const [u32]; 2],
}

/// Recent sites by their address, so that throws and collections seldom search.
pub(super) struct SiteCache(Box<[Cell<Site>; 1 << Self::BITS]>);

impl SiteCache {
    const BITS: u32 = 8;

    fn new() -> Self {
        const EMPTY: Site = Site { pc: 0, frame_size: 0, handler: None, references: [&[], &[]] };
        Self(Box::new([const { Cell::new(EMPTY) }; _]))
    }

    /// An address has two places, so that a stack with a pair that collides is not searched on every walk.
    #[inline]
    fn get(&self, pc: usize, find: impl FnOnce() -> Site) -> Site {
        let index = ((pc as u32).wrapping_mul(0x9e37_79b1) >> (32 - Self::BITS)) as usize;
        let (first, second) = (&self.0[index], &self.0[index ^ 1]);
        if first.get().pc != pc {
            if second.get().pc == pc {
                return second.get();
            }
            second.set(first.replace(find()));
        }
        first.get()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    InnermostActivation,
    AllActivations,
}

impl Thread {
    /// The frame that called the host or runtime function that is running.
    fn innermost(&self) -> Option<Cursor> {
        // SAFETY: host code runs during a call only beneath an exit.
        self.is_running().then(|| unsafe { Cursor::at(self.exit.get()) })
    }

    #[inline]
    fn walk<T>(
        &self,
        mut cursor: Cursor,
        extent: Extent,
        mut visit: impl FnMut(Cursor, &Site) -> ControlFlow<T>,
    ) -> Option<T> {
        let sites = self.sites.get_or_init(SiteCache::new);
        loop {
            // SAFETY: the cursor is at a live frame, which its return address describes.
            unsafe {
                if cursor.pc == arch::enter_return() {
                    let outer = *(cursor.sp as *const Exit);
                    if extent == Extent::InnermostActivation || outer.sp == 0 {
                        return None;
                    }
                    cursor = Cursor::at(outer);
                } else if cursor.pc == arch::switch_return() {
                    cursor.context = *(cursor.sp as *const usize);
                    cursor.step_over(arch::SWITCH_FRAME_SIZE);
                } else {
                    let site = sites.get(cursor.pc, || self.find_site(cursor.pc));
                    if let ControlFlow::Break(found) = visit(cursor, &site) {
                        return Some(found);
                    }
                    cursor.step_over(site.frame_size);
                }
            }
        }
    }

    #[inline(never)]
    fn find_site(&self, pc: usize) -> Site {
        // A call may be a function's last instruction, so look for the byte before its return address.
        let site = self.with_program(pc - 1, |program| {
            let function = program.function_at(pc - 1)?;
            let (handler, references) = function.metadata.call_site(function.offset_of(pc));
            Some(Site {
                pc,
                frame_size: function.metadata.frame_size() as usize,
                handler: handler.and_then(|handler| (function.start + handler as usize).try_into().ok()),
                references: [references, function.metadata.permanent_references()],
            })
        });
        site.flatten().expect("a return address on the guest's stack is in a program that was added")
    }

    /// Within a host or runtime function, visits each stack slot that holds a heap reference, in all
    /// activations, once. The references may be null or small integers.
    pub fn visit_references(&self, mut visit: impl FnMut(*mut u32)) {
        let Some(cursor) = self.innermost() else { return };
        self.walk::<()>(cursor, Extent::AllActivations, |frame, site| {
            // SAFETY: the thread keeps the program that holds the lists.
            for &entry in site.references.iter().flat_map(|&list| unsafe { &*list }) {
                let slot = (frame.sp + (entry & !TAGGED_SLOT) as usize) as *mut u32;
                // SAFETY: a tagged value's slot has a second word.
                if entry & TAGGED_SLOT == 0 || unsafe { *slot.add(1) } == 0 {
                    visit(slot);
                }
            }
            ControlFlow::Continue(())
        });
    }

    /// The guest frames beneath the host or runtime function that is running, if any.
    pub fn backtrace(&self) -> Backtrace {
        let mut backtrace = Backtrace::default();
        if let Some(cursor) = self.innermost().filter(|_| !self.omits_backtraces.get()) {
            self.add_callers(cursor, &mut backtrace);
        }
        backtrace
    }

    /// Within a host or runtime function, adds an address in the call that each guest frame is making, from
    /// the innermost on, until there are `limit`. [`crate::Program::places_at`] says what they stand for.
    pub fn return_addresses(&self, addresses: &mut Vec<usize>, limit: usize) {
        let Some(cursor) = self.innermost() else { return };
        self.walk(cursor, Extent::AllActivations, |frame, _| {
            if addresses.len() >= limit {
                return ControlFlow::Break(());
            }
            addresses.push(frame.pc - 1);
            ControlFlow::Continue(())
        });
    }

    /// The frames of guest code that a signal stopped, perhaps within a prologue or an epilogue.
    pub(super) fn backtrace_from(&self, stopped: Stopped) -> Backtrace {
        let mut backtrace = Backtrace::default();
        if self.add_frames(stopped.pc, &mut backtrace).is_continue() {
            let (pc, sp) = self.caller_of(stopped);
            self.add_callers(Cursor { pc, sp, context: 0 }, &mut backtrace);
        }
        backtrace
    }

    /// The return address of guest code that a signal stopped, and its caller's stack pointer.
    pub(super) fn caller_of(&self, stopped: Stopped) -> (usize, usize) {
        let depth = self.with_program(stopped.pc, |program| {
            let function = program.function_at(stopped.pc)?;
            function.metadata.depth_at(function.offset_of(stopped.pc))
        });
        let mut cursor = Cursor { pc: stopped.link, sp: stopped.sp, context: 0 };
        // SAFETY: the stack is as the signal left it. Where no depth is recorded, as in the switch stub or
        // a checked entry, nothing has been pushed.
        unsafe {
            match depth.flatten() {
                Some(depth) if depth.returns_by_link => cursor.sp += depth.bytes as usize,
                Some(depth) => cursor.step_over(depth.bytes as usize),
                None => (cursor.pc, cursor.sp) = arch::caller_at_entry(stopped.sp, stopped.link),
            }
        }
        (cursor.pc, cursor.sp)
    }

    fn add_callers(&self, cursor: Cursor, backtrace: &mut Backtrace) {
        self.walk(cursor, Extent::AllActivations, |frame, _| self.add_frames(frame.pc - 1, backtrace));
    }

    /// Adds the frame of the instruction at `pc`, after those of the calls that were inlined there.
    fn add_frames(&self, pc: usize, backtrace: &mut Backtrace) -> ControlFlow<()> {
        self.with_program(pc, |program| {
            let frames = program.places_at(pc).into_iter().map(|(function, offset)| Frame {
                program: program.clone(),
                function,
                offset,
            });
            backtrace.frames.extend(frames);
        });
        backtrace.truncated = backtrace.frames.len() > Backtrace::LIMIT;
        backtrace.frames.truncate(Backtrace::LIMIT);
        if backtrace.truncated { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Called by a stub that found something pending. If that is an exception with a handler in this
/// activation, says where to resume; otherwise the stub abandons the activation.
pub(crate) extern "C" fn find_landing(thread: &Thread) -> bool {
    let is_only_thrown = !thread.pending.raised.get() && !thread.is_interrupted();
    let landing =
        thread.innermost().filter(|_| is_only_thrown && thread.pending.thrown.get()).and_then(|cursor| {
            thread.walk(cursor, Extent::InnermostActivation, |frame, site| match site.handler {
                Some(handler) => ControlFlow::Break(Cursor { pc: handler.get(), ..frame }),
                None => ControlFlow::Continue(()),
            })
        });
    if let Some(landing) = landing {
        thread.landing.set(landing);
        thread.pending.thrown.set(false);
    }
    landing.is_some()
}
