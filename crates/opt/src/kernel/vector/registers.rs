//! How the values of a chunk lie in registers.
//!
//! Every register has 32-bit lanes, so that one mask serves all types. A 64-bit integer is a *plane* of low
//! halves and a plane of high ones, and so an address costs no more than its low half. A double needs whole
//! lanes: of each four work-items, its first plane has the first two, and its second the others.

use crate::kernel::Chunk;
use crate::kernel::launch::Place;
use crate::kernel::scalar::{Scalars, convert_bits};
use crate::kernel::shape::Shape;
use rustc_hash::FxHashSet;
use seaglass_ir::analysis::Uses;
use seaglass_ir::{Builder, Condition, Half, Lanes, Node, Op, Sign, Type, Value};
use smallvec::{SmallVec, smallvec};

pub(super) type Parts = SmallVec<[Value; 8]>;

/// A plane with all ones or all zeros in each lane.
pub(super) type Mask = Parts;

/// A value of the region, for the whole chunk.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub shape: Shape,
    pub ty: Type,
    /// If it is uniform, the scalar. If strided, lane 0's low 32 bits and any high plane. Else its planes.
    pub parts: Parts,
}

impl Item {
    pub fn uniform(ty: Type, value: Value) -> Self {
        Self { shape: Shape::Uniform, ty, parts: smallvec![value] }
    }

    pub fn varying(ty: Type, parts: Parts) -> Self {
        Self { shape: Shape::Varying, ty, parts }
    }

    pub fn scalar(&self) -> Option<Value> {
        (self.shape == Shape::Uniform).then(|| self.parts[0])
    }
}

/// The builder, for planes.
pub(super) struct Registers {
    pub b: Builder,
    pub scalars: Scalars,
    /// The type of a register, and how many make a plane.
    pub ty: Type,
    pub count: usize,
    /// The address of the memory where vectors are taken apart.
    pub scratch: Value,
    pub place: Place,
    /// Of the region's values.
    pub uses: Uses,
    /// The region's stores whose memory it is unlikely to touch again.
    pub final_stores: FxHashSet<Value>,
    /// The registers that are known to be masks.
    masks: FxHashSet<Value>,
}

fn lanes_of(words: [u32; 4]) -> u128 {
    words.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word))
}

impl Registers {
    pub fn new(mut b: Builder, chunk: Chunk, scalars: Scalars, place: Place) -> Self {
        let (scratch, count) = (place.scratch(&mut b), chunk.registers as usize);
        let (uses, final_stores, masks) = Default::default();
        Self { b, scalars, ty: chunk.ty, count, scratch, place, uses, final_stores, masks }
    }

    pub fn is_wide(&self) -> bool {
        self.ty == Type::V256
    }

    /// The lanes of one register.
    pub fn lanes(&self) -> u32 {
        self.ty.bytes() / 4
    }

    /// A plane with these bits in every 128.
    pub fn pattern(&mut self, bits: u128) -> Parts {
        smallvec![self.b.vector_of(self.ty, bits); self.count]
    }

    pub fn constant(&mut self, word: u32) -> Parts {
        self.pattern(lanes_of([word; 4]))
    }

    pub fn full(&mut self) -> Mask {
        self.constant(u32::MAX)
    }

    pub fn is_full(&self, mask: &[Value]) -> bool {
        mask.iter().all(|&part| self.b.graph().vector_constant(part) == Some(u128::MAX))
    }

    pub fn map(&mut self, op: Op, x: &[Value]) -> Parts {
        x.iter().map(|&x| self.b.emit(op, &[x])).collect()
    }

    pub fn zip(&mut self, op: Op, x: &[Value], y: &[Value]) -> Parts {
        x.iter().zip(y).map(|(&x, &y)| self.b.emit(op, &[x, y])).collect()
    }

    /// An operation whose right operand is the same word in every lane.
    pub fn with(&mut self, op: Op, x: &[Value], word: u32) -> Parts {
        let y = self.b.vector_of(self.ty, lanes_of([word; 4]));
        self.by(op, x, y)
    }

