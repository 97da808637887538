//! Every place outside the heap where a store keeps a reference.

use super::Store;
use super::global::HostGlobal;
use super::instance::Instance;
use super::table::Table;
use crate::gc::{Collector, Ref, Roots};
use seaglass_runtime::Thread;

/// A stack of references that the host or the runtime is working with. Leaving a scope pops those that
/// were pushed inside it.
#[derive(Default)]
pub(super) struct ScopedRoots {
    entries: Vec<(u64, Ref)>,
    /// Changes with every pop, so that a new entry is not mistaken for the one that had its place.
    generation: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ScopedRoot {
    generation: u64,
    index: usize,
}

/// The height of the stack when a scope was entered.
#[derive(Clone, Copy, Debug)]
pub struct Scope(usize);

/// All that the collector must see of a store.
struct StoreRoots<'a> {
    thread: &'a Thread,
    instances: &'a mut [Instance],
    tables: &'a mut [Table],
    globals: &'a [HostGlobal],
    scoped: &'a mut ScopedRoots,
    pending_exception: &'a mut Ref,
}

impl Roots for StoreRoots<'_> {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        // SAFETY: the slot holds a reference, and its frame is waiting for a call to return.
        self.thread.visit_references(|slot| visitor(unsafe { &mut *slot.cast() }));
        self.instances.iter_mut().for_each(|instance| instance.visit_references(visitor));
        self.tables.iter_mut().flat_map(Table::references).for_each(&mut *visitor);
        for global in self.globals.iter().filter(|global| global.ty.content.is_traced()) {
            // SAFETY: the cell holds a reference, and guest code is not running.
            visitor(unsafe { &mut *global.cell.field(0) });
        }
        self.scoped.entries.iter_mut().for_each(|(_, reference)| visitor(reference));
        visitor(self.pending_exception);
    }
}

impl Store {
    /// Does something that may move objects.
    #[inline]
    pub fn with_roots<T>(&mut self, work: impl FnOnce(&mut Collector, &mut dyn Roots) -> T) -> T {
        let mut roots = StoreRoots {
            thread: &self.thread,
            instances: &mut self.instances,
            tables: &mut self.tables,
            globals: &self.globals,
            scoped: &mut self.scoped,
            pending_exception: &mut self.pending_exception,
        };
        work(&mut self.gc, &mut roots)
    }

    #[inline]
    pub fn enter_scope(&self) -> Scope {
        Scope(self.scoped.entries.len())
    }

    #[inline]
    pub fn leave_scope(&mut self, scope: Scope) {
        if self.scoped.entries.len() > scope.0 {
            self.scoped.entries.truncate(scope.0);
            self.scoped.generation += 1;
        }
    }

    /// Keeps a reference alive and up to date until the innermost scope is left.
    pub fn root(&mut self, reference: Ref) -> ScopedRoot {
        let ScopedRoots { entries, generation } = &mut self.scoped;
        entries.push((*generation, reference));
        ScopedRoot { generation: *generation, index: entries.len() - 1 }
    }

    /// What a root refers to now, unless its scope has been left.
    pub fn rooted(&self, root: ScopedRoot) -> Option<Ref> {
        let &(generation, reference) = self.scoped.entries.get(root.index)?;
        (generation == root.generation).then_some(reference)
    }
}
