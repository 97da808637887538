//! Shows functions as HSAIL text. Hints that change no result, such as `width` and `equiv`, are left out,
//! and so are most modifiers of the instructions on images, signals and queues.

use super::{
    Address, Class, DataType, Function, FunctionKind, Instruction, Module, Opcode, Operand, Register, Round,
    StatementKind, Variable, VariableId,
};
use seaglass_ir::{FunctionId, Rounding};
use std::fmt;

fn separated(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl Module {
    /// A heading such as `kernel &scale(kernarg_f32 %factor, kernarg_u64 %data)`.
    pub fn signature(&self, id: FunctionId) -> String {
        let function = self.function(id);
        let list = |ids: &[VariableId]| separated(ids.iter().map(|&id| self.variable(id).to_string()));
        let (name, inputs) = (&function.name, list(&function.inputs));
        let kind = match function.kind {
            FunctionKind::Kernel => return format!("kernel {name}({inputs})"),
            FunctionKind::Function => "function",
            FunctionKind::Indirect => "indirect function",
            FunctionKind::Signature => "signature",
        };
        format!("{kind} {name}({})({inputs})", list(&function.outputs))
    }

    /// The lines of a function's body, each with its offset in the code section. Labels are not indented.
    pub fn listing(&self, id: FunctionId) -> Vec<(u32, String)> {
        let function = self.function(id);
        let mut indent = "    ";
        let mut line = |kind: &StatementKind| match kind {
            StatementKind::Label(name) => format!("{name}:"),
            StatementKind::Variable(id) => format!("{indent}{};", self.variable(*id)),
            StatementKind::Instruction(instruction) => {
                format!("{indent}{};", self.instruction_text(function, instruction).trim_end())
            }
            StatementKind::BlockStart => format!("{}{{", std::mem::replace(&mut indent, "        ")),
            StatementKind::BlockEnd => {
                indent = "    ";
                format!("{indent}}}")
            }
        };
        function.body.iter().map(|statement| (statement.position, line(&statement.kind))).collect()
    }

    fn instruction_text(&self, function: &Function, instruction: &Instruction) -> String {
        let text = |operand| self.operand_text(function, instruction, operand);
        let operands: Vec<String> = instruction.operands.iter().map(text).collect();
        let operands = match (instruction.opcode, &operands[..]) {
            (Opcode::Sbr, [index, labels]) => format!("{index} [{labels}]"),
            (Opcode::Call, [outputs, callee, inputs]) => format!("{callee}({outputs})({inputs})"),
            (Opcode::SCall, [outputs, index, inputs, callees]) => {
                format!("{index}({outputs})({inputs}) [{callees}]")
            }
            (Opcode::ICall, [outputs, callee, inputs, signature]) => {
                format!("{callee}({outputs})({inputs}) {signature}")
            }
            _ => operands.join(", "),
        };
        format!("{} {operands}", instruction.mnemonic())
    }

    fn operand_text(&self, function: &Function, instruction: &Instruction, operand: &Operand) -> String {
        let list = || {
            separated(operand.elements().iter().map(|each| self.operand_text(function, instruction, each)))
        };
        match operand {
            Operand::Register(register) => register.to_string(),
            Operand::Constant(ty, bytes) => constant_text(*ty, u128::from_le_bytes(*bytes)),
            Operand::WaveSize => "WAVESIZE".into(),
            Operand::Address(address) => self.address_text(address, self.address_bits(instruction.segment)),
            Operand::Vector(_) => format!("({})", list()),
            Operand::List(_) => list(),
            Operand::Label(index) => match &function.body[*index as usize].kind {
                StatementKind::Label(name) => name.clone(),
                _ => unreachable!("a label operand is the index of a label"),
            },
            Operand::Function(id) => self.function(*id).name.clone(),
            Operand::Variable(id) => self.variable(*id).name.clone(),
        }
    }

    fn address_text(&self, address: &Address, bits: u32) -> String {
        let symbol = address.symbol.map(|id| format!("[{}]", self.variable(id).name)).unwrap_or_default();
        match (address.register, sign_extended(address.offset.into(), bits)) {
            (Some(register), 0) => format!("{symbol}[{register}]"),
            (Some(register), offset) => format!("{symbol}[{register}{offset:+}]"),
            (None, 0) if address.symbol.is_some() => symbol,
            (None, offset) => format!("{symbol}[{offset}]"),
        }
    }
}

fn sign_extended(value: u128, bits: u32) -> i128 {
    (value << (128 - bits)) as i128 >> (128 - bits)
}

fn constant_text(ty: DataType, bits: u128) -> String {
    if ty.is_packed() {
        let width = ty.element().bits();
        let lane = |index| constant_text(ty.element(), bits >> (index * width) & ((1 << width) - 1));
        return format!("{ty}({})", separated((0..ty.lanes()).rev().map(lane)));
    }
    let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits as u64));
    match ty {
        DataType::F16 => format!("0H{bits:04x}"),
        DataType::F32 if single.is_finite() => format!("{single:?}f"),
        DataType::F32 => format!("0F{bits:08x}"),
        DataType::F64 if double.is_finite() => format!("{double:?}"),
        DataType::F64 => format!("0D{bits:016x}"),
        _ if ty.class() == Class::Signed => sign_extended(bits, ty.bits()).to_string(),
        _ if bits > 0xffff => format!("{bits:#x}"),
        _ => bits.to_string(),
    }
}

impl Instruction {
    /// The opcode with its modifiers and types, such as `ld_v2_global_align(8)_f32`.
    pub fn mnemonic(&self) -> String {
        let flag = |is_set: bool, name: &str| if is_set { name.to_string() } else { String::new() };
        let vector = self.operands.iter().find(|operand| matches!(operand, Operand::Vector(_)));
        let parts = [
            self.opcode.name().into(),
            vector.map(|vector| format!("v{}", vector.elements().len())).unwrap_or_default(),
            self.atomic.map_or("", |atomic| atomic.name()).into(),
            self.comparison.map_or("", |comparison| comparison.name()).into(),
            flag(self.opcode != Opcode::Alloca, self.segment.name()),
            flag(self.align > 1, &format!("align({})", self.align)),
            flag(self.is_const, "const"),
            flag(self.no_null, "nonull"),
            self.order.name().into(),
            self.scope.name().into(),
            flag(self.flushes, "ftz"),
            self.round.to_string(),
            self.packing.name().into(),
            flag(self.ty != DataType::NONE, &self.ty.to_string()),
            flag(self.source != DataType::NONE, &self.source.to_string()),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |rounding| match rounding {
            Rounding::Nearest => "near",
            Rounding::TowardZero => "zero",
            Rounding::Up => "up",
            Rounding::Down => "down",
        };
        match *self {
            Self::Default => Ok(()),
            Self::Float(rounding) => f.write_str(name(rounding)),
            Self::Integer { rounding, is_saturating, is_signaling } => {
                let (prefix, suffix) =
                    (if is_signaling { "s" } else { "" }, if is_saturating { "_sat" } else { "" });
                write!(f, "{prefix}{}i{suffix}", name(rounding))
            }
        }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}{}", ['c', 's', 'd', 'q'][self.kind as usize], self.number)
    }
}

/// The declaration, without an initializer.
impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_barrier() {
            return write!(f, "fbarrier {}", self.name);
        }
        if self.align > self.ty.bytes() {
            write!(f, "align({}) ", self.align)?;
        }
        write!(f, "{}_{} {}", self.segment.name(), self.ty, self.name)?;
        match self.count {
            None => Ok(()),
            Some(0) => f.write_str("[]"),
            Some(count) => write!(f, "[{count}]"),
        }
    }
}
