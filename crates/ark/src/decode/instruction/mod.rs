//! Instructions: decoding them, checking a method's code, and listing it.

mod table;
#[cfg(test)]
mod tests;

pub use table::{Accumulator, Opcode};

use std::fmt::{self, Write};
use std::ops::Range;
use table::{DEPRECATED, ENCODINGS, Encoding, Operand};

const FIRST_PREFIX: u8 = 0xfb;
/// The most codes that follow one prefix.
const PREFIXED: usize = 64;

/// For each code, one more than the index of its encoding.
const INDEX: [u16; 256 + 5 * PREFIXED] = {
    let (mut index, mut number) = ([0; 256 + 5 * PREFIXED], 0);
    while number < ENCODINGS.len() {
        index[place(ENCODINGS[number].code)] = number as u16 + 1;
        number += 1;
    }
    index
};

const fn place(code: u16) -> usize {
    match code.to_be_bytes() {
        [0, code] => code as usize,
        [prefix, code] => 256 + (prefix - FIRST_PREFIX) as usize * PREFIXED + code as usize,
    }
}

/// What an id in an instruction names.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum IdKind {
    String,
    Method,
    Literals,
}

/// A decoded instruction. Operands of each sort are in the order of the encoding; unused ones are zero.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub offset: u32,
    pub registers: [u16; 4],
    /// Without the number of the inline cache. A jump has its target, and a double its low and high half.
    pub immediates: [u32; 2],
    /// Indices into the table of the method's region.
    pub ids: [u16; 2],
    register_count: u8,
    length: u8,
    encoding: u16,
}

