//! Puts a work-item on a processor: its segments become parts of the arena, and its queries become
//! parameters and loads from the launch. Barriers, atomics and `FMulAdd` stay.
//!
//! Every access is `base + index + offset`, where the index has 32 bits, so none leaves the arena and its
//! guards. As nothing lies near the arena's ends, a small constant in an address need not wrap with it.

use super::launch::Place;
use super::promote::segment_of;
use super::scalar::{convert_bits, split_constant};
use super::{Launch, Options, flow_of, nodes_of, rewrite};
use crate::copy::{Copying, Rewrite};
use crate::function::Scratch;
use seaglass_ir::{
    Access, AliasClass, Block, Builder, Condition, FloatCondition, Format, Graph, Node, Op, Query, Scope,
    Segment, Trap, Type, Value, possible_bits,
};
use std::mem::offset_of;

/// The largest constant that leaves an address for the offset of its access. Lanes add a little more.
const MOST_OFFSET: u32 = 32 << 10;

/// How the segments lie in the arena, and their alias classes.
#[derive(Clone, Copy)]
pub(super) struct Segments {
    /// Flat addresses may lead to any segment.
    are_mixed: bool,
    /// If every private access is to an aligned element of one size, that size. The work-items' elements
    /// then alternate, so that lanes which use the same offset have neighbouring addresses.
    private_element: Option<u32>,
}

impl Segments {
    /// What is kept across barriers.
    pub const SAVED: AliasClass = AliasClass(AliasClass::FIRST_FREE + 4);
    /// Where vectors are taken apart.
    pub const LANES: AliasClass = AliasClass(AliasClass::FIRST_FREE + 5);

    pub fn of(graphs: &[Graph]) -> Self {
        let (mut are_mixed, mut elements) = (false, Vec::new());
        for graph in graphs {
            for node in nodes_of(graph, flow_of(graph).order()) {
                are_mixed |= matches!(graph.op(node), Op::SegmentBase(Segment::Group | Segment::Private));
                if segment_of(graph.op(node)) == Some(Segment::Private) {
                    elements.push(element_of(graph, node));
                }
            }
        }
        elements.dedup();
        Self { are_mixed, private_element: if let [only] = elements[..] { only } else { None } }
    }

    /// Whether an access is sure to be to the global segment.
    pub fn is_global(self, access: Access) -> bool {
        !self.are_mixed && { access.class } == { self.access(Segment::Global).class }
    }

    pub fn access(self, segment: Segment) -> Access {
        let number = match segment {
            Segment::ReadOnly | Segment::Argument => 1,
            Segment::Group if !self.are_mixed => 2,
            Segment::Private if !self.are_mixed => 3,
            _ => 0,
        };
        Access::new(AliasClass(AliasClass::FIRST_FREE + number), 0).with_trap(Trap::MemoryOutOfBounds)
    }
}

/// The size of a plain access whose address is a multiple of that.
fn element_of(graph: &Graph, node: Value) -> Option<u32> {
    let Node { op, ty, args: [address, value, _], .. } = graph[node];
    let (bytes, promised) = match op {
        Op::SegmentLoad(_, format, alignment) => (format.bytes(ty), alignment),
        Op::SegmentStore(_, format, alignment) => (format.bytes(graph.ty(value)), alignment),
        _ => return None,
    };
    (possible_bits(graph, address).trailing_zeros().max(promised.into()) >= bytes.ilog2()).then_some(bytes)
}

/// Also gives the function a [`Place`] after its parameters, which it passes on in every call.
pub(super) fn resolve(graph: &mut Graph, options: &Options, segments: Segments, scratch: &mut Scratch) {
    let place = Place::TYPES.map(|ty| graph.add_param(Block::ENTRY, ty));
    for node in nodes_of(graph, flow_of(graph).order()).collect::<Vec<_>>() {
        if let Op::Call(_) = graph.op(node) {
            let operands = [graph.operands(node), &place].concat();
            graph[node].args = graph.add_list(operands);
        }
    }
    rewrite(graph, scratch, &mut Resolver { options, segments, place: Place::new(&place) });
}

struct Resolver<'a> {
    options: &'a Options,
    segments: Segments,
    /// In the source until the copy has begun, and then in the copy.
    place: Place,
}

