//! Defines the calls of WASI as host functions.

use std::fmt;
use std::sync::atomic::AtomicU8;

use anyhow::{Result, anyhow};
use seaglass_wasi::{Context, Errno, Error, GuestMemory, Stop};

use super::WasiCtx;
use crate::{Caller, Extern, Linker, Trap};

/// The error with which a call into a guest ends when the guest exits. It holds the status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct I32Exit(pub i32);

impl fmt::Display for I32Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the guest exited with status {}", self.0)
    }
}

impl std::error::Error for I32Exit {}

/// Defines all of `wasi_snapshot_preview1` in `linker`. `get` finds the context in a store's data.
///
/// The calls work on the memory that their caller exports as `memory`. Fails if one is already defined.
pub fn add_to_linker<T: 'static>(linker: &mut Linker<T>, get: fn(&mut T) -> &mut WasiCtx) -> Result<()> {
    macro_rules! define {
        ($($name:ident($($parameter:ident: $type:ty),*) -> $result:ty;)*) => {$(
            let function = move |mut caller: Caller<'_, T> $(, $parameter: $type)*| -> Result<$result> {
                let wasi = get(caller.data_mut()).clone();
                let call = |context: Context| context.$name($($parameter),*);
                perform(&mut caller, &wasi, stringify!($name), &call).map(Returned::from_errno)
            };
            linker.func_wrap("wasi_snapshot_preview1", stringify!($name), function)?;
        )*};
    }
    seaglass_wasi::for_each_call!(define);
    Ok(())
}

/// The result types that calls are imported with.
trait Returned {
    fn from_errno(errno: Errno) -> Self;
}

impl Returned for u32 {
    fn from_errno(errno: Errno) -> Self {
        errno as u32
    }
}

impl Returned for () {
    fn from_errno(_: Errno) {}
}

fn perform<T>(
    caller: &mut Caller<'_, T>,
    wasi: &WasiCtx,
    name: &str,
    call: &dyn Fn(Context) -> Result<(), Error>,
) -> Result<Errno> {
    let export = caller.get_export("memory");
    let range = match &export {
        Some(Extern::Memory(memory)) => Some((memory.data_ptr(&*caller), memory.data_size(&*caller))),
        Some(Extern::SharedMemory(memory)) => {
            Some((memory.data().as_ptr().cast_mut().cast(), memory.data_size()))
        }
        _ => None,
    };
    let bytes: &[AtomicU8] = range.map_or(&[], |(start, length)| {
        // SAFETY: a memory never moves or shrinks, and the caller's store keeps it alive. The store is
        // borrowed exclusively, so no `&[u8]` of an unshared one exists, and a shared one lends none.
        unsafe { std::slice::from_raw_parts(start.cast(), length) }
    });
    let context =
        Context { wasi: &wasi.0, memory: GuestMemory::new(bytes), interrupted: &|| caller.is_interrupted() };
    match call(context) {
        Ok(()) => Ok(Errno::Success),
        Err(Error::Errno(errno)) => Ok(errno),
        // The guest never sees this number: the interrupt stops it as the call returns.
        Err(Error::Stop(Stop::Interrupted)) => Ok(Errno::Intr),
        Err(Error::Stop(Stop::Exit(status))) => Err(I32Exit(status as i32).into()),
        Err(Error::Stop(Stop::Signal(signal))) => Err(anyhow!("the guest raised signal {signal}")),
        Err(Error::Stop(Stop::OutOfBounds { .. })) if range.is_none() => {
            Err(anyhow!("`{name}` needs its caller to export a memory named `memory`"))
        }
        Err(Error::Stop(Stop::OutOfBounds { address, length })) => {
            let place = format!("`{name}` was given {length} bytes at {address:#x}");
            Err(anyhow::Error::new(Trap::MemoryOutOfBounds).context(place))
        }
    }
}
