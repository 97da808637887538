//! Guest functions in assembly, so that the stubs are tested apart from any back end.

use crate::code::Unit;
use crate::{Context, Error, FrontEnd, Program, Record, Request, Thread};
use seaglass_codegen::{CallSite, Code, Depth, TrapSite};
use seaglass_ir::{Builder, FunctionId, Inlined, Position, Trap};
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

/// Each function hands on its argument registers as they are. "The callee" is [`Instance::callee`].
#[derive(Clone, Copy)]
pub enum Guest {
    /// Calls the callee, holding the first argument as a reference, and adds that to the first result.
    Call,
    /// The same with a handler, which returns the exception, the context and the base.
    Catch,
    TailCall,
    /// Loads from the address in the first argument, in code inlined from function 77.
    Load,
    /// Loops for ever.
    Spin,
    /// Calls the callee as a C function, through the stub whose offset is the first argument.
    Runtime,
}

const ALL: [Guest; 6] =
    [Guest::Call, Guest::Catch, Guest::TailCall, Guest::Load, Guest::Spin, Guest::Runtime];
const FRAME_SIZE: u32 = 32;

/// Offsets from the start of the assembly. A function has only the marks that it needs.
#[repr(C)]
#[derive(Clone, Copy)]
struct Marks {
    start: u32,
    entry: u32,
    /// The frame is complete.
    framed: u32,
    /// The return address of the call, or the load.
    site: u32,
    handler: u32,
    end: u32,
}

macro_rules! guests {
    ($macros:literal) => {
        std::arch::global_asm!(
            $macros,
            r"
.macro guest_start name
.L\name\()_start:
    guest_check
.L\name\()_entry:
.endm
.macro guest_marks name, framed, site, handler
    .irp mark, start, entry, \framed, \site, \handler, end
    .long .L\name\()_\mark - seaglass_test_guests
    .endr
.endm
.pushsection .rodata
.p2align 4
.globl seaglass_test_guests
seaglass_test_guests:
    guest_marks call, framed, site, handler
    guest_marks call, framed, site, handler
    guest_marks tail, end, end, end
    guest_marks load, end, entry, end
    guest_marks spin, end, end, end
    guest_marks runtime, framed, site, end
guest_start call
    guest_push
.Lcall_framed:
    guest_call
.Lcall_site:
    guest_add_reference
    guest_return
.Lcall_handler:
    guest_give_pinned
    guest_return
.Lcall_end:
guest_start tail
    guest_tail_call
.Ltail_end:
guest_start load
    guest_load
    ret
.Lload_end:
guest_start spin
    guest_jump .Lspin_entry
.Lspin_end:
guest_start runtime
    guest_push
.Lruntime_framed:
    guest_call_stub
.Lruntime_site:
    guest_return
.Lruntime_end:
.popsection
"
        );
    };
}

#[cfg(target_arch = "x86_64")]
guests!(
    r"
.macro guest_check; cmp r14, [r11 + 8]; je 2f; jmp [r14 + 16]; 2: ; .endm
.macro guest_push; sub rsp, 24; .endm
.macro guest_call; mov [rsp + 4], edi; mov r11, [r14 + 40]; call [r11]; .endm
.macro guest_add_reference; mov r11d, [rsp + 4]; add rdi, r11; .endm
.macro guest_give_pinned; mov rsi, r14; mov rdx, rbx; .endm
.macro guest_return; add rsp, 24; ret; .endm
.macro guest_tail_call; mov r11, [r14 + 40]; jmp [r11]; .endm
.macro guest_load; mov edi, [rdi]; .endm
.macro guest_jump label; jmp \label; .endm
.macro guest_call_stub; mov r11, [r14 + 40]; call [r14 + rdi]; .endm
"
);

