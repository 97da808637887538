//! The contract between generated code and the runtime, on every target.
//!
//! **Pinned registers.** One holds the *context*: a block that starts with the header below and goes on
//! as the front end likes. Another holds the context's *base*: the address of its heap, or of its memory
//! if it has no heap. A call leaves both as they were.
//!
//! **Arguments and results** travel the same way. Integers, pointers and references take the target's
//! integer argument registers in order, and floats and vectors its vector ones. The rest take, in order,
//! 16-byte cells in the thread's *transfer area*, and the receiver reads them before anything can call or
//! collect. Nothing travels on the stack, so every frame has a fixed size and any call can be a tail call.
//! A 32-bit value has zeros in the upper half of its integer register.
//!
//! **Indirect calls** go through a *record*, whose address stays in the target's record register. Its
//! code is the callee's *checked entry*, which compares the record's context with the current one. If they
//! differ it jumps to the switch stub, which changes context around a second try.
//!
//! **Calls of the runtime** put a C function `fn(context, up to five integers) -> integer` in the record
//! register, and call a stub that moves to the host's stack. The arguments are in the integer argument
//! registers from the second on, and the result comes back in the first.
//!
//! **Frames** have no frame pointer and no stack check. The guest's stack ends in a guard region, and a
//! frame larger than [`PROBE_INTERVAL`] touches its pages in order.

/// Offsets in the header of a context.
pub mod context {
    /// The address of the thread's state, which starts with its transfer area.
    pub const THREAD: u32 = 0;
    /// The value of the base register.
    pub const BASE: u32 = 8;
    /// The stub that a checked entry jumps to when the record has another context.
    pub const SWITCH_STUB: u32 = 16;
    /// The stub that calls the runtime, and keeps the callee-saved registers.
    pub const RUNTIME_STUB: u32 = 24;
    /// The stub that calls the runtime, and keeps all but the first argument register and the record register.
    pub const PRESERVING_STUB: u32 = 32;
    pub const HEADER_SIZE: u32 = 40;
}

/// Offsets in a record. The front end may add fields after these.
pub mod record {
    /// The address of a checked entry.
    pub const CODE: u32 = 0;
    pub const CONTEXT: u32 = 8;
    pub const HEADER_SIZE: u32 = 16;
}

/// How many arguments or results of each class travel in registers.
pub const INTEGER_ARGUMENTS: usize = 7;
pub const VECTOR_ARGUMENTS: usize = 8;

/// The size of a cell in the transfer area.
pub const TRANSFER_CELL: u32 = 16;
/// The most arguments or results that a function may have.
pub const MAX_ARGUMENTS: usize = 1024;

/// Generated code never moves the stack pointer further than this without touching the stack.
/// The guard region must be at least twice as large.
pub const PROBE_INTERVAL: u32 = 16 * 1024;

/// Added to the offset of a slot in a stack map, if it holds a tagged value and not a reference.
pub const TAGGED_SLOT: u32 = 1;
