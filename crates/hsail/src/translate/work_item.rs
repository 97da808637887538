//! What a work-item may learn of its dispatch, and of the other lanes of its wavefront.

use super::Translator;
use super::frame::cell_type;
use super::registers::{Terms, join, split};
use super::term::Term;
use crate::decode::{DataType, Instruction, Opcode};
use seaglass_ir::{Op, Query, Type};
use smallvec::smallvec;

impl<'a> Translator<'a> {
    pub(super) fn query(&self, query: Query, dimension: u8) -> Term<'a> {
        self.emitter.emit(Op::Query(query, dimension), Type::I32, &[])
    }

    /// Numbers the points of a box with these extents, the first dimension fastest.
    fn flatten(&self, ty: Type, extent: Query, index: impl Fn(u8) -> Term<'a>) -> Term<'a> {
        let step = |outer: Term<'a>, dimension| {
            outer * self.query(extent, dimension).resize(ty) + index(dimension).resize(ty)
        };
        [1, 0].into_iter().fold(index(2).resize(ty), step)
    }

    pub(super) fn dispatch_query(&mut self, instruction: &Instruction) {
        let ty = cell_type(instruction.ty);
        let dimension = instruction.operands.get(1).and_then(|operand| operand.constant()).unwrap_or(0) as u8;
        let local = |dimension| self.query(Query::LocalId, dimension);
        let group = |dimension| self.query(Query::GroupId, dimension);
        let size = |dimension| self.query(Query::GroupSize, dimension);
        let absolute = |dimension| group(dimension) * size(dimension) + local(dimension);
        let wave = |flat: Term<'a>| flat >> self.query(Query::WaveSize, 0).unary(Op::Ctz);
        let result = match instruction.opcode {
            Opcode::WorkItemId => local(dimension),
            Opcode::WorkGroupId => group(dimension),
            Opcode::WorkGroupSize => size(dimension),
            Opcode::WorkItemAbsId => absolute(dimension),
            Opcode::CurrentWorkGroupSize => self.query(Query::CurrentGroupSize, dimension),
            Opcode::GridGroups => self.query(Query::GroupCount, dimension),
            Opcode::GridSize => self.query(Query::GridSize, dimension),
            Opcode::Dim => self.query(Query::Dimensions, 0),
            Opcode::LaneId => self.query(Query::LaneId, 0),
            Opcode::WorkItemFlatId => self.flatten(ty, Query::GroupSize, local),
            Opcode::CurrentWorkItemFlatId => self.flatten(ty, Query::CurrentGroupSize, local),
            Opcode::WorkItemFlatAbsId => self.flatten(ty, Query::GridSize, absolute),
            Opcode::WaveId => wave(self.flatten(ty, Query::GroupSize, local)),
            Opcode::MaxWaveId => wave(size(0) * size(1) * size(2) - 1),
            // Each work-group counts as a compute unit, so no two wavefronts share both numbers.
            Opcode::CuId => self.flatten(ty, Query::GroupCount, group),
            Opcode::MaxCuId => {
                self.flatten(ty, Query::GroupCount, |dimension| self.query(Query::GroupCount, dimension) - 1)
            }
            // A launch is the first packet of a queue of its own, and its completion signal is null.
            _ => self.emitter.constant(ty, 0),
        };
        self.write(&instruction.operands[0], result.resize(ty));
    }

    pub(super) fn cross_lane(&mut self, instruction: &Instruction) {
        let Instruction { ty, ref operands, .. } = *instruction;
        let ballot = |vote: Term<'a>| vote.convert(Op::Ballot, Type::I64);
        let count = |lanes: Term<'a>| lanes.unary(Op::Popcnt).resize(Type::I32);
        let cells: Terms = match instruction.opcode {
            Opcode::ActiveLaneCount => smallvec![count(ballot(self.read(&operands[1], DataType::B1)))],
            Opcode::ActiveLaneId => {
                let active = ballot(self.emitter.i32(1));
                smallvec![count(active & ((active.like(1) << self.query(Query::LaneId, 0)) - 1))]
            }
            Opcode::ActiveLaneMask => {
                let lanes = ballot(self.read(&operands[1], DataType::B1));
                smallvec![lanes, lanes.like(0), lanes.like(0), lanes.like(0)]
            }
            _ => {
                let lane = self.read(&operands[2], DataType::U32) & (self.query(Query::WaveSize, 0) - 1);
                let uses_identity = self.read(&operands[4], DataType::B1);
                let permute = |(cell, identity): (Term<'a>, Term<'a>)| {
                    let words: Terms =
                        split(cell, DataType::U32).map(|word| word.binary(Op::ReadLane, lane)).collect();
                    join(&words, 32, cell_type(ty)).unless(uses_identity, identity.bits())
                };
                self.read_cells(&operands[1], ty)
                    .into_iter()
                    .zip(self.read_cells(&operands[3], ty))
                    .map(permute)
                    .collect()
            }
        };
        self.write_cells(&operands[0], &cells);
    }
}
