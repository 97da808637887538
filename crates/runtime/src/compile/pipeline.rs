//! One function's way from bytecode to machine code: translate, optimize, generate.

use crate::code::Unit;
use crate::{Context, Effort, Error, Feedback, FrontEnd, Inlining, Options, Probes, Request, Scratch};
use seaglass_codegen::Compiler;
use seaglass_ir::{Builder, FunctionId, Graph};
use seaglass_opt::{Callees, HeapDescription, Optimizer};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

/// A thread lets go of its storage after a function with more values than this.
const KEPT_VALUES: usize = 200_000;

/// What to compile. The fields are those of [`Request`].
pub(crate) struct Job<'a> {
    pub function: FunctionId,
    pub effort: Effort,
    pub entry_loop: Option<u32>,
    pub probes: Option<&'a mut Probes>,
    pub feedback: Feedback<'a>,
    pub context: Option<&'a Context>,
    pub generation: u32,
    /// What [`Pipeline::translate`] made of the job earlier.
    pub graph: Option<Graph>,
}

impl Job<'_> {
    pub fn new(function: FunctionId, effort: Effort) -> Self {
        let (entry_loop, probes, feedback, context, generation, graph) = Default::default();
        Self { function, effort, entry_loop, probes, feedback, context, generation, graph }
    }
}

/// Compiles one function as [`compile`](crate::compile) would, for the sake of [`Options::observer`].
pub fn compile_function(
    front_end: &dyn FrontEnd,
    options: &Options,
    function: FunctionId,
) -> Result<(), Error> {
    let job = Job::new(function, options.strategy.effort_ahead());
    Pipeline::default().compile(front_end, options, job).map(drop)
}

/// The storage of every stage, which a thread reuses from function to function.
#[derive(Default)]
pub(crate) struct Pipeline {
    scratch: Scratch,
    builder: Builder,
    graph: Graph,
    optimizer: Optimizer,
    compiler: Compiler,
}

impl Pipeline {
    /// Runs `body` with the pipeline that this thread keeps for compiling one function at a time.
    pub fn with_kept<T>(body: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static KEPT: Cell<Option<Box<Pipeline>>> = const { Cell::new(None) });
        let mut pipeline = KEPT.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let result = body(&mut pipeline);
        if pipeline.graph.value_count() <= KEPT_VALUES {
            let _ = KEPT.try_with(|kept| kept.set(Some(pipeline)));
        }
        result
    }

    pub fn compile(&mut self, front_end: &dyn FrontEnd, options: &Options, job: Job) -> Result<Unit, Error> {
        self.contain(job.function, |pipeline| pipeline.run(front_end, options, job))
    }

    /// Only the first step, so that another thread can take the rest.
    pub fn translate(&mut self, front_end: &dyn FrontEnd, job: Job) -> Result<Graph, Error> {
        self.contain(job.function, |pipeline| {
            pipeline.build_graph(front_end, job)?;
            Ok(std::mem::take(&mut pipeline.graph))
        })
    }

    /// A fault of the compiler is an error like any other, and harms no other function.
    fn contain<T>(
        &mut self,
        function: FunctionId,
        step: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        panic::catch_unwind(AssertUnwindSafe(|| step(self))).unwrap_or_else(|panic| {
            *self = Self::default();
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Err(Error::Internal { function, reason: message.unwrap_or("a pass panicked").into() })
        })
    }

    fn build_graph(&mut self, front_end: &dyn FrontEnd, job: Job) -> Result<(), Error> {
        let Job { function, effort, entry_loop, probes, feedback, context, generation, graph } = job;
        if let Some(graph) = graph {
            self.graph = graph;
            return Ok(());
        }
        let plain = Request::new(function, effort, &mut self.scratch);
        let mut request = Request { entry_loop, probes, feedback, context, generation, ..plain };
        if !build(front_end, &mut request, &mut self.builder, &mut self.graph, false)? {
            if let Some(probes) = &mut request.probes {
                probes.restart();
            }
            build(front_end, &mut request, &mut self.builder, &mut self.graph, true)?;
        }
        self.graph.has_record = entry_loop.is_some() || front_end.has_record(function);
        Ok(())
    }

    fn run(&mut self, front_end: &dyn FrontEnd, options: &Options, job: Job) -> Result<Unit, Error> {
        let Job { function, effort, feedback, .. } = job;
        let is_watched = options.timings.is_some() || options.observer.is_some();
        let mut watch = |pass, time: Duration, graph: Option<&Graph>| {
            if let Some(timings) = &options.timings {
                timings.add(pass, time);
            }
            if let Some((observer, graph)) = options.observer.as_ref().zip(graph) {
                observer.graph(pass, graph);
            }
        };

        let start = is_watched.then(Instant::now);
        self.build_graph(front_end, job)?;
        if let Some(start) = start {
            watch("translate", start.elapsed(), Some(&self.graph));
        }

        if options.verify {
            seaglass_ir::verify(&self.graph).map_err(|error| Error::Internal {
                function,
                reason: format!("after `translate`: {error}"),
            })?;
        }

        self.optimizer.verify = options.verify;
        let mut callees = Inlinable { front_end, feedback, scratch: &mut self.scratch };
        self.optimizer.optimize(&mut self.graph, effort, &mut callees, is_watched.then_some(&mut watch));

        let mut settings = seaglass_codegen::Options::new(effort == Effort::Hot);
        settings.checks_allocation = options.verify;
        settings.positions_everywhere = options.observer.is_some();
        let mut start = is_watched.then(Instant::now);
        let code = self.compiler.compile(&self.graph, options.target, settings, &mut |step| {
            if let Some(start) = &mut start {
                watch(step, std::mem::replace(start, Instant::now()).elapsed(), None);
            }
        });
        if let Some(observer) = &options.observer {
            observer.code(function, &code);
        }
        Ok(Unit::new(function, &code))
    }
}

/// Translates into `graph`, and says whether the builder stayed within its budget, as it does `in_frame`.
fn build(
    front_end: &dyn FrontEnd,
    request: &mut Request,
    builder: &mut Builder,
    graph: &mut Graph,
    in_frame: bool,
) -> Result<bool, Error> {
    builder.keep_variables_in_frame(in_frame);
    front_end.translate(request, builder)?;
    let is_within_budget = !builder.is_over_budget();
    if is_within_budget {
        builder.finish(graph);
    }
    Ok(is_within_budget)
}

/// The front end, as the optimizer sees it.
struct Inlinable<'a> {
    front_end: &'a dyn FrontEnd,
    feedback: Feedback<'a>,
    scratch: &'a mut Scratch,
}

impl Callees for Inlinable<'_> {
    fn size(&self, callee: FunctionId) -> Option<usize> {
        (!self.front_end.speculates()).then(|| self.front_end.size(callee))
    }

    fn code_size(&self, callee: FunctionId) -> Option<usize> {
        self.feedback.code_size(callee)
    }

    fn translate(
        &mut self,
        callee: FunctionId,
        inlining: Inlining,
        builder: &mut Builder,
        graph: &mut Graph,
    ) -> bool {
        let plain = Request::new(callee, Effort::Hot, self.scratch);
        let mut request = Request { feedback: self.feedback, inlining: Some(inlining), ..plain };
        build(self.front_end, &mut request, builder, graph, false).unwrap_or(false)
    }

    fn heap(&self) -> Option<HeapDescription> {
        self.front_end.heap()
    }

    fn parent_class(&self, class: u32) -> Option<u32> {
        self.front_end.parent_class(class)
    }
}
