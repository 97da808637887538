//! Which proposals a module really uses: those without which it is invalid.

use crate::decode::{Module, validate};
use wasmparser::WasmFeatures;

/// Each comes before those that it builds on, so that it gets no blame for what they allow too.
const PROPOSALS: &[(&str, WasmFeatures)] = &[
    ("custom-page-sizes", WasmFeatures::CUSTOM_PAGE_SIZES),
    ("wide-arithmetic", WasmFeatures::WIDE_ARITHMETIC),
    ("relaxed-simd", WasmFeatures::RELAXED_SIMD),
    ("memory64", WasmFeatures::MEMORY64),
    ("multi-memory", WasmFeatures::MULTI_MEMORY),
    ("threads", WasmFeatures::THREADS),
    ("legacy-exceptions", WasmFeatures::LEGACY_EXCEPTIONS),
    ("exceptions", WasmFeatures::EXCEPTIONS),
    ("gc", WasmFeatures::GC),
    ("function-references", WasmFeatures::FUNCTION_REFERENCES),
    ("tail-call", WasmFeatures::TAIL_CALL),
    ("extended-const", WasmFeatures::EXTENDED_CONST),
    ("simd", WasmFeatures::SIMD),
    ("reference-types", WasmFeatures::REFERENCE_TYPES),
    ("bulk-memory", WasmFeatures::BULK_MEMORY),
    ("multi-value", WasmFeatures::MULTI_VALUE),
    ("saturating-float-to-int", WasmFeatures::SATURATING_FLOAT_TO_INT),
    ("sign-extension", WasmFeatures::SIGN_EXTENSION),
    ("mutable-global", WasmFeatures::MUTABLE_GLOBAL),
];

/// Oldest first. Proposals are turned off in groups, since only a validation that succeeds reads everything.
pub(super) fn used(module: &Module, threads: usize) -> Vec<&'static str> {
    let (mut enabled, mut used, mut groups) = (module.features, Vec::new(), vec![PROPOSALS]);
    while let Some(group) = groups.pop() {
        let without = group.iter().fold(enabled, |features, &(_, proposal)| features - proposal);
        match group {
            _ if validate(module.bytes(), without, || threads).is_ok() => enabled = without,
            [(name, _)] => used.insert(0, *name),
            _ => {
                let (newer, older) = group.split_at(group.len() / 2);
                groups.extend([older, newer]);
            }
        }
    }
    used
}
