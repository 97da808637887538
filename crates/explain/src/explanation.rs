//! One function's way through the compiler, gathered for showing.

use crate::Subject;
use crate::bytecode::Bytecode;
use crate::machine::Machine;
use crate::stage::Stage;
use seaglass_codegen::Code;
use seaglass_ir::{FunctionId, Graph};
use seaglass_runtime::{Error, FrontEnd, Observer, Options, Target, compile_function};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Displays as text for a terminal.
pub struct Explanation {
    pub(crate) bytecode: Bytecode,
    pub(crate) stages: Vec<Stage>,
    pub(crate) machine: Machine,
}

/// A node of a graph, or a line of machine code.
#[derive(Default)]
pub(crate) struct Row {
    /// The name of the row, if anything refers to it.
    pub label: Option<String>,
    pub offset: Option<u32>,
    pub text: String,
    /// A callee's name, a trap, a constant's value.
    pub note: String,
    /// An index into [`Bytecode::places`].
    pub place: Option<usize>,
}

/// Keeps all that it sees of one function, while any number are compiled.
pub struct Recording {
    function: FunctionId,
    recorded: Mutex<Recorded>,
}

#[derive(Default)]
struct Recorded {
    graphs: Vec<(&'static str, Graph)>,
    /// What to call the next graph.
    next_pass: Option<&'static str>,
    code: Code,
}

impl Recording {
    pub fn new(function: FunctionId) -> Self {
        Self { function, recorded: Mutex::default() }
    }

    /// For a front end with passes of its own: `graphs` came first, and then the pass `last` made the graph
    /// that the runtime takes for the translation.
    pub fn after(function: FunctionId, graphs: Vec<(&'static str, Graph)>, last: &'static str) -> Self {
        Self { function, recorded: Recorded { graphs, next_pass: Some(last), code: Code::default() }.into() }
    }

    fn recorded(&self) -> MutexGuard<'_, Recorded> {
        self.recorded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Recording {
    fn graph(&self, pass: &'static str, graph: &Graph) {
        if graph.function == self.function {
            let recorded = &mut *self.recorded();
            recorded.graphs.push((recorded.next_pass.take().unwrap_or(pass), graph.clone()));
        }
    }

    fn code(&self, function: FunctionId, code: &Code) {
        if function == self.function {
            self.recorded().code = code.clone();
        }
    }
}

impl Explanation {
    /// Compiles a function as it would be compiled ahead of time.
    pub fn compile<P>(program: &P, options: &Options, function: FunctionId) -> Result<Self, Error>
    where
        P: FrontEnd + Subject,
    {
        let recording = Arc::new(Recording::new(function));
        let options = Options { observer: Some(recording.clone()), ..options.clone() };
        compile_function(program, &options, function)?;
        Self::new(program, &recording, options.target)
    }

    /// Takes what `recording` has seen of a compilation for `target`.
    pub fn new(subject: &dyn Subject, recording: &Recording, target: Target) -> Result<Self, Error> {
        let Recorded { graphs, code, .. } = std::mem::take(&mut *recording.recorded());
        let inlined = graphs.iter().flat_map(|(_, graph)| &graph.inlined).map(|inlined| inlined.callee);
        let mut bytecode = Bytecode::new(subject, [recording.function].into_iter().chain(inlined))
            .map_err(|reason| Error::Unsupported(format!("cannot list the bytecode: {reason}")))?;
        let stages =
            graphs.iter().map(|(pass, graph)| Stage::new(subject, &mut bytecode, pass, graph)).collect();
        let machine = Machine::new(subject, &mut bytecode, &code, target);
        Ok(Self { bytecode, stages, machine })
    }
}
