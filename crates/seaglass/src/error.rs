//! The errors that a host may want to tell apart, with [`Error::downcast_ref`].

use crate::store::Core;
use crate::types::core;
use crate::values::any_type;
use crate::{Error, ExternType, ImportType, WasmBacktrace};
use seaglass_ir::Trap as CoreTrap;
use seaglass_runtime::{Cause, Stop};
use seaglass_wasm::decode::DecodeError;
use seaglass_wasm::gc::{self, Ref};
use seaglass_wasm::store::{BadImport, Bits, Fault, StoreId};
use seaglass_wasm::symbol::Escaped;
use std::fmt;

macro_rules! traps {
    ($($(#[$doc:meta])* $name:ident $(= $core:ident)?, $message:literal;)*) => {
        /// Why a guest was stopped. Its store can still be used.
        ///
        /// ```
        /// # use seaglass::*;
        /// let mut store = Store::<()>::default();
        /// let module = Module::new(store.engine(), "(module (func unreachable) (start 0))")?;
        /// let error = Instance::new(&mut store, &module, &[]).unwrap_err();
        /// assert_eq!(error.downcast_ref(), Some(&Trap::UnreachableCodeReached));
        /// # Ok::<(), Error>(())
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[non_exhaustive]
        pub enum Trap { $($(#[$doc])* $name,)* }

        impl Trap {
            pub(crate) fn from_core(trap: CoreTrap) -> Self {
                match trap { $($(CoreTrap::$core => Self::$name,)?)* }
            }
        }

        impl fmt::Display for Trap {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$name => concat!("wasm trap: ", $message),)* })
            }
        }
    };
}

traps! {
    /// The guest ran `unreachable`, which is how most languages abort.
    UnreachableCodeReached = Unreachable, "`unreachable` instruction executed";
    /// An access was outside its memory or its data segment.
    MemoryOutOfBounds = MemoryOutOfBounds, "out of bounds memory access";
    /// An access was outside its table or its element segment.
    TableOutOfBounds = TableOutOfBounds, "undefined element: out of bounds table access";
    /// An access was outside its array.
    ArrayOutOfBounds = ArrayOutOfBounds, "out of bounds array access";
    /// The address of an atomic access was not a multiple of its size.
    HeapMisaligned = Misaligned, "unaligned atomic access";
    /// The guest waited on a memory that is not shared.
    AtomicWaitNonSharedMemory, "atomic wait: expected shared memory";
    /// A null reference was used.
    NullReference = NullReference, "null reference";
    /// `call_indirect` found null in its table.
    IndirectCallToNull = NullCallee, "uninitialized element: call of a null function";
    /// `call_indirect` found a function of another type.
    BadSignature = SignatureMismatch, "indirect call type mismatch";
    /// `ref.cast` found a reference of another type.
    CastFailure = FailedCast, "cast failure";
    /// An integer was divided by zero.
    IntegerDivisionByZero = DivisionByZero, "integer divide by zero";
    /// A quotient or a converted float did not fit its integer type.
    IntegerOverflow = IntegerOverflow, "integer overflow";
    /// A NaN was converted to an integer.
    BadConversionToInteger = InvalidConversion, "invalid conversion to integer";
    /// Calls were nested too deeply. See [`Config::max_wasm_stack`](crate::Config::max_wasm_stack).
    StackOverflow = StackOverflow, "call stack exhausted";
    /// The heap had no room for an object. See [`Config::max_heap`](crate::Config::max_heap).
    AllocationTooLarge = OutOfMemory, "out of memory";
    /// The store's fuel ran out. See [`Store::set_fuel`](crate::Store::set_fuel).
    OutOfFuel = OutOfFuel, "all fuel consumed";
    /// The call timed out or was interrupted. See [`Store::set_timeout`](crate::Store::set_timeout).
    Interrupt = Interrupted, "out of time, or interrupted";
}

impl std::error::Error for Trap {}

/// An exception that nothing has caught. It shows the tag and the payload.
///
/// The exception itself is pending in the store: see
/// [`Store::take_pending_exception`](crate::Store::take_pending_exception). If a host function returns this
/// error, the exception goes on to the guest that called it.
#[derive(Clone, Debug)]
pub struct ThrownException {
    store: StoreId,
    tag: Option<String>,
    payload: Vec<String>,
}

impl ThrownException {
    pub(crate) fn pending_in(store: &Core) -> Self {
        let exception = store.pending_exception;
        let tag = store.gc.header(exception);
        let payload = store.gc.type_of(tag).params().enumerate();
        Self {
            store: store.id(),
            tag: store.tag_name(tag).map(|name| Escaped(name).to_string()),
            payload: payload
                .map(|(index, ty)| describe(store, &ty, store.gc.field(exception, index)))
                .collect(),
        }
    }
}

fn describe(store: &Core, ty: &core::ValType, bits: Bits) -> String {
    match ty {
        core::ValType::I32 => format!("i32 {}", bits as i32),
        core::ValType::I64 => format!("i64 {}", bits as i64),
        core::ValType::F32 => format!("f32 {}", f32::from_bits(bits as u32)),
        core::ValType::F64 => format!("f64 {}", f64::from_bits(bits as u64)),
        core::ValType::V128 => format!("v128 {bits:#034x}"),
        core::ValType::Ref(_) if bits == 0 => "null".into(),
        core::ValType::Ref(ty) if ty.heap.hierarchy() != core::Hierarchy::Any => ty.to_string(),
        core::ValType::Ref(_) => match any_type(store, Ref(bits as u32)) {
            core::HeapType::I31 => format!("i31 {}", Ref(bits as u32).i31_signed()),
            heap => heap.concrete().map_or_else(|| "anyref".into(), ToString::to_string),
        },
    }
}

impl fmt::Display for ThrownException {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.tag {
            Some(name) => write!(f, "uncaught exception with tag `{name}`")?,
            None => f.write_str("uncaught exception with an unnamed tag")?,
        }
        write!(f, " and payload [{}]", self.payload.join(", "))
    }
}

