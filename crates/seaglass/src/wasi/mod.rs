//! WASI preview 1 and `wasi-threads`.
//!
//! ```
//! use seaglass::wasi::{self, MemoryOutputPipe, WasiCtx};
//! use seaglass::{Engine, Linker, Module, Store};
//!
//! let engine = Engine::default();
//! let module = Module::new(&engine, include_str!("../../../../examples/hello.wat"))?;
//! let mut linker = Linker::new(&engine);
//! wasi::add_to_linker(&mut linker, |wasi| wasi)?;
//!
//! let output = MemoryOutputPipe::new(4096);
//! let mut store = Store::new(&engine, WasiCtx::builder().stdout(output.clone()).build());
//! let instance = linker.instantiate(&mut store, &module)?;
//! instance.get_typed_func::<(), ()>(&mut store, "_start")?.call(&mut store, ())?;
//! assert_eq!(output.contents(), b"Hello, world!\n");
//! # Ok::<(), seaglass::Error>(())
//! ```

mod context;
mod link;
mod pipe;
mod threads;

pub use context::{FsPerms, WasiCtx, WasiCtxBuilder};
pub use link::{I32Exit, add_to_linker};
pub use pipe::MemoryOutputPipe;
pub use threads::Threads;
