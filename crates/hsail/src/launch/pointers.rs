//! Finds which parameters of a kernel are pointers, and to what.
//!
//! HSAIL declares a pointer as a plain integer, so this is what lets a host notice an array of the wrong type.
//! It follows sums in the kernel's own graph, and says nothing where an address has several possible origins.

use super::Kernel;
use crate::decode::{self, DataType, Variable};
use rustc_hash::FxHashMap;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Graph, Op, Segment, Value};

/// Loops that need more rounds than this to settle are not worth the time.
const MOST_ROUNDS: usize = 16;

/// What pointer a value may be an offset from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    None,
    Parameter(usize),
    Unknown,
}

impl Origin {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, origin) | (origin, Self::None) => origin,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn pointees(kernel: &Kernel, graph: &Graph) -> Vec<Vec<DataType>> {
    let mut flow = Flow::default();
    flow.compute(graph);
    let mut pointees = vec![Vec::new(); kernel.parameters().len()];
    let Some(origins) = origins(kernel, graph, &flow) else { return pointees };
    let types: FxHashMap<_, _> = kernel
        .function()
        .instructions()
        .map(|(offset, instruction)| (offset, instruction.ty.element()))
        .collect();
    for &node in flow.order().iter().flat_map(|&block| &graph[block].nodes) {
        if let Op::SegmentLoad(segment, ..)
        | Op::SegmentStore(segment, ..)
        | Op::SegmentAtomic(segment, ..)
        | Op::SegmentCompareExchange(segment, _) = graph.op(node)
            && matches!(segment, Segment::Global | Segment::ReadOnly | Segment::Flat)
            && let Origin::Parameter(index) = origins[graph[node].args[0].index()]
            && let Some(ty) = types.get(&{ graph[node].position.offset })
            && !pointees[index].contains(ty)
        {
            pointees[index].push(*ty);
        }
    }
    pointees
}

fn origins(kernel: &Kernel, graph: &Graph, flow: &Flow) -> Option<Vec<Origin>> {
    let bits = kernel.module.address_bits(decode::Segment::Global);
    let may_point = |parameter: &Variable| parameter.count.is_none() && parameter.ty.bits() == bits;
    let parameters = kernel.parameters().enumerate().filter(|(_, parameter)| may_point(parameter));
    let parameters: FxHashMap<_, _> =
        parameters.map(|(index, parameter)| (parameter.offset, index)).collect();
    let mut origins = vec![Origin::None; graph.value_count()];
    for _ in 0..MOST_ROUNDS {
        let before = origins.clone();
        for data in flow.order().iter().map(|&block| &graph[block]) {
            for &node in &data.nodes {
                let [first, second, _] = graph[node].args;
                let of = |value: Value| origins[value.index()];
                let is_address = graph.ty(node).bits() == bits;
                origins[node.index()] = match graph.op(node) {
                    Op::Add | Op::Select => of(first).join(of(second)),
                    Op::Sub if of(second) != Origin::None => Origin::Unknown,
                    Op::Sub | Op::Wrap => of(first),
                    Op::Extend(_) if !is_address => of(first),
                    Op::SegmentLoad(Segment::Argument, ..) if is_address => {
                        let index = graph.constant(first).and_then(|offset| parameters.get(&offset));
                        index.map_or(Origin::Unknown, |&index| Origin::Parameter(index))
                    }
                    Op::Mul | Op::Shl | Op::Extend(_) | Op::Query(..) => Origin::None,
                    Op::SegmentBase(_) => Origin::Unknown,
                    _ if is_address => Origin::Unknown,
                    _ => Origin::None,
                };
                graph.results(node).for_each(|result| origins[result.index()] = Origin::Unknown);
                if graph.op(node) == Op::Jump {
                    for (parameter, argument) in
                        graph[data.successors[0]].params.iter().zip(graph.operands(node))
                    {
                        origins[parameter.index()] =
                            origins[parameter.index()].join(origins[argument.index()]);
                    }
                }
            }
        }
        if origins == before {
            return Some(origins);
        }
    }
    None
}