impl std::error::Error for ThrownException {}

/// Every import of a module that is missing or has the wrong type.
#[derive(Clone, Debug)]
pub struct LinkError(Vec<BadImport>);

impl LinkError {
    pub(crate) fn new(imports: Vec<BadImport>) -> Self {
        Self(imports)
    }

    /// Each such import, and the type of what was defined for it, if anything was.
    pub fn imports(&self) -> impl ExactSizeIterator<Item = (ImportType<'_>, Option<ExternType>)> {
        self.0.iter().map(|BadImport { module, name, expected, found }| {
            let import = ImportType { module, name, ty: ExternType::from_core(expected.clone()) };
            (import, found.clone().map(ExternType::from_core))
        })
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [import] = &self.0[..] {
            return import.fmt(f);
        }
        write!(f, "{} imports cannot be linked:", self.0.len())?;
        self.0.iter().try_for_each(|import| write!(f, "\n  {import}"))
    }
}

impl std::error::Error for LinkError {}

/// Why some bytes or text are not a module that the engine accepts.
#[derive(Clone, Debug)]
pub struct InvalidModule(pub(crate) Invalid);

#[derive(Clone, Debug)]
pub(crate) enum Invalid {
    Binary(DecodeError),
    Text(String),
}

impl InvalidModule {
    /// Where in the binary form the fault is. An error in the text form shows its line instead.
    pub fn offset(&self) -> Option<u64> {
        if let Invalid::Binary(error) = &self.0 { Some(error.offset) } else { None }
    }

    /// The index of the function that the fault is in, if it is in one.
    pub fn func_index(&self) -> Option<u32> {
        if let Invalid::Binary(error) = &self.0 { error.function } else { None }
    }
}

impl fmt::Display for InvalidModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Invalid::Binary(error) => error.fmt(f),
            Invalid::Text(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for InvalidModule {}

pub(crate) fn from_heap(error: gc::Error) -> Error {
    Error::new(Trap::AllocationTooLarge).context(error.to_string())
}

pub(crate) fn from_fault(fault: Fault) -> Error {
    match fault {
        Fault::Trap(trap) => Trap::from_core(trap).into(),
        Fault::WaitOnUnsharedMemory => Trap::AtomicWaitNonSharedMemory.into(),
        Fault::Heap(error) => from_heap(error),
        Fault::Host(error) => error,
    }
}

/// The error of a call that did not return.
#[cold]
#[allow(clippy::boxed_local, reason = "unboxing it here keeps callers small")]
pub(crate) fn from_stop(store: &mut Core, stop: Box<Stop>) -> Error {
    let error = match stop.cause {
        Cause::Trap(trap) => Trap::from_core(trap).into(),
        Cause::Exception(exception) => {
            store.pending_exception = Ref(exception as u32);
            ThrownException::pending_in(store).into()
        }
        Cause::Host(fault) => from_fault(*fault.downcast().expect("only faults are raised")),
        Cause::Compile(error) => error.into(),
    };
    // An error from a nested call already has a backtrace, which includes these frames.
    if stop.backtrace.frames.is_empty() || error.is::<WasmBacktrace>() {
        error
    } else {
        error.context(WasmBacktrace::new(store, stop.backtrace))
    }
}

/// What the error of a host function does to its caller.
#[cold]
pub(crate) fn into_cause(store: &mut Core, error: Error) -> Cause {
    let is_thrown_here =
        error.downcast_ref::<ThrownException>().is_some_and(|thrown| thrown.store == store.id());
    if is_thrown_here && !store.pending_exception.is_null() {
        Cause::Exception(std::mem::take(&mut store.pending_exception).0.into())
    } else {
        Fault::Host(error).into()
    }
}
