//! Addresses, loads and stores.

use super::Translator;
use super::frame::{Home, cell_bytes, cell_type};
use super::registers::{Terms, normalize};
use super::term::Term;
use crate::decode::{self, DataType, Instruction, Opcode, Operand, VariableId};
use seaglass_ir::{Format, Op, Segment, Type};

/// The null address of the segments in which zero is a variable's address.
const SEGMENT_NULL: u64 = u64::MAX;

/// The start of some cells in memory.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub segment: Segment,
    pub address: Term<'a>,
    pub align: u32,
}

impl<'a> Location<'a> {
    /// A cell's address and format, and the logarithm of its alignment.
    fn cell(self, ty: DataType, index: usize) -> (Term<'a>, Format, u8) {
        let offset = index as u32 * cell_bytes(ty);
        let format = match (ty.bits(), ty.is_signed()) {
            (8, true) => Format::S8,
            (8, false) => Format::U8,
            (16, true) => Format::S16,
            (16, false) => Format::U16,
            _ => Format::Whole,
        };
        (self.address + offset, format, (self.align | offset).trailing_zeros() as u8)
    }

    pub fn load(self, ty: DataType, index: usize) -> Term<'a> {
        let (address, format, alignment) = self.cell(ty, index);
        address.convert(Op::SegmentLoad(self.segment, format, alignment), cell_type(ty))
    }

    pub fn store(self, ty: DataType, index: usize, value: Term<'a>) {
        let (address, format, alignment) = self.cell(ty, index);
        let value = if format == Format::Whole { value } else { value.bits() };
        address.emitter.emit(
            Op::SegmentStore(self.segment, format, alignment),
            Type::Void,
            &[address, value],
        );
    }
}

fn segment(segment: decode::Segment) -> Segment {
    match segment {
        decode::Segment::None | decode::Segment::Flat => Segment::Flat,
        decode::Segment::Global => Segment::Global,
        decode::Segment::Readonly => Segment::ReadOnly,
        decode::Segment::Kernarg => Segment::Argument,
        decode::Segment::Group => Segment::Group,
        decode::Segment::Private | decode::Segment::Spill | decode::Segment::Arg => Segment::Private,
    }
}

impl<'a> Translator<'a> {
    fn segment_base(&self, segment: Segment, ty: Type) -> Term<'a> {
        self.emitter.emit(Op::SegmentBase(segment), Type::I64, &[]).resize(ty)
    }

    /// The address of a variable that is in memory, in its own segment.
    pub(super) fn variable_address(&self, id: VariableId, ty: Type) -> Term<'a> {
        let variable = self.module.variable(id);
        match (self.frame.homes.get(&id), segment(variable.segment)) {
            // A frame with only empty variables is not made.
            (Some(&Home::Frame(offset)), _) => {
                self.frame_address.unwrap_or_else(|| self.emitter.i32(0)) + offset
            }
            (Some(&Home::Caller(slot)), _) => self.slots[slot],
            (_, Segment::Global | Segment::ReadOnly) => {
                self.segment_base(Segment::Global, ty) + variable.offset
            }
            _ => self.emitter.constant(ty, variable.offset),
        }
    }

    /// Where an instruction's address operand points.
    pub(super) fn location(&self, instruction: &Instruction) -> Location<'a> {
        let address = instruction.operands.iter().find_map(|operand| match operand {
            Operand::Address(address) => Some(address),
            _ => None,
        });
        let address = address.expect("this instruction has an address");
        let ty = if self.module.address_bits(instruction.segment) == 64 { Type::I64 } else { Type::I32 };
        let symbol = address.symbol.map(|id| self.variable_address(id, ty));
        let register =
            address.register.map(|register| self.slots[self.frame.register(register).start].bits());
        let start = symbol.into_iter().chain(register).reduce(|symbol, register| register + symbol);
        let known_align = match (address.symbol, address.register) {
            (Some(id), None) => {
                1 << (self.module.variable(id).align | 16 | address.offset as u32).trailing_zeros()
            }
            _ => 1,
        };
        Location {
            segment: match segment(instruction.segment) {
                Segment::Global if instruction.is_const => Segment::ReadOnly,
                segment => segment,
            },
            address: start.unwrap_or_else(|| self.emitter.constant(ty, 0)) + address.offset,
            align: instruction.align.max(known_align),
        }
    }

    pub(super) fn load(&mut self, instruction: &Instruction) {
        let (destination, ty) = (&instruction.operands[0], instruction.ty);
        let cells: Terms = match self.frame.accessed_slots(self.module, instruction) {
            Some(slots) => slots.iter().map(|&slot| normalize(self.slots[slot], ty)).collect(),
            None => {
                let count = destination.elements().len() * (ty.bytes() / cell_bytes(ty)) as usize;
                let location = self.location(instruction);
                (0..count).map(|index| location.load(ty, index)).collect()
            }
        };
        self.write_cells(destination, &cells);
    }

    pub(super) fn store(&mut self, instruction: &Instruction) {
        let cells = self.read_cells(&instruction.operands[0], instruction.ty);
        match self.frame.accessed_slots(self.module, instruction) {
            Some(slots) => slots.iter().zip(cells).for_each(|(&slot, cell)| self.slots[slot] = cell),
            None => {
                let location = self.location(instruction);
                cells
                    .into_iter()
                    .enumerate()
                    .for_each(|(index, cell)| location.store(instruction.ty, index, cell));
            }
        }
    }

    /// The instructions that make or test an address.
    pub(super) fn pointer(&mut self, instruction: &Instruction) {
        let (ty, segment) = (cell_type(instruction.ty), segment(instruction.segment));
        let source = || self.read(&instruction.operands[1], instruction.source);
        let is_in = |segment| source().resize(Type::I64).convert(Op::InSegment(segment), Type::I32);
        let or_null = |address: Term<'a>, from: u64, to: u64| match instruction.no_null {
            true => address,
            false => address.unless(source().equals(from), to),
        };
        let result = match instruction.opcode {
            Opcode::Lda => self.location(instruction).address,
            Opcode::SegmentP if segment == Segment::Global => {
                (is_in(Segment::Group) | is_in(Segment::Private)).equals(0)
            }
            Opcode::SegmentP => or_null(is_in(segment), 0, 1),
            Opcode::FlatToSegment => {
                or_null(source().resize(ty) - self.segment_base(segment, ty), 0, SEGMENT_NULL)
            }
            Opcode::SegmentToFlat => {
                or_null(self.segment_base(segment, ty) + source().resize(ty), SEGMENT_NULL, 0)
            }
            Opcode::NullPtr if matches!(segment, Segment::Group | Segment::Private | Segment::Argument) => {
                self.emitter.constant(ty, SEGMENT_NULL)
            }
            // The flat null, and the start of the group and the kernarg segment.
            _ => self.emitter.constant(ty, 0),
        };
        self.write(&instruction.operands[0], result);
    }
}
