//! Runs graphs as native code, in the world that the interpreter's sandbox describes.

use seaglass_codegen::{Code, Compiler};
use seaglass_ir::testing::Stop;
use seaglass_ir::testing::sandbox::{self, CONTEXT_BYTES, MEMORY_BYTES, Outcome};
use seaglass_ir::{Block, Builder, FunctionId, Graph};
use seaglass_runtime::{
    Artifact, Cause, Context, Effort, Error, FrontEnd, Options, OwnedThread, Program, Record, Request,
    Reservation, Target, page_size,
};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// Enough for any 32-bit index at any scale to fault, if it leaves the memory.
const RESERVED_BYTES: usize = 1 << 37;

/// Runs take turns with one, as an emulator needs a second to make it.
static RESERVATION: LazyLock<Mutex<Reservation>> =
    LazyLock::new(|| Mutex::new(Reservation::new(RESERVED_BYTES).unwrap()));

/// Stands in for the bytecode of this many functions.
pub struct Compiled(pub u32);

impl FrontEnd for Compiled {
    fn functions(&self) -> Range<u32> {
        0..self.0
    }

    fn size(&self, _: FunctionId) -> usize {
        1
    }

    fn has_record(&self, _: FunctionId) -> bool {
        true
    }

    fn name(&self, function: FunctionId) -> String {
        format!("f{}", function.0)
    }

    fn translate(&self, _: &mut Request, _: &mut Builder) -> Result<(), Error> {
        unreachable!("the code is compiled already")
    }
}

extern "C" fn mix(_: &Context, a: u64, b: u64, c: u64, d: u64, e: u64) -> u64 {
    sandbox::mix([a, b, c, d, e])
}

extern "C" fn throw(context: &Context, exception: u64) -> u64 {
    context.thread().raise(Cause::Exception(exception));
    0
}

pub struct Native<'a> {
    graphs: &'a [Graph],
    program: Arc<Program>,
}

impl<'a> Native<'a> {
    pub fn compile(compiler: &mut Compiler, graphs: &'a [Graph], target: Target, effort: Effort) -> Self {
        Self::link(graphs, &Self::code(compiler, graphs, target, effort), target, effort)
    }

    /// The graphs go to the back end as they are, and the allocator's checker is on.
    pub fn code(compiler: &mut Compiler, graphs: &[Graph], target: Target, effort: Effort) -> Vec<Code> {
        let mut options = seaglass_codegen::Options::new(effort == Effort::Hot);
        options.checks_allocation = true;
        let compile = |graph: &Graph| {
            let mut graph = graph.clone();
            graph.has_record = true;
            compiler.compile(&graph, target, options, &mut |_| {})
        };
        graphs.iter().map(compile).collect()
    }

    pub fn link(graphs: &'a [Graph], code: &[Code], target: Target, effort: Effort) -> Self {
        let artifact = Arc::new(Artifact::from_code(target, effort, code).unwrap());
        let program = Program::from_artifact(artifact, &Compiled(graphs.len() as u32), &Options::default());
        Self { graphs, program: program.unwrap() }
    }

    pub fn run(&self, arguments: &[u128], memory: &[u8]) -> Outcome {
        let (graph, thread) = (&self.graphs[0], OwnedThread::new(1 << 20));
        thread.add_program(&self.program);
        let reservation = RESERVATION.lock().unwrap_or_else(PoisonError::into_inner);
        let mapped = MEMORY_BYTES.max(page_size());
        reservation.grow_to(mapped).unwrap();
        let base = reservation.base().wrapping_add(mapped - MEMORY_BYTES);
        let mut words = [0u64; CONTEXT_BYTES / 8];
        words[sandbox::MIX / 8] = mix as *const () as u64;
        words[sandbox::THROW / 8] = throw as *const () as u64;
        let context = words.as_mut_ptr().cast::<Context>();
        let records = context.wrapping_byte_add(sandbox::RECORDS).cast::<Record>();
        // SAFETY: the memory is mapped, and the sandbox leaves room for a header and for every record.
        unsafe {
            base.copy_from(memory.as_ptr(), MEMORY_BYTES);
            context.write(Context::new(&thread, base));
            for (index, graph) in self.graphs.iter().enumerate() {
                records.add(index).write(Record::guest(self.program.entry(graph.function), context));
            }
        }

        let mut values = thread.values();
        for (&param, &bits) in graph[Block::ENTRY].params.iter().zip(arguments) {
            if graph.ty(param).is_float_or_vector() {
                values.put_vector(bits)
            } else {
                values.put_integer(bits as u64)
            }
        }
        // SAFETY: the record is this thread's, and the arguments are those of its function.
        let result = match unsafe { thread.call(records) }.map_err(|stop| stop.cause) {
            Ok(()) => {
                // An integer is taken whole, as the upper half of a narrow one must be zero.
                let mut values = thread.values();
                let results = graph.result_types.iter().map(|ty| match ty.is_float_or_vector() {
                    true => values.take_vector() & u128::MAX >> (128 - ty.bits()),
                    false => values.take_integer().into(),
                });
                Ok(results.collect())
            }
            Err(Cause::Trap(trap)) => Err(Stop::Trap(trap)),
            Err(Cause::Exception(exception)) => Err(Stop::Exception(exception as u32)),
            Err(Cause::Host(_) | Cause::Compile(_)) => unreachable!("the sandbox has no host or compiler"),
        };
        // SAFETY: the memory is still mapped, and no code runs in it.
        Outcome { result, memory: unsafe { std::slice::from_raw_parts(base, MEMORY_BYTES) }.to_vec() }
    }
}
