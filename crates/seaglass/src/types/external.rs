//! The types of imports and exports.

use super::{FuncType, RefType, ValType, core};
use crate::Result;
use anyhow::ensure;
use std::fmt;

/// Whether a global or a field may change.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mutability {
    /// It may not.
    Const,
    /// It may.
    Var,
}

impl Mutability {
    /// Whether this is `Const`.
    pub fn is_const(&self) -> bool {
        *self == Self::Const
    }

    /// Whether this is `Var`.
    pub fn is_var(&self) -> bool {
        *self == Self::Var
    }

    pub(crate) fn of(mutable: bool) -> Self {
        if mutable { Self::Var } else { Self::Const }
    }
}

/// The type of a [`Global`](crate::Global).
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct GlobalType {
    content: ValType,
    mutability: Mutability,
}

impl GlobalType {
    /// The type of globals that hold `content`.
    pub fn new(content: ValType, mutability: Mutability) -> Self {
        Self { content, mutability }
    }

    /// The type of the value.
    pub fn content(&self) -> &ValType {
        &self.content
    }

    /// Whether the value may change.
    pub fn mutability(&self) -> Mutability {
        self.mutability
    }

    pub(crate) fn from_core(ty: &core::GlobalType) -> Self {
        Self::new(ValType::from_core(&ty.content), Mutability::of(ty.mutable))
    }

    pub(crate) fn to_core(&self) -> core::GlobalType {
        core::GlobalType { content: self.content.to_core(), mutable: self.mutability.is_var() }
    }
}

/// The type of a [`Table`](crate::Table). Sizes count elements.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct TableType {
    element: RefType,
    is_64: bool,
    limits: core::Limits,
}

impl TableType {
    /// The type of tables with 32-bit indices.
    pub fn new(element: RefType, minimum: u32, maximum: Option<u32>) -> Self {
        Self { is_64: false, ..Self::new64(element, minimum.into(), maximum.map(u64::from)) }
    }

    /// The type of tables with 64-bit indices.
    pub fn new64(element: RefType, minimum: u64, maximum: Option<u64>) -> Self {
        Self { element, is_64: true, limits: core::Limits { minimum, maximum } }
    }

    /// The type of the elements.
    pub fn element(&self) -> &RefType {
        &self.element
    }

    /// Whether indices have 64 bits.
    pub fn is_64(&self) -> bool {
        self.is_64
    }

    /// The initial size.
    pub fn minimum(&self) -> u64 {
        self.limits.minimum
    }

    /// The size that the table cannot grow beyond.
    pub fn maximum(&self) -> Option<u64> {
        self.limits.maximum
    }

    pub(crate) fn from_core(ty: &core::TableType) -> Self {
        Self { element: RefType::from_core(&ty.element), is_64: ty.is_64, limits: ty.limits }
    }

    pub(crate) fn to_core(&self) -> core::TableType {
        core::TableType { element: self.element.to_core(), is_64: self.is_64, limits: self.limits }
    }
}

/// The type of a [`Memory`](crate::Memory) or a [`SharedMemory`](crate::SharedMemory). Sizes count pages.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct MemoryType(pub(crate) core::MemoryType);

impl MemoryType {
    /// The type of memories with 32-bit addresses.
    pub fn new(minimum: u32, maximum: Option<u32>) -> Self {
        Self(Self::builder().min(minimum.into()).max(maximum.map(u64::from)).0)
    }

    /// The type of memories with 64-bit addresses.
    pub fn new64(minimum: u64, maximum: Option<u64>) -> Self {
        Self(Self::builder().min(minimum).max(maximum).memory64(true).0)
    }

    /// The type of shared memories with 32-bit addresses.
    pub fn shared(minimum: u32, maximum: u32) -> Self {
        Self(Self::builder().min(minimum.into()).max(Some(maximum.into())).shared(true).0)
    }

    /// Starts to describe any other type.
    pub fn builder() -> MemoryTypeBuilder {
        MemoryTypeBuilder::new()
    }

    /// Whether addresses have 64 bits.
    pub fn is_64(&self) -> bool {
        self.0.is_64
    }

    /// Whether several threads may use the memory at once.
    pub fn is_shared(&self) -> bool {
        self.0.shared
    }

    /// The initial size.
    pub fn minimum(&self) -> u64 {
        self.0.limits.minimum
    }

    /// The size that the memory cannot grow beyond.
    pub fn maximum(&self) -> Option<u64> {
        self.0.limits.maximum
    }

    /// The bytes in a page: 65,536 or 1.
    pub fn page_size(&self) -> u64 {
        1 << self.0.page_size_log2
    }

    /// The logarithm of [`Self::page_size`].
    pub fn page_size_log2(&self) -> u8 {
        self.0.page_size_log2
    }

    /// The type, if a valid module could declare it.
    pub(crate) fn validated(&self) -> Result<core::MemoryType> {
        let core::Limits { minimum, maximum } = self.0.limits;
        ensure!(
            [0, core::MemoryType::DEFAULT_PAGE_SIZE_LOG2].contains(&self.0.page_size_log2),
            "a page must have 65536 bytes or 1"
        );
        ensure!(maximum.is_none_or(|maximum| minimum <= maximum), "a memory's minimum exceeds its maximum");
        ensure!(maximum.is_some() || !self.0.shared, "a shared memory must have a maximum");
        let most = self.0.addressable_pages();
        ensure!(maximum.unwrap_or(minimum) <= most, "a memory of this kind has at most {most} pages");
        Ok(self.0)
    }
}

