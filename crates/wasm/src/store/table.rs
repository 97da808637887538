//! Tables. Zeroed entries are a valid table, so making one costs nothing: an entry of a table of
//! functions is looked up in its module's image when it is first used, and is null if the image lacks it.

use super::block::Block;
use super::chunks::{in_chunks, span};
use super::{Fault, Growth, InstanceId, Store, TableId};
use crate::context::{Record, TableEntry, TableView, entry_size, table_entry};
use crate::gc::Ref;
use crate::types::{DefinedType, TableType};
use anyhow::{Context, Result, ensure};
use seaglass_ir::Trap;
use std::ops::Range;

const CHUNK_ENTRIES: usize = 1 << 16;

/// The address of a record, or a reference into the heap, as the table's type says.
pub type Element = u64;

pub(super) struct Table {
    ty: TableType<DefinedType>,
    /// Points into `_home` or into the defining instance's context.
    view: *mut TableView,
    _home: Option<Block>,
    /// Absent while the entries are in the context.
    storage: Option<Block>,
    /// The defining instance, and the table's index there.
    origin: Option<(InstanceId, u32)>,
}

/// The part of a context that a table lives in.
pub(super) struct TableHome {
    pub view: *mut TableView,
    pub entries: Option<*mut u8>,
    pub origin: (InstanceId, u32),
}

impl Table {
    pub fn view_address(&self) -> *mut TableView {
        self.view
    }

    fn view(&self) -> TableView {
        // SAFETY: the view lives as long as the store, and only this table writes it.
        unsafe { self.view.read() }
    }

    fn set_view(&mut self, entries: *mut u8, size: u64) {
        // SAFETY: as in `view`.
        unsafe { self.view.write(TableView { entries, size }) }
    }

    fn range(&self, start: u64, count: u64) -> Result<Range<usize>, Trap> {
        span(start, count, self.view().size, Trap::TableOutOfBounds)
    }

    /// The entries of a table of functions; none for any other.
    fn functions(&mut self) -> &mut [TableEntry] {
        let TableView { entries, size } = self.view();
        let size = if self.ty.element.is_func() { size as usize } else { 0 };
        // SAFETY: the view describes aligned entries of this kind, and guest code is not running.
        unsafe { std::slice::from_raw_parts_mut(entries.cast(), size) }
    }

    /// The entries of a table of heap references; none for any other.
    pub fn references(&mut self) -> &mut [Ref] {
        let TableView { entries, size } = self.view();
        let size = if self.ty.element.is_func() { 0 } else { size as usize };
        // SAFETY: as in `functions`.
        unsafe { std::slice::from_raw_parts_mut(entries.cast(), size) }
    }

    /// # Safety
    /// `value` must be of the table's type, and from its store.
    unsafe fn fill(&mut self, range: Range<usize>, value: Element) {
        if self.ty.element.is_func() {
            let record = value as *const Record;
            // SAFETY: a function reference is null or the address of a record.
            let type_id = unsafe { record.as_ref() }.map_or(table_entry::NULL, |record| record.type_id);
            self.functions()[range].fill(TableEntry { record, type_id });
        } else {
            self.references()[range].fill(Ref(value as u32));
        }
    }

    /// Adds zeroed entries.
    fn extend_to(&mut self, size: u64) -> Option<()> {
        let old = self.view();
        let entry_size = entry_size(&self.ty) as usize;
        let bytes = (size as usize).checked_mul(entry_size)?;
        if self.storage.as_ref().is_none_or(|storage| storage.size() < bytes) {
            let used = old.size as usize * entry_size;
            let storage = Block::new(bytes.max(2 * used))?;
            if used > 0 {
                // SAFETY: both blocks hold at least `used` bytes.
                unsafe { storage.start().copy_from_nonoverlapping(old.entries, used) };
            }
            self.storage = Some(storage);
        }
        self.set_view(self.storage.as_ref()?.start(), size);
        Some(())
    }
}

impl Store {
    /// A table of nulls, which the caller must fill if its type has none.
    pub(super) fn add_table(
        &mut self,
        ty: TableType<DefinedType>,
        home: Option<TableHome>,
    ) -> Result<TableId> {
        let (size, limit) = (ty.limits.minimum, self.limits.table);
        ensure!(size <= limit, "a table starts with {size} elements, and the table limit is {limit}");
        let growth = Growth::Table { current: 0, desired: size, maximum: ty.limits.maximum };
        ensure!(self.allows(growth)?, "a table starts with {size} elements, which exceeds the table limit");
        let no_room = || format!("the system has no memory for a table of {size} elements");
        let (view, entries, origin, block) = match home {
            Some(home) => (home.view, home.entries, Some(home.origin), None),
            None => {
                let block = Block::new(size_of::<TableView>()).with_context(no_room)?;
                (block.field(0), None, None, Some(block))
            }
        };
        let mut table = Table { ty, view, _home: block, storage: None, origin };
        match entries {
            Some(entries) => table.set_view(entries, size),
            None => table.extend_to(size).with_context(no_room)?,
        }
        self.tables.push(table);
        Ok(TableId(self.tables.len() as u32 - 1))
    }

