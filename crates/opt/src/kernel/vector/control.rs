//! The control flow of a chunk: partial linearization, after Moll and Hack (PLDI 2018).
//!
//! An edge of the region does not move the chunk: it makes lanes *wait* at a [`Stop`], and the chunk always goes
//! on to the earliest stop at which any may wait. So both sides of a divergent branch run, one after the
//! other, each under its mask. A uniform branch stays a branch, as only one of its sides gets lanes. A loop
//! repeats while lanes wait at its latch.
//!
//! A block runs only if some lane is on, unless it is cheap and harmless; so uniform loads, stores and branches
//! need no mask. Lanes that are off hold anything, and values are blended only where paths join.

use super::environment::{Environment, Key, Path};
use super::registers::{Item, Mask, Parts, Registers};
use crate::edit::arguments;
use crate::kernel::nodes_of;
use crate::kernel::scalar::defined_by;
use crate::kernel::shape::{Shape, Shapes, Stop, exits};
use rustc_hash::FxHashMap;
use seaglass_ir::analysis::{Flow, LoopId};
use seaglass_ir::{Block, ClassSet, Condition, Graph, Lanes, Node, Odds, Op, Type, Value, Weight};
use std::collections::{BTreeMap, BTreeSet};

/// A block with more nodes than this is worth a branch around it.
const MOST_UNGUARDED: usize = 12;

/// The lanes that run a block.
#[derive(Clone)]
struct Active {
    mask: Mask,
    /// Some lane is sure to be on.
    is_certain: bool,
}

struct Walk<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    shapes: &'a Shapes<'a>,
    r: Registers,
    /// The rank of the last block that reads each value.
    last_uses: Vec<u32>,
    /// For each divergent loop, the values that are read after it.
    escaping: Vec<BTreeSet<Value>>,
    /// For each block, the stops that exactly its lanes reach later; and all of those stops.
    reunions: FxHashMap<Block, Vec<Stop>>,
    reunited: BTreeSet<Stop>,
    paths: BTreeMap<Stop, Vec<Path>>,
    /// The header of each loop that has begun, and what goes round it.
    loops: FxHashMap<Block, (Block, Vec<Key>)>,
    /// What holds now, and the values that only the current block reads.
    now: Environment,
    locals: FxHashMap<Value, Parts>,
}

/// The builder is at the start of a function with the same parameters as the graph.
pub(super) fn run(graph: &Graph, flow: &Flow, shapes: &Shapes, r: Registers) -> Graph {
    let (entry, params) = (&graph[Block::ENTRY], r.b.graph()[Block::ENTRY].params.clone());
    let mut walk = Walk {
        graph,
        flow,
        shapes,
        r,
        last_uses: vec![0; graph.value_count()],
        escaping: vec![BTreeSet::new(); flow.loops().len()],
        reunions: FxHashMap::default(),
        reunited: BTreeSet::new(),
        paths: BTreeMap::new(),
        loops: FxHashMap::default(),
        now: Environment::default(),
        locals: FxHashMap::default(),
    };
    walk.survey();
    entry
        .params
        .iter()
        .zip(params)
        .for_each(|(&param, value)| walk.define(param, Parts::from_slice(&[value])));
    let mask = walk.r.full();
    walk.block(Block::ENTRY, &Active { mask, is_certain: true });
    while let Some((stop, paths)) = walk.paths.pop_first() {
        walk.now = Environment::merge(&mut walk.r.b, paths);
        walk.visit(stop);
    }
    let mut vectorized = Graph::default();
    walk.r.b.finish(&mut vectorized);
    vectorized
}

