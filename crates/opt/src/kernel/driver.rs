//! The function of the work-groups: loops over groups and chunks, with the regions inlined.

use super::flatten::site_of;
use super::launch::Place;
use super::split::{NEXT, Regions, flag};
use super::{Chunk, Launch, Options, flow_of, nodes_of};
use crate::duplicate::Cloner;
use crate::edit::relink;
use crate::inline::splice;
use seaglass_ir::{
    AliasClass, Block, Builder, Call, Callee, ClassSet, Condition, Effect, FunctionId, Graph, Node, Odds, Op,
    Trap, Type, Value, Weight,
};
use std::mem::offset_of;

struct Driver<'a> {
    b: Builder,
    regions: &'a Regions,
    chunk: Chunk,
    options: &'a Options,
    /// Its local ids mean nothing.
    place: Place,
    shared: Value,
}

/// `kernel` is the graph that the regions came from.
pub(super) fn drive(kernel: &Graph, regions: &Regions, chunk: Chunk, options: &Options) -> Graph {
    let mut b = Builder::default();
    let params = b.start(kernel.function, &[Type::POINTER, Type::I32, Type::I32, Type::I32, Type::I32], &[]);
    let [launch, first, end, y, z] = params[..] else { unreachable!("five parameters were asked for") };
    let mut place = Place { launch, group: [first, y, z], local: [Value::NONE; 3] };
    let shared = place.scratch(&mut b);
    load_arguments(&mut b, kernel, &place);

    let (again, x) = b.start_loop(&[first], [], ClassSet::ALL);
    place.group[0] = x[0];
    let mut driver = Driver { b, regions, chunk, options, place, shared };
    if regions.has_states {
        driver.run_by_states()
    } else {
        driver.run_together()
    }
    let mut b = driver.b;
    let next = b.with_constant(Op::Add, x[0], 1);
    let is_more = b.compare(Condition::Below, next, end);
    b.jump_if(is_more, Odds::UNKNOWN, again, &[next]);
    let streams = |graph: &Graph| {
        (0..graph.value_count() as u32).any(|at| matches!(graph.op(Value(at)), Op::VStoreStreaming(_)))
    };
    if regions.regions.iter().any(|region| streams(&region.graph)) {
        b.emit(Op::Fence, &[]);
    }
    b.ret(&[]);

    let mut graph = Graph::default();
    b.finish(&mut graph);
    inline_regions(&mut graph, regions);
    graph.inlined.clone_from(&kernel.inlined);
    graph
}

/// Loads the kernel's arguments before any loop. Every later load of one is then this load.
fn load_arguments(b: &mut Builder, kernel: &Graph, place: &Place) {
    for node in nodes_of(kernel, flow_of(kernel).order()) {
        if let Node { op: Op::Load(access), ty, position, .. } = kernel[node]
            && { access.class } == AliasClass::IMMUTABLE
            && access.trap.is_some()
        {
            b.set_position(position);
            let (base, index) = (b.base(), place.field(b, offset_of!(Launch, arguments), 0));
            b.load_indexed(ty, access, base, index);
        }
    }
}

/// Until now, a call's callee is the number of a region.
fn inline_regions(graph: &mut Graph, regions: &Regions) {
    let mut cloner = Cloner::default();
    for call in nodes_of(graph, flow_of(graph).order()).collect::<Vec<_>>() {
        if let Op::Call(Call { callee: Callee::Direct(FunctionId(index)), .. }) = graph.op(call) {
            let region = &regions.regions[index as usize].graph;
            let (flow, site) = (flow_of(region), site_of(graph, call));
            splice(graph, site, region, flow.order(), &mut cloner);
            // A region is no function of the program, so its nodes stay where they were in the kernel.
            for node in nodes_of(region, flow.order()) {
                graph[cloner.value(node)].position = region[node].position;
            }
            graph.inlined.clear();
        }
    }
    for value in (0..graph.value_count() as u32).map(Value) {
        if graph.op(value).effect() == Effect::Defined || graph.is_floating(value) {
            graph[value].position = Default::default();
        }
    }
    relink(graph);
}

