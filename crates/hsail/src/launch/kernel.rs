//! A translated kernel, which any device can compile.

use super::{Error, Fault, Grid, pointers};
use crate::decode::{DataType, Function, Module, Variable};
use crate::translate::{Program, translate};
use seaglass_codegen::ptx;
use seaglass_ir::{Callee, FunctionId, Op, Trap, Value};
use seaglass_opt::kernel::flatten;
use std::sync::Arc;

pub struct Kernel {
    pub(crate) module: Arc<Module>,
    id: FunctionId,
    pub(crate) program: Program,
}

impl Kernel {
    /// The kernel's place among the graphs of its program.
    pub(crate) const ENTRY: FunctionId = FunctionId(0);

    /// Translates the kernel that has this name, with or without its `&`; or else the module's only one.
    pub fn new(module: &Arc<Module>, name: Option<&str>) -> Result<Self, Error> {
        let is_named = |kernel: &Function| name.is_none_or(|name| is_same_name(&kernel.name, name));
        let found: Vec<_> = module.kernels().filter(|(_, kernel)| is_named(kernel)).collect();
        if let [(id, _)] = found[..] {
            return Ok(Self { module: module.clone(), id, program: translate(module, id)? });
        }
        let choices: String =
            module.kernels().map(|(id, _)| format!("\n  {}", module.signature(id))).collect();
        Err(Error::Refused(match name {
            _ if choices.is_empty() => "the module has no kernel".into(),
            Some(name) => format!("no kernel is named `{}`; the module has{choices}", name.escape_debug()),
            None => format!("the module has several kernels, so name one:{choices}"),
        }))
    }

    pub fn function(&self) -> &Function {
        self.module.function(self.id)
    }

    pub fn signature(&self) -> String {
        self.module.signature(self.id)
    }

    pub fn parameters(&self) -> impl ExactSizeIterator<Item = &Variable> {
        self.function().inputs.iter().map(|&id| self.module.variable(id))
    }

    /// For each parameter, the types that the kernel is seen to load and store at the address in it.
    pub fn pointees(&self) -> Vec<Vec<DataType>> {
        pointers::pointees(self, &self.program.graphs[Self::ENTRY.0 as usize])
    }

    /// The PTX that a GPU gets for a launch over `grid`.
    pub fn ptx(&self, grid: &Grid, has_timeout: bool) -> Result<String, Error> {
        let options = ptx::Options {
            group_size: (!grid.has_partial_groups()).then_some(grid.group_size),
            private_bytes: self.program.private_bytes,
            argument_bytes: self.function().kernarg_bytes,
            has_timeout,
        };
        let graphs = flatten(&self.program.graphs, Self::ENTRY).map_err(Error::refused)?;
        ptx::print(&graphs, Self::ENTRY, options).map_err(Error::refused)
    }

    /// Every cycle of calls has one that does not lead to a later graph.
    pub(super) fn may_recurse(&self) -> bool {
        self.program.graphs.iter().any(|graph| {
            (0..graph.value_count() as u32).map(Value).any(|value| {
                let Op::Call(call) = graph.op(value) else { return false };
                matches!({ call.callee }, Callee::Direct(callee) if callee <= graph.function)
            })
        })
    }

    /// The error for a trap at an offset in the code section.
    pub(super) fn fault(&self, trap: Trap, offset: Option<u32>) -> Error {
        let instruction = offset.and_then(|offset| {
            let mut functions = self.module.functions.iter();
            let function =
                functions.position(|function| function.instructions().any(|(at, _)| at == offset))?;
            let (_, line) =
                self.module.listing(FunctionId(function as u32)).into_iter().find(|line| line.0 == offset)?;
            Some((offset, line.trim().trim_end_matches(';').into()))
        });
        Error::Fault(Fault { trap, kernel: self.function().name.clone(), instruction })
    }
}

/// Whether a user who says `given` means the module's `name`, whose `&` or `%` may be left out.
pub(super) fn is_same_name(name: &str, given: &str) -> bool {
    name == given || name.strip_prefix(['&', '%']) == Some(given)
}
