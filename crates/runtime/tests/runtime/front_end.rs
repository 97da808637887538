//! A front end for tests. Each of its functions takes one 64-bit integer and gives one.

use seaglass_ir::{Builder, Callee, FunctionId, Op, Type, Value};
use seaglass_runtime::{
    Context, Effort, Error, FrontEnd, Options, OwnedThread, Program, Record, Request, Stop, Strategy,
};
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// The number of the first function. Those below it would be imports.
pub const FIRST: u32 = 3;

type Body = dyn Fn(&mut Request, &mut Builder) -> Result<(), Error> + Send + Sync;

#[derive(Default)]
pub struct Closures {
    bodies: Vec<Box<Body>>,
    /// The size that every function claims.
    pub size: usize,
    /// Every request so far: the function's index, the effort, and the loop to start at.
    pub requests: Mutex<Vec<(u32, Effort, Option<u32>)>>,
}

impl Closures {
    /// Adds a function that gives what `body` makes of its parameter.
    pub fn with(
        self,
        body: impl Fn(&mut Request, &mut Builder, Value) -> Value + Send + Sync + 'static,
    ) -> Self {
        self.with_raw(move |request, b| {
            let parameter = b.start(request.function, &[Type::I64], &[Type::I64])[0];
            if let Some(probes) = &mut request.probes {
                probes.function_entry(b);
            }
            let result = body(request, b, parameter);
            b.ret(&[result]);
            Ok(())
        })
    }

    pub fn with_raw(
        mut self,
        body: impl Fn(&mut Request, &mut Builder) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.bodies.push(Box::new(body));
        self
    }

    /// Each function adds its index to the result of the one before, and the first doubles.
    pub fn chain(len: u32) -> Self {
        let first = Self::default().with(|_, b, x| b.emit(Op::Add, &[x, x]));
        (1..len).fold(first, |chain, index| {
            chain.with(move |_, b, x| {
                let result = call(b, index - 1, x);
                b.with_constant(Op::Add, result, index.into())
            })
        })
    }

    pub fn take_requests(&self) -> Vec<(u32, Effort, Option<u32>)> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

impl FrontEnd for Closures {
    fn functions(&self) -> Range<u32> {
        FIRST..FIRST + self.bodies.len() as u32
    }

    fn size(&self, _: FunctionId) -> usize {
        self.size.max(1)
    }

    fn has_record(&self, _: FunctionId) -> bool {
        true
    }

    fn name(&self, function: FunctionId) -> String {
        format!("closure\n{}", function.0 - FIRST)
    }

    fn translate(&self, request: &mut Request, builder: &mut Builder) -> Result<(), Error> {
        let index = request.function.0 - FIRST;
        self.requests.lock().unwrap().push((index, request.effort, request.entry_loop));
        self.bodies[index as usize](request, builder)
    }
}

pub fn direct(index: u32) -> Callee {
    Callee::Direct(FunctionId(FIRST + index))
}

pub fn call(b: &mut Builder, index: u32, argument: Value) -> Value {
    b.call(direct(index), &[argument], &[Type::I64])[0]
}

pub fn options(strategy: Strategy) -> Options {
    Options { strategy, verify: true, ..Options::default() }
}

pub const QUICK: Strategy = Strategy::Ahead(Effort::Quick);
pub const STRATEGIES: [Strategy; 4] =
    [QUICK, Strategy::Ahead(Effort::Hot), Strategy::Tiered, Strategy::TieredAtOnce];

/// A program on a thread of its own.
pub struct Instance {
    pub records: Vec<Record>,
    _context: Box<Context>,
    pub thread: OwnedThread,
}

impl Instance {
    pub fn new(front_end: &Arc<Closures>, strategy: Strategy) -> Self {
        Self::of(&Program::new(front_end.clone(), &options(strategy), None).unwrap(), front_end)
    }

    pub fn of(program: &Arc<Program>, front_end: &Closures) -> Self {
        let thread = OwnedThread::new(1 << 20);
        thread.add_program(program);
        let context = Box::new(Context::new(&thread, std::ptr::null_mut()));
        let record = |function| Record::guest(program.entry(FunctionId(function)), &*context);
        Self { records: front_end.functions().map(record).collect(), _context: context, thread }
    }

    pub fn try_call(&self, index: usize, argument: u64) -> Result<u64, Box<Stop>> {
        self.thread.values().put_integer(argument);
        // SAFETY: the record is this thread's, and takes one integer.
        unsafe { self.thread.call(&self.records[index])? };
        Ok(self.thread.values().take_integer())
    }

    pub fn call(&self, index: usize, argument: u64) -> u64 {
        self.try_call(index, argument).unwrap()
    }
}