/// A fault in a method's code.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("at offset {offset:#x}: {fault}")]
pub struct CodeError {
    pub offset: u32,
    pub fault: Fault,
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Fault {
    #[error("the code ends within an instruction")]
    Truncated,
    #[error("unknown opcode {0:#x}")]
    Unknown(u16),
    #[error("the instruction `deprecated.{0}` is not supported; compile the source again with a current SDK")]
    Deprecated(&'static str),
    #[error("the instruction `{0}` is for hot patches, which are not supported")]
    HotPatch(&'static str),
    #[error("register {0} does not exist")]
    BadRegister(u32),
    #[error("id {0} is outside the region's table")]
    BadId(u16),
    #[error("control goes to {0:#x}, which is not the start of an instruction")]
    BadTarget(u32),
    #[error("`newobjrange` has no constructor")]
    NoConstructor,
    #[error("control runs past the end of the code")]
    PastEnd,
}

impl Instruction {
    /// An instruction that is in no file, names no id, and counts as one byte.
    pub(crate) fn new(opcode: Opcode, offset: u32, named: &[u16], immediate: u32) -> Self {
        let encoding =
            ENCODINGS.iter().position(|it| it.opcode == opcode).expect("it is in the table") as u16;
        let registers = std::array::from_fn(|place| named.get(place).copied().unwrap_or(0));
        let (immediates, register_count) = ([immediate, 0], named.len() as u8);
        Self { opcode, offset, registers, immediates, ids: [0; 2], register_count, length: 1, encoding }
    }

    /// Decodes the instruction that starts at `offset`.
    pub fn decode(code: &[u8], offset: u32) -> Result<Self, CodeError> {
        Self::read(code.get(offset as usize..).unwrap_or_default(), offset)
            .map_err(|fault| CodeError { offset, fault })
    }

    fn read(bytes: &[u8], offset: u32) -> Result<Self, Fault> {
        let (code, mut rest) = match *bytes {
            [prefix @ FIRST_PREFIX..=u8::MAX, code, ref rest @ ..] => {
                (u16::from_be_bytes([prefix, code]), rest)
            }
            [code @ ..FIRST_PREFIX, ref rest @ ..] => (code.into(), rest),
            _ => return Err(Fault::Truncated),
        };
        let is_in_table = code < 256 || usize::from(code & 0xff) < PREFIXED;
        let encoding = is_in_table.then(|| INDEX[place(code)].checked_sub(1)).flatten();
        let encoding = encoding.ok_or_else(|| refusal(code))?;
        let Encoding { opcode, operands, .. } = ENCODINGS[usize::from(encoding)];

        let (mut registers, mut immediates, mut ids) = ([0; 4], [0; 2], [0; 2]);
        let (mut register_count, mut immediate_count, mut id_count) = (0, 0, 0);
        for &operand in operands {
            let (field, after) = rest.split_at_checked(operand.bytes()).ok_or(Fault::Truncated)?;
            let bits = field.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            rest = after;
            match operand {
                Operand::V4x2 => {
                    (registers, register_count) = ([bits as u16 & 15, bits as u16 >> 4, 0, 0], 2)
                }
                Operand::V8 | Operand::V16 => {
                    registers[register_count] = bits as u16;
                    register_count += 1;
                }
                Operand::I4x2 => immediates = [bits as u32 & 15, bits as u32 >> 4],
                Operand::I64 => immediates = [bits as u32, (bits >> 32) as u32],
                Operand::I8 | Operand::I16 | Operand::I32 => {
                    immediates[immediate_count] = bits as u32;
                    immediate_count += 1;
                }
                Operand::Jump8 => immediates[0] = offset.wrapping_add_signed((bits as i8).into()),
                Operand::Jump16 => immediates[0] = offset.wrapping_add_signed((bits as i16).into()),
                Operand::Jump32 => immediates[0] = offset.wrapping_add(bits as u32),
                Operand::Text | Operand::Method | Operand::Literals => {
                    ids[id_count] = bits as u16;
                    id_count += 1;
                }
                Operand::Cache8 | Operand::Cache16 => {}
            }
        }
        let (register_count, length) = (register_count as u8, (bytes.len() - rest.len()) as u8);
        Ok(Self { opcode, offset, registers, immediates, ids, register_count, length, encoding })
    }

    fn encoding(&self) -> &'static Encoding {
        &ENCODINGS[usize::from(self.encoding)]
    }

    pub fn mnemonic(&self) -> &'static str {
        self.encoding().mnemonic
    }

    /// The offset of the next instruction.
    pub fn end(&self) -> u32 {
        self.offset + u32::from(self.length)
    }

    /// Where it may jump to.
    pub fn target(&self) -> Option<u32> {
        (Opcode::Jump as u8..=Opcode::JumpIfNotStrictEqual as u8)
            .contains(&(self.opcode as u8))
            .then_some(self.immediates[0])
    }

    /// Whether the next instruction may follow it at once.
    pub fn goes_on(&self) -> bool {
        use Opcode::*;
        !matches!(
            self.opcode,
            Jump | Return
                | ReturnUndefined
                | Throw
                | ThrowNotExists
                | ThrowNotCoercible
                | ThrowDeleteSuper
                | ThrowConstantAssignment
        )
    }

    /// The register that it writes.
    pub fn written(&self) -> Option<u32> {
        matches!(self.opcode, Opcode::Move | Opcode::Store).then_some(self.registers[0].into())
    }

    /// The registers that it reads, in order, with every member of a range.
    pub fn read_registers(&self) -> impl Iterator<Item = u32> + use<> {
        use Opcode::*;
        let (count, named) = (self.immediates[0], usize::from(self.register_count));
        let from = |place: usize, count: u32| -> (Range<usize>, Range<u32>) {
            let first = u32::from(self.registers[place]);
            (0..place, first..first + count)
        };
        let (places, range) = match self.opcode {
            Move | Store => (1..named, 0..0),
            CallRange | New | SuperCall | SuperCallInArrow => from(0, count),
            CallThisRange => from(0, count + 1),
            CreateObjectWithExcludedKeys => from(1, count + 1),
            _ => (0..named, 0..0),
        };
        let registers = self.registers;
        places.map(move |place| registers[place].into()).chain(range)
    }

    /// Its ids, with what they name.
    pub fn named(&self) -> impl Iterator<Item = (IdKind, u16)> + use<> {
        self.encoding().operands.iter().filter_map(|operand| operand.id_kind()).zip(self.ids)
    }

    /// The constant of a `LoadDouble`.
    pub fn double(&self) -> f64 {
        f64::from_bits(u64::from(self.immediates[1]) << 32 | u64::from(self.immediates[0]))
    }

    /// The instruction as a listing shows it. Registers from `locals` on are arguments, and `name` words an id.
    pub fn text(&self, locals: u32, name: &dyn Fn(IdKind, u16) -> String) -> String {
        let mut text = String::from(self.mnemonic());
        let mut separator = " ";
        let mut put = |operand: fmt::Arguments| {
            let _ = write!(text, "{}{operand}", std::mem::replace(&mut separator, ", "));
        };
        let (mut registers, mut immediates) = (self.registers.into_iter(), self.immediates.into_iter());
        let mut named = self.named();
        for &operand in self.encoding().operands {
            let count = if matches!(operand, Operand::V4x2 | Operand::I4x2) { 2 } else { 1 };
            match operand {
                Operand::V4x2 | Operand::V8 | Operand::V16 => {
                    for register in registers.by_ref().take(count).map(u32::from) {
                        match register.checked_sub(locals) {
                            Some(argument) => put(format_args!("a{argument}")),
                            None => put(format_args!("v{register}")),
                        }
                    }
                }
                Operand::I4x2 | Operand::I8 | Operand::I16 | Operand::I32 => {
                    immediates.by_ref().take(count).for_each(|value| put(format_args!("{}", value as i32)));
                }
                Operand::I64 => put(format_args!("{:?}", self.double())),
                Operand::Jump8 | Operand::Jump16 | Operand::Jump32 => {
                    put(format_args!("{:#x}", self.immediates[0]));
                }
                Operand::Text | Operand::Method | Operand::Literals => {
                    named.by_ref().take(1).for_each(|(kind, id)| put(format_args!("{}", name(kind, id))));
                }
                Operand::Cache8 | Operand::Cache16 => {}
            }
        }
        text
    }
}

impl Operand {
    fn bytes(self) -> usize {
        match self {
            Self::V4x2 | Self::V8 | Self::I4x2 | Self::I8 | Self::Cache8 | Self::Jump8 => 1,
            Self::V16
            | Self::I16
            | Self::Cache16
            | Self::Jump16
            | Self::Text
            | Self::Method
            | Self::Literals => 2,
            Self::I32 | Self::Jump32 => 4,
            Self::I64 => 8,
        }
    }