/// Describes a [`MemoryType`]. It starts as an empty, unshared 32-bit memory with 64 KiB pages.
#[derive(Clone, Debug)]
pub struct MemoryTypeBuilder(core::MemoryType);

impl Default for MemoryTypeBuilder {
    fn default() -> Self {
        let limits = core::Limits { minimum: 0, maximum: None };
        let page_size_log2 = core::MemoryType::DEFAULT_PAGE_SIZE_LOG2;
        Self(core::MemoryType { is_64: false, shared: false, page_size_log2, limits })
    }
}

impl MemoryTypeBuilder {
    /// The same as [`MemoryType::builder`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the initial size in pages.
    pub fn min(&mut self, minimum: u64) -> &mut Self {
        self.0.limits.minimum = minimum;
        self
    }

    /// Sets the largest size in pages.
    pub fn max(&mut self, maximum: Option<u64>) -> &mut Self {
        self.0.limits.maximum = maximum;
        self
    }

    /// Sets whether addresses have 64 bits.
    pub fn memory64(&mut self, memory64: bool) -> &mut Self {
        self.0.is_64 = memory64;
        self
    }

    /// Sets whether several threads may use the memory at once.
    pub fn shared(&mut self, shared: bool) -> &mut Self {
        self.0.shared = shared;
        self
    }

    /// Sets the logarithm of the page size: 16 or 0.
    pub fn page_size_log2(&mut self, page_size_log2: u8) -> &mut Self {
        self.0.page_size_log2 = page_size_log2;
        self
    }

    /// The type, unless no module could declare it.
    pub fn build(&self) -> Result<MemoryType> {
        MemoryType(self.0).validated().map(MemoryType)
    }
}

/// The type of a [`Tag`](crate::Tag): a signature whose parameters are the payload.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct TagType(FuncType);

impl TagType {
    /// The type of tags with this signature.
    pub fn new(ty: FuncType) -> Self {
        Self(ty)
    }

    /// The signature.
    pub fn ty(&self) -> &FuncType {
        &self.0
    }
}

macro_rules! extern_type {
    ($($variant:ident($ty:ident), $accessor:ident;)*) => {
        /// The type of an [`Extern`](crate::Extern).
        #[derive(Clone, PartialEq, Eq, Debug)]
        #[non_exhaustive]
        pub enum ExternType {
            $(#[doc = concat!("A [`", stringify!($ty), "`].")] $variant($ty),)*
        }

        impl ExternType {
            $(#[doc = concat!("The [`", stringify!($ty), "`], if this is one.")]
            pub fn $accessor(&self) -> Option<&$ty> {
                if let Self::$variant(ty) = self { Some(ty) } else { None }
            })*
        }

        $(impl From<$ty> for ExternType {
            fn from(ty: $ty) -> Self {
                Self::$variant(ty)
            }
        })*
    };
}

extern_type! {
    Func(FuncType), func;
    Global(GlobalType), global;
    Table(TableType), table;
    Memory(MemoryType), memory;
    Tag(TagType), tag;
}

impl ExternType {
    pub(crate) fn from_core(ty: core::ExternType) -> Self {
        match ty {
            core::ExternType::Func(ty) => Self::Func(FuncType(ty)),
            core::ExternType::Global(ty) => Self::Global(GlobalType::from_core(&ty)),
            core::ExternType::Table(ty) => Self::Table(TableType::from_core(&ty)),
            core::ExternType::Memory(ty) => Self::Memory(MemoryType(ty)),
            core::ExternType::Tag(ty) => Self::Tag(TagType(FuncType(ty))),
        }
    }

    pub(crate) fn to_core(&self) -> core::ExternType {
        match self {
            Self::Func(ty) => core::ExternType::Func(ty.0.clone()),
            Self::Global(ty) => core::ExternType::Global(ty.to_core()),
            Self::Table(ty) => core::ExternType::Table(ty.to_core()),
            Self::Memory(ty) => core::ExternType::Memory(ty.0),
            Self::Tag(ty) => core::ExternType::Tag(ty.0.0.clone()),
        }
    }
}

impl fmt::Display for ExternType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_core().fmt(f)
    }
}

/// An import of a [`Module`](crate::Module).
#[derive(Clone, Debug)]
pub struct ImportType<'module> {
    pub(crate) module: &'module str,
    pub(crate) name: &'module str,
    pub(crate) ty: ExternType,
}

impl<'module> ImportType<'module> {
    /// The first part of the import's name.
    pub fn module(&self) -> &'module str {
        self.module
    }

    /// The second part of the import's name.
    pub fn name(&self) -> &'module str {
        self.name
    }

    /// What the module expects.
    pub fn ty(&self) -> ExternType {
        self.ty.clone()
    }
}

/// An export of a [`Module`](crate::Module).
#[derive(Clone, Debug)]
pub struct ExportType<'module> {
    pub(crate) name: &'module str,
    pub(crate) ty: ExternType,
}

impl<'module> ExportType<'module> {
    /// The export's name.
    pub fn name(&self) -> &'module str {
        self.name
    }

    /// What is exported.
    pub fn ty(&self) -> ExternType {
        self.ty.clone()
    }
}
