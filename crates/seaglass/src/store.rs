//! Stores, and the borrowed forms in which every other item takes one.

use crate::{Engine, ExnRef, ResourceLimiter, Result, Rooted, ThrownException, limiter};
use anyhow::ensure;
use seaglass_wasm::gc::Ref;
use seaglass_wasm::store::StoreId;
use std::fmt;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, RefUnwindSafe};
use std::ptr::NonNull;
use std::sync::Arc;
use std::time::Duration;

/// A store without its host data.
pub(crate) use seaglass_wasm::store::Store as Core;

/// What [`Core::host`] points to. It is apart from the core, so the two can be borrowed at once.
#[repr(C)]
struct Host<T> {
    engine: Engine,
    data: T,
}

/// Owns instances and everything that they share, with some data of the host's.
///
/// Items such as [`Func`](crate::Func) and [`Memory`](crate::Memory) are small handles into a store, which
/// each of their methods takes. With the wrong store, a method that can fail does, and any other panics.
///
/// Heap objects are collected. Everything else lasts as long as the store, so make one for each unit of
/// work and drop it afterwards. A store can move between threads, and runs on one at a time.
pub struct Store<T: 'static> {
    core: Box<Core>,
    /// Owns a `T`, and is invariant in it.
    data: PhantomData<(T, *mut T)>,
}

// SAFETY: a store owns all that its pointers reach, apart from immutable modules and shared memories, and
// everything of the host's in it but `T` is `Send`.
unsafe impl<T: Send> Send for Store<T> {}
// SAFETY: no method changes anything through a shared reference.
unsafe impl<T: Sync> Sync for Store<T> {}

/// A shared borrow of a [`Store`].
pub struct StoreContext<'a, T: 'static> {
    pub(crate) core: &'a Core,
    data: PhantomData<&'a Store<T>>,
}

/// An exclusive borrow of a [`Store`].
pub struct StoreContextMut<'a, T: 'static> {
    pub(crate) core: &'a mut Core,
    data: PhantomData<&'a mut Store<T>>,
}

/// Anything that gives shared access to a store: `&Store`, `&Caller` and the like.
pub trait AsContext {
    /// The store's host data.
    type Data: 'static;

    /// Borrows the store.
    fn as_context(&self) -> StoreContext<'_, Self::Data>;
}

/// Anything that gives exclusive access to a store: `&mut Store`, `&mut Caller` and the like.
pub trait AsContextMut: AsContext {
    /// Borrows the store exclusively.
    fn as_context_mut(&mut self) -> StoreContextMut<'_, Self::Data>;
}

/// Stops the guest of a [`Store`], or of a machine for DEX or Ark, from any thread.
#[derive(Clone)]
pub struct InterruptHandle(Arc<dyn Fn() + Send + Sync + RefUnwindSafe>);

impl InterruptHandle {
    pub(crate) fn new(interrupt: impl Fn() + Send + Sync + 'static) -> Self {
        // Setting a flag and sending a signal leave nothing half done.
        let interrupt = AssertUnwindSafe(interrupt);
        Self(Arc::new(move || (*interrupt)()))
    }

    /// Ends the store's current call with [`Trap::Interrupt`](crate::Trap::Interrupt), or its next one if
    /// it is not in a call. Does nothing once the store is dropped. A machine's call ends with
    /// `Stopped::Interrupted`.
    pub fn interrupt(&self) {
        self.0();
    }
}

impl<T> Store<T> {
    /// An empty store, with the limits of the engine's [`Config`](crate::Config).
    pub fn new(engine: &Engine, data: T) -> Self {
        let host = NonNull::from(Box::leak(Box::new(Host { engine: engine.clone(), data })));
        let config = engine.config();
        Self { core: Box::new(Core::new(config.limits, config.gc_stress, host.cast())), data: PhantomData }
    }

    /// Drops the store and gives back its host data.
    pub fn into_data(self) -> T {
        let this = std::mem::ManuallyDrop::new(self);
        // SAFETY: the store is never used or dropped again, and it owned both boxes.
        let (host, core) = unsafe { (take_host::<T>(&this.core), std::ptr::read(&this.core)) };
        drop(core);
        host.data
    }

    /// Asks the limiter that `limiter` finds in the host data before any memory or table is made or grown.
    /// The limits of the [`Config`](crate::Config) hold as well.
    pub fn limiter(
        &mut self,
        mut limiter: impl FnMut(&mut T) -> &mut (dyn ResourceLimiter) + Send + Sync + 'static,
    ) {
        struct Data<T>(NonNull<Host<T>>);
        // SAFETY: the pointer is followed only by whoever has the store exclusively.
        unsafe impl<T> Send for Data<T> {}
        // SAFETY: as above.
        unsafe impl<T> Sync for Data<T> {}

        let host = Data(self.core.host.cast::<Host<T>>());
        self.core.limiter = Some(Box::new(move |growth| {
            let host = &host;
            // SAFETY: the core asks only while it is borrowed exclusively, so nothing else borrows the data.
            limiter::ask(limiter(unsafe { &mut (*host.0.as_ptr()).data }), growth)
        }));
    }
}

