//! Functions as values, functions of the host, and calls into the guest.

use super::{Element, InstanceId, Store, StoreId};
use crate::context::{self, Record};
use crate::types::{DefinedType, FuncType, ValType};
use seaglass_runtime::{Backtrace, Cause, Context, Record as Header, Stop, Thread, Values};
use std::any::Any;
use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::Arc;
use std::time::Instant;

/// A function of a store. It says which, since its record is gone when the store is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Function {
    store: StoreId,
    record: NonNull<Record>,
}

// SAFETY: the record is reached only through the store.
unsafe impl Send for Function {}
// SAFETY: as above.
unsafe impl Sync for Function {}

impl Function {
    #[inline]
    pub fn store(self) -> StoreId {
        self.store
    }

    /// The function as generated code refers to it.
    #[inline]
    pub fn element(self) -> Element {
        self.record.as_ptr() as Element
    }
}

/// A closure with a record. It mentions no store, so any number of them can share it.
#[derive(Clone)]
pub struct HostFunction(Arc<Closure<dyn Any + Send + Sync>>);

#[repr(C)]
struct Closure<F: ?Sized> {
    record: Record,
    ty: DefinedType,
    body: F,
}

// SAFETY: nothing writes to a host function's record, and what it points to is immutable.
unsafe impl<F: ?Sized + Send> Send for Closure<F> {}
// SAFETY: as above.
unsafe impl<F: ?Sized + Sync> Sync for Closure<F> {}

/// Takes its arguments from the values, and puts its results there.
pub trait Body: Fn(&mut Store, Values) -> Result<(), Cause> + Send + Sync + 'static {}

impl<F: Fn(&mut Store, Values) -> Result<(), Cause> + Send + Sync + 'static> Body for F {}

impl<F: Body> Closure<F> {
    /// Lets `call` run the body, in a scope of its own. Each entry has its own `call`, so that the body is
    /// inlined in each.
    ///
    /// # Safety
    /// The record must start a closure of this type, which a store that is in a call has called.
    #[inline(always)]
    unsafe fn run<T: Default>(
        thread: &Thread,
        record: *const Header,
        call: impl FnOnce(&F, &mut Store) -> Result<T, Cause>,
    ) -> T {
        // SAFETY: the store is in a call, and keeps its host functions.
        let (store, closure) = unsafe { (Store::running_on(thread), &*record.cast::<Self>()) };
        let scope = store.enter_scope();
        let result = thread.protect(|| call(&closure.body, store));
        store.leave_scope(scope);
        result
    }

    unsafe extern "C" fn enter(thread: &Thread, record: *const Header) {
        // SAFETY: this is reached only through the closure's own record.
        unsafe { Self::run(thread, record, |body, store| body(store, thread.values())) }
    }

    /// With the body inlined, the arguments reach it in their registers.
    unsafe extern "C" fn enter_directly(
        a: u64,
        b: u64,
        c: u64,
        d: u64,
        thread: &Thread,
        record: *const Header,
    ) -> u64 {
        let call = move |body: &F, store: &mut Store| {
            let registers = [a, b, c, d, 0, 0, 0].map(Cell::new);
            body(store, thread.values_with(&registers)).map(|()| registers[0].get())
        };
        // SAFETY: as in `enter`.
        unsafe { Self::run(thread, record, call) }
    }
}

impl HostFunction {
    /// # Safety
    /// `body` must take the arguments of `ty`, and unless it fails, give valid results of that type.
    pub unsafe fn new<F: Body>(ty: DefinedType, body: F) -> Self {
        let FuncType { params, results } = ty.shape().func();
        let header = if params.len() <= 4
            && results.len() <= 1
            && !params.iter().chain(results).any(ValType::is_vector_class)
        {
            Header::direct_host(Closure::<F>::enter_directly)
        } else {
            Header::host(Closure::<F>::enter)
        };
        Self(Arc::new(Closure { record: Record::new(header, &ty, u32::MAX), ty, body }))
    }

    pub fn ty(&self) -> &DefinedType {
        &self.0.ty
    }
}

