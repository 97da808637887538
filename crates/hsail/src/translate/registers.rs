//! Reads and writes operands: as cells of 32 or 64 bits, or as the lanes of their type.

use super::Translator;
use super::frame::cell_type;
use super::term::Term;
use crate::decode::{DataType, Instruction, Opcode, Operand};
use seaglass_ir::{Query, Sign, Type};
use smallvec::{SmallVec, smallvec};

pub type Terms<'a> = SmallVec<[Term<'a>; 4]>;

pub fn sign(ty: DataType) -> Sign {
    if ty.is_signed() { Sign::Signed } else { Sign::Unsigned }
}

/// Extends a value that is narrower than its register, as its type says.
pub fn normalize(value: Term, ty: DataType) -> Term {
    if matches!(ty.bits(), 8 | 16) { value.bits().low(ty.bits(), sign(ty)) } else { value }
}

/// Takes a cell apart into lanes of a type, lowest first.
pub fn split(cell: Term, lane: DataType) -> impl Iterator<Item = Term> {
    (0..cell.ty().bits() / lane.bits()).map(move |index| {
        let integer = if lane.bits() == 64 { Type::I64 } else { Type::I32 };
        normalize((cell.bits() >> (index * lane.bits())).resize(integer), lane).cast(cell_type(lane))
    })
}

/// Puts lanes of `bits` each together in a cell of a type.
pub fn join<'a>(lanes: &[Term<'a>], bits: u32, ty: Type) -> Term<'a> {
    let placed = (0..)
        .zip(lanes)
        .map(|(index, lane)| lane.bits().low(bits, Sign::Unsigned).resize(ty) << (index * bits));
    placed.fold(lanes[0].emitter.constant(ty, 0), |cell, lane| cell | lane)
}

impl<'a> Translator<'a> {
    /// The cells of a value, or of each in a vector, as integers or floats.
    pub(super) fn read_cells(&self, operand: &Operand, ty: DataType) -> Terms<'a> {
        let cell = cell_type(ty);
        let mut cells = Terms::new();
        for element in operand.elements() {
            if let Operand::Register(register) = *element {
                cells.extend(self.frame.register(register).map(|slot| self.slots[slot]));
                continue;
            }
            let bits = element.constant().map(|bits| if ty == DataType::B1 { bits & 1 } else { bits });
            cells.push(match bits {
                Some(bits) => self.emitter.constant(cell, bits as u64),
                None if ty == DataType::B1 => self.query(Query::WaveSize, 0) & 1,
                None => self.query(Query::WaveSize, 0).resize(cell),
            });
            if ty.bits() == 128 {
                cells.push(self.emitter.constant(cell, (bits.unwrap_or(0) >> 64) as u64));
            }
        }
        cells
    }

    pub(super) fn write_cells(&mut self, operand: &Operand, cells: &[Term<'a>]) {
        let slots = operand.elements().iter().flat_map(|element| match *element {
            Operand::Register(register) => self.frame.register(register),
            _ => unreachable!("a destination is a register"),
        });
        slots.zip(cells).for_each(|(slot, &cell)| self.slots[slot] = cell);
    }

    /// A value of at most 64 bits. An `f16` is its bits.
    pub(super) fn read(&self, operand: &Operand, ty: DataType) -> Term<'a> {
        normalize(self.read_cells(operand, ty)[0], ty).cast(cell_type(ty))
    }

    pub(super) fn write(&mut self, operand: &Operand, value: Term<'a>) {
        self.write_cells(operand, &[value]);
    }

    /// A type that is not packed has one lane.
    pub(super) fn read_lanes(&self, operand: &Operand, ty: DataType) -> Terms<'a> {
        if !ty.is_packed() {
            return smallvec![self.read(operand, ty)];
        }
        self.read_cells(operand, ty).into_iter().flat_map(|cell| split(cell, ty.element())).collect()
    }

    pub(super) fn write_lanes(&mut self, operand: &Operand, ty: DataType, lanes: &[Term<'a>]) {
        if !ty.is_packed() {
            return self.write(operand, normalize(lanes[0], ty));
        }
        let (bits, cell) = (ty.element().bits(), cell_type(ty));
        let cells: Terms =
            lanes.chunks((cell.bits() / bits) as usize).map(|lanes| join(lanes, bits, cell)).collect();
        self.write_cells(operand, &cells);
    }

    /// Computes each lane of the destination from those of the sources, as the packing control says.
    pub(super) fn each_lane(
        &mut self,
        instruction: &Instruction,
        source: DataType,
        compute: impl Fn(&[Term<'a>]) -> Term<'a>,
    ) {
        let (destination, ty, packing) = (&instruction.operands[0], instruction.ty, instruction.packing);
        let sources: SmallVec<[Terms; 3]> =
            instruction.operands[1..].iter().map(|operand| self.read_lanes(operand, source)).collect();
        let mut lanes =
            if packing.is_scalar() { self.read_lanes(destination, ty) } else { sources[0].clone() };
        for lane in 0..if packing.is_scalar() { 1 } else { lanes.len() } {
            let pick = |(index, source): (usize, &Terms<'a>)| {
                source[if packing.is_packed(index) { lane } else { 0 }]
            };
            lanes[lane] = compute(&sources.iter().enumerate().map(pick).collect::<Terms>());
        }
        self.write_lanes(destination, ty, &lanes);
    }

    /// The instructions that only move bits between registers.
    pub(super) fn copy(&mut self, instruction: &Instruction) {
        let Instruction { ty, source, ref operands, .. } = *instruction;
        let cells = match instruction.opcode {
            Opcode::Cmov if ty.is_packed() => {
                let [conditions, yes, no] = [1, 2, 3].map(|index| self.read_lanes(&operands[index], ty));
                let pick = |lane: usize| no[lane].unless(conditions[lane].bits().differs(0), yes[lane]);
                return self.write_lanes(&operands[0], ty, &(0..yes.len()).map(pick).collect::<Terms>());
            }
            Opcode::Cmov => {
                let [yes, no] = [2, 3].map(|index| self.read_cells(&operands[index], ty)[0]);
                let common = if yes.ty().is_float() { yes.ty() } else { no.ty() };
                smallvec![no.cast(common).unless(self.read(&operands[1], DataType::B1), yes.cast(common))]
            }
            Opcode::Combine if source.bits() == 32 => self
                .read_cells(&operands[1], source)
                .chunks(2)
                .map(|pair| join(pair, 32, Type::I64))
                .collect(),
            Opcode::Expand => {
                self.read_cells(&operands[1], source).into_iter().flat_map(|cell| split(cell, ty)).collect()
            }
            Opcode::Combine => self.read_cells(&operands[1], source),
            _ => self.read_cells(&operands[1], ty),
        };
        self.write_cells(&operands[0], &cells);
    }
}
