//! What can be imported and exported, besides functions.

mod global;
mod memory;
mod shared_memory;
mod table;
mod tag;

pub use global::Global;
pub use memory::{Memory, MemoryAccessError};
pub use shared_memory::{SharedMemory, WaitResult};
pub use table::Table;
pub use tag::Tag;

use crate::store::{Core, Stored, check_store};
use crate::{AsContext, ExternType, Func, Result};
use seaglass_wasm::store;

macro_rules! externs {
    ($($variant:ident, $into:ident;)*) => {
        /// Anything that an instance can import or export.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum Extern {
            $(#[doc = concat!("A [`", stringify!($variant), "`].")] $variant($variant),)*
        }

        impl Extern {
            $(#[doc = concat!("The [`", stringify!($variant), "`], if this is one.")]
            pub fn $into(self) -> Option<$variant> {
                if let Self::$variant(item) = self { Some(item) } else { None }
            })*
        }

        impl Export<'_> {
            $(#[doc = concat!("The [`", stringify!($variant), "`], if this is one.")]
            pub fn $into(self) -> Option<$variant> {
                self.item.$into()
            })*
        }

        $(impl From<$variant> for Extern {
            fn from(item: $variant) -> Self {
                Self::$variant(item)
            }
        })*
    };
}

externs! {
    Func, into_func;
    Global, into_global;
    Table, into_table;
    Memory, into_memory;
    SharedMemory, into_shared_memory;
    Tag, into_tag;
}

impl Extern {
    /// The declared type.
    pub fn ty(&self, store: impl AsContext) -> ExternType {
        match self {
            Self::Func(item) => item.ty(store).into(),
            Self::Global(item) => item.ty(store).into(),
            Self::Table(item) => item.ty(store).into(),
            Self::Memory(item) => item.ty(store).into(),
            Self::SharedMemory(item) => item.ty().into(),
            Self::Tag(item) => item.ty(store).into(),
        }
    }

    pub(crate) fn from_core(store: &Core, item: store::Extern) -> Self {
        match item {
            store::Extern::Function(function) => Func(function).into(),
            store::Extern::Global(global) => Global(Stored::new(store, global)).into(),
            store::Extern::Table(table) => Table(Stored::new(store, table)).into(),
            store::Extern::Memory(memory) if store.memory(memory).ty().shared => {
                SharedMemory(store.memory(memory).clone()).into()
            }
            store::Extern::Memory(memory) => Memory(Stored::new(store, memory)).into(),
            store::Extern::Tag(tag) => Tag(Stored::new(store, tag)).into(),
        }
    }

    /// The item in `store`, or nothing for a shared memory, which belongs to none.
    pub(crate) fn in_store(&self, store: &Core) -> Result<Option<store::Extern>> {
        Ok(Some(match self {
            Self::Func(Func(function)) => {
                check_store(function.store(), store)?;
                store::Extern::Function(*function)
            }
            Self::Global(global) => store::Extern::Global(global.0.get(store)?),
            Self::Table(table) => store::Extern::Table(table.0.get(store)?),
            Self::Memory(memory) => store::Extern::Memory(memory.0.get(store)?),
            Self::SharedMemory(_) => return Ok(None),
            Self::Tag(tag) => store::Extern::Tag(tag.0.get(store)?),
        }))
    }

    pub(crate) fn to_core(&self, store: &mut Core) -> Result<store::Extern> {
        match self {
            Self::SharedMemory(memory) => Ok(store::Extern::Memory(store.adopt_memory(&memory.0))),
            item => Ok(item.in_store(store)?.expect("only a shared memory has no store")),
        }
    }
}

/// An export of an [`Instance`](crate::Instance).
#[derive(Clone, Debug)]
pub struct Export<'instance> {
    pub(crate) name: &'instance str,
    pub(crate) item: Extern,
}

impl<'instance> Export<'instance> {
    /// The export's name.
    pub fn name(&self) -> &'instance str {
        self.name
    }

    /// The type of what is exported.
    pub fn ty(&self, store: impl AsContext) -> ExternType {
        self.item.ty(store)
    }

    /// What is exported.
    pub fn into_extern(self) -> Extern {
        self.item
    }
}
