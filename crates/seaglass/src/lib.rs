//! A fast and safe compiler and runtime for WebAssembly, and in the modules `dex`, `ark` and `hsail`, each behind
//! the feature of that name, for Android's DEX, ArkCompiler's bytecode and GPU kernels.
//!
//! An [`Engine`] compiles a [`Module`]. A [`Linker`] instantiates it in a [`Store`], which owns all of its
//! state. The names and shapes are Wasmtime's, so most programs move over with a change of imports.
//!
//! ```
//! use seaglass::{Caller, Engine, Linker, Module, Store};
//!
//! let engine = Engine::default();
//! let module = Module::new(
//!     &engine,
//!     r#"(module
//!         (import "host" "log" (func $log (param i32)))
//!         (func (export "add") (param i32 i32) (result i32)
//!             (call $log (local.get 0))
//!             (i32.add (local.get 0) (local.get 1))))"#,
//! )?;
//!
//! let mut linker = Linker::new(&engine);
//! linker.func_wrap("host", "log", |mut caller: Caller<'_, Vec<i32>>, value: i32| caller.data_mut().push(value))?;
//!
//! let mut store = Store::new(&engine, Vec::new());
//! let instance = linker.instantiate(&mut store, &module)?;
//! let add = instance.get_typed_func::<(i32, i32), i32>(&mut store, "add")?;
//! assert_eq!(add.call(&mut store, (2, 3))?, 5);
//! assert_eq!(store.data(), &[2]);
//! # Ok::<(), seaglass::Error>(())
//! ```
//!
//! A guest reaches only what it imports. [`Config`] bounds its memory, tables, heap and stack, and
//! [`Store::set_timeout`] and [`Store::set_fuel`] its time. Only the functions that load precompiled code,
//! such as [`Module::deserialize`], are `unsafe`.

#![warn(missing_docs)]

#[cfg(feature = "ark")]
pub mod ark;
mod backtrace;
mod config;
#[cfg(feature = "dex")]
pub mod dex;
mod engine;
mod error;
mod externs;
mod format;
mod func;
mod gc;
#[cfg(feature = "hsail")]
pub mod hsail;
#[cfg(feature = "inspect")]
mod inspect;
mod instance;
mod limiter;
mod linker;
#[cfg(any(feature = "ark", feature = "dex"))]
mod machine;
mod module;
#[cfg(any(feature = "ark", feature = "dex"))]
mod stopped;
mod store;
mod types;
mod values;
pub mod wasi;
pub mod wast;

pub use anyhow::{Error, Result, bail, ensure, format_err};
pub use backtrace::{FrameInfo, FrameSymbol, WasmBacktrace};
pub use config::{Config, Effort, ProfilingStrategy};
pub use engine::{Engine, Precompiled};
pub use error::{InvalidModule, LinkError, ThrownException, Trap};
pub use externs::{Export, Extern, Global, Memory, MemoryAccessError, SharedMemory, Table, Tag, WaitResult};
pub use format::Format;
pub use func::{Caller, Func, IntoFunc, TypedFunc, WasmParams, WasmResults, WasmRet, WasmTy};
pub use gc::{
    AnyRef, ArrayRef, ArrayRefPre, EqRef, ExnRef, ExnRefPre, ExternRef, GcRef, I31, OwnedRooted, RootScope,
    Rooted, StructRef, StructRefPre, Weak,
};
#[cfg(feature = "inspect")]
pub use inspect::{Explanation, Inspection};
pub use instance::Instance;
pub use limiter::{ResourceLimiter, StoreLimits, StoreLimitsBuilder};
pub use linker::{InstancePre, Linker};
pub use module::Module;
#[cfg(any(feature = "ark", feature = "dex"))]
pub use stopped::{Stopped, Uncaught};
pub use store::{AsContext, AsContextMut, InterruptHandle, Store, StoreContext, StoreContextMut};
pub use types::{
    ArrayType, ExnType, ExportType, ExternType, FieldType, Finality, FuncType, GlobalType, HeapType,
    ImportType, MemoryType, MemoryTypeBuilder, Mutability, RefType, StorageType, StructType, TableType,
    TagType, ValType,
};
pub use values::{Ref, V128, Val};
