//! The reference interpreter: what a verified graph means. It is the oracle for passes and back ends.
//!
//! A value is its bits, zero-extended. Where the IR allows several results, the interpreter gives one.

use crate::evaluate::sign_extend;
use crate::{
    Access, Block, Callee, Format, FunctionId, Graph, Node, Op, Trap, Type, Update, Value, evaluate,
};

const MOST_STEPS: u64 = 50_000_000;
const MOST_DEPTH: u32 = 200;

/// Why a function did not return.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Stop {
    Trap(Trap),
    /// With the reference that was thrown.
    Exception(u32),
    /// The graph did what it promised not to, or ran for too long.
    Undefined(String),
}

/// The world outside the graphs.
pub trait Host {
    fn context(&self) -> u64;
    fn base(&self) -> u64;
    /// The bytes at an address, unless touching them faults.
    fn bytes(&mut self, address: u64, length: usize) -> Option<&mut [u8]>;
    /// The function whose record is at an address.
    fn record(&self, address: u64) -> Option<FunctionId>;
    fn call_runtime(&mut self, address: u64, arguments: &[u128]) -> Result<u128, Stop>;

    /// Runs `Allocate`, `AllocateArray` or `IsInstance`.
    fn heap_operation(&mut self, op: Op, _operands: [u128; 2]) -> Result<u128, Stop> {
        Err(Stop::Undefined(format!("this host has no heap for `{op}`")))
    }
}

/// Calls one of `graphs`, which may call the others.
pub fn interpret(
    graphs: &[Graph],
    host: &mut dyn Host,
    function: FunctionId,
    arguments: &[u128],
) -> Result<Vec<u128>, Stop> {
    Interpreter { graphs, host, steps: 0, depth: 0 }.call(function, arguments.to_vec())
}

struct Interpreter<'a> {
    graphs: &'a [Graph],
    host: &'a mut dyn Host,
    steps: u64,
    depth: u32,
}

struct Frame<'a> {
    graph: &'a Graph,
    values: Vec<u128>,
    variables: Vec<Option<u128>>,
}

enum Exit {
    Return(Vec<u128>),
    TailCall(FunctionId, Vec<u128>),
}

impl Frame<'_> {
    fn define(&mut self, values: impl ExactSizeIterator<Item = Value>, bits: &[u128]) -> Result<(), Stop> {
        if values.len() != bits.len() {
            return Err(Stop::Undefined(format!("{} values were passed for {}", bits.len(), values.len())));
        }
        values.zip(bits).for_each(|(value, &bits)| self.values[value.index()] = bits);
        Ok(())
    }

    fn undefined(&self, node: Value, cause: &str) -> Stop {
        Stop::Undefined(format!("in f{}, `{}` {cause}", self.graph.function.0, self.graph.node_text(node)))
    }
}

fn check(passes: bool, trap: Trap, result: u128) -> Result<u128, Stop> {
    if passes { Ok(result) } else { Err(Stop::Trap(trap)) }
}

impl<'a> Interpreter<'a> {
    fn call(&mut self, mut function: FunctionId, mut arguments: Vec<u128>) -> Result<Vec<u128>, Stop> {
        check(self.depth < MOST_DEPTH, Trap::StackOverflow, 0)?;
        loop {
            let graph = self.graphs.iter().find(|graph| graph.function == function);
            let graph =
                graph.ok_or_else(|| Stop::Undefined(format!("there is no function f{}", function.0)))?;
            self.depth += 1;
            let exit = self.run(graph, arguments);
            self.depth -= 1;
            match exit? {
                Exit::Return(results) => return Ok(results),
                Exit::TailCall(callee, passed) => (function, arguments) = (callee, passed),
            }
        }
    }

    fn run(&mut self, graph: &'a Graph, mut arguments: Vec<u128>) -> Result<Exit, Stop> {
        let (values, variables) = (vec![0; graph.value_count()], vec![None; graph.frame_variables.len()]);
        let frame = &mut Frame { graph, values, variables };
        let mut block = Block::ENTRY;
        loop {
            frame.define(graph[block].params.iter().copied(), &arguments)?;
            let (&exit, body) = graph[block].nodes.split_last().expect("a block has a terminator");
            self.steps += body.len() as u64 + 1;
            if self.steps > MOST_STEPS {
                return Err(frame.undefined(exit, "is still running"));
            }
            for &node in body {
                if graph.op(node) != Op::DeoptimizeIf {
                    frame.values[node.index()] = self.step(frame, node)?;
                } else if let [1..=u128::MAX, call @ ..] = &self.operands(frame, node)[..] {
                    let (function, passed) = self.resolve(Callee::Record, call.to_vec())?;
                    return Ok(Exit::TailCall(function, passed));
                }
            }
            let operands = self.operands(frame, exit);
            let successor;
            (successor, arguments) = match graph.op(exit) {
                Op::Jump => (0, operands),
                Op::Branch => (usize::from(operands[0] == 0), Vec::new()),
                Op::Switch(table) => {
                    let table = &graph.tables[table as usize];
                    (table[(operands[0] as usize).min(table.len() - 1)] as usize, Vec::new())
                }
                Op::Invoke(call) => match self.call_from(frame, exit, call.callee) {
                    Err(Stop::Exception(exception)) => (1, vec![exception.into()]),
                    returned => returned.map(|()| (0, Vec::new()))?,
                },
                Op::TailCall(callee) => {
                    let (function, passed) = self.resolve(callee, operands)?;
                    return Ok(Exit::TailCall(function, passed));
                }
                Op::Trap(trap) => return Err(Stop::Trap(trap)),
                _ => return Ok(Exit::Return(operands)),
            };
            block = graph[block].successors[successor];
        }
    }

