//! Where a function keeps its registers and variables.
//!
//! A slot holds 32 or 64 bits as an SSA value. Registers are slots, and so are the elements of each small
//! private, spill or arg variable that is only ever accessed one whole element at a time, at constant
//! offsets. Other variables are in the function's frame, in the private segment.

use super::plan::{named_functions, variables};
use crate::decode::{
    DataType, Error, Function, Instruction, Module, Opcode, Operand, Place, Register, RegisterKind, Segment,
    StatementKind, Variable, VariableId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::Type;
use smallvec::SmallVec;

/// The alignment of the top of the private stack between instructions.
pub const FRAME_ALIGN: u32 = 16;
const MOST_CELLS: u64 = 16;

pub type Slot = usize;

/// Holds the private address above this function's frame and allocations.
pub const STACK_TOP: Slot = 0;

pub enum Home {
    /// One for each cell.
    Slots(SmallVec<[Slot; 4]>),
    /// At this offset in the frame.
    Frame(u64),
    /// An argument in the caller's frame, whose address is in this slot.
    Caller(Slot),
}

/// How an instruction uses a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    ReadFloat,
    Write,
}

pub struct Frame {
    /// The integer type of each slot.
    pub slot_types: Vec<Type>,
    /// A `$q` register has the next slot too.
    registers: FxHashMap<Register, Slot>,
    pub homes: FxHashMap<VariableId, Home>,
    pub bytes: u64,
    pub align: u32,
}

/// The size of the pieces in which a value is moved, none larger than a slot.
pub fn cell_bytes(ty: DataType) -> u32 {
    ty.bytes().min(8)
}

pub fn cell_type(ty: DataType) -> Type {
    match ty {
        DataType::F32 => Type::F32,
        DataType::F64 => Type::F64,
        _ if ty.bits() > 32 => Type::I64,
        _ => Type::I32,
    }
}

pub fn cell_count(variable: &Variable) -> u64 {
    variable.bytes / u64::from(cell_bytes(variable.ty))
}

/// Whether an argument's cells are passed, or else its address. Arrays of bytes tend to be structures.
pub fn is_passed_by_value(formal: &Variable) -> bool {
    (1..=MOST_CELLS).contains(&cell_count(formal)) && (formal.count.is_none() || formal.ty.bytes() >= 4)
}

/// The variable of a load or store at a constant offset, and its cells there, if it touches only whole ones.
fn accessed_cells(
    module: &Module,
    instruction: &Instruction,
) -> Option<(VariableId, std::ops::Range<usize>)> {
    let (Opcode::Ld | Opcode::St, [values, Operand::Address(address)]) =
        (instruction.opcode, &instruction.operands[..])
    else {
        return None;
    };
    let variable = module.variable(address.symbol?);
    let cell = u64::from(cell_bytes(instruction.ty));
    let end =
        address.offset.checked_add(values.elements().len() as u64 * u64::from(instruction.ty.bytes()))?;
    let is_whole = cell == cell_bytes(variable.ty).into()
        && address.offset.is_multiple_of(cell)
        && end <= variable.bytes;
    (is_whole && address.register.is_none())
        .then_some((address.symbol?, (address.offset / cell) as usize..(end / cell) as usize))
}

fn registers(operand: &Operand) -> impl Iterator<Item = Register> {
    operand.elements().iter().filter_map(|element| match element {
        Operand::Register(register) => Some(*register),
        Operand::Address(address) => address.register,
        _ => None,
    })
}

impl Frame {
    pub fn new(module: &Module, function: &Function) -> Result<Self, Error> {
        let (registers, homes) = Default::default();
        let mut frame = Self { slot_types: vec![Type::I32], registers, homes, bytes: 0, align: FRAME_ALIGN };
        let mut in_memory = FxHashSet::default();
        for (position, instruction) in function.instructions() {
            instruction.operands.iter().for_each(|operand| frame.add_registers(operand));
            for id in instruction.operands.iter().filter_map(Operand::variable) {
                if !module.variable(id).is_defined {
                    let message = format!(
                        "{} is declared, but this module does not define it",
                        module.variable(id).name
                    );
                    return Err(Place::code(position).error(message));
                }
                if accessed_cells(module, instruction).is_none() {
                    in_memory.insert(id);
                }
            }
            if let Some(callee) = named_functions(instruction).next().filter(|_| instruction.is_call()) {
                let callee = module.function(callee);
                let actuals = [0, 2].into_iter().flat_map(|list| variables(&instruction.operands[list]));
                let pairs = actuals.zip(callee.outputs.iter().chain(&callee.inputs));
                in_memory.extend(
                    pairs
                        .filter(|(_, formal)| !is_passed_by_value(module.variable(**formal)))
                        .map(|pair| pair.0),
                );
            }
        }
        frame.add_variables(module, function, &in_memory);
        Ok(frame)
    }

    fn add_slot(&mut self, bits: u32) -> Slot {
        self.slot_types.push(if bits > 32 { Type::I64 } else { Type::I32 });
        self.slot_types.len() - 1
    }

    fn add_registers(&mut self, operand: &Operand) {
        for register in registers(operand) {
            self.registers.entry(register).or_insert_with(|| {
                let first = self.slot_types.len();
                self.slot_types.extend_from_slice(match register.kind {
                    RegisterKind::Control | RegisterKind::Single => &[Type::I32],
                    RegisterKind::Double => &[Type::I64],
                    RegisterKind::Quad => &[Type::I64; 2],
                });
                first
            });
        }
    }

