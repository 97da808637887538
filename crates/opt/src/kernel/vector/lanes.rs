//! Scalar code for each lane in turn: the form of whatever has no other.
//!
//! Operands go through memory, where a lane is one load. With every lane on, small code is repeated;
//! otherwise a loop visits the lanes that are on, so that the others neither fault nor store.

use super::registers::{Item, Parts, Registers};
use crate::kernel::resolve::Segments;
use crate::kernel::scalar::{convert_bits, defined_by};
use crate::kernel::shape::Shape;
use seaglass_ir::{Access, Builder, ClassSet, Graph, Lanes, Odds, Op, Sign, Type, Value, Values};

/// The room for one plane, and for all those of one node.
const PLANE_BYTES: u32 = 128;
const MOST_PLANES: u32 = 48;
pub(in crate::kernel) const LANE_BYTES: u32 = MOST_PLANES * PLANE_BYTES;

/// Whether there is room for a node's operands and results.
pub(super) fn fits(graph: &Graph, node: Value) -> bool {
    let values = graph.operands(node).iter().copied().chain(defined_by(graph, node));
    graph.op(node) == Op::Jump || values.map(|value| graph.ty(value).bytes() / 4).sum::<u32>() <= MOST_PLANES
}

/// Where a plane is; a lane's index adds to that.
fn plane_at(plane: u32) -> Access {
    Access::new(Segments::LANES, (plane * PLANE_BYTES) as i32).with_scale(2)
}

impl Registers {
    pub(super) fn each_lane(
        &mut self,
        operands: &[Item],
        results: &[Type],
        mask: &[Value],
        is_small: bool,
        body: &mut dyn FnMut(&mut Builder, &[Value]) -> Values,
    ) -> Vec<Item> {
        let mut used = 0;
        let mut take = |ty: Type| {
            used += ty.bytes() / 4;
            used - ty.bytes() / 4
        };
        let places: Vec<u32> =
            operands.iter().map(|operand| self.lay_out(operand, take(operand.ty))).collect();
        let mut run = |this: &mut Self, lane: Value| {
            let operands: Values =
                operands.iter().zip(&places).map(|(item, &at)| this.read(item, at, lane)).collect();
            let values = body(&mut this.b, &operands);
            values.iter().flat_map(|&value| this.words(value)).collect::<Values>()
        };
        let planes: Vec<u32> =
            results.iter().flat_map(|ty| 0..ty.bytes() / 4).map(|_| take(Type::I32)).collect();

        let mut registers = Vec::new();
        if is_small && self.is_full(mask) {
            let lanes = (0..self.count as u32 * self.lanes()).map(|lane| {
                let lane = self.b.i32(lane);
                run(self, lane)
            });
            let lanes: Vec<Values> = lanes.collect();
            for plane in 0..planes.len() {
                registers
                    .extend(self.gather_words(&lanes.iter().map(|words| words[plane]).collect::<Vec<_>>()));
            }
        } else {
            let bits = self.bits(mask);
            let (again, left) = self.b.start_loop(&[bits], [], ClassSet::ALL);
            let lane = self.b.emit(Op::Ctz, &left);
            for (&plane, word) in planes.iter().zip(run(self, lane)) {
                self.b.store_indexed(plane_at(plane), self.scratch, lane, word);
            }
            let below = self.b.with_constant(Op::Sub, left[0], 1);
            let rest = self.b.emit(Op::And, &[left[0], below]);
            self.b.jump_if(rest, Odds::UNKNOWN, again, &[rest]);
            for (&plane, at) in
                planes.iter().flat_map(|plane| (0..self.count as u32).map(move |at| (plane, at)))
            {
                let lane = self.b.i32(at * self.lanes());
                registers.push(self.b.load_indexed(self.ty, plane_at(plane), self.scratch, lane));
            }
        }

        let mut registers = registers.into_iter();
        let items = results.iter().map(|&ty| {
            let parts: Parts = registers.by_ref().take(self.count * ty.bytes() as usize / 4).collect();
            Item::varying(ty, if ty == Type::F64 { self.interleave(&parts) } else { parts })
        });
        items.collect()
    }

    /// One bit for each lane of the chunk.
    fn bits(&mut self, mask: &[Value]) -> Value {
        let (zero, lanes) = (self.b.i32(0), self.lanes());
        mask.iter().rev().fold(zero, |upper, &part| {
            let upper = self.b.with_constant(Op::Shl, upper, lanes.into());
            let own = self.b.emit(Op::VBitmask(Lanes::I32), &[part]);
            self.b.emit(Op::Or, &[upper, own])
        })
    }

    /// Stores the planes of a value from `first` on, unless a lane can do without them.
    fn lay_out(&mut self, item: &Item, first: u32) -> u32 {
        if matches!((item.shape, item.ty), (Shape::Uniform, _) | (Shape::Strided(_), Type::I32)) {
            return first;
        }
        let planes = self.planes(item);
        let planes = if item.ty == Type::F64 { self.deinterleave(&planes) } else { planes };
        for (plane, registers) in (first..).zip(planes.chunks(self.count)) {
            for (at, &register) in (0..).zip(registers) {
                let lane = self.b.i32(at * self.lanes());
                self.b.store_indexed(plane_at(plane), self.scratch, lane, register);
            }
        }
        first
    }

    fn read(&mut self, item: &Item, plane: u32, lane: Value) -> Value {
        let b = &mut self.b;
        match (item.shape, item.ty) {
            (Shape::Uniform, _) => item.parts[0],
            (Shape::Strided(stride), Type::I32) => {
                let step = b.with_constant(Op::Mul, lane, stride.into());
                b.emit(Op::Add, &[item.parts[0], step])
            }
            (_, Type::I32 | Type::F32) => b.load_indexed(item.ty, plane_at(plane), self.scratch, lane),
            _ => {
                let [low, high] = [plane, plane + 1].map(|plane| {
                    let word = b.load_indexed(Type::I32, plane_at(plane), self.scratch, lane);
                    convert_bits(b, word, Type::I64)
                });
                let high = b.with_constant(Op::Shl, high, 32);
                let bits = b.emit(Op::Or, &[low, high]);
                convert_bits(b, bits, item.ty)
            }
        }
    }

    /// A scalar as one or two values of 32 bits.
    fn words(&mut self, value: Value) -> Values {
        let b = &mut self.b;
        if b.ty(value).bytes() == 4 {
            return Values::from_slice(&[value]);
        }
        let bits = convert_bits(b, value, Type::I64);
        let high = b.with_constant(Op::Shr(Sign::Unsigned), bits, 32);
        [bits, high].iter().map(|&half| b.emit(Op::Wrap, &[half])).collect()
    }

    /// The plane that has these values.
    fn gather_words(&mut self, words: &[Value]) -> Parts {
        let lanes = if self.b.ty(words[0]) == Type::F32 { Lanes::F32 } else { Lanes::I32 };
        let pieces = words.chunks(4).map(|four| {
            let first = self.b.emit(Op::VFromScalar, &four[..1]);
            (1..)
                .zip(&four[1..])
                .fold(first, |piece, (lane, &word)| self.b.emit(Op::VInsert(lanes, lane), &[piece, word]))
        });
        let pieces: Parts = pieces.collect();
        self.assemble(&pieces)
    }
}
