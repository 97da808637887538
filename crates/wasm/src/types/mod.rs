//! The types of WebAssembly.
//!
//! A type that can mention a defined type is generic over how it names one: by its index in a module
//! (`u32`, the default), or by its identity across modules ([`DefinedType`]).

mod matching;
mod registry;
mod text;

pub use registry::{ANCESTORS_DEPTH, ANCESTORS_IDS, DefinedType, register_types};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum ValType<I = u32> {
    I32,
    I64,
    F32,
    F64,
    V128,
    Ref(RefType<I>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct RefType<I = u32> {
    pub nullable: bool,
    pub heap: HeapType<I>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum HeapType<I = u32> {
    Func,
    ConcreteFunc(I),
    NoFunc,
    Extern,
    NoExtern,
    Any,
    Eq,
    I31,
    Struct,
    ConcreteStruct(I),
    Array,
    ConcreteArray(I),
    None,
    Exn,
    NoExn,
}

/// The four families of references. No value belongs to two.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Hierarchy {
    /// Pointers to records. The others are references into the heap.
    Func,
    Extern,
    Any,
    Exn,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum StorageType<I = u32> {
    I8,
    I16,
    Val(ValType<I>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct FieldType<I = u32> {
    pub storage: StorageType<I>,
    pub mutable: bool,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct FuncType<I = u32> {
    pub params: Box<[ValType<I>]>,
    pub results: Box<[ValType<I>]>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum CompositeType<I = u32> {
    Func(FuncType<I>),
    Struct(Box<[FieldType<I>]>),
    Array(FieldType<I>),
}

/// The definition of a type.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct SubType<I = u32> {
    pub is_final: bool,
    pub supertype: Option<I>,
    pub composite: CompositeType<I>,
}

/// The size of a table in elements, or of a memory in pages.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Limits {
    pub minimum: u64,
    pub maximum: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TableType<I = u32> {
    pub element: RefType<I>,
    pub is_64: bool,
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct MemoryType {
    pub is_64: bool,
    pub shared: bool,
    pub page_size_log2: u8,
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct GlobalType<I = u32> {
    pub content: ValType<I>,
    pub mutable: bool,
}

/// The type of an import or an export.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum ExternType {
    Func(DefinedType),
    Table(TableType<DefinedType>),
    Memory(MemoryType),
    Global(GlobalType<DefinedType>),
    Tag(DefinedType),
}

impl<I> ValType<I> {
    /// Whether a value of this type is a 32-bit reference that the collector must see.
    pub fn is_traced(&self) -> bool {
        matches!(self, Self::Ref(reference) if !reference.is_func())
    }

    /// Whether a value of this type travels in a vector register.
    pub fn is_vector_class(&self) -> bool {
        matches!(self, Self::F32 | Self::F64 | Self::V128)
    }

    /// The bytes that a value takes in a global or a field.
    pub fn size(&self) -> u32 {
        match self {
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 => 8,
            Self::V128 => 16,
            Self::Ref(reference) if reference.is_func() => 8,
            Self::Ref(_) => 4,
        }
    }

    pub fn map<J>(&self, rename: &mut impl FnMut(&I) -> J) -> ValType<J> {
        match self {
            Self::I32 => ValType::I32,
            Self::I64 => ValType::I64,
            Self::F32 => ValType::F32,
            Self::F64 => ValType::F64,
            Self::V128 => ValType::V128,
            Self::Ref(reference) => ValType::Ref(reference.map(rename)),
        }
    }
}

impl<I> RefType<I> {
    pub fn is_func(&self) -> bool {
        self.heap.hierarchy() == Hierarchy::Func
    }

    pub fn map<J>(&self, rename: &mut impl FnMut(&I) -> J) -> RefType<J> {
        RefType { nullable: self.nullable, heap: self.heap.map(rename) }
    }
}

impl<I> HeapType<I> {
    pub fn hierarchy(&self) -> Hierarchy {
        match self {
            Self::Func | Self::ConcreteFunc(_) | Self::NoFunc => Hierarchy::Func,
            Self::Extern | Self::NoExtern => Hierarchy::Extern,
            Self::Exn | Self::NoExn => Hierarchy::Exn,
            _ => Hierarchy::Any,
        }
    }

    /// Whether this type has no values, so that a reference to it can only be null.
    pub fn is_bottom(&self) -> bool {
        matches!(self, Self::NoFunc | Self::NoExtern | Self::None | Self::NoExn)
    }

    pub fn concrete(&self) -> Option<&I> {
        match self {
            Self::ConcreteFunc(ty) | Self::ConcreteStruct(ty) | Self::ConcreteArray(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn map<J>(&self, rename: &mut impl FnMut(&I) -> J) -> HeapType<J> {
        match self {
            Self::Func => HeapType::Func,
            Self::ConcreteFunc(ty) => HeapType::ConcreteFunc(rename(ty)),
            Self::NoFunc => HeapType::NoFunc,
            Self::Extern => HeapType::Extern,
            Self::NoExtern => HeapType::NoExtern,
            Self::Any => HeapType::Any,
            Self::Eq => HeapType::Eq,
            Self::I31 => HeapType::I31,
            Self::Struct => HeapType::Struct,
            Self::ConcreteStruct(ty) => HeapType::ConcreteStruct(rename(ty)),
            Self::Array => HeapType::Array,
            Self::ConcreteArray(ty) => HeapType::ConcreteArray(rename(ty)),
            Self::None => HeapType::None,
            Self::Exn => HeapType::Exn,
            Self::NoExn => HeapType::NoExn,
        }
    }
}

impl<I> StorageType<I> {
    pub fn size(&self) -> u32 {
        match self {
            Self::I8 => 1,
            Self::I16 => 2,
            Self::Val(value) => value.size(),
        }
    }

    pub fn is_traced(&self) -> bool {
        matches!(self, Self::Val(value) if value.is_traced())
    }
}

impl<I: Clone> StorageType<I> {
    /// The type of the value that a field of this type reads as.
    pub fn unpacked(&self) -> ValType<I> {
        match self {
            Self::I8 | Self::I16 => ValType::I32,
            Self::Val(value) => value.clone(),
        }
    }
}

impl<I> FieldType<I> {
    pub fn map<J>(&self, rename: &mut impl FnMut(&I) -> J) -> FieldType<J> {
        let storage = match &self.storage {
            StorageType::I8 => StorageType::I8,
            StorageType::I16 => StorageType::I16,
            StorageType::Val(value) => StorageType::Val(value.map(rename)),
        };
        FieldType { storage, mutable: self.mutable }
    }
}

impl<I> SubType<I> {
    pub fn map<J>(&self, rename: &mut impl FnMut(&I) -> J) -> SubType<J> {
        let composite = match &self.composite {
            CompositeType::Func(function) => CompositeType::Func(FuncType {
                params: function.params.iter().map(|ty| ty.map(rename)).collect(),
                results: function.results.iter().map(|ty| ty.map(rename)).collect(),
            }),
            CompositeType::Struct(fields) => {
                CompositeType::Struct(fields.iter().map(|field| field.map(rename)).collect())
            }
            CompositeType::Array(element) => CompositeType::Array(element.map(rename)),
        };
        SubType { is_final: self.is_final, supertype: self.supertype.as_ref().map(rename), composite }
    }

    /// The signature of a type that validation has shown to be a function type.
    pub fn func(&self) -> &FuncType<I> {
        match &self.composite {
            CompositeType::Func(function) => function,
            _ => unreachable!("not a function type"),
        }
    }

    /// The fields of a struct type, or the one element of an array type.
    pub fn fields(&self) -> &[FieldType<I>] {
        match &self.composite {
            CompositeType::Func(_) => &[],
            CompositeType::Struct(fields) => fields,
            CompositeType::Array(element) => std::slice::from_ref(element),
        }
    }
}

impl<I> TableType<I> {
    pub fn map<J>(&self, rename: &mut impl FnMut(&I) -> J) -> TableType<J> {
        TableType { element: self.element.map(rename), is_64: self.is_64, limits: self.limits }
    }

    /// The number of elements, if the type allows only one.
    pub fn fixed_size(&self) -> Option<u64> {
        self.limits.maximum.filter(|&maximum| maximum == self.limits.minimum)
    }
}

impl<I> GlobalType<I> {
    pub fn map<J>(&self, rename: &mut impl FnMut(&I) -> J) -> GlobalType<J> {
        GlobalType { content: self.content.map(rename), mutable: self.mutable }
    }
}

impl MemoryType {
    pub const DEFAULT_PAGE_SIZE_LOG2: u8 = 16;

    /// How far a reservation goes past 4 GiB for a guarded memory, or past the largest size for any other.
    /// An access whose constant offset and width together exceed this needs an explicit check.
    pub const GUARD_BYTES: u64 = 64 << 20;

    /// Whether every 32-bit index lands in the memory's reservation, and faults beyond its size.
    pub fn is_guarded(&self) -> bool {
        !self.is_64 && self.page_size_log2 == Self::DEFAULT_PAGE_SIZE_LOG2
    }

    /// The size that a memory of this type has at least, in bytes.
    pub fn minimum_bytes(&self) -> u64 {
        self.limits.minimum.saturating_mul(1 << self.page_size_log2)
    }

    pub fn maximum_bytes(&self) -> Option<u64> {
        Some(self.limits.maximum?.saturating_mul(1 << self.page_size_log2))
    }

    /// The most pages that an index can name.
    pub fn addressable_pages(&self) -> u64 {
        let largest_index = if self.is_64 { u64::MAX } else { u32::MAX.into() };
        match self.page_size_log2 {
            // The size of a memory of single bytes must itself fit an index.
            0 => largest_index,
            log2 => (largest_index >> log2) + 1,
        }
    }
}
