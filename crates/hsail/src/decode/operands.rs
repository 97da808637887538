//! Reads operands, and resolves what they name.

use super::container::{Entry, Sections};
use super::{DataType, Error, VariableId};
use rustc_hash::FxHashMap;
use seaglass_ir::FunctionId;

const ADDRESS: u16 = 0x3000;
const ALIGN: u16 = 0x3001;
const CODE_LIST: u16 = 0x3002;
const CODE_REFERENCE: u16 = 0x3003;
const CONSTANT_BYTES: u16 = 0x3004;
const CONSTANT_IMAGE: u16 = 0x3006;
const CONSTANT_LIST: u16 = 0x3007;
const CONSTANT_SAMPLER: u16 = 0x3008;
const VECTOR: u16 = 0x3009;
const REGISTER: u16 = 0x300a;
const WAVESIZE: u16 = 0x300c;

/// An aggregate may hold arrays of images or samplers, and those hold no further lists.
const MOST_NESTING: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum RegisterKind {
    Control,
    Single,
    Double,
    Quad,
}

impl RegisterKind {
    /// The kind of register that holds a value of this many bits.
    pub fn holding(bits: u32) -> Self {
        match bits {
            1 => Self::Control,
            64 => Self::Double,
            128 => Self::Quad,
            _ => Self::Single,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Register {
    pub kind: RegisterKind,
    pub number: u16,
}

/// The sum of a variable's address, a register and an offset.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Address {
    pub symbol: Option<VariableId>,
    pub register: Option<Register>,
    pub offset: u64,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Operand {
    Register(Register),
    /// Little-endian bits, zero-extended.
    Constant(DataType, [u8; 16]),
    /// The number of work-items in a wavefront.
    WaveSize,
    Address(Address),
    /// Two to four registers or constants.
    Vector(Vec<Operand>),
    /// An index into the function's body.
    Label(u32),
    Function(FunctionId),
    Variable(VariableId),
    /// Labels, functions or variables.
    List(Vec<Operand>),
}

impl Operand {
    /// The members of a vector or a list, or else the operand itself.
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::Vector(elements) | Self::List(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    /// The variable that the operand is, or whose address it starts from.
    pub fn variable(&self) -> Option<VariableId> {
        match self {
            Self::Variable(variable) => Some(*variable),
            Self::Address(address) => address.symbol,
            _ => None,
        }
    }

    pub fn constant(&self) -> Option<u128> {
        match self {
            Self::Constant(_, bytes) => Some(u128::from_le_bytes(*bytes)),
            _ => None,
        }
    }
}

/// What the directive at each offset of the code section declares, and the function that may see it.
pub(super) type Symbols = FxHashMap<u32, (Operand, Option<FunctionId>)>;

/// Reads the operands of one function's instructions.
pub(super) struct Operands<'a> {
    pub sections: &'a Sections<'a>,
    pub symbols: &'a Symbols,
    pub function: FunctionId,
}

impl Operands<'_> {
    /// The operands whose list is in a field of `from`.
    pub fn list(&self, from: Entry, field: usize) -> Result<Vec<Operand>, Error> {
        let read = |offset| self.operand(self.sections.operands.entry(offset, from.place)?);
        self.sections.list(from, field)?.map(read).collect()
    }

    fn operand(&self, entry: Entry) -> Result<Operand, Error> {
        Ok(match entry.kind() {
            ADDRESS => Operand::Address(self.address(entry.with_size(20)?)?),
            CODE_REFERENCE => self.symbol(entry.with_size(8)?.u32(4), entry)?,
            CODE_LIST => {
                let offsets = self.sections.list(entry.with_size(8)?, 4)?;
                Operand::List(offsets.map(|offset| self.symbol(offset, entry)).collect::<Result<_, _>>()?)
            }
            VECTOR => {
                let read = |offset| self.value(self.sections.operands.entry(offset, entry.place)?);
                let elements: Vec<_> =
                    self.sections.list(entry.with_size(8)?, 4)?.map(read).collect::<Result<_, _>>()?;
                if !(2..=4).contains(&elements.len()) {
                    return Err(entry.error(format!("a vector cannot have {} elements", elements.len())));
                }
                Operand::Vector(elements)
            }
            _ => self.value(entry)?,
        })
    }

    fn value(&self, entry: Entry) -> Result<Operand, Error> {
        match entry.kind() {
            REGISTER => register(entry).map(Operand::Register),
            WAVESIZE => Ok(Operand::WaveSize),
            CONSTANT_BYTES => {
                let (ty, _) = DataType::read_array(entry.with_size(12)?, 4)?;
                let (bytes, mut padded) = (self.sections.data(entry, 8)?, [0; 16]);
                if bytes.len() != ty.bytes() as usize {
                    return Err(
                        entry.error(format!("a constant of type {ty} cannot have {} bytes", bytes.len()))
                    );
                }
                padded[..bytes.len()].copy_from_slice(bytes);
                Ok(Operand::Constant(ty, padded))
            }
            kind => Err(entry.error(format!("an operand of kind {kind:#x} cannot stand here"))),
        }
    }

    fn symbol(&self, offset: u32, from: Entry) -> Result<Operand, Error> {
        match self.symbols.get(&offset) {
            Some((symbol, scope)) if scope.is_none_or(|owner| owner == self.function) => {
                // A listing repeats the name at each use, so each use pays for it.
                self.sections.name(self.sections.code.entry(offset, from.place)?.with_size(8)?)?;
                Ok(symbol.clone())
            }
            Some(_) => Err(from.error(format!("the directive at {offset:#x} belongs to another function"))),
            None => Err(from.error(format!("hsa_code has no variable, label or function at {offset:#x}"))),
        }
    }

    fn address(&self, entry: Entry) -> Result<Address, Error> {
        let symbol = match entry.u32(4) {
            0 => None,
            offset => match self.symbol(offset, entry)? {
                Operand::Variable(variable) => Some(variable),
                _ => return Err(entry.error("an address must name a variable")),
            },
        };
        let register = match entry.u32(8) {
            0 => None,
            offset => Some(register(self.sections.operands.entry(offset, entry.place)?)?),
        };
        Ok(Address { symbol, register, offset: entry.u64(12) })
    }
}

fn register(entry: Entry) -> Result<Register, Error> {
    use RegisterKind::*;
    let kind = [Control, Single, Double, Quad].get(usize::from(entry.with_size(8)?.u16(4)));
    match kind {
        Some(&kind) if entry.kind() == REGISTER => Ok(Register { kind, number: entry.u16(6) }),
        _ => Err(entry.error("this is no register")),
    }
}

/// The bytes that a variable's directive initializes it with.
pub(super) fn initializer(sections: &Sections, variable: Entry) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if variable.u32(8) != 0 {
        append_constant(sections, sections.operands.entry(variable.u32(8), variable.place)?, 0, &mut bytes)?;
    }
    Ok(bytes)
}

fn append_constant(sections: &Sections, entry: Entry, depth: u32, bytes: &mut Vec<u8>) -> Result<(), Error> {
    match entry.kind() {
        CONSTANT_BYTES => bytes.extend(sections.data(entry.with_size(12)?, 8)?),
        // No instruction that could look behind these handles is translated.
        CONSTANT_IMAGE | CONSTANT_SAMPLER => bytes.extend([0; 8]),
        ALIGN => {
            let length = bytes.len().next_multiple_of(entry.with_size(8)?.alignment(4)? as usize);
            sections.spend(length - bytes.len(), entry)?;
            bytes.resize(length, 0);
        }
        CONSTANT_LIST if depth < MOST_NESTING => {
            for offset in sections.list(entry.with_size(12)?, 8)? {
                append_constant(sections, sections.operands.entry(offset, entry.place)?, depth + 1, bytes)?;
            }
        }
        kind => return Err(entry.error(format!("an operand of kind {kind:#x} cannot initialize a variable"))),
    }
    Ok(())
}
