//! Rewrites `wasm-smith`'s code so that more of it runs, and less of it is folded away.
//!
//! Half of its calls would end at an `unreachable`, which is also how it runs out of fuel, so most of those become
//! returns. Most of its operands are constants, so half of those are hidden from the compiler.

use super::driver::null;
use seaglass_ir::testing::Rng;
use wasm_encoder::{Encode, InstructionSink};
use wasmparser::types::Types;
use wasmparser::{FunctionBody, Operator, Parser, Payload, ValType};

/// The contents of a new code section for a module with no imports. `zero` is an `i64` global that holds zero.
pub fn code_section(binary: &[u8], types: &Types, zero: u32, rng: &mut Rng) -> Vec<u8> {
    let mut section = Vec::new();
    types.as_ref().function_count().encode(&mut section);
    let bodies = Parser::new(0).parse_all(binary).filter_map(|payload| match payload {
        Ok(Payload::CodeSectionEntry(body)) => Some(body),
        _ => None,
    });
    for (function, body) in (0..).zip(bodies) {
        let results = types[types.as_ref().core_function_at(function)].unwrap_func().results();
        let exit = early_return(types, results).filter(|_| !rng.one_in(12));
        rewrite(binary, &body, exit, zero, rng).expect("the module is valid").encode(&mut section);
    }
    section
}

/// Code that returns some values of these types, if they have any that are easy to make.
fn early_return(types: &Types, results: &[ValType]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut code = InstructionSink::new(&mut bytes);
    for (number, &ty) in (1..).zip(results) {
        match ty {
            ValType::I32 => code.i32_const(number),
            ValType::I64 => code.i64_const(number.into()),
            ValType::F32 => code.f32_const((number as f32).into()),
            ValType::F64 => code.f64_const(f64::from(number).into()),
            ValType::V128 => code.v128_const(number.into()),
            ValType::Ref(ty) if ty.is_nullable() => code.ref_null(null(types, ty)),
            ValType::Ref(_) => return None,
        };
    }
    code.return_();
    Some(bytes)
}

fn rewrite(
    binary: &[u8],
    body: &FunctionBody,
    exit: Option<Vec<u8>>,
    zero: u32,
    rng: &mut Rng,
) -> wasmparser::Result<Vec<u8>> {
    let mut reader = body.get_operators_reader()?;
    let mut bytes = binary[body.range().start as usize..reader.original_position() as usize].to_vec();
    while !reader.eof() {
        let (operator, start) = reader.read_with_offset()?;
        match (&operator, &exit) {
            (Operator::Unreachable, Some(exit)) => bytes.extend(exit),
            _ => bytes.extend(&binary[start as usize..reader.original_position() as usize]),
        }
        let mut code = InstructionSink::new(&mut bytes);
        match operator {
            _ if rng.one_in(2) => continue,
            Operator::I32Const { .. } => code.global_get(zero).i32_wrap_i64().i32_xor(),
            Operator::I64Const { .. } => code.global_get(zero).i64_xor(),
            Operator::F32Const { .. } => {
                code.i32_reinterpret_f32().global_get(zero).i32_wrap_i64().i32_xor().f32_reinterpret_i32()
            }
            Operator::F64Const { .. } => {
                code.i64_reinterpret_f64().global_get(zero).i64_xor().f64_reinterpret_i64()
            }
            Operator::V128Const { .. } => code.global_get(zero).i64x2_splat().v128_xor(),
            _ => continue,
        };
    }
    Ok(bytes)
}
