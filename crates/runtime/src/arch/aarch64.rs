//! AArch64. The context is in `x28`, the base in `x27` and the record in `x9`; `x16` and `x17` are scratch.

use super::{Stopped, stubs};
use seaglass_codegen::abi::{context, record};
use std::arch::asm;
use std::ops::Range;
use std::sync::LazyLock;

stubs!(
    r"
.macro move_arguments single, pair, thread
    add x17, \thread, {vectors}
    \pair q0, q1, [x17]
    \pair q2, q3, [x17, 32]
    \pair q4, q5, [x17, 64]
    \pair q6, q7, [x17, 96]
    \pair x0, x1, [x17, {integers} - {vectors}]
    \pair x2, x3, [x17, {integers} - {vectors} + 16]
    \pair x4, x5, [x17, {integers} - {vectors} + 32]
    \single x6, [x17, {integers} - {vectors} + 48]
.endm

.macro move_callee_saved pair
    \pair x29, x30, [sp]
    \pair x19, x20, [sp, 16]
    \pair x21, x22, [sp, 32]
    \pair x23, x24, [sp, 48]
    \pair x25, x26, [sp, 64]
    \pair x27, x28, [sp, 80]
    \pair d8, d9, [sp, 96]
    \pair d10, d11, [sp, 112]
    \pair d12, d13, [sp, 128]
    \pair d14, d15, [sp, 144]
.endm

.macro move_caller_saved single, pair
    \pair x1, x2, [sp]
    \pair x3, x4, [sp, 16]
    \pair x5, x6, [sp, 32]
    \pair x7, x8, [sp, 48]
    \pair x10, x11, [sp, 64]
    \pair x12, x13, [sp, 80]
    \pair x14, x15, [sp, 96]
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    \single q\n, [sp, 112 + 16 * \n]
    .endr
.endm

.macro load_sp thread, offset
    ldr x17, [\thread, \offset]
    mov sp, x17
.endm

.macro to_host_stack
    ldr x27, [x28, {context_thread}]
    mov x17, sp
    str x17, [x27, {exit}]
    str x30, [x27, {exit} + 8]
    str x28, [x27, {exit} + 16]
    load_sp x27, {host_sp}
.endm

.macro check_pending
    add x17, x27, {vectors}
    ldr w17, [x17, {pending} - {vectors}]
    cbnz w17, .Lseaglass_unwind
.endm

.macro to_guest_stack
    ldr x30, [x27, {exit} + 8]
    load_sp x27, {exit}
    ldr x27, [x28, {context_base}]
.endm

seaglass_stub seaglass_enter
    sub sp, sp, 160
    move_callee_saved stp
    mov x17, sp
    str x17, [x0, {host_sp}]
    mov x9, x1
    mov x28, x2
    ldr x27, [x28, {context_base}]
    mov sp, x3
    move_arguments ldr, ldp, x0
    ldr x16, [x9, {record_code}]
    blr x16
seaglass_label seaglass_enter_return
    ldr x27, [x28, {context_thread}]
    move_arguments str, stp, x27
    load_sp x27, {host_sp}
    mov w0, 1
.Lseaglass_leave:
    move_callee_saved ldp
    add sp, sp, 160
    ret

.Lseaglass_unwind:
    mov x0, x27
    bl {find_landing}
    tbz w0, 0, .Lseaglass_no_landing
    ldr x0, [x27, {exception}]
    ldr x16, [x27, {landing}]
    ldr x28, [x27, {landing} + 16]
    load_sp x27, {landing}+8
    ldr x27, [x28, {context_base}]
    br x16
.Lseaglass_no_landing:
    load_sp x27, {host_sp}
seaglass_label seaglass_abandon
    mov w0, 0
    b .Lseaglass_leave

seaglass_stub seaglass_host
    to_host_stack
    move_arguments str, stp, x27
    mov x0, x27
    mov x1, x9
    ldr x16, [x9, {record_context}]
    blr x16
    check_pending
    move_arguments ldr, ldp, x27
    to_guest_stack
    ret

seaglass_stub seaglass_direct_host
    to_host_stack
    mov x4, x27
    mov x5, x9
    ldr x16, [x9, {record_context}]
    blr x16
    check_pending
    to_guest_stack
    ret

seaglass_stub seaglass_compile
    to_host_stack
    move_arguments str, stp, x27
    mov x0, x27
    mov x1, x9
    bl {compile_on_call}
    check_pending
    mov x16, x0
    move_arguments ldr, ldp, x27
    to_guest_stack
    br x16

seaglass_stub seaglass_runtime
    to_host_stack
    mov x0, x28
    blr x9
    check_pending
    to_guest_stack
    ret

seaglass_stub seaglass_preserving
    to_host_stack
    sub sp, sp, 112 + 16 * 32
    move_caller_saved str, stp
    mov x0, x28
    blr x9
    check_pending
    move_caller_saved ldr, ldp
    to_guest_stack
    ret

seaglass_stub seaglass_switch
    ldur x16, [sp, -16]
    adr x16, .Lseaglass_switch_return
    cmp x16, x30
    b.eq .Lseaglass_switch_again
    stp x28, x30, [sp, -16]!
    ldr x28, [x9, {record_context}]
    ldr x27, [x28, {context_base}]
    ldr x16, [x9, {record_code}]
    blr x16
.Lseaglass_switch_return:
seaglass_label seaglass_switch_return
    ldp x28, x30, [sp], 16
    ldr x27, [x28, {context_base}]
    ret
.Lseaglass_switch_again:
    ldr x28, [x9, {record_context}]
    ldr x27, [x28, {context_base}]
    ldr x16, [x9, {record_code}]
    br x16
"
);

