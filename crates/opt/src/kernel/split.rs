//! Cuts a kernel at its barriers into *regions*: each is the code from the start, or from one barrier, to
//! whichever barrier comes next. Running a region for every work-item before the next does what the barrier
//! asks, with no fibers.
//!
//! A value that lives across a barrier is computed again if that is cheap. Otherwise it is kept in the scratch
//! memory: once for the group, once for each chunk, or for each lane, as its shape allows.
//!
//! If the whole group provably reaches the same barrier, it has one next region. If not, each work-item has a
//! state: its next region, and a phase that a barrier flips and a `yield` does not.

use super::launch::Place;
use super::resolve::Segments;
use super::scalar::{defined_by, repeat};
use super::shape::{Shape, Shapes};
use super::vector::LANE_BYTES;
use super::{Chunk, Options, flow_of, nodes_of, rewrite};
use crate::edit::{self, arguments, jump, relink};
use crate::function::Scratch;
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::analysis::Flow;
use seaglass_ir::{
    Access, AliasClass, Block, Builder, Condition, Graph, Node, Odds, Op, Type, Value, Weight,
};

/// The most nodes that are computed again for one value.
const MOST_RECOMPUTED: u32 = 16;

/// A region's parameters are a [`Place`], these, and then its [`Region::inputs`]: the index of the lane, the
/// address of the chunk's scratch memory, how many work-items are left in the row, and the phase.
pub(super) const CHUNK_TYPES: [Type; 4] = [Type::I32, Type::POINTER, Type::I32, Type::I32];
pub(super) const LANE_PARAM: usize = Place::TYPES.len();

/// Where a group with one next region has its number, or 0 for none.
pub(super) const NEXT: Access = Access::new(Segments::SAVED, LANE_BYTES as i32);
/// Where a work-item has its state.
const STATE: Access = Access::new(Segments::SAVED, 0).with_scale(2);

/// Where a group notes, by phase, that some work-item waits for a region.
pub(super) fn flag(region: usize) -> Access {
    Access::new(Segments::SAVED, LANE_BYTES as i32 + 8 * region as i32).with_scale(2)
}

/// The scratch memory has a shared part, and then a part for each chunk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub shared_bytes: u32,
    pub chunk_bytes: u32,
}

pub(super) struct Region {
    pub graph: Graph,
    /// Where the group keeps the values of the last parameters.
    pub inputs: Vec<(Type, Access)>,
    /// The regions that may follow, with 0 for the end.
    pub successors: Vec<usize>,
}

pub(super) struct Regions {
    pub regions: Vec<Region>,
    pub has_states: bool,
    pub layout: Layout,
}

/// Where a value is kept, and for whom.
#[derive(Clone, Copy)]
enum Slot {
    Group(Access),
    /// Lane 0's value, and the stride.
    Chunk(Access, u32),
    Lane(Access),
}

struct Plan<'a> {
    graph: &'a Graph,
    /// The first block of each region.
    starts: Vec<Block>,
    region_at: FxHashMap<Block, usize>,
    is_recomputed: Vec<bool>,
    /// The other values that are live at the start of each block, besides its parameters.
    live: Vec<Vec<Value>>,
    slots: FxHashMap<Value, Slot>,
    has_states: bool,
    may_be_partial: bool,
}

pub(super) fn split(kernel: &Graph, chunk: Chunk, options: &Options, scratch: &mut Scratch) -> Regions {
    let mut graph = kernel.clone();
    let starts = cut(&mut graph);
    let (graph, flow) = (&graph, &flow_of(&graph));
    let is_recomputed = find_recomputed(graph, flow, starts.len() > 1);
    let live = find_live(graph, flow, &is_recomputed);

    let local = |index| if index >= Place::LOCAL { Shape::Varying } else { Shape::Uniform };
    let in_group = (starts.len() > 1).then(|| Shapes::find(graph, flow, local)).flatten().filter(|shapes| {
        let mut waits = starts[1..].iter().map(|&start| graph[start].predecessors[0]);
        waits.all(|block| wait_of(graph, block) == Some(Op::Barrier) && !shapes.is_partial(block))
    });
    let in_chunk =
        in_group.as_ref().and_then(|_| Shapes::find(graph, flow, |index| chunk.shape_of_place(index)));
    let has_states = starts.len() > 1 && in_group.is_none();

    let mut layout = Layout {
        shared_bytes: LANE_BYTES + 8 * starts.len() as u32,
        chunk_bytes: if has_states { 4 * chunk.lanes() } else { 0 },
    };
    let mut slots = FxHashMap::default();
    for &start in &starts[1..] {
        for &value in &live[start.index()] {
            let shape =
                |shapes: &Option<Shapes>| shapes.as_ref().map_or(Shape::Varying, |all| all.at(value, start));
            let shapes = (shape(&in_group), shape(&in_chunk));
            slots.entry(value).or_insert_with(|| layout.add(graph.ty(value), shapes, chunk.lanes()));
        }
    }
    layout.shared_bytes = layout.shared_bytes.next_multiple_of(64);
    layout.chunk_bytes = layout.chunk_bytes.next_multiple_of(chunk.ty.bytes().max(8));

    let region_at = starts.iter().copied().zip(0..).collect();
    let may_be_partial = chunk.may_be_partial(options);
    let plan = Plan { graph, starts, region_at, is_recomputed, live, slots, has_states, may_be_partial };
    let regions = (0..plan.starts.len()).map(|index| {
        let mut region = plan.build(index);
        rewrite(&mut region.graph, scratch, &mut ());
        region
    });
    Regions { regions: regions.collect(), has_states, layout }
}

