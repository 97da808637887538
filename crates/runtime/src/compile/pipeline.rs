//! One function's way from bytecode to machine code: translate, optimize, generate.

use crate::code::Unit;
use crate::{Effort, Error, Feedback, FrontEnd, Options, Probes, Request, Scratch};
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
}

impl Job<'_> {
    pub fn new(function: FunctionId, effort: Effort) -> Self {
        Self { function, effort, entry_loop: None, probes: None, feedback: Feedback::default() }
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

    /// Compiles a function. A fault of the compiler is an error like any other, and harms no other function.
    pub fn compile(&mut self, front_end: &dyn FrontEnd, options: &Options, job: Job) -> Result<Unit, Error> {
        let function = job.function;
        panic::catch_unwind(AssertUnwindSafe(|| self.run(front_end, options, job))).unwrap_or_else(|panic| {
            *self = Self::default();
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Err(Error::Internal { function, reason: message.unwrap_or("a pass panicked").into() })
        })
    }

    fn run(&mut self, front_end: &dyn FrontEnd, options: &Options, job: Job) -> Result<Unit, Error> {
        let Job { function, effort, entry_loop, probes, feedback } = job;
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
        let mut request =
            Request { function, effort, entry_loop, probes, feedback, scratch: &mut self.scratch };
        if !build(front_end, &mut request, &mut self.builder, &mut self.graph, false)? {
            if let Some(probes) = &mut request.probes {
                probes.restart();
            }
            build(front_end, &mut request, &mut self.builder, &mut self.graph, true)?;
        }
        self.graph.has_record = entry_loop.is_some() || front_end.has_record(function);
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
        Some(self.front_end.size(callee))
    }

    fn translate(&mut self, callee: FunctionId, builder: &mut Builder, graph: &mut Graph) -> bool {
        let mut request = Request {
            function: callee,
            effort: Effort::Hot,
            entry_loop: None,
            probes: None,
            feedback: self.feedback,
            scratch: self.scratch,
        };
        build(self.front_end, &mut request, builder, graph, false).unwrap_or(false)
    }

    fn heap(&self) -> Option<HeapDescription> {
        self.front_end.heap()
    }

    fn parent_class(&self, class: u32) -> Option<u32> {
        self.front_end.parent_class(class)
    }
}
