//! Matches what the host offers against a module's imports, and reports every fault at once.

use super::{Extern, Store};
use crate::decode::{Entity, Module};
use crate::symbol::Escaped;
use crate::types::ExternType;
use std::fmt;

/// An import that nothing fitting was offered for.
#[derive(Clone, Debug)]
pub struct BadImport {
    pub module: Box<str>,
    pub name: Box<str>,
    pub expected: ExternType,
    pub found: Option<ExternType>,
}

/// The imports of `module` that `fits` refuses. It gives the type that was offered instead, if any was.
pub fn bad_imports(
    module: &Module,
    mut fits: impl FnMut(usize, Entity) -> Result<(), Option<ExternType>>,
) -> Vec<BadImport> {
    let imports = module.imports.iter().enumerate();
    imports
        .filter_map(|(index, import)| {
            let found = fits(index, import.entity).err()?;
            let expected = module.entity_type(import.entity);
            Some(BadImport { module: import.module.clone(), name: import.name.clone(), expected, found })
        })
        .collect()
}

impl Store {
    /// The type of something as it is now: a table or a memory that has grown has a larger minimum.
    pub fn extern_type(&self, item: Extern) -> ExternType {
        match item {
            Extern::Function(function) => ExternType::Func(self.function_type(function).clone()),
            Extern::Table(table) => {
                let mut ty = self.table_type(table).clone();
                ty.limits.minimum = self.table_size(table);
                ExternType::Table(ty)
            }
            Extern::Memory(memory) => ExternType::Memory(self.memory(memory).current_type()),
            Extern::Global(global) => ExternType::Global(self.global_type(global)),
            Extern::Tag(tag) => ExternType::Tag(self.gc.type_of(tag).clone()),
        }
    }

    /// Checks what is offered for each import of `module`, in their order.
    pub(super) fn check_imports(&self, module: &Module, offered: &[Option<Extern>]) -> Vec<BadImport> {
        bad_imports(module, |index, entity| {
            let item = offered.get(index).copied().flatten().ok_or(None)?;
            let fits = match (item, entity) {
                // Most imports are functions, whose types need not be copied.
                (Extern::Function(function), Entity::Function(index)) => {
                    let expected = &module.defined_types[module.functions[index as usize].ty as usize];
                    self.function_type(function).is_subtype_of(expected)
                }
                _ => self.extern_type(item).matches(&module.entity_type(entity)),
            };
            if fits { Ok(()) } else { Err(Some(self.extern_type(item))) }
        })
    }
}

impl fmt::Display for BadImport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (module, name, expected) = (Escaped(&self.module), Escaped(&self.name), &self.expected);
        let Some(found) = &self.found else {
            return write!(f, "unknown import `{module}::{name}`: expected {expected}");
        };
        write!(f, "incompatible import type for `{module}::{name}`: expected {expected}, found {found}")?;
        if expected.to_string() == found.to_string() {
            f.write_str(" with another supertype, finality or recursive group")?;
        }
        Ok(())
    }
}
