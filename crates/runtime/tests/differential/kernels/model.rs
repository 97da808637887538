//! What a kernel means: its own graph is interpreted for each work-item in turn, from barrier to barrier.

use super::{ARGUMENTS, Grid, PRIVATE_BYTES};
use seaglass_ir::{Atomic, Block, Callee, Graph, Node, Op, Query, Segment, Type, Value, evaluate};

struct Frame<'a> {
    graph: &'a Graph,
    values: Vec<u64>,
    block: Block,
    next: usize,
}

impl<'a> Frame<'a> {
    fn new(graph: &'a Graph, args: &[u64]) -> Self {
        let values =
            (0..graph.value_count() as u32).map(|at| graph.constant(Value(at)).unwrap_or(0)).collect();
        let mut frame = Self { graph, values, block: Block::ENTRY, next: 0 };
        frame.enter(Block::ENTRY, args);
        frame
    }

    fn enter(&mut self, block: Block, args: &[u64]) {
        (self.block, self.next) = (block, 0);
        self.graph[block].params.iter().zip(args).for_each(|(param, &arg)| self.values[param.index()] = arg);
    }
}

struct WorkItem<'a> {
    graphs: &'a [Graph],
    grid: Grid,
    group: [u32; 3],
    local: [u32; 3],
    private: Vec<u8>,
}

pub fn run(graphs: &[Graph], grid: Grid, memory: &mut [u8]) {
    for group in Grid::points(grid.group_count()) {
        let start = |local| {
            (
                WorkItem { graphs, grid, group, local, private: vec![0; PRIVATE_BYTES as usize] },
                Frame::new(&graphs[0], &[]),
            )
        };
        let mut items: Vec<_> = Grid::points(grid.extent(group)).map(start).collect();
        let mut shared = vec![0; 4 * items.len()];
        while !items.is_empty() {
            items.retain_mut(|(item, frame)| item.resume(frame, memory, &mut shared).is_none());
        }
    }
}

impl WorkItem<'_> {
    /// Gives the function's results, or `None` at a barrier.
    fn resume(&mut self, frame: &mut Frame, memory: &mut [u8], shared: &mut [u8]) -> Option<Vec<u64>> {
        let graph = frame.graph;
        loop {
            let (node, successors) = (graph[frame.block].nodes[frame.next], &graph[frame.block].successors);
            frame.next += 1;
            let args: Vec<u64> =
                graph.operands(node).iter().map(|operand| frame.values[operand.index()]).collect();
            match graph.op(node) {
                Op::Barrier => return None,
                Op::Yield => {}
                Op::Return => return Some(args),
                Op::Jump => frame.enter(successors[0], &args),
                Op::Branch => frame.enter(successors[usize::from(args[0] == 0)], &[]),
                Op::Switch(table) => {
                    let table = &graph.tables[table as usize];
                    frame.enter(successors[table[(args[0] as usize).min(table.len() - 1)] as usize], &[]);
                }
                Op::Call(call) => {
                    let Callee::Direct(callee) = call.callee else { panic!("a kernel's calls are direct") };
                    let results =
                        self.resume(&mut Frame::new(&self.graphs[callee.0 as usize], &args), memory, shared);
                    graph
                        .results(node)
                        .zip(results?)
                        .for_each(|(value, bits)| frame.values[value.index()] = bits);
                }
                Op::Query(query, dimension) => {
                    frame.values[node.index()] = self.query(query)[usize::from(dimension)].into()
                }
                Op::SegmentLoad(segment, ..)
                | Op::SegmentStore(segment, ..)
                | Op::SegmentAtomic(segment, ..) => {
                    let bytes = match segment {
                        Segment::Argument => &mut memory[ARGUMENTS as usize..],
                        Segment::Group => &mut *shared,
                        Segment::Private => &mut self.private,
                        _ => &mut *memory,
                    };
                    frame.values[node.index()] = access(graph, node, &mut bytes[args[0] as usize..], &args);
                }
                _ => frame.values[node.index()] = compute(graph, node, &args),
            }
        }
    }

    fn query(&self, query: Query) -> [u32; 3] {
        match query {
            Query::LocalId => self.local,
            Query::GroupId => self.group,
            Query::GroupSize => self.grid.group,
            Query::CurrentGroupSize => self.grid.extent(self.group),
            Query::GridSize => self.grid.size,
            _ => panic!("the model has no query `{query}`"),
        }
    }
}

fn access(graph: &Graph, node: Value, bytes: &mut [u8], args: &[u64]) -> u64 {
    let Node { op, ty, args: operands, .. } = graph[node];
    let read =
        |size: u32| bytes[..size as usize].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    let (size, old, new) = match op {
        Op::SegmentLoad(_, format, _) => {
            let (bits, idle) = (read(format.bytes(ty)), 64 - 8 * format.bytes(ty));
            return if format.is_signed() {
                ((bits << idle) as i64 >> idle) as u64 & ty.mask()
            } else {
                bits
            };
        }
        Op::SegmentStore(_, format, _) => (format.bytes(graph.ty(operands[1])), 0, args[1]),
        Op::SegmentAtomic(_, atomic, _) => {
            (4, read(4), updated(atomic, read(4) as u32, args[1] as u32).into())
        }
        _ => unreachable!("`{op}` is no access"),
    };
    bytes[..size as usize].copy_from_slice(&new.to_le_bytes()[..size as usize]);
    old
}

fn updated(atomic: Atomic, old: u32, operand: u32) -> u32 {
    match atomic {
        Atomic::Load => old,
        Atomic::Exchange => operand,
        Atomic::Add => old.wrapping_add(operand),
        Atomic::Sub => old.wrapping_sub(operand),
        Atomic::And => old & operand,
        Atomic::Or => old | operand,
        Atomic::Xor => old ^ operand,
        Atomic::MinSigned => (old as i32).min(operand as i32) as u32,
        Atomic::MaxSigned => (old as i32).max(operand as i32) as u32,
        Atomic::MinUnsigned => old.min(operand),
        Atomic::MaxUnsigned => old.max(operand),
        Atomic::WrapIncrement if old >= operand => 0,
        Atomic::WrapIncrement => old + 1,
        Atomic::WrapDecrement if old == 0 || old > operand => operand,
        Atomic::WrapDecrement => old - 1,
    }
}

fn compute(graph: &Graph, node: Value, args: &[u64]) -> u64 {
    let Node { op, ty, args: [first, ..], .. } = graph[node];
    let (single, double) =
        (|at: usize| f32::from_bits(args[at] as u32), |at: usize| f64::from_bits(args[at]));
    let is_nan = |at| if ty == Type::F32 { single(at).is_nan() } else { double(at).is_nan() };
    let op = match op {
        Op::FMulAdd if ty == Type::F32 => return single(0).mul_add(single(1), single(2)).to_bits().into(),
        Op::FMulAdd => return double(0).mul_add(double(1), double(2)).to_bits(),
        Op::FMinNumber | Op::FMaxNumber if is_nan(0) || is_nan(1) => return args[usize::from(is_nan(0))],
        Op::FMinNumber => Op::FMin,
        Op::FMaxNumber => Op::FMax,
        op => op,
    };
    let operands = std::array::from_fn(|at| args.get(at).copied().unwrap_or(0).into());
    evaluate(graph, op, ty, first, operands).bits().unwrap_or_else(|| panic!("`{op}` has no value")) as u64
}
