//! A method's code: its frame, its instructions and its try blocks.

use super::instruction::decode_checked;
use super::{File, IdKind, Instruction, MethodId, Result};

/// The function, `new.target` and `this`.
const HIDDEN_ARGUMENTS: u32 = 3;
/// An operand has 16 bits.
const MAXIMUM_REGISTERS: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub struct Code<'a> {
    pub method: MethodId,
    /// How many registers precede the arguments.
    pub locals: u32,
    /// At least three, as it counts the function, `new.target` and `this`.
    pub arguments: u32,
    pub bytes: &'a [u8],
    /// The first that covers an instruction handles its exceptions.
    pub tries: Vec<Try>,
    /// Where the bytes are in the file.
    pub offset: u32,
}

/// The bytes `start..end` of the code, and where their exceptions go. All of these lie within the code.
#[derive(Clone, Copy, Debug)]
pub struct Try {
    pub start: u32,
    pub end: u32,
    pub handler: u32,
}

impl File {
    /// How many bytes of instructions a method has, or zero if they lie outside the file.
    pub fn code_length(&self, method: MethodId) -> u32 {
        let mut reader = self.reader(self.method(method).code);
        let length = reader.unsigned().and(reader.unsigned()).and(reader.unsigned());
        length.ok().filter(|&length| length as usize <= reader.rest().len()).unwrap_or(0)
    }

    pub fn code(&self, method: MethodId) -> Result<Code<'_>> {
        let start = self.method(method).code;
        let error = |offset, cause| self.error(offset, format_args!("{} {cause}", self.mangled_name(method)));
        if start == 0 {
            return Err(error(self.method(method).offset, "has no code"));
        }
        let mut reader = self.reader(start);
        let (locals, arguments) = (reader.unsigned()?, reader.unsigned()?);
        let (length, try_count) = (reader.unsigned()?, reader.unsigned()?);
        if arguments < HIDDEN_ARGUMENTS {
            return Err(error(start, "lacks the three hidden arguments"));
        } else if u64::from(locals) + u64::from(arguments) > MAXIMUM_REGISTERS {
            return Err(error(start, "has more than 65536 registers"));
        }
        let offset = reader.offset() as u32;
        let bytes = reader.bytes(length as usize)?;
        let mut tries = Vec::new();
        for _ in 0..try_count {
            let start = reader.unsigned()?;
            let end = start.saturating_add(reader.unsigned()?);
            // JavaScript's handlers catch everything, so only the first can be reached.
            for index in 0..reader.unsigned()? {
                let (_type, handler, _size) = (reader.unsigned()?, reader.unsigned()?, reader.unsigned()?);
                if end > length || handler >= length {
                    return Err(error(reader.offset() as u32, "has a try block outside its code"));
                } else if index == 0 {
                    tries.push(Try { start, end, handler });
                }
            }
        }
        Ok(Code { method, locals, arguments, bytes, tries, offset })
    }

    /// The instructions, once their registers, jumps and handlers are checked, and that each id of a string or
    /// a method names one.
    pub fn instructions(&self, code: &Code<'_>) -> Result<Vec<Instruction>> {
        let ids = self.id_count(self.method(code.method).region);
        let handlers = code.tries.iter().map(|block| block.handler);
        let instructions =
            decode_checked(code.bytes, code.locals + code.arguments, ids, handlers).map_err(|error| {
                let name = self.mangled_name(code.method);
                self.error(code.offset + error.offset, format_args!("in {name}, {}", error.fault))
            })?;
        for (kind, id) in instructions.iter().flat_map(Instruction::named) {
            let offset = self.resolve(code.method, id)?;
            match kind {
                IdKind::Method => _ = self.method_at(offset)?,
                IdKind::String => _ = self.string(offset)?,
                _ => {}
            }
        }
        Ok(instructions)
    }
}