/// # Safety
/// `core` must belong to a `Store<T>` whose host data is not used again.
unsafe fn take_host<T>(core: &Core) -> Box<Host<T>> {
    // SAFETY: `Store::new` leaked this box.
    unsafe { Box::from_raw(core.host.cast().as_ptr()) }
}

impl<T> Drop for Store<T> {
    fn drop(&mut self) {
        // SAFETY: dropping the core does not look at the host data.
        drop(unsafe { take_host::<T>(&self.core) });
    }
}

impl<T: Default> Default for Store<T> {
    fn default() -> Self {
        Self::new(&Engine::default(), T::default())
    }
}

impl<T: fmt::Debug> fmt::Debug for Store<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("data", self.data()).finish_non_exhaustive()
    }
}

pub(crate) fn engine_of(core: &Core) -> &Engine {
    // SAFETY: every core belongs to a store, and its host state starts with the engine whatever its data.
    unsafe { core.host.cast().as_ref() }
}

impl<'a, T> StoreContext<'a, T> {
    /// The host data.
    pub fn data(&self) -> &'a T {
        // SAFETY: the core belongs to a `Store<T>`, which is borrowed for `'a`.
        unsafe { &(*self.core.host.cast::<Host<T>>().as_ptr()).data }
    }

    /// The engine that the store was made with.
    pub fn engine(&self) -> &'a Engine {
        engine_of(self.core)
    }

    /// The fuel that is left. It fails unless [`Config::consume_fuel`](crate::Config::consume_fuel) is on.
    pub fn get_fuel(&self) -> Result<u64> {
        ensure_fuel(self.core)?;
        Ok(self.core.fuel())
    }
}

pub(crate) const FUEL_IS_OFF: &str = "fuel is off: turn it on with `Config::consume_fuel`";

fn ensure_fuel(core: &Core) -> Result<()> {
    ensure!(engine_of(core).config().compiler.settings.fuel, FUEL_IS_OFF);
    Ok(())
}

impl<'a, T> StoreContextMut<'a, T> {
    /// # Safety
    /// `core` must belong to a `Store<T>`.
    #[inline]
    pub(crate) unsafe fn new(core: &'a mut Core) -> Self {
        Self { core, data: PhantomData }
    }

    #[inline]
    pub(crate) fn into_parts(self) -> (&'a mut Core, &'a mut T) {
        // SAFETY: the core belongs to a `Store<T>`, which is borrowed exclusively for `'a`.
        let data = unsafe { &mut (*self.core.host.cast::<Host<T>>().as_ptr()).data };
        (self.core, data)
    }
}

/// The methods of everything that has a store exclusively.
macro_rules! store_methods {
    ($($ty:ty),*) => {$(
        impl<T> $ty {
            /// The host data.
            #[inline]
            pub fn data(&self) -> &T {
                self.as_context().data()
            }

            /// The host data, to change.
            #[inline]
            pub fn data_mut(&mut self) -> &mut T {
                self.as_context_mut().into_parts().1
            }

            /// The engine that the store was made with.
            pub fn engine(&self) -> &Engine {
                self.as_context().engine()
            }

            /// The fuel that is left. It fails unless [`Config::consume_fuel`](crate::Config::consume_fuel)
            /// is on.
            pub fn get_fuel(&self) -> Result<u64> {
                self.as_context().get_fuel()
            }

            /// Sets the fuel, of which a new store has none. A guest that runs out stops with
            /// [`Trap::OutOfFuel`](crate::Trap::OutOfFuel). It fails unless
            /// [`Config::consume_fuel`](crate::Config::consume_fuel) is on.
            pub fn set_fuel(&mut self, fuel: u64) -> Result<()> {
                let core = self.as_context_mut().core;
                ensure_fuel(core)?;
                core.set_fuel(fuel);
                Ok(())
            }

            /// Whether the current call has timed out or been interrupted. A host function that blocks or
            /// works for long should ask, and return if so; its results will not be used.
            #[inline]
            pub fn is_interrupted(&self) -> bool {
                self.as_context().core.thread().is_interrupted()
            }

            /// A handle with which any thread can stop this store's guest.
            pub fn interrupt_handle(&mut self) -> InterruptHandle {
                let interrupter = self.as_context_mut().core.thread().interrupter();
                InterruptHandle::new(move || interrupter.interrupt())
            }

            /// Frees every heap object that nothing reaches, and drops the host data of such `externref`s.
            pub fn gc(&mut self) {
                self.as_context_mut().core.with_roots(|gc, roots| gc.collect(roots));
            }

            /// Makes `exception` the pending one, and gives an error that throws it when a host function
            /// returns it.
            pub fn throw<R>(&mut self, exception: Rooted<ExnRef>) -> Result<R> {
                let core = self.as_context_mut().core;
                core.pending_exception = exception.get(core)?;
                Err(ThrownException::pending_in(core).into())
            }

            /// Catches the exception behind a [`ThrownException`] error.
            pub fn take_pending_exception(&mut self) -> Option<Rooted<ExnRef>> {
                let core = self.as_context_mut().core;
                let exception = std::mem::replace(&mut core.pending_exception, Ref::NULL);
                Rooted::new(core, exception)
            }

            /// Whether an exception has been thrown and not caught.
            pub fn has_pending_exception(&self) -> bool {
                !self.as_context().core.pending_exception.is_null()
            }
        }
    )*};
}

