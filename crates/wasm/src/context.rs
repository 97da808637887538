//! The layout of an instance's context, and of the records and tables that generated code reads.
//!
//! After the header that every context has come, in order: the fixed fields below, memories, globals,
//! tables, builtins, imported functions, tags, types, records, and the entries of fixed-size tables. What
//! is hottest is first, where its offset fits a byte. Only the contents of mutable globals, the sizes of
//! memories, and tables change after instantiation.

use crate::builtin::Builtin;
use crate::decode::Module;
use crate::types::{DefinedType, TableType};
pub use seaglass_codegen::abi::context::*;
use std::mem::offset_of;
use std::sync::atomic::AtomicU64;

/// The number of the instance in its store, for builtins.
pub const INSTANCE: u32 = HEADER_SIZE;
/// The address of the store's fuel, an `i64`. Code subtracts from it, and traps if it is then negative.
pub const FUEL: u32 = INSTANCE + 8;
pub const MEMORIES: u32 = FUEL + 8;

/// The largest table whose entries may live in the context.
const MAX_INLINE_ENTRIES: u64 = 1 << 16;

/// What a function reference points to. Every record is complete before its instance runs.
#[repr(C)]
pub struct Record {
    pub header: seaglass_runtime::Record,
    /// [`DefinedType::ancestors`] of the function's type.
    pub ancestors: *const u32,
    pub type_id: u32,
    /// The index of the function in its module, or all ones for a function of the host.
    pub function: u32,
}

impl Record {
    /// The caller keeps `ty` alive for as long as the record.
    #[inline]
    pub fn new(header: seaglass_runtime::Record, ty: &DefinedType, function: u32) -> Self {
        Self { header, ancestors: ty.ancestors().as_ptr(), type_id: ty.id(), function }
    }
}

/// Offsets in a [`Record`].
pub mod record {
    use super::{Record, offset_of};
    pub use seaglass_codegen::abi::record::{CODE, CONTEXT};

    pub const ANCESTORS: u32 = offset_of!(Record, ancestors) as u32;
    pub const TYPE_ID: u32 = offset_of!(Record, type_id) as u32;
    pub const FUNCTION: u32 = offset_of!(Record, function) as u32;
    pub const SIZE: u32 = size_of::<Record>() as u32;
}

/// An entry of a table of functions. (An entry of any other table is a 32-bit reference.)
///
/// The entry repeats its record's type, so that one comparison tells `call_indirect` that the entry is
/// resolved, is not null and has the right type. Every other case is for [`Builtin::IndirectCallee`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TableEntry {
    pub record: *const Record,
    pub type_id: u32,
}

/// Offsets in a [`TableEntry`], and the values of its `type_id` that are no type's.
pub mod table_entry {
    use super::{TableEntry, offset_of};

    pub const RECORD: u32 = offset_of!(TableEntry, record) as u32;
    pub const TYPE_ID: u32 = offset_of!(TableEntry, type_id) as u32;
    pub const SIZE: u32 = size_of::<TableEntry>() as u32;

    /// The entry still has its initial value, which only a builtin can tell.
    pub const UNRESOLVED: u32 = 0;
    pub const NULL: u32 = 1;
}

/// Where a table's entries are now, and how many there are. Growth changes both.
#[repr(C)]
pub struct TableView {
    pub entries: *mut u8,
    pub size: u64,
}

/// Offsets in a [`TableView`].
pub mod table_view {
    use super::{TableView, offset_of};

    pub const ENTRIES: u32 = offset_of!(TableView, entries) as u32;
    pub const SIZE: u32 = offset_of!(TableView, size) as u32;
}

/// What a context knows of a memory.
#[repr(C)]
pub struct MemoryView {
    pub base: *mut u8,
    /// The size in bytes: the next field for a memory that the instance defines and does not share.
    pub size: *const AtomicU64,
    pub own_size: AtomicU64,
}

/// Where something is, given an offset in the context.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Place {
    /// At this offset.
    Inline(u32),
    /// At the address at this offset.
    Indirect(u32),
}

