//! Tables, and the check of an indirect call.

use super::{Translator, classes, index_type, machine_type};
use crate::builtin::Builtin;
use crate::context::{entry_size, table_entry, table_view};
use crate::types::{TableType, ValType};
use seaglass_ir::{Access, AliasClass, Callee, Condition, Odds, Op, Trap, Type, Value};

/// An entry of a table, which is in bounds.
pub(super) struct Entry {
    table: u32,
    base: Value,
    index: Value,
    access: Access,
}

impl Translator<'_> {
    fn table_type(&self, table: u32) -> TableType {
        self.module.tables[table as usize].ty
    }

    /// Reads a field of a table's view.
    fn table_view(&mut self, table: u32, field: u32, ty: Type) -> Value {
        let is_fixed = self.table_type(table).fixed_size().is_some();
        let class = if is_fixed { AliasClass::IMMUTABLE } else { classes::TABLES };
        let (base, offset) = self.locate(self.layout.table(table).view);
        self.b.load(ty, Access::new(class, offset + field as i32), base)
    }

    fn table_length(&mut self, table: u32) -> Value {
        let ty = self.table_type(table);
        match ty.fixed_size() {
            Some(size) => self.b.constant(index_type(ty.is_64), size),
            None => self.table_view(table, table_view::SIZE, index_type(ty.is_64)),
        }
    }

    pub(super) fn table_entry(&mut self, table: u32, mut index: Value) -> Entry {
        let ty = self.table_type(table);
        if self.b.graph().constant(index).is_none_or(|index| index >= ty.limits.minimum) {
            let length = self.table_length(table);
            index = self.confine(index, length, 0, Trap::TableOutOfBounds);
        }
        let (base, offset) = match self.layout.table(table).inline_entries {
            Some(offset) => (self.b.context(), offset as i32),
            None => (self.table_view(table, table_view::ENTRIES, Type::POINTER), 0),
        };
        let access = Access::new(classes::TABLES, offset).with_scale(entry_size(&ty).ilog2() as u8);
        Entry { table, base, index, access }
    }

    fn entry_field(&mut self, entry: &Entry, field: u32, ty: Type) -> Value {
        let access = Access { offset: entry.access.offset + field as i32, ..entry.access };
        self.b.load_indexed(ty, access, entry.base, entry.index)
    }

    /// The record in an entry of a table of functions, or null if the entry is not resolved yet.
    pub(super) fn entry_record(&mut self, entry: &Entry) -> Value {
        self.entry_field(entry, table_entry::RECORD, Type::POINTER)
    }

    /// The entry's record if `is_ready`, and otherwise what `resolve` gives.
    fn record_or(
        &mut self,
        entry: &Entry,
        is_ready: Value,
        resolve: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let done = self.b.new_block(&[Type::POINTER]);
        let (ready, other) = self.b.branch(is_ready, Odds::LIKELY);
        self.b.bind(ready);
        let record = self.entry_record(entry);
        self.b.jump(done, &[record]);
        self.b.bind(other);
        let record = resolve(self);
        self.b.jump(done, &[record]);
        self.b.bind(done)[0]
    }

    /// The record to call for an entry that must hold a function of type `ty`.
    ///
    /// The builtin may resolve the entry, though it is called as one that writes nothing. The call that
    /// follows makes up for that, as nothing known of a table outlives it.
    pub(super) fn entry_callee(&mut self, entry: &Entry, ty: u32) -> Value {
        let (actual, expected) =
            (self.entry_field(entry, table_entry::TYPE_ID, Type::I32), self.type_word(ty));
        let is_same = self.b.compare(Condition::Equal, actual, expected);
        self.record_or(entry, is_same, |t| {
            let args = [t.b.i32(entry.table), entry.index, t.b.i32(ty)];
            t.call_builtin(Callee::Preserving, Builtin::IndirectCallee, &args, &[Type::POINTER])[0]
        })
    }

    pub(super) fn table_get(&mut self, table: u32) {
        let (index, element) = (self.pop(), self.table_type(table).element);
        let entry = self.table_entry(table, index);
        let value = if element.is_func() {
            let type_id = self.entry_field(&entry, table_entry::TYPE_ID, Type::I32);
            let is_resolved = self.b.with_constant(
                Op::Compare(Condition::NotEqual),
                type_id,
                table_entry::UNRESOLVED.into(),
            );
            self.record_or(&entry, is_resolved, |t| {
                let args = [t.b.i32(table), entry.index];
                t.ask(Builtin::TableGet, &args, Type::POINTER)
            })
        } else {
            self.entry_field(&entry, 0, machine_type(ValType::Ref(element)))
        };
        self.push_typed(value, ValType::Ref(element));
    }

    pub(super) fn table_set(&mut self, table: u32) {
        let [index, value] = self.pop_array();
        if self.table_type(table).element.is_func() {
            let table = self.b.i32(table);
            self.tell(Builtin::TableSet, &[table, index, value]);
        } else {
            let entry = self.table_entry(table, index);
            self.b.store_indexed(entry.access, entry.base, entry.index, value);
        }
    }

    pub(super) fn table_size(&mut self, table: u32) {
        let length = self.table_length(table);
        self.push(length);
    }

    pub(super) fn table_grow(&mut self, table: u32) {
        let [value, count] = self.pop_array();
        let args = [self.b.i32(table), value, count];
        let old = self.ask(Builtin::TableGrow, &args, self.b.ty(count));
        self.push(old);
    }

    pub(super) fn table_fill(&mut self, table: u32) {
        self.charge_for_length();
        let [to, value, count] = self.pop_array();
        let table = self.b.i32(table);
        self.tell(Builtin::TableFill, &[table, to, value, count]);
    }
}
