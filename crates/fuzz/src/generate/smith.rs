//! Modules from `wasm-smith`, which use every instruction and every shape of module.

use super::driver;
use crate::case::Oracle;
use arbitrary::Unstructured;
use seaglass_ir::testing::Rng;
use wasm_smith::{Config, Module};

/// The calls and iterations that each call from outside may make.
const FUEL: u32 = 150;
const MAX_MEMORY_BYTES: u64 = 2 << 16;

pub fn module(mut rng: Rng, oracle: Oracle) -> Vec<u8> {
    let is_v8 = oracle == Oracle::V8;
    let config = Config {
        // Left to itself, nearly every function traps within a few instructions.
        disallow_traps: !rng.one_in(if is_v8 { 2 } else { 5 }),
        allow_start_export: rng.one_in(10),
        canonicalize_nans: true,
        gc_enabled: is_v8,
        exceptions_enabled: is_v8,
        wide_arithmetic_enabled: !is_v8,
        custom_page_sizes_enabled: !is_v8,
        simd_enabled: rng.one_in(2),
        allow_floats: !rng.one_in(4),
        relaxed_simd_enabled: false,
        threads_enabled: false,
        compact_imports_enabled: false,
        limit_arrays_in_const_exprs: true,
        const_expr_fuel: 8,
        max_imports: 0,
        max_exports: 0,
        min_types: 2,
        max_types: 8,
        min_funcs: 2,
        max_funcs: 4,
        max_instructions: 300,
        max_globals: 8,
        max_tags: 3,
        min_memories: rng.below(2) as u32,
        max_memories: 2,
        max_memory32_bytes: MAX_MEMORY_BYTES,
        max_memory64_bytes: MAX_MEMORY_BYTES.into(),
        memory_max_size_required: true,
        max_data_segments: 3,
        max_tables: 3,
        max_table_elements: 50,
        table_max_size_required: true,
        max_element_segments: 3,
        max_elements: 10,
        ..Config::default()
    };
    loop {
        let entropy: Vec<u8> = (0..600).flat_map(|_| rng.word().to_le_bytes()).collect();
        let Ok(mut module) = Module::new(config.clone(), &mut Unstructured::new(&entropy)) else { continue };
        let fuel_global = module.ensure_termination(FUEL).expect("every body was generated");
        if let Some(binary) = driver::add(&module.to_bytes(), fuel_global, FUEL, &mut rng) {
            return binary;
        }
    }
}
