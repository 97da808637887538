//! Chooses how many work-items run at once, and along which dimension.

use super::launch::Place;
use super::shape::{Shape, Shapes};
use super::{Options, Vectors, flow_of, nodes_of};
use seaglass_ir::analysis::{Flow, LoopId, Uses};
use seaglass_ir::{Graph, Op, Type};

/// With more registers for each value, more work overlaps, until the values of a loop no longer fit.
const MOST_REGISTERS: u32 = 4;
const CARRIED_REGISTERS: u32 = 12;
/// The nodes of a kernel times the registers for each value stay below this, for the sake of compile time.
const MOST_NODES: u32 = 2000;

/// The work-items that run at once: neighbours along one dimension.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    pub dimension: usize,
    /// The type of a register; `I32` for one lane.
    pub ty: Type,
    /// How many of them a 32-bit value takes.
    pub registers: u32,
}

impl Chunk {
    pub const ONE_LANE: Self = Self { dimension: 0, ty: Type::I32, registers: 1 };

    pub fn lanes(self) -> u32 {
        self.registers * self.ty.bytes() / 4
    }

    /// The shape of a parameter of a resolved kernel.
    pub fn shape_of_place(self, index: usize) -> Shape {
        if index == Place::LOCAL + self.dimension { Shape::Strided(1) } else { Shape::Uniform }
    }

    /// Whether the last chunk of a row may have idle lanes.
    pub fn may_be_partial(self, options: &Options) -> bool {
        self.lanes() > 1
            && options.group_size.is_none_or(|size| !size[self.dimension].is_multiple_of(self.lanes()))
    }

    pub fn choose(graphs: &[Graph], options: &Options) -> Self {
        // A group of unknown size is at the grid's edge, and may well be short.
        let size = options.group_size.unwrap_or([8, 1, 1]);
        let dimension = size.iter().position(|&extent| extent >= 4);
        let Some(dimension) = dimension.filter(|_| options.vectors != Vectors::None) else {
            return Self::ONE_LANE;
        };
        let ty =
            if options.vectors == Vectors::Wide && size[dimension] > 4 { Type::V256 } else { Type::V128 };
        let mut chunk = Self { dimension, ty, registers: 1 };
        let (kernel, flow) = (&graphs[0], flow_of(&graphs[0]));
        let Some(shapes) = Shapes::find(kernel, &flow, |index| chunk.shape_of_place(index)) else {
            return Self::ONE_LANE;
        };
        let callee_may_spin = |callee| may_spin(callee, &flow_of(callee), |_| true);
        if may_spin(kernel, &flow, |id| shapes.is_divergent(id)) || graphs[1..].iter().any(callee_may_spin) {
            return Self::ONE_LANE;
        }
        let most = MOST_REGISTERS
            .min(CARRIED_REGISTERS / carried(kernel, &flow, &shapes).max(1))
            .min(MOST_NODES / nodes_of(kernel, flow.order()).count() as u32);
        while 2 * chunk.registers <= most && size[dimension].is_multiple_of(2 * chunk.lanes()) {
            chunk.registers *= 2;
        }
        chunk
    }
}

/// The most varying words that go round any loop, with the mask and a result if it is divergent.
fn carried(graph: &Graph, flow: &Flow, shapes: &Shapes) -> u32 {
    let words = flow.loops().map(|id| {
        let params =
            graph[flow[id].header].params.iter().filter(|&&param| shapes.of(param) == Shape::Varying);
        params.map(|&param| graph.ty(param).bytes() / 4).sum::<u32>() + 2 * u32::from(shapes.is_divergent(id))
    });
    words.max().unwrap_or(0)
}

/// Whether a divergent loop reads memory atomically, as one that takes a lock does. In a chunk, the lane that
/// holds the lock would wait for the others to leave that loop.
fn may_spin(graph: &Graph, flow: &Flow, is_divergent: impl Fn(LoopId) -> bool) -> bool {
    let mut uses = Uses::default();
    uses.compute(graph, flow);
    let reads = |node| {
        matches!(graph.op(node), Op::SegmentAtomic(..) | Op::SegmentCompareExchange(..))
            && uses.count(node) > 0
    };
    flow.loops().any(|id| is_divergent(id) && nodes_of(graph, flow.blocks(id)).any(reads))
}
