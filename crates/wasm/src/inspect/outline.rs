//! What `inspect` says of a module.

use super::proposals;
use crate::decode::{Entity, Module};
use crate::symbol::demangle;
use seaglass_explain::{Fact, record};
use std::cmp::Reverse;

const LARGEST_FUNCTIONS: usize = 10;

/// Validates the module several times over, on at most `threads` threads.
pub fn outline(module: &Module, threads: usize) -> Fact {
    let ty = |entity| module.entity_type(entity).to_string();
    let imports = module.imports.iter().map(|import| {
        record! { module: &*import.module, name: &*import.name, kind: kind(import.entity), type: ty(import.entity) }
    });
    let exports = module.exports.iter().map(|export| {
        record! { name: &*export.name, kind: kind(export.entity), type: ty(export.entity) }
    });
    let mut functions: Vec<_> = module.defined_functions().collect();
    functions.sort_by_key(|&index| Reverse(module.body_range(index).len()));
    let largest = functions.iter().take(LARGEST_FUNCTIONS).map(|&index| {
        let name = module.function_name(index).map(|name| demangle(name).into_owned());
        record! { bytes: module.body_range(index).len(), index: index, name: name }
    });
    let sections =
        module.custom_sections.iter().map(|(name, range)| record! { bytes: range.len(), name: &**name });
    record! {
        format: "WebAssembly",
        name: module.name(),
        bytes: module.bytes().len(),
        functions: functions.len(),
        code_bytes: module.code.len(),
        data_bytes: module.data.iter().map(|segment| segment.bytes.len()).sum::<usize>(),
        start: module.start,
        features: Fact::list(proposals::used(module, threads)),
        imports: Fact::list(imports),
        exports: Fact::list(exports),
        largest_functions: Fact::list(largest),
        custom_sections: Fact::list(sections),
    }
}

fn kind(entity: Entity) -> &'static str {
    match entity {
        Entity::Function(_) => "func",
        Entity::Table(_) => "table",
        Entity::Memory(_) => "memory",
        Entity::Global(_) => "global",
        Entity::Tag(_) => "tag",
    }
}
