//! How each value differs between work-items that run together, and where their paths part.
//!
//! A value varies if an operand does; if it is a parameter where paths meet that a varying branch has parted;
//! or if it is read after a loop that the work-items leave in different iterations.

use crate::edit::arguments;
use rustc_hash::FxHashSet;
use seaglass_ir::analysis::{Flow, LoopId};
use seaglass_ir::{Block, Graph, Node, Op, Type, Value, Width};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Following the paths from each branch may take quadratic time, so larger graphs are not analysed.
const MOST_BLOCKS: usize = 3000;
const MOST_ROUNDS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Shape {
    Uniform,
    /// An integer whose low 32 bits grow by this much from each lane to the next, wrapping.
    Strided(u32),
    Varying,
}

impl Shape {
    pub fn stride(self) -> Option<u32> {
        match self {
            Self::Uniform => Some(0),
            Self::Strided(stride) => Some(stride),
            Self::Varying => None,
        }
    }

    fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::Varying }
    }
}

/// Where an edge leads, in an order in which no edge goes backward: an edge that closes a loop leads to the
/// loop's *latch*, which comes after its last block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(super) struct Stop {
    pub rank: u32,
    /// Puts the latches of inner loops first, and a block after all of them.
    order: u32,
    /// For a latch, the loop's header.
    pub block: Block,
}

impl Stop {
    /// Where every `return` leads.
    pub const END: Self = Self { rank: u32::MAX, order: u32::MAX, block: Block::NONE };

    pub fn at(flow: &Flow, block: Block) -> Self {
        Self { rank: flow.rank(block), order: u32::MAX, block }
    }

    pub fn latch(flow: &Flow, id: LoopId) -> Self {
        Self { rank: flow[id].ranks.end, order: u32::MAX - flow[id].depth, block: flow[id].header }
    }

    pub fn of_edge(flow: &Flow, from: Block, to: Block) -> Self {
        match flow.headed_by(to) {
            Some(id) if flow.contains(id, from) => Self::latch(flow, id),
            _ => Self::at(flow, to),
        }
    }

    /// The loop whose latch this is.
    pub fn closes(self, flow: &Flow) -> Option<LoopId> {
        (self.order != u32::MAX).then(|| flow.headed_by(self.block)).flatten()
    }

    /// Where the edges from a block lead.
    pub fn after(graph: &Graph, flow: &Flow, block: Block) -> SmallVec<[Self; 4]> {
        let end = (graph.op(graph.terminator(block)) == Op::Return).then_some(Self::END);
        graph[block].successors.iter().map(|&next| Self::of_edge(flow, block, next)).chain(end).collect()
    }
}

/// The blocks that leaving a loop leads to. Each has one predecessor, and no parameters.
pub(super) fn exits<'a>(graph: &'a Graph, flow: &'a Flow, id: LoopId) -> impl Iterator<Item = Block> + 'a {
    let successors = flow.blocks(id).iter().flat_map(|&block| graph[block].successors.iter().copied());
    successors.filter(move |&next| !flow.contains(id, next))
}

pub(super) struct Shapes<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    /// `None` while nothing has reached a value.
    shapes: Vec<Option<Shape>>,
    /// Where work-items may arrive by different edges.
    joins: FxHashSet<Stop>,
    is_divergent_loop: Vec<bool>,
    is_divergent_branch: Vec<bool>,
    /// The blocks that only some of the work-items may reach.
    is_partial: Vec<bool>,
    has_changed: bool,
}

impl<'a> Shapes<'a> {
    /// Starts from the shape of each of the function's parameters. Gives up on a graph that is irreducible
    /// or too large.
    pub fn find(graph: &'a Graph, flow: &'a Flow, of_param: impl Fn(usize) -> Shape) -> Option<Self> {
        if !flow.is_reducible() || flow.order().len() > MOST_BLOCKS {
            return None;
        }
        let floating = |at| graph.is_floating(Value(at)).then_some(Shape::Uniform);
        let mut found = Self {
            graph,
            flow,
            shapes: (0..graph.value_count() as u32).map(floating).collect(),
            joins: FxHashSet::default(),
            is_divergent_loop: vec![false; flow.loops().len()],
            is_divergent_branch: vec![false; graph.block_count()],
            is_partial: vec![false; graph.block_count()],
            has_changed: false,
        };
        for (index, &param) in graph[Block::ENTRY].params.iter().enumerate() {
            found.raise(param, of_param(index));
        }
        for _ in 0..MOST_ROUNDS {
            flow.order().iter().for_each(|&block| found.visit(block));
            if !std::mem::take(&mut found.has_changed) {
                return Some(found);
            }
        }
        None
    }

    /// The shape of a value where it is defined.
    pub fn of(&self, value: Value) -> Shape {
        self.shapes[value.index()].expect("every value that is reached has a shape")
    }

