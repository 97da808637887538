//! Reads BRIG 1.0, the binary form of HSAIL, into a [`Module`].
//!
//! Every offset, operand and type is checked here, so what reads a module may index it freely.

mod codes;
mod container;
mod directives;
mod error;
mod instruction;
mod layout;
mod listing;
mod opcode;
mod operands;
mod types;

pub use codes::{Atomic, Comparison, Control, Order, Packing, Scope, Segment};
pub use container::{is_brig, is_text};
pub use error::{Error, Place};
pub use instruction::{Instruction, Round};
pub use opcode::Opcode;
pub use operands::{Address, Operand, Register, RegisterKind};
pub use types::{Class, DataType};

use seaglass_ir::{FunctionId, Rounding};

/// Reads a BRIG module, or the one inside an ELF file.
pub fn decode(bytes: &[u8]) -> Result<Module, Error> {
    let sections = container::open(bytes)?;
    let mut module = directives::read(&sections)?;
    layout::place_variables(&mut module)?;
    Ok(module)
}

#[derive(Debug)]
pub struct Module {
    pub name: String,
    pub is_full_profile: bool,
    /// Whether global and flat addresses have 64 bits, or else 32.
    pub is_large: bool,
    /// How floats are rounded where an instruction does not say.
    pub rounding: Rounding,
    /// The variables and fine-grained barriers of every scope.
    pub variables: Vec<Variable>,
    /// Kernels, functions and signatures, by [`FunctionId`].
    pub functions: Vec<Function>,
    /// The size of the one image that holds the global and the readonly variables.
    pub global_bytes: u64,
    /// The size of the module's own private variables, which lie below the first frame.
    pub private_bytes: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct VariableId(pub u32);

#[derive(Debug)]
pub struct Variable {
    /// With its `%` or `&`. The arguments of a signature may have no name.
    pub name: String,
    /// The type of one element. A fine-grained barrier has none.
    pub ty: DataType,
    /// The length of an array. It is zero for a last argument whose length the caller chooses.
    pub count: Option<u64>,
    pub segment: Segment,
    pub bytes: u64,
    pub align: u32,
    /// Where it lies in its segment. A function's private, spill and arg variables have no fixed place.
    pub offset: u64,
    /// Its first bytes. The others are zero.
    pub initializer: Vec<u8>,
    pub is_defined: bool,
    /// The function that declares it, unless the module does.
    pub owner: Option<FunctionId>,
    /// The offset of its directive in the code section.
    pub position: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FunctionKind {
    Kernel,
    Function,
    /// A function that `icall` may reach.
    Indirect,
    Signature,
}

#[derive(Debug)]
pub struct Function {
    /// With its `&`.
    pub name: String,
    pub kind: FunctionKind,
    pub outputs: Vec<VariableId>,
    pub inputs: Vec<VariableId>,
    pub is_defined: bool,
    pub body: Vec<Statement>,
    /// What the function requires of a dispatch, or promises, with the directive's numbers. Those that
    /// depend on the size of a wavefront are left out.
    pub controls: Vec<(Control, Vec<u64>)>,
    /// For a kernel: the size of its arguments, a multiple of 16.
    pub kernarg_bytes: u32,
    /// For a kernel: the size of the group variables that it and the module's functions declare.
    pub group_bytes: u32,
    /// The offset of its directive in the code section.
    pub position: u32,
}

#[derive(Debug)]
pub struct Statement {
    /// The offset in the code section.
    pub position: u32,
    pub kind: StatementKind,
}

#[derive(Debug)]
pub enum StatementKind {
    Instruction(Instruction),
    Label(String),
    Variable(VariableId),
    /// The braces around a call and its arguments.
    BlockStart,
    BlockEnd,
}

impl Module {
    /// The kernels that the module defines.
    pub fn kernels(&self) -> impl Iterator<Item = (FunctionId, &Function)> {
        let functions = (0..).map(FunctionId).zip(&self.functions);
        functions.filter(|(_, function)| function.kind == FunctionKind::Kernel && function.is_defined)
    }

    /// The indirect functions that the module defines. Their handles for `icall` count from 1 in this order.
    pub fn indirect_functions(&self) -> impl Iterator<Item = FunctionId> {
        let is_indirect =
            |function: &Function| function.kind == FunctionKind::Indirect && function.is_defined;
        (0..self.functions.len() as u32).map(FunctionId).filter(move |&id| is_indirect(self.function(id)))
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }

    /// How many bits an address in a segment has.
    pub fn address_bits(&self, segment: Segment) -> u32 {
        let is_wide =
            matches!(segment, Segment::Flat | Segment::Global | Segment::Readonly | Segment::Kernarg);
        if is_wide && self.is_large { 64 } else { 32 }
    }

    /// Initializes the global and readonly variables in `image`, which has [`Self::global_bytes`] zeros.
    pub fn write_globals(&self, image: &mut [u8]) {
        for variable in &self.variables {
            if !variable.initializer.is_empty() {
                let bytes = &variable.initializer;
                image[variable.offset as usize..][..bytes.len()].copy_from_slice(bytes);
            }
        }
    }
}

impl Function {
    /// Each instruction, with its offset in the code section.
    pub fn instructions(&self) -> impl Iterator<Item = (u32, &Instruction)> {
        self.body.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Instruction(instruction) => Some((statement.position, instruction)),
            _ => None,
        })
    }
}

impl Variable {
    /// The room that a fine-grained barrier takes in the group segment.
    pub const BARRIER_BYTES: u64 = 8;

    pub fn is_barrier(&self) -> bool {
        self.ty == DataType::NONE
    }
}