    /// # Safety
    /// `value` must be of the table's element type, and from this store. The same goes for every
    /// function that puts an [`Element`] in a table.
    pub unsafe fn new_table(&mut self, ty: TableType<DefinedType>, value: Element) -> Result<TableId> {
        self.check_counts(0, 1, 0)?;
        let table = self.add_table(ty, None)?;
        // SAFETY: promised by the caller.
        unsafe { self.initialize_entries(table, 0, value) };
        Ok(table)
    }

    /// Gives `value` to the zeroed entries from `start` on.
    pub(super) unsafe fn initialize_entries(&mut self, table: TableId, start: u64, value: Element) {
        let table = &mut self.tables[table.0 as usize];
        if value != 0 {
            // SAFETY: promised by the caller.
            unsafe { table.fill(start as usize..table.view().size as usize, value) }
        }
    }

    /// The declared type.
    pub fn table_type(&self, table: TableId) -> &TableType<DefinedType> {
        &self.tables[table.0 as usize].ty
    }

    pub fn table_size(&self, table: TableId) -> u64 {
        self.tables[table.0 as usize].view().size
    }

    pub fn table_get(&mut self, id: TableId, index: u64) -> Result<Element, Trap> {
        let table = &mut self.tables[id.0 as usize];
        let range = table.range(index, 1)?;
        let Some(&entry) = table.functions().get(range.start) else {
            return Ok(table.references()[range.start].0.into());
        };
        if entry.type_id != table_entry::UNRESOLVED {
            return Ok(entry.record as Element);
        }
        let record = table.origin.and_then(|(instance, table)| {
            let instance = &self.instances[instance.0 as usize];
            Some(instance.record(instance.module.plan().initial_entry(table, range.start)?) as Element)
        });
        // SAFETY: the image is made of segments that were validated against this table.
        unsafe { table.fill(range, record.unwrap_or(0)) };
        Ok(record.unwrap_or(0))
    }

    /// # Safety
    /// See [`Self::new_table`].
    pub unsafe fn table_fill(
        &mut self,
        table: TableId,
        to: u64,
        value: Element,
        count: u64,
    ) -> Result<(), Trap> {
        let table = &mut self.tables[table.0 as usize];
        let to = table.range(to, count)?;
        in_chunks(&self.thread, to.len(), CHUNK_ENTRIES, false, |part| {
            // SAFETY: promised by the caller.
            unsafe { table.fill(to.start + part.start..to.start + part.end, value) }
        })
    }

    /// Adds `count` entries and gives the old size, unless a limit forbids it.
    ///
    /// # Safety
    /// See [`Self::new_table`].
    pub unsafe fn table_grow(
        &mut self,
        id: TableId,
        count: u64,
        value: Element,
    ) -> Result<Option<u64>, Fault> {
        let (ty, current) = (self.table_type(id), self.table_size(id));
        if count == 0 {
            return Ok(Some(current));
        }
        let (maximum, desired) = (ty.limits.maximum, current.saturating_add(count));
        let addressable = if ty.is_64 { u64::MAX - 1 } else { u32::MAX.into() };
        if !self.allows(Growth::Table { current, desired, maximum })?
            || desired > maximum.unwrap_or(addressable).min(self.limits.table)
            || self.tables[id.0 as usize].extend_to(desired).is_none()
        {
            return Ok(None);
        }
        // SAFETY: promised by the caller.
        unsafe { self.initialize_entries(id, current, value) };
        Ok(Some(current))
    }

    /// # Safety
    /// The elements of `source` must be of a subtype of those of `target`.
    pub unsafe fn table_copy(
        &mut self,
        (target, to): (TableId, u64),
        (source, from): (TableId, u64),
        count: u64,
    ) -> Result<(), Trap> {
        self.tables[target.0 as usize].range(to, count)?;
        self.tables[source.0 as usize].range(from, count)?;
        for step in 0..count {
            let index = if to > from { count - 1 - step } else { step };
            let value = self.table_get(source, from + index)?;
            // SAFETY: promised by the caller.
            unsafe { self.table_fill(target, to + index, value, 1)? };
            if (step + 1).is_multiple_of(CHUNK_ENTRIES as u64) && self.thread.is_interrupted() {
                return Err(Trap::Interrupted);
            }
        }
        Ok(())
    }

    /// `table.init`, for an instruction that has been validated.
    pub(super) fn table_init(
        &mut self,
        instance: InstanceId,
        (table, to): (u32, u64),
        (segment, from): (u32, u64),
        count: u64,
    ) -> Result<(), Trap> {
        let instance = &self.instances[instance.0 as usize];
        let table = &mut self.tables[instance.tables[table as usize].0 as usize];
        let elements = instance.elements(segment, from, count)?;
        for (index, value) in table.range(to, count)?.zip(elements) {
            // SAFETY: validation matched the segment's type with the table's.
            unsafe { table.fill(index..index + 1, value) };
        }
        Ok(())
    }
}
