//! Loads and stores of whole registers, where the lanes' addresses are neighbours; and gathers.
//!
//! An access without a trap is to the chunk's own scratch memory, where idle lanes may be read, and written
//! with what they hold.

use super::registers::{Item, Parts, Registers};
use crate::kernel::resolve::Segments;
use crate::kernel::shape::Shape;
use crate::kernel::{Launch, nodes_of};
use rustc_hash::FxHashSet;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{
    Access, Builder, Condition, Format, Graph, Half, Lanes, Odds, Op, Sign, Type, Value, Values, Weight,
};
use std::mem::offset_of;

/// From this many work-items on, a word for each is more than a processor's caches hold.
const LEAST_STREAMED_ITEMS: u64 = 1 << 23;
const LINE_BYTES: u64 = 64;

/// The global stores outside loops whose address the region does not also load from.
pub(super) fn final_stores(graph: &Graph, flow: &Flow, segments: Segments) -> FxHashSet<Value> {
    let nodes = || nodes_of(graph, flow.order());
    let loaded: FxHashSet<Value> = nodes()
        .filter(|&node| matches!(graph.op(node), Op::Load(_)))
        .map(|load| graph[load].args[1])
        .collect();
    let is_final = |&node: &Value| {
        matches!(graph.op(node), Op::Store(access) if segments.is_global(access))
            && flow.depth(graph.home(node)) == 0
            && !loaded.contains(&graph[node].args[2])
    };
    nodes().filter(is_final).collect()
}

/// The address of lane 0 of a contiguous access.
#[derive(Clone, Copy)]
struct Run {
    access: Access,
    base: Value,
    index: Value,
    ty: Type,
}

impl Run {
    /// From an access's base and index.
    fn of(access: Access, ty: Type, base: &Item, index: Option<&Item>) -> Option<Self> {
        let index = index.filter(|index| {
            index.shape.stride().map(|stride| stride << access.scale) == Some(access.bytes(ty))
        })?;
        Some(Self { access, base: base.scalar()?, index: index.parts[0], ty })
    }

    fn bytes(self) -> u32 {
        self.access.bytes(self.ty)
    }

    /// The access of a whole value that starts at this lane.
    fn at(self, lane: u32) -> Access {
        let offset = self.access.offset.wrapping_add((lane * self.bytes()) as i32);
        Access { offset, format: Format::Whole, ..self.access }
    }
}

impl Registers {
    pub(super) fn load(
        &mut self,
        access: Access,
        ty: Type,
        operands: &[Item],
        mask: &[Value],
    ) -> Option<Parts> {
        let Some(run) = Run::of(access, ty, &operands[0], operands.get(1)) else {
            return self.gather(access, ty, operands, mask);
        };
        if self.is_full(mask) || access.trap.is_none() {
            return Some(self.load_run(run));
        }
        if self.is_wide() && run.bytes() == 4 {
            let address = self.address(run);
            let loads = (0..).step_by(8).zip(mask);
            let loads = loads.map(|(lane, &mask)| {
                self.b.emit(Op::VLoadMasked(run.at(lane).with_scale(0)), &[address, mask])
            });
            let words: Parts = loads.collect();
            return Some(self.finish_words(run.access, ty, words));
        }
        Some(self.if_all(
            mask,
            |this| this.load_run(run),
            |this| {
                let mut load = |b: &mut Builder, operands: &[Value]| {
                    Values::from_slice(&[b.emit_as(Op::Load(access), ty, operands)])
                };
                this.each_lane(operands, &[ty], mask, false, &mut load).remove(0).parts
            },
        ))
    }

