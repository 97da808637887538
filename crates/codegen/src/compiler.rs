//! The back end's steps, in order: analyse the flow, select, allocate, emit.

use crate::isa::Isa;
use crate::machine::Function;
use crate::{Code, allocate, emit, select};
use seaglass_ir::Graph;
use seaglass_ir::analysis::{Flow, Frequencies};

#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Runs the allocator's checker, which panics on a fault.
    pub checks_allocation: bool,
    pub aligns_loops: bool,
    /// Gives each handler of an interpreter its own copy of the dispatch.
    pub copies_dispatch: bool,
    /// Records a position for every instruction, not only for calls and traps.
    pub positions_everywhere: bool,
}

impl Options {
    /// With or without what makes code faster by making it larger.
    pub fn new(is_hot: bool) -> Self {
        Self { aligns_loops: is_hot, copies_dispatch: is_hot, ..Self::default() }
    }
}

/// The back end for one target, with the storage that it keeps from one function to the next.
pub(crate) struct Backend<I: Isa> {
    flow: Flow,
    frequencies: Frequencies,
    function: Function<I>,
    selection: select::Scratch,
    allocator: allocate::Allocator,
    emission: emit::Scratch<I>,
}

impl<I: Isa> Default for Backend<I> {
    fn default() -> Self {
        let (flow, frequencies, function, selection, allocator, emission) = Default::default();
        Self { flow, frequencies, function, selection, allocator, emission }
    }
}

impl<I: Isa> Backend<I> {
    /// Calls `finished` with the name of each step, at its end.
    pub fn compile(
        &mut self,
        isa: I,
        graph: &Graph,
        options: Options,
        finished: &mut dyn FnMut(&'static str),
    ) -> Code {
        let Self { flow, frequencies, function, selection, allocator, emission } = self;
        flow.compute(graph);
        frequencies.compute(graph, flow);
        finished("analyse");
        select::select(isa, graph, flow, selection, function);
        finished("select");
        let input = allocate::Input { graph, flow, frequencies };
        allocator.allocate(input, function);
        finished("allocate");
        if options.checks_allocation {
            let verdict = allocator.check(input, function);
            verdict.unwrap_or_else(|fault| panic!("wrong register allocation: {fault}\n{graph}"));
            finished("check allocation");
        }
        let allocation = &allocator.allocation;
        let code = emit::emit(
            isa,
            &emit::Input { options, graph, flow, frequencies, function, allocation },
            emission,
        );
        finished("emit");
        code
    }
}