impl Rewrite for Resolver<'_> {
    fn enter(&mut self, copy: &mut Copying, block: Block) {
        if block == Block::ENTRY {
            let Place { launch, group, local } = self.place;
            let (group, mut local) = (group.map(|id| copy.value(id)), local.map(|id| copy.value(id)));
            for (id, size) in local.iter_mut().zip(self.options.group_size.unwrap_or_default()) {
                *id = if size == 1 { copy.b.i32(0) } else { *id };
            }
            self.place = Place { launch: copy.value(launch), group, local };
        }
    }

    fn node(&mut self, copy: &mut Copying, node: Value) -> Option<Value> {
        let Node { op, ty, .. } = copy.source[node];
        if !op.is_for_work_items() {
            return None;
        }
        let (mut operands, b) = (copy.operands(node), &mut *copy.b);
        Some(match op {
            Op::Query(query, dimension) => self.query(b, query, dimension.into()),
            Op::SegmentBase(Segment::Global) => {
                let start = self.place.field(b, offset_of!(Launch, variables), 0);
                convert_bits(b, start, ty)
            }
            Op::SegmentBase(segment) => {
                let start = self.start(b, segment);
                convert_bits(b, start, ty)
            }
            Op::InSegment(segment) => {
                let size = match segment {
                    Segment::Group => self.query(b, Query::GroupBytes, 0),
                    _ => b.i32(self.options.private_bytes),
                };
                let [start, size] =
                    [self.start(b, segment), size].map(|value| convert_bits(b, value, Type::I64));
                let offset = b.emit(Op::Sub, &[operands[0], start]);
                b.compare(Condition::Below, offset, size)
            }
            Op::SegmentLoad(segment, format, _) => {
                let (mut access, index) = self.access(b, segment, format, operands[0]);
                if segment == Segment::Argument && index == self.start(b, segment) {
                    access.class = AliasClass::IMMUTABLE;
                }
                let base = b.base();
                b.load_indexed(ty, access, base, index)
            }
            Op::SegmentStore(segment, format, _) => {
                let ((access, index), base) = (self.access(b, segment, format, operands[0]), b.base());
                b.emit(Op::Store(access), &[base, operands[1], index])
            }
            Op::SegmentAtomic(segment, ..) | Op::SegmentCompareExchange(segment, _) => {
                operands[0] = self.index(b, segment, operands[0]);
                b.emit_as(op, ty, &operands)
            }
            // One thread runs the whole work-group.
            Op::ScopedFence(Scope::Group) => Value::NONE,
            Op::ScopedFence(_) => b.emit(Op::Fence, &[]),
            Op::Ballot => {
                let vote = b.with_constant(Op::Compare(Condition::NotEqual), operands[0], 0);
                convert_bits(b, vote, ty)
            }
            Op::ReadLane => operands[0],
            Op::FMinNumber | Op::FMaxNumber => {
                let [x, y] = [(0, 1), (1, 0)].map(|(own, other)| {
                    let is_number = b.emit(Op::FCompare(FloatCondition::Equal), &[operands[own]; 2]);
                    b.select(is_number, operands[own], operands[other])
                });
                b.emit(if op == Op::FMinNumber { Op::FMin } else { Op::FMax }, &[x, y])
            }
            _ => return None,
        })
    }
}

impl Resolver<'_> {
    fn query(&self, b: &mut Builder, query: Query, dimension: usize) -> Value {
        let place = &self.place;
        match query {
            Query::LocalId => place.local[dimension],
            Query::GroupId => place.group[dimension],
            Query::GroupSize => place.group_size(b, self.options, dimension),
            Query::CurrentGroupSize => place.extent(b, self.options, dimension),
            Query::GroupCount => place.field(b, offset_of!(Launch, group_count), dimension),
            Query::GridSize => place.field(b, offset_of!(Launch, grid_size), dimension),
            Query::Dimensions => place.field(b, offset_of!(Launch, dimensions), 0),
            Query::GroupBytes => place.field(b, offset_of!(Launch, group_bytes), 0),
            Query::WaveSize => b.i32(1),
            Query::LaneId => b.i32(0),
        }
    }

    /// Where a segment's offset 0 is in the arena.
    fn start(&self, b: &mut Builder, segment: Segment) -> Value {
        match segment {
            Segment::Global | Segment::ReadOnly | Segment::Flat => b.i32(0),
            Segment::Argument => self.place.field(b, offset_of!(Launch, arguments), 0),
            Segment::Group => self.place.field(b, offset_of!(Launch, group), 0),
            Segment::Private => {
                let item = [1, 0].into_iter().fold(self.place.local[2], |rows, dimension| {
                    let size = self.place.group_size(b, self.options, dimension);
                    let row = b.emit(Op::Mul, &[rows, size]);
                    b.emit(Op::Add, &[row, self.place.local[dimension]])
                });
                let step = self.segments.private_element.unwrap_or(self.options.private_bytes);
                let offset = b.with_constant(Op::Mul, item, step.into());
                let all = self.place.field(b, offset_of!(Launch, private), 0);
                b.emit(Op::Add, &[all, offset])
            }
        }
    }

    fn index(&self, b: &mut Builder, segment: Segment, address: Value) -> Value {
        let (start, address) = (self.start(b, segment), convert_bits(b, address, Type::I32));
        b.emit(Op::Add, &[start, address])
    }

    fn access(
        &self,
        b: &mut Builder,
        segment: Segment,
        format: Format,
        mut address: Value,
    ) -> (Access, Value) {
        let mut access = self.segments.access(segment).with_format(format);
        if segment == Segment::Private && self.segments.private_element.is_some() {
            address = convert_bits(b, address, Type::I32);
            for dimension in 0..3 {
                let size = self.place.group_size(b, self.options, dimension);
                address = b.emit(Op::Mul, &[address, size]);
            }
        }
        let (rest, constant) = split_constant(b.graph(), address);
        if (constant as i32).unsigned_abs() > MOST_OFFSET {
            return (access, self.index(b, segment, address));
        }
        access.offset = constant as i32;
        let rest = rest.unwrap_or_else(|| b.i32(0));
        (access, self.index(b, segment, rest))
    }
}