    /// An operation whose right operand is the same for every register.
    pub fn by(&mut self, op: Op, x: &[Value], y: Value) -> Parts {
        x.iter().map(|&x| self.b.emit(op, &[x, y])).collect()
    }

    pub fn shift(&mut self, op: Op, x: &[Value], count: u32) -> Parts {
        let count = self.b.i32(count);
        self.by(op, x, count)
    }

    /// In every 128 bits, picks words from those of `x` (0 to 3) and `y` (4 to 7).
    pub fn shuffle(&mut self, x: &[Value], y: &[Value], picks: [u32; 4]) -> Parts {
        let index = self.b.intern_vector(lanes_of(picks.map(|pick| 0x0302_0100 + pick * 0x0404_0404)));
        self.zip(Op::VShuffle(index), x, y)
    }

    /// From a low and a high plane to the two planes of whole 64-bit lanes.
    pub fn interleave(&mut self, planes: &[Value]) -> Parts {
        let (low, high) = planes.split_at(self.count);
        [[0, 4, 1, 5], [2, 6, 3, 7]].into_iter().flat_map(|picks| self.shuffle(low, high, picks)).collect()
    }

    pub fn deinterleave(&mut self, planes: &[Value]) -> Parts {
        let (first, second) = planes.split_at(self.count);
        [[0, 2, 4, 6], [1, 3, 5, 7]]
            .into_iter()
            .flat_map(|picks| self.shuffle(first, second, picks))
            .collect()
    }

    /// The 128-bit pieces of some registers.
    pub fn pieces(&mut self, x: &[Value]) -> Parts {
        if !self.is_wide() {
            return x.into();
        }
        x.iter()
            .flat_map(|&x| [Half::Low, Half::High].map(|half| self.b.emit(Op::VHalf(half), &[x])))
            .collect()
    }

    pub fn assemble(&mut self, pieces: &[Value]) -> Parts {
        if !self.is_wide() {
            return pieces.into();
        }
        pieces.chunks(2).map(|halves| self.b.emit(Op::VConcat, halves)).collect()
    }

    pub fn broadcast(&mut self, scalar: Value) -> Parts {
        let lanes = match self.b.ty(scalar) {
            Type::F32 => Lanes::F32,
            Type::F64 => Lanes::F64,
            _ => Lanes::I32,
        };
        let op = if self.is_wide() { Op::VBroadcast(lanes) } else { Op::VSplat(lanes) };
        smallvec![self.b.emit(op, &[scalar]); self.count]
    }

    /// All planes of a value.
    pub fn planes(&mut self, item: &Item) -> Parts {
        let first = item.parts[0];
        match (item.shape, item.ty) {
            (Shape::Varying, _) => item.parts.clone(),
            (Shape::Uniform, Type::I64) => {
                let high = self.b.with_constant(Op::Shr(Sign::Unsigned), first, 32);
                let halves = [first, high].map(|half| convert_bits(&mut self.b, half, Type::I32));
                halves.into_iter().flat_map(|half| self.broadcast(half)).collect()
            }
            (Shape::Uniform, Type::F64) => self.broadcast(first).repeat(2).into(),
            (Shape::Uniform, _) => self.broadcast(first),
            (Shape::Strided(stride), _) => {
                let steps = (0..self.count as u32 * self.lanes()).step_by(4).map(|start| {
                    lanes_of(std::array::from_fn(|lane| stride.wrapping_mul(start + lane as u32)))
                });
                let steps: Parts = steps.map(|bits| self.b.vector(bits)).collect();
                let (steps, first) = (self.assemble(&steps), self.broadcast(first));
                let mut planes = self.zip(Op::VAdd(Lanes::I32), &first, &steps);
                planes.extend_from_slice(&item.parts[1..]);
                planes
            }
        }
    }

    /// The parts of a value for a shape that is its own or `Varying`.
    pub fn reshape(&mut self, item: &Item, shape: Shape) -> Parts {
        if item.shape == shape { item.parts.clone() } else { self.planes(item) }
    }