impl Place {
    pub fn offset(self) -> u32 {
        let (Self::Inline(offset) | Self::Indirect(offset)) = self;
        offset
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TableLayout {
    /// The table's [`TableView`]. If its type has a fixed size, the view never changes.
    pub view: Place,
    /// The offset of the entries themselves, for a defined table of a fixed and modest size.
    pub inline_entries: Option<u32>,
}

/// The offsets in the context of any instance of one module.
pub struct ContextLayout {
    memory_sizes: Box<[Place]>,
    globals: Box<[Place]>,
    tables: Box<[TableLayout]>,
    builtins: u32,
    imported_functions: u32,
    tags: u32,
    types: u32,
    records: u32,
    pub size: u32,
}

/// The bytes that one entry of a table takes.
pub fn entry_size<I>(ty: &TableType<I>) -> u32 {
    if ty.element.is_func() { table_entry::SIZE } else { 4 }
}

impl ContextLayout {
    /// The limits of validation keep every context far below 2 GiB.
    pub fn new(module: &Module) -> Self {
        let mut end = MEMORIES;
        let mut reserve = |count: usize, size: u32| {
            let start = end.next_multiple_of(size.next_power_of_two().min(16));
            end = start + count as u32 * size;
            start
        };
        let imported = module.imported;

        reserve(module.memories.len() * size_of::<MemoryView>() / 8, 8);
        let memory_sizes = module.memories.iter().zip(0..).map(|(ty, index)| {
            if ty.shared || index < imported.memories {
                Place::Indirect(Self::memory(index) + offset_of!(MemoryView, size) as u32)
            } else {
                Place::Inline(Self::memory(index) + offset_of!(MemoryView, own_size) as u32)
            }
        });
        let globals = module.globals.iter().zip(0..).map(|(global, index)| {
            if global.ty.mutable && index < imported.globals {
                Place::Indirect(reserve(1, 8))
            } else {
                Place::Inline(reserve(1, global.ty.content.size()))
            }
        });
        let globals = globals.collect();
        let tables = (0..module.tables.len() as u32).map(|index| {
            let view = if index < imported.tables {
                Place::Indirect(reserve(1, 8))
            } else {
                Place::Inline(reserve(1, size_of::<TableView>() as u32))
            };
            TableLayout { view, inline_entries: None }
        });
        let mut tables: Box<[_]> = tables.collect();
        let builtins = reserve(Builtin::ALL.len(), 8);
        let imported_functions = reserve(imported.functions as usize, 8);
        let tags = reserve(module.tags.len(), 4);
        let types = reserve(module.types.len(), 4);
        let records = reserve(module.escaping.len(), record::SIZE);

        let mut room = MAX_INLINE_ENTRIES;
        for (layout, table) in tables.iter_mut().zip(&module.tables).skip(imported.tables as usize) {
            if let Some(size) = table.ty.fixed_size().filter(|&size| size <= room) {
                room -= size;
                layout.inline_entries = Some(reserve(size as usize, entry_size(&table.ty)));
            }
        }
        let memory_sizes = memory_sizes.collect();
        Self { memory_sizes, globals, tables, builtins, imported_functions, tags, types, records, size: end }
    }

    /// A [`MemoryView`].
    pub const fn memory(memory: u32) -> u32 {
        MEMORIES + memory * size_of::<MemoryView>() as u32
    }

    /// The address of a memory, which never moves.
    pub fn memory_base(&self, memory: u32) -> u32 {
        Self::memory(memory) + offset_of!(MemoryView, base) as u32
    }

    /// The size of a memory in bytes, a `u64`. That of a shared memory may grow at any time.
    pub fn memory_size(&self, memory: u32) -> Place {
        self.memory_sizes[memory as usize]
    }

    /// The value of a global. Globals and tables are roots, so a store to one needs no barrier.
    pub fn global(&self, global: u32) -> Place {
        self.globals[global as usize]
    }

    pub fn table(&self, table: u32) -> TableLayout {
        self.tables[table as usize]
    }

    /// The address of a builtin's C function.
    pub fn builtin(&self, builtin: Builtin) -> u32 {
        self.builtins + 8 * builtin as u32
    }

    /// The record of a function that is imported or has one.
    pub fn record(&self, module: &Module, function: u32) -> Place {
        match module.functions[function as usize].record {
            Some(number) => Place::Inline(self.own_record(number)),
            None => {
                assert!(function < module.imported.functions, "function {function} has no record");
                Place::Indirect(self.imported_functions + 8 * function)
            }
        }
    }

    /// The record of the function at position `number` of [`Module::escaping`].
    pub fn own_record(&self, number: u32) -> u32 {
        self.records + number * record::SIZE
    }

    /// The identity of a tag in its store, a `u32`: the header of its exceptions.
    pub fn tag(&self, tag: u32) -> u32 {
        self.tags + 4 * tag
    }

    /// A `u32`: the id of a function type, or the header of the objects of a struct or array type.
    pub fn type_word(&self, ty: u32) -> u32 {
        self.types + 4 * ty
    }
}