    fn read(&self, frame: &Frame, value: Value) -> u128 {
        match frame.graph.op(value) {
            Op::Const(bits) => { bits.0 }.into(),
            Op::VConst(index) => frame.graph.vectors[index as usize],
            Op::Context => self.host.context().into(),
            Op::Base => self.host.base().into(),
            _ => frame.values[value.index()],
        }
    }

    fn operands(&self, frame: &Frame, node: Value) -> Vec<u128> {
        frame.graph.operands(node).iter().map(|&operand| self.read(frame, operand)).collect()
    }

    /// The guest function that is called, and its arguments.
    fn resolve(&self, callee: Callee, mut operands: Vec<u128>) -> Result<(FunctionId, Vec<u128>), Stop> {
        if let Callee::Direct(function) = callee {
            return Ok((function, operands));
        }
        let address = operands.remove(0) as u64;
        let function = self.host.record(address);
        Ok((
            function.ok_or_else(|| Stop::Undefined(format!("there is no record at {address:#x}")))?,
            operands,
        ))
    }

    fn call_from(&mut self, frame: &mut Frame, call: Value, callee: Callee) -> Result<(), Stop> {
        let (graph, operands) = (frame.graph, self.operands(frame, call));
        let results = if matches!(callee, Callee::Runtime | Callee::Preserving) {
            let bits = self.host.call_runtime(operands[0] as u64, &operands[1..])?;
            graph.results(call).map(|result| bits & u128::from(graph.ty(result).mask())).collect()
        } else {
            let (function, arguments) = self.resolve(callee, operands)?;
            self.call(function, arguments)?
        };
        frame.define(graph.results(call), &results)
    }

    /// Runs a node other than a terminator, and gives its value if it has one.
    fn step(&mut self, frame: &mut Frame, node: Value) -> Result<u128, Stop> {
        let Node { op, args, ty, .. } = frame.graph[node];
        if let Op::Call(call) = op {
            return self.call_from(frame, node, call.callee).map(|()| 0);
        }
        let operands @ [a, b, c] = args.map(|arg| arg.present().map_or(0, |arg| self.read(frame, arg)));
        match op {
            Op::Load(access) => self.access(frame, node, access, [a, b], |old| old),
            Op::AtomicLoad(access) => self.access(frame, node, access, [a, 0], |old| old),
            Op::Store(access) | Op::AtomicStore(access) => self.access(frame, node, access, [a, c], |_| b),
            Op::AtomicUpdate(access, update) => {
                self.access(frame, node, access, [a, 0], |old| match update {
                    Update::Add => old + b,
                    Update::Sub => old.wrapping_sub(b),
                    Update::And => old & b,
                    Update::Or => old | b,
                    Update::Xor => old ^ b,
                    Update::Exchange => b,
                })
            }
            Op::AtomicCompareExchange(access) => {
                let expected = b % (1 << (8 * access.bytes(ty)));
                self.access(frame, node, access, [a, 0], |old| if old == expected { c } else { old })
            }
            Op::LoadFrame(variable) => frame.variables[variable as usize]
                .ok_or_else(|| frame.undefined(node, "comes before any store")),
            Op::StoreFrame(variable) => Ok(*frame.variables[variable as usize].insert(a)),
            Op::TrapIf(trap) => check(a == 0, trap, 0),
            Op::CheckNotNull(trap) => check(a != 0, trap, a),
            Op::CheckBounds(trap) => check(a < b, trap, a),
            Op::CheckCast(test) => {
                check(self.host.heap_operation(Op::IsInstance(test), [a, b])? != 0, Trap::FailedCast, a)
            }
            Op::Allocate(_) | Op::AllocateArray(_) | Op::IsInstance(_) => {
                self.host.heap_operation(op, [a, b])
            }
            // Nothing moves, and there is one thread.
            Op::Refine
            | Op::OffsetOf
            | Op::ObjectAt
            | Op::WriteBarrier(_)
            | Op::Fence
            | Op::StoreFence
            | Op::ReleaseFence
            | Op::Poll(..)
            | Op::CheckStack(..) => Ok(a),
            _ => {
                let bits = evaluate(frame.graph, op, ty, args[0], operands).bits();
                bits.ok_or_else(|| frame.undefined(node, "has operands that no check ruled out"))
            }
        }
    }

    /// Replaces the bytes that a node touches by what `update` makes of them, and gives the old value.
    fn access(
        &mut self,
        frame: &Frame,
        node: Value,
        access: Access,
        [base, index]: [u128; 2],
        update: impl FnOnce(u128) -> u128,
    ) -> Result<u128, Stop> {
        let Node { op, args, ty, .. } = frame.graph[node];
        let ty = if ty == Type::Void { frame.graph.ty(args[1]) } else { ty };
        let heap = if frame.graph.ty(args[0]) == Type::Ref { self.host.base() } else { 0 };
        let address = ((u128::from(heap) + base + (index << access.scale)) as u64)
            .wrapping_add_signed(access.offset.into());
        let length = access.bytes(ty) as usize;
        if !matches!(op, Op::Load(_) | Op::Store(_)) && !address.is_multiple_of(length as u64) {
            return Err(frame.undefined(node, "is misaligned"));
        }
        let fault =
            || access.trap.map_or_else(|| frame.undefined(node, "faults, but has no trap"), Stop::Trap);
        let memory = self.host.bytes(address, length).ok_or_else(fault)?;
        let mut old = [0; 16];
        old[..length].copy_from_slice(memory);
        let old = u128::from_le_bytes(old);
        memory.copy_from_slice(&update(old).to_le_bytes()[..length]);
        Ok(match access.format {
            Format::S8 | Format::S16 | Format::S32 => {
                (sign_extend(old as u64, 8 * length as u32) as u64 & ty.mask()).into()
            }
            _ => old,
        })
    }
}
