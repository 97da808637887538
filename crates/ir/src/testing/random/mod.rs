//! Random programs, which terminate and have exactly one meaning in the [`sandbox`].
//!
//! They are raw: made without the builder, so nothing in them is folded. Outcomes compare bit for bit, NaNs
//! included, because a program canonicalizes the result of float arithmetic before its bits can show, and
//! gives relaxed operations only operands on which all their allowed results agree.

mod calls;
mod catalog;
mod control;
mod expression;
mod function;
mod memory;

use super::Rng;
use super::sandbox::{self, MEMORY_BYTES, Outcome, RECORD_BYTES};
use crate::{Block, Graph, Type};
use std::fmt;

/// How large programs are, and what they may use. The default has everything.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// At most this many; with 1 there is no call of guest code.
    pub functions: usize,
    /// Of each function, roughly.
    pub statements: usize,
    /// The most variables that are live throughout a function, besides one of each type.
    pub variables: usize,
    pub vectors: bool,
    pub atomics: bool,
    /// Failing checks and faulting accesses.
    pub traps: bool,
    /// Calls through records.
    pub records: bool,
    /// Calls of the runtime's `MIX`.
    pub runtime: bool,
    /// Invokes, and calls of the runtime's `THROW`.
    pub exceptions: bool,
    pub irreducible: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            functions: 4,
            statements: 40,
            variables: 60,
            vectors: true,
            atomics: true,
            traps: true,
            records: true,
            runtime: true,
            exceptions: true,
            irreducible: true,
        }
    }
}

impl Options {
    fn types(&self) -> &'static [Type] {
        let all = &[Type::I32, Type::I64, Type::F32, Type::F64, Type::Ref, Type::V128];
        if self.vectors { all } else { &all[..5] }
    }
}

pub struct Program {
    /// Each function's number is its index. The first is the one to run, and each calls only later ones.
    pub graphs: Vec<Graph>,
    pub arguments: Vec<u128>,
    /// What the memory holds at the start.
    pub memory: Vec<u8>,
}

impl Program {
    pub fn generate(seed: u64, options: &Options) -> Self {
        let most = (sandbox::CONTEXT_BYTES - sandbox::RECORDS) / RECORD_BYTES;
        assert!((1..=most).contains(&options.functions), "a program has from 1 to {most} functions");
        let rng = &mut Rng::new(seed);
        let mut callees = Vec::new();
        for index in (0..=rng.below(options.functions) as u32).rev() {
            callees.push(function::generate(rng, options, index, &callees));
        }
        let graphs: Vec<Graph> = callees.into_iter().rev().map(|callee| callee.graph).collect();
        let arguments =
            graphs[0][Block::ENTRY].params.iter().map(|&param| rng.value(graphs[0].ty(param))).collect();
        let mut memory = vec![0; MEMORY_BYTES];
        for cell in memory.chunks_mut(16) {
            cell.copy_from_slice(&rng.value(Type::V128).to_le_bytes());
        }
        Self { graphs, arguments, memory }
    }

    /// What the reference interpreter makes of the program.
    pub fn run(&self) -> Outcome {
        sandbox::run(&self.graphs, &self.arguments, &self.memory)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "; arguments: {:x?}", self.arguments)?;
        self.graphs.iter().try_for_each(|graph| graph.fmt(f))
    }
}