impl Layout {
    fn add(&mut self, ty: Type, (in_group, in_chunk): (Shape, Shape), lanes: u32) -> Slot {
        let take = |used: &mut u32, bytes: u32| {
            let offset = used.next_multiple_of(bytes.min(32));
            *used = offset + bytes;
            Access::new(Segments::SAVED, offset as i32)
        };
        match in_chunk {
            _ if in_group == Shape::Uniform => Slot::Group(take(&mut self.shared_bytes, ty.bytes())),
            Shape::Uniform => Slot::Chunk(take(&mut self.chunk_bytes, ty.bytes()), 0),
            Shape::Strided(stride) if ty == Type::I32 => Slot::Chunk(take(&mut self.chunk_bytes, 4), stride),
            _ => Slot::Lane(
                take(&mut self.chunk_bytes, lanes * ty.bytes()).with_scale(ty.bytes().ilog2() as u8),
            ),
        }
    }
}

/// Makes each barrier and yield the last node before a jump, and gives the first block of each region.
fn cut(graph: &mut Graph) -> Vec<Block> {
    let mut starts = vec![Block::ENTRY];
    for &block in flow_of(graph).order() {
        let first = starts.len();
        for index in (0..graph[block].nodes.len()).rev() {
            if matches!(graph.op(graph[block].nodes[index]), Op::Barrier | Op::Yield) {
                let rest = edit::split(graph, block, index + 1);
                jump(graph, block, rest, &[]);
                starts.push(rest);
            }
        }
        starts[first..].reverse();
    }
    relink(graph);
    starts
}

/// The barrier or yield that ends a block.
fn wait_of(graph: &Graph, block: Block) -> Option<Op> {
    graph[block]
        .nodes
        .iter()
        .rev()
        .nth(1)
        .map(|&node| graph.op(node))
        .filter(|op| matches!(op, Op::Barrier | Op::Yield))
}

/// Marks the constants and the kernel's parameters and, if there are barriers, what follows cheaply from those.
fn find_recomputed(graph: &Graph, flow: &Flow, has_barriers: bool) -> Vec<bool> {
    let mut costs: Vec<Option<u32>> =
        (0..graph.value_count() as u32).map(|at| graph.is_floating(Value(at)).then_some(0)).collect();
    graph[Block::ENTRY].params.iter().for_each(|param| costs[param.index()] = Some(0));
    for node in nodes_of(graph, flow.order()).filter(|_| has_barriers) {
        let own = match graph.op(node) {
            Op::Load(access) if { access.class } == AliasClass::IMMUTABLE => 0,
            Op::FDiv | Op::FSqrt => continue,
            op if op.is_pure() => 1,
            _ => continue,
        };
        let inherited: Option<u32> = graph.operands(node).iter().map(|operand| costs[operand.index()]).sum();
        costs[node.index()] = inherited.map(|cost| cost + own).filter(|&cost| cost <= MOST_RECOMPUTED);
    }
    costs.iter().map(Option::is_some).collect()
}

fn find_live(graph: &Graph, flow: &Flow, is_recomputed: &[bool]) -> Vec<Vec<Value>> {
    let mut uses: Vec<(Value, Block)> = nodes_of(graph, flow.order())
        .flat_map(|node| graph.operands(node).iter().map(move |&operand| (operand, graph.home(node))))
        .filter(|(operand, _)| !is_recomputed[operand.index()])
        .collect();
    uses.sort_unstable_by(|a, b| b.cmp(a));
    let mut live = vec![Vec::new(); graph.block_count()];
    while let Some((value, block)) = uses.pop() {
        if block != graph.home(value) && live[block.index()].last() != Some(&value) {
            live[block.index()].push(value);
            uses.extend(graph[block].predecessors.iter().map(|&from| (value, from)));
        }
    }
    live
}

