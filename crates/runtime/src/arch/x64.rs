//! x86-64. The context is in `r14`, the base in `rbx` and the record in `r11`.

use super::{Stopped, stubs};
use seaglass_codegen::abi::{context, record};

// The saved host stack pointer is 8 modulo 16, so that pushing `r10`, which guest code preserves and C does
// not, aligns it for a call. The frequent, light calls keep the guest's stack pointer in `rbx`: read back from
// memory, it would make each call wait for the one before.
stubs!(
    r"
.macro load_arguments thread
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps xmm\n, [\thread + {vectors} + 16 * \n]
    .endr
    mov rdi, [\thread + {integers}]
    mov rsi, [\thread + {integers} + 8]
    mov rdx, [\thread + {integers} + 16]
    mov rcx, [\thread + {integers} + 24]
    mov r8, [\thread + {integers} + 32]
    mov r9, [\thread + {integers} + 40]
    mov rax, [\thread + {integers} + 48]
.endm

.macro store_arguments thread
    mov [\thread + {integers}], rdi
    mov [\thread + {integers} + 8], rsi
    mov [\thread + {integers} + 16], rdx
    mov [\thread + {integers} + 24], rcx
    mov [\thread + {integers} + 32], r8
    mov [\thread + {integers} + 40], r9
    mov [\thread + {integers} + 48], rax
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps [\thread + {vectors} + 16 * \n], xmm\n
    .endr
.endm

.macro to_host_stack
    mov rbx, [r14 + {context_thread}]
    mov [rbx + {exit}], rsp
    mov [rbx + {exit} + 16], r14
    mov rsp, [rbx + {host_sp}]
    push r10
.endm

.macro check_pending
    cmp dword ptr [rbx + {pending}], 0
    jne .Lseaglass_unwind
.endm

.macro to_guest_stack
    pop r10
    mov rsp, [rbx + {exit}]
    mov rbx, [r14 + {context_base}]
.endm

.macro light_call_begin thread
    mov \thread, [r14 + {context_thread}]
    mov [\thread + {exit}], rsp
    mov [\thread + {exit} + 16], r14
    mov rbx, rsp
    mov rsp, [\thread + {host_sp}]
    push r10
.endm

.macro light_call_end
    mov rdi, rax
    mov rax, [r14 + {context_thread}]
    cmp dword ptr [rax + {pending}], 0
    jne .Lseaglass_light_unwind
    pop r10
    mov rsp, rbx
    mov rbx, [r14 + {context_base}]
    ret
.endm

seaglass_stub seaglass_enter
    push rbp
    push rbx
    push r12
    push r13
    push r14
    push r15
    mov [rdi + {host_sp}], rsp
    mov rax, rdi
    mov r11, rsi
    mov r14, rdx
    mov rbx, [r14 + {context_base}]
    mov rsp, rcx
    load_arguments rax
    call [r11 + {record_code}]
seaglass_label seaglass_enter_return
    mov rbx, [r14 + {context_thread}]
    store_arguments rbx
    mov rsp, [rbx + {host_sp}]
    mov eax, 1
.Lseaglass_leave:
    pop r15
    pop r14
    pop r13
    pop r12
    pop rbx
    pop rbp
    ret

.Lseaglass_light_unwind:
    mov rbx, rax
.Lseaglass_unwind:
    mov rdi, rbx
    call {find_landing}
    test al, al
    jz .Lseaglass_no_landing
    mov rdi, [rbx + {exception}]
    mov r11, [rbx + {landing}]
    mov rsp, [rbx + {landing} + 8]
    mov r14, [rbx + {landing} + 16]
    mov rbx, [r14 + {context_base}]
    jmp r11
.Lseaglass_no_landing:
    mov rsp, [rbx + {host_sp}]
seaglass_label seaglass_abandon
    xor eax, eax
    jmp .Lseaglass_leave

seaglass_stub seaglass_host
    to_host_stack
    store_arguments rbx
    mov rdi, rbx
    mov rsi, r11
    call [r11 + {record_context}]
    check_pending
    load_arguments rbx
    to_guest_stack
    ret

seaglass_stub seaglass_direct_host
    light_call_begin r8
    mov r9, r11
    call [r11 + {record_context}]
    light_call_end

seaglass_stub seaglass_compile
    to_host_stack
    store_arguments rbx
    mov rdi, rbx
    mov rsi, r11
    call {compile_on_call}
    check_pending
    mov r11, rax
    load_arguments rbx
    to_guest_stack
    jmp r11

seaglass_stub seaglass_runtime
    light_call_begin rax
    mov rdi, r14
    call r11
    light_call_end

seaglass_stub seaglass_preserving
    to_host_stack
    push rsi
    push rdx
    push rcx
    push r8
    push r9
    push rax
    sub rsp, 256
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movaps [rsp + 16 * \n], xmm\n
    .endr
    mov rdi, r14
    call r11
    check_pending
    mov rdi, rax
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movaps xmm\n, [rsp + 16 * \n]
    .endr
    add rsp, 256
    pop rax
    pop r9
    pop r8
    pop rcx
    pop rdx
    pop rsi
    to_guest_stack
    ret

seaglass_stub seaglass_switch
    mov rbx, [rsp - 16]
    lea rbx, [rip + seaglass_switch_return]
    cmp rbx, [rsp]
    je .Lseaglass_switch_again
    push r14
    mov r14, [r11 + {record_context}]
    mov rbx, [r14 + {context_base}]
    call [r11 + {record_code}]
seaglass_label seaglass_switch_return
    pop r14
    mov rbx, [r14 + {context_base}]
    ret
.Lseaglass_switch_again:
    mov r14, [r11 + {record_context}]
    mov rbx, [r14 + {context_base}]
    jmp [r11 + {record_code}]
"
);

