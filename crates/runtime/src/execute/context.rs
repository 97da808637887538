//! The headers of contexts and records, as [`seaglass_codegen::abi`] lays them out.

use super::Thread;
use crate::arch;
use seaglass_codegen::abi::{context, record};
use std::cell::Cell;
use std::mem::offset_of;
use std::sync::atomic::AtomicU8;

/// The start of the block that guest code finds in its context register. The front end's fields follow.
#[repr(C)]
#[derive(Debug)]
pub struct Context {
    pub(super) thread: *const Thread,
    base: *mut u8,
    switch_stub: usize,
    runtime_stub: usize,
    preserving_stub: usize,
    /// A front end changes its own fields through a `&Context`, which must not promise that nothing changes.
    mutable_rest: [AtomicU8; 0],
}

const _: () = {
    assert!(offset_of!(Context, thread) == context::THREAD as usize);
    assert!(offset_of!(Context, base) == context::BASE as usize);
    assert!(offset_of!(Context, switch_stub) == context::SWITCH_STUB as usize);
    assert!(offset_of!(Context, runtime_stub) == context::RUNTIME_STUB as usize);
    assert!(offset_of!(Context, preserving_stub) == context::PRESERVING_STUB as usize);
    assert!(size_of::<Context>() == context::HEADER_SIZE as usize);
    assert!(offset_of!(Record, code) == record::CODE as usize);
    assert!(offset_of!(Record, context) == record::CONTEXT as usize);
    assert!(size_of::<Record>() == record::HEADER_SIZE as usize);
};

impl Context {
    /// A context for code that runs on `thread`, which must outlive it.
    pub fn new(thread: &Thread, base: *mut u8) -> Self {
        Self::at(thread, base)
    }

    pub(super) fn at(thread: *const Thread, base: *mut u8) -> Self {
        Self {
            thread,
            base,
            switch_stub: arch::switch_stub(),
            runtime_stub: arch::runtime_stub(),
            preserving_stub: arch::preserving_stub(),
            mutable_rest: [],
        }
    }

    #[inline]
    pub fn thread(&self) -> &Thread {
        // SAFETY: a thread never moves, and outlives its contexts.
        unsafe { &*self.thread }
    }

    #[inline]
    pub fn base(&self) -> *mut u8 {
        self.base
    }
}

/// A function of the host. It reads its arguments from [`Thread::values`] and writes its results there.
/// It must not unwind: see [`Thread::protect`].
pub type HostFunction = unsafe extern "C" fn(&Thread, *const Record);

/// A function of the host that has at most four parameters and one result, none of them a float or a vector.
/// It gets them in registers, which is about twice as fast.
pub type DirectHostFunction = unsafe extern "C" fn(u64, u64, u64, u64, &Thread, *const Record) -> u64;

/// The start of a callable function's record. The front end's fields follow.
///
/// A call may write to the record it goes through, to aim it at better code. So a record belongs to one
/// thread, and two records of the same function need not hold the same code.
#[repr(C)]
#[derive(Clone, Debug)]
pub struct Record {
    code: Cell<*const u8>,
    /// For a function of the host, which runs under any context, this is its address.
    context: *const Context,
}

impl Record {
    /// The record of the guest function whose [`crate::Program::entry`] is `code`.
    #[inline]
    pub fn guest(code: *const u8, context: *const Context) -> Self {
        Self { code: Cell::new(code), context }
    }

    pub fn host(function: HostFunction) -> Self {
        Self { code: Cell::new(arch::host_stub() as *const u8), context: function as *const Context }
    }

    pub fn direct_host(function: DirectHostFunction) -> Self {
        Self { code: Cell::new(arch::direct_host_stub() as *const u8), context: function as *const Context }
    }

    /// The context that the function runs under, unless it is the host's.
    #[inline]
    pub fn context(&self) -> Option<*const Context> {
        let code = self.code.get() as usize;
        (code != arch::host_stub() && code != arch::direct_host_stub()).then_some(self.context)
    }
}