/// What stands for each value of the kernel on some path through a region.
type Names = FxHashMap<Value, Value>;

/// A region being built. Every live value is passed along every jump, so it does not matter where the region
/// enters the kernel's loops; the copy that follows drops the idle parameters.
struct Building<'a> {
    plan: &'a Plan<'a>,
    b: Builder,
    params: Vec<Value>,
    shared: Value,
    /// The kernel's blocks that belong to the region.
    members: FxHashSet<Block>,
    targets: FxHashMap<Block, Block>,
    /// Blocks of the kernel, their copies, and for the arm of a branch the names that hold there.
    pending: Vec<(Block, Block, Option<Names>)>,
    stores_next: bool,
}

impl Plan<'_> {
    fn build(&self, index: usize) -> Region {
        let (graph, start) = (self.graph, self.starts[index]);
        let (mut members, mut successors, mut pending) = (FxHashSet::default(), Vec::new(), vec![start]);
        while let Some(block) = pending.pop() {
            match graph[block].successors[..] {
                _ if !members.insert(block) => {}
                [next] if wait_of(graph, block).is_some() => successors.push(self.region_at[&next]),
                [] if graph.op(graph.terminator(block)) == Op::Return => successors.push(0),
                ref next => pending.extend(next),
            }
        }
        successors.sort_unstable();
        successors.dedup();

        let input = |&value: &Value| match self.slots[&value] {
            Slot::Group(access) => Some((graph.ty(value), access)),
            _ => None,
        };
        let inputs: Vec<(Type, Access)> = self.live[start.index()].iter().filter_map(input).collect();
        let types = Place::TYPES.into_iter().chain(CHUNK_TYPES).chain(inputs.iter().map(|input| input.0));
        let mut b = Builder::default();
        let params = b.start(graph.function, &types.collect::<Vec<_>>(), &[]).to_vec();
        b.graph_mut().inlined.clone_from(&graph.inlined);
        let shared = Place::new(&params).scratch(&mut b);
        let stores_next = successors.len() > 1;
        let targets = FxHashMap::default();
        let mut building =
            Building { plan: self, b, params, shared, members, targets, pending: Vec::new(), stores_next };
        building.run(index);
        let mut graph = Graph::default();
        building.b.finish(&mut graph);
        Region { graph, inputs, successors }
    }
}

