//! Makes a region run a chunk of work-items at once.
//!
//! `control` walks the blocks and keeps the masks. The other files give the code for one node: `arithmetic`
//! and `pairs` for 32-bit and 64-bit values, `memory` and `atomics` for accesses, and `lanes` for all that has no vector form.

mod arithmetic;
mod atomics;
mod control;
mod environment;
mod lanes;
mod memory;
mod pairs;
mod registers;

pub(super) use lanes::LANE_BYTES;

use super::launch::Place;
use super::scalar::{Scalars, convert_bits, result_types};
use super::shape::{Shape, Shapes};
use super::split::{LANE_PARAM, Region};
use super::{Chunk, flow_of, nodes_of};
use registers::{Item, Mask, Parts, Registers};
use seaglass_ir::{Block, Builder, Graph, Node, Op, Type, Value};

/// The graph with the same parameters, which are now those of lane 0; or `None` if that cannot be done.
pub(super) fn vectorize(region: &Region, chunk: Chunk, scalars: Scalars) -> Option<Graph> {
    let (is_last, region) = (region.successors == [0], &region.graph);
    let flow = flow_of(region);
    if chunk.lanes() == 1 || !nodes_of(region, flow.order()).all(|node| lanes::fits(region, node)) {
        return None;
    }
    let of_param = |index| if index == LANE_PARAM { Shape::Strided(1) } else { chunk.shape_of_place(index) };
    let shapes = Shapes::find(region, &flow, of_param)?;
    let mut b = Builder::default();
    let types: Vec<Type> = region[Block::ENTRY].params.iter().map(|&param| region.ty(param)).collect();
    let place = Place::new(&b.start(region.function, &types, &[]));
    b.graph_mut().inlined.clone_from(&region.inlined);
    let mut registers = Registers::new(b, chunk, scalars, place);
    registers.uses.compute(region, &flow);
    if is_last {
        registers.final_stores = memory::final_stores(region, &flow, scalars.segments);
    }
    Some(control::run(region, &flow, &shapes, registers))
}

impl Registers {
    /// Emits a node whose value has this shape, and gives what it defines. If the node has an effect, some
    /// lane of the mask is on.
    fn node(
        &mut self,
        graph: &Graph,
        node: Value,
        shape: Shape,
        operands: &[Item],
        mask: &Mask,
    ) -> Vec<Item> {
        let Node { op, ty, .. } = graph[node];
        let is_uniform = |item: &Item| item.shape == Shape::Uniform;
        if shape == Shape::Uniform && operands.iter().all(is_uniform) {
            let operands: Parts = operands.iter().map(|operand| operand.parts[0]).collect();
            let values = self.scalars.emit(&mut self.b, graph, node, &operands);
            return values.iter().map(|&value| Item::uniform(ty, value)).collect();
        }
        let found = match op {
            Op::TrapIf(trap) => {
                let condition = self.truth(&operands[0]);
                let failing = self.zip(Op::VAnd, &condition, mask);
                let fails = self.any(&failing);
                self.b.trap_if(fails, trap);
                return Vec::new();
            }
            Op::Load(access) => self.load(access, ty, operands, mask),
            Op::Store(access) if self.store(access, operands, mask, self.final_stores.contains(&node)) => {
                return Vec::new();
            }
            Op::SegmentAtomic(..) if self.uses.count(node) == 0 && self.update_once(op, operands, mask) => {
                return Vec::new();
            }
            Op::Div(sign) | Op::Rem(sign) if ty == Type::I32 => {
                Some(self.divide(sign, op == Op::Rem(sign), operands))
            }
            _ if ty == Type::Void || !op.is_pure() => None,
            _ if shape != Shape::Varying => return vec![self.strided(op, ty, shape, operands)],
            _ => self.arithmetic(op, ty, operands),
        };
        if let Some(parts) = found {
            return vec![Item::varying(ty, parts)];
        }
        let is_small = !matches!(op, Op::Call(_) | Op::FMulAdd | Op::Div(_) | Op::Rem(_));
        let mask = if op.is_pure() { self.full() } else { mask.clone() };
        let scalars = self.scalars;
        self.each_lane(operands, &result_types(graph, node), &mask, is_small, &mut |b, operands| {
            scalars.emit(b, graph, node, operands)
        })
    }

    /// The low half is computed for lane 0 alone. The code for an upper half mostly turns out dead.
    fn strided(&mut self, op: Op, ty: Type, shape: Shape, operands: &[Item]) -> Item {
        let firsts: Parts =
            operands.iter().map(|item| convert_bits(&mut self.b, item.parts[0], Type::I32)).collect();
        let first = if firsts.len() == 2 { self.b.emit(op, &firsts) } else { firsts[0] };
        let mut parts = Parts::from_slice(&[first]);
        if ty == Type::I64 {
            let whole = self.arithmetic(op, ty, operands).expect("what keeps a stride has a vector form");
            parts.extend_from_slice(&whole[self.count..]);
        }
        Item { shape, ty, parts }
    }
}
