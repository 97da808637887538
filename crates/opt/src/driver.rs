//! The entry point: runs, times, verifies and shows each pass.

use crate::function::{Function, Scratch};
use crate::{HeapDescription, PASSES, Pass};
use seaglass_ir::{Builder, FunctionId, Graph, verify};
use std::time::{Duration, Instant};

/// How much compile time a function is worth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Effort {
    /// Only what the back end cannot do without.
    Quick,
    Hot,
}

/// The place that a callee is translated for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Inlining {
    /// The call has an exception edge, which the callee's calls will share. Its traps will not.
    pub has_handler: bool,
    /// What the caller's translation gave to [`Builder::note_next_call`].
    pub note: Option<u32>,
}

/// The front end, as the passes see it.
pub trait Callees {
    /// The size of a function's bytecode, or `None` if it must not be inlined.
    fn size(&self, callee: FunctionId) -> Option<usize>;

    /// The bytes of machine code that a function got when it was compiled as hot, if it has been.
    fn code_size(&self, _callee: FunctionId) -> Option<usize> {
        None
    }

    /// Builds a function into `graph`, and says whether that worked.
    fn translate(
        &mut self,
        callee: FunctionId,
        inlining: Inlining,
        builder: &mut Builder,
        graph: &mut Graph,
    ) -> bool;

    /// `None` for a program whose code touches no objects.
    fn heap(&self) -> Option<HeapDescription> {
        None
    }

    /// The hierarchy of the classes that allocations and type tests name. Equal classes have equal numbers.
    fn parent_class(&self, _class: u32) -> Option<u32> {
        None
    }
}

/// A program with nothing to inline.
impl Callees for () {
    fn size(&self, _: FunctionId) -> Option<usize> {
        None
    }

    fn translate(&mut self, _: FunctionId, _: Inlining, _: &mut Builder, _: &mut Graph) -> bool {
        false
    }
}

/// Is told of each pass that ran: its name, its time, and the graph if it changed.
pub type Observer<'a> = dyn FnMut(&'static str, Duration, Option<&Graph>) + 'a;

/// The storage that is reused from function to function. Each compiling thread has one.
#[derive(Default)]
pub struct Optimizer {
    /// Check the graph after every pass that changed it, and panic if it is broken.
    pub verify: bool,
    scratch: Scratch,
}

impl Optimizer {
    /// Makes a graph ready for the back end.
    pub fn optimize(
        &mut self,
        graph: &mut Graph,
        effort: Effort,
        callees: &mut dyn Callees,
        observer: Option<&mut Observer>,
    ) {
        self.run(PASSES.iter().filter(|pass| pass.effort <= effort), graph, callees, observer);
    }

    /// Runs any sequence of passes.
    pub fn run<'a>(
        &mut self,
        passes: impl IntoIterator<Item = &'a Pass>,
        graph: &mut Graph,
        callees: &mut dyn Callees,
        mut observer: Option<&mut Observer>,
    ) {
        let mut function = Function::new(graph, callees, &mut self.scratch);
        for pass in passes {
            let start = observer.is_some().then(Instant::now);
            let changed = (pass.run)(&mut function);
            if let (Some(observer), Some(start)) = (&mut observer, start) {
                observer(pass.name, start.elapsed(), changed.then_some(function.graph));
            }
            if self.verify
                && changed
                && let Err(error) = verify(function.graph)
            {
                panic!("the pass `{}` broke the graph: {error}\n{}", pass.name, function.graph);
            }
        }
    }
}