impl Building<'_> {
    fn chunk_params(&self) -> [Value; 4] {
        std::array::from_fn(|index| self.params[LANE_PARAM + index])
    }

    fn run(&mut self, region: usize) {
        let (plan, [lane, saved, left, phase]) = (self.plan, self.chunk_params());
        if plan.may_be_partial {
            let exists = self.b.compare(Condition::Less, lane, left);
            self.return_unless(exists);
        }
        if plan.has_states && region != 0 {
            let state = self.b.load_indexed(Type::I32, STATE, saved, lane);
            let awaited = self.b.with_constant(Op::Add, phase, 2 * region as u64);
            let is_due = self.b.compare(Condition::Equal, state, awaited);
            self.return_unless(is_due);
        }
        let (start, mut inputs) = (plan.starts[region], LANE_PARAM + CHUNK_TYPES.len()..);
        let names = plan.live[start.index()].iter().map(|&value| {
            let (b, ty) = (&mut self.b, plan.graph.ty(value));
            let restored = match plan.slots[&value] {
                Slot::Group(_) => self.params[inputs.next().expect("the range is endless")],
                Slot::Chunk(access, 0) => b.load(ty, access, saved),
                Slot::Chunk(access, stride) => {
                    let (first, step) =
                        (b.load(ty, access, saved), b.with_constant(Op::Mul, lane, stride.into()));
                    b.emit(Op::Add, &[first, step])
                }
                Slot::Lane(access) => b.load_indexed(ty, access, saved, lane),
            };
            (value, restored)
        });
        let names = names.collect();
        self.block(start, names);
        while let Some((block, copy, names)) = self.pending.pop() {
            let names = match names {
                Some(names) => {
                    self.b.bind(copy);
                    names
                }
                None => {
                    let passed = plan.graph[block].params.iter().chain(&plan.live[block.index()]);
                    passed.copied().zip(self.b.bind_irreducible(copy)).collect()
                }
            };
            self.block(block, names);
        }
    }

    fn return_unless(&mut self, condition: Value) {
        let (yes, no) = self.b.branch(condition, Odds::UNKNOWN);
        self.b.bind(no);
        self.b.ret(&[]);
        self.b.bind(yes);
    }

    /// Recurses no deeper than a recomputed value is dear.
    fn value(&mut self, names: &mut Names, value: Value) -> Value {
        if let Some(&name) = names.get(&value) {
            return name;
        }
        debug_assert!(self.plan.is_recomputed[value.index()]);
        let name = match self.plan.graph[value] {
            Node { op: Op::Param(index), .. } => self.params[index as usize],
            Node { op, ty, .. } => {
                let operands = self.values(names, self.plan.graph.operands(value));
                self.b.emit_as(op, ty, &operands)
            }
        };
        names.insert(value, name);
        name
    }

    fn values(&mut self, names: &mut Names, values: &[Value]) -> Vec<Value> {
        values.iter().map(|&value| self.value(names, value)).collect()
    }

    fn block(&mut self, block: Block, mut names: Names) {
        let (plan, graph) = (self.plan, self.plan.graph);
        let successors = &graph[block].successors;
        for &node in graph[block].nodes.iter().filter(|node| !plan.is_recomputed[node.index()]) {
            self.b.set_position(graph[node].position);
            let operands = self.values(&mut names, graph.operands(node));
            let arms = match graph.op(node) {
                op @ (Op::Barrier | Op::Yield) => {
                    self.save(&names, successors[0]);
                    return self.leave(plan.region_at[&successors[0]], op == Op::Barrier);
                }
                Op::Return => return self.leave(0, false),
                Op::Trap(trap) => return self.b.trap(trap),
                Op::Jump => return self.jump(block, &mut names),
                Op::Branch => {
                    let odds = Odds(graph[successors[0]].weight, graph[successors[1]].weight);
                    <[Block; 2]>::from(self.b.branch(operands[0], odds)).to_vec()
                }
                Op::Switch(table) => {
                    let weights: Vec<Weight> = successors.iter().map(|&arm| graph[arm].weight).collect();
                    self.b.switch(operands[0], graph.tables[table as usize].clone(), &weights)
                }
                _ => {
                    names.extend(defined_by(graph, node).zip(repeat(&mut self.b, graph, node, &operands)));
                    continue;
                }
            };
            for (&arm, copy) in successors.iter().zip(arms) {
                let live = plan.live[arm.index()].iter().map(|value| (*value, names[value]));
                self.pending.push((arm, copy, Some(live.collect())));
            }
        }
    }

    fn jump(&mut self, from: Block, names: &mut Names) {
        let (plan, graph) = (self.plan, self.plan.graph);
        let to = graph[from].successors[0];
        let args = self.values(names, &[arguments(graph, from), &plan.live[to.index()]].concat());
        let target = *self.targets.entry(to).or_insert_with(|| {
            let types: Vec<Type> = args.iter().map(|&arg| self.b.ty(arg)).collect();
            let copy = self.b.new_block(&types);
            self.pending.push((to, copy, None));
            copy
        });
        self.b.jump(target, &args);
    }

    /// Stores what the region that starts at `start` needs, and this one may have defined.
    fn save(&mut self, names: &Names, start: Block) {
        let (plan, [lane, saved, ..]) = (self.plan, self.chunk_params());
        for value in
            plan.live[start.index()].iter().filter(|&&value| self.members.contains(&plan.graph.home(value)))
        {
            let (b, name) = (&mut self.b, names[value]);
            match plan.slots[value] {
                Slot::Group(access) => b.store(access, self.shared, name),
                Slot::Chunk(access, 0) => b.store(access, saved, name),
                Slot::Chunk(access, stride) => {
                    let step = b.with_constant(Op::Mul, lane, stride.into());
                    let first = b.emit(Op::Sub, &[name, step]);
                    b.store(access, saved, first);
                }
                Slot::Lane(access) => b.store_indexed(access, saved, lane, name),
            }
        }
    }

    fn leave(&mut self, next: usize, flips: bool) {
        let [lane, saved, _, phase] = self.chunk_params();
        let b = &mut self.b;
        if self.plan.has_states {
            let phase = b.with_constant(Op::Xor, phase, flips.into());
            let state = b.with_constant(Op::Add, phase, 2 * next as u64);
            b.store_indexed(STATE, saved, lane, state);
            if next != 0 {
                let one = b.i32(1);
                b.store_indexed(flag(next), self.shared, phase, one);
            }
        } else if self.stores_next {
            let next = b.i32(next as u32);
            b.store(NEXT, self.shared, next);
        }
        b.ret(&[]);
    }
}