#[cfg(target_arch = "aarch64")]
guests!(
    r"
.macro guest_check; ldr x16, [x9, 8]; cmp x16, x28; b.eq 2f; ldr x16, [x28, 16]; br x16; 2: ; .endm
.macro guest_push; stp x29, x30, [sp, -16]!; sub sp, sp, 16; .endm
.macro guest_call; str w0, [sp, 4]; ldr x9, [x28, 40]; ldr x16, [x9]; blr x16; .endm
.macro guest_add_reference; ldr w16, [sp, 4]; add x0, x0, x16; .endm
.macro guest_give_pinned; mov x1, x28; mov x2, x27; .endm
.macro guest_return; ldr x30, [sp, 24]; add sp, sp, 32; ret; .endm
.macro guest_tail_call; ldr x9, [x28, 40]; ldr x16, [x9]; br x16; .endm
.macro guest_load; ldr w0, [x0]; .endm
.macro guest_jump label; b \label; .endm
.macro guest_call_stub; ldr x9, [x28, 40]; ldr x16, [x28, x0]; blr x16; .endm
"
);

pub fn unit(guest: Guest) -> Unit {
    unsafe extern "C" {
        safe static seaglass_test_guests: [Marks; ALL.len()];
    }
    let marks = seaglass_test_guests[guest as usize];
    let [entry, framed, site, handler, end] =
        [marks.entry, marks.framed, marks.site, marks.handler, marks.end].map(|mark| mark - marks.start);
    let start = (&raw const seaglass_test_guests).cast::<u8>().wrapping_add(marks.start as usize);
    let returns_by_link = cfg!(target_arch = "aarch64");
    let mut code = Code {
        // SAFETY: the marks enclose the function.
        bytes: unsafe { std::slice::from_raw_parts(start, end as usize) }.to_vec(),
        instructions_end: end,
        entry,
        alignment: 16,
        frame_size: FRAME_SIZE,
        depths: vec![
            Depth { offset: 0, bytes: if returns_by_link { 0 } else { 8 }, returns_by_link },
            Depth { offset: framed, bytes: FRAME_SIZE, returns_by_link: false },
        ],
        positions: vec![(0, Position::at(10))],
        ..Code::default()
    };
    match guest {
        Guest::Call | Guest::Catch => {
            let handler = matches!(guest, Guest::Catch).then_some(handler);
            code.call_sites.push(CallSite { return_offset: site, handler, references: 0..1 });
            code.reference_slots.push(4);
            code.positions.extend([(framed, Position::at(20)), (site, Position::at(30))]);
        }
        Guest::Load => {
            code.trap_sites.push(TrapSite { offset: site, trap: Trap::MemoryOutOfBounds });
            code.inlined.push(Inlined { callee: FunctionId(77), call: Position::at(15) });
            code.positions.push((site, Position { offset: 5, inlined: 1 }));
        }
        Guest::TailCall | Guest::Spin | Guest::Runtime => {}
    }
    Unit::new(FunctionId(guest as u32), &code)
}

struct Assembled;

impl FrontEnd for Assembled {
    fn functions(&self) -> Range<u32> {
        0..ALL.len() as u32
    }

    fn size(&self, _: FunctionId) -> usize {
        1
    }

    fn has_record(&self, _: FunctionId) -> bool {
        true
    }

    fn name(&self, function: FunctionId) -> String {
        function.0.to_string()
    }

    fn translate(&self, _: &mut Request, _: &mut Builder) -> Result<(), Error> {
        Err(Error::Unsupported("these functions have no bytecode".into()))
    }
}

#[repr(C)]
pub struct Instance {
    pub context: Context,
    pub callee: Cell<*const Record>,
    pub program: Arc<Program>,
}

impl Instance {
    /// An instance of a program of its own, whose base is `base`.
    pub fn new(thread: &Thread, base: usize) -> Box<Self> {
        let program = Program::of_units(Arc::new(Assembled), &ALL.map(unit).each_ref());
        thread.add_program(&program);
        Box::new(Self { context: Context::new(thread, base as *mut u8), callee: Cell::default(), program })
    }

    pub fn record(&self, guest: Guest) -> Record {
        Record::guest(self.program.entry(FunctionId(guest as u32)), &self.context)
    }
}