    /// The shape of a value where a block reads it.
    pub fn at(&self, value: Value, block: Block) -> Shape {
        if self.left_loop(self.graph.home(value), block).is_some() { Shape::Varying } else { self.of(value) }
    }

    /// The outermost divergent loop around `from` that is not around `to`.
    pub fn left_loop(&self, from: Block, to: Block) -> Option<LoopId> {
        let around = std::iter::successors(self.flow.innermost(from), |&id| self.flow[id].parent);
        around.take_while(|&id| !self.flow.contains(id, to)).filter(|&id| self.is_divergent(id)).last()
    }

    /// Whether work-items may leave a loop in different iterations.
    pub fn is_divergent(&self, id: LoopId) -> bool {
        self.is_divergent_loop[id.index()]
    }

    /// Whether work-items may go different ways at the end of a block.
    pub fn parts(&self, block: Block) -> bool {
        self.is_divergent_branch[block.index()]
    }

    pub fn is_join(&self, stop: Stop) -> bool {
        self.joins.contains(&stop)
    }

    pub fn is_partial(&self, block: Block) -> bool {
        self.is_partial[block.index()]
    }

    fn raise(&mut self, value: Value, shape: Shape) {
        let old = self.shapes[value.index()];
        let new = Some(old.map_or(shape, |old| old.or(shape)));
        self.has_changed |= new != old;
        self.shapes[value.index()] = new;
    }

    fn visit(&mut self, block: Block) {
        let graph = self.graph;
        for &node in &graph[block].nodes {
            match graph.op(node) {
                Op::Call(_) => graph.results(node).for_each(|result| self.raise(result, Shape::Varying)),
                Op::Jump => {
                    let next = graph[block].successors[0];
                    let is_join = self.is_join(Stop::of_edge(self.flow, block, next));
                    for (&param, &arg) in graph[next].params.iter().zip(arguments(graph, block)) {
                        self.raise(param, if is_join { Shape::Varying } else { self.at(arg, block) });
                    }
                }
                Op::Branch | Op::Switch(_) => {
                    if !self.parts(block) && self.at(graph[node].args[0], block) != Shape::Uniform {
                        self.follow_paths(block);
                    }
                }
                _ => self.raise(node, self.derive(node, block)),
            }
        }
    }

    fn derive(&self, node: Value, block: Block) -> Shape {
        let Node { op, args: [x, y, _], ty, .. } = self.graph[node];
        if matches!(op, Op::SegmentAtomic(..) | Op::SegmentCompareExchange(..)) {
            return Shape::Varying;
        }
        if self.graph.operands(node).iter().all(|&operand| self.at(operand, block) == Shape::Uniform) {
            return Shape::Uniform;
        }
        let stride = |value| self.at(value, block).stride();
        let stride = match op {
            Op::Add => stride(x).zip(stride(y)).map(|(x, y)| x.wrapping_add(y)),
            Op::Sub => stride(x).zip(stride(y)).map(|(x, y)| x.wrapping_sub(y)),
            Op::Mul => stride(x).zip(self.graph.constant(y)).map(|(x, factor)| x.wrapping_mul(factor as u32)),
            Op::Shl => {
                stride(x).zip(self.graph.constant(y).filter(|&count| count < 32)).map(|(x, count)| x << count)
            }
            Op::Extend(_) | Op::Wrap | Op::ExtendLow(Width::W32) => stride(x),
            _ => None,
        };
        match stride {
            Some(0) if ty == Type::I32 => Shape::Uniform,
            Some(stride) => Shape::Strided(stride),
            None => Shape::Varying,
        }
    }

    /// Follows the paths from a divergent branch until they have all met. Each carries a label; where two
    /// labels meet is a join, and the path from there gets a new one.
    fn follow_paths(&mut self, branch: Block) {
        let (graph, flow) = (self.graph, self.flow);
        (self.is_divergent_branch[branch.index()], self.has_changed) = (true, true);
        let mut paths: BTreeMap<Stop, Stop> =
            Stop::after(graph, flow, branch).into_iter().map(|stop| (stop, stop)).collect();
        while let Some((stop, label)) = paths.pop_first()
            && !paths.is_empty()
        {
            match stop.closes(flow) {
                None => {
                    self.is_partial[stop.block.index()] = true;
                    for next in Stop::after(graph, flow, stop.block) {
                        if *paths.entry(next).or_insert(label) != label {
                            self.joins.insert(next);
                            paths.insert(next, next);
                        }
                    }
                }
                Some(id) if !flow.contains(id, branch) => {}
                Some(_) if paths.values().all(|&other| other == label) => return,
                Some(id) => {
                    self.is_divergent_loop[id.index()] = true;
                    flow.blocks(id).iter().for_each(|block| self.is_partial[block.index()] = true);
                    paths.extend(
                        exits(graph, flow, id).map(|exit| (Stop::at(flow, exit), Stop::at(flow, exit))),
                    );
                }
            }
        }
    }
}