/// The return address and the caller's stack pointer, given the registers at a function's first instruction.
///
/// # Safety
/// None is needed on this processor.
pub(crate) unsafe fn caller_at_entry(sp: usize, link: usize) -> (usize, usize) {
    (link, sp)
}

pub(crate) fn stopped_at(signal: &libc::ucontext_t) -> Stopped {
    let registers = &signal.uc_mcontext;
    Stopped { pc: registers.pc as usize, sp: registers.sp as usize, link: registers.regs[30] as usize }
}

pub(crate) fn resume_at(signal: &mut libc::ucontext_t, pc: usize, sp: usize) {
    signal.uc_mcontext.pc = pc as u64;
    signal.uc_mcontext.sp = sp as u64;
}

/// Resumes as if the frame at `sp` had called a function of the runtime, with the return address `link`.
pub(crate) fn call_runtime_from(signal: &mut libc::ucontext_t, function: usize, link: usize, sp: usize) {
    signal.uc_mcontext.regs[9] = function as u64;
    signal.uc_mcontext.regs[30] = link as u64;
    resume_at(signal, super::runtime_stub(), sp);
}

/// The bits IDC and DIC of the cache type register.
const NEEDS_NO_CLEANING: usize = 1 << 28;
const NEEDS_NO_INVALIDATION: usize = 1 << 29;

/// Lets every thread run code that was just written: cleans the data cache, invalidates the instruction
/// cache, and has the other cores drop what they fetched ahead.
pub(crate) fn publish_code(addresses: Range<usize>) {
    let cache_type: usize;
    // SAFETY: Linux lets programs read this register.
    unsafe { asm!("mrs {}, ctr_el0", out(reg) cache_type, options(nomem, nostack)) };
    let lines = |log_words: usize| {
        let line = 4 << (log_words & 15);
        (addresses.start / line * line..addresses.end).step_by(line)
    };
    // SAFETY: cache maintenance changes no contents.
    unsafe {
        if cache_type & NEEDS_NO_CLEANING == 0 {
            lines(cache_type >> 16).for_each(|line| asm!("dc cvau, {}", in(reg) line, options(nostack)));
        }
        asm!("dsb ish", options(nostack));
        if cache_type & NEEDS_NO_INVALIDATION == 0 {
            lines(cache_type).for_each(|line| asm!("ic ivau, {}", in(reg) line, options(nostack)));
        }
        asm!("dsb ish", "isb", options(nostack));
    }
    // SAFETY: the barrier changes no memory.
    let barrier = |command: libc::c_int| unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 };
    static REGISTERED: LazyLock<bool> = LazyLock::new(|| {
        let command = libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE;
        // SAFETY: as above.
        unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 }
    });
    if *REGISTERED {
        barrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE);
    }
}

pub(crate) const THUNK_SIZE: usize = 48;
/// Where direct calls enter a thunk. Calls through a record enter at its start.
pub(crate) const THUNK_ENTRY: usize = 32;
/// Where a thunk compares contexts, for a function that has no checked entry of its own yet.
pub(crate) const THUNK_CHECK: usize = 12;

const RECORD: u32 = 9;
const SCRATCH: u32 = 16;
const CONTEXT: u32 = 28;
const JUMP_TO_SCRATCH: u32 = 0xd61f_0000 | SCRATCH << 5;

fn load_scratch(base: u32, offset: u32) -> u32 {
    0xf940_0000 | (offset / 8) << 10 | base << 5 | SCRATCH
}

/// The thunk at `address` of a function whose two slots are at `direct` and `checked`.
pub(crate) fn thunk(address: usize, direct: usize, checked: usize) -> [u8; THUNK_SIZE] {
    let page_of = |register: u32, target: usize, offset: usize| {
        let pages = (target >> 12).wrapping_sub((address + offset) >> 12) as u32;
        0x9000_0000 | (pages & 3) << 29 | (pages >> 2 & 0x7_ffff) << 5 | register
    };
    let instructions = [
        page_of(SCRATCH, checked, 0),
        load_scratch(SCRATCH, checked as u32 & 0xfff),
        JUMP_TO_SCRATCH,
        load_scratch(RECORD, record::CONTEXT),
        0xeb00_001f | CONTEXT << 16 | SCRATCH << 5, // cmp x16, x28
        0x5400_0000 | 3 << 5,                       // b.eq entry
        load_scratch(CONTEXT, context::SWITCH_STUB),
        JUMP_TO_SCRATCH,
        page_of(RECORD, direct, THUNK_ENTRY),
        0x9100_0000 | (direct as u32 & 0xfff) << 10 | RECORD << 5 | RECORD, // add x9, x9, #low bits
        load_scratch(RECORD, 0),
        JUMP_TO_SCRATCH,
    ];
    std::array::from_fn(|index| instructions[index / 4].to_le_bytes()[index % 4])
}

/// Goes just before a checked entry, and aims the record that was called straight at that entry.
#[rustfmt::skip]
pub(crate) const RECORD_UPDATE: &[u8] = &[
    0x50, 0x00, 0x00, 0x10, // adr x16, end
    0x30, 0x01, 0x00, 0xf9, // str x16, [x9]
];
const _: () = assert!(record::CODE == 0);

/// The processor's number in an ELF header.
pub(crate) const ELF_MACHINE: u32 = 183;