    fn id_kind(self) -> Option<IdKind> {
        match self {
            Self::Text => Some(IdKind::String),
            Self::Method => Some(IdKind::Method),
            Self::Literals => Some(IdKind::Literals),
            _ => None,
        }
    }
}

/// Why a code has no encoding.
fn refusal(code: u16) -> Fault {
    match code.to_be_bytes() {
        [0xfc, number] => {
            DEPRECATED.split(' ').nth(number.into()).map_or(Fault::Unknown(code), Fault::Deprecated)
        }
        [0xfd, 0x12] => Fault::HotPatch("wide.ldpatchvar"),
        [0xfd, 0x13] => Fault::HotPatch("wide.stpatchvar"),
        _ => Fault::Unknown(code),
    }
}

/// The instructions of `code`, up to and including the first that cannot be decoded.
pub fn instructions(code: &[u8]) -> impl Iterator<Item = Result<Instruction, CodeError>> {
    let at = |offset: u32| ((offset as usize) < code.len()).then(|| Instruction::decode(code, offset));
    std::iter::successors(at(0), move |previous| at(previous.as_ref().ok()?.end()))
}

/// Decodes a method that has this many registers, arguments included, in a region with this many ids.
/// Whatever its instructions name exists, and every jump and handler leads to the start of one.
pub fn decode_checked(
    code: &[u8],
    registers: u32,
    ids: u32,
    handlers: impl IntoIterator<Item = u32>,
) -> Result<Vec<Instruction>, CodeError> {
    let mut list = Vec::with_capacity(code.len() / 2);
    for instruction in instructions(code) {
        let instruction = instruction?;
        let bad_register =
            instruction.read_registers().chain(instruction.written()).find(|&register| register >= registers);
        let bad_id = instruction.named().map(|(_, id)| id).find(|&id| u32::from(id) >= ids);
        let is_bare = instruction.opcode == Opcode::New && instruction.immediates[0] == 0;
        let fault = bad_register.map(Fault::BadRegister).or(bad_id.map(Fault::BadId));
        if let Some(fault) = fault.or(is_bare.then_some(Fault::NoConstructor)) {
            return Err(CodeError { offset: instruction.offset, fault });
        }
        list.push(instruction);
    }
    if list.last().is_none_or(Instruction::goes_on) {
        return Err(CodeError { offset: list.last().map_or(0, |last| last.offset), fault: Fault::PastEnd });
    }
    let jumps = list.iter().filter_map(|instruction| Some((instruction.offset, instruction.target()?)));
    let mut is_start = vec![false; code.len()];
    list.iter().for_each(|instruction| is_start[instruction.offset as usize] = true);
    for (offset, target) in jumps.chain(handlers.into_iter().map(|handler| (handler, handler))) {
        if is_start.get(target as usize) != Some(&true) {
            return Err(CodeError { offset, fault: Fault::BadTarget(target) });
        }
    }
    Ok(list)
}
