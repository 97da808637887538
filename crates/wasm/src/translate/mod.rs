//! Translation of a valid function into the IR.
//!
//! There are two passes. The [`survey`] finds where constructs end, what loops change and which locals are
//! live. The [`Translator`] then runs the instructions on a stack of IR values, and jumps over those that
//! cannot be reached. `docs/translation.md` shows the code that each feature becomes.

mod address;
mod arrays;
mod atomics;
mod calls;
mod classes;
mod control;
mod exceptions;
mod feedback;
mod fuel;
mod instructions;
mod liveness;
mod memory;
mod numeric;
mod objects;
mod references;
mod resume;
mod summary;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod variables;
mod vector;
mod visit;

pub use summary::Summary;

use crate::context::{ContextLayout, Place};
use crate::decode::{BranchHint, Module};
use crate::types::{RefType, ValType};
use seaglass_ir::{Access, AliasClass, Builder, Position, Type, Value, Values};
use seaglass_runtime::{Effort, Error, Feedback, Probes, Request};
use smallvec::SmallVec;
use survey::Survey;
use visit::Visitor;
use wasmparser::BinaryReader;

/// The options that change what code means.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct Settings {
    /// Count instructions against the store's fuel.
    pub fuel: bool,
    /// Give the same NaNs, and the same results of relaxed SIMD, on every processor.
    pub deterministic: bool,
    /// Report every load and store.
    pub trace_memory: bool,
}

/// How many entries of the loops' lists of locals a function may have, and how many more for each byte.
/// Beyond that its locals live in the frame.
const FREE_LOOP_WORK: u64 = 100_000;
const LOOP_WORK_PER_BYTE: u64 = 8;

/// Storage that serves one function after another.
#[derive(Default)]
struct Scratch {
    survey: Survey,
    locals: Vec<ValType>,
    stack: Vec<Value>,
    frames: Vec<control::Frame>,
    clauses: Vec<wasmparser::Catch>,
    types: Vec<Option<RefType>>,
}

struct Translator<'a> {
    b: &'a mut Builder,
    module: &'a Module,
    layout: &'a ContextLayout,
    summary: &'a Summary,
    settings: Settings,
    function: u32,
    effort: Effort,
    probes: Option<&'a mut Probes>,
    feedback: Feedback<'a>,
    /// Those not yet passed.
    hints: &'a [BranchHint],
    survey: &'a Survey,
    locals: &'a [ValType],

    /// The offset in the module of the instruction being translated.
    offset: u32,
    next_region: u32,
    stack: &'a mut Vec<Value>,
    frames: &'a mut Vec<control::Frame>,
    /// The clauses of the open `try_table`s.
    clauses: &'a mut Vec<wasmparser::Catch>,
    /// The static types of the values that are references.
    types: &'a mut Vec<Option<RefType>>,
    /// The instructions since fuel was last charged.
    unpaid: u64,
    resumption: Option<resume::Resumption>,
}

/// Builds the graph of a defined function, as [`seaglass_runtime::FrontEnd::translate`] must.
pub fn function(
    module: &Module,
    layout: &ContextLayout,
    summary: &Summary,
    settings: Settings,
    request: &mut Request,
    b: &mut Builder,
) -> Result<(), Error> {
    let id = request.function;
    let unreadable = |error: wasmparser::Error| Error::Translate {
        function: id,
        offset: error.offset() as u32,
        reason: error.message().into(),
    };
    let Scratch { survey, locals, stack, frames, clauses, types } = request.scratch.get();
    let code = read_locals(module, id.0, locals).map_err(unreadable)?;
    survey.run(module, code.clone(), locals.len() as u32).map_err(unreadable)?;
    stack.clear();
    frames.clear();
    clauses.clear();
    types.clear();

    let mut translator = Translator {
        b,
        module,
        layout,
        summary,
        settings,
        function: id.0,
        effort: request.effort,
        probes: request.probes.as_deref_mut(),
        feedback: request.feedback,
        hints: module.branch_hints(id.0),
        survey,
        locals,
        offset: code.original_position() as u32,
        next_region: 0,
        stack,
        frames,
        clauses,
        types,
        unpaid: 0,
        resumption: None,
    };
    translator.start(request.entry_loop, code.bytes_remaining() as u64);
    translator.run(code).map_err(unreadable)
}

/// Lists the types of a function's parameters and locals, and gives its instructions.
fn read_locals<'a>(
    module: &'a Module,
    function: u32,
    locals: &mut Vec<ValType>,
) -> wasmparser::Result<BinaryReader<'a>> {
    locals.clear();
    locals.extend(&module.function_type(function).params);
    let mut code = module.body(function).get_binary_reader();
    for _ in 0..code.read_var_u32()? {
        let (count, ty) = (code.read_var_u32()?, code.read()?);
        locals.extend(std::iter::repeat_n(module.val_type(ty), count as usize));
    }
    Ok(code)
}