impl Walk<'_> {
    fn survey(&mut self) {
        let (graph, flow) = (self.graph, self.flow);
        for node in nodes_of(graph, flow.order()) {
            let block = graph.home(node);
            for &operand in graph.operands(node) {
                self.last_uses[operand.index()] = flow.rank(block);
                if let Some(id) = self.shapes.left_loop(graph.home(operand), block) {
                    self.escaping[id.index()].insert(operand);
                }
            }
        }
        for &block in flow.order() {
            let stops = self.find_reunions(block);
            self.reunited.extend(&stops);
            self.reunions.insert(block, stops);
        }
    }

    /// Where all lanes of a block, and no others, are together again within the same iteration. There the mask
    /// is the block's own, which is often known to be full.
    fn find_reunions(&self, block: Block) -> Vec<Stop> {
        let (graph, flow, mut found) = (self.graph, self.flow, Vec::new());
        let level = flow.innermost(block);
        let end = level.map_or(Stop::END, |id| Stop::latch(flow, id));
        let mut ahead: BTreeSet<Stop> = Stop::after(graph, flow, block).into_iter().collect();
        while let Some(stop) = ahead.pop_first().filter(|&stop| stop < end) {
            if stop.closes(flow).is_some() {
                continue;
            }
            if !flow.dominators().dominates(block, stop.block) {
                break;
            }
            let headed = flow.headed_by(stop.block);
            if ahead.is_empty() && headed.map_or(flow.innermost(stop.block), |id| flow[id].parent) == level {
                found.push(stop);
                if headed.is_none() {
                    break;
                }
            }
            ahead.extend(Stop::after(graph, flow, stop.block));
        }
        found
    }

    fn define(&mut self, value: Value, parts: Parts) {
        if self.last_uses[value.index()] > self.flow.rank(self.graph.home(value)) {
            self.now.parts.insert(Key::Value(value), parts);
        } else {
            self.locals.insert(value, parts);
        }
    }

    /// A value as `block` sees it.
    fn item(&mut self, value: Value, block: Block) -> Item {
        let Node { op, ty, .. } = self.graph[value];
        if self.graph.is_floating(value) {
            return Item::uniform(ty, self.r.b.emit_as(op, ty, &[]));
        }
        let (key, shape) = match self.shapes.left_loop(self.graph.home(value), block) {
            Some(id) => (Key::Kept(value, self.flow[id].header), Shape::Varying),
            None => (Key::Value(value), self.shapes.of(value)),
        };
        match self.locals.get(&value).or_else(|| self.now.parts.get(&key)) {
            Some(parts) => Item { shape, ty, parts: parts.clone() },
            None => Item { shape, ty, parts: self.zeros(shape, ty) },
        }
    }

    /// What stands for a value on a path that the builder has found no lane to have taken.
    fn zeros(&mut self, shape: Shape, ty: Type) -> Parts {
        let (plane, words) = (self.r.constant(0), ty.bytes() as usize / 4);
        match shape {
            Shape::Uniform => Parts::from_slice(&[self.r.b.zero(ty)]),
            Shape::Strided(_) => [self.r.b.i32(0)].into_iter().chain(plane.repeat(words - 1)).collect(),
            Shape::Varying => plane.repeat(words).into(),
        }
    }

    /// Puts the current path aside until its next stop.
    fn go_on(&mut self) {
        let mut now = std::mem::take(&mut self.now);
        let (b, stop) = (&mut self.r.b, now.next_stop().expect("lanes that have not ended wait somewhere"));
        if b.is_reachable() {
            now.parts.retain(|key, _| match key {
                Key::Value(value) | Key::Kept(value, _) => self.last_uses[value.index()] >= stop.rank,
                _ => true,
            });
            let block = b.new_block(&[]);
            b.jump(block, &[]);
            self.paths.entry(stop).or_default().push((block, now));
        }
    }

    fn visit(&mut self, stop: Stop) {
        let graph = self.graph;
        if stop == Stop::END {
            return self.r.b.ret(&[]);
        }
        let mask = self.now.parts.remove(&Key::Waiting(stop)).expect("a path leads to its next stop");
        let was_certain = self.now.certain.extract_if(.., |other| *other == stop).count() > 0;
        let mut active = Active { mask, is_certain: was_certain || self.now.next_stop().is_none() };
        let args = graph[stop.block].params.iter().map(|&param| {
            let passed = self.now.parts.remove(&Key::Argument(stop, param));
            passed.unwrap_or_else(|| self.zeros(self.shapes.of(param), graph.ty(param)))
        });
        let mut args: Vec<Parts> = args.collect();

        let (closed, headed) = (stop.closes(self.flow), self.flow.headed_by(stop.block));
        if !active.is_certain && (headed.is_some() || !self.is_harmless(stop.block)) {
            let odds = if closed.is_some() { Odds::UNKNOWN } else { Odds(Weight(3), Weight(1)) };
            let is_any = self.r.any(&active.mask);
            let ((some, none), now) = (self.r.b.branch(is_any, odds), self.now.clone());
            self.r.b.bind(none);
            self.go_on();
            self.r.b.bind(some);
            (self.now, active.is_certain) = (now, true);
        }
        if let Some(id) = closed {
            let (header, keys) = &self.loops[&stop.block];
            let mask = self.shapes.is_divergent(id).then_some(&active.mask);
            let carried = args.iter().chain(mask).chain(keys.iter().map(|key| &self.now.parts[key]));
            return self.r.b.jump(*header, &carried.flatten().copied().collect::<Vec<_>>());
        }
        if let Some(id) = headed {
            self.start_loop(id, &mut args, &mut active.mask);
        }
        self.locals.clear();
        graph[stop.block].params.iter().zip(args).for_each(|(&param, parts)| self.define(param, parts));
        self.block(stop.block, &active);
    }

    /// Whether a block may as well run with no lane on.
    fn is_harmless(&self, block: Block) -> bool {
        let (graph, flow) = (self.graph, self.flow);
        let (&exit, body) = graph[block].nodes.split_last().expect("a block has a terminator");
        let is_cheap =
            |&node: &Value| graph.op(node).is_pure() && !matches!(graph.op(node), Op::FDiv | Op::FSqrt);
        let ends_well = match graph.op(exit) {
            // Arguments that are not blended must not replace those of another edge.
            Op::Jump => {
                let next = graph[block].successors[0];
                let stop = Stop::of_edge(flow, block, next);
                let rivals =
                    graph[next].predecessors.iter().filter(|&&from| Stop::of_edge(flow, from, next) == stop);
                graph[next].params.is_empty() || self.shapes.is_join(stop) || rivals.take(2).count() == 1
            }
            Op::Return => true,
            _ => self.shapes.parts(block),
        };
        ends_well && body.len() <= MOST_UNGUARDED && body.iter().all(is_cheap)
    }

    /// Besides its parameters, a divergent loop carries its mask, the lanes that have left, and their values.
    fn start_loop(&mut self, id: LoopId, args: &mut [Parts], mask: &mut Mask) {
        let (graph, flow, is_divergent) = (self.graph, self.flow, self.shapes.is_divergent(id));
        let mut carried = BTreeMap::new();
        for exit in exits(graph, flow, id).filter(|_| is_divergent) {
            let stop = Stop::at(flow, exit);
            carried.extend((!self.reunited.contains(&stop)).then_some((Key::Waiting(stop), Type::I32)));
            carried.extend(
                self.kept_on(graph[exit].predecessors[0], exit).map(|(value, key)| (key, graph.ty(value))),
            );
        }
        let current = carried
            .iter()
            .map(|(key, &ty)| self.now.parts.remove(key).unwrap_or_else(|| self.zeros(Shape::Varying, ty)));
        let mut current: Vec<Parts> = current.collect();
        let all = args.iter_mut().chain(is_divergent.then_some(mask)).chain(&mut current);
        let all: Vec<&mut Value> = all.flatten().collect();
        let entering: Vec<Value> = all.iter().map(|part| **part).collect();
        let (header, params) = self.r.b.start_loop(&entering, [], ClassSet::ALL);
        all.into_iter().zip(params).for_each(|(part, param)| *part = param);
        self.now.parts.extend(carried.keys().copied().zip(current));
        self.loops.insert(flow[id].header, (header, carried.into_keys().collect()));
    }

    /// The values that lanes must keep when they leave a divergent loop by this edge, and where.
    fn kept_on(&self, from: Block, to: Block) -> impl Iterator<Item = (Value, Key)> + use<> {
        let mut kept = Vec::new();
        if let Some(id) = self.shapes.left_loop(from, to) {
            let is_defined =
                |&&value: &&Value| self.flow.dominators().dominates(self.graph.home(value), from);
            let values = self.escaping[id.index()].iter().filter(is_defined);
            kept.extend(values.map(|&value| (value, Key::Kept(value, self.flow[id].header))));
        }
        kept.into_iter()
    }

    fn block(&mut self, block: Block, active: &Active) {
        let graph = self.graph;
        for stop in self.reunions.remove(&block).unwrap_or_default() {
            self.now.parts.insert(Key::Waiting(stop), active.mask.clone());
            self.now.certain.extend(active.is_certain.then_some(stop));
        }
        let (&exit, body) = graph[block].nodes.split_last().expect("a block has a terminator");
        for &node in body {
            self.r.b.set_position(graph[node].position);
            let operands: Vec<Item> =
                graph.operands(node).iter().map(|&operand| self.item(operand, block)).collect();
            let shape = if let Op::Call(_) = graph.op(node) { Shape::Varying } else { self.shapes.of(node) };
            let items = self.r.node(graph, node, shape, &operands, &active.mask);
            defined_by(graph, node).zip(items).for_each(|(value, item)| self.define(value, item.parts));
        }
        self.r.b.set_position(graph[exit].position);
        match graph.op(exit) {
            Op::Trap(trap) => return self.r.b.trap(trap),
            Op::Return => drop(self.now.parts.insert(Key::Waiting(Stop::END), Parts::new())),
            Op::Jump => self.jump(block, active),
            _ if self.shapes.parts(block) => self.part(block, active),
            _ => return self.branch(block, active),
        }
        self.go_on();
    }

    fn jump(&mut self, from: Block, active: &Active) {
        let (graph, to) = (self.graph, self.graph[from].successors[0]);
        let stop = Stop::of_edge(self.flow, from, to);
        for (&param, &arg) in graph[to].params.iter().zip(arguments(graph, from)) {
            let (item, key) = (self.item(arg, from), Key::Argument(stop, param));
            let mut parts = self.r.reshape(&item, self.shapes.of(param));
            if let Some(others) = self.now.parts.get(&key).filter(|_| self.shapes.is_join(stop)) {
                parts = self.r.blend(item.ty, &active.mask, &parts, others);
            }
            self.now.parts.insert(key, parts);
        }
        self.send(stop, active);
    }

    /// Makes lanes wait at a stop.
    fn send(&mut self, stop: Stop, lanes: &Active) {
        if !self.reunited.contains(&stop) {
            let mask = match self.now.parts.get(&Key::Waiting(stop)) {
                Some(others) => self.r.zip(Op::VOr, others, &lanes.mask),
                None => lanes.mask.clone(),
            };
            self.now.parts.insert(Key::Waiting(stop), mask);
        }
        if lanes.is_certain && self.now.parts.contains_key(&Key::Waiting(stop)) {
            self.now.certain.push(stop);
        }
    }

    /// Sends some of a block's `active` lanes to the arm of its branch. Those that stay in a loop may keep
    /// their values too, since they will do so again; and their mask is ready sooner.
    fn send_to_arm(&mut self, from: Block, arm: Block, active: &Active, lanes: &Active) {
        for (value, key) in self.kept_on(from, arm) {
            let item = self.item(value, from);
            let mut planes = self.r.planes(&item);
            if let Some(earlier) = self.now.parts.get(&key) {
                planes = self.r.blend(item.ty, &active.mask, &planes, earlier);
            }
            self.now.parts.insert(key, planes);
        }
        self.send(Stop::at(self.flow, arm), lanes);
    }

    /// A uniform branch or switch.
    fn branch(&mut self, block: Block, active: &Active) {
        let (graph, successors) = (self.graph, &self.graph[block].successors);
        let Node { op, args: [selector, ..], .. } = graph[graph.terminator(block)];
        let selector = self.item(selector, block).parts[0];
        let weights: Vec<Weight> = successors.iter().map(|&arm| graph[arm].weight).collect();
        let copies = match op {
            Op::Switch(table) => self.r.b.switch(selector, graph.tables[table as usize].clone(), &weights),
            _ => <[Block; 2]>::from(self.r.b.branch(selector, Odds(weights[0], weights[1]))).to_vec(),
        };
        let now = std::mem::take(&mut self.now);
        for (&arm, copy) in successors.iter().zip(copies) {
            self.r.b.bind(copy);
            self.now = now.clone();
            self.send_to_arm(block, arm, active, active);
            self.go_on();
        }
    }

    /// A divergent branch or switch.
    fn part(&mut self, block: Block, active: &Active) {
        let (graph, successors) = (self.graph, &self.graph[block].successors);
        let Node { op, args: [selector, ..], .. } = graph[graph.terminator(block)];
        let (selector, r) = (self.item(selector, block), &mut self.r);
        let choices = match op {
            Op::Switch(table) => r.choices(&selector, &graph.tables[table as usize], successors.len()),
            _ => {
                let truth = r.truth(&selector);
                vec![truth.clone(), r.map(Op::VNot, &truth)]
            }
        };
        for (&arm, choice) in successors.iter().zip(choices) {
            let mask = self.r.zip(Op::VAnd, &active.mask, &choice);
            self.send_to_arm(block, arm, active, &Active { mask, is_certain: false });
        }
    }
}

impl Registers {
    /// The lanes that a switch leads to each of its arms.
    fn choices(&mut self, selector: &Item, table: &[u32], arms: usize) -> Vec<Mask> {
        let (index, mut masks, mut start) = (self.planes(selector), vec![self.constant(0); arms], 0);
        for run in table.chunk_by(|a, b| a == b) {
            let (arm, length) = (run[0] as usize, run.len() as u32);
            let mask = if (start + length) as usize == table.len() {
                self.compare_with(Condition::AboveOrEqual, &index, start)
            } else if length == 1 {
                self.compare_with(Condition::Equal, &index, start)
            } else {
                let within = self.with(Op::VSub(Lanes::I32), &index, start);
                self.compare_with(Condition::BelowOrEqual, &within, length - 1)
            };
            masks[arm] = self.zip(Op::VOr, &masks[arm], &mask);
            start += length;
        }
        masks
    }
}
