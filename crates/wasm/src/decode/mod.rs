//! A module's declarations, read from its binary form.
//!
//! Every list is a whole index space, with the imported members first. Function bodies, names and hints
//! are found only when someone asks, so a precompiled module never touches those pages of its file.

mod convert;
mod inlines;
mod lazy;
mod lines;
mod sections;
mod validate;

pub use lazy::BranchHint;
pub use lines::{LineTable, SourceFrame, SourceLine};
pub use validate::{DecodeError, MAX_MODULE_BYTES, all_features, validate};

use crate::types::{DefinedType, ExternType, FuncType, GlobalType, MemoryType, RefType, SubType, TableType};
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;
use wasmparser::WasmFeatures;

/// The binary form of a module, wherever it is kept.
pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub struct Module {
    source: Bytes,
    pub features: WasmFeatures,
    pub types: Vec<SubType>,
    /// The identity of each type.
    pub defined_types: Vec<DefinedType>,
    /// For each type, the first index of the same type. Equal types are interchangeable, so anything
    /// that tells types apart, such as an alias class, must go by this.
    pub canonical_types: Vec<u32>,
    pub imports: Vec<Import>,
    pub imported: Imported,
    pub functions: Vec<Function>,
    /// The defined functions that have a record, in the order of their records.
    pub escaping: Vec<u32>,
    pub tables: Vec<Table>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<Global>,
    /// The index of each tag's function type.
    pub tags: Vec<u32>,
    pub exports: Vec<Export>,
    pub start: Option<u32>,
    pub elements: Vec<ElementSegment>,
    pub data: Vec<DataSegment>,
    pub custom_sections: Vec<(Box<str>, Range<u32>)>,
    /// The contents of the code section.
    pub code: Range<u32>,
    /// Whether the base register holds the heap's address, and not that of memory 0. If it does not, no
    /// struct, array or host object can reach this module's code; exceptions and `i31`s can.
    pub base_is_heap: bool,
    lazy: lazy::Indexes,
}

/// How many members of each index space are imported.
#[derive(Clone, Copy, Default, Debug)]
pub struct Imported {
    pub functions: u32,
    pub tables: u32,
    pub memories: u32,
    pub globals: u32,
    pub tags: u32,
}

/// A member of one of the index spaces.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Entity {
    Function(u32),
    Table(u32),
    Memory(u32),
    Global(u32),
    Tag(u32),
}

pub struct Import {
    pub module: Box<str>,
    pub name: Box<str>,
    pub entity: Entity,
}

pub struct Export {
    pub name: Box<str>,
    pub entity: Entity,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub ty: u32,
    /// For a defined function that can be called other than directly, the number of its record.
    /// Only these need a checked entry.
    pub record: Option<u32>,
}

pub struct Table {
    pub ty: TableType,
    /// What a defined table is filled with, if not null.
    pub initializer: Option<ConstExpr>,
}

pub struct Global {
    pub ty: GlobalType,
    /// Absent for an import.
    pub initializer: Option<ConstExpr>,
}

pub struct ElementSegment {
    pub ty: RefType,
    pub mode: SegmentMode,
    pub items: ElementItems,
}

pub enum ElementItems {
    Functions(Box<[u32]>),
    Expressions(Box<[ConstExpr]>),
}

pub struct DataSegment {
    pub mode: SegmentMode,
    pub bytes: Range<u32>,
}

pub enum SegmentMode {
    Passive,
    Declared,
    /// Copied into the table or memory `target` when the module is instantiated.
    Active {
        target: u32,
        offset: Offset,
    },
}

/// Where an active segment goes. A Go program has 100,000 segments, so the usual case is small and ready.
pub enum Offset {
    Constant(u64),
    Computed(Box<ConstExpr>),
}

/// A constant expression, in postfix order.
pub type ConstExpr = SmallVec<[ConstOp; 1]>;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ConstOp {
    I32(i32),
    I64(i64),
    F32(u32),
    F64(u64),
    V128([u8; 16]),
    RefNull,
    RefFunc(u32),
    RefI31,
    GlobalGet(u32),
    I32Add,
    I32Sub,
    I32Mul,
    I64Add,
    I64Sub,
    I64Mul,
    StructNew(u32),
    StructNewDefault(u32),
    ArrayNew(u32),
    ArrayNewDefault(u32),
    ArrayNewFixed { ty: u32, length: u32 },
}

impl Module {
    pub fn bytes(&self) -> &[u8] {
        (*self.source).as_ref()
    }

    pub fn slice(&self, range: &Range<u32>) -> &[u8] {
        &self.bytes()[range.start as usize..range.end as usize]
    }

    pub fn defined_functions(&self) -> Range<u32> {
        self.imported.functions..self.functions.len() as u32
    }

    pub fn function_type(&self, function: u32) -> &FuncType {
        self.types[self.functions[function as usize].ty as usize].func()
    }

    pub fn tag_type(&self, tag: u32) -> &FuncType {
        self.types[self.tags[tag as usize] as usize].func()
    }

    pub fn custom_section(&self, name: &str) -> Option<Range<u32>> {
        self.custom_sections.iter().find(|(found, _)| **found == *name).map(|(_, range)| range.clone())
    }

    pub fn entity_type(&self, entity: Entity) -> ExternType {
        let identity = &mut |&index: &u32| self.defined_types[index as usize].clone();
        match entity {
            Entity::Function(index) => ExternType::Func(identity(&self.functions[index as usize].ty)),
            Entity::Table(index) => ExternType::Table(self.tables[index as usize].ty.map(identity)),
            Entity::Memory(index) => ExternType::Memory(self.memories[index as usize]),
            Entity::Global(index) => ExternType::Global(self.globals[index as usize].ty.map(identity)),
            Entity::Tag(index) => ExternType::Tag(identity(&self.tags[index as usize])),
        }
    }
}

impl ElementItems {
    pub fn count(&self) -> usize {
        match self {
            Self::Functions(functions) => functions.len(),
            Self::Expressions(expressions) => expressions.len(),
        }
    }
}
