//! A module as people look at it: its outline, and each kernel's way to machine code.

use crate::decode::{Function, FunctionKind, Module, Variable};
use crate::front_end::Source;
use crate::launch::{Error, Grid, Kernel};
use seaglass_explain::{Explanation, Fact, Line, Prelude, Subject, record};
use seaglass_ir::FunctionId;
use seaglass_opt::kernel::flatten;
use seaglass_runtime::{Effort, Options, Strategy};

/// What `inspect` says of a module.
pub fn outline(module: &Module) -> Fact {
    let instructions = |function: &Function| function.instructions().count();
    let kernels = module.kernels().map(|(id, kernel)| {
        // A kernel that cannot be translated has no layout, and is still worth listing.
        let program = crate::translate::translate(module, id);
        let arguments = kernel.inputs.iter().map(|&id| module.variable(id));
        record! {
            name: &*kernel.name,
            instructions: instructions(kernel),
            kernarg_bytes: kernel.kernarg_bytes,
            group_bytes: kernel.group_bytes,
            private_bytes: program.as_ref().ok().map(|program| program.private_bytes),
            arguments: Fact::list(arguments.map(|it| record! { type: type_of(it), name: &*it.name })),
            refusal: program.err().map(|error| error.to_string()),
        }
    });
    let is_function =
        |it: &&Function| it.is_defined && matches!(it.kind, FunctionKind::Function | FunctionKind::Indirect);
    let functions = module.functions.iter().filter(is_function);
    let variables = module.variables.iter().filter(|variable| variable.owner.is_none()).map(|variable| {
        record! {
            name: &*variable.name,
            segment: variable.segment.name(),
            type: type_of(variable),
            bytes: variable.bytes,
        }
    });
    record! {
        format: "BRIG",
        name: &*module.name,
        profile: if module.is_full_profile { "full" } else { "base" },
        machine_model: if module.is_large { "large" } else { "small" },
        global_bytes: module.global_bytes,
        kernels: Fact::list(kernels),
        functions: Fact::list(functions.map(|it| record! { name: &*it.name, instructions: instructions(it) })),
        variables: Fact::list(variables),
    }
}

fn type_of(variable: &Variable) -> String {
    match variable.count {
        _ if variable.is_barrier() => "fbarrier".into(),
        Some(count) => format!("{}[{count}]", variable.ty),
        None => variable.ty.to_string(),
    }
}

/// Compiles a kernel for the processor, as a launch would: for whole work-groups of one size, or for any.
pub fn explain(kernel: &Kernel, group: Option<&[u32]>, options: &Options) -> Result<Explanation, Error> {
    let group_size = group.map(|group| Grid::new(group, group)).transpose()?.map(|grid| grid.group_size);
    let source = Source::lower(kernel, group_size, options)?;
    let translated = &kernel.program.graphs;
    let mut graphs = vec![("translate", translated[0].clone())];
    let flat = flatten(translated, Kernel::ENTRY).map_err(Error::refused)?.swap_remove(0);
    if flat.text().renumbered().to_string() != translated[0].text().renumbered().to_string() {
        graphs.push(("flatten", flat));
    }
    let prelude = Prelude { graphs, last_pass: "work-groups" };
    let options = Options { strategy: Strategy::Ahead(Effort::Hot), ..options.clone() };
    Ok(Explanation::compile(&source, kernel, Kernel::ENTRY, Some(prelude), &options)?)
}

/// Functions have the numbers of their graphs here, and not those of the module.
impl Subject for Kernel {
    fn label(&self, function: FunctionId) -> String {
        self.module.function(self.program.functions[function.0 as usize]).name.clone()
    }

    fn listings(&self, functions: &[FunctionId]) -> Result<Vec<Vec<Line>>, String> {
        let listing = |function: &FunctionId| {
            let id = self.program.functions[function.0 as usize];
            let heading = (self.module.function(id).position, self.module.signature(id));
            let lines = [heading].into_iter().chain(self.module.listing(id));
            lines.map(|(offset, text)| Line { offset, text, source: None }).collect()
        };
        Ok(functions.iter().map(listing).collect())
    }
}
