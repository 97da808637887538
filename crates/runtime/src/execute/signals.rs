//! Signals that stop guest code.
//!
//! The handler only notes where the guest was, and resumes at the exit of the entry stub, or in the front
//! end's handler of traps; the stack is walked afterwards, in ordinary code. It takes no lock and allocates nothing. A fault is ours only at a
//! recorded trap site or in the guard of the guest's stack. Any other goes to the handler from before.

use super::stack::{GUARD, LOCAL};
use super::{Cause, Context, Thread};
use crate::arch::{self, Stopped};
use libc::{c_int, c_void, siginfo_t};
use seaglass_ir::Trap;
use std::sync::{Once, OnceLock};
use std::{mem, ptr};

/// The signal that interrupts. By default it is ignored, and debuggers pass it on quietly.
pub(super) const INTERRUPT: c_int = libc::SIGURG;
const SIGNALS: [c_int; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, INTERRUPT];

static PREVIOUS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

pub(super) fn install() {
    static INSTALL: Once = Once::new();
    // SAFETY: zeros are a valid `sigaction`, and the handler has the signature that its flags promise.
    INSTALL.call_once(|| unsafe {
        PREVIOUS.get_or_init(|| {
            SIGNALS.map(|signal| {
                let mut previous = mem::zeroed();
                libc::sigaction(signal, ptr::null(), &mut previous);
                previous
            })
        });
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handle as *const () as usize;
        // Without `SA_RESTART`, so that an interruption ends a blocking system call.
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaddset(&mut action.sa_mask, INTERRUPT);
        for signal in SIGNALS {
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    });
}

unsafe extern "C" fn handle(signal: c_int, info: *mut siginfo_t, registers: *mut c_void) {
    // SAFETY: the kernel's pointers are valid, and the current thread is borrowed by the call that runs it.
    unsafe {
        if let Some(thread) = LOCAL.with(|local| local.current.get()).as_ref() {
            let registers = &mut *registers.cast::<libc::ucontext_t>();
            let stopped = arch::stopped_at(registers);
            if let Some(trap) = thread.trap_for(signal, &*info, stopped) {
                thread.fault.set(Some((trap, stopped)));
                let is_final = matches!(trap, Trap::Unreachable | Trap::StackOverflow | Trap::Interrupted);
                if thread.trap_handler.get().is_some() && !is_final {
                    let (link, sp) = thread.caller_of(stopped);
                    return arch::call_runtime_from(
                        registers,
                        throw_for_trap as *const () as usize,
                        link,
                        sp,
                    );
                }
                return arch::resume_at(registers, arch::abandon(), thread.host_sp.get());
            }
            if signal == INTERRUPT && thread.is_interrupted() {
                // Host code is running. The stub sees the interruption when that returns.
                return;
            }
        }
        forward(signal, info, registers);
    }
}

/// Runs as if the caller of the function that trapped had called it instead.
extern "C" fn throw_for_trap(context: &Context) {
    let thread = context.thread();
    thread.protect::<()>(|| {
        let (trap, stopped) = thread.fault.take().expect("the signal handler noted the trap");
        Err(thread.trap_handler.get().map_or(Cause::Trap(trap), |handler| handler(context, trap, stopped.pc)))
    })
}

/// Whether another thread or process sent the signal, so that no instruction caused it.
fn was_sent(info: &siginfo_t) -> bool {
    info.si_code <= 0
}

impl Thread {
    fn trap_for(&self, signal: c_int, info: &siginfo_t, stopped: Stopped) -> Option<Trap> {
        let start = self.stack_end.get() - self.max_stack;
        if !(start - GUARD..self.stack_end.get()).contains(&stopped.sp) {
            return None;
        }
        // `None` outside guest code, and `Some(None)` at an instruction that is no trap site.
        let site = self
            .with_program(stopped.pc, |program| {
                let function = program.function_at(stopped.pc)?;
                Some(function.metadata.trap_at(function.offset_of(stopped.pc)))
            })
            .flatten();
        if signal == INTERRUPT {
            return (site.is_some() && self.is_interrupted()).then_some(Trap::Interrupted);
        }
        if was_sent(info) {
            return None;
        }
        // SAFETY: the kernel gives an address with each of the signals that an instruction causes.
        let address = unsafe { info.si_addr() } as usize;
        if signal == libc::SIGSEGV && (start - GUARD..start).contains(&address) {
            return (site.is_some() || stopped.pc == arch::switch_stub()).then_some(Trap::StackOverflow);
        }
        site.flatten()
    }
}

/// Does what would have happened without us.
unsafe fn forward(signal: c_int, info: *mut siginfo_t, registers: *mut c_void) {
    let index = SIGNALS.iter().position(|&other| other == signal);
    let Some((previous, index)) = PREVIOUS.get().zip(index) else { return };
    let previous = &previous[index];
    // SAFETY: the flags give the signature of the previous handler.
    unsafe {
        match previous.sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN if signal == INTERRUPT => {}
            libc::SIG_IGN if was_sent(&*info) => {}
            libc::SIG_DFL | libc::SIG_IGN => {
                // On return the instruction faults again, or the raised signal arrives, and ends the process.
                libc::signal(signal, libc::SIG_DFL);
                if was_sent(&*info) {
                    libc::raise(signal);
                }
            }
            handler if previous.sa_flags & libc::SA_SIGINFO != 0 => {
                let handler: unsafe extern "C" fn(c_int, *mut siginfo_t, *mut c_void) =
                    mem::transmute(handler);
                handler(signal, info, registers);
            }
            handler => mem::transmute::<usize, unsafe extern "C" fn(c_int)>(handler)(signal),
        }
    }
}
