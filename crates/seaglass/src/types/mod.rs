//! The types of values, functions, objects, imports and exports.

mod defined;
mod external;
mod value;

pub use defined::{ArrayType, ExnType, FieldType, Finality, FuncType, StorageType, StructType};
pub use external::{
    ExportType, ExternType, GlobalType, ImportType, MemoryType, MemoryTypeBuilder, Mutability, TableType,
    TagType,
};
pub use value::{HeapType, RefType, ValType};

/// The engine's own forms of these types.
pub(crate) mod core {
    pub use seaglass_wasm::types::{
        CompositeType, DefinedType, ExternType, FuncType, Hierarchy, Limits, MemoryType, SubType,
    };

    pub type ValType = seaglass_wasm::types::ValType<DefinedType>;
    pub type RefType = seaglass_wasm::types::RefType<DefinedType>;
    pub type HeapType = seaglass_wasm::types::HeapType<DefinedType>;
    pub type StorageType = seaglass_wasm::types::StorageType<DefinedType>;
    pub type FieldType = seaglass_wasm::types::FieldType<DefinedType>;
    pub type TableType = seaglass_wasm::types::TableType<DefinedType>;
    pub type GlobalType = seaglass_wasm::types::GlobalType<DefinedType>;
}