    /// Says whether it could.
    pub(super) fn store(
        &mut self,
        access: Access,
        operands: &[Item],
        mask: &[Value],
        is_final: bool,
    ) -> bool {
        let ty = operands[1].ty;
        let Some(run) = Run::of(access, ty, &operands[0], operands.get(2)) else { return false };
        let mut planes = self.planes(&operands[1]);
        if access.trap.is_none() && !self.is_full(mask) {
            let old = self.load_run(run);
            planes = self.blend(ty, mask, &planes, &old);
        }
        let streams = is_final && self.is_wide() && run.bytes() == 4 && self.count >= 2;
        let whole = |this: &mut Self| {
            if streams {
                this.stream_run(run, &planes)
            } else {
                this.store_run(run, &planes)
            }
            Parts::new()
        };
        if access.trap.is_none() || self.is_full(mask) {
            whole(self);
            return true;
        }
        // Some processors take far longer for a masked store than for a plain one.
        self.if_all(mask, whole, |this| {
            if this.is_wide() && run.bytes() == 4 {
                let address = this.address(run);
                for ((lane, &mask), &value) in (0..).step_by(8).zip(mask).zip(&planes) {
                    this.b.emit(Op::VStoreMasked(run.at(lane).with_scale(0)), &[address, value, mask]);
                }
            } else {
                this.each_lane(operands, &[], mask, false, &mut |b, operands| {
                    b.emit(Op::Store(access), operands);
                    Values::new()
                });
            }
            Parts::new()
        });
        true
    }

    /// Runs the first code if every lane is on, and else the second.
    fn if_all(
        &mut self,
        mask: &[Value],
        whole: impl FnOnce(&mut Self) -> Parts,
        partial: impl FnOnce(&mut Self) -> Parts,
    ) -> Parts {
        let is_whole = self.all(mask);
        let (yes, no) = self.b.branch(is_whole, Odds(Weight(3), Weight(1)));
        self.b.bind(yes);
        let parts = whole(self);
        let done = self.b.new_block(&vec![self.ty; parts.len()]);
        self.b.jump(done, &parts);
        self.b.bind(no);
        let parts = partial(self);
        self.b.jump(done, &parts);
        self.b.bind(done).into_iter().collect()
    }

    /// All of lane 0's address but the offset.
    fn address(&mut self, run: Run) -> Value {
        let index = self.b.emit(Op::Extend(Sign::Unsigned), &[run.index]);
        let index = self.b.with_constant(Op::Shl, index, run.access.scale.into());
        self.b.emit(Op::Add, &[run.base, index])
    }

    /// The planes of a loaded value, from a plane of its low words.
    fn finish_words(&mut self, access: Access, ty: Type, words: Parts) -> Parts {
        if ty == Type::I64 { self.extend(sign_of(access), &words) } else { words }
    }

    /// The first lane of each 128-bit piece of a value with whole 64-bit lanes.
    fn starts_of_doubles(&self) -> impl Iterator<Item = u32> + use<> {
        let lanes = self.count as u32 * self.lanes();
        [0, 2].into_iter().flat_map(move |first| (first..lanes).step_by(4))
    }

    fn load_run(&mut self, run: Run) -> Parts {
        let load = |this: &mut Self, ty, lane| this.b.load_indexed(ty, run.at(lane), run.base, run.index);
        if run.bytes() == 8 {
            let pieces: Parts = self.starts_of_doubles().map(|lane| load(self, Type::V128, lane)).collect();
            let planes = self.assemble(&pieces);
            return if run.ty == Type::I64 { self.deinterleave(&planes) } else { planes };
        }
        let (lanes, sign) = (self.lanes(), sign_of(run.access));
        let words = (0..self.count as u32).map(|register| {
            let packed = match lanes * run.bytes() {
                _ if run.bytes() == 4 => return load(self, self.ty, register * lanes),
                16 => load(self, Type::V128, register * lanes),
                bytes => {
                    let scalar = load(self, if bytes == 4 { Type::I32 } else { Type::I64 }, register * lanes);
                    self.b.emit(Op::VFromScalar, &[scalar])
                }
            };
            let steps = &[Lanes::I8, Lanes::I16][run.bytes() as usize - 1..];
            if self.is_wide() {
                return self.b.emit(Op::VWiden(steps[0], sign), &[packed]);
            }
            steps.iter().fold(packed, |x, &from| self.b.emit(Op::VExtend(from, sign, Half::Low), &[x]))
        });
        let words = words.collect();
        self.finish_words(run.access, run.ty, words)
    }