impl Driver<'_> {
    /// The whole group goes from each region to the same next one.
    fn run_together(&mut self) {
        let regions = &self.regions.regions;
        // The first stands for the end, as nothing leads to the first region.
        let blocks: Vec<Block> = regions.iter().map(|_| self.b.new_block(&[])).collect();
        for (index, region) in regions.iter().enumerate() {
            if index != 0 {
                self.b.bind_irreducible(blocks[index]);
            }
            let phase = self.b.i32(0);
            self.run(index, phase);
            let b = &mut self.b;
            let Some((&last, others)) = region.successors.split_last() else {
                b.trap(Trap::Unreachable);
                continue;
            };
            for &successor in others {
                let next = b.load(Type::I32, NEXT, self.shared);
                let is_next = b.with_constant(Op::Compare(Condition::Equal), next, successor as u64);
                b.jump_if(is_next, Odds::UNKNOWN, blocks[successor], &[]);
            }
            b.jump(blocks[last], &[]);
        }
        self.b.bind_irreducible(blocks[0]);
    }

    /// Runs the regions that work-items of one phase wait for, until there are none. Then all the others are
    /// at a barrier, and it is their turn. If none is, the group has ended.
    fn run_by_states(&mut self) {
        let (zero, one, later) = (self.b.i32(0), self.b.i32(1), 1..self.regions.regions.len());
        for (region, phase) in later.clone().flat_map(|region| [(region, zero), (region, one)]) {
            self.b.store_indexed(flag(region), self.shared, phase, zero);
        }
        self.run(0, zero);
        let (again, params) = self.b.start_loop(&[zero, zero], [], ClassSet::ALL);
        let (phase, was_idle, mut has_run) = (params[0], params[1], zero);
        for region in later {
            let is_awaited = self.b.load_indexed(Type::I32, flag(region), self.shared, phase);
            let (is_idle, done) = (self.b.is_zero(is_awaited), self.b.new_block(&[Type::I32]));
            self.b.jump_if(is_idle, Odds::UNKNOWN, done, &[has_run]);
            self.b.store_indexed(flag(region), self.shared, phase, zero);
            self.run(region, phase);
            self.b.jump(done, &[one]);
            has_run = self.b.bind(done)[0];
        }
        let b = &mut self.b;
        b.jump_if(has_run, Odds::UNKNOWN, again, &[phase, zero]);
        let (other, may_wait) = (b.with_constant(Op::Xor, phase, 1), b.is_zero(was_idle));
        b.jump_if(may_wait, Odds::UNKNOWN, again, &[other, one]);
    }

    /// Runs a region for every chunk of the group.
    fn run(&mut self, index: usize, phase: Value) {
        let Self { b, regions, chunk, options, place, shared } = self;
        let inputs = regions.regions[index].inputs.iter();
        let inputs: Vec<Value> = inputs.map(|&(ty, access)| b.load(ty, access, *shared)).collect();
        let (zero, extents) = (b.i32(0), [0, 1, 2].map(|dimension| place.extent(b, options, dimension)));
        let step = |dimension| if dimension == chunk.dimension { chunk.lanes() } else { 1 };

        let mut saved = b.with_constant(Op::Add, *shared, regions.layout.shared_bytes.into());
        let (mut local, mut loops) = ([zero; 3], Vec::new());
        for dimension in
            [2, 1, 0].into_iter().filter(|&other| other != chunk.dimension).chain([chunk.dimension])
        {
            if options.group_size.is_none_or(|size| size[dimension] > step(dimension)) {
                let (header, params) = b.start_loop(&[zero, saved], [], ClassSet::ALL);
                (local[dimension], saved) = (params[0], params[1]);
                loops.push((dimension, header));
            }
        }
        let left = b.emit(Op::Sub, &[extents[chunk.dimension], local[chunk.dimension]]);
        let args = [&[place.launch][..], &place.group, &local, &[zero, saved, left, phase], &inputs].concat();
        b.call(Callee::Direct(FunctionId(index as u32)), &args, &[]);
        let saved = b.with_constant(Op::Add, saved, regions.layout.chunk_bytes.into());
        for (dimension, header) in loops.into_iter().rev() {
            let next = b.with_constant(Op::Add, local[dimension], step(dimension).into());
            let is_more = b.compare(Condition::Below, next, extents[dimension]);
            let odds = options.group_size.map_or(Odds::UNKNOWN, |size| {
                Odds(Weight(size[dimension].div_ceil(step(dimension)) - 1), Weight(1))
            });
            b.jump_if(is_more, odds, header, &[next, saved]);
        }
    }
}