    /// The planes of `x` in the lanes of the mask, and of `y` in the others.
    pub fn blend(&mut self, ty: Type, mask: &[Value], x: &[Value], y: &[Value]) -> Parts {
        let (lanes, mask) = match ty {
            _ if self.is_full(mask) || x == y => return x.into(),
            Type::F64 => (Lanes::I64, self.interleave(&mask.repeat(2))),
            _ => (Lanes::I32, mask.into()),
        };
        let blend = |((&x, &y), &mask): ((&Value, &Value), &Value)| {
            let is_zero = |value| self.b.graph().vector_constant(value) == Some(0);
            match (is_zero(x), is_zero(y)) {
                (_, true) => self.b.emit(Op::VAnd, &[x, mask]),
                (true, _) => self.b.emit(Op::VAndNot, &[y, mask]),
                _ => self.b.emit(Op::VLaneSelectRelaxed(lanes), &[x, y, mask]),
            }
        };
        x.iter().zip(y).zip(mask.iter().cycle()).map(blend).collect()
    }

    /// A mask as ones and zeros. Most users see through that.
    pub fn number(&mut self, mask: &[Value]) -> Parts {
        self.masks.extend(mask);
        self.shift(Op::VShr(Lanes::I32, Sign::Unsigned), mask, 31)
    }

    /// The mask that a plane is the [`Self::number`] of.
    pub fn mask_behind(&mut self, plane: &[Value]) -> Option<Mask> {
        let behind = |&part: &Value| {
            let graph = self.b.graph();
            match graph[part] {
                Node { op: Op::VShr(Lanes::I32, Sign::Unsigned), args: [mask, count, _], .. } => {
                    (graph.constant(count) == Some(31) && self.masks.contains(&mask)).then_some(mask)
                }
                _ if graph.vector_constant(part) == Some(0) => Some(part),
                _ if graph.vector_constant(part) == Some(lanes_of([1; 4])) => {
                    Some(self.b.vector_of(self.ty, u128::MAX))
                }
                _ => None,
            }
        };
        plane.iter().map(behind).collect()
    }

    /// The lanes in which a condition holds.
    pub fn truth(&mut self, condition: &Item) -> Mask {
        let plane = self.planes(condition);
        self.mask_behind(&plane).unwrap_or_else(|| self.compare_with(Condition::NotEqual, &plane, 0))
    }

    pub fn compare_with(&mut self, condition: Condition, x: &[Value], word: u32) -> Mask {
        let y = self.constant(word);
        self.compare(condition, x, &y)
    }

    /// A negation is a node of its own, so that it can fold into the user of the mask.
    pub fn compare(&mut self, condition: Condition, x: &[Value], y: &[Value]) -> Mask {
        use Condition::{Above, Below, GreaterOrEqual, LessOrEqual, NotEqual};
        if matches!(condition, NotEqual | LessOrEqual | GreaterOrEqual | Above | Below) {
            let opposite = self.zip(Op::VCompare(Lanes::I32, condition.negated()), x, y);
            return self.map(Op::VNot, &opposite);
        }
        self.zip(Op::VCompare(Lanes::I32, condition), x, y)
    }

    /// Combines registers into one.
    pub fn fold(&mut self, op: Op, registers: &[Value]) -> Value {
        let mut level = Parts::from(registers);
        while level.len() > 1 {
            let (left, right) = level.split_at(level.len() / 2);
            level = self.zip(op, left, right);
        }
        level[0]
    }

    /// One bit for each lane of the registers, combined by `op`.
    fn reduce(&mut self, op: Op, mask: &[Value]) -> Value {
        let combined = self.fold(op, mask);
        self.b.emit(Op::VBitmask(Lanes::I32), &[combined])
    }

    /// A condition that holds if some lane is on.
    pub fn any(&mut self, mask: &[Value]) -> Value {
        self.reduce(Op::VOr, mask)
    }

    pub fn all(&mut self, mask: &[Value]) -> Value {
        let bits = self.reduce(Op::VAnd, mask);
        self.b.with_constant(Op::Compare(Condition::Equal), bits, (1 << self.lanes()) - 1)
    }
}