    fn store_run(&mut self, run: Run, planes: &[Value]) {
        let (bytes, words) = (run.bytes(), &planes[..self.count]);
        let stores: Vec<(u32, Value)> = match bytes {
            8 => {
                let planes = if run.ty == Type::I64 { self.interleave(planes) } else { planes.into() };
                self.starts_of_doubles().zip(self.pieces(&planes)).collect()
            }
            4 => (0..).step_by(self.lanes() as usize).zip(words.iter().copied()).collect(),
            _ => {
                let pick = |at: usize| (at as u32 / bytes * 4 + at as u32 % bytes) as u8 % 16;
                let op = Op::VShuffle(self.b.intern_vector(u128::from_le_bytes(std::array::from_fn(pick))));
                let packed = self.zip(op, words, words);
                let lanes = if bytes == 1 { Lanes::I32 } else { Lanes::I64 };
                let lowest = Op::VExtract(lanes, 0, Sign::Unsigned);
                let pieces = self.pieces(&packed).into_iter();
                (0..)
                    .step_by(4)
                    .zip(pieces.map(|piece| self.b.emit_as(lowest, lanes.scalar(), &[piece])))
                    .collect()
            }
        };
        for (lane, value) in stores {
            self.b.store_indexed(run.at(lane), run.base, run.index, value);
        }
    }

    /// A launch that writes more than the caches hold need not read the lines that it overwrites whole.
    fn stream_run(&mut self, run: Run, planes: &[Value]) {
        let (address, b) = (self.address(run), &mut self.b);
        let sizes = [0, 1, 2].map(|dimension| self.place.field(b, offset_of!(Launch, grid_size), dimension));
        let items = sizes.into_iter().fold(b.i64(1), |product, size| {
            let size = b.emit(Op::Extend(Sign::Unsigned), &[size]);
            b.emit(Op::Mul, &[product, size])
        });
        let is_small = b.with_constant(Op::Compare(Condition::Below), items, LEAST_STREAMED_ITEMS);
        let first = b.with_constant(Op::Add, address, run.access.offset as u64);
        let first = b.emit(Op::Wrap, &[first]);
        let within_line = b.with_constant(Op::And, first, LINE_BYTES - 1);
        let (stays, done) = (b.emit(Op::Or, &[is_small, within_line]), b.new_block(&[]));
        let (cached, streamed) = b.branch(stays, Odds::UNKNOWN);
        b.bind(streamed);
        for (lane, &value) in (0..).step_by(8).zip(&planes[..self.count]) {
            b.emit(Op::VStoreStreaming(run.at(lane).with_scale(0)), &[address, value]);
        }
        b.jump(done, &[]);
        b.bind(cached);
        self.store_run(run, planes);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    fn gather(&mut self, access: Access, ty: Type, operands: &[Item], mask: &[Value]) -> Option<Parts> {
        let (base, index, bytes) = (operands[0].scalar()?, operands.get(1)?, access.bytes(ty));
        // With a stride, the lanes' own loads need no addresses from a vector.
        let is_simpler = index.shape != Shape::Varying && self.is_full(mask);
        if !self.is_wide() || bytes < 4 || is_simpler {
            return None;
        }
        // The machine's indices are signed.
        let middle = self.b.with_constant(Op::Add, base, 1 << (31 + access.scale));
        let indices = self.planes(index);
        let indices = self.with(Op::VXor, &indices, 1 << 31);
        let words = (0..bytes as i32).step_by(4).flat_map(|extra| {
            let op = Op::VGather(Access {
                offset: access.offset.wrapping_add(extra),
                format: Format::Whole,
                ..access
            });
            indices
                .iter()
                .zip(mask)
                .map(|(&indices, &mask)| self.b.emit(op, &[middle, indices, mask]))
                .collect::<Parts>()
        });
        let words: Parts = words.collect();
        Some(match ty {
            Type::F64 => self.interleave(&words),
            _ if bytes == 8 => words,
            _ => self.finish_words(access, ty, words),
        })
    }
}

fn sign_of(access: Access) -> Sign {
    if access.format.is_signed() { Sign::Signed } else { Sign::Unsigned }
}