impl Store {
    /// The store whose guest has called the runtime or the host.
    ///
    /// # Safety
    /// The thread must be in [`Self::call`], and the result must be dropped before guest code goes on.
    #[inline]
    pub(super) unsafe fn running_on<'a>(thread: &Thread) -> &'a mut Self {
        // SAFETY: `call` has lent its borrow to the thread.
        unsafe { &mut *thread.owner().cast() }
    }

    /// The instance that has `context`.
    #[inline]
    pub(super) unsafe fn instance_of(context: *const Context) -> InstanceId {
        // SAFETY: the caller gives the context of an instance.
        unsafe { context.byte_add(context::INSTANCE as usize).cast::<InstanceId>().read() }
    }

    /// Within a host function, the instance that called it, unless the host did.
    #[inline]
    pub fn calling_instance(&self) -> Option<InstanceId> {
        // SAFETY: all guest code of a store's thread runs under the context of one of its instances.
        self.thread.caller().map(|context| unsafe { Self::instance_of(context.as_ptr()) })
    }

    pub fn add_host_function(&mut self, function: &HostFunction) -> Function {
        let record = Arc::as_ptr(&function.0).cast::<Record>().cast_mut();
        self.host_functions.entry(record.addr()).or_insert_with(|| function.clone());
        Function { store: self.id, record: NonNull::new(record).expect("an `Arc` is not null") }
    }

    /// # Safety
    /// `element` must be null or a function reference of this store.
    #[inline]
    pub unsafe fn function(&self, element: Element) -> Option<Function> {
        Some(Function { store: self.id, record: NonNull::new(element as *mut Record)? })
    }

    pub fn function_type(&self, function: Function) -> &DefinedType {
        assert_eq!(function.store, self.id, "a function was used with the wrong store");
        // SAFETY: the record is this store's, and is either an instance's or the start of a closure.
        unsafe {
            let record = function.record.as_ref();
            let Some(context) = record.header.context() else {
                return &function.record.cast::<Closure<()>>().as_ref().ty;
            };
            let module = self.module(Self::instance_of(context)).decoded();
            &module.defined_types[module.functions[record.function as usize].ty as usize]
        }
    }

    /// The thread's values, which are no part of the store's own bytes and so may be borrowed beside them.
    ///
    /// # Safety
    /// The result must not outlive the store.
    #[inline(always)]
    pub unsafe fn values<'a>(&self) -> Values<'a> {
        // SAFETY: the store keeps its thread at one address.
        unsafe { &*std::ptr::from_ref(self.thread()) }.values()
    }

    /// Calls `function` with the arguments in the thread's values, and leaves its results there.
    ///
    /// # Safety
    /// The function must be this store's, and the arguments must be its values of the right types.
    #[inline]
    pub unsafe fn call(&mut self, function: Function) -> Result<(), Box<Stop>> {
        if self.timeout.is_some() {
            // SAFETY: passed on to the caller.
            return unsafe { self.call_with_timeout(function) };
        }
        let thread: *const Thread = self.thread();
        // SAFETY: the thread outlives the call, and is not part of the store's own bytes, which the callees
        // borrow from here on. Every instance has added its program.
        unsafe {
            (*thread).set_owner(std::ptr::from_mut(self).cast());
            (*thread).call(function.record.as_ptr().cast())
        }
    }

    /// Calls that are nested in this one find no timeout, and so count against its deadline.
    #[cold]
    unsafe fn call_with_timeout(&mut self, function: Function) -> Result<(), Box<Stop>> {
        struct Timed<'a>(&'a mut Store, Option<std::time::Duration>);
        impl Drop for Timed<'_> {
            fn drop(&mut self) {
                self.0.timeout = self.1;
                // Only setting a deadline can fail.
                let _ = self.0.thread.set_deadline(None);
            }
        }
        let timeout = self.timeout.take();
        let timed = Timed(self, timeout);
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        timed.0.thread.set_deadline(deadline).map_err(|error| {
            let error = anyhow::Error::from(error).context("cannot start the timer for a timeout");
            Stop { cause: super::Fault::Host(error).into(), backtrace: Backtrace::default() }
        })?;
        // SAFETY: passed on to the caller.
        unsafe { timed.0.call(function) }
    }
}