/// The return address and the caller's stack pointer, given the registers at a function's first instruction.
///
/// # Safety
/// `sp` is such a stack pointer, and the stack is as it was then.
pub(crate) unsafe fn caller_at_entry(sp: usize, _link: usize) -> (usize, usize) {
    // SAFETY: the call pushed its return address.
    (unsafe { *(sp as *const usize) }, sp + 8)
}

pub(crate) fn stopped_at(signal: &libc::ucontext_t) -> Stopped {
    let register = |name: libc::c_int| signal.uc_mcontext.gregs[name as usize] as usize;
    Stopped { pc: register(libc::REG_RIP), sp: register(libc::REG_RSP), link: 0 }
}

pub(crate) fn resume_at(signal: &mut libc::ucontext_t, pc: usize, sp: usize) {
    signal.uc_mcontext.gregs[libc::REG_RIP as usize] = pc as i64;
    signal.uc_mcontext.gregs[libc::REG_RSP as usize] = sp as i64;
}

/// Resumes as if the frame at `sp` had called a function of the runtime, with the return address `link`.
pub(crate) fn call_runtime_from(signal: &mut libc::ucontext_t, function: usize, _link: usize, sp: usize) {
    signal.uc_mcontext.gregs[libc::REG_R11 as usize] = function as i64;
    resume_at(signal, super::runtime_stub(), sp - 8);
}

/// Lets every thread run code that was just written. Here, instruction fetch already sees all stores.
pub(crate) fn publish_code(_addresses: std::ops::Range<usize>) {}

pub(crate) const THUNK_SIZE: usize = 32;
/// Where direct calls enter a thunk. Calls through a record enter at its start.
pub(crate) const THUNK_ENTRY: usize = 19;
/// Where a thunk compares contexts, for a function that has no checked entry of its own yet.
pub(crate) const THUNK_CHECK: usize = 6;

/// The thunk at `address` of a function whose two slots are at `direct` and `checked`.
pub(crate) fn thunk(address: usize, direct: usize, checked: usize) -> [u8; THUNK_SIZE] {
    let relative = |target: usize, end: usize| (target.wrapping_sub(address + end) as u32).to_le_bytes();
    let ([c0, c1, c2, c3], [d0, d1, d2, d3]) = (relative(checked, 6), relative(direct, THUNK_ENTRY + 7));
    #[rustfmt::skip]
    let thunk = [
        0xff, 0x25, c0, c1, c2, c3,                   // jmp [checked]
        0x4d, 0x3b, 0x73, record::CONTEXT as u8,      // cmp r14, [r11 + context]
        0x74, 0x07,                                   // je entry
        0x41, 0xff, 0x66, context::SWITCH_STUB as u8, // jmp [r14 + switch]
        0xcc, 0xcc, 0xcc,
        0x4c, 0x8d, 0x1d, d0, d1, d2, d3,             // entry: lea r11, [direct]
        0x41, 0xff, 0x23,                             // jmp [r11]
        0xcc, 0xcc, 0xcc,
    ];
    thunk
}

/// Goes just before a checked entry, and aims the record that was called straight at that entry.
#[rustfmt::skip]
pub(crate) const RECORD_UPDATE: &[u8] = &[
    0x48, 0x8d, 0x1d, 8, 0, 0, 0,          // lea rbx, [end]
    0x49, 0x89, 0x5b, record::CODE as u8,  // mov [r11 + code], rbx
    0x49, 0x8b, 0x5e, context::BASE as u8, // mov rbx, [r14 + base]
];

/// The processor's number in an ELF header.
pub(crate) const ELF_MACHINE: u32 = 62;
