//! The stubs between guest and host code, and all else that depends on the processor we run on.
//!
//! No trampoline is ever compiled. Since no argument travels on the stack, one stub loads every argument
//! register from the thread's state and stores every result register back, and another does the reverse.
//!
//! While a stub is on the host's stack it keeps the thread's address in the base register, which C preserves.

#[cfg_attr(target_arch = "x86_64", path = "x64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod host;

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
compile_error!("seaglass runs on Linux, on x86-64 and AArch64");

use crate::execute::{Context, Record, Thread};

pub(crate) use host::*;

/// The registers that say where code stopped.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct Stopped {
    pub pc: usize,
    pub sp: usize,
    /// The link register, where there is one.
    pub link: usize,
}

/// The switch stub's frame: the caller's context, then the return address.
pub(crate) const SWITCH_FRAME_SIZE: usize = 16;

#[allow(improper_ctypes, reason = "the stubs use only fields whose offsets they are given")]
unsafe extern "C" {
    /// Calls `record` under `context` on the stack that ends at `sp`. False if the call was abandoned.
    #[link_name = "seaglass_enter"]
    pub(crate) fn enter(thread: &Thread, record: *const Record, context: *const Context, sp: usize) -> bool;
}

/// Declares functions that give the addresses of labels in the stubs.
macro_rules! labels {
    ($($(#[$doc:meta])* $name:ident = $symbol:literal,)*) => {$(
        $(#[$doc])*
        #[inline]
        pub(crate) fn $name() -> usize {
            unsafe extern "C" {
                #[link_name = $symbol]
                fn label();
            }
            label as *const () as usize
        }
    )*};
}

labels! {
    /// The return address of the outermost guest frame of an activation.
    enter_return = "seaglass_enter_return",
    /// Makes [`enter`] return false. The stack pointer must be the thread's host stack pointer.
    abandon = "seaglass_abandon",
    /// The code of a host function's record.
    host_stub = "seaglass_host",
    /// The same for one whose few integers stay in their registers, which are C's too.
    direct_host_stub = "seaglass_direct_host",
    runtime_stub = "seaglass_runtime",
    preserving_stub = "seaglass_preserving",
    /// Its first instruction probes the stack, so that no other one can overflow it.
    switch_stub = "seaglass_switch",
    /// The return address of a function that was called by the switch stub.
    switch_return = "seaglass_switch_return",
    /// What the slot of a function holds until it has code. The record register points to the slot.
    compile_stub = "seaglass_compile",
}

/// Assembles stubs, which may name the offsets and functions below.
macro_rules! stubs {
    ($text:literal) => {
        std::arch::global_asm!(
            ".macro seaglass_label name",
            r".globl \name",
            r".hidden \name",
            r"\name:",
            ".endm",
            ".macro seaglass_stub name",
            ".p2align 4",
            r".type \name, %function",
            r"seaglass_label \name",
            ".endm",
            $text,
            context_thread = const seaglass_codegen::abi::context::THREAD,
            context_base = const seaglass_codegen::abi::context::BASE,
            record_code = const seaglass_codegen::abi::record::CODE,
            record_context = const seaglass_codegen::abi::record::CONTEXT,
            vectors = const crate::execute::offsets::VECTORS,
            integers = const crate::execute::offsets::INTEGERS,
            host_sp = const crate::execute::offsets::HOST_SP,
            exit = const crate::execute::offsets::EXIT,
            landing = const crate::execute::offsets::LANDING,
            exception = const crate::execute::offsets::EXCEPTION,
            pending = const crate::execute::offsets::PENDING,
            find_landing = sym crate::execute::find_landing,
            compile_on_call = sym crate::tier::compile_on_call,
        );
    };
}
use stubs;
