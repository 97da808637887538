//! Validation of a whole module, with its function bodies spread over threads when there are many.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use wasmparser::{
    FuncToValidate, FuncValidatorAllocations, FunctionBody, Parser, Payload, ValidPayload, Validator,
    ValidatorResources, WasmFeatures,
};

pub const MAX_MODULE_BYTES: usize = 1 << 30;

/// The bytes of code that make one more thread worth starting.
const BYTES_PER_THREAD: usize = 128 << 10;
/// The functions that a thread takes at a time.
const BATCH: usize = 32;

/// Why some bytes are not a module.
#[derive(Clone, Debug)]
pub struct DecodeError {
    pub offset: u64,
    pub function: Option<u32>,
    pub cause: String,
}

/// Every proposal that seaglass implements.
pub fn all_features() -> WasmFeatures {
    WasmFeatures::WASM3
        | WasmFeatures::THREADS
        | WasmFeatures::WIDE_ARITHMETIC
        | WasmFeatures::CUSTOM_PAGE_SIZES
        | WasmFeatures::LEGACY_EXCEPTIONS
}

type Body<'a> = (FuncToValidate<ValidatorResources>, FunctionBody<'a>);

/// Checks `bytes` on at most `jobs` threads. The same input always gives the same error.
pub fn validate(bytes: &[u8], features: WasmFeatures, jobs: impl Fn() -> usize) -> Result<(), DecodeError> {
    let refuse = |cause: String| Err(DecodeError { offset: 0, function: None, cause });
    if !bytes.starts_with(b"\0asm") {
        return refuse("it does not start with the bytes `\\0asm`".into());
    }
    if Parser::is_component(bytes) {
        return refuse("it is a component, and seaglass runs only core modules".into());
    }
    if bytes.len() > MAX_MODULE_BYTES {
        return refuse(format!("it is larger than the limit of {} MiB", MAX_MODULE_BYTES >> 20));
    }
    let mut validator = Validator::new_with_features(features);
    let mut parser = Parser::new(0);
    parser.set_features(features);
    let mut payloads = parser.parse_all(bytes).peekable();
    let mut bodies = Vec::new();
    while let Some(payload) = payloads.next_if(|payload| !matches!(payload, Ok(Payload::DataSection(_)))) {
        if let ValidPayload::Func(function, body) = validator.payload(&payload?)? {
            bodies.push((function, body));
        }
    }

    let code_bytes: usize = bodies.iter().map(|(_, body)| body.as_bytes().len()).sum();
    let next = AtomicUsize::new(0);
    let work = || validate_batches(&bodies, &next).err();
    let first_error = std::thread::scope(|scope| {
        let worthwhile = code_bytes / BYTES_PER_THREAD;
        let others: Vec<_> = (1..if worthwhile > 1 { worthwhile.min(jobs()) } else { 1 })
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        // The data comes after the code, and can take as long as many functions.
        let rest = payloads.try_for_each(|payload| validator.payload(&payload?).map(drop));
        let own = work().or(rest.err().map(DecodeError::from));
        let others = others.into_iter().map(|thread| thread.join().expect("validation does not panic"));
        others.chain([own]).flatten().min_by_key(|error| error.offset)
    });
    first_error.map_or(Ok(()), Err)
}

/// Batches are taken in order and always finished, so some thread finds the module's first error.
fn validate_batches(bodies: &[Body], next: &AtomicUsize) -> Result<(), DecodeError> {
    let mut allocations = FuncValidatorAllocations::default();
    while let Some(batch) = bodies.chunks(BATCH).nth(next.fetch_add(1, Ordering::Relaxed)) {
        for (FuncToValidate { resources, index, ty, features }, body) in batch {
            let function = FuncToValidate { resources, index: *index, ty: *ty, features: *features };
            let mut validator = function.into_validator(allocations);
            if let Err(error) = validator.validate(body) {
                next.store(bodies.len(), Ordering::Relaxed);
                return Err(DecodeError { function: Some(*index), ..error.into() });
            }
            allocations = validator.into_allocations();
        }
    }
    Ok(())
}

impl From<wasmparser::Error> for DecodeError {
    fn from(error: wasmparser::Error) -> Self {
        Self { offset: error.offset(), function: None, cause: error.message().into() }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "invalid module at offset {:#x}", self.offset)?;
        if let Some(function) = self.function {
            write!(f, ", in function {function}")?;
        }
        write!(f, ": {}", crate::symbol::Escaped(&self.cause))
    }
}

impl std::error::Error for DecodeError {}
