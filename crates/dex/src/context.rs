//! The block that generated code finds in its context register. Each Java thread has one.

use crate::builtin::Builtin;
use seaglass_heap::Buffer;
use std::cell::Cell;
use std::mem::offset_of;
use std::sync::atomic::AtomicU32;

#[repr(C)]
pub struct Context {
    pub header: seaglass_runtime::Context,
    pub buffer: Buffer,
    /// The slot of function zero.
    pub slots: *const u8,
    /// The address of each native's C function, which takes the context and the method's arguments (the
    /// receiver first, floats as their bits) and gives the bits of its result, extended as in a register.
    pub natives: *const usize,
    /// See [`crate::layout::lock`].
    pub token: u32,
    /// Not zero if another thread may be waiting for a lock that this one holds. It changes by itself.
    pub contended: AtomicU32,
    /// The `java.lang.Thread`, a root. It is null until the main thread first asks for its own.
    pub thread: Cell<u32>,
    pub builtins: [usize; Builtin::COUNT],
}

pub const BUFFER: i32 = offset_of!(Context, buffer) as i32;
pub const SLOTS: i32 = offset_of!(Context, slots) as i32;
pub const NATIVES: i32 = offset_of!(Context, natives) as i32;
pub const TOKEN: i32 = offset_of!(Context, token) as i32;
pub const CONTENDED: i32 = offset_of!(Context, contended) as i32;
pub const THREAD: i32 = offset_of!(Context, thread) as i32;

pub const fn builtin(builtin: Builtin) -> i32 {
    (offset_of!(Context, builtins) + 8 * builtin as usize) as i32
}
