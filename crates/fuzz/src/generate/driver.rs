//! Adds to any module the exports that a `Case` is driven through: a caller for each function, a function that
//! hashes the globals and tables, and the memories. The module must have a global, and no imports.

use crate::case::PREFIX;
use seaglass_ir::Type;
use seaglass_ir::testing::Rng;
use wasm_encoder::{
    AbstractHeapType as Null, Encode, ExportKind, Function, InstructionSink, RawSection, SectionId,
};
use wasmparser::types::Types;
use wasmparser::{AbstractHeapType, BinaryReader, CompositeInnerType, HeapType, Parser, RefType, ValType};

/// The locals of an added function, after its four parameters.
const HASH: u32 = 4;
const VECTOR: u32 = 5;
/// `(func (param i64 i64 i64 i64) (result i64))`
const SIGNATURE: [u8; 8] = [0x60, 4, 0x7e, 0x7e, 0x7e, 0x7e, 1, 0x7e];
/// `(global (mut i64) (i64.const 0))`
const ZERO_GLOBAL: [u8; 5] = [0x7e, 1, 0x42, 0, 0x0b];
/// The elements of each table that are looked at.
const SAMPLED_ELEMENTS: u64 = 3;

/// The entries to append to a section.
#[derive(Default)]
struct Entries {
    count: u32,
    bytes: Vec<u8>,
}

impl Entries {
    fn next(&mut self) -> &mut Vec<u8> {
        self.count += 1;
        &mut self.bytes
    }

    fn export(&mut self, name: &str, kind: ExportKind, index: u32) {
        format!("{PREFIX}{name}").encode(self.next());
        kind.encode(&mut self.bytes);
        index.encode(&mut self.bytes);
    }
}

/// None if no function can be called. Each call starts with `fuel` in `fuel_global`.
pub fn add(binary: &[u8], fuel_global: u32, fuel: u32, rng: &mut Rng) -> Option<Vec<u8>> {
    let types = interface(binary);
    let module = types.as_ref();
    let mut bodies = Vec::new();
    for function in 0..module.function_count() {
        let signature = types[module.core_function_at(function)].unwrap_func();
        if signature.params().iter().all(ValType::is_defaultable) {
            bodies.push(body(|code| {
                code.i32_const(fuel as i32).global_set(fuel_global);
                signature.params().iter().for_each(|&ty| argument(code, &types, ty, rng));
                code.call(function);
                signature.results().iter().rev().for_each(|&ty| mix(code, ty));
            }));
        }
    }
    if bodies.is_empty() {
        return None;
    }
    bodies.push(body(|code| hash_state(code, &types)));

    let [mut signatures, mut functions, mut exports, mut code] = <[Entries; 4]>::default();
    signatures.next().extend(SIGNATURE);
    for (index, body) in (module.function_count()..).zip(bodies) {
        module.core_type_count_in_module().encode(functions.next());
        exports.export(&format!("run{index}"), ExportKind::Func, index);
        body.encode(code.next());
    }
    for memory in 0..module.memory_count() {
        exports.export(&format!("memory{memory}"), ExportKind::Memory, memory);
    }
    // It is exported, so that no compiler can prove that it stays zero.
    let mut globals = Entries::default();
    globals.next().extend(ZERO_GLOBAL);
    exports.export("zero", ExportKind::Global, module.global_count());

    let code_section = super::liven::code_section(binary, &types, module.global_count(), rng);
    use SectionId::{Code, Export, Function, Global, Type};
    let additions =
        [(Type, signatures), (Function, functions), (Global, globals), (Export, exports), (Code, code)];
    Some(append(binary, &code_section, additions))
}

/// The types of a module's parts. Its bodies are not looked at.
fn interface(binary: &[u8]) -> Types {
    let mut validator = wasmparser::Validator::new_with_features(wasmparser::WasmFeatures::all());
    let end = Parser::new(0).parse_all(binary).find_map(|payload| match validator.payload(&payload.ok()?) {
        Ok(wasmparser::ValidPayload::End(types)) => Some(types),
        _ => None,
    });
    end.expect("the module is valid")
}

fn body(emit: impl FnOnce(&mut InstructionSink)) -> Function {
    let mut function = Function::new([(1, wasm_encoder::ValType::I64), (1, wasm_encoder::ValType::V128)]);
    emit(&mut function.instructions());
    function.instructions().local_get(HASH).end();
    function
}