    fn add_variables(&mut self, module: &Module, function: &Function, in_memory: &FxHashSet<VariableId>) {
        let is_in_slots = |id| !in_memory.contains(&id) && cell_count(module.variable(id)) <= MOST_CELLS;
        let declared = |kind: &StatementKind, segments: &[Segment]| match *kind {
            StatementKind::Variable(id) if segments.contains(&module.variable(id).segment) => Some(id),
            _ => None,
        };
        let formals = function.outputs.iter().chain(&function.inputs).copied();
        let locals = function
            .body
            .iter()
            .filter_map(|statement| declared(&statement.kind, &[Segment::Private, Segment::Spill]));
        let mut end = 0;
        for id in formals.filter(|&id| module.variable(id).segment == Segment::Arg).chain(locals) {
            let variable = module.variable(id);
            let home = if variable.segment == Segment::Arg && !is_passed_by_value(variable) {
                Home::Caller(self.add_slot(32))
            } else if is_in_slots(id) {
                Home::Slots((0..cell_count(variable)).map(|_| self.add_slot(variable.ty.bits())).collect())
            } else {
                self.add_memory(variable, &mut end)
            };
            self.homes.insert(id, home);
        }

        // Argument blocks do not nest, so all of them share their memory and their slots of each width.
        let (blocks_start, mut pools, mut taken) = (end, [Vec::new(), Vec::new()], [0; 2]);
        for statement in &function.body {
            if let StatementKind::BlockStart = statement.kind {
                (end, taken) = (blocks_start, [0; 2]);
            }
            let Some(id) = declared(&statement.kind, &[Segment::Arg]) else { continue };
            let variable = module.variable(id);
            let home = if is_in_slots(id) {
                let width = usize::from(variable.ty.bits() > 32);
                let cells = taken[width]..taken[width] + cell_count(variable) as usize;
                taken[width] = cells.end;
                while pools[width].len() < cells.end {
                    pools[width].push(self.add_slot(variable.ty.bits()));
                }
                Home::Slots(pools[width][cells].into())
            } else {
                self.add_memory(variable, &mut end)
            };
            self.homes.insert(id, home);
        }
    }

    fn add_memory(&mut self, variable: &Variable, end: &mut u64) -> Home {
        let offset = end.next_multiple_of(variable.align.into());
        *end = offset + variable.bytes;
        self.bytes = self.bytes.max(end.next_multiple_of(FRAME_ALIGN.into()));
        self.align = self.align.max(variable.align);
        Home::Frame(offset)
    }

    pub fn register(&self, register: Register) -> std::ops::Range<Slot> {
        let first = self.registers[&register];
        first..first + 1 + usize::from(register.kind == RegisterKind::Quad)
    }

    /// The slots that a load or store touches in place of memory.
    pub fn accessed_slots(&self, module: &Module, instruction: &Instruction) -> Option<&[Slot]> {
        let (variable, cells) = accessed_cells(module, instruction)?;
        match self.homes.get(&variable)? {
            Home::Slots(slots) => Some(&slots[cells]),
            _ => None,
        }
    }

    /// Visits the slots that an instruction reads, and then those that it writes.
    pub fn uses(
        &self,
        module: &Module,
        function: &Function,
        instruction: &Instruction,
        mut visit: impl FnMut(Slot, Use),
    ) {
        let read_as = |ty| if cell_type(ty).is_float() { Use::ReadFloat } else { Use::Read };
        let source = if instruction.source == DataType::NONE { instruction.ty } else { instruction.source };
        let (destination, sources) =
            instruction.operands.split_at(instruction.opcode.has_destination().into());
        let slots = |operand| registers(operand).flat_map(|register| self.register(register));
        for operand in sources {
            let how = if matches!(operand, Operand::Address(_)) { Use::Read } else { read_as(source) };
            slots(operand).for_each(|slot| visit(slot, how));
            if let Some(Home::Caller(slot)) = operand.variable().and_then(|id| self.homes.get(&id)) {
                visit(*slot, Use::Read);
            }
        }
        let mut arguments = |ids: &[VariableId], is_written: bool| {
            for id in ids {
                let how = if is_written { Use::Write } else { read_as(module.variable(*id).ty) };
                match self.homes.get(id) {
                    Some(Home::Slots(slots)) => slots.iter().for_each(|&slot| visit(slot, how)),
                    Some(Home::Caller(slot)) => visit(*slot, Use::Read),
                    _ => {}
                }
            }
        };
        if instruction.opcode == Opcode::Ret {
            arguments(&function.outputs, false);
        } else if instruction.is_call() {
            arguments(&variables(&instruction.operands[2]), false);
            arguments(&variables(&instruction.operands[0]), true);
            visit(STACK_TOP, Use::Read);
        } else if instruction.opcode == Opcode::Alloca {
            visit(STACK_TOP, Use::Read);
            visit(STACK_TOP, Use::Write);
        }
        let how = if instruction.opcode == Opcode::Ld { read_as(source) } else { Use::Write };
        self.accessed_slots(module, instruction).into_iter().flatten().for_each(|&slot| visit(slot, how));
        for slot in destination.iter().flat_map(slots) {
            if instruction.packing.is_scalar() {
                visit(slot, Use::Read);
            }
            visit(slot, Use::Write);
        }
    }
}
