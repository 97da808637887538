//! A module as people look at it: its outline, and the names and text of its functions.

mod listing;
mod outline;
mod proposals;

use crate::Source;
use crate::decode::Entity;
use crate::symbol::demangle;
use seaglass_explain::{Line, Searchable, Subject};
use seaglass_ir::FunctionId;

pub use outline::outline;

impl Searchable for Source {
    fn has_body(&self, function: FunctionId) -> bool {
        self.module().defined_functions().contains(&function.0)
    }

    fn names(&self) -> Vec<(FunctionId, String)> {
        let module = self.module();
        let given = (0..module.functions.len() as u32)
            .filter_map(|index| Some((index, module.function_name(index)?)));
        let imported = module.imports.iter().map(|import| (import.entity, &*import.name));
        let exported = module.exports.iter().map(|export| (export.entity, &*export.name));
        let of_function =
            |(entity, name)| if let Entity::Function(index) = entity { Some((index, name)) } else { None };
        let mut names: Vec<_> = given.chain(exported.filter_map(of_function)).collect();
        // A wrapper often has the name of the import that it calls, and it is the one with code.
        let taken: rustc_hash::FxHashSet<_> = names.iter().map(|&(_, name)| name).collect();
        names.extend(imported.filter_map(of_function).filter(|(_, name)| !taken.contains(name)));
        let forms = |(index, name): (u32, &str)| {
            [name.into(), demangle(name).into()].map(|it| (FunctionId(index), it))
        };
        names.into_iter().flat_map(forms).collect()
    }
}

impl Subject for Source {
    fn label(&self, function: FunctionId) -> String {
        self.module().function_label(function.0)
    }

    fn listings(&self, functions: &[FunctionId]) -> Result<Vec<Vec<Line>>, String> {
        listing::list(self.module(), functions)
    }
}