/// Mostly from the caller's parameters. A constant lets the compiler fold what it inlines.
fn argument(code: &mut InstructionSink, types: &Types, ty: ValType, rng: &mut Rng) {
    let mut word = |code: &mut InstructionSink, ty, usual| match rng.below(4) {
        0 => _ = code.i64_const(rng.value(ty) as i64),
        1 => _ = code.local_get(rng.below(4) as u32),
        _ => _ = code.local_get(usual),
    };
    match ty {
        ValType::I32 => word(code, Type::I32, 0),
        ValType::I64 | ValType::V128 => word(code, Type::I64, 1),
        ValType::F32 => word(code, Type::F32, 2),
        ValType::F64 => word(code, Type::F64, 3),
        ValType::Ref(_) => {}
    }
    match ty {
        ValType::I32 => code.i32_wrap_i64(),
        ValType::I64 => code,
        ValType::F32 => code.i32_wrap_i64().f32_reinterpret_i32(),
        ValType::F64 => code.f64_reinterpret_i64(),
        ValType::V128 => code.i64x2_splat().local_get(3).i64x2_replace_lane(1),
        ValType::Ref(ty) => code.ref_null(null(types, ty)),
    };
}

/// A type whose null is a `ty`. Only modules with GC have the bottom types.
pub fn null(types: &Types, ty: RefType) -> wasm_encoder::HeapType {
    let ty = match ty.heap_type() {
        HeapType::Abstract { ty, .. } => match ty {
            AbstractHeapType::Func => Null::Func,
            AbstractHeapType::Extern => Null::Extern,
            AbstractHeapType::NoFunc => Null::NoFunc,
            AbstractHeapType::NoExtern => Null::NoExtern,
            AbstractHeapType::Exn | AbstractHeapType::NoExn => Null::NoExn,
            _ => Null::None,
        },
        HeapType::Concrete(index) | HeapType::Exact(index) => {
            match types[index.as_core_type_id().expect("it was validated")].composite_type.inner {
                CompositeInnerType::Func(_) => Null::NoFunc,
                _ => Null::None,
            }
        }
    };
    wasm_encoder::HeapType::Abstract { shared: false, ty }
}

/// Moves the top of the stack into the hash. Of a reference, only whether it is null.
fn mix(code: &mut InstructionSink, ty: ValType) {
    match ty {
        ValType::I32 => code.i64_extend_i32_u(),
        ValType::I64 => code,
        ValType::F32 => code.i32_reinterpret_f32().i64_extend_i32_u(),
        ValType::F64 => code.i64_reinterpret_f64(),
        ValType::V128 => {
            mix(code.local_tee(VECTOR).i64x2_extract_lane(0), ValType::I64);
            code.local_get(VECTOR).i64x2_extract_lane(1)
        }
        ValType::Ref(_) => code.ref_is_null().i64_extend_i32_u(),
    };
    code.local_get(HASH).i64_const(13).i64_rotl().i64_add().local_set(HASH);
}

fn hash_state(code: &mut InstructionSink, types: &Types) {
    let module = types.as_ref();
    for global in 0..module.global_count() {
        mix(code.global_get(global), module.global_at(global).content_type);
    }
    for index in 0..module.table_count() {
        let table = module.table_at(index);
        mix(code.table_size(index), table.index_type());
        for element in 0..table.initial.min(SAMPLED_ELEMENTS) {
            let code =
                if table.table64 { code.i64_const(element as i64) } else { code.i32_const(element as i32) };
            mix(code.table_get(index), ValType::Ref(table.element_type));
        }
    }
}

/// The module with other code, and more entries in some sections, of which only the exports may be missing.
fn append(binary: &[u8], code: &[u8], additions: [(SectionId, Entries); 5]) -> Vec<u8> {
    let payloads = Parser::new(0).parse_all(binary).filter_map(|payload| payload.ok()?.as_section());
    let mut sections: Vec<(u8, &[u8])> =
        payloads.map(|(id, range)| (id, &binary[range.start as usize..range.end as usize])).collect();
    let follows_exports = |id: u8| id >= SectionId::Export as u8 && id != SectionId::Tag as u8;
    let place = sections.iter().position(|&(id, _)| follows_exports(id)).expect("there is code");
    if sections[place].0 != SectionId::Export as u8 {
        sections.insert(place, (SectionId::Export as u8, &[0]));
    }

    let mut module = wasm_encoder::Module::new();
    for (id, old) in sections {
        let old = if id == SectionId::Code as u8 { code } else { old };
        let mut data = old.to_vec();
        if let Some((_, entries)) = additions.iter().find(|(section, _)| *section as u8 == id) {
            let mut reader = BinaryReader::new(old, 0);
            data.clear();
            (reader.read_var_u32().expect("it starts with a count") + entries.count).encode(&mut data);
            data.extend(&old[reader.current_position()..]);
            data.extend(&entries.bytes);
        }
        module.section(&RawSection { id, data: &data });
    }
    module.finish()
}