store_methods!(Store<T>, StoreContextMut<'_, T>, crate::Caller<'_, T>);

impl<T> Store<T> {
    /// Gives each call from the host this long, with all that it calls in turn; `None` lifts the limit. A
    /// call that takes longer ends with [`Trap::Interrupt`](crate::Trap::Interrupt).
    ///
    /// This adds no checks to the guest's code. See [`Self::is_interrupted`] for host functions that block.
    pub fn set_timeout(&mut self, timeout: impl Into<Option<Duration>>) {
        self.core.timeout = timeout.into();
    }
}

impl<T> AsContext for Store<T> {
    type Data = T;

    #[inline]
    fn as_context(&self) -> StoreContext<'_, T> {
        StoreContext { core: &self.core, data: PhantomData }
    }
}

impl<T> AsContextMut for Store<T> {
    #[inline]
    fn as_context_mut(&mut self) -> StoreContextMut<'_, T> {
        StoreContextMut { core: &mut self.core, data: PhantomData }
    }
}

impl<T> AsContext for StoreContext<'_, T> {
    type Data = T;

    #[inline]
    fn as_context(&self) -> StoreContext<'_, T> {
        StoreContext { core: self.core, data: PhantomData }
    }
}

impl<T> AsContext for StoreContextMut<'_, T> {
    type Data = T;

    #[inline]
    fn as_context(&self) -> StoreContext<'_, T> {
        StoreContext { core: self.core, data: PhantomData }
    }
}

impl<T> AsContextMut for StoreContextMut<'_, T> {
    #[inline]
    fn as_context_mut(&mut self) -> StoreContextMut<'_, T> {
        StoreContextMut { core: self.core, data: PhantomData }
    }
}

impl<C: AsContext> AsContext for &C {
    type Data = C::Data;

    #[inline]
    fn as_context(&self) -> StoreContext<'_, C::Data> {
        C::as_context(self)
    }
}

impl<C: AsContext> AsContext for &mut C {
    type Data = C::Data;

    #[inline]
    fn as_context(&self) -> StoreContext<'_, C::Data> {
        C::as_context(self)
    }
}

impl<C: AsContextMut> AsContextMut for &mut C {
    #[inline]
    fn as_context_mut(&mut self) -> StoreContextMut<'_, C::Data> {
        C::as_context_mut(self)
    }
}

impl<'a, C: AsContext> From<&'a C> for StoreContext<'a, C::Data> {
    #[inline]
    fn from(store: &'a C) -> Self {
        store.as_context()
    }
}

impl<'a, C: AsContext> From<&'a mut C> for StoreContext<'a, C::Data> {
    #[inline]
    fn from(store: &'a mut C) -> Self {
        C::as_context(store)
    }
}

impl<'a, C: AsContextMut> From<&'a mut C> for StoreContextMut<'a, C::Data> {
    #[inline]
    fn from(store: &'a mut C) -> Self {
        store.as_context_mut()
    }
}

/// The key of something in a store, which only that store can read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Stored<K> {
    store: StoreId,
    key: K,
}

impl<K: Copy> Stored<K> {
    #[inline]
    pub fn new(core: &Core, key: K) -> Self {
        Self { store: core.id(), key }
    }

    #[inline]
    pub fn get(&self, core: &Core) -> Result<K> {
        check_store(self.store, core).map(|()| self.key)
    }

    /// For a method that has no way to fail.
    #[inline]
    #[track_caller]
    pub fn expect(&self, core: &Core) -> K {
        assert!(self.store == core.id(), "{WRONG_STORE}");
        self.key
    }
}

const WRONG_STORE: &str = "an item was used with a store that it does not belong to";

#[inline]
pub(crate) fn check_store(owner: StoreId, core: &Core) -> Result<()> {
    if owner == core.id() { Ok(()) } else { Err(wrong_store()) }
}

#[cold]
pub(crate) fn wrong_store() -> crate::Error {
    crate::Error::msg(WRONG_STORE)
}
