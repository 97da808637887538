//! The stack of handles, its scopes, and the roots that outlast them.

use super::{Handle, PLACE_SHIFT, Sort, Value};
use crate::layout::Tagged;
use crate::{Machine, Result};
use seaglass_heap::Ref;
use std::cell::UnsafeCell;

/// It grows under a shared borrow, which is sound as no method lends a part of it.
#[derive(Default)]
pub(crate) struct Handles(UnsafeCell<Vec<Tagged>>);

impl Handles {
    #[inline]
    fn with<T>(&self, work: impl FnOnce(&mut Vec<Tagged>) -> T) -> T {
        // SAFETY: the callers below do not nest, and keep no borrow.
        work(unsafe { &mut *self.0.get() })
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.with(|stack| stack.len())
    }

    #[inline]
    pub fn push(&self, value: Tagged) -> usize {
        self.with(|stack| {
            stack.push(value);
            stack.len() - 1
        })
    }

    #[inline]
    fn get(&self, place: usize) -> Tagged {
        self.with(|stack| stack[place])
    }

    #[inline]
    pub fn set(&self, place: usize, value: Tagged) {
        self.with(|stack| stack[place] = value);
    }

    #[inline]
    pub fn truncate(&mut self, height: usize) {
        self.0.get_mut().truncate(height);
    }

    pub fn values_mut(&mut self) -> &mut [Tagged] {
        self.0.get_mut()
    }
}

/// A handle that can be given another value, also from an inner scope.
#[derive(Clone, Copy, Debug)]
pub struct Variable(usize);

/// Keeps a value alive until its last clone is dropped.
#[derive(Clone, Debug)]
pub struct Root(Rooted);

#[derive(Clone, Debug)]
enum Rooted {
    Plain(Tagged),
    Cell(seaglass_heap::Handle),
}

impl Machine {
    /// Keeps a raw value until the end of the scope.
    #[inline]
    pub fn handle(&self, value: Tagged) -> Value {
        let Some(cell) = value.as_cell() else { return Value(value) };
        let (header, descriptors) = (self.space.header(cell), &self.space.descriptors);
        let sort = if header.0 >= descriptors.first_object.0 {
            Sort::Object
        } else if header.0 >= descriptors.string.0 {
            Sort::String
        } else {
            self.rare_sort(cell)
        };
        Value::cell(self.handles.push(value), sort)
    }

    fn rare_sort(&self, cell: Ref) -> Sort {
        let descriptors = &self.space.descriptors;
        match self.space.header(cell) {
            header if header == descriptors.list => Sort::List,
            header if header == descriptors.symbol => Sort::Symbol,
            header if header == descriptors.bigint => Sort::BigInt,
            header if header == descriptors.bytes => Sort::Bytes,
            _ => Sort::Other,
        }
    }

    /// The value as the heap holds it, until the next safe point.
    #[inline]
    pub fn raw(&self, value: Value) -> Tagged {
        match value.0.as_cell() {
            Some(bits) => self.handles.get((bits.0 >> PLACE_SHIFT) as usize),
            None => value.0,
        }
    }

    /// Keeps a cell whose sort is known.
    #[inline]
    pub(crate) fn hold<H: Handle>(&self, cell: Ref) -> H {
        H::at(self.handles.push(Tagged::cell(cell)))
    }

    #[inline]
    pub(crate) fn hold_unless_null<H: Handle>(&self, cell: Ref) -> Option<H> {
        (!cell.is_null()).then(|| self.hold(cell))
    }

    /// Where a cell is, until the next safe point.
    #[inline]
    pub fn cell(&self, handle: impl Handle) -> Ref {
        self.handles.get(handle.place()).reference()
    }

    /// Whether two values have the same bits, or are the same cell.
    #[inline]
    pub fn same(&self, left: impl Into<Value>, right: impl Into<Value>) -> bool {
        self.raw(left.into()) == self.raw(right.into())
    }

    /// Does some work and forgets the handles that it made, so `T` must hold none. Its end is a safe point,
    /// where the machine may collect or time out.
    #[inline]
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        let height = self.handles.height();
        let result = work(self);
        self.handles.truncate(height);
        let value = result?;
        self.safe_point()?;
        Ok(value)
    }

    /// A scope that one value outlasts.
    #[inline]
    pub fn scope_value(&mut self, work: impl FnOnce(&mut Machine) -> Result<Value>) -> Result<Value> {
        let height = self.handles.height();
        let result = work(self).map(|value| self.raw(value));
        self.handles.truncate(height);
        let value = self.handle(result?);
        self.safe_point()?;
        Ok(value)
    }

    pub fn variable(&self, value: Value) -> Variable {
        Variable(self.handles.push(self.raw(value)))
    }

    #[inline]
    pub fn assign(&self, variable: Variable, value: Value) {
        self.handles.set(variable.0, self.raw(value));
    }

    #[inline]
    pub fn read(&self, variable: Variable) -> Value {
        self.handle(self.handles.get(variable.0))
    }

    pub fn root(&self, value: Value) -> Root {
        let raw = self.raw(value);
        Root(raw.as_cell().map_or(Rooted::Plain(raw), |cell| Rooted::Cell(self.space.root(cell))))
    }

    /// Undefined if the root belongs to another machine.
    pub fn rooted(&self, root: &Root) -> Value {
        self.handle(match &root.0 {
            Rooted::Plain(value) => *value,
            Rooted::Cell(handle) => self.space.rooted(handle).map_or(Tagged::UNDEFINED, Tagged::cell),
        })
    }
}
