//! What a work-item asks of its launch, and how it works with the others.

use super::memory::{aperture, scope_name};
use super::printer::{Printer, emit};
use super::{APERTURE_BYTES, Launch, Status};
use seaglass_ir::{Op, Query, Segment, Value};
use std::mem::offset_of;

const AXES: [char; 3] = ['x', 'y', 'z'];
const WARP_SIZE: u32 = 32;

impl Printer<'_> {
    /// The start of the kernel.
    pub fn start_work_item(&mut self) {
        if self.has_private {
            emit!(self, ".local .align 16 .b8 private[{}]", self.private_bytes());
        }
        emit!(self, "mov.u32 %private, {}", if self.has_private { "private" } else { "0" });
        if self.options.group_size.is_none() {
            // Every block is whole. A barrier does not wait for the threads that end here.
            for (dimension, axis) in AXES.into_iter().enumerate() {
                self.items_left(dimension);
                emit!(self, "mov.u32 %t1, %tid.{axis}");
                emit!(self, "setp.ge.u32 %q0, %t1, %t0");
                emit!(self, "@%q0 exit");
            }
        }
        if self.options.has_timeout {
            let deadline = offset_of!(Status, deadline);
            emit!(self, "ld.relaxed.gpu.global.b64 %u0, [status+{deadline}]");
            emit!(self, "setp.eq.u64 %q0, %u0, 0");
            emit!(self, "mov.u64 %u0, %globaltimer");
            emit!(self, "ld.const.b64 %u1, [launch+{}]", offset_of!(Launch, timeout));
            emit!(self, "add.s64 %u0, %u0, %u1");
            emit!(self, "@%q0 atom.relaxed.gpu.global.cas.b64 %u1, [status+{deadline}], 0, %u0");
        }
    }

    /// Leaves in `%t0` how far it is from the start of this group to the grid's edge, and in `%t2` the size
    /// of a whole group.
    fn items_left(&mut self, dimension: usize) {
        let axis = AXES[dimension];
        emit!(self, "ld.const.b32 %t0, [launch+{}]", offset_of!(Launch, grid_size) + 4 * dimension);
        emit!(self, "mov.u32 %t1, %ctaid.{axis}");
        emit!(self, "mov.u32 %t2, %ntid.{axis}");
        emit!(self, "mul.lo.s32 %t1, %t1, %t2");
        emit!(self, "sub.s32 %t0, %t0, %t1");
    }

    pub fn work_item(&mut self, node: Value) {
        let (result, [a, b, _]) = (self.operand(node), self.operands(node));
        let first = self.graph[node].args[0];
        match self.graph.op(node) {
            Op::Query(query, dimension) => self.query(node, query, dimension.into()),
            Op::SegmentBase(segment @ (Segment::Group | Segment::Private)) => {
                emit!(self, "mov.b64 {result}, {:#x}", aperture(segment));
            }
            Op::SegmentBase(Segment::Argument) => {
                emit!(self, "ld.const.u32 {result}, [launch+{}]", offset_of!(Launch, arguments));
            }
            Op::SegmentBase(_) => {
                emit!(self, "ld.const.u32 {result}, [launch+{}]", offset_of!(Launch, variables));
            }
            Op::InSegment(segment) => {
                let address = self.low_half(first);
                emit!(self, "sub.s32 %t0, {address}, {:#x}", aperture(segment));
                emit!(self, "setp.lt.u32 %q0, %t0, {APERTURE_BYTES:#x}");
                emit!(self, "selp.b32 {result}, 1, 0, %q0");
            }
            Op::ScopedFence(scope) => emit!(self, "fence.sc.{}", scope_name(scope)),
            Op::Barrier => emit!(self, "bar.sync 0"),
            Op::Yield => emit!(self, "nanosleep.u32 20"),
            Op::Ballot => {
                let condition = self.predicate(first);
                emit!(self, "activemask.b32 %t0");
                emit!(self, "vote.sync.ballot.b32 %t0, {condition}, %t0");
                emit!(self, "cvt.u64.u32 {result}, %t0");
            }
            Op::ReadLane => {
                emit!(self, "activemask.b32 %t0");
                emit!(self, "shfl.sync.idx.b32 {result}, {a}, {b}, {}, %t0", WARP_SIZE - 1);
            }
            op => unreachable!("`{}` is printed elsewhere", op.info().name),
        }
    }

    fn query(&mut self, node: Value, query: Query, dimension: usize) {
        let (result, axis) = (self.operand(node), AXES[dimension]);
        let mut field = |offset: usize| emit!(self, "ld.const.b32 {result}, [launch+{offset}]");
        match query {
            Query::GridSize => field(offset_of!(Launch, grid_size) + 4 * dimension),
            Query::Dimensions => field(offset_of!(Launch, dimensions)),
            Query::GroupBytes => field(offset_of!(Launch, group_bytes)),
            Query::LocalId => emit!(self, "mov.u32 {result}, %tid.{axis}"),
            Query::GroupId => emit!(self, "mov.u32 {result}, %ctaid.{axis}"),
            Query::GroupCount => emit!(self, "mov.u32 {result}, %nctaid.{axis}"),
            Query::WaveSize => emit!(self, "mov.u32 {result}, {WARP_SIZE}"),
            Query::LaneId => emit!(self, "mov.u32 {result}, %laneid"),
            Query::GroupSize | Query::CurrentGroupSize => match self.options.group_size {
                Some(size) => emit!(self, "mov.u32 {result}, {}", size[dimension]),
                None if query == Query::GroupSize => emit!(self, "mov.u32 {result}, %ntid.{axis}"),
                None => {
                    self.items_left(dimension);
                    emit!(self, "min.u32 {result}, %t0, %t2");
                }
            },
        }
    }
}
