//! Tables.

use crate::store::{Core, Stored};
use crate::{AsContext, AsContextMut, Ref, Result, TableType, Trap, error};
use anyhow::{Context, ensure};
use seaglass_wasm::store::{Element, TableId};

/// A table in a [`Store`](crate::Store): a growable list of references.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Table(pub(crate) Stored<TableId>);

impl Table {
    /// Makes a table that is filled with `init`. It fails if that does not fit the type, or at a limit.
    pub fn new(mut store: impl AsContextMut, ty: TableType, init: Ref) -> Result<Self> {
        ensure!(
            ty.maximum().is_none_or(|most| ty.minimum() <= most),
            "a table's minimum exceeds its maximum"
        );
        let (store, ty) = (store.as_context_mut().core, ty.to_core());
        let value = init.to_element(store, &ty.element)?;
        // SAFETY: the value has been checked.
        let table = unsafe { store.new_table(ty, value)? };
        Ok(Self(Stored::new(store, table)))
    }

    /// The declared type.
    pub fn ty(&self, store: impl AsContext) -> TableType {
        let store = store.as_context().core;
        TableType::from_core(store.table_type(self.0.expect(store)))
    }

    /// The number of elements.
    pub fn size(&self, store: impl AsContext) -> u64 {
        let store = store.as_context().core;
        store.table_size(self.0.expect(store))
    }

    /// One element, unless `index` is out of bounds.
    pub fn get(&self, mut store: impl AsContextMut, index: u64) -> Option<Ref> {
        let store = store.as_context_mut().core;
        let table = self.0.expect(store);
        let (element, hierarchy) =
            (store.table_get(table, index).ok()?, store.table_type(table).element.heap.hierarchy());
        // SAFETY: a table holds references of its type.
        Some(unsafe { Ref::from_element(store, hierarchy, element) })
    }

    /// Changes one element. It fails if `index` is out of bounds, or if `val` does not fit the type.
    pub fn set(&self, store: impl AsContextMut, index: u64, val: Ref) -> Result<()> {
        self.fill(store, index, val, 1)
    }

    /// Changes `len` elements from `dst` on, or none if they are not all in bounds.
    pub fn fill(&self, mut store: impl AsContextMut, dst: u64, val: Ref, len: u64) -> Result<()> {
        let store = store.as_context_mut().core;
        let (table, value) = self.with_element(store, val)?;
        // SAFETY: the value has been checked.
        Ok(unsafe { store.table_fill(table, dst, value, len) }.map_err(Trap::from_core)?)
    }

    /// Adds `delta` copies of `init`, and gives the old size. It fails at the maximum or at a limit.
    pub fn grow(&self, mut store: impl AsContextMut, delta: u64, init: Ref) -> Result<u64> {
        let store = store.as_context_mut().core;
        let (table, value) = self.with_element(store, init)?;
        // SAFETY: the value has been checked.
        let old_size = unsafe { store.table_grow(table, delta, value) }.map_err(error::from_fault)?;
        old_size.with_context(|| format!("the table cannot grow by {delta} elements"))
    }

    /// Copies `len` elements between tables, or within one.
    pub fn copy(
        mut store: impl AsContextMut,
        dst_table: &Self,
        dst_index: u64,
        src_table: &Self,
        src_index: u64,
        len: u64,
    ) -> Result<()> {
        let store = store.as_context_mut().core;
        let (target, source) = (dst_table.0.get(store)?, src_table.0.get(store)?);
        let (expected, found) = (&store.table_type(target).element, &store.table_type(source).element);
        ensure!(
            found.matches(expected),
            "type mismatch: expected a table of {expected}, found one of {found}"
        );
        // SAFETY: the types have been checked.
        Ok(unsafe { store.table_copy((target, dst_index), (source, src_index), len) }
            .map_err(Trap::from_core)?)
    }

    fn with_element(&self, store: &Core, value: Ref) -> Result<(TableId, Element)> {
        let table = self.0.get(store)?;
        Ok((table, value.to_element(store, &store.table_type(table).element)?))
    }
}
