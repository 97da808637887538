//! Roots: the host's references, which the collector knows of and updates when it moves their objects.

use crate::store::{Core, Stored, wrong_store};
use crate::types::core;
use crate::{AsContext, AsContextMut, Result, StoreContext, StoreContextMut, error};
use anyhow::Context;
use seaglass_wasm::gc::{self, Collector, Handle, Ref, Roots};
use seaglass_wasm::store::{Element, Scope, ScopedRoot};
use std::marker::PhantomData;
use std::ops::Deref;

/// A kind of heap reference: [`ExternRef`](crate::ExternRef), [`AnyRef`](crate::AnyRef) and the like.
///
/// Not even generic code can pass one kind off as another:
///
/// ```compile_fail,E0133
/// # use seaglass::GcRef;
/// fn forge<A: GcRef, B: GcRef>(a: A) -> B { B::from_root(a.root()) }
/// ```
pub trait GcRef: Referent {}

/// Seals [`GcRef`]. Any code with that bound can call these, though it cannot name the trait.
pub trait Referent: Copy {
    const HEAP_TYPE: core::HeapType;

    /// # Safety
    /// The root must refer to something of this kind.
    unsafe fn from_root(root: Root) -> Self;

    fn root(&self) -> Root;
}

/// An entry in a store's stack of roots.
#[derive(Clone, Copy, Debug)]
pub struct Root(Stored<ScopedRoot>);

impl Root {
    /// The reference, which is good until the next allocation.
    pub(super) fn get(self, store: &Core) -> Result<Ref> {
        store.rooted(self.0.get(store)?).context(
            "a reference was used after its scope ended: keep it longer with `Rooted::to_owned_rooted`",
        )
    }
}

/// Declares a kind of heap reference.
macro_rules! referent {
    ($(#[$doc:meta])* $name:ident: $heap:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(super::rooted::Root);

        impl super::GcRef for $name {}

        impl super::rooted::Referent for $name {
            const HEAP_TYPE: crate::types::core::HeapType = crate::types::core::HeapType::$heap;

            unsafe fn from_root(root: super::rooted::Root) -> Self {
                Self(root)
            }

            fn root(&self) -> super::rooted::Root {
                self.0
            }
        }
    };
}
pub(super) use referent;

/// A reference that keeps its object alive until the scope that it was made in ends.
///
/// That scope is the innermost [`RootScope`] or host function, and otherwise the life of the store. Using
/// the reference afterwards is an error. [`Self::to_owned_rooted`] gives one that lasts until it is dropped.
#[derive(Clone, Copy, Debug)]
pub struct Rooted<T: GcRef>(T);

impl<T: GcRef> Rooted<T> {
    /// Roots a reference of this kind, unless it is null.
    pub(crate) fn new(store: &mut Core, reference: Ref) -> Option<Self> {
        (!reference.is_null()).then(|| Self::not_null(store, reference))
    }

    pub(super) fn not_null(store: &mut Core, reference: Ref) -> Self {
        let root = store.root(reference);
        Self::of_root(Root(Stored::new(store, root)))
    }

    /// The same root, for a reference that is known to be of the other kind too.
    pub(super) fn cast(other: &impl GcRef) -> Self {
        Self::of_root(other.root())
    }

    fn of_root(root: Root) -> Self {
        // SAFETY: only this crate makes a `Rooted`, and only of a reference whose kind it knows.
        Self(unsafe { T::from_root(root) })
    }

    pub(crate) fn get(&self, store: &Core) -> Result<Ref> {
        self.0.root().get(store)
    }

    pub(crate) fn element(reference: Option<Self>, store: &Core) -> Result<Element> {
        reference.map_or(Ok(0), |reference| Ok(reference.get(store)?.0.into()))
    }

    /// A reference to the same object that does not depend on a scope.
    pub fn to_owned_rooted(&self, mut store: impl AsContextMut) -> Result<OwnedRooted<T>> {
        let store = store.as_context_mut().core;
        let reference = self.get(store)?;
        Ok(OwnedRooted { handle: store.gc.root(reference).map_err(error::from_heap)?, kind: PhantomData })
    }

    /// A reference to the same object that does not keep it alive.
    pub fn downgrade(&self, mut store: impl AsContextMut) -> Result<Weak<T>> {
        let store = store.as_context_mut().core;
        let reference = self.get(store)?;
        let weak = store.gc.heap_mut().map_err(error::from_heap)?.downgrade(reference);
        Ok(Weak { weak, kind: PhantomData })
    }

    /// Whether two references are to the same object, or are the same `i31`.
    pub fn ref_eq(store: impl AsContext, a: &Self, b: &Self) -> Result<bool> {
        let store = store.as_context().core;
        Ok(a.get(store)? == b.get(store)?)
    }
}

impl<T: GcRef> Deref for Rooted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Runs an allocation, which may move every object.
pub(super) fn allocate(
    store: &mut Core,
    allocation: impl FnOnce(&mut Collector, &mut dyn Roots) -> Result<Ref, gc::Error>,
) -> Result<Ref> {
    store.with_roots(allocation).map_err(error::from_heap)
}

/// A reference that keeps its object alive until it and its clones are dropped.
#[derive(Clone, Debug)]
pub struct OwnedRooted<T: GcRef> {
    handle: Handle,
    kind: PhantomData<T>,
}

impl<T: GcRef> OwnedRooted<T> {
    /// A reference to the same object in the current scope.
    ///
    /// # Panics
    /// If the object is in another store.
    pub fn to_rooted(&self, mut store: impl AsContextMut) -> Rooted<T> {
        let store = store.as_context_mut().core;
        let reference = store.gc.get(&self.handle).unwrap_or_else(|| panic!("{}", wrong_store()));
        Rooted::not_null(store, reference)
    }
}

/// A reference that does not keep its object alive. [`Rooted::downgrade`] makes one.
#[derive(Clone, Debug)]
pub struct Weak<T: GcRef> {
    weak: gc::Weak,
    kind: PhantomData<T>,
}

impl<T: GcRef> Weak<T> {
    /// A reference to the object in the current scope, unless it was collected or is in another store.
    pub fn upgrade(&self, mut store: impl AsContextMut) -> Option<Rooted<T>> {
        let store = store.as_context_mut().core;
        let reference = store.gc.heap()?.upgrade(&self.weak)?;
        Rooted::new(store, reference)
    }
}

/// Stands for a store, and when it is dropped lets go of every [`Rooted`] that was made meanwhile.
///
/// Use one around each turn of a loop that gets references from the guest, so that they can be collected.
pub struct RootScope<C: AsContextMut> {
    store: C,
    scope: Scope,
}

impl<C: AsContextMut> RootScope<C> {
    /// Opens a scope in `store`.
    pub fn new(store: C) -> Self {
        Self { scope: store.as_context().core.enter_scope(), store }
    }
}

impl<C: AsContextMut> Drop for RootScope<C> {
    fn drop(&mut self) {
        self.store.as_context_mut().core.leave_scope(self.scope);
    }
}

impl<C: AsContextMut> AsContext for RootScope<C> {
    type Data = C::Data;

    fn as_context(&self) -> StoreContext<'_, C::Data> {
        self.store.as_context()
    }
}

impl<C: AsContextMut> AsContextMut for RootScope<C> {
    fn as_context_mut(&mut self) -> StoreContextMut<'_, C::Data> {
        self.store.as_context_mut()
    }
}