/// A reference to a function is the address of its record.
#[inline]
fn machine_type(ty: ValType) -> Type {
    match ty {
        ValType::I32 => Type::I32,
        ValType::I64 => Type::I64,
        ValType::F32 => Type::F32,
        ValType::F64 => Type::F64,
        ValType::V128 => Type::V128,
        ValType::Ref(reference) if reference.is_func() => Type::POINTER,
        ValType::Ref(_) => Type::Ref,
    }
}

fn machine_types(types: &[ValType]) -> SmallVec<[Type; 16]> {
    types.iter().copied().map(machine_type).collect()
}

/// The type of the indices of a memory or a table.
fn index_type(is_64: bool) -> Type {
    if is_64 { Type::I64 } else { Type::I32 }
}

impl Translator<'_> {
    fn start(&mut self, entry_loop: Option<u32>, code_bytes: u64) {
        let signature = self.module.function_type(self.function);
        let params = if entry_loop.is_some() { &[] } else { &*signature.params };
        let args = self.b.start(self.id(), &machine_types(params), &machine_types(&signature.results));
        self.b.set_position(Position::at(self.offset));
        if self.survey.loop_work > FREE_LOOP_WORK + LOOP_WORK_PER_BYTE * code_bytes {
            self.b.keep_variables_in_frame(true);
        }
        let extra = if entry_loop.is_some() { resume::EXTRA_VARIABLES } else { 0 };
        self.b.reserve_variables(self.locals.len() as u32 + extra);
        self.open_function(self.module.functions[self.function as usize].ty);
        match entry_loop {
            Some(offset) => self.start_resuming(offset),
            None => self.initialize_locals(&args),
        }
        self.probe_entry();
    }

    fn run(self, mut code: BinaryReader) -> wasmparser::Result<()> {
        let mut visitor = Visitor(self);
        while let Some(region) = visitor.0.frames.last().map(|frame| frame.region) {
            let translator = &mut visitor.0;
            translator.offset = code.original_position() as u32;
            if !translator.b.is_reachable() {
                let region = &translator.survey.regions[region as usize];
                if !translator.leads_to_resumption(region) {
                    code.read_bytes((region.close - translator.offset) as usize)?;
                    (translator.offset, translator.next_region) = (region.close, region.next);
                }
            }
            translator.b.set_position(Position::at(translator.offset));
            translator.unpaid += 1;
            code.visit_operator(&mut visitor)?;
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, value: Value) {
        self.stack.push(value);
    }

    /// Pushes a value that may be a reference.
    #[inline]
    fn push_typed(&mut self, value: Value, ty: ValType) {
        if let ValType::Ref(ty) = ty {
            self.note_type(value, ty);
        }
        self.push(value);
    }

    fn push_all(&mut self, values: &[Value], types: &[ValType]) {
        values.iter().zip(types).for_each(|(&value, &ty)| self.push_typed(value, ty));
    }

    #[inline]
    fn top(&self) -> Value {
        *self.stack.last().expect("the function is valid")
    }

    #[inline]
    fn pop(&mut self) -> Value {
        self.stack.pop().expect("the function is valid")
    }

    /// The top `N` operands, lowest first.
    #[inline]
    fn pop_array<const N: usize>(&mut self) -> [Value; N] {
        let values = *self.stack.last_chunk().expect("the function is valid");
        self.stack.truncate(self.stack.len() - N);
        values
    }

    fn pop_many(&mut self, count: usize) -> Values {
        let first = self.stack.len() - count;
        let values = Values::from_slice(&self.stack[first..]);
        self.stack.truncate(first);
        values
    }

    /// Reads a word of the context that is fixed at instantiation.
    fn context_constant(&mut self, ty: Type, offset: u32) -> Value {
        let context = self.b.context();
        self.b.load(ty, Access::new(AliasClass::IMMUTABLE, offset as i32), context)
    }

    /// The id of a function type, or the descriptor of a struct or array type.
    fn type_word(&mut self, ty: u32) -> Value {
        self.context_constant(Type::I32, self.layout.type_word(self.module.canonical_types[ty as usize]))
    }

    /// The base and the offset of a place.
    fn locate(&mut self, place: Place) -> (Value, i32) {
        match place {
            Place::Inline(offset) => (self.b.context(), offset as i32),
            Place::Indirect(offset) => (self.context_constant(Type::POINTER, offset), 0),
        }
    }
}
