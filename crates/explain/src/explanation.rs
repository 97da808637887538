//! One function's way through the compiler, gathered for showing.

use crate::Subject;
use crate::bytecode::Bytecode;
use crate::machine::Machine;
use crate::stage::Stage;
use seaglass_codegen::Code;
use seaglass_ir::{FunctionId, Graph};
use seaglass_runtime::{Error, FrontEnd, Observer, Options, compile_function};
use std::sync::{Arc, Mutex};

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

/// What a front end with passes of its own did before the runtime asked it to translate.
pub struct Prelude {
    /// The graph after each of those passes but the last.
    pub graphs: Vec<(&'static str, Graph)>,
    /// The pass whose result the runtime takes for the translation.
    pub last_pass: &'static str,
}

/// The graph after each of some passes.
type Graphs = Vec<(&'static str, Graph)>;

#[derive(Default)]
struct Recording(Mutex<(Graphs, Code)>);

impl Observer for Recording {
    fn graph(&self, pass: &'static str, graph: &Graph) {
        self.0.lock().expect(UNPOISONED).0.push((pass, graph.clone()));
    }

    fn code(&self, _: FunctionId, code: &Code) {
        self.0.lock().expect(UNPOISONED).1 = code.clone();
    }
}

const UNPOISONED: &str = "nothing that holds the lock panics";

impl Explanation {
    /// Compiles a function as it would be compiled ahead of time.
    pub fn compile(
        front_end: &dyn FrontEnd,
        subject: &dyn Subject,
        function: FunctionId,
        prelude: Option<Prelude>,
        options: &Options,
    ) -> Result<Self, Error> {
        let recording = Arc::new(Recording::default());
        compile_function(
            front_end,
            &Options { observer: Some(recording.clone()), ..options.clone() },
            function,
        )?;
        let (mut graphs, code) = std::mem::take(&mut *recording.0.lock().expect(UNPOISONED));
        if let Some(prelude) = prelude {
            graphs[0].0 = prelude.last_pass;
            graphs.splice(..0, prelude.graphs);
        }
        let inlined = graphs.iter().flat_map(|(_, graph)| &graph.inlined).map(|inlined| inlined.callee);
        let mut bytecode = Bytecode::new(subject, [function].into_iter().chain(inlined))
            .map_err(|reason| Error::Unsupported(format!("cannot list the bytecode: {reason}")))?;
        let stages =
            graphs.iter().map(|(pass, graph)| Stage::new(subject, &mut bytecode, pass, graph)).collect();
        let machine = Machine::new(subject, &mut bytecode, &code, options.target);
        Ok(Self { bytecode, stages, machine })
    }
}
