//! Safe points, and everything outside the heap that keeps a cell alive.

use super::jobs::Jobs;
use super::{Context, Failure, Machine, Result};
use crate::feedback;
use crate::layout::Tagged;
use crate::space::{Class, Space, WeakTables};
use crate::value::Handles;
use seaglass_heap::{Error, Heap, Ref, Roots, visit_tagged};
use seaglass_ir::Trap;
use seaglass_runtime::Thread;
use std::cell::Cell;

/// What lives as long as the machine. It is a list in the heap, so that a minor collection need not scan it.
pub(super) struct Kept {
    list: Cell<Ref>,
    count: Cell<u32>,
}

impl Kept {
    pub fn new(space: &Space) -> Self {
        let cells = space.permanent_cells().map(Tagged::cell);
        Self {
            list: space.resized_list(space.list_of(cells), 512).into(),
            count: (cells.len() as u32).into(),
        }
    }
}

struct MachineRoots<'a> {
    thread: &'a Thread,
    context: &'a mut Context,
    handles: &'a mut Handles,
    jobs: &'a mut Jobs,
    kept: &'a mut Kept,
    weak: &'a mut WeakTables,
    feedback: &'a mut feedback::State,
    recent_classes: &'a [Cell<Class>],
    recent_copies: &'a [Cell<[Class; 3]>],
}

impl Roots for MachineRoots<'_> {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        // SAFETY: the slot holds a reference, and its frame is waiting for a call to return.
        self.thread.visit_references(|slot| visitor(unsafe { &mut *slot.cast() }));
        let Context { new_target, exception, arguments, global, .. } = self.context;
        let words = [new_target, exception, arguments].map(Cell::get_mut);
        for value in self.handles.values_mut().iter_mut().chain(words).chain(self.jobs.values_mut()) {
            visit_tagged(&mut value.0, visitor);
        }
        visitor(global.get_mut());
        visitor(self.kept.list.get_mut());
    }

    fn forget_dead(&mut self, is_live: &dyn Fn(Ref) -> bool) {
        self.weak.forget_dead(is_live);
        self.feedback.forget_dead(is_live);
        self.recent_classes.iter().for_each(|class| class.set(Class::default()));
        self.recent_copies.iter().for_each(|classes| classes.set(Default::default()));
    }
}

impl Machine {
    /// Keeps a value alive for as long as the machine.
    pub fn keep(&self, value: Tagged) {
        let Kept { list, count } = &self.kept;
        if count.get() == self.space.length(list.get()) {
            list.set(self.space.resized_list(list.get(), 2 * count.get()));
        }
        self.space.set_element(list.get(), count.replace(count.get() + 1), value);
    }

    /// Does something that may move cells, and may find that the heap is full.
    pub(super) fn with_roots<T>(
        &mut self,
        work: impl FnOnce(&mut Heap, &mut dyn Roots) -> Result<T, Error>,
    ) -> Result<T> {
        let Machine {
            space,
            thread,
            context,
            handles,
            jobs,
            kept,
            feedback,
            recent_classes,
            recent_copies,
            ..
        } = self;
        let (heap, weak) = space.parts();
        let mut roots = MachineRoots {
            thread,
            context,
            handles,
            jobs,
            kept,
            weak,
            feedback,
            recent_classes,
            recent_copies,
        };
        work(heap, &mut roots).map_err(|_| self.fail(Failure::Trap(Trap::OutOfMemory)))
    }

    /// Collects if that is due, and notices a timeout.
    #[inline]
    pub fn safe_point(&mut self) -> Result<()> {
        if self.space.is_collection_due() || self.thread.is_interrupted() { self.pause() } else { Ok(()) }
    }

    #[cold]
    fn pause(&mut self) -> Result<()> {
        if self.thread.is_interrupted() {
            return Err(self.fail(Failure::Trap(Trap::Interrupted)));
        }
        self.with_roots(|heap, roots| heap.collect_due(roots))
    }

    /// Frees every dead cell.
    pub fn collect(&mut self) -> Result<()> {
        self.with_roots(|heap, roots| {
            heap.collect(roots);
            Ok(())
        })
    }
}
