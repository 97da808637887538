//! Words for what a call has failed to call, from the instructions that loaded it.

use crate::decode::instruction::Accumulator;
use crate::decode::{Instruction, MethodId, Opcode};
use crate::prelude::*;

/// The most names of a path such as `a.b.c`.
const MAX_NAMES: usize = 4;

impl Machine {
    /// The error for a call, or a construction, of what cannot be called so.
    #[cold]
    pub(crate) fn refuse_callee(&self, method: MethodId, call: &Instruction, callee: Value) -> Thrown {
        let (what, register) = match call.opcode {
            Opcode::New => ("constructor", Some(call.registers[0].into())),
            _ => ("function", None),
        };
        match self.path_to(method, call.offset, register) {
            Some(path) => self.type_error(format_args!("{path} is not a {what}")),
            None => self.not_a(callee, what),
        }
    }

    /// The variable and the properties that a register, or else the accumulator, has come from at `offset`.
    fn path_to(&self, method: MethodId, offset: u32, mut register: Option<u32>) -> Option<String> {
        let code = self.file.code(method).ok()?;
        let instructions = self.file.instructions(&code).ok()?;
        // Before a label, it may have come from elsewhere.
        let handlers = code.tries.iter().map(|block| block.handler);
        let labels = instructions.iter().filter_map(Instruction::target).chain(handlers);
        let straight = labels.filter(|&label| label <= offset).max().unwrap_or(0)..offset;
        let mut names = Vec::new();
        for instruction in instructions.iter().rev().filter(|it| straight.contains(&it.offset)) {
            let writes =
                matches!(instruction.opcode.accumulator(), Accumulator::Writes | Accumulator::Updates);
            if register.map_or(!writes, |_| instruction.written() != register) {
                continue;
            }
            match instruction.opcode {
                Opcode::Store => register = None,
                Opcode::Load | Opcode::Move => register = instruction.read_registers().next(),
                Opcode::GetByName | Opcode::GetGlobal | Opcode::TryGetGlobal if names.len() < MAX_NAMES => {
                    let name = self.file.string(self.file.resolve(method, instruction.ids[0]).ok()?).ok()?;
                    names.insert(0, name.to_string());
                    if instruction.opcode != Opcode::GetByName {
                        break;
                    }
                }
                _ => break,
            }
        }
        (!names.is_empty()).then(|| names.join("."))
    }
}
