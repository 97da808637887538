//! The block that generated code finds in its context register.

use crate::layout::Tagged;
use seaglass_heap::Ref;
use seaglass_runtime::Thread;
use std::cell::Cell;
use std::mem::offset_of;

#[repr(C)]
pub struct Context {
    pub header: seaglass_runtime::Context,
    /// A function that finds the stack pointer below this calls [`crate::Machine::stack_check`].
    pub stack_limit: Cell<usize>,
    /// Of the call that is starting, if its count has [`crate::layout::call::CONSTRUCT`].
    pub new_target: Cell<Tagged>,
    /// The exception in flight. A handler takes it from here.
    pub exception: Cell<Tagged>,
    /// A list of all the arguments of the call that is starting, if they are too many to pass.
    pub arguments: Cell<Tagged>,
    /// The slow paths of allocation.
    allocate: unsafe extern "C" fn(*const seaglass_runtime::Context, u32) -> u64,
    allocate_array: unsafe extern "C" fn(*const seaglass_runtime::Context, u32, u32) -> u64,
    pub global: Cell<Ref>,
    /// The interned string of each code unit that fits in a byte.
    pub unit_strings: [Cell<Ref>; 256],
}

impl Context {
    pub const STACK_LIMIT: u32 = offset_of!(Context, stack_limit) as u32;
    pub const NEW_TARGET: u32 = offset_of!(Context, new_target) as u32;
    pub const EXCEPTION: u32 = offset_of!(Context, exception) as u32;
    pub const ALLOCATE: u32 = offset_of!(Context, allocate) as u32;
    pub const ALLOCATE_ARRAY: u32 = offset_of!(Context, allocate_array) as u32;
    pub const GLOBAL: u32 = offset_of!(Context, global) as u32;
    pub const UNIT_STRINGS: u32 = offset_of!(Context, unit_strings) as u32;

    pub(super) fn new(thread: &Thread, base: *mut u8) -> Self {
        Self {
            header: seaglass_runtime::Context::new(thread, base),
            stack_limit: Cell::new(usize::MAX),
            new_target: Cell::default(),
            exception: Cell::default(),
            arguments: Cell::default(),
            allocate: super::entry::allocate,
            allocate_array: super::entry::allocate_array,
            global: Cell::default(),
            unit_strings: std::array::from_fn(|_| Cell::default()),
        }
    }
}
